/** Grids made from another by a few changes. The old grid stays valid, and shares what it can. */
import { A_BARRIER_LIST, forEachBarrier, readCost } from './barriers-and-links.js';
import { invalid } from '../errors.js';
import { cellAt, type GridData, type Terrain, terrainOf } from './data.js';
import type { Barrier, Cell, GridSpec } from './types.js';
import { type Grid, readGrid, wrapGrid } from './grid.js';
import { readCells } from '../read/cells.js';
import { readFields, readItems } from '../read/values.js';
import { describeCell } from '../text.js';

export interface WallChanges {
  /** Cells that become walls. */
  add?: Iterable<Cell>;
  /** Cells that become free. */
  remove?: Iterable<Cell>;
}

export interface BarrierChanges {
  add?: Iterable<Barrier>;
  remove?: Iterable<Barrier>;
}

export interface CostChange extends Cell {
  cost: number;
}

/**
 * The grid with some walls changed. Only the changes are checked, and only the walls are copied,
 * at a byte a cell. The new grid is not prepared.
 */
export function withWalls(grid: GridSpec | Grid, changes: WallChanges): Grid {
  const data = readGrid(grid);
  const { size, terrain } = data;
  const { add = [], remove = [] } = readFields(changes, 'changes', ['add', 'remove']);
  const added = readCells(add, 'changes.add', size);
  const removed = readCells(remove, 'changes.remove', size);

  const walls = terrain.walls.slice();
  for (const cell of removed) walls[cell] = 0;
  for (const cell of added) walls[cell] = 1;
  const clash = removed.findIndex((cell) => walls[cell] === 1);
  if (clash >= 0) {
    const cell = describeCell(cellAt(removed[clash], size.width));
    const other = `changes.add[${added.indexOf(removed[clash])}]`;
    throw invalid(`changes.remove[${clash}]`, `${cell} is also made a wall by ${other}`);
  }
  // Costs are shared, so a cell that is walled up and opened again has its old cost.
  return withTerrain(data, { walls });
}

/** As `withWalls`, for barriers. Removing one that is not there changes nothing. */
export function withBarriers(grid: GridSpec | Grid, changes: BarrierChanges): Grid {
  const data = readGrid(grid);
  const { size, terrain } = data;
  const fields = readFields(changes, 'changes', ['add', 'remove']);
  const [add, remove] = ['add', 'remove'].map((key) =>
    fields[key] === undefined ? [] : readItems(fields[key], `changes.${key}`, A_BARRIER_LIST),
  );
  const barriers = terrain.barriers?.slice() ?? new Uint8Array(terrain.walls.length);
  forEachBarrier(remove, 'changes.remove', size, (cell, bit) => (barriers[cell] &= ~bit));
  forEachBarrier(add, 'changes.add', size, (cell, bit) => (barriers[cell] |= bit));
  forEachBarrier(remove, 'changes.remove', size, (cell, bit, i) => {
    if (barriers[cell] & bit) throw invalid(`changes.remove[${i}]`, 'it is also in changes.add');
  });
  const hasAny = add.length > 0 || barriers.some((set) => set !== 0);
  return withTerrain(data, { barriers: hasAny ? barriers : undefined });
}

/**
 * As `withWalls`, for costs, which are copied at eight bytes a cell. Of two changes to one cell
 * the later counts. A wall keeps its new cost for when it is opened.
 */
export function withCosts(grid: GridSpec | Grid, changes: Iterable<CostChange>): Grid {
  const data = readGrid(grid);
  const { size, terrain } = data;
  const list = readItems(changes, 'changes', 'a list of cells, each with a cost');
  const cells = readCells(list, 'changes', size);
  const costs = terrain.costs?.slice() ?? new Float64Array(terrain.walls.length).fill(1);
  cells.forEach(
    (cell, i) => (costs[cell] = readCost((list[i] as CostChange).cost, `changes[${i}].cost`)),
  );
  const hasAny = cells.some((cell) => costs[cell] !== 1) || costs.some((cost) => cost !== 1);
  return withTerrain(data, { costs: hasAny ? costs : undefined });
}

function withTerrain(grid: GridData, parts: Partial<Terrain>): Grid {
  return wrapGrid({ ...grid, terrain: terrainOf({ ...grid.terrain, ...parts }) });
}
