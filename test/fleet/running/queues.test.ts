import { createFleet } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { IS_THOROUGH, matrixOf, seeded } from '../../support/random.js';
import { floorOf } from '../mazes.js';
import { at, Referee } from './referee.js';
import { runUntil } from './worlds.js';

/** Runs a fleet that always has work. Gives each mover's finished orders and its longest one. */
function serve(spec, ticks, errandsOf) {
  const referee = new Referee(createFleet(spec), spec);
  const { fleet } = referee;
  const books = spec.movers.map(() => ({ orders: 0, since: 0, longest: 0 }));
  for (const id of fleet.ids) referee.setErrands(id, errandsOf(id));
  while (fleet.tick < ticks) {
    for (const id of referee.step().arrived.filter((each) => !fleet.goal(each))) {
      books[id].orders++;
      books[id].since = fleet.tick;
      referee.setErrands(id, errandsOf(id));
    }
    for (const book of books) book.longest = Math.max(book.longest, fleet.tick - book.since);
  }
  return {
    orders: books.reduce((sum, { orders }) => sum + orders, 0),
    longest: Math.max(...books.map(({ longest }) => longest)),
  };
}

const liftBetween = (a, b, cost) => [
  { from: a, to: b, cost },
  { from: b, to: a, cost },
];

describe('a lift', () => {
  test('is not made busy by a mover’s own earlier route', () => {
    const grid = { width: 99, height: 1, links: liftBetween(at(0, 0), at(98, 0), 40) };
    const fleet = createFleet({ grid, movers: [{ start: at(15, 0), goal: at(97, 0) }] });
    fleet.step();
    fleet.setGoal(0, undefined);
    fleet.setHome(0, at(97, 0));
    runUntil(fleet, 0, 15 + 40 + 1);
    expect(fleet.position(0)).toEqual(at(97, 0));
  });

  test('is taken both ways by a mover whose goal changes', () => {
    const grid = { width: 90, height: 1, links: liftBetween(at(15, 0), at(80, 0), 50) };
    const fleet = createFleet({ grid, movers: [{ start: at(0, 0), goal: at(89, 0) }] });
    fleet.step();
    fleet.setGoal(0, at(66, 0));
    fleet.step();
    fleet.setGoal(0, at(89, 0));
    expect(runUntil(fleet, 0, 99)).toBe(15 + 50 + 9);
    fleet.setGoal(0, at(0, 0));
    fleet.step();
    fleet.setGoal(0, undefined);
    fleet.setHome(0, at(15, 0));
    runUntil(fleet, 0, 74 + 9 + 50);
    expect(fleet.position(0)).toEqual(at(15, 0));
  });

  test.runIf(IS_THOROUGH).each([
    { turnTicks: 0, following: true, least: 110 },
    { turnTicks: 1, following: true, least: 100 },
    { turnTicks: 1, following: false, least: 85 },
  ])(
    'that 40 movers need both ways keeps running: turnTicks $turnTicks, following $following',
    ({ least, ...rules }) => {
      const random = seeded(1);
      const walls = Array(15).fill(`${'.'.repeat(15)}#${'.'.repeat(15)}`);
      const cells = floorOf(walls);
      const floors = [cells.filter(({ x }) => x < 15), cells.filter(({ x }) => x > 15)];
      const movers = random
        .shuffled(cells)
        .slice(0, 40)
        .map((start) => ({ start }));
      const floorNow = movers.map(({ start }) => Number(start.x > 15));
      const grid = { walls, links: liftBetween(at(7, 7), at(23, 7), 5) };
      const { orders, longest } = serve({ grid, movers, ...rules }, 900, (id) => [
        { goal: random.pick(floors[(floorNow[id] ^= 1)]) },
      ]);
      expect(orders).toBeGreaterThanOrEqual(least);
      expect(longest).toBeLessThan(700);
    },
  );

  test.each([100, 1200])('is left to some when its queue is longer than a walk of %i', (width) => {
    const cells = floorOf(Array(30).fill('..'));
    const movers = cells.map((start) => ({ start, goal: at(width - 1 - start.x, start.y) }));
    const links = liftBetween(at(6, 15), at(width - 7, 15), width / 5);
    const fleet = createFleet({ grid: { width, height: 30, links }, movers });
    const arrivals = [];
    while (fleet.tick < 1.5 * width)
      for (const id of fleet.step().arrived) arrivals[id] = fleet.tick;
    expect(arrivals.filter(Boolean)).toHaveLength(60);
    expect(Math.min(...arrivals)).toBeLessThan(0.5 * width);
  });
});

describe('a station', () => {
  const open = Array(15).fill('.'.repeat(24));
  const deadEnd = matrixOf(24, 15, (x, y) => (x > 18 && y !== 7 ? '#' : '.')).map((row) =>
    row.join(''),
  );
  test.each([
    { where: 'in the open', walls: open, turnTicks: 0, turn: 9 },
    { where: 'in the open', walls: open, turnTicks: 1, turn: 10 },
    { where: 'in a dead end', walls: deadEnd, turnTicks: 0, turn: 20 },
    { where: 'in a dead end', walls: deadEnd, turnTicks: 1, turn: 26 },
  ])('$where serves 20 movers in turn, with turnTicks $turnTicks', ({ walls, turnTicks, turn }) => {
    const random = seeded(2);
    const shelves = floorOf(walls).filter(({ x }) => x < 8);
    const movers = random
      .shuffled(shelves)
      .slice(0, 20)
      .map((start) => ({ start }));
    const { orders, longest } = serve({ grid: { walls }, turnTicks, movers }, 1500, () => [
      { goal: random.pick(shelves) },
      { goal: at(23, 7), dwell: 8 },
    ]);
    expect(orders).toBeGreaterThanOrEqual(1450 / turn);
    expect(longest).toBeLessThan(1.6 * 20 * turn);
  });

  test('does not wait for those at the head that cannot come', () => {
    const walls = ['.#.....', '.......', '.#.....'];
    const closures = [{ x: 1, y: 1, from: 0, until: 5000 }];
    const movers = [at(0, 1), at(0, 0), at(0, 2), at(6, 0), at(6, 2)].map((start) => ({ start }));
    const fleet = createFleet({ grid: { walls, closures }, movers });
    for (const id of [0, 1, 2]) fleet.setErrands(id, [{ goal: at(2, 1), dwell: 3 }]);
    runUntil(fleet, 0, 10);
    fleet.setErrands(3, [{ goal: at(2, 1), dwell: 3 }]);
    expect(runUntil(fleet, 3, 100)).toBeLessThan(100);
  });
});
