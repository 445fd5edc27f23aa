import { DX, DY } from '../../model/grid/directions.js';

const LONGEST_SKIP = 0xff;

/**
 * A look into a quarter goes from row to row, and learns something only where the run along the row
 * is shorter than all before it. This gives, for each cell, how many rows on the run from the same
 * column may next be shorter. A run ends on a cell whose kind has a bit of `stops`. O(cells).
 */
export function rowSkips(
  kinds: Uint8Array,
  width: number,
  quarter: number,
  stops: number,
): Uint8Array {
  const across = DX[quarter];
  const down = DY[quarter] * width;
  const runs = new Int32Array(kinds.length);
  const skips = new Uint8Array(kinds.length);
  const isOnGrid = (cell: number): boolean => cell >= 0 && cell < kinds.length;
  // From the far corner of the quarter, so that all that lies ahead of a cell is known.
  for (let row = down > 0 ? kinds.length - width : 0; isOnGrid(row); row -= down) {
    let cell = across > 0 ? row + width - 1 : row;
    for (let left = width, run = 1; left > 0; left--, cell -= across) {
      let rows = 1;
      // No look goes on from a wall, a stop, or the cell before one.
      const isPassed = run > 1 && (kinds[cell] & stops) === 0;
      for (
        let next = cell + down;
        isPassed && isOnGrid(next) && runs[next] >= run && rows < LONGEST_SKIP;
      ) {
        rows += skips[next];
        next = cell + rows * down;
      }
      runs[cell] = run;
      skips[cell] = Math.min(rows, LONGEST_SKIP);
      run = kinds[cell] & stops ? 1 : run + 1;
    }
  }
  return skips;
}
