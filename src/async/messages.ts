/** What passes between the calling thread and a worker. All of it is copied; no memory is shared. */
import type { Thread } from '../fleet/instance.js';
import type { ErrorCode, Hint } from '../model/errors.js';
import type { FleetOptions, Problem, Progress } from '../model/problem-types.js';
import type { FeasibleFleet, Result, SolvedFleet } from '../model/result-types.js';
import type { PeerPort } from './exchange.js';
import type { SentGrid } from './grids.js';
import type { PackedTrack } from './packed-tracks.js';

export interface Job {
  /** Checked already, and without its grid. */
  readonly problem: { readonly kind: Problem['kind'] };
  readonly grid?: SentGrid;
  /** Those that are plain data. */
  readonly options: FleetOptions;
  readonly wantsProgress: boolean;
  /** Whether a fleet's best plan is sent as it improves. */
  readonly wantsPlans: boolean;
  /** With several threads. Thread 0 leads, and has a port to each of the others. */
  readonly team?: { readonly thread: Thread; readonly ports: readonly PeerPort[] };
}

export type Order = Job | 'stop';

export type FleetPlan = SolvedFleet | FeasibleFleet;

/** A fleet's plan, with only the tracks that have changed since the last was sent. */
export type PlanUpdate = Omit<FleetPlan, 'tracks'> & {
  readonly tracks: readonly (readonly [mover: number, track: PackedTrack])[];
};

/** A `GridmovesError`, whose class and fields would be lost on the way. */
export interface Refusal {
  readonly code: ErrorCode;
  readonly detail: string;
  readonly path: string;
  readonly hints: readonly Hint[];
}

export interface Report {
  /** The grid is in place, and the search begins. */
  readonly hasBegun?: true;
  readonly progress?: Progress;
  readonly plan?: PlanUpdate;
  /** The job is over. Its result is `plan`, if no other is given. */
  readonly end?: { readonly result?: Result; readonly refusal?: Refusal };
}
