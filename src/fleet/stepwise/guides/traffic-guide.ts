/**
 * Leads along routes that keep out of each other's way (after Chen and others, 2024). A step costs
 * more the more routes come the other way or cross its spot. Each mover's table is made round all
 * the others' routes, so lanes and one-way doors form by themselves. The tables are made again in
 * turn as the movers go, since the traffic that is over no longer matters.
 *
 * To cross a goal also costs the ticks by which that puts off its owner's last arrival. So a late
 * mover keeps off the goals, or keeps to those that another late one crosses anyway.
 */
import type { Budget } from '../../../search/budget.js';
import { WheelQueue } from '../../../search/wheel-queue.js';
import { GUIDES, TRAFFIC, WORK } from '../../tuning.js';
import type { Floor } from '../floor.js';
import { AT_GOAL, EVERY_BIT, type Guide, nearnessOf, tableOf } from './guide.js';
import type { StepTables } from './step-tables.js';

/** The cost of a step with no traffic. */
const STEP = 8;
/** Traffic is counted in movers a tick, with this many binary places. */
const PLACES = 12;
const LATENESS = Math.round(TRAFFIC.lateness * STEP) | 0;
const MOST_LATENESS = TRAFFIC.mostLateness * STEP;
const NEVER = 2 ** 29;

export interface TrafficStyle {
  /** The steps that one mover a tick adds to a step against it, and to any step onto its spot. */
  readonly oncoming: number;
  readonly crossing: number;
  /** States a tick and mover for making tables again. */
  readonly refresh: number;
}

export class TrafficGuide implements Guide {
  readonly floor: Floor;
  readonly goals: Int32Array;
  readonly mask = EVERY_BIT;
  readonly tables: Uint16Array;
  readonly stride: number;

  /** By entry of the floor: what that step costs, with `PLACES` binary places. */
  readonly #prices: Int32Array;
  /** By mover: the spots of its route, as counted in the prices. */
  readonly #routes: number[][];
  /** By mover: from this nearness down, its table may be unfinished. */
  readonly #edges: Int32Array;
  /** By mover: 1 once it has been on its goal, and its route has been counted out. */
  readonly #isParked: Uint8Array;
  /** By spot: the next on the way to the goal of the last search. */
  readonly #onward: Int32Array;
  /** By spot: the steps of that way. */
  readonly #steps: Int32Array;
  /** By spot: the tick from which its owner is expected to stay there, or `NEVER`. */
  readonly #settledAt: Int32Array;
  /** By mover: the tick at which it is expected to come to its goal. */
  readonly #arrivals: Int32Array;
  #now = 0;
  readonly #queue = new WheelQueue();
  #credit = 0;
  #turn = 0;

  constructor(
    private readonly shortest: StepTables,
    private readonly style: TrafficStyle,
    private readonly budget: Budget,
  ) {
    const { floor, goals } = shortest;
    const { size } = floor;
    this.floor = floor;
    this.goals = goals;
    this.tables = new Uint16Array(size * goals.length);
    this.stride = size;
    this.#prices = new Int32Array(floor.entries.first[size]).fill(STEP << PLACES);
    this.#routes = Array.from(goals, () => []);
    this.#edges = new Int32Array(goals.length).fill(AT_GOAL);
    this.#isParked = new Uint8Array(goals.length);
    this.#onward = new Int32Array(size);
    this.#steps = new Int32Array(size);
    this.#settledAt = new Int32Array(size).fill(NEVER);
    this.#arrivals = new Int32Array(goals.length);
  }

  /** Makes it cost so many more steps to enter a spot. */
  addToll(spot: number, steps: number): void {
    const { first } = this.floor.entries;
    const toll = Math.round(steps * (STEP << PLACES));
    for (let entry = first[spot]; entry < first[spot + 1]; entry++) this.#prices[entry] += toll;
  }

  /** Gives each mover its first table, in this order. */
  *prepare(spots: Int32Array, order: Int32Array): Generator<void, void, void> {
    for (const mover of order) {
      this.#expect(mover, Math.min(this.shortest.stepsFrom(mover, spots[mover]), NEVER));
      yield;
    }
    for (const mover of order) {
      this.#plan(mover, spots[mover]);
      yield;
    }
  }

  stepsLeft(mover: number, spot: number): number {
    return (AT_GOAL - nearnessOf(this, mover, spot)) / STEP;
  }

  *follow(spots: Int32Array): Generator<void, boolean, void> {
    const { goals, budget } = this;
    this.#now++;
    for (let mover = 0; mover < spots.length; mover++) {
      const spot = spots[mover];
      if (spot !== goals[mover]) this.#putOff(goals[mover], this.#now);
      const arrives = spot === goals[mover] && this.#isParked[mover] === 0;
      if (!arrives && nearnessOf(this, mover, spot) > this.#edges[mover]) continue;
      if (arrives) this.#isParked[mover] = 1;
      if (!this.#plan(mover, spot)) return false;
      yield;
    }
    this.#credit = Math.min(this.#credit, 0) + this.style.refresh * spots.length;
    for (let left = spots.length; left > 0 && this.#credit > 0; left--) {
      const mover = this.#turn++ % spots.length;
      if (spots[mover] === goals[mover]) continue;
      this.#credit += budget.states;
      const hasWay = this.#plan(mover, spots[mover]);
      this.#credit -= budget.states;
      if (!hasWay) return false;
      yield;
    }
    return true;
  }

  #plan(mover: number, start: number): boolean {
    const goal = this.goals[mover];
    this.#count(this.#routes[mover], -1);
    const route: number[] = (this.#routes[mover] = []);
    if (!this.#search(mover, start)) return false;
    for (let spot = start; spot !== goal; spot = this.#onward[spot]) route.push(spot);
    route.push(goal);
    this.#count(route, 1);
    this.#expect(mover, route.length - 1);
    route.forEach((spot, steps) => this.#putOff(spot, this.#now + steps));
    return true;
  }

  #expect(mover: number, steps: number): void {
    this.#settledAt[this.goals[mover]] = this.#arrivals[mover] = this.#now + steps;
  }

  #putOff(spot: number, tick: number): void {
    if (this.#settledAt[spot] < tick) this.#settledAt[spot] = tick;
  }

  /** Counts a route into the prices, with `sign` 1, or out, with -1. */
  #count(route: readonly number[], sign: number): void {
    const { first, ends } = this.floor.entries;
    const prices = this.#prices;
    // A mover takes each step of its route once in about this many ticks.
    const share = (STEP << PLACES) / (route.length + TRAFFIC.spread);
    const oncoming = sign * Math.ceil(share * this.style.oncoming);
    const crossing = sign * Math.ceil(share * this.style.crossing);
    for (let i = 0; i + 1 < route.length; i++) {
      const spot = route[i];
      for (let entry = first[spot]; entry < first[spot + 1]; entry++) {
        prices[entry] += ends[entry] === route[i + 1] ? crossing + oncoming : crossing;
      }
    }
    this.budget.take(route.length >> 3);
  }

  /** Dijkstra's method from the goal, until a little past `start`. Says whether it got there. */
  #search(mover: number, start: number): boolean {
    const { first, ends } = this.floor.entries;
    const table = tableOf(this, mover).fill(0);
    const prices = this.#prices;
    const onward = this.#onward;
    const queue = this.#queue;
    const margin = STEP * GUIDES.margin;
    const beyond = this.floor.entries === this.floor.exits ? 3 * margin : AT_GOAL;
    const steps = this.#steps;
    const settledAt = this.#settledAt;
    const arrival = Math.max(this.#arrivals[mover], this.#now);
    steps[this.goals[mover]] = 0;
    let taken = 0;
    let front = AT_GOAL;
    table[this.goals[mover]] = AT_GOAL;
    queue.reset(0);
    queue.push(0, this.goals[mover]);
    while (queue.size > 0 && table[start] < front + beyond) {
      const spot = queue.pop();
      let nearness = (front = AT_GOAL - (queue.key | 0));
      if (table[spot] !== nearness) continue;
      taken++;
      const late = arrival - steps[spot] - settledAt[spot];
      if (late > 0 && steps[spot] > 0) nearness -= Math.min(MOST_LATENESS, late * LATENESS);
      for (let entry = first[spot], end = first[spot + 1]; entry < end; entry++) {
        const before = ends[entry];
        const theirs = nearness - (prices[entry] >> PLACES);
        if (theirs <= table[before]) continue;
        table[before] = theirs;
        onward[before] = spot;
        steps[before] = steps[spot] + 1;
        queue.push(AT_GOAL - theirs, before);
      }
    }
    this.#edges[mover] = queue.size === 0 ? 0 : front + margin;
    this.budget.take(1 + (table.length >> 10) + Math.ceil(taken * WORK.pricedSpot));
    return table[start] > 0;
  }
}
