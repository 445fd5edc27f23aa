import type { CheckedOptions } from '../model/read-options.js';

const STATES_BETWEEN_REPORTS = 1 << 16;

/** Counts the states of all the searches of one query, and reports progress. */
export class Meter {
  /** Set once a search has been refused a state. What it returned then proves nothing. */
  ranOut = false;
  private states = 0;
  private nextCheck: number;
  private readonly options: CheckedOptions;

  constructor(options: CheckedOptions) {
    this.options = options;
    this.nextCheck = Math.min(STATES_BETWEEN_REPORTS, this.maxStates);
  }

  /** There is no default limit: a search takes each cell at most once. */
  get maxStates(): number {
    return this.options.maxStates ?? Infinity;
  }

  /** Whether the search may take one more state. */
  allows(): boolean {
    return this.states++ < this.nextCheck || this.check();
  }

  private check(): boolean {
    this.ranOut = this.states > this.maxStates;
    if (this.ranOut) return false;
    this.options.onProgress?.({ phase: 'searching', done: this.nextCheck });
    this.nextCheck = Math.min(this.nextCheck + STATES_BETWEEN_REPORTS, this.maxStates);
    return true;
  }
}
