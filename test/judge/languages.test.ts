import { describe, expect, test } from 'vitest';
import which from 'which';
import { PUZZLES } from '../../src/judge/judge.js';
import { inWordsOf, LANGUAGE_NAMES, LANGUAGES } from '../../src/judge/languages.js';
import { folderWith, gridmoves } from '../support/cli.js';
import { IS_THOROUGH } from '../support/random.js';
import { judgeSolution, lacks } from './support.js';

const FEW = ['--cases', '2'];

/** A global that counts the calls, and what to do when it is not fresh. */
const COUNTING_CALLS = {
  python: (text) =>
    `import math\nmath.calls = getattr(math, "calls", 0) + 1\nassert math.calls == 1\n${text}`,
  javascript: (text) => `if ((Array.calls = (Array.calls ?? 0) + 1) > 1) throw 1;\n${text}`,
  java: (text) =>
    text.replace(
      /(.*public int .*\{)/,
      'static int calls; $1 if (++calls > 1 || System.setProperty("seen", "") != null) return -2;',
    ),
  cpp: (text) => `int calls;\n${text.replace('int moves = 0', 'int moves = calls++')}`,
  c: (text) => `int calls;\n${text.replace('int moves = 0', 'int moves = calls++')}`,
};

describe.each(LANGUAGE_NAMES)('%s', (name) => {
  const { extensions, references, starter, toolchain } = LANGUAGES[name];
  const file = `2577. it's $& "mine".${extensions[0]}`;
  const judge = (puzzle, source, args = FEW) => judgeSolution(puzzle, source, { name: file, args });
  const run = test.skipIf(lacks(name));
  // Each build of these takes seconds.
  const runRarely = test.skipIf(lacks(name) || (!IS_THOROUGH && ['cpp', 'java'].includes(name)));

  describe.each(['min-time', 'peaceful'])('%s', (puzzle) => {
    const empty = inWordsOf(PUZZLES[puzzle], starter);

    test.runIf(IS_THOROUGH && !lacks(name))('the reference passes, and the starter runs', () => {
      expect(judge(puzzle, references[puzzle], [])).toMatchObject({
        verdict: 'accepted',
        passed: 60,
      });
      expect(judge(puzzle, empty)).toMatchObject({ verdict: 'wrong-answer', actual: 0 });
    });
  });

  run('a planted mistake is caught with a small case, in a file as Windows saves it', () => {
    const source = references['min-time'].replace(/ \+ \(?wait % 2(\)(?=,))?/, '');
    const saved = Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, 'utf16le');
    const report = judge('min-time', saved, []);
    expect(report).toMatchObject({ status: 1, verdict: 'wrong-answer', passed: 2 });
    expect([report.input.flat().length, report.expected - report.actual]).toEqual([4, 1]);
  });

  run(
    'the only public function may have another name, and no case sees the globals of another',
    () => {
      const renamed = references.peaceful.replace('minMoves', 'solve');
      const source = (COUNTING_CALLS[name] ?? COUNTING_CALLS.javascript)(renamed);
      expect(judge('peaceful', source, ['--cases', '4']).verdict).toBe('accepted');
    },
  );

  if (!['python', 'javascript'].includes(name)) {
    runRarely("a failed build names the user's file and line", () => {
      const lines = references.peaceful.split('\n');
      const line = lines.findIndex((text) => text.includes('moves = 0')) + 1;
      const report = judge('peaceful', references.peaceful.replace('moves = 0', 'moves = ?'));
      expect(report).toMatchObject({ status: 1, verdict: 'compile-error', input: null, passed: 0 });
      expect(report.stderr).toContain(`${file}:${line}:`);
      expect(report.stderr).not.toMatch(/caller|gridmoves/i);
    });
  }

  if (toolchain) {
    test('without its compiler, the error says what to install', () => {
      const cwd = folderWith({ [file]: references.peaceful });
      const { status, stderr } = gridmoves(['judge', 'peaceful', '--solution', file], {
        cwd,
        env: { PATH: cwd },
      });
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(/on the path\. Install .*apt install/),
      ]);
    });
  }
});

test('the starter and the reference are printed, for a name or an extension', () => {
  const printed = (...args) => gridmoves(['judge', 'peaceful', ...args]).stdout;
  expect(printed('--starter', 'C++')).toContain('int minMoves(vector<vector<int>>& rooks) {');
  expect(printed('--reference', 'py')).toBe(LANGUAGES.python.references.peaceful);
  expect(printed('--starter', 'Python3')).toContain('def minMoves(self');
});

describe.skipIf(lacks('c'))('C', () => {
  const judge = (source) => judgeSolution('peaceful', source, { name: 'a.c', args: FEW });
  const { peaceful } = LANGUAGES.c.references;

  test("includes, macros and a main of one's own do no harm", () => {
    const source = `#include <stdio.h>\n#define max(a, b) a\n${peaceful}int main() { return 9; }`;
    expect(judge(source.replace('return moves', 'printf("7"); return moves')).verdict).toBe(
      'accepted',
    );
  });

  test("a brace left open is reported in the user's file", () => {
    expect(judge(peaceful.replace(/}\n$/, '')).stderr).toMatch(/^a\.c:\d+:\d+: error/m);
  });

  test.runIf(process.platform === 'linux')('a name that is never defined has its line', () => {
    const report = judge('int minMoves(int** rooks, int n, int* sizes) {\n  return max(n, 2);\n}');
    expect(report.verdict).toBe('compile-error');
    expect(report.stderr).toMatch(/^a\.c:2:.* undefined reference to .max.\n$/);
  });

  test('a function with too few parameters is told the signature', () => {
    expect(() => judge('int minMoves(int** rooks, int n) { return 0; }')).toThrow(
      'a.c has no function int minMoves(int** rooks, int rooksSize, int* rooksColSize)',
    );
  });

  test('an array that is too short is a crash, on the fewest rooks that show it', () => {
    const { verdict, input, message } = judge(peaceful.replace('[rooksSize]', '[8]'));
    expect([verdict, input.length]).toEqual(['crash', 9]);
    expect(message).toContain('an index outside an array');
  });
});

test.skipIf(lacks('cpp') || !IS_THOROUGH)(
  'C++ has the whole library, and may keep helpers and a main',
  () => {
    const source = LANGUAGES.cpp.references.peaceful
      .replace(
        'class Solution {',
        '#define int long long\n#undef int\nstruct Solution {\nprivate:\n  int hidden(vector<vector<int>>& rows) { return 1; }',
      )
      .replace(
        'minMoves(vector<vector<int>>& rooks) {',
        'solve(const vector<vector<int>>& rooks) { ios::sync_with_stdio(false); cout << setw(3) << mt19937(1)();',
      )
      .concat('int main() { return 9; }');
    expect(judgeSolution('peaceful', source, { name: 'a.cc', args: FEW }).verdict).toBe('accepted');
  },
);

test.runIf(IS_THOROUGH && process.platform === 'linux' && !lacks('cpp'))(
  'C++ says so when an index is outside a vector',
  () => {
    const source = inWordsOf(PUZZLES.peaceful, LANGUAGES.cpp.starter).replace('0', 'rooks[3][0]');
    expect(judgeSolution('peaceful', source, { name: 'a.cpp', args: FEW })).toMatchObject({
      verdict: 'crash',
      stderr: 'An index is outside a vector, an array or a deque.\n',
    });
  },
);

describe.skipIf(lacks('java') || !IS_THOROUGH)('Java', () => {
  const judge = (source, args = FEW) => judgeSolution('peaceful', source, { name: 'a.java', args });
  const { peaceful } = LANGUAGES.java.references;

  test('a package, a public class, Pair and a thread left running do no harm', () => {
    const start =
      'new Thread(() -> { while (true) Thread.yield(); }).start(); int moves = new Pair<>(0, "é").getKey()';
    const source = `package mine;\nimport javafx.util.Pair;\npublic ${peaceful.replace('int moves = 0', start)}`;
    expect(judge(source).verdict).toBe('accepted');
  });

  test('a crash shows its line, and the cases after it still run', () => {
    const { verdict, input, stderr } = judge(
      peaceful.replace('new int[rooks.length]', 'new int[Math.min(2, rooks.length)]'),
    );
    expect([verdict, input.length]).toEqual(['crash', 3]);
    expect(stderr).toMatch(
      /^java.lang.ArrayIndexOutOfBounds.*\n\tat Solution.minMoves\(a\.java:7\)\n$/,
    );
  });

  test('an endless loop is a time-out', () => {
    const source = peaceful.replace('int moves = 0;', 'int moves = 0; while (rooks.length > 1);');
    expect(judge(source, ['--timeout', '3'])).toMatchObject({ verdict: 'timeout', passed: 1 });
  });
});

const hasClang =
  process.env.GRIDMOVES_REQUIRE_COMPILERS || which.sync('clang++', { nothrow: true });

test.runIf(IS_THOROUGH && hasClang)(
  'C++ that only clang builds is accepted, as on LeetCode',
  () => {
    const source = `class Solution {
   public:
    int minMoves(vector<vector<int>>& rooks) {
      int sides = 2, count = rooks.size(), total = 0, table[sides][count];
      auto add = [&](int side) {
        for (int k = 0; k < count; k++) table[side][k] = rooks[k][side];
        sort(table[side], table[side] + count);
        for (int k = 0; k < count; k++) total += abs(table[side][k] - k);
      };
      for (int side : {0, 1}) add(side);
      return total;
    }
  };`;
    expect(judgeSolution('peaceful', source, { name: 'a.cpp', args: FEW }).verdict).toBe(
      'accepted',
    );
  },
);

test.skipIf(lacks('python')).each([
  ['return len(xrange(0))', true],
  ['print "rooks"', true],
  ['return len({}.iteritems())', true],
  ['return sys.maxint', true],
  ['return rooks[len(rooks) / 2][0]', true],
  ['return rook', false],
])('Python 2 is called by its name: %s', (line, isOld) => {
  const source = `class Solution(object):\n    def minMoves(self, rooks):\n        ${line}\n`;
  const { verdict, stderr } = judgeSolution('peaceful', source, {
    name: 'a.py',
    args: ['--input', '[[0,0]]'],
  });
  expect([verdict, stderr.includes('This is Python 2')]).toEqual(['crash', isOld]);
});
