/**
 * Leads each mover along one route, with no table of the whole map. It knows only a window round the
 * mover: the steps from each spot there to a waypoint a little further on the route. Near that
 * waypoint it takes the next. So a mover needs 2 KB, whatever the size of the map.
 *
 * A window is narrower than a tile, so a spot's place in its tile can stand for the spot. The floor
 * must be one of chosen tiles.
 */
import type { Budget } from '../../../search/budget.js';
import { LINK } from '../../../space/space.js';
import { ROUTES, WORK } from '../../tuning.js';
import { columnOfPlace, type Floor, NONE, rowOfPlace, TILE_PLACES, TILE_SIDE } from '../floor.js';
import { AT_GOAL, type Guide } from './guide.js';
import type { Router } from './router.js';

const PLACE_MASK = TILE_PLACES - 1;
/** Leaves a rim of zeros, which nobody steps on. */
const WIDEST = TILE_SIDE - 2;
const MOVERS_A_SLICE = 2048;

// A window's sides, all included.
const LEFT = 0;
const TOP = 1;
const RIGHT = 2;
const BOTTOM = 3;
const SIDES = 4;

export interface RouteSetup {
  readonly floor: Floor;
  readonly goals: Int32Array;
  readonly router: Router;
  readonly budget: Budget;
  /** By mover, as cells. One that has none is given one. */
  readonly routes: readonly (Int32Array | undefined)[];
  /** Cells that no mover is led to. */
  readonly avoided?: ReadonlySet<number>;
}

export class RouteGuide implements Guide {
  readonly floor: Floor;
  readonly goals: Int32Array;
  readonly mask = PLACE_MASK;
  readonly tables: Uint16Array[];
  readonly linkEnds: Int32Array;

  readonly #setup: RouteSetup;
  readonly #routes: (Int32Array | undefined)[];
  /** By mover: the place of its waypoint on its route. */
  readonly #waypoints: Int32Array;
  readonly #windows: Int32Array;
  /** By mover: where it was when its window was last checked. */
  readonly #lastSpots: Int32Array;
  readonly #queue = new Int32Array(TILE_PLACES);

  constructor(setup: RouteSetup) {
    const { length } = setup.goals;
    const all = new Uint16Array(TILE_PLACES * length);
    this.floor = setup.floor;
    this.goals = setup.goals;
    this.tables = Array.from({ length }, (_, i) =>
      all.subarray(i * TILE_PLACES, (i + 1) * TILE_PLACES),
    );
    this.linkEnds = new Int32Array(length).fill(NONE);
    this.#setup = setup;
    this.#routes = Array.from({ length }, (_, mover) => setup.routes[mover]);
    this.#waypoints = new Int32Array(length).fill(NONE);
    this.#windows = new Int32Array(SIDES * length);
    this.#lastSpots = new Int32Array(length);
  }

  stepsLeft(mover: number, spot: number): number {
    const beyond = (this.#routes[mover] as Int32Array).length - 1 - this.#waypoints[mover];
    return beyond + AT_GOAL - this.tables[mover][spot & PLACE_MASK];
  }

  *follow(spots: Int32Array): Generator<void, boolean, void> {
    for (let mover = 0; mover < spots.length;) {
      const until = Math.min(spots.length, mover + MOVERS_A_SLICE);
      mover = this.#firstLost(spots, mover, until);
      if (mover < until && !(yield* this.#reroute(mover, spots[mover]))) return false;
      if (mover < spots.length) yield;
    }
    return true;
  }

  #firstLost(spots: Int32Array, mover: number, until: number): number {
    for (; mover < until; mover++) {
      if (spots[mover] === this.#lastSpots[mover]) continue;
      if (!this.#keepUp(mover, spots[mover])) break;
      this.#lastSpots[mover] = spots[mover];
    }
    return mover;
  }

  *#reroute(mover: number, spot: number): Generator<void, boolean, void> {
    const { router, avoided } = this.#setup;
    const { cells, spots } = this.floor;
    const isShut = (cell: number): boolean => spots[cell] === 0 || avoided?.has(cell) === true;
    this.#routes[mover] = yield* router.route(cells[spot], cells[this.goals[mover]], isShut);
    this.#waypoints[mover] = NONE;
    this.#lastSpots[mover] = 0;
    return this.#routes[mover] !== undefined && this.#keepUp(mover, spot);
  }

  /** Moves or widens the mover's window if it must. Returns false if it needs a new route. */
  #keepUp(mover: number, spot: number): boolean {
    const route = this.#routes[mover];
    if (route === undefined) return false;
    const cell = this.floor.cells[spot];
    const waypoint = this.#waypoints[mover];
    const isPastLink = spot === this.linkEnds[mover];
    this.linkEnds[mover] = NONE;
    if (waypoint === NONE) return cell === route[0] && this.#moveOn(mover, spot, 0);
    if (isPastLink) return this.#moveOn(mover, spot, waypoint + 1);

    const room = this.#roomAround(mover, cell);
    const steps = AT_GOAL - this.tables[mover][spot & PLACE_MASK];
    if (room < 0 || steps === AT_GOAL) return false;
    if (steps <= ROUTES.nearWaypoint && waypoint + 1 < route.length)
      return this.#moveOn(mover, spot, waypoint);
    if (room > 0) return true;
    this.#include(mover, cell);
    return this.#flood(mover, spot);
  }

  /** The cells between this one and the nearest side of the window; below 0 outside it. */
  #roomAround(mover: number, cell: number): number {
    const { width } = this.floor.graph;
    const windows = this.#windows;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const at = SIDES * mover;
    const across = Math.min(x - windows[at + LEFT], windows[at + RIGHT] - x);
    return Math.min(across, y - windows[at + TOP], windows[at + BOTTOM] - y);
  }

  /** A new window, that holds the mover and the route from `along` on, up to the first link. */
  #moveOn(mover: number, spot: number, along: number): boolean {
    const route = this.#routes[mover] as Int32Array;
    const last = Math.min(route.length - 1, along + ROUTES.stepsAWindow);
    const windows = this.#windows;
    windows[SIDES * mover + LEFT] = windows[SIDES * mover + TOP] = 2 ** 30 - 1;
    windows[SIDES * mover + RIGHT] = windows[SIDES * mover + BOTTOM] = 0;
    this.#include(mover, this.floor.cells[spot]);
    this.#include(mover, route[along]);
    while (along < last && !this.#isLink(route[along], route[along + 1]))
      this.#include(mover, route[++along]);
    this.#waypoints[mover] = along;
    if (along < last && route[along] === this.floor.cells[spot])
      this.linkEnds[mover] = this.floor.spots[route[along + 1]];
    return this.#flood(mover, spot);
  }

  #isLink(from: number, to: number): boolean {
    const { graph, spots, exits } = this.floor;
    if (graph.links.length === 0) return false;
    return exits.ways[exits.ends.indexOf(spots[to], exits.first[spots[from]])] === LINK;
  }

  #include(mover: number, cell: number): void {
    const { width } = this.floor.graph;
    const windows = this.#windows;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const at = SIDES * mover;
    windows[at + LEFT] = Math.min(windows[at + LEFT], x - ROUTES.padding);
    windows[at + TOP] = Math.min(windows[at + TOP], y - ROUTES.padding);
    windows[at + RIGHT] = Math.max(windows[at + RIGHT], x + ROUTES.padding);
    windows[at + BOTTOM] = Math.max(windows[at + BOTTOM], y + ROUTES.padding);
  }

  /** Fills the window from the waypoint, and says whether that reached the mover. */
  #flood(mover: number, own: number): boolean {
    const { cells, spots, entries } = this.floor;
    const { first, ends, ways } = entries;
    const { avoided, budget } = this.#setup;
    const at = SIDES * mover;
    const columns = spanBits(this.#windows[at + LEFT], this.#windows[at + RIGHT]);
    const rows = spanBits(this.#windows[at + TOP], this.#windows[at + BOTTOM]);
    const table = this.tables[mover].fill(0);
    const queue = this.#queue;
    let tail = 1;
    queue[0] = spots[(this.#routes[mover] as Int32Array)[this.#waypoints[mover]]];
    table[queue[0] & PLACE_MASK] = AT_GOAL;
    for (let head = 0; head < tail; head++) {
      const spot = queue[head];
      const nearness = table[spot & PLACE_MASK] - 1;
      for (let step = first[spot], end = first[spot + 1]; step < end; step++) {
        const before = ends[step];
        const place = before & PLACE_MASK;
        if (table[place] !== 0 || ways[step] === LINK) continue;
        if (((columns >> columnOfPlace(place)) & (rows >> rowOfPlace(place)) & 1) === 0) continue;
        if (avoided !== undefined && before !== own && avoided.has(cells[before])) continue;
        table[place] = nearness;
        queue[tail++] = before;
      }
    }
    budget.take(2 + Math.ceil(tail * WORK.windowSpot));
    return columns !== 0 && rows !== 0 && table[own & PLACE_MASK] > 0;
  }
}

/** A bit for each row or column of a tile that a window's span falls on; none if it is too wide. */
function spanBits(from: number, to: number): number {
  if (to - from >= WIDEST) return 0;
  const bits = ~(-1 << (to - from + 1));
  return (bits << from) | (bits >>> -from);
}
