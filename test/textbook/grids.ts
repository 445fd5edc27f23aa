import { matrixOf, type Random } from '../support/random.js';

/** Small grids of every shape, 1×n included, with values low enough for parity to matter. */
export function randomTimeGrid(random: Random, longestSide = 6) {
  const most = random.pick([1, 3, 8, 20, 40]);
  const [width, height] = [random.between(1, longestSide), random.between(1, longestSide)];
  const hasExit = random.chance(0.8);
  return matrixOf(width, height, (x, y) => random.between(0, hasExit && x + y === 1 ? 1 : most));
}

/** The first tick on each cell (-1 if none), by following every walk one tick at a time. */
export function firstVisits(grid: number[][]) {
  const [width, height] = [grid[0].length, grid.length];
  const first = matrixOf<number>(width, height, (x, y) => (x + y === 0 ? 0 : -1));
  let here = matrixOf(width, height, (x, y) => x + y === 0);
  const lastTick = Math.max(...grid.flat()) + width + height + 2;
  for (let tick = 1; tick <= lastTick; tick++) {
    const before = here;
    here = matrixOf(width, height, (x, y) => {
      const isBeside =
        before[y][x - 1] || before[y][x + 1] || before[y - 1]?.[x] || before[y + 1]?.[x];
      const isHere = Boolean(isBeside) && (x + y === 0 || grid[y][x] <= tick);
      if (isHere && first[y][x] < 0) first[y][x] = tick;
      return isHere;
    });
  }
  return first;
}
