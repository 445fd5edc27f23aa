/**
 * The one breadth-first flood for work that is not hot. It keeps nothing by cell, so it costs only
 * what it reaches. The floods of whole grids (`distances.ts`, `regions.ts`) are its tuned twins.
 */
import { firstDirection } from '../model/grid/directions.js';
import type { Graph } from './graph.js';

/**
 * Spreads from `seeds` along steps and links, or against them. `enters` is asked about each cell next
 * to one reached, and says whether to go on from there: it must say so at most once for a cell.
 * Returns the seeds and the cells entered, in order.
 */
export function flood(
  graph: Graph,
  way: 'forwards' | 'backwards',
  seeds: Iterable<number>,
  enters: (cell: number, from: number) => boolean,
): number[] {
  const isBackwards = way === 'backwards';
  const reached = [...seeds];
  for (const cell of reached) {
    let left = isBackwards ? graph.stepsInto(cell) : graph.stepsFrom(cell);
    for (; left !== 0; left &= left - 1) {
      const next = cell + graph.offsets[firstDirection(left)];
      if (enters(next, cell)) reached.push(next);
    }
    if (graph.links.length === 0) continue;
    for (const link of isBackwards ? graph.linksInto(cell) : graph.linksFrom(cell)) {
      const next = isBackwards ? link.from : link.to;
      if (enters(next, cell)) reached.push(next);
    }
  }
  return reached;
}
