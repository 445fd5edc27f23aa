import { createFleet, GridmovesError } from 'gridmoves';
import { expect, test } from 'vitest';
import { matrixOf, rounds, seeded } from '../../support/random.js';
import { withMark } from '../mazes.js';
import { isSideStep, Referee, same } from './referee.js';
import { randomWorld } from './worlds.js';

const FIRST = Number(process.env.GRIDMOVES_FIRST_SEED ?? 0);

/** Makes a call that may be refused, in which case it must change nothing. */
function attempt(fleet, call) {
  const before = JSON.stringify(fleet);
  try {
    call();
    return true;
  } catch (error) {
    if (!(error instanceof GridmovesError)) throw error;
    expect(JSON.stringify(fleet)).toBe(before);
    return false;
  }
}

function runWithChanges(seed) {
  const random = seeded(seed);
  // The widest are too large for fields of the whole map.
  const [width, height] =
    seed % 10 === 0 ? [4000, 9] : [random.between(2, 12), random.between(1, 9)];
  const { spec, anyCell, anyMover, anyClosure } = randomWorld(random, width, height);
  const options = {
    seed,
    effort: random.pick(['fast', 'fast', 1, 3]),
    commit: random.pick([0, 0, 1, 4]),
  };
  const referee = new Referee(createFleet(spec, options), spec, options.commit);
  const anyErrands = () =>
    Array.from({ length: random.between(1, 3) }, () => ({
      goal: random.chance(0.7) ? anyCell() : Array.from({ length: random.pick([2, 10]) }, anyCell),
      within: random.pick([0, 0, 0, 1, 2]),
      dwell: random.pick([0, 0, 1, 6]),
    }));
  const [holds, changes] = [random.pick([0, 0.02, 0.2]), width > 50 ? 0.01 : random.pick([0, 0.1])];
  let arrivals = 0;
  for (let tick = 0; tick < 100; tick++) {
    const { fleet } = referee;
    const { grid } = referee.rules;
    const cell = anyCell();
    const isClaimed = fleet.ids.some((id) =>
      [fleet.position(id), ...fleet.ahead(id)].some((other) => same(other, cell)),
    );
    const luck = random.fraction();
    if (luck < changes) {
      const change = random.pick([
        () => ({ walls: withMark(grid.walls, cell, random.pick(['#', '.'])) }),
        () => ({
          walls: grid.walls.map((row) => `${row}.`),
          costs: grid.costs?.map((row) => [...row, 1]),
          opensAt: grid.opensAt?.map((row) => [...row, 0]),
        }),
        () => ({
          closures: [...grid.closures.slice(1), anyClosure(tick - 2)].filter(
            ({ from }) => from >= 0,
          ),
        }),
        () => ({ costs: matrixOf(grid.walls[0].length, height, () => random.pick([1, 1, 2, 5])) }),
        () => ({ links: grid.links.slice(1) }),
        () => ({
          barriers:
            cell.x > 0 ? [...grid.barriers, { from: { ...cell, x: cell.x - 1 }, to: cell }] : [],
        }),
      ])();
      const isTaken = attempt(fleet, () => referee.setGrid({ ...grid, ...change }));
      if (change.closures || change.costs) expect(isTaken).toBe(true);
    } else if (luck < 2 * changes) {
      expect(attempt(fleet, () => referee.add(anyMover(cell)))).toBe(
        !isClaimed && grid.walls[cell.y][cell.x] === '.',
      );
    }
    if (fleet.ids.length > 0 && random.chance(changes)) referee.remove(random.pick(fleet.ids));
    if (random.chance(0.2)) referee.addJob(anyErrands());
    if (fleet.jobs.length > 0 && random.chance(0.03)) referee.cancelJob(random.pick(fleet.jobs));
    for (const id of fleet.ids) {
      if (random.chance(fleet.goal(id) ? 0.01 : 0.1))
        referee.setErrands(id, random.chance(0.9) ? anyErrands() : []);
      if (random.chance(0.01)) fleet.setHome(id, random.chance(0.8) ? anyCell() : undefined);
    }
    if (width < 50 && random.chance(0.03)) {
      referee.fleet = createFleet(JSON.parse(JSON.stringify(fleet)));
      expect(referee.fleet.toJSON()).toEqual(fleet.toJSON());
    }
    const held = fleet.ids.filter(
      (id) => random.chance(holds) || (holds > 0 && (id + (tick >> 4)) % 9 === 0),
    );
    arrivals += referee.step(held).arrived.length;
  }
  return arrivals;
}

test('every tick keeps every rule, whatever is held, added, removed or changed', () => {
  let arrivals = 0;
  for (let seed = FIRST; seed < FIRST + rounds(150); seed++)
    expect(() => (arrivals += runWithChanges(seed)), `seed ${seed}`).not.toThrow();
  expect(arrivals).toBeGreaterThan(15 * rounds(150));
});

/** Whether any moves at all bring the first mover to the goal: one at a time, or a ring at once. */
function isReachable({ grid, diagonals, following, movers }, goal) {
  const cells = grid.walls.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
  const isLink = (a, b) =>
    grid.walls[b.y][b.x] === '.' && grid.links.some(({ from, to }) => same(from, a) && same(to, b));
  const exits = cells.map((a, i) =>
    [...cells.keys()].filter(
      (j) => i !== j && (isLink(a, cells[j]) || isSideStep(grid, diagonals, a, cells[j])),
    ),
  );
  const stepsOf = (mover, cell) =>
    exits[cell].filter((to) => !movers[mover].forbidden.some((it) => same(it, cells[to])));
  const start = movers.map((mover) => cells.findIndex((cell) => same(cell, mover.start)));
  const boards = new Map([[`${start}`, start]]);
  for (const board of boards.values()) {
    if (same(cells[board[0]], goal)) return true;
    const push = (next, line) => {
      const mover = line.at(-1);
      for (const to of stepsOf(mover, board[mover])) {
        const [other, moved] = [board.indexOf(to), next.with(mover, to)];
        const midpoints = line
          .filter((each) => !isLink(cells[board[each]], cells[moved[each]]))
          .map(
            (each) =>
              `${cells[board[each]].x + cells[moved[each]].x},${cells[board[each]].y + cells[moved[each]].y}`,
          );
        if (new Set(midpoints).size < midpoints.length) continue;
        if (other < 0 || other === line[0]) boards.set(`${moved}`, moved);
        else if (following && !line.includes(other)) push(moved, [...line, other]);
      }
    };
    for (const mover of movers.keys()) push(board, [mover]);
  }
  return false;
}

test('on a tiny map, every goal that search can reach is reached', () => {
  let [reached, lost] = [0, 0];
  for (let seed = FIRST; seed < FIRST + rounds(1000); seed++) {
    const random = seeded(seed);
    const [width, height] = random.pick([
      [5, 2],
      [3, 3],
      [4, 2],
      [6, 1],
      [2, 2],
    ]);
    const { spec, anyCell } = randomWorld(random, width, height, { doors: false });
    spec.movers = spec.movers.slice(0, 5);
    const goal = anyCell();
    if (spec.movers.length === 0 || !isReachable(spec, goal)) continue;
    spec.movers[0].goal = goal;
    const commit = random.pick([0, 0, 3]);
    const referee = new Referee(createFleet(spec, { seed, commit }), spec, commit);
    while (referee.fleet.tick < 4000 && referee.step().arrived.length === 0);
    if (!referee.fleet.goal(0)) reached++;
    else {
      // Only a step that cannot be undone, such as one off a ledge, may have lost it the goal.
      const movers = spec.movers.map((mover, id) => ({
        ...mover,
        start: referee.fleet.position(id),
      }));
      expect(isReachable({ ...spec, movers }, goal), `seed ${seed}`).toBe(false);
      lost++;
    }
  }
  expect(reached).toBeGreaterThan(Math.max(rounds(1000) / 3, 200 * lost));
});
