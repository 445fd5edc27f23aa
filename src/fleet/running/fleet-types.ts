import type { Facing } from '../../model/grid/facing.js';
import type { Grid } from '../../model/grid/grid.js';
import type { Cell, GridSpec } from '../../model/grid/types.js';
import type { TickReport } from './dispatcher.js';
import type { Activity } from './mover.js';
import type { SavedFleet } from './save.js';
import type { Errand, MoverSpec } from './spec.js';

/** A fleet that is run tick by tick. A call that is refused throws, and changes nothing. */
export interface Fleet {
  /** The ticks run so far. */
  readonly tick: number;
  readonly grid: Grid;
  /** The movers that are there now, in order of adding. */
  readonly ids: number[];
  /** The jobs that are not finished, in order of adding. */
  readonly jobs: number[];

  /** Runs one tick, in which the `held` movers do nothing. */
  step(options?: { held?: Iterable<number> }): TickReport;

  position(id: number): Cell;
  facing(id: number): Facing;
  /** The cells that the mover will enter next, in order. Only their timing can change. */
  ahead(id: number): Cell[];
  /** The facing that a turn under way leads to. */
  turningTo(id: number): Facing | undefined;
  /** How much of the step or turn under way is done, from 0 to below 1. */
  progress(id: number): number;
  /** What the mover did in the last tick. */
  activity(id: number): Activity;
  name(id: number): string | undefined;
  moverAt(cell: Cell): number | undefined;

  /** The goal of its next errand; of several, the one that seems nearest. */
  goal(id: number): Cell | undefined;
  /** Those that it has yet to reach, its job's included. */
  errands(id: number): Errand[];
  job(id: number): number | undefined;
  /** False if the grid and its forbidden cells leave no way to its next errand. */
  canReach(id: number): boolean;
  /** The ticks since the mover last came nearer to its goal than it had been; 0 without a goal. */
  stuckFor(id: number): number;

  /** One errand, or none. */
  setGoal(id: number, goal: Cell | undefined): void;
  /** Replaces the mover's errands. A job that it had goes back to the pool. */
  setErrands(id: number, errands: Iterable<Errand>): void;
  setHome(id: number, home: Cell | undefined): void;
  /** The fleet chooses who does it. Returns the job's id. */
  addJob(errands: Iterable<Errand>): number;
  cancelJob(job: number): void;

  /** Returns the new mover's id. */
  add(mover: MoverSpec): number;
  remove(id: number): void;
  setGrid(grid: GridSpec | Grid): void;
  toJSON(): SavedFleet;
}
