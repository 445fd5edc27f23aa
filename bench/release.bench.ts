/**
 * This build against another, in one run: a job from each of the other benchmarks. GRIDMOVES_RELEASE
 * names the folder of a built checkout. Arguments to this file pick the jobs whose names hold them.
 */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Core from 'gridmoves';
import type * as Formats from 'gridmoves/formats';
import { loadMap } from './support/maps.js';
import { geometricMean, race, timedAlone } from './support/measure.js';
import { distinct, seededBelow } from './support/random.js';
import { printTable, printTarget, ratio } from './support/report.js';
import { wanderers } from './support/wanderers.js';

type Library = typeof Core & typeof Formats;
/** Sets up, untimed, and returns what is timed. That gives what both builds must agree on. */
type Job = (library: Library) => () => unknown;

/** Two runs of one build differ by up to about this much. */
const NOISE = 1.1;

const FIRST_PLAN = { gap: 1e9 };

const MAPS = ['warehouse-20-40-10-2-2', 'den520d', 'Paris_1_256'].map((name) => loadMap(name));
const den = MAPS[1];

function tripsOn({ region }: typeof den, count: number): { start: Core.Cell; goal: Core.Cell }[] {
  const below = seededBelow(count);
  const goals = distinct(region, count, below);
  return distinct(region, count, below).map((start, i) => ({ start, goal: goals[i] }));
}

function matrixOf(width: number, height: number, least: number, bound: number): number[][] {
  const below = seededBelow(bound);
  return Array.from({ length: height }, () =>
    Array.from({ length: width }, () => least + below(bound - least)),
  );
}

const times = (count: number, job: () => unknown) => (): unknown[] =>
  Array.from({ length: count }, job);
const arrivalOf = (result: Core.RouteResult): number =>
  result.status === 'solved' ? result.arrival : -1;

function routes(map: typeof den, obstacleCount: number, wait = true): Job {
  return ({ createGrid, planRoute }) => {
    const obstacles = wanderers(map, obstacleCount, seededBelow(3));
    const grid = createGrid({ walls: map.walls, obstacles });
    const trips = tripsOn(map, 300);
    return () => trips.map(({ start, goal }) => arrivalOf(planRoute({ grid, start, goal, wait })));
  };
}

function shortRoutes(closures: Core.Closure[]): Job {
  return ({ createGrid, planRoute }) => {
    const grid = createGrid({ width: 1024, height: 1024, closures });
    const below = seededBelow(1);
    const trips = Array.from({ length: 5000 }, () => {
      const start = { x: below(230), y: below(230) };
      return { grid, start, goal: { x: start.x + below(20), y: start.y + below(20) } };
    });
    return () => trips.map((trip) => arrivalOf(planRoute(trip)));
  };
}

function paths(count: number, diagonals: Core.Diagonals, traits: string[] = []): Job {
  return ({ createGrid, findPath, prepareGrid }) => {
    const costs = traits.includes('costs') ? matrixOf(den.width, den.height, 1, 6) : undefined;
    const plain = createGrid({ walls: den.walls, costs });
    const grid = traits.includes('prepared') ? prepareGrid(plain, { diagonals }) : plain;
    const trips = tripsOn(den, count).map(({ start, goal }) => ({ grid, start, goal, diagonals }));
    return () =>
      trips.map((trip) => {
        const result = findPath(trip);
        return result.status === 'solved' && Math.round(1000 * result.cost);
      });
  };
}

function formation(minimize: 'moves' | 'ticks'): Job {
  return ({ createGrid, planFormation }) => {
    const trips = tripsOn(den, 1000);
    const [pieces, targets] = [trips.map(({ start }) => start), trips.map(({ goal }) => goal)];
    const problem = { grid: createGrid({ walls: den.walls }), pieces, targets, minimize };
    return times(3, () => {
      const result = planFormation(problem);
      return result.status === 'solved' && result[minimize];
    });
  };
}

const rooksOf = (count: number): number[][] =>
  matrixOf(count, 1, 0, count)[0].map((column, row) => [row, column]);

const JOBS: Record<string, Job> = {
  ...Object.fromEntries(
    MAPS.map((map) => [`routes among obstacles, ${map.name}`, routes(map, 300)]),
  ),
  'routes without waiting': routes(den, 300, false),
  'routes among 3,000 obstacles': routes(den, 3000),
  'short routes': shortRoutes([]),
  'short routes with a closure': shortRoutes([{ x: 255, y: 255, from: 0, until: 9 }]),
  'routes that each add a mover': (library) => {
    const empty = library.createGrid({ walls: den.walls });
    const trips = tripsOn(den, 200);
    return () => {
      let grid = empty;
      for (const { start, goal } of trips) {
        const result = library.planRoute({ grid, start, goal });
        if (result.status !== 'solved') continue;
        const obstacles = [library.trackToObstacle(result.tracks[0], 'vanish')];
        grid = library.withRules(grid, { obstacles });
      }
    };
  },
  'arrival times': ({ arrivalTimes, createGrid }) => {
    const grid = createGrid({ walls: den.walls, obstacles: wanderers(den, 300, seededBelow(3)) });
    return times(
      3,
      () => (arrivalTimes({ grid, start: den.region[0] }) as Core.ArrivalTimes).count,
    );
  },
  minimumTime: ({ minimumTime }) => {
    const grid = matrixOf(1000, 1000, 0, 1e5);
    grid[0][0] = grid[0][1] = 0;
    return times(3, () => minimumTime(grid));
  },
  minMoves: ({ minMoves }) => {
    const rooks = rooksOf(1e6);
    return () => minMoves(rooks);
  },
  planPeaceful: ({ peacefulProblem, planPeaceful }) => {
    const problem = peacefulProblem(rooksOf(1e5));
    return () => (planPeaceful(problem) as Core.SolvedPeaceful).moves;
  },
  'paths, four directions': paths(1000, 'never'),
  'paths, eight directions': paths(1000, 'both-sides-free'),
  'paths, prepared': paths(5000, 'never', ['prepared']),
  'paths over costs': paths(50, 'never', ['costs']),
  'paths over costs, prepared': paths(300, 'never', ['costs', 'prepared']),
  'flow fields': ({ createGrid, flowField }) => {
    const grid = createGrid({ walls: den.walls });
    return times(100, () => flowField({ grid, goal: den.region[0] }).count);
  },
  ranges: ({ createGrid, reachableCells }) => {
    const grid = createGrid({ walls: den.walls });
    const trips = tripsOn(den, 1000);
    return () =>
      trips.map(({ start }) => reachableCells({ grid, start, budget: 10 }).cells().length);
  },
  'formation, fewest moves': formation('moves'),
  'formation, fewest ticks': formation('ticks'),
  "a fleet's first plan": ({ createGrid, planFleet }) => {
    const problem = { grid: createGrid({ walls: den.walls }), movers: tripsOn(den, 500) };
    return () => 'tracks' in planFleet(problem, FIRST_PLAN);
  },
  'a running fleet': ({ createFleet, createGrid }) => {
    const [grid, movers] = [createGrid({ walls: MAPS[0].walls }), tripsOn(MAPS[0], 500)];
    return () => {
      const fleet = createFleet({ grid, movers });
      for (let tick = 0; tick < 200; tick++) fleet.step();
    };
  },
  'verify a fleet': ({ planFleet, verify }) => {
    const problem = {
      kind: 'fleet',
      grid: { walls: den.walls },
      movers: tripsOn(den, 500),
    } as const;
    const result = planFleet(problem, FIRST_PLAN);
    return () => verify(problem, result).valid;
  },
  'reading a problem file': ({ formatJson, minimumTimeProblem, parseProblem }) => {
    const text = formatJson(minimumTimeProblem(matrixOf(700, 700, 0, 1e5)));
    return () => parseProblem(text).kind;
  },
  "reading another planner's plan": ({ formatMapfPlan, parseMapfPlan, planFleet }) => {
    const plan = planFleet({ grid: { walls: den.walls }, movers: tripsOn(den, 500) }, FIRST_PLAN);
    const text = [...formatMapfPlan(plan)].join('\n');
    return () => parseMapfPlan(text).status;
  },
};

async function load(folder: string): Promise<Library> {
  const entry = (name: string): Promise<object> =>
    import(pathToFileURL(resolve(folder, 'dist', name)).href);
  return { ...(await entry('index.js')), ...(await entry('formats/index.js')) } as Library;
}

const folder = process.env.GRIDMOVES_RELEASE;
if (folder) {
  const [ours, theirs] = [await load('.'), await load(folder)];
  const words = process.argv.slice(2);
  const results = Object.entries(JOBS)
    .filter(([name]) => words.length === 0 || words.some((word) => name.includes(word)))
    .map(([name, job]) => {
      const entrants = { now: job(ours), before: job(theirs) };
      const { now, before } = race(entrants, { rounds: 9, budget: 1500, timer: timedAlone });
      return { name, now, before, share: now / before };
    });
  printTable(
    'This build against the release, in milliseconds',
    results.map(({ name, now, before, share }) => ({ job: name, now, before, time: ratio(share) })),
  );
  const shares = results.map(({ share }) => share);
  printTarget('The worst job', Math.max(...shares), { atMost: NOISE });
  const timed = results.filter(({ name }) => name.startsWith('routes among obstacles'));
  if (timed.length > 0)
    printTarget('Routes among obstacles', geometricMean(timed.map(({ share }) => share)), {
      atMost: 0.93,
    });
} else {
  console.log('GRIDMOVES_RELEASE does not name a built checkout, so none is compared with.');
}
