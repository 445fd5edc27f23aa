/**
 * Side steps to the nearest goal on a plain grid, found only as far as they are asked for: an A* from
 * the goals toward the start that is resumed on demand (Silver, "Cooperative Pathfinding", 2005).
 * A cell here costs a small part of a timed state, and with true distances the timed search hardly
 * leaves its route. It is a twin of `StateDistances`, kept as it makes routes more than twice as fast.
 *
 * A cell's level is its distance plus the steps from it to the start on an empty grid. A step
 * raises the level by 0 or 2. Each level takes the steps that end on it, from its own cells and
 * those of the two levels before, so the first distance that a cell gets is final.
 */
import { cellAt } from '../../model/grid/data.js';
import type { Graph } from '../graph.js';
import { spotCount, spotOf } from '../rim.js';

const WALL = -1;

export interface DistanceMemory {
  /** By spot, with a rim of walls: the distance plus 1, or 0 while that is unknown. */
  readonly found: Int32Array;
  /** The spots that have a distance, level by level. */
  readonly order: Int32Array;
  /** Never read: it keeps a search's shape alive, as `Budget.keepsShape` does. */
  last?: object;
}

export function distanceMemoryOf(graph: Graph): DistanceMemory {
  const { walls, width } = graph;
  const found = new Int32Array(spotCount(graph)).fill(WALL);
  for (let cell = 0, spot = width + 1; cell < walls.length; spot++) {
    for (const end = cell + width; cell < end; cell++) found[spot++] = walls[cell] * WALL;
  }
  return { found, order: new Int32Array(walls.length) };
}

/** `goals` are free cells. O(cells) the first time. */
export function withSideDistances<Outcome>(
  graph: Graph,
  start: number,
  goals: readonly number[],
  use: (distances: SideDistances) => Outcome,
): Outcome {
  return graph.tables.lend(distanceMemoryOf, graph, (memory) => {
    const distances = (memory.last = new SideDistances(graph, start, goals, memory));
    const outcome = use(distances);
    distances.clear();
    return outcome;
  });
}

class SideDistances {
  readonly #found: Int32Array;
  readonly #order: Int32Array;
  readonly #stride: number;
  readonly #startX: number;
  readonly #startY: number;
  /** The goals that the search has yet to start from, the nearest last. */
  readonly #seeds: { spot: number; level: number }[];
  /** With one goal, neighbours are never equally far. */
  readonly #isChequered: boolean;
  #level = 0;
  #count = 0;
  /** Where in `order` the last finished level begins, and the one before it. */
  #lastBegins = 0;
  #earlierBegins = 0;

  constructor({ width }: Graph, start: number, goals: readonly number[], memory: DistanceMemory) {
    this.#found = memory.found;
    this.#order = memory.order;
    this.#stride = width + 1;
    this.#isChequered = goals.length === 1;
    ({ x: this.#startX, y: this.#startY } = cellAt(start, width));
    this.#seeds = goals
      .map((cell) => ({
        spot: spotOf(cell, width),
        level: this.#toStart(cell % width, (cell / width) | 0),
      }))
      .sort((a, b) => b.level - a.level);
  }

  /** -1 if walls keep the cell from every goal. */
  at(x: number, y: number): number {
    const spot = (y + 1) * this.#stride + x;
    while (this.#found[spot] === 0 && this.#addLevel());
    return this.#found[spot] - 1;
  }

  /** A step nearer the goal never raises the level, so a cell not yet found is a step further. */
  beside(x: number, y: number, _facing: number, known: number): number {
    if (!this.#isChequered) return this.at(x, y);
    const found = this.#found[(y + 1) * this.#stride + x];
    return found === 0 ? known + 1 : found - 1;
  }

  /** Leaves the memory as it was. */
  clear(): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#count - 1; i >= 0; i--) found[order[i]] = 0;
  }

  #toStart(x: number, y: number): number {
    return Math.abs(x - this.#startX) + Math.abs(y - this.#startY);
  }

  /** False if there was nothing left to do. */
  #addLevel(): boolean {
    const seeds = this.#seeds;
    const begins = this.#count;
    if (this.#earlierBegins < begins) this.#level++;
    else if (seeds.length > 0) this.#level = seeds[seeds.length - 1].level;
    else return false;
    while (seeds.length > 0 && seeds[seeds.length - 1].level === this.#level) {
      this.#count = reach(this.#found, this.#order, this.#count, seeds[seeds.length - 1].spot, 1);
      seeds.pop();
    }
    this.#stepAway();
    this.#stepTowardStart(begins);
    this.#earlierBegins = this.#lastBegins;
    this.#lastBegins = begins;
    return true;
  }

  /** A step raises the level by 2 unless it is toward the start. */
  #stepAway(): void {
    const found = this.#found;
    const order = this.#order;
    const stride = this.#stride;
    let count = this.#count;
    for (let i = this.#earlierBegins, end = this.#lastBegins; i < end; i++) {
      const spot = order[i];
      const distance = found[spot] + 1;
      count = reach(found, order, count, spot + 1, distance);
      count = reach(found, order, count, spot - 1, distance);
      count = reach(found, order, count, spot + stride, distance);
      count = reach(found, order, count, spot - stride, distance);
    }
    this.#count = count;
  }

  #stepTowardStart(begins: number): void {
    const found = this.#found;
    const order = this.#order;
    const stride = this.#stride;
    const startX = this.#startX;
    // A product gives the row sooner than a division, and half a spot keeps it clear of rounding.
    const perStride = 1 / stride;
    const rowBegins = (this.#startY + 1) * stride;
    let count = this.#count;
    for (let i = begins; i < count; i++) {
      const spot = order[i];
      const dx = startX - spot + Math.imul(((spot + 0.5) * perStride) | 0, stride);
      const distance = found[spot] + 1;
      if (dx !== 0) count = reach(found, order, count, dx > 0 ? spot + 1 : spot - 1, distance);
      if (spot < rowBegins) count = reach(found, order, count, spot + stride, distance);
      else if (spot >= rowBegins + stride)
        count = reach(found, order, count, spot - stride, distance);
    }
    this.#count = count;
  }
}

/** Gives a spot its distance if it has none, and returns the new length of `order`. */
function reach(
  found: Int32Array,
  order: Int32Array,
  count: number,
  spot: number,
  distancePlusOne: number,
): number {
  if (found[spot] !== 0) return count;
  found[spot] = distancePlusOne;
  order[count] = spot;
  return count + 1;
}
