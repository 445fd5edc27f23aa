import type { GridData } from '../model/grid-data.js';
import type { Diagonals, GridSpec } from '../model/grid-types.js';
import { type Grid, readGrid, wrapGrid } from '../model/grid.js';
import { readDiagonals } from '../model/read-problems.js';
import { readFields } from '../model/read-values.js';
import { refuseTimeRules } from '../model/refusals.js';
import { buildCornerGraph, type CornerGraph } from './corner-graph.js';
import { pricesOf } from './costs.js';
import { boardOf } from './query.js';
import { labelRegions, type Regions } from './regions.js';

export interface PrepareOptions {
  /** The mode of the queries to come. The default is `never`. */
  diagonals?: Diagonals;
}

export interface PathIndex {
  readonly regions: Regions;
  /** Absent when costs vary, or the graph would be too large. */
  readonly graph: CornerGraph | undefined;
}

// Keyed by the grid itself: one that is made from it, with other walls or rules, has no entry.
const indexes = new WeakMap<GridData, ReadonlyMap<Diagonals, PathIndex>>();

export function indexOf(grid: GridData, diagonals: Diagonals): PathIndex | undefined {
  return indexes.get(grid)?.get(diagonals);
}

/**
 * The same grid, with an index that makes `findPath` faster in one diagonal mode. The modes for
 * which `grid` was prepared before are kept.
 */
export function prepareGrid(grid: GridSpec | Grid, options: PrepareOptions = {}): Grid {
  const data = readGrid(grid);
  const fields = readFields(options, 'options', ['diagonals']);
  const diagonals = readDiagonals(fields.diagonals, 'options.diagonals');
  refuseTimeRules(data, 'prepareGrid');
  const index = indexOf(data, diagonals) ?? buildIndex(data, diagonals);
  const prepared = { ...data };
  indexes.set(prepared, new Map(indexes.get(data)).set(diagonals, index));
  return wrapGrid(prepared);
}

function buildIndex(grid: GridData, diagonals: Diagonals): PathIndex {
  const board = boardOf(grid, diagonals);
  const regions = labelRegions(board);
  const isUniform = pricesOf(grid.terrain).costs === undefined;
  return { regions, graph: isUniform ? buildCornerGraph(board) : undefined };
}
