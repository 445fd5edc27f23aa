/**
 * No one method is best for every fleet, so several take turns, each with a share of the work that
 * follows how it is doing. Turns are counted in states and never timed, so every run is alike.
 */
import type { Random } from '../search/random.js';
import { Attempts } from './attempts.js';
import { prove } from './exact/prover.js';
import { FreshPlans } from './fresh-plans.js';
import type { Incumbent, Instance, Method } from './instance.js';
import { improveByGroups } from './repair/lns.js';
import { statesOfTick } from './stepwise/lacam.js';
import { boundOf, tightenBounds } from './survey.js';
import { GUIDES, SHARES, WORK } from './tuning.js';

interface Runner {
  readonly method: Generator<void, unknown, void>;
  readonly share: () => number;
  /** The states that it has taken. */
  spent?: number;
}

/**
 * Ends only when every method has. The caller decides when the answer is good enough, and expects
 * to stop at `horizon` states.
 */
export function* search(
  instance: Instance,
  best: Incumbent,
  random: Random,
  horizon: number,
): Method {
  const { budget, goals, graph, space, leastCosts, timetable } = instance;
  const attempts = new Attempts(instance, best, random);
  const hasPlan = (): boolean => best.paths !== undefined;
  const isFew = goals.length <= SHARES.fewMovers;

  // Without time rules this is nearly always enough, and no other method need be set up.
  const first = { method: attempts.first(), share: () => 1 };
  const ticks = SHARES.headStartTrips * boundOf(leastCosts, 'ticks') + SHARES.headStartTicks;
  const headStart = Math.min(ticks * statesOfTick(goals.length), budget.maxStates / 2);
  const later = budget.states + (timetable && isFew ? 0 : headStart);
  yield* takeTurns(instance, [first], () => hasPlan() || budget.states >= later);

  // The exact methods need tables of the whole grid, and one such table is made without a pause.
  const hasTime =
    budget.timeLimit * WORK.statesAMillisecond >= SHARES.statesAStateToProve * space.stateCount;
  const mayProve = graph.walls.length <= GUIDES.mostCells || hasTime;
  // Every thread would try the same proof.
  const provers = mayProve && instance.thread.index === 0 ? [prove(instance, best)] : [];
  if (mayProve) yield* tightenBounds(instance, best);
  const seekers = [
    first,
    { method: attempts.orders(), share: () => 1 },
    { method: attempts.restarts(), share: () => SHARES.restarts },
    { method: attempts.negotiations(), share: () => SHARES.negotiations },
    { method: attempts.complete(), share: () => 1 },
  ];
  const proving = provers.map((method) => ({
    method,
    share: () => (isFew ? SHARES.proofOfFew : 1),
  }));
  yield* takeTurns(instance, [...seekers, ...proving], hasPlan);
  // Frees their configurations.
  for (const { method } of seekers) method.return(undefined);
  yield* improve(instance, best, { attempts, random, horizon, provers });
}

function improve(
  instance: Instance,
  best: Incumbent,
  { provers, ...parts }: { attempts: Attempts; random: Random; horizon: number; provers: Method[] },
): Method {
  const { budget, goals, minimize } = instance;
  let [cost, improvedAt] = [best.cost, budget.states];
  // To finish a tick sooner, a good part of the fleet must.
  const weight = minimize === 'ticks' ? goals.length / 4 : 1;
  const isProvable = (): boolean =>
    weight * (best.cost - best.lowerBound) <= SHARES.provableGap ||
    goals.length <= SHARES.fewMovers;
  const mender: Runner = {
    method: improveByGroups(instance, best, parts.random),
    share() {
      if (best.cost < cost) [cost, improvedAt] = [best.cost, budget.states];
      const hope = SHARES.patience / (SHARES.patience + budget.states - improvedAt);
      return isProvable() ? Math.max(SHARES.leastForMending, hope) : 1;
    },
  };
  const fresh = new FreshPlans({ instance, best, ...parts, mended: () => mender.spent ?? 0 });
  const freshShare = (): number =>
    fresh.isEager && !isProvable() ? SHARES.eagerFreshPlans : SHARES.laterFreshPlans;
  const proofShare = (): number => (isProvable() ? SHARES.proofInReach : SHARES.proofOutOfReach);
  return takeTurns(instance, [
    { method: fresh.run(), share: freshShare },
    mender,
    ...provers.map((method) => ({ method, share: proofShare })),
  ]);
}

function* takeTurns(
  { budget }: Instance,
  runners: readonly Runner[],
  isOver?: () => boolean,
): Method {
  // A turn that began at `began` lasts for its work over the runner's share, and the first to end
  // goes next. The share is read afresh, or one turn at a small share would bar a runner for long.
  const turns = new Map(runners.map((runner) => [runner, { began: 0, work: 0 }]));
  for (let now = 0; turns.size > 0 && !isOver?.();) {
    let [next, least] = [runners[0], Infinity];
    for (const [runner, { began, work }] of turns) {
      const end = began + work / runner.share();
      if (end < least) [next, least] = [runner, end];
    }
    now = Math.max(now, least);
    const before = budget.states;
    let isDone = false;
    while (!isDone && budget.states - before < SHARES.turn && !isOver?.()) {
      isDone = next.method.next().done === true;
      budget.take();
      yield;
    }
    next.spent = (next.spent ?? 0) + budget.states - before;
    if (isDone) turns.delete(next);
    else turns.set(next, { began: now, work: budget.states - before });
  }
}
