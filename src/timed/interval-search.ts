/**
 * A* over stays: runs of ticks at which the mover can be on one cell. With waiting, a stay lasts
 * until the cell is next blocked (the safe intervals of Phillips and Likhachev, ICRA 2011). Without,
 * it is every other tick for as long as the mover can bounce on the edge that it came by.
 *
 * The queue holds offers: a stay, a step from it, and the tick to arrive. An offer that is blocked,
 * or whose tick is already covered, comes back at the next tick worth trying. So every (cell, tick)
 * that can be reached is covered by some stay, and since the estimate depends on the cell alone,
 * each cell's stays are found in order of time. The work follows the rules, not the ticks.
 *
 * This is the search for one mover under a grid's rules, which may repeat, and last for 10^15 ticks.
 * A fleet's two twins of it read reservations instead, which change between any two calls. The `route`
 * benchmark defends this one.
 *
 * If turning takes time, read "cell and facing on arrival" for "cell". Turns make no stays of their
 * own: they are a part of the least stay before the step or link that follows them.
 */
import { type Graph, type GraphLink, graphOf } from '../space/graph.js';
import { DX, DY } from '../model/grid/directions.js';
import { quartersBetween } from '../model/grid/facing.js';
import { leastCommonMultiple } from '../model/grid/rule-set.js';
import { LIMITS } from '../model/limits.js';
import type { IntervalQuery, SearchEnd, Target } from './interval-query.js';
import { facingOf, Repeats, Stays } from './stays.js';
import { stepsToward } from './step-order.js';
import type { Timetable } from './timetable.js';
import { WheelQueue } from '../search/wheel-queue.js';

const CLOCK_EVERY = 2 ** 10;
const PROGRESS_EVERY = 2 ** 17;
/** A search has stalled once this many states, and a quarter of all, have brought no new cell. */
const LEAST_STALL = 2 ** 12;
const CYCLES_PER_STATE = 64;
/** Columns larger than this are not kept for the next query. */
const MOST_STAYS_KEPT = 2 ** 20;

interface IntervalMemory {
  stays: Stays;
  queue: WheelQueue;
  /** By slot: the first tick that no stay covers yet. */
  uncovered: Float64Array;
  /** Never read: it keeps the shapes of a search's objects alive, as `Budget.keepsShape` does. */
  last?: IntervalSearch;
}

function newMemory(): IntervalMemory {
  return { stays: new Stays(), queue: new WheelQueue(), uncovered: new Float64Array(0) };
}

/** `read` may look at the stays until it returns. On `found`, the newest is the one accepted. */
export function searchIntervals<Finding>(
  target: Target,
  query: IntervalQuery,
  read: (end: SearchEnd, stays: Stays) => Finding,
): Finding {
  return query.mover.grid.scratch.lend(newMemory, undefined, (memory) => {
    const { stays } = memory;
    const search = (memory.last = new IntervalSearch(target, query, memory));
    const end = search.run();
    query.budget.states += search.spent;
    const finding = read(end, stays);

    search.uncoverAll();
    if (stays.count > MOST_STAYS_KEPT)
      [memory.stays, memory.queue] = [new Stays(), new WheelQueue()];
    stays.clear();
    return finding;
  });
}

const noExits = ({ walls }: Graph): Uint8Array => new Uint8Array(walls.length);

class IntervalSearch {
  readonly #target: Target;
  readonly #query: IntervalQuery;
  readonly #memory: IntervalMemory;
  readonly #graph: Graph;
  readonly #timetable: Timetable;
  readonly #repeats?: Repeats;
  /** As the timetable's, but Infinity if nothing repeats. Without waiting, the period is even. */
  readonly #settled: number = Infinity;
  readonly #period: number = Infinity;
  /** The ticks from one at which a stay has the mover on its cell to the next. */
  readonly #stride: number;
  readonly #turnTicks: number;
  /** A cell has `1 << slotBits` slots: one for each facing, or without waiting for each parity. */
  readonly #slotBits: number;
  readonly #parityMask: number;
  readonly #facingMask: number;
  readonly #hasDiagonals: boolean;
  /** `graph.stepsFrom` of the cells that any search has been on, and 0 for the rest. */
  readonly #exits: Uint8Array;
  /** Up to this tick, `#offer` would queue a step just as it is. */
  readonly #uncheckedUntil: number;
  #passedMaxTick = false;
  /** Offers that were put back. */
  #retries = 0;
  /** The stays and retries up to the last time that a cell was reached for the first time. */
  #lastDiscovery = 0;
  #nextStallCheck = 0;

  constructor(target: Target, query: IntervalQuery, memory: IntervalMemory) {
    const { mover, timetable } = query;
    this.#target = target;
    this.#query = query;
    this.#memory = memory;
    this.#graph = graphOf(mover.grid, mover.diagonals);
    this.#timetable = timetable;
    this.#stride = mover.wait ? 1 : 2;
    this.#turnTicks = mover.turnTicks;
    this.#parityMask = mover.wait ? 0 : 1;
    this.#facingMask = mover.turnTicks > 0 ? 3 : 0;
    this.#slotBits = mover.turnTicks > 0 ? 2 : this.#parityMask;
    const slots = mover.grid.terrain.walls.length << this.#slotBits;
    if (memory.uncovered.length < slots) memory.uncovered = new Float64Array(slots);
    this.#hasDiagonals = mover.diagonals !== 'never';
    this.#exits = this.#graph.tables.get(noExits, this.#graph);
    timetable.cyclesRead = 0;
    const isChecked = query.pauses !== undefined || timetable.period > 1;
    this.#uncheckedUntil = isChecked ? -1 : Math.min(target.deadline, LIMITS.tick);
    if (timetable.period === 1 || timetable.settled === Infinity) return;
    this.#settled = timetable.settled;
    this.#period = leastCommonMultiple(timetable.period, this.#stride);
    if (this.#period < Infinity)
      this.#repeats = new Repeats(memory.stays, this.#period, 2 * this.#facingMask);
  }

  /** Retries and crowded timetables count as states too, or a search could spin without end. */
  get spent(): number {
    const { cyclesRead } = this.#timetable;
    const lookups = cyclesRead && Math.floor(cyclesRead / CYCLES_PER_STATE);
    return this.#memory.stays.count + this.#retries + lookups;
  }

  run(): SearchEnd {
    const { mover, timetable, budget, maxStates } = this.#query;
    const { queue } = this.#memory;
    const { start, startTime, wait, facing } = mover;
    const y = (start / this.#graph.width) | 0;
    const ticksLeft = this.#target.estimate.at(start - y * this.#graph.width, y, facing);
    queue.reset(startTime + ticksLeft);
    timetable.freeFrom(start, startTime);
    const last = wait ? timetable.freeUntil - 1 : startTime;
    if (this.#settle(start, y, 2 * facing - 8, startTime, last, ticksLeft)) return 'found';

    let nextReport = PROGRESS_EVERY;
    for (let checkpoint = 0; queue.size > 0;) {
      // An offer in the queue takes about a quarter of the memory of a stay.
      const states = this.spent + (queue.size >> 2);
      if (states > checkpoint) {
        if (states > maxStates || !budget.inTime()) return 'over-budget';
        if (this.#hasStalledForGood()) return 'exhausted';
        checkpoint = Math.min(maxStates, states + CLOCK_EVERY);
        if (states > nextReport) {
          budget.report({ phase: 'searching', done: states });
          nextReport = states + PROGRESS_EVERY;
        }
      }
      const end = this.#consider(queue.pop());
      if (end) return end;
    }
    return this.#passedMaxTick ? 'max-tick' : 'exhausted';
  }

  /** Leaves `uncovered` as the search found it. */
  uncoverAll(): void {
    const { stays, uncovered } = this.#memory;
    const { cells, origins, firsts } = stays;
    for (let stay = stays.count - 1; stay >= 0; stay--)
      uncovered[this.#slotOf(cells[stay], origins[stay], firsts[stay])] = 0;
  }

  #slotOf(cell: number, offer: number, tick: number): number {
    return (
      (cell << this.#slotBits) | (tick & this.#parityMask) | (facingOf(offer) & this.#facingMask)
    );
  }

  /** The ticks that a mover which came by `origin` turns before it can take `offer`. */
  #turning(origin: number, offer: number): number {
    return this.#turnTicks * quartersBetween(facingOf(origin), facingOf(offer));
  }

  #hasStalledForGood(): boolean {
    const { isShutIn } = this.#query;
    const { stays } = this.#memory;
    const { spent } = this;
    if (!isShutIn || this.#settled === Infinity || spent < this.#nextStallCheck) return false;
    if (stays.count + this.#retries < 1.25 * this.#lastDiscovery + LEAST_STALL) return false;
    this.#nextStallCheck = 4 * spent;
    return isShutIn(stays, spent);
  }

  #linkOf(offer: number): GraphLink | undefined {
    return this.#graph.isPlain ? undefined : this.#memory.stays.links.get(offer >> 3);
  }

  /** Takes an offer up or puts it back. Returns the search's end, if that ends it. */
  #consider(offer: number): SearchEnd | undefined {
    const { stays, queue, uncovered } = this.#memory;
    const from = stays.cells[offer >> 3];
    const cell = this.#linkOf(offer)?.to ?? from + this.#graph.offsets[offer & 7];
    const y = (cell / this.#graph.width) | 0;
    const ticksLeft = this.#target.estimate.at(cell - y * this.#graph.width, y, facingOf(offer));
    const tick = queue.key - ticksLeft;

    const end = ticksLeft === 0 ? this.#waitForGoal(offer, from, cell, tick) : undefined;
    if (end) return end;

    let next = uncovered[this.#slotOf(cell, offer, tick)];
    if (next <= tick) next = this.#entryFrom(offer, from, cell, tick);
    if (next === tick) {
      const last = this.#lastTick(offer, from, tick);
      if (this.#settle(cell, y, offer, tick, last, ticksLeft)) return 'found';
      next = last + this.#stride;
    } else if (this.#stride === 2 && (next - tick) % 2 === 1) {
      next++;
    }
    if (next < Infinity && this.#offer(offer, cell, next, ticksLeft)) this.#retries++;
    return undefined;
  }

  /** No route ends before `tick`, the queue's key. Tries this step at the first tick that one can. */
  #waitForGoal(offer: number, from: number, goal: number, tick: number): SearchEnd | undefined {
    const { goalBound, isLast } = this.#target;
    const { stays } = this.#memory;
    const soonest = goalBound?.(this.#timetable, tick) ?? tick;
    // With one stay the mover may yet prove to be boxed in, which is the plainer reason.
    if (soonest === Infinity) return stays.count > 1 ? 'goals-shut' : undefined;
    const canWait = soonest <= stays.lasts[offer >> 3] + 1 && (soonest - tick) % this.#stride === 0;
    if (soonest === tick || !canWait || soonest > Number.MAX_SAFE_INTEGER) return undefined;
    if (this.#entryFrom(offer, from, goal, soonest) !== soonest) return undefined;
    const last = this.#lastTick(offer, from, soonest);
    if (!isLast(goal, soonest, last)) return undefined;
    stays.add(goal, offer, soonest, last);
    return 'found';
  }

  /** `tick` if the step can end then, else a later tick before which it cannot. */
  #entryFrom(offer: number, from: number, cell: number, tick: number): number {
    const { timetable, mover } = this.#query;
    // Only an obstacle about to enter `from` can block a side edge, and that ends a waiting stay.
    const mayMeet = offer & 1 || !mover.wait || tick > this.#memory.stays.lasts[offer >> 3];
    if (mayMeet && !this.#linkOf(offer)) {
      const edgeFree = timetable.edgeFreeFrom(from, offer & 7, tick - 1);
      if (edgeFree >= tick) return edgeFree + 1;
    }
    return timetable.freeFrom(cell, tick, this.#stride);
  }

  /** Where the stay that `#entryFrom` has just allowed ends. */
  #lastTick(offer: number, from: number, tick: number): number {
    const timetable = this.#timetable;
    let last = timetable.freeUntil - 1;
    if (this.#stride === 1) return last;
    if (timetable.edgeFreeFrom(from, offer & 7, tick) > tick) return tick;
    last = Math.min(last, timetable.freeUntil);
    if (timetable.freeFrom(from, tick + 1, 2) > tick + 1) return tick;
    last = Math.min(last, timetable.freeUntil);
    return last === Infinity ? last : last - ((last - tick) & 1);
  }

  /** Records a stay and offers each step from it. Returns true if the stay ends the search. */
  #settle(
    cell: number,
    y: number,
    origin: number,
    first: number,
    last: number,
    ticksLeft: number,
  ): boolean {
    const { stays, queue, uncovered } = this.#memory;
    const { estimate, aim, isLast } = this.#target;
    const stay = stays.add(cell, origin, first, last);
    const slot = this.#slotOf(cell, origin, first);
    if (uncovered[slot] === 0) this.#lastDiscovery = stay + this.#retries;
    uncovered[slot] = last + this.#stride;
    if (ticksLeft === 0 && isLast(cell, first, last)) return true;
    if (first >= this.#settled && last < Infinity && this.#repeats?.isRepeat(stay)) return false;

    const graph = this.#graph;
    const { costs, offsets } = graph;
    const x = cell - y * graph.width;
    const allowed = (this.#exits[cell] ||= graph.stepsFrom(cell, x));
    const order = stepsToward(aim.x - x, aim.y - y, this.#hasDiagonals);
    const slotBits = this.#slotBits;
    const facingMask = this.#facingMask;
    const parity = (slot ^ 1) & this.#parityMask;
    for (let i = 0; i < order.length; i++) {
      const step = order[i];
      if (!((allowed >> step) & 1)) continue;
      const next = cell + offsets[step];
      let tick = first + (costs ? costs[next] : 1);
      if (facingMask !== 0) tick += this.#turning(origin, step);
      const covered = uncovered[(next << slotBits) | parity | (facingOf(step) & facingMask)];
      if (covered > tick) tick = covered;
      if (tick > last + 1 || tick === Infinity) continue;
      const left = estimate.beside(x + DX[step], y + DY[step], facingOf(step), ticksLeft);
      if (tick <= this.#uncheckedUntil && left >= 0) queue.push(tick + left, stay * 8 + step);
      else this.#offer(stay * 8 + step, next, tick, left);
    }
    if (!this.#graph.isPlain) this.#offerLinks(cell, origin, first, last);
    return false;
  }

  /** The mover spends a link's ticks on the cell that it leaves, and may turn there first. */
  #offerLinks(cell: number, origin: number, first: number, last: number): void {
    const { stays, uncovered } = this.#memory;
    const { estimate } = this.#target;
    const { width } = this.#graph;
    for (const link of this.#graph.linksFrom(cell)) {
      let copy = -1;
      for (let facing = 0; facing <= this.#facingMask; facing++) {
        const ready = first + this.#turning(origin, 2 * facing) + link.cost;
        const tick = Math.max(ready, uncovered[this.#slotOf(link.to, 2 * facing, 0)]);
        if (tick > last + 1 || tick === Infinity) continue;
        if (copy < 0) stays.links.set((copy = stays.add(cell, origin, first, last)), link);
        const ticksLeft = estimate.at(link.to % width, (link.to / width) | 0, facing);
        this.#offer(copy * 8 + 2 * facing, link.to, tick, ticksLeft);
      }
    }
  }

  /** Queues an offer for `earliest`, unless it is too late to be of use. */
  #offer(offer: number, cell: number, earliest: number, ticksLeft: number): boolean {
    const { stays, queue } = this.#memory;
    const { pauses } = this.#query;
    const { deadline } = this.#target;
    if (ticksLeft < 0) return false;
    let tick = earliest;
    if (pauses && tick < Infinity) {
      tick = pauses.skip(tick);
      tick += (tick - earliest) % this.#stride;
    }
    if (tick > stays.lasts[offer >> 3] + 1 || tick > deadline || tick === Infinity) return false;
    if (tick > this.#settled + this.#period) {
      // The same step was on offer a period ago, into the same world.
      const cost = this.#linkOf(offer)?.cost ?? this.#graph.costs?.[cell] ?? 1;
      const ready =
        stays.firsts[offer >> 3] + this.#turning(stays.origins[offer >> 3], offer) + cost;
      if (tick - this.#period >= ready) return false;
    }
    if (tick + ticksLeft > Number.MAX_SAFE_INTEGER) this.#passedMaxTick = true;
    else queue.push(tick + ticksLeft, offer);
    return true;
  }
}
