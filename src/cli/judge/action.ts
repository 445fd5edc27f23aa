import { randomInt } from 'node:crypto';
import { EXIT, UsageError } from '../errors.js';
import { progressBar } from '../progress.js';
import { print } from '../terminal.js';
import { judge } from './judge.js';
import { MIN_TIME } from './min-time.js';
import { PEACEFUL } from './peaceful.js';
import type { Puzzle } from './puzzle.js';
import { describeReport, reportAsJson } from './report.js';
import type { Program } from './run.js';
import { programForSolution } from './solution.js';

interface Flags {
  solution?: string;
  cases: number;
  seed?: number;
  timeout: number;
  json?: boolean;
}

export async function runJudge(name: string, words: string[], flags: Flags): Promise<void> {
  const puzzle = name === MIN_TIME.name ? MIN_TIME : PEACEFUL;
  const program = programOf(puzzle, words, flags.solution);
  const bar = progressBar();
  const report = await judge(puzzle, program, {
    cases: flags.cases,
    seed: flags.seed ?? randomInt(1_000_000),
    seconds: flags.timeout,
    onProgress: bar.update,
  }).finally(bar.stop);
  process.exitCode = report.failure ? EXIT.no : EXIT.yes;
  print(flags.json ? reportAsJson(report) : describeReport(puzzle, report));
}

function programOf(puzzle: Puzzle, words: string[], solution?: string): Program {
  if (solution !== undefined) {
    if (words.length > 0) throw new UsageError('give either --solution or a command, not both');
    return programForSolution(solution, puzzle.functionName);
  }
  if (!words[0])
    throw new UsageError(
      `name what to judge: --solution FILE, or a command after --, as in "gridmoves judge ${puzzle.name} -- python3 main.py"`,
    );
  return { file: words[0], args: words.slice(1) };
}
