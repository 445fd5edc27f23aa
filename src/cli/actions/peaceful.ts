import { LIMITS, minMoves, peacefulProblem, planPeaceful } from '../../index.js';
import { grouped } from '../../model/text.js';
import { readInput } from '../input.js';
import { findOutputs } from '../output/report.js';
import { readPuzzle } from './puzzle-input.js';
import { type PuzzleFlags, solvePuzzle } from './puzzle.js';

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
  const rooks = await readPuzzle(input, flags, 'parseRooks', peacefulProblem);
  await solvePuzzle(PEACEFUL, rooks, findOutputs(flags, [input]), flags);
}
