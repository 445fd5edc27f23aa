import {
  arrivalTimes,
  findPath,
  flowField,
  planFleet,
  planFormation,
  planPeaceful,
  planRoute,
  prepareGrid,
  reachableCells,
  verify,
} from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { matrixOf, seeded } from '../support/random.js';

const at = (x, y) => ({ x, y });
const STOPPED = { status: 'stopped', reason: 'aborted' };

/** A call of each planner, and of each search behind it, on a square with a wall across it. */
function calls() {
  const [side, count] = [6, 2];
  const [start, goal] = [at(0, 0), at(0, side - 1)];
  const walls = matrixOf(side, side, (x, y) => y === side >> 1 && x < side - 1);
  const costs = matrixOf(side, side, (x, y) => 1 + ((x * y) % 3));
  const trip = { grid: { walls }, start, goal };
  const costly = { ...trip, grid: { walls, costs } };
  const opening = { ...trip, grid: { walls, opensAt: costs.map((row) => row.map((c) => c - 1)) } };
  const door = { x: side - 1, y: side >> 1, from: 0, until: 9 * side };
  const timed = { ...trip, grid: { walls, closures: [door] } };
  const [pieces, targets] = [0, side - 1].map((y) =>
    Array.from({ length: count }, (_, x) => at(x, y)),
  );
  const formation = { grid: { walls }, pieces, targets };
  const movers = pieces.map((piece, i) => ({ start: piece, goal: targets[i] }));
  return {
    'a plain path': [findPath, trip],
    'a direct path': [findPath, { ...trip, goal: at(1, 0) }],
    'a path to its own start': [findPath, { ...trip, goal: start }],
    'a prepared path': [findPath, () => ({ ...trip, grid: prepareGrid(trip.grid) })],
    'a path over costs': [findPath, costly],
    'a path with the fewest turns': [findPath, { ...costly, fewestTurns: true }],
    'a path that pays for turns': [findPath, { ...costly, turnCost: 1 }],
    'a range': [reachableCells, { grid: costly.grid, start }],
    'a flow field': [flowField, { grid: costly.grid, goal }],
    'a route past opening times': [planRoute, opening],
    'a route past closures': [planRoute, timed],
    'a route that turns': [planRoute, { ...timed, turnTicks: 1 }],
    'a route to its own start': [planRoute, { ...trip, goal: start }],
    'arrivals past opening times': [arrivalTimes, { grid: opening.grid, start }],
    'arrivals past closures': [arrivalTimes, { grid: timed.grid, start }],
    'a peaceful board': [planPeaceful, { rooks: pieces }],
    'a formation': [planFormation, formation],
    'a formation in place': [planFormation, { ...formation, targets: pieces }],
    'a formation in the fewest ticks': [planFormation, { ...formation, minimize: 'ticks' }],
    'a fleet': [planFleet, { grid: { walls }, movers }],
    'an empty fleet': [planFleet, { grid: { walls }, movers: [] }],
  };
}

const problemOf = (given) => (typeof given === 'function' ? given() : given);

describe.each(Object.entries(calls()))('%s', (_, [planner, given]) => {
  test('is stopped by a signal that is aborted already', () => {
    expect(planner(problemOf(given), { signal: AbortSignal.abort() })).toMatchObject(STOPPED);
  });

  test('is not changed by one that is not', () => {
    const { signal } = new AbortController();
    expect(planner(problemOf(given), { signal })).toMatchObject({ status: 'solved' });
  });

  test('refuses a controller in place of its signal', () => {
    const call = () => planner(problemOf(given), { signal: new AbortController() });
    expect(errorOf(call).path).toBe('options.signal');
  });
});

test('an abort in onProgress ends a fleet, which gives its best plan so far', () => {
  const random = seeded(1);
  const cells = matrixOf(20, 20, at).flat();
  const goals = random.shuffled(cells);
  const movers = cells.slice(0, 120).map((start, i) => ({ start, goal: goals[i] }));
  const problem = { grid: { width: 20, height: 20 }, movers };
  const [controller, costs] = [new AbortController(), []];
  const onProgress = ({ cost }) => cost && costs.push(cost) === 3 && controller.abort();
  const result = planFleet(problem, { maxStates: Infinity, signal: controller.signal, onProgress });
  expect(result).toMatchObject({ status: 'feasible', sumOfCosts: costs[2] });
  expect(costs).toHaveLength(3);
  expect(verify(problem, result).violations).toEqual([]);
});
