/** The rules for one mover, read off the page and applied one tick at a time. */
import { matrixOf } from '../support/random.js';
import { ALL_WAYS, at, isInside, randomCell, same } from './plans.js';

function obstacleAt({ path, startTime, after }, tick) {
  const index = tick - startTime;
  if (index < 0) return undefined;
  if (after === 'loop') return path[index % path.length];
  return path[index] ?? (after === 'stay' ? path.at(-1) : undefined);
}

function isShut({ from, until = Infinity, every }, tick) {
  return tick >= from && (every ? (tick - from) % every < until - from : tick < until);
}

export function isFree(grid, cell, tick) {
  return (
    isInside(grid, cell) &&
    !grid.walls[cell.y][cell.x] &&
    tick >= (grid.opensAt?.[cell.y][cell.x] ?? 0) &&
    !grid.closures?.some((closure) => same(closure, cell) && isShut(closure, tick)) &&
    !grid.obstacles?.some((obstacle) => same(obstacleAt(obstacle, tick) ?? {}, cell))
  );
}

/** Whether a mover on `from` may be on `to` one tick later, at `tick`. Costs are not looked at. */
export function isLegalTick({ grid, wait, diagonals }, from, to, tick) {
  if (!isFree(grid, to, tick)) return false;
  if (same(from, to)) return wait;
  const forbidden = [[to, from]];
  if (from.x !== to.x && from.y !== to.y) {
    const sides = [at(from.x, to.y), at(to.x, from.y)];
    const needed = { never: 3, 'both-sides-free': 2, 'one-side-free': 1, always: 0 }[diagonals];
    if (sides.filter(({ x, y }) => !grid.walls[y][x]).length < needed) return false;
    forbidden.push(sides, sides.toReversed());
  }
  return !grid.obstacles?.some((obstacle) => {
    const [before, now] = [tick - 1, tick].map((time) => obstacleAt(obstacle, time) ?? {});
    return forbidden.some(([a, b]) => same(before, a) && same(now, b));
  });
}

const costOf = (grid, { x, y }) => grid.costs?.[y][x] ?? 1;

/** Every rule of `randomWorld` has begun, and gone round once, within this many ticks. */
const SETTLED = 40;

function firstTickTaken(grid, cell, after) {
  for (let tick = after + 1; tick <= after + SETTLED; tick++) {
    if (!isFree(grid, cell, tick)) return tick;
  }
  return undefined;
}

/** The first tick at which a list of cells, one for each tick, breaks a rule. */
export function firstFault(problem, cells) {
  const { grid, startTime, stay, goal } = problem;
  const isGoal = (cell) => goal.some((other) => same(other, cell));
  if (!isFree(grid, cells[0], startTime)) return startTime;
  let entered = 0;
  for (let i = 1; i < cells.length; i++) {
    if (!stay && isGoal(cells[i - 1])) return startTime + i - 1;
    if (!isLegalTick(problem, cells[i - 1], cells[i], startTime + i)) return startTime + i;
    if (same(cells[i - 1], cells[i])) continue;
    if (i - entered < costOf(grid, cells[i])) return startTime + i;
    entered = i;
  }
  const end = startTime + cells.length - 1;
  if (!isGoal(cells.at(-1))) return end;
  return stay ? firstTickTaken(grid, cells.at(-1), end) : undefined;
}

/** The cells, tick by tick, of an earliest route of at most `longest` ticks. */
export function earliestRoute(problem, longest = 120) {
  const { grid, start, startTime, stay, goal } = problem;
  let states = isFree(grid, start, startTime) ? [{ cells: [start], stood: 1 }] : [];
  for (let tick = startTime; tick <= startTime + longest && states.length > 0; tick++) {
    const next = new Map();
    for (const { cells, stood } of states) {
      const from = cells.at(-1);
      const isGoal = goal.some((cell) => same(cell, from));
      if (isGoal && !(stay && firstTickTaken(grid, from, tick))) return cells;
      for (const [dx, dy] of [[0, 0], ...ALL_WAYS]) {
        const to = at(from.x + dx, from.y + dy);
        const stands = same(from, to) ? stood + 1 : 1;
        const key = `${to.x} ${to.y}`;
        if (next.get(key)?.stood >= stands || !isLegalTick(problem, from, to, tick + 1)) continue;
        if (stands > 1 || stood >= costOf(grid, to))
          next.set(key, { cells: [...cells, to], stood: stands });
      }
    }
    states = [...next.values()];
  }
  return undefined;
}

function randomObstacle(random, size) {
  const path = [randomCell(random, size)];
  for (let i = random.between(0, 5); i > 0; i--) {
    const next = at(path.at(-1).x + random.between(-1, 1), path.at(-1).y + random.between(-1, 1));
    if (isInside(size, next)) path.push(next);
  }
  const after = random.pick(['stay', 'vanish', 'loop']);
  const [first, last] = [path[0], path.at(-1)];
  const closes = Math.abs(first.x - last.x) <= 1 && Math.abs(first.y - last.y) <= 1;
  if (after === 'loop' && !closes) path.push(...path.slice(1, -1).reverse());
  return { path, startTime: random.between(0, 6), after };
}

function randomClosure(random, size) {
  const from = random.between(0, 14);
  const until = from + random.between(0, 3);
  const ending = random.pick([{}, { until }, { until, every: random.between(1, 9) }]);
  return { ...randomCell(random, size), from, ...ending };
}

/** A small route problem with every kind of rule, or with `rules: false` only the terrain. */
export function randomWorld(random, { rules = true } = {}) {
  const size = { width: random.between(1, 4), height: random.between(1, 4) };
  const matrix = (valueAt) => matrixOf(size.width, size.height, valueAt);
  const some = (make) => Array.from({ length: random.between(0, 2) }, () => make(random, size));
  const start = randomCell(random, size);
  const wait = random.chance(0.7);
  const grid = {
    ...size,
    walls: matrix((x, y) => !same(start, at(x, y)) && random.chance(0.15)),
    ...(random.chance(0.5) && {
      opensAt: matrix(() => (random.chance(0.3) ? random.between(0, 9) : 0)),
    }),
    ...(wait && random.chance(0.3) && { costs: matrix(() => random.pick([1, 1, 2, 3])) }),
    ...(rules && { closures: some(randomClosure), obstacles: some(randomObstacle) }),
  };
  return {
    kind: 'route',
    grid,
    start,
    goal: [randomCell(random, size), ...(random.chance(0.2) ? some(randomCell) : [])],
    startTime: random.between(0, 3),
    wait,
    stay: wait && random.chance(0.3),
    diagonals: random.pick(['never', 'never', 'both-sides-free', 'one-side-free', 'always']),
  };
}
