/** Steps to the nearest goal as on an empty grid: Manhattan without diagonals, else Chebyshev. */
import type { Graph } from '../../space/graph.js';
import { forSpansNear } from '../../space/near.js';
import type { GridSize } from '../../model/grid/data.js';
import type { Query } from '../query.js';

/** Whether going round each goal is less work than one pass over the grid. */
export function isLocal({ width, height }: Graph, goals: Int32Array, within: number): boolean {
  const side = 2 * within + 1;
  return goals.length * Math.min(side, width) * Math.min(side, height) <= 8 * width * height;
}

/** The steps from every cell, in two sweeps: one down the grid and one back up. O(cells). */
export function stepsTable({ width, height, diagonals }: Graph, goals: Int32Array): Int32Array {
  const steps = new Int32Array(width * height).fill(width + height);
  for (const goal of goals) steps[goal] = 0;
  for (const sweep of [1, -1]) {
    for (let row = 0, cell = sweep > 0 ? 0 : steps.length - 1; row < height; row++) {
      for (let column = 0; column < width; column++, cell += sweep) {
        let nearest = column > 0 ? steps[cell - sweep] : steps[cell];
        if (row > 0) {
          const behind = cell - sweep * width;
          nearest = Math.min(nearest, steps[behind]);
          if (diagonals !== 'never') {
            if (column > 0) nearest = Math.min(nearest, steps[behind - sweep]);
            if (column < width - 1) nearest = Math.min(nearest, steps[behind + sweep]);
          }
        }
        steps[cell] = Math.min(steps[cell], nearest + 1);
      }
    }
  }
  return steps;
}

/** The fewest steps from a span of one row to any goal. O(goals). */
export function stepsFromSpan(
  { width, diagonals }: Graph,
  goals: Int32Array,
  first: number,
  last: number,
): number {
  const y = (first / width) | 0;
  let fewest = Infinity;
  for (let i = 0; i < goals.length; i++) {
    const level = y * width + (goals[i] % width);
    const dx = Math.max(first - level, level - last, 0);
    const dy = Math.abs(((goals[i] / width) | 0) - y);
    fewest = Math.min(fewest, diagonals === 'never' ? dx + dy : Math.max(dx, dy));
  }
  return fewest;
}

const blankTable = ({ width, height }: GridSize): Uint8Array => new Uint8Array(width * height);

/** Lends a table that holds 1 for each cell at most `within` steps from a goal. */
export function withGoalTable<Outcome>(
  { graph, grid }: Pick<Query, 'graph' | 'grid'>,
  goals: Int32Array,
  within: number,
  use: (table: Uint8Array) => Outcome,
): Outcome {
  if (!isLocal(graph, goals, within)) {
    const steps = stepsTable(graph, goals);
    const table = new Uint8Array(steps.length);
    for (let cell = 0; cell < steps.length; cell++) if (steps[cell] <= within) table[cell] = 1;
    return use(table);
  }
  return grid.scratch.lend(blankTable, grid.size, (table) => {
    const paint = (value: number): void =>
      forSpansNear(graph, goals, within, (first, last) => {
        for (let cell = first; cell <= last; cell++) table[cell] = value;
      });
    paint(1);
    const outcome = use(table);
    paint(0);
    return outcome;
  });
}

/** The cells at most `within` steps from a goal, walls included. O(cells), unless `within` is 0. */
export function cellsWithin(
  ground: Pick<Query, 'graph' | 'grid'>,
  goals: Int32Array,
  within: number,
): Int32Array {
  if (within === 0) return goals;
  const { width, height } = ground.graph;
  return withGoalTable(ground, goals, Math.min(within, width + height), (table) => {
    const cells: number[] = [];
    for (let cell = table.indexOf(1); cell >= 0; cell = table.indexOf(1, cell + 1))
      cells.push(cell);
    return Int32Array.from(cells);
  });
}
