/** Who is on each cell and when, under a legal plan. The gaps between visits are safe intervals. */
import { grown } from '../search/grown.js';
import type { TimedPath } from '../fleet/instance.js';

// A visit is four numbers. It holds its cell for FROM <= tick < UNTIL, and then steps to NEXT.
export const FROM = 0;
export const UNTIL = 1;
export const MOVER = 2;
export const NEXT = 3;
export const VISIT = 4;

export class Reservations {
  /** A cell's visits lie side by side in order of time, from `begin(cell)` to `end(cell)`. */
  visits = new Float64Array(1 << 10);
  /** No visit has ever begun later than this. */
  horizon = 0;
  /** Three numbers a cell: where its visits begin, where they end, and where its room ends. */
  readonly #places: Int32Array;
  #used = 0;

  constructor(cells: number) {
    this.#places = new Int32Array(3 * cells);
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

  /** Who steps from one cell to the other so as to arrive at `tick`, or -1. */
  moverStepping(from: number, to: number, tick: number): number {
    const visit = this.after(from, tick - 1);
    const { visits } = this;
    const steps = visit < this.end(from) && visits[visit + UNTIL] === tick;
    return steps && visits[visit + NEXT] === to ? visits[visit + MOVER] : -1;
  }

  /** The tick from which nobody comes to the cell any more. */
  freeForGoodFrom(cell: number): number {
    const end = this.end(cell);
    return end === this.begin(cell) ? 0 : this.visits[end - VISIT + UNTIL];
  }

  add(mover: number, { cells, ticks }: TimedPath): void {
    const places = this.#places;
    this.horizon = Math.max(this.horizon, ticks[ticks.length - 1]);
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
      visits[visit + UNTIL] = isLast ? Infinity : ticks[i + 1];
      visits[visit + MOVER] = mover;
      visits[visit + NEXT] = isLast ? cell : cells[i + 1];
    }
  }

  remove({ cells, ticks }: TimedPath): void {
    for (let i = 0; i < cells.length; i++) {
      const first = this.after(cells[i], ticks[i]);
      const end = (this.#places[3 * cells[i] + 1] -= VISIT);
      for (let visit = first; visit < end; visit += VISIT) this.#copy(visit + VISIT, visit);
    }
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
