import {
  type ParsedInput,
  type ParseOptions,
  parseInput,
  parseProblem,
  parseResult,
  yamlFormats,
} from '../../formats/index.js';
import { type Kind, type Problem, type Result, rulingOn, verify } from '../../index.js';
import { hasPlan, readProblem } from '../../model/kinds/index.js';
import { counted } from '../../model/text.js';
import { flagGiven, type OutputFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { flagsOf, PROBLEM_FLAGS, recordOf } from '../kinds.js';
import { viewOf } from '../output/follow.js';
import { findOutputs, writeOutputs } from '../output/report.js';
import { play } from '../output/show.js';
import { figureLine } from '../output/summary.js';
import { describeVerdict, EXIT_FOR_RULING } from '../output/verdict.js';
import { isLeaguePair } from '../simulate/instance.js';
import { advise, painter, print } from '../terminal.js';
import { blamingSource, type MapFlags, mapProblem, readMap, readOptions } from './map-problem.js';
import { readScenario, type Scenario } from './scenario-input.js';

type Flags = OutputFlags & MapFlags & { kind?: Kind; movers?: number };

type Plan = ParsedInput & { result: Result };

interface Stated {
  problem: Problem;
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
  if (isLeaguePair(problemInput, resultInput))
    return (await import('../simulate/verify-output.js')).run(problemInput, resultInput, flags);
  if (flags.movers) throw new UsageError('--movers is for a League instance');
  const plan = readPlan(resultInput, flags);
  const { problem, inputs } = await readProblemFor(plan, problemInput, flags);
  const isForeign = plan.format !== 'json';
  const result = isForeign
    ? parseResult(resultInput.source, { ...resultOptions(resultInput, { quiet: true }), problem })
    : plan.result;
  const outputs = findOutputs(flags, [...inputs, resultInput]);
  const view = viewOf(problem, flags);

  const verdict = verify(problem, result);
  let ruling = rulingOn(verdict, result);
  // Another planner's plan claims nothing, whatever status it was read with.
  if (ruling === 'refuted' && isForeign) ruling = 'valid';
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

function resultOptions({ file }: Input, flags: Flags): ParseOptions {
  return {
    file,
    kind: flags.kind,
    plugins: [yamlFormats],
    onNote: (sentence) => advise(sentence, flags),
  };
}

function readPlan(input: Input, flags: Flags): Plan {
  const options = resultOptions(input, flags);
  const parsed = parseInput(input.source, options);
  // Without a result, parseResult words the refusal.
  return { ...parsed, result: parsed.result ?? parseResult(input.source, options) };
}

/** The problem file as it stands, or else a map with the movers of the flags, a scenario or the plan. */
async function readProblemFor(plan: Plan, input: Input, flags: Flags): Promise<Stated> {
  const { kind } = plan.result;
  const given = PROBLEM_FLAGS.filter((flag) => flags[flag] !== undefined);
  if (given.length > 0) {
    const takes = recordOf(kind).onMap?.fromScenario ? flagsOf(kind) : [];
    const stray = given.find((flag) => !takes.includes(flag));
    if (stray)
      throw new UsageError(`${flagGiven(flags, stray)} does not apply to a ${kind} result`);
  } else if (!plan.movers) {
    // Another planner's plan reads as a fleet's, but takes the kind of the problem.
    const stated = plan.format === 'json' ? kind : flags.kind;
    const problem = parseProblem(input.source, { ...readOptions(input, flags), kind: stated });
    return { problem, inputs: [input] };
  }
  const map = readMap(input, kind, flags);
  const scenario = rowsFor(plan.result, readScenario(flags, map), flags);
  const mover = flags.mover ?? (scenario || map.problem?.kind === kind ? undefined : plan.movers);
  const problem = mapProblem(kind, map, { ...flags, mover }, scenario);
  await blamingSource(map, flags, scenario, () => readProblem(problem));
  // Neither a scenario nor LaCAM says which way a mover faces, so the plan's first headings do.
  if (
    problem.kind === 'fleet' &&
    plan.format !== 'json' &&
    (scenario || mover !== flags.mover) &&
    'tracks' in plan.result
  ) {
    const { tracks } = plan.result;
    problem.movers = problem.movers.map((each, i) => ({ facing: tracks[i]?.facing, ...each }));
  }
  return { problem, inputs: scenario ? [input, scenario.input] : [input] };
}

/** Without `--rows`, the plan is for as many of the first rows as it has movers. */
function rowsFor(result: Result, whole: Scenario | undefined, flags: Flags): Scenario | undefined {
  const count = flags.rows ?? ('tracks' in result ? result.tracks.length : Infinity);
  if (!whole || count >= whole.rows.length) return whole;
  advise(
    `Checked against the first ${counted(count, 'row')} of the scenario, one for each mover.`,
    flags,
  );
  return { ...whole, rows: whole.rows.slice(0, count) };
}
