import { verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { rulesOf } from '../route/tick-by-tick.js';
import { mixedWorld } from '../route/worlds.js';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import {
  ALL_WAYS,
  allCells,
  at,
  bounce,
  cellsOf,
  codesOf,
  faultsOf,
  fleetOn,
  fleetResult,
  move,
  noPlan,
  PROVED,
  randomLegs,
  REFUTED,
  same,
  UNCHECKED,
  wait,
} from './plans.js';

describe('a fleet', () => {
  const alcove = fleetOn({ walls: ['#.#', '...'] }, [
    [0, 1, 2, 1],
    [2, 1, 0, 1],
  ]);
  const passing = [
    [move(1, 0), move(0, -1), move(0, 1), move(1, 0)],
    [wait(1), move(-1, 0, 2)],
  ];
  const best = fleetResult(alcove, passing);
  const slow = passing.map((legs) => [wait(1), ...legs]);

  test('is proved, or refuted if it could be quicker; a wait on the goal costs nothing', () => {
    expect(best).toMatchObject({ sumOfCosts: 7, ticks: 4 });
    expect(verify(alcove, best)).toEqual(PROVED);
    expect(
      verify(
        alcove,
        fleetResult(
          alcove,
          passing.map((legs) => [...legs, wait(1e12)]),
        ),
      ),
    ).toEqual(PROVED);
    expect(verify(alcove, fleetResult(alcove, slow))).toEqual(REFUTED);
    expect(verify(fleetOn(alcove.grid, []), fleetResult(alcove, []))).toEqual(PROVED);
  });

  test('a quick check replays as much, and searches less', () => {
    const check = (problem, legLists, quick) =>
      verify(problem, fleetResult(problem, legLists), { quick });
    expect(check(alcove, slow, true)).toEqual(REFUTED);
    expect(check(alcove, [[move(1, 0, 2)], [move(-1, 0, 2)]], true).valid).toBe(false);
    const idle = passing.map((legs) => [wait(50_000), ...legs]);
    expect([true, false].map((quick) => check(alcove, idle, quick))).toEqual([UNCHECKED, REFUTED]);
    expect(errorOf(() => check(alcove, slow, 'yes')).path).toBe('options.quick');
  });

  test('may be feasible under any true bound', () => {
    expect(verify(alcove, fleetResult(alcove, passing, 4))).toEqual(PROVED);
    expect(verify(alcove, fleetResult(alcove, slow, 7))).toEqual(REFUTED);
    expect(codesOf(alcove, fleetResult(alcove, slow, 8))).toEqual(['wrong-bound']);
  });

  test.each([
    ['wrong-figure', { sumOfCosts: 6 }],
    ['wrong-figure', { ticks: 5 }],
    ['wrong-bound', { lowerBound: 6 }],
    ['wrong-bound', { lowerBound: 8, status: 'feasible' }],
    ['wrong-bound', { lowerBound: undefined }],
    ['wrong-bound', { status: 'feasible' }],
    ['wrong-track-count', { tracks: best.tracks.slice(1) }],
    ['bad-certificate', { certificate: {} }],
    ['malformed-result', { movers: [0] }],
  ])('%s for %o', (code, change) => {
    expect(codesOf(alcove, { ...best, ...change })).toEqual([code]);
  });

  test('must keep its goals for ever, and each mover its own', () => {
    const shut = { ...alcove, grid: { ...alcove.grid, closures: [{ x: 0, y: 1, from: 1e15 }] } };
    expect(faultsOf(shut, ...passing)).toEqual([['cannot-stay', 1e15, 1]]);
    expect(faultsOf(alcove, [], [])).toEqual([
      ['unfinished', 0, 0],
      ['unfinished', 0, 1],
    ]);
  });

  test('bounces of 10^12 on diagonals are not walked', () => {
    const room = fleetOn(
      { width: 3, height: 2 },
      [
        [0, 0, 0, 0],
        [1, 0, 0, 1],
      ],
      { diagonals: 'always' },
    );
    const [busy, across] = [[bounce(1, 1, 1e12)], move(-1, 1)];
    expect(faultsOf(room, busy, [wait(1e12), across])).toEqual([['crossing', 1e12 + 1, 0]]);
    const late = fleetResult(room, [busy, [wait(2e12), across]], 1);
    expect(verify(room, late)).toEqual(UNCHECKED);
  });

  test('"impossible" is judged for its reason and its movers', () => {
    const claim = (reason, ...movers) => ({ ...noPlan('fleet', reason), movers });
    const line = fleetOn({ walls: ['...#.'] }, [
      [0, 0, 2, 0],
      [2, 0, 0, 0],
    ]);
    const cutOff = fleetOn(line.grid, [
      [0, 0, 1, 0],
      [2, 0, 4, 0],
    ]);
    expect(verify(line, claim('deadlock', 0, 1))).toEqual(PROVED);
    expect(verify(cutOff, claim('walled-off', 1))).toEqual(PROVED);
    expect(codesOf(cutOff, claim('walled-off', 0))).toEqual(['wrong-reason']);
    expect(codesOf(line, claim('start-blocked', 0))).toEqual(['wrong-reason']);
    expect(codesOf(line, claim('deadlock', 2))).toEqual(['malformed-result']);
    expect(codesOf(alcove, claim('deadlock', 0, 1))).toEqual(['not-impossible']);
  });

  test('two that can never pass are found among 2,000 others', () => {
    const walls = Array.from({ length: 64 }, (_, y) => (y === 62 ? '#' : '.').repeat(64));
    const others = allCells({ width: 64, height: 32 }).map(({ x, y }) => [x, y, 63 - x, 61 - y]);
    const problem = fleetOn({ walls }, [...others, [0, 63, 9, 63], [9, 63, 0, 63]]);
    const movers = [others.length, others.length + 1];
    expect(verify(problem, { ...noPlan('fleet', 'deadlock'), movers })).toEqual(PROVED);
  });

  test.each([
    [
      'movers[1].start',
      'invalid-input',
      {},
      [
        [0, 0, 1, 0],
        [0, 0, 0, 0],
      ],
    ],
    [
      'movers[1].goal',
      'invalid-input',
      {},
      [
        [0, 0, 1, 0],
        [1, 0, 1, 0],
      ],
    ],
    ['movers[0].start', 'invalid-input', { walls: ['#.'] }, [[0, 0, 1, 0]]],
    ['movers', 'too-large', {}, Array(100_001).fill([0, 0, 0, 0])],
  ])('is refused at %s as %s', (path, code, grid, trips) => {
    const problem = fleetOn({ width: 2, height: 1, ...grid }, trips);
    expect(errorOf(() => verify(problem, best))).toMatchObject({ path, code });
  });
});

/** Whether all may go from one board to the next, which is at `tick`. */
function isLegalTick({ isFree, canStep }, before, after, tick) {
  const middles = after.map(({ x, y }, i) => `${x + before[i].x} ${y + before[i].y}`);
  const isApart = (names) => new Set(names).size === names.length;
  return (
    after.every((to, i) =>
      same(to, before[i]) ? isFree(to, tick) : canStep(before[i], to, tick - 1),
    ) &&
    isApart(after.map(({ x, y }) => `${x} ${y}`)) &&
    isApart(middles)
  );
}

function randomFleet(random, side, most) {
  const { grid, diagonals } = mixedWorld(random, side);
  const free = allCells(grid).filter(({ x, y }) => grid.walls[y][x] === '.');
  const [starts, goals] = [random.shuffled(free), random.shuffled(free)];
  const movers = starts
    .slice(0, random.between(2, most))
    .map((start, i) => ({ start, goal: goals[i] }));
  const [closures, obstacles] = [grid.closures, grid.obstacles].map((rules) =>
    rules.slice(0, random.between(0, 1)),
  );
  const opensAt = grid.opensAt?.map((row) => row.map((tick) => (tick % 4 === 3 ? tick % 5 : 0)));
  return {
    kind: 'fleet',
    grid: { ...grid, opensAt, costs: undefined, links: undefined, closures, obstacles },
    movers,
    diagonals,
    minimize: random.pick(['sumOfCosts', 'ticks']),
  };
}

const HORIZON = 8;

/** For each tick up to a horizon, the plan with the least sum of costs that is done by then. */
function slowPlans(problem) {
  const rules = rulesOf(problem);
  const { movers } = problem;
  const starts = movers.map(({ start }) => start);
  const sum = (costs) => costs.reduce((a, b) => a + b);
  const plans = [];
  let layer = starts.every((cell) => rules.isFree(cell, 0))
    ? [{ boards: [starts], costs: starts.map(() => 0) }]
    : [];
  for (let tick = 0; tick <= HORIZON; tick++) {
    const isDone = ({ boards }) =>
      movers.every(({ goal }, i) => same(goal, boards.at(-1)[i]) && rules.staysFree(goal, tick));
    const [done] = layer.filter(isDone).sort((a, b) => sum(a.costs) - sum(b.costs));
    if (done) plans.push(done.boards);
    const next = new Map();
    for (const { boards, costs } of layer) {
      const before = boards.at(-1);
      const choices = before.map((from) =>
        [[0, 0], ...ALL_WAYS]
          .map(([dx, dy]) => at(from.x + dx, from.y + dy))
          .filter((to) => rules.isFree(to, tick + 1)),
      );
      for (const after of choices.reduce(
        (all, cells) => all.flatMap((some) => cells.map((cell) => [...some, cell])),
        [[]],
      )) {
        const isResting = (cell, i) => same(cell, before[i]) && same(cell, movers[i].goal);
        const later = after.map((cell, i) => (isResting(cell, i) ? costs[i] : tick + 1));
        const key = JSON.stringify([after, later]);
        if (!next.has(key) && isLegalTick(rules, before, after, tick + 1))
          next.set(key, { boards: [...boards, after], costs: later });
      }
    }
    layer = [...next.values()];
  }
  return plans.map((boards) =>
    movers.map((_, i) =>
      boards.slice(1).map((board, tick) => {
        const [from, to] = [boards[tick][i], board[i]];
        return same(from, to) ? wait(1) : move(to.x - from.x, to.y - from.y);
      }),
    ),
  );
}

describe('fleets against whole boards', () => {
  test('the first violation is at the first faulty tick', () => {
    const random = seeded(1);
    const seen = new Set();
    for (let round = 0; round < rounds(30_000); round++) {
      const problem = randomFleet(random, 3, 3);
      const rules = rulesOf(problem);
      const options = { count: 3, ways: ALL_WAYS, longest: 5 };
      const legLists = problem.movers.map(({ start }) =>
        randomLegs(random, problem.grid, start, options),
      );
      const ways = legLists.map((legs, i) => cellsOf(problem.movers[i].start, legs));
      const boardAt = (tick) => ways.map((way) => way[Math.max(tick, 0)] ?? way.at(-1));
      if (new Set(boardAt(Infinity).map(({ x, y }) => `${x} ${y}`)).size < ways.length) continue;
      boardAt(Infinity).forEach((goal, i) => (problem.movers[i].goal = goal));
      const ticks = Array.from({ length: 110 }, (_, tick) => tick);
      const fault = ticks.find(
        (tick) => !isLegalTick(rules, boardAt(tick - 1), boardAt(tick), tick),
      );
      const { violations } = verify(problem, fleetResult(problem, legLists, 0));
      if (violations[0]?.tick !== fault || (fault === undefined && violations.length > 0))
        expect.fail(JSON.stringify({ problem, legLists, fault, violations }));
      seen.add(violations[0]?.code ?? 'valid');
    }
    const codes =
      'cannot-stay closed collision crossing diagonal not-open obstacle swap valid wall';
    expect([...seen]).toEqual(expect.arrayContaining(codes.split(' ')));
  });

  test('best plans, late plans, false bounds and "impossible" are all settled', () => {
    const random = seeded(2);
    const counts = { proved: 0, refuted: 0, impossible: 0 };
    for (let round = 0; round < rounds(600); round++) {
      const problem = round % 4 === 0 ? randomFleet(random, 2, 3) : randomFleet(random, 3, 2);
      const text = JSON.stringify(problem);
      const plans = slowPlans(problem);
      const none = verify(problem, noPlan('fleet', 'deadlock')).optimal;
      if (none === 'proved') counts.impossible++;
      // A plan may lie beyond the horizon of the slow search.
      expect(plans.length > 0 ? ['refuted'] : ['proved', 'refuted'], text).toContain(none);
      const results = plans.map((legLists) => fleetResult(problem, legLists));
      const least = Math.min(...results.map(({ lowerBound }) => lowerBound));
      if (least > HORIZON) continue;
      const delayed = plans.map((legLists) => legLists.map((legs) => [wait(2), ...legs]));
      for (const legLists of [...plans, ...delayed]) {
        const result = fleetResult(problem, legLists);
        const { valid, optimal } = verify(problem, result);
        if (!valid && delayed.includes(legLists)) continue;
        expect(optimal, text).toBe(result.lowerBound === least ? 'proved' : 'refuted');
        counts[optimal]++;
        if (result.lowerBound <= least + 1) continue;
        expect(codesOf(problem, fleetResult(problem, legLists, least)), text).toEqual([]);
        expect(codesOf(problem, fleetResult(problem, legLists, least + 1)), text).toEqual([
          'wrong-bound',
        ]);
      }
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(rounds(30));
  });
});
