/**
 * The slow, plain answer for a small fleet: Dijkstra's search over whole boards, with its own
 * reading of the rules. A board is each mover's pose, who has parked for good, and the tick.
 */
import { type Cell, FACINGS, type SmallFleet } from './small-fleets.js';

/** More than the width or height of any map here. */
const SIDE = 64;

const same = (a?: Cell, b?: Cell) => !!a && !!b && a.x === b.x && a.y === b.y;
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Whether two steps in one tick share a cell, swap, or cross: the last two share a midpoint. */
function collide(from: Cell, to: Cell, otherFrom?: Cell, otherTo?: Cell) {
  if (same(to, otherTo)) return true;
  if (!otherFrom || !otherTo) return false;
  return from.x + to.x === otherFrom.x + otherTo.x && from.y + to.y === otherFrom.y + otherTo.y;
}

function rulesOf({ grid, diagonals = 'never' }: SmallFleet) {
  const { walls, opensAt, barriers = [], closures = [], obstacles = [] } = grid;
  const isFloor = ({ x, y }: Cell) => walls[y]?.[x] === '.';
  const isBarred = (from: Cell, to: Cell) =>
    barriers.some((barrier) => same(barrier.from, from) && same(barrier.to, to));

  const obstaclesAt = (tick: number) =>
    obstacles.map(({ path, startTime = 0, after = 'stay' }) => {
      const i = tick - startTime;
      if (i < path.length) return path[i] as Cell | undefined;
      if (after === 'vanish') return undefined;
      return after === 'loop' ? path[i % path.length] : path.at(-1);
    });

  const isFree = (cell: Cell, tick: number) =>
    isFloor(cell) &&
    tick >= (opensAt?.[cell.y][cell.x] ?? 0) &&
    !obstaclesAt(tick).some((obstacle) => same(obstacle, cell)) &&
    !closures.some(({ x, y, from, until = Infinity, every }) => {
      if (!same({ x, y }, cell) || tick < from) return false;
      return every ? (tick - from) % every < until - from : tick < until;
    });

  function isStep(from: Cell, to: Cell) {
    if (from.x === to.x || from.y === to.y) return !isBarred(from, to);
    const sides = [
      { x: from.x, y: to.y },
      { x: to.x, y: from.y },
    ];
    if (sides.some((side) => isBarred(from, side) || isBarred(side, to))) return false;
    const needed = { never: 3, 'both-sides-free': 2, 'one-side-free': 1, always: 0 }[diagonals];
    return sides.filter(isFloor).length >= needed;
  }

  /** Where a mover on `from` at `tick` may be a tick later. */
  function nextCells(from: Cell, tick: number) {
    const [now, then] = [obstaclesAt(tick), obstaclesAt(tick + 1)];
    return [-1, 0, 1]
      .flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: from.x + dx, y: from.y + dy })))
      .filter((to) => isFree(to, tick + 1) && isStep(from, to))
      .filter((to) => obstacles.every((_, i) => !collide(from, to, now[i], then[i])));
  }

  const settled = Math.max(
    0,
    ...(opensAt?.flat() ?? []),
    ...closures.map(({ from, until }) => until ?? from),
    ...obstacles.map(({ path, startTime = 0 }) => startTime + path.length),
  );
  const period = [
    ...closures.map(({ every }) => every ?? 1),
    ...obstacles.map(({ path, after }) => (after === 'loop' ? path.length : 1)),
  ].reduce((a, b) => (a * b) / gcd(a, b), 1);

  function staysFree(cell: Cell, from: number) {
    for (let tick = from; tick < Math.max(from, settled) + period; tick++) {
      if (!isFree(cell, tick)) return false;
    }
    return true;
  }
  const after = (tick: number) => (tick + 1 === settled + period ? settled : tick + 1);
  return { isFree, nextCells: remembered(nextCells), staysFree: remembered(staysFree), after };
}

function remembered<T>(answer: (cell: Cell, tick: number) => T) {
  const known = new Map<number, T>();
  return (cell: Cell, tick: number) => {
    const key = (tick * SIDE + cell.y) * SIDE + cell.x;
    if (!known.has(key)) known.set(key, answer(cell, tick));
    return known.get(key) as T;
  };
}

/** Where a mover stands, how it faces, and the ticks since it last stepped or turned. */
type Pose = Cell & { facing: number; idle: number; isByLink?: boolean };

const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The poses that a mover may have a tick later. A step or a turn takes effect in its last tick. */
function posesOf(problem: SmallFleet, rules: ReturnType<typeof rulesOf>, mover: number) {
  const { grid, turnTicks = 0 } = problem;
  const { pace = 1 } = problem.movers[mover];
  const known = new Map<string, Pose[]>();
  function after(pose: Pose, tick: number) {
    const { x, y, facing } = pose;
    const spent = pose.idle + 1;
    const poses: Pose[] = [];
    const ticksInto = (cell: Cell) => (grid.costs?.[cell.y]?.[cell.x] ?? 1) * pace;
    const ahead = { x: x + HEADINGS[facing][0], y: y + HEADINGS[facing][1] };
    const links = (grid.links ?? []).filter(({ from, to }) => same(from, pose) && !same(to, pose));
    for (const cell of rules.nextCells(pose, tick)) {
      const isFaced = turnTicks === 0 || same(cell, ahead);
      if (!same(cell, pose) && isFaced && spent >= ticksInto(cell))
        poses.push({ ...cell, facing, idle: 0 });
    }
    for (const { to, cost } of links) {
      if (spent >= cost && rules.isFree(to, tick + 1))
        poses.push({ ...to, facing, idle: 0, isByLink: true });
    }
    if (!rules.isFree(pose, tick + 1)) return poses;
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
    const steps = (turnTicks > 0 ? [ahead] : around).map(ticksInto);
    const longest = Math.max(turnTicks, ...steps, ...links.map(({ cost }) => cost));
    poses.push({ x, y, facing, idle: Math.min(spent, longest - 1) });
    for (const quarters of turnTicks > 0 && spent >= turnTicks ? [1, 3] : [])
      poses.push({ x, y, facing: (facing + quarters) % 4, idle: 0 });
    return poses;
  }
  return (pose: Pose, tick: number) => {
    const key = `${pose.x} ${pose.y} ${pose.facing} ${pose.idle} ${tick}`;
    if (!known.has(key)) known.set(key, after(pose, tick));
    return known.get(key) as Pose[];
  };
}

/** The least value of the figure that the problem minimises; undefined if there is no plan. */
export function optimumOf(problem: SmallFleet): number | undefined {
  const { movers, minimize = 'sumOfCosts', following = true } = problem;
  const [width, height] = [problem.grid.walls[0].length, problem.grid.walls.length];
  const rules = rulesOf(problem);
  if (!movers.every(({ start }) => rules.isFree(start, 0))) return undefined;
  const nextPoses = movers.map((_, mover) => posesOf(problem, rules, mover));
  function clash(from: Pose, to: Pose, otherFrom: Pose, otherTo: Pose) {
    if (!following && (same(to, otherFrom) || same(otherTo, from))) return true;
    if (to.isByLink || otherTo.isByLink) return same(to, otherTo);
    return collide(from, to, otherFrom, otherTo);
  }

  type Board = { poses: Pose[]; parked: boolean[]; tick: number };
  const boardsByCost: Board[][] = [];
  const leastCosts = new Map<number, number>();
  const keyOf = ({ poses, parked, tick }: Board) =>
    poses.reduce(
      (key, { x, y, facing, idle }, i) =>
        ((key * height + y) * width + x) * 64 + (parked[i] ? 63 : 4 * idle + facing),
      tick,
    );
  function offer(board: Board, cost: number) {
    const key = keyOf(board);
    if (cost >= (leastCosts.get(key) ?? Infinity)) return;
    leastCosts.set(key, cost);
    (boardsByCost[cost] ??= []).push(board);
  }
  const starts = movers.map(({ start, facing = 'east' }) => ({
    ...start,
    facing: problem.turnTicks ? FACINGS.indexOf(facing) : 0,
    idle: 0,
  }));
  offer({ poses: starts, parked: movers.map(() => false), tick: 0 }, 0);

  for (let cost = 0; cost < boardsByCost.length; cost++) {
    for (const board of boardsByCost[cost] ?? []) {
      if (leastCosts.get(keyOf(board)) !== cost) continue;
      const { poses, parked, tick } = board;
      const moving = parked.filter((isParked) => !isParked).length;
      if (moving === 0) return cost;
      movers.forEach(({ goal }, i) => {
        if (parked[i] || !same(poses[i], goal) || !rules.staysFree(goal, tick)) return;
        offer({ ...board, parked: parked.with(i, true) }, cost);
      });
      const nextCost = cost + (minimize === 'ticks' ? 1 : moving);
      const chosen: Pose[] = [];
      const choose = (i: number) => {
        if (i === poses.length)
          return offer({ poses: [...chosen], parked, tick: rules.after(tick) }, nextCost);
        const from = poses[i];
        for (const to of parked[i] ? [from] : nextPoses[i](from, tick)) {
          if (chosen.some((other, j) => clash(from, to, poses[j], other))) continue;
          chosen.push(to);
          choose(i + 1);
          chosen.pop();
        }
      };
      choose(0);
    }
  }
  return undefined;
}

/** The figure that a plan attains, given each mover's cell at every tick. For steps of one tick. */
export function costOfPlan(problem: SmallFleet, plan: Cell[][]): number {
  const rules = rulesOf(problem);
  const at = (mover: number, tick: number) => plan[mover][Math.min(tick, plan[mover].length - 1)];
  const ticks = Math.max(...plan.map((cells) => cells.length - 1));
  problem.movers.forEach(({ start, goal }, i) => {
    const isWhole = same(at(i, 0), start) && same(at(i, ticks), goal);
    if (!isWhole || !rules.staysFree(goal, ticks)) throw new Error(`mover ${i} has wrong ends`);
    for (let tick = 0; tick < ticks; tick++) {
      const [from, to] = [at(i, tick), at(i, tick + 1)];
      const isClear =
        rules.nextCells(from, tick).some((cell) => same(cell, to)) &&
        plan.every((_, j) => j >= i || !collide(from, to, at(j, tick), at(j, tick + 1)));
      if (!isClear) throw new Error(`mover ${i} breaks a rule on leaving at tick ${tick}`);
    }
  });
  const costs = problem.movers.map(
    ({ goal }, i) => plan[i].findLastIndex((cell) => !same(cell, goal)) + 1,
  );
  return problem.minimize === 'ticks' ? Math.max(...costs) : costs.reduce((a, b) => a + b);
}
