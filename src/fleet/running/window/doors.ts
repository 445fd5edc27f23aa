/** What a plan risks by ending on a cell that will shut, where the window cannot see that far. */

import type { Floor } from '../floor.js';
import { type Field, TICK } from '../guide/field.js';
import type { RunningMover } from '../mover.js';

/** The cost of a tick on a shut cell. No delay of others is worth it. */
export const SHUT_IN = 1000 * TICK;
/** A cell that shuts within this many of a mover's steps is no place to rest. */
const WARNING_STEPS = 32;

/** The risk of a plan after which the mover cannot get off such cells in time. */
export const TRAPPED = 50 * TICK;
const HURRIED = TICK / 4;
/** The share of its time on cells that will shut that a mover in traffic wants to spare. */
const TO_GIVE_WAY = 0.5;

export function warningTicks({ space }: Floor, { pace }: RunningMover): number {
  return WARNING_STEPS * pace + 2 * space.turnTicks;
}

export function shutsSoon(floor: Floor, mover: RunningMover, cell: number): boolean {
  return floor.shutsAt(cell, mover.readyAt) <= mover.readyAt + warningTicks(floor, mover);
}

/** Follows the field from the end of a plan, until the mover is safe or shut in. */
export function riskOfEnding(
  floor: Floor,
  mover: RunningMover,
  state: number,
  tick: number,
  field: Field | undefined,
): number {
  const { space, steps } = floor;
  const warning = warningTicks(floor, mover);
  // There is never more time to cross than just after the opening.
  const lately = Math.max(mover.readyAt - 1 - space.turnTicks, 0);
  const isFirstChance = floor.shutsAt(space.cellOf(state), lately) < tick;
  const spare = mover.isWary && !isFirstChance ? TO_GIVE_WAY : 0;
  for (let taken = 0, late = 0; taken < WARNING_STEPS; taken++) {
    const cell = space.cellOf(state);
    const shuts = floor.shutsAt(cell, tick);
    if (shuts > tick + warning) return taken === 0 ? 0 : HURRIED;
    // Whoever has nowhere to go is sent to shelter, which takes a turn about and a step at least.
    if (!field || field.at(state) === 0)
      return shuts > tick + 2 * space.turnTicks + space.moveTicks(cell, mover.pace) || field
        ? HURRIED
        : TRAPPED;
    const step = floor.stepDown(field, state, mover.pace);
    if (step < 0) return TRAPPED;
    const [next, ticks] = [steps.states[step], steps.ticks[step]];
    late += spare * ticks;
    tick = floor.opensAt(space.cellOf(next), tick + ticks);
    if (tick + late > shuts) return TRAPPED;
    state = next;
  }
  return HURRIED;
}
