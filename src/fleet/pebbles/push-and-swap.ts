/**
 * Finishes a plan that has jammed, by push and swap (after Luna and Bekris, 2011). One mover after
 * another walks to its goal: it pushes the others aside, and swaps with those that cannot or should
 * not be pushed. Its work is polynomial where a crowd in narrow corridors defeats search, but its
 * plans are long, and it can fail where nearly every cell is taken.
 */
import type { Instance } from '../instance.js';
import type { TimedPath } from '../../timed/path.js';
import { Board, sideNeighbours } from './board.js';
import { schedule } from './schedule.js';
import { swap } from './swap.js';

const MOST_MOVES = 4_000_000;

/** `begun` is a legal plan that ends anywhere. The grid must have no time rules. */
export function* pushAndSwap(
  { graph, goals, budget }: Instance,
  begun: readonly TimedPath[],
  order: Iterable<number>,
): Generator<void, TimedPath[] | undefined, void> {
  const cells = Int32Array.from(begun, (path) => path.cells[path.cells.length - 1]);
  const board = new Board(graph.walls.length, sideNeighbours(graph), cells, budget);
  const isHome = new Uint8Array(graph.walls.length);
  goals.forEach((goal, mover) => (isHome[goal] = Number(cells[mover] === goal)));
  const depths = peeled(board, graph.walls.length);
  for (const mover of [...order].sort((a, b) => depths[goals[a]] - depths[goals[b]])) {
    const goal = goals[mover];
    const way = board.wayFrom(cells[mover], (cell) => cell === goal);
    if (!way) return undefined;
    for (let from = 0, to = 1; to < way.length; to++) {
      if (isHome[way[to]] === 1) continue;
      if (!leap(board, way.slice(from, to + 1), isHome)) return undefined;
      if (board.log.length > 2 * MOST_MOVES) return undefined;
      from = to;
      yield;
    }
    isHome[goal] = 1;
  }
  return yield* schedule(begun, board.log, graph.walls.length, budget);
}

/**
 * For each cell, the round in which it goes as dead ends are cut back a cell at a time. With goals
 * filled in that order, no mover has to pass one that is home in a dead end.
 */
function peeled(board: Board, cellCount: number): Int32Array {
  const rounds = new Int32Array(cellCount).fill(cellCount);
  const ways = Uint8Array.from(rounds, (_, cell) => board.neighbours(cell).length);
  const queue: number[] = [];
  for (let cell = 0; cell < cellCount; cell++) if (ways[cell] === 1) queue.push(cell);
  for (const cell of queue) rounds[cell] = 0;
  for (const cell of queue) {
    for (const next of board.neighbours(cell)) {
      if (--ways[next] !== 1) continue;
      rounds[next] = rounds[cell] + 1;
      queue.push(next);
    }
  }
  return rounds;
}

/** Takes a mover from one end of a line to the other, past movers that end at home again. */
export function leap(board: Board, line: readonly number[], isHome: Uint8Array): boolean {
  const last = line.length - 1;
  board.clear(line[last], (cell) => cell === line[0] || isHome[cell] === 1);
  for (let i = 1; i < last; i++) if (!swap(board, line[i - 1], line[i])) return false;
  if (board.isEmpty(line[last])) {
    for (let i = last; i > 0; i--) board.move(line[i - 1], line[i]);
    return true;
  }
  // Whoever stood at the far end is passed back along the line.
  for (let i = last; i > 0; i--) if (!swap(board, line[i - 1], line[i])) return false;
  return true;
}
