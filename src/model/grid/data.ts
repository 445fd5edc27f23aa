/** A checked grid as the planners see it. A cell is its index, `y * width + x`. Never written to. */
import type { Cell } from './types.js';
import { listRules, type RuleSet, type StoredClosure, type StoredObstacle } from './rule-set.js';
import { Tables } from './tables.js';

export interface GridSize {
  readonly width: number;
  readonly height: number;
}

export interface StoredLink {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

export interface Terrain {
  /** 1 for a wall, 0 for a free cell. */
  readonly walls: Uint8Array;
  /** Absent when every cell is open from tick 0. */
  readonly opensAt?: Int32Array | Float64Array;
  /** Absent when every free cell costs 1. A wall's cost means nothing. */
  readonly costs?: Float64Array;
  /** For each cell, the set of directions in which no side step may leave it. Absent if none. */
  readonly barriers?: Uint8Array;
  /** In the user's order, those with a wall at an end included. Absent if there are none. */
  readonly links?: readonly StoredLink[];
  /** For all that follows from the size and this terrain. */
  readonly tables: Tables;
}

/** A changed terrain always comes from here, so that it never inherits a table. */
export function terrainOf(parts: Omit<Terrain, 'tables'>): Terrain {
  const { walls, opensAt, costs, barriers, links } = parts;
  return { walls, opensAt, costs, barriers, links, tables: new Tables() };
}

export type { StoredClosure, StoredObstacle };

export interface StoredRules {
  readonly closures: readonly StoredClosure[];
  readonly obstacles: readonly StoredObstacle[];
}

/** Grids made from one another share `size`, `scratch` and, if they can, `terrain`. */
export interface GridData {
  readonly size: GridSize;
  readonly terrain: Terrain;
  readonly rules?: RuleSet;
  /** For working memory that depends on the size alone. */
  readonly scratch: Tables;
}

export function cellAt(index: number, width: number): Cell {
  const x = index % width;
  return { x, y: (index - x) / width };
}

export function toRows(values: ArrayLike<number>, { width, height }: GridSize): number[][] {
  return Array.from({ length: height }, (_, y) => {
    const row: number[] = [];
    for (let x = 0; x < width; x++) row.push(values[y * width + x]);
    return row;
  });
}

/** Oldest first. */
export function allRules(set: RuleSet | undefined): StoredRules {
  const rules = listRules(set);
  return {
    closures: rules.filter((rule) => 'cell' in rule),
    obstacles: rules.filter((rule) => 'path' in rule),
  };
}
