/** What all the methods for one fleet share. */
import type { Graph } from '../space/graph.js';
import type { GridData } from '../model/grid/data.js';
import type { Budget } from '../search/budget.js';
import type { Timetable } from '../timed/timetable.js';
import type { DistanceTables } from './distance-tables.js';

export interface Instance {
  readonly grid: GridData;
  readonly graph: Graph;
  /** Absent when nothing on the grid depends on the time. */
  readonly timetable: Timetable | undefined;
  readonly starts: Int32Array;
  readonly goals: Int32Array;
  readonly minimize: 'sumOfCosts' | 'ticks';
  readonly tables: DistanceTables;
  /** For each mover, a proved bound on its cost if it were alone. */
  readonly leastCosts: Float64Array;
  /** One state stands for about a tenth of a microsecond of work. */
  readonly budget: Budget;
}

/**
 * One mover's plan. It is on `cells[i]` from tick `ticks[i]` until it steps to the next, and on the
 * last for ever. So `ticks[0]` is 0, the last tick is its cost, and a long wait takes no room.
 */
export interface TimedPath {
  readonly cells: readonly number[];
  readonly ticks: readonly number[];
}

export function costOf({ ticks }: TimedPath): number {
  return ticks[ticks.length - 1];
}

/** What is known so far. Each method reads it to prune, and adds what it finds. */
export class Incumbent {
  /** The best plan, a path for each mover. */
  paths: readonly TimedPath[] | undefined = undefined;
  sumOfCosts = Infinity;
  ticks = Infinity;
  /** Proved, for the figure that is minimised. */
  lowerBound = 0;
  /** Movers that are proved to have no plan even without the others. */
  deadlocked: readonly number[] | undefined = undefined;

  constructor(readonly minimize: Instance['minimize']) {}

  /** The figure that is minimised; Infinity without a plan. */
  get cost(): number {
    return this[this.minimize];
  }

  /** Takes a legal plan if it is no worse, and says whether it did. */
  offer(paths: readonly TimedPath[]): boolean {
    let sumOfCosts = 0;
    let ticks = 0;
    for (const path of paths) {
      sumOfCosts += costOf(path);
      ticks = Math.max(ticks, costOf(path));
    }
    const cost = this.minimize === 'ticks' ? ticks : sumOfCosts;
    if (cost > this.cost || (cost === this.cost && sumOfCosts > this.sumOfCosts)) return false;
    this.paths = paths;
    this.sumOfCosts = sumOfCosts;
    this.ticks = ticks;
    return true;
  }

  raiseBound(bound: number): void {
    this.lowerBound = Math.max(this.lowerBound, bound);
  }
}

/** A method that can be paused. It yields after every millisecond or so of work. */
export type Method = Generator<void, void, void>;
