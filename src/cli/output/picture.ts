import type { PlainGrid, Problem, Result } from '../../index.js';
import { renderText } from '../../render/index.js';
import { type Channel, outputColumns, terminalOf, usesColor } from '../terminal.js';

/** Lines for the answer above a picture, and for the check and the prompt below it. */
const ROWS_AROUND = 6;
/** A picture may scroll a little in a low window before it gives up detail. */
const LEAST_ROWS = 40;

/** A map that is too large for the window is drawn as an overview. */
export function picture(
  problem: Problem | { grid: PlainGrid },
  result: Result | undefined,
  channel: Channel,
): string {
  const rows = Math.max(LEAST_ROWS, (terminalOf(channel)?.rows ?? 0) - ROWS_AROUND);
  const style = { color: usesColor(channel), columns: outputColumns(channel), rows };
  return renderText(problem, result, style);
}
