import { toRows } from '../model/grid/data.js';
import type { WithIterables } from '../model/grid/types.js';
import { type CheckedRoute, readRouteProblem } from '../model/kinds/route.js';
import { goalsAreWalls } from '../model/plan/outcomes.js';
import type { PlanOptions, RouteProblem } from '../model/problem-types.js';
import { type CheckedOptions, readOptions } from '../model/read/options.js';
import type { RouteCertificate, RouteResult } from '../model/result-types.js';
import { aborted, Budget } from '../search/budget.js';
import { type Timetable, withTimetable } from '../timed/timetable.js';
import { explainFailure, nowhereToStay, startBlocked } from './explain-failure.js';
import { routeInFewLines } from './few-lines.js';
import { solvedRoute } from './findings.js';
import { hasOnlyOpenings, openingArrivals, openingRoute } from './opening/queries.js';
import { fullQuery, timedRoute } from './timed/queries.js';

/**
 * The earliest arrival of one mover among walls, opening times, costs, closures and moving
 * obstacles, with a track that achieves it.
 */
export function planRoute(
  problem: WithIterables<RouteProblem, 'goal'>,
  options?: PlanOptions,
): RouteResult {
  const route = readRouteProblem(problem);
  const checkedOptions = readOptions(options);
  if (checkedOptions.signal?.aborted) return aborted('route');
  return withTimetable(route.grid, (timetable) => planIn(timetable, route, checkedOptions));
}

function planIn(timetable: Timetable, route: CheckedRoute, options: CheckedOptions): RouteResult {
  if (!timetable.isFree(route.start, route.startTime)) return startBlocked(route);
  const distinct = [...new Set(route.goals)];
  const free = distinct.filter((goal) => !route.grid.terrain.walls[goal]);
  if (free.length === 0) return goalsAreWalls('route', distinct.length);
  const endsFree = (goal: number): boolean => timetable.freeForGoodFrom(goal) < Infinity;
  const goals = route.stay ? free.filter(endsFree) : free;
  if (goals.length === 0) return nowhereToStay();

  const isSimple = hasOnlyOpenings(route);
  const finding = isSimple
    ? openingRoute(route, goals, new Budget(options))
    : ((goals.length === 1 ? routeInFewLines(route, goals[0]) : undefined) ??
      timedRoute(fullQuery(route, timetable, options), goals, route.stay));
  if (finding.end !== 'goal') return explainFailure(route, free, finding);
  const { track, goal, arrival } = finding;
  const result = solvedRoute(track, goal, arrival, timetable);
  if (options.certificate && isSimple) result.certificate = certify(route, arrival);
  return result;
}

/** Every cell's earliest tick, clipped at the answer. */
function certify(route: CheckedRoute, arrival: number): RouteCertificate {
  const labels = new Float64Array(route.grid.terrain.walls.length).fill(arrival);
  const reached = openingArrivals(route, arrival, new Budget(readOptions(undefined)));
  if (reached.end === 'exhausted')
    reached.cells.forEach((cell, i) => (labels[cell] = reached.ticks[i]));
  return { labels: toRows(labels, route.grid.size) };
}
