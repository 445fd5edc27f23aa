/** Movers as pebbles: one moves at a time, onto an empty cell, by side steps that can be undone. */
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection, STRAIGHT_DIRECTIONS } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { NONE } from '../stepwise/guide.js';

export class Board {
  /** By mover. */
  readonly cells: Int32Array;
  /** By cell. */
  readonly standing: Int32Array;
  /** Every move so far, as its two cells. */
  readonly log: number[] = [];

  readonly #offsets: Int32Array;
  readonly #ways: Uint8Array;
  readonly #seen: Int32Array;
  readonly #parents: Int32Array;
  #mark = 0;

  constructor(
    graph: Graph,
    cells: Int32Array,
    private readonly budget: Budget,
  ) {
    const entries = entriesOf(graph);
    this.#offsets = graph.offsets;
    this.#ways = exitsOf(graph).map((exits, cell) => exits & entries[cell] & STRAIGHT_DIRECTIONS);
    this.#seen = new Int32Array(entries.length);
    this.#parents = new Int32Array(entries.length);
    this.cells = cells;
    this.standing = new Int32Array(entries.length).fill(NONE);
    cells.forEach((cell, mover) => (this.standing[cell] = mover));
    budget.take(entries.length >> 3);
  }

  neighbours(cell: number): number[] {
    const cells: number[] = [];
    for (let left = this.#ways[cell]; left !== 0; left &= left - 1)
      cells.push(cell + this.#offsets[firstDirection(left)]);
    return cells;
  }

  isEmpty(cell: number): boolean {
    return this.standing[cell] === NONE;
  }

  /** Takes the pebble on the first cell through the others. */
  move(...cells: number[]): void {
    for (let i = 1; i < cells.length; i++) {
      this.#shift(cells[i - 1], cells[i]);
      this.log.push(cells[i - 1], cells[i]);
    }
    this.budget.take(cells.length);
  }

  /** Forgets all but the first `length` numbers of the log, as if those moves were never made. */
  undo(length: number): void {
    const { log } = this;
    while (log.length > length) this.#shift(log.pop() as number, log.pop() as number);
  }

  /** Empties a cell by pushing a line of pebbles towards the nearest empty one. */
  clear(cell: number, isFixed: (cell: number) => boolean): boolean {
    const line = this.wayFrom(cell, (end) => this.isEmpty(end), isFixed);
    if (!line) return false;
    for (let i = line.length - 1; i > 0; i--) this.move(line[i - 1], line[i]);
    return true;
  }

  /** A shortest way to the nearest cell that `isEnd` accepts, both ends included. */
  wayFrom(
    origin: number,
    isEnd: (cell: number) => boolean,
    isShut?: (cell: number) => boolean,
  ): number[] | undefined {
    const mark = ++this.#mark;
    const queue = [origin];
    this.#seen[origin] = mark;
    for (const cell of queue) {
      if (!this.budget.take()) break;
      if (isEnd(cell)) return this.#wayBack(cell, origin);
      for (const next of this.neighbours(cell)) {
        if (this.#seen[next] === mark || isShut?.(next)) continue;
        this.#seen[next] = mark;
        this.#parents[next] = cell;
        queue.push(next);
      }
    }
    return undefined;
  }

  #wayBack(end: number, origin: number): number[] {
    const way = [end];
    for (let cell = end; cell !== origin; way.push(cell)) cell = this.#parents[cell];
    return way.reverse();
  }

  #shift(from: number, to: number): void {
    const mover = this.standing[from];
    this.standing[from] = NONE;
    this.standing[to] = mover;
    this.cells[mover] = to;
  }
}
