import {
  formatJson,
  type ParsedInput,
  parseGrid,
  parseInput,
  parseProblem,
  parseTimeGrid,
} from '../../formats/index.js';
import { type Kind, minimumTimeProblem } from '../../index.js';
import { flagName, type OutputFlags } from '../commands/flags.js';
import { parseOptions } from '../commands/format-flags.js';
import { refuseOtherKind, UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { type Converted, describeConverted } from '../output/converted.js';
import { findDestinations, writeAll } from '../output/files.js';
import { advise, write } from '../terminal.js';
import {
  blamingSource,
  type MapFlags,
  type MapKind,
  mapProblem,
  PROBLEM_FLAGS,
  readMap,
} from './map-problem.js';
import { readScenario } from './scenario-input.js';

type Wanted = Kind | 'grid' | 'min-time';
type Flags = MapFlags & Pick<OutputFlags, 'json' | 'output'> & { kind?: Wanted };

interface Conversion {
  readonly converted: Converted;
  readonly json: string;
  readonly inputs: readonly Input[];
}

const FLAGS_OF_KIND: Partial<Record<Wanted, readonly (keyof Flags)[]>> = {
  ...PROBLEM_FLAGS,
  formation: [...PROBLEM_FLAGS.formation, 'scenario', 'rows'],
};

export async function run(argument: string, flags: Flags): Promise<void> {
  refuseSharedStandardInput(argument, flags.scenario);
  const { converted, json, inputs } = await convert(readInput(argument), flags);
  const output = flags.output ?? '-';
  const names = { '--output': output, '--json': flags.json && output !== '-' ? '-' : undefined };
  await writeAll(findDestinations(names, inputs), () => [json]);
  if (!flags.quiet) write('stderr', `${describeConverted(converted)}\n`);
}

async function convert(input: Input, flags: Flags): Promise<Conversion> {
  const kind = chooseKind(input, flags);
  if (kind === 'route' || kind === 'path' || kind === 'formation')
    return convertMap(input, kind, flags);
  const converted = readAs(input, kind, flags);
  const json = formatJson((converted.problem ?? converted.result ?? converted.grid)!);
  return { converted, json, inputs: [input] };
}

/** `--kind`, or else the kind that has every flag given. Nothing leaves the choice to the input. */
function chooseKind(input: Input, flags: Flags): Wanted | undefined {
  const given = [...new Set(Object.values(FLAGS_OF_KIND).flat())].filter(
    (flag) => flags[flag] !== undefined,
  );
  if (given.length === 0) return flags.kind;
  const kinds: Wanted[] = flags.kind ? [flags.kind] : ['route', 'path', 'formation'];
  const fitting = kinds.filter((kind) =>
    given.every((flag) => FLAGS_OF_KIND[kind]?.includes(flag)),
  );
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) return statesPath(input, flags) ? 'path' : 'route';
  if (!flags.kind)
    throw new UsageError(`no kind of problem has all of ${given.map(flagName).join(', ')}`);
  const stray = given.find((flag) => !FLAGS_OF_KIND[flags.kind!]?.includes(flag))!;
  throw new UsageError(`${flagName(stray)} does not apply to --kind ${flags.kind}`);
}

function statesPath(input: Input, flags: Flags): boolean {
  return readMap(input, 'route', { ...flags, quiet: true }).problem?.kind === 'path';
}

async function convertMap(input: Input, kind: MapKind, flags: Flags): Promise<Conversion> {
  const map = readMap(input, kind, flags);
  const scenario = readScenario(flags, map.grid);
  const problem = mapProblem(kind, map, flags, scenario);
  return {
    converted: { format: map.format, grid: map.grid, problem },
    json: await blamingSource(map, flags, scenario, () => formatJson(problem)),
    inputs: scenario ? [input, scenario.input] : [input],
  };
}

function readAs(input: Input, kind: Exclude<Wanted, MapKind> | undefined, flags: Flags): Converted {
  const options = parseOptions(input, flags);
  if (kind === 'min-time') {
    const times = parseTimeGrid(input.source, options);
    return {
      problem: minimumTimeProblem(times),
      grid: { width: times[0].length, height: times.length },
    };
  }
  if (kind === 'peaceful') {
    const problem = parseProblem(input.source, { ...options, kind });
    refuseOtherKind(kind, problem);
    return { problem };
  }
  if (kind === 'grid') {
    const grid = parseGrid(input.source, options);
    return { grid, format: readMap(input, 'route', { ...flags, quiet: true }).format };
  }
  return asItStands(parseInput(input.source, options), flags);
}

function asItStands(parsed: ParsedInput, flags: Flags): Converted {
  if (parsed.scenario)
    throw new UsageError('a scenario needs its map: gridmoves convert MAP --scenario FILE');
  const marked = Object.values(parsed.marks ?? {}).flat();
  if (!parsed.problem && marked.some(Boolean))
    advise('The marks are left out: a problem needs S and G, or P and T.', flags);
  return parsed;
}
