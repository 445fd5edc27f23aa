import {
  type ParseOptions,
  parseInput,
  parseProblem,
  parseResult,
  yamlFormats,
} from '../../formats/index.js';
import { type Kind, type Problem, type Result, rulingOn, verify } from '../../index.js';
import { hasPlan, readProblem } from '../../model/kinds/index.js';
import { counted } from '../../model/text.js';
import { flagName, type OutputFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { recordOf } from '../kinds.js';
import { viewOf } from '../output/follow.js';
import { findOutputs, writeOutputs } from '../output/report.js';
import { play } from '../output/show.js';
import { figureLine } from '../output/summary.js';
import { describeVerdict, EXIT_FOR_RULING } from '../output/verdict.js';
import { advise, painter, print } from '../terminal.js';
import { blamingSource, type MapFlags, mapProblem, readMap, readOptions } from './map-problem.js';
import { readScenario } from './scenario-input.js';

type Flags = OutputFlags & MapFlags & { kind?: Kind };

interface Pair {
  problem: Problem;
  result: Result;
  inputs: Input[];
}

export async function run(
  problemArgument: string,
  resultArgument: string,
  flags: Flags,
): Promise<void> {
  refuseSharedStandardInput(problemArgument, resultArgument);
  for (const argument of [problemArgument, resultArgument])
    refuseSharedStandardInput(argument, flags.scenario);
  const [problemInput, resultInput] = [problemArgument, resultArgument].map(readInput);
  const read = flags.scenario === undefined ? readFiles : readWithScenario;
  const { problem, result, inputs } = await read(problemInput, resultInput, flags);
  const outputs = findOutputs(flags, inputs);
  const view = viewOf(problem, flags);

  const verdict = verify(problem, result);
  let ruling = rulingOn(verdict, result);
  // Another planner's plan claims nothing, whatever status it was read with.
  if (ruling === 'refuted' && isForeign(resultInput)) ruling = 'valid';
  process.exitCode = EXIT_FOR_RULING[ruling];
  const json = (): string => `${JSON.stringify(verdict, null, 2)}\n`;
  // An invalid plan may leave the grid or belong to another one, so only its problem is drawn.
  await writeOutputs(outputs, flags, {
    problem,
    result: verdict.valid ? result : undefined,
    view,
    json,
  });

  if (flags.quiet) print(ruling);
  if (!outputs.forPerson) return;
  if (flags.animate && verdict.valid && hasPlan(result)) await play(problem, result, view);
  print(describeVerdict(verdict, ruling, result, painter(), 'Valid'));
  if (verdict.valid && hasPlan(result)) print(figureLine(problem, result, painter()));
}

/** Whether it is another planner's plan. This reads it again, so ask only where it matters. */
function isForeign(input: Input): boolean {
  return parseInput(input.source, resultOptions(input, { quiet: true })).format !== 'json';
}

function resultOptions({ file }: Input, flags: Flags): ParseOptions {
  return {
    file,
    kind: flags.kind,
    plugins: [yamlFormats],
    onNote: (sentence) => advise(sentence, flags),
  };
}

function readFiles(problemInput: Input, resultInput: Input, flags: Flags): Pair {
  const stray = (['rows', 'diagonals', 'minimize'] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (stray) throw new UsageError(`${flagName(stray)} needs --scenario`);
  const inputs = [problemInput, resultInput];
  const result = parseResult(resultInput.source, resultOptions(resultInput, flags));
  const options = readOptions(problemInput, flags);
  // Another planner's plan reads as a fleet's, but takes the kind of the problem.
  const takesKind = result.kind === 'fleet' && isForeign(resultInput);
  const problem = parseProblem(problemInput.source, {
    ...options,
    kind: takesKind ? undefined : result.kind,
  });
  if (!takesKind || problem.kind === 'fleet') return { problem, result, inputs };
  if (
    problem.kind === 'route' &&
    (problem.startTime || ('costs' in problem.grid && problem.grid.costs))
  )
    throw new UsageError(
      'a plan of cells does not show a start time or slow steps; verify the result as JSON',
    );
  const ofKind = resultOptions(resultInput, { quiet: true, kind: problem.kind });
  return { problem, result: parseResult(resultInput.source, ofKind), inputs };
}

/** Without `--rows`, the plan is for as many of the first rows as it has movers. */
async function readWithScenario(mapInput: Input, resultInput: Input, flags: Flags): Promise<Pair> {
  const result = parseResult(resultInput.source, resultOptions(resultInput, flags));
  if (!recordOf(result.kind).onMap?.fromScenario)
    throw new UsageError(`--scenario does not apply to a ${result.kind} result`);
  const map = readMap(mapInput, result.kind, flags);
  const whole = readScenario(flags, map)!;
  const count = flags.rows ?? ('tracks' in result ? result.tracks.length : whole.rows.length);
  const scenario = { ...whole, rows: whole.rows.slice(0, count) };
  if (count < whole.rows.length)
    advise(
      `Checked against the first ${counted(count, 'row')} of the scenario, one for each mover.`,
      flags,
    );
  const problem = mapProblem(result.kind, map, flags, scenario);
  await blamingSource(map, flags, scenario, () => readProblem(problem));
  return { problem, result, inputs: [mapInput, resultInput, scenario.input] };
}
