/**
 * The index of a grid that is not plain: the costs between every cell and a few landmarks on the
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

/** Landmarks lie in the largest region, each as far as can be from those before it. */
export function measureCells(graph: Graph, prices: Prices): CellLandmarks | undefined {
  const cellCount = graph.walls.length;
  if (cellCount > MOST_CELLS || !graph.walls.includes(0)) return undefined;
  const costs = new Float64Array(cellCount);
  const moves = new Uint8Array(cellCount);
  const flood = (seed: number, isBackwards: boolean): void => {
    const seeds = Int32Array.of(seed);
    floodCosts({ graph, prices, seeds, isBackwards, costs, moves, pause: () => true });
  };
  const seed = middleOfLargest(regionsOf(graph));
  flood(seed, false);
  /** From the nearest landmark so far, or at first from the seed. */
  const remoteness = costs.slice();
  const farthest = (): number =>
    remoteness.reduce((far, cost, cell) => (cost > remoteness[far] ? cell : far), seed);
  // Whole costs are kept exactly. Others are counted in parts of the cheapest move, as fine as fits.
  const fitting = (CAP / 4) * (prices.leastMove / remoteness[farthest()]);
  const parts = Math.min(Math.max(fitting, FEWEST_PARTS), CAP / 4);
  const part = prices.areWhole ? 1 : prices.leastMove / parts;
  if (part < LEAST_PART) return undefined;

  const table = new Int32Array(cellCount * SLOTS);
  for (let slot = 0; slot < SLOTS; slot += 2) {
    const landmark = farthest();
    const note = (at: number, sign: number): void => {
      for (let cell = 0; cell < cellCount; cell++, at += SLOTS) {
        table[at] = sign * (isReached(moves[cell]) ? Math.min(costs[cell] / part, CAP) : CAP);
      }
    };
    flood(landmark, true);
    note(slot, 1);
    flood(landmark, false);
    note(slot + 1, -1);
    for (let cell = 0; cell < cellCount; cell++) {
      if (!isReached(moves[cell])) continue;
      remoteness[cell] = slot === 0 ? costs[cell] : Math.min(remoteness[cell], costs[cell]);
    }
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
