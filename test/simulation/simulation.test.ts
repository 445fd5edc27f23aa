import { createFleet, positionAt, verify, withBarriers, withWalls } from 'gridmoves';
import { createSimulation, formatStatistics, randomStarts } from 'gridmoves/simulation';
import { describe, expect, test } from 'vitest';
import { DelayDraws } from '../../src/simulation/delays.js';
import { Histogram } from '../../src/simulation/statistics.js';
import { errorOf } from '../support/errors.js';
import { matrixOf, rounds, seeded } from '../support/random.js';

const at = (x, y) => ({ x, y });
const moversOn = (...cells) => cells.map((start) => ({ start }));
const OPEN = { width: 7, height: 5 };

/** The jobs finished in so many ticks. */
function run(simulation, ticks) {
  return Array.from({ length: ticks }, () => simulation.step().finished).flat();
}

describe('statistics', () => {
  test('of one robot between two cells are those worked out by hand', () => {
    // Two steps for the first task, and then two turns and two steps for each.
    const simulation = createSimulation(
      { grid: { walls: ['...'] }, turnTicks: 1, movers: moversOn(at(0, 0)) },
      { work: { kind: 'tasks', tasks: [[at(2, 0)], [at(0, 0)]] } },
    );
    expect(run(simulation, 10).map(({ job }) => job)).toEqual([0, 1, 2]);
    const figures = simulation.statistics();
    expect(figures).toMatchObject({
      ticks: 10,
      jobsFinished: 3,
      jobsPerTick: 0.3,
      shares: { moving: 0.6, turning: 0.4, waiting: 0 },
      jobTicks: { mean: 10 / 3, p50: 4, max: 4 },
      waitTicks: { max: 0 },
      stranded: [],
    });
    expect(formatStatistics([figures])).toMatch(/^movers,ticks,jobsFinished,.*\n1,10,3,0.3,.*\n$/);
  });

  test('put each tick of waiting on its cell, and on its job', () => {
    const movers = [{ start: at(0, 0) }, { start: at(1, 0) }];
    const work = { kind: 'tasks', tasks: [[at(1, 0)], [at(3, 0)]], deal: 'roundrobin_fixed' };
    const simulation = createSimulation({ grid: { walls: ['....'] }, movers }, { work });
    for (let tick = 0; tick < 5; tick++) simulation.step({ held: [1] });
    run(simulation, 5);
    const { waitTicks, shares, jobsFinished } = simulation.statistics();
    expect([jobsFinished, shares.held]).toEqual([2, 5 / 20]);
    expect(waitTicks.max).toBeGreaterThanOrEqual(5);
    expect([...simulation.congestion].slice(0, 1)).toEqual([waitTicks.max]);
  });

  test('a percentile is the least value that so many do not exceed', () => {
    const histogram = new Histogram();
    for (let value = 200; value > 0; value--) histogram.add(value);
    expect(histogram.spread()).toEqual({ mean: 100.5, p50: 100, p90: 180, p99: 198, max: 200 });
  });
});

describe('random goals', () => {
  const ledge = Array.from({ length: 7 }, (_, x) => ({ from: at(x, 3), to: at(x, 2) }));

  test('keep coming above and below a ledge, and send nobody over it', () => {
    const movers = moversOn(at(0, 0), at(6, 4));
    const simulation = createSimulation({ grid: { ...OPEN, barriers: ledge }, movers });
    run(simulation, 200);
    const late = run(simulation, 40);
    expect(new Set(late.map(({ mover }) => mover)).size).toBe(2);
    expect(simulation.fleet.position(0).y).toBeLessThan(3);
  });

  test('are dealt again when a ledge or a wall cuts them off', () => {
    const movers = [
      { start: at(0, 4), goal: at(0, 0) },
      { start: at(6, 0), goal: at(3, 0) },
    ];
    const simulation = createSimulation({ grid: OPEN, movers });
    simulation.setGrid(
      withWalls(withBarriers(OPEN, { add: ledge }), { add: [at(5, 0), at(6, 1)] }),
    );
    expect(run(simulation, 40).length).toBeGreaterThan(3);
    expect(simulation.statistics()).toMatchObject({ jobsDropped: 2, stranded: [1] });
    simulation.setGrid(OPEN);
    expect(run(simulation, 40).some(({ mover }) => mover === 1)).toBe(true);
  });

  test('avoid cells that are forbidden, or closed for good', () => {
    const grid = { walls: ['.....'], closures: [{ x: 4, y: 0, from: 0 }] };
    const simulation = createSimulation({
      grid,
      movers: [{ start: at(2, 0), forbidden: [at(0, 0)] }],
    });
    expect(run(simulation, 60).length).toBeGreaterThanOrEqual(30);
  });

  test("leave a save's own jobs to be done first", () => {
    const fleet = createFleet({ grid: OPEN, movers: moversOn(at(0, 0)) });
    fleet.addJob([{ goal: at(3, 0) }]);
    const simulation = createSimulation(fleet.toJSON());
    expect(run(simulation, 3)).toHaveLength(1);
    expect(simulation.fleet.position(0)).toEqual(at(3, 0));
    expect(run(simulation, 60).length).toBeGreaterThan(3);
  });

  test('are the same for one seed, and go on at another effort', () => {
    const spec = { grid: OPEN, movers: moversOn(...randomStarts(OPEN, 9, 4)) };
    const [first, again, other] = [1, 1, 2].map((seed) => createSimulation(spec, { seed }));
    const jobs = run(first, 30);
    expect(run(again, 30)).toEqual(jobs);
    expect(run(other, 30)).not.toEqual(jobs);
    first.setEffort('best');
    expect(run(first, 20).length).toBeGreaterThan(9);
    expect(first.statistics().ticks).toBe(50);
  });
});

describe('deliveries', () => {
  const grid = { walls: ['.......', '..#.#..', '..#.#..', '.......'] };
  const stations = [at(0, 0), at(6, 3)];
  const movers = moversOn(at(1, 1), at(3, 1), at(5, 1));

  test('go from beside a shelf to each of the stations, and stop at both', () => {
    const simulation = createSimulation(
      { grid, movers },
      { work: { kind: 'deliveries', stations, shelves: [at(2, 1)], dwell: 2 } },
    );
    const ends = new Set();
    let longestQueue = 0;
    for (let tick = 0; tick < 120; tick++) {
      const { arrived, finished } = simulation.step();
      for (const id of arrived) {
        const { x, y } = simulation.fleet.position(id);
        if (finished.some(({ mover }) => mover === id)) ends.add(`${x},${y}`);
        else expect(Math.abs(x - 2) + Math.abs(y - 1)).toBe(1);
      }
      longestQueue = Math.max(longestQueue, ...simulation.queues());
    }
    expect(ends).toEqual(new Set(['0,0', '6,3']));
    expect(longestQueue).toBeGreaterThan(0);
    expect(simulation.statistics().shares.dwelling).toBeGreaterThan(0.1);
  });

  test('go on when a station is walled off, and when the effort changes', () => {
    const simulation = createSimulation(
      { grid, movers },
      { work: { kind: 'deliveries', stations } },
    );
    simulation.setGrid(withWalls(grid, { add: [at(1, 0), at(0, 1)] }));
    run(simulation, 50);
    simulation.setEffort('best');
    expect(run(simulation, 60).length).toBeGreaterThan(5);
    expect(simulation.statistics().jobsDropped).toBeGreaterThan(0);
    expect(simulation.queues()[0]).toBe(0);
  });
});

test.each([0, 3])(
  'walls and barriers drawn among movers come once they have gone (commit %d)',
  (commit) => {
    const movers = [{ start: at(0, 0), goal: at(6, 0), pace: 2 }];
    const simulation = createSimulation({ grid: OPEN, movers }, { commit });
    simulation.step();
    const barriers = [{ from: at(0, 0), to: at(1, 0) }];
    simulation.setGrid(withWalls({ ...OPEN, barriers }, { add: [at(0, 0), at(3, 3)] }));
    expect(simulation.closing).toEqual([at(0, 0)]);
    run(simulation, 12);
    expect(simulation.closing).toEqual([]);
    expect(simulation.fleet.grid.toJSON()).toEqual(
      withWalls({ ...OPEN, barriers }, { add: [at(0, 0), at(3, 3)] }).toJSON(),
    );
  },
);

test('a recording is a legal plan that ends where the movers are, under any rules', () => {
  for (let seed = 0; seed < rounds(300); seed++) {
    const random = seeded(seed);
    const cell = () => at(random.between(0, 6), random.between(0, 4));
    const turnTicks = random.between(0, 2);
    const grid = {
      ...OPEN,
      costs: matrixOf(7, 5, () => (seed % 2 ? random.between(1, 3) : 1)),
      links: seed % 3 ? [] : [{ from: at(0, 0), to: at(random.between(1, 6), 0), cost: 2 }],
      closures: seed % 5 ? [] : [{ ...cell(), from: 5, until: 8, every: 9 }],
    };
    const rules = {
      grid,
      turnTicks,
      diagonals: turnTicks === 0 && seed % 4 === 0 ? 'always' : 'never',
    };
    const movers = randomStarts(grid, 5, seed).map((start) => ({
      start,
      pace: random.between(1, 2),
      facing: random.pick(['east', 'north']),
    }));
    const delays = { pDelay: seed % 2 ? 0.05 : 0, minDelay: 1, maxDelay: 3, seed };
    const simulation = createSimulation({ ...rules, movers }, { seed, delays, record: true });
    run(simulation, 40);
    const { tracks } = simulation.recording().result;
    const goals = movers.map((_, id) => simulation.fleet.position(id));
    expect(tracks.map((track) => positionAt(track, 40))).toEqual(goals);
    // A mover that is caught on a closing cell is let through, which a plan may not be.
    const { violations } = verify(
      {
        kind: 'fleet',
        ...rules,
        grid: { ...grid, closures: [] },
        movers: movers.map((mover, id) => ({ ...mover, goal: goals[id] })),
      },
      { kind: 'fleet', status: 'feasible', sumOfCosts: 0, ticks: 40, lowerBound: 0, tracks },
    );
    expect([seed, violations.filter(({ code }) => code !== 'wrong-figure')]).toEqual([seed, []]);
  }
});

test.each([
  ['bernoulli', 'uniform'],
  ['poisson', 'gaussian'],
])('delays by %s and %s are as frequent and as long as asked', (eventModel, durationModel) => {
  const shape = { gaussMeanRatio: 0.5, gaussStdRatio: 0.2, seed: 1 };
  const draws = new DelayDraws({
    pDelay: 0.005,
    minDelay: 2,
    maxDelay: 8,
    eventModel,
    durationModel,
    ...shape,
  });
  const ids = [...Array(100).keys()];
  let held = 0;
  for (let tick = 0; tick < 4000; tick++) held += draws.next(ids).length;
  // Each of 400,000 chances gives a delay of 5 ticks, on average, one time in 200.
  expect(Math.abs(held / 10_000 - 1)).toBeLessThan(0.1);
});

test.each([
  [{ work: { kind: 'goal' } }, 'options.work.kind'],
  [{ work: { kind: 'tasks', tasks: [[]] } }, 'options.work.tasks[0]'],
  [{ work: { kind: 'deliveries', stations: [at(9, 9)] } }, 'options.work.stations[0]'],
  [{ delays: { pDelay: 1 } }, 'options.delays.minDelay'],
  [{ ticks: 5 }, 'options.ticks'],
])('%j is refused', (options, path) => {
  expect(errorOf(() => createSimulation({ grid: OPEN, movers: [] }, options)).path).toBe(path);
});
