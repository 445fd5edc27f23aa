/**
 * Earliest arrivals when cells only ever open, with side steps of one tick.
 *
 * A cell is entered at max(neighbour's arrival + 1, its opening tick). A mover that may not wait
 * passes time by stepping back and forth, two ticks at a go, so for it the opening tick is rounded
 * up to the cell's parity. Cells are taken in order of arrival, so the first offer that a cell gets
 * is its best: each is queued once, for the next tick if it is open, and in a calendar if not.
 */
import { EAST, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { Calendar } from './calendar.js';
import { type GateMap, FAR, GOAL, type Trip } from './gates.js';

const CLOCK_EVERY = 2 ** 12;
const PROGRESS_EVERY = 2 ** 18;

export interface SweepQuery extends Trip {
  /** Distinct free spots other than the start. With none, the sweep goes on to the deadline. */
  readonly goals: readonly number[];
  readonly deadline: number;
  readonly budget: Budget | undefined;
}

export class Sweep {
  /** The spots entered so far, in order of arrival. */
  readonly entered: Int32Array;
  enteredCount = 0;
  /** The goal that is reached first, and when; Infinity if none is. */
  goal = 0;
  arrival = Infinity;

  readonly #calendar: Calendar;
  #map!: GateMap;
  #goalsLeft = 0;
  /** 1 if ticks are rounded to a cell's parity, else 0. */
  #rounding = 0;
  /** The parity of tick + x + y, which a mover that never waits keeps. */
  #parity = 0;

  constructor(cellCount: number) {
    this.entered = new Int32Array(cellCount);
    this.#calendar = new Calendar(cellCount);
  }

  /** False if it went over its budget. Call `finish` before the next run. */
  run(map: GateMap, query: SweepQuery): boolean {
    const { gates, stride } = map;
    const { deadline, budget } = query;
    const entered = this.entered;
    const calendar = this.#calendar;
    this.#begin(map, query);
    let checkpoint = 0;
    let nextReport = PROGRESS_EVERY;
    let head = 0;
    // The cells from `head` on were entered at `tick`.
    for (let tick = query.startTime; ;) {
      const next = tick + 1;
      if (this.arrival <= next || this.#goalsLeft === 0 || next > deadline) return true;
      if (budget && this.enteredCount > checkpoint) {
        const done = this.enteredCount;
        if (!budget.hold(done)) return false;
        checkpoint = Math.min(budget.maxStates, done + CLOCK_EVERY);
        if (done > nextReport) {
          budget.report({ phase: 'searching', done, total: map.cellCount });
          nextReport = done + PROGRESS_EVERY;
        }
      }
      const openGate = Math.min(next + 1, FAR - 1) | 0;
      for (const end = this.enteredCount; head < end; head++) {
        const spot = entered[head];
        this.#offer(gates, spot + 1, EAST, openGate, next);
        this.#offer(gates, spot - 1, WEST, openGate, next);
        this.#offer(gates, spot + stride, SOUTH, openGate, next);
        this.#offer(gates, spot - stride, NORTH, openGate, next);
      }
      tick = head < this.enteredCount ? next : calendar.nextDue();
      if (tick === Infinity || tick > deadline) return true;
      this.enteredCount = calendar.release(tick, entered, this.enteredCount, this);
    }
  }

  /** The first tick at which the mover could be on a spot, were it next to it in time. */
  dueAt(spot: number): number {
    const { stride, openingAt } = this.#map;
    const row = (spot / stride) | 0;
    const x = spot - row * stride;
    const opening = openingAt(x, row - 1);
    // `|` keeps the low 32 bits of any safe whole number, and with them its parity.
    return opening + (((opening | 0) ^ x ^ row ^ this.#parity) & this.#rounding);
  }

  /** Readies another run. Lists in `entered` the spots that were reached, and returns how many. */
  finish(): number {
    return this.#calendar.drain(this.entered, this.enteredCount);
  }

  #begin(map: GateMap, { start, startTime, wait, goals }: SweepQuery): void {
    const row = (start / map.stride) | 0;
    this.#map = map;
    this.#goalsLeft = goals.length > 0 ? goals.length : -1;
    for (const goal of goals) map.gates[goal] |= GOAL;
    this.#rounding = wait ? 0 : 1;
    this.#parity = ((startTime | 0) ^ (start - row * map.stride) ^ row) & 1;
    this.#calendar.begin(map.gates, map.cellCount, startTime, map.latest + 1);
    this.arrival = Infinity;
    this.entered[0] = start;
    this.enteredCount = 1;
    map.gates[start] = ~0;
  }

  #offer(gates: Int32Array, spot: number, step: number, openGate: number, tick: number): void {
    const gate = gates[spot];
    if (gate <= 0) return;
    if (gate <= openGate) {
      gates[spot] = ~step;
      this.entered[this.enteredCount++] = spot;
    } else if (gate < FAR) {
      const opening = gate - 1;
      this.#calendar.add(spot, step, opening + ((opening ^ tick) & this.#rounding));
    } else {
      this.#offerGoalOrFar(spot, step, tick);
    }
  }

  #offerGoalOrFar(spot: number, step: number, tick: number): void {
    const { gates } = this.#map;
    const arrival = Math.max(tick, this.dueAt(spot));
    if (gates[spot] & GOAL) {
      this.#goalsLeft--;
      if (arrival < this.arrival) this.goal = spot;
      this.arrival = Math.min(this.arrival, arrival);
    }
    if (arrival > tick) {
      this.#calendar.add(spot, step, arrival);
    } else {
      gates[spot] = ~step;
      this.entered[this.enteredCount++] = spot;
    }
  }
}
