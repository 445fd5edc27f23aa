/**
 * Turns a flow in the time-expanded grid into a plan, by playing its moves with the real pieces.
 *
 * A move into a cell that stays occupied is dropped: the piece that stands there is as good as the
 * one that was coming, and carries on in its place. So every cell that the flow occupies is still
 * occupied, while swaps, circles and moves into spare pieces vanish. The other moves keep their
 * order in each cell, and happen as early as that order allows.
 */
import { opposite } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { hold } from '../progress.js';
import { directionOf, type Route, stepOf, tickOf, ticksOf } from '../routes.js';
import type { Task } from '../task.js';

const NOBODY = -1;

/** A route for each piece, given routes from the task's sources to its sinks. */
export function replay(routes: readonly Route[], task: Task, budget: Budget): Route[] {
  const { cells, offsets } = task.network;
  const pieces = task.isReversed ? task.sinks : task.sources;
  const played = Array.from(pieces, (): number[] => []);
  const pieceOn = new Int32Array(cells).fill(NOBODY);
  pieces.forEach((cell, piece) => (pieceOn[cell] = piece));
  // The tick at which each cell was last entered or left.
  const changedAt = new Int32Array(cells);
  // 1 + the direction of the move that enters each cell in the tick being played, or 0.
  const entering = new Uint8Array(cells);
  const { moves, ends } = movesByTick(routes, task);
  for (let tick = 0, first = 0; tick < ends.length; first = ends[tick++]) {
    hold(budget);
    for (let i = first; i < ends[tick]; i++) entering[moves[i] >> 3] = 1 + (moves[i] & 7);
    for (let i = first; i < ends[tick]; i++) {
      // From the head of a file of pieces to its tail.
      for (let to = moves[i] >> 3; entering[to] !== 0 && pieceOn[to] === NOBODY;) {
        const direction = entering[to] - 1;
        const from = to - offsets[direction];
        const arrival = Math.max(changedAt[from] + 1, changedAt[to]);
        played[pieceOn[from]].push(stepOf(arrival - 1, direction));
        changedAt[from] = changedAt[to] = arrival;
        pieceOn[to] = pieceOn[from];
        pieceOn[from] = NOBODY;
        to = from;
      }
    }
    for (let i = first; i < ends[tick]; i++) entering[moves[i] >> 3] = 0;
  }
  return played.map((steps, piece) => ({ start: pieces[piece], steps: Int32Array.from(steps) }));
}

/** All moves as `8 * cell entered + direction`, sorted by the pieces' own time, and where each tick ends. */
function movesByTick(
  routes: readonly Route[],
  { network, isReversed }: Task,
): { moves: Int32Array; ends: Int32Array } {
  const ends = new Int32Array(ticksOf(routes));
  const ownTickOf = (step: number): number =>
    isReversed ? ends.length - 1 - tickOf(step) : tickOf(step);
  for (const { steps } of routes) for (const step of steps) ends[ownTickOf(step)]++;
  let total = 0;
  for (let tick = 0; tick < ends.length; tick++) {
    total += ends[tick];
    ends[tick] = total - ends[tick];
  }
  const moves = new Int32Array(total);
  for (const { start, steps } of routes) {
    let from = start;
    for (const step of steps) {
      const direction = directionOf(step);
      const to = from + network.offsets[direction];
      moves[ends[ownTickOf(step)]++] = isReversed
        ? 8 * from + opposite(direction)
        : 8 * to + direction;
      from = to;
    }
  }
  return { moves, ends };
}
