import { createGrid, findPath, reachableCells, type ReachProblem } from 'gridmoves';
import { describe, expect, it } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { faultOf, isClose, leastCosts, MODES, randomFreeCell, randomGround } from './support.js';

const start = { x: 0, y: 0 };

function reach(problem: ReachProblem) {
  const result = reachableCells(problem);
  if (result.status !== 'solved') expect.fail(result.message);
  return result;
}

describe('reachableCells', () => {
  it.each(MODES)('agrees with a plain Dijkstra, diagonals %s', (diagonals) => {
    for (let seed = 0; seed < rounds(100); seed++) {
      const random = seeded(seed);
      const grid = randomGround(random, 14, seed % 2 === 0);
      const problem = { grid, start: randomFreeCell(random, grid), diagonals };
      const budget = random.pick([0, 3, 12 * random.fraction(), Infinity]);
      const found = reach({ ...problem, budget });
      const expected = leastCosts(grid, problem.start, diagonals)
        .flatMap((row, y) => row.map((cost, x) => ({ x, y, cost })))
        .filter(({ cost }) => cost < Infinity && cost <= budget + 1e-12);
      expect(found.count).toBe(expected.length);
      found.cells().forEach((cell, i) => {
        const path = found.pathTo(cell)!;
        expect(path.waypoints.at(-1)).toEqual({ x: expected[i].x, y: expected[i].y });
        expect(isClose(cell.cost, expected[i].cost)).toBe(true);
        expect([found.at(cell), path.cost]).toEqual([cell.cost, cell.cost]);
        expect(faultOf(path, problem)).toBeUndefined();
      });
    }
  });

  it('gives -1 and no path for a cell out of reach', () => {
    const found = reach({ grid: { walls: ['.#.', '...'] }, start, budget: 2 });
    expect(found.toRows()).toEqual([
      [0, -1, -1],
      [1, 2, -1],
    ]);
    expect(found.at({ x: 2, y: 0 })).toBe(-1);
    expect(found.pathTo({ x: 1, y: 0 })).toBeUndefined();
    expect(errorOf(() => found.at({ x: 3, y: 0 })).path).toBe('cell');
  });

  it('forgives rounding at the edge of the budget, and nothing more', () => {
    expect(reach({ grid: { costs: [[1, 0.1, 0.1, 0.1, 0.1]] }, start, budget: 0.3 }).count).toBe(4);
    expect(reach({ grid: { costs: [[1, 1e15, 1]] }, start, budget: 1e15 }).count).toBe(2);
  });

  it('keeps its answers when the grid is searched again', () => {
    const grid = createGrid({ costs: [[1, 2, 3]] });
    const found = reach({ grid, start });
    findPath({ grid, start: { x: 2, y: 0 }, goal: start });
    expect(found.pathTo({ x: 2, y: 0 })).toEqual({ cost: 5, waypoints: [start, { x: 2, y: 0 }] });
  });

  it('stops at maxStates, and at a cost that overflows', () => {
    const grid = { costs: [[1, 1e308, 1e308]] };
    expect(reachableCells({ grid, start }, { maxStates: 2 })).toMatchObject({
      reason: 'max-states',
    });
    expect(reachableCells({ grid, start })).toMatchObject({ reason: 'cost-overflow' });
    expect(reach({ grid, start, budget: Number.MAX_VALUE }).count).toBe(2);
  });

  it.each([
    [{ budget: -1 }, 'budget'],
    [{ budget: NaN }, 'budget'],
    [{ budget: '3' }, 'budget'],
    [{ goal: { x: 2, y: 0 } }, 'goal'],
    [{ grid: { walls: ['#'] } }, 'start'],
    [{ grid: { opensAt: [[0, 2]] } }, 'grid.opensAt'],
  ])('refuses %j', (change, path) => {
    const problem = { grid: { walls: ['..'] }, start, ...change } as ReachProblem;
    expect(errorOf(() => reachableCells(problem)).path).toBe(path);
  });
});
