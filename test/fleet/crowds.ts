/** Seeded fleets so crowded that the planner's methods interrupt each other, and their disguises. */
import { planFleet } from 'gridmoves';
import { type Random, seeded } from '../support/random.js';
import { type Cell, fleetOf, slowed, type SmallFleet } from './small-fleets.js';

/** 7 to 14 movers on up to 9×7 cells. A third have time rules, barriers or diagonals, a fifth slow steps. */
export function crowdedFleet(seed: number): SmallFleet {
  const random = seeded(seed);
  const fleet = fleetOf(random, {
    width: random.between(5, 9),
    height: random.between(5, 7),
    movers: random.between(7, 14),
    walls: random.pick([0.05, 0.1, 0.15, 0.2]),
    rules: random.pick([0, 0, 0.4]),
  });
  const minimize = random.chance(0.15) ? 'ticks' : 'sumOfCosts';
  return { ...(random.chance(0.2) ? slowed(fleet, random) : fleet), minimize };
}

/** The same problem, perhaps mirrored either way, with its movers in another order. */
export function disguised(problem: SmallFleet, random: Random): SmallFleet {
  const { grid } = problem;
  const [width, height] = [grid.walls[0].length, grid.walls.length];
  const [flipsX, flipsY] = [random.chance(0.5), random.chance(0.5)];
  const flip = <T extends Cell>(cell: T) => ({
    ...cell,
    x: flipsX ? width - 1 - cell.x : cell.x,
    y: flipsY ? height - 1 - cell.y : cell.y,
  });
  const flipRows = <T>(rows: T[][]) =>
    (flipsY ? rows.toReversed() : rows).map((row) => (flipsX ? row.toReversed() : row));
  const flipEnds = (step) => ({ ...step, from: flip(step.from), to: flip(step.to) });
  const facings = {
    east: flipsX ? 'west' : 'east',
    west: flipsX ? 'east' : 'west',
    south: flipsY ? 'north' : 'south',
    north: flipsY ? 'south' : 'north',
  } as const;
  return {
    ...problem,
    grid: {
      walls: flipRows(grid.walls.map((row) => [...row])).map((row) => row.join('')),
      opensAt: grid.opensAt && flipRows(grid.opensAt),
      costs: grid.costs && flipRows(grid.costs),
      barriers: grid.barriers?.map(flipEnds),
      links: grid.links?.map(flipEnds),
      closures: grid.closures?.map(flip),
      obstacles: grid.obstacles?.map((each) => ({ ...each, path: each.path.map(flip) })),
    },
    movers: random.shuffled(problem.movers).map((mover) => ({
      ...mover,
      start: flip(mover.start),
      goal: flip(mover.goal),
      facing: facings[mover.facing ?? 'east'],
    })),
  };
}

/**
 * Plans one problem in several disguises, each with its own seed and budget. Gives the highest bound
 * that any run claimed, which is Infinity for `impossible`, and the cheapest plan that any found.
 */
export function claimsOf(problem: SmallFleet, seed: number, budgets: number[]) {
  const random = seeded(seed);
  const claims = { bound: 0, cost: Infinity, solved: 0 };
  for (const maxStates of budgets) {
    const result = planFleet(disguised(problem, random), {
      seed: random.between(0, 1e6),
      maxStates,
    });
    if (result.status === 'stopped') continue;
    if (result.status === 'impossible') {
      claims.bound = Infinity;
      continue;
    }
    claims.bound = Math.max(claims.bound, result.lowerBound);
    claims.cost = Math.min(claims.cost, result[problem.minimize ?? 'sumOfCosts']);
    if (result.status === 'solved') claims.solved++;
  }
  return claims;
}
