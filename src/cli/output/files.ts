/**
 * Output files are written whole or not at all: each goes to a draft beside its place, and the
 * drafts are renamed once all are complete. Files are compared by identity, never by name, so a
 * link cannot lead an output onto an input.
 */
import * as fs from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { printable } from '../../model/text.js';
import { systemCause, systemCode, UsageError } from '../errors.js';
import type { Input } from '../input.js';
import { write } from '../terminal.js';

const BATCH_CHARACTERS = 1 << 20;

/** Where one flag sends its text. */
export interface Destination {
  readonly flag: string;
  /** As the user typed it. */
  readonly name: string;
  /** A device or a named pipe is a `stream`: it cannot be replaced, so it is written in place. */
  readonly kind: 'standard output' | 'stream' | 'file';
  /** With links followed. */
  readonly path: string;
}

/** Checks every place before the work starts, so that a long search is not lost to a typo. */
export function findDestinations(
  names: Readonly<Record<string, string | undefined>>,
  inputs: readonly Input[],
): Destination[] {
  const filesRead = inputs.flatMap((input) => input.filesRead);
  const found: Destination[] = [];
  for (const [flag, name] of Object.entries(names)) {
    if (name === undefined) continue;
    // A flag that is left without its value takes the next flag for one.
    if (name === '' || /^--?[a-z]/.test(name))
      throw new UsageError(`${flag} needs the name of a file`);
    let next: Destination;
    try {
      next = findDestination(flag, name, filesRead);
    } catch (error) {
      throw cannotWrite(name, error);
    }
    const rival = found.find(({ path }) => path === next.path && next.kind !== 'stream');
    if (rival) {
      const place = next.kind === 'file' ? name : next.kind;
      throw new UsageError(`${rival.flag} and ${flag} would both write to ${place}`);
    }
    found.push(next);
  }
  return found;
}

function findDestination(flag: string, name: string, filesRead: fs.Stats[]): Destination {
  const standardOutput: Destination = { flag, name, kind: 'standard output', path: '-' };
  if (name === '-' || name === '/dev/stdout') return standardOutput;
  const stats = fs.statSync(name, { throwIfNoEntry: false });
  if (stats?.isDirectory() || name.endsWith('/')) throw new Error('it is a folder');
  if (stats) fs.accessSync(name, fs.constants.W_OK);
  if (stats && !stats.isFile()) return { flag, name, kind: 'stream', path: name };
  if (stats && filesRead.some(({ dev, ino }) => dev === stats.dev && ino === stats.ino))
    throw new Error(`it is an input of this command; give ${flag} another name`);
  const path = followLinks(name);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  return { flag, name, kind: 'file', path };
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
function followLinks(name: string): string {
  const folder = fs.realpathSync.native(dirname(name));
  const path = join(folder, basename(name));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(folder, fs.readlinkSync(path))) : path;
}

function cannotWrite(name: string, error: unknown): UsageError {
  return new UsageError(`${name}: cannot be written: ${systemCause(error)}`);
}

/** `textFor` gives the pieces of one destination's text. Standard output comes last. */
export async function writeAll(
  destinations: readonly Destination[],
  textFor: (flag: string) => Iterable<string>,
): Promise<void> {
  await replaceFiles(
    destinations.filter(({ kind }) => kind === 'file'),
    textFor,
  );
  for (const { kind, name, path, flag } of destinations)
    if (kind === 'stream') await writeFile(path, batches(textFor(flag))).catch(blame(name));
  const printed = destinations.find(({ kind }) => kind === 'standard output');
  // JSON may hold a file's own control characters, which it spells just as well as escapes.
  for (const batch of batches(printed ? textFor(printed.flag) : []))
    write('stdout', batch.replace(/[\x7f-\uffff]+/g, printable));
}

/** For a table that grows during a long run: each piece is in the file as soon as it is given. */
export function openLog({ kind, name, path }: Destination): (text: string) => void {
  if (kind === 'standard output')
    return (text) => write('stdout', text.replace(/[^\n]+/g, printable));
  let descriptor: number | undefined;
  return (text) => {
    try {
      fs.writeFileSync((descriptor ??= fs.openSync(path, 'w')), text);
    } catch (error) {
      blame(name)(error);
    }
  };
}

/** Each draft is filled before the next is begun, and none is renamed until the last is full. */
async function replaceFiles(
  [file, ...others]: readonly Destination[],
  textFor: (flag: string) => Iterable<string>,
): Promise<void> {
  if (!file) return;
  // The library's own write takes the whole text at once, and overlooks a disk that fills midway.
  const tmpfileCreated = async (draft: string): Promise<void> => {
    await writeFile(draft, batches(textFor(file.flag)));
    await replaceFiles(others, textFor);
  };
  await writeFileAtomic(file.path, '', { tmpfileCreated }).catch(blame(file.name));
}

function blame(name: string): (error: unknown) => never {
  return (error) => {
    throw systemCode(error) ? cannotWrite(name, error) : error;
  };
}

function* batches(pieces: Iterable<string>): Generator<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = '';
  }
  if (batch !== '') yield batch;
}
