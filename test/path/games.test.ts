import {
  createGrid,
  findPath,
  flowField,
  hasLineOfSight,
  openFlowField,
  pathCells,
  planFormation,
  planRoute,
  prepareGrid,
  type Progress,
  reachableCells,
  withBarriers,
  withCosts,
  withRules,
  withWalls,
} from 'gridmoves';
import { describe, expect, it } from 'vitest';
import { errorOf } from '../support/errors.js';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { expectBest, MODES, randomCell, randomFreeCell, randomGround, turnsOf } from './support.js';

const at = (x: number, y = 0) => ({ x, y });
const ledge = { from: at(1), to: at(0) };
const jump = { from: at(0), to: at(3), cost: 2 };
const line = { width: 4, height: 1 };
const square = { width: 3, height: 3 };

describe('barriers and links in a grid', () => {
  const spec = { ...line, barriers: [ledge], links: [jump, { from: at(2), to: at(2) }] };

  it('are written back, each barrier once, and only if there are any', () => {
    expect(createGrid({ ...spec, barriers: [ledge, ledge] }).toJSON()).toStrictEqual(spec);
    expect(createGrid({ ...line, barriers: [], links: [] }).toJSON()).toStrictEqual(line);
  });

  it('outlive every change, and a link is shut only while an end is a wall', () => {
    const shut = withWalls(prepareGrid(spec), { add: [at(3)] });
    expect(flowField({ grid: shut.toJSON(), goal: at(3) }).count).toBe(0);
    const open = withCosts(withRules(withWalls(shut, { remove: [at(3)] }), {}), []);
    expect(withBarriers(open, {}).toJSON()).toStrictEqual(spec);
    expect(findPath({ grid: open, start: at(0), goal: at(3) })).toMatchObject({
      cost: 2,
      waypoints: [at(0), { ...at(3), link: 0 }],
    });
  });

  it('are named when they cut a goal off', () => {
    expect(findPath({ grid: spec, start: at(2), goal: at(0), closest: true })).toMatchObject({
      message: 'Walls and barriers cut the start off from the goal.',
      closest: { waypoints: [at(2), at(1)] },
    });
  });

  it('let a long search into a pocket that only a link enters', () => {
    const walls = matrixOf(200, 200, (x, y) => Math.max(Math.abs(x - 5), Math.abs(y - 5)) === 1);
    const links = [{ from: at(199, 199), to: at(5, 5), cost: 1000 }];
    const trip = { start: at(0), goal: at(5, 5) };
    expect(findPath({ grid: { walls, links }, ...trip })).toHaveProperty('cost', 398 + 1000);
  });

  it('keep their mark in pathCells', () => {
    const exit = { ...at(5, 3), link: 2 };
    expect(pathCells([at(0), at(1), exit, at(7, 3)])).toStrictEqual([
      at(0),
      at(1),
      exit,
      at(6, 3),
      at(7, 3),
    ]);
  });

  it.each([
    [{ barriers: [{ from: at(0), to: at(1, 1) }] }, 'barriers[0]'],
    [{ barriers: [{ from: at(0), to: at(0) }] }, 'barriers[0]'],
    [{ barriers: [{ from: at(2), to: at(0, 1) }] }, 'barriers[0]'],
    [{ barriers: [ledge, { from: at(2), to: at(3) }] }, 'barriers[1].to'],
    [{ barriers: [{ ...ledge, cost: 1 }] }, 'barriers[0].cost'],
    [{ barriers: ledge }, 'barriers'],
    [{ links: [{ to: at(0) }] }, 'links[0].from'],
    ...[0, -1, NaN, Infinity, '2', null].map((cost) => [
      { links: [{ ...ledge, cost }] },
      'links[0].cost',
    ]),
  ])('refuses %j', (parts, path) => {
    const error = errorOf(() => createGrid({ ...square, ...(parts as object) }));
    expect(error).toMatchObject({ code: 'invalid-input', path });
  });

  it.each(['barriers', 'links'])('%s are refused by all that cannot honour them', (key) => {
    const grid = { ...square, [key]: [ledge] };
    const trip = { grid, start: at(0), goal: at(1) };
    for (const call of [
      () => planFormation({ grid, pieces: [], targets: [] }),
      () => planRoute({ ...trip, wait: false }),
      () => findPath({ ...trip, size: 2 }),
      () => reachableCells({ grid, start: at(0), size: 2 }),
      () => flowField({ grid, goal: at(0), size: 2 }),
      () => prepareGrid(grid, { size: 2 }),
      () => hasLineOfSight(grid, at(0), at(1), { size: 2 }),
    ]) {
      expect(errorOf(call)).toMatchObject({ code: 'unsupported', path: `grid.${key}` });
    }
  });
});

describe('withCosts and withBarriers', () => {
  it('change the next query and leave the old grid as it was', () => {
    const before = prepareGrid({ ...line, costs: [[1, 2, 1, 1]] });
    const costOn = (grid: typeof before) => findPath({ grid, start: at(3), goal: at(0) });
    const cheap = withCosts(before, [
      { ...at(1), cost: 9 },
      { ...at(1), cost: 0.5 },
    ]);
    const barred = withBarriers(before, { add: [ledge] });
    expect([cheap, barred, before].map(costOn)).toMatchObject([
      { cost: 2.5 },
      { status: 'impossible' },
      { cost: 4 },
    ]);
  });

  it('leave no trace of a change that is undone', () => {
    const changed = withCosts(withBarriers(line, { add: [ledge] }), [{ ...at(1), cost: 3 }]);
    const undone = withCosts(withBarriers(changed, { remove: [ledge] }), [{ ...at(1), cost: 1 }]);
    expect(undone.toJSON()).toStrictEqual(line);
  });

  it.each([
    [() => withCosts(line, [{ ...at(1), cost: 0 }]), 'changes[0].cost'],
    [() => withCosts(line, [{ ...at(4), cost: 1 }]), 'changes[0]'],
    [() => withCosts(line, { ...at(1), cost: 1 } as never), 'changes'],
    [() => withBarriers(line, { add: [jump] }), 'changes.add[0].cost'],
    [() => withBarriers(line, { add: [ledge], remove: [ledge] }), 'changes.remove[0]'],
  ])('refuse bad changes (%#)', (call, path) => expect(errorOf(call).path).toBe(path));
});

describe('size', () => {
  const grid = { walls: ['...', '...', '..#'] };

  it.each([
    [at(1, 1), 2, 'covers the wall at (x 2, y 2)'],
    [at(2), 2, 'sticks out'],
    [at(0), 1e9, 'sticks out'],
    [at(0), 0, 'a whole number, 1 or more'],
  ])('refuses the start %j for size %i', (start, size, words) => {
    expect(errorOf(() => findPath({ grid, start, goal: at(0), size })).message).toContain(words);
  });

  it('says when the mover does not fit on the goal, however large it is', () => {
    expect(findPath({ grid, start: at(0), goal: at(1, 1), size: 2 })).toMatchObject({
      message: 'A mover of size 2 does not fit on the goal.',
    });
    expect(flowField({ grid, goal: at(0), size: 1e300 }).count).toBe(0);
  });

  it('stays right over more sizes than a grid keeps', () => {
    const open = createGrid({ width: 40, height: 40 });
    for (let size = 1; size <= 40; size++) {
      expect(flowField({ grid: open, goal: at(0), size }).count).toBe((41 - size) ** 2);
    }
  });
});

describe('turns', () => {
  it.each([1, 2])('a staircase is straightened unasked, to a goal that costs %i', (last) => {
    const costs = matrixOf(5, 4, (x, y) => (x + y === 7 ? last : 1));
    const grid = { walls: ['.....', '#....', '.#...', '###..'], costs };
    const result = findPath({ grid, start: at(0), goal: at(4, 3) });
    expect('waypoints' in result && turnsOf(result.waypoints)).toBe(1);
  });

  it('are never bought at a cost of 1 in 10^8, nor lost to an overflow', () => {
    const big = 1e8;
    const costs = [
      [1, big, big + 1],
      [big + 1, big, big],
      [big + 1, big + 1, big],
    ];
    const trip = { start: at(0), goal: at(2, 2), fewestTurns: true };
    expect(findPath({ grid: { costs }, ...trip })).toHaveProperty('cost', 4 * big);
    const huge = matrixOf(3, 3, (x) => (x > 0 ? 1e308 : 1));
    expect(findPath({ grid: { costs: huge }, ...trip })).toHaveProperty('reason', 'cost-overflow');
  });
});

describe('flowField', () => {
  const grid = { walls: ['.#..'], links: [jump] };

  it('offers what reachableCells does', () => {
    const both = [
      flowField({ grid: line, goal: at(1) }),
      reachableCells({ grid: line, start: at(1) }),
    ];
    for (const range of both) {
      if (range.status !== 'solved') expect.fail(range.message);
      expect(JSON.stringify(range)).toBe('{"status":"solved","count":4,"costs":[[1,0,1,2]]}');
      expect(range.cells()[3]).toEqual({ ...at(3), cost: 2 });
    }
  });

  it('works from a transferred buffer, and says so where it came from', () => {
    const field = flowField({ grid, goal: at(2) });
    const opened = openFlowField(structuredClone(field.buffer, { transfer: [field.buffer] }));
    expect(opened.toJSON()).toEqual({ status: 'solved', count: 3, costs: [[3, -1, 0, 1]] });
    expect([opened.next(at(0)), opened.linkAt(at(0))]).toStrictEqual([at(3), 0]);
    expect(errorOf(() => field.at(at(0))).message).toContain('transferred');
    for (const bad of [
      field.buffer,
      opened.buffer.slice(0, -1),
      new ArrayBuffer(64),
      opened,
      null,
    ]) {
      expect(errorOf(() => openFlowField(bad as never)).path).toBe('buffer');
    }
  });

  it.each(['never', 'always'] as const)('keeps to its budget, diagonals %s', (diagonals) => {
    const problem = { grid: createGrid({ width: 300, height: 300 }), goal: at(0), diagonals };
    expect(flowField(problem, { maxStates: 89_999 })).toHaveProperty('reason', 'max-states');
    expect(flowField(problem, { timeLimit: 0 })).toHaveProperty('reason', 'time-limit');
    const reports: Progress[] = [];
    const onProgress = (progress: Progress) => {
      reports.push(progress);
      flowField({ ...problem, goal: at(7, 7) });
    };
    const field = flowField(problem, { maxStates: 90_000, onProgress });
    expect(JSON.stringify(field)).toBe(JSON.stringify(flowField(problem)));
    expect(reports).toEqual([{ phase: 'searching', done: 65536 }]);
  });

  it.each([
    [{ start: at(-1) }, 'invalid-input', 'start'],
    [{ goal: [] }, 'invalid-input', 'goal'],
    [{ grid: { opensAt: [[0, 1]] } }, 'unsupported', 'grid.opensAt'],
    [{ grid: { costs: [[1e308, 1e308, 1]] } }, 'too-large', 'grid.costs'],
  ])('refuses %j', (change, code, path) => {
    const error = errorOf(() => flowField({ grid, goal: at(0), ...change }));
    expect(error).toMatchObject({ code, path });
  });
});

it('a field with `within` leads to the cells beside a tree, at the costs of findPath', () => {
  for (let seed = 0; seed < rounds(600); seed++) {
    const random = seeded(seed);
    const grid = randomGround(random, 12, random.chance(0.5));
    const goal = Array.from({ length: random.pick([1, 1, 12]) }, () => randomCell(random, grid));
    const start = randomFreeCell(random, grid);
    const within = random.pick([1, 1, 2, 9, 2 ** 40]);
    const problem = { grid, start, goal, within, diagonals: random.pick(MODES) };
    const path = flowField(problem).pathTo(start);
    expectBest(problem, path ? { status: 'solved', ...path } : { status: 'impossible' });
  }
});
