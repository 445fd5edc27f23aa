/**
 * The fewest moves, by counting instead of sorting.
 *
 * A move changes a row or a column, never both, so each axis is costed alone. In the end rows 0 to
 * k hold k + 1 rooks. Whatever they hold now above or below that must cross the line under row k,
 * one move each, and matching rooks to rows in sorted order crosses no line more often.
 *
 * The counts also sort the rooks by row, which exposes two on one cell without any hashing.
 */
import type { Coordinates } from '../model/read-cells.js';
import { readRookList, readRookPairs } from '../model/read-puzzles.js';

/**
 * The fewest one-cell moves that leave one rook in each row and column of an n×n board, given n
 * `[row, column]` pairs. O(n) time and space.
 */
export function minMoves(rooks: readonly (readonly number[])[]): number {
  const cells = copyPairs(readRookList(rooks)) ?? readRookPairs(rooks);
  const rowEnds = countUpTo(cells.ys);
  const columnEnds = countUpTo(cells.xs);
  // Each axis costs less than n² / 2, so even 10^7 rooks stay far below 2^53.
  const moves = crossings(rowEnds) + crossings(columnEnds);
  // The model's reader finds the same two rooks again, and names them in its error.
  if (sharesCell(cells, rowEnds, columnEnds)) readRookPairs(rooks);
  return moves;
}

/** Gives up at anything but a pair on the board, which is left to the model's reader to explain. */
function copyPairs(list: readonly unknown[]): Coordinates | undefined {
  const side = list.length;
  const xs = new Int32Array(side);
  const ys = new Int32Array(side);
  for (let rook = 0; rook < side; rook++) {
    const pair = list[rook];
    if (!Array.isArray(pair) || pair.length !== 2) return undefined;
    const row: unknown = pair[0];
    const column: unknown = pair[1];
    if (!isLine(row, side) || !isLine(column, side)) return undefined;
    ys[rook] = row;
    xs[rook] = column;
  }
  return { xs, ys };
}

function isLine(value: unknown, side: number): value is number {
  return typeof value === 'number' && (value & 0x7fffffff) === value && value < side;
}

/** For each line, the number of rooks on it or before it. */
function countUpTo(lines: Int32Array): Int32Array {
  const counts = new Int32Array(lines.length);
  for (let rook = 0; rook < lines.length; rook++) counts[lines[rook]]++;
  for (let line = 0, total = 0; line < counts.length; line++) counts[line] = total += counts[line];
  return counts;
}

function crossings(countsUpTo: Int32Array): number {
  let total = 0;
  for (let line = 0; line < countsUpTo.length; line++) {
    total += Math.abs(countsUpTo[line] - line - 1);
  }
  return total;
}

/** Overwrites `rowEnds` and `spare`. */
function sharesCell({ xs, ys }: Coordinates, rowEnds: Int32Array, spare: Int32Array): boolean {
  const count = xs.length;
  const columnsByRow = new Int32Array(count);
  for (let rook = 0; rook < count; rook++) columnsByRow[--rowEnds[ys[rook]]] = xs[rook];
  const lastRowIn = spare.fill(-1);
  for (let row = count - 1, at = count - 1; row >= 0; row--) {
    for (; at >= rowEnds[row]; at--) {
      if (lastRowIn[columnsByRow[at]] === row) return true;
      lastRowIn[columnsByRow[at]] = row;
    }
  }
  return false;
}
