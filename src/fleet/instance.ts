/** What all the methods for one fleet share. */
import type { CheckedFleet } from '../model/kinds/fleet.js';
import type { Budget } from '../search/budget.js';
import { type Graph, graphOf } from '../space/graph.js';
import { Space } from '../space/space.js';
import { costOf, type TimedPath } from '../timed/path.js';
import { type Timetable, timetableOf } from '../timed/timetable.js';
import { DistanceTables } from './distance-tables.js';
import { Ground } from './stepwise/ground.js';

/** A problem, less its names. */
export type FleetRules = Pick<
  CheckedFleet,
  | 'grid'
  | 'starts'
  | 'goals'
  | 'facings'
  | 'paces'
  | 'diagonals'
  | 'turnTicks'
  | 'following'
  | 'minimize'
>;

/** Which of the searches that work on one fleet together this is. */
export interface Thread {
  readonly index: number;
  readonly count: number;
}

export interface Instance extends FleetRules {
  readonly thread: Thread;
  readonly graph: Graph;
  readonly space: Space;
  /** Every hop of every mover is a move of one tick, so a state is a cell. */
  readonly isUniform: boolean;
  /** Absent when nothing on the grid depends on the time. */
  readonly timetable: Timetable | undefined;
  /** By state, the ticks to each mover's goal. */
  readonly tables: DistanceTables;
  /** By cell, the moves and links to each mover's goal. The same as `tables` if it is uniform. */
  readonly stepTables: DistanceTables;
  readonly ground: Ground;
  /** For each mover, a proved bound on its cost if it were alone. It may rise during a search. */
  readonly leastCosts: Float64Array;
  /** One state stands for about a tenth of a microsecond of work. */
  readonly budget: Budget;
}

export function instanceOf(
  fleet: FleetRules,
  budget: Budget,
  thread: Thread = { index: 0, count: 1 },
): Instance {
  const { grid, starts, goals, facings, paces, diagonals, turnTicks, following, minimize } = fleet;
  const graph = graphOf(grid, diagonals);
  const space = new Space(graph, turnTicks);
  const isUniform = space.isUniform && paces.every((pace) => pace === 1);
  const ground = new Ground(graph, starts, goals, budget);
  const stepTables = DistanceTables.ofSteps(graph, goals, ground, budget);
  // No spread: V8 gives each object made by one a new shape, and every reader of it slows down.
  return {
    grid,
    starts,
    goals,
    facings,
    paces,
    diagonals,
    turnTicks,
    following,
    minimize,
    thread,
    graph,
    space,
    isUniform,
    timetable: grid.rules || grid.terrain.opensAt ? timetableOf(grid) : undefined,
    tables: isUniform ? stepTables : DistanceTables.ofTicks(space, goals, paces, budget),
    stepTables,
    ground,
    leastCosts: new Float64Array(goals.length),
    budget,
  };
}

/** Whether a plan in which every step takes one tick, and movers follow each other, is legal as it is. */
export function hasPlainRules({ isUniform, following }: Instance): boolean {
  return isUniform && following;
}

export function startStateOf({ space, starts, facings }: Instance, mover: number): number {
  return space.stateOf(starts[mover], facings[mover]);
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
