/** Seeded route problems, small enough to search tick by tick. */
import { matrixOf, type Random } from '../support/random.js';

const DIAGONALS = ['never', 'never', 'both-sides-free', 'one-side-free', 'always'];

export const randomCell = (random: Random, { width, height }) => ({
  x: random.between(0, width - 1),
  y: random.between(0, height - 1),
});

export function randomClosure(random: Random, size, latest = 14) {
  const from = random.between(0, latest);
  const closure = { ...randomCell(random, size), from };
  if (random.chance(0.12)) return closure;
  if (random.chance(0.5)) return { ...closure, until: from + random.between(0, latest) };
  const every = random.pick([1, 2, 2, 3, 4, 5, 6]);
  return { ...closure, until: from + random.between(1, Math.max(1, every - 1)), every };
}

export function randomObstacle(random: Random, size) {
  const after = random.pick(['stay', 'vanish', 'vanish', 'loop']);
  const path = [randomCell(random, size)];
  const nudge = (value, limit) => Math.min(limit - 1, Math.max(0, value + random.between(-1, 1)));
  for (let steps = random.between(0, after === 'loop' ? 3 : 12); steps > 0; steps--) {
    path.push({ x: nudge(path.at(-1).x, size.width), y: nudge(path.at(-1).y, size.height) });
  }
  const isClosed = ['x', 'y'].every((axis) => Math.abs(path[0][axis] - path.at(-1)[axis]) <= 1);
  if (after === 'loop' && !isClosed) path.push(...path.slice(1, -1).reverse());
  return { path, startTime: random.chance(0.5) ? 0 : random.between(0, 8), after };
}

/** Walls and opening times alone, four directions. */
export function openingWorld(random: Random, side = 6) {
  const size = { width: random.between(1, side), height: random.between(1, side) };
  const start = randomCell(random, size);
  const density = random.pick([0, 0.1, 0.3]);
  const latest = random.pick([0, 3, 12, 60]);
  const isStart = (x, y) => x === start.x && y === start.y;
  const walls = matrixOf(size.width, size.height, (x, y) =>
    !isStart(x, y) && random.chance(density) ? '#' : '.',
  ).map((row) => row.join(''));
  const opensAt = matrixOf(size.width, size.height, (x, y) =>
    random.chance(isStart(x, y) ? 0.95 : 0.4) ? 0 : random.between(0, latest),
  );
  const goals = Array.from({ length: random.pick([1, 1, 1, 2, 3, 10]) }, () =>
    randomCell(random, size),
  );
  const wait = random.chance(0.5);
  return {
    kind: 'route' as const,
    grid: { ...size, walls, opensAt },
    start,
    goal: goals.length === 1 ? goals[0] : goals,
    startTime: random.chance(0.6) ? 0 : random.between(0, 9),
    wait,
    stay: wait && random.chance(0.35),
  };
}

/** Every rule, in any mix. */
export function mixedWorld(random: Random, side = 5) {
  const problem = openingWorld(random, side);
  const { width, height } = problem.grid;
  const some = (most, make) =>
    Array.from({ length: random.between(0, most) }, () => make(random, problem.grid));
  const hasCosts = problem.wait && random.chance(0.35);
  const grid = {
    ...problem.grid,
    opensAt: random.chance(0.4) ? problem.grid.opensAt : undefined,
    costs: hasCosts ? matrixOf(width, height, () => random.pick([1, 1, 2, 3])) : undefined,
    closures: some(side + 1, randomClosure),
    obstacles: some(side - 1, randomObstacle),
  };
  return { ...problem, grid, diagonals: random.pick(DIAGONALS) };
}

/** Every rule, with ledges, thin walls and teleporters too. */
export function linkedWorld(random: Random, side = 5) {
  const problem = mixedWorld(random, side);
  const { width, height } = problem.grid;
  const some = (most, make) => Array.from({ length: random.between(0, most) }, make);
  const barriers = some(width * height, () => {
    const from = randomCell(random, problem.grid);
    const [dx, dy] = random.pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]);
    return { from, to: { x: from.x + dx, y: from.y + dy } };
  }).filter(({ to: { x, y } }) => x >= 0 && y >= 0 && x < width && y < height);
  const links = some(4, () => ({
    from: randomCell(random, problem.grid),
    to: randomCell(random, problem.grid),
    cost: random.pick([undefined, 1, 2, 5]),
  }));
  const rules = random.chance(0.2) ? { closures: [], obstacles: [] } : {};
  return { ...problem, wait: true, grid: { ...problem.grid, ...rules, barriers, links } };
}

/** Barriers on even ground, large enough that a route needs true distances. */
export function barredWorld(random: Random) {
  const problem = linkedWorld(random, 14);
  const grid = { ...problem.grid, costs: undefined, links: [] };
  return { ...problem, grid, diagonals: 'never', turnTicks: random.pick([0, 0, 1, 3]) };
}

/** Any of the worlds above, for a mover whose turns take time. */
export function turningWorld(random: Random, side = 5) {
  const problem = random.pick([openingWorld, mixedWorld, mixedWorld, linkedWorld])(random, side);
  const facing = random.pick([undefined, 'east', 'south', 'west', 'north']);
  const turnTicks = random.pick([1, 1, 2, 3, 5]);
  return { ...problem, wait: true, diagonals: 'never', turnTicks, facing };
}

/** A small world with one long patrol and doors of one period, so that blocks share cycles. */
export function patrolledWorld(random: Random) {
  const problem = mixedWorld(random, 3);
  const { grid } = problem;
  const { path } = randomObstacle(random, grid);
  const patrol = { path: [...path, ...path.toReversed().slice(1)], after: 'loop' };
  const [door, every] = [randomCell(random, grid), random.pick([4, 6, 7])];
  const closures = Array.from({ length: 3 }, () => {
    const from = random.between(0, 9);
    return { ...door, from, until: from + random.between(1, 2), every };
  });
  return { ...problem, grid: { ...grid, closures, obstacles: [{ ...patrol, startTime: 1 }] } };
}

/** The same problem, `ticks` later. */
export function shifted(problem, ticks: number) {
  const { opensAt, closures, obstacles } = problem.grid;
  const grid = {
    ...problem.grid,
    opensAt: opensAt?.map((row) => row.map((tick) => tick + ticks)),
    closures: closures?.map((closure) => ({
      ...closure,
      from: closure.from + ticks,
      until: closure.until === undefined ? undefined : closure.until + ticks,
    })),
    obstacles: obstacles?.map((obstacle) => ({
      ...obstacle,
      startTime: obstacle.startTime + ticks,
    })),
  };
  return { ...problem, grid, startTime: problem.startTime + ticks };
}
