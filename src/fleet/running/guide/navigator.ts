/**
 * Gives every mover a course, within an allowance of work a tick. Those that wait for one are served
 * in turn. Meanwhile a mover keeps its old course if its goal has only shifted, and else sets off on
 * a short search towards it. What is left of the allowance renews old courses, as the lanes change.
 */
import { regionsOf } from '../../../space/regions.js';
import type { Workload } from '../effort.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { COURSES, SHARES, WINDOW } from '../tuning.js';
import { stateOf } from '../window/table.js';
import { Goals, type Target } from '../work/target.js';
import { Course } from './course.js';
import { FAR, TICK } from './field.js';
import { Lanes } from './lanes.js';
import { Queues } from './queues.js';
import { Surveyor } from './surveyor.js';

/** With no more travellers than this, none waits for a route, however long the searches. */
const FEW = 4;

export class Navigator {
  readonly lanes: Lanes;
  /** The movers that are on their way somewhere. */
  travellers = 0;

  readonly #surveyor: Surveyor;
  /** In order of waiting. A mover keeps its place however often its goal changes. */
  readonly #waiting = new Set<RunningMover>();
  /** Work that it may still do, on routes and on renewals. A long search is paid off over the next ticks. */
  #credit = SHARES.firstRouting;
  #renewalCredit = 0;
  #nextToRenew = 0;
  #hasWholeFields = false;
  #stepTicks = 1;

  constructor(private floor: Floor) {
    this.lanes = new Lanes(floor.graph, new Queues(floor));
    this.#surveyor = new Surveyor(floor, this.lanes);
  }

  /** For a floor of the same size. Old courses serve until they are laid again. */
  setFloor(floor: Floor, movers: readonly RunningMover[]): void {
    this.floor = this.#surveyor.floor = this.lanes.queues.floor = floor;
    for (const mover of movers) {
      if (mover.course) mover.course.isSettled = false;
      mover.nextCourse = undefined;
    }
  }

  forget(mover: RunningMover): void {
    this.#waiting.delete(mover);
  }

  canReach(mover: RunningMover, target: Target, tick: number): boolean {
    const { graph, space, hasDoors } = this.floor;
    if (!this.mayReach(mover.root, target)) return false;
    const { forbidden } = mover;
    // Or the search would cover the map before it gave up.
    const isBarred = (cell: number): boolean =>
      cell !== space.cellOf(mover.root) && !!forbidden?.has(cell);
    if (forbidden && target.cells && [...target.cells].every(isBarred)) return false;
    if (graph.isPlain && !hasDoors && !forbidden && target.cells) return true;
    return this.#surveyor.hasWay({
      mover,
      from: mover.root,
      tick,
      target,
      greed: 2,
      limit: Infinity,
    });
  }

  /** False if walls part the state from the target. */
  mayReach(state: number, { cells }: Target): boolean {
    const regions = regionsOf(this.floor.graph);
    const region = regions[this.floor.space.cellOf(state)];
    for (const cell of cells ?? []) if (regions[cell] === region) return true;
    return !cells;
  }

  /** Puts tolls on the cells that a breakdown or a long dwell keeps, for routes to go round. */
  markBlocks(movers: readonly RunningMover[], origin: number): void {
    const { blocks } = this.lanes;
    const block = (cell: number, ticks: number): void =>
      void blocks.set(cell, TICK * Math.min(Math.floor(ticks), 2 ** 16));
    blocks.clear();
    for (const { moves, state, root, stall, dwellsUntil } of movers) {
      if (dwellsUntil - origin > WINDOW.mostTicks)
        block(this.floor.space.cellOf(state), dwellsUntil - origin);
      if (stall === 0) continue;
      block(this.floor.space.cellOf(root), (stall * stall) / 4);
      for (const move of moves) if (move.stall > 0) block(move.from, (stall * stall) / 4);
    }
  }

  work(movers: readonly RunningMover[], load: Workload, window: number, tick: number): void {
    const { lanes } = this;
    const { space, graph, hasDoors } = this.floor;
    const states = space.stateCount;
    const most = states <= COURSES.fewStates ? COURSES.allStates : COURSES.statesOfFew;
    this.#hasWholeFields = !hasDoors && states * movers.length <= most;
    this.#stepTicks = load.stepTicks;
    this.#surveyor.window = window;
    const traffic = lanes.meanToll / (TICK * load.stepTicks);
    this.#surveyor.radius = Math.min(
      Math.round(COURSES.radius + COURSES.widening * traffic),
      COURSES.mostRadius,
    );
    this.travellers = 0;
    for (const mover of movers) this.#follow(mover);
    lanes.update(graph, this.travellers, load.stepTicks);

    this.#credit += load.routing;
    this.#serve(Math.max(movers.length >> 2, 100));
    for (const mover of movers) if (mover.nextAim && this.#credit > 0) this.#lookOn(mover);
    this.#renewalCredit += load.renewal;
    for (
      let left = movers.length >> 3;
      left > 0 && Math.min(this.#credit, this.#renewalCredit) > 0;
      left--
    ) {
      const mover = movers[(this.#nextToRenew = (this.#nextToRenew + 1) % movers.length)];
      if (mover.course?.field) this.#renewalCredit -= this.#lay(mover, this.#greed);
    }
    this.#credit = Math.min(this.#credit, 0);
    this.#renewalCredit = Math.min(this.#renewalCredit, 0);
    lanes.queues.arrange(movers, tick);
  }

  /** Estimates count no tolls, so a search that trusted them would spread over the whole map. */
  get #greed(): number {
    return 1 + (COURSES.greed * this.lanes.meanToll) / (TICK * this.#stepTicks);
  }

  #serve(glances: number): void {
    const waiting = this.#waiting;
    for (const mover of waiting) {
      if (this.#credit <= 0 && this.travellers > FEW) break;
      waiting.delete(mover);
      if (mover.course)
        this.#lay(mover, Math.max(this.#greed, waiting.size > COURSES.queue ? COURSES.hurry : 1));
    }
    for (const mover of waiting)
      if (mover.course && !mover.course.field && glances-- > 0) this.#lay(mover, 2, COURSES.glance);
  }

  /** Keeps the mover's course in step with its aim and its place. */
  #follow(mover: RunningMover): void {
    if (mover.course?.target !== mover.aim) this.#changeCourse(mover);
    const { course, root, stuckFor } = mover;
    if (!course) return;
    const distance = course.field?.at(root);
    mover.distance = distance ?? 0;
    if (distance !== 0 || !course.target.isRest) this.travellers++;
    if (distance !== undefined && (distance < course.renewBelow || distance > course.renewAbove)) {
      if (course.route) this.#surveyor.layStrip(course, mover, root, mover.readyAt);
      else this.#surveyor.layWhole(course, mover, root);
      if (!course.field) course.isSettled = false;
      this.#keepProgress(mover, distance);
    }
    if (!course.isSettled && course.route?.at(-1) === this.floor.space.cellOf(root))
      [course.field, mover.distance] = [undefined, 0];
    // At 4, 8, 16 ticks and so on: a door or a held mover may be in the way that the course does not know of.
    const isDue =
      stuckFor >= 4 && (stuckFor < 64 ? stuckFor & (stuckFor - 1) : stuckFor % 64) === 0;
    const mayBeBlocked = isDue && course.field && (course.hasDoor || this.lanes.blocks.size > 0);
    if (!course.isSettled || mayBeBlocked) this.#waiting.add(mover);
  }

  #changeCourse(mover: RunningMover): void {
    const { aim, course, nextCourse } = mover;
    mover.nextCourse = undefined;
    if (aim && course?.field && isShift(course.target, aim, this.floor.space.cellOf(mover.root))) {
      course.target = aim;
      course.isSettled = false;
      return;
    }
    if (course) this.lanes.queues.book(mover, course, -1);
    mover.course =
      aim && (nextCourse?.target === aim && nextCourse.field ? nextCourse : new Course(aim));
    mover.dueAt = Infinity;
    mover.stoodFor = mover.backsUntil = 0;
    this.#keepProgress(mover, FAR);
  }

  /** Lays the mover's course from where it is, and returns the work. */
  #lay(mover: RunningMover, greed: number, limit = Infinity): number {
    const course = mover.course as Course;
    const distance = course.field?.at(mover.root) ?? FAR;
    const work = this.#layFrom(course, mover, mover.root, greed, limit);
    this.#keepProgress(mover, distance);
    this.lanes.update(this.floor.graph, this.travellers, this.#stepTicks);
    return work;
  }

  #layFrom(
    course: Course,
    mover: RunningMover,
    from: number,
    greed: number,
    limit: number,
  ): number {
    const surveyor = this.#surveyor;
    const { target } = course;
    const begun = surveyor.work;
    this.lanes.queues.book(mover, course, -1);
    if (!this.mayReach(from, target)) [course.field, course.isSettled] = [undefined, true];
    else if (this.#hasWholeFields && limit === Infinity) surveyor.layWhole(course, mover, from);
    else surveyor.layRoute(course, { mover, from, tick: mover.readyAt, target, greed, limit });
    this.lanes.queues.book(mover, course);
    if (limit === Infinity) this.#credit -= surveyor.work - begun;
    return surveyor.work - begun;
  }

  /** Near an errand, the course to the next is laid, so that the mover arrives ready to go on. */
  #lookOn(mover: RunningMover): void {
    const { aim, nextAim, plan } = mover;
    if (!aim || !nextAim || mover.nextCourse?.target === nextAim) return;
    const { space } = this.floor;
    const arrival = plan.find((entry) => aim.has(space.cellOf(stateOf(entry))));
    if (arrival === undefined) return;
    mover.nextCourse = new Course(nextAim);
    this.#layFrom(mover.nextCourse, mover, stateOf(arrival), this.#greed, Infinity);
  }

  /** A new field measures distance anew, but the mover is as far behind its best as it was. */
  #keepProgress(mover: RunningMover, oldDistance: number): void {
    const distance = mover.course?.field?.at(mover.root) ?? Infinity;
    mover.distance = distance === Infinity ? 0 : distance;
    mover.nearest = distance + (oldDistance < FAR ? Math.min(mover.nearest - oldDistance, 1) : 0);
    if (mover.dueAt === Infinity && mover.course?.isSettled)
      mover.dueAt =
        mover.readyAt + (COURSES.lateness * distance) / TICK + COURSES.grace * this.#stepTicks;
  }
}

/** Whether the new goal is so near the old that the old course leads the right way for now. */
function isShift(old: Target, aim: Target, cell: number): boolean {
  if (!(old instanceof Goals) || old.isRest !== aim.isRest || old.stepsFrom(cell) === 0)
    return false;
  return 4 * aim.stepsFrom(old.goals[0]) <= old.stepsFrom(cell) + 4;
}
