/** What turning adds to the time of routes, arrival times and paths. */
import { ok } from 'node:assert';
import { arrivalTimes, type Cell, createGrid, findPath, planRoute, verify } from 'gridmoves';
import { loadMap } from './support/maps.js';
import { geometricMean, race, timedAlone } from './support/measure.js';
import { seededBelow } from './support/random.js';
import { printTable, printTarget, ratio } from './support/report.js';
import { wanderers } from './support/wanderers.js';

const MAPS = ['warehouse-20-40-10-2-2', 'den520d', 'Paris_1_256'];
const QUERIES = 100;
const OPTIONS = { rounds: 7, timer: timedAlone, assertSame: (): void => {} };

const below = seededBelow(3);
const rows: Record<string, string | number>[] = [];
const routeRatios: Record<string, number[]> = { 'among 300 obstacles': [], 'among walls': [] };

/** Adds a row for a job with turns of 0, 1 and 3, and returns what turns of 1 multiply its time by. */
function measure(map: string, job: string, count: number, run: (turn: number) => unknown): number {
  const times = race({ none: () => run(0), one: () => run(1), three: () => run(3) }, OPTIONS);
  rows.push({
    map,
    job,
    'no turning, ms': times.none / count,
    'a turn of 1': ratio(times.one / times.none),
    'a turn of 3': ratio(times.three / times.none),
  });
  return times.one / times.none;
}

for (const map of MAPS.map((name) => loadMap(name))) {
  const pick = (): Cell => map.region[below(map.region.length)];
  const trips = Array.from({ length: QUERIES }, () => ({ start: pick(), goal: pick() }));
  const still = createGrid({ walls: map.walls });
  const busy = createGrid({ walls: map.walls, obstacles: wanderers(map, 300, below) });
  for (const [world, ratios] of Object.entries(routeRatios)) {
    const grid = world === 'among walls' ? still : busy;
    const sample = { kind: 'route', grid, ...trips[0], turnTicks: 1 } as const;
    const verdict = verify(sample, planRoute(sample));
    ok(verdict.valid && verdict.optimal !== 'refuted');
    const plan = (turnTicks: number): void => {
      for (const { start, goal } of trips)
        ok(planRoute({ grid, start, goal, turnTicks }).status !== 'stopped');
    };
    ratios.push(measure(map.name, `a route ${world}`, QUERIES, plan));
  }
  measure(map.name, 'arrival times among 300 obstacles', 1, (turnTicks) =>
    arrivalTimes({ grid: busy, start: trips[0].start, turnTicks }),
  );
  measure(map.name, 'a path', QUERIES, (turnCost) => {
    for (const { start, goal } of trips)
      ok(findPath({ grid: still, start, goal, turnCost }).status === 'solved');
  });
}
printTable('Turning', rows);
for (const [world, ratios] of Object.entries(routeRatios))
  printTarget(`A route with turning ${world}, geometric mean`, geometricMean(ratios), {
    atMost: 4,
  });
