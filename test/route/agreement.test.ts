import { arrivalTimes, minimumTime, minimumTimeProblem, planRoute, verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { faultOf, slowArrival, slowArrivalTimes } from './tick-by-tick.js';
import {
  barredWorld,
  linkedWorld,
  mixedWorld,
  openingWorld,
  patrolledWorld,
  randomCell,
  shifted,
  turningWorld,
} from './worlds.js';

const answerOf = (result) =>
  result.status === 'solved' ? result.arrival : result.status === 'impossible' ? -1 : result.reason;

describe.each([
  ['walls and opening times', openingWorld, rounds(4000)],
  ['every rule mixed', mixedWorld, rounds(8000)],
  ['patrols that often come back', patrolledWorld, rounds(2000)],
  ['every rule mixed, on larger grids', (random) => mixedWorld(random, 10), rounds(600)],
  ['barriers and links', linkedWorld, rounds(4000)],
  ['barriers and links, on larger grids', (random) => linkedWorld(random, 9), rounds(500)],
  ['barriers on even ground', barredWorld, rounds(300)],
  ['turning', turningWorld, rounds(4000)],
  ['turning, on larger grids', (random) => turningWorld(random, 12), rounds(500)],
])('%s', (_name, makeWorld, count) => {
  test('planRoute agrees with a search tick by tick, and its plans are legal', () => {
    let solved = 0;
    for (let seed = 0; seed < count; seed++) {
      const problem = makeWorld(seeded(seed));
      const result = planRoute(problem, { certificate: true });
      expect(answerOf(result), `seed ${seed}`).toBe(slowArrival(problem));
      expect(verify(problem, result), `seed ${seed}`).toMatchObject({ optimal: 'proved' });
      if (result.status !== 'solved') continue;
      expect(faultOf(problem, result), `seed ${seed}`).toBeUndefined();
      solved++;
    }
    expect(solved / count).toBeGreaterThan(0.4);
    expect(solved / count).toBeLessThan(0.9);
  });

  test('arrivalTimes agrees with a search tick by tick', () => {
    for (let seed = 0; seed < count / 4; seed++) {
      const random = seeded(seed);
      const { grid, start, startTime, wait, diagonals, turnTicks, facing } = makeWorld(random);
      const deadline = random.chance(0.5) ? undefined : random.between(0, 20);
      const query = { grid, start, startTime, wait, diagonals, turnTicks, facing, deadline };
      const times = arrivalTimes(query);
      expect(times.toRows(), `seed ${seed}`).toEqual(slowArrivalTimes(query));
      const goal = randomCell(random, grid);
      const route = times.pathTo(goal);
      expect(route?.arrival ?? -1).toBe(times.at(goal));
      if (route) expect(faultOf({ ...query, goal }, route), `seed ${seed}`).toBeUndefined();
    }
  });

  test('the same world, much later, gives the same answer that much later', () => {
    for (let seed = 0; seed < count / 4; seed++) {
      const problem = makeWorld(seeded(seed));
      const ticks = [2 ** 30 - 9, 2 ** 31 - 6, 2 ** 32 - 7, 1e15 - 101][seed % 4];
      const early = answerOf(planRoute(problem));
      const late = answerOf(planRoute(shifted(problem, ticks)));
      expect(late, `seed ${seed}`).toBe(early < 0 ? -1 : early + ticks);
    }
  });
});

test('minimumTime agrees with a search tick by tick, single rows and columns included', () => {
  for (let seed = 0; seed < rounds(4000); seed++) {
    const random = seeded(seed);
    const [width, height] = [random.between(1, 6), random.between(1, 6)];
    const latest = random.pick([2, 8, 40]);
    const grid = matrixOf(width, height, (x, y) =>
      x + y === 1 && random.chance(0.7) ? random.between(0, 1) : random.between(0, latest),
    );
    const problem = minimumTimeProblem(grid);
    const expected = slowArrival({ ...problem, grid: { ...problem.grid, width, height } });
    expect(minimumTime(grid), JSON.stringify(grid)).toBe(expected);
  }
});
