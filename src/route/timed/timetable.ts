/** Answers when a place is free, from its record in the block store. */
import type { BlockStore } from './block-store.js';
import { BEAT, cycleEnd, PERIOD, spanAfter, SPANS } from './cycles.js';
import type { Lulls } from './lulls.js';

export class Timetable {
  /** After `freeFrom` found a place free: the next tick at which it is not, or Infinity. */
  freeUntil = Infinity;
  cyclesRead = 0;

  readonly #store?: BlockStore;
  readonly #truce?: Lulls;
  /** The end of the block that `#nextBlocked` last found. */
  #lifts = 0;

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
    const spans = record + 2 + (records[record + 1] | 0);
    const end = spans + 2 * (records[record] | 0);
    const span = spanAfter(records, spans, end, tick);
    if (span < end) {
      if (records[span] <= tick) return records[span + 1];
      this.freeUntil = records[span];
    }
    return spans === record + 2 ? tick : this.#freeOfCycles(records, record, tick, stride);
  }

  /** The tick from which the place is free for ever; Infinity if there is none. */
  freeForGoodFrom(place: number): number {
    const record = this.#store?.recordOf(place) ?? 0;
    if (record === 0) return 0;
    const { records } = this.#store as BlockStore;
    return records[record + 1] === 0 ? records[record + 1 + 2 * records[record]] : Infinity;
  }

  #freeOfCycles(records: Float64Array, record: number, tick: number, stride: number): number {
    const end = record + 2 + records[record + 1];
    for (let cycle = record + 2; cycle < end; cycle = cycleEnd(records, cycle)) {
      this.cyclesRead++;
      if (stride === 2 && records[cycle + BEAT] === 1 - (tick % 2)) continue;
      const blocked = this.#nextBlocked(records, cycle, tick);
      if (blocked === tick) return Math.min(this.#lifts, this.#truce?.next(tick)?.[0] ?? Infinity);
      this.freeUntil = Math.min(this.freeUntil, blocked);
    }
    return tick;
  }

  #nextBlocked(records: Float64Array, cycle: number, earliest: number): number {
    const period = records[cycle + PERIOD];
    const first = cycle + SPANS;
    const end = cycleEnd(records, cycle);
    for (let tick = earliest; tick < Infinity;) {
      const elapsed = Math.max(0, tick - records[first]);
      let shift = elapsed - (elapsed % period);
      let span = spanAfter(records, first, end, tick - shift);
      if (span === end) [span, shift] = [first, shift + period];
      const blocked = Math.max(tick, records[span] + shift);
      this.#lifts = records[span + 1] + shift;
      tick = this.#truce?.skip(blocked) ?? blocked;
      if (tick === blocked) return tick;
    }
    return Infinity;
  }
}
