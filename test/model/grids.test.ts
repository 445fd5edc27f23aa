import { createGrid, findPath, planRoute, withRules } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const SIZE = { width: 3, height: 2 };
const at = (x: number, y = 0) => ({ x, y });

describe('createGrid', () => {
  test('reads every form of walls alike', () => {
    const forms = [
      { walls: ['.#.', '..#'] },
      {
        walls: [
          [false, true, false],
          [false, false, true],
        ],
      },
      {
        walls: [
          [0, 7, 0],
          [0, 0, 0.5],
        ],
      },
      { width: 3, walls: Uint8Array.of(0, 1, 0, 0, 0, 1) },
    ];
    for (const spec of forms)
      expect(createGrid(spec).toJSON()).toEqual({ ...SIZE, walls: ['.#.', '..#'] });
  });

  test('copies its input, and survives JSON whole', () => {
    const spec = {
      ...SIZE,
      walls: ['..#', '...'],
      opensAt: [
        [0, 1e15, 0],
        [2, 0, 0],
      ],
      costs: [
        [1, 2, 1],
        [3, 1, 1],
      ],
      closures: [
        { ...at(1), from: 2, until: 3, every: 5 },
        { ...at(0, 1), from: 4 },
      ],
      obstacles: [{ path: [at(0), at(1, 1)], startTime: 3, after: 'loop' }],
    };
    const original = structuredClone(spec);
    const grid = createGrid(spec);
    expect(spec).toEqual(original);
    spec.opensAt[0][1] = spec.closures[0].from = spec.obstacles[0].path[1].x = 0;
    expect(JSON.parse(JSON.stringify(grid))).toEqual(original);
    expect(Object.isFrozen(grid)).toBe(true);
  });

  test.each([
    [{}, 'width'],
    [{ width: 0, height: 1 }, 'width'],
    [{ ...SIZE, wals: [] }, 'wals'],
    [{ walls: ['..', '.'] }, 'walls[1]'],
    [{ walls: ['.x'] }, 'walls[0][1]'],
    [{ walls: [[0, -1]] }, 'walls[0][1]'],
    [{ width: 3, walls: ['..'] }, 'walls'],
    [{ opensAt: new Int32Array(4) }, 'width'],
    [{ width: 3, opensAt: new Int32Array(4) }, 'opensAt'],
    [{ opensAt: [[0, 0.5]] }, 'opensAt[0][1]'],
    [{ costs: [[1, 0]] }, 'costs[0][1]'],
    [{ costs: [[1, NaN]] }, 'costs[0][1]'],
    [{ ...SIZE, closures: [{ ...at(3), from: 0 }] }, 'closures[0]'],
    [{ ...SIZE, closures: [{ ...at(0), from: 5, until: 4 }] }, 'closures[0].until'],
    [{ ...SIZE, closures: [{ ...at(0), from: 5, every: 4 }] }, 'closures[0].every'],
    [{ ...SIZE, obstacles: [{ path: [] }] }, 'obstacles[0].path'],
    [{ ...SIZE, obstacles: [{ path: [at(0), at(2)] }] }, 'obstacles[0].path[1]'],
    [
      { ...SIZE, obstacles: [{ path: [at(0), at(1), at(2)], after: 'loop' }] },
      'obstacles[0].path[2]',
    ],
  ])('refuses %j at %s', (spec, path) => {
    expect(errorOf(() => createGrid(spec))).toMatchObject({ code: 'invalid-input', path });
  });

  test('refuses what passes a limit before allocating for it', () => {
    expect(errorOf(() => createGrid({ width: 1e5, height: 1e5 })).code).toBe('too-large');
    expect(errorOf(() => createGrid({ width: 2 ** 24 + 1, height: 1 })).code).toBe('too-large');
    expect(errorOf(() => createGrid({ opensAt: [[1e15 + 1]] })).code).toBe('too-large');
  });

  test('a spread copy of a grid is refused, not taken for an empty one', () => {
    const grid = { ...createGrid({ walls: ['.#.'] }) };
    expect(errorOf(() => findPath({ grid, start: at(0), goal: at(2) })).path).toBe('grid.width');
  });
});

test('withRules leaves the grid that it was given as it was', () => {
  const open = createGrid({ width: 3, height: 1 });
  const shut = withRules(open, { closures: [{ ...at(1), from: 0, until: 8 }] });
  const arrivalOn = (grid) => planRoute({ grid, start: at(0), goal: at(2) }).arrival;
  expect([shut, open, shut].map(arrivalOn)).toEqual([9, 2, 9]);
  expect(errorOf(() => withRules(open, { walls: ['...'] })).path).toBe('rules.walls');
});
