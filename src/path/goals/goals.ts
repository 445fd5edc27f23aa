/**
 * The cells on which a path may end: those at most `within` steps from a goal. Searches see the
 * goals as a few boxes. Up to `FEW_GOALS`, each goal is its own box and estimates are exact on
 * empty ground. Beyond that, the goals in each eighth of the compass around the start share a box,
 * and a table says which cells inside count.
 */
import type { Graph } from '../../space/graph.js';
import { emptyLength } from '../geometry.js';

export const FEW_GOALS = 8;

/** Bounds, all included. Index 0 is the x axis and index 1 the y axis. */
interface Box {
  readonly low: [number, number];
  readonly high: [number, number];
}

export interface Goals {
  readonly boxes: readonly Box[];
  /** The box around every cell on which the path may end. It may reach beyond the grid. */
  readonly extent: Box;
  readonly within: number;
  /** 1 where a path may end. It is needed for more than `FEW_GOALS`. */
  readonly table: Uint8Array | undefined;
  /** The one cell on which the path may end, which is the usual case; else -1 for both. */
  readonly onlyX: number;
  readonly onlyY: number;
  readonly width: number;
  readonly hasDiagonals: boolean;
}

export function goalsOf(
  { width, diagonals }: Graph,
  start: number,
  cells: Int32Array,
  within: number,
  table?: Uint8Array,
): Goals {
  const boxes = boxesAround(cells, start, width);
  const extent = emptyBox();
  for (const { low, high } of boxes) {
    include(extent, low[0] - within, low[1] - within);
    include(extent, high[0] + within, high[1] + within);
  }
  const isOneCell = cells.length === 1 && within === 0;
  const onlyX = isOneCell ? extent.low[0] : -1;
  const onlyY = isOneCell ? extent.low[1] : -1;
  const hasDiagonals = diagonals !== 'never';
  return { boxes, extent, within, table, onlyX, onlyY, width, hasDiagonals };
}

/** A lower bound on the length of the way left. One step changes it by at most its own length. */
export function estimate(goals: Goals, x: number, y: number): number {
  if (goals.onlyX < 0) return lengthToBoxes(goals, x, y);
  return emptyLength(Math.abs(x - goals.onlyX), Math.abs(y - goals.onlyY), goals.hasDiagonals);
}

function lengthToBoxes({ boxes, within, hasDiagonals }: Goals, x: number, y: number): number {
  let least = Infinity;
  for (let i = 0; i < boxes.length; i++) {
    const { low, high } = boxes[i];
    const dx = Math.max(low[0] - x, x - high[0], 0);
    const dy = Math.max(low[1] - y, y - high[1], 0);
    const length = hasDiagonals
      ? emptyLength(Math.max(dx - within, 0), Math.max(dy - within, 0), true)
      : Math.max(dx + dy - within, 0);
    if (length < least) least = length;
  }
  return least;
}

export function isGoal(goals: Goals, x: number, y: number): boolean {
  if (goals.onlyX >= 0) return x === goals.onlyX && y === goals.onlyY;
  const { low, high } = goals.extent;
  if (x < low[0] || x > high[0] || y < low[1] || y > high[1]) return false;
  return goals.table ? goals.table[y * goals.width + x] === 1 : estimate(goals, x, y) === 0;
}

/** How far one can go along an axis, by `step`, before all goals lie behind. */
export function stepsAhead({ extent }: Goals, axis: number, from: number, step: number): number {
  return Math.max(step > 0 ? extent.high[axis] - from : from - extent.low[axis], 0);
}

/** Whether a line can hold a goal. It is a row for axis 0, and a column for axis 1. */
export function mayCross({ extent }: Goals, axis: number, line: number): boolean {
  return line >= extent.low[1 - axis] && line <= extent.high[1 - axis];
}

/** The first position on a line, after `from` and up to `to`, on which a path may end; or -1. */
export function firstGoalAlong(
  goals: Goals,
  axis: number,
  line: number,
  from: number,
  to: number,
): number {
  const { within, table, width } = goals;
  const step = to > from ? 1 : -1;
  let found = -1;
  for (const { low, high } of goals.boxes) {
    const aside = Math.max(low[1 - axis] - line, line - high[1 - axis], 0);
    if (aside > within) continue;
    const reach = goals.hasDiagonals ? within : within - aside;
    const least = Math.max(low[axis] - reach, step > 0 ? from + 1 : to);
    const most = Math.min(high[axis] + reach, step > 0 ? to : from - 1);
    for (let at = step > 0 ? least : most; at >= least && at <= most; at += step) {
      if (table?.[axis === 0 ? line * width + at : at * width + line] === 0) continue;
      found = to = at;
      break;
    }
  }
  return found;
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
