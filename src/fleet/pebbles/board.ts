/** Movers as pebbles: one moves at a time, onto an empty cell, by steps that can be undone. */
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection, STRAIGHT_DIRECTIONS } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { NONE } from '../stepwise/floor.js';

/** The cells that one step joins to a cell, both ways. */
export type Neighbours = (cell: number) => number[];

export function sideNeighbours(graph: Graph): Neighbours {
  const [exits, entries] = [exitsOf(graph), entriesOf(graph)];
  return (cell) => {
    const cells: number[] = [];
    for (let left = exits[cell] & entries[cell] & STRAIGHT_DIRECTIONS; left !== 0; left &= left - 1)
      cells.push(cell + graph.offsets[firstDirection(left)]);
    return cells;
  };
}

export class Board {
  /** By mover. */
  readonly cells: Int32Array;
  /** By cell. */
  readonly standing: Int32Array;
  /** Every move so far, as its two cells. */
  readonly log: number[] = [];

  readonly #seen: Int32Array;
  readonly #parents: Int32Array;
  #mark = 0;

  constructor(
    cellCount: number,
    readonly neighbours: Neighbours,
    cells: Int32Array,
    private readonly budget: Budget,
  ) {
    this.#seen = new Int32Array(cellCount);
    this.#parents = new Int32Array(cellCount);
    this.cells = cells;
    this.standing = new Int32Array(cellCount).fill(NONE);
    cells.forEach((cell, mover) => (this.standing[cell] = mover));
    budget.take(cellCount >> 3);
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
