import { createGrid, findPath, pathCells, prepareGrid, verify } from 'gridmoves';
import { describe, expect, it } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import {
  groundForSize,
  isClose,
  MODES,
  randomCell,
  randomFreeCell,
  randomGround,
  stepCost,
  stepsToGoal,
  targetsFrom,
  turnsOf,
  withRandomPassages,
} from './support.js';

const at = (x: number, y = 0) => ({ x, y });
const ANGLES = { east: 0, south: 90, west: 180, north: -90 };

/** The state after a step or link. An angle is in degrees, and undefined while it is free. */
function after(state, to, { grid, diagonals, turnCost }) {
  const cost = state.cost + stepCost(grid, state.cell, to, diagonals);
  if (to.link !== undefined) return { ...state, cell: to, cost, isOnLine: false };
  const angle = Math.round((Math.atan2(to.y - state.cell.y, to.x - state.cell.x) * 180) / Math.PI);
  const gap = Math.abs(angle - (state.angle ?? angle));
  const turns = state.turns + (state.isOnLine && gap > 0 ? 1 : 0);
  const price = (turnCost * Math.min(gap, 360 - gap)) / 90;
  return { cell: to, angle, cost: cost + price, turns, isOnLine: true };
}

const firstState = ({ start, facing }) => ({
  cell: start,
  angle: ANGLES[facing],
  cost: 0,
  turns: 0,
  isOnLine: false,
});

const isBetter = (a, b) => (isClose(a.cost, b.cost) ? a.turns < b.turns : a.cost < b.cost);

/** Tries every step from every state until none improves. */
function bestStates(problem) {
  const best = new Map();
  const open = [];
  const offer = (state) => {
    const key = `${state.cell.x},${state.cell.y},${state.angle},${state.isOnLine}`;
    if (state.cost === Infinity || (best.has(key) && !isBetter(state, best.get(key)))) return;
    best.set(key, state);
    open.push(state);
  };
  offer(firstState(problem));
  for (const state of open)
    for (const to of targetsFrom(problem.grid, state.cell)) offer(after(state, to, problem));
  return [...best.values()];
}

describe.each(MODES)('a cost for turning, diagonals %s', (diagonals) => {
  it('agrees with a plain search, under every option, prepared and not', () => {
    for (let seed = 0; seed < rounds(1000); seed++) {
      const random = seeded(seed);
      const plain = randomGround(random, 9, random.chance(0.4));
      const size = random.pick([1, 1, 1, 2]);
      const given = size === 1 && random.chance(0.4) ? withRandomPassages(random, plain) : plain;
      const grid = groundForSize(given, size);
      if (!grid.walls.join().includes('.')) continue;
      const mover = {
        start: randomFreeCell(random, grid),
        diagonals,
        turnCost: random.pick([0.1, 0.5, 1, 1, 2, 7, 100]),
        facing: random.pick([undefined, 'east', 'south', 'west', 'north']),
      };
      const states = bestStates({ ...mover, grid });
      for (const ready of [createGrid(given), prepareGrid(given, { diagonals, size })]) {
        const problem = {
          ...mover,
          kind: 'path',
          grid,
          goal: Array.from({ length: random.pick([1, 1, 1, 2, 9]) }, () =>
            randomCell(random, grid),
          ),
          within: random.pick([0, 0, 0, 1, 3]),
          closest: true,
          fewestTurns: random.chance(0.5),
        };
        const asked = { ...problem, grid: ready, size };
        const result = findPath(asked);
        const gapOf = ({ cell }) => Math.max(problem.within, stepsToGoal(problem, cell));
        const gap = Math.min(...states.map(gapOf));
        const best = states
          .filter((state) => gapOf(state) === gap)
          .reduce((one, other) => (isBetter(other, one) ? other : one));
        const path = result.closest ?? result;
        const walked = pathCells(path.waypoints)
          .slice(1)
          .reduce((state, to) => after(state, to, problem), firstState(problem));
        expect(result.status, `seed ${seed}`).toBe(gap > problem.within ? 'impossible' : 'solved');
        expect(path.waypoints[0]).toMatchObject(problem.start);
        expect(gapOf(walked), `seed ${seed}`).toBe(gap);
        expect(path.cost, `seed ${seed}`).toBeCloseTo(best.cost, 8);
        expect(walked.cost, `seed ${seed}`).toBeCloseTo(best.cost, 8);
        if (problem.fewestTurns) expect(turnsOf(path.waypoints), `seed ${seed}`).toBe(best.turns);
        expect(verify(asked, result), `seed ${seed}`).toMatchObject({ optimal: 'proved' });
      }
    }
  });
});

it('a cost for turning is the same with and without the true distances of even ground', () => {
  for (let seed = 0; seed < rounds(1000); seed++) {
    const random = seeded(seed);
    const plain = randomGround(random, 60, false);
    const { barriers } = random.chance(0.5) ? withRandomPassages(random, plain) : plain;
    const cost = random.pick([1, 1, 3, 0.7]);
    const grid = { ...plain, barriers, costs: plain.walls.map((row) => [...row].map(() => cost)) };
    const problem = {
      start: randomFreeCell(random, grid),
      goal: Array.from({ length: random.pick([1, 1, 2, 9]) }, () => randomCell(random, grid)),
      turnCost: random.pick([0.01, 0.3, 0.5, 1, 2, 7, 1e9]),
      facing: random.pick([undefined, 'east', 'north']),
      fewestTurns: random.chance(0.3),
    };
    const result = findPath({ ...problem, grid });
    // A link that is never worth taking calls for the search that fits any grid.
    const links = [{ from: problem.start, to: randomFreeCell(random, grid), cost: 1e15 }];
    const general = findPath({ ...problem, grid: { ...grid, links } });
    if (!(general.cost < 1e15)) {
      expect(result.status, `seed ${seed}`).toBe('impossible');
      continue;
    }
    expect(isClose(result.cost, general.cost), `seed ${seed}`).toBe(true);
    if (problem.fewestTurns)
      expect(turnsOf(result.waypoints), `seed ${seed}`).toBe(turnsOf(general.waypoints));
  }
});

describe('a cost for turning', () => {
  const open = { width: 5, height: 5 };

  it.each([
    [{ goal: at(4, 2) }, 2],
    [{ goal: at(4, 2), facing: 'north' }, 12],
    [{ goal: at(4, 2), facing: 'west' }, 22],
    [{ goal: at(3, 3), facing: 'east', diagonals: 'always' }, 5 + Math.SQRT2],
    [{ goal: at(2, 2), facing: 'west' }, 0],
    [{ goal: at(4, 2), facing: 'west', turnCost: 0 }, 2],
  ])('is half for an eighth and double for turning back: %j', (change, cost) => {
    expect(findPath({ grid: open, start: at(2, 2), turnCost: 10, ...change }).cost).toBe(cost);
  });

  it('takes states in step with the path on open ground, however large the grid', () => {
    const trip = { grid: { width: 3000, height: 3000 }, start: at(5, 5), goal: at(2905, 1005) };
    expect(findPath({ ...trip, turnCost: 3 }, { maxStates: 10_000 }).cost).toBe(3903);
    expect(findPath({ ...trip, turnCost: 3 }, { maxStates: 100 }).reason).toBe('max-states');
  });

  it('tells an overflow from a wall', () => {
    const trip = { grid: open, start: at(1), goal: at(0, 1), facing: 'east', turnCost: 1e308 };
    expect(findPath(trip).reason).toBe('cost-overflow');
  });

  it.each([-1, NaN, Infinity, '1'])('refuses %s', (turnCost) => {
    const trip = { grid: open, start: at(0), goal: at(1), turnCost };
    expect(errorOf(() => findPath(trip)).path).toBe('turnCost');
  });
});
