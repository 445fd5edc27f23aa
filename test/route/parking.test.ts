import { arrivalTimes, planRoute, trackToObstacle } from 'gridmoves';
import { formatJson, parseResult } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { rulesOf } from './tick-by-tick.js';
import { linkedWorld, mixedWorld, turningWorld } from './worlds.js';

const at = (x: number, y = 0) => ({ x, y });

test('a track may be parked just where nothing runs into it later, however it was planned', () => {
  const counts = { parked: 0, refused: 0 };
  for (let seed = 0; seed < rounds(4000); seed++) {
    const problem = [mixedWorld, linkedWorld, turningWorld][seed % 3](seeded(seed));
    const [goal] = [problem.goal].flat();
    const { isFree, staysFree } = rulesOf(problem);
    const routes = [
      planRoute({ ...problem, goal }),
      arrivalTimes({ ...problem, stay: false }).pathTo(goal),
    ];
    for (const route of routes.filter((each) => each?.status === 'solved')) {
      const { arrival, tracks } = parseResult(formatJson(route));
      const park = () => trackToObstacle(tracks[0], 'stay');
      if (staysFree(goal, arrival)) {
        expect(park().path.at(-1), `seed ${seed}`).toEqual(goal);
        counts.parked++;
        continue;
      }
      let taken = arrival;
      while (isFree(goal, taken)) taken++;
      expect(errorOf(park).message, `seed ${seed}`).toContain(`at tick ${taken},`);
      counts.refused++;
    }
  }
  expect(Math.min(counts.parked, counts.refused)).toBeGreaterThan(30);
});

test('the refusal says how to plan a route that can park', () => {
  const passer = { path: [at(3), at(2), at(1), at(1, 1)], after: 'vanish' };
  const trip = { grid: { width: 4, height: 2, obstacles: [passer] }, start: at(0), goal: at(1) };
  const park = (problem) => trackToObstacle(planRoute(problem).tracks[0], 'stay');
  expect(errorOf(() => park(trip)).message).toContain('stay: true');
  expect(park({ ...trip, stay: true }).path).toHaveLength(4);
});
