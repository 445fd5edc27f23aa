/**
 * What a plan for the window costs one mover, whatever the others plan. A step costs its ticks less
 * the distance that it gains, so a plan costs the delay that it adds to the trip.
 */
import { TURN } from '../../../space/space.js';
import { NOWHERE } from '../floor.js';
import { FAR, type Field, LONGEST_STEP, TICK } from '../guide/field.js';

import type { RunningMover } from '../mover.js';
import { WINDOW } from '../tuning.js';
import { riskOfEnding, SHUT_IN, TRAPPED } from './doors.js';
import { NEVER, stateOf, type Table, WAIT, wayOf } from './table.js';

/** The cost of what cannot be done. */
export const NO_PLAN = 2 ** 30;
/** A state with no known way counts as this much further than where the mover's stage began. */
export const ASTRAY = 64 * TICK;

/** The field of a mover that has reached `stage` errands within the window. */
export function fieldAt({ course, nextCourse }: RunningMover, stage: number): Field | undefined {
  return stage === 0 ? course?.field : stage === 1 ? nextCourse?.field : undefined;
}

/** The distance with which a stage begins. */
export function distanceAt(mover: RunningMover, stage: number, state: number): number {
  const distance =
    stage === 0 ? mover.leftFrom(mover.distance) : (fieldAt(mover, stage)?.at(state) ?? 0);
  return Math.min(distance, FAR - 2 * ASTRAY);
}

export class Prices {
  /** What a tick is worth beyond `TICK`, since distances include tolls. */
  surcharge = 0;
  /** After `check`: the last tick of the step and of any dwell, and the errands reached by then. */
  last = 0;
  stage = 0;

  constructor(private readonly table: Table) {}

  /**
   * A step from one distance to another, with `left` ticks of the window to go. Without a field the
   * second is `FAR`, and the mover pays to move. An early wait costs a little more than a late one,
   * or a mover might put its steps off for ever, and going to and fro a little more than waiting.
   */
  ofStep(
    stage: number,
    way: number,
    ticks: number,
    left: number,
    here: number,
    there: number,
  ): number {
    if (there === FAR) return way === WAIT ? 0 : stage === 0 ? TICK : WINDOW.afterArrival;
    if (way === WAIT) return here === 0 ? 0 : TICK + this.surcharge + left;
    const dithering = there < here ? 0 : 2 * left + WINDOW.jitter;
    return TICK * ticks + this.surcharge * Math.min(ticks, left) + there - here + dithering;
  }

  /** What a step that begins in the tick `first` risks at doors, or `NO_PLAN` if a rule forbids it. */
  check(
    mover: RunningMover,
    from: number,
    entry: number,
    first: number,
    ticks: number,
    stage: number,
    isThere: boolean,
  ): number {
    const { floor, origin, length, slots, rowOf, clearAt, vacantAt } = this.table;
    const to = stateOf(entry) >> floor.space.shift;
    const end = first + ticks - 1;
    const target = isThere ? (stage === 0 ? mover.course : mover.nextCourse)?.target : undefined;
    const arrives = target !== undefined && !target.isRest && target.has(to);
    const last = arrives ? end + target.dwell : end;
    this.stage = arrives ? stage + 1 : stage;
    this.last = Math.min(last, length) | 0;
    if (to !== from) {
      const corner = floor.cornerOf(from, wayOf(entry));
      const clear = Math.max(
        slots[rowOf[to] + clearAt],
        corner === NOWHERE ? 0 : slots[rowOf[corner] + clearAt],
      );
      if (end < clear || clear === NEVER || first < slots[rowOf[to] + vacantAt]) return NO_PLAN;
      if (mover.forbidden?.has(to)) return NO_PLAN;
    }
    if (!floor.hasDoors) return 0;
    if (to !== from && floor.shutsAt(to, origin + end) <= origin + last) return NO_PLAN;
    if (floor.shutsAt(from, origin + first) < origin + (to === from ? last + 1 : end))
      return SHUT_IN;
    if (last < length) return 0;
    const risk = riskOfEnding(
      floor,
      mover,
      stateOf(entry),
      origin + last,
      fieldAt(mover, this.stage),
    );
    // One that is safe is not pushed into a trap, however much others would gain.
    return risk === TRAPPED && !mover.isExposed && to !== floor.space.cellOf(mover.root)
      ? NO_PLAN
      : risk;
  }

  /** Sets the mover's `cost` and `isHindered` from its plan. False if that cannot be carried out. */
  appraise(mover: RunningMover): boolean {
    const { floor, origin, length } = this.table;
    const { shift } = floor.space;
    const { plan, pace } = mover;
    let field = fieldAt(mover, 0);
    let here = distanceAt(mover, 0, mover.root);
    let astray = here + ASTRAY;
    let cost = 0;
    let stage = 0;
    mover.isHindered = false;
    mover.smoothFor = 0;
    for (let tick = 1, busy = Math.min(mover.readyAt - origin, length); tick <= length; tick++) {
      const entry = plan[tick];
      const way = wayOf(entry);
      if (tick <= busy) {
        if (way !== WAIT) return false;
        continue;
      }
      if (!mover.isHindered && stage === 0) {
        mover.smoothFor = tick - 1;
        mover.smoothCost = cost;
      }
      const from = stateOf(plan[tick - 1]) >> shift;
      const ticks = way === WAIT ? 1 : floor.ticksOf(from, stateOf(entry) >> shift, way, pace);
      if (ticks === Infinity || (way < TURN && ((floor.exits[from] >> way) & 1) === 0))
        return false;
      const raw = field ? field.at(stateOf(entry)) : FAR;
      const there = field ? Math.min(stage === 0 ? mover.leftFrom(raw) : raw, astray) : FAR;
      const risk = this.check(mover, from, entry, tick, ticks, stage, there === 0);
      if (risk === NO_PLAN) return false;
      cost +=
        risk +
        this.ofStep(stage, way, Math.min(ticks, LONGEST_STEP) | 0, length - tick + 1, here, there);
      mover.isHindered ||=
        risk > 0 ||
        (field ? there >= here && (there > 0 || (here === 0 && way !== WAIT)) : way !== WAIT);
      busy = this.last;
      here = there;
      if (this.stage === stage) continue;
      field = fieldAt(mover, (stage = this.stage));
      astray = (here = distanceAt(mover, stage, stateOf(entry))) + ASTRAY;
    }
    mover.cost = mover.weight * cost;
    return true;
  }
}
