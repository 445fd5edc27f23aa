/** Who is on each cell and when, under a legal plan. The gaps between visits are safe intervals. */
import { grown } from '../search/grown.js';
import type { Graph } from '../space/graph.js';
import { gapOf, nextCrossingEnd, NO_MOVE, staysCollide } from './collisions.js';
import type { TimedPath } from './path.js';

// A visit is four numbers. It holds its cell for FROM <= tick < UNTIL, and then moves to NEXT,
// which is `NO_MOVE` if it leaves by a link or never.
export const FROM = 0;
export const UNTIL = 1;
export const MOVER = 2;
export const NEXT = 3;
export const VISIT = 4;

/** Where a path collides with another mover's. */
export interface Meeting {
  readonly other: number;
  readonly cell: number;
  readonly tick: number;
}

export class Reservations {
  /** The ticks that a cell must stay empty between two visits. */
  readonly gap: number;
  /** A cell's visits lie side by side in order of time, from `begin(cell)` to `end(cell)`. */
  visits = new Float64Array(1 << 10);
  /** No visit has ever begun later than this. */
  horizon = 0;
  /** Three numbers a cell: where its visits begin, where they end, and where its room ends. */
  readonly #places: Int32Array;
  #used = 0;

  constructor(
    private readonly graph: Graph,
    following: boolean,
  ) {
    this.gap = gapOf(following);
    this.#places = new Int32Array(3 * graph.walls.length);
  }

  begin(cell: number): number {
    return this.#places[3 * cell];
  }

  end(cell: number): number {
    return this.#places[3 * cell + 1];
  }

  /** The cell's first visit that is not over by `tick`, or `end(cell)`. */
  after(cell: number, tick: number): number {
    const { visits } = this;
    let low = this.begin(cell) >> 2;
    for (let high = this.end(cell) >> 2; low < high;) {
      const middle = (low + high) >> 1;
      if (visits[VISIT * middle + UNTIL] > tick) high = middle;
      else low = middle + 1;
    }
    return VISIT * low;
  }

  /** Who is on the cell at `tick`, or -1. */
  moverAt(cell: number, tick: number): number {
    const visit = this.after(cell, tick);
    const isThere = visit < this.end(cell) && this.visits[visit + FROM] <= tick;
    return isThere ? this.visits[visit + MOVER] : -1;
  }

  /** Who swaps with or crosses the move that ends at `tick`, or -1. */
  moverCrossing(from: number, to: number, tick: number): number {
    for (let end = from; end >= 0; end = nextCrossingEnd(this.graph, from, to, end)) {
      const mover = this.#moverStepping(from + to - end, end, tick);
      if (mover >= 0) return mover;
    }
    return -1;
  }

  /** Each collision of a path with a mover other than its own, in the order of the path. */
  meetingsOf(mover: number, { cells, ticks, links }: TimedPath): Meeting[] {
    const { visits, gap } = this;
    const meetings: Meeting[] = [];
    for (let i = 0; i < cells.length; i++) {
      const [cell, from, until] = [
        cells[i],
        ticks[i],
        i + 1 < cells.length ? ticks[i + 1] : Infinity,
      ];
      const crosser = i === 0 || links?.has(i) ? -1 : this.moverCrossing(cells[i - 1], cell, from);
      if (crosser >= 0 && crosser !== mover) meetings.push({ other: crosser, cell, tick: from });
      for (let visit = this.after(cell, from - gap); visit < this.end(cell); visit += VISIT) {
        if (!staysCollide(from, until, visits[visit + FROM], visits[visit + UNTIL], gap)) break;
        const other = visits[visit + MOVER];
        if (other !== mover)
          meetings.push({ other, cell, tick: Math.max(from, visits[visit + FROM]) });
      }
    }
    return meetings;
  }

  /** The other movers whose reserved paths collide with this one, in the order of meeting them. */
  collidersOf(mover: number, path: TimedPath): number[] {
    return [...new Set(this.meetingsOf(mover, path).map(({ other }) => other))];
  }

  /** The tick from which one more mover could stay on the cell for ever. */
  freeForGoodFrom(cell: number): number {
    const end = this.end(cell);
    return end === this.begin(cell) ? 0 : this.visits[end - VISIT + UNTIL] + this.gap;
  }

  /** The mover keeps the path's last cell until `until`. */
  add(mover: number, { cells, ticks, links }: TimedPath, until = Infinity): void {
    const places = this.#places;
    this.horizon = Math.max(this.horizon, until < Infinity ? until : ticks[ticks.length - 1]);
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      if (places[3 * cell + 1] === places[3 * cell + 2]) this.#widen(cell);
      const { visits } = this;
      const begin = places[3 * cell];
      let visit = places[3 * cell + 1];
      places[3 * cell + 1] += VISIT;
      for (; visit > begin && visits[visit - VISIT + FROM] > ticks[i]; visit -= VISIT) {
        this.#copy(visit - VISIT, visit);
      }
      const isLast = i + 1 === cells.length;
      visits[visit + FROM] = ticks[i];
      visits[visit + UNTIL] = isLast ? until : ticks[i + 1];
      visits[visit + MOVER] = mover;
      visits[visit + NEXT] = isLast || links?.has(i + 1) ? NO_MOVE : cells[i + 1];
    }
  }

  remove({ cells, ticks }: TimedPath): void {
    for (let i = 0; i < cells.length; i++) {
      const first = this.after(cells[i], ticks[i]);
      const end = (this.#places[3 * cells[i] + 1] -= VISIT);
      for (let visit = first; visit < end; visit += VISIT) this.#copy(visit + VISIT, visit);
    }
  }

  /** Who moves from one cell to the other so as to arrive at `tick`, or -1. */
  #moverStepping(from: number, to: number, tick: number): number {
    const visit = this.after(from, tick - 1);
    const { visits } = this;
    const steps = visit < this.end(from) && visits[visit + UNTIL] === tick;
    return steps && visits[visit + NEXT] === to ? visits[visit + MOVER] : -1;
  }

  #copy(from: number, to: number): void {
    const { visits } = this;
    visits[to + FROM] = visits[from + FROM];
    visits[to + UNTIL] = visits[from + UNTIL];
    visits[to + MOVER] = visits[from + MOVER];
    visits[to + NEXT] = visits[from + NEXT];
  }

  /** Moves a cell's visits to a larger room. The old one is not used again. */
  #widen(cell: number): void {
    const length = this.end(cell) - this.begin(cell);
    const room = Math.max(2 * VISIT, 2 * length);
    const begin = this.#used;
    this.#used += room;
    if (this.#used > this.visits.length) this.visits = grown(this.visits, 2 * this.#used);
    this.visits.copyWithin(begin, this.begin(cell), this.end(cell));
    this.#places[3 * cell] = begin;
    this.#places[3 * cell + 1] = begin + length;
    this.#places[3 * cell + 2] = begin + room;
  }
}
