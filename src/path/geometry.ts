/** Lengths of steps, and the rules for diagonal ones. */
import { directionOf } from '../model/grid/directions.js';
import type { Cell, Diagonals } from '../model/grid/types.js';

/**
 * √2 to 40 binary places. Sums of it are exact in any order, so equally long paths tie, and a
 * search can follow one of them instead of all. The cost of a result is worked out with √2 itself.
 */
export const DIAGONAL = Math.round(Math.SQRT2 * 2 ** 40) / 2 ** 40;

export function cutsCorners(diagonals: Diagonals): boolean {
  return diagonals === 'one-side-free' || diagonals === 'always';
}

/** How many of the two cells beside a diagonal step may be walls. */
export function mostWallsBeside(diagonals: Diagonals): number {
  return diagonals === 'always' ? 2 : diagonals === 'one-side-free' ? 1 : 0;
}

/** The length of a shortest path across empty ground, for offsets of 0 or more. */
export function emptyLength(dx: number, dy: number, hasDiagonals: boolean): number {
  if (!hasDiagonals) return dx + dy;
  return dx > dy ? dx - dy + dy * DIAGONAL : dy - dx + dx * DIAGONAL;
}

/** The direction of a straight or 45° line. */
export function headingOf(from: Cell, to: Cell): number {
  return directionOf(Math.sign(to.x - from.x), Math.sign(to.y - from.y));
}
