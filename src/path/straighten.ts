/**
 * Takes needless turns out of a least-cost path. Where a line comes between two that run the same
 * way, it may go before both or after both, which joins them. The length stays as it is, so the
 * change is made wherever the new steps exist and cost no more.
 */
import type { Graph } from '../space/graph.js';
import { DX } from '../model/grid/directions.js';
import type { Cell } from '../model/grid/types.js';
import type { Waypoint } from '../model/kinds/path.js';
import { DIAGONAL, headingOf, mostWallsBeside } from './geometry.js';
import type { Prices } from './prices.js';

/** A staircase may be tried again and again, so the steps looked at are held to this many each. */
const LOOKS_PER_STEP = 8;

const stepsApart = (from: Cell, to: Cell): number =>
  Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));

/** O(cells of the path). */
export function straighten(waypoints: Waypoint[], graph: Graph, prices: Prices): Waypoint[] {
  if (waypoints.length < 4) return waypoints;
  const kept = [waypoints[0]];
  /** The direction of the line into each kept waypoint; a number below 0, never the same, for a link. */
  const headings = [-1];
  let last = 0;
  const add = (point: Waypoint): void => {
    const heading = point.link === undefined ? headingOf(kept[last], point) : -2 - last;
    if (heading !== headings[last]) headings[++last] = heading;
    kept[last] = point;
  };
  for (let i = 1, looksLeft = 0; i < waypoints.length; i++) {
    const end = waypoints[i];
    looksLeft += LOOKS_PER_STEP * stepsApart(waypoints[i - 1], end);
    add(end);
    while (last >= 3 && headings[last] === headings[last - 2] && headings[last - 1] >= 0) {
      const start = kept[last - 3];
      if (looksLeft < 0) break;
      looksLeft -= stepsApart(start, end);
      const bend =
        flipped(kept[last - 2], kept[last - 1], end, graph, prices) ??
        flipped(start, kept[last - 2], kept[last - 1], graph, prices);
      if (!bend) break;
      last -= 3;
      add(bend);
      add(end);
    }
  }
  kept.length = last + 1;
  return kept;
}

/** The bend on the other way round a parallelogram, if that way is as good. */
function flipped(
  from: Cell,
  bend: Cell,
  to: Cell,
  graph: Graph,
  { costs }: Prices,
): Cell | undefined {
  const x = from.x + to.x - bend.x;
  const y = from.y + to.y - bend.y;
  if (x < 0 || x >= graph.width || graph.walls[y * graph.width + x] !== 0) return undefined;
  const other = { x, y };
  if (!isWalkable(from, other, graph) || !isWalkable(other, to, graph)) return undefined;
  if (!costs) return other;
  const price = priceOf(from, other, graph, costs) + priceOf(other, to, graph, costs);
  const before = priceOf(from, bend, graph, costs) + priceOf(bend, to, graph, costs);
  return price <= before ? other : undefined;
}

function isWalkable(from: Cell, to: Cell, graph: Graph): boolean {
  const { walls, width, barriers } = graph;
  const direction = headingOf(from, to);
  const step = graph.offsets[direction];
  const across = DX[direction];
  const mostWalls = direction & 1 ? mostWallsBeside(graph.diagonals) : 2;
  for (let cell = from.y * width + from.x, left = stepsApart(from, to); left > 0; left--) {
    if (mostWalls < 2 && walls[cell + across] + walls[cell + step - across] > mostWalls)
      return false;
    if ((barriers && graph.isBarred(cell, direction)) || walls[(cell += step)] === 1) return false;
  }
  return true;
}

function priceOf(from: Cell, to: Cell, { width, offsets }: Graph, costs: Float64Array): number {
  const direction = headingOf(from, to);
  let sum = 0;
  for (let cell = from.y * width + from.x, left = stepsApart(from, to); left > 0; left--) {
    sum += costs[(cell += offsets[direction])];
  }
  return direction & 1 ? sum * DIAGONAL : sum;
}
