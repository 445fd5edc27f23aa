/**
 * Fits a plan in which every step takes one tick to turns, slow ground, slow movers and the rule
 * against following. Each cell keeps the order of its visitors (Hönig and others, 2016), which
 * keeps them apart however long they take, and each hop ends as soon as that order lets it.
 *
 * Under time rules a stay may now run into a closure. Then the mover comes only after it, and all
 * that depends on that is put off too. Ticks only ever rise, so this ends at the earliest timing
 * that there is. A mover for which there seems to be none is planned again round the rest.
 */
import type { Random } from '../search/random.js';
import { WheelQueue } from '../search/wheel-queue.js';
import { directionBetween, hopTicks, isMove } from '../space/hops.js';
import { LINK } from '../space/space.js';
import { gapOf, nextCrossingEnd } from '../timed/collisions.js';
import { PathBuilder, type TimedPath } from '../timed/path.js';
import type { Timetable } from '../timed/timetable.js';
import { hasPlainRules, type Instance, type Method, startStateOf } from './instance.js';
import { planInTurn } from './repair/prioritized.js';
import { STRETCH } from './tuning.js';

/** Hops between two pauses. */
const SLICE = 1 << 14;
const NOBODY = -1;
/** Hops count from 1. This one stands for "none", and ends at tick 0. */
const OUTSET = 0;

/** In `plain` no two collide, if steps take one tick and movers may follow. It need not mark its links. */
export function* stretch(
  instance: Instance,
  plain: readonly TimedPath[],
  random: Random,
): Generator<void, readonly TimedPath[] | undefined, void> {
  if (hasPlainRules(instance)) return plain;
  const timing = new Timing(instance, plain);
  yield* timing.order();
  yield* timing.settle();
  const paths = yield* timing.paths();
  const misfits = [...timing.misfits];
  return misfits.length === 0
    ? paths
    : yield* planInTurn(instance, misfits, random, { begun: paths });
}

class Timing {
  /** The movers whose stretched paths break a rule. */
  readonly misfits = new Set<number>();

  // By hop. Each comes after all that it waits for, and the hops of a ring stand together.
  #count = 1;
  readonly #movers: Int32Array;
  readonly #from: Int32Array;
  /** The state that it leads to. */
  readonly #to: Int32Array;
  readonly #ways: Uint8Array;
  readonly #durations: Float64Array;
  /** The mover's hop before it, the hop that frees its cell, and the last across its diagonal. */
  readonly #previous: Int32Array;
  readonly #freedBy: Int32Array;
  readonly #crossedBy: Int32Array;
  /** The first hop of its ring, or itself. */
  readonly #leads: Int32Array;
  readonly #ticks: Float64Array;
  readonly #delays: Uint8Array;

  // By mover, while the hops are put in order.
  readonly #places: Int32Array;
  readonly #lastHops: Int32Array;
  // By cell.
  readonly #standing: Int32Array;
  readonly #lastExits: Int32Array;
  /** By `diagonalKey`: the last hop along that diagonal. */
  readonly #lastDiagonals = new Map<number, number>();

  constructor(
    private readonly instance: Instance,
    private readonly plain: readonly TimedPath[],
  ) {
    const hops = plain.reduce((sum, { cells }) => sum + cells.length - 1, 1);
    this.#movers = new Int32Array(hops);
    this.#from = new Int32Array(hops);
    this.#to = new Int32Array(hops);
    this.#ways = new Uint8Array(hops);
    this.#durations = new Float64Array(hops);
    this.#previous = new Int32Array(hops);
    this.#freedBy = new Int32Array(hops);
    this.#crossedBy = new Int32Array(hops);
    this.#leads = new Int32Array(hops);
    this.#ticks = new Float64Array(hops);
    this.#delays = new Uint8Array(hops);
    this.#places = new Int32Array(plain.length);
    this.#lastHops = new Int32Array(plain.length);
    this.#standing = new Int32Array(instance.graph.walls.length).fill(NOBODY);
    this.#lastExits = new Int32Array(instance.graph.walls.length);
  }

  /** Lists the hops tick by tick. Within a tick, the head of a line of movers goes first. */
  *order(): Method {
    const { plain } = this;
    const places = this.#places;
    const due = new WheelQueue();
    plain.forEach(({ cells, ticks }, mover) => {
      this.#standing[cells[0]] = mover;
      if (cells.length > 1) due.push(ticks[1], mover);
      else if (this.instance.timetable?.freeForGoodFrom(cells[0])) this.misfits.add(mover);
    });
    const line: number[] = [];
    for (let taken = 1; due.size > 0; taken++) {
      const mover = due.pop();
      const { ticks } = plain[mover];
      // One that headed another's line has gone already.
      if (ticks[places[mover]] < due.key) {
        let next = mover;
        do {
          line.push(next);
          next = this.#standing[plain[next].cells[places[next] + 1]];
        } while (next !== NOBODY && next !== mover);
        this.#addLine(line, next === mover);
      }
      if (places[mover] + 1 < ticks.length) due.push(ticks[places[mover] + 1], mover);
      if (taken % SLICE === 0) yield* this.#pause();
    }
  }

  *settle(): Method {
    const { timetable, following } = this.instance;
    const gap = gapOf(following);
    const ticks = this.#ticks;
    for (let first = 1, taken = 1; first < this.#count; taken++) {
      let end = first;
      let tick = ticks[first];
      for (; this.#leads[end] === first; end++) {
        const ready = ticks[this.#previous[end]] + this.#durations[end];
        const clear = Math.max(ticks[this.#freedBy[end]] + gap, ticks[this.#crossedBy[end]] + 1);
        tick = Math.max(tick, ready, clear);
      }
      if (timetable) tick = this.#firstOpen(timetable, first, end, tick);
      for (let hop = first; hop < end; hop++) ticks[hop] = tick;
      first = timetable ? this.#putOffShutStays(timetable, first, end) : end;
      if (taken % SLICE === 0) yield* this.#pause();
    }
    this.instance.budget.take(this.#count % SLICE);
  }

  *paths(): Generator<void, TimedPath[], void> {
    const { instance } = this;
    const builders = this.plain.map((_, mover) => {
      const builder = new PathBuilder(instance.space);
      builder.add(startStateOf(instance, mover), 0);
      return builder;
    });
    for (let hop = 1; hop < this.#count; hop++) {
      builders[this.#movers[hop]].add(this.#to[hop], this.#ticks[hop], this.#ways[hop] === LINK);
      if (hop % (4 * SLICE) === 0) yield* this.#pause();
    }
    return builders.map(({ path }) => path);
  }

  *#pause(): Method {
    this.instance.budget.take(SLICE >> 1);
    yield;
  }

  /** Each mover of `line` goes to where the next stands. It is left empty. */
  #addLine(line: number[], isRing: boolean): void {
    const first = this.#count;
    while (line.length > 0) {
      const hop = this.#addHop(line.pop() as number);
      this.#leads[hop] = isRing ? first : hop;
      if (isRing) this.#freedBy[hop] = OUTSET;
      if (isRing && !this.instance.following) this.misfits.add(this.#movers[hop]);
    }
    for (let hop = first; hop < this.#count; hop++) {
      this.#standing[this.instance.space.cellOf(this.#to[hop])] = this.#movers[hop];
    }
  }

  #addHop(mover: number): number {
    const { instance } = this;
    const { graph, space } = instance;
    const { cells, links } = this.plain[mover];
    const place = ++this.#places[mover];
    const from = cells[place - 1];
    const cell = cells[place];
    const previous = this.#lastHops[mover];
    const before = previous === OUTSET ? startStateOf(instance, mover) : this.#to[previous];
    const isLink = graph.links.length > 0 && (links?.has(place) || !isMove(graph, from, cell));
    const way = isLink ? LINK : directionBetween(graph, from, cell);
    const to = space.stateOf(cell, isLink ? space.facingOf(before) : way >> 1);

    const hop = (this.#lastHops[mover] = this.#count++);
    this.#movers[hop] = mover;
    this.#from[hop] = from;
    this.#to[hop] = to;
    this.#ways[hop] = way;
    this.#durations[hop] = hopTicks(space, before, to, way, instance.paces[mover]);
    this.#previous[hop] = previous;
    this.#freedBy[hop] = this.#lastExits[cell];
    this.#lastExits[from] = hop;
    this.#standing[from] = NOBODY;
    const corner = isLink ? -1 : nextCrossingEnd(graph, from, cell, from);
    if (corner < 0) return hop;
    const diagonals = this.#lastDiagonals;
    this.#crossedBy[hop] = diagonals.get(diagonalKey(corner, from + cell - corner)) ?? OUTSET;
    diagonals.set(diagonalKey(from, cell), hop);
    return hop;
  }

  /** The first tick from `earliest` on at which the time rules let these hops end together. */
  #firstOpen(timetable: Timetable, first: number, end: number, earliest: number): number {
    let tick = earliest;
    for (let hop = first, tries = 0; hop < end; hop++) {
      const mover = this.#movers[hop];
      if (this.misfits.has(mover)) continue;
      const cell = this.instance.space.cellOf(this.#to[hop]);
      const way = this.#ways[hop];
      const open = Math.max(
        hop === this.#lastHops[mover] ? timetable.freeForGoodFrom(cell) : 0,
        timetable.freeFrom(cell, tick),
        way === LINK ? 0 : timetable.edgeFreeFrom(this.#from[hop], way, tick - 1) + 1,
      );
      if (open <= tick) continue;
      if (open === Infinity || ++tries > STRETCH.mostDelays) this.misfits.add(mover);
      else [tick, hop] = [open, first - 1];
    }
    return tick;
  }

  /** Puts off a mover's coming to a cell that shuts before it leaves. Returns the hop to go on from. */
  #putOffShutStays(timetable: Timetable, first: number, end: number): number {
    for (let hop = first; hop < end; hop++) {
      const previous = this.#previous[hop];
      const mover = this.#movers[hop];
      if (this.misfits.has(mover)) continue;
      timetable.freeFrom(this.#from[hop], this.#ticks[previous]);
      const shut = timetable.freeUntil;
      if (shut >= this.#ticks[hop]) continue;
      if (previous === OUTSET || ++this.#delays[previous] > STRETCH.mostDelays) {
        this.misfits.add(mover);
        continue;
      }
      const lead = this.#leads[previous];
      this.#ticks[lead] = shut;
      return lead;
    }
    return end;
  }
}

/** Two diagonals come down to a cell, and their upper ends differ by 2. */
function diagonalKey(a: number, b: number): number {
  return 4 * Math.max(a, b) + (Math.min(a, b) & 3);
}
