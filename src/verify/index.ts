/**
 * The independent check. It shares the problem's validator with the planners and nothing else:
 * steps, time rules, collisions and bounds are all worked out again in this folder.
 */
import { type AnyProblem, type Checked, readProblem } from '../model/kinds/index.js';
import { readBoolean, readFields } from '../model/read/values.js';
import type { Kind, Result, Verdict } from '../model/result-types.js';
import { Findings, type Optimal } from './findings.js';
import { checkNoFleet } from './fleet/impossible.js';
import { checkFleet } from './fleet/plan.js';
import { checkFormation, checkNoFormation } from './formation/plan.js';
import { checkNoPath, checkPath } from './path/plan.js';
import { checkNoPeace, checkPeaceful } from './peaceful.js';
import { type Claim, readClaim } from './read-result.js';
import { checkNoRoute } from './route/impossible.js';
import { checkRoute } from './route/plan.js';

export { type Ruling, rulingOn } from './ruling.js';

export { type LeagueVerdict, verifyLeague } from './league/index.js';

export interface VerifyOptions {
  /** Spend an eighth of the work on proving a fleet's plan the best. The replay is the same. */
  quick?: boolean;
}

type Check<K extends Kind> = (
  problem: Checked<K>,
  claim: Claim,
  findings: Findings,
  quick: boolean,
) => Optimal;

const CHECKS: { [K in Kind]: { plan: Check<K>; noPlan: Check<K> } } = {
  route: { plan: checkRoute, noPlan: checkNoRoute },
  peaceful: { plan: checkPeaceful, noPlan: checkNoPeace },
  formation: { plan: checkFormation, noPlan: checkNoFormation },
  path: { plan: checkPath, noPlan: checkNoPath },
  fleet: { plan: checkFleet, noPlan: checkNoFleet },
};

/**
 * Replays a result under the rules of its problem, checks its figures and, where it can, settles
 * whether it is the best. A problem with no `kind` takes the result's. A fault in the plan is a
 * violation; only a bad problem, or a result that is no object, has unknown keys, comes from a
 * newer release or has a figure past 2^53, throws.
 */
export function verify(problem: AnyProblem, result: Result, options: VerifyOptions = {}): Verdict {
  const { quick } = readFields(options, 'options', ['quick']);
  const checked = readProblem(problem, result);
  return judge(checked.kind, checked, result, readBoolean(quick, 'options.quick', false));
}

function judge<K extends Kind>(
  kind: K,
  problem: Checked<K>,
  result: unknown,
  quick: boolean,
): Verdict {
  const findings = new Findings();
  const claim = readClaim(result, kind, findings);
  if (!claim || claim.status === 'stopped') return findings.verdict('unchecked');
  const check = CHECKS[kind][claim.status === 'impossible' ? 'noPlan' : 'plan'];
  return findings.verdict(check(problem, claim, findings, quick));
}
