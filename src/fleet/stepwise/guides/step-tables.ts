/**
 * Leads along shortest paths. A mover's table is a flood from its goal that stops just past the
 * mover, and goes on only if the mover is pushed back, so on average half of it is never made.
 *
 * This flood is a twin of `distancesTo`. It can pause, it writes two bytes a free cell and clears
 * none. With it a first plan on a large map takes about a third of the time.
 */
import type { Budget } from '../../../search/budget.js';
import { GUIDES, WORK } from '../../tuning.js';
import type { Floor, StepLists } from '../floor.js';
import { AT_GOAL, EVERY_BIT, type Guide, nearnessOf, tableOf } from './guide.js';

const NO_SPOTS = new Int32Array(0);
/** With fewer spots than this in all tables, the floods are over before packing would pay. */
const WORTH_PACKING = 2 ** 12;

/** The spots that a flood reached last are in `queue` from `head` to `tail`. The next get `nearness`. */
interface Front {
  readonly table: Uint16Array;
  readonly queue: Int32Array;
  readonly head: number;
  readonly tail: number;
  readonly nearness: number;
}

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
  readonly #sides: Int32Array | undefined;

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
    this.#sides = goals.length * size > WORTH_PACKING ? packedSides(floor) : undefined;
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
    const { entries } = this.floor;
    const sides = this.#sides;
    const table = tableOf(this, mover);
    const queue = this.#queue;
    let level = this.#levels[mover];
    let tail = this.#fronts[mover].length;
    queue.set(this.#fronts[mover]);
    if (level === AT_GOAL) table[(queue[tail++] = this.goals[mover])] = AT_GOAL;
    // A step that cannot be undone may lead any distance away, so then the whole table is needed.
    const beyond = entries === this.floor.exits ? margin : AT_GOAL;
    let head = 0;
    while (head < tail && level > 1 && table[aim] < level + beyond) {
      const front = { table, queue, head, tail, nearness: --level };
      head = tail;
      tail = sides ? advanceBySides(front, sides) : advance(front, entries);
    }
    if (head < tail && level === 1) this.hasOverflowed = true;
    const isOver = head === tail || level === 1;
    this.#fronts[mover] = isOver ? NO_SPOTS : queue.slice(head, tail);
    this.#levels[mover] = isOver ? 0 : level;
    this.budget.take(1 + Math.ceil(head * WORK.floodedSpot));
  }
}

/** Takes a flood one step further, and returns the queue's new tail. */
function advance(
  { table, queue, head, tail, nearness }: Front,
  { first, ends }: StepLists,
): number {
  for (const last = tail; head < last; head++) {
    const spot = queue[head];
    for (let step = first[spot], end = first[spot + 1]; step < end; step++) {
      if (table[ends[step]] === 0) table[(queue[tail++] = ends[step])] = nearness;
    }
  }
  return tail;
}

/** The same, spelt out for four sides, in two thirds of the time. */
function advanceBySides({ table, queue, head, tail, nearness }: Front, sides: Int32Array): number {
  for (const last = tail; head < last; head++) {
    const spot = queue[head];
    const one = sides[2 * spot];
    const other = sides[2 * spot + 1];
    const a = spot + upperHalf(one);
    const b = spot + lowerHalf(one);
    const c = spot + upperHalf(other);
    const d = spot + lowerHalf(other);
    if (table[a] === 0) table[(queue[tail++] = a)] = nearness;
    if (table[b] === 0) table[(queue[tail++] = b)] = nearness;
    if (table[c] === 0) table[(queue[tail++] = c)] = nearness;
    if (table[d] === 0) table[(queue[tail++] = d)] = nearness;
  }
  return tail;
}

const upperHalf = (word: number): number => word >> 16;
const lowerHalf = (word: number): number => (word << 16) >> 16;

/**
 * For each spot and side, in sixteen bits: what to add to get the spot there, or 0 if no step comes
 * from it. Absent if there are other steps, or one does not fit.
 */
function packedSides({ graph, size, entries }: Floor): Int32Array | undefined {
  if (graph.diagonals !== 'never' || graph.links.length > 0) return undefined;
  const { first, ends, ways } = entries;
  const halves = new Int16Array(4 * size);
  for (let spot = 1; spot < size; spot++) {
    for (let step = first[spot]; step < first[spot + 1]; step++) {
      const offset = ends[step] - spot;
      if (offset !== lowerHalf(offset)) return undefined;
      halves[4 * spot + (ways[step] >> 1)] = offset;
    }
  }
  return new Int32Array(halves.buffer);
}
