import which from 'which';
import { LANGUAGES } from '../../src/judge/languages.js';
import { folderWith, gridmoves } from '../support/cli.js';

/** Whether to skip a language's tests. `.ci/run` requires them all. */
export function lacks(name) {
  const programs = LANGUAGES[name].toolchain?.programs;
  if (!programs || process.env.GRIDMOVES_REQUIRE_COMPILERS) return false;
  if (programs.some((program) => which.sync(program, { nothrow: true }))) return false;
  console.warn(`Skipped tests of ${name} solutions: ${programs[0]} is not installed.`);
  return true;
}

/** Generous, so that a busy machine is not taken for a slow solution. */
export const PATIENT = ['--timeout', '60'];

export function judgeJson(puzzle, args, options?) {
  const seed = args.includes('--input') ? [] : ['--seed', '1'];
  const { status, stdout, stderr } = gridmoves(
    ['judge', puzzle, '--json', ...seed, ...(args.includes('--timeout') ? [] : PATIENT), ...args],
    options,
  );
  if (stderr !== '') throw new Error(stderr);
  return { status, ...JSON.parse(stdout) };
}

export function judgeSolution(puzzle, source, { name = 'solution.js', args = [] } = {}) {
  return judgeJson(puzzle, ['--solution', name, ...args], { cwd: folderWith({ [name]: source }) });
}

export const node = (source) => ['--', process.execPath, '--eval', source];

export const MIN_TIME = `
var minimumTime = function (grid) {
  const rows = grid.length, columns = grid[0].length;
  if (grid[0][1] > 1 && grid[1][0] > 1) return -1;
  const seen = grid.map((row) => row.map(() => false));
  const queue = new MinPriorityQueue((entry) => entry[0]);
  queue.enqueue([0, 0, 0]);
  while (!queue.isEmpty()) {
    const [time, row, column] = queue.dequeue();
    if (row === rows - 1 && column === columns - 1) return time;
    if (seen[row][column]) continue;
    seen[row][column] = true;
    for (const [r, c] of [[row + 1, column], [row, column + 1], [row - 1, column], [row, column - 1]]) {
      if (r < 0 || c < 0 || r >= rows || c >= columns || seen[r][c]) continue;
      const parity = (grid[r][c] - time) % 2 === 0 ? 1 : 0;
      queue.enqueue([Math.max(time + 1, grid[r][c] + parity), r, c]);
    }
  }
};`;

export const PEACEFUL = `
function minMoves(rooks) {
  let moves = 0;
  for (const axis of [0, 1]) {
    const lines = rooks.map((rook) => rook[axis]).sort((a, b) => a - b);
    lines.forEach((line, rank) => (moves += Math.abs(line - rank)));
  }
  return moves;
}`;
