/** Finds a grid's size and checks it against the limit, before anything is allocated. */
import { invalid, tooLarge, unexpected } from '../errors.js';
import type { GridSize } from '../grid/data.js';
import { LIMITS } from '../limits.js';
import { type Fields, keyPath, readWhole } from './values.js';
import { counted, grouped } from '../text.js';

const MATRIX_KEYS = ['walls', 'opensAt', 'costs'] as const;

export function isTypedArray(value: unknown): value is ArrayLike<unknown> {
  return ArrayBuffer.isView(value) && 'length' in value;
}

export function checkCellCount({ width, height }: GridSize, path: string): void {
  if (width * height <= LIMITS.cells) return;
  const size = `${grouped(width)} × ${grouped(height)}`;
  throw tooLarge(path, `a grid of ${size} is above the limit of ${grouped(LIMITS.cells)} cells`);
}

/** The size of a list of rows that are all equally long. */
export function readRowsSize(rows: unknown, path: string, textRows = false): GridSize {
  if (!Array.isArray(rows) || rows.length === 0) throw unexpected(path, 'a list of rows', rows);
  let width = 0;
  for (let y = 0; y < rows.length; y++) {
    const row: unknown = rows[y];
    if (!(Array.isArray(row) || isTypedArray(row) || (textRows && typeof row === 'string'))) {
      throw unexpected(
        `${path}[${y}]`,
        textRows ? 'a row, as text or a list' : 'a row of numbers',
        row,
      );
    }
    if (y === 0) {
      width = row.length;
      if (width === 0)
        throw invalid(`${path}[0]`, 'the row is empty; a grid needs at least one cell');
      checkCellCount({ width, height: rows.length }, path);
    } else if (row.length !== width) {
      const found = counted(row.length, 'cell');
      throw invalid(
        `${path}[${y}]`,
        `this row has ${found}, but the first row has ${grouped(width)}`,
      );
    }
  }
  return { width, height: rows.length };
}

/** The one size on which `width`, `height` and every matrix of a grid agree. */
export function readGridSize(spec: Fields, path: string): GridSize {
  const readSide = (key: string): number | undefined =>
    spec[key] === undefined ? undefined : readWhole(spec[key], keyPath(path, key), 1);
  let width = readSide('width');
  let height = readSide('height');

  for (const key of MATRIX_KEYS) {
    if (spec[key] === undefined || isTypedArray(spec[key])) continue;
    const found = readRowsSize(spec[key], keyPath(path, key), key === 'walls');
    width ??= found.width;
    height ??= found.height;
    if (found.width !== width || found.height !== height) {
      throw invalid(
        keyPath(path, key),
        `this is ${found.width} wide and ${found.height} high, but the grid is ${width} wide and ${height} high`,
      );
    }
  }

  for (const key of MATRIX_KEYS) {
    const values = spec[key];
    if (!isTypedArray(values)) continue;
    if (width === undefined)
      throw invalid(keyPath(path, 'width'), `needed, because ${key} is a typed array`);
    height ??= Math.max(1, Math.ceil(values.length / width));
    checkCellCount({ width, height }, path);
    if (values.length !== width * height) {
      const needed = `a grid ${width} wide and ${height} high needs ${grouped(width * height)}`;
      throw invalid(keyPath(path, key), `found ${counted(values.length, 'value')}, but ${needed}`);
    }
  }

  if (width === undefined || height === undefined) {
    const missing = keyPath(path, width === undefined ? 'width' : 'height');
    throw invalid(
      missing,
      'needed, because the grid has no walls, opensAt or costs to show its size',
    );
  }
  checkCellCount({ width, height }, path);
  return { width, height };
}
