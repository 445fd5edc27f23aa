/**
 * For each cell, the movers in the order in which they visit it. Movers that keep to that order may
 * be late by any amount and never meet (Hönig and others, "Multi-Agent Path Finding with Kinematic
 * Constraints", 2016): one may enter a cell once it is first there.
 *
 * Each cell's queue is a ring of visits, held by its last, so that both ends are one look away.
 * A cell with no visit takes no memory.
 */

export const NO_VISITOR = -1;

export class VisitOrder {
  readonly #lastVisit = new Map<number, number>();
  /** By visit: who makes it, and the next in its ring. */
  readonly #mover: number[] = [];
  readonly #next: number[] = [];

  /** Puts the mover last in the cell's queue. O(1). */
  book(cell: number, mover: number): void {
    const next = this.#next;
    const visit = this.#mover.push(mover) - 1;
    const last = this.#lastVisit.get(cell);
    next[visit] = last === undefined ? visit : next[last];
    if (last !== undefined) next[last] = visit;
    this.#lastVisit.set(cell, visit);
  }

  /** Whose turn it is on the cell, or `NO_VISITOR`. O(1). */
  first(cell: number): number {
    const last = this.#lastVisit.get(cell);
    return last === undefined ? NO_VISITOR : this.#mover[this.#next[last]];
  }

  /** Ends the first visit of a cell that has one. Returns who is first now, or `NO_VISITOR`. O(1). */
  release(cell: number): number {
    const next = this.#next;
    const last = this.#lastVisit.get(cell)!;
    if (next[last] !== last) return this.#mover[(next[last] = next[next[last]])];
    this.#lastVisit.delete(cell);
    return NO_VISITOR;
  }
}
