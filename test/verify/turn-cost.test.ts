import { findPath, verify } from 'gridmoves';
import { expect, test } from 'vitest';
import { rulesOf } from '../route/tick-by-tick.js';
import { linkedWorld, randomCell } from '../route/worlds.js';
import { rounds, seeded } from '../support/random.js';
import { ALL_WAYS, at, codesOf, PROVED, REFUTED, same } from './plans.js';
import { FACINGS } from './slow-movers.js';

const solved = (cost, waypoints) => ({ kind: 'path', status: 'solved', cost, waypoints });
const room = {
  kind: 'path',
  grid: { width: 3, height: 3 },
  start: at(0, 0),
  goal: at(2, 2),
  turnCost: 3,
};
const corner = [at(0, 0), at(2, 0), at(2, 2)];

test('a quarter turn costs turnCost, an eighth half, and turning back twice', () => {
  expect(verify(room, solved(7, corner))).toEqual(PROVED);
  expect(codesOf(room, solved(4, corner))).toEqual(['wrong-figure']);
  expect(verify({ ...room, facing: 'west' }, solved(13, corner))).toEqual(REFUTED);
  const slanted = { ...room, diagonals: 'always', facing: 'east' };
  expect(verify(slanted, solved(2 * Math.SQRT2 + 1.5, [at(0, 0), at(2, 2)]))).toEqual(PROVED);
});

/** Every path of up to `most` moves that ends on the goal, with its cost and its turns. */
function allPaths(problem, most) {
  const { canStep, isFree, costOf } = rulesOf(problem);
  const paths = [];
  const extend = (waypoints, angle, cost, turns) => {
    const { link: came, ...here } = waypoints.at(-1);
    if (same(here, problem.goal)) return paths.push({ waypoints, cost, turns });
    if (waypoints.length > most) return;
    problem.grid.links.forEach(({ from, to, cost: own = 1 }, link) => {
      if (same(from, here) && !same(from, to) && isFree(to, 0))
        extend([...waypoints, { ...to, link }], angle, cost + own, turns);
    });
    for (const [dx, dy] of ALL_WAYS) {
      const [to, next] = [at(here.x + dx, here.y + dy), Math.atan2(dy, dx)];
      if (!canStep(here, to, 0)) continue;
      const eighths = Math.round((Math.acos(Math.cos(next - (angle ?? next))) * 4) / Math.PI);
      const price = costOf(to) * Math.hypot(dx, dy) + (eighths / 2) * problem.turnCost;
      const isTurn = eighths > 0 && waypoints.length > 1 && came === undefined;
      extend([...waypoints, to], next, cost + price, turns + Number(isTurn));
    }
  };
  extend([problem.start], problem.facing && (FACINGS.indexOf(problem.facing) * Math.PI) / 2, 0, 0);
  return paths;
}

test('of all paths, just the cheapest are proved', () => {
  const random = seeded(1);
  const counts = { proved: 0, refuted: 0 };
  for (let round = 0; round < rounds(2000); round++) {
    const { grid, start, diagonals } = linkedWorld(random, 3);
    const problem = {
      kind: 'path',
      grid: { ...grid, opensAt: undefined, closures: [], obstacles: [] },
      start,
      goal: randomCell(random, grid),
      diagonals,
      turnCost: random.pick([0.25, 1, 2]),
      facing: random.pick([undefined, ...FACINGS]),
      fewestTurns: random.chance(0.5),
    };
    const paths = allPaths(problem, 5).sort((a, b) => a.cost - b.cost);
    // A cheaper path may have more moves than were listed.
    if (paths.length === 0 || paths[0].cost >= 6) continue;
    const cheapest = paths.filter(({ cost }) => cost < paths[0].cost + 1e-9);
    const fewest = Math.min(...cheapest.map(({ turns }) => turns));
    for (const path of paths.slice(0, 8)) {
      const isBest = cheapest.includes(path) && (!problem.fewestTurns || path.turns === fewest);
      const verdict = verify(problem, solved(path.cost, path.waypoints));
      expect(verdict, JSON.stringify({ problem, path })).toEqual(isBest ? PROVED : REFUTED);
      counts[verdict.optimal]++;
    }
  }
  expect(Math.min(counts.proved, counts.refuted)).toBeGreaterThan(rounds(500));
});

test("findPath's answers with a turnCost are proved", () => {
  const random = seeded(2);
  for (let round = 0; round < rounds(2000); round++) {
    const { grid, start, goal, diagonals } = linkedWorld(random, 10);
    const problem = {
      kind: 'path',
      grid: { ...grid, opensAt: undefined, closures: [], obstacles: [] },
      start,
      goal,
      diagonals,
      closest: true,
      turnCost: random.pick([0.1, 1, 5]),
      facing: random.pick([undefined, ...FACINGS]),
      fewestTurns: random.chance(0.5),
    };
    expect(verify(problem, findPath(problem)), JSON.stringify(problem)).toEqual(PROVED);
  }
});
