import { describeValue, printable } from './text.js';

export type ErrorCode = 'invalid-input' | 'unsupported' | 'too-large';

/** Where bad input was found. Lines and columns count from 1. */
export interface ErrorPlace {
  path?: string;
  file?: string;
  line?: number;
  column?: number;
}

/** The only error that bad input causes. */
export class GridmovesError extends Error {
  override readonly name = 'GridmovesError';
  readonly code: ErrorCode;
  /** The cause alone; `message` puts the place before it. */
  readonly detail: string;
  /** The part of the input at fault, such as `rooks[3]`; empty for the input as a whole. */
  readonly path: string;
  declare readonly file?: string;
  declare readonly line?: number;
  declare readonly column?: number;

  constructor(code: ErrorCode, detail: string, place: ErrorPlace = {}) {
    const { path = '', file, line, column } = place;
    super(printable([describePosition(place), path, detail].filter(Boolean).join(': ')));
    this.code = code;
    this.detail = printable(detail);
    this.path = path;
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
