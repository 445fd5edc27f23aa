/** Turns a rescue's steps, which come one after another, into moves that are made as soon as they can be. */
import { LINK, TURN } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { addMove, dropUnpromised, meetsShutDoor, retime } from '../schedule.js';
import { RESCUE } from '../tuning.js';
import type { Shift, Yard } from './yard.js';

/** The fleet at the moment of a rescue. New moves begin after `origin`. */
export interface Moment {
  readonly floor: Floor;
  readonly movers: readonly RunningMover[];
  readonly tick: number;
  readonly origin: number;
}

/** Gives the movers these steps, with the turns that they need. False if a rule forbids one. */
export function schedule(
  moment: Moment,
  yard: Yard,
  shifts: readonly Shift[] | undefined,
): boolean {
  if (!shifts?.length) return false;
  const { floor, movers, tick, origin } = moment;
  const standing = [...yard.standing];
  /** With the number of moves that each had before. */
  const crew = new Map<RunningMover, number>();
  // For now the times only say in which order the moves come.
  let end = movers.reduce((last, { moves }) => Math.max(last, moves.at(-1)?.end ?? 0), origin);
  let isAllowed = true;
  for (const shift of shifts) {
    end += 3;
    const steps = shift.map(([from, to]) => {
      const mover = standing[from] as RunningMover;
      const [here, cell] = [yard.cells[from], yard.cells[to]];
      const way = floor.wayBetween(here, cell, shift.length === 2) as number;
      standing[from] = undefined;
      return { mover, to, cell, way, ticks: floor.ticksOf(here, cell, way, mover.pace) };
    });
    // A ring turns at the pace of its slowest.
    const ticks = Math.max(...steps.map((step) => step.ticks));
    for (const { mover, to, cell, way } of steps) {
      if (!crew.has(mover)) crew.set(mover, mover.moves.length);
      standing[to] = mover;
      isAllowed &&= !mover.forbidden?.has(cell);
      addStep(moment, mover, { cell, way, ticks, end });
    }
  }
  // Nobody may be left where a door will shut, but for the sake of an errand.
  for (const mover of floor.hasDoors ? crew.keys() : []) {
    const cell = floor.space.cellOf(mover.root);
    isAllowed &&=
      floor.shutsAt(cell, origin) > origin + RESCUE.longestWaitAtDoor ||
      (mover.aim?.has(cell) ?? false);
  }
  retime(floor, movers, tick);

  for (let delay = 0; isAllowed && delay <= RESCUE.longestWaitAtDoor; delay++) {
    if (
      floor.hasDoors &&
      [...crew].some(([mover, first]) => meetsShutDoor(floor, mover, delay, first))
    )
      continue;
    for (const [{ moves }, first] of crew)
      for (const move of moves.slice(first)) move.earliest = (move.end += delay) - move.ticks;
    return true;
  }
  for (const [mover, count] of crew) dropUnpromised(mover, count);
  return false;
}

function addStep(
  { floor, origin }: Moment,
  mover: RunningMover,
  { cell, way, ticks, end }: Record<'cell' | 'way' | 'ticks' | 'end', number>,
): void {
  const { space } = floor;
  const unpromised = { earliest: origin, isPromised: false };
  let facing = space.facingOf(mover.root);
  const wanted = space.shift === 0 || way === LINK ? facing : way >> 1;
  for (let before = 2; facing !== wanted; before--) {
    facing = (facing + 3) % 4 === wanted ? wanted : (facing + 1) % 4;
    const state = space.stateOf(space.cellOf(mover.root), facing);
    addMove(floor, mover, {
      ...unpromised,
      state,
      way: TURN,
      ticks: space.turnTicks,
      end: end - before,
    });
  }
  addMove(floor, mover, { ...unpromised, state: space.stateOf(cell, facing), way, ticks, end });
}
