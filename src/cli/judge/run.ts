/** One run of the user's program, within limits of time and output. */
import type { Readable } from 'node:stream';
import { systemCause, systemCode, UsageError } from '../errors.js';
import { startFamily } from './family.js';

export interface Program {
  readonly file: string;
  readonly args: readonly string[];
  /** Throws if a run shows that there is nothing to judge. */
  readonly inspect?: (run: Run) => void;
}

export interface Run {
  readonly ending: 'exit' | 'timeout' | 'endless-output';
  /** The exit code, or the name of the signal that ended the program. */
  readonly status: number | string;
  /** The last part of each. */
  readonly stdout: string;
  readonly stderr: string;
}

export const OUTPUT_MEGABYTES = 16;
const KEPT_BYTES = 65_536;
/** A program that has printed this much when its time is up was stuck printing, not just slow. */
const TALKATIVE_LINES = 100;
/** How long the pipes may stay open after the program ends, held by a process that got away. */
const DRAIN_MILLISECONDS = 1000;

class Tail {
  bytes = 0;
  #kept = Buffer.alloc(0);

  constructor(stream: Readable, onOverflow: () => void) {
    stream.on('data', (chunk: Buffer) => {
      this.#kept = Buffer.concat([this.#kept, chunk]).subarray(-KEPT_BYTES);
      this.bytes += chunk.length;
      if (this.bytes > OUTPUT_MEGABYTES * 2 ** 20) onOverflow();
    });
  }

  get text(): string {
    return this.#kept.toString();
  }

  get isTalkative(): boolean {
    return this.bytes > KEPT_BYTES || this.text.split('\n').length > TALKATIVE_LINES;
  }
}

export async function runProgram(program: Program, input: string, seconds: number): Promise<Run> {
  const run = await watch(program, input, seconds).catch((error: unknown) => {
    throw new UsageError(`cannot run "${program.file}": ${whyNotStarted(program, error)}`);
  });
  program.inspect?.(run);
  return run;
}

function whyNotStarted({ file }: Program, error: unknown): string {
  const isMissing = systemCode(error) === 'ENOENT';
  if (isMissing && /\s/.test(file))
    return 'no such program; no shell is used, so give each word as an argument of its own';
  if (/\.([cm]?js|py)$/.test(file))
    return `${systemCause(error)}; put node or python3 before it, or give it to --solution`;
  return isMissing ? 'no such program' : systemCause(error);
}

function watch({ file, args }: Program, input: string, seconds: number): Promise<Run> {
  return new Promise((resolve, reject) => {
    const { child, killAll } = startFamily(file, args);
    child.on('error', reject);
    if (child.pid === undefined) return killAll();

    let ending: Run['ending'] = 'exit';
    const stop = (reason: Run['ending']): void => {
      if (ending === 'exit') ending = reason;
      killAll();
    };
    const streams = [child.stdout, child.stderr];
    const [stdout, stderr] = streams.map(
      (stream) => new Tail(stream, () => stop('endless-output')),
    );
    let timer = setTimeout(
      () => stop(stdout.isTalkative ? 'endless-output' : 'timeout'),
      seconds * 1000,
    );
    child.on('exit', () => {
      clearTimeout(timer);
      killAll();
      timer = setTimeout(() => streams.forEach((stream) => stream.destroy()), DRAIN_MILLISECONDS);
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      resolve({ ending, status: code ?? String(signal), stdout: stdout.text, stderr: stderr.text });
    });
    // A program is free not to read its input.
    child.stdin.on('error', () => undefined);
    child.stdin.end(input);
  });
}
