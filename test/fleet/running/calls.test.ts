import { readFileSync } from 'node:fs';
import { createFleet } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { floorOf } from '../mazes.js';
import { at } from './referee.js';
import { runUntil } from './worlds.js';

const cellsOf = (fleet) => new Map(fleet.ids.map((id) => [id, fleet.position(id)]));

describe('calls', () => {
  const spec = {
    grid: { walls: ['...', '.#.'] },
    movers: [{ start: at(0, 0), goal: at(2, 1) }, { start: at(2, 0) }],
  };

  test('the same ones, with the same seed, give the same moves', () => {
    const run = (seed) => {
      const random = seeded(1);
      const cells = floorOf(Array(8).fill('........'));
      const movers = cells.slice(0, 30).map((start) => ({ start, goal: random.pick(cells) }));
      const fleet = createFleet({ grid: { width: 8, height: 8 }, movers }, { seed });
      while (fleet.tick < 20) fleet.step();
      return cellsOf(fleet);
    };
    expect(run(5)).toEqual(run(5));
    expect(run(5)).not.toEqual(run(6));
  });

  test('ids are never used again, even after a save', () => {
    const fleet = createFleet(spec, { effort: 'best', seed: 4 });
    fleet.step();
    fleet.remove(1);
    const resumed = createFleet(structuredClone(fleet.toJSON()));
    expect(resumed.toJSON()).toEqual({ ...fleet.toJSON(), tick: 1, effort: 'best', seed: 4 });
    expect(resumed.add({ start: at(0, 1) })).toBe(2);
    expect(resumed.ids).toEqual([0, 2]);
  });

  test.each([
    [(fleet) => fleet.add({ start: at(2, 0) }), 'mover 1 is on (x 2, y 0)'],
    [(fleet) => fleet.add({ start: at(1, 1) }), 'is a wall'],
    [(fleet) => fleet.add({ start: at(1, 0), goal: at(9, 9) }), 'mover.goal'],
    [
      (fleet) => fleet.setGrid({ walls: ['..#', '...'] }),
      'mover 1 is on (x 2, y 0), which would be a wall',
    ],
    [(fleet) => fleet.setGrid({ walls: ['...'] }), 'the goal of mover 0'],
    [
      (fleet) =>
        fleet.setGrid({
          costs: [
            [1, 1.5, 1],
            [1, 1, 1],
          ],
        }),
      'grid.costs[0][1]',
    ],
    [
      (fleet) => fleet.setGrid({ ...spec.grid, obstacles: [{ path: [at(1, 0)] }] }),
      'grid.obstacles',
    ],
    [(fleet) => fleet.step({ held: [0, 7] }), 'options.held[1]: there is no mover 7'],
    [(fleet) => fleet.step({ hold: [0] }), 'hold'],
    [(fleet) => fleet.setGoal(0, at(-1, 0)), 'goal'],
    [(fleet) => fleet.remove('0'), 'whole number'],
    [(fleet) => fleet.setErrands(0, [{ goal: at(0, 1) }, { goal: [] }]), 'errands[1].goal'],
    [(fleet) => fleet.setErrands(0, [{ goal: at(0, 1), dwell: -1 }]), 'errands[0].dwell'],
    [(fleet) => fleet.setErrands(0, [{ goal: at(0, 1), wait: 1 }]), 'unknown key "wait"'],
    [(fleet) => fleet.addJob([]), 'at least one errand'],
    [(fleet) => fleet.setHome(0, at(3, 0)), 'home'],
    [(fleet) => fleet.add({ start: at(1, 0), pace: 0 }), 'mover.pace'],
    [(fleet) => fleet.add({ start: at(1, 0), forbidden: [at(7, 7)] }), 'mover.forbidden[0]'],
  ])('one that is refused changes nothing: %#', (call, words) => {
    const fleet = createFleet(spec);
    const before = fleet.toJSON();
    expect(() => call(fleet)).toThrow(words);
    expect(fleet.toJSON()).toEqual(before);
  });

  test.each([
    [(save) => delete save.tick, 'tick'],
    [(save) => delete save.nextId, 'nextId'],
    [(save) => (save.nextId = 1), 'not below nextId'],
    [(save) => (save.movers[1].id = 0), 'ids must rise'],
    [(save) => (save.movers[1].start = at(0, 0)), 'movers[1].start'],
    [(save) => (save.movers[1].start = at(1, 1)), 'is a wall'],
    [(save) => (save.effort = 'most'), 'effort'],
    [(save) => (save.version = 99), 'version'],
    [(save) => save.grid.walls.pop(), 'grid'],
  ])('a damaged save is refused with its cause: %#', (damage, words) => {
    const save = createFleet(spec).toJSON();
    damage(save);
    expect(() => createFleet(save)).toThrow(words);
  });
});

test('a problem for planFleet will do, and ids may come in any iterable', () => {
  const movers = [{ start: at(0, 0), goal: at(1, 0), name: 'Ada' }];
  const fleet = createFleet({
    kind: 'fleet',
    version: 1,
    minimize: 'ticks',
    grid: { walls: ['..'] },
    movers,
  } as never);
  expect(fleet.step({ held: new Set([0]) }).arrived).toEqual([]);
  expect([fleet.name(0), fleet.moverAt(at(0, 0)), fleet.moverAt(at(1, 0))]).toEqual([
    'Ada',
    0,
    undefined,
  ]);
  expect(() => createFleet({ kind: 'route', grid: fleet.grid, movers } as never)).toThrow('kind');
});

describe('saves', () => {
  const busy = () => {
    const movers = [
      { start: at(0, 0), pace: 2, home: at(0, 1) },
      { start: at(1, 0), forbidden: [at(0, 1)] },
    ];
    const fleet = createFleet(
      { grid: { width: 6, height: 2 }, turnTicks: 1, following: false, movers },
      { commit: 3, effort: 2 },
    );
    fleet.setErrands(0, [{ goal: [at(4, 0), at(5, 1)], dwell: 2 }]);
    fleet.addJob([{ goal: at(2, 0) }, { goal: at(5, 0), within: 1 }]);
    fleet.addJob([{ goal: at(0, 0) }]);
    fleet.step();
    fleet.step();
    return fleet;
  };

  test('one of the first release opens whole, and is written as it was', () => {
    const text = readFileSync('test/fixtures/running-9603912.json', 'utf8');
    const fleet = createFleet(JSON.parse(text));
    expect(JSON.stringify(fleet)).toBe(JSON.stringify(JSON.parse(text)));
    while (fleet.tick < 30) fleet.step();
    expect(fleet.ids.map((id) => fleet.goal(id))).toEqual([undefined, at(1, 1), undefined]);
  });

  test('a step under way goes on where it was', () => {
    const fleet = createFleet({
      grid: { costs: [[1, 9]] },
      movers: [{ start: at(0, 0), goal: at(1, 0) }],
    });
    while (fleet.tick < 6) fleet.step({ held: fleet.tick === 2 ? [0] : [] });
    const resumed = createFleet(JSON.parse(JSON.stringify(fleet)));
    expect([resumed.ahead(0), resumed.progress(0), runUntil(resumed, 0, 20)]).toEqual([
      [at(1, 0)],
      5 / 9,
      10,
    ]);
  });

  test('a fleet at the last tick refuses to step, and its save still opens', () => {
    const fleet = createFleet({
      ...createFleet({
        grid: { costs: [[1, 9]] },
        movers: [{ start: at(0, 0), goal: at(1, 0) }],
      }).toJSON(),
      tick: 1e15 - 1,
    });
    fleet.step();
    expect(() => fleet.step()).toThrow(expect.objectContaining({ code: 'too-large' }));
    expect(createFleet(fleet.toJSON()).toJSON()).toEqual(fleet.toJSON());
  });

  test.each([
    [
      (save) => (save.movers[1].moves[0].to = at(0, 1)),
      'movers[1].moves[0]: the mover cannot make this move',
    ],
    [(save) => (save.movers[1].moves[0].end = 1), 'movers[1].moves[0].end'],
    [
      (save) => save.movers.push({ id: save.nextId++, start: save.movers[1].moves[0].to }),
      'would meet mover 2',
    ],
    [(save) => (save.movers[0].done = 7), 'movers[0].done'],
    [(save) => (save.movers[0].goal = at(0, 0)), 'not both'],
    [(save) => (save.jobs[0].mover = 9), 'there is no mover 9'],
    [(save) => (save.jobs[1].mover = 1), 'mover 1 has other errands'],
    [(save) => (save.jobs[0].reached = 2), 'jobs[0].reached'],
    [(save) => (save.nextJob = 1), 'not below nextJob'],
    [(save) => (save.commit = -1), 'commit'],
  ])('a damaged one is refused with its cause: %#', (damage, words) => {
    const save = busy().toJSON();
    damage(save);
    expect(() => createFleet(save)).toThrow(words);
  });
});
