/** Between a scene and the problem that the library solves. */
import { createGrid, GridmovesError, type GridSpec, type PlainGrid, type Problem } from 'gridmoves';
import { blankLayer, blankScene, LAYERS, layerOf, sameCell, type Scene, uses } from './scene.js';

/** A peaceful board may be far larger than any grid, and then cannot be drawn. */
const LONGEST_ROOK_SIDE = 4096;

export function gridOf(scene: Scene): GridSpec {
  const { width, height, closures, obstacles } = scene;
  const grid: GridSpec = { width, height };
  for (const layer of LAYERS) grid[layer] = layerOf(scene, layer);
  return uses(scene, 'closures') ? { ...grid, closures, obstacles } : grid;
}

/** The scene's problem, without the settings that are at their defaults. */
export function problemOf(scene: Scene): Problem {
  const { kind, width, height, start, goals, pieces, targets } = scene;
  const defaults = blankScene(kind, 1, 1);
  const changed = <Key extends keyof Scene>(...keys: Key[]): Partial<Pick<Scene, Key>> =>
    Object.fromEntries(
      keys.filter((key) => scene[key] !== defaults[key]).map((key) => [key, scene[key]]),
    ) as Partial<Pick<Scene, Key>>;

  if (kind === 'peaceful') {
    return { kind, rooks: pieces, ...(!isRookPuzzle(scene) && { width, height }) };
  }
  const grid = gridOf(scene);
  if (kind === 'formation') return { kind, grid, pieces, targets, ...changed('minimize') };
  const goal = goals.length === 1 ? goals[0] : goals;
  return kind === 'route'
    ? { kind, grid, start, goal, ...changed('startTime', 'wait', 'stay', 'diagonals') }
    : { kind, grid, start, goal, ...changed('diagonals', 'within', 'closest') };
}

/** The scene's problem as plain JSON. */
export function plainProblemOf(scene: Scene): Problem {
  const problem = problemOf(scene);
  if (problem.kind === 'peaceful') return problem;
  return { ...problem, grid: createGrid(problem.grid).toJSON() };
}

export function sceneOf(problem: Problem): Scene {
  if (problem.kind === 'peaceful') {
    const { rooks, width = rooks.length, height = rooks.length } = problem;
    if (Math.max(width, height) > LONGEST_ROOK_SIDE) {
      throw new GridmovesError(
        'too-large',
        `the page draws boards up to ${LONGEST_ROOK_SIDE} a side; the command line solves larger ones`,
      );
    }
    return { ...blankScene('peaceful', width || 1, height || 1), pieces: rooks };
  }
  const scene = { ...sceneOfGrid(createGrid(problem.grid).toJSON()), kind: problem.kind };
  if (problem.kind === 'formation') {
    const { pieces, targets, minimize = scene.minimize } = problem;
    return { ...scene, pieces, targets, minimize };
  }
  const { start, goal, diagonals = scene.diagonals } = problem;
  const mover = { ...scene, start, goals: [goal].flat(), diagonals };
  if (problem.kind === 'path') {
    return { ...mover, within: problem.within ?? 0, closest: problem.closest ?? false };
  }
  const { startTime = 0, wait = true, stay = false } = problem;
  return { ...mover, startTime, wait, stay };
}

/** A route if the grid has time rules, otherwise a path. Its start may still be on a wall. */
export function sceneOfGrid(grid: PlainGrid): Scene {
  const { width, height, closures = [], obstacles = [] } = grid;
  const isTimed = grid.opensAt || closures.length + obstacles.length > 0;
  const flatten = (rows?: number[][]): Float64Array | undefined => {
    const values = rows && new Float64Array(width * height);
    rows?.forEach((row, y) => values?.set(row, y * width));
    return values;
  };
  const walls = grid.walls && (blankLayer('walls', grid) as Uint8Array);
  grid.walls?.forEach((row, y) => {
    for (let x = 0; x < width; x++) if (walls && row[x] === '#') walls[y * width + x] = 1;
  });
  return {
    ...blankScene(isTimed ? 'route' : 'path', width, height),
    walls,
    opensAt: flatten(grid.opensAt),
    costs: flatten(grid.costs),
    closures,
    obstacles,
  };
}

export function isRookPuzzle({ kind, width, height, pieces }: Scene): boolean {
  return kind === 'peaceful' && width === pieces.length && height === pieces.length;
}

const timePuzzles = new WeakMap<Scene, boolean>();

/** Opening times alone, from corner to corner, never standing still. */
export function isTimePuzzle(scene: Scene): boolean {
  if (scene.kind !== 'route' || scene.wait) return false;
  const known =
    timePuzzles.get(scene) ??
    (scene.startTime === 0 &&
      scene.diagonals === 'never' &&
      sameCell(scene.start, { x: 0, y: 0 }) &&
      scene.goals.every((goal) => sameCell(goal, { x: scene.width - 1, y: scene.height - 1 })) &&
      scene.closures.length + scene.obstacles.length === 0 &&
      !scene.opensAt?.[0] &&
      !scene.walls?.includes(1) &&
      !scene.costs?.some((cost) => cost !== 1));
  timePuzzles.set(scene, known);
  return known;
}

/** The bare array that a puzzle's functions take: opening times, or [row, column] pairs. */
export function puzzleArrayOf({ kind, width, height, opensAt, pieces }: Scene): number[][] {
  if (kind === 'peaceful') return pieces.map(({ x, y }) => [y, x]);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => opensAt?.[y * width + x] ?? 0),
  );
}
