import type { CheckedOptions } from '../model/read-options.js';

const STATES_BETWEEN_REPORTS = 1 << 16;

/** Counts the states of all the searches of one query, and reports progress. */
export interface Meter {
  readonly options: CheckedOptions;
  states: number;
  /** The count after which the limit is next looked at. */
  nextCheck: number;
  /** Set once a search has been refused a state. What it returned then proves nothing. */
  ranOut: boolean;
}

/** There is no default limit: a search takes each cell at most once. */
export function stateLimit({ maxStates }: CheckedOptions): number {
  return maxStates ?? Infinity;
}

export function meterOf(options: CheckedOptions): Meter {
  const nextCheck = Math.min(STATES_BETWEEN_REPORTS, stateLimit(options)) | 0;
  return { options, states: 0, nextCheck, ranOut: false };
}

/** Counts one more state, and says whether the search may take it. */
export function takeState(meter: Meter): boolean {
  return meter.states++ < meter.nextCheck || check(meter);
}

function check(meter: Meter): boolean {
  const limit = stateLimit(meter.options);
  meter.ranOut = meter.states > limit;
  if (meter.ranOut) return false;
  const { onProgress } = meter.options;
  onProgress?.({ phase: 'searching', done: meter.nextCheck });
  meter.nextCheck = Math.min(meter.nextCheck + STATES_BETWEEN_REPORTS, limit) | 0;
  return true;
}
