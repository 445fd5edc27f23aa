import { GridmovesError, LIMITS, minMoves, peacefulProblem, planPeaceful } from '../../index.js';
import { grouped } from '../../model/text.js';
import { readInput } from '../input.js';
import { findOutputs } from '../output/report.js';
import { readPuzzle } from './puzzle-input.js';
import { needsTextbook, type PuzzleFlags, solvePuzzle } from './puzzle.js';

const PEACEFUL = {
  name: 'peaceful',
  title: 'Fewest moves',
  count: minMoves,
  toProblem: peacefulProblem,
  planner: planPeaceful,
  whyNoPlan: (rooks: number[][]) =>
    rooks.length > LIMITS.rooksToPlan
      ? `No plan is made or checked for more than ${grouped(LIMITS.rooksToPlan)} rooks.`
      : undefined,
} as const;

export async function run(argument: string, flags: PuzzleFlags): Promise<void> {
  const input = readInput(argument);
  let rooks: number[][];
  try {
    rooks = await readPuzzle(input, flags, 'parseRooks', peacefulProblem);
  } catch (error) {
    if (!isOtherBoard(error) || needsTextbook(flags)) throw error;
    return (await import('./solve.js')).solveInput(input, { ...flags, kind: 'peaceful' });
  }
  await solvePuzzle(PEACEFUL, rooks, findOutputs(flags, [input]), flags);
}

/** A sound board, but with spare rows or columns: no puzzle, yet one for the planner. */
function isOtherBoard(error: unknown): boolean {
  return error instanceof GridmovesError && error.detail.includes('n rooks on an n×n board');
}
