/** The one validator of problems, for planners, `verify`, files and pictures alike. */
import { invalid, tooLarge, unexpected } from './errors.js';
import { cellAt, type GridData } from './grid-data.js';
import { DIAGONALS, type Diagonals } from './grid-types.js';
import { readGrid } from './grid.js';
import { LIMITS } from './limits.js';
import {
  type Coordinates,
  readCell,
  readCells,
  readCoordinates,
  refuseSharedCells,
} from './read-cells.js';
import {
  checkFileHeader,
  type Fields,
  HEADER_KEYS,
  isRecord,
  readBoolean,
  readChoice,
  readFields,
  readList,
  readTick,
  readWhole,
} from './read-values.js';
import type { Kind } from './result-types.js';
import { describeCell, grouped } from './text.js';
import { refuseCosts, refuseTimeRules, requireWholeCosts } from './refusals.js';

// In a checked problem, defaults are filled in and a cell is its index, `y * width + x`.

export interface TimedMover {
  readonly grid: GridData;
  readonly start: number;
  readonly startTime: number;
  readonly wait: boolean;
  readonly diagonals: Diagonals;
}

export interface CheckedRoute extends TimedMover {
  readonly kind: 'route';
  /** At least one. They may repeat, and may be walls. */
  readonly goals: Int32Array;
  readonly stay: boolean;
}

export interface CheckedPeaceful {
  readonly kind: 'peaceful';
  readonly rooks: Coordinates;
  readonly width: number;
  readonly height: number;
}

export interface CheckedFormation {
  readonly kind: 'formation';
  readonly grid: GridData;
  readonly pieces: Int32Array;
  readonly targets: Int32Array;
  readonly minimize: 'moves' | 'ticks';
}

export interface CheckedPath {
  readonly kind: 'path';
  readonly grid: GridData;
  readonly start: number;
  /** At least one. They may repeat, and may be walls. */
  readonly goals: Int32Array;
  readonly diagonals: Diagonals;
  readonly within: number;
  readonly closest: boolean;
}

export type CheckedProblem = CheckedRoute | CheckedPeaceful | CheckedFormation | CheckedPath;

export const TIMED_MOVER_KEYS: readonly string[] = [
  'grid',
  'start',
  'startTime',
  'wait',
  'diagonals',
];

export const KINDS: readonly Kind[] = ['route', 'peaceful', 'formation', 'path'];

const COMMON_KEYS = ['kind', ...HEADER_KEYS];
const PROBLEM_KEYS: Readonly<Record<Kind, readonly string[]>> = {
  route: [...TIMED_MOVER_KEYS, 'goal', 'stay', ...COMMON_KEYS],
  peaceful: ['rooks', 'width', 'height', ...COMMON_KEYS],
  formation: ['grid', 'pieces', 'targets', 'minimize', ...COMMON_KEYS],
  path: ['grid', 'start', 'goal', 'diagonals', 'within', 'closest', ...COMMON_KEYS],
};

export function readKind(problem: unknown): Kind {
  if (!isRecord(problem)) throw unexpected('', 'a problem, as an object', problem);
  checkFileHeader(problem);
  // A mistyped "kind" is better reported as that than as a missing one.
  if (problem.kind === undefined)
    readFields(problem, '', [...new Set(Object.values(PROBLEM_KEYS).flat())]);
  return readChoice(problem.kind, 'kind', KINDS);
}

export function readProblem(problem: unknown): CheckedProblem {
  switch (readKind(problem)) {
    case 'route':
      return readRouteProblem(problem);
    case 'peaceful':
      return readPeacefulProblem(problem);
    case 'formation':
      return readFormationProblem(problem);
    case 'path':
      return readPathProblem(problem);
  }
}

function readProblemFields(problem: unknown, kind: Kind): Fields {
  if (!isRecord(problem)) throw unexpected('', `a ${kind} problem, as an object`, problem);
  checkFileHeader(problem);
  if (problem.kind !== undefined && problem.kind !== kind) readChoice(problem.kind, 'kind', [kind]);
  return readFields(problem, '', PROBLEM_KEYS[kind]);
}

function refuseWall(cell: number, path: string, grid: GridData): void {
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

function readGoals(value: unknown, grid: GridData): Int32Array {
  const isList = Array.isArray(value) && typeof value[0] !== 'number';
  if (!isList) return Int32Array.of(readCell(value, 'goal', grid.size));
  if (value.length === 0) throw unexpected('goal', 'at least one cell', value);
  return readCells(value, 'goal', grid.size);
}

export function readTimedMover(fields: Fields): TimedMover {
  const grid = readGrid(fields.grid);
  const start = readStart(fields.start, grid);
  const startTime = fields.startTime === undefined ? 0 : readTick(fields.startTime, 'startTime');
  const wait = readBoolean(fields.wait, 'wait', true);
  const diagonals = readDiagonals(fields.diagonals);
  requireWholeCosts(grid, wait);
  return { grid, start, startTime, wait, diagonals };
}

export function readRouteProblem(problem: unknown): CheckedRoute {
  const fields = readProblemFields(problem, 'route');
  const { grid, start, startTime, wait, diagonals } = readTimedMover(fields);
  const goals = readGoals(fields.goal, grid);
  const stay = readBoolean(fields.stay, 'stay', false);
  if (stay && !wait)
    throw invalid(
      'stay',
      'a mover that may not wait cannot stay on its goal; allow waiting, or drop stay',
    );
  return { kind: 'route', grid, start, startTime, wait, diagonals, goals, stay };
}

function readLimitedList(value: unknown, path: string, limit: number): readonly unknown[] {
  const list = readList(value, path, 'a list of cells');
  if (list.length > limit)
    throw tooLarge(
      path,
      `${grouped(list.length)} are above the limit of ${grouped(limit)} for a plan`,
    );
  return list;
}

export function readPeacefulProblem(problem: unknown): CheckedPeaceful {
  const fields = readProblemFields(problem, 'peaceful');
  const list = readLimitedList(fields.rooks, 'rooks', LIMITS.rooksToPlan);
  const [width, height] = ['width', 'height'].map((key) => {
    const side =
      fields[key] === undefined
        ? list.length
        : readWhole(fields[key], key, Math.min(1, list.length));
    if (side > LIMITS.boardSide)
      throw tooLarge(key, `${side} is above the limit of ${grouped(LIMITS.boardSide)}`);
    return side;
  });
  const rooks = readCoordinates(list, 'rooks', { width, height });
  refuseSharedCells(rooks, 'rooks');
  return { kind: 'peaceful', rooks, width, height };
}

function readFreeCells(value: unknown, path: string, grid: GridData, limit: number): Int32Array {
  const coordinates = readCoordinates(readLimitedList(value, path, limit), path, grid.size);
  const cells = coordinates.xs.map((x, i) => coordinates.ys[i] * grid.size.width + x);
  const walled = cells.findIndex((cell) => grid.terrain.walls[cell] === 1);
  if (walled >= 0) refuseWall(cells[walled], `${path}[${walled}]`, grid);
  refuseSharedCells(coordinates, path);
  return cells;
}

export function readFormationProblem(problem: unknown): CheckedFormation {
  const fields = readProblemFields(problem, 'formation');
  const grid = readGrid(fields.grid);
  refuseTimeRules(grid, 'planFormation');
  refuseCosts(grid);
  const pieces = readFreeCells(fields.pieces, 'pieces', grid, LIMITS.pieces);
  const targets = readFreeCells(fields.targets, 'targets', grid, LIMITS.cells);
  const minimize = readChoice(fields.minimize, 'minimize', ['moves', 'ticks'], 'moves');
  return { kind: 'formation', grid, pieces, targets, minimize };
}

export function readPathProblem(problem: unknown): CheckedPath {
  const fields = readProblemFields(problem, 'path');
  const grid = readGrid(fields.grid);
  refuseTimeRules(grid, 'findPath');
  return {
    kind: 'path',
    grid,
    start: readStart(fields.start, grid),
    goals: readGoals(fields.goal, grid),
    diagonals: readDiagonals(fields.diagonals),
    within: fields.within === undefined ? 0 : readWhole(fields.within, 'within'),
    closest: readBoolean(fields.closest, 'closest', false),
  };
}
