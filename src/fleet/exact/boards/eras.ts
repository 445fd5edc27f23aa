/** Cuts time into eras in which nothing opens, shuts or passes within some regions. */
import { entriesOf, exitsOf } from '../../../space/distances.js';
import type { Graph } from '../../../space/graph.js';
import { regionsOf } from '../../../space/regions.js';
import { firstDirection } from '../../../model/grid/directions.js';
import { MinHeap } from '../../../search/min-heap.js';
import type { Timetable } from '../../../timed/timetable.js';
import { STANDING } from '../paths/constraints.js';
import type { Work } from '../work.js';

export class Eras {
  /** The cells and steps that some rule blocks at some time. */
  readonly #places: { cell: number; direction: number }[] = [];
  /** The cells that are shut for good, and from when. */
  readonly #shutFrom = new Map<number, number>();
  readonly #graph: Graph;
  readonly #ends = new Map<number, number>();
  readonly #settled: number;
  readonly #work: Work;

  constructor(
    graph: Graph,
    readonly timetable: Timetable,
    region: number,
    work: Work,
  ) {
    // It is Infinity if rules are lifted for ever.
    this.#settled = Math.min(timetable.settled, Number.MAX_SAFE_INTEGER);
    this.#graph = graph;
    this.#work = work;
    const regions = regionsOf(graph);
    const exits = exitsOf(graph);
    const note = (cell: number, direction: number): void => {
      if (this.#changeAt(cell, direction, 0) < Infinity) this.#places.push({ cell, direction });
    };
    for (let cell = 0; cell < regions.length; cell++) {
      if (regions[cell] !== region) continue;
      note(cell, STANDING);
      if (timetable.freeFrom(cell, this.#settled) === Infinity) this.#noteShutting(cell);
      for (let set = exits[cell]; set !== 0; set &= set - 1) note(cell, firstDirection(set));
      work.spend(1);
    }
  }

  /**
   * For each cell, the tick from which it is too late to get from there to a goal, past the cells
   * that shut for good, even at a tick a hop. Absent if none does.
   */
  tooLateFor(goal: number): Float64Array | undefined {
    if (this.#shutFrom.size === 0) return undefined;
    const graph = this.#graph;
    const entries = entriesOf(graph);
    const tooLate = new Float64Array(entries.length);
    const latestFirst = new MinHeap();
    const reach = (from: number, cell: number): void => {
      if (tooLate[from] > 0) return;
      tooLate[from] = Math.min(tooLate[cell] - 1, this.#shutFrom.get(from) ?? Infinity);
      if (tooLate[from] > 0) latestFirst.push(-tooLate[from], from);
    };
    tooLate[goal] = Infinity;
    for (latestFirst.push(-Infinity, goal); latestFirst.size > 0; this.#work.spend(1)) {
      const cell = latestFirst.pop();
      for (let set = entries[cell]; set !== 0; set &= set - 1)
        reach(cell + graph.offsets[firstDirection(set)], cell);
      for (const { from } of graph.linksInto(cell)) reach(from, cell);
    }
    return tooLate;
  }

  /** Whether a cell is free from one tick to another, both included. */
  staysFree(cell: number, from: number, to: number): boolean {
    return this.timetable.freeFrom(cell, from) === from && this.timetable.freeUntil > to;
  }

  /** The earliest tick from which all goes on as it does from this one. */
  folded(tick: number): number {
    const settled = this.#settled;
    return tick <= settled ? tick : settled + ((tick - settled) % this.timetable.period);
  }

  /** The first tick after the era of a folded one; Infinity if nothing changes again. */
  endOf(tick: number): number {
    let end = this.#ends.get(tick);
    if (end !== undefined) return end;
    end = Infinity;
    for (const { cell, direction } of this.#places) {
      end = Math.min(end, this.#changeAt(cell, direction, tick));
    }
    this.#work.spend(1 + (this.#places.length >> 2));
    this.#ends.set(tick, end);
    return end;
  }

  #noteShutting(cell: number): void {
    let [open, shut] = [-1, this.#settled];
    while (open + 1 < shut) {
      const middle = open + Math.floor((shut - open) / 2);
      if (this.timetable.freeFrom(cell, middle) === Infinity) shut = middle;
      else open = middle;
    }
    this.#shutFrom.set(cell, shut);
  }

  #changeAt(cell: number, direction: number, tick: number): number {
    const timetable = this.timetable;
    if (direction !== STANDING) {
      const isBlocked = timetable.edgeFreeFrom(cell, direction, tick) > tick;
      return (isBlocked ? tick : timetable.freeUntil) + 1;
    }
    const free = timetable.freeFrom(cell, tick);
    return free > tick ? free : timetable.freeUntil;
  }
}
