/** Steps through a textbook method's trace for the puzzle on the board. */
import type { BruteForceStep, DijkstraStep, GreedyStep } from 'gridmoves/textbook';
import { inWorker, Query } from '../jobs/query.js';
import type { Board } from '../model/board.js';
import { isRookPuzzle, isTimePuzzle } from '../model/problem.js';
import { countingTo } from '../model/timeline.js';
import { Player } from '../state/player.js';
import { Store } from '../state/store.js';
import { dijkstraSlide, rookSlide, type Slide } from './slides.js';

const ROOK_LEGEND = 'Each rook wears its number. Arrows lead to the lines they are given.';

export const METHODS = {
  dijkstra: {
    label: 'Dijkstra',
    idea: 'Settle cells in order of arrival. Time can be passed only two ticks at a time, by stepping back and forth.',
    cost: 'O(N log N) for N cells',
    legend: 'Blue cells are settled, dashed ones queued.',
  },
  greedy: {
    label: 'Sort and match',
    idea: 'Rows and columns are separate problems. On each, sort the rooks and give the first line 0, the next line 1, and so on.',
    cost: 'O(n log n) for n rooks',
    legend: ROOK_LEGEND,
  },
  'brute-force': {
    label: 'Brute force',
    idea: 'Try every way to give each rook a row of its own, then a column of its own, and keep the cheapest.',
    cost: 'O(n · n!) for n rooks',
    legend: ROOK_LEGEND,
  },
} as const;

export type Method = keyof typeof METHODS;

/** None unless the board is one of the two puzzles. */
export function methodsFor(board: Board): Method[] {
  if (isTimePuzzle(board)) return ['dijkstra'];
  return isRookPuzzle(board) ? ['greedy', 'brute-force'] : [];
}

/** Slow enough to read each sentence, unless there are too many to read. */
const stepsPerSecond = (steps: number): number => Math.max(0.5, steps / 120);

export class Walkthrough extends Store<{ method: Method; index: number; slide?: Slide }> {
  readonly trace = new Query(inWorker('trace'));
  readonly player = new Player(stepsPerSecond, Math.floor);
  #board?: Board;
  #resumeAt = 0;

  constructor() {
    super({ method: 'dijkstra', index: 0 });
    this.trace.watch('output', () => {
      const { output } = this.trace.state;
      this.set({ slide: undefined });
      this.player.load(countingTo(output ? output.steps.length - 1 : 0));
      if (output) this.player.seek(this.#resumeAt);
      this.#turn();
    });
    this.player.subscribe(() => this.#turn());
  }

  /** Nothing is worked out unless the board is a puzzle. */
  begin(board: Board, wanted = this.state.method, step = 0): void {
    const methods = methodsFor(board);
    const method = methods.includes(wanted) ? wanted : (methods[0] ?? wanted);
    if (board === this.#board && method === this.state.method) return;
    this.#board = board;
    this.#resumeAt = step;
    this.trace.ask();
    this.set({ method });
    if (methods.length > 0) this.trace.ask({ board, method });
  }

  #turn(): void {
    const { input, output } = this.trace.state;
    const index = Math.floor(this.player.state.tick);
    if (!input || !output || (this.state.slide && index === this.state.index)) return;
    const steps = output.steps.slice(0, index + 1);
    const slide =
      input.method === 'dijkstra'
        ? dijkstraSlide(input.board, steps as DijkstraStep[])
        : rookSlide(input.board, steps as (GreedyStep | BruteForceStep)[]);
    this.set({ index, slide });
  }
}
