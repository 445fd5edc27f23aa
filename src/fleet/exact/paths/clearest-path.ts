/**
 * Of a mover's best paths, one that collides little with the others. The search runs backwards
 * from the goal, by fewest collisions and then depth first, so a clear path costs only its length.
 * Any best path would be correct, which lets it cut corners where there are too many to try.
 */
import { grown } from '../../../search/grown.js';
import { MinHeap } from '../../../search/min-heap.js';
import { LINK, type Space } from '../../../space/space.js';
import { PathBuilder, type TimedPath } from '../../../timed/path.js';
import type { Work } from '../work.js';
import { type Arrivals, NO_ARRIVAL } from './arrivals.js';
import { type Constraints, STANDING } from './constraints.js';
import type { Occupancy } from './occupancy.js';
import { PROOFS } from '../../tuning.js';

/** A path is searched tick by tick for this many nodes; the rest of it ignores the others. */
const MOST_NODES = 2 ** 18;
const MOST_TICKS = 2 ** 14;

export class ClearestPath {
  // A node is an arrival of the flood, at a tick of its interval.
  #arrivals = new Int32Array(256);
  #ticks = new Float64Array(256);
  #penalties = new Int32Array(256);
  #leadsTo = new Int32Array(256);
  /** The way in which it leads there. */
  #ways = new Int32Array(256);
  #count = 0;
  readonly #open = new MinHeap();
  /** For each arrival, a bit for each of its first 32 ticks that has a node. */
  #seenEarly = new Int32Array(256);
  readonly #seenLate = new Set<number>();

  constructor(
    readonly space: Space,
    readonly arrivals: Arrivals,
    readonly work: Work,
  ) {}

  find(constraints: Constraints, goal: number, occupancy: Occupancy): TimedPath {
    const { arrivals } = this;
    const { shift } = this.space;
    const { mover, cost, deadline } = constraints;
    const distances = arrivals.tableOf(mover);
    const open = this.#open;
    this.#begin(constraints, goal);
    const mostNodes = cost > MOST_TICKS ? this.#count : MOST_NODES;

    for (let deepest = 0, idle = 0; ; idle++) {
      if (idle > arrivals.count + PROOFS.pathPatience) {
        this.#forget();
        open.push(0, deepest);
      }
      const node = open.pop();
      const arrival = this.#arrivals[node];
      const tick = this.#ticks[node];
      if (tick === 0 || this.#count > mostNodes) {
        this.work.spend(2 + (this.#count & 1023));
        return this.#pathThrough(tick === 0 ? node : deepest);
      }
      const cell = arrivals.states[arrival] >> shift;
      const count = arrivals.stepsBack(arrival, tick, tick < cost || deadline !== undefined);
      for (let i = 0; i < count; i++) {
        const source = arrivals.sources[i];
        const before = tick - arrivals.sourceTicks[i];
        if (this.#isSeen(source, before)) continue;
        const way = arrivals.sourceWays[i];
        const from = arrivals.states[source] >> shift;
        let ofHop =
          way === STANDING || way === LINK ? 0 : occupancy.penaltyOfStep(mover, from, cell, tick);
        if (before + 1 < tick) ofHop += occupancy.penaltyOn(mover, from, before + 1, tick);
        // Nodes leave in order of penalty, so the first clear hop to a node is the best way to it.
        if (ofHop === 0) this.#see(source, before);
        const penalty = this.#penalties[node] + ofHop + occupancy.penaltyOn(mover, from, before);
        const added = this.#add(source, before, penalty, node, way);
        const distance = distances[arrivals.states[source]];
        open.push((penalty * MOST_TICKS + before) * MOST_TICKS + distance, added);
        const gain = this.#ticks[deepest] - before;
        if (gain > 0) idle = 0;
        if (gain > 0 || (gain === 0 && penalty < this.#penalties[deepest])) deepest = added;
      }
    }
  }

  /** Opens a node for each facing in which a best path can end. */
  #begin(constraints: Constraints, goal: number): void {
    const { arrivals } = this;
    const { cost, deadline } = constraints;
    arrivals.load(constraints);
    if (this.#seenEarly.length < arrivals.count) {
      this.#seenEarly = new Int32Array(arrivals.states.length);
    }
    this.#forget();
    this.#count = 0;
    for (const state of this.space.statesOn(goal)) {
      const last = arrivals.at(state, cost);
      if (last === NO_ARRIVAL) continue;
      if (cost > 0 && arrivals.stepsBack(last, cost, deadline !== undefined) === 0) continue;
      this.#open.push(0, this.#add(last, cost, 0, -1, STANDING));
    }
  }

  #forget(): void {
    this.#open.clear();
    this.#seenEarly.fill(0, 0, this.arrivals.count);
    if (this.#seenLate.size > 0) this.#seenLate.clear();
  }

  #isSeen(arrival: number, tick: number): boolean {
    const waited = tick - this.arrivals.ticks[arrival];
    if (waited < 32) return (this.#seenEarly[arrival] & (1 << waited)) !== 0;
    return this.#seenLate.has(waited * this.arrivals.count + arrival);
  }

  #see(arrival: number, tick: number): void {
    const waited = tick - this.arrivals.ticks[arrival];
    if (waited < 32) this.#seenEarly[arrival] |= 1 << waited;
    else this.#seenLate.add(waited * this.arrivals.count + arrival);
  }

  #add(arrival: number, tick: number, penalty: number, leadsTo: number, way: number): number {
    const node = this.#count++;
    if (node === this.#arrivals.length) {
      this.#arrivals = grown(this.#arrivals, 2 * node);
      this.#ticks = grown(this.#ticks, 2 * node);
      this.#penalties = grown(this.#penalties, 2 * node);
      this.#leadsTo = grown(this.#leadsTo, 2 * node);
      this.#ways = grown(this.#ways, 2 * node);
    }
    if ((node & 1023) === 1023) this.work.spend(1024);
    this.#arrivals[node] = arrival;
    this.#ticks[node] = tick;
    this.#penalties[node] = penalty;
    this.#leadsTo[node] = leadsTo;
    this.#ways[node] = way;
    return node;
  }

  /** The earliest way to a node, and on from it as the search found. */
  #pathThrough(first: number): TimedPath {
    const { states, ticks, ways, cameFrom } = this.arrivals;
    const earliest: number[] = [];
    for (let at = this.#arrivals[first]; at !== NO_ARRIVAL; at = cameFrom[at]) earliest.push(at);
    const builder = new PathBuilder(this.space);
    for (const at of earliest.reverse()) builder.add(states[at], ticks[at], ways[at] === LINK);
    for (let node = first, next = this.#leadsTo[node]; next >= 0; next = this.#leadsTo[node]) {
      builder.add(states[this.#arrivals[next]], this.#ticks[next], this.#ways[node] === LINK);
      node = next;
    }
    return builder.path;
  }
}
