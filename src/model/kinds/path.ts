import { type GridmovesError, invalid } from '../errors.js';
import { cellAt, type GridData } from '../grid/data.js';
import type { Facing } from '../grid/facing.js';
import type { Cell, Diagonals, GridSpec } from '../grid/types.js';
import { type Grid, readGrid } from '../grid/grid.js';
import { readFacing, readTurnCost } from '../read/movement.js';
import { readBoolean, readWhole } from '../read/values.js';
import { refuseUnder, refuseUnhonoured } from '../read/refusals.js';
import { describeCell } from '../text.js';
import { layoutOn, readDiagonals, readGoals, readProblemFields, readStart } from './fields.js';
import type { FileHeader, Impossible, KindRecord, Stopped } from './kind.js';

/** One mover and no clock: the least cost. */
export interface PathProblem extends FileHeader {
  kind?: 'path';
  /** A label, as a fleet's mover has. It changes nothing. */
  name?: string;
  grid: GridSpec | Grid;
  start: Cell;
  goal: Cell | readonly Cell[];
  diagonals?: Diagonals;
  /** Stop this many steps from a goal, counted as on an empty grid. The default is 0. */
  within?: number;
  /** When no goal can be reached, add the path to the cell that comes closest. */
  closest?: boolean;
  /** The mover covers `size` × `size` cells, and its position is the top-left one. Default 1. */
  size?: number;
  /** Of all paths with the least cost, take one with the fewest changes of direction. */
  fewestTurns?: boolean;
  /** Added to the cost for each quarter turn: half for an eighth, twice for turning back. */
  turnCost?: number;
  /** At the start. Without it, the first direction is free. */
  facing?: Facing;
}

export interface Waypoint extends Cell {
  /** The index in `links` of the link by which the path comes here from the waypoint before. */
  link?: number;
  /** The side of the mover, if it is above 1. `smoothPath` keeps to it. */
  size?: number;
}

export interface Path {
  cost: number;
  /** The start, each turn and the end, with a straight or 45° line or a link between neighbours. */
  waypoints: Waypoint[];
}

export interface SolvedPath extends FileHeader, Path {
  kind: 'path';
  status: 'solved';
}

export interface ImpossiblePath extends Impossible<'path'> {
  /** Present when the problem asks for `closest`. */
  closest?: Path;
}

export type PathResult = SolvedPath | ImpossiblePath | Stopped<'path'>;

export interface CheckedPath {
  readonly kind: 'path';
  readonly grid: GridData;
  readonly start: number;
  /** At least one. They may repeat, and may be walls. */
  readonly goals: Int32Array;
  readonly diagonals: Diagonals;
  readonly within: number;
  readonly closest: boolean;
  /** The side of the mover, which fits on `start`. `grid` is as the user gave it. */
  readonly size: number;
  readonly fewestTurns: boolean;
  readonly turnCost: number;
  readonly facing: number | undefined;
}

export const PATH_PROBLEM_KEYS = [
  'name',
  'grid',
  'start',
  'goal',
  'diagonals',
  'within',
  'closest',
  'size',
  'fewestTurns',
  'turnCost',
  'facing',
];

export function readWithin(value: unknown): number {
  return value === undefined ? 0 : readWhole(value, 'within');
}

export function readMoverSize(value: unknown, grid: GridData, path = 'size'): number {
  const size = value === undefined ? 1 : readWhole(value, path, 1);
  if (size > 1) {
    const who = `a mover of size ${size}`;
    refuseUnder(grid, 'findPath', { who, undo: 'drop size', refuses: ['barriers', 'links'] });
  }
  return size;
}

/** A start on which all the cells of the mover are free. */
export function readSizedStart(value: unknown, grid: GridData, size: number): number {
  const start = readStart(value, grid);
  if (size === 1) return start;
  const { width, height } = grid.size;
  const { x, y } = cellAt(start, width);
  const misfit = (why: string): GridmovesError =>
    invalid(
      'start',
      `a mover of size ${size} with its top left on ${describeCell({ x, y })} ${why}`,
    );
  if (x + size > width || y + size > height) throw misfit('sticks out of the grid');
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      if (grid.terrain.walls[start + row * width + column] === 0) continue;
      throw misfit(`covers the wall at ${describeCell({ x: x + column, y: y + row })}`);
    }
  }
  return start;
}

export function readPathProblem(problem: unknown): CheckedPath {
  const fields = readProblemFields(problem, 'path', PATH_PROBLEM_KEYS);
  const grid = readGrid(fields.grid);
  refuseUnhonoured(grid, 'findPath');
  const size = readMoverSize(fields.size, grid);
  return {
    kind: 'path',
    grid,
    start: readSizedStart(fields.start, grid, size),
    goals: readGoals(fields.goal, grid),
    diagonals: readDiagonals(fields.diagonals),
    within: readWithin(fields.within),
    closest: readBoolean(fields.closest, 'closest', false),
    size,
    fewestTurns: readBoolean(fields.fewestTurns, 'fewestTurns', false),
    turnCost: readTurnCost(fields.turnCost),
    facing: fields.facing === undefined ? undefined : readFacing(fields.facing, 'facing'),
  };
}

export const PATH: KindRecord<CheckedPath> = {
  keys: PATH_PROBLEM_KEYS,
  read: readPathProblem,
  layout: ({ grid, start, goals }) => layoutOn(grid, Int32Array.of(start), goals),
  mover: 'mover',
  hasManyMovers: false,
  followsTimeRules: false,
  plan: 'waypoints',
  figures: ['cost'],
  objectives: [{ figure: 'cost', title: 'Least cost' }],
  certificate: [],
  impossibleKeys: ['closest'],
};

/** The waypoints between two lines. The ends of a link are no turns. */
export function turnsOf(waypoints: readonly Waypoint[]): number {
  const inner = waypoints.slice(1, -1);
  return inner.filter(({ link }, i) => (link ?? waypoints[i + 2].link) === undefined).length;
}
