/** What the two puzzles' commands have in common. */
import type { Problem } from '../../index.js';
import type { OutputFlags, SearchFlags, TeachingFlags } from '../commands/flags.js';
import type { FormatFlags } from '../commands/format-flags.js';
import { EXIT, UsageError } from '../errors.js';
import { type Job, type Outputs, planAndReport } from '../output/report.js';
import { answerLine, answerOf } from '../output/summary.js';
import { painter, print } from '../terminal.js';

export type PuzzleFlags = OutputFlags & SearchFlags & TeachingFlags & FormatFlags;

export interface Puzzle<P extends Problem> {
  readonly name: 'min-time' | 'peaceful';
  readonly title: string;
  /** The answer alone, which needs far less time and memory than a plan. */
  readonly count: (rows: number[][]) => number;
  readonly toProblem: (rows: number[][]) => P;
  readonly planner: Job<P>['planner'];
  /** Says why, for an input that is too large for a plan. */
  readonly whyNoPlan?: (rows: number[][]) => string | undefined;
}

export function needsTextbook({ method = 'fast', explain, compare }: TeachingFlags): boolean {
  return method !== 'fast' || explain === true || compare === true;
}

export async function solvePuzzle<P extends Problem>(
  puzzle: Puzzle<P>,
  rows: number[][],
  outputs: Outputs,
  flags: PuzzleFlags,
): Promise<void> {
  const method = flags.method === 'fast' ? undefined : flags.method;
  const isLesson = flags.explain || flags.compare;
  if (isLesson && !outputs.forPerson)
    throw new UsageError('--explain and --compare need standard output for themselves');
  const byMethod = method && (await import('./lessons.js')).TEXTBOOK_METHODS[method](rows);
  const lesson = isLesson
    ? (await import('./lessons.js')).lessonFor(puzzle.name, rows, flags)
    : undefined;
  const title = method ? `${puzzle.title} (${method})` : puzzle.title;

  const whyNoPlan = puzzle.whyNoPlan?.(rows);
  const needsPlan = outputs.destinations.length > 0 || flags.animate || flags.maxStates;
  if (!needsPlan && (flags.quiet || whyNoPlan)) {
    const answer = byMethod ?? puzzle.count(rows);
    process.exitCode = answer < 0 ? EXIT.no : EXIT.yes;
    if (flags.quiet) return print(String(answer));
    return print(`${answerLine(title, answer, painter())}\n${lesson ? `\n${lesson}` : whyNoPlan}`);
  }

  // A textbook method gives only the number, so the plan is the planner's, and they must agree.
  const planner: Job<P>['planner'] = (problem, options) => {
    const result = puzzle.planner(problem, options);
    const planned = answerOf(problem, result);
    if (method && result.status !== 'stopped' && planned !== byMethod)
      throw new Error(`${method} found ${byMethod}, but the planner ${planned}`);
    return result;
  };
  await planAndReport({ problem: puzzle.toProblem(rows), planner, title, lesson }, outputs, flags);
}
