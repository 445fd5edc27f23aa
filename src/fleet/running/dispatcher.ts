/**
 * One tick of a running fleet. Jobs are matched, courses say where each mover is heading, and the
 * window plans who gives way. The moves that begin `commit` ticks from now are promised, and those
 * that are due are made.
 */
import type { Random } from '../../search/random.js';
import { LINK, TURN } from '../../space/space.js';
import { takeAim } from './aims.js';
import { type Effort, type Workload, workloadOf } from './effort.js';
import type { Floor } from './floor.js';
import { Navigator } from './guide/navigator.js';
import type { Move, RunningMover } from './mover.js';
import { Rescuer } from './rescue/rescuer.js';
import { advance, dropUnpromised, hasUnpromised, meetsShutDoor, retime } from './schedule.js';
import { PRESSURE } from './tuning.js';
import { backOff } from './window/backoff.js';
import { WindowPlanner } from './window/planner.js';
import { Weights } from './window/weights.js';
import type { JobPool } from './work/jobs.js';
import { Matcher } from './work/matcher.js';
import type { Goals } from './work/target.js';

/** What happened in a tick. */
export interface TickReport {
  /** The movers that ended it on an errand. */
  arrived: number[];
  /** The jobs whose last errand was among those. */
  finished: { job: number; mover: number }[];
}

export class Dispatcher {
  readonly #navigator: Navigator;
  readonly #window: WindowPlanner;
  readonly #matcher: Matcher;
  readonly #weights = new Weights();
  readonly #rescuer = new Rescuer();
  #workload: Workload | undefined;
  /** Whether the times of some moves may no longer hold. */
  #isLate = true;

  constructor(
    private floor: Floor,
    private readonly pool: JobPool,
    private readonly settings: { readonly effort: Effort; readonly commit: number },
    private readonly random: Random,
  ) {
    this.#navigator = new Navigator(floor);
    this.#window = new WindowPlanner(floor, this.#navigator.lanes, random);
    this.#matcher = new Matcher(floor, pool, this.#navigator, settings.commit);
  }

  /** For a floor of the same size. */
  setFloor(floor: Floor, movers: readonly RunningMover[]): void {
    this.floor = floor;
    this.#navigator.setFloor(floor, movers);
    this.#window.setFloor(floor);
    this.#matcher.setFloor(floor);
    this.#workload = undefined;
    this.#isLate = true;
  }

  /** To be told of each mover that is added or removed. */
  recount(mover: RunningMover): void {
    this.#navigator.forget(mover);
    this.#isLate ||= mover.downFor > 0;
    this.#workload = undefined;
  }

  canReach(mover: RunningMover, errand: Goals, tick: number): boolean {
    return this.floor.withDoors(() => this.#navigator.canReach(mover, errand, tick));
  }

  /** Promises the moves of a new fleet's first ticks, which nobody has been told of yet. */
  prime(movers: readonly RunningMover[]): void {
    this.floor.withDoors(() => {
      for (let origin = 0; origin < this.settings.commit; origin++) this.#plan(movers, 0, origin);
    });
  }

  /** Runs the tick that follows `tick`. */
  step(movers: readonly RunningMover[], held: ReadonlySet<RunningMover>, tick: number): TickReport {
    for (const mover of movers) {
      const isHeld = held.size > 0 && held.has(mover);
      this.#isLate ||= (isHeld || mover.downFor > 0) && mover.moves.length > 0;
      mover.heldFor = isHeld ? mover.heldFor + 1 : 0;
    }
    this.floor.withDoors(() => this.#plan(movers, tick, tick + this.settings.commit));
    this.#navigator.lanes.countTick();
    const report: TickReport = { arrived: [], finished: [] };
    for (const mover of movers) {
      const move = advance(mover, tick + 1);
      this.#noteActivity(mover, move, tick + 1);
      if (move?.way === LINK)
        for (const end of [move.from, this.floor.space.cellOf(move.state)])
          this.#rescuer.noteService(end, tick + 1);
      if (mover.errands[0]?.has(this.floor.space.cellOf(mover.state)))
        this.#arrive(mover, tick + 1, report);
    }
    return report;
  }

  #plan(movers: readonly RunningMover[], tick: number, origin: number): void {
    const { floor } = this;
    const load = (this.#workload ??= workloadOf(floor, movers, this.settings.effort));
    if (this.#isLate) this.#catchUp(movers, tick);
    this.#rescuer.rescue({ floor, movers, tick, origin }, load.stepTicks);
    this.#matcher.match(movers, tick, load.matching);
    for (const mover of movers) {
      for (const move of mover.moves) move.isPromised ||= move.end - move.ticks <= origin;
      takeAim(floor, mover, tick, origin);
    }
    const window = this.#window.lengthFor(load);
    const shortness = (PRESSURE.steps * load.stepTicks) / window;
    const pressure = Math.min(Math.max(shortness * shortness, PRESSURE.jam * this.#weights.jam), 1);
    this.#navigator.lanes.strength = pressure;
    this.#navigator.lanes.room = load.room;
    this.#navigator.markBlocks(movers, origin);
    this.#navigator.work(movers, load, window, tick);
    if (load.room > 0) backOff(floor, movers, tick, load.stepTicks, this.random);
    this.#weights.assign(floor, movers, tick, load.stepTicks, pressure, this.#window.depthAt);
    for (const mover of floor.hasDoors ? movers : [])
      mover.isWary = !mover.isExposed && this.#navigator.travellers > 1;
    this.#window.plan(movers, origin, load);
  }

  #catchUp(movers: readonly RunningMover[], tick: number): void {
    const { floor } = this;
    this.#isLate = false;
    retime(floor, movers, tick);
    const spoilsRescue = (mover: RunningMover): boolean =>
      hasUnpromised(mover) && (mover.stall > 0 || (floor.hasDoors && meetsShutDoor(floor, mover)));
    if (movers.some(spoilsRescue)) for (const mover of movers) dropUnpromised(mover);
  }

  #noteActivity(mover: RunningMover, move: Move | undefined, tick: number): void {
    const { course } = mover;
    const distance = course?.field?.at(mover.root) ?? Infinity;
    const isAtRest = !course || (course.target.isRest && distance === 0);
    if (move) mover.activity = move.way === TURN ? 'turning' : 'moving';
    else if (mover.heldFor > 0) mover.activity = 'held';
    else if (mover.dwellsUntil >= tick) mover.activity = 'dwelling';
    else mover.activity = isAtRest && mover.errands.length === 0 ? 'idle' : 'waiting';

    if (mover.activity === 'waiting' && !mover.isQueuing)
      this.#navigator.lanes.countWait(this.floor.space.cellOf(mover.state));
    mover.stoodFor = mover.activity === 'waiting' && mover.keepsOff === 0 ? mover.stoodFor + 1 : 0;
    const isGaining = distance < mover.nearest || (move && distance === mover.nearest);
    if (isAtRest || isGaining || mover.activity === 'dwelling') mover.stuckFor = 0;
    else mover.stuckFor++;
    if (course?.target.isRest && mover.nearest === 0 && distance > 0) {
      // Pushed off its home, it starts a new trip.
      mover.returns++;
      [mover.nearest, mover.dueAt] = [distance, Infinity];
    }
    mover.nearest = Math.min(mover.nearest, distance);
    if (isAtRest) mover.dueAt = Infinity;
    else if (mover.isQueuing && mover.backsTo === 0) mover.dueAt++;
  }

  #arrive(mover: RunningMover, tick: number, { arrived, finished }: TickReport): void {
    const { id, job } = mover;
    const errand = mover.errands.shift() as Goals;
    arrived.push(id);
    mover.returns = mover.lastStop?.equals(errand) ? mover.returns + 1 : 0;
    mover.lastStop = errand;
    mover.stuckFor = 0;
    mover.dwellsUntil = Math.max(mover.dwellsUntil, tick + errand.dwell);
    this.#isLate ||= errand.dwell > 0 && mover.moves.length > 0;
    this.#rescuer.noteService(this.floor.space.cellOf(mover.state), tick);
    if (job && this.pool.advance(job, mover)) finished.push({ job: job.id, mover: id });
  }
}
