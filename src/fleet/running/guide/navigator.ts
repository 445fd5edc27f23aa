/**
 * Gives every mover a course, within an allowance of work a tick. Those that wait for one are served
 * in turn. Meanwhile a mover keeps its old course if its goal has only shifted, and else sets off on
 * a short search towards it. What is left of the allowance renews old courses, as the lanes change.
 */
import { regionsOf } from '../../../space/regions.js';
import type { Workload } from '../effort.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { T } from '../tuning.js';
import { Goals, type Target } from '../work/target.js';
import { Course } from './course.js';
import { FAR, TICK } from './field.js';
import { Lanes } from './lanes.js';
import { Surveyor } from './surveyor.js';

export class Navigator {
  readonly lanes: Lanes;
  readonly #surveyor: Surveyor;
  /** In order of waiting. A mover keeps its place however often its goal changes. */
  readonly #waiting = new Set<RunningMover>();
  /** The work up to which it may go on. A long search is paid off over the next ticks. */
  #allowed = 1 << 22;
  #renewals = 0;
  #nextToRenew = 0;
  /** The movers that are on their way somewhere. */
  travellers = 0;
  #hasWholeFields = false;
  #stepTicks = 1;

  constructor(private floor: Floor) {
    this.lanes = new Lanes(floor.graph.walls.length);
    this.#surveyor = new Surveyor(floor, this.lanes);
  }

  /** For a floor of the same size. Old courses serve until they are laid again. */
  setFloor(floor: Floor, movers: readonly RunningMover[]): void {
    this.floor = this.#surveyor.floor = floor;
    for (const mover of movers) {
      if (mover.course) mover.course.isSettled = false;
      mover.nextCourse = undefined;
    }
  }

  forget(mover: RunningMover): void {
    this.#waiting.delete(mover);
  }

  canReach(mover: RunningMover, target: Target, tick: number): boolean {
    const { graph, hasDoors } = this.floor;
    if (!this.mayReach(mover.root, target)) return false;
    if (graph.isPlain && !hasDoors && !mover.forbidden && target.cells) return true;
    const trip = { mover, from: mover.root, tick, target, greed: 2, limit: Infinity };
    return this.#surveyor.hasWay(trip);
  }

  /** False if walls part the state from the target. */
  mayReach(state: number, { cells }: Target): boolean {
    const regions = regionsOf(this.floor.graph);
    const region = regions[this.floor.space.cellOf(state)];
    for (const cell of cells ?? []) if (regions[cell] === region) return true;
    return !cells;
  }

  work(
    movers: readonly RunningMover[],
    { routing: allowance, renewal, stepTicks }: Workload,
    window: number,
  ): void {
    this.#surveyor.window = window;
    const surveyor = this.#surveyor;
    const { space, hasDoors } = this.floor;
    const states = space.stateCount;
    this.#hasWholeFields =
      !hasDoors && states * movers.length <= (states <= 2 ** 15 ? 2 ** 25 : 2 ** 18);
    this.#stepTicks = stepTicks;
    this.lanes.clearBlocks();

    this.travellers = 0;
    const before = surveyor.work;
    for (const mover of movers) {
      if (mover.heldFor >= 4)
        this.lanes.block(
          space.cellOf(mover.root),
          TICK * Math.min(mover.heldFor ** 2 / 4, 2 ** 16),
        );
    }
    for (const mover of movers) this.#follow(mover);
    this.lanes.update(this.floor.graph, this.travellers, stepTicks);
    const debt = Math.min(this.#allowed - before, surveyor.work === 0 ? Infinity : 0);
    this.#allowed = surveyor.work + allowance + debt;

    const isFew = this.travellers <= 4;
    const greed = 1 + (T.greed * this.lanes.meanToll) / (TICK * stepTicks);
    for (const mover of this.#waiting) {
      if (surveyor.work >= this.#allowed && !isFew) break;
      this.#waiting.delete(mover);
      if (mover.course) this.#lay(mover, this.#waiting.size > 32 ? Math.max(greed, 1.25) : greed);
    }
    const served = surveyor.work;
    let left = Math.max(movers.length >> 2, 100);
    for (const mover of this.#waiting) {
      if (mover.course && !mover.course.field && left-- > 0) this.#lay(mover, 2, 64);
    }
    this.#allowed += surveyor.work - served;

    for (const mover of T.next ? movers : [])
      if (surveyor.work < this.#allowed) this.#lookOn(mover, greed);

    this.#renewals = Math.min(this.#renewals, 0) + renewal;
    for (
      let i = 0;
      i < movers.length >> 3 && this.#renewals > 0 && surveyor.work < this.#allowed;
      i++
    ) {
      const mover = movers[this.#nextToRenew++ % movers.length];
      const begun = surveyor.work;
      if (mover.course?.field) this.#lay(mover, greed);
      this.#renewals -= surveyor.work - begun;
    }
  }

  /** Keeps the mover's course in step with its aim and its place. */
  #follow(mover: RunningMover): void {
    const { aim } = mover;
    if (mover.course?.target !== aim) this.#changeCourse(mover);
    const { course } = mover;
    if (!course) return;
    const distance = course.field?.at(mover.root);
    if (distance !== undefined && (distance < course.renewBelow || distance > course.renewAbove)) {
      if (course.route) this.#surveyor.layStrip(course, mover, mover.root, mover.readyAt);
      else this.#surveyor.layWhole(course, mover, mover.root);
      if (!course.field) course.isSettled = false;
      this.#keepProgress(mover, distance);
    }
    if (distance !== 0 || !course.target.isRest) this.travellers++;
    // At 4, 8, 16 ticks and so on: something may be in the way that the course does not know of.
    const { stuckFor } = mover;
    const isDue =
      stuckFor >= 4 && (stuckFor < 64 ? stuckFor & (stuckFor - 1) : stuckFor & 63) === 0;
    if (
      !course.isSettled ||
      (isDue && course.field && (this.floor.hasDoors || this.lanes.hasBlocks))
    )
      this.#waiting.add(mover);
  }

  #changeCourse(mover: RunningMover): void {
    const { aim, course, nextCourse } = mover;
    mover.nextCourse = undefined;
    if (aim && course?.field && isShift(course.target, aim, this.floor.space.cellOf(mover.root))) {
      course.target = aim;
      course.isSettled = false;
      return;
    }
    mover.course =
      aim &&
      (nextCourse?.target === aim && nextCourse.field ? nextCourse : new Course(aim, mover.root));
    mover.dueAt = Infinity;
    this.#keepProgress(mover, FAR);
  }

  #lay(mover: RunningMover, greed: number, limit = Infinity): void {
    const course = mover.course as Course;
    const distance = course.field?.at(mover.root) ?? FAR;
    this.#layFrom(course, mover, mover.root, greed, limit);
    this.#keepProgress(mover, distance);
    this.lanes.update(this.floor.graph, this.travellers, this.#stepTicks);
  }

  #layFrom(course: Course, mover: RunningMover, from: number, greed: number, limit: number): void {
    const { target } = course;
    if (!this.mayReach(from, target)) [course.field, course.isSettled] = [undefined, true];
    else if (this.#hasWholeFields && limit === Infinity)
      this.#surveyor.layWhole(course, mover, from);
    else
      this.#surveyor.layRoute(course, { mover, from, tick: mover.readyAt, target, greed, limit });
  }

  /** Near an errand, the course to the next is laid, so that the mover arrives ready to go on. */
  #lookOn(mover: RunningMover, greed: number): void {
    const { aim, nextAim, plan } = mover;
    if (!aim || !nextAim || mover.nextCourse?.target === nextAim) return;
    const { space } = this.floor;
    const arrival = plan.find((entry) => aim.has(space.cellOf(entry >> 4)));
    if (arrival === undefined) return;
    mover.nextCourse = new Course(nextAim, arrival >> 4);
    this.#layFrom(mover.nextCourse, mover, arrival >> 4, greed, Infinity);
  }

  /** A new field measures distance anew, but the mover is as far behind its best as it was. */
  #keepProgress(mover: RunningMover, oldDistance: number): void {
    const distance = mover.course?.field?.at(mover.root) ?? Infinity;
    mover.nearest =
      distance + (oldDistance < FAR ? Math.max(mover.nearest - oldDistance, -FAR) : 0);
    if (mover.dueAt === Infinity && mover.course?.isSettled)
      mover.dueAt = mover.readyAt + (4 * distance) / TICK + 32 * this.#stepTicks;
  }
}

/** Whether the new goal is so near the old that the old course leads the right way for now. */
function isShift(old: Target, aim: Target, cell: number): boolean {
  if (!(old instanceof Goals) || old.isRest !== aim.isRest || old.stepsFrom(cell) === 0)
    return false;
  return 4 * aim.stepsFrom(old.goals[0]) <= old.stepsFrom(cell) + 4;
}
