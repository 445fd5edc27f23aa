import type { ParseOptions } from '../../formats/index.js';
import { GridmovesError } from '../../index.js';
import { type FormatFlags, hasFormatFlags, parseOptions } from '../commands/format-flags.js';
import type { Input } from '../input.js';

/** Above this, loading the readers costs little beside the reading, and their limits matter. */
const SMALL_INPUT = 65_536;
const PLAIN_ROWS = /^\s*\[\s*\[[\d\s,[\]]*$/;

type ReaderName = 'parseTimeGrid' | 'parseRooks';

/**
 * A small puzzle in plain JSON is read without loading the readers. Whatever `check` refuses goes
 * to them after all, as they know more forms and can name the line and column.
 */
export async function readPuzzle(
  input: Input,
  flags: FormatFlags,
  reader: ReaderName,
  check: (rows: number[][]) => unknown,
): Promise<number[][]> {
  const rows = hasFormatFlags(flags) ? undefined : plainRows(input, check);
  if (rows) return rows;
  const options: ParseOptions = parseOptions(input, flags);
  return (await import('./puzzle-readers.js'))[reader](input.source, options);
}

function plainRows(
  { source }: Input,
  check: (rows: number[][]) => unknown,
): number[][] | undefined {
  if (source.length > SMALL_INPUT) return undefined;
  const text = Buffer.from(source).toString('latin1');
  if (!PLAIN_ROWS.test(text)) return undefined;
  try {
    const rows = JSON.parse(text);
    check(rows);
    return rows;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof GridmovesError) return undefined;
    throw error;
  }
}
