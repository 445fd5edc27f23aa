/** From an input and flags to a simulation that is ready to run, for any size of fleet. */
import type {
  Cell,
  Deal,
  LeagueInstance,
  Problem,
  RunningOptions,
  SavedFleet,
} from '../../index.js';
import { describeCell } from '../../model/text.js';
import {
  createSimulation,
  leagueSetup,
  randomStarts,
  type Simulation,
  type SimulationOptions,
  type Work,
} from '../../simulation/index.js';
import {
  blamingSource,
  type MapFlags,
  mapProblem,
  type ParsedMap,
  readMap,
} from '../actions/map-problem.js';
import { readScenario, type Scenario } from '../actions/scenario-input.js';
import { flagGiven } from '../commands/flags.js';
import { UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { advise } from '../terminal.js';
import { blamingFile, checkInstance } from './instance.js';

export interface SetupFlags extends MapFlags, Pick<RunningOptions, 'seed' | 'effort'> {
  /** Rising. */
  movers?: number[];
  deal?: Deal;
  station?: Cell[];
  dwell?: number;
}

type FleetProblem = Extract<Problem, { kind: 'fleet' }>;

export interface Started {
  readonly simulation: Simulation;
  readonly work?: Work;
}

export interface Setup {
  readonly inputs: readonly Input[];
  readonly instance?: LeagueInstance;
  /** Without `movers`, the fleet is the input's own. */
  start(movers: number | undefined, record: boolean): Promise<Started>;
}

/** The flags that change the map or how movers move on it. */
// prettier-ignore
export const RULE_FLAGS = ['diagonals', 'barrier', 'link', 'turnTicks', 'facing', 'pace', 'following'] as const;

export function setUp(argument: string, flags: SetupFlags): Setup {
  refuseSharedStandardInput(argument, flags.scenario);
  const input = readInput(argument);
  const map = readMap(input, 'fleet', flags);
  const scenario = readScenario(flags, map);
  const inputs = scenario ? [input, scenario.input] : [input];
  const instance = map.league && (map as LeagueInstance);
  const most = flags.movers?.at(-1);
  if (flags.deal && !instance) throw new UsageError('--deal is for a League instance');
  if (flags.dwell !== undefined && !flags.station) throw new UsageError('--dwell needs --station');

  if (map.savedFleet) {
    refuseFlags(flags, ['movers', 'mover', 'scenario', ...RULE_FLAGS], 'a saved fleet');
    return { inputs, start: async (_, record) => resume(map, flags, record) };
  }
  if (instance) {
    if (scenario || flags.mover)
      throw new UsageError('a League instance has its own movers; --movers N takes the first N');
    refuseFlags(flags, ['station'], 'a League instance, which has its own tasks');
    checkInstance(instance, most ?? 0, map.file);
  } else if (most) {
    // The largest fleet runs last, and must not be the first to find that it does not fit.
    blamingFile(map.file, () => randomStarts(map.grid, most), '--movers');
    if (map.problem?.kind === 'fleet')
      advise("With --movers, the input's own movers are left out.", flags);
  } else if (!(scenario || flags.mover || map.problem?.kind === 'fleet')) {
    throw new UsageError('no movers given: pass --movers N, or --scenario FILE');
  }
  return {
    inputs,
    instance,
    start: (movers, record) => start(map, flags, scenario, movers, record),
  };
}

function refuseFlags(flags: SetupFlags, keys: readonly (keyof SetupFlags)[], what: string): void {
  const stray = keys.find((key) => flags[key] !== undefined);
  if (stray) throw new UsageError(`${flagGiven(flags, stray)} does not apply to ${what}`);
}

async function start(
  map: ParsedMap,
  flags: SetupFlags,
  scenario: Scenario | undefined,
  count: number | undefined,
  record: boolean,
): Promise<Started> {
  const { turnTicks, deal } = flags;
  const league =
    map.league && leagueSetup(map as LeagueInstance, { movers: count, turnTicks, deal });
  const placed =
    league?.spec.movers ??
    (count && randomStarts(map.grid, count, flags.seed).map((start) => ({ start })));
  const own: MapFlags = {
    ...flags,
    ...(placed && { mover: placed.map(({ start }) => ({ start, goal: start })) }),
    ...(league && {
      turnTicks: league.spec.turnTicks,
      pace: flags.pace ?? league.spec.movers[0].pace,
    }),
  };
  const given = mapProblem('fleet', map, own, scenario) as FleetProblem;
  const { grid, diagonals, following } = given;
  const movers = given.movers.map((mover) => (placed ? { ...mover, goal: undefined } : mover));
  const options = { ...optionsOf(map, flags, record), ...league?.options };
  const simulation = await blamingSource(map, flags, scenario, () =>
    createSimulation({ grid, diagonals, turnTicks: given.turnTicks, following, movers }, options),
  );
  return { simulation, work: options.work };
}

function resume(map: ParsedMap, flags: SetupFlags, record: boolean): Started {
  const saved = map.savedFleet as SavedFleet;
  const options = optionsOf(map, flags, record);
  const simulation = blamingFile(map.file, () => createSimulation(saved, options));
  return { simulation, work: options.work };
}

function optionsOf({ grid }: ParsedMap, flags: SetupFlags, record: boolean): SimulationOptions {
  const { seed, effort, station: stations, dwell } = flags;
  const misplaced = stations?.find(
    ({ x, y }) => x >= grid.width || y >= grid.height || grid.walls?.[y][x] === '#',
  );
  if (misplaced)
    throw new UsageError(`--station: ${describeCell(misplaced)} is not a free cell of the map`);
  return { seed, effort, record, work: stations && { kind: 'deliveries', stations, dwell } };
}
