/**
 * The best plan of one mover for the window, which may evict one other mover. A step costs its
 * ticks less the distance that it gains, so a plan costs the delay that it adds to the trip, and a
 * best-first search finds that of a mover whom nobody hinders without a wrong turn.
 */
import type { Random } from '../../../search/random.js';
import { stepsBetween } from '../../../space/near.js';
import { LINK, Steps, TURN } from '../../../space/space.js';
import { NOWHERE } from '../floor.js';
import { FAR, type Field, LONGEST_STEP, TICK } from '../guide/field.js';

import type { RunningMover } from '../mover.js';
import { T } from '../tuning.js';
import { riskOfEnding, SHUT_IN } from './doors.js';
import { entryOf, NEVER, NOBODY, stateOf, type Table, WAIT, wayOf } from './table.js';

/** The cost of what cannot be done. */
export const NO_PLAN = 2 ** 30;

const NODE_BITS = 9;
const MOST_NODES = 1 << NODE_BITS;
// A node is a plan up to a tick, known by its last entry.
const [ENTRY, UNTIL, PARENT, STAGE, VICTIM, COST, RANK, DISTANCE, NODE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];
const BLOCKED = -1;
/** A state with no known way counts as this much further than the mover is now. */
const ASTRAY = 64 * TICK;

export class WindowSearch {
  /** The nodes taken so far. */
  work = 0;
  /** The slot that the plan last found evicts, and the first tick at which they meet. */
  victim = NOBODY;
  meeting = 0;
  /** Whether the plan last found or priced has the mover wait or give way. */
  isHindered = false;
  /** By slot: a mover may be evicted only after this tick. */
  guards = new Int32Array(0);
  /** By slot. */
  weights = new Float64Array(0);
  /** The fleet's tick at the start of the window. */
  origin = 0;
  /** What an eviction is thought to cost, if both movers weigh the same. */
  penalty = TICK;
  mayEvict = true;
  /** By slot: the steps from the mover to the nearest empty cell. */
  crowding = new Int32Array(0);
  /** The cell of the mover that the attempt began with. */
  vacated = 0;
  meanWeight = 0.5;
  readonly #chain: number = T.chain * TICK;
  /** What a tick is worth beyond `TICK`, since distances include tolls. */
  surcharge = 0;

  readonly #nodes = new Int32Array(NODE * MOST_NODES);
  /** Keys in falling order, each with its node in the low bits. A new key mostly belongs near the end. */
  readonly #open = new Int32Array(MOST_NODES + 1);
  /** Hashes of the nodes taken. A clash only skips a node. */
  readonly #seen = new Int32Array(2048);
  #searches = 0;
  readonly #steps = new Steps();
  /** After `#check`: the last tick of the step and of any dwell, and the errands reached. */
  #last = 0;
  #stage = 0;

  readonly #noise: number = T.noise;
  readonly #afterArrival: number = T.afterArrival;
  readonly #slack: number = T.slack * TICK;

  constructor(
    private readonly table: Table,

    private readonly random: Random,
  ) {}

  /** The cost of the mover's plan, whatever the others do. */
  costOf(mover: RunningMover): number {
    const { floor, length } = this.table;
    const { shift } = floor.space;
    const { plan, pace } = mover;
    let field = fieldAt(mover, 0);
    let here = field ? field.at(mover.root) : 0;
    let astray = here + ASTRAY;
    let [cost, stage] = [0, 0];
    this.isHindered = false;
    for (
      let tick = 1, busy = Math.min(mover.readyAt - this.origin, length);
      tick <= length;
      tick++
    ) {
      const entry = plan[tick];
      const way = wayOf(entry);
      if (tick <= busy) {
        if (way !== WAIT) return NO_PLAN;
        continue;
      }
      const from = stateOf(plan[tick - 1]) >> shift;
      const to = stateOf(entry) >> shift;
      const ticks = way === WAIT ? 1 : floor.ticksOf(from, to, way, pace);
      if (ticks === Infinity || (way < TURN && ((floor.exits[from] >> way) & 1) === 0))
        return NO_PLAN;
      const there = field ? Math.min(field.at(stateOf(entry)), astray) : FAR;
      const risk = this.#check(mover, from, entry, tick, ticks, stage, there === 0);
      if (risk === NO_PLAN) return NO_PLAN;
      cost +=
        risk +
        this.#price(stage, way, Math.min(ticks, LONGEST_STEP) | 0, length - tick + 1, here, there);
      this.isHindered ||= risk > 0 || (field ? there >= here && there > 0 : way !== WAIT);
      busy = this.#last;
      here = there;
      if (this.#stage === stage) continue;
      field = fieldAt(mover, (stage = this.#stage));
      astray = (here = field ? Math.min(field.at(stateOf(entry)), FAR - ASTRAY) : 0) + ASTRAY;
    }
    return cost;
  }

  /** Writes the best plan of cost up to `bound` into `plan`, and returns that cost, or `NO_PLAN`. */
  find(mover: RunningMover, bound: number, plan: Int32Array, haste = 1): number {
    const { floor, length, slots, rowOf, clearAt, vacantAt } = this.table;
    const { space, gap } = floor;
    const { shift } = space;
    const [nodes, open, seen, steps] = [this.#nodes, this.#open, this.#seen, this.#steps];
    const { guards, weights, crowding, mayEvict } = this;
    const { pace } = mover;
    const isPlain = !floor.hasDoors && !mover.forbidden;
    const penalty = this.penalty / mover.weight;
    const salt = Math.imul(++this.#searches, 0x27d4eb2f);
    const noise = this.random.bits();
    const most = bound + this.#slack;
    const first = fieldAt(mover, 0);
    nodes[ENTRY] = entryOf(mover.root, WAIT);
    nodes[UNTIL] = Math.min(mover.readyAt - this.origin, length);
    nodes[STAGE] = nodes[VICTIM] = nodes[COST] = nodes[RANK] = 0;
    nodes[DISTANCE] = first ? first.at(mover.root) : 0;
    const astray = nodes[DISTANCE] + ASTRAY;
    let count = 1;
    let waiting = 1;
    open[0] = MOST_NODES - 1;

    while (waiting > 0) {
      const node = NODE * (~open[--waiting] & (MOST_NODES - 1));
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
      const from = state >> shift;
      const fromRow = rowOf[from];
      const tick = until + 1;
      const here = nodes[node + DISTANCE];
      space.stepsFrom(state, pace, steps);
      steps.add(state, 1, WAIT);
      // Too many plans are about as bad as each other: take one that is quick to find.
      if (count + steps.count > MOST_NODES)
        return haste > 1 ? NO_PLAN : this.find(mover, bound, plan, 4 * TICK);
      for (let i = 0; i < steps.count; i++) {
        const next = steps.states[i];
        const way = steps.ways[i];
        const to = next >> shift;
        const row = rowOf[to];
        const ticks = Math.min(steps.ticks[i], LONGEST_STEP) | 0;
        let victim = known;
        let other = slots[row + tick];
        if (other === NOBODY || other === victim) {
          // A step that takes one tick may not swap; a longer one is met below.
          other =
            to === from || slots[fromRow + tick] !== slots[row + until]
              ? NOBODY
              : slots[fromRow + tick];
        }
        if (other !== NOBODY && other !== victim) {
          if (victim !== NOBODY || !mayEvict || tick <= guards[other]) continue;
          victim = other;
          if (
            to !== from &&
            slots[fromRow + tick] === slots[row + until] &&
            slots[row + until] !== NOBODY &&
            slots[row + until] !== victim
          )
            continue;
        }
        if (to !== from && tick < slots[row + vacantAt]) continue;
        let there = field ? field.at(next) : FAR;
        if (stage === 0 && there > astray && field) there = astray;
        else if (stage > 0 && field && there > here + ASTRAY) there = here + ASTRAY;
        let cost = nodes[node + COST] + this.#price(stage, way, ticks, length - until, here, there);
        if (cost > most) continue;
        let last = tick;
        let reached = stage;
        if (
          isPlain &&
          ticks === 1 &&
          there !== 0 &&
          (to === from || (gap === 0 && (way & 1) === 0))
        ) {
          if (to !== from && tick < slots[row + clearAt]) continue;
        } else {
          if (way === LINK && steps.ticks[i] > floor.ticksOf(from, to, way, pace)) continue;
          const risk = this.#check(
            mover,
            from,
            entryOf(next, way),
            tick,
            steps.ticks[i],
            stage,
            there === 0,
          );
          if (risk === NO_PLAN || (cost += risk) > most) continue;
          last = this.#last;
          reached = this.#stage;
          victim = this.#meetAll(victim, from, to, way, tick, ticks, last);
          if (victim === BLOCKED) continue;
          if (reached !== stage)
            there = Math.min(fieldAt(mover, reached)?.at(next) ?? 0, FAR - ASTRAY);
        }

        let rank = nodes[node + RANK] + cost - nodes[node + COST];
        if (victim !== known) {
          const chain =
            crowding[victim] > 1
              ? Math.min(crowding[victim], stepsBetween(floor.graph, to, this.vacated))
              : 1;
          rank +=
            Math.min(
              1 +
                this.#noise +
                penalty * weights[victim] +
                ((chain - 1) * this.#chain * this.meanWeight) / mover.weight,
              16 * ASTRAY,
            ) | 0;
        }
        const child = NODE * count;
        nodes[child + ENTRY] = entryOf(next, way);
        nodes[child + UNTIL] = last;
        nodes[child + PARENT] = node;
        nodes[child + STAGE] = reached;
        nodes[child + VICTIM] = victim;
        nodes[child + COST] = cost;
        nodes[child + RANK] = rank;
        nodes[child + DISTANCE] = there;
        const jitter = (Math.imul(next + noise, 0x9e3779b1) >>> 24) & this.#noise;
        const order = Math.min(
          Math.max(rank + jitter - (haste + this.#noise) * last, -(1 << 21)),
          1 << 21,
        );
        const key = (order << NODE_BITS) | (~count++ & (MOST_NODES - 1));
        let place = waiting++;
        for (; place > 0 && open[place - 1] < key; place--) open[place] = open[place - 1];
        open[place] = key;
      }
    }
    return NO_PLAN;
  }

  /** The cost of one step, with `left` ticks of the window to go. A mover with no aim pays to move. */
  #price(
    stage: number,
    way: number,
    ticks: number,
    left: number,
    here: number,
    there: number,
  ): number {
    if (there === FAR) return way === WAIT ? 0 : stage === 0 ? TICK : this.#afterArrival;
    if (way === WAIT) return here === 0 ? 0 : TICK + this.surcharge + left;

    return TICK * ticks + this.surcharge * Math.min(ticks, left) + there - here;
  }

  /** What a step adds in risk at doors, or `NO_PLAN` if a rule forbids it. */
  #check(
    mover: RunningMover,
    from: number,
    entry: number,
    first: number,
    ticks: number,
    stage: number,
    isThere: boolean,
  ): number {
    const { floor, length, slots, rowOf, clearAt, vacantAt } = this.table;
    const to = stateOf(entry) >> floor.space.shift;
    const end = first + ticks - 1;
    const target = isThere ? (stage === 0 ? mover.course : mover.nextCourse)?.target : undefined;
    const arrives = target !== undefined && !target.isRest && target.has(to);
    const last = arrives ? end + target.dwell : end;
    this.#stage = arrives ? stage + 1 : stage;
    this.#last = Math.min(last, length) | 0;
    if (to !== from) {
      const corner = floor.cornerOf(from, wayOf(entry));
      const clear = Math.max(
        slots[rowOf[to] + clearAt],
        corner === NOWHERE ? 0 : slots[rowOf[corner] + clearAt],
      );
      if (
        end < clear ||
        clear === NEVER ||
        first < slots[rowOf[to] + vacantAt] ||
        mover.forbidden?.has(to)
      )
        return NO_PLAN;
    }
    if (!floor.hasDoors) return 0;
    const { origin } = this;
    if (to !== from && floor.shutsAt(to, origin + end) <= origin + last) return NO_PLAN;
    if (floor.shutsAt(from, origin + first) < origin + (to === from ? last + 1 : end))
      return SHUT_IN;
    return last < length
      ? 0
      : riskOfEnding(
          floor,
          mover,
          stateOf(entry),
          origin + last,
          fieldAt(mover, this.#stage),
          mover.slowness,
        );
  }

  /** The victim of a plan that also takes this step, or `BLOCKED`. */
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
      if (victim !== NOBODY || !this.mayEvict || first <= this.guards[other]) return BLOCKED;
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
      plan[first] = nodes[node + ENTRY];
      for (let tick = first + 1; tick <= nodes[node + UNTIL]; tick++)
        plan[tick] = entryOf(stateOf(plan[first]), WAIT);
      if (node === 0) return nodes[last + COST];
      if (nodes[node + VICTIM] !== NOBODY) this.meeting = first;
      const added = nodes[node + COST] - nodes[parent + COST];
      this.isHindered ||=
        added > this.surcharge * (nodes[node + UNTIL] - nodes[parent + UNTIL]) + (TICK >> 1);
    }
  }
}

function fieldAt({ course, nextCourse }: RunningMover, stage: number): Field | undefined {
  return stage === 0 ? course?.field : stage === 1 ? nextCourse?.field : undefined;
}
