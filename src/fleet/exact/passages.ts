/** Corridors: runs of cells in which a mover has no choice but forwards or back. */
import { firstDirection } from '../../model/grid/directions.js';
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';

/** The cells joined to this one by a move, in either direction. Undefined if a link ends on it. */
export function neighboursOf(graph: Graph, cell: number): number[] | undefined {
  if (graph.linksFrom(cell).length > 0 || graph.linksInto(cell).length > 0) return undefined;
  const cells: number[] = [];
  for (let set = exitsOf(graph)[cell] | entriesOf(graph)[cell]; set !== 0; set &= set - 1) {
    cells.push(cell + graph.offsets[firstDirection(set)]);
  }
  return cells;
}

/**
 * The cells met on going from `from` to its neighbour `to` and onward for as long as there is no
 * choice: up to a junction, a link, a dead end, or `from` again.
 */
export function followCorridor(graph: Graph, from: number, to: number): number[] {
  const cells = [to];
  for (let previous = from, cell = to; cell !== from; cells.push(cell)) {
    const around = neighboursOf(graph, cell);
    if (around?.length !== 2) break;
    [previous, cell] = [cell, around[0] + around[1] - previous];
  }
  return cells;
}
