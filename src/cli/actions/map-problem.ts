/** A problem from a map and flags. A flag wins over the map's own problem or marks. */
import {
  type ParsedInput,
  parseGrid,
  parseInput,
  type ParseOptions,
  yamlFormats,
} from '../../formats/index.js';
import {
  type Cell,
  GridmovesError,
  type Kind,
  type Mover,
  type PlainGrid,
  type Problem,
} from '../../index.js';
import { closestWord, describeCell, quote } from '../../model/text.js';
import { flagName, type ProblemFlags, type ScenarioFlags } from '../commands/flags.js';
import { type FormatFlags, parseOptions } from '../commands/format-flags.js';
import { UsageError } from '../errors.js';
import type { Input } from '../input.js';
import { MAP_KINDS, recordOf } from '../kinds.js';
import { advise } from '../terminal.js';
import { inCells } from './metres.js';
import { rowError, type Scenario } from './scenario-input.js';

export type MapFlags = ProblemFlags & ScenarioFlags & FormatFlags;
export type ParsedMap = ParsedInput & { grid: PlainGrid; file?: string };

const HOW_TO_GIVE = {
  start: 'pass --start X,Y, or mark it S in a text map',
  goal: 'pass --goal X,Y, or mark it G in a text map',
  pieces: 'pass --scenario FILE or --piece X,Y, or mark them P in a text map',
  targets: 'pass --scenario FILE or --target X,Y, or mark them T in a text map',
  movers: 'pass --scenario FILE, or --mover X,Y:X,Y for each',
};

const keyOf = (flag: string): string =>
  /^(piece|target|mover|barrier|link)$/.test(flag) ? `${flag}s` : flag;

/** These add to a list of the grid, where other flags replace a key of the problem. */
const GRID_FLAGS = { barriers: 'barrier', links: 'link' } as const;

/** Keys that change how a mover moves, each with the value at which it changes nothing. */
const RULES = { size: 1, turnCost: 0, turnTicks: 0, following: true };

/** The options for every format. The puzzles do without YAML, and so start sooner. */
export function readOptions(input: Input, flags: FormatFlags): ParseOptions {
  return { ...parseOptions(input, flags), plugins: [yamlFormats] };
}

export function readMap(input: Input, kind: Kind, flags: FormatFlags): ParsedMap {
  const options = { ...readOptions(input, flags), kind };
  const parsed = parseInput(input.source, options);
  // Without a grid, parseGrid words the refusal.
  return { ...parsed, grid: parsed.grid ?? parseGrid(input.source, options), file: input.file };
}

export function mapProblem(
  kind: Kind,
  map: ParsedMap,
  given: MapFlags,
  scenario?: Scenario,
): Problem {
  const flags = inCells(map, given);
  const onMap = recordOf(kind).onMap!;
  const fields: Record<string, unknown> = {
    kind,
    grid: map.grid,
    ...fieldsOfMap(kind, map, flags),
  };
  for (const flag of onMap.flags) if (flags[flag] !== undefined) fields[keyOf(flag)] = flags[flag];
  for (const key of ['barriers', 'links'] as const) {
    const added = flags[GRID_FLAGS[key]];
    if (!added) continue;
    const list = [...(map.grid[key] ?? []), ...added];
    fields.grid = { ...(fields.grid as PlainGrid), [key]: list };
    delete fields[key];
  }
  if (flags.start) fields.start = onlyStart(cellsOf(map, 'start', [flags.start]), flags.start);
  for (const flag of ['goal', 'piece', 'target'] as const) {
    const cells = flags[flag] && cellsOf(map, flag, flags[flag]);
    if (cells) fields[keyOf(flag)] = flag === 'goal' && cells.length === 1 ? cells[0] : cells;
  }
  if (scenario) Object.assign(fields, onMap.fromScenario?.(scenario.rows));
  for (const key of onMap.needs)
    if (fields[key] === undefined) {
      const other = map.tasks ? '; to run the tasks of a League instance, use simulate' : '';
      throw new UsageError(`no ${key} given: ${HOW_TO_GIVE[key]}${other}`);
    }
  return (kind === 'fleet' ? withEachMover(fields, flags) : fields) as unknown as Problem;
}

/** `--facing` and `--pace` are for every mover, unless `--mover` gives its own. */
function withEachMover(
  { facing, pace, ...fields }: Record<string, unknown>,
  flags: MapFlags,
): object {
  const shared = { ...(facing ? { facing } : {}), ...(pace ? { pace } : {}) };
  const movers = (fields.movers as Mover[]).map((mover) =>
    flags.mover ? { ...mover, ...shared, ...mover } : { ...mover, ...shared },
  );
  return { ...fields, movers };
}

/** A name stands for every point that has it. */
function cellsOf(
  { points = [] }: ParsedMap,
  flag: string,
  places: readonly (Cell | string)[],
): Cell[] {
  return places.flatMap((place) => {
    if (typeof place !== 'string') return place;
    const named = points.filter(({ name }) => name === place);
    if (named.length > 0) return named.map(({ x, y }) => ({ x, y }));
    const names = [...new Set(points.map(({ name }) => name))];
    const meant = closestWord(
      place,
      names.filter(({ length }) => length <= 50),
    );
    const known =
      names.length > 0 ? `its points: ${names.slice(0, 30).map(quote).join(', ')}` : 'pass X,Y';
    const advice = meant ? `did you mean ${quote(meant)}?` : known;
    throw new UsageError(`${flagName(flag)}: the map has no point ${quote(place)}; ${advice}`);
  });
}

function onlyStart(cells: readonly Cell[], place: Cell | string): Cell {
  if (cells.length === 1) return cells[0];
  const some = cells.slice(0, 5).map(describeCell).join(', ');
  throw new UsageError(
    `--start: ${cells.length} points are named ${quote(String(place))}, at ${some}; pass X,Y`,
  );
}

/** Many write 1 for a free cell. That shows when a mover is put on what was taken for a wall. */
function adviceOnWall(
  { format, grid }: ParsedMap,
  flags: MapFlags,
  key: string,
  detail: string,
): string {
  if (flags.radius && detail.includes('is a wall')) return ', or nearer to one than --radius';
  const isByDefault = (format === 'table' || format === 'literal') && !flags.wall && !flags.free;
  const places = key === 'start' ? [flags.start] : key === 'goal' ? (flags.goal ?? []) : [];
  const isOnWall = places.some(
    (cell) => typeof cell === 'object' && grid.walls?.[cell.y]?.[cell.x] === '#',
  );
  const isLikely = isByDefault && isOnWall && !grid.costs && !grid.opensAt;
  return isLikely ? "; if 1 marks a free cell here, pass --free 1 (free: ['1'])" : '';
}

function fieldsOfMap(kind: Kind, { problem, marks }: ParsedMap, flags: MapFlags): object {
  if (problem?.kind === kind) return problem;
  const { start, goals: goal, pieces, targets } = marks ?? {};
  const given = Object.entries(problem ?? { start, goal, pieces, targets }).filter(
    ([key, value]) =>
      value !== undefined && value.length !== 0 && !/^(kind|grid|\$schema|version)$/.test(key),
  );
  const keys = recordOf(kind).onMap!.flags.map(keyOf);
  const leftOut = given.map(([key]) => key).filter((key) => !keys.includes(key));
  const lost = Object.entries(RULES).find(
    ([key, plain]) => leftOut.includes(key) && Reflect.get(problem!, key) !== plain,
  );
  if (lost)
    throw new UsageError(
      `this ${problem!.kind} problem has ${lost[0]}, which a ${kind} cannot honour; use solve, or take its map alone with convert --kind grid`,
    );
  if (leftOut.length > 0) advise(`A ${kind} leaves out the input's ${leftOut.join(', ')}.`, flags);
  return Object.fromEntries(given.filter(([key]) => keys.includes(key)));
}

/** The flag that gave the barrier or link at `path`, if the map's own grid does not hold it. */
function flagAddingTo(grid: PlainGrid, path: string): string | undefined {
  const match = /^grid\.(barriers|links)(?:\[(\d+)\])?/.exec(path);
  if (!match) return undefined;
  const key = match[1] as keyof typeof GRID_FLAGS;
  return Number(match[2] ?? 0) >= (grid[key]?.length ?? 0) ? GRID_FLAGS[key] : undefined;
}

/** Runs `action`. An error about a key of the problem then names the flag or file that set it. */
export async function blamingSource<T>(
  map: ParsedMap,
  flags: MapFlags,
  scenario: Scenario | undefined,
  action: () => T | Promise<T>,
): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof GridmovesError)) throw error;
    const [, key, index] = /^(\w*)(?:\[(\d+)\])?/.exec(error.path)!;
    if (scenario && index && ['pieces', 'targets', 'movers'].includes(key))
      throw rowError(scenario, Number(index), error);
    const flag =
      flagAddingTo(map.grid, error.path) ??
      MAP_KINDS.flatMap((kind) => recordOf(kind).onMap!.flags).find(
        (name) => keyOf(name) === key && flags[name] !== undefined,
      );
    const place = flag ? { path: flagName(flag) } : { path: error.path, file: map.file };
    throw flag || key === 'grid'
      ? new GridmovesError(
          error.code,
          error.detail + adviceOnWall(map, flags, key, error.detail),
          place,
          error.hints,
        )
      : error;
  }
}
