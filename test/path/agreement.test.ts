import { createGrid, findPath, prepareGrid, verify } from 'gridmoves';
import { describe, expect, it } from 'vitest';
import { rounds, seeded } from '../support/random.js';
import {
  expectBest,
  leastCosts,
  MODES,
  randomCell,
  randomFreeCell,
  randomGround,
} from './support.js';

describe.each(MODES)('findPath agrees with a plain Dijkstra, diagonals %s', (diagonals) => {
  it.each([
    { name: 'tiny uniform grids', side: 7, weighted: false, grids: 300 },
    { name: 'small uniform grids', side: 24, weighted: false, grids: 100 },
    { name: 'large uniform grids', side: 130, weighted: false, grids: 12 },
    { name: 'weighted grids', side: 20, weighted: true, grids: 100 },
  ])('on $name, prepared and not', ({ side, weighted, grids }) => {
    for (let seed = 0; seed < rounds(grids); seed++) {
      const random = seeded(1000 * seed + side);
      const grid = randomGround(random, side, weighted);
      const plain = createGrid(grid);
      const prepared = prepareGrid(plain, { diagonals });
      const start = randomFreeCell(random, grid);
      const best = leastCosts(grid, start, diagonals);
      for (let query = 0; query < 12; query++) {
        const isSimple = query < 7;
        const goals = isSimple ? 1 : random.pick([1, 2, 8, 9, 30]);
        const problem = {
          grid,
          start,
          goal: Array.from({ length: goals }, () => randomCell(random, grid)),
          diagonals,
          within: isSimple ? 0 : random.pick([0, 0, 1, 2, 5, side >> 1]),
          closest: random.chance(0.5),
        };
        expectBest(problem, findPath({ ...problem, grid: plain }), best);
        expectBest(problem, findPath({ ...problem, grid: prepared }), best);
      }
    }
  });

  it('gives results that `verify` accepts, and proves the best', () => {
    for (let seed = 0; seed < rounds(60); seed++) {
      const random = seeded(seed);
      const ground = randomGround(random, 20, seed % 2 === 0);
      const problem = {
        kind: 'path' as const,
        grid: seed % 3 === 0 ? prepareGrid(ground, { diagonals }) : ground,
        start: randomFreeCell(random, ground),
        goal: [randomCell(random, ground), randomCell(random, ground)],
        diagonals,
        within: random.between(0, 2),
        closest: true,
      };
      const result = JSON.parse(JSON.stringify(findPath(problem)));
      expect(verify(problem, result)).toEqual({ valid: true, optimal: 'proved', violations: [] });
    }
  });
});

it.each([9, 255, 256, 5000])(
  'prepared side steps over whole costs up to %i are the best',
  (most) => {
    for (let seed = 0; seed < rounds(100); seed++) {
      const random = seeded(seed);
      const { walls } = randomGround(random, 50, false);
      const costs = walls.map((row) => [...row].map(() => random.pick([1, 2, most - 1, most])));
      const grid = { walls, costs };
      const prepared = prepareGrid(grid);
      const start = randomFreeCell(random, grid);
      const best = leastCosts(grid, start, 'never');
      for (let query = 0; query < 10; query++) {
        const goal = Array.from({ length: random.pick([1, 1, 3]) }, () => randomCell(random, grid));
        const problem = { grid, start, goal, diagonals: 'never' as const, closest: true };
        expectBest(problem, findPath({ ...problem, grid: prepared }), best);
      }
    }
  },
);
