import { tooLarge, unexpected } from '../model/errors.js';
import { FLEET_OPTION_KEYS, readFleetOptions } from '../model/kinds/fleet.js';
import { LIMITS } from '../model/limits.js';
import type { FleetOptions, PlanOptions, Progress } from '../model/problem-types.js';
import { OPTION_KEYS, readOptions, type StopSignal } from '../model/read/options.js';
import { readOutcome } from '../model/read/result.js';
import { readFields, readWhole } from '../model/read/values.js';
import type { Kind } from '../model/result-types.js';
import type { FleetPlan } from './messages.js';

/** All that `solveAsync` asks of an `AbortSignal`. */
interface HeardSignal extends StopSignal {
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface AsyncOptions extends PlanOptions {
  /** An `AbortSignal`. A fleet then gives its best plan so far, and any other kind is `stopped`. */
  signal?: HeardSignal;
  /** The most workers to use. Only a fleet has work for more than one. The default is 1. */
  threads?: number;
  /** Gets a fleet's first plan, then better ones a few times a second. */
  onPlan?: (result: FleetPlan) => void;
}

export type FleetAsyncOptions = FleetOptions & AsyncOptions;

export interface CheckedAsyncOptions {
  readonly signal?: HeardSignal;
  readonly threads: number;
  readonly onPlan?: (result: FleetPlan) => void;
  readonly onProgress?: (progress: Progress) => void;
  /** What is left for the planner, all of it data. */
  readonly plain: FleetOptions;
}

export function readAsyncOptions(kind: Kind, options: unknown = {}): CheckedAsyncOptions {
  const keys = kind === 'fleet' ? FLEET_OPTION_KEYS : OPTION_KEYS;
  const fields = readFields(options, 'options', [...keys, 'threads', 'onPlan']);
  const own = Object.fromEntries(keys.map((key) => [key, fields[key]]));
  (kind === 'fleet' ? readFleetOptions : readOptions)(own);
  const { signal, onProgress, ...plain } = own as FleetAsyncOptions;
  const { threads = 1, onPlan } = fields as FleetAsyncOptions;
  if (signal && typeof signal.addEventListener !== 'function')
    throw unexpected('options.signal', "an AbortController's signal", signal);
  if (plain.from !== undefined) readOutcome(plain.from, 'options.from', 'fleet');
  if (onPlan !== undefined && typeof onPlan !== 'function')
    throw unexpected('options.onPlan', 'a function', onPlan);
  if (readWhole(threads, 'options.threads', 1) > LIMITS.threads)
    throw tooLarge('options.threads', `${threads} are above the limit of ${LIMITS.threads}`);
  return { signal, threads: kind === 'fleet' ? threads : 1, onPlan, onProgress, plain };
}
