import { verifyLeague } from 'gridmoves';
import {
  createSimulation,
  formatLeagueOutput,
  leagueSetup,
  randomStarts,
} from 'gridmoves/simulation';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';

const grid = { walls: ['......', '.#..#.', '......', '..#...'] };

function instanceOf(league, seed) {
  const random = seeded(seed);
  // Few cells, so that a task often lies where its robot stands, or where another's does.
  const cells = randomStarts(grid, 8, seed + 1);
  const tasks = Array.from({ length: random.between(3, 25) }, () =>
    Array.from({ length: league.year === 2023 ? 1 : random.between(1, 3) }, () =>
      random.pick(cells),
    ),
  );
  return {
    grid,
    starts: randomStarts(grid, random.between(1, 7), seed),
    tasks,
    league: { reveal: 1, actionTicks: 1, ...league },
  };
}

function runOf(instance, ticks, options = {}, changes = {}) {
  const setup = leagueSetup(instance, changes);
  const simulation = createSimulation(setup.spec, { ...setup.options, ...options, record: true });
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  return simulation;
}

const outputOf = (instance, simulation) =>
  JSON.parse([...formatLeagueOutput(instance, simulation)].join(''));
const delays = { pDelay: 0.05, minDelay: 1, maxDelay: 5 };

test.each([
  { year: 2023, deal: 'roundrobin' },
  { year: 2023, deal: 'roundrobin', reveal: 3 },
  { year: 2023, deal: 'greedy', reveal: 2 },
  { year: 2023, deal: 'roundrobin_fixed' },
  { year: 2024, deal: 'pool', reveal: 1.5 },
  { year: 2024, deal: 'pool' },
  { year: 2026, deal: 'pool', reveal: 1.5, actionTicks: 3, delays },
  { year: 2026, deal: 'pool', actionTicks: 1, delays },
])('the independent replay agrees with a run by %j', (league) => {
  let total = 0;
  for (let seed = 0; seed < rounds(80); seed++) {
    const instance = instanceOf(league, seed);
    const simulation = runOf(instance, 60, { seed, effort: seed % 8 === 7 ? 'best' : 'fast' });
    const output = outputOf(instance, simulation);
    const { jobsFinished } = simulation.statistics();
    expect({ seed, ...verifyLeague(instance, output) }).toMatchObject({
      seed,
      violations: [],
      ticks: 60,
      tasksFinished: jobsFinished,
    });
    // PlanViz finds a task by its place in the list.
    expect(output.tasks.map(([id]) => id)).toEqual([...output.tasks.keys()]);
    total += jobsFinished;
  }
  expect(total).toBeGreaterThan(rounds(80));
});

test('the paths of 2026 are cut into segments, and a run of no ticks is still an output', () => {
  const instance = instanceOf({ year: 2026, deal: 'pool', actionTicks: 3, delays }, 1);
  for (const ticks of [0, 1010]) {
    const output = outputOf(instance, runOf(instance, ticks));
    expect(output.actualPaths[0].split('[').length - 1).toBe(Math.ceil(ticks / 1000));
    expect(verifyLeague(instance, output)).toMatchObject({ valid: true, ticks });
  }
});

test('a run by other rules is not written as the League’s', () => {
  const instance = instanceOf({ year: 2024, deal: 'pool' }, 1);
  for (const changes of [{ turnTicks: 0 }, { turnTicks: 2 }, { deal: 'greedy' }])
    expect(errorOf(() => outputOf(instance, runOf(instance, 1, {}, changes))).path).toBe(
      'simulation',
    );
});
