import { createFleet, planRoute, withRules } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { rounds, seeded } from '../../support/random.js';
import { at, Referee } from './referee.js';
import { randomWorld, runUntil } from './worlds.js';

const LINE = { walls: ['......'] };

/** What `read` gives after each of some ticks. */
function watch(fleet, ticks, read, heldAt = []) {
  return Array.from({ length: ticks }, () => {
    fleet.step({ held: heldAt.includes(fleet.tick + 1) ? [0] : [] });
    return read();
  });
}

test('alone, a mover is as quick as the best route', () => {
  let compared = 0;
  for (let seed = 0; seed < rounds(600); seed++) {
    const random = seeded(seed);
    const { spec, anyCell } = randomWorld(random, random.between(2, 14), random.between(1, 9), {
      doors: false,
    });
    if (spec.movers.length === 0) continue;
    const { grid, diagonals, turnTicks } = spec;
    const [{ start, facing }, goal] = [spec.movers[0], anyCell()];
    const best = planRoute({
      grid,
      diagonals,
      turnTicks,
      start,
      goal,
      ...(turnTicks > 0 && { facing }),
    });
    const fleet = createFleet({ ...spec, movers: [{ start, goal, facing }] });
    expect(fleet.canReach(0), `seed ${seed}`).toBe(best.status === 'solved');
    if (best.status !== 'solved') continue;
    expect(runUntil(fleet, 0, 1000), `seed ${seed}`).toBe(Math.max(best.arrival, 1));
    compared++;
  }
  expect(compared).toBeGreaterThan(rounds(600) / 2);
});

describe('steps and turns of several ticks', () => {
  test('a step is ahead from its first tick, and a held tick does not count', () => {
    const fleet = createFleet({
      grid: { costs: [[1, 2, 1]] },
      movers: [{ start: at(0, 0), pace: 2 }],
    });
    watch(fleet, 5, () => expect(fleet.ahead(0)).toEqual([]));
    fleet.setGoal(0, at(2, 0));
    const read = () => [
      fleet.position(0).x,
      fleet.ahead(0)[0]?.x,
      fleet.progress(0),
      fleet.activity(0),
    ];
    expect(watch(fleet, 8, read, [7])).toEqual([
      [0, 1, 0.25, 'moving'],
      [0, 1, 0.25, 'held'],
      [0, 1, 0.5, 'moving'],
      [0, 1, 0.75, 'moving'],
      [1, undefined, 0, 'moving'],
      [1, 2, 0.5, 'moving'],
      [2, undefined, 0, 'moving'],
      [2, undefined, 0, 'idle'],
    ]);
  });

  test('the facing changes in the last tick of a turn', () => {
    const fleet = createFleet({
      grid: { width: 1, height: 2 },
      turnTicks: 3,
      movers: [{ start: at(0, 0), goal: at(0, 1) }],
    });
    expect(
      watch(fleet, 5, () => [fleet.facing(0), fleet.turningTo(0), fleet.position(0).y], [2]),
    ).toEqual([
      ['east', 'south', 0],
      ['east', 'south', 0],
      ['east', 'south', 0],
      ['south', undefined, 0],
      ['south', undefined, 1],
    ]);
  });

  test('a lift takes its own cost whatever the pace, and keeps the facing', () => {
    const grid = { walls: ['.#.'], links: [{ from: at(0, 0), to: at(2, 0), cost: 100 }] };
    const fleet = createFleet({
      grid,
      turnTicks: 1,
      movers: [{ start: at(0, 0), goal: at(2, 0), pace: 3, facing: 'north' }],
    });
    expect([runUntil(fleet, 0, 200), fleet.facing(0)]).toEqual([100, 'north']);
  });

  test('slow movers walk in a line at their own pace', () => {
    const movers = [0, 1, 2].map((x) => ({ start: at(x, 0), goal: at(x + 20, 0), pace: 3 }));
    expect(
      runUntil(createFleet({ grid: { width: 23, height: 1 }, movers }), 0, 200),
    ).toBeLessThanOrEqual(60 + 2 * movers.length);
  });

  test('on a large map, a route keeps to the road and out of forbidden cells', () => {
    const costs = Array.from({ length: 300 }, (_, y) =>
      Array.from({ length: 1000 }, (_, x) => (y === 9 || x % 999 === 0 ? 1 : 5)),
    );
    const movers = [{ start: at(0, 0), goal: at(999, 0), forbidden: [at(500, 9)] }];
    expect(runUntil(createFleet({ grid: { costs }, movers }), 0, 2000)).toBe(999 + 18 + 14);
  });
});

describe('commit', () => {
  test('ahead holds the steps of the next ticks, and a new goal does not undo them', () => {
    const fleet = createFleet(
      { grid: LINE, movers: [{ start: at(1, 0), goal: at(5, 0) }] },
      { commit: 3 },
    );
    expect(fleet.ahead(0)).toEqual([at(2, 0), at(3, 0), at(4, 0)]);
    fleet.setGoal(0, at(2, 0));
    fleet.setGoal(0, at(0, 0));
    expect(watch(fleet, 8, () => fleet.position(0).x, [2])).toEqual([2, 2, 3, 4, 3, 2, 1, 0]);
  });

  test.each([
    [
      (fleet) => fleet.setGrid({ walls: ['...#..'] }),
      'grid.walls: mover 0 is bound to step to (x 3, y 0)',
    ],
    [
      (fleet) => fleet.setGrid({ ...LINE, barriers: [{ from: at(2, 0), to: at(3, 0) }] }),
      'grid.barriers',
    ],
    [(fleet) => fleet.add({ start: at(2, 0) }), 'mover 0 is bound to step to (x 2, y 0)'],
  ])('what would be in the way of them is refused: %#', (call, words) => {
    const fleet = createFleet(
      { grid: LINE, movers: [{ start: at(0, 0), goal: at(5, 0) }] },
      { commit: 3 },
    );
    fleet.ahead(0);
    expect(() => call(fleet)).toThrow(words);
    expect(runUntil(fleet, 0, 9)).toBe(5);
  });
});

describe('doors', () => {
  test('a mover walks up to one that will open, and goes round one that will not', () => {
    const walls = ['......', '.####.', '......'];
    const run = (until) => {
      const fleet = createFleet({
        grid: { walls, closures: [{ x: 4, y: 0, from: 0, until }] },
        movers: [{ start: at(0, 0), goal: at(5, 0) }],
      });
      return [watch(fleet, 4, () => fleet.position(0)).at(-1), runUntil(fleet, 0, 50)];
    };
    expect(run(6)).toEqual([at(3, 0), 7]);
    expect(run(undefined)).toEqual([at(2, 2), 9]);
  });

  test('a mover waits as long as it must, at the door', () => {
    const fleet = createFleet({
      grid: { ...LINE, closures: [{ x: 4, y: 0, from: 0, until: 300 }] },
      movers: [{ start: at(0, 0), goal: at(5, 0) }],
    });
    expect(watch(fleet, 200, () => fleet.position(0).x).slice(2)).toEqual(Array(198).fill(3));
    expect(runUntil(fleet, 0, 400)).toBe(301);
  });

  test('one that is caught on a shut cell leaves it', () => {
    const fleet = createFleet({ grid: LINE, movers: [{ start: at(2, 0) }] });
    fleet.setGrid(withRules(fleet.grid, { closures: [{ x: 2, y: 0, from: 0 }] }));
    fleet.step();
    expect(fleet.position(0)).not.toEqual(at(2, 0));
  });

  test('movers at rest leave a wide area in time, and go home when it opens again', () => {
    const closures = Array.from({ length: 144 }, (_, i) => ({
      x: i % 12,
      y: Math.floor(i / 12),
      from: 60,
      until: 90,
    }));
    const movers = [at(0, 0), at(1, 0), at(5, 5)].map((start) => ({ start, home: start }));
    const spec = {
      grid: { walls: Array(14).fill('.'.repeat(14)), closures },
      turnTicks: 1,
      movers,
    };
    const referee = new Referee(createFleet(spec), spec);
    while (referee.fleet.tick < 130) referee.step();
    expect(referee.caught).toBe(0);
    expect(movers.map((_, id) => referee.fleet.position(id))).toEqual(
      movers.map(({ home }) => home),
    );
  });

  test.each([
    { length: 1, pace: 1, turnTicks: 0, open: 3 },
    { length: 1, pace: 2, turnTicks: 1, open: 8 },
    { length: 14, pace: 1, turnTicks: 0, open: 25 },
    { length: 14, pace: 1, turnTicks: 1, open: 25 },
  ])(
    'crowds cross a bridge of $length both ways, and nobody is caught on it: %#',
    ({ length, pace, turnTicks, open }) => {
      const random = seeded(length);
      const [bank, water] = ['.'.repeat(6), '#'.repeat(length)];
      const walls = Array.from(
        { length: 8 },
        (_, y) => bank + (y === 3 || y === 4 ? '.'.repeat(length) : water) + bank,
      );
      const closures = [3, 4].flatMap((y) =>
        Array.from({ length }, (_, x) => ({
          x: 6 + x,
          y,
          from: open,
          until: 2 * open,
          every: 2 * open,
        })),
      );
      const across = ({ x }) =>
        at(random.between(0, 5) + (x < 6 ? 6 + length : 0), random.between(0, 7));
      const starts = Array.from({ length: 16 }, (_, i) => at(i % 2 ? 0 : 11 + length, i >> 1));
      const spec = {
        grid: { walls, closures },
        turnTicks,
        movers: starts.map((start) => ({ start, pace, goal: across(start) })),
      };
      const referee = new Referee(createFleet(spec), spec);
      const crossings = starts.map(() => 0);
      while (referee.fleet.tick < 600) {
        for (const id of referee.step().arrived) {
          crossings[id]++;
          referee.setErrands(id, [{ goal: across(referee.fleet.position(id)) }]);
        }
      }
      expect(referee.caught).toBe(0);
      expect(Math.min(...crossings)).toBeGreaterThan(1);
    },
  );
});

test.each([
  [[1, 1], 5],
  [[1, 1, 1], 5],
  [[1, 7], 7],
  [[1, 7, 1], 7],
])('a step under way fares alike on new costs %j, whatever the size', (costs, arrival) => {
  const movers = [{ start: at(0, 0), goal: at(1, 0) }];
  const fleet = createFleet({ grid: { costs: [[1, 5]] }, movers });
  runUntil(fleet, 0, 2);
  fleet.setGrid({ costs: [costs] });
  expect([fleet.activity(0), fleet.progress(0)]).toEqual(['moving', 2 / arrival]);
  expect(runUntil(fleet, 0, 20)).toBe(arrival);
});

test.each([
  [1, 0, { from: 1, until: 42, every: 45 }],
  [2, 2, { from: 3, until: 34, every: 39 }],
])('a dwell on a door ends in time, though the wait for it was long: %i', (x, turnTicks, times) => {
  const grid = { walls: ['.'.repeat(x + 1)], closures: [{ x, y: 0, ...times }] };
  const spec = { grid, turnTicks, movers: [{ start: at(0, 0) }] };
  const referee = new Referee(createFleet(spec), spec);
  referee.setErrands(0, [{ goal: at(x, 0), dwell: 3 }]);
  while (referee.fleet.tick < 100) referee.step();
  expect([referee.fleet.goal(0), referee.caught]).toEqual([undefined, 0]);
});
