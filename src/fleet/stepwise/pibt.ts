/**
 * One tick for a whole fleet, by priority inheritance with backtracking (PIBT: Okumura and others,
 * 2022). In order of priority each mover claims its best cell. Whoever stands there must then move
 * first, with the claimer's priority, and if it cannot the claimer tries its next best. Each mover
 * is decided once, so a tick is O(movers). Ties go to the cell that is in fewest neighbours' way
 * (hindrance: Okumura and Nagai, 2025).
 */
import { exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection } from '../../model/grid/directions.js';
import type { Timetable } from '../../timed/timetable.js';
import type { Random } from '../../search/random.js';
import { Corridors } from './corridors.js';
import { type Guide, NONE, WAIT, withWait } from './guide.js';

/** A longer chain of pushes counts as blocked, before it can overflow the call stack. */
const LONGEST_CHAIN = 1500;

// A move's rank is one integer: distance, then hindrance, then chance, then the move itself.
const DISTANCE_SHIFT = 15;
const HINDRANCE_SHIFT = 11;
const CHANCE_MASK = 0x7f0;
const LEVEL = 1 << 14;

export interface PibtSetup {
  readonly graph: Graph;
  readonly guide: Guide;
  /** By mover; `NONE` for one that is idle. */
  readonly goals: Int32Array;
  readonly random: Random;
  readonly timetable?: Timetable;
}

export class Pibt {
  /** Where each mover goes; `NONE` until that is decided. */
  readonly to: Int32Array;
  /** By cell: who stands there. Valid from `begin` to `end`. */
  readonly standing: Int32Array;
  /** By mover: a move to try before all others, or `NONE`. */
  advice: Int8Array | undefined = undefined;

  /** By cell: who will stand there after this tick. */
  readonly #claimed: Int32Array;
  readonly #exits: Uint8Array;
  readonly #offsets: Int32Array;
  readonly #guide: Guide;
  readonly #goals: Int32Array;
  readonly #random: Random;
  readonly #timetable: Timetable | undefined;
  readonly #corridors: Corridors;
  /** Nine ranks for each mover of the chain that is being pushed. */
  readonly #ranks: Int32Array;
  readonly #barred: number[] = [];
  #from: Int32Array = new Int32Array(0);
  #tick = 0;

  constructor({ graph, guide, goals, random, timetable }: PibtSetup) {
    this.to = new Int32Array(goals.length);
    this.standing = new Int32Array(graph.walls.length).fill(NONE);
    this.#claimed = this.standing.slice();
    this.#exits = exitsOf(graph);
    this.#offsets = withWait(graph.offsets);
    this.#guide = guide;
    this.#goals = goals;
    this.#random = random;
    this.#timetable = timetable;
    this.#corridors = new Corridors(graph, guide, goals, this.standing);
    this.#ranks = new Int32Array(9 * Math.min(goals.length + 1, LONGEST_CHAIN + 1));
  }

  /** Opens the step from `tick` to the next, for movers that stand on `from`. */
  begin(from: Int32Array, tick: number): void {
    this.#from = from;
    this.#tick = tick;
    this.to.fill(NONE);
    for (let mover = 0; mover < from.length; mover++) this.standing[from[mover]] = mover;
  }

  /** Leaves `to` as it is. */
  end(): void {
    const from = this.#from;
    for (let mover = 0; mover < from.length; mover++) {
      this.standing[from[mover]] = NONE;
      if (this.to[mover] !== NONE) this.#claimed[this.to[mover]] = NONE;
    }
    while (this.#barred.length > 0) this.#claimed[this.#barred.pop() as number] = NONE;
  }

  /** The moves that walls and time rules allow from a cell, as a set of directions and `WAIT`. */
  movesFrom(cell: number): number {
    let moves = this.#exits[cell] | (1 << WAIT);
    const timetable = this.#timetable;
    if (timetable === undefined) return moves;
    for (let left = moves; left !== 0; left &= left - 1) {
      const move = firstDirection(left);
      if (!isOpen(timetable, cell, move, cell + this.#offsets[move], this.#tick))
        moves ^= 1 << move;
    }
    return moves;
  }

  /** Fixes one of a mover's `movesFrom`, unless it collides with a move that is fixed already. */
  fix(mover: number, move: number): boolean {
    const cell = this.#from[mover];
    if (this.#collides(cell, move)) return false;
    this.#claim(mover, cell + this.#offsets[move]);
    return true;
  }

  /** As `fix`, by the cell to go to. It also fails if no move leads there. */
  fixTo(mover: number, cell: number): boolean {
    const from = this.#from[mover];
    for (let left = this.movesFrom(from); left !== 0; left &= left - 1) {
      const move = firstDirection(left);
      if (from + this.#offsets[move] === cell) return this.fix(mover, move);
    }
    return false;
  }

  /** Keeps everyone out of a cell that nobody has claimed. Its occupant must be fixed. */
  bar(cell: number): void {
    if (this.isClaimed(cell)) return;
    this.#claimed[cell] = this.to.length;
    this.#barred.push(cell);
  }

  isClaimed(cell: number): boolean {
    return this.#claimed[cell] !== NONE;
  }

  /**
   * Decides every mover that is not fixed. It fails only if one can neither stay nor leave, which
   * takes a time rule, or a fixed move onto its cell.
   */
  moveAll(order: Int32Array): boolean {
    const timetable = this.#timetable;
    if (timetable === undefined) return this.#moveInOrder(order);
    // Those who may not stay need the room most.
    const mustLeave = (mover: number): boolean =>
      !timetable.isFree(this.#from[mover], this.#tick + 1);
    return this.#moveInOrder(order.filter(mustLeave)) && this.#moveInOrder(order);
  }

  #moveInOrder(order: Int32Array): boolean {
    for (let i = 0; i < order.length; i++) {
      const mover = order[i];
      if (this.to[mover] !== NONE) continue;
      if (this.#isAtRest(mover)) this.#claim(mover, this.#from[mover]);
      else if (!this.#move(mover, 0)) return false;
    }
    return true;
  }

  /** Late in a plan most movers are, and they need no ranking of moves. */
  #isAtRest(mover: number): boolean {
    const cell = this.#from[mover];
    const goal = this.#goals[mover];
    if ((cell !== goal && goal !== NONE) || this.#timetable || this.isClaimed(cell)) return false;
    return this.advice === undefined || this.advice[mover] === WAIT;
  }

  #claim(mover: number, cell: number): void {
    this.to[mover] = cell;
    this.#claimed[cell] = mover;
  }

  #collides(cell: number, move: number): boolean {
    const offsets = this.#offsets;
    const next = cell + offsets[move];
    if (this.#claimed[next] !== NONE || this.#steps(next, cell)) return true;
    if ((move & 1) === 0) return false;
    const left = cell + offsets[move - 1];
    const right = cell + offsets[(move + 1) & 7];
    return this.#steps(left, right) || this.#steps(right, left);
  }

  #steps(from: number, to: number): boolean {
    const mover = this.standing[from];
    return mover !== NONE && from !== to && this.to[mover] === to;
  }

  #move(mover: number, depth: number): boolean {
    const cell = this.#from[mover];
    const offsets = this.#offsets;
    const ranks = this.#ranks;
    const first = 9 * depth;
    const end = this.#rankMoves(mover, first);

    const wanted = end > first ? cell + offsets[ranks[first] & 15] : cell;
    const partner = wanted === cell ? NONE : this.#corridors.partner(mover, cell, wanted, this.to);
    if (partner !== NONE) ranks.subarray(first, end).reverse();

    for (let i = first; i < end; i++) {
      const move = ranks[i] & 15;
      if (this.#collides(cell, move)) continue;
      const next = cell + offsets[move];
      const other = this.standing[next];
      const mustPush = other !== NONE && other !== mover && this.to[other] === NONE;
      if (mustPush && depth === LONGEST_CHAIN) continue;
      this.#claim(mover, next);
      if (mustPush && !this.#move(other, depth + 1)) continue;
      if (i === first && partner !== NONE) this.#pull(partner, cell);
      return true;
    }
    this.#claim(mover, cell);
    return false;
  }

  /** Has `partner` follow into a cell that was just left, if it can. */
  #pull(partner: number, cell: number): void {
    if (this.to[partner] !== NONE || this.#guide.distance(partner, cell) >= this.#guide.far) return;
    this.fixTo(partner, cell);
  }

  /** Writes the mover's moves into `#ranks`, best first, and returns where they end. */
  #rankMoves(mover: number, first: number): number {
    const guide = this.#guide;
    const ranks = this.#ranks;
    const cell = this.#from[mover];
    const here = guide.distance(mover, cell);
    const advised = this.advice === undefined ? NONE : this.advice[mover];
    let chance = this.#random.bits();
    let end = first;
    for (let left = this.movesFrom(cell); left !== 0; left &= left - 1) {
      const move = firstDirection(left);
      const distance = guide.distance(mover, cell + this.#offsets[move]);
      if (distance >= guide.far && move !== WAIT) continue;
      const level = move === advised ? 0 : LEVEL + clip(distance - here);
      chance = Math.imul(chance, 0x2c1b3c6d) >>> 2;
      ranks[end++] = (level << DISTANCE_SHIFT) | ((chance >> 19) & CHANCE_MASK) | move;
    }
    this.#addHindrance(cell, first, end);
    for (let i = first + 1; i < end; i++) {
      const rank = ranks[i];
      let hole = i;
      for (; hole > first && ranks[hole - 1] > rank; hole--) ranks[hole] = ranks[hole - 1];
      ranks[hole] = rank;
    }
    return end;
  }

  /** Counts against each move the neighbours whose way it takes, or whom it drives from a goal. */
  #addHindrance(cell: number, first: number, end: number): void {
    const guide = this.#guide;
    const offsets = this.#offsets;
    const ranks = this.#ranks;
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const beside = cell + offsets[firstDirection(left)];
      const other = this.standing[beside];
      if (other === NONE) continue;
      const theirs = guide.distance(other, beside);
      for (let i = first; i < end; i++) {
        const next = cell + offsets[ranks[i] & 15];
        const hinders = theirs === 0 ? next === beside : guide.distance(other, next) < theirs;
        if (hinders) ranks[i] += 1 << HINDRANCE_SHIFT;
      }
    }
  }
}

/** Whether the time rules allow a move that sets off at `tick`. */
export function isOpen(
  timetable: Timetable,
  cell: number,
  move: number,
  next: number,
  tick: number,
): boolean {
  if (!timetable.isFree(next, tick + 1)) return false;
  return move === WAIT || !timetable.isCrossed(cell, move, tick);
}

function clip(change: number): number {
  return Math.max(1 - LEVEL, Math.min(change, LEVEL - 1));
}
