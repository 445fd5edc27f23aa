import { invalid, tooLarge } from '../model/errors.js';
import type { Cell } from '../model/grid-types.js';
import { LIMITS } from '../model/limits.js';
import { readPoint } from '../model/read-cells.js';
import { readList } from '../model/read-values.js';
import type { Path } from '../model/result-types.js';
import { describeCell, grouped } from '../model/text.js';
import type { Prices } from './costs.js';

/** Draws a path from its start, and keeps only the cells where it turns. */
export class Pen {
  readonly waypoints: Cell[];
  private last: Cell;
  /** The direction of the last line. */
  private dx = 0;
  private dy = 0;

  constructor(x: number, y: number) {
    this.last = { x, y };
    this.waypoints = [this.last];
  }

  /** A straight or 45° line. */
  lineTo(x: number, y: number): void {
    const { last } = this;
    const dx = x > last.x ? 1 : x < last.x ? -1 : 0;
    const dy = y > last.y ? 1 : y < last.y ? -1 : 0;
    if (dx === 0 && dy === 0) return;
    if (dx === this.dx && dy === this.dy) {
      last.x = x;
      last.y = y;
      return;
    }
    this.dx = dx;
    this.dy = dy;
    this.waypoints.push((this.last = { x, y }));
  }

  /** Two lines: first the diagonal one, or without diagonals the vertical one. */
  bendTo(x: number, y: number, hasDiagonals: boolean): void {
    const { x: fromX, y: fromY } = this.last;
    if (hasDiagonals) {
      const steps = Math.min(Math.abs(x - fromX), Math.abs(y - fromY));
      this.lineTo(
        x > fromX ? fromX + steps : fromX - steps,
        y > fromY ? fromY + steps : fromY - steps,
      );
    } else {
      this.lineTo(fromX, y);
    }
    this.lineTo(x, y);
  }

  /** As `bendTo`, where the two lines may come in either order: picks the one with fewer turns. */
  sweepTo(x: number, y: number, hasDiagonals: boolean): void {
    const { last, dx, dy } = this;
    if ((dx === 0) !== (dy === 0)) {
      const ahead = (x - last.x) * dx + (y - last.y) * dy;
      const aside = hasDiagonals ? Math.abs(dx === 0 ? x - last.x : y - last.y) : 0;
      const steps = Math.max(ahead - aside, 0);
      last.x += steps * dx;
      last.y += steps * dy;
    }
    this.bendTo(x, y, hasDiagonals);
  }
}

/** The waypoints of the way to `end`, given each cell's predecessor, which is -1 for the start. */
export function traceBack(
  end: number,
  cameFrom: (cell: number) => number,
  width: number,
  hasDiagonals: boolean,
): Cell[] {
  const cells: number[] = [];
  for (let cell = end; cell >= 0; cell = cameFrom(cell)) cells.push(cell);
  const start = cells[cells.length - 1];
  const pen = new Pen(start % width, (start / width) | 0);
  for (let i = cells.length - 2; i >= 0; i--) {
    pen.bendTo(cells[i] % width, (cells[i] / width) | 0, hasDiagonals);
  }
  return pen.waypoints;
}

/** Straight and diagonal steps are summed apart, so that √2 is rounded only once. */
export function priced(waypoints: Cell[], { costs, cheapest }: Prices, width: number): Path {
  let straight = 0;
  let diagonal = 0;
  for (let i = 1; i < waypoints.length; i++) {
    const from = waypoints[i - 1];
    const dx = waypoints[i].x - from.x;
    const dy = waypoints[i].y - from.y;
    const steps = Math.max(Math.abs(dx), Math.abs(dy));
    let sum = costs ? 0 : steps;
    if (costs) {
      const stride = (dy * width + dx) / steps;
      const origin = from.y * width + from.x;
      for (let step = 1; step <= steps; step++) sum += costs[origin + step * stride];
    }
    if (dx !== 0 && dy !== 0) diagonal += sum;
    else straight += sum;
  }
  return { cost: (straight + diagonal * Math.SQRT2) * (costs ? 1 : cheapest), waypoints };
}

function stepsBetween(from: Cell, to: Cell, path: string): number {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  if (across === 0 || down === 0 || across === down) return Math.max(across, down);
  throw invalid(
    path,
    `${describeCell(to)} is not on a straight or 45° line from ${describeCell(from)}`,
  );
}

/** Every cell of a path in order, both ends included. O(cells of the path). */
export function pathCells(waypoints: readonly Cell[]): Cell[] {
  const list = readList(waypoints, 'waypoints', 'a list of cells');
  const points = Array.from(list, (point, i) => readPoint(point, `waypoints[${i}]`));
  const steps = points.slice(1).map((to, i) => stepsBetween(points[i], to, `waypoints[${i + 1}]`));
  if (steps.reduce((sum, count) => sum + count, 1) > LIMITS.cells) {
    throw tooLarge('waypoints', `the path is above the limit of ${grouped(LIMITS.cells)} cells`);
  }
  const cells = points.slice(0, 1);
  steps.forEach((count, i) => {
    const { x, y } = points[i];
    const dx = Math.sign(points[i + 1].x - x);
    const dy = Math.sign(points[i + 1].y - y);
    for (let step = 1; step <= count; step++) cells.push({ x: x + step * dx, y: y + step * dy });
  });
  return cells;
}
