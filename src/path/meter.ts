import type { CheckedOptions } from '../model/read-options.js';

const STATES_BETWEEN_REPORTS = 1 << 16;
const STATES_BEFORE_DOUBT = 1 << 11;
/** Beyond any count of states, yet a small integer. */
const NEVER = 2 ** 30 - 1;

/** Says whether a search that has taken this many states is sure to find nothing. */
type Doubt = (states: number) => boolean;

/** Counts the states of all the searches of one query, and reports progress. */
export interface Meter {
  readonly options: CheckedOptions;
  states: number;
  /** The least of the limit and the two counts below. */
  nextCheck: number;
  nextReport: number;
  nextDoubt: number;
  doubt: Doubt | undefined;
  /** Set once a search has passed the limit. What it returned then proves nothing. */
  ranOut: boolean;
}

/** There is no default limit: a search takes each cell at most once. */
export function stateLimit({ maxStates }: CheckedOptions): number {
  return maxStates ?? Infinity;
}

export function meterOf(options: CheckedOptions): Meter {
  return {
    options,
    states: 0,
    nextCheck: Math.min(STATES_BETWEEN_REPORTS, stateLimit(options)) | 0,
    nextReport: STATES_BETWEEN_REPORTS,
    nextDoubt: NEVER,
    doubt: undefined,
    ranOut: false,
  };
}

/** Has `doubt` asked, ever more rarely, if the next search grows long. A yes ends that search. */
export function raiseDoubt(meter: Meter, doubt: Doubt): void {
  meter.doubt = doubt;
  meter.nextDoubt = meter.states + STATES_BEFORE_DOUBT;
  meter.nextCheck = Math.min(meter.nextCheck, meter.nextDoubt);
}

/** Counts one more state, and says whether the search may take it. */
export function takeState(meter: Meter): boolean {
  return meter.states++ < meter.nextCheck || check(meter);
}

function check(meter: Meter): boolean {
  const { states, options } = meter;
  const limit = stateLimit(options);
  meter.ranOut = states > limit;
  if (meter.ranOut) return false;
  if (states > meter.nextReport) {
    const { onProgress } = options;
    onProgress?.({ phase: 'searching', done: meter.nextReport });
    meter.nextReport += STATES_BETWEEN_REPORTS;
  }
  if (states > meter.nextDoubt) {
    meter.nextDoubt = Math.min(4 * states, NEVER);
    if (meter.doubt?.(states)) return false;
  }
  meter.nextCheck = Math.min(meter.nextReport, meter.nextDoubt, limit) | 0;
  return true;
}
