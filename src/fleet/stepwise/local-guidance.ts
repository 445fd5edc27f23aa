/**
 * Local guidance (Arita and Okumura, 2026). Each mover plans a few ticks ahead, paying for every
 * collision with the others' plans, and the first move of that plan is advice to PIBT. The plans
 * are kept from tick to tick, so the movers settle who gives way before they meet.
 *
 * A move costs its regret: 0 for the best one that the guide knows, a tick for waiting, and the
 * rest in proportion. That is A* written in reduced costs, and works in any guide's unit. A plan
 * that still costs nothing cannot be bettered, so it only grows by a step, and the work goes where
 * the movers meet. To drive another off its goal costs a toll, since that one loses all the ticks
 * that it has stood there.
 */
import { opposite } from '../../model/grid/directions.js';
import { LINK } from '../../space/space.js';
import { LOOKAHEAD, WORK } from '../tuning.js';
import { NONE, STAY } from './floor.js';
import { LAST_RESORT, nearnessOf } from './guides/guide.js';
import { isOpen, type PibtSetup } from './pibt/pusher.js';

/** A plan's ticks go round in so many slots. A state is a spot and a slot. */
const SLOT_BITS = 5;
const SLOT_MASK = (1 << SLOT_BITS) - 1;
const stateOf = (spot: number, tick: number): number => (spot << SLOT_BITS) | (tick & SLOT_MASK);

/** A booking counts the plans that hold a state, above a bit for each way in that would swap. */
const HOLDER = 1 << 8;
const NO_WAY = 8;

const TICK = 4;
const COLLISION = LOOKAHEAD.collision;
/** No plan is searched for that costs this much. */
const MOST_COST = 1024;

// A node of the search is four numbers.
const SPOT = 0;
const STEP = 1;
const PARENT = 2;
const BELOW = 3;
const NODE = 4;
/** The step into a state of a plan: its depth, its way, and its regret. */
const packStep = (depth: number, way: number, regret: number): number =>
  depth | (way << 5) | (regret << 9);
const depthOf = (step: number): number => step & 31;
const wayOf = (step: number): number => (step >> 5) & 15;
const regretOf = (step: number): number => step >> 9;

export interface GuidanceStyle {
  /** Ticks to look ahead, at most 31. */
  readonly window: number;
  /** A mover whose plan is not free of cost searches for a better once in so many ticks. */
  readonly period: number;
  /** A search that takes more states than this leaves the plan as it was. */
  readonly states: number;
}

export class LocalGuidance {
  /** By mover: the first spot of its plan. */
  readonly advice: Int32Array;

  readonly #setup: PibtSetup;
  readonly #style: GuidanceStyle;
  /** By mover and slot: where its plan has it, and the step that takes it there. */
  readonly #spots: Int32Array;
  readonly #steps: Int32Array;
  /** By mover: the steps in its plan. */
  readonly #lengths: Uint8Array;
  /** By state. */
  readonly #bookings: Uint16Array;
  /** By spot: the ticks' worth that it costs to drive off the mover that has arrived there. */
  readonly #tolls: Uint8Array;
  readonly #parkedSince: Int32Array;
  /** By mover: the nearest to its goal that it has been, and when it last was there. */
  readonly #nearest: Int32Array;
  readonly #nearestAt: Int32Array;

  /** Two numbers a spot: the last search that came there, and a bit for each depth that it took. */
  readonly #closed: Int32Array;
  /** By cost: the newest node that waits. */
  readonly #tops = new Int32Array(MOST_COST);
  readonly #nodes = new Int32Array(NODE * 8192);
  #searches = 0;
  /** The slot of the present, and its tick. */
  #now = 0;
  #tick = 0;
  #work = 0;

  constructor(setup: PibtSetup, style: GuidanceStyle) {
    const { floor, goals } = setup.guide;
    this.advice = new Int32Array(goals.length).fill(NONE);
    this.#setup = setup;
    this.#style = style;
    this.#spots = new Int32Array(goals.length << SLOT_BITS);
    this.#steps = new Int32Array(goals.length << SLOT_BITS);
    this.#lengths = new Uint8Array(goals.length);
    this.#bookings = new Uint16Array(floor.size << SLOT_BITS);
    this.#tolls = new Uint8Array(floor.size);
    this.#parkedSince = new Int32Array(goals.length);
    this.#nearest = new Int32Array(goals.length);
    this.#nearestAt = new Int32Array(goals.length);
    this.#closed = new Int32Array(2 * floor.size);
  }

  /** Moves the plans on by a tick. A mover that did not do as it planned loses its plan. */
  advance(spots: Int32Array, tick: number): void {
    const { guide } = this.#setup;
    const { goals } = guide;
    const next = this.#now + 1;
    for (let mover = 0; mover < spots.length; mover++) {
      const length = this.#lengths[mover];
      const isOnPlan = length > 0 && this.#spots[stateOf(mover, next)] === spots[mover];
      this.#book(mover, 0, isOnPlan ? 1 : length, -HOLDER);
      this.#lengths[mover] = isOnPlan ? length - 1 : 0;
      this.#spots[stateOf(mover, next)] = spots[mover];
      if (
        spots[mover] === goals[mover] ||
        nearnessOf(guide, mover, spots[mover]) > nearnessOf(guide, mover, this.#nearest[mover])
      ) {
        this.#nearest[mover] = spots[mover];
        this.#nearestAt[mover] = next;
      }
      if (spots[mover] !== goals[mover]) this.#parkedSince[mover] = next;
      this.#tolls[goals[mover]] = Math.min(LOOKAHEAD.mostToll, next - this.#parkedSince[mover]);
    }
    this.#now = next;
    this.#tick = tick;
  }

  /** Mends the plans of the movers in a part of `order`. Returns the states that it took. */
  mend(order: Int32Array, from: number, until: number): number {
    const { window, period } = this.#style;
    this.#work = 0;
    for (let i = from; i < until; i++) {
      const mover = order[i];
      const kept = this.#lengths[mover];
      if (kept < window) this.#extend(mover);
      const isDue = (this.#now + mover) % period === 0;
      const cost = kept === 0 ? 0 : this.#costOf(mover, isDue ? window : LOOKAHEAD.urgentTicks);
      if (cost > 0) this.#replan(mover, cost);
      const hasPlan = this.#lengths[mover] > 0;
      this.advice[mover] = hasPlan ? this.#spots[stateOf(mover, this.#now + 1)] : NONE;
    }
    return Math.ceil((until - from) * WORK.guidedMover + this.#work * WORK.guidedState);
  }

  #extend(mover: number): void {
    const kept = this.#lengths[mover];
    this.#search(mover, kept, MOST_COST);
    this.#book(mover, kept, this.#lengths[mover], HOLDER);
  }

  #replan(mover: number, cost: number): void {
    this.#book(mover, 0, this.#lengths[mover], -HOLDER);
    this.#search(mover, 0, Math.min(cost, MOST_COST));
    this.#book(mover, 0, this.#lengths[mover], HOLDER);
  }

  /** What a mover's plan costs now; or 0, if it meets nobody in its first `urgent` steps. */
  #costOf(mover: number, urgent: number): number {
    const bookings = this.#bookings;
    const length = this.#lengths[mover];
    let isUrgent = urgent === this.#style.window;
    let cost = 0;
    for (let depth = 1; depth <= length && (isUrgent || depth <= urgent); depth++) {
      const slot = this.#now + depth;
      const step = this.#steps[stateOf(mover, slot)];
      const booking = bookings[stateOf(this.#spots[stateOf(mover, slot)], slot)] - HOLDER;
      cost += regretOf(step);
      if (booking < HOLDER && ((booking >> wayOf(step)) & 1) === 0) continue;
      cost += COLLISION;
      isUrgent = true;
    }
    return isUrgent ? cost : 0;
  }

  /** Adds or takes back the steps of a mover's plan between two depths. */
  #book(mover: number, from: number, until: number, holder: number): void {
    const bookings = this.#bookings;
    const spots = this.#spots;
    let spot = spots[stateOf(mover, this.#now + from)];
    for (let slot = this.#now + from + 1; slot <= this.#now + until; slot++) {
      const way = wayOf(this.#steps[stateOf(mover, slot)]);
      if (way < NO_WAY) bookings[stateOf(spot, slot)] ^= 1 << opposite(way);
      spot = spots[stateOf(mover, slot)];
      bookings[stateOf(spot, slot)] += holder;
    }
  }

  /** Puts the cheapest plan from a depth on in place of the mover's own, if one is below `bound`. */
  #search(mover: number, fromDepth: number, bound: number): void {
    const { guide, timetable, random } = this.#setup;
    const { floor, tables, mask } = guide;
    const { first, ends, ways } = floor.exits;
    const { window, states } = this.#style;
    const table = mover * guide.stride;
    const goal = guide.goals[mover];
    const skipsLinks = guide.linkEnds !== undefined;
    const bookings = this.#bookings;
    const tolls = this.#tolls;
    const closed = this.#closed;
    const nodes = this.#nodes;
    const tops = this.#tops;
    const now = this.#now;
    const search = ++this.#searches;
    const paysTolls = this.#now - this.#nearestAt[mover] <= LOOKAHEAD.ticksOfCourtesy;
    let chance = random.bits();
    let left = states;
    let used = NODE;
    let node = used;
    let last = 0;
    let deepest = 0;
    let cost = 0;
    let dearest = 0;
    nodes[node + SPOT] = this.#spots[stateOf(mover, now + fromDepth)];
    nodes[node + STEP] = packStep(fromDepth, NO_WAY, 0);
    nodes[node + PARENT] = nodes[node + BELOW] = 0;
    tops[0] = node;
    while (cost <= dearest) {
      node = tops[cost];
      if (node === 0) {
        cost++;
        continue;
      }
      tops[cost] = nodes[node + BELOW];
      const spot = nodes[node + SPOT];
      const depth = depthOf(nodes[node + STEP]);
      if (depth === window) {
        last = node;
        break;
      }
      const taken = closed[2 * spot] === search ? closed[2 * spot + 1] : 0;
      if ((taken >> depth) & 1) continue;
      closed[2 * spot] = search;
      closed[2 * spot + 1] = taken | (1 << depth);

      const firstMove = first[spot];
      const count = first[spot + 1] - firstMove;
      if (depth > depthOf(nodes[deepest + STEP])) deepest = node;
      if (left-- === 0 || used + NODE * (count + 2) > nodes.length) {
        if (bound === MOST_COST) last = deepest;
        break;
      }
      const here = tables[table + (spot & mask)];
      let best = here;
      for (let move = firstMove; move < firstMove + count; move++) {
        if (!skipsLinks || ways[move] !== LINK)
          best = Math.max(best, tables[table + (ends[move] & mask)]);
      }
      // The guide knows no more from here.
      if (best === here && spot !== goal) {
        last = node;
        break;
      }

      const slot = now + depth + 1;
      chance = Math.imul(chance, 0x2c1b3c6d) + 1;
      let turn = ((chance >>> 16) * count) >> 16;
      for (let i = -1; i < count; i++) {
        let next = spot;
        let move = STAY;
        let way = NO_WAY;
        let regret = spot === goal ? 0 : TICK;
        if (i >= 0) {
          if (++turn >= count) turn = 0;
          move = firstMove + turn;
          next = ends[move];
          way = ways[move];
          const nearness = tables[table + (next & mask)];
          if (nearness <= LAST_RESORT || (skipsLinks && way === LINK)) continue;
          if (spot === goal) regret = 2 * TICK;
          else if (nearness === best) regret = 0;
          else
            regret = Math.min(3 * TICK, ((TICK * (best - nearness) - 1) / (best - here) + 1) | 0);
          if (paysTolls && next !== goal) regret += tolls[next];
        }
        let nextCost = cost + regret;
        if (nextCost >= bound) continue;
        const booking = bookings[stateOf(next, slot)];
        if (booking >= HOLDER || (booking >> way) & 1) nextCost += COLLISION;
        if (nextCost >= bound) continue;
        if (timetable && !isOpen(timetable, floor, spot, move, this.#tick + depth)) continue;
        used += NODE;
        nodes[used + SPOT] = next;
        nodes[used + STEP] = packStep(depth + 1, way, regret);
        nodes[used + PARENT] = node;
        nodes[used + BELOW] = tops[nextCost];
        tops[nextCost] = used;
        if (nextCost > dearest) dearest = nextCost;
      }
    }
    while (cost <= dearest) tops[cost++] = 0;
    this.#work += (states - left) * (timetable ? WORK.timed : 1);
    if (last !== 0) this.#adopt(mover, last);
  }

  #adopt(mover: number, last: number): void {
    const nodes = this.#nodes;
    this.#lengths[mover] = depthOf(nodes[last + STEP]);
    for (let node = last; nodes[node + PARENT] !== 0; node = nodes[node + PARENT]) {
      const at = stateOf(mover, this.#now + depthOf(nodes[node + STEP]));
      this.#spots[at] = nodes[node + SPOT];
      this.#steps[at] = nodes[node + STEP];
    }
  }
}
