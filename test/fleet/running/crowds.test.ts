import { createFleet, createGrid } from 'gridmoves';
import { expect, test } from 'vitest';
import { IS_THOROUGH, matrixOf, rounds, seeded } from '../../support/random.js';
import { floorOf } from '../mazes.js';
import { at, same } from './referee.js';

/** Scattered walls, and the cells of its largest part in random order. */
function scattered(random, side, share) {
  const walls = matrixOf(side, side, () => (random.chance(share) ? '#' : '.')).map((row) =>
    row.join(''),
  );
  const cells = random.shuffled(floorOf(walls));
  const parts = cells.slice(0, 5).map((start) => {
    const part = new Map([[start.x + side * start.y, start]]);
    for (const { x, y } of part.values())
      for (const next of [at(x + 1, y), at(x - 1, y), at(x, y + 1), at(x, y - 1)])
        if (walls[next.y]?.[next.x] === '.') part.set(next.x + side * next.y, next);
    return [...part.values()];
  });
  return { walls, cells: random.shuffled(parts.sort((a, b) => b.length - a.length)[0]) };
}

test.each(['one goal', 'a goal each'])(
  '300 movers all set off after %s that moves every tick',
  (kind) => {
    const random = seeded(1);
    const { walls, cells } = scattered(random, 256, 0.25);
    const starts = cells.slice(0, 300);
    const prey = cells.slice(300, kind === 'one goal' ? 301 : 600);
    const fleet = createFleet({ grid: { walls }, movers: starts.map((start) => ({ start })) });
    const unmoved = new Set(fleet.ids);
    const gap = () =>
      fleet.ids.reduce(
        (sum, id) =>
          sum +
          Math.hypot(
            fleet.position(id).x - prey[id % prey.length].x,
            fleet.position(id).y - prey[id % prey.length].y,
          ),
        0,
      );
    const before = gap();
    while (fleet.tick < 100) {
      prey.forEach(({ x, y }, i) => {
        prey[i] = random.pick(
          [at(x + 1, y), at(x - 1, y), at(x, y + 1), at(x, y - 1)].filter(
            (next) => walls[next.y]?.[next.x] === '.',
          ),
        );
      });
      for (const id of fleet.ids) fleet.setGoal(id, prey[id % prey.length]);
      fleet.step();
      for (const id of unmoved) if (!same(fleet.position(id), starts[id])) unmoved.delete(id);
      if (fleet.tick === 6) expect([...unmoved]).toEqual([]);
    }
    expect(before - gap()).toBeGreaterThan(300 * 45);
  },
);

test('a goal that keeps shifting does not hide that a mover is stuck', () => {
  const fleet = createFleet({ grid: { walls: ['.#..'] }, movers: [{ start: at(0, 0) }] });
  while (fleet.tick < 9) {
    fleet.setGoal(0, at(2 + (fleet.tick % 2), 0));
    fleet.step();
  }
  expect(fleet.stuckFor(0)).toBe(9);
});

test.each([
  { turnTicks: 0, least: 100 },
  { turnTicks: 1, least: 90 },
])(
  'stations at the ends of one-way lanes are kept busy, with turnTicks $turnTicks',
  ({ turnTicks, least }) => {
    const random = seeded(2);
    const [width, height] = [40, 30];
    const stations = [2, 7, 12, 17, 22, 27].map((y) => at(33, y));
    const walls = matrixOf(width, height, (x, y) =>
      x >= 29 && x <= 33 && stations.some((it) => Math.abs(it.y - y) === 1) ? '#' : '.',
    ).map((row) => row.join(''));
    const barriers = stations.flatMap(({ y }) =>
      [29, 30, 31, 32, 33, 34].map((x) => ({ from: at(x, y), to: at(x - 1, y) })),
    );
    const shelves = floorOf(walls).filter(({ x }) => x < 20);
    const movers = random
      .shuffled(shelves)
      .slice(0, 150)
      .map((start) => ({ start }));
    const fleet = createFleet({ grid: { walls, barriers }, turnTicks, movers });
    const order = (id) =>
      fleet.setErrands(id, [{ goal: random.pick(shelves) }, { goal: stations[id % 6], dwell: 8 }]);
    fleet.ids.forEach(order);
    const served = stations.map(() => 0);
    const visits = movers.map(() => 0);
    while (fleet.tick < 1000) {
      for (const id of fleet.step().arrived.filter((each) => !fleet.goal(each))) {
        served[id % 6]++;
        visits[id]++;
        order(id);
      }
    }
    expect(Math.min(...served)).toBeGreaterThanOrEqual(least);
    expect(Math.min(...visits)).toBeGreaterThan(0);
  },
);

test.each(['goals', 'homes'])(
  '200 movers that are sent back to their %s when pushed off settle',
  (kind) => {
    for (let seed = 0; seed < rounds(10); seed++) {
      const random = seeded(seed);
      const { walls, cells } = scattered(random, 32, 0.2);
      const goals = random.shuffled(cells);
      const movers = cells
        .slice(0, 200)
        .map((start, id) => ({ start, ...(kind === 'homes' && { home: goals[id] }) }));
      const fleet = createFleet({ grid: { walls }, turnTicks: seed % 2, movers }, { seed });
      const astray = () => fleet.ids.filter((id) => !same(fleet.position(id), goals[id]));
      while (fleet.tick < 1500 && astray().length > 0) {
        if (kind === 'goals') for (const id of astray()) fleet.setGoal(id, goals[id]);
        fleet.step();
      }
      expect(astray(), `seed ${seed}`).toEqual([]);
    }
  },
);

test.runIf(IS_THOROUGH)('1,000 movers on 4096 by 4096 cells have all set off by tick 20', () => {
  const random = seeded(3);
  const side = 4096;
  const walls = new Uint8Array(side * side).map(() => Number(random.chance(0.1)));
  const anyCell = (i) => {
    const cell = at(random.between(0, side - 1), 4 * i + 1);
    walls[cell.y * side + cell.x] =
      walls[(cell.y + 1) * side + cell.x] =
      walls[(cell.y - 1) * side + cell.x] =
        0;
    return cell;
  };
  const movers = Array.from({ length: 1000 }, (_, i) => ({
    start: anyCell(i),
    goal: anyCell((i + 500) % 1000),
  }));
  const fleet = createFleet({ grid: createGrid({ width: side, walls }), movers });
  while (fleet.tick < 20) fleet.step();
  expect(fleet.ids.filter((id) => same(fleet.position(id), movers[id].start))).toEqual([]);
});

test('with nine cells in ten taken, every turning mover keeps arriving', () => {
  const random = seeded(4);
  const cells = floorOf(Array(8).fill('........'));
  const movers = random
    .shuffled(cells)
    .slice(0, 58)
    .map((start) => ({ start, goal: random.pick(cells) }));
  const fleet = createFleet({ grid: { width: 8, height: 8 }, turnTicks: 1, movers });
  const lastArrival = movers.map(() => 0);
  while (fleet.tick < 1000) {
    for (const id of fleet.step().arrived) {
      lastArrival[id] = fleet.tick;
      fleet.setGoal(id, random.pick(cells));
    }
  }
  expect(Math.min(...lastArrival)).toBeGreaterThan(400);
});
