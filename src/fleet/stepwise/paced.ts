/**
 * PIBT at the movers' own pace. Each tick is settled as if all could step at once, but only those go
 * who have stood long enough for their hop, and whose way is then clear. The rest ask again. No turn
 * is ever wasted, since a mover that waits is getting ready for every way at once.
 *
 * Stretching a plain plan holds each mover to an order that was chosen for other timings, and in a
 * crowd the waits for late movers pile up. Here the order follows from who really comes first.
 */
import type { Random } from '../../search/random.js';
import { directionBetween, hopTicks, isMove } from '../../space/hops.js';
import { LINK } from '../../space/space.js';
import { PathBuilder, type TimedPath } from '../../timed/path.js';
import { type Instance, startStateOf } from '../instance.js';
import { PACED } from '../tuning.js';
import { NONE, spotsOf } from './floor.js';
import type { Guide } from './guides/guide.js';
import { statesOfTick } from './lacam.js';
import { Pibt } from './pibt/pibt.js';
import { Priorities } from './pibt/priorities.js';

export class Paced {
  readonly #pibt: Pibt;
  readonly #builders: PathBuilder[];
  #tick = 0;

  // By mover.
  readonly #spots: Int32Array;
  readonly #states: Int32Array;
  readonly #arrivals: Float64Array;
  /** The hop that it asks for in this tick, and whether it takes it. */
  readonly #nextStates: Int32Array;
  readonly #ways: Uint8Array;
  readonly #goes: Uint8Array;
  /** One that was held asks for the same spot first, or a line of pushes might never be ready at once. */
  readonly #advice: Int32Array;
  // By spot.
  readonly #standing: Int32Array;
  readonly #claimers: Int32Array;

  constructor(
    private readonly instance: Instance,
    private readonly guide: Guide,
    random: Random,
  ) {
    const { space, starts, timetable, following, turnTicks } = instance;
    const goesStraight = turnTicks > 0;
    const setup = { guide, random, timetable, allowsRings: following, goesStraight };
    this.#advice = new Int32Array(starts.length).fill(NONE);
    this.#pibt = new Pibt(setup, this.#advice);
    this.#spots = spotsOf(guide.floor, starts);
    this.#states = starts.map((_, mover) => startStateOf(instance, mover));
    this.#arrivals = new Float64Array(starts.length);
    this.#nextStates = new Int32Array(starts.length);
    this.#ways = new Uint8Array(starts.length);
    this.#goes = new Uint8Array(starts.length);
    this.#standing = new Int32Array(guide.floor.size).fill(NONE);
    this.#claimers = this.#standing.slice();
    this.#builders = Array.from(this.#states, (state, mover) => {
      this.#standing[this.#spots[mover]] = mover;
      const builder = new PathBuilder(space);
      builder.add(state, 0);
      return builder;
    });
  }

  /**
   * Paths to the goals, or as far as the movers came before `patience` ticks brought them no nearer.
   * They keep clear of each other, but a mover may be caught by a time rule: `stretch` mends that.
   */
  *run(order: Int32Array, patience: number): Generator<void, TimedPath[], void> {
    const { guide, instance } = this;
    const pibt = this.#pibt;
    const spots = this.#spots;
    const priorities = new Priorities(order, guide);
    for (let least = Infinity, idle = 0; idle < patience && (yield* guide.follow(spots)); idle++) {
      const steps = spots.reduce((sum, spot, mover) => sum + guide.stepsLeft(mover, spot), 0);
      if (steps === 0) break;
      if (steps < least) [least, idle] = [steps, 0];
      priorities.update(spots);
      // Time rules are seen early, so that a mover has the time to get out of their way.
      pibt.begin(spots, this.#tick + this.#leadFor(1));
      pibt.moveAll(priorities.order);
      const soonest = this.#chooseWhoGoes();
      const hasMoved = this.#takeHops();
      // If all are getting ready, the ticks until one is ready need not be gone through.
      this.#tick = hasMoved || soonest === Infinity ? this.#tick + 1 : soonest - 1;
      instance.budget.take(statesOfTick(spots.length, spots.length / 4 + pibt.weighed));
      yield;
    }
    return this.#builders.map(({ path }) => path);
  }

  #leadFor(pace: number): number {
    return PACED.hopsOfLead * (pace + this.instance.turnTicks);
  }

  /** Fills `#goes`, and returns the first tick at which a hop that is not ready now could end. */
  #chooseWhoGoes(): number {
    const { to } = this.#pibt;
    const spots = this.#spots;
    const goes = this.#goes.fill(0);
    const claimers = this.#claimers;
    const staying: number[] = [];
    let soonest = Infinity;
    for (let mover = 0; mover < spots.length; mover++) {
      // PIBT leaves some undecided if a time rule has cornered one.
      if (to[mover] === NONE) to[mover] = spots[mover];
      if (to[mover] !== spots[mover]) {
        const ready = this.#askFor(mover, to[mover]);
        const mayEnter = this.instance.following || this.#standing[to[mover]] === NONE;
        claimers[to[mover]] = mover;
        if (ready > this.#tick + 1) soonest = Math.min(soonest, ready);
        else if (mayEnter) goes[mover] = 1;
      }
      if (goes[mover] === 0) staying.push(mover);
    }
    for (const mover of staying) {
      const behind = claimers[spots[mover]];
      if (behind === NONE || goes[behind] === 0) continue;
      goes[behind] = 0;
      staying.push(behind);
    }
    for (const spot of to) claimers[spot] = NONE;
    return soonest;
  }

  /** Notes the mover's hop to a spot, and returns a tick before which it cannot end. */
  #askFor(mover: number, spot: number): number {
    const { graph, space, timetable, paces } = this.instance;
    const state = this.#states[mover];
    const from = space.cellOf(state);
    const cell = this.guide.floor.cells[spot];
    const isLink = graph.links.length > 0 && !isMove(graph, from, cell);
    const way = (this.#ways[mover] = isLink ? LINK : directionBetween(graph, from, cell));
    const next = space.stateOf(cell, isLink ? space.facingOf(state) : way >> 1);
    this.#nextStates[mover] = next;
    const ticks = hopTicks(space, state, next, way, paces[mover]);
    const ready = Math.max(this.#tick + 1, this.#arrivals[mover] + ticks);
    if (!timetable) return ready;
    if (!isLink && timetable.isCrossed(from, way, ready - 1)) return ready + 1;
    const free = timetable.freeFrom(cell, ready);
    const shutsSoon = free === ready && timetable.freeUntil < ready + this.#leadFor(paces[mover]);
    return shutsSoon ? timetable.freeUntil : free;
  }

  /** Says whether anyone went. */
  #takeHops(): boolean {
    const { to } = this.#pibt;
    const spots = this.#spots;
    const goes = this.#goes;
    for (let mover = 0; mover < spots.length; mover++) {
      const isHeld = goes[mover] === 0 && to[mover] !== spots[mover];
      const isHome = to[mover] === this.guide.goals[mover];
      this.#advice[mover] = isHeld || isHome ? to[mover] : NONE;
      if (goes[mover] === 0) continue;
      if (this.#standing[spots[mover]] === mover) this.#standing[spots[mover]] = NONE;
      this.#standing[(spots[mover] = to[mover])] = mover;
      const state = (this.#states[mover] = this.#nextStates[mover]);
      this.#arrivals[mover] = this.#tick + 1;
      this.#builders[mover].add(state, this.#tick + 1, this.#ways[mover] === LINK);
    }
    return goes.includes(1);
  }
}
