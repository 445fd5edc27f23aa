import {
  arrivalTimes,
  createGrid,
  findPath,
  flowField,
  planFormation,
  planPeaceful,
  planRoute,
  prepareGrid,
  reachableCells,
} from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { matrixOf } from '../support/random.js';

const at = (x: number, y = 0) => ({ x, y });
const ABORTED = { status: 'stopped', reason: 'aborted' };

const tiny = { grid: { width: 3, height: 1 }, start: at(0), goal: at(2) };
const door = { ...at(1), from: 0, until: 3 };

test.each([
  ['a direct path', findPath, tiny],
  ['a prepared path', findPath, { ...tiny, grid: prepareGrid(tiny.grid) }],
  ['a path with turns', findPath, { ...tiny, turnCost: 1 }],
  ['a field', flowField, tiny],
  ['a range', reachableCells, tiny],
  ['a route', planRoute, tiny],
  ['a route through a door', planRoute, { ...tiny, grid: { ...tiny.grid, closures: [door] } }],
  ['arrivals', arrivalTimes, tiny],
  ['a formation', planFormation, { grid: tiny.grid, pieces: [at(0)], targets: [at(2)] }],
  ['rooks', planPeaceful, { rooks: [at(0), at(1)] }],
])('%s is stopped by a signal that is aborted already', (_name, plan, problem) => {
  expect(plan(problem, { signal: AbortSignal.abort() })).toMatchObject(ABORTED);
  expect(plan(problem, { signal: new AbortController().signal }).status).toBe('solved');
});

describe('a long search', () => {
  const SIDE = 700;
  const last = SIDE - 1;
  const size = { width: SIDE, height: SIDE };
  const corners = { start: at(0), goal: at(last, last) };
  const costs = matrixOf(SIDE, SIDE, (x, y) => 1 + ((x * 7 + y * 13) % 5));
  const costly = { ...corners, grid: createGrid({ costs }) };
  const opensAt = matrixOf(SIDE, SIDE, (x, y) => (x === last - 5 ? 5000 + y : 0));
  const opening = { start: at(0), goal: [at(last, last), at(last)], grid: createGrid({ opensAt }) };
  const closures = Array.from({ length: SIDE }, (_, y) => ({
    x: last - 5,
    y,
    from: 0,
    until: 5000,
  }));
  const shut = { ...corners, grid: createGrid({ ...size, closures }) };
  const crowd = {
    grid: { width: 40, height: 40 },
    pieces: matrixOf(9, 9, at).flat(),
    targets: matrixOf(27, 3, (x, y) => at(9 + x, 30 + y)).flat(),
  };

  test.each([
    ['for a path', findPath, costly],
    ['for the fewest turns', findPath, { ...costly, fewestTurns: true }],
    ['for a path with turns', findPath, { ...costly, turnCost: 1, closest: true }],
    ['for a field', flowField, costly],
    ['for a range', reachableCells, costly],
    ['among opening times', planRoute, opening],
    ['among closures', planRoute, shut],
    ['for a route with turns', planRoute, { ...shut, turnTicks: 1 }],
    ['for arrivals among opening times', arrivalTimes, opening],
    ['for arrivals among closures', arrivalTimes, shut],
    ['for the fewest moves', planFormation, crowd],
    ['for the fewest ticks', planFormation, { ...crowd, minimize: 'ticks' }],
  ])('%s ends at the report in which it is aborted', (_name, plan, problem) => {
    const controller = new AbortController();
    let reports = 0;
    const onProgress = () => {
      reports++;
      controller.abort();
    };
    expect(plan(problem, { signal: controller.signal, onProgress })).toMatchObject(ABORTED);
    expect(reports).toBe(1);
  });

  test.each([
    ['slow ground', costly],
    [
      'turning',
      {
        ...corners,
        grid: { walls: matrixOf(SIDE, SIDE, (x, y) => x === 3 && y > 1) },
        start: at(0, last),
        turnTicks: 1,
      },
    ],
  ])(
    "for a route's estimate over %s is stopped too, and leaves the grid fit for use",
    (_, problem) => {
      const kept = { ...problem, grid: createGrid(problem.grid) };
      let looks = 0;
      const signal = {
        get aborted() {
          return ++looks > 6;
        },
      };
      expect(planRoute(kept, { signal })).toMatchObject(ABORTED);
      const fresh = { ...kept, grid: kept.grid.toJSON() };
      expect(planRoute(kept).arrival).toBe(planRoute(fresh).arrival);
    },
  );
});
