/** What a mover will be bound for once its moves are made. */
import type { Floor } from './floor.js';
import type { RunningMover } from './mover.js';
import { riskOfEnding, shutsSoon, TRAPPED, warningTicks } from './window/doors.js';
import { Shelter } from './work/shelter.js';
import type { Target } from './work/target.js';

/** Sets the mover's aims and `readyAt`, for a window that starts at `origin`. */
export function takeAim(floor: Floor, mover: RunningMover, tick: number, origin: number): void {
  const { moves, errands } = mover;
  const { space } = floor;
  // One that has been held for a while is likely to be held for as long again.
  const movesEnd = (moves.at(-1)?.end ?? 0) + (moves.at(-1)?.stall ?? 0);
  let readyAt = Math.max(origin, mover.dwellsUntil, tick + mover.heldFor, movesEnd);
  let reached = 0;
  for (let i = 0, at = tick + 1; i <= moves.length && reached < errands.length; i++) {
    const cell = i < moves.length ? moves[i].from : space.cellOf(mover.root);
    const last = i < moves.length ? moves[i].end - 1 : readyAt;
    for (; at <= last && errands[reached]?.has(cell); at++)
      readyAt = Math.max(readyAt, at + errands[reached++].dwell);
    at = Math.max(at, last + 1);
  }
  mover.readyAt = readyAt;
  mover.aim = reached < errands.length ? errands[reached] : mover.home;
  mover.nextAim = reached + 1 < errands.length ? errands[reached + 1] : undefined;
  mover.isExposed = floor.hasDoors && shutsSoon(floor, mover, space.cellOf(mover.root));
  mover.isWary = false;
  if (floor.hasDoors) mover.aim = keptSafe(floor, mover, mover.aim);
}

/** The aim, unless the mover would then rest on a cell that is about to shut, or be caught on one. */
function keptSafe(floor: Floor, mover: RunningMover, aim: Target | undefined): Target | undefined {
  const { readyAt, course, home } = mover;
  const wanted = home && aim === home && shutsSoon(floor, mover, home.goals[0]) ? undefined : aim;
  if (!mover.isExposed) return wanted;
  const old = course?.target;
  const warning = warningTicks(floor, mover);
  if (old instanceof Shelter) {
    if (wanted && !course?.field) return wanted;
    if (old.floor === floor && old.until >= readyAt + warning) return old;
  } else if (wanted && (old !== wanted || getsOffInTime(floor, mover))) return wanted;
  return new Shelter(floor, readyAt, readyAt + 2 * warning);
}

function getsOffInTime(floor: Floor, mover: RunningMover): boolean {
  const { course, root, readyAt } = mover;
  if (!course?.field) return !course?.isSettled;
  return riskOfEnding(floor, mover, root, readyAt, course.field) < TRAPPED;
}
