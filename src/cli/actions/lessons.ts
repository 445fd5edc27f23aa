/** `--method`, `--explain` and `--compare`. Loaded only when one of them is given. */
import { bruteForceMinMoves, dijkstraMinimumTime, greedyMinMoves } from '../../textbook/index.js';
import type { TeachingFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';

export const TEXTBOOK_METHODS = {
  dijkstra: dijkstraMinimumTime,
  greedy: greedyMinMoves,
  'brute-force': bruteForceMinMoves,
};

export const lessonFor: (puzzle: string, rows: number[][], flags: TeachingFlags) => string = () => {
  throw new UsageError('--explain and --compare are not built yet');
};
