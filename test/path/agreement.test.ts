import { createGrid, findPath, prepareGrid } from 'gridmoves';
import { describe, it } from 'vitest';
import { seeded } from '../support/random.js';
import {
  expectBest,
  leastCosts,
  MODES,
  randomCell,
  randomFreeCell,
  randomGround,
} from './support.js';

/** GRIDMOVES_ROUNDS multiplies the number of seeded cases, for a longer hunt. */
const ROUNDS = Number(process.env.GRIDMOVES_ROUNDS ?? 1);

describe.each(MODES)('findPath agrees with a plain Dijkstra, diagonals %s', (diagonals) => {
  it.each([
    { name: 'tiny uniform grids', side: 7, weighted: false, grids: 300 },
    { name: 'small uniform grids', side: 24, weighted: false, grids: 100 },
    { name: 'large uniform grids', side: 130, weighted: false, grids: 12 },
    { name: 'weighted grids', side: 20, weighted: true, grids: 100 },
  ])('on $name, prepared and not', ({ side, weighted, grids }) => {
    for (let seed = 0; seed < grids * ROUNDS; seed++) {
      const random = seeded(1000 * seed + side);
      const grid = randomGround(random, side, weighted);
      const plain = createGrid(grid);
      const prepared = prepareGrid(plain, { diagonals });
      const start = randomFreeCell(random, grid);
      const best = leastCosts(grid, start, diagonals);
      for (let query = 0; query < 12; query++) {
        const isPlain = query < 7;
        const goals = isPlain ? 1 : random.pick([1, 2, 8, 9, 30]);
        const problem = {
          grid,
          start,
          goal: Array.from({ length: goals }, () => randomCell(random, grid)),
          diagonals,
          within: isPlain ? 0 : random.pick([0, 0, 1, 2, 5, side >> 1]),
          closest: random.chance(0.5),
        };
        expectBest(problem, findPath({ ...problem, grid: plain }), best);
        expectBest(problem, findPath({ ...problem, grid: prepared }), best);
      }
    }
  });
});
