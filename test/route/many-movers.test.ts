import {
  createGrid,
  followTrack,
  planRoute,
  positionAt,
  trackToObstacle,
  withoutPastRules,
  withoutRules,
  withRules,
} from 'gridmoves';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { slowArrival } from './tick-by-tick.js';
import { linkedWorld, mixedWorld, randomCell, randomClosure, randomObstacle } from './worlds.js';

const rulesIn = (grid) => {
  const { closures = [], obstacles = [] } = grid.toJSON();
  return [...closures, ...obstacles].map((rule) => JSON.stringify(rule)).sort();
};

test('grids made from one another each keep their own rules, in any order of use', () => {
  for (let seed = 0; seed < rounds(20); seed++) {
    const random = seeded(seed);
    const size = { width: 9, height: 8 };
    const grids = [createGrid(size)];
    for (let turn = 0; turn < 150; turn++) {
      const base = random.pick(grids.slice(-3));
      const before = { closures: [], obstacles: [], ...base.toJSON() };
      const change = random.pick(['add', 'add', 'add', 'add', 'remove', 'forget']);
      const key = random.pick(['closures', 'obstacles']);
      const { closures, obstacles } = before;
      const expected = { closures, obstacles };
      if (change === 'add') {
        const make = key === 'closures' ? randomClosure : randomObstacle;
        const rule = random.chance(0.2) && before[key][0] ? before[key][0] : make(random, size);
        grids.push(withRules(base, { [key]: [rule] }));
        expected[key] = [...before[key], rule];
      } else if (change === 'remove' && before[key].length > 0) {
        const rule = random.pick(before[key]);
        grids.push(withoutRules(base, { [key]: [rule] }));
        expected[key] = before[key].filter((other) => other !== rule);
      } else {
        const tick = random.between(0, 9);
        grids.push(withoutPastRules(base, tick));
        expected.closures = closures.filter(
          ({ from, until, every }) => !(until <= tick) || (every && until > from),
        );
        expected.obstacles = obstacles.filter(
          ({ path, startTime = 0, after }) => after !== 'vanish' || startTime + path.length > tick,
        );
      }
      expect(rulesIn(grids.at(-1)), `seed ${seed}`).toEqual(
        rulesIn(createGrid({ ...size, ...expected })),
      );
      const grid = random.chance(0.7) ? grids.at(-1) : random.pick(grids);
      const problem = { grid, start: randomCell(random, size), goal: randomCell(random, size) };
      const plain = { ...problem, grid: grid.toJSON() };
      const result = planRoute(problem);
      expect(result, `seed ${seed}`).toEqual(planRoute(plain));
      if (turn % 10 === 0) expect(result.arrival ?? -1, `seed ${seed}`).toBe(slowArrival(plain));
    }
  }
});

test('thousands of movers through one corridor each wait their turn', () => {
  let grid = createGrid({ width: 4, height: 1 });
  for (let mover = 0; mover < 3000; mover++) {
    const result = planRoute({
      grid,
      start: { x: 0, y: 0 },
      goal: { x: 3, y: 0 },
      startTime: 5 * mover,
    });
    expect(result.arrival).toBe(5 * mover + 3);
    grid = withRules(grid, { obstacles: [trackToObstacle(result.tracks[0], 'vanish')] });
  }
  const blocked = planRoute({ grid, start: { x: 1, y: 0 }, goal: { x: 3, y: 0 }, startTime: 5001 });
  expect(blocked.reason).toBe('start-blocked');
});

test('movers that have left are forgotten, or taken out, and the rest still hold', () => {
  const door = { x: 1, y: 0, from: 0, until: 1e6 };
  const trip = { start: { x: 0, y: 0 }, goal: { x: 2, y: 0 } };
  const shuts = Array.from({ length: 500 }, (_, i) => ({ ...door, from: 2 * i, until: 2 * i + 2 }));
  let grid = createGrid({ width: 3, height: 1, closures: shuts.toReversed() });
  for (let copy = 0; copy < 100; copy++) grid = withRules(grid, { closures: [door] });
  for (let copy = 0; copy < 100; copy++) {
    expect(planRoute({ grid, ...trip }).arrival).toBe(1e6 + 1);
    grid = withoutRules(grid, { closures: [door] });
  }
  expect(planRoute({ grid, ...trip }).arrival).toBe(1001);
  expect(planRoute({ grid: withoutRules(grid, { closures: [shuts[70]] }), ...trip }).arrival).toBe(
    141,
  );
  const recent = withoutPastRules(grid, 301);
  expect(recent.toJSON().closures).toEqual(shuts.slice(150).toReversed());
  expect(planRoute({ grid: recent, ...trip, startTime: 301 }).arrival).toBe(1001);
  expect(withoutPastRules(grid, 1000).toJSON()).toEqual(
    createGrid({ width: 3, height: 1 }).toJSON(),
  );
  const stranger = { path: [trip.start] };
  expect(
    errorOf(() => withoutRules(grid, { closures: [shuts[0]], obstacles: [stranger] })).path,
  ).toBe('rules.obstacles[0]');
  expect(errorOf(() => withoutRules(grid, { closures: [shuts[0], shuts[0]] })).path).toBe(
    'rules.closures[1]',
  );
});

test('a second mover queues for a teleporter, along which an obstacle may jump', () => {
  const links = [{ from: { x: 1, y: 0 }, to: { x: 3, y: 0 }, cost: 3 }];
  const map = { walls: ['..#..'] };
  const trip = { start: { x: 0, y: 0 }, goal: { x: 4, y: 0 } };
  const first = planRoute({ grid: { ...map, links }, ...trip });
  expect(first.tracks[0].legs[1]).toEqual({ kind: 'link', dx: 2, dy: 0, ticks: 3 });
  const obstacles = [trackToObstacle(first.tracks[0], 'vanish')];
  expect(planRoute({ grid: { ...map, links, obstacles }, ...trip, startTime: 1 }).arrival).toBe(8);
  expect(errorOf(() => withRules(map, { obstacles })).message).toMatch(/jumps/);
});

test('between ticks a follower glides along a step, but not through a link', () => {
  const legs = [
    { kind: 'move', dx: 1, dy: 0, steps: 1, ticksPerStep: 2 },
    { kind: 'wait', ticks: 0 },
    { kind: 'link', dx: 7, dy: 0, ticks: 1 },
    { kind: 'bounce', dx: -1, dy: 0, times: 1 },
  ];
  const { at } = followTrack({ start: { x: 0, y: 0 }, startTime: 10, legs });
  const times = [-Infinity, 10.5, 11.25, 12.9, 13, 13.5, 14.75, Infinity];
  expect(times.map((time) => at(time).x)).toEqual([0, 0, 0.25, 1, 8, 7.5, 7.75, 8]);
  expect(errorOf(() => at(NaN)).path).toBe('time');
  const instant = { start: { x: 0, y: 0 }, startTime: 0, legs: [{ ...legs[2], ticks: 0 }] };
  expect(errorOf(() => followTrack(instant)).path).toBe('track.legs[0].ticks');
});

test('an obstacle made from a track is where the track is at every tick', () => {
  let checked = 0;
  for (let seed = 0; seed < 400; seed++) {
    const result = planRoute((seed % 2 ? mixedWorld : linkedWorld)(seeded(seed)));
    if (result.status !== 'solved') continue;
    const [track] = result.tracks;
    const path = Array.from({ length: result.arrival - track.startTime + 1 }, (_, i) =>
      positionAt(track, track.startTime + i),
    );
    expect(trackToObstacle(track, 'vanish')).toEqual({
      path,
      startTime: track.startTime,
      after: 'vanish',
    });
    const follower = followTrack(track);
    expect(path.map((_, i) => follower.at(track.startTime + i))).toEqual(path);
    expect(follower.endTime).toBe(result.arrival);
    checked++;
  }
  expect(checked).toBeGreaterThan(100);
});

test('trackToObstacle needs to be told what follows, and refuses a track too long to list', () => {
  const track = { start: { x: 0, y: 0 }, startTime: 0, legs: [{ kind: 'wait', ticks: 1e12 }] };
  expect(errorOf(() => trackToObstacle(track)).path).toBe('after');
  expect(errorOf(() => trackToObstacle(track, 'vanish')).code).toBe('too-large');
});
