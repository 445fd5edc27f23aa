import { createFleet } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { floorOf, mazeOf, withMark } from './mazes.js';
import { faultsOfTick } from './referee.js';

const at = (x, y) => ({ x, y });
const same = (a, b) => a?.x === b?.x && a?.y === b?.y;
const cellsOf = (fleet) => new Map(fleet.ids.map((id) => [id, fleet.position(id)]));

/** The tick at which a mover arrives, or Infinity. */
function runUntil(fleet, id, ticks, held = []) {
  while (fleet.tick < ticks) if (fleet.step({ held }).arrived.includes(id)) return fleet.tick;
  return Infinity;
}

test('every tick is legal, whatever is held, added, removed or walled up', () => {
  let arrivals = 0;
  for (let seed = 0; seed < rounds(200); seed++) {
    const random = seeded(seed);
    // The widest are too large for whole distance tables.
    const [width, height] =
      seed % 10 === 0 ? [600, 9] : [random.between(2, 12), random.between(1, 9)];
    const anyCell = () =>
      at(random.between(0, Math.min(width, 50) - 1), random.between(0, height - 1));
    const diagonals = random.pick([
      'never',
      'never',
      'both-sides-free',
      'one-side-free',
      'always',
    ] as const);
    const marks = matrixOf(width, height, () => (random.chance(0.15) ? '#' : '.'));
    const ledges = Array.from({ length: random.pick([0, 0, 8]) }, anyCell).filter(({ x }) => x > 0);
    const barriers = ledges
      .map((from) => random.shuffled([from, at(from.x - 1, from.y)]))
      .map(([from, to]) => ({ from, to }));
    let grid = { walls: marks.map((row) => row.join('')), barriers };
    const near = floorOf(grid.walls).filter(({ x }) => x < 50);
    const starts = random.shuffled(near).slice(0, Math.min(60, near.length * random.fraction()));
    const effort = random.pick(['fast', 'best'] as const);
    let fleet = createFleet(
      { grid, diagonals, movers: starts.map((start) => ({ start })) },
      { seed, effort },
    );

    for (let tick = 0; tick < 80; tick++) {
      const cell = anyCell();
      const isEmpty = ![...cellsOf(fleet).values()].some((other) => same(other, cell));
      if (isEmpty && random.chance(0.1)) {
        grid = { barriers, walls: withMark(grid.walls, cell, random.pick(['#', '.'])) };
        fleet.setGrid(grid);
      } else if (isEmpty && grid.walls[cell.y][cell.x] === '.')
        fleet.add({ start: cell, goal: anyCell() });
      if (fleet.ids.length > 0 && random.chance(0.3)) fleet.remove(random.pick(fleet.ids));
      for (const id of fleet.ids) {
        if (random.chance(fleet.goal(id) ? 0.01 : 0.3))
          fleet.setGoal(id, random.chance(0.9) ? anyCell() : undefined);
      }
      if (random.chance(0.02)) fleet = createFleet(JSON.parse(JSON.stringify(fleet)));

      const held = fleet.ids.filter((id) => random.chance(0.1) || (id + (tick >> 4)) % 7 === 0);
      const [before, goals] = [
        cellsOf(fleet),
        new Map(fleet.ids.map((id) => [id, fleet.goal(id)])),
      ];
      const { arrived } = fleet.step({ held });
      const after = cellsOf(fleet);
      expect(faultsOfTick(grid, diagonals, before, after, held), `seed ${seed}`).toEqual([]);
      expect(arrived).toEqual(fleet.ids.filter((id) => same(after.get(id), goals.get(id))));
      arrivals += arrived.length;
    }
    expect(fleet.tick).toBe(80);
  }
  expect(arrivals).toBeGreaterThan(20 * rounds(200));
});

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

describe('calls', () => {
  const spec = {
    grid: { walls: ['...', '.#.'] },
    movers: [{ start: at(0, 0), goal: at(2, 1) }, { start: at(2, 0) }],
  };

  test('the same ones, with the same seed, give the same moves', () => {
    const run = (seed) => {
      const random = seeded(1);
      const cells = floorOf(Array(8).fill('........'));
      const movers = cells.slice(0, 30).map((start) => ({ start, goal: random.pick(cells) }));
      const fleet = createFleet({ grid: { width: 8, height: 8 }, movers }, { seed });
      while (fleet.tick < 20) fleet.step();
      return cellsOf(fleet);
    };
    expect(run(5)).toEqual(run(5));
    expect(run(5)).not.toEqual(run(6));
  });

  test('ids are never used again, even after a save', () => {
    const fleet = createFleet(spec, { effort: 'best', seed: 4 });
    fleet.step();
    fleet.remove(1);
    const resumed = createFleet(structuredClone(fleet.toJSON()));
    expect(resumed.toJSON()).toEqual({ ...fleet.toJSON(), tick: 1, effort: 'best', seed: 4 });
    expect(resumed.add({ start: at(0, 1) })).toBe(2);
    expect(resumed.ids).toEqual([0, 2]);
  });

  test.each([
    [(fleet) => fleet.add({ start: at(2, 0) }), 'mover 1 is on (x 2, y 0)'],
    [(fleet) => fleet.add({ start: at(1, 1) }), 'is a wall'],
    [(fleet) => fleet.add({ start: at(1, 0), goal: at(9, 9) }), 'mover.goal'],
    [
      (fleet) => fleet.setGrid({ walls: ['..#', '...'] }),
      'mover 1 is on (x 2, y 0), which would be a wall',
    ],
    [(fleet) => fleet.setGrid({ walls: ['...'] }), 'the goal of mover 0'],
    [
      (fleet) =>
        fleet.setGrid({
          costs: [
            [1, 1.5, 1],
            [1, 1, 1],
          ],
        }),
      'grid.costs[0][1]',
    ],
    [
      (fleet) => fleet.setGrid({ ...spec.grid, obstacles: [{ path: [at(1, 0)] }] }),
      'grid.obstacles',
    ],
    [(fleet) => fleet.step({ held: [0, 7] }), 'options.held[1]: there is no mover 7'],
    [(fleet) => fleet.step({ hold: [0] }), 'hold'],
    [(fleet) => fleet.setGoal(0, at(-1, 0)), 'goal'],
    [(fleet) => fleet.remove('0'), 'whole number'],
  ])('one that is refused changes nothing: %#', (call, words) => {
    const fleet = createFleet(spec);
    const before = fleet.toJSON();
    expect(() => call(fleet)).toThrow(words);
    expect(fleet.toJSON()).toEqual(before);
  });

  test.each([
    [(save) => delete save.tick, 'tick'],
    [(save) => delete save.nextId, 'nextId'],
    [(save) => (save.nextId = 1), 'not below nextId'],
    [(save) => (save.movers[1].id = 0), 'ids must rise'],
    [(save) => (save.movers[1].start = at(0, 0)), 'movers[1].start'],
    [(save) => (save.movers[1].start = at(1, 1)), 'is a wall'],
    [(save) => (save.effort = 'most'), 'effort'],
    [(save) => (save.version = 99), 'version'],
    [(save) => save.grid.walls.pop(), 'grid'],
  ])('a damaged save is refused with its cause: %#', (damage, words) => {
    const save = createFleet(spec).toJSON();
    damage(save);
    expect(() => createFleet(save)).toThrow(words);
  });
});
