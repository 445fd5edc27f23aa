/** The public types of what a planner and `verify` give. Each kind's own are in kinds/. */
import type { Cell } from './grid/types.js';
import type { FleetResult } from './kinds/fleet.js';
import type { FormationResult } from './kinds/formation.js';
import type { OneOf } from './kinds/kind.js';
import type { PathResult } from './kinds/path.js';
import type { PeacefulResult } from './kinds/peaceful.js';
import type { RouteResult } from './kinds/route.js';

export type {
  FileHeader,
  Impossible,
  ImpossibleReason,
  Kind,
  Stopped,
  StoppedReason,
} from './kinds/kind.js';
export type { FeasibleFleet, FleetResult, ImpossibleFleet, SolvedFleet } from './kinds/fleet.js';
export type { FormationCertificate, FormationResult, SolvedFormation } from './kinds/formation.js';
export type { ImpossiblePath, Path, PathResult, SolvedPath, Waypoint } from './kinds/path.js';
export type { PeacefulResult, SolvedPeaceful } from './kinds/peaceful.js';
export type { RouteCertificate, RouteResult, SolvedRoute } from './kinds/route.js';
export type * from './plan/track-types.js';

export type Result = RouteResult | PeacefulResult | FormationResult | PathResult | FleetResult;

export type ViolationCode =
  | 'wrong-kind'
  | 'malformed-result'
  | 'malformed-track'
  | 'wrong-track-count'
  | 'wrong-start'
  | 'off-grid'
  | 'wall'
  | 'diagonal'
  | 'barrier'
  | 'link'
  | 'not-open'
  | 'closed'
  | 'obstacle'
  | 'collision'
  | 'swap'
  | 'crossing'
  | 'following'
  | 'wrong-facing'
  | 'waited'
  | 'too-fast'
  | 'past-goal'
  | 'unfinished'
  | 'cannot-stay'
  | 'schedule'
  | 'wrong-figure'
  | 'wrong-bound'
  | 'bad-certificate'
  | 'not-impossible'
  | 'wrong-reason';

export interface Violation {
  code: OneOf<ViolationCode>;
  message: string;
  tick?: number;
  cell?: Cell;
  piece?: number;
}

export interface Verdict {
  valid: boolean;
  optimal: 'proved' | 'refuted' | 'unchecked';
  violations: Violation[];
}
