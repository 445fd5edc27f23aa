/**
 * For each cell, the movers in the order in which they visit it. Movers that keep to that order may
 * be late by any amount and never meet (Hönig and others, "Multi-Agent Path Finding with Kinematic
 * Constraints", 2016): one may enter a cell once it is first there.
 *
 * Each cell's queue is a ring of visits, held by its last, so that both ends are one look away.
 * Released visits are used again, and a cell with none takes no memory.
 */

export const NO_VISITOR = -1;
const NO_VISIT = -1;

export class VisitOrder {
  readonly #lastVisit = new Map<number, number>();
  /** By visit: who makes it. */
  readonly #mover: number[] = [];
  /** By visit: the next in its ring, or the next spare one. */
  readonly #next: number[] = [];
  #spare = NO_VISIT;

  /** Puts the mover last in the cell's queue. O(1). */
  book(cell: number, mover: number): void {
    const next = this.#next;
    const visit = this.#spare === NO_VISIT ? next.length : this.#spare;
    if (visit === this.#spare) this.#spare = next[visit];
    this.#mover[visit] = mover;
    const last = this.#lastVisit.get(cell);
    next[visit] = last === undefined ? visit : next[last];
    if (last !== undefined) next[last] = visit;
    this.#lastVisit.set(cell, visit);
  }

  has(cell: number): boolean {
    return this.#lastVisit.has(cell);
  }

  /** Whose turn it is on the cell, or `NO_VISITOR`. O(1). */
  first(cell: number): number {
    const last = this.#lastVisit.get(cell);
    return last === undefined ? NO_VISITOR : this.#mover[this.#next[last]];
  }

  /** Ends the cell's first visit, and returns who is first now, or `NO_VISITOR`. O(1). */
  release(cell: number): number {
    const last = this.#lastVisit.get(cell);
    if (last === undefined) return NO_VISITOR;
    if (this.#dropAfter(last) !== last) return this.#mover[this.#next[last]];
    this.#lastVisit.delete(cell);
    return NO_VISITOR;
  }

  /** Takes all of a mover's visits out of the cell's queue. O(the visits to that cell). */
  cancel(cell: number, mover: number): void {
    const last = this.#lastVisit.get(cell);
    if (last === undefined) return;
    let before = last;
    for (let visit = this.#next[last]; visit !== last; visit = this.#next[before]) {
      if (this.#mover[visit] === mover) this.#dropAfter(before);
      else before = visit;
    }
    if (this.#mover[last] !== mover) return;
    this.#dropAfter(before);
    if (before === last) this.#lastVisit.delete(cell);
    else this.#lastVisit.set(cell, before);
  }

  /** The cell's queue, first to last. */
  visitors(cell: number): number[] {
    const last = this.#lastVisit.get(cell);
    if (last === undefined) return [];
    const movers = [];
    for (let visit = this.#next[last]; visit !== last; visit = this.#next[visit]) {
      movers.push(this.#mover[visit]);
    }
    movers.push(this.#mover[last]);
    return movers;
  }

  #dropAfter(before: number): number {
    const next = this.#next;
    const visit = next[before];
    next[before] = next[visit];
    next[visit] = this.#spare;
    return (this.#spare = visit);
  }
}
