/** The problems and schedules of libMultiRobotPlanning. */
import { GridmovesError, invalid, unexpected, unsupported } from '../../model/errors.js';
import { readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import type { Cell } from '../../model/grid/types.js';
import { type FleetProblem, readFleetProblem } from '../../model/kinds/fleet.js';
import { readCell, readPoint } from '../../model/read/cells.js';
import { readFacing } from '../../model/read/movement.js';
import { checkCellCount } from '../../model/read/shape.js';
import {
  type Fields,
  isRecord,
  readFields,
  readList,
  readTick,
  readWhole,
} from '../../model/read/values.js';
import type { Result } from '../../model/result-types.js';
import { describeCell, quote, shorten } from '../../model/text.js';
import { type ParsedInput, withNotes } from '../content-types.js';
import { planResult, Steps } from '../fleet/steps.js';
import { Input } from '../input.js';
import type { ParseOptions, Source } from '../options.js';
import { listed } from '../tokens.js';
import { readYaml } from './document.js';

type Parts = Omit<ParsedInput, 'notes'>;

/** A problem or a schedule of libMultiRobotPlanning, and no other format. */
export function parseFleetYaml(source: Source, options?: ParseOptions): ParsedInput {
  const input = new Input(source, options);
  return withNotes(
    input,
    readYaml(input, (fields) => readFleetYaml(input, fields)),
  );
}

export function readFleetYaml(input: Input, fields: Fields): Parts {
  const format = 'fleet-yaml';
  if ('schedule' in fields) return { format, result: readSchedule(input, fields.schedule) };
  if ('roadmap' in fields) throw unsupported('roadmap', 'a roadmap is a graph, not a grid');
  if ('environment' in fields)
    throw unsupported(
      'environment',
      'libMultiRobotPlanning\'s SIPP files are not read; write it as a problem of kind "route", with "closures" for its collisionIntervals',
    );
  const {
    map: mapFields,
    agents,
    ...rules
  } = readKnown(fields, '', ['map', 'agents', 'turnTicks', 'following']);
  const map = readKnown(mapFields, 'map', ['dimensions', 'obstacles']);
  const { x, y } = readPair(map.dimensions, 'map.dimensions');
  const size = {
    width: readWhole(x, 'map.dimensions[0]', 1),
    height: readWhole(y, 'map.dimensions[1]', 1),
  };
  checkCellCount(size, 'map.dimensions');
  const walls = new Uint8Array(size.width * size.height);
  readList(map.obstacles ?? [], 'map.obstacles').forEach((obstacle, i) => {
    const path = `map.obstacles[${i}]`;
    walls[readCell(readPair(obstacle, path), path, size)] = 1;
  });
  const grid = writeGridSpec(readGridSpec({ ...size, walls }, 'map'));
  const movers = readList(agents ?? [], 'agents').map((agent, i) =>
    readAgent(agent, `agents[${i}]`),
  );
  if (movers.length === 0) return { format, grid };
  const problem = { kind: 'fleet', grid, movers, ...rules } as const;
  try {
    readFleetProblem(problem);
  } catch (error) {
    if (!(error instanceof GridmovesError)) throw error;
    const [detail, path] = [error.detail, error.path].map((text) =>
      text.replaceAll('movers[', 'agents['),
    );
    throw new GridmovesError(error.code, detail, { path });
  }
  return { format, problem, grid };
}

/** Forks add keys of their own, which may hold obstacles. Only one that holds nothing is passed over. */
function readKnown(value: unknown, path: string, known: readonly string[]): Fields {
  if (!isRecord(value)) throw unexpected(path, 'an object', value);
  const isEmpty = (item: unknown): boolean =>
    typeof item === 'object' && Object.keys(item ?? {}).length === 0;
  const kept = Object.entries(value).filter(([key, item]) => known.includes(key) || !isEmpty(item));
  return readFields(Object.fromEntries(kept), path, known);
}

function readPair(value: unknown, path: string): Cell {
  if (!Array.isArray(value) || value.length !== 2 || !value.every(Number.isInteger))
    throw unexpected(path, 'two whole numbers, as in [2, 0]', value);
  return { x: value[0], y: value[1] };
}

function readAgent(value: unknown, path: string): FleetProblem['movers'][number] {
  if (isRecord(value) && 'potentialGoals' in value)
    throw unsupported(
      `${path}.potentialGoals`,
      'a mover of a fleet has one goal; give it as "goal"',
    );
  const { name, start, goal, ...way } = readKnown(value, path, [
    'name',
    'start',
    'goal',
    'facing',
    'pace',
  ]);
  if (typeof name === 'object') throw unexpected(`${path}.name`, 'text', name);
  const ends = {
    start: readPair(start, `${path}.start`),
    goal: readPair(goal, `${path}.goal`),
    ...way,
  };
  return name === undefined ? ends : { ...ends, name: String(name) };
}

/**
 * The schedule's keys in the order of the problem's movers. They are the movers' names, or else
 * agent0, agent1 and so on, which the library's own solvers write whatever the names are.
 * Nothing if the problem has no names to go by.
 */
function inMoversOrder({ options: { problem } }: Input, keys: string[]): string[] | undefined {
  const names = problem?.kind === 'fleet' ? problem.movers.map(({ name }) => name) : [];
  const known = new Set(keys);
  const byName = names.map((name, i) => name ?? `agent${i}`);
  const lost = byName.find((name) => !known.has(name));
  if (lost === undefined && new Set(byName).size === keys.length) return byName;
  // A writer that sorts its keys puts agent10 before agent2.
  if (keys.every((key) => /^agent\d+$/.test(key)))
    return keys.sort((a, b) => Number(a.slice(5)) - Number(b.slice(5)));
  if (lost === undefined || names.every((name) => name === undefined)) return undefined;
  throw invalid(
    'schedule',
    `it has no states for the mover ${quote(lost)}; it names ${listed(keys)}`,
  );
}

function byStart({ options: { problem } }: Input, movers: Steps[]): Steps[] {
  if (problem?.kind !== 'fleet') return movers;
  const places = new Map(problem.movers.map(({ start }, i) => [describeCell(start), i]));
  const placeOf = (steps: Steps): number => places.get(describeCell(steps.pose(0))) ?? places.size;
  return movers.sort((a, b) => placeOf(a) - placeOf(b));
}

function readSchedule(input: Input, schedule: unknown): Result {
  if (!isRecord(schedule)) throw unexpected('schedule', 'the states of each agent', schedule);
  const keys = inMoversOrder(input, Object.keys(schedule));
  const movers = (keys ?? Object.keys(schedule)).map((name) => {
    const listPath = `schedule.${shorten(name)}`;
    const steps = new Steps();
    readList(schedule[name], listPath).forEach((state, i) => {
      const path = `${listPath}[${i}]`;
      const { x, y } = readPoint(state, path);
      const tick = readTick((state as Fields).t, `${path}.t`, steps.nextTick);
      if (i === 0 && tick > 0) throw invalid(`${path}.t`, 'a mover must start at 0');
      const { facing } = state as Fields;
      steps.add(x, y, facing === undefined ? facing : readFacing(facing, `${path}.facing`), tick);
    });
    if (steps.nextTick === 0) throw invalid(listPath, 'this agent has no states');
    return steps;
  });
  return planResult(input, keys ? movers : byStart(input, movers));
}
