/**
 * The usual way round moving obstacles: A* over (cell, tick), with a hash-set reservation table
 * built once and the Manhattan estimate. Four directions, waiting. The tuned form gives ties to the
 * later tick, which on open ground heads straight for the goal.
 */
import type { Cell, Obstacle } from 'gridmoves';
import { TupleHeap } from './heap-dijkstra.js';

type Entry = [estimate: number, tick: number, x: number, y: number];

const MOVES = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const ORDERS = {
  plain: (a: Entry, b: Entry): boolean => a[0] < b[0],
  tuned: (a: Entry, b: Entry): boolean => a[0] < b[0] || (a[0] === b[0] && a[1] > b[1]),
};

/** The obstacles must vanish at the end of their paths, and the goal must be within reach. */
export function spaceTimeAStar(
  walls: readonly string[],
  obstacles: readonly Obstacle[],
): (start: Cell, goal: Cell, order: keyof typeof ORDERS) => number {
  const [width, height] = [walls[0].length, walls.length];
  const keyOf = (x: number, y: number, tick: number): number => (tick * height + y) * width + x;
  const moveOf = (dx: number, dy: number): number =>
    MOVES.findIndex((move) => move[0] === dx && move[1] === dy);
  const taken = new Set<number>();
  const swaps = new Set<number>();
  for (const { path, startTime = 0 } of obstacles) {
    path.forEach(({ x, y }, i) => {
      taken.add(keyOf(x, y, startTime + i));
      if (i > 0)
        swaps.add(
          keyOf(x, y, startTime + i - 1) * 5 + moveOf(path[i - 1].x - x, path[i - 1].y - y),
        );
    });
  }

  return (start, goal, order) => {
    if (taken.has(keyOf(start.x, start.y, 0))) return -1;
    const cameFrom = new Map<number, number>();
    const open = new TupleHeap(ORDERS[order]);
    open.push([0, 0, start.x, start.y]);
    for (let entry = open.pop(); entry; entry = open.pop()) {
      const [, tick, x, y] = entry;
      if (x === goal.x && y === goal.y) return tick;
      const here = keyOf(x, y, tick);
      for (let move = 0; move < MOVES.length; move++) {
        const toX = x + MOVES[move][0];
        const toY = y + MOVES[move][1];
        if (toX < 0 || toY < 0 || toX >= width || toY >= height || walls[toY][toX] === '#')
          continue;
        const key = keyOf(toX, toY, tick + 1);
        if (cameFrom.has(key) || taken.has(key) || swaps.has(here * 5 + move)) continue;
        cameFrom.set(key, here);
        open.push([tick + 1 + Math.abs(goal.x - toX) + Math.abs(goal.y - toY), tick + 1, toX, toY]);
      }
    }
    return -1;
  };
}
