import { describeValue, printable } from './text.js';

export type ErrorCode = 'invalid-input' | 'unsupported' | 'too-large';

/** Where bad input was found. Lines and columns count from 1. */
export interface ErrorPlace {
  path?: string;
  file?: string;
  line?: number;
  column?: number;
}

/** A way out that a message offers, as data. */
export interface Hint {
  /** The words of the message that name it, such as `--no-header (header: false)`. */
  readonly text: string;
  /** The parse option to set. */
  readonly option?: string;
  /** The option's value; absent if only the user can know it. */
  readonly value?: string | boolean | readonly string[];
  /** More options to set with it, for the same reading. */
  readonly also?: Readonly<Record<string, NonNullable<Hint['value']>>>;
  /** The command that takes this input. */
  readonly command?: string;
  /** A file that the input names, and that `readFile` did not give. */
  readonly file?: string;
}

/** The only error that bad input causes. */
export class GridmovesError extends Error {
  override readonly name = 'GridmovesError';
  readonly code: ErrorCode;
  /** The cause alone; `message` puts the place before it. */
  readonly detail: string;
  /** The part of the input at fault, such as `rooks[3]`; empty for the input as a whole. */
  readonly path: string;
  /** The ways out that the message offers. */
  readonly hints: readonly Hint[];
  declare readonly file?: string;
  declare readonly line?: number;
  declare readonly column?: number;

  constructor(
    code: ErrorCode,
    detail: string,
    place: ErrorPlace = {},
    hints: readonly Hint[] = [],
  ) {
    const { path = '', file, line, column } = place;
    super(printable([describePosition(place), path, detail].filter(Boolean).join(': ')));
    this.code = code;
    this.detail = printable(detail);
    this.path = path;
    this.hints = hints;
    if (file !== undefined) this.file = file;
    if (line !== undefined) this.line = line;
    if (column !== undefined) this.column = column;
  }
}

function describePosition({ file, line, column }: ErrorPlace): string {
  const lineText = line === undefined ? '' : `line ${line}`;
  const columnText = column === undefined ? '' : `column ${column}`;
  return [file, lineText, columnText].filter(Boolean).join(', ');
}

export function invalid(path: string, detail: string): GridmovesError {
  return new GridmovesError('invalid-input', detail, { path });
}

export function unexpected(path: string, expected: string, found: unknown): GridmovesError {
  return invalid(path, `expected ${expected}, found ${describeValue(found)}`);
}

export function unsupported(path: string, detail: string): GridmovesError {
  return new GridmovesError('unsupported', detail, { path });
}

export function tooLarge(path: string, detail: string): GridmovesError {
  return new GridmovesError('too-large', detail, { path });
}
