import type { Cell } from '../model/grid-types.js';

/** Draws a path from its start, and keeps only the cells where it turns. */
export interface Pen {
  readonly waypoints: Cell[];
  readonly hasDiagonals: boolean;
  last: Cell;
  /** The direction of the last line. */
  dx: number;
  dy: number;
}

export function penAt(cell: number, width: number, hasDiagonals: boolean): Pen {
  const last = { x: cell % width, y: (cell / width) | 0 };
  return { waypoints: [last], hasDiagonals, last, dx: 0, dy: 0 };
}

/** A straight or 45° line. */
function lineTo(pen: Pen, x: number, y: number): void {
  const { last } = pen;
  const dx = x > last.x ? 1 : x < last.x ? -1 : 0;
  const dy = y > last.y ? 1 : y < last.y ? -1 : 0;
  if (dx === 0 && dy === 0) return;
  if (dx === pen.dx && dy === pen.dy) {
    last.x = x;
    last.y = y;
    return;
  }
  pen.dx = dx;
  pen.dy = dy;
  pen.waypoints.push((pen.last = { x, y }));
}

/** Two lines: first the diagonal one, or without diagonals the vertical one. */
export function bendTo(pen: Pen, x: number, y: number): void {
  const { x: fromX, y: fromY } = pen.last;
  if (pen.hasDiagonals) {
    const steps = Math.min(Math.abs(x - fromX), Math.abs(y - fromY));
    lineTo(
      pen,
      x > fromX ? fromX + steps : fromX - steps,
      y > fromY ? fromY + steps : fromY - steps,
    );
  } else {
    lineTo(pen, fromX, y);
  }
  lineTo(pen, x, y);
}

/** As `bendTo`, where the two lines may come in either order: saves a turn if it can. */
export function crossTo(pen: Pen, x: number, y: number): void {
  const { last, dx, dy } = pen;
  if ((dx === 0) !== (dy === 0)) {
    const offset = dx === 0 ? y - last.y : x - last.x;
    const aside = pen.hasDiagonals ? Math.abs(dx === 0 ? x - last.x : y - last.y) : 0;
    const steps = (dx + dy > 0 ? offset : 0 - offset) - aside;
    if (steps > 0) {
      last.x += steps * dx;
      last.y += steps * dy;
    }
  }
  bendTo(pen, x, y);
}
