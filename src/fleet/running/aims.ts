/** What a mover will be bound for once its moves are made, and how much its delay counts. */
import { firstDirection, opposite } from '../../model/grid/directions.js';
import type { Floor } from './floor.js';
import { type Field, TICK } from './guide/field.js';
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
  floor: Floor,
  mover: RunningMover,
  tick: number,
  stepTicks: number,
): number {
  const { course, root, stuckFor, dueAt } = mover;
  if (!course?.field) return T.idle;
  if (isCornered(floor, root, course.field))
    return T.cornered * ((T.near + 16) / T.near) ** T.power;
  const steps = course.field.at(root) / (TICK * stepTicks);
  const late = (stuckFor + Math.max(0, tick - dueAt) * (T.overdue ?? 0.25)) / (T.aging * stepTicks);
  const urgency = course.target.isRest ? 0.25 : 1;
  return (
    urgency *
    ((T.near + 16) / (T.near + steps)) ** T.power *
    Math.min(1 + late * late, T.mostAging ?? 16)
  );
}

/** Whether the mover is on its way out of a dead end, where it cannot give way to one that comes in. */
function isCornered({ space, exits }: Floor, state: number, field: Field): boolean {
  const start = space.cellOf(state);
  if (isSingle(exits[start])) return field.at(state) > 0;
  if (!isSingle(exits[start] & (exits[start] - 1))) return false;
  for (let sides = exits[start]; sides !== 0; sides &= sides - 1) {
    let [cell, onward] = [start, sides & -sides];
    for (let depth = 0; depth < 8 && isSingle(onward); depth++) {
      const direction = firstDirection(onward);
      cell += space.graph.offsets[direction];
      onward = exits[cell] & ~(1 << opposite(direction));
      const isAway =
        field.at(space.stateOf(cell, opposite(direction) >> 1)) >
        field.at(space.stateOf(start, opposite(firstDirection(sides)) >> 1));
      if (!isAway) break;
      if (onward === 0) return true;
    }
  }
  return false;
}

const isSingle = (set: number): boolean => set !== 0 && (set & (set - 1)) === 0;
