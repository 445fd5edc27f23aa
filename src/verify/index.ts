import { unsupported } from '../model/errors.js';
import type { Problem } from '../model/problem-types.js';
import type { Result, Verdict } from '../model/result-types.js';

export const verify: (problem: Problem, result: Result) => Verdict = () => {
  throw unsupported('kind', 'verify is not built yet');
};
