/**
 * Leads each mover along one route, with no table of the whole map. It knows only a window round the
 * mover: the steps from each spot there to a waypoint a little further on the route. Near that
 * waypoint it takes the next. So a mover needs 2 KB, whatever the size of the map. Where the window
 * has room, it leads round the movers that have arrived, whose costs a push would raise by much.
 *
 * A window with its rim is no larger than a tile, so a spot's place can stand for the spot. The
 * floor must be one of chosen tiles. The flood of a window is a twin of `distancesTo`, for a few
 * hundred cells, and is run millions of times.
 */
import {
  DX,
  DY,
  EAST,
  firstDirection,
  NORTH,
  SOUTH,
  STRAIGHT_DIRECTIONS,
  WEST,
} from '../../../model/grid/directions.js';
import type { Budget } from '../../../search/budget.js';
import { entriesOf } from '../../../space/distances.js';
import { LINK } from '../../../space/space.js';
import { ROUTES, WORK } from '../../tuning.js';
import { type Floor, NONE, placeOf, TILE_PLACES, TILE_SIDE } from '../floor.js';
import { AT_GOAL, type Guide, LAST_RESORT, nearnessOf } from './guide.js';
import type { Router } from './router.js';

const PLACE_MASK = TILE_PLACES - 1;
const WIDEST = TILE_SIDE - 2;
const MOVERS_A_SLICE = 1024;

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
  /** For how many ticks it leads round the movers that have arrived. */
  readonly ticksOfCourtesy: number;
  /** The cells that no mover is led to, among them all that the floor leaves out. */
  readonly isShut?: (cell: number) => boolean;
}

export class RouteGuide implements Guide {
  readonly floor: Floor;
  readonly goals: Int32Array;
  readonly mask = PLACE_MASK;
  readonly tables: Uint16Array;
  readonly stride = TILE_PLACES;
  readonly linkEnds: Int32Array;

  readonly #setup: RouteSetup;
  readonly #routes: (Int32Array | undefined)[];
  /** By mover: the place of its waypoint on its route. */
  readonly #waypoints: Int32Array;
  readonly #windows: Int32Array;
  /** By mover: any nearer than this, it needs its next window. */
  readonly #nearest: Int32Array;
  /** By mover and by cell: 1 once the mover has been on its goal. */
  readonly #hasArrived: Uint8Array;
  readonly #isTaken: Uint8Array;
  #ticks = 0;
  readonly #due = new Int32Array(MOVERS_A_SLICE + 1);
  /** A cell and its place, in turn. */
  readonly #queue = new Int32Array(2 * TILE_PLACES);

  constructor(setup: RouteSetup) {
    const { length } = setup.goals;
    this.floor = setup.floor;
    this.goals = setup.goals;
    this.tables = new Uint16Array(TILE_PLACES * length);
    this.linkEnds = new Int32Array(length).fill(NONE);
    this.#setup = setup;
    this.#routes = Array.from({ length }, (_, mover) => setup.routes[mover]);
    this.#waypoints = new Int32Array(length).fill(NONE);
    this.#windows = new Int32Array(SIDES * length);
    this.#hasArrived = new Uint8Array(length);
    this.#isTaken = new Uint8Array(setup.floor.spots.length);
    this.#nearest = new Int32Array(length);
  }

  stepsLeft(mover: number, spot: number): number {
    const beyond = (this.#routes[mover] as Int32Array).length - 1 - this.#waypoints[mover];
    return beyond + AT_GOAL - nearnessOf(this, mover, spot);
  }

  *follow(spots: Int32Array): Generator<void, boolean, void> {
    // The last few may be walled in by those that have arrived, so then all get new windows.
    if (++this.#ticks === this.#setup.ticksOfCourtesy) this.#nearest.fill(LAST_RESORT);
    for (let from = 0; from < spots.length; from += MOVERS_A_SLICE) {
      const count = this.#listDue(spots, from, Math.min(spots.length, from + MOVERS_A_SLICE));
      for (let i = 0; i < count; i++) {
        const mover = this.#due[i];
        if (!this.#keepUp(mover, spots[mover]) && !(yield* this.#reroute(mover, spots[mover])))
          return false;
      }
      if (from + MOVERS_A_SLICE < spots.length) yield;
    }
    return true;
  }

  /** Lists the movers that are near their waypoints or on the rims of their windows. */
  #listDue(spots: Int32Array, from: number, until: number): number {
    const { goals } = this;
    const nearest = this.#nearest;
    const due = this.#due;
    let count = 0;
    for (let mover = from; mover < until; mover++) {
      if (spots[mover] === goals[mover] && nearest[mover] === AT_GOAL) {
        if (this.#hasArrived[mover] === 0) this.#isTaken[this.floor.cells[goals[mover]]] = 1;
        this.#hasArrived[mover] = 1;
        continue;
      }
      const nearness = nearnessOf(this, mover, spots[mover]);
      // With no branch on what it reads, many reads can be under way at once.
      due[count] = mover;
      count += ((nearness - LAST_RESORT - 1) | (nearest[mover] - nearness)) >>> 31;
    }
    return count;
  }

  *#reroute(mover: number, spot: number): Generator<void, boolean, void> {
    const { router, isShut } = this.#setup;
    const { cells } = this.floor;
    this.#routes[mover] = yield* router.route(cells[spot], cells[this.goals[mover]], isShut);
    this.#waypoints[mover] = NONE;
    this.#nearest[mover] = LAST_RESORT;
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

    const nearness = nearnessOf(this, mover, spot);
    if (nearness === 0) return false;
    if (AT_GOAL - nearness <= ROUTES.nearWaypoint && waypoint + 1 < route.length)
      return this.#moveOn(mover, spot, waypoint);
    this.#include(mover, cell);
    return this.#fill(mover, spot);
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
    if (
      along === last &&
      along + 1 < route.length &&
      this.#isTaken[route[along]] === 1 &&
      !this.#isLink(route[along], route[along + 1])
    )
      this.#include(mover, route[++along]);
    this.#waypoints[mover] = along;
    if (along < last && route[along] === this.floor.cells[spot])
      this.linkEnds[mover] = this.floor.spots[route[along + 1]];
    return this.#fill(mover, spot);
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
  #fill(mover: number, own: number): boolean {
    const route = this.#routes[mover] as Int32Array;
    const waypoint = this.#waypoints[mover];
    this.#nearest[mover] = LAST_RESORT;
    if (!this.#clear(mover)) return false;
    const sparesGoals = this.#ticks < this.#setup.ticksOfCourtesy ? 1 : 0;
    let cells = this.#flood(mover * TILE_PLACES, route[waypoint], own, sparesGoals);
    if (sparesGoals === 1 && nearnessOf(this, mover, own) <= LAST_RESORT && this.#clear(mover))
      cells += this.#flood(mover * TILE_PLACES, route[waypoint], own, 0);
    this.#setup.budget.take(4 + Math.ceil(cells * WORK.windowSpot));
    if (this.linkEnds[mover] === NONE)
      this.#nearest[mover] = AT_GOAL - (waypoint + 1 < route.length ? ROUTES.nearWaypoint + 1 : 0);
    return nearnessOf(this, mover, own) > LAST_RESORT;
  }

  /** Empties the window and draws its rim, unless it has grown too large. */
  #clear(mover: number): boolean {
    const { tables } = this;
    const windows = this.#windows;
    const table = mover * TILE_PLACES;
    const across = windows[SIDES * mover + RIGHT] - windows[SIDES * mover + LEFT] + 1;
    const down = windows[SIDES * mover + BOTTOM] - windows[SIDES * mover + TOP] + 1;
    if (across > WIDEST || down > WIDEST) return false;
    const corner = placeOf(windows[SIDES * mover + LEFT] - 1, windows[SIDES * mover + TOP] - 1);
    for (let y = 0; y <= down + 1; y++) {
      const first = corner + TILE_SIDE * y;
      const inner = y === 0 || y > down ? LAST_RESORT : 0;
      tables[table + (first & PLACE_MASK)] = LAST_RESORT;
      for (let x = 1; x <= across; x++) tables[table + ((first + x) & PLACE_MASK)] = inner;
      tables[table + ((first + across + 1) & PLACE_MASK)] = LAST_RESORT;
    }
    return true;
  }

  /** Returns the cells that it took. It reads the grid, which has a byte a cell where the floor has 24. */
  #flood(table: number, waypoint: number, own: number, sparesGoals: 0 | 1): number {
    const isTaken = this.#isTaken;
    const { tables } = this;
    const { graph, spots } = this.floor;
    const { width, offsets } = graph;
    const { isShut } = this.#setup;
    const entries = entriesOf(graph);
    const queue = this.#queue;
    let tail = 2;
    queue[0] = waypoint;
    queue[1] = spots[waypoint] & PLACE_MASK;
    tables[table + queue[1]] = AT_GOAL;
    for (let head = 0; head < tail; head += 2) {
      const cell = queue[head];
      const here = queue[head + 1];
      const nearness = tables[table + here] - 1;
      if (head > 0 && ((isTaken[cell] & sparesGoals) === 1 || isShut?.(cell))) {
        if (spots[cell] !== own) tables[table + here] = LAST_RESORT;
        continue;
      }
      const open = entries[cell];
      let place = (here + 1) & PLACE_MASK;
      if (open & (1 << EAST) && tables[table + place] === 0) {
        queue[tail++] = cell + 1;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here - 1) & PLACE_MASK;
      if (open & (1 << WEST) && tables[table + place] === 0) {
        queue[tail++] = cell - 1;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here + TILE_SIDE) & PLACE_MASK;
      if (open & (1 << SOUTH) && tables[table + place] === 0) {
        queue[tail++] = cell + width;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here - TILE_SIDE) & PLACE_MASK;
      if (open & (1 << NORTH) && tables[table + place] === 0) {
        queue[tail++] = cell - width;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      for (let rest = open & ~STRAIGHT_DIRECTIONS; rest !== 0; rest &= rest - 1) {
        const direction = firstDirection(rest);
        place = placeOf(here + DX[direction], DY[direction]);
        if (tables[table + place] !== 0) continue;
        queue[tail++] = cell + offsets[direction];
        tables[table + (queue[tail++] = place)] = nearness;
      }
    }
    return tail / 2;
  }
}
