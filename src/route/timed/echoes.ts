/**
 * Once only repeating rules are left, a stay that is no longer than one a whole number of periods
 * earlier can do nothing new. Dropping such echoes leaves finitely many stays, so a search with no
 * way through runs dry.
 */
import type { Stays } from './stays.js';

export class Echoes {
  /** Open addressing by cell and phase of the last tick. A slot holds a stay plus 1, or 0. */
  #slots = new Int32Array(64);
  #count = 0;

  constructor(
    private readonly stays: Stays,
    private readonly period: number,
  ) {}

  /** Whether a stay, which must end, echoes an earlier one. If not, it is remembered. */
  isEcho(stay: number): boolean {
    const { firsts, lasts } = this.stays;
    const slot = this.#slotOf(stay);
    const earlier = this.#slots[slot] - 1;
    if (earlier >= 0 && lasts[earlier] - firsts[earlier] >= lasts[stay] - firsts[stay]) return true;
    this.#slots[slot] = stay + 1;
    if (earlier < 0 && 2 * ++this.#count > this.#slots.length) this.#grow();
    return false;
  }

  #slotOf(stay: number): number {
    const { cells, lasts } = this.stays;
    const phase = lasts[stay] % this.period;
    const mask = this.#slots.length - 1;
    const mixed = Math.imul(cells[stay], 0x9e3779b1) + (phase | 0) + ((phase / 2 ** 32) | 0);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> Math.clz32(mask);
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      const other = this.#slots[slot] - 1;
      if (cells[other] === cells[stay] && lasts[other] % this.period === phase) break;
    }
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (const entry of old) if (entry !== 0) this.#slots[this.#slotOf(entry - 1)] = entry;
  }
}
