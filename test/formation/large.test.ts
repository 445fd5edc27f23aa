import { createGrid, planFormation } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { block } from './boards.js';
import { optimum } from './checked.js';

describe.each(['moves', 'ticks'] as const)('fewest %s', (minimize) => {
  test('100,000 pieces', () => {
    const problem = {
      grid: createGrid({ width: 403, height: 250 }),
      pieces: block(0, 0, 400, 250),
      targets: block(3, 0, 400, 250),
    };
    expect(optimum(problem, minimize)).toBe({ moves: 300_000, ticks: 3 }[minimize]);
  });

  test('a corridor of 100,000 cells', () => {
    const problem = {
      grid: createGrid({ width: 1, height: 100_000 }),
      pieces: block(0, 0, 1, 3),
      targets: block(0, 99_997, 1, 3),
    };
    expect(optimum(problem, minimize)).toBe({ moves: 3 * 99_997, ticks: 99_997 }[minimize]);
  });

  test('ten billion moves are stopped before any is made', () => {
    const result = planFormation({
      grid: { width: 200_000, height: 1 },
      pieces: block(0, 0, 100_000, 1),
      targets: block(100_000, 0, 100_000, 1),
      minimize,
    });
    expect(result).toMatchObject({ status: 'stopped', reason: 'max-states' });
  });
});

test('100,001 pieces are too many', () => {
  const pieces = block(0, 0, 100_001, 1);
  const problem = { grid: { width: 100_001, height: 1 }, pieces, targets: [] };
  expect(errorOf(() => planFormation(problem))).toMatchObject({
    code: 'too-large',
    path: 'pieces',
  });
});

test('the largest grid takes under 1 GB of arrays', () => {
  const before = process.memoryUsage().arrayBuffers;
  let most = 0;
  const onProgress = () => (most = Math.max(most, process.memoryUsage().arrayBuffers - before));
  const problem = {
    grid: { width: 4096, height: 4096 },
    pieces: block(4000, 4000, 5, 5),
    targets: block(4091, 4091, 5, 5),
  };
  expect(planFormation(problem, { onProgress })).toMatchObject({ moves: 25 * 182 });
  expect(most).toBeLessThan(1e9);
});
