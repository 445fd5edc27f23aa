import { describe, expect, test } from 'vitest';
import { Merger } from '../../src/async/merge.js';
import { startFleet } from '../../src/fleet/plan-fleet.js';
import { rounds, seeded } from '../support/random.js';
import { at, crowdedFleet, solve, solveAsync, verify } from './support.js';

const RULES = {
  plain: {},
  diagonals: { diagonals: 'always' },
  'no following': { following: false },
  turning: { turnTicks: 1 },
  'fewest ticks': { minimize: 'ticks' },
  links: {
    grid: {
      width: 16,
      height: 16,
      links: [
        { from: at(0, 0), to: at(3, 3) },
        { from: at(3, 3), to: at(0, 0) },
      ],
    },
  },
};

function searched(problem, options) {
  const search = startFleet(problem, options);
  while (!search.steps.next().done);
  return search;
}

describe.each(Object.keys(RULES))('%s', (name) => {
  test('a mix of two plans is legal, and no worse than either', () => {
    let gains = 0;
    for (let seed = 0; seed < rounds(60); seed++) {
      const problem = { ...crowdedFleet(50, 16, seed), ...RULES[name] };
      const from = searched(problem, { gap: Infinity }).result();
      const [one, other] = [1, 2].map((seed) =>
        searched(problem, { from, seed, maxStates: 40_000 }),
      );
      const [least, sum] = [Math.min(one.best.cost, other.best.cost), one.best.sumOfCosts];
      const merger = new Merger(one.instance);
      const mixed = merger.merge(one.best.paths, other.best.paths);
      expect(merger.merge(mixed, mixed.slice())).toBe(mixed);
      expect(one.best.offer(mixed)).toBe(true);
      expect(one.best.cost).toBeLessThanOrEqual(least);
      expect(verify(problem, { ...one.result(), lowerBound: -1 }).violations).toMatchObject([
        { code: 'wrong-bound' },
      ]);
      gains += Number(one.best.sumOfCosts < Math.min(sum, other.best.sumOfCosts));
    }
    // A first plan here has the fewest ticks already, and then nothing is searched.
    if (name !== 'fewest ticks') expect(gains).toBeGreaterThan(0);
  });

  test('three threads give a legal plan', async () => {
    const problem = { ...crowdedFleet(50, 16), ...RULES[name] };
    const result = await solveAsync(problem, { threads: 3, maxStates: 400_000 });
    expect(verify(problem, result).violations).toEqual([]);
    expect(result.tracks).toHaveLength(50);
  });

  test('two threads prove the optimum that one does', async () => {
    for (let seed = 0; seed < rounds(60); seed++) {
      const problem = { ...crowdedFleet(seeded(seed).between(2, 5), 4, seed), ...RULES[name] };
      const { status, lowerBound } = solve(problem);
      const result = await solveAsync(problem, { threads: 2 });
      expect(result).toMatchObject({ status, lowerBound });
      expect(verify(problem, result).violations).toEqual([]);
    }
  });
});

test('threads agree that a fleet is impossible, or is stopped', async () => {
  const movers = [0, 2].map((x) => ({ start: at(x, 0), goal: at(2 - x, 0) }));
  const swap = { kind: 'fleet', grid: { width: 3, height: 1 }, movers };
  expect(await solveAsync(swap, { threads: 2 })).toEqual(solve(swap));
  const options = { threads: 2, maxStates: 1 };
  expect(await solveAsync(crowdedFleet(), options)).toMatchObject({ reason: 'max-states' });
});
