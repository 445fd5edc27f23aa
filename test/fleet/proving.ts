/** Runs a method alone, so that no other can hide a fault of its own. */
import { ALL_REASONING, prove } from '../../src/fleet/exact/prover.js';
import type { Reasoning } from '../../src/fleet/exact/conflicts/splits.js';
import {
  Incumbent,
  type Instance,
  instanceOf,
  type Method,
  startStateOf,
} from '../../src/fleet/instance.js';
import { trackOf } from '../../src/fleet/tracks.js';
import { cellAt } from '../../src/model/grid/data.js';
import { readFleetProblem } from '../../src/model/kinds/fleet.js';
import { readOptions } from '../../src/model/read/options.js';
import { Budget } from '../../src/search/budget.js';
import type { TimedPath } from '../../src/timed/path.js';
import type { SmallFleet } from './small-fleets.js';

interface Settings extends Partial<Reasoning> {
  maxStates?: number;
  /** A legal plan that is known beforehand. */
  known?: readonly TimedPath[];
}

/** Runs one method until it ends or the budget does; undefined if walls keep a mover from its goal. */
export function runAlone(
  problem: SmallFleet,
  methodFor: (instance: Instance, best: Incumbent) => Method,
  maxStates = 1e7,
) {
  const budget = new Budget(readOptions({ maxStates }));
  const instance = instanceOf(readFleetProblem(problem), budget);
  const { tables, leastCosts, graph } = instance;
  leastCosts.set(leastCosts.map((_, mover) => tables.of(mover)[startStateOf(instance, mover)]));
  if (leastCosts.includes(tables.far)) return undefined;

  const best = new Incumbent(instance.minimize);
  const method = methodFor(instance, best);
  while (!method.next().done && !budget.ended);
  const cellsByTick = ({ cells, ticks }: TimedPath) =>
    Array.from(cells).flatMap((cell, i) =>
      Array((ticks[i + 1] ?? ticks[i] + 1) - ticks[i]).fill(cellAt(cell, graph.width)),
    );
  return Object.assign(best, {
    states: budget.states,
    plan: () => (best.paths ?? []).map(cellsByTick),
    /** With no claim but the plan and its figures. */
    result: () => ({
      kind: 'fleet' as const,
      status: best.cost === 0 ? ('solved' as const) : ('feasible' as const),
      sumOfCosts: best.sumOfCosts,
      ticks: best.ticks,
      lowerBound: 0,
      tracks: (best.paths ?? []).map((path, mover) => trackOf(instance, mover, path)),
    }),
  });
}

/** What is proved within the budget. */
export function proved(problem: SmallFleet, { maxStates, known, ...reasoning }: Settings = {}) {
  const methodFor = (instance: Instance, best: Incumbent) => {
    if (known) best.offer(known);
    return prove(instance, best, { ...ALL_REASONING, ...reasoning });
  };
  return runAlone(problem, methodFor, maxStates);
}
