import { arrivalTimes, createGrid, planRoute, verify } from 'gridmoves';
import { expect, test } from 'vitest';
import { rounds, seeded } from '../support/random.js';

const at = (x: number, y = 0) => ({ x, y });

test('turning back is two quarter turns, and the track tells the first facing', () => {
  const route = planRoute({
    grid: { width: 3, height: 1 },
    start: at(2),
    goal: at(0),
    turnTicks: 3,
  });
  expect(route.arrival).toBe(8);
  expect(route.tracks[0]).toEqual({
    start: at(2),
    startTime: 0,
    facing: 'east',
    legs: [
      { kind: 'turn', facing: 'south', ticks: 3 },
      { kind: 'turn', facing: 'west', ticks: 3 },
      { kind: 'move', dx: -1, dy: 0, steps: 2 },
    ],
  });
});

test('without turnTicks, a facing changes nothing', () => {
  const trip = { grid: { width: 3, height: 2 }, start: at(2), goal: at(0, 1) };
  expect(planRoute({ ...trip, facing: 'north' })).toEqual(planRoute(trip));
});

test('a mover turns while it waits for the exit of a link', () => {
  const grid = {
    walls: ['.#.', '##.'],
    links: [{ from: at(0), to: at(2) }],
    closures: [{ ...at(2), from: 0, until: 10 }],
  };
  expect(planRoute({ grid, start: at(0), goal: at(2, 1), turnTicks: 4 }).arrival).toBe(11);
});

test('the work does not follow the length of a turn', () => {
  const walls = Array.from({ length: 41 }, (_, y) =>
    y % 2 === 0 ? '.'.repeat(30) : y % 4 === 1 ? `${'#'.repeat(29)}.` : `.${'#'.repeat(29)}`,
  );
  const trip = { grid: { walls }, start: at(0), goal: at(29, 40), turnTicks: 1e12 };
  const arrival = 40 * 1e12 + 21 * 29 + 40;
  expect(planRoute(trip, { maxStates: 10_000 }).arrival).toBe(arrival);
  expect(arrivalTimes(trip, { maxStates: 10_000 }).at(trip.goal)).toBe(arrival);
});

test('among walls alone, a way of few lines is taken only when it is the best', () => {
  const { between, chance, pick } = seeded(5);
  for (let round = 0; round < rounds(400); round++) {
    const [width, height, density] = [between(1, 24), between(1, 9), pick([0, 0.05, 0.15, 0.3])];
    const walls = Array.from({ length: height }, () =>
      Array.from({ length: width }, () => chance(density)),
    );
    const start = at(between(0, width - 1), between(0, height - 1));
    walls[start.y][start.x] = false;
    const mover = {
      grid: createGrid({ walls }),
      start,
      startTime: between(0, 2),
      turnTicks: pick([1, 2, 3, 5, 19, 40, 1e12]),
      facing: pick(['east', 'south', 'west', 'north'] as const),
    };
    for (const { x, y, arrival } of arrivalTimes(mover)) {
      const trip = { ...mover, goal: at(x, y) };
      const route = planRoute(trip);
      expect(route.arrival, `round ${round}, to ${x},${y}`).toBe(arrival);
      if (chance(0.1)) expect(verify(trip, route).violations).toEqual([]);
    }
  }
});

test('a route through aisles takes no search', () => {
  const walls = Array.from({ length: 31 }, (_, y) => `${y % 3 ? '.####' : '.....'}`.repeat(20));
  const trip = { grid: { walls }, start: at(97), goal: at(2, 30), turnTicks: 3 };
  expect(planRoute(trip, { maxStates: 1 }).arrival).toBe(95 + 30 + 4 * 3);
});

test('a door that opens at tick 10^12 is reached beside a patrol', () => {
  const grid = {
    walls: ['.....', '..###', '..###'],
    closures: [{ ...at(3), from: 0, until: 1e12 }],
    obstacles: [{ path: [at(0, 2), at(1, 2)], after: 'loop' }],
  };
  const route = planRoute({ grid, start: at(0, 1), goal: at(4), turnTicks: 2 });
  expect(route.arrival).toBe(1e12 + 1);
});
