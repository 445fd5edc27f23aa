/**
 * Local guidance (Arita and Okumura, 2026). Each mover plans a few ticks ahead, paying for every
 * collision with the others' plans, and the first move of that plan is advice to PIBT. The plans
 * are kept and mended from tick to tick, so the movers settle who gives way before they meet.
 *
 * A move costs its regret: 0 for the best one that the guide knows, a tick for waiting, and the
 * rest in proportion. That is A* written in reduced costs, and works in any guide's unit.
 */
import { exitsOf } from '../../space/distances.js';
import { firstDirection, opposite } from '../../model/grid/directions.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import { type Guide, NONE, WAIT, withWait } from './guide.js';
import { isOpen, type PibtSetup } from './pibt.js';

/** On a larger grid the tables of states would take more than 300 MB. */
export const MOST_CELLS_FOR_LOCAL_GUIDANCE = 2 ** 20;

const TICK = 4;
const COLLISION = 2 * TICK;

export interface GuidanceStyle {
  /** Ticks to look ahead, at most 31. */
  readonly window: number;
  /** Whether movers remain on their goals. If not, a plan ends there. */
  readonly parks: boolean;
}

export class LocalGuidance {
  /** By mover: the first move of its plan. */
  readonly advice: Int8Array;

  readonly #setup: PibtSetup;
  readonly #guide: Guide;
  readonly #style: GuidanceStyle;
  readonly #exits: Uint8Array;
  readonly #offsets: Int32Array;
  /** A state is a cell and, in its low bits, a slot for the tick. The slots go round. */
  readonly #slotBits: number;
  readonly #slotMask: number;
  /** By mover and slot: the planned move. The plan starts on `#origins`, at the slot `#now`. */
  readonly #moves: Int8Array;
  readonly #origins: Int32Array;
  readonly #lengths: Uint8Array;
  /** By state: the plans that hold it, and the directions in which they leave it. */
  readonly #visits: Uint8Array;
  readonly #leaving: Uint8Array;
  /** By state, above `#floor` if this search has seen it: the lower its cost, the higher. */
  readonly #seen: Int32Array;
  readonly #cameBy: Int8Array;
  readonly #queue = new WheelQueue();
  readonly #distances = new Int32Array(9);
  #floor = 0;
  #now = 0;
  #states = 0;

  constructor(setup: PibtSetup, style: GuidanceStyle) {
    const { graph, goals } = setup;
    this.#slotBits = 32 - Math.clz32(style.window);
    this.#slotMask = (1 << this.#slotBits) - 1;
    const states = graph.walls.length << this.#slotBits;
    this.advice = new Int8Array(goals.length).fill(NONE);
    this.#setup = setup;
    this.#guide = setup.guide;
    this.#style = style;
    this.#exits = exitsOf(graph);
    this.#offsets = withWait(graph.offsets);
    this.#moves = new Int8Array(goals.length << this.#slotBits);
    this.#origins = new Int32Array(goals.length);
    this.#lengths = new Uint8Array(goals.length);
    this.#visits = new Uint8Array(states);
    this.#leaving = new Uint8Array(states);
    this.#seen = new Int32Array(states);
    this.#cameBy = new Int8Array(states);
  }

  /** Moves the plans on by a tick. A mover that did not do as it planned loses its plan. */
  advance(cells: Int32Array): void {
    const slot = this.#now;
    for (let mover = 0; mover < cells.length; mover++) {
      if (this.#lengths[mover] === 0) continue;
      const origin = this.#origins[mover];
      const move = this.#moves[(mover << this.#slotBits) | slot];
      if (origin + this.#offsets[move] !== cells[mover]) {
        this.forget(mover);
        continue;
      }
      this.#book(origin, slot, move, -1);
      this.#origins[mover] = cells[mover];
      this.#lengths[mover]--;
    }
    this.#now = (slot + 1) & this.#slotMask;
  }

  forget(mover: number): void {
    this.#bookPlan(mover, -1);
    this.#lengths[mover] = 0;
  }

  /** Plans one mover anew, round the others. Returns the states that it took. */
  mend(mover: number, cell: number, tick: number): number {
    this.forget(mover);
    this.#states = 1;
    this.#origins[mover] = cell;
    let state = this.#search(mover, cell, tick);
    const length = (state - this.#now) & this.#slotMask;
    const base = mover << this.#slotBits;
    for (let step = length; step > 0; step--) {
      const move = this.#cameBy[state];
      const slot = (state - 1) & this.#slotMask;
      this.#moves[base | slot] = move;
      state = (((state >> this.#slotBits) - this.#offsets[move]) << this.#slotBits) | slot;
    }
    this.#lengths[mover] = length;
    this.#bookPlan(mover, 1);
    this.advice[mover] = length > 0 ? this.#moves[base | this.#now] : NONE;
    return this.#states;
  }

  /** Plans for a mover to stay where it is. */
  stand(mover: number, cell: number): void {
    this.forget(mover);
    this.#moves.fill(WAIT, mover << this.#slotBits, (mover + 1) << this.#slotBits);
    this.#origins[mover] = cell;
    this.#lengths[mover] = this.#style.window;
    this.#bookPlan(mover, 1);
    this.advice[mover] = WAIT;
  }

  #bookPlan(mover: number, change: number): void {
    let cell = this.#origins[mover];
    for (let step = 0; step < this.#lengths[mover]; step++) {
      const slot = (this.#now + step) & this.#slotMask;
      cell = this.#book(cell, slot, this.#moves[(mover << this.#slotBits) | slot], change);
    }
  }

  /** Adds or takes back one move, and returns the cell that it leads to. */
  #book(cell: number, slot: number, move: number, change: number): number {
    const next = cell + this.#offsets[move];
    this.#leaving[(cell << this.#slotBits) | slot] ^= 1 << move;
    this.#visits[(next << this.#slotBits) | ((slot + 1) & this.#slotMask)] += change;
    return next;
  }

  /** Returns the state in which the cheapest plan ends. */
  #search(mover: number, origin: number, tick: number): number {
    const guide = this.#guide;
    const { timetable, goals, random } = this.#setup;
    const { window, parks } = this.#style;
    const queue = this.#queue;
    const seen = this.#seen;
    const offsets = this.#offsets;
    const distances = this.#distances;
    const goal = goals[mover];
    const ceiling = this.#nextCeiling();
    const start = (origin << this.#slotBits) | this.#now;
    const turn = random.below(8);
    seen[start] = ceiling;
    queue.reset(0);
    queue.push(0, start);
    while (queue.size > 0) {
      const state = queue.pop();
      const cost = queue.key;
      if (seen[state] !== ceiling - cost) continue;
      const cell = state >> this.#slotBits;
      const slot = state & this.#slotMask;
      const depth = (slot - this.#now) & this.#slotMask;
      if (depth === window || (cell === goal && !parks)) return state;
      this.#states++;

      const exits = this.#exits[cell];
      const here = guide.distance(mover, cell);
      let least = here;
      for (let left = exits; left !== 0; left &= left - 1) {
        const move = firstDirection(left);
        distances[move] = guide.distance(mover, cell + offsets[move]);
        least = Math.min(least, distances[move]);
      }
      // The guide knows no more from here.
      if (least === here && cell !== goal) return state;

      const nextSlot = (slot + 1) & this.#slotMask;
      const moves = (((exits >> turn) | (exits << (8 - turn))) & 0xff) | (1 << WAIT);
      for (let left = moves; left !== 0; left &= left - 1) {
        const turnedMove = firstDirection(left);
        const move = turnedMove === WAIT ? WAIT : (turnedMove + turn) & 7;
        const next = cell + offsets[move];
        const nextState = (next << this.#slotBits) | nextSlot;
        let nextCost = cost;
        let others = this.#visits[nextState];
        if (move === WAIT) {
          if (least < here) nextCost += TICK;
        } else {
          if (distances[move] >= guide.far) continue;
          const loss = distances[move] - least;
          if (least === here) nextCost += 2 * TICK;
          else if (loss > 0)
            nextCost += Math.min(3 * TICK, Math.ceil((TICK * loss) / (here - least)));
          others += (this.#leaving[(next << this.#slotBits) | slot] >> opposite(move)) & 1;
        }
        if (others > 0) nextCost += COLLISION;
        if (seen[nextState] >= ceiling - nextCost) continue;
        if (timetable && !isOpen(timetable, cell, move, next, tick + depth)) continue;
        seen[nextState] = ceiling - nextCost;
        this.#cameBy[nextState] = move;
        queue.push(nextCost, nextState);
      }
    }
    return start;
  }

  /** Each search writes above all that the last one wrote, so nothing has to be cleared. */
  #nextCeiling(): number {
    const span = 1 << 12;
    if (this.#floor > 2 ** 30 - 2 * span) {
      this.#seen.fill(0);
      this.#floor = 0;
    }
    return (this.#floor += span);
  }
}
