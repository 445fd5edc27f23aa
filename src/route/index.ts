import { unsupported } from '../model/errors.js';
import type { PlanOptions, RouteProblem } from '../model/problem-types.js';
import type { RouteResult } from '../model/result-types.js';

export const planRoute: (problem: RouteProblem, options?: PlanOptions) => RouteResult = () => {
  throw unsupported('kind', 'planRoute is not built yet');
};
