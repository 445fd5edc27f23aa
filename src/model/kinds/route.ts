import { invalid, unsupported } from '../errors.js';
import type { GridData } from '../grid/data.js';
import type { Facing } from '../grid/facing.js';
import type { Cell, Diagonals, GridSpec } from '../grid/types.js';
import { type Grid, readGrid } from '../grid/grid.js';
import { readFacing, readTurnTicks } from '../read/movement.js';
import { type Fields, readBoolean, readTick } from '../read/values.js';
import { costPath, refuseUnder, refuseUnhonoured, waysOut } from '../read/refusals.js';
import type { Track } from '../plan/track-types.js';
import { layoutOn, readDiagonals, readGoals, readProblemFields, readStart } from './fields.js';
import type { FileHeader, Impossible, KindRecord, Stopped } from './kind.js';

/** One mover and a clock: the earliest arrival. */
export interface RouteProblem extends FileHeader {
  kind?: 'route';
  /** A label, as a fleet's mover has. It changes nothing. */
  name?: string;
  grid: GridSpec | Grid;
  start: Cell;
  goal: Cell | readonly Cell[];
  /** The default is 0. */
  startTime?: number;
  /** Whether the mover may stand still. The default is true. */
  wait?: boolean;
  /** End only on a goal that is free from then on. The default is false. */
  stay?: boolean;
  diagonals?: Diagonals;
  /** The ticks of a quarter turn. Above 0, the mover steps only the way it faces. Default 0. */
  turnTicks?: number;
  /** At the start, if turning takes time. The default is east. */
  facing?: Facing;
}

/** `labels[y][x]`: a tick before which the mover cannot be on that cell, clipped at the answer. */
export interface RouteCertificate {
  labels: number[][];
}

export interface SolvedRoute extends FileHeader {
  kind: 'route';
  status: 'solved';
  arrival: number;
  tracks: [Track];
  certificate?: RouteCertificate;
}

export type RouteResult = SolvedRoute | Impossible<'route'> | Stopped<'route'>;

export interface TimedMover {
  readonly grid: GridData;
  readonly start: number;
  readonly startTime: number;
  readonly wait: boolean;
  readonly diagonals: Diagonals;
  readonly turnTicks: number;
  readonly facing: number;
}

export interface CheckedRoute extends TimedMover {
  readonly kind: 'route';
  /** At least one. They may repeat, and may be walls. */
  readonly goals: Int32Array;
  readonly stay: boolean;
}

export const ROUTE_KEYS = [
  'name',
  'grid',
  'start',
  'startTime',
  'wait',
  'diagonals',
  'turnTicks',
  'facing',
  'goal',
  'stay',
];

function refuseWhatNeedsWaiting(grid: GridData, turnTicks: number): void {
  const [who, undo] = ['a route without waiting', 'allow waiting'];
  if (turnTicks > 0)
    throw unsupported('turnTicks', `a turn on the spot needs waiting; ${undo}, or drop turnTicks`);
  const { costs } = grid.terrain;
  if (costs) {
    const slow = costs.findIndex((cost) => cost > 1);
    const ways = waysOut(grid, 'planRoute', undo);
    throw unsupported(
      costPath(slow, grid),
      `a step that takes ${costs[slow]} ticks needs waiting; ${ways}`,
    );
  }
  refuseUnder(grid, 'planRoute', { who, undo, refuses: ['barriers', 'links'] });
}

export function readTimedMover(fields: Fields): TimedMover {
  const grid = readGrid(fields.grid);
  const start = readStart(fields.start, grid);
  const startTime = fields.startTime === undefined ? 0 : readTick(fields.startTime, 'startTime');
  const wait = readBoolean(fields.wait, 'wait', true);
  const diagonals = readDiagonals(fields.diagonals);
  const turnTicks = readTurnTicks(fields.turnTicks, diagonals);
  const facing = readFacing(fields.facing, 'facing');
  refuseUnhonoured(grid, 'planRoute');
  if (!wait) refuseWhatNeedsWaiting(grid, turnTicks);
  return { grid, start, startTime, wait, diagonals, turnTicks, facing };
}

export function readRouteProblem(problem: unknown): CheckedRoute {
  const fields = readProblemFields(problem, 'route', ROUTE_KEYS);
  const { grid, start, startTime, wait, diagonals, turnTicks, facing } = readTimedMover(fields);
  const goals = readGoals(fields.goal, grid);
  const stay = readBoolean(fields.stay, 'stay', false);
  if (stay && !wait)
    throw invalid(
      'stay',
      'a mover that may not wait cannot stay on its goal; allow waiting, or drop stay',
    );
  return { kind: 'route', grid, start, startTime, wait, diagonals, turnTicks, facing, goals, stay };
}

export const ROUTE: KindRecord<CheckedRoute> = {
  keys: ROUTE_KEYS,
  read: readRouteProblem,
  layout: ({ grid, start, goals, startTime }) =>
    layoutOn(grid, Int32Array.of(start), goals, startTime),
  mover: 'mover',
  hasManyMovers: false,
  followsTimeRules: true,
  plan: 'tracks',
  figures: ['arrival'],
  objectives: [{ figure: 'arrival', title: 'Earliest arrival' }],
  certificate: ['labels'],
  impossibleKeys: [],
};
