import { createFleet } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { rounds, seeded } from '../../support/random.js';
import { floorOf, mazeOf } from '../mazes.js';
import { at } from './referee.js';
import { runUntil } from './worlds.js';

describe('no gridlock', () => {
  test.each(['fast', 'best'] as const)(
    'in a one-wide maze every mover keeps arriving, with %s',
    (effort) => {
      for (let seed = 0; seed < rounds(20); seed++) {
        const random = seeded(seed);
        const walls = mazeOf(random, 7);
        const cells = floorOf(walls);
        const starts = random.shuffled(cells).slice(0, cells.length / 8);
        const movers = starts.map((start) => ({ start, goal: random.pick(cells) }));
        const fleet = createFleet({ grid: { walls }, movers }, { seed, effort });
        const lastArrival = starts.map(() => 0);
        while (fleet.tick < 1500) {
          for (const id of fleet.step().arrived) {
            lastArrival[id] = fleet.tick;
            fleet.setGoal(id, random.pick(cells));
          }
        }
        expect(Math.min(...lastArrival), `seed ${seed}`).toBeGreaterThan(900);
      }
    },
  );

  test('two pass by an alcove', () => {
    const movers = [
      { start: at(0, 1), goal: at(6, 1) },
      { start: at(6, 1), goal: at(0, 1) },
    ];
    const fleet = createFleet({ grid: { walls: ['###.###', '.......'] }, movers });
    while (fleet.tick < 20) fleet.step();
    expect([fleet.goal(0), fleet.goal(1)]).toEqual([undefined, undefined]);
  });

  test('idle movers leave a dead end for one that wants its far end', () => {
    const walls = ['...#####', '........', '...#####'];
    const idle = [3, 4, 5, 6, 7].map((x) => ({ start: at(x, 1) }));
    const fleet = createFleet({
      grid: { walls },
      movers: [{ start: at(0, 1), goal: at(7, 1) }, ...idle],
    });
    expect(runUntil(fleet, 0, 100)).toBeLessThan(100);
  });

  test('a mover gets past two idle ones, though it must first go the wrong way', () => {
    const movers = [{ start: at(2, 0), goal: at(4, 0) }, { start: at(2, 1) }, { start: at(4, 0) }];
    expect(
      runUntil(createFleet({ grid: { walls: ['.....', '##.##'] }, movers }), 0, 5000),
    ).toBeLessThan(60);
  });

  test('an idle mover that is in nobody’s way keeps its cell', () => {
    const movers = [{ start: at(0, 0), goal: at(5, 0) }, { start: at(3, 1) }];
    const fleet = createFleet({ grid: { width: 6, height: 3 }, movers });
    expect(runUntil(fleet, 0, 20)).toBe(5);
    expect(fleet.position(1)).toEqual(at(3, 1));
  });

  test.each([10, 1700])('traffic goes round a mover that is held, by a loop of %i', (width) => {
    const walls = ['.'.repeat(width), `.${'#'.repeat(width - 2)}.`, '.'.repeat(width)];
    const movers = [{ start: at(1, 0), goal: at(1, 2) }, { start: at(0, 1) }];
    const fleet = createFleet({ grid: { walls }, movers });
    expect(runUntil(fleet, 0, 4 * width + 20, [1])).toBeLessThan(Infinity);
  });

  test('the caller sees who has no way, and for how long', () => {
    const fleet = createFleet({
      grid: { walls: ['..#.'] },
      movers: [{ start: at(0, 0), goal: at(3, 0) }],
    });
    expect(runUntil(fleet, 0, 7)).toBe(Infinity);
    expect([fleet.canReach(0), fleet.stuckFor(0), fleet.position(0)]).toEqual([false, 7, at(0, 0)]);
    fleet.setGrid({ walls: ['....'], barriers: [{ from: at(1, 0), to: at(2, 0) }] });
    expect(fleet.canReach(0)).toBe(false);
    fleet.setGrid({ walls: ['.....', '.....'] });
    expect([fleet.canReach(0), runUntil(fleet, 0, 20), fleet.stuckFor(0)]).toEqual([true, 10, 0]);
  });
});

test('a mover is rescued even if the grid is set anew in every tick', () => {
  const walls = ['.....', '##.##'];
  const movers = [{ start: at(2, 0), goal: at(4, 0) }, { start: at(2, 1) }, { start: at(4, 0) }];
  const fleet = createFleet({ grid: { walls }, movers });
  while (fleet.tick < 60 && fleet.step().arrived.length === 0) fleet.setGrid({ walls });
  expect(fleet.goal(0)).toBeUndefined();
});

test.each([0, 2, 5])('a breakdown stops only those just behind it, with commit %i', (commit) => {
  const walls = Array.from({ length: 13 }, (_, y) =>
    y % 3 ? '.###.###.###.###.' : '.'.repeat(17),
  );
  const cells = floorOf(walls);
  let stopped = 0;
  for (let seed = 0; seed < 5; seed++) {
    const random = seeded(seed);
    const starts = random.shuffled(cells).slice(0, 14);
    const fleet = createFleet(
      { grid: { walls }, movers: starts.map((start) => ({ start })) },
      { commit },
    );
    const late = new Set();
    while (fleet.tick < 400) {
      for (const id of fleet.ids)
        if (!fleet.goal(id) || fleet.stuckFor(id) > 30) fleet.setGoal(id, random.pick(cells));
      const { arrived } = fleet.step({ held: fleet.tick > 20 ? [0] : [] });
      if (fleet.tick > 250) for (const id of arrived) late.add(id);
    }
    stopped += 13 - late.size;
  }
  expect(stopped).toBeLessThanOrEqual(5 * commit);
});

test.each([
  ['by a long loop', at(1, 2)],
  ['to another of its goals', [at(0, 1), at(200, 0)]],
])('a mover goes round one that dwells for long, %s', (_, goal) => {
  const walls = ['.'.repeat(300), `.${'#'.repeat(298)}.`, '.'.repeat(300)];
  const fleet = createFleet({
    grid: { walls },
    movers: [{ start: at(1, 0) }, { start: at(0, 1) }],
  });
  fleet.setErrands(0, [{ goal }]);
  fleet.setErrands(1, [{ goal: at(0, 1), dwell: 1e6 }]);
  expect(runUntil(fleet, 0, 700)).toBeLessThan(700);
});

test('movers that crowd round a shared home make way for an errand', () => {
  const grid = {
    walls: ['......', '.#..#.', '......', '......'],
    closures: [{ x: 5, y: 3, from: 9, until: 19, every: 35 }],
  };
  const starts = [at(5, 1), at(4, 0), at(5, 0), at(3, 2), at(3, 1), at(3, 0), at(2, 0)];
  const movers = starts.map((start, i) => ({ start, pace: 1 + (i % 2), home: at(3, 1) }));
  const fleet = createFleet({ grid, movers }, { commit: 3 });
  runUntil(fleet, 0, 100);
  fleet.setGoal(0, at(5, 0));
  expect(runUntil(fleet, 0, 300)).toBeLessThan(300);
});
