import { type Board, indexOf, isOn } from '../model/board.js';
import { memoized } from '../model/memo.js';

/** The board as a run has it: with all the walls drawn in it, and no patrols, which it cannot follow. */
export const runningBoardOf = memoized((board: Board): Board => {
  const runWalls = board.runWalls.filter((cell) => isOn(board, cell));
  if (runWalls.length === 0) return { ...board, obstacles: [] };
  const walls = board.walls?.slice() ?? new Uint8Array(board.width * board.height);
  for (const cell of runWalls) walls[indexOf(board, cell)] = 1;
  return { ...board, walls, obstacles: [] };
});

/** Whether a run of one board can go on as a run of the other, with only the ground changed. */
export function isSameRun(a: Board, b: Board): boolean {
  const keys = [
    'movers',
    'stations',
    'league',
    'width',
    'height',
    'diagonals',
    'turnTicks',
    'following',
  ] as const;
  return keys.every((key) => a[key] === b[key]);
}
