import { gridForSize } from '../../space/footprint.js';
import { tooLarge, unexpected, unsupported } from '../../model/errors.js';
import type { Cell } from '../../model/grid/types.js';
import { readDiagonals, readGoals } from '../../model/kinds/fields.js';
import type { Stopped } from '../../model/kinds/kind.js';
import {
  PATH_PROBLEM_KEYS,
  type Path,
  type PathProblem,
  readMoverSize,
  readSizedStart,
  readWithin,
} from '../../model/kinds/path.js';
import type { PlanOptions } from '../../model/problem-types.js';
import { readCell } from '../../model/read/cells.js';
import { readOptions } from '../../model/read/options.js';
import { searchCells } from '../cells/a-star.js';
import { costOverflow } from '../prices.js';
import { type Query, queryOf } from '../query.js';
import { type PathMemory, withMemory } from '../memory.js';
import { straighten } from '../straighten.js';
import { markSize, traceBack } from '../waypoints.js';
import { type CostRange, costRange } from './cost-range.js';
import { readRangeProblem } from './range-problem.js';

/** A path problem. It needs no `goal`, since the range serves every one. */
export interface ReachProblem extends Omit<PathProblem, 'goal'> {
  goal?: Cell | Iterable<Cell>;
  /** The most that a path may cost. The default is no limit. */
  budget?: number;
}

export interface ReachableCells extends CostRange {
  /** The least cost of reaching a cell, or -1 if it is out of reach. */
  at(cell: Cell): number;
  /** A least-cost path to a cell, if it is in reach. */
  pathTo(cell: Cell): Path | undefined;
}

const KEYS = [...PATH_PROBLEM_KEYS, 'budget'];

/**
 * Every cell that can be reached within a budget. O(R log R) for the R cells found. Only options,
 * or a cost above the largest number where there is no budget, can stop it.
 */
export function reachableCells(problem: ReachProblem & { budget: number }): ReachableCells;
export function reachableCells(
  problem: ReachProblem,
  options?: PlanOptions,
): ReachableCells | Stopped<'path'>;
export function reachableCells(
  problem: ReachProblem,
  options?: PlanOptions,
): ReachableCells | Stopped<'path'> {
  const { fields, grid } = readRangeProblem(problem, 'reachableCells', KEYS);
  if (fields.goal !== undefined) readGoals(fields.goal, grid);
  if (readWithin(fields.within) > 0)
    throw unsupported(
      'within',
      'reachableCells has no within; drop it, or use findPath or flowField',
    );
  const size = readMoverSize(fields.size, grid);
  const start = readSizedStart(fields.start, grid, size);
  const budget = readBudget(fields.budget);
  const diagonals = readDiagonals(fields.diagonals);
  const query = queryOf(gridForSize(grid, size), start, diagonals, readOptions(options));
  // Three steps of 0.1 add up to a little more than 0.3, and should still fit that budget.
  const limit = budget + Math.min(budget * 1e-12, 1e-6);

  return withMemory(grid, (memory) => {
    const found: number[] = [];
    searchCells(query, memory, (cell) => {
      const isBeyond = memory.cost[cell] > limit;
      if (isBeyond) memory.marks[cell] = 0;
      else found.push(cell);
      return isBeyond;
    });
    if (query.budget.ended) return query.budget.stopped('path');
    if (memory.cost[found[found.length - 1]] < Infinity) return keep(found, memory, query, size);
    if (fields.budget === undefined) return costOverflow();
    throw tooLarge('grid.costs', 'a path costs more than the largest number; scale the costs down');
  });
}

function readBudget(value: unknown): number {
  if (value === undefined) return Infinity;
  if (typeof value === 'number' && value >= 0) return value;
  throw unexpected('budget', 'a number, 0 or more', value);
}

/** Copies what is known about the cells out of the memory, which the next search reuses. */
function keep(found: number[], memory: PathMemory, query: Query, size: number): ReachableCells {
  const { grid, graph, prices } = query;
  const { length } = found;
  // A small range spends more on getting a buffer than on filling it, so the three share one.
  const costs = new Float64Array(new ArrayBuffer(16 * length), 0, length);
  const cells = new Int32Array(costs.buffer, 8 * length, length);
  const cameFrom = new Int32Array(costs.buffer, 12 * length, length);
  sortByRows(found, grid.size.width, (cell) => memory.isSettled(cell), cells);
  for (let i = 0; i < cells.length; i++) {
    costs[i] = memory.cost[cells[i]];
    cameFrom[i] = memory.cameFrom[cells[i]];
  }
  const find = (cell: Cell): number => positionOf(cells, readCell(cell, 'cell', grid.size));
  const before = (cell: number): number => cameFrom[positionOf(cells, cell)];
  return {
    ...costRange(grid.size, cells.length, {
      length: cells.length,
      cellOf: (i) => cells[i],
      costOf: (i) => costs[i],
    }),
    at: (cell) => costs[find(cell)] ?? -1,
    pathTo(cell) {
      const i = find(cell);
      if (i < 0) return undefined;
      const waypoints = straighten(traceBack(cells[i], before, grid, true), graph, prices);
      return { cost: costs[i], waypoints: markSize(waypoints, size) };
    },
  };
}

/** A compact range is read off the rectangle round it, which is quicker than comparing its cells. */
function sortByRows(
  found: readonly number[],
  width: number,
  isFound: (cell: number) => boolean,
  sorted: Int32Array,
): void {
  let [first, last, left, right] = [found[0], found[0], width - 1, 0];
  for (const cell of found) {
    const x = cell % width;
    first = Math.min(first, cell - x);
    last = Math.max(last, cell - x);
    left = Math.min(left, x);
    right = Math.max(right, x);
  }
  if (((last - first) / width + 1) * (right - left + 1) > 8 * found.length) {
    sorted.set(found);
    sorted.sort();
    return;
  }
  let count = 0;
  for (let row = first; row <= last; row += width)
    for (let cell = row + left; cell <= row + right; cell++)
      if (isFound(cell)) sorted[count++] = cell;
}

function positionOf(sorted: Int32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value ? low : -1;
}
