/**
 * The moves that movers are bound to make, and when. Their times say in which order each cell is
 * visited, and that order never changes (Hönig and others, 2016): a hold or a dwell only makes
 * moves later. A mover is bound to enter a cell only once all before it are bound to leave, so no
 * delay can end in a deadlock.
 */
import { TURN } from '../../space/space.js';
import { type Floor, NOWHERE } from './floor.js';
import type { Move, RunningMover } from './mover.js';

/** Puts a move after the mover's others. */
export function addMove(
  { space }: Floor,
  mover: RunningMover,
  move: Omit<Move, 'mover' | 'from' | 'stall'>,
): Move {
  const { state, way, ticks, earliest, end, isPromised } = move;
  const added = {
    mover,
    from: space.cellOf(mover.root),
    state,
    way,
    ticks,
    earliest,
    end,
    stall: 0,
    isPromised,
  };
  mover.moves.push(added);
  mover.root = state;
  return added;
}

/** The moves of all, grouped by the tick in which they end, earliest first. */
export function movesByTick(movers: readonly RunningMover[]): Move[][] {
  const groups = new Map<number, Move[]>();
  for (const { moves } of movers) {
    for (const move of moves) {
      const group = groups.get(move.end);
      if (group) group.push(move);
      else groups.set(move.end, [move]);
    }
  }
  return [...groups.values()].sort((a, b) => a[0].end - b[0].end);
}

/** Gives every move the earliest time after `tick` that keeps the order of visits. */
export function retime(floor: Floor, movers: readonly RunningMover[], tick: number): void {
  const { space, gap } = floor;
  const lastLeft = new Map<number, Move>();
  const lastMade = new Map<RunningMover, Move>();
  // A move that is not yet promised must not begin before the one that clears its way.
  const endAfter = (before: Move, move: Move): number =>
    before.end + Math.max(gap, before.isPromised ? 0 : move.ticks - before.ticks);
  const wait = (move: Move, before: Move, end: number): void => {
    move.end = Math.max(move.end, end);
    move.stall = Math.max(move.stall, before.stall);
  };

  for (const group of movesByTick(movers)) {
    const entering = new Map<number, Move>();
    for (const move of group) {
      const { mover } = move;
      const own = lastMade.get(mover);
      const freeAt = Math.max(tick + Math.min(mover.heldFor, 1), mover.dwellsUntil);
      const begin = own?.end ?? freeAt - mover.done;
      move.end = Math.max(begin, move.earliest) + move.ticks;
      move.stall = own?.stall ?? mover.downFor;
      lastMade.set(mover, move);
      if (move.way === TURN) continue;
      const cell = space.cellOf(move.state);
      const before = lastLeft.get(cell);
      if (before) wait(move, before, endAfter(before, move));
      const crossed = lastLeft.get(floor.cornerOf(move.from, move.way));
      if (crossed) wait(move, crossed, crossed.end + 1);
      entering.set(cell, move);
    }
    // Those that step together, in a line or a ring, pass a delay on from one to the next.
    for (const move of entering.values()) {
      for (let before = move, next; (next = entering.get(before.from)); before = next) {
        if (next.end >= endAfter(before, next) && next.stall >= before.stall) break;
        wait(next, before, endAfter(before, next));
      }
      lastLeft.set(move.from, move);
      const corner = floor.cornerOf(move.from, move.way);
      if (corner !== NOWHERE) lastLeft.set(corner, move);
    }
  }
}

export function hasUnpromised({ moves }: RunningMover): boolean {
  return moves.length > 0 && !moves[moves.length - 1].isPromised;
}

/** Drops a mover's moves that are not promised, but for its first `kept`. No promised one waits for them. */
export function dropUnpromised(mover: RunningMover, kept = 0): void {
  while (mover.moves.length > kept && hasUnpromised(mover)) mover.moves.pop();
  mover.root = mover.moves.at(-1)?.state ?? mover.state;
}

/** Whether a move that is not promised, from the `first` on and `delay` ticks later, meets a shut cell. */
export function meetsShutDoor(
  floor: Floor,
  { moves, errands, pace }: RunningMover,
  delay = 0,
  first = 0,
): boolean {
  return moves.some(({ isPromised, from, state, end }, i) => {
    if (isPromised || i < first) return false;
    const cell = floor.space.cellOf(state);
    // On an errand it must have time to dwell, turn about and step off.
    const stay = errands[0]?.has(cell)
      ? errands[0].dwell + 2 * floor.space.turnTicks + pace - 1
      : 0;
    const until = Math.max(end + stay, (moves.at(i + 1)?.end ?? 0) - 1);
    const isKeptWaiting = i === first && delay > 0 && floor.shutsAt(from, end - 1) < end + delay;
    return isKeptWaiting || floor.shutsAt(cell, end + delay) <= until + delay;
  });
}

/** Spends the tick that ends at `tick` on the mover's first move. Returns it, if it got any further. */
export function advance(mover: RunningMover, tick: number): Move | undefined {
  const { moves } = mover;
  if (moves.length === 0 || mover.heldFor > 0 || mover.dwellsUntil >= tick) return undefined;
  const move = moves[0];
  if (move.end === tick) {
    mover.state = move.state;
    mover.done = 0;
    return moves.shift();
  }
  const hasBegun = mover.done > 0 || move.end - move.ticks < tick;
  if (!hasBegun || mover.done === move.ticks - 1) return undefined;
  mover.done++;
  return move;
}
