/** Movers that turn, crawl and jump, by the plainest search: each commits to an action and counts it down. */
import { rulesOf } from '../route/tick-by-tick.js';
import { linkedWorld } from '../route/worlds.js';
import { ALL_WAYS, allCells, at, move, same, wait } from './plans.js';

export const FACINGS = ['east', 'south', 'west', 'north'];
const AHEAD = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] };

export const turn = (facing, ticks = 1) => ({ kind: 'turn', facing, ticks });
export const link = (dx, dy, ticks = 1) => ({ kind: 'link', dx, dy, ticks });
const ticksIn = (leg) => leg.ticks ?? leg.ticksPerStep ?? 1;

/** Every rule in any mix, on a few cells. */
export function slowFleet(random, side, count) {
  const { grid, diagonals } = linkedWorld(random, side);
  const free = allCells(grid).filter(({ x, y }) => grid.walls[y][x] === '.');
  const [starts, goals] = [random.shuffled(free), random.shuffled(free)];
  const movers = starts.slice(0, count).map((start, i) => ({
    start,
    goal: goals[i],
    facing: random.pick(FACINGS),
    pace: random.pick([1, 1, 2]),
  }));
  const few = (rules) => rules.slice(0, random.between(0, count > 1 ? 1 : 3));
  const turnTicks = random.pick(count > 1 ? [0, 1, 1, 2] : [1, 2, 3]);
  return {
    kind: 'fleet',
    grid: {
      ...grid,
      opensAt: grid.opensAt?.map((row) => row.map((tick) => (tick % 4 === 3 ? tick % 7 : 0))),
      barriers: grid.barriers.slice(0, 2),
      links: grid.links.filter(({ from, to }) => !same(from, to)),
      closures: few(grid.closures),
      obstacles: few(grid.obstacles),
    },
    movers,
    diagonals: turnTicks > 0 ? 'never' : diagonals,
    turnTicks,
    following: random.chance(0.6),
    minimize: random.pick(['sumOfCosts', 'ticks']),
  };
}

/** The legs of one action each that a mover could begin, walls and time rules aside. */
export function actionsOf({ grid, turnTicks }, { pace = 1 }, { cell, facing }) {
  const steps = (turnTicks > 0 ? [AHEAD[facing]] : ALL_WAYS).map(([dx, dy]) =>
    move(dx, dy, 1, pace * (grid.costs?.[cell.y + dy]?.[cell.x + dx] ?? 1)),
  );
  const turns = [1, 3].map((by) => turn(FACINGS[(FACINGS.indexOf(facing) + by) % 4], turnTicks));
  const links = grid.links
    .filter(({ from }) => same(from, cell))
    .map(({ to, cost }) => link(to.x - cell.x, to.y - cell.y, cost));
  return [wait(1), ...steps, ...(turnTicks > 0 ? turns : []), ...links];
}

/** A tick later, with `left` ticks of `leg` to go before it. */
export function advanced(pose, leg, left = ticksIn(leg)) {
  const { cell, facing } = pose;
  if (left > 1) return { cell, facing, leg, left: left - 1 };
  const to = at(cell.x + (leg.dx ?? 0), cell.y + (leg.dy ?? 0));
  return { cell: to, facing: leg.facing ?? facing, ended: leg };
}

export function mayGo({ isFree, canStep }, before, after, tick) {
  const isStep = after.ended?.kind === 'move';
  return isStep ? canStep(before.cell, after.cell, tick - 1) : isFree(after.cell, tick);
}

export function areApart({ following }, before, after) {
  const middle = (i) => ['x', 'y'].map((axis) => before[i].cell[axis] + after[i].cell[axis]).join();
  const cross = (i, j) =>
    [i, j].every((k) => after[k].ended?.kind === 'move') && middle(i) === middle(j);
  const meet = (i, j) =>
    same(after[i].cell, after[j].cell) ||
    cross(i, j) ||
    (!following && same(after[i].cell, before[j].cell));
  return after.every((_, i) => after.every((_, j) => i === j || !meet(i, j)));
}

/** Ever better plans, as lists of legs; none if there is none. Without `stay`, goals may be taken later. */
export function slowPlans(problem, stay = true) {
  const rules = rulesOf(problem);
  const { movers } = problem;
  const plans = [];
  const least = new Map();
  const poses = movers.map(({ start, facing }) => ({ cell: start, facing }));
  let layer = poses.every(({ cell }) => rules.isFree(cell, 0)) ? [{ poses, sum: 0 }] : [];
  for (let tick = 0, best = Infinity; layer.length > 0; tick++) {
    const phase =
      tick < rules.settled ? tick : rules.settled + ((tick - rules.settled) % rules.period);
    const mayEnd = movers.map(({ goal }) => !stay || rules.staysFree(goal, tick));
    const isHome = (pose, i) => mayEnd[i] && same(pose.cell, movers[i].goal);
    const options = new Map();
    const optionsOf = (pose, i) => {
      if (pose.isDone) return [pose];
      const all = pose.leg
        ? [advanced(pose, pose.leg, pose.left)]
        : actionsOf(problem, movers[i], pose)
            .filter(
              ({ dx = 0, dy = 0 }) =>
                problem.grid.walls[pose.cell.y + dy]?.[pose.cell.x + dx] === '.',
            )
            .map((leg) => advanced(pose, leg));
      const done = isHome(pose, i) ? [{ cell: pose.cell, isDone: true }] : [];
      return [...all.filter((after) => mayGo(rules, pose, after, tick + 1)), ...done];
    };
    const nameOf = (pose) => (pose.name ??= JSON.stringify({ ...pose, ended: undefined }));
    const next = new Map();
    for (const node of layer.filter(({ sum }) => sum < best)) {
      if (node.poses.every(isHome) && node.sum < best) {
        best = node.sum;
        plans.push(movers.map((_, i) => legsTo(node, i)));
      }
      const boards = node.poses.reduce(
        (all, pose, i) => {
          const key = i + nameOf(pose);
          if (!options.has(key)) options.set(key, optionsOf(pose, i));
          return all.flatMap((some) => options.get(key).map((after) => [...some, after]));
        },
        [[]],
      );
      for (const after of boards) {
        const sum = node.sum + after.filter(({ isDone }) => !isDone).length;
        const key = phase + after.map(nameOf).join();
        if (least.get(key) <= sum || !areApart(problem, node.poses, after)) continue;
        least.set(key, sum);
        next.set(key, { poses: after, sum, before: node });
      }
    }
    layer = [...next.values()];
  }
  return plans;
}

function legsTo({ poses, before }, i) {
  return before ? [...legsTo(before, i), ...(poses[i].ended ? [poses[i].ended] : [])] : [];
}
