import { unsupported } from '../model/errors.js';
import type { PlanOptions, FormationProblem } from '../model/problem-types.js';
import type { FormationResult } from '../model/result-types.js';

export const planFormation: (
  problem: FormationProblem,
  options?: PlanOptions,
) => FormationResult = () => {
  throw unsupported('kind', 'planFormation is not built yet');
};
