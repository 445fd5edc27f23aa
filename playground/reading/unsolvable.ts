/**
 * Reads back a problem that the page saved while it could not be solved as set: a start on a wall,
 * a door off the board, two rules that do not mix. Each part must still be right in itself, so the
 * library reads them one at a time, on an open floor that is large enough for all.
 */
import { createGrid, type GridSpec, type Problem } from 'gridmoves';
import { readKind, readProblem } from '../../src/model/kinds/index.js';
import { blankBoard, type Board, LAYERS, MOST_MOVER_SIZE, type Size } from '../model/board.js';
import { uses } from '../model/kinds.js';
import { boardOf, LISTS, problemOf } from '../model/problem.js';

/** Nothing unless it is such a problem. */
export function unsolvableBoardIn(content: string | Uint8Array): Board | undefined {
  try {
    return read(typeof content === 'string' ? content : new TextDecoder().decode(content));
  } catch {
    return undefined;
  }
}

function read(json: string): Board | undefined {
  const floor = { width: 1, height: 1 };
  const problem: Problem & Partial<Size> & { grid?: GridSpec; size?: number } = JSON.parse(
    json,
    (key, value) => {
      if (key === 'x') floor.width = Math.max(floor.width, value + 1);
      if (key === 'y') floor.height = Math.max(floor.height, value + 1);
      return value;
    },
  );
  const kind = readKind(problem);
  const open = problemOf(blankBoard(kind, floor.width, floor.height));
  const { grid, size = 1, ...fields } = problem;
  for (const [key, value] of Object.entries(fields)) readProblem({ ...open, [key]: value });
  const isSized =
    size === 1 ||
    (uses({ kind }, 'size') && Number.isInteger(size) && size > 1 && size <= MOST_MOVER_SIZE);
  // A part that the kind hides would be left out of the problem without a word.
  const hidesPart = [...LAYERS, ...LISTS].some((part) => grid?.[part] && !uses({ kind }, part));
  // Rooks need not give their board's width and height.
  const isWhole = Object.keys(open).every((key) => key in problem || key in floor);
  if (!isSized || hidesPart || !isWhole || !grid !== !uses({ kind }, 'walls')) return undefined;
  if (!grid) return boardOf(problem);

  const { closures = [], obstacles = [], barriers = [], links = [], ...layers } = grid;
  const lists = { closures, obstacles, barriers, links };
  createGrid({ ...floor, ...lists });
  return { ...boardOf({ ...problem, grid: layers } as Problem), ...lists };
}
