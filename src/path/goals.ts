/**
 * The cells on which a path may end: those at most `within` steps from a goal. Searches see the
 * goals as a few boxes. Up to `FEW_GOALS`, each goal is its own box and estimates are exact on
 * empty ground. Beyond that, the goals in each eighth of the compass around the start share a box,
 * and a table says which cells inside count.
 */
import { type Board, emptyLength } from './moves.js';

export const FEW_GOALS = 8;

/** Bounds, all included. Index 0 is the x axis and index 1 the y axis. */
interface Box {
  readonly low: [number, number];
  readonly high: [number, number];
}

export class Goals {
  /** The box around every cell on which the path may end. It may reach beyond the grid. */
  private readonly extent: Box;
  private readonly boxes: Box[];
  private readonly width: number;
  private readonly hasDiagonals: boolean;
  private readonly within: number;
  private readonly table: Uint8Array | undefined;

  /** `table` holds 1 where a path may end. It is needed for more than `FEW_GOALS`. */
  constructor(board: Board, start: number, cells: Int32Array, within: number, table?: Uint8Array) {
    this.width = board.width;
    this.hasDiagonals = board.diagonals !== 'never';
    this.within = within;
    this.table = table;
    this.boxes = boxesAround(cells, start, board.width);
    this.extent = emptyBox();
    for (const { low, high } of this.boxes) {
      include(this.extent, low[0] - within, low[1] - within);
      include(this.extent, high[0] + within, high[1] + within);
    }
  }

  /** A lower bound on the length of the way left. One step changes it by at most its own length. */
  estimate(x: number, y: number): number {
    const { boxes, within } = this;
    let least = Infinity;
    for (let i = 0; i < boxes.length; i++) {
      const { low, high } = boxes[i];
      const dx = Math.max(low[0] - x, x - high[0], 0);
      const dy = Math.max(low[1] - y, y - high[1], 0);
      const length = this.hasDiagonals
        ? emptyLength(Math.max(dx - within, 0), Math.max(dy - within, 0), true)
        : Math.max(dx + dy - within, 0);
      if (length < least) least = length;
    }
    return least;
  }

  has(x: number, y: number): boolean {
    const { low, high } = this.extent;
    if (x < low[0] || x > high[0] || y < low[1] || y > high[1]) return false;
    return this.table ? this.table[y * this.width + x] === 1 : this.estimate(x, y) === 0;
  }

  /** How far one can go along an axis, by `step`, before all goals lie behind. */
  stepsAhead(axis: number, from: number, step: number): number {
    return Math.max(step > 0 ? this.extent.high[axis] - from : from - this.extent.low[axis], 0);
  }

  /** False if `firstAlong` can find nothing on the line. */
  crosses(axis: number, line: number): boolean {
    return line >= this.extent.low[1 - axis] && line <= this.extent.high[1 - axis];
  }

  /**
   * The first position from `from` to `to`, going by `step`, on which a path may end; or -1.
   * `line` is a row for axis 0, and a column for axis 1.
   */
  firstAlong(axis: number, line: number, from: number, to: number, step: number): number {
    let found = -1;
    for (const { low, high } of this.boxes) {
      const aside = Math.max(low[1 - axis] - line, line - high[1 - axis], 0);
      if (aside > this.within) continue;
      const reach = this.hasDiagonals ? this.within : this.within - aside;
      const near = low[axis] - reach;
      const far = high[axis] + reach;
      const first = step > 0 ? Math.max(from, near) : Math.min(from, far);
      const last = step > 0 ? Math.min(to, far) : Math.max(to, near);
      for (let at = first; (last - at) * step >= 0; at += step) {
        if (this.table?.[axis === 0 ? line * this.width + at : at * this.width + line] === 0)
          continue;
        found = to = at;
        break;
      }
    }
    return found;
  }
}

function emptyBox(): Box {
  // Beyond any coordinate, yet small integers, which keeps the arithmetic on boxes fast.
  const far = 1 << 29;
  return { low: [far, far], high: [-far, -far] };
}

function include({ low, high }: Box, x: number, y: number): void {
  low[0] = Math.min(low[0], x);
  low[1] = Math.min(low[1], y);
  high[0] = Math.max(high[0], x);
  high[1] = Math.max(high[1], y);
}

function boxesAround(cells: Int32Array, start: number, width: number): Box[] {
  const boxes: (Box | undefined)[] = [];
  for (let i = 0; i < cells.length; i++) {
    const x = cells[i] % width;
    const y = (cells[i] / width) | 0;
    const dx = x - (start % width);
    const dy = y - ((start / width) | 0);
    const eighth = (dx < 0 ? 4 : 0) + (dy < 0 ? 2 : 0) + (Math.abs(dx) < Math.abs(dy) ? 1 : 0);
    include((boxes[cells.length > FEW_GOALS ? eighth : i] ??= emptyBox()), x, y);
  }
  return boxes.filter((box) => box !== undefined);
}
