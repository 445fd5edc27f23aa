/**
 * The best plan of one mover for the window, which may evict one other mover. It is a best-first
 * search over states and ticks. As steps towards the goal cost nothing, it finds the plan of a mover
 * that nobody hinders without a wrong turn. This is the hot loop, so its nodes are rows of one array.
 */
import type { Random } from '../../../search/random.js';
import { stepsBetween } from '../../../space/near.js';
import { LINK, Steps } from '../../../space/space.js';
import { NOWHERE } from '../floor.js';
import { FAR, LONGEST_STEP, TICK } from '../guide/field.js';
import type { RunningMover } from '../mover.js';
import { CHAINS, WINDOW } from '../tuning.js';
import type { Crowd } from './crowd.js';
import { ASTRAY, distanceAt, fieldAt, NO_PLAN, type Prices } from './prices.js';
import { entryOf, NOBODY, stateOf, type Table, WAIT } from './table.js';

// A node is a plan up to a tick, known by its last entry. Its rank is its cost with the eviction's.
const ENTRY = 0;
const UNTIL = 1;
const PARENT = 2;
const STAGE = 3;
const VICTIM = 4;
const COST = 5;
const RANK = 6;
const DISTANCE = 7;
const NODE = 8;
const NODE_BITS = 9;
const MOST_NODES = 1 << NODE_BITS;
const BLOCKED = -1;

/** Sorts by `order`, and then the newest node first. */
const keyOf = (order: number, node: number): number =>
  (Math.min(Math.max(order, -(1 << 21)), 1 << 21) << NODE_BITS) | (~node & (MOST_NODES - 1));
const nodeOf = (key: number): number => ~key & (MOST_NODES - 1);

export class WindowSearch {
  /** The nodes taken so far. */
  work = 0;
  mayEvict = true;
  /** The ticks that an eviction is thought to cost its victim. */
  penalty = 0.5;
  /** The cell of the mover that the chain began with, at which it can close into a ring. */
  vacated = 0;
  /** Of the plan last found: the slot that it evicts, and the first tick at which they meet. */
  victim = NOBODY;
  meeting = 0;
  isHindered = false;

  readonly #nodes = new Int32Array(NODE * MOST_NODES);
  /** Keys in falling order. A new one mostly belongs near the end, so this beats a heap. */
  readonly #open = new Int32Array(MOST_NODES);
  /** Hashes of the nodes taken. A clash only skips a node. */
  readonly #seen = new Int32Array(2048);
  readonly #steps = new Steps();

  constructor(
    private readonly table: Table,
    private readonly prices: Prices,
    private readonly crowd: Crowd,
    private readonly random: Random,
  ) {}

  /**
   * Writes the best plan of cost up to `bound` into `plan`, and returns that cost, or `NO_PLAN`.
   * A longer plan is taken before a shorter one that is cheaper by up to `haste` a tick.
   * The first `kept` ticks of the mover's plan stay as they are, and must lie before its aim.
   */
  find(
    mover: RunningMover,
    bound: number,
    plan: Int32Array,
    kept = 0,
    haste = WINDOW.jitter + 1,
  ): number {
    const { table, prices, mayEvict } = this;
    const { floor, length, slots, rowOf, clearAt, vacantAt } = table;
    const { space, gap } = floor;
    const { shift } = space;
    const { guards } = this.crowd;
    const { pace } = mover;
    const nodes = this.#nodes;
    const open = this.#open;
    const seen = this.#seen;
    const steps = this.#steps;
    const hasOwnRules = floor.hasDoors || mover.forbidden !== undefined;
    const salt = this.random.bits();
    const first = fieldAt(mover, 0);
    const start = kept > 0 ? stateOf(mover.plan[kept]) : mover.root;
    const farthest = distanceAt(mover, 0, mover.root) + ASTRAY;
    nodes[ENTRY] = entryOf(start, WAIT);
    nodes[UNTIL] = Math.max(kept, Math.min(mover.readyAt - table.origin, length));
    nodes[STAGE] = nodes[VICTIM] = nodes[COST] = nodes[RANK] = 0;
    nodes[DISTANCE] = kept > 0 && first ? mover.leftFrom(first.at(start)) : farthest - ASTRAY;
    open[0] = keyOf(0, 0);

    for (let count = 1, waiting = 1; waiting > 0;) {
      const node = NODE * nodeOf(open[--waiting]);
      const until = nodes[node + UNTIL];
      if (until === length) return this.#writePlan(node, plan);
      const state = stateOf(nodes[node + ENTRY]);
      const stage = nodes[node + STAGE];
      const known = nodes[node + VICTIM];
      const kind = (until << 3) | (stage << 1) | (known === NOBODY ? 0 : 1);
      const hash = Math.imul((Math.imul(state, 0x85ebca6b) + kind + salt) | 0, 0x9e3779b1);
      if (seen[hash >>> 21] === hash) continue;
      seen[hash >>> 21] = hash;
      this.work++;

      const field = stage === 0 ? first : fieldAt(mover, stage);
      const here = nodes[node + DISTANCE];
      const astray = stage === 0 ? farthest : here + ASTRAY;
      const keepsOff = stage === 0 && mover.keepsOff > 0;
      const from = state >> shift;
      const tick = until + 1;
      const follower = slots[rowOf[from] + tick];
      space.stepsFrom(state, pace, steps);
      steps.add(state, 1, WAIT);
      // Too many plans are about as bad as each other: take one that is quick to find.
      if (count + steps.count > MOST_NODES)
        return haste > TICK ? NO_PLAN : this.find(mover, bound, plan, kept, 4 * TICK);
      for (let i = 0; i < steps.count; i++) {
        const next = steps.states[i];
        const to = next >> shift;
        const row = rowOf[to];
        // Who is in the way in the step's first tick: on its cell, or coming from there to swap.
        let other = slots[row + tick];
        if (to !== from) {
          if (tick < slots[row + vacantAt]) continue;
          if (follower !== NOBODY && follower !== known && follower === slots[row + until]) {
            if (other !== NOBODY && other !== known) continue;
            other = follower;
          }
        }
        let victim = known;
        if (other !== NOBODY && other !== known) {
          if (known !== NOBODY || !mayEvict || tick <= guards[other]) continue;
          victim = other;
        }

        const way = steps.ways[i];
        const ticks = Math.min(steps.ticks[i], LONGEST_STEP) | 0;
        let there = field
          ? Math.min(keepsOff ? mover.leftFrom(field.at(next)) : field.at(next), astray)
          : FAR;
        let added = prices.ofStep(stage, way, ticks, length - until, here, there);
        if (nodes[node + COST] + added > bound) continue;
        let last = tick;
        let reached = stage;
        const isSimple =
          ticks === 1 && there !== 0 && (to === from || (gap === 0 && (way & 1) === 0));
        if (isSimple && !hasOwnRules) {
          if (to !== from && tick < slots[row + clearAt]) continue;
        } else {
          // An entry cannot tell two links between the same cells apart, so it means the quicker.
          if (way === LINK && steps.ticks[i] > floor.ticksOf(from, to, way, pace)) continue;
          const risk = prices.check(
            mover,
            from,
            entryOf(next, way),
            tick,
            steps.ticks[i],
            stage,
            there === 0,
          );
          if (risk === NO_PLAN || nodes[node + COST] + (added += risk) > bound) continue;
          last = prices.last;
          reached = prices.stage;
          victim = this.#meetAll(victim, from, to, way, tick, ticks, last);
          if (victim === BLOCKED) continue;
          if (reached !== stage) there = distanceAt(mover, reached, next);
        }

        const rank =
          nodes[node + RANK] +
          added +
          (victim === known ? 0 : this.#priceOfEvicting(mover, victim, to));
        const child = NODE * count;
        nodes[child + ENTRY] = entryOf(next, way);
        nodes[child + UNTIL] = last;
        nodes[child + PARENT] = node;
        nodes[child + STAGE] = reached;
        nodes[child + VICTIM] = victim;
        nodes[child + COST] = nodes[node + COST] + added;
        nodes[child + RANK] = rank;
        nodes[child + DISTANCE] = there;
        const jitter = (Math.imul(next + salt, 0x9e3779b1) >>> 24) & WINDOW.jitter;
        const key = keyOf(rank + jitter - haste * last, count++);
        let place = waiting++;
        for (; place > 0 && open[place - 1] < key; place--) open[place] = open[place - 1];
        open[place] = key;
      }
    }
    return NO_PLAN;
  }

  /** A guess at what the victim, and those that it must evict in turn, will lose. */
  #priceOfEvicting({ weight }: RunningMover, victim: number, cell: number): number {
    const { weights, depths, usualWeight } = this.crowd;
    const depth = depths[victim];
    const others =
      depth > 1
        ? Math.max(Math.min(depth, stepsBetween(this.table.floor.graph, cell, this.vacated)) - 1, 0)
        : 0;
    const loss = this.penalty * weights[victim] + CHAINS.perMover * others * usualWeight;
    return (Math.min((TICK * loss) / weight, 16 * ASTRAY) | 0) + WINDOW.jitter + 1;
  }

  /** The victim of a plan that also holds all the places of this step, or `BLOCKED`. */
  #meetAll(
    victim: number,
    from: number,
    to: number,
    way: number,
    first: number,
    ticks: number,
    last: number,
  ): number {
    const { floor, length } = this.table;
    victim = this.#meet(victim, to, first, last);
    if (to === from) return victim;
    const end = first + ticks - 1;
    victim = this.#meet(victim, from, first, Math.min(end + floor.gap - 1, length));
    const corner = floor.cornerOf(from, way);
    return corner === NOWHERE ? victim : this.#meet(victim, corner, first, Math.min(end, length));
  }

  #meet(victim: number, place: number, first: number, last: number): number {
    const { slots, rowOf } = this.table;
    for (let tick = first; tick <= last; tick++) {
      const other = slots[rowOf[place] + tick];
      if (other === NOBODY || other === victim) continue;
      if (victim !== NOBODY || !this.mayEvict || first <= this.crowd.guards[other]) return BLOCKED;
      victim = other;
    }
    return victim;
  }

  #writePlan(last: number, plan: Int32Array): number {
    const nodes = this.#nodes;
    this.victim = nodes[last + VICTIM];
    this.isHindered = false;
    for (let node = last; ; node = nodes[node + PARENT]) {
      const parent = nodes[node + PARENT];
      const first = node === 0 ? 0 : nodes[parent + UNTIL] + 1;
      const until = nodes[node + UNTIL];
      plan[first] = nodes[node + ENTRY];
      for (let tick = first + 1; tick <= until; tick++)
        plan[tick] = entryOf(stateOf(plan[first]), WAIT);
      if (node === 0) return nodes[last + COST];
      if (nodes[node + VICTIM] !== NOBODY) this.meeting = first;
      const added = nodes[node + COST] - nodes[parent + COST];
      this.isHindered ||= added > this.prices.surcharge * (until - first + 1) + TICK / 2;
    }
  }
}
