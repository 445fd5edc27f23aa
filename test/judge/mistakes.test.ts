import { minimumTime, minMoves } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import { judgeSolution, MIN_TIME, PATIENT, PEACEFUL } from './support.js';

const RIGHT = { 'min-time': MIN_TIME, peaceful: PEACEFUL };
const ANSWER = { 'min-time': minimumTime, peaceful: minMoves };

function planted(puzzle, right, wrong) {
  expect(RIGHT[puzzle]).toContain(right);
  return RIGHT[puzzle].replace(right, wrong);
}

test.each(['min-time', 'peaceful'])('a right solution to %s passes a default run', (puzzle) => {
  expect(judgeSolution(puzzle, RIGHT[puzzle])).toEqual({
    status: 0,
    verdict: 'accepted',
    input: null,
    expected: null,
    actual: null,
    seed: 1,
    passed: 60,
    cases: 60,
  });
});

describe('a planted mistake is caught with a small case', () => {
  test.each([
    ['a boxed-in start', 'min-time', 'return -1;', ';', 4],
    ['parity', 'min-time', 'grid[r][c] + parity', 'grid[r][c]', 4],
    ['a grid taken for square', 'min-time', 'grid[0].length', 'grid.length', 6],
    ['only right and down', 'min-time', ', [row - 1, column], [row, column - 1]', '', 15],
    ['ticks compared as text', 'min-time', '=> entry[0]', '=> String(entry[0])', 9],
    [
      'targets on the diagonal only',
      'peaceful',
      'rooks.map((rook) => rook[axis]).sort((a, b) => a - b)',
      'rooks.sort((a, b) => a[0] - b[0]).map((rook) => rook[axis])',
      4,
    ],
    ['lines sorted as text', 'peaceful', '(a, b) => a - b', '', 22],
    ['columns forgotten', 'peaceful', '[0, 1]', '[0]', 4],
  ])('%s', (_name, puzzle, right, wrong, mostNumbers) => {
    const report = judgeSolution(puzzle, planted(puzzle, right, wrong));
    expect(report).toMatchObject({ status: 1, verdict: 'wrong-answer' });
    expect(report.input.flat().length).toBeLessThanOrEqual(mostNumbers);
    expect(report.expected).toBe(ANSWER[puzzle](report.input));
    expect(report.actual).not.toBe(report.expected);
  });
});

describe('a case found at the limits is shrunk', () => {
  test('to the smallest grid', () => {
    const source = planted('min-time', 'return time;', 'return columns > 4 ? 0 : time;');
    const { input, passed } = judgeSolution('min-time', source, { args: ['--cases', '2'] });
    expect(passed).toBe(1);
    expect(input).toEqual([Array(5).fill(0), Array(5).fill(0)]);
  });

  test('to the plainest board, for a crash too', () => {
    const source = planted(
      'peaceful',
      'return moves;',
      'if (rooks.length > 3) throw 1; return moves;',
    );
    expect(judgeSolution('peaceful', source, { args: ['--cases', '2'] })).toMatchObject({
      verdict: 'crash',
      input: [0, 1, 2, 3].map((i) => [i, i]),
    });
  });
});

test('a person is shown the input, both answers, the seed and a plan', () => {
  const cwd = folderWith({ 'a.js': planted('peaceful', '[0, 1]', '[0]') });
  const { status, stdout } = gridmoves(['judge', 'peaceful', '--solution', 'a.js', ...PATIENT], {
    cwd,
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Wrong answer on case 4 of 60\./);
  expect(stdout).toMatch(/Input: +\[\[0,0\],\[1,0\]\]\nExpected: +1\nYours: +0\nSeed: +\d+\n/);
  expect(stdout).toMatch(/A best plan:\n.+\n.+/);
});
