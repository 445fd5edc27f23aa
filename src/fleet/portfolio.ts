/**
 * No one method is best for every fleet, so several take turns, each with a share of the work that
 * follows how it is doing. Turns are counted in states and never timed, so every run is alike.
 */
import { Attempts } from './attempts.js';
import { prove } from './exact/prover.js';
import type { Incumbent, Instance, Method } from './instance.js';
import type { Random } from '../search/random.js';
import { improveByGroups } from './repair/lns.js';
import { statesATick } from './stepwise/lacam.js';
import { tightenBounds } from './survey.js';

/** A proof is rarely in reach when the best plan is further than this above the bound. */
const PROVABLE_GAP = 150;
/** States without a better plan, after which a method's share is halved. */
const PATIENCE = 500_000;
/** So few movers are best left to the exact methods. */
const FEW = 10;
const TURN = 5_000;

interface Runner {
  readonly method: Method;
  readonly share: () => number;
}

/** Ends only when every method has. The caller decides when the answer is good enough. */
export function* search(instance: Instance, best: Incumbent, random: Random): Method {
  const { budget, goals, leastCosts, timetable } = instance;
  const attempts = new Attempts(instance, best, random);
  const prover = prove(instance, best);

  const complete = attempts.complete();
  const hasPlan = (): boolean => best.paths !== undefined;
  // Without time rules this is nearly always enough, and no other method need be set up.
  const ticks = 6 * leastCosts.reduce((most, least) => Math.max(most, least), 0) + 200;
  const headStart = Math.min(ticks * statesATick(goals.length), 0.6 * budget.maxStates);
  const later = budget.states + (timetable ? 0 : headStart);
  yield* takeTurns(
    instance,
    [{ method: complete, share: () => 1 }],
    () => hasPlan() || budget.states >= later,
  );
  yield* tightenBounds(instance, best);
  yield* takeTurns(
    instance,
    [
      { method: attempts.orders(), share: () => 1 },
      { method: attempts.restarts(), share: () => 2 },
      { method: prover, share: () => (goals.length <= FEW ? 10 : 1) },
      { method: complete, share: () => 1 },
    ],
    hasPlan,
  );
  // Frees its configurations.
  complete.return();

  let [cost, improvedAt, misses] = [best.cost, budget.states, 0];
  // To finish a tick sooner, a good part of the fleet must.
  const weight = instance.minimize === 'ticks' ? goals.length / 4 : 1;
  const isProvable = (): boolean =>
    weight * (best.cost - best.lowerBound) <= PROVABLE_GAP || goals.length <= FEW;
  const improverShare = (): number => {
    if (best.cost < cost) [cost, improvedAt] = [best.cost, budget.states];
    return isProvable() ? Math.max(0.1, PATIENCE / (PATIENCE + budget.states - improvedAt)) : 1;
  };
  // A fresh plan throws away what was gained on the old one, so the fresh ones come first.
  function* freshPlans(): Method {
    for (let round = 0; ; round++) {
      const isBetter = yield* attempts.better(round);
      const isClose = best.cost <= 1.05 * best.lowerBound || isProvable();
      misses += isClose ? 3 : isBetter || round === 0 ? 0 : 1;
    }
  }
  yield* takeTurns(instance, [
    { method: freshPlans(), share: () => 8 / (1 + 3 * misses * misses * misses) },
    { method: improveByGroups(instance, best, random), share: improverShare },
    { method: prover, share: () => (isProvable() ? 2 : 0.08) },
  ]);
}

function* takeTurns(
  { budget }: Instance,
  runners: readonly Runner[],
  isOver?: () => boolean,
): Method {
  // The work that each has done, over its share. The one that is furthest behind goes next.
  const debts = new Map(runners.map((runner) => [runner, 0]));
  while (debts.size > 0 && !isOver?.()) {
    let [next, least] = [runners[0], Infinity];
    for (const [runner, debt] of debts) if (debt < least) [next, least] = [runner, debt];
    const before = budget.states;
    let isDone = false;
    while (!isDone && budget.states - before < TURN && !isOver?.()) {
      isDone = next.method.next().done === true;
      budget.take();
      yield;
    }
    if (isDone) debts.delete(next);
    else debts.set(next, least + (budget.states - before) / next.share());
  }
}
