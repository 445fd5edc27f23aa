/**
 * The earliest arrival of one mover, under its constraints, in every safe interval that lies on a
 * path within a limit on its cost. A mover can wait out an interval, so this says for each cell
 * and tick whether it can be there: paths and diagrams are then read backwards with no dead ends.
 */
import { entriesOf, exitsOf } from '../../../space/distances.js';
import { firstDirection, opposite } from '../../../model/grid/directions.js';
import { grown } from '../../../search/grown.js';
import { MinHeap } from '../../../search/min-heap.js';
import type { DistanceTable } from '../../distance-tables.js';
import type { Instance } from '../../instance.js';
import type { Ban, Constraints } from './constraints.js';
import { Openings } from './openings.js';
import { OverBudget } from '../../../search/over-budget.js';
import type { Work } from '../work.js';

/** States are numbered from 1. */
export const NO_ARRIVAL = 0;

const MOST_STATES = 2 ** 21;
/** Beyond a few for each state. It takes patrols and a very long wait together to pass this. */
const MOST_WAITS = 2 ** 18;

export class Arrivals {
  /** One more than the last state. States are in order of arrival. */
  count = 1;
  cells = new Int32Array(256);
  ticks = new Float64Array(256);
  cameFrom = new Int32Array(256);
  /** Filled by `stepsBack`: the states that it found. */
  readonly sources = new Int32Array(9);

  /** The first tick after each state's interval. */
  #ends = new Float64Array(256);
  /** The state before this one on the same cell. */
  #earlier = new Int32Array(256);
  readonly #latestOn: Int32Array;
  /** Arrivals that follow a wait, by tick. Each is a cell, an end and a state in `#delayed`. */
  readonly #queue = new MinHeap();
  readonly #delayed: number[] = [];
  #waits = 0;

  readonly #instance: Instance;
  readonly #work: Work;
  readonly #openings: Openings;
  readonly #exits: Uint8Array;
  readonly #entries: Uint8Array;
  #loaded: Constraints | undefined;
  #limit = 0;
  /** The least estimate that was over the limit; Infinity if the flood left nothing out. */
  #leastCut = Infinity;

  constructor(
    instance: Instance,
    work: Work,
    readonly tableOf: (mover: number) => DistanceTable,
  ) {
    this.#instance = instance;
    this.#work = work;
    this.#openings = new Openings(instance);
    this.#exits = exitsOf(instance.graph);
    this.#entries = entriesOf(instance.graph);
    this.#latestOn = new Int32Array(instance.graph.walls.length);
  }

  /** The value for `constraints.cost`, given a bound on it. */
  leastCost(constraints: Constraints, atLeast: number): number {
    const { mover, deadline, most } = constraints;
    let limit = deadline ?? Math.max(atLeast, constraints.least);
    for (let stride = 2; limit <= most; stride *= 2) {
      this.#flood(constraints, limit);
      const cost = this.#finish(constraints, this.#instance.goals[mover]);
      if (cost <= limit) return deadline ?? cost;
      const next = Math.min(cost, this.#leastCut);
      if (next === Infinity || next > most) break;
      limit = Math.min(cost, most, Math.max(next, limit + stride));
    }
    return Infinity;
  }

  /** Makes the states those of the best paths under these constraints, and perhaps more. */
  load(constraints: Constraints): void {
    if (this.#loaded === constraints && this.#limit >= constraints.cost) return;
    this.#flood(constraints, constraints.cost);
  }

  /** The first tick at which the mover can be on a cell, or `latest` if that is sooner. */
  earliest(constraints: Constraints, cell: number, latest: number, extra?: Ban): number {
    this.#flood(constraints, latest + this.tableOf(constraints.mover)[cell], extra);
    let tick = latest;
    for (let state = this.#latestOn[cell]; state !== NO_ARRIVAL; state = this.#earlier[state]) {
      tick = Math.min(tick, this.ticks[state]);
    }
    return tick;
  }

  stateAt(cell: number, tick: number): number {
    let state = this.#latestOn[cell];
    while (state !== NO_ARRIVAL && this.ticks[state] > tick) state = this.#earlier[state];
    return tick < this.#ends[state] ? state : NO_ARRIVAL;
  }

  /** Lists in `sources` where the mover may have been a tick before, and returns how many. */
  stepsBack(state: number, tick: number, mayWait: boolean): number {
    const { offsets } = this.#instance.graph;
    const { sources } = this;
    const cell = this.cells[state];
    let count = 0;
    if (mayWait && this.ticks[state] < tick) sources[count++] = state;
    for (let set = this.#entries[cell]; set !== 0; set &= set - 1) {
      const direction = firstDirection(set);
      const from = cell + offsets[direction];
      const source = this.stateAt(from, tick - 1);
      if (source === NO_ARRIVAL) continue;
      if (this.#openings.stepFrom(from, opposite(direction), tick - 1) < tick) {
        sources[count++] = source;
      }
    }
    return count;
  }

  /** The earliest tick at which the mover can step onto its goal for good, of the states found. */
  #finish({ least }: Constraints, goal: number): number {
    const openings = this.#openings;
    const earliest = Math.max(least, openings.freeForGoodFrom(goal));
    if (earliest === Infinity) return Infinity;
    if (earliest === 0 && this.stateAt(goal, 0) !== NO_ARRIVAL) return 0;
    let cost = Infinity;
    for (let set = this.#entries[goal]; set !== 0; set &= set - 1) {
      const direction = firstDirection(set);
      const from = goal + this.#instance.graph.offsets[direction];
      for (let state = this.#latestOn[from]; state !== NO_ARRIVAL; state = this.#earlier[state]) {
        let tick = Math.max(this.ticks[state], earliest - 1);
        const end = Math.min(this.#ends[state], openings.repeatsAfter(tick));
        while (tick < end) {
          const free = openings.stepFrom(from, opposite(direction), tick);
          if (free === tick) break;
          tick = free;
          this.#countWait();
        }
        if (tick < end) cost = Math.min(cost, tick + 1);
      }
    }
    return cost;
  }

  #flood(constraints: Constraints, limit: number, extra?: Ban): void {
    const { graph, starts, tables, timetable } = this.#instance;
    const { offsets } = graph;
    const { far } = tables;
    const distances = this.tableOf(constraints.mover);
    const latestOn = this.#latestOn;
    const exits = this.#exits;
    const queue = this.#queue;
    const openings = this.#openings;
    const { firstBanOn } = openings;

    for (let state = 1; state < this.count; state++) latestOn[this.cells[state]] = NO_ARRIVAL;
    queue.clear();
    this.count = 1;
    this.#delayed.length = this.#waits = 0;
    this.#loaded = undefined;
    this.#limit = limit;
    this.#leastCut = Infinity;
    this.#work.spend(4 + (openings.load(constraints, extra) >> 1));

    const start = starts[constraints.mover];
    if (openings.freeFrom(start, 0) === 0) this.#add(start, 0, openings.freeUntil, NO_ARRIVAL);
    for (let state = 1; state < this.count || queue.size > 0; state++) {
      while (queue.size > 0 && (state === this.count || queue.minKey <= this.ticks[state] + 1)) {
        this.#admitDelayed();
      }
      if (state === this.count) break;
      if ((state & 1023) === 0) this.#work.spend(512);
      const cell = this.cells[state];
      const tick = this.ticks[state] + 1;
      const isPlain = timetable === undefined && firstBanOn[cell] === 0;
      for (let set = exits[cell]; set !== 0; set &= set - 1) {
        const direction = firstDirection(set);
        const next = cell + offsets[direction];
        const latest = latestOn[next];
        if (latest !== NO_ARRIVAL && this.#ends[latest] === Infinity) continue;
        const distance = distances[next];
        if (distance === far) continue;
        if (tick + distance > limit) this.#leastCut = Math.min(this.#leastCut, tick + distance);
        else if (isPlain && firstBanOn[next] === 0) this.#add(next, tick, Infinity, state);
        else this.#enterEachInterval(state, direction, distance);
      }
    }
    this.#work.spend((this.count & 1023) >> 1);
    if (extra === undefined) this.#loaded = constraints;
  }

  #enterEachInterval(state: number, direction: number, distance: number): void {
    const openings = this.#openings;
    const cell = this.cells[state];
    const next = cell + this.#instance.graph.offsets[direction];
    const soonest = this.ticks[state] + 1;
    const last = Math.min(this.#ends[state], openings.repeatsAfter(soonest - 1));
    for (let tick = soonest; tick <= last && tick < Infinity;) {
      if (tick + distance > this.#limit) {
        this.#leastCut = Math.min(this.#leastCut, tick + distance);
        return;
      }
      this.#countWait();
      const free = Math.max(
        openings.stepFrom(cell, direction, tick - 1) + 1,
        openings.freeFrom(next, tick),
      );
      const end = openings.freeUntil;
      if (free === soonest) {
        this.#admit(next, tick, end, state);
      } else if (free === tick) {
        this.#queue.push(tick, this.#delayed.length);
        this.#delayed.push(next, end, state);
      }
      tick = free === tick ? end : free;
    }
  }

  #countWait(): void {
    if (++this.#waits > MOST_WAITS + 8 * this.#latestOn.length) throw new OverBudget();
    if ((this.#waits & 15) === 0) this.#work.spend(8);
  }

  #admitDelayed(): void {
    const tick = this.#queue.minKey;
    const at = this.#queue.pop();
    this.#admit(this.#delayed[at], tick, this.#delayed[at + 1], this.#delayed[at + 2]);
  }

  #admit(cell: number, tick: number, end: number, from: number): void {
    if (tick < this.#ends[this.#latestOn[cell]]) return;
    // Whatever could follow now could follow a period earlier. This makes every flood finite.
    const { settled, period } = this.#openings;
    if (tick - period >= settled && this.stateAt(cell, tick - period) !== NO_ARRIVAL) return;
    this.#add(cell, tick, end, from);
  }

  #add(cell: number, tick: number, end: number, from: number): void {
    if (this.count === this.cells.length) this.#grow();
    const state = this.count++;
    this.cells[state] = cell;
    this.ticks[state] = tick;
    this.cameFrom[state] = from;
    this.#ends[state] = end;
    this.#earlier[state] = this.#latestOn[cell];
    this.#latestOn[cell] = state;
  }

  #grow(): void {
    const room = 2 * this.count;
    if (room > MOST_STATES) throw new OverBudget();
    this.cells = grown(this.cells, room);
    this.ticks = grown(this.ticks, room);
    this.cameFrom = grown(this.cameFrom, room);
    this.#ends = grown(this.#ends, room);
    this.#earlier = grown(this.#earlier, room);
  }
}
