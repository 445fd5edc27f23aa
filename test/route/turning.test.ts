import { arrivalTimes, planRoute } from 'gridmoves';
import { expect, test } from 'vitest';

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

test('a door that opens at tick 10^12 is reached beside a patrol', () => {
  const grid = {
    walls: ['.....', '..###', '..###'],
    closures: [{ ...at(3), from: 0, until: 1e12 }],
    obstacles: [{ path: [at(0, 2), at(1, 2)], after: 'loop' }],
  };
  const route = planRoute({ grid, start: at(0, 1), goal: at(4), turnTicks: 2 });
  expect(route.arrival).toBe(1e12 + 1);
});
