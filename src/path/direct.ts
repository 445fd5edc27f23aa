/** Paths with a single bend, as `bendTo` draws them. On uniform ground none is shorter. */
import type { Cell } from '../model/grid-types.js';
import { type Board, emptyLength, mostWallsBeside } from './moves.js';
import { bendTo, penAt } from './pen.js';

/** Whether no wall is in the way. O(length of the path). */
export function isDirect({ walls, width, diagonals }: Board, start: number, end: number): boolean {
  const dx = (end % width) - (start % width);
  const dy = ((end / width) | 0) - ((start / width) | 0);
  const across = dx > 0 ? 1 : -1;
  const down = dy > 0 ? width : -width;
  let columns = Math.abs(dx);
  let rows = Math.abs(dy);
  let cell = start;
  if (diagonals !== 'never') {
    const mostWalls = mostWallsBeside(diagonals);
    for (; columns > 0 && rows > 0; columns--, rows--) {
      if (walls[cell + across] + walls[cell + down] > mostWalls) return false;
      if (walls[(cell += across + down)] === 1) return false;
    }
  }
  for (; rows > 0; rows--) if (walls[(cell += down)] === 1) return false;
  for (; columns > 0; columns--) if (walls[(cell += across)] === 1) return false;
  return true;
}

export function nearestDirect(
  board: Board,
  start: number,
  ends: readonly number[],
): { end: number; length: number } | undefined {
  const { width, diagonals } = board;
  let nearest: { end: number; length: number } | undefined;
  for (const end of ends) {
    const dx = Math.abs((end % width) - (start % width));
    const dy = Math.abs(((end / width) | 0) - ((start / width) | 0));
    const length = emptyLength(dx, dy, diagonals !== 'never');
    if (length < (nearest?.length ?? Infinity) && isDirect(board, start, end))
      nearest = { end, length };
  }
  return nearest;
}

export function drawDirect({ width, diagonals }: Board, start: number, end: number): Cell[] {
  const pen = penAt(start, width, diagonals !== 'never');
  bendTo(pen, end % width, (end / width) | 0);
  return pen.waypoints;
}
