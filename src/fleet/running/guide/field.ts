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
  /** By state. For a strip, an open-addressed table whose rows are a cell plus 1 and its distances. */
  readonly #values: Int32Array;
  /** The rows less 1, or 0 for a whole field. */
  readonly #mask: number = 0;
  readonly #shift: number;

  /** Takes `values` as its own, or else copies those of `cells`. */
  constructor(shift: number, values: Int32Array, cells?: Int32Array) {
    this.#shift = shift;
    this.#values = values;
    if (!cells) return;
    this.#mask = (-1 >>> Math.clz32(cells.length + (cells.length >> 1) + 4)) | 0;
    const rows = (this.#values = new Int32Array((this.#mask + 1) * (1 + (1 << shift))));
    for (let i = 0; i < cells.length; i++) {
      const row = this.#rowOf(cells[i]);
      rows[row] = cells[i] + 1;
      for (let facing = 0; facing < 1 << shift; facing++)
        rows[row + 1 + facing] = values[(cells[i] << shift) | facing];
    }
  }

  /** The array of a whole field, for another to take over. */
  get wholeValues(): Int32Array | undefined {
    return this.#mask === 0 ? this.#values : undefined;
  }

  at(state: number): number {
    const values = this.#values;
    if (this.#mask === 0) return values[state];
    const cell = state >> this.#shift;
    const row = this.#rowOf(cell);
    return values[row] === 0 ? FAR : values[row + 1 + state - (cell << this.#shift)];
  }

  /** Four cells side by side keep together, as a large fleet spends its time waiting for memory. */
  #rowOf(cell: number): number {
    const rows = this.#values;
    const length = 1 + (1 << this.#shift);
    let slot = ((Math.imul(cell >> 2, SCATTER) >>> 12) + (cell & 3)) & this.#mask;
    while (rows[slot * length] !== 0 && rows[slot * length] !== cell + 1)
      slot = (slot + 1) & this.#mask;
    return slot * length;
  }
}
