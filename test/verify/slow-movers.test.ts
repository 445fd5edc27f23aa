import { verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { rulesOf } from '../route/tick-by-tick.js';
import { rounds, seeded } from '../support/random.js';
import {
  at,
  bounce,
  codesOf,
  faultsOf,
  fleetOn,
  fleetResult,
  isInside,
  move,
  noPlan,
  PROVED,
  REFUTED,
  routeResult,
  same,
  wait,
} from './plans.js';
import {
  actionsOf,
  advanced,
  areApart,
  link,
  mayGo,
  slowFleet,
  slowPlans,
  turn,
} from './slow-movers.js';

describe('a turning route', () => {
  const trip = { start: at(0, 0), goal: at(1, 1), turnTicks: 2 };
  const corner = { kind: 'route', grid: { width: 2, height: 2 }, ...trip };
  const best = [move(1, 0), turn('south', 2), move(0, 1)];
  const verdictOf = (problem, ...legs) => verify(problem, routeResult(problem, legs));

  test('is proved, and refuted if it turns once too often', () => {
    expect(verdictOf(corner, ...best)).toEqual(PROVED);
    expect(verdictOf(corner, turn('south', 2), move(0, 1), turn('east', 2), move(1, 0))).toEqual(
      REFUTED,
    );
  });

  test.each([
    ['wrong-facing', 2, [move(1, 0), move(0, 1)]],
    ['wrong-facing', 4, [move(1, 0), wait(2), move(0, 1)]],
    ['wrong-facing', 2, [bounce(1, 0, 1), ...best]],
    ['wrong-facing', 2, [turn('east', 2), ...best]],
    ['wrong-facing', 3, [move(1, 0), turn('west', 2), turn('south', 2), move(0, 1)]],
    ['too-fast', 2, [move(1, 0), turn('south', 1), move(0, 1)]],
  ])('%s at tick %i', (code, tick, legs) => {
    expect(verdictOf(corner, ...legs).violations).toMatchObject([{ code, tick }]);
  });

  test.each([undefined, 'south'])('may not start facing %s', (facing) => {
    const result = routeResult(corner, best);
    result.tracks[0].facing = facing;
    expect(codesOf(corner, result)).toEqual(['wrong-start']);
  });

  test('earns nothing towards a slow step by turning, but does by waiting', () => {
    const muddy = {
      ...corner,
      grid: {
        costs: [
          [1, 1],
          [1, 3],
        ],
      },
    };
    expect(verdictOf(muddy, ...best).violations).toMatchObject([{ code: 'too-fast', tick: 4 }]);
    expect(verdictOf(muddy, ...best.toSpliced(2, 0, wait(2)))).toEqual(PROVED);
  });

  test('turns while it waits 10^12 ticks for a door', () => {
    const closures = [{ x: 0, y: 1, from: 0, until: 1e12 }];
    const shut = { ...corner, grid: { width: 1, height: 2, closures }, goal: at(0, 1) };
    expect(verdictOf(shut, turn('south', 2), wait(1e12 - 3), move(0, 1))).toEqual(PROVED);
    expect(verdictOf(shut, wait(1e12 - 2), turn('south', 2), move(0, 1))).toEqual(REFUTED);
  });

  test('is impossible where the corner is never open for long enough to turn', () => {
    const closures = [{ x: 1, y: 0, from: 0, until: 2, every: 4 }];
    const brief = { ...corner, grid: { walls: ['..', '#.'], closures } };
    expect(verify(brief, noPlan('route', 'cut-off'))).toEqual(PROVED);
    expect(codesOf({ ...brief, turnTicks: 1 }, noPlan('route', 'cut-off'))).toEqual([
      'not-impossible',
    ]);
  });

  test('agrees with the slow search', () => {
    const random = seeded(3);
    const counts = { proved: 0, refuted: 0, impossible: 0 };
    for (let round = 0; round < rounds(4000); round++) {
      const fleet = slowFleet(random, 4, 1);
      const { start, goal, facing } = Object.assign(fleet.movers[0], { pace: 1 });
      const stay = random.chance(0.5);
      const { grid, turnTicks } = fleet;
      const problem = { kind: 'route', grid, start, goal, facing, turnTicks, stay };
      const text = JSON.stringify(problem);
      const [legs] = slowPlans(fleet, stay)[0] ?? [];
      expect(verify(problem, noPlan('route', 'cut-off')).optimal, text).toBe(
        legs ? 'refuted' : 'proved',
      );
      counts[legs ? 'proved' : 'impossible']++;
      if (!legs) continue;
      expect(verdictOf(problem, ...legs), text).toEqual(PROVED);
      const late = verdictOf(
        problem,
        ...legs.toSpliced(random.between(0, legs.length), 0, wait(1)),
      );
      if (late.valid) expect(late.optimal, text).toBe('refuted');
      if (late.valid) counts.refuted++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(rounds(200));
  });
});

describe('a fleet', () => {
  const queue = fleetOn({ width: 4, height: 1 }, [
    [1, 0, 3, 0],
    [0, 0, 2, 0],
  ]);
  const along = [move(1, 0, 2)];

  test('keeps a gap without following', () => {
    const apart = { ...queue, following: false };
    expect(faultsOf(queue, along, along)).toEqual([]);
    expect(faultsOf(apart, along, along)).toEqual([['following', 1, 1]]);
    expect(verify(apart, fleetResult(apart, [along, [wait(1), ...along]]))).toEqual(PROVED);
  });

  test('cannot turn as a full ring without following', () => {
    const ring = fleetOn({ width: 2, height: 2 }, [
      [0, 0, 1, 0],
      [1, 0, 1, 1],
      [1, 1, 0, 1],
      [0, 1, 0, 0],
    ]);
    const claim = noPlan('fleet', 'deadlock');
    expect(codesOf({ ...ring, turnTicks: 1e9 }, claim)).toEqual(['not-impossible']);
    expect(verify({ ...ring, turnTicks: 1e9, following: false }, claim)).toEqual(PROVED);
  });

  test('takes cost times pace for a step, and its own cost for a link', () => {
    const links = [{ from: at(1, 0), to: at(3, 0), cost: 5 }];
    const slow = fleetOn({ costs: [[1, 2, 1, 1]], links }, [[0, 0, 3, 0]]);
    slow.movers[0].pace = 3;
    const first = move(1, 0, 1, 6);
    expect(verify(slow, fleetResult(slow, [[first, link(2, 0, 5)]]))).toEqual(PROVED);
    expect(verify(slow, fleetResult(slow, [[first, move(1, 0, 2, 3)]]))).toEqual(REFUTED);
    expect(faultsOf(slow, [move(1, 0, 3, 3)])).toEqual([['too-fast', 3, 0]]);
    expect(faultsOf(slow, [first, link(2, 0, 4)])).toEqual([['too-fast', 10, 0]]);
    expect(faultsOf(slow, [link(3, 0, 5)])).toEqual([['link', 5, 0]]);
  });

  test('may exchange cells over a link, unless following is false', () => {
    const grid = { width: 2, height: 1, links: [{ from: at(0, 0), to: at(1, 0) }] };
    const pair = fleetOn(grid, [
      [0, 0, 1, 0],
      [1, 0, 0, 0],
    ]);
    const legs = [[link(1, 0)], [move(-1, 0)]];
    expect(verify(pair, fleetResult(pair, legs))).toEqual(PROVED);
    expect(faultsOf(pair, [move(1, 0)], legs[1])).toEqual([['swap', 1, 0]]);
    expect(faultsOf({ ...pair, following: false }, ...legs)[0]).toEqual(['following', 1, 0]);
  });

  test('has its first violation at the first faulty tick', () => {
    const random = seeded(4);
    const seen = new Set();
    for (let round = 0; round < rounds(20_000); round++) {
      const problem = slowFleet(random, 3, 3);
      let hurried = Infinity;
      const walks = problem.movers.map((mover) => {
        const [poses, legs] = [[{ cell: mover.start, facing: mover.facing }], []];
        for (let i = 0; i < 3; i++) {
          const leg = random.pick(actionsOf(problem, mover, poses.at(-1)));
          const { x, y } = poses.at(-1).cell;
          if (!isInside(problem.grid, at(x + (leg.dx ?? 0), y + (leg.dy ?? 0)))) continue;
          const key = leg.kind === 'move' ? 'ticksPerStep' : 'ticks';
          const hasWaited = legs.at(-1)?.kind === 'wait';
          const isHurried = leg.kind !== 'link' && leg[key] > 1 && !hasWaited && random.chance(0.1);
          if (isHurried) leg[key]--;
          legs.push(leg);
          do poses.push(advanced(poses.at(-1), leg, poses.at(-1).left));
          while (poses.at(-1).left);
          if (isHurried) hurried = Math.min(hurried, poses.length - 1);
        }
        mover.goal = poses.at(-1).cell;
        return { poses, legs };
      });
      const goals = problem.movers.map(({ goal }) => goal);
      if (goals.some((goal, i) => goals.slice(0, i).some((other) => same(goal, other)))) continue;
      const rules = rulesOf(problem);
      const boardAt = (tick) =>
        walks.map(({ poses }, i) => poses[Math.max(tick, 0)] ?? { cell: goals[i] });
      const fault = [...Array(70).keys()].find((tick) => {
        const [before, after] = [boardAt(tick - 1), boardAt(tick)];
        const isLegal = after.every((pose, i) => mayGo(rules, before[i], pose, tick));
        return tick === hurried || !isLegal || !areApart(problem, before, after);
      });
      const legLists = walks.map(({ legs }) => legs);
      const { violations } = verify(problem, fleetResult(problem, legLists, 0));
      if (violations[0]?.tick !== fault || (fault === undefined && violations.length > 0))
        expect.fail(JSON.stringify({ problem, legLists, fault, violations }));
      seen.add(violations[0]?.code ?? 'valid');
    }
    expect([...seen]).toEqual(
      expect.arrayContaining('collision following link swap too-fast valid wall'.split(' ')),
    );
  });

  test('is settled as by the slow search, under every mix of rules', () => {
    const random = seeded(5);
    const counts = { proved: 0, refuted: 0, impossible: 0 };
    for (let round = 0; round < rounds(800); round++) {
      const problem = slowFleet(random, round % 4 === 0 ? 3 : 2, 2);
      const text = JSON.stringify(problem);
      const plans = slowPlans(problem);
      expect(verify(problem, noPlan('fleet', 'deadlock')).optimal, text).toBe(
        plans.length > 0 ? 'refuted' : 'proved',
      );
      if (plans.length === 0) counts.impossible++;
      const least = Math.min(...plans.map((legs) => fleetResult(problem, legs).lowerBound));
      const delayed = plans.map((legLists) => legLists.map((legs) => [wait(1), ...legs]));
      for (const legLists of [...plans, ...delayed]) {
        const result = fleetResult(problem, legLists);
        const { valid, optimal } = verify(problem, result);
        if (!valid && delayed.includes(legLists)) continue;
        expect(optimal, text).toBe(result.lowerBound === least ? 'proved' : 'refuted');
        counts[optimal]++;
      }
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(rounds(50));
  });
});
