/**
 * Of a mover's best paths, one that collides little with the occupancy. The search runs backwards
 * from the goal, by fewest collisions and then depth first, so a clear path costs only its length.
 * Any best path would be correct, which lets it cut corners where there are too many to try.
 */
import { grown } from '../../../search/grown.js';
import { MinHeap } from '../../../search/min-heap.js';
import type { TimedPath } from '../../instance.js';
import { type Arrivals, NO_ARRIVAL } from './arrivals.js';
import type { Constraints } from './constraints.js';
import type { Occupancy } from './occupancy.js';
import type { Work } from '../work.js';

/** A path is searched tick by tick for this many nodes; the rest of it ignores the occupancy. */
const MOST_NODES = 2 ** 18;
const MOST_TICKS = 2 ** 14;
/** Beyond one for each state: the nodes tried with no gain in depth before a collision is taken. */
const PATIENCE = 1000;

export class ClearestPath {
  // A node is a state of the flood at a tick.
  #states = new Int32Array(256);
  #ticks = new Float64Array(256);
  #penalties = new Int32Array(256);
  #leadsTo = new Int32Array(256);
  #count = 0;
  readonly #open = new MinHeap();
  /** For each state, a bit for each of its first 32 ticks that has a node. */
  #seenEarly = new Int32Array(256);
  readonly #seenLate = new Set<number>();

  constructor(
    readonly arrivals: Arrivals,
    readonly work: Work,
  ) {}

  find(constraints: Constraints, goal: number, occupancy: Occupancy): TimedPath {
    const { arrivals } = this;
    const { mover, cost, deadline } = constraints;
    const distances = arrivals.tableOf(mover);
    const open = this.#open;
    arrivals.load(constraints);
    if (this.#seenEarly.length < arrivals.count) {
      this.#seenEarly = new Int32Array(arrivals.cells.length);
    }
    this.#forget();
    this.#count = 0;
    const mostNodes = cost > MOST_TICKS ? 1 : MOST_NODES;

    let deepest = this.#add(arrivals.stateAt(goal, cost), cost, 0, -1);
    open.push(0, deepest);
    for (let idle = 0; ; idle++) {
      if (idle > arrivals.count + PATIENCE) {
        this.#forget();
        open.push(0, deepest);
      }
      const node = open.pop();
      const state = this.#states[node];
      const tick = this.#ticks[node];
      if (tick === 0 || this.#count > mostNodes) {
        this.work.spend(2 + (this.#count & 1023));
        return this.#pathThrough(tick === 0 ? node : deepest);
      }
      const cell = arrivals.cells[state];
      const count = arrivals.stepsBack(state, tick, tick < cost || deadline !== undefined);
      for (let i = 0; i < count; i++) {
        const source = arrivals.sources[i];
        const from = arrivals.cells[source];
        if (this.#isSeen(source, tick - 1)) continue;
        const ofStep = from === cell ? 0 : occupancy.penaltyOfStep(mover, from, cell, tick);
        // Nodes leave in order of penalty, so the first clear step to a node is the best way to it.
        if (ofStep === 0) this.#see(source, tick - 1);
        const penalty = this.#penalties[node] + ofStep + occupancy.penaltyOn(mover, from, tick - 1);
        const added = this.#add(source, tick - 1, penalty, node);
        open.push((penalty * MOST_TICKS + tick) * MOST_TICKS + distances[from], added);
        const gain = this.#ticks[deepest] - (tick - 1);
        if (gain > 0) idle = 0;
        if (gain > 0 || (gain === 0 && penalty < this.#penalties[deepest])) deepest = added;
      }
    }
  }

  #forget(): void {
    this.#open.clear();
    this.#seenEarly.fill(0, 0, this.arrivals.count);
    if (this.#seenLate.size > 0) this.#seenLate.clear();
  }

  #isSeen(state: number, tick: number): boolean {
    const waited = tick - this.arrivals.ticks[state];
    if (waited < 32) return (this.#seenEarly[state] & (1 << waited)) !== 0;
    return this.#seenLate.has(waited * this.arrivals.count + state);
  }

  #see(state: number, tick: number): void {
    const waited = tick - this.arrivals.ticks[state];
    if (waited < 32) this.#seenEarly[state] |= 1 << waited;
    else this.#seenLate.add(waited * this.arrivals.count + state);
  }

  #add(state: number, tick: number, penalty: number, leadsTo: number): number {
    const node = this.#count++;
    if (node === this.#states.length) {
      this.#states = grown(this.#states, 2 * node);
      this.#ticks = grown(this.#ticks, 2 * node);
      this.#penalties = grown(this.#penalties, 2 * node);
      this.#leadsTo = grown(this.#leadsTo, 2 * node);
    }
    if ((node & 1023) === 1023) this.work.spend(1024);
    this.#states[node] = state;
    this.#ticks[node] = tick;
    this.#penalties[node] = penalty;
    this.#leadsTo[node] = leadsTo;
    return node;
  }

  /** The earliest way to a node, and on from it as the search found. */
  #pathThrough(first: number): TimedPath {
    const { arrivals } = this;
    const cells: number[] = [];
    const ticks: number[] = [];
    for (let state = this.#states[first]; state !== NO_ARRIVAL; state = arrivals.cameFrom[state]) {
      cells.push(arrivals.cells[state]);
      ticks.push(arrivals.ticks[state]);
    }
    cells.reverse();
    ticks.reverse();
    for (let node = first; node >= 0; node = this.#leadsTo[node]) {
      const cell = arrivals.cells[this.#states[node]];
      if (cell === cells[cells.length - 1]) continue;
      cells.push(cell);
      ticks.push(this.#ticks[node]);
    }
    return { cells, ticks };
  }
}
