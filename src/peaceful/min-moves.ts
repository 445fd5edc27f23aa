/**
 * The fewest moves, by counting instead of sorting.
 *
 * A move changes a row or a column, never both, so each axis is costed alone. In the end rows 0 to
 * k hold k + 1 rooks. Whatever they hold now above or below that must cross the border under row
 * k, one move each, and matching rooks to rows in sorted order crosses no border more often.
 *
 * The loops here give up at anything doubtful, and leave the model's reader to say what is wrong.
 */
import { readRookList, readRookPairs } from '../model/read-puzzles.js';
import { proveDistinct } from './distinct-cells.js';

/** Up to this side, setting up typed arrays takes longer than solving the board. */
const SMALL_SIDE = 128;

/**
 * The fewest one-cell moves that leave one rook in each row and column of an n×n board, given n
 * `[row, column]` pairs. O(n) time and space.
 */
export function minMoves(rooks: readonly (readonly number[])[]): number {
  const list = readRookList(rooks);
  const moves = list.length <= SMALL_SIDE ? costSmallBoard(list) : costLargeBoard(list);
  if (moves !== undefined) return moves;
  const { xs, ys } = readRookPairs(list);
  return costBothAxes(xs, ys);
}

function isPairOn(pair: unknown, side: number): pair is [row: number, column: number] {
  return Array.isArray(pair) && pair.length === 2 && isLine(pair[0], side) && isLine(pair[1], side);
}

function isLine(value: unknown, side: number): boolean {
  return typeof value === 'number' && (value & 0x7fffffff) === value && value < side;
}

function costSmallBoard(list: readonly unknown[]): number | undefined {
  const side = list.length;
  // One list holds the rooks in each row, then in each column, then a bit for each cell.
  const columnsAt = side;
  const cellsAt = 2 * side;
  const tally = new Array<number>(cellsAt + ((side * side) >> 4) + 1);
  for (let i = 0; i < tally.length; i++) tally[i] = 0;
  for (let rook = 0; rook < side; rook++) {
    const pair = list[rook];
    if (!isPairOn(pair, side)) return undefined;
    const cell = pair[0] * side + pair[1];
    const word = cellsAt + (cell >> 4);
    const bit = 1 << (cell & 15);
    if (tally[word] & bit) return undefined;
    tally[word] |= bit;
    tally[pair[0]]++;
    tally[columnsAt + pair[1]]++;
  }
  let moves = 0;
  for (let line = 0, rowSurplus = 0, columnSurplus = 0; line < side; line++) {
    rowSurplus += tally[line] - 1;
    columnSurplus += tally[columnsAt + line] - 1;
    moves += Math.abs(rowSurplus) + Math.abs(columnSurplus);
  }
  return moves;
}

function costLargeBoard(list: readonly unknown[]): number | undefined {
  const xs = new Int32Array(list.length);
  const ys = new Int32Array(list.length);
  if (!copyPairs(list, xs, ys)) return undefined;
  const moves = costBothAxes(xs, ys);
  return proveDistinct(xs, ys) ? moves : undefined;
}

function copyPairs(list: readonly unknown[], xs: Int32Array, ys: Int32Array): boolean {
  for (let rook = 0; rook < xs.length; rook++) {
    const pair = list[rook];
    if (!isPairOn(pair, xs.length)) return false;
    ys[rook] = pair[0];
    xs[rook] = pair[1];
  }
  return true;
}

/** An axis costs less than n² / 2, so even 10^7 rooks stay far below 2^53. */
function costBothAxes(xs: Int32Array, ys: Int32Array): number {
  // Line i holds low[i] + 256 × high[i] rooks. Bytes fit the cache, and `high` is rarely written.
  const low = new Uint8Array(xs.length);
  const high = new Uint16Array(xs.length);
  countByLine(ys, low, high);
  const rowMoves = sumSurpluses(low, high);
  countByLine(xs, low.fill(0), high.fill(0));
  return rowMoves + sumSurpluses(low, high);
}

function countByLine(lines: Int32Array, low: Uint8Array, high: Uint16Array): void {
  for (let rook = 0; rook < lines.length; rook++) {
    const line = lines[rook];
    if (low[line]++ === 255) high[line]++;
  }
}

function sumSurpluses(low: Uint8Array, high: Uint16Array): number {
  let moves = 0;
  for (let line = 0, surplus = 0; line < low.length; line++) {
    surplus += low[line] + 256 * high[line] - 1;
    moves += Math.abs(surplus);
  }
  return moves;
}
