/**
 * The earliest arrival of one mover, under its constraints, in every safe interval of every state
 * that lies on a path within a limit on its cost. A mover can wait out an interval, so this says for
 * each state and tick whether it can be there: paths and diagrams are then read backwards with no
 * dead ends. That takes a flood in order of time; the searches for one path are A*, and leave gaps.
 *
 * So neither timed/interval-search.ts nor repair/path-finder.ts can stand in for it. It is among the
 * hottest loops of a proof: the `fleet` benchmark's part `optimal` defends it.
 */
import { firstDirection, opposite } from '../../../model/grid/directions.js';
import { grown } from '../../../search/grown.js';
import { MinHeap } from '../../../search/min-heap.js';
import { OverBudget } from '../../../search/over-budget.js';
import { entriesOf, exitsOf } from '../../../space/distances.js';
import { Hops } from '../../../space/hops.js';
import type { DistanceTable } from '../../distance-tables.js';
import { type Instance, startStateOf } from '../../instance.js';
import type { Work } from '../work.js';
import { type Ban, type Constraints, STANDING } from './constraints.js';
import { Openings } from './openings.js';

/** Arrivals are numbered from 1. */
export const NO_ARRIVAL = 0;

const MOST_ARRIVALS = 2 ** 21;
/** Beyond a few for each state. It takes patrols and a very long wait together to pass this. */
const MOST_WAITS = 2 ** 18;
/** Later ticks are rounded, and a wait of one more may then seem to lead nowhere. */
const LAST_TICK = Number.MAX_SAFE_INTEGER;

export class Arrivals {
  /** One more than the last arrival. They are in order of time. */
  count = 1;
  states = new Int32Array(256);
  ticks = new Float64Array(256);
  cameFrom = new Int32Array(256);
  /** The way of the hop that made each. */
  ways = new Int32Array(256);
  /** Filled by `stepsBack`: arrivals, how many ticks back they lie, and a way or `STANDING`. */
  readonly sources: Int32Array;
  readonly sourceTicks: Float64Array;
  readonly sourceWays: Int8Array;

  /** The first tick after each arrival's interval. */
  #ends = new Float64Array(256);
  /** The arrival before this one in the same state. */
  #earlier = new Int32Array(256);
  readonly #latestIn: Int32Array;
  /** Arrivals more than a tick ahead. Each is a state, an end, an origin and a way in `#delayed`. */
  readonly #queue = new MinHeap();
  readonly #delayed: number[] = [];
  #waits = 0;

  readonly #instance: Instance;
  readonly #work: Work;
  readonly #openings: Openings;
  readonly #hops: Hops;
  readonly #exits: Uint8Array;
  readonly #entries: Uint8Array;
  #loaded: Constraints | undefined;
  #pace = 1;
  #limit = 0;
  /** The least estimate that was over the limit; Infinity if the flood left nothing out. */
  #leastCut = Infinity;

  constructor(
    instance: Instance,
    work: Work,
    readonly tableOf: (mover: number) => DistanceTable,
  ) {
    const { graph, space } = instance;
    const mostSources = 9 + 4 * graph.links.length;
    this.sources = new Int32Array(mostSources);
    this.sourceTicks = new Float64Array(mostSources);
    this.sourceWays = new Int8Array(mostSources);
    this.#instance = instance;
    this.#work = work;
    this.#openings = new Openings(instance);
    this.#hops = new Hops(space);
    this.#exits = exitsOf(graph);
    this.#entries = entriesOf(graph);
    this.#latestIn = new Int32Array(space.stateCount);
  }

  /** The value for `constraints.cost`, given a bound on it. */
  leastCost(constraints: Constraints, atLeast: number): number {
    const { mover, deadline, most } = constraints;
    let limit = deadline ?? Math.max(atLeast, constraints.least);
    for (let stride = 2; limit <= most; stride *= 2) {
      if (limit > LAST_TICK) throw new OverBudget();
      this.#flood(constraints, limit);
      const cost = this.#finish(constraints, this.#instance.goals[mover]);
      if (cost <= limit) return deadline ?? cost;
      const next = Math.min(cost, this.#leastCut);
      if (next === Infinity || next > most) break;
      limit = Math.min(cost, most, Math.max(next, limit + stride));
    }
    return Infinity;
  }

  /** Makes the arrivals those of the best paths under these constraints, and perhaps more. */
  load(constraints: Constraints): void {
    if (this.#loaded === constraints && this.#limit >= constraints.cost) return;
    this.#flood(constraints, constraints.cost);
  }

  /** The first tick at which the mover can be on a cell, or `latest` if that is sooner. */
  earliest(constraints: Constraints, cell: number, latest: number, extra?: Ban): number {
    const states = this.#instance.space.statesOn(cell);
    const distances = this.tableOf(constraints.mover);
    this.#flood(constraints, latest + Math.max(...states.map((state) => distances[state])), extra);
    let tick = latest;
    for (const state of states) {
      for (let at = this.#latestIn[state]; at !== NO_ARRIVAL; at = this.#earlier[at])
        tick = Math.min(tick, this.ticks[at]);
    }
    return tick;
  }

  /** The arrival by which the mover can be in a state at a tick. */
  at(state: number, tick: number): number {
    let arrival = this.#latestIn[state];
    while (arrival !== NO_ARRIVAL && this.ticks[arrival] > tick) arrival = this.#earlier[arrival];
    return tick < this.#ends[arrival] ? arrival : NO_ARRIVAL;
  }

  /** Lists where the mover may have been a tick or a hop before, and returns how many. */
  stepsBack(arrival: number, tick: number, mayWait: boolean): number {
    const { graph, isUniform } = this.#instance;
    const state = this.states[arrival];
    let count = 0;
    if (mayWait && this.ticks[arrival] < tick) count = this.#list(count, arrival, 1, STANDING);
    if (isUniform) {
      for (let set = this.#entries[state]; set !== 0; set &= set - 1) {
        const direction = firstDirection(set);
        count = this.#listHop(
          count,
          state + graph.offsets[direction],
          1,
          opposite(direction),
          tick,
        );
      }
      return count;
    }
    const hops = this.#hops.into(state, this.#pace);
    for (let i = 0; i < hops.count; i++)
      count = this.#listHop(count, hops.states[i], hops.ticks[i], hops.ways[i], tick);
    return count;
  }

  #listHop(count: number, from: number, ticks: number, way: number, tick: number): number {
    const source = this.at(from, tick - ticks);
    if (this.#ends[source] < tick) return count;
    const isOpen =
      this.#openings.stepFrom(from >> this.#instance.space.shift, way, tick - 1) < tick;
    return isOpen ? this.#list(count, source, ticks, way) : count;
  }

  #list(count: number, source: number, ticks: number, way: number): number {
    this.sources[count] = source;
    this.sourceTicks[count] = ticks;
    this.sourceWays[count] = way;
    return count + 1;
  }

  /** The earliest tick at which the mover can hop onto its goal for good, of the arrivals found. */
  #finish({ mover, least }: Constraints, goal: number): number {
    const { space, starts } = this.#instance;
    const earliest = Math.max(least, this.#openings.freeForGoodFrom(goal));
    if (earliest === Infinity) return Infinity;
    if (earliest === 0 && starts[mover] === goal) return 0;
    let cost = Infinity;
    for (const state of space.statesOn(goal)) {
      const { count, states, ticks, ways } = this.#hops.into(state, this.#pace);
      for (let i = 0; i < count; i++) {
        for (let at = this.#latestIn[states[i]]; at !== NO_ARRIVAL; at = this.#earlier[at]) {
          const soonest = Math.max(this.ticks[at] + ticks[i], earliest);
          cost = Math.min(cost, this.#firstDeparture(at, ways[i], soonest - 1) + 1);
        }
      }
    }
    return cost;
  }

  /** The first tick of an arrival's interval, from `first` on, at which it may leave that way. */
  #firstDeparture(arrival: number, way: number, first: number): number {
    const openings = this.#openings;
    const cell = this.#instance.space.cellOf(this.states[arrival]);
    if (first >= LAST_TICK) return first;
    const end = Math.min(this.#ends[arrival], openings.repeatsAfter(first));
    for (let tick = first; tick < end; this.#countWait()) {
      const free = openings.stepFrom(cell, way, tick);
      if (free === tick) return tick;
      tick = free;
    }
    return Infinity;
  }

  #flood(constraints: Constraints, limit: number, extra?: Ban): void {
    const { mover } = constraints;
    const { starts, paces, isUniform } = this.#instance;
    const distances = this.tableOf(mover);
    const queue = this.#queue;
    const openings = this.#openings;

    for (let at = 1; at < this.count; at++) this.#latestIn[this.states[at]] = NO_ARRIVAL;
    queue.clear();
    this.count = 1;
    this.#delayed.length = this.#waits = 0;
    this.#loaded = undefined;
    this.#pace = paces[mover];
    this.#limit = limit;
    this.#leastCut = Infinity;
    this.#work.spend(4 + (openings.load(constraints, extra) >> 1));

    if (openings.freeFrom(starts[mover], 0) === 0)
      this.#add(startStateOf(this.#instance, mover), 0, openings.freeUntil, NO_ARRIVAL, STANDING);
    for (let at = 1; at < this.count || queue.size > 0; at++) {
      while (queue.size > 0 && (at === this.count || queue.minKey <= this.ticks[at] + 1)) {
        this.#admitDelayed();
      }
      if (at === this.count) break;
      if ((at & 1023) === 0) this.#work.spend(512);
      if (isUniform) this.#takeMoves(at, distances);
      else this.#takeHops(at, distances);
    }
    this.#work.spend((this.count & 1023) >> 1);
    if (extra === undefined) this.#loaded = constraints;
  }

  #takeHops(arrival: number, distances: DistanceTable): void {
    const { count, states, ticks, ways } = this.#hops.from(this.states[arrival], this.#pace);
    for (let i = 0; i < count; i++) {
      const distance = distances[states[i]];
      if (distance === this.#instance.tables.far || this.#isOpenForGood(states[i])) continue;
      this.#enterEachInterval(
        arrival,
        states[i],
        ways[i],
        this.ticks[arrival] + ticks[i],
        distance,
      );
    }
  }

  /** The same for a uniform fleet. Most moves meet no rule, and skip the look at intervals. */
  #takeMoves(arrival: number, distances: DistanceTable): void {
    const { graph, tables, timetable } = this.#instance;
    const { firstBanOn } = this.#openings;
    const cell = this.states[arrival];
    const tick = this.ticks[arrival] + 1;
    const isUnruled = timetable === undefined && firstBanOn[cell] === 0;
    for (let set = this.#exits[cell]; set !== 0; set &= set - 1) {
      const direction = firstDirection(set);
      const next = cell + graph.offsets[direction];
      const distance = distances[next];
      if (this.#isOpenForGood(next) || distance === tables.far) continue;
      if (tick + distance > this.#limit) this.#leastCut = Math.min(this.#leastCut, tick + distance);
      else if (isUnruled && firstBanOn[next] === 0)
        this.#add(next, tick, Infinity, arrival, direction);
      else this.#enterEachInterval(arrival, next, direction, tick, distance);
    }
  }

  #isOpenForGood(state: number): boolean {
    const latest = this.#latestIn[state];
    return latest !== NO_ARRIVAL && this.#ends[latest] === Infinity;
  }

  #enterEachInterval(
    from: number,
    state: number,
    way: number,
    soonest: number,
    distance: number,
  ): void {
    const openings = this.#openings;
    const { shift } = this.#instance.space;
    const lastWorthTrying = soonest > LAST_TICK ? soonest : openings.repeatsAfter(soonest - 1);
    const last = Math.min(this.#ends[from], lastWorthTrying);
    for (let tick = soonest; tick <= last && tick < Infinity;) {
      if (tick + distance > this.#limit) {
        this.#leastCut = Math.min(this.#leastCut, tick + distance);
        return;
      }
      this.#countWait();
      const free = Math.max(
        openings.stepFrom(this.states[from] >> shift, way, tick - 1) + 1,
        openings.freeFrom(state >> shift, tick),
      );
      const end = openings.freeUntil;
      if (free === this.ticks[from] + 1) {
        this.#admit(state, tick, end, from, way);
      } else if (free === tick) {
        this.#queue.push(tick, this.#delayed.length);
        this.#delayed.push(state, end, from, way);
      }
      tick = free === tick ? end : free;
    }
  }

  #countWait(): void {
    if (++this.#waits > MOST_WAITS + 8 * this.#latestIn.length) throw new OverBudget();
    if ((this.#waits & 15) === 0) this.#work.spend(8);
  }

  #admitDelayed(): void {
    const delayed = this.#delayed;
    const tick = this.#queue.minKey;
    const at = this.#queue.pop();
    this.#admit(delayed[at], tick, delayed[at + 1], delayed[at + 2], delayed[at + 3]);
  }

  #admit(state: number, tick: number, end: number, from: number, way: number): void {
    if (tick < this.#ends[this.#latestIn[state]]) return;
    // Whatever could follow now could follow a period earlier. This makes every flood finite.
    const { settled, period } = this.#openings;
    if (tick - period >= settled && this.at(state, tick - period) !== NO_ARRIVAL) return;
    this.#add(state, tick, end, from, way);
  }

  #add(state: number, tick: number, end: number, from: number, way: number): void {
    if (this.count === this.states.length) this.#grow();
    const arrival = this.count++;
    this.states[arrival] = state;
    this.ticks[arrival] = tick;
    this.cameFrom[arrival] = from;
    this.ways[arrival] = way;
    this.#ends[arrival] = end;
    this.#earlier[arrival] = this.#latestIn[state];
    this.#latestIn[state] = arrival;
  }

  #grow(): void {
    const room = 2 * this.count;
    if (room > MOST_ARRIVALS) throw new OverBudget();
    this.states = grown(this.states, room);
    this.ticks = grown(this.ticks, room);
    this.cameFrom = grown(this.cameFrom, room);
    this.ways = grown(this.ways, room);
    this.#ends = grown(this.#ends, room);
    this.#earlier = grown(this.#earlier, room);
  }
}
