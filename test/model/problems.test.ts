import { positionAt, solve } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const at = (x: number, y = 0) => ({ x, y });
const grid = { walls: ['..#', '...'] };
const route = { kind: 'route', grid, start: at(0), goal: at(2, 1) };
const formation = { kind: 'formation', grid, pieces: [at(0)], targets: [at(1)] };

describe('solve', () => {
  test('hands each kind to its planner', () => {
    expect(solve(route).arrival).toBe(3);
    expect(solve({ ...route, kind: 'path' }).cost).toBe(3);
    expect(solve(formation).moves).toBe(1);
    expect(
      solve({ kind: 'peaceful', rooks: [at(0), at(1)], version: 1, $schema: 'any' }).moves,
    ).toBe(1);
  });

  test("takes a game's own tiles as cells, and gives back plain ones", () => {
    const start = new (class Tile {
      sprite = 'grass';
      get x() {
        return 0;
      }
      y = 0;
    })();
    expect(solve({ ...route, start }).tracks[0].start).toStrictEqual(at(0));
  });

  test.each([
    [null, '', 'invalid-input', /found null/],
    [{ ...route, kind: undefined }, 'kind', 'invalid-input', /"route"/],
    [{ ...route, kind: 'rout' }, 'kind', 'invalid-input', /did you mean "route"/],
    [{ ...route, starttime: 3 }, 'starttime', 'invalid-input', /did you mean "startTime"/],
    [{ ...route, version: 2, novelty: 1 }, 'version', 'unsupported', /newer/],
    [{ ...route, start: [0, 0] }, 'start', 'invalid-input', /which number is the row/],
    [{ ...route, start: at(2) }, 'start', 'invalid-input', /is a wall/],
    [{ ...route, goal: [at(0), at(3)] }, 'goal[1]', 'invalid-input', /off the grid/],
    [{ ...route, goal: [] }, 'goal', 'invalid-input', /at least one/],
    [{ ...route, startTime: 0.5 }, 'startTime', 'invalid-input', /whole number/],
    [{ ...route, wait: false, stay: true }, 'stay', 'invalid-input', /wait/],
    [
      { ...route, kind: 'path', grid: { opensAt: [[0, 1]] } },
      'grid.opensAt',
      'unsupported',
      /planRoute/,
    ],
    [{ ...formation, grid: { costs: [[1, 2]] } }, 'grid.costs', 'unsupported', /findPath/],
    [{ ...formation, pieces: [at(0), at(1), at(0)] }, 'pieces[2]', 'invalid-input', /pieces\[0\]/],
    [{ ...formation, targets: [at(2)] }, 'targets[0]', 'invalid-input', /is a wall/],
  ])('refuses bad problem %#, naming place and cause', (problem, path, code, message) => {
    const error = errorOf(() => solve(problem));
    expect(error).toMatchObject({ path, code });
    expect(error.message).toMatch(message);
  });

  test.each([{ maxStates: 0 }, { certificate: 'yes' }, { onProgress: 1 }, { maxstates: 5 }])(
    'refuses the options %j',
    (options) => {
      expect(errorOf(() => solve(route, options)).path).toBe(`options.${Object.keys(options)[0]}`);
    },
  );

  test('control characters in the input do not reach a message', () => {
    expect(errorOf(() => solve({ ...route, '\u001b[2J': 1 })).message).not.toContain('\u001b');
  });
});

describe('positionAt', () => {
  const track = {
    start: at(1, 1),
    startTime: 10,
    legs: [
      { kind: 'move', dx: 1, dy: 0, steps: 2, ticksPerStep: 3 },
      { kind: 'wait', ticks: 4 },
      { kind: 'bounce', dx: 0, dy: -1, times: 1e12 },
      { kind: 'move', dx: -1, dy: 1, steps: 1 },
    ],
  };

  test.each([
    [-5, at(1, 1)],
    [12, at(1, 1)],
    [13, at(2, 1)],
    [20, at(3, 1)],
    [21, at(3, 0)],
    [1e12, at(3, 1)],
    [1e12 + 1, at(3, 0)],
    [2e12 + 21, at(2, 2)],
    [Infinity, at(2, 2)],
  ])('at tick %d', (tick, cell) => {
    expect(positionAt(track, tick)).toEqual(cell);
  });

  test('refuses a fractional tick and a malformed leg', () => {
    expect(errorOf(() => positionAt(track, 1.5)).path).toBe('tick');
    const legs = [{ kind: 'move', dx: 2, dy: 0, steps: 1 }];
    expect(errorOf(() => positionAt({ ...track, legs }, 0)).path).toBe('track.legs[0].dx');
  });
});
