/** One mover's distances to its aim, tolls included: over the whole map, or a strip along its route. */
import { WheelQueue } from '../../../search/wheel-queue.js';
import { Steps } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { Lanes } from './lanes.js';

/** The distance of a state that has no way, or lies outside the strip. */
export const FAR = 2 ** 30;
/** A tick, in the whole numbers that distances, tolls and costs are counted in. */
export const TICK = 64;
const TICK_BITS = 6;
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

/**
 * Dijkstra's search, backwards. Every step takes a tick or more, so states within one whole tick of
 * each other cannot improve one another, and a queue of whole keys is exact (Dinitz, 1978).
 */
export class FieldFiller {
  readonly #queue = new WheelQueue();
  readonly #steps = new Steps();

  begin(): void {
    this.#queue.reset(0);
  }

  seed({ space }: Floor, values: Int32Array, cell: number, distance: number): void {
    for (let state = cell << space.shift; state < (cell + 1) << space.shift; state++) {
      if (values[state] !== FAR) continue;
      values[state] = distance;
      this.#queue.push(distance >> TICK_BITS, state);
    }
  }

  /**
   * Fills the states that hold `FAR`, and never enters those that hold 0. It ends `margin` beyond
   * the state `from`, as the mover will hardly get there. Returns its work.
   */
  fill(
    { space }: Floor,
    lanes: Lanes,
    values: Int32Array,
    pace: number,
    from: number,
    margin: number,
  ): number {
    const queue = this.#queue;
    const steps = this.#steps;
    const { shift } = space;
    let work = 0;
    while (queue.size > 0) {
      const state = queue.pop();
      const distance = values[state];
      if (distance >> TICK_BITS < queue.key) continue;
      if (distance - margin > values[from]) break;
      work++;
      space.stepsInto(state, pace, steps);
      for (let i = 0; i < steps.count; i++) {
        const before = steps.states[i];
        const known = values[before];
        if (known <= distance) continue;
        const way = steps.ways[i];
        const toll = lanes.tollInto(state >> shift, way);
        const through = Math.min(
          distance + (Math.min(steps.ticks[i], LONGEST_STEP) << TICK_BITS) + toll,
          FAR - 1,
        );
        if (through >= known) continue;
        values[before] = through;
        if (through >> TICK_BITS < known >> TICK_BITS) queue.push(through >> TICK_BITS, before);
      }
    }
    return work;
  }
}
