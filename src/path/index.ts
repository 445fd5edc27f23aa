import { unsupported } from '../model/errors.js';
import type { PlanOptions, PathProblem } from '../model/problem-types.js';
import type { PathResult } from '../model/result-types.js';

export const findPath: (problem: PathProblem, options?: PlanOptions) => PathResult = () => {
  throw unsupported('kind', 'findPath is not built yet');
};
