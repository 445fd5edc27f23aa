import type { Progress } from '../model/problem-types.js';
import type { CheckedOptions } from '../model/read-options.js';

/** Above the cells of the largest grid, and low enough that as many legs fit in about 1.4 GB. */
const DEFAULT_MAX_STATES = 20_000_000;

const STEPS_PER_REPORT = 2 ** 16;

/** Unwinds the planner, which then answers `stopped`. */
export class OutOfStates extends Error {}

/** Holds the planner to `maxStates` and passes its progress on. */
export class Meter {
  readonly maxStates: number;
  readonly #onProgress?: (progress: Progress) => void;

  constructor({ maxStates = DEFAULT_MAX_STATES, onProgress }: CheckedOptions) {
    this.maxStates = maxStates;
    this.#onProgress = onProgress;
  }

  /** Declares how many states are held at once. */
  hold(states: number): void {
    if (states > this.maxStates) throw new OutOfStates();
  }

  report(phase: string, done: number, total: number): void {
    const onProgress = this.#onProgress;
    onProgress?.({ phase, done, total });
  }

  /** Opens a phase. Call the result with each piece's steps, and it reports now and then. */
  paced(phase: string, total: number): (steps: number) => void {
    let [done, unreported] = [0, 0];
    this.report(phase, 0, total);
    return (steps) => {
      unreported += steps + 1;
      if (++done < total && unreported < STEPS_PER_REPORT) return;
      unreported = 0;
      this.report(phase, done, total);
    };
  }
}
