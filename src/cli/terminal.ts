/** Standard output and standard error: colour, width and writing. */
import { printable } from '../model/text.js';

const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Colour goes only to a terminal. NO_COLOR turns it off; FORCE_COLOR turns it on for a pipe. */
export function usesColor(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return stream.isTTY === true && TERM !== 'dumb';
}

export function painter(color: boolean = usesColor()): Paint {
  return (style, text) =>
    color ? `\x1b[${STYLES[style][0]}m${text}\x1b[${STYLES[style][1]}m` : text;
}

/** A pipe or a file gets a fixed width, so that the same command always writes the same text. */
export function outputColumns(stream: NodeJS.WriteStream = process.stdout): number {
  return (stream.isTTY && stream.columns) || 100;
}

/** Writes to standard output, and ends the last line. */
export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** One line for the user on standard error. It may quote a file: control characters are escaped. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Says what was skipped or assumed, unless the user asked for quiet. */
export function advise(sentence: string, { quiet }: { quiet?: boolean }): void {
  if (!quiet) note(`note: ${sentence}`);
}
