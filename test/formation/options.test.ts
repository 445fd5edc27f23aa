import { createGrid, planFormation } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { block, drawn } from './boards.js';

const crowd = {
  grid: createGrid({ width: 40, height: 40 }),
  pieces: block(0, 0, 10, 10),
  targets: block(18, 30, 20, 5),
};

describe.each(['moves', 'ticks'] as const)('fewest %s', (minimize) => {
  const problem = { ...crowd, minimize };

  test('onProgress counts up within each phase, and changes nothing', () => {
    const reports = [];
    const result = planFormation(problem, { onProgress: (progress) => reports.push(progress) });
    expect(result).toEqual(planFormation(problem));
    reports.forEach(({ phase, done, total }, i) => {
      expect(done).toBeGreaterThanOrEqual(
        reports[i - 1]?.phase === phase ? reports[i - 1].done : 0,
      );
      expect(done).toBeLessThanOrEqual(total);
    });
    expect(reports).toContainEqual({ phase: 'Finding the fewest moves', done: 100, total: 100 });
    expect(reports.at(-1).done).toBe(reports.at(-1).total);
    expect(reports.some(({ phase }) => /^Trying \d+ ticks$/.test(phase))).toBe(
      minimize === 'ticks',
    );
  });

  test('onProgress may cancel by throwing, or plan on the same grid', () => {
    const expected = planFormation(problem);
    let calls = 0;
    const cancel = () => {
      if (++calls === 8) throw new Error('cancelled');
    };
    expect(() => planFormation(problem, { onProgress: cancel })).toThrow('cancelled');
    const other = { ...problem, pieces: block(39, 0, 1, 2) };
    expect(planFormation(problem, { onProgress: () => planFormation(other) })).toEqual(expected);
  });

  test('under any maxStates the answer is the same plan or `stopped`', () => {
    const expected = planFormation(problem, { maxStates: Infinity });
    const statuses = [];
    for (let maxStates = 1; maxStates < 2e6; maxStates *= 2) {
      const result = planFormation(problem, { maxStates });
      statuses.push(result.status);
      if (result.status === 'solved') expect(result).toEqual(expected);
      else {
        expect(result).toMatchObject({
          kind: 'formation',
          status: 'stopped',
          reason: 'max-states',
        });
        expect(result.message).toContain('maxStates');
      }
    }
    expect(statuses.join(' ')).toMatch(/^(stopped )+solved( solved)*$/);
  });

  test('impossibility is proved under any maxStates', () => {
    const result = planFormation({ ...drawn('o..#..x'), minimize }, { maxStates: 1 });
    expect(result.status).toBe('impossible');
  });
});

describe('bad input', () => {
  const good = drawn('o.#', '..x');
  const at = (x: number, y: number) => ({ x, y });
  const withGrid = (more: object) => ({ grid: { ...good.grid, ...more } });

  test.each([
    ['a piece in a wall', { pieces: [at(2, 0)] }, 'pieces[0]', /wall/],
    ['a target in a wall', { targets: [at(0, 0), at(2, 0)] }, 'targets[1]', /wall/],
    ['a piece off the grid', { pieces: [at(3, 0)] }, 'pieces[0]', /off the grid/],
    ['two pieces on a cell', { pieces: [at(0, 0), at(0, 0)] }, 'pieces[1]', /pieces\[0\]/],
    ['two targets on a cell', { targets: [at(1, 1), at(1, 1)] }, 'targets[1]', /targets\[0\]/],
    ['a fractional cell', { pieces: [at(0.5, 0)] }, 'pieces[0].x', /whole number/],
    ['a bare pair', { pieces: [[0, 0]] }, 'pieces[0]', /which number is the row/],
    ['no targets', { targets: undefined }, 'targets', /list of cells/],
    ['an unknown objective', { minimize: 'time' }, 'minimize', /ticks/],
    ['an unknown key', { diagonals: 'always' }, 'diagonals', /unknown/i],
  ])('%s', (_, change, path, cause) => {
    const error = errorOf(() => planFormation({ ...good, ...change } as never));
    expect(error).toMatchObject({ code: 'invalid-input', path });
    expect(error.message).toMatch(cause);
  });

  test.each([
    ['opensAt', [0, 1].map(() => [0, 3, 0]), /planRoute/],
    ['closures', [{ x: 1, y: 0, from: 2 }], /planRoute/],
    ['obstacles', [{ path: [at(1, 0)] }], /planRoute/],
    ['costs', [0, 1].map(() => [1, 2, 1]), /findPath|planRoute/],
  ])('a grid with %s is refused, not ignored', (key, value, planner) => {
    const error = errorOf(() => planFormation({ ...good, ...withGrid({ [key]: value }) }));
    expect(error.code).toBe('unsupported');
    expect(error.message).toMatch(planner);
  });

  test.each([{ maxStates: 0 }, { onProgress: true }, { certificate: 1 }])(
    'options %j',
    (options) => {
      const { path } = errorOf(() => planFormation(good, options as never));
      expect(path).toBe(`options.${Object.keys(options)[0]}`);
    },
  );
});
