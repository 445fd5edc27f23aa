/** Answers when a place is free, from its record in the block store. */
import type { BlockStore } from './block-store.js';
import type { Lulls } from './lulls.js';

export class Timetable {
  /** After `freeFrom` found a place free: the next tick at which it is not, or Infinity. */
  freeUntil = Infinity;

  readonly #store?: BlockStore;
  readonly #truce?: Lulls;

  /** During a `truce` the repeating rules are lifted. */
  constructor(store: BlockStore | undefined, truce?: Lulls) {
    this.#store = store;
    this.#truce = truce;
  }

  /**
   * `tick` if the place is free then. Otherwise a later tick before which it is never free, though
   * another rule may block it there in turn. With `stride` 2, `freeUntil` may pass over blocks
   * that fall only on the ticks in between.
   */
  freeFrom(place: number, tick: number, stride = 1): number {
    this.freeUntil = Infinity;
    const record = this.#store?.recordOf(place) ?? 0;
    if (record === 0) return tick;
    const { records } = this.#store as BlockStore;
    const spanCount = records[record] | 0;
    let low = 0;
    for (let high = spanCount; low < high;) {
      const middle = (low + high) >> 1;
      if (records[record + 3 + 2 * middle] > tick) high = middle;
      else low = middle + 1;
    }
    if (low < spanCount) {
      const span = record + 2 + 2 * low;
      if (records[span] <= tick) return records[span + 1];
      this.freeUntil = records[span];
    }
    return records[record + 1] === 0 ? tick : this.#freeOfRepeats(records, record, tick, stride);
  }

  /** The tick from which the place is free for ever; Infinity if there is none. */
  freeForGoodFrom(place: number): number {
    const record = this.#store?.recordOf(place) ?? 0;
    if (record === 0) return 0;
    const { records } = this.#store as BlockStore;
    return records[record + 1] === 0 ? records[record + 1 + 2 * records[record]] : Infinity;
  }

  #freeOfRepeats(records: Float64Array, record: number, tick: number, stride: number): number {
    const first = record + 2 + 2 * records[record];
    const end = first + 3 * records[record + 1];
    for (let repeat = first; repeat < end; repeat += 3) {
      const [from, length, every] = [records[repeat], records[repeat + 1], records[repeat + 2]];
      const blocked = this.#nextBlocked(from, length, every, tick);
      if (blocked === tick) {
        const lifts = tick - ((tick - from) % every) + length;
        return Math.min(lifts, this.#truce?.next(tick)?.[0] ?? Infinity);
      }
      const isOffBeat = stride === 2 && length === 1 && every % 2 === 0 && (from - tick) % 2 !== 0;
      if (!isOffBeat) this.freeUntil = Math.min(this.freeUntil, blocked);
    }
    return tick;
  }

  #nextBlocked(from: number, length: number, every: number, earliest: number): number {
    for (let tick = earliest; tick < Infinity;) {
      const phase = (tick - from) % every;
      const blocked = tick < from ? from : phase < length ? tick : tick - phase + every;
      tick = this.#truce?.skip(blocked) ?? blocked;
      if (tick === blocked) return tick;
    }
    return Infinity;
  }
}
