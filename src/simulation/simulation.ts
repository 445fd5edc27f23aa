/** A running fleet with work that never ends: it deals the work, and keeps the figures. */
import {
  createFleet,
  type Effort,
  type Errand,
  type Fleet,
  type FleetSpec,
  type RunningOptions,
  type SavedFleet,
} from '../fleet/index.js';
import { invalid } from '../model/errors.js';
import { type Grid, readGrid } from '../model/grid/grid.js';
import type { Cell, GridSpec } from '../model/grid/types.js';
import { type Delays, readDelays } from '../model/league.js';
import { readBoolean, readFields, readItems } from '../model/read/values.js';
import type { FleetProblem } from '../model/kinds/fleet.js';
import type { FleetResult } from '../model/result-types.js';
import { Random } from '../search/random.js';
import { BuildingSite } from './building-site.js';
import { DelayDraws } from './delays.js';
import { Reach } from './reach.js';
import { type GoalChange, type Movement, Recording } from './recording.js';
import { Histogram, type Shares, sharesOf, type Statistics } from './statistics.js';
import { type Dealer, type Desk, goalsOf, isCutOff, type Job } from './work/dealer.js';
import { dealerFor, type Work } from './work/index.js';

export interface SimulationOptions extends RunningOptions {
  /** The default is random goals. */
  work?: Work;
  delays?: Delays;
  /** Keep the run, at a byte for each mover and tick. No mover may then be removed. */
  record?: boolean;
}

export interface Tick {
  /** The movers that reached an errand. */
  arrived: number[];
  finished: { job: number; mover: number }[];
}

export interface Snapshot {
  /** Each mover's goal in it is its start. */
  problem: FleetProblem & { kind: 'fleet' };
  goals: GoalChange[];
}

export interface Recorded extends Snapshot {
  /** Only its tracks and its ticks mean anything. */
  result: Extract<FleetResult, { tracks: unknown }>;
}

export interface Simulation {
  /** To read positions from. `setEffort` replaces it. */
  readonly fleet: Fleet;
  /** For each cell, at y × width + x, the ticks for which a mover with work stood waiting on it. */
  readonly congestion: Uint32Array;
  /** The walls that wait for a mover to leave. */
  readonly closing: Cell[];
  step(options?: { held?: Iterable<number> }): Tick;
  /** Changes the map. A wall or a barrier that a mover is in the way of comes once it has gone. */
  setGrid(grid: GridSpec | Grid): void;
  setEffort(effort: Effort): void;
  /** For each station, the movers that are bound for it. */
  queues(): number[];
  statistics(): Statistics;
  /** How things stand now, for a picture: `renderSvg(problem, undefined, { goals })`. */
  snapshot(): Snapshot;
  /** The run so far, for `renderSvg(problem, result, { goals })`. It needs the option `record`. */
  recording(): Recorded;
}

/** `spec` is what `createFleet` takes: a grid and its movers, or a save. */
export function createSimulation(
  spec: FleetSpec | SavedFleet,
  options?: SimulationOptions,
): Simulation {
  return new Run(spec, options);
}

/** Work that has gone out of reach is noticed within so many ticks. A review floods the map. */
const REVIEW_TICKS = 16;

export class Run implements Simulation, Desk {
  fleet: Fleet;
  isRebuilt = false;
  readonly random: Random;
  readonly congestion: Uint32Array;
  readonly movement: Movement;
  readonly work: Work;
  readonly log: Recording | undefined;

  readonly #width: number;
  readonly #dealer: Dealer;
  readonly #stations: readonly Cell[];
  readonly #delays: DelayDraws | undefined;
  readonly #first: Snapshot['problem'] | undefined;
  readonly #site = new BuildingSite();
  #reach: Reach | undefined;
  #isReviewDue = false;

  /** Oldest first. */
  readonly #openJobs = new Set<Job>();
  readonly #counts = { ticks: 0, goalsReached: 0, jobsDealt: 0, jobsFinished: 0, jobsDropped: 0 };
  readonly #spent: Shares = { moving: 0, turning: 0, waiting: 0, dwelling: 0, held: 0, idle: 0 };
  readonly #times = { job: new Histogram(), pickup: new Histogram(), wait: new Histogram() };

  constructor(spec: FleetSpec | SavedFleet, options: SimulationOptions = {}) {
    const keys = ['seed', 'effort', 'commit', 'work', 'delays', 'record'];
    const {
      work = { kind: 'goals' },
      delays,
      record,
      ...running
    } = readFields(options, 'options', keys);
    this.fleet = createFleet(spec, running);
    const { diagonals = 'never', turnTicks = 0, movers } = spec;
    this.movement = { diagonals, turnTicks, paces: movers.map(({ pace = 1 }) => pace) };
    const seed = options.seed ?? ('seed' in spec ? spec.seed : 0);
    // Apart from the fleet's own draws, which have the same seed.
    this.random = new Random(seed + this.fleet.tick + 0x1b873593);
    this.#width = this.fleet.grid.width;
    this.congestion = new Uint32Array(this.#width * this.fleet.grid.height);
    if (delays !== undefined) this.#delays = new DelayDraws(readDelays(delays, 'options.delays'));
    if (readBoolean(record, 'options.record', false))
      this.log = new Recording(this.fleet, this.movement);
    ({ dealer: this.#dealer, stations: this.#stations } = dealerFor(work, this));
    this.work = work as Work;
    this.#dealer.review();
    this.log?.addGoals(this.fleet, new Set());
    this.#first = this.log && this.snapshot().problem;
  }

  get reach(): Reach {
    const { grid, tick } = this.fleet;
    if (!this.#reach || tick >= this.#reach.validUntil)
      this.#reach = new Reach(readGrid(grid), this.movement.diagonals, tick);
    return this.#reach;
  }

  get closing(): Cell[] {
    return [...this.#site.closing];
  }

  step(options: { held?: Iterable<number> } = {}): Tick {
    const { fleet, log } = this;
    const given = readItems(
      readFields(options, 'options', ['held']).held ?? [],
      'options.held',
    ) as number[];
    if (this.#isReviewDue) this.#review();
    const { ids } = fleet;
    const held = [...given, ...(this.#delays?.next(ids) ?? [])];
    const stepped = fleet.step({ held });
    this.#counts.ticks++;

    const byMover = new Map(stepped.finished.map(({ job, mover }) => [mover, job]));
    const jobOf = (id: number): Job | undefined => this.#dealer.jobOf(id, byMover);
    log?.addTick(fleet, new Set(held), jobOf);
    for (const id of ids) this.#tally(id, jobOf);
    const arrived = stepped.arrived.toSorted((a, b) => a - b);
    const finished: Tick['finished'] = [];
    for (const mover of arrived) {
      const job = jobOf(mover);
      if (job && this.#advance(job, mover)) finished.push({ job: job.id, mover });
      // A job that a save came with has no times, but it counts.
      if (!job && byMover.has(mover)) finished.push({ job: byMover.get(mover)!, mover });
    }
    this.#counts.goalsReached += arrived.length;
    this.#counts.jobsFinished += finished.length;

    if (this.#site.resume(fleet)) this.#rebuilt();
    if (this.#isReviewDue || this.#counts.ticks % REVIEW_TICKS === 0) this.#review();
    this.#dealer.topUp(arrived);
    log?.addGoals(fleet, new Set(arrived));
    return { arrived, finished };
  }

  setGrid(grid: GridSpec | Grid): void {
    if (this.#site.order(this.fleet, grid)) this.#rebuilt();
  }

  setEffort(effort: Effort): void {
    this.fleet = createFleet(this.fleet.toJSON(), { effort });
  }

  queues(): number[] {
    const { fleet } = this;
    const last = fleet.ids.map((id) => fleet.errands(id)).filter(({ length }) => length === 1);
    const goals = last.map(([errand]) => goalsOf(errand)[0]);
    return this.#stations.map(
      ({ x, y }) => goals.filter((goal) => goal.x === x && goal.y === y).length,
    );
  }

  statistics(): Statistics {
    const { fleet } = this;
    const { ticks, goalsReached, jobsFinished, jobsDropped } = this.#counts;
    const [oldest] = this.#openJobs;
    const lacksGoal = (id: number): boolean =>
      this.work.kind === 'goals' && fleet.jobs.length === 0 && fleet.errands(id).length === 0;
    return {
      movers: fleet.ids.length,
      ticks,
      goalsReached,
      goalsPerTick: goalsReached / Math.max(1, ticks),
      jobsFinished,
      jobsPerTick: jobsFinished / Math.max(1, ticks),
      jobsDropped,
      shares: sharesOf(this.#spent),
      jobTicks: this.#times.job.spread(),
      pickupTicks: this.#times.pickup.spread(),
      waitTicks: this.#times.wait.spread(),
      oldestJob: oldest ? ticks - oldest.dealtAt : 0,
      stranded: fleet.ids.filter(
        (id) => lacksGoal(id) || isCutOff(this, id) || !fleet.canReach(id),
      ),
    };
  }

  snapshot(): Snapshot {
    const { fleet } = this;
    const { diagonals, turnTicks } = this.movement;
    const movers = fleet.ids.map((id) => {
      const cell = fleet.position(id);
      return { name: fleet.name(id), start: cell, goal: cell, facing: fleet.facing(id) };
    });
    const goals = fleet.ids.map((id, mover) => ({ tick: 0, mover, goal: fleet.goal(id) }));
    return { problem: { kind: 'fleet', grid: fleet.grid, diagonals, turnTicks, movers }, goals };
  }

  recording(): Recorded {
    if (!this.log)
      throw invalid('options.record', 'the run was not kept; start it with record: true');
    const { ticks, goals } = this.log;
    const tracks = this.log.tracks();
    const figures = { sumOfCosts: ticks * tracks.length, ticks, lowerBound: 0 };
    const result = { kind: 'fleet', status: 'feasible', ...figures, tracks } as const;
    return { problem: this.#first!, result, goals: [...goals] };
  }

  open(errands: readonly Errand[], mover?: number): Job {
    const job = {
      id: this.#counts.jobsDealt++,
      errands,
      dealtAt: this.#counts.ticks,
      mover,
      reached: 0,
      waited: 0,
    };
    this.#openJobs.add(job);
    this.log?.jobs.push(job);
    return job;
  }

  drop(job: Job): void {
    this.#openJobs.delete(job);
    this.#counts.jobsDropped++;
  }

  #tally(id: number, jobOf: (id: number) => Job | undefined): void {
    const activity = this.fleet.activity(id);
    this.#spent[activity]++;
    if (activity !== 'waiting') return;
    const { x, y } = this.fleet.position(id);
    this.congestion[y * this.#width + x]++;
    const job = jobOf(id);
    if (job) job.waited++;
  }

  /** Returns whether that was its last errand. */
  #advance(job: Job, mover: number): boolean {
    const { ticks } = this.#counts;
    job.reached++;
    this.log?.arrivals.push([ticks, mover, job.id, job.reached]);
    if (job.reached === 1) this.#times.pickup.add(ticks - job.dealtAt);
    if (job.reached < job.errands.length) return false;
    this.#times.job.add(ticks - job.dealtAt);
    this.#times.wait.add(job.waited);
    this.#openJobs.delete(job);
    this.#dealer.close(job, mover);
    return true;
  }

  /** The review waits for the next tick, so that many changes in a row cost only one. */
  #rebuilt(): void {
    this.#reach = undefined;
    this.isRebuilt = this.#isReviewDue = true;
  }

  #review(): void {
    this.#isReviewDue = false;
    this.#dealer.review();
  }
}
