/** What the searches need to know about a graph's costs. */
import type { Graph } from '../space/graph.js';
import type { Stopped } from '../model/kinds/kind.js';
import { stopped } from '../model/plan/outcomes.js';

export interface Prices {
  /** The least cost of a free cell. */
  readonly cheapest: number;
  /** Absent when every free cell costs `cheapest`. */
  readonly costs: Float64Array | undefined;
  /** The least and the most that a side step or a link costs. */
  readonly leastMove: number;
  readonly mostMove: number;
  /** Whether all moves cost whole numbers, small enough for every sum to be exact. */
  readonly areWhole: boolean;
}

/** A path has at most 2^24 moves, an estimate adds no more than that again, and 2^53 is exact. */
export const MOST_WHOLE = 2 ** 27;

/** Sums of the same costs in another order differ by less than this part of themselves. */
export const ROUNDING = 2 ** -42;

/** O(cells + links) once for each graph, or O(links) if it has no costs. */
export function pricesOf(graph: Graph): Prices {
  return graph.tables.get(scanPrices, graph);
}

/** Whether walls are all that shapes a path. The tuned searches rely on it; A* does not. */
export function isEvenAndPlain({ graph, prices }: { graph: Graph; prices: Prices }): boolean {
  return graph.isPlain && !prices.costs;
}

function scanPrices({ walls, costs, links, diagonals }: Graph): Prices {
  let cheapest = costs ? Infinity : 1;
  let dearest = costs ? 0 : 1;
  let areWhole = diagonals === 'never';
  for (let cell = 0; costs && cell < costs.length; cell++) {
    if (walls[cell] === 1) continue;
    if (costs[cell] < cheapest) cheapest = costs[cell];
    if (costs[cell] > dearest) dearest = costs[cell];
    areWhole &&= Number.isInteger(costs[cell]);
  }
  const mostMove = links.reduce((most, { cost }) => Math.max(most, cost), dearest);
  return {
    cheapest,
    costs: cheapest < dearest ? costs : undefined,
    leastMove: links.reduce((least, { cost }) => Math.min(least, cost), cheapest),
    mostMove,
    areWhole: areWhole && mostMove <= MOST_WHOLE && links.every(({ cost }) => cost % 1 === 0),
  };
}

export function costOverflow(): Stopped<'path'> {
  return stopped(
    'path',
    'cost-overflow',
    'A path exists, but its cost is above the largest number, about 1.8e308. Scale the costs down.',
  );
}
