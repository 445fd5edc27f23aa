/** An input is a file, `-` for standard input, or the text itself. */
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { GridmovesError, LIMITS } from '../index.js';
import { shorten } from '../model/text.js';
import { systemCause, systemCode, UsageError } from './errors.js';
import { note, whenReady } from './terminal.js';

const STANDARD_INPUT = 0;
const FIRST_READ_BYTES = 65_536;

export interface Input {
  readonly source: Uint8Array | string;
  /** Its name in messages; absent for text on the command line. */
  readonly file?: string;
  /** Reads a file that this one names, such as a tileset, from this one's folder. */
  readonly readFile: (relativePath: string) => Uint8Array;
  /** Every file read for this input so far, so that no output replaces one. */
  readonly filesRead: readonly Stats[];
}

/** A file of that name wins over reading the argument as text. */
export function readInput(argument: string): Input {
  const filesRead: Stats[] = [];
  const isText = argument !== '-' && looksLikeText(argument) && !isPresent(argument);
  const folder = isText ? '.' : dirname(argument);
  const readFile = (relativePath: string): Uint8Array =>
    readNamedFile(resolve(folder, relativePath), relativePath, filesRead);
  if (isText) return { source: withLineBreaks(argument), readFile, filesRead };

  const file = argument === '-' ? 'standard input' : shorten(argument, 300);
  const source = explainingFailure(file, () =>
    argument === '-' ? readStandardInput(file, filesRead) : readPath(argument, file, filesRead),
  );
  return { source, file, readFile, filesRead };
}

export function refuseSharedStandardInput(first: string, second?: string): void {
  if (first === '-' && second === '-')
    throw new UsageError('standard input can be read only once; give one of the two as a file');
}

/** Numbers, separators and the marks of a text map. */
const ONE_ROW = /^[\d\s,;.#+*SGEPRT-]*$/;
const EXTENSION = /[^.#]\.[a-z]\w+$/i;

/** Decides between "no such file" and a complaint about the text, when no file has this name. */
function looksLikeText(argument: string): boolean {
  if (argument.includes('\n') || ONE_ROW.test(argument.replaceAll('\\n', ''))) return true;
  return /[[{(<]|\\n/.test(argument) && !EXTENSION.test(argument);
}

/** `\n` stands for a line break, except in a JSON object, whose strings have their own escapes. */
function withLineBreaks(text: string): string {
  return /^\s*\{\s*"/.test(text) ? text : text.replaceAll('\\n', '\n');
}

function isPresent(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function explainingFailure(file: string, read: () => Uint8Array): Uint8Array {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridmovesError) throw error;
    throw new GridmovesError('invalid-input', `cannot be read: ${systemCause(error)}`, { file });
  }
}

/** The user did not choose this file, so a device or a pipe, which may never end, is refused. */
function readNamedFile(path: string, file: string, filesRead: Stats[]): Uint8Array {
  return explainingFailure(file, () => {
    if (!statSync(path).isFile()) throw new Error('it is not an ordinary file');
    return readPath(path, file, filesRead);
  });
}

function readStandardInput(file: string, filesRead: Stats[]): Uint8Array {
  if (fstatSync(STANDARD_INPUT).isCharacterDevice() && process.stdin.isTTY) {
    const keys = process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D';
    note(`Type or paste the input, then press ${keys} on a new line.`);
  }
  return readToEnd(STANDARD_INPUT, file, filesRead);
}

function readPath(path: string, file: string, filesRead: Stats[]): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    return readToEnd(descriptor, file, filesRead);
  } finally {
    closeSync(descriptor);
  }
}

/** A file's size is checked before reading; a pipe is read until it passes the limit. */
function readToEnd(descriptor: number, file: string, filesRead: Stats[]): Uint8Array {
  const stats = fstatSync(descriptor);
  filesRead.push(stats);
  refuseOversize(stats.size, file);
  let bytes = Buffer.allocUnsafe(Math.max(stats.size + 1, FIRST_READ_BYTES));
  for (let length = 0; ;) {
    if (length === bytes.length)
      bytes = Buffer.concat([bytes], Math.min(4 * length, LIMITS.fileBytes + 1));
    const count = readSome(descriptor, bytes.subarray(length));
    if (count === 0) return bytes.subarray(0, length);
    length += count;
    refuseOversize(length, file);
  }
}

function refuseOversize(bytes: number, file: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const limit = `${LIMITS.fileBytes / 2 ** 20} MB`;
  throw new GridmovesError('too-large', `it is larger than the limit of ${limit}`, { file });
}

function readSome(descriptor: number, into: Uint8Array): number {
  try {
    return whenReady(() => readSync(descriptor, into));
  } catch (error) {
    if (systemCode(error) === 'EOF') return 0; // How Windows ends a pipe.
    throw error;
  }
}
