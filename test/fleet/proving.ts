/** Runs a method alone, so that no other can hide a fault of its own. */
import { DistanceTables } from '../../src/fleet/distance-tables.js';
import { ALL_REASONING, prove } from '../../src/fleet/exact/prover.js';
import type { Reasoning } from '../../src/fleet/exact/conflicts/splits.js';
import { Incumbent, type Instance, type Method, type TimedPath } from '../../src/fleet/instance.js';
import { graphOf } from '../../src/space/graph.js';
import { cellAt } from '../../src/model/grid/data.js';
import { readGrid } from '../../src/model/grid/grid.js';
import { readOptions } from '../../src/model/read/options.js';
import { Budget } from '../../src/search/budget.js';
import { withTimetable } from '../../src/timed/timetable.js';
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
  const { movers, diagonals = 'never', minimize = 'sumOfCosts' } = problem;
  const grid = readGrid(problem.grid);
  const { width } = grid.size;
  const graph = graphOf(grid, diagonals);
  const starts = Int32Array.from(movers, ({ start }) => start.y * width + start.x);
  const goals = Int32Array.from(movers, ({ goal }) => goal.y * width + goal.x);
  const budget = new Budget(readOptions({ maxStates }));
  const tables = new DistanceTables(graph, goals, () => {});
  const leastCosts = Float64Array.from(starts, (start, mover) => tables.of(mover)[start]);
  if (leastCosts.includes(tables.far)) return undefined;

  const best = new Incumbent(minimize);
  withTimetable(grid, (rules) => {
    const timetable = grid.rules || grid.terrain.opensAt ? rules : undefined;
    const instance = {
      grid,
      graph,
      timetable,
      starts,
      goals,
      minimize,
      tables,
      leastCosts,
      budget,
    };
    const method = methodFor(instance, best);
    while (!method.next().done && !budget.ended);
  });
  const cellsByTick = ({ cells, ticks }: TimedPath) =>
    cells.flatMap((cell, i) =>
      Array((ticks[i + 1] ?? ticks[i] + 1) - ticks[i]).fill(cellAt(cell, width)),
    );
  return Object.assign(best, {
    states: budget.states,
    plan: () => (best.paths ?? []).map(cellsByTick),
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
