/**
 * The independent check. It shares the problem's validator with the planners and nothing else:
 * steps, time rules, collisions and bounds are all worked out again in this folder.
 */
import type { Problem } from '../model/problem-types.js';
import { type CheckedProblem, readProblem } from '../model/read-problems.js';
import type { Result, Verdict } from '../model/result-types.js';
import { Findings, type Optimal } from './findings.js';
import { checkFormation, checkNoFormation } from './formation.js';
import { checkNoPath, checkPath } from './path.js';
import { checkNoPeace, checkPeaceful } from './peaceful.js';
import { type Claim, readClaim } from './read-result.js';
import { checkNoRoute } from './route/impossible.js';
import { checkRoute } from './route/plan.js';

/**
 * Replays a result under the rules of its problem, checks its figures and, where it can, settles
 * whether it is the best. A fault in the plan is a violation; only a bad problem, or a result that
 * is no object, has unknown keys or comes from a newer release, throws.
 */
export function verify(problem: Problem, result: Result): Verdict {
  const checked = readProblem(problem);
  const findings = new Findings();
  const claim = readClaim(result, checked.kind, findings);
  if (!claim || claim.status === 'stopped') return findings.verdict('unchecked');
  const check = claim.status === 'solved' ? checkPlan : checkNoPlan;
  return findings.verdict(check(checked, claim, findings));
}

function checkPlan(problem: CheckedProblem, claim: Claim, findings: Findings): Optimal {
  switch (problem.kind) {
    case 'route':
      return checkRoute(problem, claim, findings);
    case 'peaceful':
      return checkPeaceful(problem, claim, findings);
    case 'formation':
      return checkFormation(problem, claim, findings);
    case 'path':
      return checkPath(problem, claim, findings);
  }
}

function checkNoPlan(problem: CheckedProblem, claim: Claim, findings: Findings): Optimal {
  switch (problem.kind) {
    case 'route':
      return checkNoRoute(problem, claim, findings);
    case 'peaceful':
      return checkNoPeace(problem, findings);
    case 'formation':
      return checkNoFormation(problem, findings);
    case 'path':
      return checkNoPath(problem, claim, findings);
  }
}
