/** The states of the safe-interval search, as columns of numbers that grow together. */
import type { GraphLink } from '../space/graph.js';
import { grown } from '../search/grown.js';

const FIRST_CAPACITY = 256;

/** The way that a turning mover faces once it has taken an offer. */
export const facingOf = (offer: number): number => (offer >> 1) & 3;

/**
 * Stay i says that the mover can be on `cells[i]` at every tick from `firsts[i]` to `lasts[i]`
 * (every other tick, if it may not wait), having come by the offer `origins[i]`.
 */
export class Stays {
  count = 0;
  cells = new Int32Array(FIRST_CAPACITY);
  /**
   * The stay that it came from (-1 for the start), times 8, plus the direction of the step. After a
   * link and at the start, that direction is the way that the mover faces.
   */
  origins = new Int32Array(FIRST_CAPACITY);
  firsts = new Float64Array(FIRST_CAPACITY);
  lasts = new Float64Array(FIRST_CAPACITY);
  /** An offer has room only for a direction, so a link is offered from a copy of the stay, listed here. */
  links = new Map<number, GraphLink>();

  add(cell: number, origin: number, first: number, last: number): number {
    if (this.count === this.cells.length) this.#grow();
    this.cells[this.count] = cell;
    this.origins[this.count] = origin;
    this.firsts[this.count] = first;
    this.lasts[this.count] = last;
    return this.count++;
  }

  /** For use after the search. */
  copy(): Stays {
    const copy = new Stays();
    copy.count = this.count;
    copy.cells = this.cells.slice(0, this.count);
    copy.origins = this.origins.slice(0, this.count);
    copy.firsts = this.firsts.slice(0, this.count);
    copy.lasts = this.lasts.slice(0, this.count);
    copy.links = new Map(this.links);
    return copy;
  }

  clear(): void {
    this.count = 0;
    if (this.links.size > 0) this.links.clear();
  }

  #grow(): void {
    const capacity = Math.ceil(1.5 * this.count);
    this.cells = grown(this.cells, capacity);
    this.origins = grown(this.origins, capacity);
    this.firsts = grown(this.firsts, capacity);
    this.lasts = grown(this.lasts, capacity);
  }
}

/**
 * Once only repeating rules are left, a stay that is no longer than one a whole number of periods
 * earlier can do nothing new. Dropping such repeats leaves finitely many stays, so a search with no
 * way through runs dry.
 */
export class Repeats {
  /** Open addressing by cell, facing and phase of the last tick. A slot holds a stay plus 1, or 0. */
  #slots = new Int32Array(64);
  #count = 0;

  constructor(
    private readonly stays: Stays,
    private readonly period: number,
    /** The bits of an origin that say which way the mover faces; 0 if it does not turn. */
    private readonly facingBits: number,
  ) {}

  /** Whether a stay, which must end, repeats an earlier one. If not, it is remembered. */
  isRepeat(stay: number): boolean {
    const { firsts, lasts } = this.stays;
    const slot = this.#slotOf(stay);
    const earlier = this.#slots[slot] - 1;
    if (earlier >= 0 && lasts[earlier] - firsts[earlier] >= lasts[stay] - firsts[stay]) return true;
    this.#slots[slot] = stay + 1;
    if (earlier < 0 && 2 * ++this.#count > this.#slots.length) this.#grow();
    return false;
  }

  #slotOf(stay: number): number {
    const { cells, origins, lasts } = this.stays;
    const stateOf = (each: number): number => 8 * cells[each] + (origins[each] & this.facingBits);
    const state = stateOf(stay);
    const phase = lasts[stay] % this.period;
    const mask = this.#slots.length - 1;
    const mixed = Math.imul(state, 0x9e3779b1) + (phase | 0) + ((phase / 2 ** 32) | 0);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> Math.clz32(mask);
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      const other = this.#slots[slot] - 1;
      if (stateOf(other) === state && lasts[other] % this.period === phase) break;
    }
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (const entry of old) if (entry !== 0) this.#slots[this.#slotOf(entry - 1)] = entry;
  }
}
