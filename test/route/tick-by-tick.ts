/** The rules of movement read as plainly as possible, one tick at a time. */
import { followTrack, positionAt } from 'gridmoves';

const same = (a, b) => a !== undefined && b !== undefined && a.x === b.x && a.y === b.y;
const FACINGS = ['east', 'south', 'west', 'north'];
const facingOf = (dx, dy) => (dx > 0 ? 0 : dy > 0 ? 1 : dx < 0 ? 2 : 3);
const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));

function obstacleAt({ path, startTime = 0, after = 'stay' }, tick) {
  const i = tick - startTime;
  if (i < 0) return undefined;
  if (after === 'loop') return path[i % path.length];
  return after === 'stay' ? path[Math.min(i, path.length - 1)] : path[i];
}

export function rulesOf({ grid, diagonals = 'never' }) {
  const { width, height, closures = [], obstacles = [], barriers = [] } = grid;
  const isWall = (x, y) =>
    x < 0 || y < 0 || x >= width || y >= height || grid.walls?.[y][x] === '#';
  const isShut = ({ from, until = Infinity, every }, tick) =>
    tick >= from && (every ? (tick - from) % every < until - from : tick < until);
  const isFree = (cell, tick) =>
    !isWall(cell.x, cell.y) &&
    tick >= (grid.opensAt?.[cell.y][cell.x] ?? 0) &&
    !closures.some((closure) => same(closure, cell) && isShut(closure, tick)) &&
    !obstacles.some((obstacle) => same(obstacleAt(obstacle, tick), cell));

  const isBarred = (from, to) => barriers.some((b) => same(b.from, from) && same(b.to, to));

  function canStep(from, to, tick) {
    if (!isFree(to, tick + 1) || isBarred(from, to)) return false;
    const meets = (a, b) =>
      obstacles.some((o) => same(obstacleAt(o, tick), a) && same(obstacleAt(o, tick + 1), b));
    if (meets(to, from)) return false;
    if (from.x === to.x || from.y === to.y) return true;
    const sides = [
      { x: to.x, y: from.y },
      { x: from.x, y: to.y },
    ];
    if (sides.some((side) => isBarred(from, side) || isBarred(side, to))) return false;
    const needed = { never: 3, 'both-sides-free': 2, 'one-side-free': 1, always: 0 }[diagonals];
    if (sides.filter(({ x, y }) => !isWall(x, y)).length < needed) return false;
    return !meets(sides[0], sides[1]) && !meets(sides[1], sides[0]);
  }

  const periods = [
    ...closures.map(({ every = 1 }) => every),
    ...obstacles.map(({ path, after }) => (after === 'loop' ? path.length : 1)),
  ];
  const period = periods.reduce((a, b) => (a * b) / gcd(a, b), 1);
  const settled = Math.max(
    ...(grid.opensAt?.flat() ?? [0]),
    ...closures.map(({ from, until = from }) => until),
    ...obstacles.map(({ path, startTime = 0 }) => startTime + path.length),
  );
  function staysFree(cell, tick) {
    for (let later = tick; later <= Math.max(tick, settled) + period; later++) {
      if (!isFree(cell, later)) return false;
    }
    return true;
  }
  const costOf = ({ x, y }) => grid.costs?.[y]?.[x] ?? 1;
  return { isFree, canStep, staysFree, costOf, settled, period };
}

/** Yields every (cell, tick) that can be reached, in order of time, up to whole periods. */
function* reachable(problem) {
  const { start, startTime = 0, wait = true, grid, turnTicks = 0 } = problem;
  const { isFree, canStep, costOf, settled, period } = rulesOf(problem);
  const { links = [] } = grid;
  const dearest = Math.max(
    turnTicks,
    ...(grid.costs?.flat() ?? [1]),
    ...links.map(({ cost = 1 }) => cost),
  );
  const seen = new Set();
  const first = { cell: start, stood: 1, facing: FACINGS.indexOf(problem.facing ?? 'east') };
  let now = isFree(start, startTime) ? [first] : [];
  for (let tick = startTime; now.length > 0; tick++) {
    const next = [];
    const phase = tick < settled ? tick : settled + ((tick - settled) % period);
    const add = (cell, stood, facing) => {
      const key = `${cell.x},${cell.y},${stood},${facing},${phase}`;
      if (!seen.has(key)) next.push({ cell, stood, facing });
      seen.add(key);
    };
    for (const { cell, stood, facing } of now) {
      yield { cell, tick };
      if (wait && isFree(cell, tick + 1)) add(cell, Math.min(stood + 1, dearest), facing);
      if (turnTicks > 0 && stood >= turnTicks && isFree(cell, tick + 1))
        for (const quarters of [1, 3]) add(cell, 1, (facing + quarters) % 4);
      for (const { from, to, cost = 1 } of links) {
        if (same(from, cell) && stood >= cost && isFree(to, tick + 1)) add(to, 1, facing);
      }
      for (const dy of [-1, 0, 1]) {
        for (const dx of [-1, 0, 1]) {
          const to = { x: cell.x + dx, y: cell.y + dy };
          if (turnTicks > 0 && facingOf(dx, dy) !== facing) continue;
          if ((dx || dy) && stood >= costOf(to) && canStep(cell, to, tick)) add(to, 1, facing);
        }
      }
    }
    now = next;
  }
}

/** -1 if there is no route. */
export function slowArrival(problem) {
  const { staysFree } = rulesOf(problem);
  const goals = [problem.goal].flat();
  for (const { cell, tick } of reachable(problem)) {
    const isGoal = goals.some((goal) => same(goal, cell));
    if (isGoal && (!problem.stay || staysFree(cell, tick))) return tick;
  }
  return -1;
}

export function slowArrivalTimes(query) {
  const { width, height } = query.grid;
  const rows = Array.from({ length: height }, () => Array(width).fill(-1));
  for (const { cell, tick } of reachable(query)) {
    if (tick > (query.deadline ?? Infinity)) break;
    if (rows[cell.y][cell.x] < 0) rows[cell.y][cell.x] = tick;
  }
  return rows;
}

/** What is wrong with a solved route, or undefined. */
export function faultOf(problem, { arrival, tracks: [track] }) {
  const { isFree, canStep, staysFree, costOf } = rulesOf(problem);
  const { start, startTime = 0, wait = true } = problem;
  if (!same(track.start, start) || track.startTime !== startTime) return 'wrong start';
  const { turnTicks = 0 } = problem;
  let facing = turnTicks > 0 ? (problem.facing ?? 'east') : undefined;
  if (track.facing !== facing) return 'wrong facing';
  for (const leg of track.legs) {
    if (leg.kind === 'move' && facing && FACINGS[facingOf(leg.dx, leg.dy)] !== facing)
      return 'steps sideways';
    if (leg.kind !== 'turn') continue;
    const isQuarter = (FACINGS.indexOf(leg.facing) + FACINGS.indexOf(facing)) % 2 === 1;
    if (!isQuarter || leg.ticks !== turnTicks) return 'no quarter turn';
    facing = leg.facing;
  }
  if (followTrack(track).endTime !== arrival) return 'wrong arrival';
  const jumps = new Map();
  track.legs.forEach((leg, i) => {
    const { endTime } = followTrack({ ...track, legs: track.legs.slice(0, i + 1) });
    if (leg.kind === 'link') jumps.set(endTime, leg.ticks);
  });
  let here = start;
  for (let tick = startTime, stood = 1; tick < arrival; tick++) {
    const next = positionAt(track, tick + 1);
    const isLink = ({ from, to, cost = 1 }) =>
      same(from, here) && same(to, next) && cost === jumps.get(tick + 1);
    const mayGo = jumps.has(tick + 1)
      ? problem.grid.links.some(isLink) && isFree(next, tick + 1)
      : stood >= costOf(next) && canStep(here, next, tick);
    const isLegal = same(here, next) ? wait && isFree(here, tick + 1) : mayGo;
    if (!isLegal) return `illegal at tick ${tick}`;
    stood = same(here, next) ? stood + 1 : 1;
    here = next;
  }
  if (![problem.goal].flat().some((goal) => same(goal, here))) return 'ends off the goal';
  return problem.stay && !staysFree(here, arrival) ? 'cannot stay' : undefined;
}
