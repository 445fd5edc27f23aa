/** `findPath` against other libraries. Our times include validation, and all return the path. */
import { ok } from 'node:assert';
import {
  type Cell,
  createGrid,
  type Diagonals,
  findPath,
  type Grid,
  prepareGrid,
  withWalls,
} from 'gridmoves';
import { parseScenario } from 'gridmoves/formats';
import {
  easyStar,
  type Finder,
  l1Preparation,
  ngraphPath,
  pathFindingJumps,
  type Tiles,
} from './rivals/path-finders.js';
import { type BenchMap, loadMap, readData } from './support/maps.js';
import { bytesInUse, geometricMean, race, timed } from './support/measure.js';
import { seededBelow } from './support/random.js';
import { printTable, printTarget, ratio } from './support/report.js';

const MAPS = [
  'arena',
  'den520d',
  'brc202d',
  'AR0011SR',
  'Berlin_0_512',
  'maze512-8-0',
  '8room_000',
  'random512-10-0',
];
const EIGHT: Diagonals = 'both-sides-free';
/** A job is repeated until it has taken this long, in milliseconds. */
const SHORTEST_RUN = 100;

interface Trip {
  start: Cell;
  goal: Cell;
}

interface Course extends BenchMap {
  grid: Grid;
  tiles: Tiles;
  trips: Trip[];
}

type Row = Record<string, string | number>;

function loadCourse(name: string): Course {
  const map = loadMap(name);
  const scenario = readData(`movingai/${name}.map.scen`);
  const below = seededBelow(1);
  const anywhere = (): Cell => map.region[below(map.region.length)];
  const trips = scenario
    ? parseScenario(scenario).sort((one, other) => one.length - other.length)
    : Array.from({ length: 400 }, () => ({ start: anywhere(), goal: anywhere() }));
  const tiles = map.walls.map((row) => [...row].map((mark) => (mark === '#' ? 0 : 1)));
  return { ...map, region: [], grid: createGrid({ walls: map.walls }), tiles, trips };
}

/** The trips of a scenario are sorted by length, so an even sample has all lengths. */
function sample(trips: Trip[], count: number): Trip[] {
  const step = Math.max(1, trips.length / count);
  return Array.from(
    { length: Math.min(count, trips.length) },
    (_, i) => trips[Math.floor((i + 0.5) * step)],
  );
}

function ours(gridFor: () => Grid, diagonals: Diagonals): Finder {
  return (start, goal) => {
    const result = findPath({ grid: gridFor(), start, goal, diagonals });
    return result.status === 'solved' ? result.cost : NaN;
  };
}

/** Milliseconds for one run of each job. Short jobs are warmed up and timed in batches. */
function raceInBatches<Name extends string>(
  jobs: Record<Name, () => number[]>,
): Record<Name, number> {
  const batches = Object.entries<() => number[]>(jobs).map(([name, job]) => {
    let size = 0;
    for (const began = performance.now(); performance.now() - began < SHORTEST_RUN; size++) job();
    const run = (): number[] => {
      for (let i = 1; i < size; i++) job();
      return job();
    };
    return { name, size, run };
  });
  const times = race(Object.fromEntries(batches.map(({ name, run }) => [name, run])), {
    rounds: 3,
    budget: 700,
    assertSame: (costs: number[], expected: number[]) =>
      costs.forEach((cost, i) => ok(Math.abs(cost - expected[i]) < 1e-6, 'the costs differ')),
  });
  const each = batches.map(({ name, size }) => [name, times[name] / size]);
  return Object.fromEntries(each) as Record<Name, number>;
}

/** Microseconds a query. */
function raceFinders(trips: Trip[], finders: Record<string, Finder>): Record<string, number> {
  const jobs = Object.entries(finders).map(
    ([name, finder]) => [name, () => trips.map(({ start, goal }) => finder(start, goal))] as const,
  );
  const times = Object.entries(raceInBatches(Object.fromEntries(jobs)));
  return Object.fromEntries(times.map(([name, time]) => [name, (1000 * time) / trips.length]));
}

/** Prints a row for each map and one of geometric means. Returns the mean of `rival` over `own`. */
function compare(
  title: string,
  courses: Course[],
  [rival, own]: [string, string],
  measure: (course: Course) => Record<string, number>,
): number {
  const times = courses.map(measure);
  const means = Object.fromEntries(
    Object.keys(times[0]).map((name) => [name, geometricMean(times.map((row) => row[name]))]),
  );
  const rows = [...times, means].map((row, i) => ({
    map: courses[i]?.name ?? 'geometric mean',
    ...row,
    [`against ${rival}`]: ratio(row[rival] / row[own]),
  }));
  printTable(title, rows);
  return means[rival] / means[own];
}

function raceUnprepared(courses: Course[]): void {
  // A grid with new walls has none of the tables that earlier queries leave behind.
  const both = (grid: Grid, diagonals: Diagonals): Record<string, Finder> => ({
    gridmoves: ours(() => grid, diagonals),
    'after withWalls': ours(() => withWalls(grid, {}), diagonals),
  });
  const four = compare(
    'Four directions, unprepared (µs a query)',
    courses,
    ['easystarjs', 'gridmoves'],
    ({ grid, tiles, trips }) =>
      raceFinders(sample(trips, 12), {
        ...both(grid, 'never'),
        easystarjs: easyStar(tiles),
        'ngraph.path': ngraphPath(tiles),
      }),
  );
  printTarget('Four directions, unprepared, against easystarjs', four, { atLeast: 20 });
  const eight = compare(
    'Eight directions, unprepared (µs a query)',
    courses,
    ['PathFinding.js', 'gridmoves'],
    ({ grid, tiles, trips }) =>
      raceFinders(sample(trips, 12), {
        ...both(grid, EIGHT),
        'PathFinding.js': pathFindingJumps(tiles),
      }),
  );
  printTarget('Eight directions, unprepared, against PathFinding.js', eight, { atLeast: 50 });
}

function racePrepared(courses: Course[]): void {
  const names: [string, string] = ['l1-path-finder', 'gridmoves'];
  const query = compare('Four directions, prepared (µs a query)', courses, names, (course) => {
    const prepared = prepareGrid(course.grid);
    return raceFinders(sample(course.trips, 400), {
      gridmoves: ours(() => prepared, 'never'),
      'l1-path-finder': l1Preparation(course.tiles)(),
    });
  });
  printTarget('Four directions, prepared, against l1-path-finder', query, { atLeast: 1.5 });
  const preparing = compare('Preparation (ms)', courses, names, ({ grid, tiles }) => {
    const unanswered = (job: () => unknown) => (): number[] => (job(), []);
    return raceInBatches({
      gridmoves: unanswered(() => prepareGrid(grid)),
      'l1-path-finder': unanswered(l1Preparation(tiles)),
      'gridmoves, eight directions': unanswered(() => prepareGrid(grid, { diagonals: EIGHT })),
    });
  });
  printTarget('Preparation, against l1-path-finder', preparing, { atLeast: 1 });
  compare('Eight directions (µs a query)', courses, ['unprepared', 'prepared'], (course) => {
    const prepared = prepareGrid(course.grid, { diagonals: EIGHT });
    return raceFinders(sample(course.trips, 100), {
      prepared: ours(() => prepared, EIGHT),
      unprepared: ours(() => course.grid, EIGHT),
    });
  });
}

/** Patches of 16 × 16 cells that cost from 1 to 5. */
function withTerrain(course: Course): Course {
  const below = seededBelow(2);
  const patches = Array.from({ length: 64 * 64 }, () => 1 + below(5));
  const tiles = course.tiles.map((row, y) =>
    row.map((tile, x) => tile * patches[(y >> 4) * 64 + (x >> 4)]),
  );
  return { ...course, tiles, grid: createGrid({ walls: course.walls, costs: tiles }) };
}

function raceWeighted(courses: Course[]): void {
  compare(
    'Four directions, costs from 1 to 5 (µs a query)',
    courses.map(withTerrain),
    ['easystarjs', 'gridmoves'],
    ({ grid, tiles, trips }) =>
      raceFinders(sample(trips, 8), {
        gridmoves: ours(() => grid, 'never'),
        easystarjs: easyStar(tiles),
        'ngraph.path': ngraphPath(tiles),
      }),
  );
}

/** Counts all that is reserved, though the system maps only the part that searches touch. */
function memoryOf({ name, walls, width, height, trips }: Course): Row {
  const perCell = (make: () => Grid, diagonals?: Diagonals): number => {
    // Several copies, so that what the engine frees or compiles meanwhile counts for little.
    const before = bytesInUse();
    const grids = Array.from({ length: diagonals ? 4 : 64 }, make);
    for (const grid of diagonals ? grids : []) {
      for (const { start, goal } of sample(trips, 20)) findPath({ grid, start, goal, diagonals });
    }
    return (bytesInUse() - before) / (grids.length * width * height);
  };
  return {
    map: name,
    cells: width * height,
    grid: perCell(() => createGrid({ walls })),
    'after queries': perCell(() => createGrid({ walls }), EIGHT),
    'prepared, four': perCell(() => prepareGrid({ walls }), 'never'),
    'prepared, eight': perCell(() => prepareGrid({ walls }, { diagonals: EIGHT }), EIGHT),
  };
}

/** Round the end of a short wall, in the middle of the largest grid. */
function shortQueryOnHugeGrid(isWeighted: boolean): Row {
  const side = 4096;
  const walls = new Uint8Array(side * side);
  for (let y = 2040; y < 2056; y++) walls[y * side + 2048] = 1;
  const costs = isWeighted ? walls.map((_, cell) => 1 + (cell % 3)) : undefined;
  const { answer: grid, milliseconds } = timed(() => createGrid({ width: side, walls, costs }));
  const finder = ours(() => grid, EIGHT);
  const trip = { start: { x: 2040, y: 2048 }, goal: { x: 2056, y: 2048 } };
  const firstQuery = timed(() => finder(trip.start, trip.goal));
  const prepared = prepareGrid(grid, { diagonals: EIGHT });
  return {
    costs: isWeighted ? 'from 1 to 3' : 'uniform',
    createGrid: 1000 * milliseconds,
    'first query': 1000 * firstQuery.milliseconds,
    ...raceFinders([trip], { 'later queries': finder, prepared: ours(() => prepared, EIGHT) }),
  };
}

const courses = MAPS.map(loadCourse);
const large = courses.filter(({ width, height }) => width * height >= 256 * 256);
racePrepared(courses);
raceUnprepared(courses);
raceWeighted([courses[1], courses[4]]);
printTable('Memory (bytes a cell)', large.map(memoryOf));
printTable('A short query on 4096 × 4096 (µs)', [false, true].map(shortQueryOnHugeGrid));
