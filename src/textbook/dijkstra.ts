/**
 * Minimum time by Dijkstra's algorithm.
 *
 * The mover may not stand still, but it can pass the time by stepping back and forth, two ticks a
 * round. So it enters a closed neighbour as that opens if the wait is even, and one tick later if
 * it is odd. Reaching a cell later never helps, so cells can be settled in order of arrival.
 *
 * Stepping back needs a cell to step back to. Only the start can lack one, and is checked first.
 */
import type { Cell } from '../model/grid/types.js';
import { readTimeGrid } from '../model/read/puzzles.js';
import { CellNotes } from './cell-notes.js';
import { answerOf, narrated } from './run.js';
import { describeDijkstra } from './sentences.js';
import type { DijkstraEvent, DijkstraStep, Trace } from './steps.js';
import { VisitQueue } from './visit-queue.js';

type TimeGrid = readonly (readonly number[])[];

const QUEUE_SHOWN = 8;

/** The earliest arrival at the bottom-right cell, or -1. O(N log N) time for N cells. */
export function dijkstraMinimumTime(grid: TimeGrid): number {
  return answerOf(dijkstra(readTimeGrid(grid), 0));
}

/** The steps of `dijkstraMinimumTime`. */
export function traceDijkstra(grid: TimeGrid): Trace<DijkstraStep> {
  return narrated(dijkstra(readTimeGrid(grid), QUEUE_SHOWN), describeDijkstra);
}

function* dijkstra(grid: TimeGrid, queueShown: number): Trace<DijkstraEvent> {
  const start = { x: 0, y: 0 };
  const goal = { x: grid[0].length - 1, y: grid.length - 1 };
  yield { kind: 'start', cell: start, goal };

  const exits = neighboursOf(start, grid).map((cell) => ({ cell, opensAt: grid[cell.y][cell.x] }));
  if (exits.length > 0 && exits.every(({ opensAt }) => opensAt > 1)) {
    yield { kind: 'boxed-in', cell: start, neighbours: exits, answer: -1 };
    return -1;
  }

  const notes = new CellNotes(grid[0].length, grid.length);
  const queue = new VisitQueue();
  notes.reach(start, 0, start);
  queue.add({ cell: start, tick: 0 });

  // Every cell opens in the end, so the queue cannot run dry before the goal is taken.
  while (true) {
    const { cell: from, tick } = queue.takeEarliest();
    notes.markTaken(from);
    yield { kind: 'take', cell: from, tick, queue: queue.peek(queueShown), queueSize: queue.size };
    if (notes.isTaken(goal)) break;

    for (const cell of neighboursOf(from, grid)) {
      if (notes.isTaken(cell)) continue;
      const opensAt = grid[cell.y][cell.x];
      const wait = Math.max(0, opensAt - (tick + 1));
      const parity = wait % 2;
      const arrival = tick + 1 + wait + parity;
      // A cell's first offer is its best, so the queue never holds an outdated entry.
      const queued = arrival < notes.earliest(cell);
      if (queued) {
        notes.reach(cell, arrival, from);
        queue.add({ cell, tick: arrival });
      }
      yield { kind: 'neighbour', cell, from, opensAt, wait, parity, arrival, queued };
    }
  }

  const answer = notes.earliest(goal);
  yield { kind: 'done', answer, route: notes.routeTo(goal) };
  return answer;
}

function neighboursOf({ x, y }: Cell, grid: TimeGrid): Cell[] {
  const sides = [
    { x: x + 1, y },
    { x, y: y + 1 },
    { x: x - 1, y },
    { x, y: y - 1 },
  ];
  return sides.filter(({ x, y }) => x >= 0 && y >= 0 && x < grid[0].length && y < grid.length);
}
