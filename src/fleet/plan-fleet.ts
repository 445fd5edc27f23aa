import { graphOf } from '../space/graph.js';
import { cellAt } from '../model/grid/data.js';
import {
  type CheckedFleet,
  type CheckedFleetOptions,
  type FleetOptions,
  type FleetProblem,
  type FleetResult,
  readFleetOptions,
  readFleetProblem,
} from '../model/kinds/fleet.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import type { Track } from '../model/plan/track-types.js';
import { Budget } from '../search/budget.js';
import { type Timetable, withTimetable } from '../timed/timetable.js';
import { DistanceTables } from './distance-tables.js';
import { explain } from './explain.js';
import { Incumbent, type Instance, type TimedPath } from './instance.js';
import { search } from './portfolio.js';
import { Random } from '../search/random.js';
import { type Obstruction, survey } from './survey.js';

/** About ten seconds. With no limit given, this much may go into finding a plan at all. */
const DEFAULT_MAX_STATES = 60_000_000;
/** With no limit given, bettering a plan ends at about a second for 100 movers, or fewer. */
const STATES_A_MOVER = 60_000;
const LEAST_STATES = 6_000_000;

const STATES_BETWEEN_REPORTS = 300_000;
/** The time to keep back for writing the tracks, for each step of the plan. */
const MS_A_STEP = 0.0001;

/** Plans all movers together: a first plan fast, then better ones until one is proved the best. */
export function planFleet(problem: FleetProblem, options?: FleetOptions): FleetResult {
  const fleet = readFleetProblem(problem);
  const checked = readFleetOptions(options);
  const { rules, terrain } = fleet.grid;
  if (!rules && !terrain.opensAt) return plan(fleet, checked, undefined);
  return withTimetable(fleet.grid, (timetable) => plan(fleet, checked, timetable));
}

function plan(
  fleet: CheckedFleet,
  options: CheckedFleetOptions,
  timetable: Timetable | undefined,
): FleetResult {
  const { grid, starts, goals, minimize } = fleet;
  const isTimed = (options.timeLimit ?? Infinity) < Infinity;
  const budget = new Budget(options, isTimed ? Infinity : DEFAULT_MAX_STATES);
  const graph = graphOf(grid, fleet.diagonals);
  const tables = new DistanceTables(graph, goals, (cells) => budget.take(cells >> 3));
  const leastCosts = new Float64Array(goals.length);
  const instance = { grid, graph, timetable, starts, goals, minimize, tables, leastCosts, budget };
  const best = new Incumbent(minimize);

  const byDefault = Math.max(LEAST_STATES, STATES_A_MOVER * goals.length);
  const enough = Math.min(budget.maxStates, options.maxStates ?? (isTimed ? Infinity : byDefault));
  const obstruction = run(instance, best, options, enough);
  if (obstruction) return explain(fleet, obstruction);
  if (!best.paths) return budget.stopped('fleet');

  const { sumOfCosts, ticks, lowerBound } = best;
  const status = best.cost === lowerBound ? 'solved' : 'feasible';
  const tracks = best.paths.map((path) => trackOf(path, graph.width));
  return { kind: 'fleet', status, sumOfCosts, ticks, lowerBound, tracks };
}

/** Searches until the answer is settled, or good enough, or there is a plan after `enough` states. */
function run(
  instance: Instance,
  best: Incumbent,
  { gap, seed }: CheckedFleetOptions,
  enough: number,
): Obstruction | undefined {
  const { budget, leastCosts, minimize } = instance;
  const report = reporterOf(budget, best, enough);
  const surveying = survey(instance);
  for (let step = surveying.next(); ; step = surveying.next()) {
    if (step.done && step.value) return step.value;
    if (step.done) break;
    if (!budget.take(0) || !budget.inTime()) return undefined;
    report();
  }
  const add = minimize === 'ticks' ? Math.max : (a: number, b: number): number => a + b;
  best.raiseBound(leastCosts.reduce((bound, least) => add(bound, least), 0));

  const searching = search(instance, best, new Random(seed));
  let msToKeep: number | undefined;
  while (!searching.next().done) {
    report();
    if (best.deadlocked) return { reason: 'deadlock', movers: best.deadlocked };
    if (!budget.take(0) || !budget.inTime()) break;
    if (!best.paths) continue;
    msToKeep ??= MS_A_STEP * best.paths.reduce((steps, path) => steps + path.cells.length, 0);
    const isGoodEnough = gap === Infinity || best.cost <= (1 + gap) * best.lowerBound;
    if (isGoodEnough || budget.states >= enough || budget.msLeft <= msToKeep) break;
  }
  if (best.paths) report(true);
  return undefined;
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

function trackOf({ cells, ticks }: TimedPath, width: number): Track {
  const builder = new TrackBuilder(cellAt(cells[0], width));
  for (let i = 1; i < cells.length; i++) {
    const dx = (cells[i] % width) - (cells[i - 1] % width);
    builder.wait(ticks[i] - ticks[i - 1] - 1);
    builder.move(dx, Math.sign(cells[i] - cells[i - 1] - dx));
  }
  return builder.track;
}
