import type { CheckedFormation } from '../model/read-problems.js';
import { type Board, boardOf } from './board.js';

/**
 * A formation in which every source must get a sink of its own. A plan played backwards is a plan
 * too, so where pieces outnumber targets the two trade places, and no search needs both cases.
 */
export interface Task {
  readonly board: Board;
  readonly sources: Int32Array;
  /** At least as many as there are sources. */
  readonly sinks: Int32Array;
  /** True when the sources are the targets. */
  readonly isReversed: boolean;
}

export function taskOf({ grid, pieces, targets }: CheckedFormation): Task {
  const isReversed = pieces.length > targets.length;
  const [sources, sinks] = isReversed ? [targets, pieces] : [pieces, targets];
  return { board: boardOf(grid), sources, sinks, isReversed };
}
