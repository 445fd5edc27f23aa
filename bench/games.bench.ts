/** Paths on maps of the size and kind that games have, flow fields, and the size of a bundle. */
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { createGrid, flowField, prepareGrid } from 'gridmoves';
import { breadthFirst } from './rivals/breadth-first.js';
import { easyStar, l1Preparation } from './rivals/path-finders.js';
import { loadMap, mapOf } from './support/maps.js';
import { timedAlone } from './support/measure.js';
import {
  compare,
  type Course,
  courseOf,
  loadCourse,
  ours,
  raceFinders,
  raceInBatches,
  sample,
  withTerrain,
} from './support/path-race.js';
import { seededBelow } from './support/random.js';
import { printTarget } from './support/report.js';

const SIDE = 201;

function drawn(name: string, isWall: (x: number, y: number) => boolean): Course {
  const row = (y: number): string =>
    Array.from({ length: SIDE }, (_, x) => (isWall(x, y) ? '#' : '.')).join('');
  return courseOf(
    mapOf(
      name,
      Array.from({ length: SIDE }, (_, y) => row(y)),
    ),
  );
}

function scattered(percent: number, seed = 1): Course {
  const below = seededBelow(seed);
  return drawn(`${percent}% random walls, seed ${seed}`, () => below(100) < percent);
}

/** Open ground with a few buildings. */
function blocks(count: number): Course {
  const below = seededBelow(count);
  const boxes = Array.from({ length: count }, () => [
    below(SIDE),
    below(SIDE),
    3 + below(25),
    3 + below(25),
  ]);
  return drawn(`${count} blocks`, (x, y) =>
    boxes.some(
      ([left, top, wide, high]) => x >= left && x < left + wide && y >= top && y < top + high,
    ),
  );
}

/** Rooms of 19 × 19 cells, with a door in each wall. */
function rooms(): Course {
  const below = seededBelow(3);
  const doors = Array.from({ length: 2 * 11 * 11 }, () => 1 + below(19));
  return drawn('rooms', (x, y) => {
    const room = 2 * (11 * Math.floor(y / 20) + Math.floor(x / 20));
    return x % 20 === 0 ? y % 20 !== doors[room] : y % 20 === 0 && x % 20 !== doors[room + 1];
  });
}

/** Corridors one cell wide, dug depth first. */
function maze(): Course {
  const below = seededBelow(4);
  const dug = new Set([SIDE + 1]);
  for (const trail = [SIDE + 1]; trail.length > 0;) {
    const cell = trail[trail.length - 1];
    const ways = [1, -1, SIDE, -SIDE].filter((step) => {
      const next = cell + 2 * step;
      return next > 0 && next < SIDE * SIDE && (next % SIDE) % 2 === 1 && !dug.has(next);
    });
    if (ways.length === 0) trail.pop();
    else {
      const step = ways[below(ways.length)];
      dug.add(cell + step).add(cell + 2 * step);
      trail.push(cell + 2 * step);
    }
  }
  return drawn('maze', (x, y) => !dug.has(y * SIDE + x));
}

/** Each cell has a cost of its own, from 1 to 5. */
function withNoise(course: Course): Course {
  const below = seededBelow(5);
  const tiles = course.tiles.map((row) => row.map((tile) => tile * (1 + below(5))));
  const grid = createGrid({ walls: course.walls, costs: tiles });
  return { ...course, name: `${course.name}, by cell`, tiles, grid };
}

function raceFields(courses: Course[]): void {
  const title = 'A field on uniform ground, four directions (ms)';
  const { least } = compare(title, courses, ['breadth first', 'gridmoves'], (course) => {
    const { grid, tiles, trips, width } = course;
    const search = breadthFirst(
      Uint8Array.from(tiles.flat(), (tile) => 1 - tile),
      width,
    );
    const [{ goal }] = sample(trips, 1);
    const probes = sample(trips, 20).map(({ start }) => start);
    return raceInBatches({
      gridmoves: () => probes.map(flowField({ grid, goal }).at),
      'breadth first': () => {
        const steps = search(goal.y * width + goal.x);
        return probes.map(({ x, y }) => steps[y * width + x]);
      },
    });
  });
  printTarget('A field against breadth-first search, worst map', 1 / least, { atMost: 1.5 });
}

function raceWeighted(ground: string, courses: Course[]): void {
  const title = `Four directions, costs from 1 to 5, on ${ground} (µs a query)`;
  const { mean } = compare(title, courses, ['easystarjs', 'prepared'], ({ grid, tiles, trips }) => {
    const { answer: prepared, milliseconds } = timedAlone(() => prepareGrid(grid));
    const times = raceFinders(sample(trips, 16), {
      prepared: ours(() => prepared, 'never'),
      unprepared: ours(() => grid, 'never'),
      easystarjs: easyStar(tiles),
    });
    return { ...times, 'preparing (ms)': milliseconds };
  });
  printTarget(`Costs on ${ground}, prepared, against easystarjs`, mean, { atLeast: 20 });
}

function racePrepared(courses: Course[]): void {
  const title = 'Four directions, prepared, about 200 × 200 (µs a query)';
  const { least } = compare(title, courses, ['l1-path-finder', 'gridmoves'], (course) => {
    const prepared = prepareGrid(course.grid);
    return raceFinders(sample(course.trips, 400), {
      gridmoves: ours(() => prepared, 'never'),
      'l1-path-finder': l1Preparation(course.tiles)(),
    });
  });
  printTarget('Prepared, against l1-path-finder, worst map', least, { atLeast: 1 });
}

function raceCluttered(courses: Course[]): void {
  const title = 'Four directions, unprepared, among random walls (µs a query)';
  const { mean } = compare(title, courses, ['easystarjs', 'gridmoves'], ({ grid, tiles, trips }) =>
    raceFinders(sample(trips, 50), {
      gridmoves: ours(() => grid, 'never'),
      easystarjs: easyStar(tiles),
    }),
  );
  printTarget('40% random walls, unprepared, against easystarjs', mean, { atLeast: 10 });
}

function weighBundle(): void {
  const resolveDir = fileURLToPath(new URL('..', import.meta.url));
  const { outputFiles } = buildSync({
    stdin: { contents: "export { findPath } from 'gridmoves';", resolveDir },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const kilobytes = gzipSync(outputFiles[0].contents).length / 1000;
  printTarget('findPath alone, minified and gzipped', kilobytes, { atMost: 16 }, ' kB');
}

const [den, berlin] = ['den520d', 'Berlin_0_512'].map(loadCourse);
const paris = courseOf(loadMap('Paris_1_256'));
const open = drawn('no walls', () => false);
const noisy = [1, 20, 40].map((percent) => scattered(percent));
raceFields([open, noisy[1], maze(), den, berlin]);
raceWeighted('game maps', [den, ...['brc202d', 'AR0011SR'].map(loadCourse)].map(withTerrain));
raceWeighted('other maps', [
  ...[open, berlin].map(withTerrain),
  ...[open, noisy[1]].map(withNoise),
]);
racePrepared([open, ...[5, 20, 60].map(blocks), ...noisy, rooms(), maze(), den, paris]);
raceCluttered([1, 2, 3].map((seed) => scattered(40, seed)));
weighBundle();
