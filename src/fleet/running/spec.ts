/** What a running fleet is given: its movers, their errands and its options. */
import { tooLarge, unexpected } from '../../model/errors.js';
import { cellAt, type GridData } from '../../model/grid/data.js';
import type { Facing } from '../../model/grid/facing.js';
import { type Grid, readGrid } from '../../model/grid/grid.js';
import type { Cell, Diagonals, GridSpec } from '../../model/grid/types.js';
import { readDiagonals, readGoals, refuseWall } from '../../model/kinds/fields.js';
import type { FileHeader } from '../../model/kinds/kind.js';
import { readCell, readCells } from '../../model/read/cells.js';
import { readFacing, readPace, readTurnTicks } from '../../model/read/movement.js';
import { refuseUnhonoured } from '../../model/read/refusals.js';
import {
  type Fields,
  readBoolean,
  readChoice,
  readFields,
  readItems,
  readText,
  readTick,
  readWhole,
} from '../../model/read/values.js';
import { grouped } from '../../model/text.js';
import type { Effort } from './effort.js';
import type { FleetRules, Floor } from './floor.js';
import { RunningMover } from './mover.js';
import { Goals } from './work/target.js';

/** A stop on a mover's way. */
export interface Errand {
  /** A cell, or any of several. */
  goal: Cell | readonly Cell[];
  /** It is enough to come this many steps from a goal, which may then be a wall. Default 0. */
  within?: number;
  /** The ticks for which the mover then stands still. Default 0. */
  dwell?: number;
}

export interface MoverSpec {
  start: Cell;
  goal?: Cell;
  name?: string;
  /** The default is east. */
  facing?: Facing;
  /** A step into a cell of cost c takes c × `pace` ticks. The default is 1. */
  pace?: number;
  /** Where it goes when it has nothing to do. */
  home?: Cell;
  /** Cells that it never enters. */
  forbidden?: readonly Cell[];
}

/** A problem for `planFleet` will do. */
export interface FleetSpec extends FileHeader {
  kind?: 'fleet';
  grid: GridSpec | Grid;
  movers: readonly MoverSpec[];
  diagonals?: Diagonals;
  /** The ticks of a quarter turn. Above 0, a mover steps only the way it faces. Default 0. */
  turnTicks?: number;
  /** Whether a mover may enter a cell on which another stood a tick before. Default true. */
  following?: boolean;
}

export interface RunningOptions {
  /** The same calls and seed give the same moves. The default is 0. */
  seed?: number;
  /** More reaches more goals in a crowd. A number is thousands of states a tick. Default `fast`. */
  effort?: Effort;
  /** The ticks for which `ahead` tells a mover's steps in advance. The default is 0. */
  commit?: number;
}

export type Settings = Required<RunningOptions>;

export const MOVER_KEYS = ['start', 'goal', 'name', 'facing', 'pace', 'home', 'forbidden'];
export const SETTING_KEYS = ['seed', 'effort', 'commit'];
export const DEFAULT_SETTINGS: Settings = { seed: 0, effort: 'fast', commit: 0 };

const MOST = { effort: 1_000_000, commit: 1000 };

export function readRunningGrid(value: unknown): GridData {
  const grid = readGrid(value);
  refuseUnhonoured(grid, 'createFleet');
  return grid;
}

export function readFleetRules(fields: Fields): FleetRules {
  const diagonals = readDiagonals(fields.diagonals);
  const turnTicks = readTurnTicks(fields.turnTicks, diagonals);
  return { diagonals, turnTicks, following: readBoolean(fields.following, 'following', true) };
}

export function readSettings(
  { seed, effort, commit }: Fields,
  prefix: string,
  defaults: Settings,
): Settings {
  const readAmount = (value: unknown, key: keyof typeof MOST, least: number): number => {
    const amount = readWhole(value, prefix + key, least);
    if (amount > MOST[key])
      throw tooLarge(
        prefix + key,
        `${grouped(amount)} is above the limit of ${grouped(MOST[key])}`,
      );
    return amount;
  };
  return {
    seed: seed === undefined ? defaults.seed : readWhole(seed, `${prefix}seed`),
    effort:
      effort === undefined
        ? defaults.effort
        : typeof effort === 'number'
          ? readAmount(effort, 'effort', 1)
          : readChoice(effort, `${prefix}effort`, ['fast', 'best'] as const),
    commit: commit === undefined ? defaults.commit : readAmount(commit, 'commit', 0),
  };
}

/** The movers of one faction are given one list of forbidden cells, and then share one set. */
export type ForbiddenSets = Map<unknown, Set<number>>;

export function readMover(
  fields: Fields,
  path: string,
  floor: Floor,
  id: number,
  sets: ForbiddenSets = new Map(),
): RunningMover {
  const { grid, space } = floor;
  const start = readCell(fields.start, `${path}.start`, grid.size);
  refuseWall(start, `${path}.start`, grid);
  const facing = readFacing(fields.facing, `${path}.facing`);
  if (fields.forbidden !== undefined && !sets.has(fields.forbidden))
    sets.set(
      fields.forbidden,
      new Set(readCells(fields.forbidden, `${path}.forbidden`, grid.size)),
    );
  const forbidden = sets.get(fields.forbidden);
  const mover = new RunningMover(id, space.stateOf(start, facing), {
    name: fields.name === undefined ? undefined : readText(fields.name, `${path}.name`),
    pace: readPace(fields.pace, `${path}.pace`),
    facing,
    forbidden: forbidden?.size ? forbidden : undefined,
  });
  mover.errands = readGoal(fields.goal, `${path}.goal`, floor);
  mover.home = readHome(fields.home, `${path}.home`, floor);
  return mover;
}

/** A goal may be a wall, which is merely one that cannot be reached for now. */
export function readGoal(value: unknown, path: string, { grid, graph }: Floor): Goals[] {
  return value === undefined
    ? []
    : [new Goals(graph, Int32Array.of(readCell(value, path, grid.size)))];
}

export function readHome(value: unknown, path: string, { grid, graph }: Floor): Goals | undefined {
  if (value === undefined) return undefined;
  return new Goals(graph, Int32Array.of(readCell(value, path, grid.size)), 0, 0, true);
}

export function readErrands(value: unknown, path: string, { grid, graph }: Floor): Goals[] {
  return Array.from(readItems(value, path, 'a list of errands'), (errand, i) => {
    const {
      goal,
      within = 0,
      dwell = 0,
    } = readFields(errand, `${path}[${i}]`, ['goal', 'within', 'dwell']);
    return new Goals(
      graph,
      readGoals(goal, grid, `${path}[${i}].goal`),
      readWhole(within, `${path}[${i}].within`),
      readTick(dwell, `${path}[${i}].dwell`),
    );
  });
}

export function readJobErrands(value: unknown, path: string, floor: Floor): Goals[] {
  const errands = readErrands(value, path, floor);
  if (errands.length === 0) throw unexpected(path, 'at least one errand', value);
  return errands;
}

export function writeErrand({ goals, within, dwell }: Goals, width: number): Errand {
  const cells = Array.from(goals, (cell) => cellAt(cell, width));
  return {
    goal: cells.length === 1 ? cells[0] : cells,
    ...(within > 0 && { within }),
    ...(dwell > 0 && { dwell }),
  };
}
