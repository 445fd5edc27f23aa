/** `--method`, `--explain` and `--compare`. Loaded only when one of them is given. */
import { bruteForceMinMoves, dijkstraMinimumTime, greedyMinMoves } from '../../textbook/index.js';
import type { TeachingFlags } from '../commands/flags.js';
import {
  compareMinimumTime,
  comparePeaceful,
  explainMinimumTime,
  explainPeaceful,
} from '../explain/index.js';
import { outputColumns, usesColor } from '../terminal.js';

export const TEXTBOOK_METHODS = {
  dijkstra: dijkstraMinimumTime,
  greedy: greedyMinMoves,
  'brute-force': bruteForceMinMoves,
};

export function lessonFor(
  puzzle: 'min-time' | 'peaceful',
  rows: number[][],
  { method, explain, compare }: TeachingFlags,
): string {
  const style = { color: usesColor(), columns: outputColumns() };
  const parts =
    puzzle === 'min-time'
      ? [explain && explainMinimumTime(rows, style), compare && compareMinimumTime(rows)]
      : [
          explain && explainPeaceful(rows, method === 'brute-force' ? method : 'greedy', style),
          compare && comparePeaceful(rows),
        ];
  return parts.flatMap((part) => (part ? [part.trimEnd()] : [])).join('\n\n');
}
