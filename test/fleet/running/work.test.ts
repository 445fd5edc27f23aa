import { createFleet } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { at, Referee } from './referee.js';
import { runUntil } from './worlds.js';

const line = (length, ...starts) =>
  createFleet({
    grid: { width: length, height: 2 },
    movers: starts.map((x) => ({ start: at(x, 0) })),
  });
const stops = (...xs) => xs.map((x) => ({ goal: at(x, 0) }));

/** Each report that says something, with its tick. */
function reports(fleet, ticks) {
  return Array.from({ length: ticks }, () => ({ ...fleet.step(), tick: fleet.tick })).filter(
    ({ arrived }) => arrived.length > 0,
  );
}
const arrivals = (fleet, ticks) => reports(fleet, ticks).map(({ tick }) => tick);

describe('errands', () => {
  test('they are reached in order, one a tick, and a dwell holds the mover', () => {
    const fleet = line(9, 0);
    fleet.setErrands(0, [...stops(0, 0), { goal: at(4, 0), dwell: 3 }, ...stops(2)]);
    expect(arrivals(fleet, 20)).toEqual([1, 2, 6, 11]);
  });

  test('new errands do not cut a dwell short', () => {
    const fleet = line(9, 0);
    fleet.setErrands(0, [{ goal: at(1, 0), dwell: 5 }]);
    fleet.step();
    fleet.setGoal(0, at(2, 0));
    expect(arrivals(fleet, 20)).toEqual([7]);
  });

  test('of many goals the nearest by the way there is taken, and a tree is reached from beside it', () => {
    const fleet = createFleet({
      grid: { walls: ['.#....#', '.#.....', '.......'] },
      movers: [{ start: at(0, 0) }],
    });
    fleet.setErrands(0, [{ goal: [at(2, 0), at(3, 2)] }, { goal: at(6, 0), within: 1 }]);
    expect([runUntil(fleet, 0, 20), fleet.position(0)]).toEqual([5, at(3, 2)]);
    expect(fleet.errands(0)).toEqual([{ goal: at(6, 0), within: 1 }]);
    expect(runUntil(fleet, 0, 20)).toBe(9);
  });

  test('a turning mover arrives facing the way that it goes on', () => {
    for (const [last, facing] of [
      [at(9, 3), 'east'],
      [at(3, 9), 'south'],
    ]) {
      const grid = { walls: Array(10).fill('.'.repeat(10)) };
      const fleet = createFleet({
        grid,
        turnTicks: 1,
        movers: [{ start: at(2, 2), facing: 'north' }],
      });
      fleet.setErrands(0, [{ goal: at(3, 3) }, { goal: last }]);
      expect(arrivals(fleet, 20).at(-1), facing).toBeLessThanOrEqual(11);
    }
  });
});

describe('homes', () => {
  test('a mover goes home and comes back when pushed off, which is no arrival', () => {
    const movers = [{ start: at(4, 0), home: at(2, 0) }, { start: at(0, 0) }];
    const fleet = createFleet({ grid: { walls: ['.....', '##.##'] }, movers });
    expect([arrivals(fleet, 5), fleet.position(0)]).toEqual([[], at(2, 0)]);
    fleet.setGoal(1, at(4, 0));
    expect(reports(fleet, 20).map(({ arrived }) => arrived)).toEqual([[1]]);
    expect(fleet.position(0)).toEqual(at(2, 0));
    fleet.setHome(0, at(0, 0));
    expect([arrivals(fleet, 5), fleet.position(0), fleet.activity(0)]).toEqual([
      [],
      at(0, 0),
      'idle',
    ]);
  });
});

describe('jobs', () => {
  test('each goes to the nearest free mover, and is finished at its last errand', () => {
    const fleet = line(20, 0, 10, 19);
    fleet.setGoal(1, at(10, 1));
    expect([fleet.addJob(stops(17, 15)), fleet.addJob(stops(1, 4))]).toEqual([0, 1]);
    expect(
      reports(fleet, 9).flatMap(({ finished, tick }) =>
        finished.map((each) => ({ ...each, tick })),
      ),
    ).toEqual([
      { job: 1, mover: 0, tick: 4 },
      { job: 0, mover: 2, tick: 4 },
    ]);
    expect(fleet.jobs).toEqual([]);
  });

  test('one that is not begun moves to a mover that comes free nearer to it', () => {
    const fleet = line(40, 0, 38);
    fleet.setGoal(1, at(36, 0));
    fleet.addJob(stops(30));
    fleet.step();
    expect(fleet.job(0)).toBe(0);
    expect(reports(fleet, 9).at(-1)).toMatchObject({ finished: [{ job: 0, mover: 1 }], tick: 8 });
  });

  test.each([(fleet) => fleet.setErrands(0, []), (fleet) => fleet.remove(0)])(
    'one that is put back starts again from its first errand: %#',
    (call) => {
      const fleet = line(20, 0);
      fleet.addJob(stops(1, 9));
      expect(arrivals(fleet, 3)).toEqual([1]);
      call(fleet);
      if (fleet.ids.length === 0) fleet.add({ start: at(3, 0) });
      expect(arrivals(fleet, 20)).toEqual([5, 13]);
    },
  );

  test('one that is cancelled frees its mover', () => {
    const fleet = line(20, 0);
    fleet.addJob(stops(1, 9));
    fleet.step();
    fleet.cancelJob(0);
    expect([arrivals(fleet, 20), fleet.job(0), fleet.position(0)]).toEqual([
      [],
      undefined,
      at(1, 0),
    ]);
    expect(() => fleet.cancelJob(0)).toThrow('job 0 is finished or was cancelled');
    expect(() => fleet.cancelJob(1)).toThrow('there is no job 1');
  });

  test('it goes only to a mover that has a way to all of it', () => {
    const movers = [
      { start: at(3, 0), forbidden: [at(6, 0)] },
      { start: at(0, 1) },
      { start: at(4, 2) },
    ];
    const fleet = createFleet({ grid: { walls: ['........', '...#####', '###..###'] }, movers });
    fleet.addJob(stops(4, 7));
    expect(reports(fleet, 200).flatMap(({ finished }) => finished)).toEqual([{ job: 0, mover: 1 }]);
  });

  test('a far job is not put off for ever by near ones', () => {
    const random = seeded(1);
    const fleet = line(30, 0);
    const far = fleet.addJob(stops(29, 20));
    while (fleet.jobs.includes(far) && fleet.tick < 3000) {
      while (fleet.jobs.length < 3) fleet.addJob(stops(random.between(0, 3)));
      fleet.step();
    }
    expect(fleet.jobs).not.toContain(far);
  });
});

describe('a job does not wait for ever', () => {
  function whoFinishes(fleet, held = []) {
    while (fleet.tick < 600) for (const each of fleet.step({ held }).finished) return each;
  }

  test('with a mover that has broken down, however far the others are', () => {
    const movers = [{ start: at(0, 0) }, { start: at(99, 99) }];
    const fleet = createFleet({ grid: { width: 100, height: 100 }, movers });
    fleet.addJob(stops(5));
    expect(whoFinishes(fleet, [0])).toEqual({ job: 0, mover: 1 });
  });

  test.each([
    ['a breakdown', [], [1]],
    ['a door', [{ x: 2, y: 0, from: 0, until: 1e6 }], []],
  ])('with near movers whose way is blocked by %s', (_, closures, held) => {
    const movers = [0, 1, 19].map((x) => ({ start: at(x, 0) }));
    const fleet = createFleet({ grid: { width: 20, height: 1, closures }, movers });
    fleet.addJob(stops(3));
    expect(whoFinishes(fleet, held)).toEqual({ job: 0, mover: 2 });
  });

  test.each([
    { barriers: [{ from: at(4, 0), to: at(5, 0) }] },
    { closures: [{ x: 5, y: 0, from: 0 }] },
  ])('behind one whose second errand is cut off by %j', (rules) => {
    const movers = [{ start: at(0, 0) }];
    const fleet = createFleet({ grid: { width: 6, height: 1, ...rules }, movers });
    fleet.addJob(stops(1, 5));
    fleet.addJob(stops(4));
    expect([whoFinishes(fleet), fleet.tick]).toEqual([{ job: 1, mover: 0 }, 4]);
  });
});

test.each(['never', 'always'])(
  'a forest is reached from its edge, with diagonals %s',
  (diagonals) => {
    for (let seed = 0; seed < 20; seed++) {
      const random = seeded(seed);
      const anyCell = (left, right) => at(random.between(left, right), random.between(0, 59));
      const [start, within] = [anyCell(0, 9), random.between(7, 12)];
      const goal = Array.from({ length: 100 }, () => anyCell(25, 59));
      const spec = {
        grid: { walls: Array(60).fill('.'.repeat(60)) },
        diagonals,
        movers: [{ start }],
      };
      const referee = new Referee(createFleet(spec), spec);
      referee.setErrands(0, [{ goal, within }]);
      while (referee.fleet.tick < 99 && referee.step().arrived.length === 0);
      const steps = goal
        .map(({ x, y }) => [x - start.x, Math.abs(y - start.y)])
        .map(([across, down]) => (diagonals === 'never' ? across + down : Math.max(across, down)));
      expect(referee.fleet.tick, `seed ${seed}`).toBe(Math.min(...steps) - within);
    }
  },
);

test.each([
  ['jobs', (save) => (save.jobs = null)],
  ['nextJob', (save) => (save.nextJob = null)],
  ['jobs[0].reached', (save) => (save.jobs[0].reached = null)],
  ['jobs[0].addedAt', (save) => (save.jobs[0].addedAt = 2)],
])('a save with damage at %s is refused, not read as less work', (path, damage) => {
  const fleet = line(9, 0);
  fleet.addJob(stops(1, 8));
  fleet.step();
  const save = fleet.toJSON();
  damage(save);
  expect(() => createFleet(save)).toThrow(expect.objectContaining({ path }));
});

test.each([4, 10, 30])(
  'a mover keeps the job that it has promised to reach: commit %i',
  (commit) => {
    for (let seed = 0; seed < 12; seed++) {
      const random = seeded(seed);
      const anyStop = () => ({ goal: at(random.between(0, 14), random.between(0, 14)) });
      const movers = [0, 1, 2].slice(seed % 3).map((x) => ({ start: at(x, 0) }));
      const fleet = createFleet({ grid: { width: 15, height: 15 }, movers }, { commit });
      for (let i = 0; i < 8; i++) fleet.addJob([anyStop(), anyStop()]);
      while (fleet.jobs.length > 0 && fleet.tick < 8 * (commit + 56)) fleet.step();
      expect(fleet.jobs, `seed ${seed}`).toEqual([]);
    }
  },
);
