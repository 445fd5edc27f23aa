/**
 * Turns a flow in the time-expanded grid into a plan, by playing its moves with the real pieces.
 *
 * A move into a cell that stays occupied is dropped: the piece that stands there is as good as the
 * one that was coming, and carries on in its place. So every cell that the flow occupies is still
 * occupied, while swaps, circles and moves into spare pieces vanish. The other moves keep their
 * order in each cell, and happen as early as that order allows.
 */
import { directionOf, type Route, stepOf, tickOf, ticksOf } from './routes.js';
import type { Task } from './task.js';

const NOBODY = -1;

/** A route for each piece, given routes from the task's sources to its sinks. */
export function replay(routes: readonly Route[], task: Task): Route[] {
  const { cells, offsets } = task.board;
  const pieces = task.isReversed ? task.sinks : task.sources;
  const played = Array.from(pieces, (start): Route => ({ start, steps: [] }));
  const pieceOn = new Int32Array(cells).fill(NOBODY);
  pieces.forEach((cell, piece) => (pieceOn[cell] = piece));
  // The tick at which each cell was last entered or left.
  const changedAt = new Int32Array(cells);
  // 1 + the direction of the move that enters each cell in the tick being played, or 0.
  const entering = new Uint8Array(cells);
  for (const moves of movesByTick(routes, task)) {
    for (const move of moves) entering[move >> 2] = 1 + (move & 3);
    for (const move of moves) {
      // From the head of a file of pieces to its tail.
      for (let to = move >> 2; entering[to] !== 0 && pieceOn[to] === NOBODY;) {
        const direction = entering[to] - 1;
        const from = to - offsets[direction];
        const arrival = Math.max(changedAt[from] + 1, changedAt[to]);
        played[pieceOn[from]].steps.push(stepOf(arrival - 1, direction));
        changedAt[from] = changedAt[to] = arrival;
        pieceOn[to] = pieceOn[from];
        pieceOn[from] = NOBODY;
        to = from;
      }
    }
    for (const move of moves) entering[move >> 2] = 0;
  }
  return played;
}

/** Each tick's moves in the pieces' own time, as `4 * cell entered + direction`. */
function movesByTick(routes: readonly Route[], { board, isReversed }: Task): number[][] {
  const ticks = Array.from({ length: ticksOf(routes) }, (): number[] => []);
  for (const { start, steps } of routes) {
    let from = start;
    for (const step of steps) {
      const direction = directionOf(step);
      const to = from + board.offsets[direction];
      ticks[tickOf(step)].push(isReversed ? 4 * from + (direction ^ 2) : 4 * to + direction);
      from = to;
    }
  }
  return isReversed ? ticks.reverse() : ticks;
}
