import { unexpected } from '../errors.js';
import { readBoolean, readFields, readWhole } from './values.js';

export interface Progress {
  /** What the planner is doing, in words for a person. */
  phase: string;
  done: number;
  /** Absent when it cannot be known in advance. */
  total?: number;
  /** For a fleet: the figure of the best plan so far, and a proved bound on it. */
  cost?: number;
  lowerBound?: number;
}

/** All that a planner asks of an `AbortSignal`. */
export interface StopSignal {
  readonly aborted: boolean;
}

export interface PlanOptions {
  /** Add the proof that `verify` needs, for the problems that have one. */
  certificate?: boolean;
  /** Give up with status `stopped` after this many search states. */
  maxStates?: number;
  /** Give up with status `stopped` after this many milliseconds. */
  timeLimit?: number;
  /** An `AbortSignal`, which ends the search as `timeLimit` does. `onProgress` may abort it. */
  signal?: StopSignal;
  onProgress?: (progress: Progress) => void;
}

export interface CheckedOptions {
  readonly certificate: boolean;
  /** Absent when the search should use its own default. */
  readonly maxStates?: number;
  readonly timeLimit?: number;
  readonly signal?: StopSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export const OPTION_KEYS = ['certificate', 'maxStates', 'timeLimit', 'signal', 'onProgress'];
const DEFAULTS: CheckedOptions = { certificate: false };

export function readOptions(options: unknown): CheckedOptions {
  if (options === undefined) return DEFAULTS;
  const fields = readFields(options, 'options', OPTION_KEYS);
  const { certificate, maxStates, timeLimit, signal, onProgress } = fields;
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw unexpected('options.onProgress', 'a function', onProgress);
  }
  if (timeLimit !== undefined && !(typeof timeLimit === 'number' && timeLimit >= 0)) {
    throw unexpected('options.timeLimit', 'a number of milliseconds, 0 or more', timeLimit);
  }
  if (signal !== undefined && !isSignal(signal)) {
    throw unexpected(
      'options.signal',
      "an AbortSignal, such as an AbortController's signal",
      signal,
    );
  }
  return {
    certificate: readBoolean(certificate, 'options.certificate', false),
    maxStates:
      maxStates === undefined || maxStates === Infinity
        ? maxStates
        : readWhole(maxStates, 'options.maxStates', 1),
    timeLimit,
    signal,
    onProgress: onProgress as CheckedOptions['onProgress'],
  };
}

function isSignal(value: unknown): value is StopSignal {
  return typeof (value as Partial<StopSignal> | null)?.aborted === 'boolean';
}
