/** Fewest moves the usual way: a breadth-first search from each piece, then an assignment. */
import type { Cell } from 'gridmoves';
import { munkres } from 'munkres';

/** Gives only the total, and no plan. Every piece must be able to reach every target. */
export function bfsAndMunkres(
  walls: readonly string[],
): (pieces: readonly Cell[], targets: readonly Cell[]) => number {
  // A border of walls saves the checks for the grid's edge.
  const stride = walls[0].length + 2;
  const indexOf = ({ x, y }: Cell): number => (y + 1) * stride + x + 1;
  const blank = new Int32Array(stride * (walls.length + 2));
  walls.forEach((row, y) =>
    [...row].forEach((mark, x) => (blank[indexOf({ x, y })] = mark === '.' ? -1 : 0)),
  );
  const distances = new Int32Array(blank.length);
  const queue = new Int32Array(blank.length);

  function searchFrom(start: number): void {
    distances.set(blank);
    distances[(queue[0] = start)] = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      const further = distances[cell] + 1;
      if (distances[cell + 1] < 0) distances[(queue[tail++] = cell + 1)] = further;
      if (distances[cell - 1] < 0) distances[(queue[tail++] = cell - 1)] = further;
      if (distances[cell + stride] < 0) distances[(queue[tail++] = cell + stride)] = further;
      if (distances[cell - stride] < 0) distances[(queue[tail++] = cell - stride)] = further;
    }
  }

  return (pieces, targets) => {
    const ends = Int32Array.from(targets, indexOf);
    const costs = pieces.map((piece) => {
      searchFrom(indexOf(piece));
      return ends.map((end) => distances[end]);
    });
    return munkres(costs).reduce((sum, [piece, target]) => sum + costs[piece][target], 0);
  };
}
