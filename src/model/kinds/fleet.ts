import { unexpected } from '../errors.js';
import type { GridData } from '../grid/data.js';
import type { Facing } from '../grid/facing.js';
import type { Cell, Diagonals, GridSpec } from '../grid/types.js';
import { type Grid, readGrid } from '../grid/grid.js';
import { LIMITS } from '../limits.js';
import { coordinatesOf, readCell, refuseSharedCells } from '../read/cells.js';
import {
  type CheckedOptions,
  OPTION_KEYS,
  type PlanOptions,
  readOptions,
} from '../read/options.js';
import { readFacing, readPace, readTurnTicks } from '../read/movement.js';
import { readBoolean, readChoice, readFields, readText, readWhole } from '../read/values.js';
import { refuseUnhonoured } from '../read/refusals.js';
import type { Track } from '../plan/track-types.js';
import {
  layoutOn,
  readDiagonals,
  readLimitedList,
  readProblemFields,
  refuseWall,
} from './fields.js';
import type { FileHeader, Impossible, KindRecord, Stopped } from './kind.js';

export interface Mover {
  start: Cell;
  goal: Cell;
  /** For messages and pictures. */
  name?: string;
  /** At the start, if turning takes time. The default is east. */
  facing?: Facing;
  /** A step into a cell of cost c takes c × `pace` ticks. The default is 1. */
  pace?: number;
}

/** Many movers, each with its own goal: the least sum of costs, or the fewest ticks. */
export interface FleetProblem extends FileHeader {
  kind?: 'fleet';
  grid: GridSpec | Grid;
  movers: readonly Mover[];
  diagonals?: Diagonals;
  /** The ticks of a quarter turn. Above 0, a mover steps only the way it faces. Default 0. */
  turnTicks?: number;
  /** Whether a mover may enter a cell on which another stood a tick before. Default true. */
  following?: boolean;
  /** The default is `sumOfCosts`. */
  minimize?: 'sumOfCosts' | 'ticks';
}

export interface FleetOptions extends PlanOptions {
  /** End once the figure is at most (1 + gap) × `lowerBound`. The default is 0. */
  gap?: number;
  /** Without a `timeLimit`, the same problem and seed give the same plan. The default is 0. */
  seed?: number;
  /** A legal plan for this problem, to improve on. Only its tracks are read. */
  from?: FleetResult;
}

/** A mover's cost is the tick from which it never leaves its goal. */
interface FleetPlan extends FileHeader {
  kind: 'fleet';
  sumOfCosts: number;
  /** The largest cost. */
  ticks: number;
  /** No plan does better than this on the figure that `minimize` names. */
  lowerBound: number;
  /** `tracks[i]` belongs to mover i. */
  tracks: Track[];
}

/** The plan meets its lower bound, and so is the best. */
export interface SolvedFleet extends FleetPlan {
  status: 'solved';
}

/** A legal plan that is not proved to be the best. */
export interface FeasibleFleet extends FleetPlan {
  status: 'feasible';
}

export interface ImpossibleFleet extends Impossible<'fleet'> {
  /** The movers that the reason is about, by their places in the problem's list. */
  movers: number[];
}

export type FleetResult = SolvedFleet | FeasibleFleet | ImpossibleFleet | Stopped<'fleet'>;

export interface CheckedFleet {
  readonly kind: 'fleet';
  readonly grid: GridData;
  readonly starts: Int32Array;
  /** No two are the same. They may be walls. */
  readonly goals: Int32Array;
  readonly names: readonly (string | undefined)[];
  readonly facings: Uint8Array;
  readonly paces: Float64Array;
  readonly diagonals: Diagonals;
  readonly turnTicks: number;
  readonly following: boolean;
  readonly minimize: 'sumOfCosts' | 'ticks';
}

export interface CheckedFleetOptions extends CheckedOptions {
  readonly gap: number;
  readonly seed: number;
  /** Not yet checked, since that takes the problem. */
  readonly from: unknown;
}

const KEYS = ['grid', 'movers', 'diagonals', 'turnTicks', 'following', 'minimize'];
export const MOVER_KEYS = ['start', 'goal', 'name', 'facing', 'pace'];
export const FLEET_OPTION_KEYS = [...OPTION_KEYS, 'gap', 'seed', 'from'];

export function readFleetProblem(problem: unknown): CheckedFleet {
  const fields = readProblemFields(problem, 'fleet', KEYS);
  const grid = readGrid(fields.grid);
  refuseUnhonoured(grid, 'planFleet');
  const list = readLimitedList(fields.movers, 'movers', LIMITS.movers, 'a list of movers');
  const [starts, goals] = [new Int32Array(list.length), new Int32Array(list.length)];
  const [facings, paces] = [new Uint8Array(list.length), new Float64Array(list.length)];
  const names = Array.from(list, (value, i) => {
    const path = `movers[${i}]`;
    const { start, goal, name, facing, pace } = readFields(value, path, MOVER_KEYS);
    starts[i] = readCell(start, `${path}.start`, grid.size);
    refuseWall(starts[i], `${path}.start`, grid);
    goals[i] = readCell(goal, `${path}.goal`, grid.size);
    facings[i] = readFacing(facing, `${path}.facing`);
    paces[i] = readPace(pace, `${path}.pace`);
    return name === undefined ? undefined : readText(name, `${path}.name`);
  });
  refuseSharedCells(coordinatesOf(starts, grid.size), 'movers', '.start');
  refuseSharedCells(coordinatesOf(goals, grid.size), 'movers', '.goal');
  const diagonals = readDiagonals(fields.diagonals);
  const minimize = readChoice(fields.minimize, 'minimize', ['sumOfCosts', 'ticks'], 'sumOfCosts');
  const turnTicks = readTurnTicks(fields.turnTicks, diagonals);
  const following = readBoolean(fields.following, 'following', true);
  const movers = { starts, goals, names, facings, paces };
  return { kind: 'fleet', grid, ...movers, diagonals, turnTicks, following, minimize };
}

export function readFleetOptions(options: unknown = {}): CheckedFleetOptions {
  const { gap = 0, seed = 0, from, ...common } = readFields(options, 'options', FLEET_OPTION_KEYS);
  if (typeof gap !== 'number' || !(gap >= 0))
    throw unexpected('options.gap', 'a number, 0 or more', gap);
  return { ...readOptions(common), gap, from, seed: readWhole(seed, 'options.seed') };
}

export const FLEET: KindRecord<CheckedFleet> = {
  keys: KEYS,
  read: readFleetProblem,
  layout: ({ grid, starts, goals }) => layoutOn(grid, starts, goals),
  mover: 'mover',
  hasManyMovers: true,
  followsTimeRules: true,
  plan: 'tracks',
  figures: ['sumOfCosts', 'ticks', 'lowerBound'],
  objectives: [
    { figure: 'sumOfCosts', title: 'Least sum of costs' },
    { figure: 'ticks', title: 'Fewest ticks' },
  ],
  certificate: [],
  impossibleKeys: ['movers'],
};
