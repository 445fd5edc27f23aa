/** The public types of what a planner takes. Each kind's own are in kinds/. */
import type { FleetProblem } from './kinds/fleet.js';
import type { FormationProblem } from './kinds/formation.js';
import type { PathProblem } from './kinds/path.js';
import type { PeacefulProblem } from './kinds/peaceful.js';
import type { RouteProblem } from './kinds/route.js';

export type { FleetOptions, Mover } from './kinds/fleet.js';
export type { PlanOptions, Progress } from './read/options.js';
export type { FleetProblem, FormationProblem, PathProblem, PeacefulProblem, RouteProblem };

/** A problem that says its kind, as `solve` and problem files need. */
export type Problem =
  | (RouteProblem & { kind: 'route' })
  | (PeacefulProblem & { kind: 'peaceful' })
  | (FormationProblem & { kind: 'formation' })
  | (PathProblem & { kind: 'path' })
  | (FleetProblem & { kind: 'fleet' });
