import {
  formatJson,
  formatMovingAiMap,
  type ParsedInput,
  parseGrid,
  parseInput,
  parseProblem,
  parseTimeGrid,
} from '../../formats/index.js';
import { type Kind, minimumTimeProblem } from '../../index.js';
import { flagGiven, type OutputFlags } from '../commands/flags.js';
import { refuseOtherKind, UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { flagsOf, MAP_KINDS, PROBLEM_FLAGS } from '../kinds.js';
import { type Converted, describeConverted } from '../output/converted.js';
import { findDestinations, writeAll } from '../output/files.js';
import { advise, write } from '../terminal.js';
import { blamingSource, type MapFlags, mapProblem, readMap, readOptions } from './map-problem.js';
import { readScenario } from './scenario-input.js';

type Wanted = Kind | 'grid' | 'min-time';
type Flags = MapFlags &
  Pick<OutputFlags, 'json' | 'output'> & { kind?: Wanted; format?: 'json' | 'map' };

interface Conversion {
  readonly converted: Converted;
  readonly text: string;
  readonly inputs: readonly Input[];
}

export async function run(argument: string, flags: Flags): Promise<void> {
  refuseSharedStandardInput(argument, flags.scenario);
  const output = flags.output ?? '-';
  if (!flags.format && /\.map$/i.test(output))
    advise('This writes JSON. For a Moving AI map, pass --format map.', flags);
  const make = flags.format === 'map' ? convertToMap : convert;
  const { converted, text, inputs } = await make(readInput(argument), flags);
  const names = { '--output': output, '--json': flags.json && output !== '-' ? '-' : undefined };
  await writeAll(findDestinations(names, inputs), () => [text]);
  if (!flags.quiet) write('stderr', `${describeConverted(converted)}\n`);
}

async function convert(input: Input, flags: Flags): Promise<Conversion> {
  const kind = chooseKind(input, flags);
  if (kind && flagsOf(kind).length > 0) return convertMap(input, kind as Kind, flags);
  const converted = readAs(input, kind, flags);
  const text = formatJson((converted.problem ?? converted.result ?? converted.grid)!);
  return { converted, text, inputs: [input] };
}

function convertToMap(input: Input, flags: Flags): Conversion {
  const stray = [...PROBLEM_FLAGS, 'json' as const].find((flag) => flags[flag] !== undefined);
  if (stray || (flags.kind ?? 'grid') !== 'grid')
    throw new UsageError(
      `${flagGiven(flags, stray ?? 'kind')} does not apply to --format map, which holds only walls`,
    );
  const { format, grid: whole } = readAs(input, 'grid', flags);
  const { width, height, walls, ...rest } = whole!;
  const leftOut = Object.keys(rest).join(', ');
  if (leftOut)
    advise(`A Moving AI map holds only walls, and leaves out the grid's ${leftOut}.`, flags);
  const grid = { width, height, walls };
  return { converted: { format, grid }, text: formatMovingAiMap(grid), inputs: [input] };
}

/** `--kind`, or else the kind that has every flag given. Nothing leaves the choice to the input. */
function chooseKind(input: Input, flags: Flags): Wanted | undefined {
  const given = PROBLEM_FLAGS.filter((flag) => flags[flag] !== undefined);
  if (given.length === 0) return flags.kind;
  // A scenario says who goes where, which only a fleet keeps.
  const isFleet = flags.minimize === 'sumOfCosts' || (flags.scenario && flags.minimize !== 'moves');
  const kind = flags.kind ?? (isFleet ? 'fleet' : undefined);
  const kinds: Wanted[] = kind ? [kind] : MAP_KINDS;
  const fitting = kinds.filter((kind) => given.every((flag) => flagsOf(kind).includes(flag)));
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) {
    const stated = readMap(input, fitting[0] as Kind, { ...flags, quiet: true }).problem?.kind;
    return stated && fitting.includes(stated) ? stated : fitting[0];
  }
  if (!flags.kind)
    throw new UsageError(
      `no kind of problem has all of ${given.map((flag) => flagGiven(flags, flag)).join(', ')}`,
    );
  const stray = given.find((flag) => !flagsOf(flags.kind!).includes(flag))!;
  throw new UsageError(`${flagGiven(flags, stray)} does not apply to --kind ${flags.kind}`);
}

async function convertMap(input: Input, kind: Kind, flags: Flags): Promise<Conversion> {
  const map = readMap(input, kind, flags);
  const scenario = readScenario(flags, map);
  const problem = mapProblem(kind, map, flags, scenario);
  return {
    converted: { ...map, problem },
    text: await blamingSource(map, flags, scenario, () => formatJson(problem)),
    inputs: scenario ? [input, scenario.input] : [input],
  };
}

function readAs(input: Input, kind: Wanted | undefined, flags: Flags): Converted {
  const options = readOptions(input, flags);
  if (kind === 'min-time') {
    const times = parseTimeGrid(input.source, options);
    return {
      problem: minimumTimeProblem(times),
      grid: { width: times[0].length, height: times.length },
    };
  }
  if (kind === 'grid') {
    const grid = parseGrid(input.source, options);
    return { grid, format: readMap(input, 'route', { ...flags, quiet: true }).format };
  }
  if (!kind) return asItStands(parseInput(input.source, options), flags);
  const problem = parseProblem(input.source, { ...options, kind });
  refuseOtherKind(kind, problem);
  return { problem };
}

function asItStands(parsed: ParsedInput, flags: Flags): Converted {
  if (parsed.scenario)
    throw new UsageError('a scenario needs its map: gridmoves convert MAP --scenario FILE');
  if (parsed.starts)
    advise('The starts and tasks are left out; simulate runs the instance.', flags);
  const marked = Object.values(parsed.marks ?? {}).flat();
  if (!parsed.problem && marked.some(Boolean))
    advise('The marks are left out: a problem needs S and G, or P and T.', flags);
  return parsed;
}
