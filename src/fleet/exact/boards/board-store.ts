/**
 * The boards that a search has reached. A board is where each mover stands, and who has parked.
 * While nothing changes everyone can wait, so a visit is of no use if an earlier one in the same
 * era would cost no more after waiting. Thus a wait of 10^12 ticks is one step.
 */
import { grown } from '../../../search/grown.js';
import { OverBudget } from '../../../search/over-budget.js';
import type { Work } from '../work.js';

const MOST_BYTES = 100e6;

/** A board at a tick. */
export interface Visit {
  readonly cells: Int32Array;
  /** A bit for each mover that will not move again. */
  parked: number;
  tick: number;
  /** The folded tick, and the end of its era. */
  phase: number;
  eraEnd: number;
  /** The cost so far, and what each further tick adds to it. */
  cost: number;
  rate: number;
  parent: number;
}

// Each visit is a row of whole numbers, followed by its cells, and a row of ticks.
const [PARKED, RATE, PARENT, NEXT, IS_BEATEN, WHOLES] = [0, 1, 2, 3, 4, 5];
const [TICK, PHASE, ERA_END, COST, TICKS] = [0, 1, 2, 3, 4];

export class BoardStore {
  /** Visits are numbered from 1. */
  #count = 1;
  #wholes: Int32Array;
  #ticks = new Float64Array(64 * TICKS);
  #buckets = new Int32Array(64);
  readonly #stride: number;

  constructor(
    movers: number,
    readonly work: Work,
  ) {
    this.#stride = WHOLES + movers;
    this.#wholes = new Int32Array(64 * this.#stride);
  }

  isBeaten(id: number): boolean {
    return this.#wholes[id * this.#stride + IS_BEATEN] === 1;
  }

  read(id: number, into: Visit): Visit {
    const row = id * this.#stride;
    for (let i = 0; i < into.cells.length; i++) into.cells[i] = this.#wholes[row + WHOLES + i];
    into.parked = this.#wholes[row + PARKED];
    into.rate = this.#wholes[row + RATE];
    into.parent = this.#wholes[row + PARENT];
    into.tick = this.#ticks[id * TICKS + TICK];
    into.phase = this.#ticks[id * TICKS + PHASE];
    into.eraEnd = this.#ticks[id * TICKS + ERA_END];
    into.cost = this.#ticks[id * TICKS + COST];
    return into;
  }

  /** The visit's number, or 0 if a known one is as good. A mere wait is always taken. */
  add(visit: Visit, isWait: boolean): number {
    if (this.#count === this.#buckets.length) this.#grow();
    const wholes = this.#wholes;
    const ticks = this.#ticks;
    const id = this.#count;
    const row = id * this.#stride;
    for (let i = 0; i < visit.cells.length; i++) wholes[row + WHOLES + i] = visit.cells[i];
    wholes[row + PARKED] = visit.parked;
    wholes[row + RATE] = visit.rate;
    wholes[row + PARENT] = visit.parent;
    wholes[row + NEXT] = -1;
    ticks[id * TICKS + TICK] = visit.tick;
    ticks[id * TICKS + PHASE] = visit.phase;
    ticks[id * TICKS + ERA_END] = visit.eraEnd;
    ticks[id * TICKS + COST] = visit.cost;
    if (isWait) return this.#count++;

    const bucket = this.#bucketOf(id);
    for (let old = this.#buckets[bucket]; old !== 0; old = wholes[old * this.#stride + NEXT]) {
      if (!this.#areAlike(old, id)) continue;
      const later = visit.eraEnd === Infinity ? 0 : visit.phase - ticks[old * TICKS + PHASE];
      const dearer = visit.cost - ticks[old * TICKS + COST] - later * visit.rate;
      if (later >= 0 && dearer >= 0) return 0;
      if (later <= 0 && dearer <= 0) wholes[old * this.#stride + IS_BEATEN] = 1;
    }
    this.#link(id, bucket);
    return this.#count++;
  }

  #areAlike(a: number, b: number): boolean {
    const wholes = this.#wholes;
    const rowA = a * this.#stride;
    const rowB = b * this.#stride;
    for (let i = WHOLES; i < this.#stride; i++) {
      if (wholes[rowA + i] !== wholes[rowB + i]) return false;
    }
    return (
      wholes[rowA + PARKED] === wholes[rowB + PARKED] &&
      this.#ticks[a * TICKS + ERA_END] === this.#ticks[b * TICKS + ERA_END]
    );
  }

  #bucketOf(id: number): number {
    const row = id * this.#stride;
    let hash = this.#wholes[row + PARKED] + Math.imul(this.#ticks[id * TICKS + ERA_END], 4099);
    for (let i = WHOLES; i < this.#stride; i++) {
      hash = Math.imul(hash, 0x9e3779b1);
      hash = (hash ^ (hash >>> 15)) + this.#wholes[row + i];
    }
    return (Math.imul(hash, 0x85ebca6b) >>> 8) & (this.#buckets.length - 1);
  }

  #link(id: number, bucket: number): void {
    this.#wholes[id * this.#stride + NEXT] = this.#buckets[bucket];
    this.#buckets[bucket] = id;
  }

  #grow(): void {
    const room = 2 * this.#count;
    if (room * (4 * this.#stride + 8 * TICKS + 4) > MOST_BYTES) throw new OverBudget();
    this.#wholes = grown(this.#wholes, room * this.#stride);
    this.#ticks = grown(this.#ticks, room * TICKS);
    this.#buckets = new Int32Array(room);
    for (let id = 1; id < this.#count; id++) {
      const isLinked = this.#wholes[id * this.#stride + NEXT] >= 0 && !this.isBeaten(id);
      if ((id & 1023) === 0) this.work.spend(256);
      if (isLinked) this.#link(id, this.#bucketOf(id));
    }
  }
}
