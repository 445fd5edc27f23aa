import { describe, expect, it } from 'vitest';
import { coverOf } from '../../src/fleet/exact/conflicts/cover.js';
import type { Work } from '../../src/fleet/exact/work.js';
import { parseGrid, parseScenario } from '../../src/formats/index.js';
import { dataText, describeWithData } from '../support/data.js';
import { IS_THOROUGH, matrixOf, rounds, seeded } from '../support/random.js';
import { proved } from './proving.js';
import { fleetOf, type SmallFleet, smallFleet } from './small-fleets.js';
import { costOfPlan, optimumOf } from './whole-boards.js';

const OBJECTIVES = ['sumOfCosts', 'ticks'] as const;
const PLAIN = { targets: false, corridors: false, mutexes: false, pairs: false, boards: false };
const SLOW = 600_000;

/** Each trip is x and y of the start, then of the goal. */
const moversOf = (...trips: number[][]) =>
  trips.map(([x, y, toX, toY]) => ({ start: { x, y }, goal: { x: toX, y: toY } }));
const fleet = (grid: SmallFleet['grid'], ...trips: number[][]): SmallFleet => ({
  kind: 'fleet',
  grid,
  movers: moversOf(...trips),
});

/** Whatever is claimed must be true. Returns whether the question was settled. */
function check(problem: SmallFleet, optimum: number | undefined, settings = {}) {
  const best = proved(problem, settings);
  const context = JSON.stringify({ problem, settings });
  if (best === undefined || best.deadlocked) {
    expect(optimum, context).toBeUndefined();
    return true;
  }
  expect(best.lowerBound, context).toBeLessThanOrEqual(optimum ?? Infinity);
  if (best.paths) expect(costOfPlan(problem, best.plan()), context).toBe(best.cost);
  return best.lowerBound === best.cost;
}

describe.each(OBJECTIVES)('small fleets, for %s', (minimize) => {
  it('agree with search over whole boards', { timeout: SLOW }, () => {
    const seen = { plans: 0, deadlocks: 0, byConflicts: 0 };
    for (let seed = 0; seed < rounds(2000); seed++) {
      const problem = { ...smallFleet(seed), minimize };
      const optimum = optimumOf(problem);
      expect(check(problem, optimum), `seed ${seed}`).toBe(true);
      const settled = check(problem, optimum, { boards: false, maxStates: 20_000 });
      if (optimum !== undefined) seen.plans++;
      if (optimum !== undefined && settled) seen.byConflicts++;
      const named = optimum === undefined && proved(problem)?.deadlocked;
      if (!named) continue;
      seen.deadlocks++;
      const movers = named.map((mover) => problem.movers[mover]);
      expect(optimumOf({ ...problem, movers }), `seed ${seed}`).toBeUndefined();
    }
    expect(seen.deadlocks).toBeGreaterThan(rounds(2000) / 10);
    expect(seen.byConflicts).toBeGreaterThan(0.9 * seen.plans);
  });

  it('agree across a long wait among rules that repeat', { timeout: SLOW }, () => {
    for (let seed = 0; seed < rounds(100); seed++) {
      const random = seeded(seed);
      const problem = fleetOf(random, { width: 4, height: 2, movers: 2, walls: 0.1, rules: 0.5 });
      const [door, gate] = random.shuffled(matrixOf(4, 2, (x, y) => ({ x, y })).flat());
      problem.grid.closures = [
        { ...door, from: 1, until: 2, every: random.between(2, 4) },
        { ...random.pick([gate, problem.movers[0].goal]), from: 1, until: 215 + (seed % 4) },
      ];
      problem.minimize = minimize;
      expect(check(problem, optimumOf(problem)), `seed ${seed}`).toBe(true);
    }
  });

  it('are proved from a worse plan too', () => {
    for (let seed = 0; seed < rounds(1000); seed++) {
      const problem = { ...smallFleet(seed), minimize };
      const other = minimize === 'ticks' ? 'sumOfCosts' : 'ticks';
      const known = proved({ ...problem, minimize: other })?.paths;
      if (!known) continue;
      expect(check(problem, proved(problem)?.cost, { known }), `seed ${seed}`).toBe(true);
    }
  });
});

describe('each kind of reasoning', () => {
  it('finds the optimum that the search finds without it', { timeout: SLOW }, () => {
    const spared = { targets: 0, corridors: 0, mutexes: 0, pairs: 0 };
    for (let seed = 0; seed < rounds(1500); seed++) {
      const random = seeded(seed);
      const problem = fleetOf(random, {
        width: random.between(6, 10),
        height: random.between(4, 8),
        movers: random.between(5, 9),
        walls: random.pick([0, 0.1, 0.2, 0.3]),
        rules: random.pick([0, 0.3, 0.6]),
      });
      problem.minimize = seed % 4 === 0 ? 'ticks' : 'sumOfCosts';
      const plain = proved(problem, { ...PLAIN, maxStates: 100_000 });
      if (!plain?.paths) continue;
      check(problem, plain.cost, { maxStates: 100_000 });
      for (const kind of Object.keys(spared) as (keyof typeof spared)[]) {
        const settings = { ...PLAIN, [kind]: true, maxStates: 100_000 };
        check(problem, plain.cost, settings);
        if ((proved(problem, settings)?.states ?? 0) < plain.states) spared[kind]++;
      }
    }
    for (const count of Object.values(spared)) expect(count).toBeGreaterThan(0);
  });

  const open = Array(40).fill('.'.repeat(40));
  const rooms = [`..${'#'.repeat(30)}..`, '.'.repeat(34), `..${'#'.repeat(30)}..`];
  const lane = [`${'#'.repeat(56)}.#.##`, '.'.repeat(61)];
  it.each([
    ['mutexes', 'never', fleet({ walls: open }, [0, 5, 39, 34], [5, 0, 34, 39]), 137],
    ['mutexes', 'always', fleet({ walls: open }, [0, 15, 39, 25], [0, 25, 39, 15]), 79],
    ['corridors', 'never', fleet({ walls: rooms }, [0, 1, 33, 1], [33, 1, 0, 1]), 100],
    ['targets', 'never', fleet({ walls: lane }, [0, 1, 60, 1], [58, 0, 58, 1]), 119],
  ] as const)('with %s and diagonals %s settles a symmetry', (kind, diagonals, trips, optimum) => {
    const settings = { ...PLAIN, [kind]: true, maxStates: 20_000 };
    expect(check({ ...trips, diagonals }, optimum, settings)).toBe(true);
  });

  it('covers pairs with the least values that there are', () => {
    const work = { spend() {} } as unknown as Work;
    for (let seed = 0; seed < rounds(1000); seed++) {
      const random = seeded(seed);
      const edges = matrixOf(6, 6, (a, b) => ({ a, b, weight: random.between(1, 3) }))
        .flat()
        .filter(({ a, b }) => a < b && random.chance(0.5));
      let least = Infinity;
      for (let code = 0; code < 4 ** 6; code++) {
        const values = [0, 1, 2, 3, 4, 5].map((mover) => (code >> (2 * mover)) & 3);
        if (edges.some(({ a, b, weight }) => values[a] + values[b] < weight)) continue;
        least = Math.min(
          least,
          values.reduce((sum, value) => sum + value),
        );
      }
      expect(coverOf(edges, work), `seed ${seed}`).toBe(least);
    }
  });
});

describe.each(OBJECTIVES)('for %s', (minimize) => {
  const FAR = 1e12;
  const room = {
    walls: ['....', '....', '....'],
    opensAt: matrixOf(4, 3, (x) => +(x === 2) * FAR),
  };
  const patrol = { path: moversOf([1, 0, 1, 1]).flatMap(Object.values), after: 'loop' as const };
  const rareDoor = { x: 2, y: 1, from: 0, until: FAR - 1, every: FAR };
  const acrossRoom = [
    [0, 0, 3, 2],
    [0, 1, 3, 1],
    [3, 0, 0, 0],
  ];
  it.each([
    ['doors', fleet(room, ...acrossRoom), 3 * FAR + 4, FAR + 2],
    [
      'doors and a patrol',
      fleet({ ...room, obstacles: [patrol] }, ...acrossRoom),
      3 * FAR + 5,
      FAR + 2,
    ],
    [
      'a door that lets one through at a time',
      fleet(
        { walls: ['..#..', '.....'], closures: [rareDoor] },
        [0, 0, 4, 0],
        [0, 1, 4, 1],
        [4, 1, 0, 0],
      ),
      6 * FAR + 5,
      3 * FAR + 1,
    ],
  ])('a wait of 10^12 ticks for %s is skipped', (_, problem, sumOfCosts, ticks) => {
    const best = proved({ ...problem, minimize }, { maxStates: 2e6 });
    const optimum = { sumOfCosts, ticks }[minimize];
    expect([best?.cost, best?.lowerBound]).toEqual([optimum, optimum]);
  });

  const crowd = fleetOf(seeded(1), { width: 64, height: 64, movers: 300, walls: 0, rules: 0 });
  const oneWay = { from: { x: 0, y: 64 }, to: { x: 0, y: 63 } };
  const door = { x: 0, y: 64, from: 3 };
  const ring = ['', '.'.repeat(64), `.${'#'.repeat(62)}.`, '.'.repeat(64)];
  it.each([
    [
      'a line',
      ['', '.'.repeat(64)],
      {},
      [
        [0, 65, 9, 65],
        [9, 65, 0, 65],
      ],
    ],
    [
      'a ring',
      ring,
      {},
      [
        [0, 65, 0, 65],
        [5, 65, 9, 65],
        [9, 65, 5, 65],
      ],
    ],
    [
      'a fork',
      ['', '....', '#.'],
      {},
      [
        [0, 65, 0, 65],
        [2, 65, 3, 65],
        [3, 65, 2, 65],
      ],
    ],
    [
      'a one-way aisle',
      ['.', '......'],
      { barriers: [oneWay] },
      [
        [1, 65, 5, 65],
        [5, 65, 1, 65],
      ],
    ],
    [
      'a room that shuts',
      ['.', '..', '.'],
      { closures: [door] },
      [
        [0, 66, 1, 65],
        [1, 65, 0, 65],
        [0, 65, 0, 66],
      ],
    ],
  ])('a deadlock in %s is named among 300 others', (_, rows, rules, trips) => {
    const walls = [...crowd.grid.walls, ...rows.map((row) => row.padEnd(64, '#'))];
    const movers = [...crowd.movers, ...moversOf(...trips)];
    const problem = { ...crowd, grid: { walls, ...rules }, movers, minimize };
    const named = proved(problem, { maxStates: 500_000 })?.deadlocked;
    expect(named).toEqual(trips.map((_, i) => 300 + i));
  });
});

describeWithData('public fleets', () => {
  function load(map: string, scenario: string, rows: number): SmallFleet {
    const walls = parseGrid(dataText(`${map}.map`)).walls as string[];
    const movers = parseScenario(dataText(`${scenario}.scen`))
      .slice(0, rows)
      .map(({ start, goal }) => ({ start, goal }));
    return { kind: 'fleet', grid: { walls }, movers };
  }

  it('have the optima that CBSH2-RTC proved', { timeout: SLOW }, () => {
    for (const line of dataText('fleets/optimal.csv').trim().split('\n').slice(1)) {
      const [map, rows, optimum] = line.split(',');
      if (!IS_THOROUGH && Number(rows) > 30) continue;
      const best = proved(load(`movingai/${map}`, `movingai/${map}-random-1`, Number(rows)));
      expect([best?.cost, best?.lowerBound], line).toEqual([Number(optimum), Number(optimum)]);
    }
  });

  it.each([
    ['tree', 16, 6],
    ['corners', 32, 8],
    ['tunnel', 53, 15],
  ])('include the puzzle "%s"', (name, sumOfCosts, ticks) => {
    const problem = load(`fleets/tight/${name}`, `fleets/tight/${name}`, 4);
    expect(check(problem, sumOfCosts)).toBe(true);
    expect(check({ ...problem, minimize: 'ticks' }, ticks)).toBe(true);
  });
});
