/** One mover of a running fleet, with its moves and its job. */
import type { Course } from './guide/course.js';
import { LANES } from './tuning.js';
import type { Goals, Target } from './work/target.js';

export type Activity = 'moving' | 'turning' | 'waiting' | 'dwelling' | 'held' | 'idle';

/** A step or a turn that has its place in the schedule. */
export interface Move {
  readonly mover: RunningMover;
  /** The cell that it leaves. */
  readonly from: number;
  /** The state that it leads to. */
  readonly state: number;
  readonly way: number;
  ticks: number;
  /** Its first tick comes after this one. */
  earliest: number;
  /** The tick in which it takes effect. */
  end: number;
  /** The ticks by which it may yet slip, as it waits for a mover that has been held for that long. */
  stall: number;
  /** Whether it is binding. The later moves of a rescue are not yet, and may be dropped. */
  isPromised: boolean;
}

export class Job {
  mover: RunningMover | undefined = undefined;
  /** Whether its first errand is reached, after which it stays with its mover. */
  isBegun = false;
  /** When its mover was expected to reach the first errand. */
  expectedAt = 0;
  /** The steps from its first errand to its last, as on an empty grid. */
  length = 0;

  constructor(
    readonly id: number,
    readonly errands: readonly Goals[],
    readonly addedAt: number,
  ) {
    for (let i = 1; i < errands.length; i++)
      this.length += errands[i].stepsFrom(errands[i - 1].goals[0]);
  }
}

export interface Traits {
  readonly name?: string;
  readonly pace: number;
  /** Kept for a fleet that does not turn, whose states have no facing. */
  readonly facing: number;
  readonly forbidden?: ReadonlySet<number>;
}

const NO_PLAN = new Int32Array(0);

export class RunningMover {
  readonly name: string | undefined;
  readonly pace: number;
  readonly facing: number;
  forbidden: ReadonlySet<number> | undefined;

  // What it has to do.
  /** Those of its job, if it has one. */
  errands: Goals[] = [];
  job: Job | undefined = undefined;
  home: Goals | undefined = undefined;
  /** The last tick of its dwell. */
  dwellsUntil = 0;

  // What it is doing.
  readonly moves: Move[] = [];
  /** The ticks that it has spent on the first of its moves. */
  done = 0;
  /** The ticks in a row for which it has been held. */
  heldFor = 0;
  activity: Activity = 'idle';

  // How it is getting on.
  /** The ticks since it was last nearer to its aim than ever. */
  stuckFor = 0;
  /** Its course's distance at that time. */
  nearest = Infinity;
  /** The ticks in a row for which it has waited against its will. */
  stoodFor = 0;
  /** The tick after which it is overdue. */
  dueAt = Infinity;
  /** The errand or home on which it last came to rest, and how often it has had to come back. */
  lastStop: Goals | undefined = undefined;
  returns = 0;

  // What is planned after its moves.
  /** Its state after its moves. */
  root: number;
  /** The tick after which it is free to leave that state. */
  readyAt = 0;
  /** What it will be bound for then. */
  aim: Target | undefined = undefined;
  /** The errand after that. */
  nextAim: Target | undefined = undefined;
  course: Course | undefined = undefined;
  nextCourse: Course | undefined = undefined;
  /** How far its course has still to go from `root`, as this tick is planned; 0 without a field. */
  distance = 0;
  /** In a queue: the distance at which it waits for its turn, or 0 if it may go on. */
  keepsOff = 0;
  /** Whether it is at the head of one, and so has right of way. Not before a dead end, which must empty first. */
  isFirst = false;
  /** Backing out of a jam: the least distance that it wants, that less `nearest`, and until when. */
  backsTo = 0;
  backsBy = 0;
  backsUntil = 0;
  /** Its number in the window's table, from 1. */
  slot = 0;
  plan: Int32Array = NO_PLAN;
  sparePlan: Int32Array = NO_PLAN;
  /** How much its delay counts, and the delay in its plan times that. */
  weight = 0.5;
  cost = 0.5;
  /** Whether its plan has it wait or give way. */
  isHindered = false;
  /** The ticks for which it leads straight on to its aim, and what those cost. */
  smoothFor = 0;
  smoothCost = 0;
  /** The ticks before it may again be first to evict others. */
  restsFor = 0;
  /** Whether it is on a cell that will soon shut; else whether traffic may hold it up on one. */
  isExposed = false;
  isWary = false;

  constructor(
    readonly id: number,
    public state: number,
    { name, pace, facing, forbidden }: Traits,
  ) {
    this.name = name;
    this.pace = pace;
    this.facing = facing;
    this.forbidden = forbidden;
    this.root = state;
  }

  /** How far a state with this distance is from where the mover wants to be for now. */
  leftFrom(distance: number): number {
    return Math.max(distance - this.keepsOff, this.backsTo - distance, 0);
  }

  /** Whether it has come as near as its place in a queue allows. */
  get isQueuing(): boolean {
    return this.keepsOff > 0 && this.leftFrom(this.distance) === 0;
  }

  /** `heldFor`, once that is long enough to take it for a breakdown. */
  get downFor(): number {
    return this.heldFor >= LANES.heldTicks ? this.heldFor : 0;
  }

  /** The same for any mover that it waits for, or itself. */
  get stall(): number {
    const { moves } = this;
    return moves.length > 0 ? moves[moves.length - 1].stall : this.downFor;
  }
}
