/** From a problem to everything that the output flags ask for. */
import { formatJson, formatMapfPlan, type ParsedInput } from '../../formats/index.js';
import type { Problem, Result } from '../../index.js';
import { hasPlan, objectiveOf } from '../../model/kinds/index.js';
import { renderSvg } from '../../render/index.js';
import { describeInMetres, planInMetres } from '../actions/metres.js';
import type { OutputFlags, SearchFlags } from '../commands/flags.js';
import { EXIT, UsageError } from '../errors.js';
import type { Input } from '../input.js';
import { search } from '../search.js';
import { note, painter, print } from '../terminal.js';
import { type Destination, findDestinations, writeAll } from './files.js';
import { type FleetView, viewOf } from './follow.js';
import { showAndCheck } from './show.js';
import { answerOf, headline, whyStopped } from './summary.js';

const EXIT_FOR_STATUS = {
  solved: EXIT.yes,
  feasible: EXIT.yes,
  impossible: EXIT.no,
  stopped: EXIT.stopped,
};

export interface Outputs {
  readonly destinations: readonly Destination[];
  /** Standard output is free for the words and the picture. */
  readonly forPerson: boolean;
}

/** `others` has the file that each of a command's own flags names. */
export function findOutputs(
  flags: OutputFlags,
  inputs: readonly Input[],
  others: Readonly<Record<string, string | undefined>> = {},
): Outputs {
  if (flags.still && flags.svg === undefined) throw new UsageError('--still needs --svg');
  const names = {
    '--json': flags.json && flags.output !== '-' ? '-' : undefined,
    '--output': flags.output,
    '--svg': flags.svg,
    '--mapf-plan': flags.mapfPlan,
    ...others,
  };
  const destinations = findDestinations(names, inputs);
  const printed = destinations.find(({ kind }) => kind === 'standard output');
  const rival = flags.quiet ? '--quiet' : flags.animate ? '--animate' : undefined;
  if (printed && rival)
    throw new UsageError(`${printed.flag} and ${rival} would both write to standard output`);
  return { destinations, forPerson: !printed && !flags.quiet };
}

interface Outcome {
  readonly problem: Problem;
  readonly result?: Result;
  readonly view: FleetView;
  /** Gives the text for `--json` and `--output`. */
  readonly json: () => string;
  /** Gives the text for each of a command's own flags. */
  readonly others?: Readonly<Record<string, () => Iterable<string>>>;
}

export async function writeOutputs(
  { destinations }: Outputs,
  flags: OutputFlags,
  { problem, result, view, json, others = {} }: Outcome,
): Promise<void> {
  const texts = new Map<string, Iterable<string>>();
  let jsonText: string | undefined;
  for (const { flag, name } of destinations) {
    if (flag in others) {
      texts.set(flag, others[flag]());
    } else if (flag === '--svg') {
      texts.set(flag, [
        renderSvg(problem, result, { ...view, animate: !flags.still }).trimEnd(),
        '\n',
      ]);
    } else if (flag !== '--mapf-plan') {
      texts.set(flag, [(jsonText ??= json())]);
    } else if (result && hasPlan(result)) {
      texts.set(flag, ended(formatMapfPlan(result)));
    } else {
      note(`note: There is no plan, so ${name} was not written.`);
    }
  }
  await writeAll(
    destinations.filter(({ flag }) => texts.has(flag)),
    (flag) => texts.get(flag)!,
  );
}

function* ended(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

interface Job {
  readonly problem: Problem;
  /** The answer, if another method has found it already. */
  readonly expected?: number;
  /** What the answer is called; by default, after the problem's kind. */
  readonly title?: string;
  /** Printed in place of the picture and the check. */
  readonly lesson?: string;
  /** The ROS map in whose metres the plan is given too. */
  readonly frame?: ParsedInput;
}

export async function planAndReport(
  { problem, expected, title = objectiveOf(problem).title, lesson, frame }: Job,
  outputs: Outputs,
  flags: OutputFlags & SearchFlags,
): Promise<void> {
  const isChecked = outputs.forPerson && lesson === undefined;
  const view = viewOf(problem, flags);
  const result = await search(problem, { ...flags, certificate: flags.certificate || isChecked });
  const answer = answerOf(problem, result);
  if (expected !== undefined && result.status !== 'stopped' && answer !== expected)
    throw new Error(`the method found ${expected}, but the planner ${answer}`);
  process.exitCode = EXIT_FOR_STATUS[result.status];

  const metres = frame && planInMetres(frame, result);
  const shown = { ...(flags.certificate ? result : withoutCertificate(result)), metres };
  const json = (): string => formatJson(shown);
  await writeOutputs(outputs, flags, { problem, result, view, json });

  if (result.status === 'stopped') return note(`Stopped. ${whyStopped(result)}`);
  if (flags.quiet) print(String(answer));
  if (!outputs.forPerson) return;
  print(headline(title, problem, result, painter()));
  if (metres) print(describeInMetres(metres));
  if (lesson !== undefined) print(`\n${lesson}`);
  else await showAndCheck(problem, result, flags);
}

function withoutCertificate(result: Result): Result {
  const copy = { ...result };
  if ('certificate' in copy) delete copy.certificate;
  return copy;
}
