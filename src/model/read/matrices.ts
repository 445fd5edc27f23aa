/** Copies a grid's matrices into typed arrays. `readGridSize` has already checked their shape. */
import { invalid, unexpected } from '../errors.js';
import type { GridSize } from '../grid/data.js';
import { isTypedArray } from './shape.js';
import { isTick, readTick } from './values.js';
import { quote } from '../text.js';

type Run = ArrayLike<unknown>;

const WALL_MARK = '#'.charCodeAt(0);
const FREE_MARK = '.'.charCodeAt(0);

/** A matrix as runs of consecutive cells: its rows, or a typed array as one long run. */
function runsOf(matrix: unknown): readonly Run[] {
  return isTypedArray(matrix) ? [matrix] : (matrix as Run[]);
}

function cellPath(matrix: unknown, path: string, cell: number, width: number): string {
  if (isTypedArray(matrix)) return `${path}[${cell}]`;
  return `${path}[${Math.floor(cell / width)}][${cell % width}]`;
}

export function readWalls(matrix: unknown, path: string, size: GridSize): Uint8Array {
  const walls = new Uint8Array(size.width * size.height);
  if (matrix === undefined) return walls;
  let offset = 0;
  for (const run of runsOf(matrix)) {
    const isText = typeof run === 'string';
    const copied = isText ? copyWallMarks(run, walls, offset) : copyWallValues(run, walls, offset);
    if (copied < run.length) {
      const place = cellPath(matrix, path, offset + copied, size.width);
      if (!isText) throw unexpected(place, 'true, false or a number, 0 or more', run[copied]);
      const mark = String.fromCodePoint(run.codePointAt(copied) ?? 0);
      throw invalid(place, `expected "#" for a wall or "." for a free cell, found ${quote(mark)}`);
    }
    offset += run.length;
  }
  return walls;
}

// Each `copy…` function stops at the first value it cannot take, and returns how many it took.

function copyWallMarks(row: string, walls: Uint8Array, offset: number): number {
  for (let i = 0; i < row.length; i++) {
    const mark = row.charCodeAt(i);
    if (mark === WALL_MARK) walls[offset + i] = 1;
    else if (mark !== FREE_MARK) return i;
  }
  return row.length;
}

function copyWallValues(run: Run, walls: Uint8Array, offset: number): number {
  for (let i = 0; i < run.length; i++) {
    const value = run[i];
    if (value === 0 || value === false) continue;
    if (value === true || (typeof value === 'number' && value > 0)) walls[offset + i] = 1;
    else return i;
  }
  return run.length;
}

function copySmallTicks(run: Run, ticks: Int32Array, offset: number): number {
  for (let i = 0; i < run.length; i++) {
    const value = run[i];
    if (typeof value !== 'number' || (value & 0x7fffffff) !== value) return i;
    ticks[offset + i] = value;
  }
  return run.length;
}

/** Four bytes a cell if every tick fits, otherwise eight; nothing if all are 0. */
export function readOpensAt(
  matrix: unknown,
  path: string,
  size: GridSize,
): Int32Array | Float64Array | undefined {
  if (matrix === undefined) return undefined;
  const ticks = new Int32Array(size.width * size.height);
  let offset = 0;
  for (const run of runsOf(matrix)) {
    if (copySmallTicks(run, ticks, offset) < run.length) return readLargeTicks(matrix, path, size);
    offset += run.length;
  }
  for (let cell = 0; cell < ticks.length; cell++) if (ticks[cell] !== 0) return ticks;
  return undefined;
}

function readLargeTicks(matrix: unknown, path: string, size: GridSize): Float64Array {
  const ticks = new Float64Array(size.width * size.height);
  let cell = 0;
  for (const run of runsOf(matrix)) {
    for (let i = 0; i < run.length; i++, cell++) {
      const value = run[i];
      ticks[cell] = isTick(value)
        ? value + 0
        : readTick(value, cellPath(matrix, path, cell, size.width));
    }
  }
  return ticks;
}

/** Nothing if every free cell costs 1. A wall may cost 0, as maps often have it. */
export function readCosts(
  matrix: unknown,
  path: string,
  size: GridSize,
  walls: Uint8Array,
): Float64Array | undefined {
  if (matrix === undefined) return undefined;
  const costs = new Float64Array(walls.length);
  let allOne = true;
  let cell = 0;
  for (const run of runsOf(matrix)) {
    for (let i = 0; i < run.length; i++, cell++) {
      const value = run[i];
      const isWall = walls[cell] === 1;
      if (typeof value !== 'number' || !(isWall ? value >= 0 : value > 0 && value < Infinity)) {
        const expected = 'a finite cost above 0 (a cell that cannot be entered belongs in walls)';
        throw unexpected(cellPath(matrix, path, cell, size.width), expected, value);
      }
      costs[cell] = isWall ? 1 : value;
      if (costs[cell] !== 1) allOne = false;
    }
  }
  return allOne ? undefined : costs;
}
