/** What the safe-interval search is asked, and how it may end. */
import type { Cell } from '../model/grid/types.js';
import type { TimedMover } from '../model/kinds/route.js';
import type { Budget } from '../search/budget.js';
import type { Spans } from './rules/spans.js';
import type { Stays } from './stays.js';
import type { Timetable } from './timetable.js';

/**
 * A lower bound on the ticks to the nearest goal, which no step or link lowers by more than it
 * takes; 0 on a goal, whatever the facing, and -1 where no goal can be reached.
 */
export interface Estimate {
  at(x: number, y: number, facing: number): number;
  /** The same as `at`, for a cell one step from another whose estimate is known. */
  beside(x: number, y: number, facing: number, known: number): number;
}

/** What a search looks for. */
export interface Target {
  readonly estimate: Estimate;
  /** Where to head among equally good steps. */
  readonly aim: Cell;
  /** Sees each new stay whose estimate is 0, and returns true to end the search. */
  readonly isLast: (cell: number, first: number, last: number) => boolean;
  /**
   * No route that ends at `tick` or later ends before the tick returned, which may be Infinity.
   * With this, `isLast` may also be asked about stays that are then not made.
   */
  readonly goalBound?: (timetable: Timetable, tick: number) => number;
  readonly deadline: number;
}

/** One search, of the several that a call may take. The start must be free. */
export interface IntervalQuery {
  readonly mover: TimedMover;
  readonly timetable: Timetable;
  /** The whole call's. The search obeys its clock, and adds the states that it used. */
  readonly budget: Budget;
  readonly maxStates: number;
  /** The mover makes no new stay during these. */
  readonly pauses?: Spans;
  /** Asked now and then while repeating rules bring no new cell. True ends the search as exhausted. */
  readonly isShutIn?: (stays: Stays, spent: number) => boolean;
}

export type SearchEnd = 'found' | 'exhausted' | 'goals-shut' | 'over-budget' | 'max-tick';
