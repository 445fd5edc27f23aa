/** What a person sees below the answer: the picture, and what the independent check found. */
import { type Problem, type Result, verify } from '../../index.js';
import type { OutputFlags } from '../commands/flags.js';
import { EXIT } from '../errors.js';
import { painter, print, usesColor } from '../terminal.js';
import { picture } from './picture.js';
import { describeVerdict } from './summary.js';

export async function play(problem: Problem, result: Result): Promise<void> {
  await (await import('../animate.js')).animate(problem, result, { color: usesColor() });
  print('');
}

export async function showAndCheck(
  problem: Problem,
  result: Result,
  flags: OutputFlags,
): Promise<void> {
  print('');
  if (flags.animate && result.status === 'solved') {
    await play(problem, result);
  } else {
    const drawn = picture(problem, result, 'stdout');
    if (drawn !== '') print(`${drawn}\n\n`);
  }
  const verdict = verify(problem, result);
  if (!verdict.valid || verdict.optimal === 'refuted') process.exitCode = EXIT.no;
  print(describeVerdict(verdict, result, painter(), 'Checked'));
}
