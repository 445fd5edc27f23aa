import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { randomProblem } from './boards.js';
import { checkedPlan, optimum } from './checked.js';
import { fewestMovesWithin, searchBoards } from './reference.js';

describe.each(['moves', 'ticks'] as const)('fewest %s', (minimize) => {
  test('agrees with search over whole boards', () => {
    const answers = new Set();
    for (let seed = 0; seed < 700; seed++) {
      const problem = randomProblem(seeded(seed), 4, 4);
      const expected = searchBoards(problem, minimize);
      expect(optimum(problem, minimize), `seed ${seed}`).toBe(expected);
      answers.add(expected);
    }
    expect([...answers]).toEqual(expect.arrayContaining([-1, 0, 1, 5]));
  });
});

test('fewest moves carry a certificate that adds up, across rooms and unequal counts', () => {
  let solved = 0;
  for (let seed = 0; seed < 600; seed++) {
    const problem = randomProblem(seeded(seed), 40, 150);
    const result = checkedPlan(problem, 'moves');
    if (result.status !== 'solved') continue;
    solved++;
    const count = Math.min(problem.pieces.length, problem.targets.length);
    const sumOfLeast = (cells, sign: number) =>
      cells
        .map(({ x, y }) => sign * result.certificate.potentials[y][x])
        .sort((a, b) => a - b)
        .slice(0, count)
        .reduce((sum, value) => sum + value, 0);
    expect(sumOfLeast(problem.targets, 1) + sumOfLeast(problem.pieces, -1)).toBe(result.moves);
  }
  expect(solved).toBeGreaterThan(300);
});

test('fewest ticks agree with flow on the full time-expanded grid, and waste few moves', () => {
  let [moves, fewestMoves] = [0, 0];
  for (let seed = 0; seed < 250; seed++) {
    const problem = randomProblem(seeded(seed), 12, 30);
    const result = checkedPlan(problem, 'ticks');
    if (result.status !== 'solved' || result.ticks === 0) continue;
    expect(fewestMovesWithin(problem, result.ticks - 1), `seed ${seed}`).toBe(-1);
    const fewest = fewestMovesWithin(problem, result.ticks);
    expect(result.moves, `seed ${seed}`).toBeLessThanOrEqual(1.1 * fewest + 2);
    moves += result.moves;
    fewestMoves += fewest;
  }
  expect(moves / fewestMoves).toBeLessThan(1.005);
});
