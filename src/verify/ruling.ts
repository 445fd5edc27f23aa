import type { Result, Verdict } from '../model/result-types.js';

/** `refuted`: the plan is legal, but is called the best and is not. `stopped`: there is no plan. */
export type Ruling = 'valid' | 'invalid' | 'refuted' | 'stopped';

/** What a verdict comes to for the claim that its result makes. Only `valid` is a pass. */
export function rulingOn({ valid, optimal }: Verdict, { status }: Result): Ruling {
  if (!valid) return 'invalid';
  if (status === 'stopped') return 'stopped';
  return optimal === 'refuted' && status !== 'feasible' ? 'refuted' : 'valid';
}
