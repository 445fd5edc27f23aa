import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import { judgeSolution, MIN_TIME, PEACEFUL, testWithPython } from './support.js';

const FEW = ['--cases', '2'];
const anonymous = PEACEFUL.replace('minMoves', '').trim();

describe('JavaScript', () => {
  test.each([
    ['a constant', 'a.js', `const minMoves = ${anonymous};`],
    ['another name', 'a.js', `var solve = ${anonymous};`],
    ['a bare expression', 'a.js', `(${anonymous})`],
    ['a class', 'a.js', `class Solution { minMoves${anonymous.replace('function', '')} }`],
    ['module.exports', 'a.cjs', `module.exports = ${anonymous};`],
    ['a named export', 'a.js', `export ${PEACEFUL.trim()}`],
    ['a default export', 'a.mjs', `import 'node:os';\nexport default async ${anonymous}`],
    [
      'prints and timers',
      'a.js',
      `process.stdout.write('9'); setInterval(() => {}, 99); ${PEACEFUL}`,
    ],
    [
      'names that the runner has too',
      'a.js',
      `class Queue {}; const name = 1, file = 2, vm = 3; ${PEACEFUL}`,
    ],
    ['an odd file name', "-it's $a b.js", `\uFEFF${PEACEFUL} // The end.`],
  ])('%s', (_name, name, source) => {
    expect(judgeSolution('peaceful', source, { name, args: FEW }).verdict).toBe('accepted');
  });

  test.each([
    ['new PriorityQueue((a, b) => a[0] - b[0])', 'queue.pop()'],
    ['new MinPriorityQueue({ compare: (a, b) => a[0] - b[0] })', 'queue.dequeue()'],
    ['new MaxPriorityQueue({ priority: (entry) => -entry[0] })', 'queue.dequeue().element'],
  ])('%s', (make, take) => {
    const source = MIN_TIME.replace(/new MinPriorityQueue.*;/, make).replace(
      'queue.dequeue()',
      take,
    );
    expect(judgeSolution('min-time', source, { args: FEW }).verdict).toBe('accepted');
  });

  test.each(['undefined', '"0"', 'NaN', '[0]'])('returning %s is no number', (value) => {
    const report = judgeSolution('peaceful', `var minMoves = () => (console.log(0), ${value})`);
    expect(report).toMatchObject({ verdict: 'not-a-number', actual: null });
  });

  test.each([
    ['var minMoves = (rooks) =>\n rooks[5][0];', /TypeError[^]*solution\.js:2/],
    ['\nvar minMoves = (;', /solution\.js:2[^]*SyntaxError/],
  ])("a crash shows the solution's line and none of the runner's", (source, pattern) => {
    const { verdict, stderr } = judgeSolution('peaceful', source);
    expect(verdict).toBe('crash');
    expect(stderr).toMatch(pattern);
    expect(stderr).not.toContain('[eval]');
  });
});

describe('Python', () => {
  const python = (puzzle, source) => judgeSolution(puzzle, source, { name: 'heapq.py', args: FEW });

  testWithPython("a class that leans on LeetCode's imports", () => {
    const source = `
class Solution:
    def minimumTime(self, grid: List[List[int]]) -> int:
        if grid[0][1] > 1 and grid[1][0] > 1:
            return -1
        best = defaultdict(lambda: inf)
        queue = [(0, 0, 0)]
        while queue:
            time, row, column = heapq.heappop(queue)
            if (row, column) == (len(grid) - 1, len(grid[0]) - 1):
                return time
            for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    arrival = max(time + 1, grid[r][c] + (grid[r][c] - time + 1) % 2)
                    if arrival < best[r, c]:
                        best[r, c] = arrival
                        heappush(queue, (arrival, r, c))

if __name__ == "__main__":
    raise SystemExit("not to be run")
`;
    expect(python('min-time', source).verdict).toBe('accepted');
  });

  testWithPython('a wrong answer, no answer and a crash', () => {
    const returning = (value) =>
      python('peaceful', `class Solution:\n  def minMoves(self, rooks):\n    return ${value}\n`);
    expect(returning('pow(2, 3, 5)')).toMatchObject({ verdict: 'wrong-answer', actual: 3 });
    expect(returning('None').verdict).toBe('not-a-number');
    const { verdict, stderr } = returning('rooks[5]');
    expect(verdict).toBe('crash');
    expect(stderr).toMatch(/^Traceback.*\n.*heapq\.py", line 3[^]*IndexError/);
  });

  testWithPython('a class without the method is a mistake in the call', () => {
    const cwd = folderWith({ 'a.py': 'class Solution: pass' });
    const { status, stderr } = gridmoves(['judge', 'peaceful', '--solution', 'a.py'], { cwd });
    expect([status, stderr]).toEqual([
      2,
      'error: a.py has no class Solution with a method minMoves\n',
    ]);
  });
});

test.each([
  [['peaceful'], 'name what to judge'],
  [['chess', '--', 'true'], 'min-time, peaceful'],
  [['peaceful', '--solution', 'empty.js', '--', 'true'], 'not both'],
  [['peaceful', '--solution', 'missing.js'], 'cannot read missing.js: no such file'],
  [['peaceful', '--solution', '.'], 'not a file'],
  [['peaceful', '--solution', 'main.rs'], 'give a command after --'],
  [['peaceful', '--solution', 'empty.js'], 'empty.js has no function minMoves'],
  [['peaceful', '--', './missing'], 'cannot run "./missing": no such program'],
  [['peaceful', '--', 'node empty.js'], 'no shell is used'],
  [['peaceful', '--', './empty.js'], 'put node or python3 before it'],
  [['peaceful', '--cases', '0', '--', 'true'], '--cases'],
  [['peaceful', '--timeout', 'soon', '--', 'true'], '--timeout'],
])('judge %j is refused', (args, message) => {
  const cwd = folderWith({ 'empty.js': '', 'main.rs': '' });
  const { status, stdout, stderr } = gridmoves(['judge', ...args], { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});
