import { planFormation } from './formation/index.js';
import type { PlanOptions, Problem } from './model/problem-types.js';
import { readKind } from './model/read-problems.js';
import type { Result } from './model/result-types.js';
import { findPath } from './path/index.js';
import { planPeaceful } from './peaceful/index.js';
import { planRoute } from './route/index.js';

/** Hands a problem to the planner that its `kind` names. */
export function solve<P extends Problem>(
  problem: P,
  options?: PlanOptions,
): Extract<Result, { kind: P['kind'] }>;
export function solve(problem: Problem, options?: PlanOptions): Result {
  readKind(problem);
  switch (problem.kind) {
    case 'route':
      return planRoute(problem, options);
    case 'peaceful':
      return planPeaceful(problem, options);
    case 'formation':
      return planFormation(problem, options);
    case 'path':
      return findPath(problem, options);
  }
}
