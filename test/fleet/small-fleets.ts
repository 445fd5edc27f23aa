/** Seeded fleets with every rule mixed, as plain problems. */
import { matrixOf, type Random, seeded } from '../support/random.js';

export type Cell = { x: number; y: number };

const DIAGONALS = ['never', 'both-sides-free', 'one-side-free', 'always'] as const;
export const FACINGS = ['east', 'south', 'west', 'north'] as const;
const ENDINGS = ['stay', 'vanish', 'loop'] as const;

export interface SmallFleet {
  kind: 'fleet';
  grid: {
    walls: string[];
    opensAt?: number[][];
    costs?: number[][];
    links?: { from: Cell; to: Cell; cost: number }[];
    barriers?: { from: Cell; to: Cell }[];
    closures?: (Cell & { from: number; until?: number; every?: number })[];
    obstacles?: { path: Cell[]; startTime?: number; after?: (typeof ENDINGS)[number] }[];
  };
  movers: { start: Cell; goal: Cell; facing?: (typeof FACINGS)[number]; pace?: number }[];
  turnTicks?: number;
  following?: boolean;
  diagonals?: (typeof DIAGONALS)[number];
  minimize?: 'sumOfCosts' | 'ticks';
}

export interface FleetShape {
  width: number;
  height: number;
  movers: number;
  /** The share of cells that are walls. */
  walls: number;
  /** The chance of each kind of rule: diagonals, barriers, opening times, doors, obstacles. */
  rules: number;
}

/** Small enough for search over whole boards: up to four movers on up to 20 cells. */
export function smallFleet(seed: number): SmallFleet {
  const random = seeded(seed);
  const movers = random.pick([1, 2, 2, 2, 3, 3, 3, 3, 4]);
  const [width, height] = random.pick(
    [
      [6, 1],
      [3, 2],
      [4, 2],
      [3, 3],
      [5, 2],
      [4, 3],
      [5, 4],
    ].slice(0, movers === 4 ? 3 : movers === 3 ? 6 : 7),
  );
  const walls = random.pick([0, 0.15, 0.3]);
  return fleetOf(random, { width, height, movers, walls, rules: random.pick([0, 0.3, 0.6]) });
}

/** As `smallFleet`, with turns, slow ground, slow movers, links or no following mixed in too. */
export function smallSlowFleet(seed: number): SmallFleet {
  const random = seeded(seed);
  const movers = random.pick([1, 2, 2, 2, 2, 3, 3]);
  const sizes = [
    [5, 1],
    [2, 2],
    [3, 2],
    [4, 2],
    [3, 3],
    [4, 3],
  ];
  const [width, height] = random.pick(sizes.slice(0, movers === 3 ? 3 : 6));
  const walls = random.pick([0, 0, 0.15, 0.3]);
  const rules = random.pick([0, 0.3, 0.6]);
  return slowed(fleetOf(random, { width, height, movers, walls, rules }), random);
}

/** Adds each rule about slower steps with an even chance. */
export function slowed(fleet: SmallFleet, random: Random): SmallFleet {
  const problem = structuredClone(fleet);
  const { grid, movers } = problem;
  const [width, height] = [grid.walls[0].length, grid.walls.length];
  const anyCell = () => ({ x: random.between(0, width - 1), y: random.between(0, height - 1) });
  if (problem.diagonals === 'never' && random.chance(0.6)) {
    problem.turnTicks = random.pick([1, 1, 2]);
    for (const mover of movers) mover.facing = random.pick(FACINGS);
  }
  if (random.chance(0.5))
    grid.costs = matrixOf(width, height, () => random.pick([1, 1, 1, 1, 2, 3]));
  if (random.chance(0.5)) random.pick(movers).pace = 2;
  if (random.chance(0.5)) {
    const pairs = Array.from({ length: random.between(1, 2) }, () => [anyCell(), anyCell()]);
    if (random.chance(0.5)) pairs.push(pairs[0].toReversed());
    grid.links = pairs.map(([from, to]) => ({ from, to, cost: random.pick([1, 1, 2, 3]) }));
  }
  if (random.chance(0.5)) problem.following = false;
  return problem;
}

/** Starts are free at tick 0. Goals may be out of reach, or never free for good. */
export function fleetOf(random: Random, shape: FleetShape): SmallFleet {
  const { width, height, rules } = shape;
  const cells = random.shuffled(matrixOf(width, height, (x, y) => ({ x, y })).flat());
  const floor = cells.slice(0, Math.max(shape.movers, Math.ceil(cells.length * (1 - shape.walls))));
  const starts = floor.slice(0, shape.movers);
  const goals = random.shuffled(floor).slice(0, shape.movers);
  const among = (list: Cell[], { x, y }: Cell) => list.some((cell) => cell.x === x && cell.y === y);
  const some = <T>(make: () => T) =>
    Array.from({ length: random.between(1, 2 + Math.floor(cells.length / 20)) }, make);
  /** Mostly, so that few fleets are impossible for a dull reason. */
  const sparesGoals = (lasting: Cell[]) =>
    !lasting.some((cell) => among(goals, cell)) || random.chance(0.05);
  const span = width + height;

  function beside(cell: Cell, diagonally: boolean) {
    const near = cells.filter(({ x, y }) => {
      const [dx, dy] = [Math.abs(x - cell.x), Math.abs(y - cell.y)];
      return diagonally ? Math.max(dx, dy) <= 1 : dx + dy === 1;
    });
    return random.pick(near);
  }

  function closure() {
    const cell = random.pick(floor);
    const from = random.between(among(starts, cell) ? 1 : 0, span);
    const until = from + random.between(1, 3);
    if (random.chance(0.3) || !sparesGoals([cell])) return { ...cell, from, until };
    if (random.chance(0.3)) return { ...cell, from };
    return { ...cell, from, until, every: random.pick([2, 4, 6].filter((n) => n > until - from)) };
  }

  function obstacle() {
    const path = [random.pick(cells)];
    for (let i = random.between(0, 3); i > 0; i--) path.push(beside(path[path.length - 1], true));
    const startTime = random.between(among(starts, path[0]) ? 1 : 0, span - 2);
    const after = random.pick(ENDINGS);
    if (!sparesGoals(after === 'loop' ? path : path.slice(-1))) {
      return { path, startTime, after: 'vanish' as const };
    }
    if (after === 'loop') path.push(...path.slice(1, -1).reverse());
    return { path, startTime, after };
  }

  const walls = matrixOf(width, height, (x, y) => (among(floor, { x, y }) ? '.' : '#'));
  const grid: SmallFleet['grid'] = { walls: walls.map((row) => row.join('')) };
  if (random.chance(rules)) {
    grid.barriers = some(() => random.pick(floor)).map((from) => ({
      from,
      to: beside(from, false),
    }));
  }
  if (random.chance(rules)) {
    grid.opensAt = matrixOf(width, height, (x, y) =>
      among(starts, { x, y }) || random.chance(0.7) ? 0 : random.between(1, span),
    );
  }
  if (random.chance(rules)) grid.closures = some(closure);
  if (random.chance(rules)) grid.obstacles = some(obstacle);
  return {
    kind: 'fleet',
    grid,
    movers: starts.map((start, i) => ({ start, goal: goals[i] })),
    diagonals: random.chance(rules) ? random.pick(DIAGONALS.slice(1)) : 'never',
  };
}
