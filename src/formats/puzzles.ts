/** The bare arrays of the two puzzles, from any file that holds one. */
import { toRows } from '../model/grid/data.js';
import type { CheckedProblem } from '../model/kinds/index.js';
import { readContent, wrongContent } from './content.js';
import { Input } from './input.js';
import { isRookList, toRooks, toTimeGrid } from './matrix/meaning.js';
import type { ParseOptions, Source } from './options.js';
import { markedBoard } from './problems.js';

const zeros = (width: number, height: number): number[][] =>
  Array.from({ length: height }, () => Array<number>(width).fill(0));

const useCommand = (input: Input, command: string): string =>
  input.offer({ text: `use ${command}`, command });

/** The grid of opening times that `minimumTime` takes. */
export function parseTimeGrid(source: Source, options?: ParseOptions): number[][] {
  const input = new Input(source, options);
  const content = readContent(input, 'times');
  const { matrix, checked, grid, format } = content;
  if (matrix && !isRookList(matrix)) return toTimeGrid(input, matrix);
  if (checked && isTimePuzzle(checked)) {
    const { size, terrain } = checked.grid;
    return terrain.opensAt ? toRows(terrain.opensAt, size) : zeros(size.width, size.height);
  }
  if (grid && format === 'json') {
    const { width, height, opensAt, ...rest } = grid;
    if (Object.keys(rest).length === 0) return opensAt ?? zeros(width, height);
  }
  const advice = checked
    ? `it asks more than the puzzle does, so ${useCommand(input, 'solve')}`
    : grid && `the puzzle has only opening times, so ${useCommand(input, 'route')}`;
  throw wrongContent(input, content, 'a matrix of opening times', advice);
}

/** Whether a problem is exactly the puzzle, so that nothing is lost by keeping only its grid. */
function isTimePuzzle(problem: CheckedProblem): problem is CheckedProblem & { kind: 'route' } {
  if (problem.kind !== 'route') return false;
  const { grid, start, goals, startTime, wait, diagonals } = problem;
  const { walls, opensAt, costs } = grid.terrain;
  const isBare = !grid.rules && !costs && !walls.includes(1) && !opensAt?.[0];
  const isCornerToCorner = start === 0 && goals.every((goal) => goal === walls.length - 1);
  return isBare && isCornerToCorner && startTime === 0 && !wait && diagonals === 'never';
}

/** The [row, column] pairs that `minMoves` takes: n rooks on an n×n board. */
export function parseRooks(source: Source, options?: ParseOptions): number[][] {
  const input = new Input(source, options);
  const content = readContent(input, 'rooks');
  if (content.matrix) return toRooks(input, content.matrix);
  const board = content.problem ?? markedBoard(content);
  if (board?.kind !== 'peaceful') throw wrongContent(input, content, 'a list of rooks');
  const { rooks, width = rooks.length, height = rooks.length } = board;
  if (width === rooks.length && height === rooks.length) return rooks.map(({ x, y }) => [y, x]);
  const advice = `it has ${rooks.length} on ${width}×${height}, so ${useCommand(input, 'solve')}`;
  throw wrongContent(input, content, 'n rooks on an n×n board', advice);
}
