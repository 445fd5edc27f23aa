/**
 * The blocks of each place, in memory that follows the blocks and not the grid. Places are cut
 * into pages, each with one array for its records. A record that outgrows its room moves to the
 * array's end, and a full page is packed afresh, so no change ever copies more than a page.
 */
import type { Blocks } from './blocks.js';
import { grown } from '../../search/grown.js';
import { HEADER, mostGrowth, RecordEditor, recordLength } from './records.js';

export const PAGE_BITS = 6;
const PAGE = 1 << PAGE_BITS;
/** Spare numbers at the end of every page, enough for a few passers-by. */
const LEAST_TAIL = 16;

/** The blocks of `places[i]` are `members` from `begins[i]` up to `begins[i + 1]`. */
interface Groups {
  readonly places: Int32Array;
  readonly begins: Int32Array;
  readonly members: Int32Array;
}

export class BlockStore {
  /** By `slot >> PAGE_BITS`: how much of the array is in use, and then the records. */
  readonly pages: Float64Array[] = [Float64Array.of(1)];
  /** By slot: where in its page the record begins, or 0 if there is none. */
  records = new Int32Array(2 * PAGE);

  /** By slot: the length that the record may grow to where it is. */
  #rooms = new Int32Array(2 * PAGE);
  /** For each page of places, its first slot. Untouched pages share the empty slots at 0. */
  readonly #firstSlots: Int32Array;
  /** For each slot of the page in hand, the length that its record may be about to have. */
  readonly #wanted = new Int32Array(PAGE);
  readonly #editor = new RecordEditor();

  constructor(placeCount: number) {
    this.#firstSlots = new Int32Array((placeCount >> PAGE_BITS) + 1);
  }

  slotOf(place: number): number {
    return this.#firstSlots[place >> PAGE_BITS] + (place & (PAGE - 1));
  }

  add(blocks: Blocks): void {
    const { places, begins, members } = this.#group(blocks);
    for (let first = 0, end: number; first < places.length; first = end) {
      end = pageEnd(places, first);
      const page = this.slotOf(places[first]) >> PAGE_BITS;
      let needed = 0;
      for (let i = first; i < end; i++) {
        const slot = this.slotOf(places[i]);
        const length = this.#lengthOf(slot);
        const wanted = (length || HEADER) + mostGrowth(blocks, members, begins[i], begins[i + 1]);
        this.#wanted[slot % PAGE] = wanted;
        if (wanted > this.#rooms[slot]) needed += roomFor(wanted, length);
      }
      if (this.pages[page][0] + needed > this.pages[page].length) this.#pack(page);
      const numbers = this.pages[page];
      for (let i = first; i < end; i++) {
        const slot = this.slotOf(places[i]);
        if (this.#wanted[slot % PAGE] > this.#rooms[slot]) this.#moveRecord(slot, numbers);
        this.#wanted[slot % PAGE] = 0;
        this.#editor.add(numbers, this.records[slot], blocks, members, begins[i], begins[i + 1]);
      }
    }
  }

  /** Each of the blocks must have been added. */
  remove(blocks: Blocks): void {
    const { places, begins, members } = this.#group(blocks);
    for (let first = 0, end: number; first < places.length; first = end) {
      end = pageEnd(places, first);
      const page = this.slotOf(places[first]) >> PAGE_BITS;
      const numbers = this.pages[page];
      for (let i = first; i < end; i++) {
        const slot = this.slotOf(places[i]);
        this.#editor.remove(numbers, this.records[slot], blocks, members, begins[i], begins[i + 1]);
        if (this.#lengthOf(slot) === HEADER) this.records[slot] = this.#rooms[slot] = 0;
      }
      let used = LEAST_TAIL;
      for (let slot = page * PAGE; slot < (page + 1) * PAGE; slot++) used += this.#lengthOf(slot);
      if (2 * used < numbers.length) this.#pack(page);
    }
  }

  /** Sorts the blocks by place. Meanwhile a touched slot heads a chain: ~i for each of its blocks. */
  #group({ count, places }: Blocks): Groups {
    const chain = new Int32Array(count);
    const touched = new Int32Array(count);
    let touchedCount = 0;
    for (let i = count - 1; i >= 0; i--) {
      if (this.#firstSlots[places[i] >> PAGE_BITS] === 0) this.#openPage(places[i] >> PAGE_BITS);
      const slot = this.slotOf(places[i]);
      chain[i] = this.records[slot];
      if (chain[i] >= 0) touched[touchedCount++] = places[i];
      this.records[slot] = ~i;
    }
    const sorted = touched.slice(0, touchedCount).sort();
    const begins = new Int32Array(touchedCount + 1);
    const members = touched;
    for (let i = 0, member = 0; i < touchedCount; begins[++i] = member) {
      const slot = this.slotOf(sorted[i]);
      let next = this.records[slot];
      for (; next < 0; next = chain[~next]) members[member++] = ~next;
      this.records[slot] = next;
    }
    return { places: sorted, begins, members };
  }

  #openPage(pageOfPlaces: number): void {
    const firstSlot = this.pages.length * PAGE;
    if (firstSlot === this.records.length) {
      this.records = grown(this.records, 2 * firstSlot);
      this.#rooms = grown(this.#rooms, 2 * firstSlot);
    }
    this.#firstSlots[pageOfPlaces] = firstSlot;
    // It is full, so the first record will give the page an array of its own.
    this.pages.push(this.pages[0]);
  }

  #lengthOf(slot: number): number {
    const record = this.records[slot];
    return record === 0 ? 0 : recordLength(this.pages[slot >> PAGE_BITS], record);
  }

  /** Copies a record to the end of `target`, with room for what is wanted of it. */
  #moveRecord(slot: number, target: Float64Array): void {
    const source = this.pages[slot >> PAGE_BITS];
    const from = this.records[slot];
    const to = target[0];
    const length = this.#lengthOf(slot);
    for (let i = 0; i < length; i++) target[to + i] = source[from + i];
    this.records[slot] = to;
    this.#rooms[slot] = roomFor(this.#wanted[slot % PAGE], length);
    target[0] += this.#rooms[slot];
  }

  #pack(page: number): void {
    const firstSlot = page * PAGE;
    let room = 1;
    let used = 0;
    for (let i = 0; i < PAGE; i++) {
      const length = this.#lengthOf(firstSlot + i);
      room += roomFor(this.#wanted[i], length);
      used += length;
    }
    const packed = new Float64Array(room + LEAST_TAIL + (used >> 3));
    packed[0] = 1;
    for (let i = 0; i < PAGE; i++) {
      if (this.records[firstSlot + i] + this.#wanted[i] > 0)
        this.#moveRecord(firstSlot + i, packed);
    }
    this.pages[page] = packed;
  }
}

/** A record gets spare room in step with its old length, so a grid made in one go has none. */
function roomFor(wanted: number, length: number): number {
  return Math.max(wanted, length) + 2 * (length >> 4);
}

/** Where the run of sorted places that share a page with `places[first]` ends. */
function pageEnd(places: Int32Array, first: number): number {
  let end = first + 1;
  while (end < places.length && places[end] >> PAGE_BITS === places[first] >> PAGE_BITS) end++;
  return end;
}
