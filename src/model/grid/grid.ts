import { invalid } from '../errors.js';
import type { GridData } from './data.js';
import { type PlainGrid, readGridSpec, writeGridSpec } from './spec.js';
import type { Cell, GridSpec, TimeRules, WithIterables } from './types.js';
import { readCell } from '../read/cells.js';
import { readRules, RULE_KEYS } from '../read/rules.js';
import { readFields, readTick } from '../read/values.js';
import { addRules, removeEnded, removeRule } from './rule-set.js';

/** A checked grid. It never changes, and any number of queries can share it. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  isWall(cell: Cell): boolean;
  /** What a side step into the cell costs; Infinity for a wall. */
  costAt(cell: Cell): number;
  /** The grid as plain data, so that `JSON.stringify` of a problem gives a problem file. */
  toJSON(): PlainGrid;
}

// It has no keys of its own on purpose: a spread or a structured clone then lacks a size and is
// refused, where a copy with only width and height would pass for an empty grid.
class GridHandle {
  readonly #data: GridData;

  constructor(data: GridData) {
    this.#data = data;
    Object.freeze(this);
  }

  static dataOf(value: unknown): GridData | undefined {
    return typeof value === 'object' && value !== null && #data in value ? value.#data : undefined;
  }
}

/** Apart from its handle, so that a bundle which only reads grids is spared the writer. */
class CheckedGrid extends GridHandle implements Grid {
  get width(): number {
    return readGrid(this).size.width;
  }

  get height(): number {
    return readGrid(this).size.height;
  }

  isWall(cell: Cell): boolean {
    const { terrain, size } = readGrid(this);
    return terrain.walls[readCell(cell, 'cell', size)] === 1;
  }

  costAt(cell: Cell): number {
    const { terrain, size } = readGrid(this);
    const index = readCell(cell, 'cell', size);
    return terrain.walls[index] === 1 ? Infinity : (terrain.costs?.[index] ?? 1);
  }

  toJSON(): PlainGrid {
    return writeGridSpec(readGrid(this));
  }
}

export function wrapGrid(data: GridData): Grid {
  return new CheckedGrid(data);
}

/** O(1) for a `Grid`; a spec is checked and copied. */
export function readGrid(value: unknown, path = 'grid'): GridData {
  const data = GridHandle.dataOf(value);
  if (data) return data;
  // A grid from another copy of this package shows its size but not its walls, so ask it for all.
  const foreign = value as Partial<Grid> | null | undefined;
  const isForeignGrid =
    typeof foreign?.isWall === 'function' && typeof foreign.toJSON === 'function';
  return readGridSpec(isForeignGrid ? (foreign as Grid).toJSON() : value, path);
}

/** Checks and copies a grid once, for any number of queries. O(cells + rules). */
export function createGrid(spec: GridSpec | Grid): Grid {
  return wrapGrid(readGrid(spec, ''));
}

/** The grid with more closures and obstacles. It costs only in step with what is added. */
export function withRules(
  grid: GridSpec | Grid,
  rules: WithIterables<TimeRules, keyof TimeRules>,
): Grid {
  const data = readGrid(grid);
  const added = readRules(readFields(rules, 'rules', RULE_KEYS), 'rules', data);
  return wrapGrid({ ...data, rules: addRules(data.rules, added) });
}

/** The grid less one equal closure or obstacle for each that is listed, at a cost in step with them. */
export function withoutRules(
  grid: GridSpec | Grid,
  rules: WithIterables<TimeRules, keyof TimeRules>,
): Grid {
  const data = readGrid(grid);
  const unwanted = readRules(readFields(rules, 'rules', RULE_KEYS), 'rules', data);
  let left = data.rules;
  unwanted.forEach((rule, i) => {
    const fewer = removeRule(left, rule);
    if (fewer === left) {
      const closureCount = unwanted.filter((each) => 'cell' in each).length;
      throw 'cell' in rule
        ? invalid(
            `rules.closures[${i}]`,
            'the grid has no closure with these x, y, from, until and every',
          )
        : invalid(
            `rules.obstacles[${i - closureCount}]`,
            'the grid has no obstacle with this path, startTime and after',
          );
    }
    left = fewer;
  });
  return wrapGrid({ ...data, rules: left });
}

/** The grid less the closures and obstacles that are over by `tick`, at a cost in step with them. */
export function withoutPastRules(grid: GridSpec | Grid, tick: number): Grid {
  const data = readGrid(grid);
  return wrapGrid({ ...data, rules: removeEnded(data.rules, readTick(tick, 'tick')) });
}
