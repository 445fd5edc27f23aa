/**
 * A lower bound on the ticks to the nearest goal, for a turning mover on a plain grid. It is the twin
 * of `StateDistances`, kept as it makes such routes several times as fast.
 *
 * A best way never turns back, but at its start. So turning back is let go free, which leaves two
 * states for each cell: a mover lies along the row or along the column. As in `SideDistances`, the
 * search runs from the goals toward the start, a level at a time, and only as far as it is asked. A
 * step toward the start keeps the level, a step away adds 2, and a turn adds its ticks. So the states
 * in the order found are also the queue of steps away, and the queue of turns.
 */
import { cellAt, type GridData } from '../../model/grid/data.js';
import type { TimedMover } from '../../model/kinds/route.js';
import type { Budget } from '../../search/budget.js';
import type { Estimate } from '../../timed/interval-query.js';
import { spotOf } from '../opening/gates.js';
import { type DistanceMemory, distanceMemoryOf } from './side-distances.js';
import { slowestStep, STATES_BETWEEN_LOOKS } from './state-distances.js';

/** As for `SideDistances`, by state: twice the spot, plus 1 along the column. */
export function axisMemoryOf(grid: GridData): DistanceMemory {
  const bySpot = distanceMemoryOf(grid);
  const found = new Int32Array(2 * bySpot.found.length);
  for (let state = 0; state < found.length; state++) found[state] = bySpot.found[state >> 1];
  return { found, order: new Int32Array(2 * bySpot.order.length) };
}

export class AxisDistances implements Estimate {
  readonly #found: Int32Array;
  readonly #order: Int32Array;
  readonly #stride: number;
  readonly #startX: number;
  readonly #startRow: number;
  readonly #turnTicks: number;
  /** The goals that the search has yet to start from, the nearest last. */
  readonly #seeds: { spot: number; level: number }[];
  /** The levels so far that have states, and where in `order` each begins and the last ends. */
  readonly #levels: number[] = [];
  readonly #begins = [0];
  /** How many of those levels have taken their steps away, and how many their turns. */
  #stepped = 0;
  #turned = 0;
  #count = 0;
  readonly #budget: Budget;
  #nextLook = STATES_BETWEEN_LOOKS;

  constructor(
    mover: TimedMover,
    goals: readonly number[],
    { found, order }: DistanceMemory,
    budget: Budget,
  ) {
    const { width } = mover.grid.size;
    const start = cellAt(mover.start, width);
    this.#budget = budget;
    this.#found = found;
    this.#order = order;
    this.#stride = width + 1;
    this.#startX = start.x;
    this.#startRow = start.y + 1;
    this.#turnTicks = Math.min(mover.turnTicks, slowestStep(order.length)) | 0;
    this.#seeds = goals
      .map((cell) => {
        const { x, y } = cellAt(cell, width);
        return { spot: spotOf(cell, width), level: Math.abs(x - start.x) + Math.abs(y - start.y) };
      })
      .sort((a, b) => b.level - a.level);
  }

  at(x: number, y: number, facing: number): number {
    const state = 2 * ((y + 1) * this.#stride + x) + (facing & 1);
    while (this.#found[state] === 0 && this.#addLevel());
    return this.#found[state] - 1;
  }

  beside(x: number, y: number, facing: number): number {
    return this.at(x, y, facing);
  }

  /** Leaves the memory as it was. */
  clear(): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#count - 1; i >= 0; i--) found[order[i]] = 0;
  }

  /** False if there was nothing left to do, or no time. */
  #addLevel(): boolean {
    if (this.#count > this.#nextLook) {
      if (!this.#budget.inTime()) return false;
      this.#nextLook = this.#count + STATES_BETWEEN_LOOKS;
    }
    const levels = this.#levels;
    const seeds = this.#seeds;
    const afterStep = this.#stepped < levels.length ? levels[this.#stepped] + 2 : Infinity;
    const afterTurn =
      this.#turned < levels.length ? levels[this.#turned] + this.#turnTicks : Infinity;
    const level = Math.min(afterStep, afterTurn, seeds.at(-1)?.level ?? Infinity);
    if (level === Infinity) return false;
    while (seeds.at(-1)?.level === level) {
      const { spot } = seeds.pop()!;
      for (const state of [2 * spot, 2 * spot + 1])
        if (this.#found[state] === 0) this.#runTowardStart(state, 1);
    }
    if (level === afterTurn) this.#turn(this.#turned++);
    if (level === afterStep) this.#stepAway(this.#stepped++);
    if (this.#count > this.#begins[levels.length]) {
      levels.push(level);
      this.#begins.push(this.#count);
    }
    return true;
  }

  #turn(index: number): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#begins[index], end = this.#begins[index + 1]; i < end; i++) {
      const state = order[i];
      if (found[state ^ 1] === 0) this.#runTowardStart(state ^ 1, found[state] + this.#turnTicks);
    }
  }

  /** The step toward the start has been taken, and leads back to a state that has its distance. */
  #stepAway(index: number): void {
    const found = this.#found;
    const order = this.#order;
    const down = 2 * this.#stride;
    let count = this.#count;
    for (let i = this.#begins[index], end = this.#begins[index + 1]; i < end; i++) {
      const state = order[i];
      const step = state & 1 ? down : 2;
      const distance = found[state] + 1;
      if (found[state + step] === 0) found[(order[count++] = state + step)] = distance;
      if (found[state - step] === 0) found[(order[count++] = state - step)] = distance;
    }
    this.#count = count;
  }

  /** Gives a new state its distance, and so on along its line until that is level with the start. */
  #runTowardStart(first: number, distancePlusOne: number): void {
    const found = this.#found;
    const order = this.#order;
    const stride = this.#stride;
    const row = ((first >> 1) / stride) | 0;
    const gap = first & 1 ? this.#startRow - row : this.#startX - ((first >> 1) - row * stride);
    const length = first & 1 ? 2 * stride : 2;
    const step = gap > 0 ? length : -length;
    const last = distancePlusOne + Math.abs(gap);
    let count = this.#count;
    for (
      let state = first, distance = distancePlusOne;
      distance <= last && found[state] === 0;
      state += step
    )
      found[(order[count++] = state)] = distance++;
    this.#count = count;
  }
}
