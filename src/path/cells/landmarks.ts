/**
 * The index of a grid with costs, barriers or links: the costs between every cell and a few landmarks on the
 * rim of the map (Goldberg and Harrelson, 2005). By the triangle inequality, the way from a cell
 * to a goal costs at least as much as it lowers the cost to a landmark, or raises the cost from one.
 *
 * The costs are kept as 32-bit whole numbers. Capping them keeps the bounds true, and what rounding
 * may add to a step is taken off again by `unit`.
 */
import type { Graph } from '../../space/graph.js';
import { type Regions, regionsOf } from '../../space/regions.js';
import type { Prices } from '../prices.js';
import { floodCosts, isReached } from '../ranges/flood.js';
import type { LowerBound } from './heuristic.js';

const LANDMARKS = 8;
/** Two for each landmark. The values of a cell then fill one cache line. */
const SLOTS = 2 * LANDMARKS;
const CAP = 2 ** 29;
const FEWEST_PARTS = 16;
/** Much smaller numbers lose precision. */
const LEAST_PART = 1e-300;
/** Keeps the table within 256 MB. */
const MOST_CELLS = 2 ** 22;

export interface CellLandmarks {
  /** For each cell and landmark: the cost to it, then the cost from it as a negative number. */
  readonly table: Int32Array;
  /** What a difference of 1 in the table is sure to cost. */
  readonly unit: number;
}

/** Picks landmarks in the largest region, each as far as can be from those before it. */
export class Survey {
  /** What the last flood found. */
  readonly costs: Float64Array;
  readonly moves: Uint8Array;
  /** The most that it costs to go from the middle of the region to any cell. */
  readonly radius: number;

  readonly #graph: Graph;
  readonly #prices: Prices;
  /** From the nearest landmark so far, or at first from the middle. */
  readonly #remoteness: Float64Array;
  #farthest: number;
  #landmarkCount = 0;

  /** Undefined if the grid is too large for landmarks, or has no place for one. */
  static of(graph: Graph, prices: Prices): Survey | undefined {
    const { walls } = graph;
    return walls.length <= MOST_CELLS && walls.includes(0) ? new Survey(graph, prices) : undefined;
  }

  private constructor(graph: Graph, prices: Prices) {
    this.#graph = graph;
    this.#prices = prices;
    this.costs = new Float64Array(graph.walls.length);
    this.moves = new Uint8Array(graph.walls.length);
    this.#remoteness = new Float64Array(graph.walls.length);
    this.#farthest = middleOfLargest(regionsOf(graph));
    this.flood(this.#farthest, false);
    this.#remoteness.set(this.costs);
    this.#findFarthest();
    this.radius = this.#remoteness[this.#farthest];
  }

  /** Floods from the next landmark, and returns it. */
  addLandmark(): number {
    const landmark = this.#farthest;
    const { costs, moves } = this;
    const remoteness = this.#remoteness;
    const isFirst = this.#landmarkCount++ === 0;
    this.flood(landmark, false);
    for (let cell = 0; cell < moves.length; cell++) {
      if (isReached(moves[cell]) && (isFirst || costs[cell] < remoteness[cell]))
        remoteness[cell] = costs[cell];
    }
    this.#findFarthest();
    return landmark;
  }

  #findFarthest(): void {
    const remoteness = this.#remoteness;
    let farthest = this.#farthest;
    for (let cell = 0; cell < remoteness.length; cell++)
      if (remoteness[cell] > remoteness[farthest]) farthest = cell;
    this.#farthest = farthest;
  }

  flood(seed: number, isBackwards: boolean): void {
    const [graph, prices, seeds] = [this.#graph, this.#prices, Int32Array.of(seed)];
    const { costs, moves } = this;
    floodCosts({ graph, prices, seeds, isBackwards, costs, moves, pause: () => true });
  }
}

export function measureCells(
  graph: Graph,
  prices: Prices,
  survey: Survey,
): CellLandmarks | undefined {
  const cellCount = graph.walls.length;
  const { costs, moves } = survey;
  // Whole costs are kept exactly. Others are counted in parts of the cheapest move, as fine as fits.
  const fitting = (CAP / 4) * (prices.leastMove / survey.radius);
  const parts = Math.min(Math.max(fitting, FEWEST_PARTS), CAP / 4);
  const part = prices.areWhole ? 1 : prices.leastMove / parts;
  if (part < LEAST_PART) return undefined;

  const table = new Int32Array(cellCount * SLOTS);
  const note = (slot: number, sign: number): void => {
    for (let cell = 0, at = slot; cell < cellCount; cell++, at += SLOTS)
      table[at] = sign * (isReached(moves[cell]) ? Math.min(costs[cell] / part, CAP) : CAP);
  };
  for (let slot = 0; slot < SLOTS; slot += 2) {
    const landmark = survey.addLandmark();
    note(slot + 1, -1);
    survey.flood(landmark, true);
    note(slot, 1);
  }
  return { table, unit: prices.areWhole ? 1 : prices.leastMove / (parts + 2) };
}

function middleOfLargest(regions: Regions): number {
  const sizes = new Int32Array(regions.length + 1);
  let largest = 0;
  for (const region of regions)
    if (region > 0 && ++sizes[region] > sizes[largest]) largest = region;
  let cell = 0;
  for (let passed = 0; regions[cell] !== largest || passed++ < sizes[largest] >> 1;) cell++;
  return cell;
}

export function landmarkBound({ table, unit }: CellLandmarks, ends: number[]): LowerBound {
  /** For each slot, its highest value on any cell on which the path may end. */
  const atEnds = new Int32Array(SLOTS).fill(-CAP);
  for (const end of ends) {
    for (let slot = 0; slot < SLOTS; slot++) {
      atEnds[slot] = Math.max(atEnds[slot], table[end * SLOTS + slot]);
    }
  }
  return (cell) => {
    let most = 0;
    for (let slot = 0, at = cell * SLOTS; slot < SLOTS; slot++, at++) {
      // The larger of the two without a branch, as which one it is cannot be foreseen.
      const gain = (table[at] - atEnds[slot] - most) | 0;
      most += gain & ~(gain >> 31);
    }
    return most * unit;
  };
}
