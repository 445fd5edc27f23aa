/** The languages in which a solution may be written as on LeetCode. */
import minTimeC from '../../examples/solutions/min-time.c?raw';
import minTimeCpp from '../../examples/solutions/min-time.cpp?raw';
import minTimeJava from '../../examples/solutions/min-time.java?raw';
import minTimeJs from '../../examples/solutions/min-time.js?raw';
import minTimePy from '../../examples/solutions/min-time.py?raw';
import minTimeTs from '../../examples/solutions/min-time.ts?raw';
import peacefulC from '../../examples/solutions/peaceful.c?raw';
import peacefulCpp from '../../examples/solutions/peaceful.cpp?raw';
import peacefulJava from '../../examples/solutions/peaceful.java?raw';
import peacefulJs from '../../examples/solutions/peaceful.js?raw';
import peacefulPy from '../../examples/solutions/peaceful.py?raw';
import peacefulTs from '../../examples/solutions/peaceful.ts?raw';
import type { Puzzle, PuzzleName } from './cases.js';
import { forC, forCpp, forJava, forPython, type Job, type Recipe } from './recipes.js';

export type LanguageName = 'python' | 'javascript' | 'typescript' | 'cpp' | 'java' | 'c';

export interface Toolchain {
  /** The first of these on the path is used. */
  readonly programs: readonly string[];
  /** Builds what the first cannot, if it is on the path. */
  readonly secondCompiler?: string;
  readonly howToInstall: string;
  /** Nothing if the source has no function to call. */
  readonly recipe: (job: Job) => Recipe | undefined;
}

export interface Language {
  readonly title: string;
  /** The usual one first. */
  readonly extensions: readonly string[];
  /** NAME and ROWS stand for the puzzle's function and its argument. See `inWordsOf`. */
  readonly starter: string;
  /** What a file must hold. */
  readonly needs: string;
  readonly references: Readonly<Record<PuzzleName, string>>;
  /** Absent if it runs as JavaScript, which the page can do too. */
  readonly toolchain?: Toolchain;
  readonly hasTypesToStrip?: boolean;
  /** The largest number that its signature can take. */
  readonly largest?: number;
}

const INT_MAX = 2 ** 31 - 1;
const GET_A_COMPILER =
  'on Debian or Ubuntu "apt install g++", on macOS "xcode-select --install", on Windows MinGW-w64';

export const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  python: {
    title: 'Python',
    extensions: ['py'],
    starter: `class Solution:
    def NAME(self, ROWS: List[List[int]]) -> int:
        return 0
`,
    needs: 'class Solution with a method NAME',
    references: { 'min-time': minTimePy, peaceful: peacefulPy },
    toolchain: {
      programs: ['python3', 'python'],
      howToInstall:
        'Python 3: on Debian or Ubuntu "apt install python3", elsewhere from python.org',
      recipe: forPython,
    },
  },
  javascript: {
    title: 'JavaScript',
    extensions: ['js', 'mjs', 'cjs'],
    starter: `/**
 * @param {number[][]} ROWS
 * @return {number}
 */
var NAME = function (ROWS) {
  return 0;
};
`,
    needs: 'function NAME; define it at the top level, or export it',
    references: { 'min-time': minTimeJs, peaceful: peacefulJs },
  },
  typescript: {
    title: 'TypeScript',
    extensions: ['ts', 'mts', 'cts'],
    starter: `function NAME(ROWS: number[][]): number {
  return 0;
}
`,
    needs: 'function NAME; define it at the top level, or export it',
    references: { 'min-time': minTimeTs, peaceful: peacefulTs },
    hasTypesToStrip: true,
  },
  cpp: {
    title: 'C++',
    extensions: ['cpp', 'cc', 'cxx', 'c++', 'hpp'],
    starter: `class Solution {
public:
    int NAME(vector<vector<int>>& ROWS) {
        return 0;
    }
};
`,
    needs: 'class Solution with a public method int NAME(vector<vector<int>>& ROWS)',
    references: { 'min-time': minTimeCpp, peaceful: peacefulCpp },
    toolchain: {
      programs: ['g++', 'clang++', 'c++'],
      // LeetCode builds with it, and it takes some code that g++ does not.
      secondCompiler: 'clang++',
      howToInstall: `a C++ compiler: ${GET_A_COMPILER}`,
      recipe: forCpp,
    },
    largest: INT_MAX,
  },
  java: {
    title: 'Java',
    extensions: ['java'],
    starter: `class Solution {
    public int NAME(int[][] ROWS) {
        return 0;
    }
}
`,
    needs: 'class Solution with a method int NAME(int[][] ROWS)',
    references: { 'min-time': minTimeJava, peaceful: peacefulJava },
    toolchain: {
      programs: ['javac'],
      howToInstall:
        'a JDK: on Debian or Ubuntu "apt install default-jdk-headless", elsewhere from adoptium.net',
      recipe: forJava,
    },
    largest: INT_MAX,
  },
  c: {
    title: 'C',
    extensions: ['c'],
    starter: `int NAME(int** ROWS, int ROWSSize, int* ROWSColSize) {
    return 0;
}
`,
    needs: 'function int NAME(int** ROWS, int ROWSSize, int* ROWSColSize)',
    references: { 'min-time': minTimeC, peaceful: peacefulC },
    toolchain: {
      programs: ['gcc', 'clang', 'cc'],
      howToInstall: `a C compiler: ${GET_A_COMPILER}`,
      recipe: forC,
    },
    largest: INT_MAX,
  },
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as readonly LanguageName[];

/** By its name or one of its extensions, in either case. */
export function findLanguage(word: string): Language | undefined {
  // LeetCode's menu says "Python3".
  const wanted = word.toLowerCase().replace(/^python3$/, 'python');
  const name = LANGUAGE_NAMES.find((name) =>
    [name, ...LANGUAGES[name].extensions].includes(wanted),
  );
  return name && LANGUAGES[name];
}

export function inWordsOf({ functionName, argumentName }: Puzzle, template: string): string {
  return template.replaceAll('NAME', functionName).replaceAll('ROWS', argumentName);
}
