/** An instance of the League of Robot Runners, as the reader, the simulation and the check share it. */
import { invalid, tooLarge, unexpected } from './errors.js';
import type { GridData } from './grid/data.js';
import { type Grid, readGrid } from './grid/grid.js';
import type { Cell, GridSpec } from './grid/types.js';
import { readCells } from './read/cells.js';
import {
  type Fields,
  isRecord,
  readChoice,
  readFields,
  readList,
  readTick,
  readWhole,
} from './read/values.js';
import { counted, grouped } from './text.js';

/** How tasks come to movers. The first three are the names that 2023's instances use. */
export const DEALS = ['roundrobin', 'roundrobin_fixed', 'greedy', 'pool'] as const;
export type Deal = (typeof DEALS)[number];

const YEARS = [2023, 2024, 2026] as const;
export type LeagueYear = (typeof YEARS)[number];

/** Random stops, with the names of an instance's `delayConfig`. */
export interface Delays {
  /** The chance that a delay begins, for each mover and tick. */
  pDelay: number;
  minDelay: number;
  maxDelay: number;
  seed?: number;
  /** `bernoulli`, the default, draws for each mover; `poisson` draws how many are stopped. */
  eventModel?: 'bernoulli' | 'poisson';
  durationModel?: 'uniform' | 'gaussian';
  /** For `gaussian`: the mean and the deviation, as shares of the way from `minDelay` to `maxDelay`. */
  gaussMeanRatio?: number;
  gaussStdRatio?: number;
}

export interface LeagueRules {
  year: LeagueYear;
  deal: Deal;
  /** The tasks that are open at once, for each mover. */
  reveal: number;
  /** The ticks of a step, and of a quarter turn. */
  actionTicks: number;
  delays?: Delays;
}

/** What `parseRobotRunners` returns. */
export interface LeagueInstance {
  grid: Grid | GridSpec;
  starts: readonly Cell[];
  /** Each is the cells to visit, in order. */
  tasks: readonly (readonly Cell[])[];
  league: LeagueRules;
}

export interface CheckedInstance extends LeagueRules {
  readonly grid: GridData;
  readonly starts: Int32Array;
  readonly tasks: readonly (readonly Cell[])[];
}

export const MOST_OPEN_TASKS = 1_000_000;

/** `movers` takes the first so many of the team. */
export function readInstance(value: unknown, movers?: unknown): CheckedInstance {
  if (!isRecord(value)) throw unexpected('instance', 'a League instance', value);
  const grid = readGrid(value.grid);
  const team = readCells(value.starts, 'starts', grid.size);
  const count = readWhole(movers ?? team.length, 'options.movers', 1);
  if (count > team.length)
    throw invalid(
      'options.movers',
      `the instance's team is ${grouped(team.length)}, not ${grouped(count)}`,
    );
  const rules = readFields(value.league, 'league', [
    'year',
    'deal',
    'reveal',
    'actionTicks',
    'delays',
  ]);
  const year = YEARS.find((each) => each === rules.year);
  if (!year) throw unexpected('league.year', '2023, 2024 or 2026', rules.year);
  const deal = readChoice(rules.deal, 'league.deal', DEALS);
  return {
    grid,
    starts: team.subarray(0, count),
    tasks: readTasks(value.tasks, 'tasks', grid),
    year,
    deal,
    reveal: readReveal(rules.reveal, 'league.reveal', deal, count),
    actionTicks: readTick(rules.actionTicks, 'league.actionTicks', 1),
    delays: rules.delays === undefined ? undefined : readDelays(rules.delays, 'league.delays'),
  };
}

export function readTasks(value: unknown, path: string, { size }: GridData): readonly Cell[][] {
  const tasks = readList(value, path, 'a list of tasks');
  if (tasks.length === 0) throw invalid(path, 'there are no tasks');
  for (let i = 0; i < tasks.length; i++)
    if (readCells(tasks[i], `${path}[${i}]`, size).length === 0)
      throw invalid(`${path}[${i}]`, 'a task needs a cell');
  return tasks as Cell[][];
}

/** A pool may hold a task and a half for each mover; a mover's own queue may not. */
export function readReveal(value: unknown = 1, path: string, deal: Deal, movers: number): number {
  const reveal = deal === 'pool' ? readShare(value, path, Infinity) : readWhole(value, path, 1);
  if (movers > 0 && poolSize(reveal, movers) === 0)
    throw invalid(
      path,
      `${reveal} tasks for each of ${counted(movers, 'mover')} leave the pool empty`,
    );
  if (reveal * movers > MOST_OPEN_TASKS)
    throw tooLarge(path, `at most ${grouped(MOST_OPEN_TASKS)} tasks may be open at once`);
  return reveal;
}

/** In single precision, as the League's kit has it: 1.1 × 10 is then 11. */
export function poolSize(reveal: number, movers: number): number {
  return Math.floor(Math.fround(Math.fround(reveal) * movers));
}

export const DELAY_KEYS: readonly string[] = [
  'pDelay',
  'minDelay',
  'maxDelay',
  'seed',
  'eventModel',
  'durationModel',
  'gaussMeanRatio',
  'gaussStdRatio',
];

export function readDelays(value: unknown, path: string): Required<Delays> {
  const fields: Fields = readFields(value, path, DELAY_KEYS);
  const minDelay = readTick(fields.minDelay, `${path}.minDelay`, 1);
  return {
    pDelay: readShare(fields.pDelay, `${path}.pDelay`, 1),
    minDelay,
    maxDelay: readTick(fields.maxDelay, `${path}.maxDelay`, minDelay),
    seed: readWhole(fields.seed ?? 0, `${path}.seed`),
    eventModel: readChoice(
      fields.eventModel,
      `${path}.eventModel`,
      ['bernoulli', 'poisson'],
      'bernoulli',
    ),
    durationModel: readChoice(
      fields.durationModel,
      `${path}.durationModel`,
      ['uniform', 'gaussian'],
      'uniform',
    ),
    gaussMeanRatio: readShare(fields.gaussMeanRatio ?? 0.5, `${path}.gaussMeanRatio`, 1),
    gaussStdRatio: readShare(fields.gaussStdRatio ?? 0, `${path}.gaussStdRatio`, Infinity),
  };
}

function readShare(value: unknown, path: string, most: number): number {
  if (Number.isFinite(value) && (value as number) >= 0 && (value as number) <= most)
    return value as number;
  throw unexpected(path, most === 1 ? 'a number from 0 to 1' : 'a number, 0 or more', value);
}

/** The year that an instance or an output names, as in "2024 LoRR". */
export function readVersion(value: unknown): LeagueYear {
  const year = YEARS.find(
    (each) => typeof value === 'string' && value.trim().startsWith(`${each}`),
  );
  if (!year) throw unexpected('version', '"2023 LoRR", "2024 LoRR" or "2026 LoRR"', value);
  return year;
}
