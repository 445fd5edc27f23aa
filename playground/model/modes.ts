/** What the page can be doing with a board. */
import type { Board } from './board.js';
import { uses } from './kinds.js';

export type Mode = 'plan' | 'walkthrough' | 'try' | 'code' | 'run';

export function modesOf(board: Board): readonly Mode[] {
  return uses(board, 'movers') ? ['plan', 'run', 'try'] : ['plan', 'walkthrough', 'code', 'try'];
}
