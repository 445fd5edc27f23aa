/** `verify INSTANCE OUTPUT`: replays a run in the League's own JSON, and counts its tasks again. */
import { parseInput, parseRobotRunners } from '../../formats/index.js';
import { type LeagueVerdict, verifyLeague } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { readOptions } from '../actions/map-problem.js';
import { flagGiven, type OutputFlags } from '../commands/flags.js';
import type { FormatFlags } from '../commands/format-flags.js';
import { EXIT, UsageError } from '../errors.js';
import type { Input } from '../input.js';
import { writeAll } from '../output/files.js';
import { findOutputs } from '../output/report.js';
import { describeViolations } from '../output/verdict.js';
import { painter, print } from '../terminal.js';
import { blamingFile, BY_CELLS, checkInstance } from './instance.js';

type Flags = OutputFlags & FormatFlags & { movers?: number };

/** The instance gives the rules, and PlanViz draws an output. */
// prettier-ignore
const OTHER_FLAGS = ['svg', 'animate', 'mapfPlan', 'follow', 'scenario', 'rows', 'mover', 'diagonals',
  'barrier', 'link', 'turnTicks', 'facing', 'pace', 'following', 'minimize', 'kind'];

export async function run(instanceInput: Input, outputInput: Input, flags: Flags): Promise<void> {
  const stray = OTHER_FLAGS.find((flag) => flag in flags);
  if (stray) throw new UsageError(`${flagGiven(flags, stray)} does not apply to a League output`);
  const instance = parseRobotRunners(instanceInput.source, readOptions(instanceInput, flags));
  checkInstance(instance, flags.movers ?? 0, instanceInput.file);
  const { leagueOutput } = parseInput(
    outputInput.source,
    readOptions(outputInput, { quiet: true }),
  );
  if (!leagueOutput)
    throw new UsageError(
      `${outputInput.file ?? 'the second input'}: expected a League output, with "actualPaths"; simulate writes one with --league-output`,
    );
  const { destinations, forPerson } = findOutputs(flags, [instanceInput, outputInput]);

  const { movers } = flags;
  const verdict = blamingFile(outputInput.file, () =>
    verifyLeague(instance, leagueOutput, { movers }),
  );
  process.exitCode = verdict.valid ? EXIT.yes : EXIT.no;
  await writeAll(destinations, () => [`${JSON.stringify(verdict, null, 2)}\n`]);
  if (flags.quiet) print(verdict.valid ? 'valid' : 'invalid');
  if (forPerson) print(describe(verdict));
}

function describe(verdict: LeagueVerdict): string {
  const { valid, year, movers, ticks, tasksFinished, violations } = verdict;
  const paint = painter();
  const score = `${counted(tasksFinished, 'task')} finished by ${counted(movers, 'robot')} in ${counted(ticks, 'tick')}`;
  const lines = valid
    ? [`${paint.green('Valid:')} ${score}, by the rules of ${year}.`]
    : [
        describeViolations(verdict, paint),
        ...(ticks > 0 ? [`The replay ended with ${score}.`] : []),
      ];
  if (violations.some(({ code }) => code === 'wrong-track-count'))
    lines.push(`For a run by the first N of these ${grouped(movers)}, pass --movers N.`);
  if (year === 2026) lines.push(`${BY_CELLS} The delays are those that the output lists.`);
  return lines.join('\n');
}
