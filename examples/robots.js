/**
 * Routes 100 robots through a warehouse, one after another, each round those planned before it.
 * Each route is the earliest possible given the earlier ones; the fleet as a whole may not be.
 *
 *   node examples/robots.js
 */
import { createGrid, planRoute, positionAt, trackToObstacle, verify, withRules } from 'gridmoves';

/** @import { Cell, Track } from 'gridmoves' */

const ROBOTS = 100;
const [WIDTH, HEIGHT] = [63, 52];

/** Shelves six cells long, with aisles one cell wide and an open floor at each end. */
const walls = Array.from({ length: HEIGHT }, (_, y) =>
  Array.from({ length: WIDTH }, (_, x) =>
    x > 7 && x < WIDTH - 8 && x % 7 !== 0 && y % 3 !== 0 ? '#' : '.',
  ).join(''),
);

/**
 * Docks line the two ends, so that a parked robot is in nobody's way.
 * @param {number} dock
 * @param {number} inset
 * @returns {Cell}
 */
function dockAt(dock, inset) {
  const y = 1 + Math.floor(dock / 2);
  // Pick-up points stand in two staggered columns, which leaves gaps to drive through.
  const depth = inset === 0 ? 0 : inset + 2 * (y % 2);
  return { x: dock % 2 === 0 ? depth : WIDTH - 1 - depth, y };
}

const jobs = Array.from({ length: ROBOTS }, (_, robot) => ({
  start: dockAt(robot, 0),
  goal: dockAt((37 * robot + 11) % ROBOTS, 3),
}));

let world = createGrid({ walls });
/** @type {Track[]} */
const tracks = [];
for (const [robot, job] of jobs.entries()) {
  // A robot that has no plan yet may stand on its start for any length of time.
  const closures = jobs.slice(robot + 1).map(({ start }) => ({ ...start, from: 0 }));
  const grid = withRules(world, { closures });
  const problem = { kind: /** @type {const} */ ('route'), grid, ...job, stay: true };
  const result = planRoute(problem);
  if (result.status !== 'solved') throw new Error(`Robot ${robot}: ${result.message}`);
  if (!verify(problem, result).valid) throw new Error(`Robot ${robot} has an illegal plan.`);
  tracks.push(result.tracks[0]);
  world = withRules(world, { obstacles: [trackToObstacle(result.tracks[0], 'stay')] });
  console.log(`Robot ${robot} parks at tick ${result.arrival}.`);
}

const ticks = Math.max(...(world.toJSON().obstacles ?? []).map(({ path }) => path.length - 1));
let collisions = 0;
for (let tick = 0; tick <= ticks; tick++) {
  const cells = new Set();
  const links = new Set();
  for (const track of tracks) {
    const [now, next] = [positionAt(track, tick), positionAt(track, tick + 1)];
    cells.add(`${now.x},${now.y}`);
    // Two robots that swap cells pass the same midpoint.
    links.add(`${now.x + next.x},${now.y + next.y}`);
  }
  collisions += 2 * tracks.length - cells.size - links.size;
}
console.log(`${tracks.length} robots parked by tick ${ticks}, with ${collisions} collisions.`);
if (collisions > 0) process.exitCode = 1;
