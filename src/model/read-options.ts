import { unexpected } from './errors.js';
import type { Progress } from './problem-types.js';
import { readBoolean, readFields, readWhole } from './read-values.js';

export interface CheckedOptions {
  readonly certificate: boolean;
  /** Absent when the search should use its own default. */
  readonly maxStates?: number;
  readonly onProgress?: (progress: Progress) => void;
}

const DEFAULTS: CheckedOptions = { certificate: false };

export function readOptions(options: unknown): CheckedOptions {
  if (options === undefined) return DEFAULTS;
  const { certificate, maxStates, onProgress } = readFields(options, 'options', [
    'certificate',
    'maxStates',
    'onProgress',
  ]);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw unexpected('options.onProgress', 'a function', onProgress);
  }
  return {
    certificate: readBoolean(certificate, 'options.certificate', false),
    maxStates:
      maxStates === undefined || maxStates === Infinity
        ? maxStates
        : readWhole(maxStates, 'options.maxStates', 1),
    onProgress: onProgress as CheckedOptions['onProgress'],
  };
}
