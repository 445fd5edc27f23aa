import {
  arrivalTimes,
  createGrid,
  findPath,
  flowField,
  pathCells,
  planFormation,
  planPeaceful,
  planRoute,
  reachableCells,
  smoothPath,
  withBarriers,
  withCosts,
  withoutRules,
  withRules,
  withWalls,
} from 'gridmoves';
import { formatJson } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const at = (x: number, y = 0) => ({ x, y });
const grid = createGrid({ walls: ['....', '..#.'] });
const trip = { grid, name: 'scout', start: at(0), goal: at(3, 1), facing: 'south', version: 1 };

test('one path problem serves findPath and both ranges', () => {
  const problem = { ...trip, kind: 'path', turnCost: 0, closest: false };
  expect(findPath(problem).cost).toBe(4);
  expect(flowField(problem).at(problem.start)).toBe(4);
  expect(reachableCells(problem).at(problem.goal)).toBe(4);
  expect(errorOf(() => flowField({ ...problem, kind: 'route' })).path).toBe('kind');
  expect(errorOf(() => findPath({ ...problem, name: 7 })).path).toBe('name');
});

test('one route problem serves planRoute and arrivalTimes', () => {
  const problem = { ...trip, kind: 'route', turnTicks: 2, stay: false };
  expect(planRoute(problem).arrival).toBe(8);
  expect(arrivalTimes(problem).at(problem.goal)).toBe(8);
  expect(errorOf(() => arrivalTimes({ ...problem, goal: at(9) })).path).toBe('goal');
});

test.each([flowField, reachableCells, arrivalTimes])('%o can be iterated, twice', (rangeOf) => {
  const range = rangeOf(trip);
  expect([...range]).toHaveLength(7);
  expect([...range]).toEqual(range.cells());
});

test('a grid tells the cost of a cell', () => {
  const costly = withCosts(grid, [{ ...at(1), cost: 2.5 }]);
  expect([at(0), at(1), at(2, 1)].map((cell) => costly.costAt(cell))).toEqual([1, 2.5, Infinity]);
  expect(grid.costAt(at(1))).toBe(1);
  expect(errorOf(() => grid.costAt(at(4))).path).toBe('cell');
});

const door = { ...at(1), from: 0, until: 4 };
const ledge = { from: at(0), to: at(1) };

test.each([
  ['goals of a path', (list) => findPath({ ...trip, goal: list([at(3), at(1, 1)]) })],
  ['goals of a route', (list) => planRoute({ ...trip, goal: list([at(3), at(1, 1)]) })],
  ['goals of a field', (list) => flowField({ grid, goal: list([at(3), at(1, 1)]) })],
  ['pieces', (list) => planFormation({ grid, pieces: list([at(0)]), targets: list([at(3)]) })],
  ['rooks', (list) => planPeaceful({ rooks: list([at(0), at(1)]) })],
  ['waypoints', (list) => pathCells(list([at(0), at(3)]))],
  ['waypoints to smooth', (list) => smoothPath(grid, list([at(0), at(1), at(1, 1)]))],
  ['walls', (list) => withWalls(grid, { add: list([at(1)]), remove: list([at(2, 1)]) })],
  ['costs', (list) => withCosts(grid, list([{ ...at(1), cost: 3 }]))],
  ['barriers', (list) => withBarriers(grid, { add: list([ledge]) })],
  ['rules', (list) => withRules(grid, { closures: list([door]) })],
  [
    'fewer rules',
    (list) => withoutRules({ ...grid.toJSON(), closures: [door] }, { closures: list([door]) }),
  ],
  ['a file', (list) => formatJson({ ...trip, kind: 'path', goal: list([at(3), at(1, 1)]) })],
])('%s may be any iterable', (_name, call) => {
  const [ofArray, ...others] = [
    (items) => items,
    (items) => new Set(items),
    (items) => items.values(),
  ].map((list) => JSON.stringify(call(list)));
  expect(others).toEqual([ofArray, ofArray]);
});

test('text is no list, and an iterable that never ends is refused', () => {
  expect(errorOf(() => withWalls(grid, { add: 'ab' })).path).toBe('changes.add');
  const next = { done: false, value: at(0) };
  const endless = { [Symbol.iterator]: () => ({ next: () => next }) };
  expect(errorOf(() => findPath({ ...trip, goal: endless })).code).toBe('too-large');
});
