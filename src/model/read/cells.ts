import { type GridmovesError, invalid, unexpected } from '../errors.js';
import type { GridSize } from '../grid/data.js';
import type { Cell } from '../grid/types.js';
import { isRecord, readItems } from './values.js';
import { describeCell } from '../text.js';

/** Cells of a board too large to index: cell i is (xs[i], ys[i]). */
export interface Coordinates {
  readonly xs: Int32Array;
  readonly ys: Int32Array;
}

export function coordinatesOf(cells: Int32Array, { width }: GridSize): Coordinates {
  return { xs: cells.map((cell) => cell % width), ys: cells.map((cell) => cell / width) };
}

function isCellOn(value: unknown, size: GridSize): value is Cell {
  if (typeof value !== 'object' || value === null) return false;
  const { x, y } = value as Cell;
  return (
    Number.isInteger(x) &&
    Number.isInteger(y) &&
    x >= 0 &&
    y >= 0 &&
    x < size.width &&
    y < size.height
  );
}

/** Any object with whole `x` and `y`, on a grid or not. */
export function readPoint(value: unknown, path: string): Cell {
  if (Array.isArray(value)) {
    throw invalid(
      path,
      'expected a cell such as {"x": 2, "y": 0}, found a list, which does not say which number is the row',
    );
  }
  if (!isRecord(value)) throw unexpected(path, 'a cell such as {"x": 2, "y": 0}', value);
  const { x, y } = value;
  if (!Number.isInteger(x)) throw unexpected(`${path}.x`, 'a whole number', x);
  if (!Number.isInteger(y)) throw unexpected(`${path}.y`, 'a whole number', y);
  return { x: (x as number) + 0, y: (y as number) + 0 };
}

function badCell(value: unknown, path: string, { width, height }: GridSize): GridmovesError {
  const cell = describeCell(readPoint(value, path));
  return invalid(path, `${cell} is off the grid, which is ${width} wide and ${height} high`);
}

/** The index of a cell on the grid. */
export function readCell(value: unknown, path: string, size: GridSize): number {
  if (!isCellOn(value, size)) throw badCell(value, path, size);
  return (value.y * size.width + value.x) | 0;
}

export function readCells(value: unknown, path: string, size: GridSize): Int32Array {
  const list = readItems(value, path, 'a list of cells');
  const cells = new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const cell = list[i];
    if (!isCellOn(cell, size)) throw badCell(cell, `${path}[${i}]`, size);
    cells[i] = cell.y * size.width + cell.x;
  }
  return cells;
}

export function readCoordinates(
  list: readonly unknown[],
  path: string,
  size: GridSize,
): Coordinates {
  const xs = new Int32Array(list.length);
  const ys = new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const cell = list[i];
    if (!isCellOn(cell, size)) throw badCell(cell, `${path}[${i}]`, size);
    xs[i] = cell.x;
    ys[i] = cell.y;
  }
  return { xs, ys };
}

/** Throws at the first cell that repeats an earlier one. Expected time O(n), by open addressing. */
export function refuseSharedCells({ xs, ys }: Coordinates, path: string, key = ''): void {
  const bits = 33 - Math.clz32(xs.length | 1);
  const mask = 2 ** bits - 1;
  // Each slot holds a cell's position in the list plus 1, or 0 while it is empty.
  const slots = new Int32Array(mask + 1);
  for (let i = 0; i < xs.length; i++) {
    const mixed = Math.imul(xs[i], 0x9e3779b1) + ys[i];
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (32 - bits);
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const other = slots[slot] - 1;
      if (xs[other] === xs[i] && ys[other] === ys[i]) {
        const cell = describeCell({ x: xs[i], y: ys[i] });
        throw invalid(`${path}[${i}]${key}`, `${cell} is already taken by ${path}[${other}]${key}`);
      }
    }
    slots[slot] = i + 1;
  }
}
