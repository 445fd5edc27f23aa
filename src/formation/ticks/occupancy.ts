/**
 * Routes that never share a cell at a tick, filed by cell: a flow in the time-expanded grid whose
 * size follows the moves, not the ticks.
 *
 * Each cell has a sorted list of events, between two end marks. Arrivals and departures alternate,
 * so they cut the cell's time into spans that are in turn vacant and occupied; the span after an
 * event is named by that event's slot. Waiting is not written down and pieces have no names, so
 * adding and removing single moves is all it takes to reroute any number of pieces.
 */
import { grown } from '../../search/grown.js';
import type { Network } from '../moves/network.js';
import { directionOf, type Route, stepOf, tickOf } from '../routes.js';

/** In place of a direction, such as for a piece that was there from the start. */
export const NO_MOVE = 7;
const OCCUPIED = 8;
/** The opening mark is 0. */
const CLOSING_MARK = 2 ** 31 - 1;
/** A list of up to this many events grows at its end only. */
const SHORT_LIST = 16;

// An event is the first tick of the span that it opens, whether that is occupied, and the direction
// of the step. Where one piece follows another, the vacant span between them is empty.
const arrival = (tick: number, direction: number): number => (tick << 4) | OCCUPIED | direction;
const departure = (tick: number, direction: number): number => (tick << 4) | direction;

export function firstTickAfter(event: number): number {
  return event >> 4;
}

export function isArrival(event: number): boolean {
  return (event & OCCUPIED) !== 0;
}

export function headingOf(event: number): number {
  return event & 7;
}

export class Occupancy {
  /** All cells' lists. A list that outgrows its room moves to the end. */
  events = new Int32Array(1024);
  /** For each span, a number of the caller's. It moves with the span, and both halves of a split keep it. */
  tolls = new Int32Array(1024);
  /** Slots in use. Slot 0 is not, so that 0 can stand for a cell without a list. */
  size = 1;
  readonly #network: Network;
  readonly #firstSlot: Int32Array;
  /** For each cell, its events without the two marks. */
  readonly #count: Int32Array;
  /** For each cell, the spare slots on either side of its list. */
  readonly #roomBefore: Int32Array;
  readonly #roomAfter: Int32Array;

  constructor(network: Network, routes: Iterable<Route>) {
    this.#network = network;
    this.#firstSlot = new Int32Array(network.cells);
    this.#count = new Int32Array(network.cells);
    this.#roomBefore = new Int32Array(network.cells);
    this.#roomAfter = new Int32Array(network.cells);
    for (const route of routes) this.add(route);
  }

  /** The slot of the span in which `tick` lies. */
  spanAt(cell: number, tick: number): number {
    if (this.#firstSlot[cell] === 0) this.#makeRoom(cell, 0, 0);
    return this.#lastSlotUpTo(cell, arrival(tick, 7));
  }

  endsVacant(cell: number): boolean {
    return this.#count[cell] % 2 === 0;
  }

  add({ start, steps }: Route): void {
    this.addStart(start);
    let cell = start;
    for (const step of steps) {
      this.addMove(cell, tickOf(step), directionOf(step));
      cell += this.#network.offsets[directionOf(step)];
    }
  }

  remove({ start, steps }: Route): void {
    this.#remove(start, arrival(0, NO_MOVE));
    let cell = start;
    for (const step of steps) {
      this.removeMove(cell, tickOf(step), directionOf(step));
      cell += this.#network.offsets[directionOf(step)];
    }
  }

  addStart(cell: number, tick = 0): void {
    this.#insert(cell, arrival(tick, NO_MOVE));
  }

  addMove(from: number, tick: number, direction: number): void {
    this.#insert(from, departure(tick + 1, direction));
    this.#insert(from + this.#network.offsets[direction], arrival(tick + 1, direction));
  }

  removeMove(from: number, tick: number, direction: number): void {
    this.#remove(from, departure(tick + 1, direction));
    this.#remove(from + this.#network.offsets[direction], arrival(tick + 1, direction));
  }

  /** The route of the piece that starts on `start`. */
  routeFrom(start: number, startTick = 0): Route {
    const steps: number[] = [];
    for (let cell = start, tick = startTick; ;) {
      const leaving = this.events[this.spanAt(cell, tick) + 1];
      if (leaving === CLOSING_MARK) return { start, steps: Int32Array.from(steps) };
      tick = firstTickAfter(leaving);
      steps.push(stepOf(tick - 1, headingOf(leaving)));
      cell += this.#network.offsets[headingOf(leaving)];
    }
  }

  #lastSlotUpTo(cell: number, event: number): number {
    const { events } = this;
    let low = this.#firstSlot[cell];
    let high = low + this.#count[cell];
    // A queue that is filed backwards is always asked about its first few events.
    if (high > low + SHORT_LIST && events[low + 4] > event) high = low + 3;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (events[middle] <= event) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** It shifts the nearer end of the list, so a queue is as quick to file backwards as forwards. */
  #insert(cell: number, event: number): void {
    const count = this.#count[cell];
    const isEarly = count > SHORT_LIST && event < this.events[this.#firstSlot[cell] + (count >> 1)];
    if (isEarly && this.#roomBefore[cell] === 0) this.#makeRoom(cell, count, this.#roomAfter[cell]);
    if (!isEarly && this.#roomAfter[cell] === 0)
      this.#makeRoom(cell, this.#roomBefore[cell], count + 2);
    const { events, tolls } = this;
    let slot: number;
    if (isEarly) {
      this.#roomBefore[cell]--;
      for (slot = --this.#firstSlot[cell]; events[slot + 1] <= event; slot++) {
        events[slot] = events[slot + 1];
        tolls[slot] = tolls[slot + 1];
      }
    } else {
      this.#roomAfter[cell]--;
      for (slot = this.#firstSlot[cell] + count + 2; events[slot - 1] > event; slot--) {
        events[slot] = events[slot - 1];
        tolls[slot] = tolls[slot - 1];
      }
    }
    events[slot] = event;
    tolls[slot] = tolls[slot - 1];
    this.#count[cell]++;
  }

  #remove(cell: number, event: number): void {
    const slot = this.#lastSlotUpTo(cell, event);
    const end = this.#firstSlot[cell] + this.#count[cell]-- + 2;
    this.events.copyWithin(slot, slot + 1, end);
    this.tolls.copyWithin(slot, slot + 1, end);
    this.#roomAfter[cell]++;
  }

  #makeRoom(cell: number, before: number, after: number): void {
    const [from, to, count] = [this.#firstSlot[cell], this.size + before, this.#count[cell]];
    this.size = to + count + 2 + after;
    if (this.size > this.events.length) {
      this.events = grown(this.events, 2 * this.size);
      this.tolls = grown(this.tolls, 2 * this.size);
    }
    const { events, tolls } = this;
    // A cell without a list copies its opening mark from slot 0.
    for (let i = 0; i <= count; i++) {
      events[to + i] = events[from + i];
      tolls[to + i] = tolls[from + i];
    }
    events[to + count + 1] = CLOSING_MARK;
    this.#firstSlot[cell] = to;
    this.#roomBefore[cell] = before;
    this.#roomAfter[cell] = after;
  }
}
