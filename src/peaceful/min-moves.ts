/**
 * The fewest moves, by counting instead of sorting.
 *
 * A move changes a row or a column, never both, so each axis is costed alone. In the end rows 0 to
 * k hold k + 1 rooks. Whatever they hold now above or below that must cross the border under row
 * k, one move each, and matching rooks to rows in sorted order crosses no border more often.
 *
 * The loops here give up at anything doubtful, and leave the model's reader to say what is wrong.
 */
import { readRookList, readRookPairs } from '../model/read/puzzles.js';
import { costInBands } from './bands.js';
import { hashOf, proveDistinct } from './distinct-cells.js';
import { isPairOn } from './pairs.js';

/** Up to this side, setting up typed arrays takes longer than solving the board. */
const SMALL_SIDE = 128;
/** Above this side, the tallies and the filter no longer fit the cache. */
const LARGE_SIDE = 2 ** 21;

/**
 * The fewest one-cell moves that leave one rook in each row and column of an n×n board, given n
 * `[row, column]` pairs. O(n) time and space.
 */
export function minMoves(rooks: readonly (readonly number[])[]): number {
  const list = readRookList(rooks);
  const cost =
    list.length <= SMALL_SIDE
      ? costSmallBoard
      : list.length <= LARGE_SIDE
        ? costLargeBoard
        : costInBands;
  const moves = cost(list);
  if (moves !== undefined) return moves;
  const { xs, ys } = readRookPairs(list);
  return costAxis(xs) + costAxis(ys);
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

/** Rooks by line, in bytes, which fit the cache. A line is listed in `carries` for each 256 more. */
interface Tally {
  readonly counts: Uint8Array;
  readonly carries: number[];
}

function emptyTally(side: number): Tally {
  return { counts: new Uint8Array(side), carries: [] };
}

function costLargeBoard(list: readonly unknown[]): number | undefined {
  const side = list.length;
  const [rows, columns] = [emptyTally(side), emptyTally(side)];
  const [hashes, ys] = [new Int32Array(side), new Int32Array(side)];
  if (!readPairs(list, rows, columns, hashes, ys) || !proveDistinct(hashes, ys)) return undefined;
  return costOf(rows) + costOf(columns);
}

/** One pass for all of it, so that waiting for the caller's pairs overlaps with the counting. */
function readPairs(
  list: readonly unknown[],
  { counts: inRow, carries: rowCarries }: Tally,
  { counts: inColumn, carries: columnCarries }: Tally,
  hashes: Int32Array,
  ys: Int32Array,
): boolean {
  const side = list.length;
  for (let rook = 0; rook < side; rook++) {
    const pair = list[rook];
    if (!isPairOn(pair, side)) return false;
    const y = pair[0];
    const x = pair[1];
    if (inRow[y]++ === 255) rowCarries.push(y);
    if (inColumn[x]++ === 255) columnCarries.push(x);
    hashes[rook] = hashOf(x, y);
    ys[rook] = y;
  }
  return true;
}

function costAxis(lines: Int32Array): number {
  const tally = emptyTally(lines.length);
  for (const line of lines) if (tally.counts[line]++ === 255) tally.carries.push(line);
  return costOf(tally);
}

/** Less than n² / 2, so even 10^7 rooks stay far below 2^53. */
function costOf({ counts, carries }: Tally): number {
  let [moves, surplus, line] = [0, 0, 0];
  for (const end of Int32Array.from([...carries, counts.length]).sort()) {
    for (; line < end; line++) {
      surplus += counts[line] - 1;
      moves += Math.abs(surplus);
    }
    surplus += 256;
  }
  return moves;
}
