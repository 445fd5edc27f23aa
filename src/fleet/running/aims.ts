/** What a mover will be bound for once its moves are made, and how much its delay counts. */
import type { Floor } from './floor.js';
import type { RunningMover } from './mover.js';
import { T } from './tuning.js';
import { warningTicks } from './window/doors.js';
import { Shelter } from './work/shelter.js';
import type { Target } from './work/target.js';

/** Sets the mover's aims and `readyAt`, for a window that starts at `origin`. */
export function takeAim(floor: Floor, mover: RunningMover, tick: number, origin: number): void {
  const { moves, errands } = mover;
  const { space } = floor;
  // One that has been held for a while is likely to be held for as long again.
  let readyAt = Math.max(origin, mover.dwellsUntil, tick + mover.heldFor, moves.at(-1)?.end ?? 0);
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
  if (floor.hasDoors) mover.aim = keptSafe(floor, mover, mover.aim);
}

/** The aim, unless the mover would then rest on a cell that is about to shut. */
function keptSafe(floor: Floor, mover: RunningMover, aim: Target | undefined): Target | undefined {
  const { readyAt, course, home } = mover;
  const warning = warningTicks(floor, mover);
  const shutsSoon = (cell: number): boolean => floor.shutsAt(cell, readyAt) <= readyAt + warning;
  if (aim && (aim !== home || !shutsSoon(home.goals[0]))) return aim;
  if (!shutsSoon(floor.space.cellOf(mover.root))) return undefined;
  const old = course?.target;
  const holds = old instanceof Shelter && old.floor === floor && old.until >= readyAt + warning;
  return holds ? old : new Shelter(floor, readyAt, readyAt + 2 * warning);
}

/** The nearer to its goal, the more: that frees room soonest. The longer stuck, the more too. */
export function weightOf(
  { course, root, stuckFor, dueAt }: RunningMover,
  tick: number,
  stepTicks: number,
): number {
  if (!course?.field) return T.idle;
  const steps = course.field.at(root) / stepTicks;
  const late = (stuckFor + Math.max(0, tick - dueAt) * (T.overdue ?? 0.25)) / (T.aging * stepTicks);
  const urgency = course.target.isRest ? 0.25 : 1;
  return (
    urgency *
    ((T.near + 16) / (T.near + steps)) ** T.power *
    Math.min(1 + late * late, T.mostAging ?? 16)
  );
}
