/**
 * Leads each mover along one route, with no table of the whole map. It knows only a window round the
 * mover: the steps from each spot there to a waypoint a little further on the route. Near that
 * waypoint it takes the next. So a mover needs 2 KB, whatever the size of the map. Where the window
 * has room, it leads round the movers that have arrived, whose costs a push would raise by much.
 *
 * The floor must be one of chosen tiles.
 */
import type { Budget } from '../../../search/budget.js';
import { LINK } from '../../../space/space.js';
import { ROUTES, WORK } from '../../tuning.js';
import { type Floor, NONE, PLACE_MASK, TILE_PLACES } from '../floor.js';
import { AT_GOAL, type Guide, LAST_RESORT, nearnessOf } from './guide.js';
import type { Router } from './router.js';
import { Windows } from './windows.js';

const MOVERS_A_SLICE = 1024;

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
  readonly #windows: Windows;
  /** By mover: any nearer than this, it needs its next window. */
  readonly #nearest: Int32Array;
  /** By mover: 1 once it has been on its goal. */
  readonly #hasArrived: Uint8Array;
  #ticks = 0;
  readonly #due = new Int32Array(MOVERS_A_SLICE);
  readonly #nearnesses = new Int32Array(MOVERS_A_SLICE);

  constructor(setup: RouteSetup) {
    const { length } = setup.goals;
    this.floor = setup.floor;
    this.goals = setup.goals;
    this.#windows = new Windows(setup.floor, length, setup.isShut);
    this.tables = this.#windows.tables;
    this.linkEnds = new Int32Array(length).fill(NONE);
    this.#setup = setup;
    this.#routes = Array.from({ length }, (_, mover) => setup.routes[mover]);
    this.#waypoints = new Int32Array(length).fill(NONE);
    this.#hasArrived = new Uint8Array(length);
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
    const { goals, tables } = this;
    const nearest = this.#nearest;
    const hasArrived = this.#hasArrived;
    const due = this.#due;
    // With no branch on what they read, these loops have many reads under way at once.
    let underWay = 0;
    for (let mover = from; mover < until; mover++) {
      const isHome = +(spots[mover] === goals[mover]) & +(nearest[mover] === AT_GOAL);
      if (isHome > hasArrived[mover]) {
        this.#windows.isTaken[this.floor.cells[goals[mover]]] = hasArrived[mover] = 1;
      }
      due[underWay] = mover;
      underWay += 1 - isHome;
    }
    const nearnesses = this.#nearnesses;
    for (let i = 0; i < underWay; i++)
      nearnesses[i] = tables[due[i] * TILE_PLACES + (spots[due[i]] & PLACE_MASK)];
    let count = 0;
    for (let i = 0; i < underWay; i++) {
      const mover = (due[count] = due[i]);
      count += ((nearnesses[i] - LAST_RESORT - 1) | (nearest[mover] - nearnesses[i])) >>> 31;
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
    this.#windows.include(mover, cell);
    return this.#fill(mover, spot);
  }

  /** A new window, that holds the mover and the route from `along` on, up to the first link. */
  #moveOn(mover: number, spot: number, along: number): boolean {
    const route = this.#routes[mover] as Int32Array;
    const last = Math.min(route.length - 1, along + ROUTES.stepsAWindow);
    this.#windows.reset(mover);
    this.#windows.include(mover, this.floor.cells[spot]);
    this.#windows.include(mover, route[along]);
    while (along < last && !this.#isLink(route[along], route[along + 1]))
      this.#windows.include(mover, route[++along]);
    if (
      along === last &&
      along + 1 < route.length &&
      this.#windows.isTaken[route[along]] === 1 &&
      !this.#isLink(route[along], route[along + 1])
    )
      this.#windows.include(mover, route[++along]);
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

  /** Fills the window from the waypoint, and says whether that reached the mover. */
  #fill(mover: number, own: number): boolean {
    const route = this.#routes[mover] as Int32Array;
    const waypoint = this.#waypoints[mover];
    this.#nearest[mover] = LAST_RESORT;
    const windows = this.#windows;
    if (windows.isTooLarge(mover)) return false;
    const [end, cell] = [route[waypoint], this.floor.cells[own]];
    const isLost = (): boolean => nearnessOf(this, mover, own) <= LAST_RESORT;
    const sparesGoals = this.#ticks < this.#setup.ticksOfCourtesy ? 1 : 0;
    // A mover may be pushed to any side of its goal, which a sweep does not allow for.
    const sweeps = windows.maySweep && waypoint + 1 < route.length;
    let cells = sweeps ? windows.sweep(mover, end, cell, sparesGoals) : 0;
    if (!sweeps || isLost()) cells += windows.flood(mover, end, cell, sparesGoals);
    if (sparesGoals === 1 && isLost()) cells += windows.flood(mover, end, cell, 0);
    this.#setup.budget.take(4 + Math.ceil(cells * WORK.windowSpot));
    if (this.linkEnds[mover] === NONE)
      this.#nearest[mover] = AT_GOAL - (waypoint + 1 < route.length ? ROUTES.nearWaypoint + 1 : 0);
    return nearnessOf(this, mover, own) > LAST_RESORT;
  }
}
