import { unsupported } from '../model/errors.js';
import type { PlanOptions, PeacefulProblem } from '../model/problem-types.js';
import type { PeacefulResult } from '../model/result-types.js';

export const planPeaceful: (
  problem: PeacefulProblem,
  options?: PlanOptions,
) => PeacefulResult = () => {
  throw unsupported('kind', 'planPeaceful is not built yet');
};
