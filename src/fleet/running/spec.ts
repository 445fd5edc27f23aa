/** What a running fleet starts from: a list of movers, or a save. */
import { invalid, unexpected } from '../../model/errors.js';
import type { GridData } from '../../model/grid/data.js';
import type { PlainGrid } from '../../model/grid/spec.js';
import type { Cell, Diagonals, GridSpec } from '../../model/grid/types.js';
import { type Grid, readGrid } from '../../model/grid/grid.js';
import { readDiagonals, readLimitedList, refuseWall } from '../../model/kinds/fields.js';
import { LIMITS } from '../../model/limits.js';
import { coordinatesOf, readCell, refuseSharedCells } from '../../model/read/cells.js';
import {
  checkFileHeader,
  type Fields,
  isRecord,
  readChoice,
  readFields,
  readTick,
  readWhole,
} from '../../model/read/values.js';
import { refuseCosts, refuseLinks, refuseTimeRules } from '../../model/read/refusals.js';
import { NONE } from '../stepwise/guide.js';
import { RunningMover } from './mover.js';

export type Effort = 'fast' | 'best';

export interface FleetSpec {
  grid: GridSpec | Grid;
  movers: readonly { start: Cell; goal?: Cell }[];
  diagonals?: Diagonals;
}

export interface RunningOptions {
  /** The same calls and seed give the same moves. The default is 0. */
  seed?: number;
  /** `best` takes several times as long a tick, and reaches more goals. The default is `fast`. */
  effort?: Effort;
}

/** A running fleet as plain JSON. `createFleet` goes on from it. */
export interface SavedFleet {
  version: number;
  tick: number;
  /** The id that the next mover added will get. */
  nextId: number;
  seed: number;
  effort: Effort;
  diagonals: Diagonals;
  grid: PlainGrid;
  /** `start` is where the mover is now. */
  movers: { id: number; start: Cell; goal?: Cell; stuckFor?: number }[];
}

export interface CheckedSpec extends Required<RunningOptions> {
  readonly grid: GridData;
  readonly diagonals: Diagonals;
  readonly movers: readonly RunningMover[];
  readonly tick: number;
  readonly nextId: number;
}

const KEYS = ['grid', 'movers', 'diagonals'];
const SAVE_KEYS = ['version', 'tick', 'nextId', 'seed', 'effort'];
export const MOVER_KEYS = ['start', 'goal'];
const SAVED_MOVER_KEYS = [...MOVER_KEYS, 'id', 'stuckFor'];

export function readSpec(value: unknown, options: unknown = {}): CheckedSpec {
  if (!isRecord(value)) throw unexpected('', 'a grid and its movers, or a saved fleet', value);
  const isSave = 'tick' in value || 'nextId' in value;
  if (isSave) checkFileHeader(value);
  const fields = readFields(value, '', isSave ? [...KEYS, ...SAVE_KEYS] : KEYS);
  const grid = readRunningGrid(fields.grid);
  const list = readLimitedList(fields.movers, 'movers', LIMITS.movers, 'a list of movers');
  const tick = isSave ? readTick(fields.tick, 'tick') : 0;
  const nextId = isSave ? readWhole(fields.nextId, 'nextId') : list.length;

  let lastId = -1;
  const movers = Array.from(list, (entry, i) => {
    const path = `movers[${i}]`;
    const own = readFields(entry, path, isSave ? SAVED_MOVER_KEYS : MOVER_KEYS);
    lastId = isSave ? readId(own.id, `${path}.id`, lastId, nextId) : i;
    return readMover(own, path, grid, lastId, tick);
  });
  const starts = Int32Array.from(movers, ({ cell }) => cell);
  refuseSharedCells(coordinatesOf(starts, grid.size), 'movers', '.start');

  const given = readFields(options, 'options', ['seed', 'effort']);
  const { seed, effort } = readSettings(given, 'options.', readSettings(fields, ''));
  return { grid, diagonals: readDiagonals(fields.diagonals), movers, tick, nextId, seed, effort };
}

export function readRunningGrid(value: unknown): GridData {
  const grid = readGrid(value);
  refuseTimeRules(grid, 'createFleet');
  refuseCosts(grid, 'createFleet');
  refuseLinks(grid, 'createFleet');
  return grid;
}

export function readMover(
  { start, goal, stuckFor = 0 }: Fields,
  path: string,
  grid: GridData,
  id: number,
  tick: number,
): RunningMover {
  const mover = new RunningMover(id, readCell(start, `${path}.start`, grid.size));
  refuseWall(mover.cell, `${path}.start`, grid);
  mover.goal = readGoal(goal, `${path}.goal`, grid);
  mover.stuckFor = readWhole(stuckFor, `${path}.stuckFor`);
  mover.since = tick - mover.stuckFor;
  return mover;
}

/** A goal may be a wall, which is merely one that cannot be reached for now. */
export function readGoal(value: unknown, path: string, grid: GridData): number {
  return value === undefined ? NONE : readCell(value, path, grid.size);
}

function readId(value: unknown, path: string, lastId: number, nextId: number): number {
  const id = readWhole(value, path);
  if (id <= lastId) throw invalid(path, `ids must rise, but ${id} comes after ${lastId}`);
  if (id >= nextId) throw invalid(path, `${id} is not below nextId, which is ${nextId}`);
  return id;
}

function readSettings(
  { seed, effort }: Fields,
  prefix: string,
  defaults: Required<RunningOptions> = { seed: 0, effort: 'fast' },
): Required<RunningOptions> {
  return {
    seed: seed === undefined ? defaults.seed : readWhole(seed, `${prefix}seed`),
    effort: readChoice(effort, `${prefix}effort`, ['fast', 'best'], defaults.effort),
  };
}
