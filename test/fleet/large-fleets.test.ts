import { planFleet, verify } from 'gridmoves';
import { afterEach, describe, expect, test } from 'vitest';
import { Attempts } from '../../src/fleet/attempts.js';
import { improveByGroups } from '../../src/fleet/repair/lns.js';
import { GUIDES, PRIORITIES, STYLES } from '../../src/fleet/tuning.js';
import { Random } from '../../src/search/random.js';
import { rounds, seeded } from '../support/random.js';
import { floorOf, mazeOf } from './mazes.js';
import { runAlone } from './proving.js';
import { fleetOf, slowed } from './small-fleets.js';

const at = (x, y) => ({ x, y });
const stepsOf = ({ start, goal }) => Math.abs(start.x - goal.x) + Math.abs(start.y - goal.y);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function planned(problem, options?) {
  const result = planFleet(problem, options);
  expect(verify({ kind: 'fleet', ...problem }, result).violations).toEqual([]);
  return result;
}

function tripsAmong(random, starts, goals, count) {
  const ends = random.shuffled(goals);
  return random
    .shuffled(starts)
    .slice(0, count)
    .map((start, i) => ({ start, goal: ends[i] }));
}

/** Half have turns, slow steps or links. */
function anyFleet(seed, shape) {
  const random = seeded(seed);
  const fleet = fleetOf(random, { walls: 0.1, rules: 0.4, ...shape });
  return seed % 2 === 0 ? fleet : slowed(fleet, random);
}

const usual = structuredClone({ GUIDES, PRIORITIES });
afterEach(() => {
  Object.assign(GUIDES, usual.GUIDES);
  Object.assign(PRIORITIES, usual.PRIORITIES);
});

describe('each method alone makes only legal plans, under any rules', () => {
  const stepwise = (style) => (attempts) => attempts.stepwise({ ...style, installment: 2000 });
  test.each([
    ['looking ahead', stepwise(STYLES.quick)],
    ['lanes', stepwise(STYLES.quickInAJam)],
    ['both', stepwise(STYLES.careful[1])],
    ['in turn', (attempts) => attempts.inTurn(0)],
    ['in chained turns', (attempts) => attempts.inTurn(1, { isChained: true, leastHaste: 0.5 })],
    ['negotiation', (attempts) => attempts.negotiations()],
  ])('%s', (_, methodOf) => {
    let plans = 0;
    for (let seed = 0; seed < rounds(40); seed++) {
      const problem = anyFleet(seed, { width: 9, height: 7, movers: 10 });
      const attempt = (instance, best) => methodOf(new Attempts(instance, best, new Random(seed)));
      const best = runAlone(problem, attempt, 100_000);
      if (!best?.paths) continue;
      expect(
        verify({ kind: 'fleet', ...problem }, best.result()).violations,
        `seed ${seed}`,
      ).toEqual([]);
      plans++;
    }
    expect(plans).toBeGreaterThan(rounds(40) / 4);
  });

  test('mending the ends of paths', () => {
    let gains = 0;
    for (let seed = 0; seed < rounds(40); seed++) {
      const problem = anyFleet(seed, { width: 24, height: 8, movers: 20 });
      let first = Infinity;
      function* mended(instance, best) {
        const random = new Random(seed);
        yield* new Attempts(instance, best, random).first();
        first = best.cost;
        if (best.paths) yield* improveByGroups(instance, best, random);
      }
      const best = runAlone(problem, mended, 100_000);
      if (!best?.paths) continue;
      expect(
        verify({ kind: 'fleet', ...problem }, best.result()).violations,
        `seed ${seed}`,
      ).toEqual([]);
      if (best.cost < first) gains++;
    }
    expect(gains).toBeGreaterThan(rounds(40) / 8);
  });
});

describe('with routes in place of tables', () => {
  test('plans are legal and bounds are true, under any rules', () => {
    let plans = 0;
    for (let seed = 0; seed < rounds(24); seed++) {
      const problem = anyFleet(seed, { width: 70, height: 40, movers: 12, rules: 0.2 });
      Object.assign(GUIDES, usual.GUIDES);
      const byTables = planFleet(problem, { maxStates: 200_000 });
      GUIDES.mostBytes = 0;
      const byRoutes = planned(problem, { maxStates: 200_000 });
      if (!('tracks' in byTables)) continue;
      expect(byRoutes.status, `seed ${seed}`).not.toBe('impossible');
      if (!('tracks' in byRoutes)) continue;
      expect(byRoutes.lowerBound, `seed ${seed}`).toBeLessThanOrEqual(byTables.sumOfCosts);
      expect(byTables.lowerBound, `seed ${seed}`).toBeLessThanOrEqual(byRoutes.sumOfCosts);
      plans++;
    }
    expect(plans).toBeGreaterThan(rounds(24) / 3);
  });

  test('a maze gets the bound that tables give', () => {
    const random = seeded(1);
    const walls = mazeOf(random, 30);
    const movers = tripsAmong(random, floorOf(walls), floorOf(walls), 40);
    const byTables = planned({ grid: { walls }, movers }, { gap: Infinity });
    GUIDES.mostBytes = 0;
    expect(planned({ grid: { walls }, movers }, { gap: Infinity }).lowerBound).toBe(
      byTables.lowerBound,
    );
  });

  test('a crowd that goes tile by tile gets through', () => {
    GUIDES.mostBytes = 0;
    Object.assign(PRIORITIES, { mostByAge: 100, leaders: 10 });
    const cells = floorOf(Array(70).fill('.'.repeat(70)));
    const movers = tripsAmong(seeded(2), cells, cells, 900);
    const result = planned({ grid: { width: 70, height: 70 }, movers }, { gap: Infinity });
    expect(result.lowerBound).toBe(sum(movers.map(stepsOf)));
    expect(result.sumOfCosts).toBeLessThan(2 * result.lowerBound);
  });
});

describe('on 4096×4096', () => {
  const size = { width: 4096, height: 4096 };

  test('two that meet head on need little work', () => {
    const [left, right] = [at(10, 7), at(4000, 7)];
    const movers = [
      { start: left, goal: right },
      { start: right, goal: left },
    ];
    const result = planFleet({ grid: size, movers }, { gap: Infinity, maxStates: 500_000 });
    expect(result).toMatchObject({ status: 'feasible', lowerBound: 2 * 3990 });
    expect(result.sumOfCosts).toBeLessThan(2 * 3990 + 10);
  });

  test('a goal in a pocket is walled off', () => {
    const walls = new Uint8Array(4096 * 4096);
    walls[1] = walls[4096] = 1;
    const movers = [{ start: at(50, 50), goal: at(0, 0) }];
    expect(planFleet({ grid: { ...size, walls }, movers })).toMatchObject({ reason: 'walled-off' });
  });
});

test('a trip of more steps than a table can count gets its plan', () => {
  const width = 300;
  const turn = (y) => (y % 4 === 1 ? '#'.repeat(width - 1) + '.' : '.' + '#'.repeat(width - 1));
  const walls = Array.from({ length: 449 }, (_, y) => (y % 2 === 0 ? '.'.repeat(width) : turn(y)));
  const movers = [{ start: at(0, 0), goal: at(width - 1, 448) }];
  expect(planFleet({ grid: { walls }, movers })).toMatchObject({
    status: 'solved',
    sumOfCosts: 225 * 301 - 2,
  });
});

test('a crowd in one-way aisles gets a plan', () => {
  const [width, height] = [19, 10];
  const walls = Array.from({ length: height }, (_, y) =>
    y % 3 ? '.#####.#####.#####.' : '.'.repeat(width),
  );
  const cells = floorOf(walls);
  const onward = ({ x, y }) =>
    [
      y % 3 === 0 && at(y % 2 ? x - 1 : x + 1, y),
      x % 6 === 0 && at(x, x % 12 ? y + 1 : y - 1),
    ].filter((next) => next && walls[next.y]?.[next.x] === '.');
  const barriers = cells.flatMap((to) => onward(to).map((from) => ({ from, to })));
  for (let seed = 0; seed < rounds(3); seed++) {
    // The goals are where a legal random run ends, so there is a plan.
    const random = seeded(seed);
    const movers = random
      .shuffled(cells)
      .slice(0, 30)
      .map((start) => ({ start, goal: start }));
    for (let step = 0; step < 10_000; step++) {
      const mover = random.pick(movers);
      const next = random.pick(onward(mover.goal));
      if (!movers.some(({ goal }) => goal.x === next.x && goal.y === next.y)) mover.goal = next;
    }
    expect(planned({ grid: { walls, barriers }, movers }, { gap: Infinity }).status).toBe(
      'feasible',
    );
  }
});

function narrowAisles() {
  const shelves = '..' + '######.'.repeat(8) + '.';
  const walls = Array.from({ length: 25 }, (_, y) =>
    y % 3 ? shelves : '.'.repeat(shelves.length),
  );
  return { grid: { walls }, movers: tripsAmong(seeded(3), floorOf(walls), floorOf(walls), 150) };
}

function inChainedTurns(problem) {
  const attempt = (instance, best) =>
    new Attempts(instance, best, new Random(0)).inTurn(0, { isChained: true, leastHaste: 0.25 });
  const result = runAlone(problem, attempt, 5_000_000).result();
  expect(verify({ kind: 'fleet', ...problem }, result).violations).toEqual([]);
  return result;
}

test('planning in turn gets turning movers past those that park in narrow aisles', () => {
  const problem = { ...narrowAisles(), turnTicks: 1 };
  const first = planned(problem, { gap: Infinity });
  expect(inChainedTurns(problem).sumOfCosts).toBeLessThan(0.6 * first.sumOfCosts);
});

test('a dense crowd that may not follow is planned in turn, for a third of its first cost', () => {
  const walls = Array(40).fill('.'.repeat(40));
  const movers = tripsAmong(seeded(4), floorOf(walls), floorOf(walls), 420);
  const problem = { grid: { walls }, movers, following: false };
  const first = planned(problem, { gap: Infinity });
  expect(inChainedTurns(problem).sumOfCosts).toBeLessThan(first.sumOfCosts / 3);
});

test('more work keeps buying a better plan in narrow aisles', () => {
  const problem = narrowAisles();
  const costs = [{ gap: Infinity }, { maxStates: 400_000 }, { maxStates: 2_000_000 }].map(
    (options) => planned(problem, options).sumOfCosts,
  );
  expect(costs[1]).toBeLessThan(0.85 * costs[0]);
  expect(costs[2]).toBeLessThan(0.97 * costs[1]);
});
