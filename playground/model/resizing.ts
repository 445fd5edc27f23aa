/** A change of size. Whatever falls off the board is kept, and is there again when it grows. */
import {
  blankLayer,
  type Board,
  farCornerOf,
  type Ground,
  indexOf,
  isOn,
  LAYERS,
  type Size,
} from './board.js';
import { isTimePuzzle } from './problem.js';

export function resize(board: Board, size: Size): Board {
  const { uncut = board } = board;
  const whole = laid(
    { width: Math.max(board.width, uncut.width), height: Math.max(board.height, uncut.height) },
    [uncut, board],
  );
  return {
    ...board,
    ...laid(size, [whole]),
    uncut: isOn(size, farCornerOf(whole)) ? undefined : whole,
    // The puzzle's goal is not placed: it is the far corner, of a board of any size.
    goals: isTimePuzzle(board) ? [farCornerOf(size)] : board.goals,
  };
}

/** Ground of this size, with each of the sheets laid in its top-left corner in turn. */
function laid({ width, height }: Size, sheets: readonly Ground[]): Ground {
  const layers = LAYERS.map((layer) => {
    if (!sheets.some((sheet) => sheet[layer])) return [layer, undefined];
    const values = blankLayer(layer, { width, height });
    for (const sheet of sheets) {
      const rows = sheet[layer] ?? blankLayer(layer, sheet);
      const columns = Math.min(width, sheet.width);
      for (let y = 0; y < Math.min(height, sheet.height); y++)
        values.set(rows.subarray(y * sheet.width, y * sheet.width + columns), y * width);
    }
    return [layer, values];
  });
  return { width, height, ...Object.fromEntries(layers) };
}

/** n rooks on n×n again. New ones go on the diagonal, from its far end. */
export function resizeRookPuzzle(board: Board, side: number): Board {
  const next = resize(board, { width: side, height: side });
  const pieces = next.pieces.filter((piece) => isOn(next, piece)).slice(0, side);
  const taken = new Set(pieces.map((piece) => indexOf(next, piece)));
  for (let i = side - 1; pieces.length < side; i--) {
    if (!taken.has(indexOf(next, { x: i, y: i }))) pieces.push({ x: i, y: i });
  }
  return { ...next, pieces };
}
