/** Holds one call of a planner to `maxStates`, `timeLimit` and `signal`, and passes progress on. */
import { outOfStates, stopped } from '../model/plan/outcomes.js';
import type { Progress } from '../model/problem-types.js';
import type { CheckedOptions } from '../model/read/options.js';
import type { Kind, Stopped } from '../model/result-types.js';
import { grouped } from '../model/text.js';

/** A look at the clock costs as much as a state or two. */
const STATES_BETWEEN_CHECKS = 1 << 10;

type Ending = 'max-states' | 'time-limit' | 'aborted';

export class Budget {
  /**
   * V8 forgets the shape of a class that has no instance left at a full garbage collection, and
   * throws away the optimised code of every search with it. This one keeps the shape alive.
   */
  static readonly keepsShape = new Budget({ certificate: false });

  readonly maxStates: number;
  /** In milliseconds; Infinity if there is none, and then the clock is never read. */
  readonly timeLimit: number;
  /** The states taken so far. */
  states = 0;
  /** Set for good once a limit is passed. What a search returned after that proves nothing. */
  ended: Ending | undefined = undefined;

  readonly #deadline: number;
  readonly #signal: CheckedOptions['signal'];
  readonly #onProgress: CheckedOptions['onProgress'];
  #nextCheck: number;

  constructor(options: CheckedOptions, defaultMaxStates = Infinity) {
    const { maxStates, timeLimit, signal, onProgress } = options;
    this.maxStates = maxStates ?? defaultMaxStates;
    this.timeLimit = timeLimit ?? Infinity;
    this.#deadline = this.timeLimit === Infinity ? Infinity : performance.now() + this.timeLimit;
    this.#signal = signal;
    this.#onProgress = onProgress;
    this.#nextCheck = Math.min(STATES_BETWEEN_CHECKS, this.maxStates);
    this.#heedSignal();
  }

  /** Counts more states, and says whether the search may take them. Cheap enough for any loop. */
  take(count = 1): boolean {
    return (this.states += count) <= this.#nextCheck || this.#check();
  }

  /** For a planner whose limit is on the states that it holds at once, not on all that it takes. */
  hold(count: number): boolean {
    if (count > this.maxStates) this.#end('max-states');
    return this.inTime();
  }

  /** Reads the clock and the signal, and says whether the search may go on. */
  inTime(): boolean {
    this.#heedSignal();
    if (this.msLeft <= 0) this.#end('time-limit');
    return this.ended === undefined;
  }

  get msLeft(): number {
    return this.#deadline === Infinity ? Infinity : this.#deadline - performance.now();
  }

  report(progress: Progress): void {
    const onProgress = this.#onProgress;
    onProgress?.(progress);
    this.#heedSignal();
  }

  /** The result of a planner that had no answer when the budget ended. */
  stopped<K extends Kind>(kind: K): Stopped<K> {
    if (this.ended === 'aborted') return aborted(kind);
    if (this.ended !== 'time-limit') return outOfStates(kind, this.maxStates);
    const limit = `The search reached its time limit of ${grouped(this.timeLimit)} ms.`;
    const advice = 'A plan may still exist: raise timeLimit to search further.';
    return stopped(kind, 'time-limit', `${limit} ${advice}`);
  }

  #check(): boolean {
    if (!this.hold(this.states)) return false;
    this.#nextCheck = Math.min(this.states + STATES_BETWEEN_CHECKS, this.maxStates);
    return true;
  }

  #heedSignal(): void {
    if (this.#signal?.aborted) this.#end('aborted');
  }

  #end(reason: Ending): void {
    this.ended ??= reason;
    this.#nextCheck = -1;
  }
}

export function aborted<K extends Kind>(kind: K): Stopped<K> {
  return stopped(kind, 'aborted', 'The search was stopped before it had an answer.');
}
