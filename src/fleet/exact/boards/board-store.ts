/**
 * The boards that a search has reached. A board is where each mover stands, and who has parked. While
 * nothing changes everyone can wait, so a snapshot is of no use if an earlier one in the same era
 * would, after waiting, cost no more and have each mover as ready to hop. Thus a wait of 10^12 ticks
 * is one step, and so is a hop that takes as long.
 */
import { grown } from '../../../search/grown.js';
import { OverBudget } from '../../../search/over-budget.js';
import { turningTicks } from '../../../space/hops.js';
import type { Space } from '../../../space/space.js';
import type { Instance } from '../../instance.js';
import type { Work } from '../work.js';
import { PROOF_MEMORY } from '../../tuning.js';

/** A board at a tick. */
export interface Snapshot {
  readonly states: Int32Array;
  /** The ticks that each mover has been on its cell, which count towards its next hop. */
  readonly ages: Float64Array;
  /** A bit for each mover that will not move again. */
  parked: number;
  /** A bit for each mover that has just come by a link. */
  linked: number;
  /** A bit for each mover that is known to have stood long enough for any hop. */
  rested: number;
  tick: number;
  /** The folded tick, and the end of its era. */
  phase: number;
  eraEnd: number;
  /** The cost so far, and what each further tick adds to it. */
  cost: number;
  rate: number;
  parent: number;
}

export function emptySnapshot(movers: number): Snapshot {
  const [states, ages] = [new Int32Array(movers), new Float64Array(movers)];
  return {
    states,
    ages,
    parked: 0,
    linked: 0,
    rested: 0,
    tick: 0,
    phase: 0,
    eraEnd: 0,
    cost: 0,
    rate: 0,
    parent: 0,
  };
}

// Each snapshot is a row of whole numbers followed by its states, and a row of ticks followed by its ages.
const [PARKED, LINKED, RESTED, RATE, PARENT, NEXT, IS_BEATEN, WHOLES] = [0, 1, 2, 3, 4, 5, 6, 7];
const [TICK, PHASE, ERA_END, COST, TICKS] = [0, 1, 2, 3, 4];

export class BoardStore {
  /** Snapshots are numbered from 1. */
  #count = 1;
  #wholes: Int32Array;
  #ticks: Float64Array;
  #buckets = new Int32Array(64);
  readonly #space: Space;
  readonly #stride: number;
  readonly #tickStride: number;

  /** Where every hop takes one tick all ages are 0, and need not be kept. */
  constructor(
    movers: number,
    { space, isUniform }: Instance,
    readonly work: Work,
  ) {
    this.#stride = WHOLES + movers;
    this.#tickStride = isUniform ? TICKS : TICKS + movers;
    this.#space = space;
    this.#wholes = new Int32Array(64 * this.#stride);
    this.#ticks = new Float64Array(64 * this.#tickStride);
  }

  isBeaten(id: number): boolean {
    return this.#wholes[id * this.#stride + IS_BEATEN] === 1;
  }

  read(id: number, into: Snapshot): Snapshot {
    const wholes = this.#wholes;
    const ticks = this.#ticks;
    const row = id * this.#stride;
    const tickRow = id * this.#tickStride;
    for (let i = 0; i < into.states.length; i++) into.states[i] = wholes[row + WHOLES + i];
    for (let i = TICKS; i < this.#tickStride; i++) into.ages[i - TICKS] = ticks[tickRow + i];
    into.parked = wholes[row + PARKED];
    into.linked = wholes[row + LINKED];
    into.rested = wholes[row + RESTED];
    into.rate = wholes[row + RATE];
    into.parent = wholes[row + PARENT];
    into.tick = ticks[tickRow + TICK];
    into.phase = ticks[tickRow + PHASE];
    into.eraEnd = ticks[tickRow + ERA_END];
    into.cost = ticks[tickRow + COST];
    return into;
  }

  /** The snapshot's number, or 0 if a known one is as good. A mere wait is always taken. */
  add(snapshot: Snapshot, isWait: boolean): number {
    if (this.#count === this.#buckets.length) this.#grow();
    const wholes = this.#wholes;
    const ticks = this.#ticks;
    const id = this.#count;
    const row = id * this.#stride;
    const tickRow = id * this.#tickStride;
    for (let i = 0; i < snapshot.states.length; i++) wholes[row + WHOLES + i] = snapshot.states[i];
    for (let i = TICKS; i < this.#tickStride; i++) ticks[tickRow + i] = snapshot.ages[i - TICKS];
    wholes[row + PARKED] = snapshot.parked;
    wholes[row + LINKED] = snapshot.linked;
    wholes[row + RESTED] = snapshot.rested;
    wholes[row + RATE] = snapshot.rate;
    wholes[row + PARENT] = snapshot.parent;
    wholes[row + NEXT] = -1;
    ticks[tickRow + TICK] = snapshot.tick;
    ticks[tickRow + PHASE] = snapshot.phase;
    ticks[tickRow + ERA_END] = snapshot.eraEnd;
    ticks[tickRow + COST] = snapshot.cost;
    if (isWait) return this.#count++;

    const bucket = this.#bucketOf(id);
    let looks = 0;
    for (let old = this.#buckets[bucket]; old !== 0; old = wholes[old * this.#stride + NEXT]) {
      if ((++looks & 7) === 0) this.work.spend(2);
      if (!this.#areAlike(old, id)) continue;
      if (this.#beats(old, id)) return 0;
      if (this.#beats(id, old)) wholes[old * this.#stride + IS_BEATEN] = 1;
    }
    this.#link(id, bucket);
    return this.#count++;
  }

  /** Of two snapshots of one board, whether the first can wait until it is as good as the second. */
  #beats(a: number, b: number): boolean {
    const ticks = this.#ticks;
    const rowA = a * this.#tickStride;
    const rowB = b * this.#tickStride;
    const wholes = this.#wholes;
    const rested = wholes[a * this.#stride + RESTED];
    // The longest that a mover must wait to be as ready for every hop as it is in the second.
    let lag = 0;
    for (let i = 0; TICKS + i < this.#tickStride; i++) {
      if ((rested >> i) & 1) continue;
      const stateA = wholes[a * this.#stride + WHOLES + i];
      const turning = turningTicks(this.#space, stateA, wholes[b * this.#stride + WHOLES + i]);
      lag = Math.max(lag, ticks[rowB + TICKS + i] + turning - ticks[rowA + TICKS + i]);
    }
    // In the last era the tick itself does not matter.
    const wait =
      ticks[rowA + ERA_END] === Infinity ? lag : ticks[rowB + PHASE] - ticks[rowA + PHASE];
    const rate = wholes[a * this.#stride + RATE];
    return wait >= lag && ticks[rowA + COST] + wait * rate <= ticks[rowB + COST];
  }

  #areAlike(a: number, b: number): boolean {
    const wholes = this.#wholes;
    const rowA = a * this.#stride;
    const rowB = b * this.#stride;
    for (let i = WHOLES; i < this.#stride; i++) {
      if ((wholes[rowA + i] ^ wholes[rowB + i]) >> this.#space.shift !== 0) return false;
    }
    return (
      wholes[rowA + PARKED] === wholes[rowB + PARKED] && this.#eraEndOf(a) === this.#eraEndOf(b)
    );
  }

  #eraEndOf(id: number): number {
    return this.#ticks[id * this.#tickStride + ERA_END];
  }

  #bucketOf(id: number): number {
    const row = id * this.#stride;
    let hash = this.#wholes[row + PARKED] + Math.imul(this.#eraEndOf(id), 4099);
    for (let i = WHOLES; i < this.#stride; i++) {
      hash = Math.imul(hash, 0x9e3779b1);
      hash = (hash ^ (hash >>> 15)) + (this.#wholes[row + i] >> this.#space.shift);
    }
    return (Math.imul(hash, 0x85ebca6b) >>> 8) & (this.#buckets.length - 1);
  }

  #link(id: number, bucket: number): void {
    this.#wholes[id * this.#stride + NEXT] = this.#buckets[bucket];
    this.#buckets[bucket] = id;
  }

  #grow(): void {
    const room = 2 * this.#count;
    if (room * (4 * this.#stride + 8 * this.#tickStride + 4) > PROOF_MEMORY.boardBytes)
      throw new OverBudget();
    this.#wholes = grown(this.#wholes, room * this.#stride);
    this.#ticks = grown(this.#ticks, room * this.#tickStride);
    this.#buckets = new Int32Array(room);
    for (let id = 1; id < this.#count; id++) {
      const isLinked = this.#wholes[id * this.#stride + NEXT] >= 0 && !this.isBeaten(id);
      if ((id & 1023) === 0) this.work.spend(256);
      if (isLinked) this.#link(id, this.#bucketOf(id));
    }
  }
}
