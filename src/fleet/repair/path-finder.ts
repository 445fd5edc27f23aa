/**
 * The earliest way for one mover round the reserved visits and the time rules: A* over safe
 * intervals (Phillips and Likhachev, 2011). Waiting is free within an interval, so only the
 * earliest arrival in each matters, for each facing.
 *
 * It is a twin of timed/interval-search.ts, which needs the others compiled into a timetable and
 * proves its failures. This one reads reservations that change at every call and proves nothing,
 * which lets it stop at a bound on the cost, and plan movers in turn eight times as fast. The `fleet`
 * benchmark's parts `cost` and `turning` defend it. In haste, or among tolls, the way that it finds
 * need not be the earliest.
 */
import { exitsOf } from '../../space/distances.js';
import { firstDirection } from '../../model/grid/directions.js';
import { grown } from '../../search/grown.js';
import { MinHeap } from '../../search/min-heap.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import { type Instance, startStateOf } from '../instance.js';
import { Hops, hopTicks, turningTicks } from '../../space/hops.js';
import { LINK } from '../../space/space.js';
import { PathBuilder, type TimedPath } from '../../timed/path.js';
import type { Random } from '../../search/random.js';
import { FROM, NEXT, type Reservations, UNTIL, VISIT } from '../../timed/reservations.js';
import { type Estimates, FAR } from './estimates.js';
import type { Tail } from './tails.js';
import type { Tolls } from './tolls.js';

/** States taken between two pauses. */
const SLICE = 2048;
/** A node is compared with only so many of its cell's newest. A twin that is missed does no harm. */
const MOST_COMPARED = 64;

// In place of the end of an interval.
const REPLACED = -1;
const REMINDER = -2;

export type Finding = Generator<void, TimedPath | undefined, void>;

export interface Query {
  /** The most that the path may cost. */
  readonly latest?: number;
  /** It is to be a tail in place of this one. */
  readonly old?: Tail;
  /**
   * The estimate counts for 1 + this. A mover that is held up then looks for a way on close by,
   * where an exact search would first try every other way to get that far.
   */
  readonly haste?: number;
  /** With these it may also cross where others have parked, and then collides with them. */
  readonly tolls?: Tolls;
}

export class PathFinder {
  /** What all its searches have taken. */
  states = 0;

  readonly #instance: Instance;
  readonly #estimates: Estimates;
  readonly #random: Random;
  readonly #exits: Uint8Array;
  readonly #hops: Hops;
  /** A state shifted down by this is its cell. */
  readonly #shift: number;
  readonly #wheel = new WheelQueue();
  /** In haste the keys may fall, which the wheel cannot take. */
  readonly #heap = new MinHeap();
  #queue: WheelQueue | MinHeap = this.#wheel;
  /** A search that has made this many nodes gives up. Repeating rules give no other end. */
  readonly #mostNodes: number;
  /** By cell: its newest node, or 0. */
  readonly #newest: Int32Array;

  // A node is an arrival in a safe interval of a cell. They count from 1.
  #count = 1;
  #states = new Int32Array(256);
  /** The direction in which it was entered, or `LINK`. */
  #ways = new Uint8Array(256);
  #parents = new Int32Array(256);
  /** The node of the same cell that was made before it. */
  #older = new Int32Array(256);
  #arrivals = new Float64Array(256);
  /** The first tick after the interval, unless an earlier arrival has `REPLACED` the node. */
  #ends = new Float64Array(256);
  /** The tolls on the way to it. */
  #paid = new Int32Array(256);

  #reserved!: Reservations;
  #tolls: Tolls | undefined;
  #haste = 0;
  #goal = 0;
  #pace = 1;
  #earliest = 0;
  #latest = 0;
  /** From this tick on no mover moves, and the time rules only repeat. */
  #calm = 0;
  readonly #period: number;

  constructor(instance: Instance, estimates: Estimates, random: Random) {
    this.#estimates = estimates;
    this.#instance = instance;
    this.#random = random;
    this.#period = instance.timetable?.period ?? 1;
    this.#exits = exitsOf(instance.graph);
    this.#hops = new Hops(instance.space);
    this.#shift = instance.space.shift;
    this.#newest = new Int32Array(this.#exits.length);
    this.#mostNodes = Math.min(2 ** 14 + 24 * instance.space.stateCount, 2 ** 21);
  }

  *find(mover: number, reserved: Reservations, query: Query): Finding {
    const { latest = Infinity, old, haste = 0 } = query;
    const { goals, paces, leastCosts, budget } = this.#instance;
    for (let node = 1; node < this.#count; node++) this.#newest[this.#cellOf(node)] = 0;
    this.#count = 1;
    this.#reserved = reserved;
    this.#tolls = query.tolls;
    this.#haste = haste;
    this.#goal = goals[mover];
    this.#pace = paces[mover];
    this.#earliest = Math.max(leastCosts[mover], reserved.freeForGoodFrom(this.#goal));
    this.#latest = Math.min(latest, Number.MAX_SAFE_INTEGER);
    if (this.#earliest > this.#latest) return undefined;
    this.#calm = Math.max(reserved.horizon + reserved.gap, this.#instance.timetable?.settled ?? 0);
    yield* this.#estimates.aim(mover, old?.cells);
    this.#wheel.reset(this.#earliest);
    this.#heap.clear();
    this.#queue = haste > 0 ? this.#heap : this.#wheel;
    const state = old?.state ?? startStateOf(this.#instance, mover);
    const since = old?.ticks[0] ?? 0;
    this.#offer(0, state, 0, since, this.#firstTakenAt(state >> this.#shift, since));

    while (this.#queue.size > 0 && this.#count < this.#mostNodes) {
      const before = this.#count;
      const last = this.#searchSlice();
      const states = 8 + (this.#instance.timetable ? 4 : 2) * (this.#count - before);
      this.states += states;
      budget.take(states);
      if (last !== 0) return this.#pathTo(last);
      if (this.#queue.size > 0) yield;
    }
    return undefined;
  }

  /** When a mover that comes to a cell at `tick` must be gone. If that is too soon, no hop fits. */
  #firstTakenAt(start: number, tick: number): number {
    const reserved = this.#reserved;
    const visit = reserved.after(start, tick - reserved.gap);
    const { timetable } = this.#instance;
    timetable?.freeFrom(start, tick);
    const visited = visit < reserved.end(start) ? reserved.visits[visit + FROM] : Infinity;
    return Math.min(visited - reserved.gap, timetable?.freeUntil ?? Infinity);
  }

  #cellOf(node: number): number {
    return this.#states[node] >> this.#shift;
  }

  /** Returns the node that stays on the goal for ever, or 0. */
  #searchSlice(): number {
    const queue = this.#queue;
    const { isUniform } = this.#instance;
    for (let taken = 0; taken < SLICE && queue.size > 0; taken++) {
      const node = queue.pop();
      const end = this.#ends[node];
      const state = this.#states[node];
      if (end === REMINDER)
        this.#offerIntervals(this.#parents[node], state, this.#ways[node], this.#arrivals[node]);
      if (end < 0) continue;
      if (state >> this.#shift === this.#goal && end === Infinity) return node;
      if (isUniform) this.#offerMoves(node, state);
      else this.#offerHops(node, state);
    }
    return 0;
  }

  /** Of equal estimates the newest is taken first, so the hops towards the goal go in last. */
  #offerHops(node: number, state: number): void {
    const estimates = this.#estimates;
    const { count, states, ticks, ways } = this.#hops.from(state, this.#pace);
    const arrival = this.#arrivals[node];
    const isReversed = (this.#random.bits() & 64) === 0;
    for (let pass = 0; pass < 2; pass++) {
      for (let n = 0; n < count; n++) {
        const i = isReversed ? count - 1 - n : n;
        const isNearer = ticks[i] + estimates.at(states[i]) <= estimates.at(state);
        if (+isNearer === pass) this.#offerIntervals(node, states[i], ways[i], arrival + ticks[i]);
      }
    }
  }

  /** The same for a uniform fleet, where nearly all of the time goes here, with no list of hops. */
  #offerMoves(node: number, cell: number): void {
    const { offsets } = this.#instance.graph;
    const estimates = this.#estimates;
    const soonest = this.#arrivals[node] + 1;
    const here = estimates.at(cell);
    let nearer = 0;
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const next = cell + offsets[direction];
      if (estimates.at(next) < here) nearer |= 1 << direction;
      else this.#offerIntervals(node, next, direction, soonest);
    }
    const isReversed = (nearer & (nearer - 1)) !== 0 && (this.#random.bits() & 64) === 0;
    while (nearer !== 0) {
      const direction = isReversed ? 31 - Math.clz32(nearer) : firstDirection(nearer);
      nearer ^= 1 << direction;
      this.#offerIntervals(node, cell + offsets[direction], direction, soonest);
    }
  }

  /** Makes a node for each safe interval of a state that the parent can enter from `first` on. */
  #offerIntervals(parent: number, state: number, way: number, first: number): void {
    const distance = this.#estimates.at(state);
    if (distance === FAR) return;
    const last = Math.min(this.#ends[parent], this.#latest - distance);
    if (first > last) return;
    const reserved = this.#reserved;
    const { visits, gap } = reserved;
    const cell = state >> this.#shift;
    const isUntimedSideStep = this.#instance.timetable === undefined && (way & 1) === 0;
    const stop = reserved.end(cell);
    for (let tick = first, visit = reserved.after(cell, first - 1); tick <= last; visit += VISIT) {
      const end = visit < stop ? visits[visit + FROM] - gap : Infinity;
      if (tick < end) {
        if (isUntimedSideStep) this.#offer(parent, state, way, tick, end);
        else if (this.#offerFirstInGap(parent, state, way, tick, end)) return;
      }
      if (visit === stop) return;
      // Whoever moves from this cell to the parent's would have to be swapped with.
      if (visits[visit + NEXT] === this.#cellOf(parent) && way !== LINK) return;
      tick = visits[visit + UNTIL] + gap;
      if (tick === Infinity && this.#tolls) tick = Math.max(first, visits[visit + FROM] + 1 + gap);
    }
  }

  /**
   * Time rules may cut a gap between visits into intervals without end. So only the first is
   * offered, with a reminder to come back for the rest. Returns whether it left one.
   */
  #offerFirstInGap(
    parent: number,
    state: number,
    way: number,
    first: number,
    gapEnd: number,
  ): boolean {
    const { timetable, space } = this.#instance;
    const cell = state >> this.#shift;
    const allowed = way === LINK ? first : this.#moveFrom(this.#cellOf(parent), way, first);
    let next = allowed > first ? allowed : (timetable?.freeFrom(cell, first) ?? first);
    if (next === first) {
      next = Math.min(gapEnd, timetable?.freeUntil ?? Infinity);
      this.#offer(parent, state, way, first, next);
    }
    if (next >= gapEnd) return false;
    // Once only repeating rules are left, waiting longer than their period shows nothing new.
    const ticks = hopTicks(space, this.#states[parent], state, way, this.#pace);
    const calm = Math.max(this.#calm, this.#arrivals[parent] + ticks - 1);
    if (next <= Math.min(this.#ends[parent], calm + this.#period))
      this.#add(parent, state, way, next, REMINDER, this.#paid[parent]);
    return true;
  }

  /** `arrival` if a move may then end without crossing anyone; otherwise a later tick to try. */
  #moveFrom(from: number, direction: number, arrival: number): number {
    const { timetable, graph } = this.#instance;
    const to = from + graph.offsets[direction];
    const isDiagonal = (direction & 1) === 1;
    if (isDiagonal && this.#reserved.moverCrossing(from, to, arrival) >= 0) return arrival + 1;
    return timetable ? timetable.edgeFreeFrom(from, direction, arrival - 1) + 1 : arrival;
  }

  /**
   * An arrival is of no use if another in its interval leaves the time to turn and face as it does.
   * Tolls count as time.
   */
  #offer(parent: number, state: number, way: number, arrival: number, end: number): void {
    const cell = state >> this.#shift;
    const paid = this.#tolls ? this.#paid[parent] + this.#tolls.at(cell, arrival) : 0;
    let known = this.#newest[cell];
    for (let left = MOST_COMPARED; known !== 0 && left > 0; known = this.#older[known], left--) {
      if (this.#ends[known] !== end) continue;
      const turning = turningTicks(this.#instance.space, this.#states[known], state);
      const lag = arrival - this.#arrivals[known] + (paid - this.#paid[known]);
      if (turning <= lag) return;
      if (turning > -lag) continue;
      this.#ends[known] = REPLACED;
      break;
    }
    const node = this.#add(parent, state, way, arrival, end, paid);
    this.#older[node] = this.#newest[cell];
    this.#newest[cell] = node;
  }

  #add(
    parent: number,
    state: number,
    way: number,
    arrival: number,
    end: number,
    paid: number,
  ): number {
    if (this.#count === this.#states.length) this.#grow();
    const node = this.#count++;
    this.#states[node] = state;
    this.#ways[node] = way;
    this.#parents[node] = parent;
    this.#arrivals[node] = arrival;
    this.#ends[node] = end;
    this.#paid[node] = paid;
    const estimate = this.#estimates.at(state);
    const least = Math.max(arrival + estimate, this.#earliest);
    this.#queue.push(least + paid + this.#haste * estimate, node);
    return node;
  }

  #grow(): void {
    const length = 2 * this.#count;
    this.#states = grown(this.#states, length);
    this.#ways = grown(this.#ways, length);
    this.#parents = grown(this.#parents, length);
    this.#older = grown(this.#older, length);
    this.#arrivals = grown(this.#arrivals, length);
    this.#ends = grown(this.#ends, length);
    this.#paid = grown(this.#paid, length);
  }

  #pathTo(last: number): TimedPath {
    const nodes: number[] = [];
    for (let node = last; node !== 0; node = this.#parents[node]) nodes.push(node);
    const builder = new PathBuilder(this.#instance.space);
    for (const node of nodes.reverse())
      builder.add(this.#states[node], this.#arrivals[node], this.#ways[node] === LINK);
    return builder.path;
  }
}
