/** Fleets of 7 to 14 movers, where a better plan often arrives in the middle of a proof. */
import { planFleet, planRoute } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { ALL_REASONING, prove } from '../../src/fleet/exact/prover.js';
import type { Incumbent } from '../../src/fleet/instance.js';
import { startFleet } from '../../src/fleet/plan-fleet.js';
import { dataText, describeWithData } from '../support/data.js';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { claimsOf, crowdedFleet } from './crowds.js';
import { runAlone } from './proving.js';
import { FACINGS, type SmallFleet } from './small-fleets.js';

const BUDGETS = [20_000, 40_000, 60_000, 120_000];
const PROOF_BUDGET = 100_000;

const at = (x, y) => ({ x, y });

/** Runs the exact methods alone. `onReport` is called each time that they look at the best plan. */
function provedWith(problem: SmallFleet, onReport: (best: Incumbent, reports: number) => void) {
  let reports = 0;
  const method = (instance, best) => {
    const raiseBound = best.raiseBound.bind(best);
    best.raiseBound = (bound) => {
      raiseBound(bound);
      onReport(best, reports++);
    };
    return prove(instance, best, { ...ALL_REASONING, boards: false });
  };
  return runAlone(problem, method, PROOF_BUDGET);
}

// GRIDMOVES_SOAK=25000 makes the long run, of 100,000 plans. FIRST-LAST runs a piece of it.
const [first, last] = `0-${process.env.GRIDMOVES_SOAK ?? rounds(1000)}`
  .split('-')
  .slice(-2)
  .map(Number);

test('no bound is above a plan that any run found, mirrored or reordered', { timeout: 0 }, () => {
  let solved = 0;
  for (let seed = first; seed < last; seed++) {
    const claims = claimsOf(crowdedFleet(seed), seed, BUDGETS);
    expect(claims.bound, `seed ${seed}`).toBeLessThanOrEqual(claims.cost);
    solved += claims.solved;
  }
  expect(solved).toBeGreaterThan(last - first);
});

test('a proof stays true whenever the best plan arrives from elsewhere', () => {
  let interrupted = 0;
  for (let seed = 0; seed < rounds(1000); seed++) {
    const random = seeded(seed);
    const problem = crowdedFleet(seed);
    // The reports at which the bound was about to rise, where a cut does the most harm.
    const moments: number[] = [];
    let bound = 0;
    const alone = provedWith(problem, ({ lowerBound }, reports) => {
      if (lowerBound > bound) moments.push(reports);
      bound = lowerBound;
    });
    if (!alone?.paths) continue;
    for (const moment of moments.slice(-2)) {
      const arrival = moment - random.between(1, 4);
      const best = provedWith(
        problem,
        (best, reports) => reports >= arrival && best.offer(alone.paths),
      );
      expect(best.deadlocked, `seed ${seed}`).toBeUndefined();
      expect(best.lowerBound, `seed ${seed}`).toBeLessThanOrEqual(alone.cost);
      if (best.states < PROOF_BUDGET) expect(best.lowerBound, `seed ${seed}`).toBe(alone.cost);
      interrupted++;
    }
  }
  expect(interrupted).toBeGreaterThan(rounds(1000));
});

test('on a map too large for tables, no mover is held to cost more than it does alone', () => {
  for (let seed = 0; seed < rounds(20); seed++) {
    const random = seeded(seed);
    const side = 450;
    const anyCell = () => at(random.between(1, side - 2), random.between(1, side - 2));
    const walls = matrixOf(side, side, (x, y) => +(x % 50 === 25 && y % 150 > 10));
    const ends = [
      ...new Map(Array.from({ length: 12 }, anyCell).map((cell) => [cell.x, cell])).values(),
    ];
    for (const { x, y } of ends) walls[y][x] = 0;
    const grid = {
      walls,
      barriers: ends
        .slice(0, seed % 2 === 0 ? 0 : 6)
        .map((to) => ({ from: at(to.x - 1, to.y), to })),
      links: seed % 3 === 2 ? [{ from: ends[0], to: ends[1], cost: 4 }] : [],
    };
    const movers = ends.map((start, i) => ({
      start,
      goal: ends.at(i - 1),
      facing: random.pick(FACINGS),
    }));
    const turnTicks = random.between(0, 2);
    const { instance, best, steps } = startFleet({ grid, movers, turnTicks });
    while (best.lowerBound === 0) steps.next();
    movers.forEach((mover, i) => {
      const alone = planRoute({ grid, ...mover, turnTicks });
      expect(instance.leastCosts[i], `seed ${seed}`).toBeLessThanOrEqual(alone.arrival);
    });
  }
});

describeWithData('crowded fleets with optima from outside', () => {
  test('have no bound above them, and no plan below', () => {
    const fleets = JSON.parse(dataText('fleets/crowded-optima.json'));
    let proved = 0;
    fleets.slice(0, rounds(fleets.length)).forEach(({ walls, movers, sumOfCosts }, seed) => {
      const trips = movers.map(([x, y, toX, toY]) => ({ start: at(x, y), goal: at(toX, toY) }));
      const problem = { kind: 'fleet' as const, grid: { walls }, movers: trips };
      const { bound, cost } = claimsOf(problem, seed, [50_000, 200_000, 2_000_000]);
      expect(bound, `fleet ${seed}`).toBeLessThanOrEqual(sumOfCosts);
      expect(cost, `fleet ${seed}`).toBeGreaterThanOrEqual(sumOfCosts);
      if (bound === cost) proved++;
    });
    expect(proved).toBeGreaterThan(0.9 * rounds(fleets.length));
  });
});

describe.each(['sumOfCosts', 'ticks'] as const)(
  'a sum of costs, when minimising %s,',
  (minimize) => {
    /** Each mover steps down to a cell that opens late. */
    const waiting = (count, opening) => ({
      grid: { opensAt: [Array(count).fill(0), Array(count).fill(opening)] },
      movers: Array.from({ length: count }, (_, x) => ({ start: at(x, 0), goal: at(x, 1) })),
      minimize,
    });
    const tooLarge = expect.objectContaining({ code: 'too-large', path: 'movers' });

    test('is exact up to 2^53', () => {
      const result = planFleet(waiting(9, 1e15 - 1));
      expect(result).toMatchObject({ status: 'solved', sumOfCosts: 8_999_999_999_999_991 });
    });

    test('is refused past it', () => {
      expect(() => planFleet(waiting(11, 1e15 - 1))).toThrow(tooLarge);
      const slow = {
        grid: { costs: [[1, 1e15]] },
        movers: [{ start: at(0, 0), goal: at(1, 0), pace: 10 }],
      };
      expect(() => planFleet({ ...slow, minimize }, { maxStates: 100_000 })).toThrow(tooLarge);
    });

    test('is refused if only the queue at a door takes it there', () => {
      const door = { x: 0, y: 1, from: 0, until: 1e15 - 1, every: 1e15 };
      const movers = [0, 1, 2, 3].map((x) => ({ start: at(x, 0), goal: at(3 - x, 2) }));
      const grid = { walls: ['....', '.###', '....'], closures: [door] };
      expect(() => planFleet({ grid, movers, minimize }, { maxStates: 2e6 })).toThrow(tooLarge);
    });
  },
);
