/**
 * `minMoves` for millions of rooks, whose tallies outgrow the cache. The rooks are first dealt into
 * bands of lines, and each band is then counted and checked within the cache.
 *
 * It takes five bytes a rook, and six more for those of the fullest band. Scattered rooks then stay
 * under 64 MB, above which V8 would collect garbage through
 * all of the caller's pairs, which takes longer than the count.
 */
import { filterFor, hashOf, proveDistinct } from './distinct-cells.js';
import { isPairOn } from './pairs.js';

/** A line's place in its band then takes two bytes. */
const BAND_BITS = 16;
const BAND = 1 << BAND_BITS;

type Pairs = readonly (readonly number[])[];

/** Undefined at anything doubtful. The side must be below 2^24. */
export function costInBands(list: readonly unknown[]): number | undefined {
  const side = list.length;
  const bandCount = Math.ceil(side / BAND);
  const [rowStarts, columnStarts] = [new Int32Array(bandCount + 1), new Int32Array(bandCount + 1)];
  if (!sizeBands(list, rowStarts, columnStarts)) return undefined;
  const pairs = list as Pairs;

  // A rook's column and the low byte of its row, and the next byte of its row.
  const [cells, rowBytes] = [new Int32Array(side), new Uint8Array(side)];
  dealByRow(pairs, rowStarts.slice(), cells, rowBytes);
  const fullest = rowStarts.reduce(
    (most, end, i) => Math.max(most, end - (rowStarts[i - 1] ?? 0)),
    0,
  );
  const [ys, filter] = [new Int32Array(fullest), filterFor(fullest)];
  let areDistinct = true;
  const rowMoves = costBands(rowStarts, side, (from, to, counts) => {
    for (let i = from; i < to; i++) {
      counts[(rowBytes[i] << 8) | (cells[i] & 0xff)]++;
      cells[i] = hashOf(cells[i], (ys[i - from] = rowBytes[i]));
    }
    areDistinct &&= proveDistinct(cells.subarray(from, to), ys.subarray(0, to - from), filter);
  });
  if (!areDistinct) return undefined;

  const columns = new Uint16Array(cells.buffer);
  dealByColumn(pairs, columnStarts.slice(), columns);
  const columnMoves = costBands(columnStarts, side, (from, to, counts) => {
    for (let i = from; i < to; i++) counts[columns[i]]++;
  });
  return rowMoves + columnMoves;
}

/** Checks the pairs, and notes where the rooks of each band will start. */
function sizeBands(
  list: readonly unknown[],
  rowStarts: Int32Array,
  columnStarts: Int32Array,
): boolean {
  for (let rook = 0; rook < list.length; rook++) {
    const pair = list[rook];
    if (!isPairOn(pair, list.length)) return false;
    rowStarts[(pair[0] >> BAND_BITS) + 1]++;
    columnStarts[(pair[1] >> BAND_BITS) + 1]++;
  }
  for (let band = 1; band < rowStarts.length; band++) {
    rowStarts[band] += rowStarts[band - 1];
    columnStarts[band] += columnStarts[band - 1];
  }
  return true;
}

function dealByRow(pairs: Pairs, next: Int32Array, cells: Int32Array, rowBytes: Uint8Array): void {
  for (let rook = 0; rook < pairs.length; rook++) {
    const row = pairs[rook][0];
    const place = next[row >> BAND_BITS]++;
    cells[place] = (pairs[rook][1] << 8) | (row & 0xff);
    rowBytes[place] = row >> 8;
  }
}

function dealByColumn(pairs: Pairs, next: Int32Array, columns: Uint16Array): void {
  for (let rook = 0; rook < pairs.length; rook++) {
    const column = pairs[rook][1];
    columns[next[column >> BAND_BITS]++] = column;
  }
}

/** The moves along one axis. `tally` adds the rooks of one band to the counts of its lines. */
function costBands(
  starts: Int32Array,
  side: number,
  tally: (from: number, to: number, counts: Int32Array) => void,
): number {
  const counts = new Int32Array(BAND);
  let moves = 0;
  for (let band = 0, surplus = 0; band * BAND < side; band++) {
    tally(starts[band], starts[band + 1], counts.fill(0));
    for (let line = 0, end = Math.min(BAND, side - band * BAND); line < end; line++) {
      surplus += counts[line] - 1;
      moves += Math.abs(surplus);
    }
  }
  return moves;
}
