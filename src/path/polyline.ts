import type { Cell } from '../model/grid/types.js';
import type { Waypoint } from '../model/kinds/path.js';

/** A path as it is drawn from its start. It keeps only the cells where it turns. */
export interface Polyline {
  readonly waypoints: Waypoint[];
  readonly hasDiagonals: boolean;
  last: Cell;
  /** The direction of the last line. */
  dx: number;
  dy: number;
}

export function polylineAt(cell: number, width: number, hasDiagonals: boolean): Polyline {
  const last = { x: cell % width, y: (cell / width) | 0 };
  return { waypoints: [last], hasDiagonals, last, dx: 0, dy: 0 };
}

/** A straight or 45° line. */
function lineTo(line: Polyline, x: number, y: number): void {
  const { last } = line;
  const dx = x > last.x ? 1 : x < last.x ? -1 : 0;
  const dy = y > last.y ? 1 : y < last.y ? -1 : 0;
  if (dx === 0 && dy === 0) return;
  if (dx === line.dx && dy === line.dy) {
    last.x = x;
    last.y = y;
    return;
  }
  line.dx = dx;
  line.dy = dy;
  line.waypoints.push((line.last = { x, y }));
}

/** Two lines: first the diagonal one, or without diagonals the vertical one. */
export function bendTo(line: Polyline, x: number, y: number): void {
  const { x: fromX, y: fromY } = line.last;
  if (line.hasDiagonals) {
    const steps = Math.min(Math.abs(x - fromX), Math.abs(y - fromY));
    lineTo(
      line,
      x > fromX ? fromX + steps : fromX - steps,
      y > fromY ? fromY + steps : fromY - steps,
    );
  } else {
    lineTo(line, fromX, y);
  }
  lineTo(line, x, y);
}

/** Goes on to a cell by a link if one is given, and else as `bendTo` does. */
export function extendTo(line: Polyline, cell: number, width: number, link?: number): void {
  const x = cell % width;
  const y = (cell / width) | 0;
  if (link === undefined) return bendTo(line, x, y);
  const exit = { x, y, link };
  line.waypoints.push((line.last = exit));
  line.dx = line.dy = 0;
}

/** As `bendTo`, where the two lines may come in either order: saves a turn if it can. */
export function crossTo(line: Polyline, x: number, y: number): void {
  const { last, dx, dy } = line;
  if ((dx === 0) !== (dy === 0)) {
    const offset = dx === 0 ? y - last.y : x - last.x;
    const aside = line.hasDiagonals ? Math.abs(dx === 0 ? x - last.x : y - last.y) : 0;
    const steps = (dx + dy > 0 ? offset : 0 - offset) - aside;
    if (steps > 0) {
      last.x += steps * dx;
      last.y += steps * dy;
    }
  }
  bendTo(line, x, y);
}
