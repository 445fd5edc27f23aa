/**
 * The best plan of one mover for the window, which may evict one other mover. A step costs its
 * regret: how much longer the trip gets than by the best step from the same state. A mover that
 * nobody hinders has a plan of cost 0, which this best-first search finds without a wrong turn.
 */
import { MinHeap } from '../../../search/min-heap.js';
import type { Random } from '../../../search/random.js';
import { Steps, TURN } from '../../../space/space.js';
import { NOWHERE } from '../floor.js';
import { FAR, type Field, LONGEST_STEP } from '../guide/field.js';
import type { Lanes } from '../guide/lanes.js';
import type { RunningMover } from '../mover.js';
import { T } from '../tuning.js';
import { riskOfEnding, SHUT_IN } from './doors.js';
import { entryOf, NEVER, NOBODY, stateOf, type Table, WAIT, wayOf } from './table.js';

const MOST_NODES = 512;
const BLOCKED = -1;
const ANY = -1;

export class WindowSearch {
  /** The nodes made so far. */
  work = 0;
  /** The slot that the plan last found evicts, and the first tick at which they meet. */
  victim = NOBODY;
  meeting = 0;
  /** By slot: a mover may be evicted only after this tick. */
  guards = new Int32Array(0);
  /** By slot. */
  weights = new Float64Array(0);
  /** The fleet's tick at the start of the window. */
  origin = 0;
  /** What an eviction is thought to cost, for each unit of the victim's weight. */
  penalty = 1;

  // A node is a plan up to a tick, known by its last entry.
  readonly #entry = new Int32Array(MOST_NODES);
  readonly #tick = new Int32Array(MOST_NODES);
  readonly #parent = new Int32Array(MOST_NODES);
  /** The errands that it has reached. */
  readonly #stage = new Int32Array(MOST_NODES);
  readonly #victim = new Int32Array(MOST_NODES);
  readonly #cost = new Float64Array(MOST_NODES);
  readonly #rank = new Float64Array(MOST_NODES);
  #count = 0;

  readonly #open = new MinHeap();
  /** Hashes of the nodes taken. A clash only skips a node. */
  readonly #seen = new Int32Array(2048);
  #searches = 0;
  readonly #steps = new Steps();
  #distances = new Float64Array(16);
  #through = new Float64Array(16);
  readonly #discounts = Float64Array.from({ length: 64 }, () => 1);
  #bound = 0.5;
  #haste = 0.5;
  #mover!: RunningMover;
  readonly #lambda: number = T.lambda;
  readonly #noise: number = T.noise / 2 ** 30;
  readonly #afterArrival: number = T.afterArrival;
  readonly #waitToll: number = T.waitToll;

  constructor(
    private readonly table: Table,
    private readonly lanes: Lanes,
    private readonly random: Random,
  ) {}

  setLength(length: number): void {
    for (let tick = 0; tick <= length; tick++) this.#discounts[tick] = T.discount ** tick;
  }

  /** The cost of the mover's plan, whatever the others do; Infinity if it cannot be carried out. */
  costOf(mover: RunningMover): number {
    const { plan } = mover;
    const { length } = this.table;
    this.#begin(mover, Infinity);
    for (let node = 0, tick = 0; ; node++) {
      for (; tick < this.#tick[node]; tick++)
        if (wayOf(plan[tick + 1]) !== WAIT && (node === 0 || tick > this.#tick[node - 1]))
          return Infinity;
      if (tick === length) return this.#cost[node];
      this.#expand(node, plan[tick + 1]);
      if (this.#count === node + 1) return Infinity;
    }
  }

  /** Writes the best plan of cost up to `bound` into `plan`, and returns that cost, or Infinity. */
  find(mover: RunningMover, bound: number, plan: Int32Array, haste = 0): number {
    const open = this.#open;
    const { length } = this.table;
    const salt = Math.imul(++this.#searches, 0x27d4eb2f);
    this.#begin(mover, bound);
    this.#haste = haste + 1e-4;
    open.clear();
    for (let node = 0; ; node = open.pop()) {
      const tick = this.#tick[node];
      if (tick === length) return this.#writePlan(node, plan);
      const kind = (tick << 3) | (this.#stage[node] << 1) | Number(this.#victim[node] !== NOBODY);
      const hash = Math.imul(
        Math.imul(stateOf(this.#entry[node]), 0x85ebca6b) + kind + salt,
        0x9e3779b1,
      );
      if (this.#seen[hash >>> 21] !== hash) {
        this.#seen[hash >>> 21] = hash;
        this.#expand(node, ANY);
      }
      // Too many plans are about as bad as each other: take one that is quick to find.
      if (this.#count === MOST_NODES && haste === 0) return this.find(mover, bound, plan, 1);
      if (open.size === 0) return Infinity;
    }
  }

  #begin(mover: RunningMover, bound: number): void {
    this.#mover = mover;
    this.#bound = bound;
    this.#entry[0] = entryOf(mover.root, WAIT);
    this.#tick[0] = Math.min(mover.readyAt - this.origin, this.table.length);
    this.#stage[0] = this.#victim[0] = this.#cost[0] = this.#rank[0] = 0;
    this.#count = 1;
  }

  #fieldAt(stage: number): Field | undefined {
    const mover = this.#mover;
    return stage === 0 ? mover.course?.field : stage === 1 ? mover.nextCourse?.field : undefined;
  }

  /** Adds the node's children, or `only` the one with that entry. */
  #expand(node: number, only: number): void {
    const { space } = this.table.floor;
    const steps = this.#steps;
    const state = stateOf(this.#entry[node]);
    const stage = this.#stage[node];
    const field = this.#fieldAt(stage);
    space.stepsFrom(state, this.#mover.pace, steps);
    const { count, states, ticks, ways } = steps;
    if (count > this.#distances.length) {
      this.#distances = new Float64Array(count);
      this.#through = new Float64Array(count);
    }
    const distances = this.#distances;
    const through = this.#through;
    const here = field ? field.at(state) : FAR;
    let best = here === 0 || !field ? 0 : Infinity;
    for (let i = 0; i < count; i++) {
      const long = Math.min(ticks[i], LONGEST_STEP);
      if (field) {
        const toll = ways[i] === TURN ? 0 : this.lanes.tollInto(states[i] >> space.shift, ways[i]);
        distances[i] = field.at(states[i]);
        through[i] = long + this.#lambda * toll + distances[i];
        if (through[i] < best) best = through[i];
      } else {
        distances[i] = FAR;
        through[i] = stage === 0 ? 1 : this.#afterArrival;
      }
    }
    const wait = entryOf(state, WAIT);
    if (only === ANY || only === wait)
      this.#offer(
        node,
        wait,
        1,
        best === 0 ? 0 : 1 + this.#waitToll * Math.min(Math.max(here - best, 0), 4),
        here === 0,
        only,
      );
    for (let i = 0; i < count; i++) {
      const entry = entryOf(states[i], ways[i]);
      if (only !== ANY && only !== entry) continue;
      if (
        ways[i] > TURN &&
        ticks[i] >
          this.table.floor.ticksOf(state >> space.shift, states[i] >> space.shift, ways[i], 1)
      )
        continue;
      this.#offer(node, entry, ticks[i], Math.min(through[i] - best, 64), distances[i] === 0, only);
    }
  }

  #offer(
    node: number,
    entry: number,
    ticks: number,
    regret: number,
    isThere: boolean,
    only: number,
  ): void {
    const first = this.#tick[node] + 1;
    let added = regret * this.#discounts[first];
    if (this.#cost[node] + added > this.#bound || this.#count === MOST_NODES) return;
    const { floor, length, slots, rowOf, clearAt, vacantAt } = this.table;
    const mover = this.#mover;
    const from = stateOf(this.#entry[node]) >> floor.space.shift;
    const to = stateOf(entry) >> floor.space.shift;
    const end = first + ticks - 1;
    let stage = this.#stage[node];
    let last = end;
    if (isThere) {
      const target = stage === 0 ? mover.course?.target : mover.nextCourse?.target;
      if (target && !target.isRest && target.has(to)) {
        stage++;
        last += target.dwell;
      }
    }
    const row = rowOf[to];
    const corner = to === from ? NOWHERE : floor.cornerOf(from, wayOf(entry));
    if (to !== from) {
      if (
        Math.min(end, NEVER - 1) < slots[row + clearAt] ||
        first < slots[row + vacantAt] ||
        mover.forbidden?.has(to)
      )
        return;
      if (corner !== NOWHERE && Math.min(end, NEVER - 1) < slots[rowOf[corner] + clearAt]) return;
    }
    if (floor.hasDoors) {
      const { origin } = this;
      if (to !== from && floor.shutsAt(to, origin + end) <= origin + last) return;
      if (floor.shutsAt(from, origin + first) < origin + (to === from ? last + 1 : end))
        added += SHUT_IN;
      else if (last >= length)
        added += riskOfEnding(floor, mover, stateOf(entry), origin + last, this.#fieldAt(stage));
      if (this.#cost[node] + added > this.#bound) return;
    }

    const tick = Math.min(last, length) | 0;
    const known = this.#victim[node];
    let victim = known;
    if (only === ANY) {
      victim = this.#meet(victim, row, first, tick);
      if (to !== from) {
        const fromRow = rowOf[from];
        const leaves = end + floor.gap;
        if (leaves > first)
          victim = this.#meet(victim, fromRow, first, Math.min(leaves - 1, length));
        else if (slots[fromRow + first] === slots[row + first - 1])
          victim = this.#meet(victim, fromRow, first, first);
        if (corner !== NOWHERE)
          victim = this.#meet(victim, rowOf[corner], first, Math.min(end, length));
      }
      if (victim === BLOCKED) return;
    }

    const child = this.#count++;
    this.work++;
    this.#entry[child] = entry;
    this.#tick[child] = tick;
    this.#parent[child] = node;
    this.#stage[child] = stage;
    this.#victim[child] = victim;
    this.#cost[child] = this.#cost[node] + added;
    if (only !== ANY) return;
    if (victim !== known) added += (this.penalty * this.weights[victim]) / mover.weight;
    const rank = (this.#rank[child] =
      this.#rank[node] + added + (added > 0 ? this.#noise * this.random.bits() : 0));
    this.#open.push(rank - this.#haste * tick, child);
  }

  /** The victim of a plan that also holds a row's place for these ticks, or `BLOCKED`. */
  #meet(victim: number, row: number, first: number, last: number): number {
    const { slots } = this.table;
    for (let tick = first; tick <= last; tick++) {
      const other = slots[row + tick];
      if (other === NOBODY || other === victim) continue;
      if (victim !== NOBODY || first <= this.guards[other]) return BLOCKED;
      victim = other;
    }
    return victim;
  }

  #writePlan(last: number, plan: Int32Array): number {
    this.victim = this.#victim[last];
    for (let node = last; ; node = this.#parent[node]) {
      const first = node === 0 ? 0 : this.#tick[this.#parent[node]] + 1;
      plan[first] = this.#entry[node];
      for (let tick = first + 1; tick <= this.#tick[node]; tick++)
        plan[tick] = entryOf(stateOf(plan[first]), WAIT);
      if (this.#victim[node] !== NOBODY) this.meeting = first;
      if (node === 0) return this.#cost[last];
    }
  }
}
