/**
 * The fewest ticks: the least horizon at which the time-expanded grid carries a unit of flow from
 * every source to a sink (Yu and LaValle, 2013).
 *
 * The fewest-moves plan is the first upper bound, and a matching gives a lower one that is tight
 * unless crowds hold each other up. A horizon between them is tried by keeping all routes that
 * arrive in time and placing the other pieces one by one. If one does not fit, the horizon is too
 * low, and the routes found so far still serve for a higher one.
 */
import type { CheckedFormation } from '../model/read-problems.js';
import type { SolvedFormation } from '../model/result-types.js';
import { counted } from '../model/text.js';
import { leastTicks } from './bottleneck.js';
import { findFlow } from './coarse-to-fine.js';
import { movesOf } from './flow.js';
import type { Meter } from './meter.js';
import { replay } from './replay.js';
import { Rerouter } from './reroute.js';
import { arrivalOf, type Route, ticksOf, writePlan } from './routes.js';
import { schedule } from './schedule.js';
import type { Task } from './task.js';
import { Timetable } from './timetable.js';

/** A timetable holds two events for a move, and room for more. */
const STATES_PER_MOVE = 2;

interface Attempt {
  readonly table: Timetable;
  /** The sources that the timetable lacks. */
  readonly unplaced: number[];
}

export function planFewestTicks(
  { pieces }: CheckedFormation,
  task: Task,
  meter: Meter,
): SolvedFormation {
  const flow = findFlow(task, meter);
  meter.hold(STATES_PER_MOVE * movesOf(flow));
  const fewestMoves = [...schedule(task.sources, flow, task.board, meter)];
  const routes = hasten(fewestMoves, task, flow.potentials, meter);
  return writePlan(replay(routes, task), pieces, task.board, meter);
}

/** Tries horizons upward from the bound in growing strides, then halves the gap that is left. */
function hasten(routes: Route[], task: Task, potentials: Int32Array, meter: Meter): Route[] {
  let best = routes;
  let low = leastTicks(task, routes, potentials, meter);
  let failed: Attempt | undefined;
  for (let stride = 1; low < ticksOf(best); stride *= 2) {
    const horizon = Math.min(low + stride - 1, (low + ticksOf(best) - 1) >> 1);
    const attempt = warmStart(best, failed, horizon, task);
    if (attempt === failed) failed = undefined;
    if (complete(attempt, horizon, task, potentials, meter)) {
      best = routes.map(({ start }) => attempt.table.routeFrom(start));
    } else {
      failed = attempt;
      low = horizon + 1;
    }
  }
  return best;
}

/** The last failure, or the best plan without its latecomers, whichever lacks fewer pieces. */
function warmStart(
  best: Route[],
  failed: Attempt | undefined,
  horizon: number,
  task: Task,
): Attempt {
  const late = best.filter((route) => arrivalOf(route) > horizon);
  if (failed && failed.unplaced.length < late.length) return failed;
  const punctual = best.filter((route) => arrivalOf(route) <= horizon);
  return { table: new Timetable(task.board, punctual), unplaced: late.map(({ start }) => start) };
}

function complete(
  { table, unplaced }: Attempt,
  horizon: number,
  task: Task,
  potentials: Int32Array,
  meter: Meter,
): boolean {
  const rerouter = new Rerouter(task, potentials, table, horizon, meter);
  const phase = `Trying ${counted(horizon, 'tick')}`;
  for (const total = unplaced.length; ; unplaced.pop()) {
    meter.report(phase, total - unplaced.length, total);
    if (unplaced.length === 0) return true;
    if (!rerouter.place(unplaced[unplaced.length - 1])) return false;
  }
}
