/** The options `from` and `signal`. */
import { planFleet, verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { rounds, seeded } from '../support/random.js';
import { crowdedFleet } from './crowds.js';
import { fleetOf, slowed, smallSlowFleet } from './small-fleets.js';

const at = (x, y) => ({ x, y });
const trip = (x, y, goalX, goalY) => ({ start: at(x, y), goal: at(goalX, goalY) });
const move = (dx, dy, steps = 1) => ({ kind: 'move', dx, dy, steps });
const wait = (ticks) => ({ kind: 'wait', ticks });
const ABORTED = AbortSignal.abort();

const resultOf = (tracks) => ({
  kind: 'fleet',
  status: 'feasible',
  sumOfCosts: 1,
  ticks: 1,
  lowerBound: 0,
  tracks,
});

describe('from', () => {
  test('is given back whole if there is no time to better it, and is never changed', () => {
    for (let seed = 0; seed < rounds(300); seed++) {
      const problem = slowed(crowdedFleet(seed), seeded(seed));
      const from = planFleet(problem, { gap: Infinity, maxStates: 100_000 });
      if (!('tracks' in from)) continue;
      const copy = structuredClone(from);
      expect(planFleet(problem, { from, signal: ABORTED }).tracks, `seed ${seed}`).toEqual(
        from.tracks,
      );
      expect(from).toEqual(copy);
    }
  });

  test('is improved on, and its claims are not believed', () => {
    const problem = { grid: { walls: ['...'] }, movers: [trip(0, 0, 2, 0)] };
    const legs = [{ kind: 'bounce', dx: 1, dy: 0, times: 3 }, wait(4), move(1, 0, 2), wait(9)];
    const from = {
      ...resultOf([{ start: at(0, 0), startTime: 0, legs }]),
      status: 'solved',
      lowerBound: 12,
    };
    expect(planFleet(problem, { from, timeLimit: 0 })).toMatchObject({
      status: 'feasible',
      sumOfCosts: 12,
    });
    expect(planFleet(problem, { from })).toMatchObject({ status: 'solved', sumOfCosts: 2 });
  });

  test('is refused exactly when verify finds a fault in its tracks', () => {
    const seen = { legal: 0, illegal: 0 };
    for (let seed = 0; seed < rounds(3000); seed++) {
      const random = seeded(seed);
      const problem = smallSlowFleet(seed);
      // A plan under rules that differ a little, with a leg added or taken out.
      const dropped = random.pick(['closures', 'obstacles', 'barriers', 'costs', 'opensAt']);
      const other = {
        ...problem,
        following: random.chance(0.5),
        grid: { ...problem.grid, [dropped]: undefined },
      };
      const from = planFleet(other, { gap: Infinity, maxStates: 20_000 });
      if (!('tracks' in from)) continue;
      const { legs } = random.pick(from.tracks);
      const added = random.chance(0.5) ? [wait(random.between(1, 2))] : [];
      legs.splice(random.between(0, legs.length), +random.chance(0.3), ...added);
      const faults = verify(problem, from).violations.filter(
        ({ code }) => code !== 'wrong-figure' && code !== 'wrong-bound',
      );
      const run = expect(() => planFleet(problem, { from, signal: ABORTED }), `seed ${seed}`);
      if (faults.length === 0) run.not.toThrow();
      else run.toThrow(/^options\.from\.tracks\[\d\]/);
      seen[faults.length === 0 ? 'legal' : 'illegal']++;
    }
    expect(Math.min(seen.legal, seen.illegal)).toBeGreaterThan(rounds(3000) / 10);
  });

  const lane = { grid: { walls: ['....', '.#..'] }, movers: [trip(0, 0, 2, 0), trip(1, 0, 3, 0)] };
  const inFile = (first, second = [move(1, 0, 2)]) =>
    resultOf([first, second].map((legs, x) => ({ start: at(x, 0), startTime: 0, legs })));
  const ahead = [move(1, 0, 2)];
  const shut = { ...lane.grid, closures: [{ x: 3, y: 0, from: 7, until: 8 }] };
  test.each([
    [{}, 7, 'options.from: expected a result'],
    [{}, planFleet(lane, { timeLimit: 0 }), 'is "stopped", and has no plan'],
    [{ movers: [trip(0, 0, 2, 0)] }, inFile(ahead), 'another problem: it has 2 tracks'],
    [
      { movers: lane.movers.toReversed() },
      inFile(ahead),
      'another problem: mover 0 starts at (x 1, y 0)',
    ],
    [{}, inFile([move(1, 0)]), 'has its goal at (x 2, y 0), but the track ends at (x 1, y 0)'],
    [
      {},
      inFile([move(0, 1), move(1, 0)]),
      'tracks[0].legs[1]: mover 0 cannot go from (x 0, y 1) to (x 1, y 1): it is a wall',
    ],
    [{}, inFile([move(1, 0, 1e15)]), 'it is off the grid'],
    [{}, inFile([{ kind: 'link', dx: 2, dy: 0, ticks: 5 }]), 'there is no such link'],
    [{}, inFile(ahead, [wait(1), ...ahead]), 'movers 0 and 1 collide at (x 1, y 0) on tick 1'],
    [{ turnTicks: 1 }, inFile(ahead), 'mover 0 faces east, but its track has no facing'],
    [{ following: false }, inFile(ahead), 'one follows the other'],
    [{ grid: shut }, inFile(ahead), 'mover 1 is on (x 3, y 0) at tick 7, when it is not free'],
    [
      {},
      inFile([{ kind: 'bounce', dx: 0, dy: 1, times: 1e12 }, ...ahead]),
      'more than 4,194,304 bounces',
    ],
  ])('is refused with the cause: %#', (change, from, cause) => {
    expect(() => planFleet({ ...lane, ...change }, { from })).toThrow(cause);
  });
});

describe('signal', () => {
  const problem = fleetOf(seeded(4), { width: 16, height: 16, movers: 90, walls: 0, rules: 0 });

  test('before any plan gives stopped', () => {
    expect(planFleet(problem, { signal: ABORTED })).toMatchObject({
      status: 'stopped',
      reason: 'aborted',
    });
  });

  test('after one gives the best so far', () => {
    const controller = new AbortController();
    const costs = [];
    const onProgress = ({ cost }) => cost && costs.push(cost) === 2 && controller.abort();
    const result = planFleet(problem, {
      signal: controller.signal,
      onProgress,
      maxStates: Infinity,
    });
    expect(result).toMatchObject({ status: 'feasible', sumOfCosts: costs[1] });
    expect(verify(problem, result).violations).toEqual([]);
  });
});
