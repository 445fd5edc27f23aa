/** Routes among moving obstacles: many queries on one grid. */
import { deepStrictEqual, strictEqual } from 'node:assert';
import {
  type Cell,
  createGrid,
  type Grid,
  type Obstacle,
  planRoute,
  type RouteProblem,
  trackToObstacle,
  withRules,
} from 'gridmoves';
import { spaceTimeAStar } from './rivals/space-time-a-star.js';
import { type BenchMap, loadMap } from './support/maps.js';
import { bytesInUse, geometricMean, race, timed } from './support/measure.js';
import { seededBelow } from './support/random.js';
import { printTable, printTarget, ratio } from './support/report.js';
import { WANDER_TICKS, wanderers } from './support/wanderers.js';

const MAPS = ['warehouse-20-40-10-2-2', 'den520d', 'Paris_1_256'];
const QUERIES = 100;

type Query = { start: Cell; goal: Cell };

const below = seededBelow(3);

function arrivalsOn(
  grid: Grid,
  queries: readonly Query[],
  more: Partial<RouteProblem> = {},
): number[] {
  return queries.map(({ start, goal }) => {
    const result = planRoute({ grid, start, goal, ...more });
    strictEqual(result.status === 'stopped', false);
    return result.status === 'solved' ? result.arrival - (more.startTime ?? 0) : -1;
  });
}

/** A grid that has answered one short query, and so has indexed its rules. */
function indexed(
  map: BenchMap,
  obstacles: Obstacle[],
): { grid: Grid; milliseconds: number; bytes: number } {
  const before = bytesInUse();
  const { answer: grid, milliseconds } = timed(() => {
    const grid = createGrid({ walls: map.walls, obstacles });
    planRoute({ grid, start: map.region[0], goal: map.region[1] });
    return grid;
  });
  return { grid, milliseconds, bytes: bytesInUse() - before };
}

function amongWanderers(): void {
  const [overPlain, overTuned]: number[][] = [[], []];
  const [main, variants]: Record<string, string | number>[][] = [[], []];
  for (const map of MAPS.map((name) => loadMap(name))) {
    const pick = (): Cell => map.region[below(map.region.length)];
    const queries = Array.from({ length: QUERIES }, () => ({ start: pick(), goal: pick() }));
    const obstacles = wanderers(map, 300, below);
    const usual = indexed(map, obstacles);
    const rival = timed(() => spaceTimeAStar(map.walls, obstacles));
    const { ours, plain, tuned } = race(
      {
        ours: () => arrivalsOn(usual.grid, queries),
        plain: () => queries.map(({ start, goal }) => rival.answer(start, goal, 'plain')),
        tuned: () => queries.map(({ start, goal }) => rival.answer(start, goal, 'tuned')),
      },
      { rounds: 9 },
    );
    overPlain.push(plain / ours);
    overTuned.push(tuned / ours);
    main.push({
      map: map.name,
      'ours, ms a query': ours / QUERIES,
      'space-time A*': plain / QUERIES,
      lead: ratio(plain / ours),
      'with ties to the later tick': tuned / QUERIES,
      'lead over that': ratio(tuned / ours),
      'our setup, ms': usual.milliseconds,
      'its setup': rival.milliseconds,
    });

    const late = indexed(
      map,
      obstacles.map((obstacle) => ({ ...obstacle, startTime: 1e9 })),
    );
    const crowded = indexed(map, wanderers(map, 3000, below));
    const { waiting, shifted } = race({
      waiting: () => arrivalsOn(usual.grid, queries),
      shifted: () => arrivalsOn(late.grid, queries, { startTime: 1e9 }),
    });
    const { restless } = race({ restless: () => arrivalsOn(usual.grid, queries, { wait: false }) });
    const { tenfold } = race({ tenfold: () => arrivalsOn(crowded.grid, queries) });
    variants.push({
      map: map.name,
      'waiting, ms a query': waiting / QUERIES,
      'no waiting': restless / QUERIES,
      '10^9 ticks later': shifted / QUERIES,
      '3,000 obstacles': tenfold / QUERIES,
      'MB, 300 obstacles': usual.bytes / 1e6,
      'MB, 3,000': crowded.bytes / 1e6,
    });
  }
  printTable(
    `planRoute among 300 obstacles that wander for ${WANDER_TICKS} ticks, ${QUERIES} queries`,
    main,
  );
  printTarget('Over space-time A*, geometric mean', geometricMean(overPlain), { atLeast: 100 });
  printTarget('The same with ties to the later tick', geometricMean(overTuned), { atLeast: 100 });
  printTable('The same queries in other conditions', variants);
}

/** Neither a short query nor one more mover may cost more on a larger grid. */
function onLargerGrids(): void {
  const queries = Array.from({ length: 500 }, () => {
    const start = { x: below(230), y: below(230) };
    return { start, goal: { x: start.x + below(20), y: start.y + below(20) } };
  });
  const answers: number[][] = [];
  const rows = [256, 1024, 4096].map((side) => {
    const still = createGrid({ width: side, height: side });
    const door = withRules(still, { closures: [{ x: 255, y: 255, from: 0, until: 9 }] });
    const { sweep, search, addMover } = race({
      sweep: () => arrivalsOn(still, queries).length,
      search: () => arrivalsOn(door, queries).length,
      addMover: () => {
        let grid = door;
        for (const query of queries) {
          const result = planRoute({ grid, ...query });
          if (result.status !== 'solved') continue;
          grid = withRules(grid, { obstacles: [trackToObstacle(result.tracks[0], 'vanish')] });
        }
        return queries.length;
      },
    });
    answers.push(arrivalsOn(still, queries), arrivalsOn(door, queries));
    const perQuery = 1000 / queries.length;
    return {
      grid: `${side}×${side}`,
      'no rules, µs a query': sweep * perQuery,
      'with a closure': search * perQuery,
      'plan, then add the mover': addMover * perQuery,
    };
  });
  for (const answer of answers) deepStrictEqual(answer, answers[0]);
  printTable('Short routes on ever larger grids', rows);
}

amongWanderers();
onLargerGrids();
