import { expect, test } from 'vitest';
import { gridmoves } from '../support/cli.js';
import { answer, at } from './fixtures.js';

const text = JSON.stringify;
const check = (problem: object, result: object) =>
  gridmoves(['verify', text(problem), text(result)]);
const lateBy = (ticks: number) => [
  {
    start: at(0, 0),
    startTime: 0,
    legs: [
      { kind: 'wait', ticks },
      { kind: 'move', dx: 1, dy: 0, steps: 3 },
    ],
  },
];

const grid = { walls: ['....'] };
const ROUTE = { kind: 'route', grid, start: at(0, 0), goal: at(3, 0) };
const FLEET = { kind: 'fleet', grid, movers: [{ start: at(0, 0), goal: at(3, 0) }] };

test('a false claim to be the best exits with 1', () => {
  const late = { kind: 'route', status: 'solved', arrival: 103, tracks: lateBy(100) };
  expect(answer(['verify', text(ROUTE), text(late)])).toEqual([1, 'refuted']);
  expect(check(ROUTE, late).stdout).toMatch(/^Refuted: .*not optimal.*\nArrival: 103\n$/);
});

test('a stopped result exits with 3', () => {
  const stopped = { kind: 'route', status: 'stopped', reason: 'max-states', message: 'No more.' };
  expect(answer(['verify', text(ROUTE), text(stopped)])).toEqual([3, 'stopped']);
});

test("another planner's plan claims nothing, and its cost is printed", () => {
  const input = '0:(0,0),\n1:(0,0),\n2:(1,0),\n3:(2,0),\n4:(3,0),';
  for (const flags of [[], ['--kind', 'route']]) {
    const { status, stdout } = gridmoves(['verify', text(ROUTE), '-', ...flags], { input });
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Valid: .*\nArrival: 4\n$/)]);
  }
});

test('a feasible plan need not be the best, and its bound is not vouched for', () => {
  const figures = { sumOfCosts: 5, ticks: 5, lowerBound: 3 };
  const result = { kind: 'fleet', status: 'feasible', ...figures, tracks: lateBy(2) };
  const { status, stdout } = check(FLEET, result);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Valid: .*\nThe bound of 3 was not checked.\nSum of costs: 5 /);
});

test('an impossible that is too large to search is not called confirmed', () => {
  const closures = [{ x: 1, y: 0, from: 0, until: 9, every: 10 }];
  const huge = { width: 2049, height: 2048, closures: [...closures, { ...closures[0], x: 3 }] };
  const result = { kind: 'route', status: 'impossible', reason: 'cut-off', message: 'No way.' };
  expect(check({ ...ROUTE, grid: huge }, result).stdout).toMatch(/^Unproved: .*not checked/);
});
