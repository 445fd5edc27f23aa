/**
 * Paths from sources to sinks of which no two share a cell, added one at a time by augmenting.
 * When no more fit, there is a door with one cell on each of them (Menger's theorem).
 */
import { firstDirection } from '../../model/grid/directions.js';
import { BucketQueue } from '../../search/bucket-queue.js';
import type { Network } from '../moves/network.js';

const NO_CELL = -1;

export class DisjointPaths {
  readonly #network: Network;
  readonly #sinks: Int32Array;
  readonly #isSource: Uint8Array;
  /** For each cell on a path, the next one, or itself at the end. */
  readonly #next: Int32Array;
  readonly #starts: number[] = [];
  #lastGrowth = 0;

  // The search runs backward. Its states are cells that need a path to come to them.
  readonly #queue = new BucketQueue();
  /** By how much the paths would grow, if this cell were a source. */
  readonly #growth: Int32Array;
  readonly #isReached: Uint8Array;
  readonly #parent: Int32Array;
  /** The cell that now leads to the parent, or NO_CELL if the parent leaves its path. */
  readonly #feeder: Int32Array;

  constructor(network: Network, sources: Int32Array, sinks: Int32Array) {
    const { cells } = network;
    this.#network = network;
    this.#sinks = sinks;
    this.#isSource = new Uint8Array(cells);
    for (const source of sources) this.#isSource[source] = 1;
    this.#next = new Int32Array(cells).fill(NO_CELL);
    this.#growth = new Int32Array(cells);
    this.#isReached = new Uint8Array(cells);
    this.#parent = new Int32Array(cells);
    this.#feeder = new Int32Array(cells);
  }

  /**
   * Adds a path so that the total length is the least possible. Returns by how many steps that
   * grew, or Infinity if there is no room for another within `most`.
   */
  add(most = Infinity): number {
    const queue = this.#queue;
    this.#isReached.fill(0);
    for (const sink of this.#sinks)
      if (this.#next[sink] === NO_CELL) this.#offer(sink, NO_CELL, NO_CELL, 0);
    let nearest = NO_CELL;
    // An undone step gives its length back, so no label is final until the queue is empty.
    while (queue.size > 0) {
      const cell = queue.pop();
      if (queue.key > this.#growth[cell]) continue;
      if (this.#next[cell] !== NO_CELL || !this.#isSource[cell]) this.#expand(cell);
      else if (nearest === NO_CELL || this.#growth[cell] < this.#growth[nearest]) nearest = cell;
      // No path adds less than the one before it.
      if (nearest !== NO_CELL && this.#growth[nearest] === this.#lastGrowth) queue.clear();
    }
    if (nearest === NO_CELL || this.#growth[nearest] > most) return Infinity;
    this.#augment(nearest);
    return (this.#lastGrowth = this.#growth[nearest]);
  }

  /** The cells of each path. */
  list(): number[][] {
    const next = this.#next;
    return this.#starts.map((start) => {
      const cells = [start];
      for (let cell = start; next[cell] !== cell; cell = next[cell]) cells.push(next[cell]);
      return cells;
    });
  }

  /** After `add` found no room: the cell of each path at which the search was held up longest. */
  door(): number[] {
    const growthAt = (cell?: number): number =>
      cell === undefined ? 0 : this.#isReached[cell] ? this.#growth[cell] : this.#network.cells;
    return this.list().map((cells) => {
      const jumps = cells.map((cell, i) => growthAt(cell) - growthAt(cells[i + 1]));
      return cells[jumps.indexOf(jumps.reduce((a, b) => Math.max(a, b)))];
    });
  }

  #expand(cell: number): void {
    const { exits, offsets } = this.#network;
    const next = this.#next;
    const growth = this.#growth[cell];
    if (next[cell] !== NO_CELL && next[cell] !== cell)
      this.#offer(next[cell], cell, NO_CELL, growth - 1);
    for (let open = exits[cell]; open !== 0; open &= open - 1) {
      const feeder = cell + offsets[firstDirection(open)];
      // A cell that is on a path can be turned this way, which leaves its successor in need.
      if (next[feeder] === NO_CELL) this.#offer(feeder, cell, feeder, growth + 1);
      else if (next[feeder] !== feeder) this.#offer(next[feeder], cell, feeder, growth);
    }
  }

  #offer(cell: number, parent: number, feeder: number, growth: number): void {
    if (this.#isReached[cell] && this.#growth[cell] <= growth) return;
    this.#isReached[cell] = 1;
    this.#growth[cell] = growth;
    this.#parent[cell] = parent;
    this.#feeder[cell] = feeder;
    this.#queue.push(growth, cell);
  }

  #augment(source: number): void {
    this.#starts.push(source);
    let cell = source;
    for (; this.#parent[cell] !== NO_CELL; cell = this.#parent[cell]) {
      if (this.#feeder[cell] === NO_CELL) this.#next[this.#parent[cell]] = NO_CELL;
      else this.#next[this.#feeder[cell]] = this.#parent[cell];
    }
    this.#next[cell] = cell;
  }
}
