/** Between a board and the problem that the library solves. */
import {
  createGrid,
  GridmovesError,
  type GridSpec,
  type PeacefulProblem,
  type PlainGrid,
  type Problem,
} from 'gridmoves';
import {
  blankBoard,
  blankLayer,
  type Board,
  DEFAULT_SETTINGS,
  farCornerOf,
  isOn,
  LAYERS,
  sameCell,
  type Setting,
} from './board.js';
import { kindOf, layerOf, uses } from './kinds.js';
import { memoized } from './memo.js';

/** A peaceful board may be far larger than any grid, and then cannot be drawn. */
const LONGEST_ROOK_SIDE = 4096;

export const LISTS = ['closures', 'obstacles', 'barriers', 'links'] as const;

export function gridOf(board: Board): GridSpec {
  const lists = LISTS.filter((part) => uses(board, part) && board[part].length > 0);
  return {
    width: board.width,
    height: board.height,
    ...Object.fromEntries(LAYERS.map((layer) => [layer, layerOf(board, layer)])),
    ...Object.fromEntries(lists.map((part) => [part, board[part]])),
  };
}

/** The settings that the kind has, and that are not at their defaults. */
export function settingsOf(source: Board | Problem): Partial<Board> {
  const changed = Object.entries(DEFAULT_SETTINGS).flatMap(([key, usual]) => {
    const value = (source as Partial<Board>)[key as Setting] ?? usual;
    return value !== usual && uses(source, key as Setting) ? [[key, value]] : [];
  });
  return Object.fromEntries(changed);
}

export function problemOf(board: Board): Problem {
  const grid = uses(board, 'walls') && { grid: gridOf(board) };
  const fields = { ...grid, ...kindOf(board).write(board), ...settingsOf(board) };
  return { kind: board.kind, ...fields } as Problem;
}

/** The board's problem as plain JSON, whether or not a planner would take it. */
export function plainProblemOf(board: Board): Problem {
  const problem = problemOf(board);
  if (!('grid' in problem)) return problem;
  const { width, height, walls, opensAt, costs, ...lists } = gridOf(board);
  const layers = createGrid({ width, height, walls, opensAt, costs }).toJSON();
  return { ...problem, grid: { ...layers, ...lists } };
}

export function boardOf(problem: Problem): Board {
  const ground =
    'grid' in problem ? boardOfGrid(createGrid(problem.grid).toJSON()) : rookBoard(problem);
  return {
    ...ground,
    kind: problem.kind,
    ...settingsOf(problem),
    ...kindOf(problem).read(problem),
  };
}

/** Its doors, patrols, barriers and teleporters may lie off the board, or on walls. */
export function boardOfDraft(draft: Problem): Board {
  if (!('grid' in draft)) return boardOf(draft);
  const { grid } = draft as { grid: GridSpec };
  const { closures = [], obstacles = [], barriers = [], links = [], ...layers } = grid;
  return { ...boardOf({ ...draft, grid: layers }), closures, obstacles, barriers, links };
}

function rookBoard({ rooks, width = rooks.length, height = rooks.length }: PeacefulProblem): Board {
  if (Math.max(width, height) > LONGEST_ROOK_SIDE) {
    throw new GridmovesError(
      'too-large',
      `the page draws boards up to ${LONGEST_ROOK_SIDE} a side; the command line solves larger ones`,
    );
  }
  return blankBoard('peaceful', width || 1, height || 1);
}

/** A route if the grid has time rules, otherwise a path. Its start may still be on a wall. */
export function boardOfGrid(grid: PlainGrid): Board {
  const { width, height, closures = [], obstacles = [], barriers = [], links = [] } = grid;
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
    ...blankBoard(isTimed ? 'route' : 'path', width, height),
    walls,
    opensAt: flatten(grid.opensAt),
    costs: flatten(grid.costs),
    closures,
    obstacles,
    barriers,
    links,
  };
}

export function isRookPuzzle(board: Board): boolean {
  const { kind, width, height, pieces } = board;
  const isSquare = width === pieces.length && height === pieces.length;
  return kind === 'peaceful' && isSquare && pieces.every((rook) => isOn(board, rook));
}

/** Opening times alone, from corner to corner, never standing still. */
export const isTimePuzzle = memoized(
  (board: Board): boolean =>
    board.kind === 'route' &&
    !board.wait &&
    !board.stay &&
    board.startTime === 0 &&
    board.turnTicks === 0 &&
    board.diagonals === 'never' &&
    sameCell(board.start, { x: 0, y: 0 }) &&
    board.goals.every((goal) => sameCell(goal, farCornerOf(board))) &&
    LISTS.every((part) => board[part].length === 0) &&
    !board.opensAt?.[0] &&
    !board.walls?.includes(1) &&
    !board.costs?.some((cost) => cost !== 1),
);

/** The bare array that a puzzle's functions take: opening times, or [row, column] pairs. */
export function puzzleArrayOf({ kind, width, height, opensAt, pieces }: Board): number[][] {
  if (kind === 'peaceful') return pieces.map(({ x, y }) => [y, x]);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => opensAt?.[y * width + x] ?? 0),
  );
}

/** A fleet is seldom proved best, so it is given a time. */
export function optionsOf(board: Board): { timeLimit?: number } {
  return uses(board, 'movers') ? { timeLimit: 1000 * board.seconds } : {};
}

/** The same for two boards that ask the same question, wherever each came from. */
export const fingerprintOf = memoized((board: Board): string => {
  const text = JSON.stringify(problemOf(board), (_, part) => {
    if (!ArrayBuffer.isView(part)) return part;
    return hashOf(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  });
  return `${board.kind} ${text.length} ${hashOf(new TextEncoder().encode(text))}`;
});

/** FNV-1a. */
function hashOf(bytes: Uint8Array): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
}
