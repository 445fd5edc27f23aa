/** Turning, slow ground, slow movers, links and `following: false`, in any mix with the other rules. */
import { planFleet, verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { Attempts } from '../../src/fleet/attempts.js';
import { hasPlainRules } from '../../src/fleet/instance.js';
import { STYLES } from '../../src/fleet/tuning.js';
import { Random } from '../../src/search/random.js';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { proved, runAlone } from './proving.js';
import { fleetOf, slowed, type SmallFleet, smallSlowFleet } from './small-fleets.js';
import { optimumOf } from './whole-boards.js';

const OBJECTIVES = ['sumOfCosts', 'ticks'] as const;
const NO_REASONING = {
  targets: false,
  corridors: false,
  mutexes: false,
  pairs: false,
  boards: false,
};

const at = (x, y) => ({ x, y });
const trip = (x, y, goalX, goalY, more = {}) => ({
  start: at(x, y),
  goal: at(goalX, goalY),
  ...more,
});

function planned(problem, options?) {
  const result = planFleet(problem, options);
  expect(verify({ kind: 'fleet', ...problem }, result).violations, JSON.stringify(problem)).toEqual(
    [],
  );
  return result;
}

/** Runs the exact methods alone. Their claims must be true; returns whether they settled it. */
function isSettled(problem: SmallFleet, optimum: number | undefined, settings = {}) {
  const best = proved(problem, settings);
  const context = JSON.stringify({ problem, settings });
  if (best === undefined || best.deadlocked) {
    expect(optimum, context).toBeUndefined();
    return true;
  }
  expect(best.lowerBound, context).toBeLessThanOrEqual(optimum ?? Infinity);
  if (best.paths) expect(verify(problem, best.result()).violations, context).toEqual([]);
  return best.lowerBound === best.cost;
}

describe.each(OBJECTIVES)('for %s', (minimize) => {
  test('small fleets agree with search over whole boards', () => {
    const seen = { plans: 0, deadlocks: 0, byConflicts: 0 };
    for (let seed = 0; seed < rounds(2000); seed++) {
      const problem = { ...smallSlowFleet(seed), minimize };
      const optimum = optimumOf(problem);
      const result = planned(problem);
      const expected =
        optimum === undefined
          ? { status: 'impossible' }
          : { status: 'solved', [minimize]: optimum, lowerBound: optimum };
      expect(result, `seed ${seed}`).toMatchObject(expected);
      expect(isSettled(problem, optimum), `seed ${seed}`).toBe(true);
      const byConflicts = isSettled(problem, optimum, { boards: false, maxStates: 20_000 });
      if (optimum !== undefined) seen.plans++;
      if (optimum !== undefined && byConflicts) seen.byConflicts++;
      if (result.status !== 'impossible' || result.reason !== 'deadlock') continue;
      seen.deadlocks++;
      const movers = result.movers.map((mover) => problem.movers[mover]);
      if (movers.length < problem.movers.length)
        expect(optimumOf({ ...problem, movers }), `seed ${seed}`).toBeUndefined();
    }
    expect(seen.deadlocks).toBeGreaterThan(rounds(2000) / 20);
    expect(seen.byConflicts).toBeGreaterThan(0.85 * seen.plans);
  });

  test('each kind of reasoning finds the optimum that the search finds without it', () => {
    let compared = 0;
    for (let seed = 0; seed < rounds(400); seed++) {
      const random = seeded(seed);
      const shape = {
        width: random.between(5, 9),
        height: random.between(3, 7),
        movers: random.between(3, 6),
        walls: random.pick([0, 0.1, 0.2, 0.3]),
        rules: random.pick([0, 0.3]),
      };
      const problem = { ...slowed(fleetOf(random, shape), random), minimize };
      const bare = proved(problem, { ...NO_REASONING, maxStates: 100_000 });
      if (!bare?.paths || bare.lowerBound < bare.cost) continue;
      compared++;
      for (const kind of Object.keys(NO_REASONING))
        isSettled(problem, bare.cost, { ...NO_REASONING, [kind]: true, maxStates: 100_000 });
    }
    expect(compared).toBeGreaterThan(rounds(400) / 3);
  });

  test('steps of 10^12 ticks take no longer than short ones', () => {
    const alcove = (unit) => ({
      grid: { walls: ['###.###', '.......'] },
      movers: [trip(0, 1, 6, 1, { pace: unit }), trip(6, 1, 0, 1, { pace: unit, facing: 'west' })],
      turnTicks: unit,
      minimize,
    });
    // The one that gives way must not wait for the other's whole step, only for its last tick.
    const [short, longer] = [2, 3].map((unit) => optimumOf({ kind: 'fleet', ...alcove(unit) }));
    const optimum = short + (1e12 - 2) * (longer - short);
    expect(planned(alcove(1e12))).toMatchObject({ status: 'solved', [minimize]: optimum });
  });
});

describe('tracks', () => {
  test('list the turns, and give slow steps their ticks', () => {
    const grid = { costs: [[1, 1, 3]] };
    const movers = [trip(0, 0, 2, 0, { facing: 'west', pace: 2 })];
    expect(planned({ grid, movers, turnTicks: 5 }).tracks).toEqual([
      {
        start: at(0, 0),
        startTime: 0,
        facing: 'west',
        legs: [
          { kind: 'turn', facing: 'north', ticks: 5 },
          { kind: 'turn', facing: 'east', ticks: 5 },
          { kind: 'move', dx: 1, dy: 0, steps: 1, ticksPerStep: 2 },
          { kind: 'move', dx: 1, dy: 0, steps: 1, ticksPerStep: 6 },
        ],
      },
    ]);
  });

  test('take a link at its own cost, and may swap by it', () => {
    const grid = { walls: ['..'], links: [{ from: at(0, 0), to: at(1, 0), cost: 3 }] };
    const { tracks } = planned({ grid, movers: [trip(0, 0, 1, 0, { pace: 9 }), trip(1, 0, 0, 0)] });
    expect(tracks.map(({ legs }) => legs)).toEqual([
      [{ kind: 'link', dx: 1, dy: 0, ticks: 3 }],
      [
        { kind: 'wait', ticks: 2 },
        { kind: 'move', dx: -1, dy: 0, steps: 1 },
      ],
    ]);
  });
});

test('without following, a full floor cannot move, however large', () => {
  const cells = matrixOf(6, 6, at).flat();
  const ring = new Map([0, 1, 7, 6].map((cell, i, all) => [cell, all[(i + 1) % 4]]));
  const movers = cells.map((start, i) => ({ start, goal: cells[ring.get(i) ?? i] }));
  const problem = { grid: { width: 6, height: 6 }, movers };
  expect(planned(problem)).toMatchObject({ status: 'solved', ticks: 1 });
  expect(planned({ ...problem, following: false })).toMatchObject({ reason: 'deadlock' });
});

test('larger fleets get legal plans, and bounds below them', () => {
  let plans = 0;
  for (let seed = 0; seed < rounds(100); seed++) {
    const random = seeded(seed);
    const shape = {
      width: 14,
      height: 12,
      movers: random.between(10, 50),
      walls: 0.05,
      rules: 0.3,
    };
    const problem = {
      ...slowed(fleetOf(random, shape), random),
      minimize: random.pick(OBJECTIVES),
    };
    const first = planned(problem, { gap: Infinity });
    expect(first.status, `seed ${seed}`).not.toBe('stopped');
    if (first.status === 'impossible') continue;
    const better = planned(problem, { from: first, maxStates: 300_000 });
    expect(better[problem.minimize]).toBeLessThanOrEqual(first[problem.minimize]);
    expect(Math.max(first.lowerBound, better.lowerBound)).toBeLessThanOrEqual(
      better[problem.minimize],
    );
    plans++;
  }
  expect(plans).toBeGreaterThan(rounds(100) / 2);
});

test('movers that go at their own pace get a legal plan, whatever time rules catch them', () => {
  let plans = 0;
  for (let seed = 0; seed < rounds(200); seed++) {
    const random = seeded(seed);
    const shape = { width: 8, height: 7, movers: random.between(2, 20), walls: 0.1, rules: 0.4 };
    const problem = { ...slowed(fleetOf(random, shape), random), following: seed % 2 === 0 };
    const paced = (instance, best) =>
      new Attempts(instance, best, new Random(seed)).stepwise({
        ...STYLES.paced,
        isPaced: !hasPlainRules(instance),
      });
    if (planFleet(problem, { maxStates: 5_000, gap: Infinity }).status === 'impossible') continue;
    const best = runAlone(problem, paced, 100_000);
    if (!best?.paths) continue;
    expect(verify(problem, best.result()).violations, `seed ${seed}`).toEqual([]);
    plans++;
  }
  expect(plans).toBeGreaterThan(rounds(200) / 2);
});

test('a crowd of turning movers gets through a door that is open half the time', () => {
  const random = seeded(1);
  const walls = matrixOf(21, 10, (x, y) => +(x === 10 && y !== 4 && y !== 5));
  const closures = [4, 5].map((y) => ({ x: 10, y, from: 0, until: 10, every: 20 }));
  const cells = matrixOf(21, 10, at)
    .flat()
    .filter(({ x }) => x !== 10);
  const [starts, goals] = [random.shuffled(cells), random.shuffled(cells)];
  const movers = starts.slice(0, 60).map((start, i) => ({ start, goal: goals[i] }));
  const result = planned({ grid: { walls, closures }, movers, turnTicks: 1 }, { maxStates: 1e6 });
  expect(result.sumOfCosts).toBeLessThan(5 * result.lowerBound);
});

test('a cost that is no whole number is refused', () => {
  expect(() => planFleet({ grid: { costs: [[1, 1.5]] }, movers: [trip(0, 0, 1, 0)] })).toThrow(
    expect.objectContaining({ code: 'unsupported', path: 'grid.costs[0][1]' }),
  );
});
