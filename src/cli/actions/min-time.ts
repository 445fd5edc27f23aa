import { minimumTime, minimumTimeProblem, planRoute } from '../../index.js';
import { readInput } from '../input.js';
import { findOutputs } from '../output/report.js';
import { readPuzzle } from './puzzle-input.js';
import { type PuzzleFlags, solvePuzzle } from './puzzle.js';

const MINIMUM_TIME = {
  name: 'min-time',
  title: 'Minimum time',
  count: minimumTime,
  toProblem: minimumTimeProblem,
  planner: planRoute,
} as const;

export async function run(argument: string, flags: PuzzleFlags): Promise<void> {
  const input = readInput(argument);
  const grid = await readPuzzle(input, flags, 'parseTimeGrid', minimumTimeProblem);
  await solvePuzzle(MINIMUM_TIME, grid, findOutputs(flags, [input]), flags);
}
