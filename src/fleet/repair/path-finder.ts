/**
 * The earliest way for one mover round the reserved visits and the time rules: A* over safe
 * intervals (Phillips and Likhachev, 2011). Waiting is free within an interval, so only the
 * earliest arrival in each matters. Unlike a route's search it proves nothing when it fails, which
 * lets it stop at a bound on the cost, and be run thousands of times a second.
 */
import { exitsOf } from '../../space/distances.js';
import { firstDirection } from '../../model/grid/directions.js';
import { grown } from '../../search/grown.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import type { DistanceTable } from '../distance-tables.js';
import type { Instance, TimedPath } from '../instance.js';
import type { Random } from '../../search/random.js';
import { FROM, NEXT, type Reservations, UNTIL, VISIT } from '../../timed/reservations.js';

/** States taken between two pauses. */
const SLICE = 2048;
/** A node is compared with only so many of its cell's newest. A twin that is missed does no harm. */
const MOST_COMPARED = 64;

// In place of the end of an interval.
const REPLACED = -1;
const REMINDER = -2;

export type Finding = Generator<void, TimedPath | undefined, void>;

export class PathFinder {
  readonly #instance: Instance;
  readonly #random: Random;
  readonly #exits: Uint8Array;
  readonly #queue = new WheelQueue();
  /** A search that has made this many nodes gives up. Repeating rules give no other end. */
  readonly #mostNodes: number;
  /** By cell: its newest node, or 0. */
  readonly #newest: Int32Array;

  // A node is an arrival in a safe interval of a cell. They count from 1.
  #count = 1;
  #cells = new Int32Array(256);
  #parents = new Int32Array(256);
  /** The node of the same cell that was made before it. For a `REMINDER`, the direction. */
  #older = new Int32Array(256);
  #arrivals = new Float64Array(256);
  /** The first tick after the interval, unless an earlier arrival has `REPLACED` the node. */
  #ends = new Float64Array(256);

  #reserved!: Reservations;
  #distances!: DistanceTable;
  #goal = 0;
  #earliest = 0;
  #latest = 0;
  /** From this tick on no mover moves, and the time rules only repeat. */
  #calm = 0;
  readonly #period: number;

  constructor(instance: Instance, random: Random) {
    this.#instance = instance;
    this.#random = random;
    this.#period = instance.timetable?.period ?? 1;
    this.#exits = exitsOf(instance.graph);
    this.#newest = new Int32Array(this.#exits.length);
    this.#mostNodes = Math.min(2 ** 14 + 24 * this.#exits.length, 2 ** 21);
  }

  /** The mover's cheapest path that costs at most `latest`. */
  *find(mover: number, reserved: Reservations, latest = Infinity): Finding {
    const { starts, goals, tables, leastCosts, budget } = this.#instance;
    for (let node = 1; node < this.#count; node++) this.#newest[this.#cells[node]] = 0;
    this.#count = 1;
    this.#reserved = reserved;
    this.#goal = goals[mover];
    this.#earliest = Math.max(leastCosts[mover], reserved.freeForGoodFrom(this.#goal));
    this.#latest = Math.min(latest, Number.MAX_SAFE_INTEGER);
    if (this.#earliest > this.#latest) return undefined;
    this.#calm = Math.max(reserved.horizon, this.#instance.timetable?.settled ?? 0);
    this.#distances = tables.of(mover);
    this.#queue.reset(this.#earliest);
    this.#offer(0, starts[mover], 0, this.#firstTakenAt(starts[mover]));

    while (this.#queue.size > 0 && this.#count < this.#mostNodes) {
      const before = this.#count;
      const last = this.#searchSlice();
      budget.take(8 + (this.#instance.timetable ? 4 : 2) * (this.#count - before));
      if (last !== 0) return this.#pathTo(last);
      if (this.#queue.size > 0) yield;
    }
    return undefined;
  }

  /** The start is free at tick 0, since no two movers share one. */
  #firstTakenAt(start: number): number {
    const reserved = this.#reserved;
    const visit = reserved.begin(start);
    const { timetable } = this.#instance;
    timetable?.freeFrom(start, 0);
    const visited = visit < reserved.end(start) ? reserved.visits[visit + FROM] : Infinity;
    return Math.min(visited, timetable?.freeUntil ?? Infinity);
  }

  /** Returns the node that stays on the goal for ever, or 0. */
  #searchSlice(): number {
    const queue = this.#queue;
    const { offsets } = this.#instance.graph;
    const distances = this.#distances;
    for (let taken = 0; taken < SLICE && queue.size > 0; taken++) {
      const node = queue.pop();
      const end = this.#ends[node];
      const cell = this.#cells[node];
      if (end === REMINDER)
        this.#offerIntervals(this.#parents[node], cell, this.#older[node], this.#arrivals[node]);
      if (end < 0) continue;
      if (cell === this.#goal && end === Infinity) return node;
      const soonest = this.#arrivals[node] + 1;
      const exits = this.#exits[cell];
      // Of equal estimates the newest is taken first, so the steps towards the goal go in last.
      let nearer = 0;
      for (let left = exits; left !== 0; left &= left - 1) {
        const direction = firstDirection(left);
        const next = cell + offsets[direction];
        if (distances[next] < distances[cell]) nearer |= 1 << direction;
        else this.#offerIntervals(node, next, direction, soonest);
      }
      const isReversed = (nearer & (nearer - 1)) !== 0 && (this.#random.bits() & 64) === 0;
      while (nearer !== 0) {
        const direction = isReversed ? 31 - Math.clz32(nearer) : firstDirection(nearer);
        nearer ^= 1 << direction;
        this.#offerIntervals(node, cell + offsets[direction], direction, soonest);
      }
    }
    return 0;
  }

  /** Makes a node for each safe interval of `cell` that the parent can enter from `first` on. */
  #offerIntervals(parent: number, cell: number, direction: number, first: number): void {
    const distance = this.#distances[cell];
    if (distance === this.#instance.tables.far) return;
    const last = Math.min(this.#ends[parent], this.#latest - distance);
    if (first > last) return;
    const reserved = this.#reserved;
    const { visits } = reserved;
    const isPlain = this.#instance.timetable === undefined && (direction & 1) === 0;
    const stop = reserved.end(cell);
    for (let tick = first, visit = reserved.after(cell, first - 1); tick <= last; visit += VISIT) {
      const end = visit < stop ? visits[visit + FROM] : Infinity;
      if (tick < end) {
        if (isPlain) this.#offer(parent, cell, tick, end);
        else if (this.#offerFirstInGap(parent, cell, direction, tick, end)) return;
      }
      // Whoever leaves this cell for the parent's would have to be swapped with.
      if (visit === stop || visits[visit + NEXT] === this.#cells[parent]) return;
      tick = visits[visit + UNTIL];
    }
  }

  /**
   * Time rules may cut a gap between visits into intervals without end. So only the first is
   * offered, with a reminder to come back for the rest. Returns whether it left one.
   */
  #offerFirstInGap(
    parent: number,
    cell: number,
    direction: number,
    first: number,
    gapEnd: number,
  ): boolean {
    const { timetable } = this.#instance;
    const allowed = this.#stepFrom(this.#cells[parent], direction, first);
    let next = allowed > first ? allowed : (timetable?.freeFrom(cell, first) ?? first);
    if (next === first) {
      next = Math.min(gapEnd, timetable?.freeUntil ?? Infinity);
      this.#offer(parent, cell, first, next);
    }
    if (next >= gapEnd) return false;
    // Once only repeating rules are left, waiting longer than their period shows nothing new.
    const calm = Math.max(this.#calm, this.#arrivals[parent]);
    if (next <= Math.min(this.#ends[parent], calm + this.#period)) {
      const reminder = this.#add(parent, cell, next, REMINDER);
      this.#older[reminder] = direction;
    }
    return true;
  }

  /** `arrival` if a step may then end without crossing anyone; otherwise a later tick to try. */
  #stepFrom(from: number, direction: number, arrival: number): number {
    const { timetable, graph } = this.#instance;
    if ((direction & 1) === 1) {
      const left = from + graph.offsets[direction - 1];
      const right = from + graph.offsets[(direction + 1) & 7];
      const isCrossed =
        this.#reserved.moverStepping(left, right, arrival) >= 0 ||
        this.#reserved.moverStepping(right, left, arrival) >= 0;
      if (isCrossed) return arrival + 1;
    }
    return timetable ? timetable.edgeFreeFrom(from, direction, arrival - 1) + 1 : arrival;
  }

  #offer(parent: number, cell: number, arrival: number, end: number): void {
    let known = this.#newest[cell];
    for (let left = MOST_COMPARED; known !== 0 && left > 0; known = this.#older[known], left--) {
      if (this.#ends[known] !== end) continue;
      if (this.#arrivals[known] <= arrival) return;
      this.#ends[known] = REPLACED;
      break;
    }
    const node = this.#add(parent, cell, arrival, end);
    this.#older[node] = this.#newest[cell];
    this.#newest[cell] = node;
  }

  #add(parent: number, cell: number, arrival: number, end: number): number {
    if (this.#count === this.#cells.length) this.#grow();
    const node = this.#count++;
    this.#cells[node] = cell;
    this.#parents[node] = parent;
    this.#arrivals[node] = arrival;
    this.#ends[node] = end;
    this.#queue.push(Math.max(arrival + this.#distances[cell], this.#earliest), node);
    return node;
  }

  #grow(): void {
    const length = 2 * this.#count;
    this.#cells = grown(this.#cells, length);
    this.#parents = grown(this.#parents, length);
    this.#older = grown(this.#older, length);
    this.#arrivals = grown(this.#arrivals, length);
    this.#ends = grown(this.#ends, length);
  }

  #pathTo(last: number): TimedPath {
    const cells: number[] = [];
    const ticks: number[] = [];
    for (let node = last; node !== 0; node = this.#parents[node]) {
      cells.push(this.#cells[node]);
      ticks.push(this.#arrivals[node]);
    }
    return { cells: cells.reverse(), ticks: ticks.reverse() };
  }
}
