/** What a person sees below the answer: the picture, and what the independent check found. */
import { type PlainGrid, type Problem, type Result, rulingOn, verify } from '../../index.js';
import { hasPlan } from '../../model/kinds/index.js';
import { renderText, type TextOptions } from '../../render/index.js';
import { animate } from '../animate.js';
import type { OutputFlags } from '../commands/flags.js';
import { EXIT } from '../errors.js';
import { type Channel, outputColumns, painter, print, terminalOf, usesColor } from '../terminal.js';
import { type FleetView, viewOf } from './follow.js';
import { describeVerdict } from './verdict.js';

/** Lines for the answer above a picture, and for the check and the prompt below it. */
const ROWS_AROUND = 6;
/** A picture may scroll a little in a low window before it gives up detail. */
const LEAST_ROWS = 40;

/** A map that is too large for the window is drawn as an overview. */
export function picture(
  problem: Problem | { grid: PlainGrid },
  result: Result | undefined,
  channel: Channel,
  view: TextOptions = {},
): string {
  const rows = Math.max(LEAST_ROWS, (terminalOf(channel)?.rows ?? 0) - ROWS_AROUND);
  const style = { color: usesColor(channel), columns: outputColumns(channel), rows };
  return renderText(problem, result, { ...view, ...style });
}

export async function play(problem: Problem, result: Result, view: FleetView): Promise<void> {
  await animate(problem, result, { ...view, color: usesColor() });
  print('');
}

export async function showAndCheck(
  problem: Problem,
  result: Result,
  flags: OutputFlags,
): Promise<void> {
  const view = viewOf(problem, flags);
  print('');
  if (flags.animate && hasPlan(result)) {
    await play(problem, result, view);
  } else {
    const drawn = picture(problem, result, 'stdout', view);
    if (drawn !== '') print(`${drawn}\n\n`);
  }
  const verdict = verify(problem, result, { quick: true });
  const ruling = rulingOn(verdict, result);
  if (ruling !== 'valid') process.exitCode = EXIT.no;
  print(describeVerdict(verdict, ruling, result, painter(), 'Checked'));
}
