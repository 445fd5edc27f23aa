/**
 * The one rule for when two movers collide.
 *
 * 1. Their stays on a cell may not overlap. Without following, a tick must lie between them.
 * 2. Two moves that end on the same tick may not swap or cross. A link is no move.
 */
import type { Graph } from '../space/graph.js';

/** In place of the other end of a step that cannot swap or cross: a link, or no step at all. */
export const NO_MOVE = -1;

/** The ticks for which a cell must stay empty between two movers. */
export function gapOf(following: boolean): number {
  return following ? 0 : 1;
}

/** Whether two stays on one cell collide. Each holds it for `from <= tick < until`. */
export function staysCollide(
  from: number,
  until: number,
  otherFrom: number,
  otherUntil: number,
  gap: number,
): boolean {
  return from < otherUntil + gap && otherFrom < until + gap;
}

/**
 * Moves that swap or cross share a midpoint. Another mover's move does so with this one if it ends
 * on `from`, or on one of the two other corners of a diagonal's square, and leaves from
 * `from + to - end`. Starting at `from`, this gives each such end after the last, and then -1.
 */
export function nextCrossingEnd(graph: Graph, from: number, to: number, end: number): number {
  if (graph.diagonals === 'never') return -1;
  const side = from + (to % graph.width) - (from % graph.width);
  if (side === from || side === to) return -1;
  return end === from ? side : end === side ? from + to - side : -1;
}

/** Whether a move swaps with or crosses another, which goes from `otherFrom` to `otherTo`. */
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
