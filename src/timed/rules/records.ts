/**
 * The blocks of one place, as a run of numbers. A record is: the number of one-off spans; the
 * length of the cycles; the cycles; `from, until` of each one-off span.
 *
 * The spans' froms and untils are each sorted on their own. A tick is blocked when more blocks have
 * begun than ended, whichever end goes with whichever beginning. So the pairs cover the same ticks
 * as the blocks, they can be searched by halving, and any one block can be taken out again.
 *
 * Repeating blocks are packed as cycles, so that a long patrol that often comes back to a cell
 * costs a binary search too. A cycle is: its period; its beat; the number of spans; `from, until`
 * of each span. These are in order, lie within one period of the first, and all come again each
 * period. The beat is the parity of every tick that the cycle blocks, or -1 if it blocks both kinds.
 */
import type { Blocks } from './blocks.js';

const ONE_OFF_COUNT = 0;
const CYCLES_LENGTH = 1;
export const HEADER = 2;

export const PERIOD = 0;
export const BEAT = 1;
const SPAN_COUNT = 2;
export const SPANS = 3;

/** Where the cycles end and the one-off spans begin. */
export function cyclesEnd(numbers: Float64Array, record: number): number {
  return record + HEADER + (numbers[record + CYCLES_LENGTH] | 0);
}

export function recordLength(numbers: Float64Array, record: number): number {
  return (HEADER + numbers[record + CYCLES_LENGTH] + 2 * numbers[record + ONE_OFF_COUNT]) | 0;
}

export function cycleEnd(numbers: Float64Array, cycle: number): number {
  return cycle + SPANS + 2 * numbers[cycle + SPAN_COUNT];
}

/** How much the blocks listed in `members` from `begin` up to `end` may add to a record. */
export function mostGrowth(
  { everys }: Blocks,
  members: Int32Array,
  begin: number,
  end: number,
): number {
  let growth = 0;
  for (let i = begin; i < end; i++) growth += everys[members[i]] === 0 ? 2 : SPANS + 2;
  return growth;
}

/** Of sorted spans from `begin` to `end`, where the first that ends after `tick` is, or `end`. */
export function spanAfter(numbers: Float64Array, begin: number, end: number, tick: number): number {
  let low = 0;
  for (let high = (end - begin) >> 1; low < high;) {
    const middle = (low + high) >> 1;
    if (numbers[begin + 1 + 2 * middle] > tick) high = middle;
    else low = middle + 1;
  }
  return begin + 2 * low;
}

/** Changes a record in place, by the blocks listed in `members` from `begin` up to `end`. */
export class RecordEditor {
  /** The froms or the untils of the one-off blocks in hand, sorted. */
  #ticks = new Float64Array(64);
  /** The cycles being written, and where the last of them begins. */
  readonly #cycles: number[] = [];
  #lastCycle = 0;

  /** The record must have room for `mostGrowth`. */
  add(
    numbers: Float64Array,
    record: number,
    blocks: Blocks,
    members: Int32Array,
    begin: number,
    end: number,
  ): void {
    if (this.#editOneOffs(1, numbers, record, blocks, members, begin, end)) return;
    // The blocks of each patrol are still together, and so share a cycle.
    for (let member = begin; member < end; member++) {
      const i = members[member];
      if (blocks.everys[i] > 0) this.#repeat(blocks.froms[i], blocks.untils[i], blocks.everys[i]);
    }
    this.#putCycles(numbers, record, cyclesEnd(numbers, record));
  }

  remove(
    numbers: Float64Array,
    record: number,
    blocks: Blocks,
    members: Int32Array,
    begin: number,
    end: number,
  ): void {
    if (this.#editOneOffs(-1, numbers, record, blocks, members, begin, end)) return;
    const spans = cyclesEnd(numbers, record);
    const unwanted = new Map<string, number>();
    for (const i of members.subarray(begin, end)) {
      const key = `${blocks.froms[i]} ${blocks.untils[i]} ${blocks.everys[i]}`;
      unwanted.set(key, (unwanted.get(key) ?? 0) + 1);
    }
    for (let cycle = record + HEADER; cycle < spans; cycle = cycleEnd(numbers, cycle)) {
      // What is left of a cycle stays together, so the record cannot grow.
      this.#lastCycle = this.#cycles.length;
      for (let span = cycle + SPANS; span < cycleEnd(numbers, cycle); span += 2) {
        const key = `${numbers[span]} ${numbers[span + 1]} ${numbers[cycle + PERIOD]}`;
        const copies = unwanted.get(key) ?? 0;
        if (copies > 0) unwanted.set(key, copies - 1);
        else this.#repeat(numbers[span], numbers[span + 1], numbers[cycle + PERIOD]);
      }
    }
    this.#putCycles(numbers, record, record + HEADER);
  }

  /** Puts the one-off blocks in, with `sign` 1, or takes them out. Says whether there were no others. */
  #editOneOffs(
    sign: 1 | -1,
    numbers: Float64Array,
    record: number,
    blocks: Blocks,
    members: Int32Array,
    begin: number,
    end: number,
  ): boolean {
    const spans = cyclesEnd(numbers, record);
    const held = numbers[record + ONE_OFF_COUNT] | 0;
    let count = 0;
    for (let side = 0; side < 2; side++) {
      const column = side === 0 ? blocks.froms : blocks.untils;
      count = this.#sortTicks(column, blocks, members, begin, end);
      if (sign === 1) mergeIn(numbers, spans + side, held, this.#ticks, count);
      else takeOut(numbers, spans + side, held, this.#ticks, count);
    }
    numbers[record + ONE_OFF_COUNT] += sign * count;
    return count === end - begin;
  }

  /** Fills `#ticks` from one column of the one-off blocks, and returns their number. */
  #sortTicks(
    column: Float64Array,
    { everys }: Blocks,
    members: Int32Array,
    begin: number,
    end: number,
  ): number {
    if (end - begin > this.#ticks.length) this.#ticks = new Float64Array(end - begin);
    const ticks = this.#ticks;
    // Most places have a handful of blocks, for which insertion beats the built-in sort.
    const areFew = end - begin <= 64;
    let count = 0;
    for (let member = begin; member < end; member++) {
      if (everys[members[member]] > 0) continue;
      const tick = column[members[member]];
      let hole = count++;
      for (; areFew && hole > 0 && ticks[hole - 1] > tick; hole--) ticks[hole] = ticks[hole - 1];
      ticks[hole] = tick;
    }
    if (!areFew) ticks.subarray(0, count).sort();
    return count;
  }

  /** Adds a repeating block to the last cycle if it fits there, and to a new one if not. */
  #repeat(from: number, until: number, every: number): void {
    const cycles = this.#cycles;
    const beat = until - from === 1 && every % 2 === 0 ? from % 2 : -1;
    const fits =
      this.#lastCycle < cycles.length &&
      every === cycles[this.#lastCycle + PERIOD] &&
      from >= cycles[cycles.length - 1] &&
      until <= cycles[this.#lastCycle + SPANS] + every;
    if (!fits) this.#lastCycle = cycles.push(every, beat, 0) - SPANS;
    if (beat !== cycles[this.#lastCycle + BEAT]) cycles[this.#lastCycle + BEAT] = -1;
    cycles[this.#lastCycle + SPAN_COUNT]++;
    cycles.push(from, until);
  }

  /** Makes `#cycles` the record's cycles from `at` on, and moves its one-off spans to follow. */
  #putCycles(numbers: Float64Array, record: number, at: number): void {
    const end = at + this.#cycles.length;
    numbers.copyWithin(end, cyclesEnd(numbers, record), record + recordLength(numbers, record));
    numbers.set(this.#cycles, at);
    numbers[record + CYCLES_LENGTH] = end - record - HEADER;
    this.#cycles.length = this.#lastCycle = 0;
  }
}

/** Merges sorted ticks into `held` sorted ones at every other index. Later ticks move nothing. */
function mergeIn(
  numbers: Float64Array,
  first: number,
  held: number,
  ticks: Float64Array,
  count: number,
): void {
  for (let old = first + 2 * (held - 1), left = count; left > 0; left--) {
    const tick = ticks[left - 1];
    for (; old >= first && numbers[old] > tick; old -= 2) numbers[old + 2 * left] = numbers[old];
    numbers[old + 2 * left] = tick;
  }
}

/** The reverse of `mergeIn`. */
function takeOut(
  numbers: Float64Array,
  first: number,
  held: number,
  ticks: Float64Array,
  count: number,
): void {
  let taken = 0;
  for (let old = first; old < first + 2 * held; old += 2) {
    if (taken < count && numbers[old] === ticks[taken]) taken++;
    else numbers[old - 2 * taken] = numbers[old];
  }
}
