import {
  arrivalTimes,
  findPath,
  flowField,
  planFormation,
  planRoute,
  reachableCells,
} from 'gridmoves';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const at = (x: number, y = 0) => ({ x, y });
const trip = { grid: { width: 3, height: 1 }, start: at(0), goal: at(2) };
const offered = (message: string) =>
  message
    .split('; ')
    .at(-1)
    .match(/findPath|planRoute|planFleet|createFleet|planFormation/g);

test.each([
  [{ costs: [[1, 2, 1]] }, 'grid.costs', 'findPath planRoute planFleet createFleet'],
  [{ costs: [[1, 2.5, 1]] }, 'grid.costs', 'findPath'],
  [
    { links: [{ from: at(0), to: at(2) }] },
    'grid.links',
    'findPath planRoute planFleet createFleet',
  ],
  [{ opensAt: [[0, 2, 0]] }, 'grid.opensAt', 'planRoute planFleet createFleet'],
  [{ closures: [{ ...at(1), from: 3 }] }, 'grid.closures', 'planRoute planFleet createFleet'],
  [{ obstacles: [{ path: [at(1)] }] }, 'grid.obstacles', 'planRoute planFleet'],
])('a formation on %j is refused by name, with every planner that fits', (rules, path, fitting) => {
  const grid = { ...trip.grid, ...rules };
  const error = errorOf(() => planFormation({ grid, pieces: [at(0)], targets: [at(2)] }));
  expect(error).toMatchObject({ code: 'unsupported', path });
  expect(offered(error.message)).toEqual(fitting.split(' '));
});

test('a mix that no planner honours offers none', () => {
  const grid = { costs: [[1, 2.5, 1]], opensAt: [[0, 2, 0]] };
  for (const plan of [findPath, planRoute])
    expect(errorOf(() => plan({ ...trip, grid })).message).toContain('no planner follows all');
});

test.each([
  [findPath, { turnTicks: 1 }, 'turnTicks', 'give it turnCost'],
  [planRoute, { turnCost: 1 }, 'turnCost', 'give it turnTicks'],
  [planRoute, { pace: 2 }, 'pace', 'planFleet'],
  [planRoute, { turnTicks: 1, wait: false }, 'turnTicks', 'allow waiting'],
  [planRoute, { turnTicks: 1, diagonals: 'always' }, 'turnTicks', 'findPath'],
  [arrivalTimes, { stay: true }, 'stay', 'planRoute'],
  [flowField, { turnCost: 1 }, 'turnCost', 'findPath'],
  [flowField, { closest: true }, 'closest', 'findPath'],
  [reachableCells, { fewestTurns: true }, 'fewestTurns', 'findPath'],
  [reachableCells, { within: 1 }, 'within', 'flowField'],
])('%o refuses %j by name', (plan, change, path, advice) => {
  const error = errorOf(() => plan({ ...trip, ...change }));
  expect(error).toMatchObject({ code: 'unsupported', path });
  expect(error.message).toContain(advice);
});
