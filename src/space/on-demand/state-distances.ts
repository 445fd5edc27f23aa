/**
 * Ticks to the nearest goal over any space, found only as far as they are asked for: an A* from the
 * goals toward the start that is resumed on demand. `ticksTo` would pay for the whole grid.
 *
 * It is guided by the steps from the start on an empty grid, capped at the soonest that the mover
 * could come out of any link. No step or link changes that by more than it takes, so a teleporter
 * cannot mislead it, and a state's distance is final when it leaves the queue.
 */
import type { Cell } from '../../model/grid/types.js';
import type { Budget } from '../../search/budget.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import { type Space, Steps } from '../space.js';

/** No step counts for more than lets a way through every state fit in 31 bits. */
export const slowestStep = (stateCount: number): number => Math.floor(2 ** 30 / stateCount);

/** At the clock and the signal. */
export const STATES_BETWEEN_LOOKS = 2 ** 16;

export class StateDistances {
  /** By state: the distance plus 1; negated while it may still fall; 0 if there is none yet. */
  #found = new Int32Array(0);
  #touched = new Int32Array(0);
  readonly #queue = new WheelQueue();
  readonly #steps = new Steps();
  #touchedCount = 0;
  #space!: Space;
  #budget!: Budget;
  #nextLook = 0;
  #slowest = 0;
  #hasDiagonals = false;
  #startX = 0;
  #startY = 0;
  #cap = 0;

  /** Call `clear` before the next use. */
  begin(space: Space, start: Cell, goals: readonly number[], budget: Budget): void {
    const { graph, stateCount } = space;
    if (this.#found.length < stateCount) {
      this.#found = new Int32Array(stateCount);
      this.#touched = new Int32Array(stateCount);
    }
    this.#space = space;
    this.#budget = budget;
    this.#nextLook = STATES_BETWEEN_LOOKS;
    this.#slowest = slowestStep(stateCount);
    this.#hasDiagonals = graph.diagonals !== 'never';
    this.#startX = start.x;
    this.#startY = start.y;
    this.#cap = graph.width + graph.height;
    for (const { from, cost } of graph.links)
      this.#cap = Math.min(this.#cap, this.#fromStart(from) + Math.min(cost, this.#slowest)) | 0;
    this.#queue.reset(0);
    for (const goal of goals) {
      for (let state = space.stateOf(goal, 0); space.cellOf(state) === goal; state++)
        this.#offer(state, 1);
    }
  }

  /** -1 if no goal can be reached, or the budget has ended. */
  at(x: number, y: number, facing: number): number {
    const state = this.#space.stateOf(y * this.#space.graph.width + x, facing);
    while (this.#found[state] <= 0 && this.#queue.size > 0) this.#expand(this.#queue.pop());
    return Math.max(this.#found[state], 0) - 1;
  }

  beside(x: number, y: number, facing: number): number {
    return this.at(x, y, facing);
  }

  clear(): void {
    while (this.#touchedCount > 0) this.#found[this.#touched[--this.#touchedCount]] = 0;
  }

  #fromStart(cell: number): number {
    const { width } = this.#space.graph;
    const y = (cell / width) | 0;
    const across = Math.abs(cell - y * width - this.#startX);
    const along = Math.abs(y - this.#startY);
    return Math.min(this.#cap, this.#hasDiagonals ? Math.max(across, along) : across + along);
  }

  #expand(state: number): void {
    if (this.#found[state] > 0) return;
    const known = (this.#found[state] *= -1);
    const steps = this.#steps;
    this.#space.stepsInto(state, 1, steps);
    for (let i = 0; i < steps.count; i++) {
      if (this.#found[steps.states[i]] > 0) continue;
      this.#offer(steps.states[i], (known + Math.min(steps.ticks[i], this.#slowest)) | 0);
    }
    if (this.#touchedCount < this.#nextLook) return;
    this.#nextLook += STATES_BETWEEN_LOOKS;
    if (!this.#budget.inTime()) this.#queue.reset(0);
  }

  #offer(state: number, distancePlusOne: number): void {
    const held = this.#found[state];
    if (held === 0) this.#touched[this.#touchedCount++] = state;
    else if (-held <= distancePlusOne) return;
    this.#found[state] = -distancePlusOne;
    this.#queue.push(distancePlusOne + this.#fromStart(this.#space.cellOf(state)), state);
  }
}
