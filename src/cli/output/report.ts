/** From a problem to everything that the output flags ask for. */
import type { PlanOptions, Problem, Result } from '../../index.js';
import type { OutputFlags, SearchFlags } from '../commands/flags.js';
import { EXIT, UsageError } from '../errors.js';
import type { Input } from '../input.js';
import { withProgress } from '../progress.js';
import { note, painter, print } from '../terminal.js';
import { type Destination, findDestinations, writeAll } from './files.js';
import { answerOf, headline, titleOf, whyStopped } from './summary.js';

const EXIT_FOR_STATUS = { solved: EXIT.yes, impossible: EXIT.no, stopped: EXIT.stopped };

export interface Outputs {
  readonly destinations: readonly Destination[];
  /** Standard output is free for the words and the picture. */
  readonly forPerson: boolean;
}

export function findOutputs(flags: OutputFlags, inputs: readonly Input[]): Outputs {
  if (flags.still && flags.svg === undefined) throw new UsageError('--still needs --svg');
  const names = {
    '--json': flags.json && flags.output !== '-' ? '-' : undefined,
    '--output': flags.output,
    '--svg': flags.svg,
    '--mapf-plan': flags.mapfPlan,
  };
  const destinations = findDestinations(names, inputs);
  const printed = destinations.find(({ kind }) => kind === 'standard output');
  const rival = flags.quiet ? '--quiet' : flags.animate ? '--animate' : undefined;
  if (printed && rival)
    throw new UsageError(`${printed.flag} and ${rival} would both write to standard output`);
  return { destinations, forPerson: !printed && !flags.quiet };
}

/** `json` gives the text for `--json` and `--output`. */
export async function writeOutputs(
  { destinations }: Outputs,
  flags: OutputFlags,
  { problem, result, json }: { problem: Problem; result?: Result; json: () => Promise<string> },
): Promise<void> {
  const texts = new Map<string, Iterable<string>>();
  let jsonText: string | undefined;
  for (const { flag, name } of destinations) {
    if (flag === '--svg') {
      texts.set(flag, [(await import('./svg.js')).svgFile(problem, result, flags)]);
    } else if (flag !== '--mapf-plan') {
      texts.set(flag, [(jsonText ??= await json())]);
    } else if (result?.status === 'solved') {
      texts.set(flag, (await import('./json.js')).mapfPlanFile(result));
    } else {
      note(`note: There is no plan, so ${name} was not written.`);
    }
  }
  await writeAll(
    destinations.filter(({ flag }) => texts.has(flag)),
    (flag) => texts.get(flag)!,
  );
}

export interface Job<P extends Problem> {
  readonly problem: P;
  readonly planner: (problem: P, options: PlanOptions) => Result;
  /** What the answer is called; by default, after the problem's kind. */
  readonly title?: string;
  /** Printed in place of the picture and the check. */
  readonly lesson?: string;
}

export async function planAndReport<P extends Problem>(
  { problem, planner, title = titleOf(problem), lesson }: Job<P>,
  outputs: Outputs,
  flags: OutputFlags & SearchFlags,
): Promise<void> {
  const isChecked = outputs.forPerson && lesson === undefined;
  const options = { certificate: flags.certificate || isChecked, maxStates: flags.maxStates };
  const result = withProgress((onProgress) => planner(problem, { ...options, onProgress }));
  process.exitCode = EXIT_FOR_STATUS[result.status];

  const json = async (): Promise<string> =>
    (await import('./json.js')).formatJson(flags.certificate ? result : withoutCertificate(result));
  await writeOutputs(outputs, flags, { problem, result, json });

  if (result.status === 'stopped') return note(`Stopped. ${whyStopped(result)}`);
  if (flags.quiet) print(String(answerOf(problem, result)));
  if (!outputs.forPerson) return;
  print(headline(title, problem, result, painter()));
  if (lesson !== undefined) print(`\n${lesson}`);
  else await (await import('./show.js')).showAndCheck(problem, result, flags);
}

function withoutCertificate(result: Result): Result {
  const copy = { ...result };
  if ('certificate' in copy) delete copy.certificate;
  return copy;
}
