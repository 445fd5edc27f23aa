/**
 * Ticks to the nearest goal over any graph, found only as far as they are asked for: an A* from the
 * goals toward the start that is resumed on demand. A step counts 1, whatever its cell costs.
 *
 * It is guided by the steps from the start on an empty grid, capped at the soonest that the mover
 * could come out of any link. No step or link changes that by more than it takes, so a teleporter
 * cannot mislead it, and a cell's distance is final when it leaves the queue.
 */
import type { Graph } from '../../space/graph.js';
import { DX, DY, firstDirection } from '../../model/grid/directions.js';
import type { Cell } from '../../model/grid/types.js';
import type { Estimate } from '../../timed/interval-query.js';
import { WheelQueue } from '../../search/wheel-queue.js';

/** A slower link counts as this, so that a way through every cell fits in 31 bits. */
const SLOWEST_LINK = 100;

export class GraphDistances implements Estimate {
  /** By cell: the distance plus 1; negated while it may still fall; 0 if there is none yet. */
  readonly #found: Int32Array;
  readonly #touched: Int32Array;
  readonly #queue = new WheelQueue();
  #touchedCount = 0;
  #graph!: Graph;
  #hasDiagonals = false;
  #startX = 0;
  #startY = 0;
  #cap = 0;

  constructor(cellCount: number) {
    this.#found = new Int32Array(cellCount);
    this.#touched = new Int32Array(cellCount);
  }

  /** Call `clear` before the next use. */
  begin(graph: Graph, start: Cell, goals: readonly number[]): void {
    const { width } = graph;
    this.#graph = graph;
    this.#hasDiagonals = graph.diagonals !== 'never';
    this.#startX = start.x;
    this.#startY = start.y;
    this.#cap = width + graph.height;
    for (const { from, cost } of graph.links) {
      const toEntrance = this.#fromStart(from % width, (from / width) | 0);
      this.#cap = Math.min(this.#cap, toEntrance + Math.min(cost, SLOWEST_LINK)) | 0;
    }
    this.#queue.reset(0);
    for (const goal of goals) this.#offer(goal, goal % width, (goal / width) | 0, 1);
  }

  at(x: number, y: number): number {
    const cell = y * this.#graph.width + x;
    while (this.#found[cell] <= 0 && this.#queue.size > 0) this.#expand(this.#queue.pop());
    return this.#found[cell] - 1;
  }

  beside(x: number, y: number): number {
    return this.at(x, y);
  }

  clear(): void {
    while (this.#touchedCount > 0) this.#found[this.#touched[--this.#touchedCount]] = 0;
  }

  #fromStart(x: number, y: number): number {
    const across = Math.abs(x - this.#startX);
    const along = Math.abs(y - this.#startY);
    return Math.min(this.#cap, this.#hasDiagonals ? Math.max(across, along) : across + along);
  }

  #expand(cell: number): void {
    if (this.#found[cell] > 0) return;
    const known = (this.#found[cell] *= -1);
    const graph = this.#graph;
    const { width, offsets } = graph;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    for (let left = graph.stepsInto(cell, x); left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      this.#offer(cell + offsets[direction], x + DX[direction], y + DY[direction], known + 1);
    }
    if (graph.isPlain) return;
    for (const { from, cost } of graph.linksInto(cell)) {
      this.#offer(from, from % width, (from / width) | 0, known + Math.min(cost, SLOWEST_LINK));
    }
  }

  #offer(cell: number, x: number, y: number, distancePlusOne: number): void {
    const held = this.#found[cell];
    if (held === 0) this.#touched[this.#touchedCount++] = cell;
    else if (-held <= distancePlusOne) return;
    this.#found[cell] = -distancePlusOne;
    this.#queue.push(distancePlusOne + this.#fromStart(x, y), cell);
  }
}
