import { tooLarge } from '../model/errors.js';
import {
  type CheckedFleetOptions,
  type FleetOptions,
  type FleetProblem,
  type FleetResult,
  readFleetOptions,
  readFleetProblem,
} from '../model/kinds/fleet.js';
import type { Track } from '../model/plan/track-types.js';
import { Budget } from '../search/budget.js';
import { Random } from '../search/random.js';
import type { TimedPath } from '../timed/path.js';
import { explain } from './explain.js';
import { readGivenPlan } from './given-plan.js';
import { Incumbent, type Instance, instanceOf, type Method, type Thread } from './instance.js';
import { search } from './portfolio.js';
import { boundOf, type Obstruction, survey } from './survey.js';
import { trackOf } from './tracks.js';
import { DEFAULTS, WORK } from './tuning.js';

const STATES_BETWEEN_REPORTS = 300_000;
/** The time to keep back for writing the tracks, for each step of the plan. */
const MS_A_STEP = 0.0001;

/** A search for a fleet's plan that can be paused. */
export interface FleetSearch {
  readonly instance: Instance;
  /** Between two steps it may be offered a legal plan, or given a true bound. */
  readonly best: Incumbent;
  /** Each is about a millisecond of work. They end when the answer is good enough, or at a limit. */
  readonly steps: Method;
  /** The answer so far. */
  result(): FleetResult;
  /** One mover's track in the best plan, which must exist. */
  trackOf(mover: number): Track;
}

/** Plans all movers together: a first plan fast, then better ones until one is proved the best. */
export function planFleet(problem: FleetProblem, options?: FleetOptions): FleetResult {
  const fleetSearch = startFleet(problem, options);
  while (!fleetSearch.steps.next().done);
  return fleetSearch.result();
}

/** Checks the problem and the options, and does no more until its steps are taken. */
export function startFleet(
  problem: FleetProblem,
  options?: FleetOptions,
  thread?: Thread,
): FleetSearch {
  const fleet = readFleetProblem(problem);
  const checked = readFleetOptions(options);
  const isTimed = (checked.timeLimit ?? Infinity) < Infinity;
  const { width, height } = fleet.grid.size;
  const forLongTrips = DEFAULTS.statesAMoverAndCell * fleet.goals.length * (width + height);
  const budget = new Budget(checked, isTimed ? Infinity : DEFAULTS.states + forLongTrips);
  const instance = instanceOf(fleet, budget, thread);
  const best = new Incumbent(fleet.minimize);
  if (checked.from !== undefined) best.offer(readGivenPlan(checked.from, instance));

  const byDefault = Math.min(
    DEFAULTS.states,
    Math.max(DEFAULTS.leastStates, DEFAULTS.statesAMover * fleet.goals.length),
  );
  const enough = Math.min(budget.maxStates, checked.maxStates ?? (isTimed ? Infinity : byDefault));
  let obstruction: Obstruction | undefined;
  function* steps(): Method {
    obstruction = yield* run(instance, best, checked, enough);
  }
  const bestTrackOf = (mover: number): Track =>
    trackOf(instance, mover, (best.paths as TimedPath[])[mover]);
  function result(): FleetResult {
    if (obstruction) return explain(fleet, obstruction);
    if (!best.paths) return budget.stopped('fleet');
    const { sumOfCosts, ticks, lowerBound } = best;
    refuseHugeSum(sumOfCosts);
    const status = best.cost === lowerBound ? 'solved' : 'feasible';
    const tracks = best.paths.map((_, mover) => bestTrackOf(mover));
    return { kind: 'fleet', status, sumOfCosts, ticks, lowerBound, tracks };
  }
  return { instance, best, steps: steps(), result, trackOf: bestTrackOf };
}

/** Searches until the answer is settled, or good enough, or there is a plan after `enough` states. */
function* run(
  instance: Instance,
  best: Incumbent,
  { gap, seed }: CheckedFleetOptions,
  enough: number,
): Generator<void, Obstruction | undefined, void> {
  const { budget, leastCosts, minimize } = instance;
  const report = reporterOf(budget, best, enough);
  const surveying = survey(instance);
  for (let step = surveying.next(); ; step = surveying.next()) {
    if (step.done && step.value) return step.value;
    if (step.done) break;
    if (!budget.take(0) || !budget.inTime()) return undefined;
    report();
    yield;
  }
  refuseHugeSum(boundOf(leastCosts, 'sumOfCosts'));
  best.raiseBound(boundOf(leastCosts, minimize));

  const horizon = Math.min(enough, budget.timeLimit * WORK.statesAMillisecond);
  const searching = search(instance, best, new Random(seed), horizon);
  let msToKeep: number | undefined;
  for (; !searching.next().done; yield) {
    if (best.deadlocked) return { reason: 'deadlock', movers: best.deadlocked };
    refuseHugeSum(best.lowerBound);
    report();
    if (!budget.take(0) || !budget.inTime()) break;
    if (!best.paths) continue;
    msToKeep ??= MS_A_STEP * best.paths.reduce((steps, path) => steps + path.cells.length, 0);
    const isGoodEnough = gap === Infinity || best.cost <= (1 + gap) * best.lowerBound;
    if (isGoodEnough || budget.states >= enough || budget.msLeft <= msToKeep) break;
  }
  if (best.paths) report(true);
  return undefined;
}

/** Past 2^53 a sum is rounded, so neither the figure nor a proof about it could be trusted. */
function refuseHugeSum(sumOfCosts: number): void {
  if (sumOfCosts <= Number.MAX_SAFE_INTEGER) return;
  const cause = 'the sum of their costs passes 2^53 - 1, beyond which it cannot be counted exactly';
  throw tooLarge('movers', `${cause}; use shorter waits or steps, or plan fewer movers at once`);
}

/** Reports now and then, and at once when there is a first plan. */
function reporterOf(budget: Budget, best: Incumbent, enough: number): (isLast?: boolean) => void {
  let next = STATES_BETWEEN_REPORTS;
  let [cost, lowerBound] = [Infinity, 0];
  return (isLast = false) => {
    const isNews = best.cost < cost || best.lowerBound > lowerBound;
    const isFirst = cost === Infinity && best.cost < cost;
    if (!(isFirst || (isLast && isNews) || budget.states >= next)) return;
    next = budget.states + STATES_BETWEEN_REPORTS;
    [cost, lowerBound] = [best.cost, best.lowerBound];
    const isTimed = budget.timeLimit < Infinity;
    const total = isTimed ? budget.timeLimit : best.paths ? enough : budget.maxStates;
    const done = Math.min(total, isTimed ? Math.round(total - budget.msLeft) : budget.states);
    budget.report({
      phase: best.paths ? 'improving the plan' : 'looking for a first plan',
      done,
      ...(total < Infinity && { total }),
      ...(best.paths && { cost, lowerBound }),
    });
  };
}
