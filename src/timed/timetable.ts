/**
 * The safe-interval table: when each cell and each edge is free, under a grid's opening times,
 * closures and obstacles. It knows nothing of walls. A look-up is a binary search in one record.
 */
import { DX, DY } from '../model/grid/directions.js';
import type { GridData, GridSize, Terrain } from '../model/grid/data.js';
import { type BlockStore, PAGE_BITS } from './rules/block-store.js';
import { edgeOffset } from './rules/blocks.js';
import {
  BEAT,
  cycleEnd,
  cyclesEnd,
  HEADER,
  PERIOD,
  recordLength,
  spanAfter,
  SPANS,
} from './rules/records.js';
import { blockStoreOf, withBlockStore } from './rules/rule-index.js';
import type { Spans } from './rules/spans.js';

/** How many spans that touch are passed in one look-up. */
const MOST_SPANS_JOINED = 64;

/** Lends the timetable of a grid. It is valid only until `use` returns. */
export function withTimetable<Outcome>(
  grid: GridData,
  use: (timetable: Timetable) => Outcome,
): Outcome {
  return withBlockStore(grid, (store) => use(new Timetable(grid, store)));
}

/** A timetable to keep, for a search that may be paused. O(rules). */
export function timetableOf(grid: GridData): Timetable {
  return new Timetable(grid, blockStoreOf(grid));
}

const edgeOffsetsOf = (size: GridSize): Int32Array =>
  Int32Array.from(DX, (dx, direction) => edgeOffset(size, dx, DY[direction]));

export class Timetable {
  /** After `freeFrom` or `edgeFreeFrom` said free: the next tick that is not, or Infinity. */
  freeUntil = Infinity;
  /** The repeating blocks looked at so far, for a budget to count. */
  cyclesRead = 0;

  readonly #grid: GridData;
  readonly #store: BlockStore | undefined;
  readonly #opensAt: Terrain['opensAt'];
  readonly #edgeOffsets: Int32Array;
  readonly #lifted: Spans | undefined;
  /** The end of the block that `#nextBlocked` last found. */
  #blockEnd = 0;

  constructor(grid: GridData, store: BlockStore | undefined, lifted?: Spans) {
    this.#grid = grid;
    this.#store = store;
    this.#opensAt = grid.terrain.opensAt;
    this.#lifted = lifted;
    this.#edgeOffsets = grid.scratch.get(edgeOffsetsOf, grid.size);
  }

  /** From this tick on, every cell and edge is as it will be `period` ticks later. */
  get settled(): number {
    const { terrain, rules } = this.#grid;
    const lastLift = this.#lifted?.spans.at(-1)?.[1] ?? 0;
    return Math.max(rules?.root.settled ?? 0, terrain.tables.get(lastOpening, terrain), lastLift);
  }

  /** 1 if nothing repeats; Infinity if the common period passes 2^53. */
  get period(): number {
    return this.#grid.rules?.root.period ?? 1;
  }

  /** The same rules, except that those which repeat do not hold during `lifted`. */
  relaxed(lifted: Spans | undefined): Timetable {
    return new Timetable(this.#grid, this.#store, lifted);
  }

  isFree(cell: number, tick: number): boolean {
    return this.freeFrom(cell, tick) === tick;
  }

  /** Whether a step that leaves `cell` at `tick` would swap with an obstacle or cross its path. */
  isCrossed(cell: number, direction: number, tick: number): boolean {
    return this.edgeFreeFrom(cell, direction, tick) > tick;
  }

  /**
   * `tick` if the cell is free then. Otherwise a later tick, or Infinity, before which it is never
   * free, though another rule may block it there in turn. With `stride` 2, `freeUntil` may pass
   * over blocks that fall only on the ticks in between.
   */
  freeFrom(cell: number, tick: number, stride = 1): number {
    const opensAt = this.#opensAt;
    if (opensAt !== undefined && opensAt[cell] > tick) return opensAt[cell];
    return this.#unblockedFrom(cell, tick, stride);
  }

  /** As `freeFrom`, for the ticks at which a step may leave `cell` in `direction`. */
  edgeFreeFrom(cell: number, direction: number, tick: number): number {
    return this.#unblockedFrom(cell + this.#edgeOffsets[direction], tick, 1);
  }

  /** The tick from which the cell is free for ever; Infinity if there is none. */
  freeForGoodFrom(cell: number): number {
    const opening = this.#opensAt?.[cell] ?? 0;
    const store = this.#store;
    if (store === undefined) return opening;
    const slot = store.slotOf(cell);
    const record = store.records[slot];
    if (record === 0) return opening;
    const numbers = store.pages[slot >> PAGE_BITS];
    if (cyclesEnd(numbers, record) > record + HEADER) return Infinity;
    return Math.max(opening, numbers[record + recordLength(numbers, record) - 1]);
  }

  #unblockedFrom(place: number, tick: number, stride: number): number {
    this.freeUntil = Infinity;
    const store = this.#store;
    if (store === undefined) return tick;
    const slot = store.slotOf(place);
    const record = store.records[slot];
    if (record === 0) return tick;
    const numbers = store.pages[slot >> PAGE_BITS];
    const spans = cyclesEnd(numbers, record);
    const end = record + recordLength(numbers, record);
    let span = spanAfter(numbers, spans, end, tick);
    if (span < end && numbers[span] <= tick) {
      const last = Math.min(end - 2, span + 2 * MOST_SPANS_JOINED);
      while (span < last && numbers[span + 2] <= numbers[span + 1]) span += 2;
      return numbers[span + 1];
    }
    if (span < end) this.freeUntil = numbers[span];
    return spans === record + HEADER ? tick : this.#freeOfCycles(numbers, record, tick, stride);
  }

  #freeOfCycles(numbers: Float64Array, record: number, tick: number, stride: number): number {
    const end = cyclesEnd(numbers, record);
    for (let cycle = record + HEADER; cycle < end; cycle = cycleEnd(numbers, cycle)) {
      this.cyclesRead++;
      if (stride === 2 && numbers[cycle + BEAT] === 1 - (tick % 2)) continue;
      const blocked = this.#nextBlocked(numbers, cycle, tick);
      if (blocked === tick)
        return Math.min(this.#blockEnd, this.#lifted?.next(tick)?.[0] ?? Infinity);
      this.freeUntil = Math.min(this.freeUntil, blocked);
    }
    return tick;
  }

  #nextBlocked(numbers: Float64Array, cycle: number, earliest: number): number {
    const period = numbers[cycle + PERIOD];
    const first = cycle + SPANS;
    const end = cycleEnd(numbers, cycle);
    for (let tick = earliest; tick < Infinity;) {
      const elapsed = Math.max(0, tick - numbers[first]);
      let shift = elapsed - (elapsed % period);
      let span = spanAfter(numbers, first, end, tick - shift);
      if (span === end) [span, shift] = [first, shift + period];
      const blocked = Math.max(tick, numbers[span] + shift);
      this.#blockEnd = numbers[span + 1] + shift;
      tick = this.#lifted?.skip(blocked) ?? blocked;
      if (tick === blocked) return tick;
    }
    return Infinity;
  }
}

function lastOpening({ opensAt = new Int32Array(0) }: Terrain): number {
  let last = 0;
  for (let cell = 0; cell < opensAt.length; cell++) last = Math.max(last, opensAt[cell]);
  return last;
}
