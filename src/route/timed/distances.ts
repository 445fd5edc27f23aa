/**
 * Steps to the nearest goal round the walls, found only as far as they are asked for: an A* from
 * the goals toward the start that is resumed on demand (Silver, "Cooperative Pathfinding", 2005).
 * A cell here costs a small part of a timed state, and with true distances the timed search hardly
 * leaves its route.
 *
 * A cell's level is its distance plus the steps from it to the start on an empty grid. A step
 * raises the level by 0, 1 or 2. Each level takes the steps that end on it, from its own cells and
 * those of the two levels before, so the first distance that a cell gets is final.
 */
import { cellAt } from '../../model/grid-data.js';
import type { TimedMover } from '../../model/read-problems.js';
import { STEP_X, STEP_Y, Steps } from '../steps.js';
import type { Estimate } from './estimate.js';

export interface DistanceSpace {
  /** For each cell, its distance plus 1, or 0 while that is unknown; all 0 between uses. */
  readonly found: Int32Array;
  /** The cells that have a distance, level by level. */
  readonly order: Int32Array;
}

export class Distances implements Estimate {
  readonly #found: Int32Array;
  readonly #order: Int32Array;
  readonly #walls: Uint8Array;
  readonly #steps: Steps;
  readonly #width: number;
  readonly #startX: number;
  readonly #startY: number;
  /** The goals that the search has yet to start from, the nearest last. */
  readonly #seeds: { cell: number; level: number }[];
  #level = 0;
  #count = 0;
  /** Where in `order` the last finished level begins, and the one before it. */
  #lastBegins = 0;
  #earlierBegins = 0;

  constructor(
    { grid, start, diagonals }: TimedMover,
    goals: readonly number[],
    space: DistanceSpace,
  ) {
    this.#found = space.found;
    this.#order = space.order;
    this.#walls = grid.terrain.walls;
    this.#steps = new Steps(grid, diagonals);
    this.#width = grid.size.width;
    ({ x: this.#startX, y: this.#startY } = cellAt(start, this.#width));
    this.#seeds = goals
      .map((cell) => ({ cell, level: this.#toStart(cell % this.#width, (cell / this.#width) | 0) }))
      .sort((a, b) => b.level - a.level);
  }

  /** -1 if walls keep the cell from every goal. */
  at(cell: number): number {
    while (this.#found[cell] === 0 && this.#addLevel());
    return this.#found[cell] - 1;
  }

  clear(): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#count - 1; i >= 0; i--) found[order[i]] = 0;
  }

  #toStart(x: number, y: number): number {
    const across = Math.abs(x - this.#startX);
    const along = Math.abs(y - this.#startY);
    return this.#steps.count === 4 ? across + along : Math.max(across, along);
  }

  /** False if there was nothing left to do. */
  #addLevel(): boolean {
    const seeds = this.#seeds;
    const begins = this.#count;
    if (this.#earlierBegins < begins) this.#level++;
    else if (seeds.length > 0) this.#level = seeds[seeds.length - 1].level;
    else return false;
    while (seeds.length > 0 && seeds[seeds.length - 1].level === this.#level) {
      this.#reach(seeds[seeds.length - 1].cell, 1);
      seeds.pop();
    }
    if (this.#steps.count === 4) this.#takeSideSteps(begins);
    else this.#takeAnySteps();
    this.#earlierBegins = this.#lastBegins;
    this.#lastBegins = begins;
    return true;
  }

  /** With four directions a step raises the level by 2 unless it is toward the start. */
  #takeSideSteps(begins: number): void {
    const found = this.#found;
    const order = this.#order;
    const width = this.#width;
    for (let i = this.#earlierBegins; i < this.#lastBegins; i++) {
      const cell = order[i];
      const x = cell % width;
      const distance = found[cell] + 1;
      if (x + 1 < width) this.#reach(cell + 1, distance);
      if (x > 0) this.#reach(cell - 1, distance);
      if (cell + width < found.length) this.#reach(cell + width, distance);
      if (cell >= width) this.#reach(cell - width, distance);
    }
    const rowBegins = this.#startY * width;
    for (let i = begins; i < this.#count; i++) {
      const cell = order[i];
      const dx = this.#startX - (cell % width);
      const distance = found[cell] + 1;
      if (dx !== 0) this.#reach(dx > 0 ? cell + 1 : cell - 1, distance);
      if (cell < rowBegins) this.#reach(cell + width, distance);
      else if (cell >= rowBegins + width) this.#reach(cell - width, distance);
    }
  }

  #takeAnySteps(): void {
    const found = this.#found;
    const steps = this.#steps;
    for (let i = this.#earlierBegins; i < this.#count; i++) {
      const cell = this.#order[i];
      const y = (cell / this.#width) | 0;
      const x = cell - y * this.#width;
      const allowed = steps.from(cell, x);
      for (let step = 0; step < 8; step++) {
        const next = cell + steps.offsets[step];
        if (!((allowed >> step) & 1) || found[next] !== 0) continue;
        const level = found[cell] + this.#toStart(x + STEP_X[step], y + STEP_Y[step]);
        if (level === this.#level) this.#reach(next, found[cell] + 1);
      }
    }
  }

  #reach(cell: number, distancePlusOne: number): void {
    if ((this.#found[cell] | this.#walls[cell]) !== 0) return;
    this.#found[cell] = distancePlusOne;
    this.#order[this.#count++] = cell;
  }
}
