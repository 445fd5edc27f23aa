/**
 * Leads along shortest paths. A mover's table is a flood from its goal that stops just past the
 * mover, and goes on only if the mover is pushed back, so on average half of it is never made.
 *
 * This flood is a twin of `distancesTo`. It can pause, it writes two bytes a free cell and clears
 * none, and for a first plan on a large map it takes a sixth of the time.
 */
import type { Budget } from '../../../search/budget.js';
import { GUIDES, WORK } from '../../tuning.js';
import type { Floor } from '../floor.js';
import { AT_GOAL, EVERY_BIT, type Guide, nearnessOf, tableOf } from './guide.js';

const NO_SPOTS = new Int32Array(0);

export class StepTables implements Guide {
  readonly mask = EVERY_BIT;
  readonly tables: Uint16Array;
  readonly stride: number;
  /** Set once a flood has run out of numbers. A 0 then no longer shows that there is no way. */
  hasOverflowed = false;

  /** By mover: the spots that its flood reached last, and their nearness; 0 once it is over. */
  readonly #fronts: Int32Array[];
  readonly #levels: Int32Array;
  readonly #queue: Int32Array;

  constructor(
    readonly floor: Floor,
    readonly goals: Int32Array,
    private readonly budget: Budget,
  ) {
    const { size } = floor;
    this.tables = new Uint16Array(size * goals.length);
    this.stride = size;
    this.#fronts = Array.from(goals, () => NO_SPOTS);
    this.#levels = new Int32Array(goals.length).fill(AT_GOAL);
    this.#queue = new Int32Array(size + 1);
  }

  /** The fewest steps from a spot to the mover's goal; Infinity if there is no way. */
  stepsFrom(mover: number, spot: number): number {
    if (!this.#knowsRound(mover, spot)) this.#flood(mover, spot, 2 * GUIDES.margin);
    const nearness = nearnessOf(this, mover, spot);
    return nearness === 0 ? Infinity : AT_GOAL - nearness;
  }

  stepsLeft(mover: number, spot: number): number {
    return AT_GOAL - nearnessOf(this, mover, spot);
  }

  *follow(spots: Int32Array): Generator<void, boolean, void> {
    for (let mover = this.#firstLost(spots, 0); mover < spots.length;) {
      if (this.stepsFrom(mover, spots[mover]) === Infinity) return false;
      yield;
      mover = this.#firstLost(spots, mover + 1);
    }
    return true;
  }

  /** Makes the mover's table hold every spot up to `margin` steps further off than this one. */
  widen(mover: number, spot: number, margin: number): void {
    const level = this.#levels[mover];
    if (level > 0 && nearnessOf(this, mover, spot) < level + margin)
      this.#flood(mover, spot, margin);
  }

  /** The spots that are not in the mover's table are at least this far from its goal. */
  stepsBeyond(mover: number): number {
    const level = this.#levels[mover];
    return level === 0 && !this.hasOverflowed ? Infinity : AT_GOAL + 1 - Math.max(level, 1);
  }

  #firstLost(spots: Int32Array, mover: number): number {
    while (mover < spots.length && this.#knowsRound(mover, spots[mover])) mover++;
    return mover;
  }

  #knowsRound(mover: number, spot: number): boolean {
    const level = this.#levels[mover];
    return nearnessOf(this, mover, spot) > (level === 0 ? 0 : level + GUIDES.margin);
  }

  #flood(mover: number, aim: number, margin: number): void {
    const { first, ends } = this.floor.entries;
    const table = tableOf(this, mover);
    const queue = this.#queue;
    let level = this.#levels[mover];
    let tail = this.#fronts[mover].length;
    queue.set(this.#fronts[mover]);
    if (level === AT_GOAL) table[(queue[tail++] = this.goals[mover])] = AT_GOAL;
    // A step that cannot be undone may lead any distance away, so then the whole table is needed.
    const beyond = this.floor.entries === this.floor.exits ? margin : AT_GOAL;
    let head = 0;
    while (head < tail && level > 1 && table[aim] < level + beyond) {
      level--;
      for (const levelEnd = tail; head < levelEnd; head++) {
        const spot = queue[head];
        for (let step = first[spot], end = first[spot + 1]; step < end; step++) {
          const before = ends[step];
          if (table[before] === 0) table[(queue[tail++] = before)] = level;
        }
      }
    }
    if (head < tail && level === 1) this.hasOverflowed = true;
    const isOver = head === tail || level === 1;
    this.#fronts[mover] = isOver ? NO_SPOTS : queue.slice(head, tail);
    this.#levels[mover] = isOver ? 0 : level;
    this.budget.take(1 + Math.ceil(head * WORK.floodedSpot));
  }
}
