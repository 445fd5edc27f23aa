import { isRookPuzzle, isTimePuzzle } from '../scene/problem.js';
import type { Scene } from '../scene/scene.js';

export const METHODS = {
  dijkstra: {
    label: 'Dijkstra',
    idea: 'Settle cells in order of arrival. Time can be passed only two ticks at a time, by stepping back and forth.',
    cost: 'O(N log N) for N cells',
  },
  greedy: {
    label: 'Sort and match',
    idea: 'Rows and columns are separate problems. On each, sort the rooks and give the first line 0, the next line 1, and so on.',
    cost: 'O(n log n) for n rooks',
  },
  'brute-force': {
    label: 'Brute force',
    idea: 'Try every way to give each rook a row of its own, then a column of its own, and keep the cheapest.',
    cost: 'O(n · n!) for n rooks',
  },
} as const;

export type Method = keyof typeof METHODS;

/** None unless the scene is one of the two puzzles. */
export function methodsFor(scene: Scene): Method[] {
  if (isTimePuzzle(scene)) return ['dijkstra'];
  return isRookPuzzle(scene) ? ['greedy', 'brute-force'] : [];
}
