/** Runs the cases until one fails, then looks for the simplest input that fails the same way. */
import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { Progress } from '../../index.js';
import { casesOf, type Edit, type Input, type Puzzle } from './puzzle.js';
import { type Program, type Run, runProgram } from './run.js';

export type Fault = 'wrong-answer' | 'crash' | 'timeout' | 'endless-output' | 'not-a-number';

export interface Failure {
  readonly verdict: Fault;
  readonly input: Input;
  readonly expected: number;
  /** The number that the program gave, if it ran to its end and gave one. */
  readonly actual?: number;
  readonly run: Run;
}

export interface Settings {
  readonly cases: number;
  readonly seed: number;
  readonly seconds: number;
  readonly onProgress: (progress: Progress) => void;
}

export interface Report {
  readonly settings: Settings;
  readonly passed: number;
  readonly failure?: Failure;
  /** Shrinking ran out of time, so a simpler input may fail too. */
  readonly isCutShort?: boolean;
}

type Attempt = (input: Input) => Promise<Failure | undefined>;

/** Shrinking may take this long, or as long as this many time-outs if that is longer. */
const SHRINK_SECONDS = 30;
const SHRINK_TIMEOUTS = 6;

export async function judge(puzzle: Puzzle, program: Program, settings: Settings): Promise<Report> {
  const attempt: Attempt = async (input) => {
    const run = await runProgram(program, `${JSON.stringify(input)}\n`, settings.seconds);
    return failureOf(input, puzzle.answer(input), run);
  };
  let passed = 0;
  for (const input of casesOf(puzzle, settings.cases, settings.seed)) {
    settings.onProgress({ phase: 'Cases passed', done: passed, total: settings.cases });
    const failure = await attempt(input);
    if (!failure) {
      passed++;
      continue;
    }
    // Every try would use up the time limit, and end on an input that only just exceeds it.
    if (failure.run.ending !== 'exit') return { settings, passed, failure };
    const shrinker = new Shrinker(failure, attempt, settings);
    await shrinker.shrink(puzzle);
    return { settings, passed, failure: shrinker.simplest, isCutShort: shrinker.isCutShort };
  }
  return { settings, passed };
}

export function lastLineOf(output: string): string {
  const text = stripVTControlCharacters(output).trimEnd();
  return text.slice(text.lastIndexOf('\n') + 1).trim();
}

function failureOf(input: Input, expected: number, run: Run): Failure | undefined {
  const failure = { input, expected, run };
  if (run.ending !== 'exit') return { ...failure, verdict: run.ending };
  if (run.status !== 0) return { ...failure, verdict: 'crash' };
  const line = lastLineOf(run.stdout);
  const actual = /^[-+]?\d+(\.\d*)?(e[-+]?\d+)?$/i.test(line) ? Number(line) + 0 : NaN;
  if (!Number.isFinite(actual)) return { ...failure, verdict: 'not-a-number' };
  return actual === expected ? undefined : { ...failure, verdict: 'wrong-answer', actual };
}

class Shrinker {
  simplest: Failure;
  isCutShort = false;
  readonly #attempt: Attempt;
  readonly #onProgress: Settings['onProgress'];
  readonly #deadline: number;
  readonly #tried = new Set<string>();

  constructor(failure: Failure, attempt: Attempt, { onProgress, seconds }: Settings) {
    this.#deadline = performance.now() + 1000 * Math.max(SHRINK_SECONDS, SHRINK_TIMEOUTS * seconds);
    this.simplest = failure;
    this.#attempt = attempt;
    this.#onProgress = onProgress;
    this.#isNew(failure.input);
  }

  /** Ends when no single edit keeps the failure, or when time is up. */
  async shrink({ cuts, simplifications }: Puzzle): Promise<void> {
    let before: Failure;
    do {
      before = this.simplest;
      while ((await this.#takeFirst(cuts, 0)) >= 0);
      // The list of these hardly changes when one is made, so the search goes on where it was.
      for (let next = 0; next >= 0;) next = await this.#takeFirst(simplifications, next);
    } while (this.simplest !== before);
  }

  /** Makes the first edit from `first` on that keeps the failure. Returns its position, or -1. */
  async #takeFirst(editsOf: (input: Input) => Iterable<Edit>, first: number): Promise<number> {
    let position = -1;
    for (const edit of editsOf(this.simplest.input)) {
      if (++position < first) continue;
      this.isCutShort = performance.now() > this.#deadline;
      if (this.isCutShort) break;
      const input = edit();
      if (!this.#isNew(input)) continue;
      this.#onProgress({ phase: 'Shrinking the case, tries', done: this.#tried.size });
      const failure = await this.#attempt(input);
      if (failure?.verdict !== this.simplest.verdict) continue;
      this.simplest = failure;
      return position;
    }
    return -1;
  }

  #isNew(input: Input): boolean {
    const { size } = this.#tried;
    this.#tried.add(createHash('sha256').update(JSON.stringify(input)).digest('base64'));
    return this.#tried.size > size;
  }
}
