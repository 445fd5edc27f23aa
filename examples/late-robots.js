/**
 * Carries a plan out with robots on timers, each of whose steps takes as long as it likes.
 *
 *   node examples/late-robots.js
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { executePlan, planFleet } from 'gridmoves';

const walls = ['.........', '.###.###.', '.........', '.###.###.', '.........'];
const movers = [0, 1, 2, 3, 4].flatMap((y) => [
  { start: { x: 0, y }, goal: { x: 8, y: 4 - y } },
  { start: { x: 8, y }, goal: { x: 0, y: 4 - y } },
]);
// With `following: false` no robots go round a ring as one, which late robots could not do.
const problem = { grid: { walls }, movers, following: false };
const run = executePlan(problem, planFleet(problem, { gap: 0.25 }));
const driving = new Set();

/** @param {number} id */
async function drive(id) {
  if (driving.has(id)) return;
  driving.add(id);
  while (run.cleared(id).length > 0) {
    await sleep(5 + 40 * Math.random()); // A real robot drives to run.cleared(id)[0] here.
    run.reached(id).forEach(drive); // Those that were waiting for this one set off.
    if (run.stepsLeft(id) === 0) console.log(`Robot ${id} is at`, run.position(id));
    if (run.done) console.log('All have arrived.');
  }
  driving.delete(id);
}

movers.forEach((_, id) => drive(id));
