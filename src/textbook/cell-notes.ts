import type { Cell } from '../model/grid/types.js';
import type { Visit } from './steps.js';

/** What Dijkstra's algorithm remembers about each cell, stored row by row. */
export class CellNotes {
  readonly #width: number;
  readonly #earliest: Float64Array;
  readonly #cameFrom: Int32Array;
  readonly #taken: Uint8Array;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#earliest = new Float64Array(width * height).fill(Infinity);
    this.#cameFrom = new Int32Array(width * height);
    this.#taken = new Uint8Array(width * height);
  }

  /** The best arrival found so far; `Infinity` until there is one. */
  earliest(cell: Cell): number {
    return this.#earliest[this.#indexOf(cell)];
  }

  reach(cell: Cell, tick: number, from: Cell): void {
    this.#earliest[this.#indexOf(cell)] = tick;
    this.#cameFrom[this.#indexOf(cell)] = this.#indexOf(from);
  }

  isTaken(cell: Cell): boolean {
    return this.#taken[this.#indexOf(cell)] === 1;
  }

  markTaken(cell: Cell): void {
    this.#taken[this.#indexOf(cell)] = 1;
  }

  /** Follows the cells back to the start, which alone is reached at tick 0. */
  routeTo(goal: Cell): Visit[] {
    const route: Visit[] = [];
    for (let index = this.#indexOf(goal); ; index = this.#cameFrom[index]) {
      const cell = { x: index % this.#width, y: Math.floor(index / this.#width) };
      route.push({ cell, tick: this.#earliest[index] });
      if (this.#earliest[index] === 0) return route.reverse();
    }
  }

  #indexOf({ x, y }: Cell): number {
    return y * this.#width + x;
  }
}
