/**
 * The blocks of each place, in memory that follows the blocks and not the grid. Batches are added
 * and taken back like a stack: a batch writes new records for the places it touches and leaves the
 * old ones where they are, so taking it back only restores pointers.
 */
import { grown } from '../../kernel/grown.js';
import type { Blocks } from './blocks.js';
import { writeCycles } from './cycles.js';

const PAGE_BITS = 6;
const PAGE = 1 << PAGE_BITS;

/** What `undo` needs: the pointers that a batch replaced, and the space in use before it. */
export interface Undo {
  readonly slots: readonly number[];
  readonly records: readonly number[];
  readonly used: number;
}

export class BlockStore {
  /**
   * A record is: the number of one-off spans; the room that the cycles take; the cycles; `from,
   * until` of each span, sorted and with gaps between them. Record 0 is empty.
   */
  records = new Float64Array(64);
  used = 2;

  /** For each page of places, where its pointers begin. Untouched pages share the zeros at 0. */
  readonly #pages: Int32Array;
  #pointers = new Int32Array(2 * PAGE);
  #pointersUsed = PAGE;

  constructor(placeCount: number) {
    this.#pages = new Int32Array((placeCount >> PAGE_BITS) + 1);
  }

  recordOf(place: number): number {
    return this.#pointers[this.#pages[place >> PAGE_BITS] + (place & (PAGE - 1))];
  }

  add(blocks: Blocks): Undo {
    const undo = { slots: [] as number[], records: [] as number[], used: this.used };
    // For the moment each touched pointer holds ~i: the head of a chain of that place's blocks.
    const chain = new Int32Array(blocks.count);
    for (let i = blocks.count - 1; i >= 0; i--) {
      const slot = this.#slotOf(blocks.places[i]);
      const pointer = this.#pointers[slot];
      if (pointer >= 0) {
        undo.slots.push(slot);
        undo.records.push(pointer);
      }
      chain[i] = pointer >= 0 ? -1 : ~pointer;
      this.#pointers[slot] = ~i;
    }

    const members = new Int32Array(blocks.count);
    undo.slots.forEach((slot, touched) => {
      let count = 0;
      for (let i = ~this.#pointers[slot]; i >= 0; i = chain[i]) members[count++] = i;
      this.#pointers[slot] = this.#write(undo.records[touched], blocks, members, count);
    });
    return undo;
  }

  undo({ slots, records, used }: Undo): void {
    slots.forEach((slot, i) => (this.#pointers[slot] = records[i]));
    this.used = used;
  }

  #slotOf(place: number): number {
    const page = place >> PAGE_BITS;
    if (this.#pages[page] === 0) {
      if (this.#pointersUsed === this.#pointers.length) {
        this.#pointers = grown(this.#pointers, 2 * this.#pointersUsed);
      }
      this.#pages[page] = this.#pointersUsed;
      this.#pointersUsed += PAGE;
    }
    return this.#pages[page] + (place & (PAGE - 1));
  }

  /** Writes the union of an old record and `count` new blocks, and returns where. */
  #write(old: number, blocks: Blocks, members: Int32Array, count: number): number {
    const oldSpans = old + 2 + this.records[old + 1];
    const oldEnd = oldSpans + 2 * this.records[old];
    const needed = this.used + oldEnd - old + 5 * count;
    if (needed > this.records.length) this.records = grown(this.records, Math.ceil(1.5 * needed));
    const { records } = this;
    const { froms, untils, everys } = blocks;
    const record = this.used;

    let spans = record + 2;
    for (let at = old + 2; at < oldSpans; at++) records[spans++] = records[at];
    // Before sorting, the blocks of each patrol are still together.
    spans = writeCycles(records, spans, blocks, members, count);
    sortBy(members, count, froms);

    let end = spans;
    for (let span = oldSpans, next = 0; span < oldEnd || next < count;) {
      if (next === count || (span < oldEnd && records[span] <= froms[members[next]])) {
        end = appendSpan(records, spans, end, records[span], records[span + 1]);
        span += 2;
      } else {
        const i = members[next++];
        if (everys[i] === 0) end = appendSpan(records, spans, end, froms[i], untils[i]);
      }
    }
    records[record] = (end - spans) / 2;
    records[record + 1] = spans - record - 2;
    this.used = end;
    return record;
  }
}

function appendSpan(
  records: Float64Array,
  spans: number,
  end: number,
  from: number,
  until: number,
): number {
  if (end > spans && from <= records[end - 1]) {
    records[end - 1] = Math.max(records[end - 1], until);
    return end;
  }
  records[end] = from;
  records[end + 1] = until;
  return end + 2;
}

/** Most places have a handful of blocks, for which insertion beats the built-in sort. */
function sortBy(members: Int32Array, count: number, keys: Float64Array): void {
  if (count > 64) {
    members.subarray(0, count).sort((a, b) => keys[a] - keys[b]);
    return;
  }
  for (let next = 1; next < count; next++) {
    const member = members[next];
    let hole = next;
    for (; hole > 0 && keys[members[hole - 1]] > keys[member]; hole--)
      members[hole] = members[hole - 1];
    members[hole] = member;
  }
}
