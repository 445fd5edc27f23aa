/** Paths with a single bend, as `bendTo` draws them. On uniform ground none is shorter. */
import type { Graph } from '../space/graph.js';
import type { Cell } from '../model/grid/types.js';
import { emptyLength, mostWallsBeside } from './geometry.js';
import { bendTo, polylineAt } from './polyline.js';

/** Whether no wall is in the way. O(length of the path). */
export function isDirect({ walls, width, diagonals }: Graph, start: number, end: number): boolean {
  const dx = (end % width) - (start % width);
  const dy = ((end / width) | 0) - ((start / width) | 0);
  const across = dx > 0 ? 1 : -1;
  const down = dy > 0 ? width : -width;
  let columns = Math.abs(dx);
  let rows = Math.abs(dy);
  let cell = start;
  if (diagonals !== 'never') {
    const mostWalls = mostWallsBeside(diagonals);
    for (; columns > 0 && rows > 0; columns--, rows--) {
      if (walls[cell + across] + walls[cell + down] > mostWalls) return false;
      if (walls[(cell += across + down)] === 1) return false;
    }
  }
  for (; rows > 0; rows--) if (walls[(cell += down)] === 1) return false;
  for (; columns > 0; columns--) if (walls[(cell += across)] === 1) return false;
  return true;
}

export function nearestDirect(
  graph: Graph,
  start: number,
  ends: readonly number[],
): { end: number; length: number } | undefined {
  const { width, diagonals } = graph;
  let nearest: { end: number; length: number } | undefined;
  for (const end of ends) {
    const dx = Math.abs((end % width) - (start % width));
    const dy = Math.abs(((end / width) | 0) - ((start / width) | 0));
    const length = emptyLength(dx, dy, diagonals !== 'never');
    if (length < (nearest?.length ?? Infinity) && isDirect(graph, start, end))
      nearest = { end, length };
  }
  return nearest;
}

export function drawDirect({ width, diagonals }: Graph, start: number, end: number): Cell[] {
  const line = polylineAt(start, width, diagonals !== 'never');
  bendTo(line, end % width, (end / width) | 0);
  return line.waypoints;
}
