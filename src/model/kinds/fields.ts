/** Readers of the fields that several kinds have. */
import { invalid, tooLarge, unexpected } from '../errors.js';
import { cellAt, type GridData } from '../grid/data.js';
import { DIAGONALS, type Diagonals } from '../grid/types.js';
import {
  coordinatesOf,
  readCell,
  readCells,
  readCoordinates,
  refuseSharedCells,
} from '../read/cells.js';
import {
  checkFileHeader,
  type Fields,
  HEADER_KEYS,
  isIterable,
  isRecord,
  readText,
  readChoice,
  readFields,
  readItems,
} from '../read/values.js';
import { refuseMovementKeys } from '../read/refusals.js';
import { describeCell, grouped } from '../text.js';
import type { Kind, Layout } from './kind.js';

export const COMMON_KEYS = ['kind', ...HEADER_KEYS];
const LIST_KEYS = ['goal', 'rooks', 'pieces', 'targets', 'movers'];

const PLANNER_OF = {
  path: 'findPath',
  route: 'planRoute',
  fleet: 'planFleet',
  formation: 'planFormation',
} as const;

export function readProblemFields(problem: unknown, kind: Kind, keys: readonly string[]): Fields {
  if (!isRecord(problem)) throw unexpected('', `a ${kind} problem, as an object`, problem);
  checkFileHeader(problem);
  if (problem.kind !== undefined && problem.kind !== kind) readChoice(problem.kind, 'kind', [kind]);
  if (problem.name !== undefined && keys.includes('name')) readText(problem.name, 'name');
  // Joining the lists would take a tenth of a short query.
  const isUsual = Object.keys(problem).every((key) => keys.includes(key));
  if (isUsual) return problem;
  if (kind !== 'peaceful') refuseMovementKeys(problem, PLANNER_OF[kind]);
  return readFields(problem, '', [...keys, ...COMMON_KEYS]);
}

export function refuseWall(cell: number, path: string, grid: GridData): void {
  if (grid.terrain.walls[cell])
    throw invalid(path, `${describeCell(cellAt(cell, grid.size.width))} is a wall`);
}

export function readStart(value: unknown, grid: GridData): number {
  const start = readCell(value, 'start', grid.size);
  refuseWall(start, 'start', grid);
  return start;
}

export function readDiagonals(value: unknown, path = 'diagonals'): Diagonals {
  return readChoice(value, path, DIAGONALS, 'never');
}

export function readGoals(value: unknown, grid: GridData, path = 'goal'): Int32Array {
  const list = isIterable(value) ? readItems(value, path) : undefined;
  // A pair of numbers is a cell written wrongly, and gets that message.
  if (!list || typeof list[0] === 'number') return Int32Array.of(readCell(value, path, grid.size));
  if (list.length === 0) throw unexpected(path, 'at least one cell', list);
  return readCells(list, path, grid.size);
}

/**
 * The problem with an array for each of its iterables, for a caller that reads it more than once.
 * A cell may be iterable too, as the vectors of three.js are, and stays as it is.
 */
export function withArrays<P>(problem: P): P {
  if (!isRecord(problem)) return problem;
  const lists = LIST_KEYS.flatMap((key) => {
    const value = problem[key];
    const isOther = isIterable(value) && !Array.isArray(value) && !('x' in value);
    return isOther ? [[key, readItems(value, key)]] : [];
  });
  return lists.length === 0 ? problem : { ...problem, ...Object.fromEntries(lists) };
}

export function readLimitedList(
  value: unknown,
  path: string,
  limit: number,
  expected = 'a list of cells',
): readonly unknown[] {
  const list = readItems(value, path, expected);
  if (list.length > limit)
    throw tooLarge(
      path,
      `${grouped(list.length)} are above the limit of ${grouped(limit)} for a plan`,
    );
  return list;
}

export function readFreeCells(
  value: unknown,
  path: string,
  grid: GridData,
  limit: number,
): Int32Array {
  const coordinates = readCoordinates(readLimitedList(value, path, limit), path, grid.size);
  const cells = coordinates.xs.map((x, i) => coordinates.ys[i] * grid.size.width + x);
  const walled = cells.findIndex((cell) => grid.terrain.walls[cell] === 1);
  if (walled >= 0) refuseWall(cells[walled], `${path}[${walled}]`, grid);
  refuseSharedCells(coordinates, path);
  return cells;
}

export function layoutOn(
  grid: GridData,
  starts: Int32Array,
  goals: Int32Array,
  startTime = 0,
): Layout {
  const [from, to] = [starts, goals].map((cells) => coordinatesOf(cells, grid.size));
  return { size: grid.size, grid, starts: from, goals: to, startTime };
}
