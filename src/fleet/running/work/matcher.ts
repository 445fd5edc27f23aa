/**
 * Matches free movers to jobs, a few each tick. A mover searches outwards for the job with the least
 * price: the ticks to its first errand, plus a share of its length, less a share of its age, so that
 * none waits for ever. It may take one that another would reach later, who then looks again.
 */
import { quartersBetween } from '../../../model/grid/facing.js';
import { WheelQueue } from '../../../search/wheel-queue.js';
import { LINK, Steps } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { Navigator } from '../guide/navigator.js';
import type { Job, RunningMover } from '../mover.js';
import { JOBS, SHARES } from '../tuning.js';
import type { JobPool } from './jobs.js';

export class Matcher {
  readonly #queue = new WheelQueue();
  readonly #steps = new Steps();
  /** By cell: the last search that took it. */
  #taken: Int32Array | undefined;
  #searches = 0;
  #work = 0;
  /** What looking again has taken beyond its allowance. */
  #debt = 0;
  #next = 0;
  /** What searches of the whole map have found, until the grid changes. */
  #unable = new WeakMap<Job, WeakSet<RunningMover>>();
  #doable = new WeakSet<Job>();
  /** By job, the movers that were relieved of it, and how long each was held up. */
  readonly #relieved = new WeakMap<Job, WeakMap<RunningMover, number>>();

  #mover!: RunningMover;
  #best: Job | undefined;
  #bestPrice = Infinity;
  #bestTick = 0;
  #hasWayToBest = false;

  constructor(
    private floor: Floor,
    private readonly pool: JobPool,
    private readonly navigator: Navigator,
    private readonly commit: number,
  ) {}

  setFloor(floor: Floor): void {
    this.floor = floor;
    this.#unable = new WeakMap();
    this.#doable = new WeakSet();
  }

  match(movers: readonly RunningMover[], tick: number, allowance: number): void {
    const { pool } = this;
    if (pool.jobs.size === 0) return;
    for (const { job, course, errands } of movers) {
      const hasNoWay = course && course.target === errands[0] && course.isSettled && !course.field;
      if (hasNoWay && job?.mover && !job.isBegun) this.#refuse(job, job.mover);
    }
    this.#relieveStalled(movers, tick);
    const free = movers.filter(({ errands }) => errands.length === 0);
    // From another one each tick, or those that can do no job would keep the rest from their turn.
    free.push(...free.splice(0, this.#searches % Math.min(free.length, 10_000)));
    const seekers = pool.waiting.size >= free.length ? free : this.#nearestOf(free, tick);
    const most = this.#work + allowance + SHARES.dealing;
    for (let i = 0; i < seekers.length && this.#work < most; i++) {
      const robbed = this.#seek(seekers[i], tick);
      if (robbed) seekers.push(robbed);
    }
    // The rest look again in turn, as they and the others have moved.
    const limit = this.#work + allowance - this.#debt;
    for (let i = 0; i < movers.length && this.#work < limit; i++) {
      if (pool.waitingByCell.isEmpty && pool.givenByCell.isEmpty) break;
      let mover: RunningMover | undefined = movers[this.#next++ % movers.length];
      if (mover.job ? mover.job.isBegun : mover.errands.length > 0) continue;
      for (let left = 4; mover && left > 0; left--) mover = this.#seek(mover, tick);
    }
    this.#debt = Math.max(this.#work - limit - SHARES.overdraft, 0);
  }

  /**
   * Distances know nothing of a breakdown or a blocked way, so a job that is held up by one goes to
   * the nearest free mover. It returns to a mover only after twice its delay, or none would get through.
   */
  #relieveStalled(movers: readonly RunningMover[], tick: number): void {
    const delayOf = ({ stuckFor, heldFor, dwellsUntil }: RunningMover): number =>
      Math.max(stuckFor - this.commit, heldFor, dwellsUntil - tick);
    const isStalled = (mover: RunningMover): boolean => delayOf(mover) > JOBS.patience * mover.pace;
    let free: RunningMover[] | undefined;
    for (const holder of movers) {
      const { job } = holder;
      if (!job || job.isBegun || holder.keepsOff > 0 || !isStalled(holder)) continue;
      free ??= movers.filter((mover) => mover.errands.length === 0 && !isStalled(mover));
      const delays = this.#relieved.get(job) ?? new WeakMap<RunningMover, number>();
      const unable = this.#unable.get(job);
      let [relief, soonest]: [RunningMover | undefined, number] = [undefined, Infinity];
      for (const mover of free) {
        if (mover.job || unable?.has(mover) || 2 * (delays.get(mover) ?? 0) >= delayOf(holder))
          continue;
        const arrival = this.#guess(mover, job, tick);
        if (arrival < soonest) [relief, soonest] = [mover, arrival];
      }
      if (!relief || !this.#isAble(relief, job, tick, false)) continue;
      this.#relieved.set(job, delays.set(holder, delayOf(holder)));
      this.pool.give(job, relief);
      job.expectedAt = soonest;
    }
  }

  /** For each job that waits, the free movers that seem nearest. */
  #nearestOf(free: readonly RunningMover[], tick: number): RunningMover[] {
    const chosen = new Set<RunningMover>();
    for (const job of this.pool.waiting) {
      if (chosen.size * free.length > 16 * SHARES.dealing) break;
      const unable = this.#unable.get(job);
      const left = free.filter((mover) => !chosen.has(mover) && !unable?.has(mover));
      const ticks = left.map((mover) => this.#guess(mover, job, tick));
      for (let offers = Math.min(JOBS.offers, left.length); offers > 0; offers--) {
        const nearest = ticks.reduce((best, each, i) => (each < ticks[best] ? i : best), 0);
        chosen.add(left[nearest]);
        ticks[nearest] = Infinity;
      }
    }
    return [...chosen];
  }

  /** Gives the mover its best job. Returns who must look next: whom that was taken from, or itself. */
  #seek(mover: RunningMover, tick: number): RunningMover | undefined {
    const { pool } = this;
    if (this.#isAboutToBegin(mover)) return undefined;
    this.#mover = mover;
    this.#best = undefined;
    this.#bestPrice = Infinity;

    const reach = this.#searchNear(mover, tick);
    // Jobs out of the search's reach: its own, or else the oldest, and more if it found none.
    const hasFound = this.#best !== undefined;
    let left = hasFound ? 1 : JOBS.afar;
    for (const job of mover.job ? [mover.job] : pool.waiting) {
      if (this.#unable.get(job)?.has(mover)) continue;
      const guess = this.#guess(mover, job, tick);
      this.#consider(job, job.errands[0].cells ? Math.max(guess, reach) : guess, tick, false);
      this.#work++;
      if (--left === 0) break;
    }
    const job = this.#best as Job | undefined;
    if (!job) return undefined;
    if (job.mover !== mover && !this.#isAble(mover, job, tick, this.#hasWayToBest)) return mover;
    job.expectedAt = this.#bestTick;
    const robbed = job.mover;
    if (robbed === mover) return undefined;
    pool.give(job, mover);
    return robbed;
  }

  /** Returns the tick before which the mover could reach only the cells searched. */
  #searchNear(mover: RunningMover, tick: number): number {
    const { space, cells } = this.floor;
    const [queue, steps] = [this.#queue, this.#steps];
    const taken = (this.#taken ??= new Int32Array(cells.stateCount));
    const search = (this.#searches = (this.#searches % 2 ** 30) + 1);
    const start = startOf(mover, tick);
    queue.reset(0);
    queue.push(0, mover.root);
    // A cell is taken once, facing as it is first reached. That may cost a turn, and saves three quarters.
    for (let left = JOBS.reach >> space.shift; queue.size > 0 && left > 0;) {
      const state = queue.pop();
      const cell = space.cellOf(state);
      if (taken[cell] === search) continue;
      taken[cell] = search;
      left--;
      this.#work++;
      const arrival = start + queue.key;
      const length = Math.min(this.#best?.length ?? 0, 64);
      if (this.#best && arrival > this.#bestTick + JOBS.length * mover.pace * length + 2) break;
      if (mover.job?.errands[0].has(cell)) this.#consider(mover.job, arrival, tick, true);
      this.#considerSome(this.pool.waitingByCell.at(cell), arrival, tick);
      this.#considerSome(this.pool.givenByCell.at(cell), arrival, tick);
      cells.stepsFrom(cell, mover.pace, steps);
      for (let i = 0; i < steps.count; i++) {
        const next = steps.states[i];
        if (taken[next] === search || mover.forbidden?.has(next)) continue;
        const facing = steps.ways[i] === LINK ? space.facingOf(state) : steps.ways[i] >> 1;
        const turning = space.turnTicks * quartersBetween(space.facingOf(state), facing);
        queue.push(queue.key + steps.ticks[i] + turning, space.stateOf(next, facing));
      }
    }
    return start + queue.key;
  }

  #considerSome(jobs: ReadonlySet<Job> | undefined, arrival: number, tick: number): void {
    if (!jobs) return;
    let left = JOBS.onCell;
    for (const job of jobs) {
      this.#consider(job, arrival, tick, true);
      this.#work++;
      if (--left === 0) return;
    }
  }

  #consider(job: Job, arrival: number, tick: number, hasWay: boolean): void {
    const mover = this.#mover;
    const holder = job.mover;
    const age = (tick - job.addedAt) / JOBS.aging;
    const margin = JOBS.margin * mover.pace;
    const price =
      arrival +
      JOBS.length * mover.pace * job.length -
      (age * age) / mover.pace -
      (holder === mover ? margin : 0);
    if (price >= this.#bestPrice) return;
    if (
      holder &&
      holder !== mover &&
      arrival + margin >= Math.max(job.expectedAt, this.#guess(holder, job, tick))
    )
      return;
    if (
      holder &&
      holder !== mover &&
      (this.#isAboutToBegin(holder) || this.#relieved.get(job)?.has(mover))
    )
      return;
    if (holder !== mover && !this.#mayBeAble(mover, job)) return;
    this.#hasWayToBest = hasWay;
    [this.#best, this.#bestPrice, this.#bestTick] = [job, price, arrival];
  }

  /** Distances count from the end of its moves, which may lead past its job's first errand. */
  #isAboutToBegin({ job, moves, stall }: RunningMover): boolean {
    const { space } = this.floor;
    return stall === 0 && moves.some(({ state }) => job?.errands[0].has(space.cellOf(state)));
  }

  /** As far as walls alone can tell, which costs no search. */
  #mayBeAble(mover: RunningMover, job: Job): boolean {
    if (this.#unable.get(job)?.has(mover)) return false;
    if (job.errands.every((errand) => this.navigator.mayReach(mover.root, errand))) return true;
    this.#refuse(job, mover);
    return false;
  }

  /** All that reach the first errand have the same way on from there, but for forbidden cells. */
  #isAble(mover: RunningMover, job: Job, tick: number, hasWay: boolean): boolean {
    const isKnown = !mover.forbidden && this.#doable.has(job);
    const isAble = job.errands.every(
      (errand, i) => (i === 0 ? hasWay : isKnown) || this.navigator.canReach(mover, errand, tick),
    );
    if (isAble) this.#doable.add(job);
    else this.#refuse(job, mover);
    return isAble;
  }

  #refuse(job: Job, mover: RunningMover): void {
    this.#unable.set(job, (this.#unable.get(job) ?? new WeakSet()).add(mover));
    if (mover.job === job) this.pool.takeFrom(mover);
  }

  #guess(mover: RunningMover, { errands }: Job, tick: number): number {
    return (
      startOf(mover, tick) + mover.pace * errands[0].stepsFrom(this.floor.space.cellOf(mover.root))
    );
  }
}

/** When the mover could set out. */
function startOf({ moves, heldFor, dwellsUntil }: RunningMover, tick: number): number {
  return Math.max(moves.at(-1)?.end ?? 0, tick + heldFor, dwellsUntil);
}
