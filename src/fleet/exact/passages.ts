/** Small questions about steps between neighbouring cells. */
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { directionOf, firstDirection } from '../../model/grid/directions.js';

export function directionBetween({ width }: Graph, from: number, to: number): number {
  const dx = (to % width) - (from % width);
  return directionOf(dx, (to - from - dx) / width);
}

/**
 * Steps that swap or cross share a midpoint. Another mover's step does so with this one if it ends
 * on `from`, or on one of the two other corners of a diagonal's square, and leaves from
 * `from + to - end`. Starting at `from`, this gives each such end after the last, and then -1.
 */
export function nextCrossingEnd(graph: Graph, from: number, to: number, end: number): number {
  if (graph.diagonals === 'never') return -1;
  const side = from + (to % graph.width) - (from % graph.width);
  if (side === from || side === to) return -1;
  return end === from ? side : end === side ? from + to - side : -1;
}

/** Whether a step swaps with or crosses another, which goes from `otherFrom` to `otherTo`. */
export function crosses(
  graph: Graph,
  from: number,
  to: number,
  otherFrom: number,
  otherTo: number,
): boolean {
  if (from + to !== otherFrom + otherTo) return false;
  let end = from;
  while (end >= 0 && end !== otherTo) end = nextCrossingEnd(graph, from, to, end);
  return end >= 0;
}

/** The cells joined to this one by a step, in either direction. */
export function neighboursOf(graph: Graph, cell: number): number[] {
  const cells: number[] = [];
  for (let set = exitsOf(graph)[cell] | entriesOf(graph)[cell]; set !== 0; set &= set - 1) {
    cells.push(cell + graph.offsets[firstDirection(set)]);
  }
  return cells;
}

/**
 * The cells met on going from `from` to its neighbour `to` and onward for as long as there is no
 * choice: up to a junction, a dead end, or `from` again.
 */
export function followCorridor(graph: Graph, from: number, to: number): number[] {
  const cells = [to];
  for (let previous = from, cell = to; cell !== from; cells.push(cell)) {
    const around = neighboursOf(graph, cell);
    if (around.length !== 2) break;
    [previous, cell] = [cell, around[0] + around[1] - previous];
  }
  return cells;
}
