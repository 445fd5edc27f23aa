/**
 * Has the built package plan and draw the pictures in docs/pictures. Run `npm run build` first.
 * Give a folder to write them there instead.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { minimumTimeProblem, peacefulProblem, solve, verify } from 'gridmoves';
import { parseProblem } from 'gridmoves/formats';
import { renderSvg } from 'gridmoves/render';
import { createSimulation, randomStarts } from 'gridmoves/simulation';

/** @import { Obstacle, Problem } from 'gridmoves' */

/**
 * A patrol that goes from corner to corner, and from the last back to the first.
 * @param {[x: number, y: number][]} corners
 * @returns {Obstacle}
 */
function patrol(...corners) {
  const path = corners.flatMap(([x, y], i) => {
    const [toX, toY] = corners[(i + 1) % corners.length];
    return Array.from({ length: Math.abs(toX - x) + Math.abs(toY - y) }, (_, step) => ({
      x: x + step * Math.sign(toX - x),
      y: y + step * Math.sign(toY - y),
    }));
  });
  return { path, after: 'loop' };
}

/** @returns {Problem} */
function vault() {
  const walls = [
    '......#...........',
    '..........#####...',
    '......#...#####...',
    '......#...........',
    '################.#',
    '....######.####...',
    '..................',
  ];
  const closures = [
    { x: 6, y: 1, from: 0, until: 9, every: 13 },
    { x: 16, y: 4, from: 4, until: 8, every: 8 },
  ];
  const obstacles = [
    patrol([3, 0], [3, 3]),
    patrol([15, 3], [15, 0], [9, 0], [9, 3]),
    patrol([9, 0], [9, 3], [15, 3], [15, 0]),
    patrol([12, 6], [4, 6], [14, 6]),
  ];
  const grid = { walls, closures, obstacles };
  return { kind: 'route', grid, start: { x: 1, y: 2 }, goal: { x: 1, y: 6 } };
}

const formation = `
......#.......
.PP...#...T...
.PP........T..
.PP...#.TTTTT.
.PP........T..
.P....#...T...
......#.......`;

/** @returns {Problem} */
function marsh() {
  const map = [
    '....33333.....',
    '...3355533..#.',
    '...3555553..#.',
    '...335533...#.',
    '.#..3333..###.',
    '.#...3........',
    '.####.........',
  ];
  const costs = map.map((row) => [...row].map((letter) => Number(letter) || 1));
  const grid = { walls: map.map((row) => row.replace(/\d/g, '.')), costs };
  const [start, goal] = [
    { x: 0, y: 2 },
    { x: 13, y: 3 },
  ];
  return { kind: 'path', grid, start, goal, diagonals: 'both-sides-free' };
}

/** @returns {Problem} */
function warehouse() {
  const walls = [
    '.................',
    '..####.#####.##..',
    '..####.#####.##..',
    '.................',
    '..##.#####.####..',
    '..##.#####.####..',
    '.................',
  ];
  /** @type {[name: string, x: number, y: number, goalX: number, goalY: number][]} */
  const trips = [
    ['bolts', 0, 3, 16, 3],
    ['paint', 16, 4, 0, 4],
    ['tyres', 6, 0, 10, 6],
    ['glass', 4, 6, 12, 0],
    ['cable', 0, 0, 16, 6],
    ['tools', 16, 0, 0, 6],
    ['pipes', 10, 5, 6, 1],
    ['lamps', 13, 3, 1, 1],
  ];
  const movers = trips.map(([name, x, y, goalX, goalY]) => ({
    name,
    start: { x, y },
    goal: { x: goalX, y: goalY },
  }));
  return { kind: 'fleet', grid: { walls }, movers };
}

/** Robots that turn on the spot fetch from the shelves, and bring what they fetch to stations at the sides. */
function robotsAtWork() {
  const aisle = '.....................';
  const shelves = '...####.#####.####...';
  const grid = { walls: [aisle, shelves, aisle, aisle, shelves, aisle, aisle, shelves, aisle] };
  const stations = [1, 2, 3, 4, 5, 6, 7].flatMap((y) => [0, 20].map((x) => ({ x, y })));
  const starts = randomStarts(grid, 14, 1);
  const rules = { grid, turnTicks: 1 };
  const simulation = createSimulation(
    { ...rules, movers: starts.map((start) => ({ start })) },
    {
      work: { kind: 'deliveries', stations, dwell: 1, pool: stations.length },
      effort: 'best',
      record: true,
    },
  );
  const ticks = 60;
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  const { problem, result, goals } = simulation.recording();
  const title = `Robots that turn, at work: ${simulation.statistics().jobsFinished} deliveries`;
  return renderSvg(problem, result, { goals, title, animate: true });
}

/** @returns {Problem} */
function passages() {
  const walls = ['........#....', '........#....', '........#....', '........#....'];
  const ledge = [0, 1, 2, 3].map((x) => ({ from: { x, y: 2 }, to: { x, y: 1 } }));
  const thinWall = [0, 1, 2].flatMap((y) => [
    { from: { x: 3, y }, to: { x: 4, y } },
    { from: { x: 4, y }, to: { x: 3, y } },
  ]);
  const links = [
    { from: { x: 6, y: 1 }, to: { x: 10, y: 2 }, cost: 2 },
    { from: { x: 10, y: 3 }, to: { x: 7, y: 3 } },
  ];
  const grid = { walls, barriers: [...ledge, ...thinWall], links };
  return { kind: 'route', grid, start: { x: 1, y: 0 }, goal: { x: 12, y: 0 } };
}

const times = [
  [0, 1, 3, 2],
  [5, 1, 2, 5],
  [4, 3, 8, 6],
];
const rooks = [
  [0, 0],
  [0, 1],
  [0, 3],
  [1, 1],
  [3, 3],
];

/** @type {[name: string, problem: Problem, options: import('gridmoves/render').SvgOptions][]} */
const pictures = [
  ['readme', vault(), { animate: true, title: 'The earliest arrival, past doors and patrols' }],
  ['minimum-time', minimumTimeProblem(times), { animate: true }],
  ['peaceful', peacefulProblem(rooks), { animate: true }],
  ['formation', parseProblem(formation), { animate: true }],
  ['path', marsh(), {}],
  ['fleet', warehouse(), { animate: true, title: 'Eight robots, each with its own goal' }],
  ['passages', passages(), { animate: true }],
];

const folder = process.argv[2] ?? fileURLToPath(new URL('../docs/pictures', import.meta.url));
mkdirSync(folder, { recursive: true });
for (const [name, problem, options] of pictures) {
  const result = solve(problem);
  if (result.status !== 'solved' || !verify(problem, result).valid)
    throw new Error(`The picture "${name}" has no valid plan`);
  writeFileSync(join(folder, `${name}.svg`), renderSvg(problem, result, options));
}
writeFileSync(join(folder, 'robots.svg'), robotsAtWork());
