/** One mover's distances to its aim, tolls included: over the whole map, or a strip along its route. */

/** The distance of a state that has no way, or lies outside the strip. */
export const FAR = 2 ** 30;
/** A tick, in the whole numbers that distances, tolls and costs are counted in. */
export const TICK = 64;
export const TICK_BITS = 6;

/** A longer step counts as this many ticks, so that sums stay small whole numbers. */
export const LONGEST_STEP = 2 ** 12;

const SCATTER = 0x9e3779b1;

export class Field {
  /** For a strip, an open-addressed table of its cells plus 1; `values` then goes by its slots. */
  readonly #keys: Int32Array | undefined;
  readonly #hashShift: number;
  readonly #shift: number;
  readonly #values: Int32Array;

  /** Takes `values` as its own, or else copies those of `cells`. */
  constructor(shift: number, values: Int32Array, cells?: Int32Array) {
    this.#shift = shift;
    this.#values = values;
    this.#hashShift = Math.clz32(cells ? (cells.length * 5) >> 2 : 0);
    if (!cells) return;
    const keys = (this.#keys = new Int32Array(2 ** (32 - this.#hashShift)));
    const own = (this.#values = new Int32Array(keys.length << shift));
    for (let i = 0; i < cells.length; i++) {
      const slot = this.#slotOf(keys, cells[i]);
      keys[slot] = cells[i] + 1;
      for (let facing = 0; facing < 1 << shift; facing++)
        own[(slot << shift) | facing] = values[(cells[i] << shift) | facing];
    }
  }

  /** The array of a whole field, for another to take over. */
  get wholeValues(): Int32Array | undefined {
    return this.#keys ? undefined : this.#values;
  }

  at(state: number): number {
    const keys = this.#keys;
    if (keys === undefined) return this.#values[state];
    const cell = state >> this.#shift;
    const slot = this.#slotOf(keys, cell);
    return keys[slot] === 0 ? FAR : this.#values[state + ((slot - cell) << this.#shift)];
  }

  #slotOf(keys: Int32Array, cell: number): number {
    let slot = Math.imul(cell, SCATTER) >>> this.#hashShift;
    while (keys[slot] !== 0 && keys[slot] !== cell + 1) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }
}
