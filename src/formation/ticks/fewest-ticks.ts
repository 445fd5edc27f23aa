/**
 * The fewest ticks: the least horizon at which the time-expanded grid carries a unit of flow from
 * every source to a sink (Yu and LaValle, 2013).
 *
 * The fewest-moves plan is the first upper bound. To try a horizon, all routes that arrive in time
 * are kept and the other pieces are placed one by one. A piece that does not fit proves the horizon
 * too low, so it rises, and all that has been placed stays. The first horizon is a matching's lower
 * bound, which is tight unless crowds hold each other up; behind a narrow door, the bound and the
 * first routes come from the door instead. At the end, routes with detours get one try at a shorter way.
 */
import { counted } from '../../model/text.js';
import type { Budget } from '../../search/budget.js';
import { firstBound, leastTicks } from './bottleneck.js';
import { findDoor } from './door.js';
import { type Flow, movesOf } from '../moves/flow.js';
import { Occupancy } from './occupancy.js';
import { hold, report } from '../progress.js';
import { queueAtDoor } from './queue-at-door.js';
import { type Place, Rerouter, type Setting } from './reroute.js';
import { arrivalOf, movesIn, type Route, ticksOf } from '../routes.js';
import { schedule } from '../moves/schedule.js';
import type { Task } from '../task.js';

/** An occupancy table holds two events for a move, and room for more. */
const STATES_PER_MOVE = 2;

/** Behind a door, a plan this near to the fewest moves is not searched for detours. */
const GOOD_ENOUGH = 1.02;
const LEAST_SHORTENING_EFFORT = 200_000;

/** Routes from the sources to the sinks, and if asked for, the proof that none arrive sooner. */
export function findFewestTicks(
  task: Task,
  flow: Flow,
  budget: Budget,
  wantsCut: boolean,
): { routes: readonly Route[]; cut?: Place[] } {
  hold(budget, STATES_PER_MOVE * movesOf(flow));
  const fewestMoves = Array.from(
    schedule(task.sources, flow, task.network, budget),
    ({ start, steps }) => ({ start, steps: steps.slice() }),
  );
  const setting = { task, potentials: flow.potentials, budget };
  const { routes, cut } = hasten(fewestMoves, setting, wantsCut);
  if (!wantsCut || cut) return { routes, cut };
  if (ticksOf(routes) === 0) return { routes, cut: [] };
  // A bound settled it, so no search has failed yet.
  return { routes, cut: new Placement(routes, ticksOf(routes) - 1, setting).placeAll(true)?.cut };
}

function hasten(
  first: readonly Route[],
  setting: Setting,
  wantsCut: boolean,
): { routes: readonly Route[]; cut?: Place[] } {
  const start = startOf(first, setting, wantsCut);
  const isGood = (routes: readonly Route[]): boolean =>
    start.isBehindDoor && movesIn(routes) <= GOOD_ENOUGH * movesIn(first);
  const isComplete = start.routes.length === first.length;
  if (isComplete && ticksOf(start.routes) <= start.low && isGood(start.routes)) return start;
  let routes = first;
  let high = ticksOf(routes);
  let { low, horizon, rate } = start;
  let placement: Placement | undefined;
  let best: Placement | undefined;
  let failure: Failure | undefined;
  for (let stepDown = 1; low < high;) {
    horizon = Math.max(low, Math.min(horizon, high - 1));
    placement ??= new Placement(best ? routes : start.routes, horizon, setting);
    const [unplaced, rise] = [placement.unplacedCount, horizon - placement.horizon];
    placement.horizon = horizon;
    const failed = placement.placeAll(wantsCut);
    if (failed) {
      [failure, low] = [failed, horizon + 1];
      // Each failure costs a search of all that a piece can reach, so aim at the last one.
      if (rise > 0) rate = Math.max(1, (unplaced - placement.unplacedCount) / rise);
      horizon += Math.min(
        Math.ceil(placement.unplacedCount / rate) - 1,
        start.isBehindDoor ? Infinity : 2 * rise,
      );
    } else {
      [best, routes, placement] = [placement, placement.routes(), undefined];
      high = ticksOf(routes);
      horizon = Math.max(high - stepDown, (low + high) >> 1);
      stepDown *= 2;
    }
  }
  if (best && !isGood(routes)) routes = best.finish(start.isBehindDoor);
  return { routes, cut: failure?.cut };
}

interface Start {
  /** Not every source need have one. */
  readonly routes: readonly Route[];
  /** No plan takes fewer ticks. */
  readonly low: number;
  /** The one to try first. */
  readonly horizon: number;
  /** How many more pieces each further tick is expected to let through. */
  readonly rate: number;
  readonly isBehindDoor: boolean;
}

function startOf(
  routes: readonly Route[],
  { task, potentials, budget }: Setting,
  wantsCut: boolean,
): Start {
  const high = ticksOf(routes);
  const walk = firstBound(task, potentials);
  const door = walk < high ? findDoor(task, walk, budget) : undefined;
  if (!door) {
    const low = leastTicks(task, routes, walk, budget);
    return { routes, low, horizon: low, rate: Infinity, isBehindDoor: false };
  }
  // The cut comes from a search that fails, which is quickest before the horizon rises.
  const low = door.leastTicks - Number(wantsCut);
  const rate = door.cells.length;
  // In single file, the fewest moves are already about the quickest.
  const first =
    rate === 1 || door.leastTicks >= high
      ? { routes, ticks: high - 1 }
      : queueAtDoor(task, { ...door, leastTicks: low }, routes, budget);
  return { routes: first.routes, low, horizon: first.ticks, rate, isBehindDoor: true };
}

interface Failure {
  readonly cut?: Place[];
}

/** The routes that arrive by a horizon, and the sources that still need one. */
class Placement {
  horizon: number;
  readonly #setting: Setting;
  readonly #table: Occupancy;
  readonly #rerouter: Rerouter;
  readonly #unplaced: number[];
  readonly #latecomers: number;

  constructor(routes: readonly Route[], horizon: number, setting: Setting) {
    const punctual = routes.filter((route) => arrivalOf(route) <= horizon);
    this.horizon = horizon;
    this.#setting = setting;
    this.#table = new Occupancy(setting.task.network, punctual);
    this.#rerouter = new Rerouter(this.#table, setting);
    const placed = new Set(punctual.map(({ start }) => start));
    const starts = new Set([...routes.map(({ start }) => start), ...setting.task.sources]);
    this.#unplaced = [...starts].filter((start) => !placed.has(start));
    this.#latecomers = this.#unplaced.length;
  }

  get unplacedCount(): number {
    return this.#unplaced.length;
  }

  /** Gives up as soon as one source does not fit. */
  placeAll(wantsCut: boolean): Failure | undefined {
    const phase = `Trying ${counted(this.horizon, 'tick')}`;
    for (const unplaced = this.#unplaced; ; unplaced.pop()) {
      report(this.#setting.budget, phase, this.#latecomers - unplaced.length, this.#latecomers);
      if (unplaced.length === 0) return undefined;
      let cut: Place[] | undefined;
      const onFailure = wantsCut ? (): unknown => (cut = this.#cut()) : undefined;
      if (
        !this.#rerouter.place(
          { cell: unplaced[unplaced.length - 1], tick: 0 },
          this.horizon,
          onFailure,
        )
      )
        return { cut };
    }
  }

  routes(): Route[] {
    return Array.from(this.#setting.task.sources, (source) => this.#table.routeFrom(source));
  }

  /** One place on each route, and the start of each other source but the one that did not fit. */
  #cut(): Place[] {
    const unplaced = new Set(this.#unplaced);
    return Array.from(this.#setting.task.sources)
      .filter((source) => source !== this.#unplaced.at(-1))
      .map((cell) => (unplaced.has(cell) ? { cell, tick: 0 } : this.#rerouter.crossingOf(cell)));
  }

  /** The finished routes, without the detours that later changes have made needless. */
  finish(isBehindDoor: boolean): Route[] {
    const { budget } = this.#setting;
    const rerouter = this.#rerouter;
    const worstFirst = this.routes()
      .map((route) => ({ start: route.start, waste: rerouter.wasteOfRoute(route) }))
      .filter(({ waste }) => waste > 0)
      .sort((a, b) => b.waste - a.waste);
    // In a tight crowd most detours are needed, so this gets no more effort than placing took.
    // Behind a door nearly all are, and the effort went into searches that failed.
    const mostEffort =
      rerouter.effort + Math.max(isBehindDoor ? 0 : rerouter.effort, LEAST_SHORTENING_EFFORT);
    worstFirst.forEach(({ start }, index) => {
      if (rerouter.effort < mostEffort)
        rerouter.shorten(this.#table.routeFrom(start), this.horizon);
      report(budget, 'Removing detours', index + 1, worstFirst.length);
    });
    return this.routes();
  }
}
