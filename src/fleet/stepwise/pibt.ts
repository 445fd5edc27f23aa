/**
 * One tick for a whole fleet, by priority inheritance with backtracking (PIBT: Okumura and others,
 * 2022). In order of priority each mover claims its best spot. Whoever stands there must then move
 * first, with the claimer's priority, and if it cannot the claimer tries its next best. Each mover
 * is decided once, so a tick is O(movers). Ties go to the spot that is in fewest neighbours' way
 * (hindrance: Okumura and Nagai, 2025).
 */
import { grown } from '../../search/grown.js';
import type { Random } from '../../search/random.js';
import { LINK } from '../../space/space.js';
import type { Timetable } from '../../timed/timetable.js';
import { Corridors } from './corridors.js';
import { type Floor, NONE } from './floor.js';
import { AT_GOAL, type Guide, nearnessOf } from './guides/guide.js';

/** A move is one of the floor's exits, or this. */
export const STAY = -1;

/** A longer chain of pushes counts as blocked, before it can overflow the call stack. */
const LONGEST_CHAIN = 1500;
/** With more spots than this in all movers' tables, reads are asked for ahead, for so many movers. */
const CACHED_ENTRIES = 2 ** 24;
const FETCHED = 32;

/** Moves are tried from the lowest rank up: by nearness, then by hindrance, then by chance. */
const rankOf = (nearness: number, chance: number): number =>
  ((AT_GOAL + 1 - nearness) << 12) | (chance & 0xff);
const levelOf = (rank: number): number => rank >> 12;
/** Turns one draw of chance into one for each move. */
const SCRAMBLE = 0x2c1b3c6d;
const HINDRANCE = 1 << 8;
const MOST_HINDRANCE = 15;
const ADVISED = AT_GOAL + 1;

export interface PibtSetup {
  readonly guide: Guide;
  readonly random: Random;
  readonly timetable: Timetable | undefined;
  /** Whether a ring of movers may turn as one. */
  readonly allowsRings: boolean;
  /** Whether the last ties go to the direction of the mover's last step, in place of chance. */
  readonly goesStraight: boolean;
}

export class Pibt {
  /** Where each mover goes; `NONE` until that is decided. */
  readonly to: Int32Array;
  /** By mover: a spot to try before all others, or `NONE`. */
  advice: Int32Array | undefined = undefined;
  /** The movers that have weighed their moves in this tick. */
  weighed = 0;
  /** Of no use, but that it keeps the reads of `#fetch` from being optimised away. */
  fetched = 0;

  readonly #setup: PibtSetup;
  readonly #guide: Guide;
  readonly #first: Int32Array;
  readonly #ends: Int32Array;
  readonly #ways: Uint8Array;
  readonly #from: Int32Array;
  /** By mover: the direction of its last step. */
  readonly #lastWays: Uint8Array;
  /** By spot: who stands there. */
  readonly #standing: Int32Array;
  /** By spot: `#round` if somebody will stand there after this tick. */
  readonly #claims: Int32Array;
  readonly #corridors: Corridors;
  /** A stack of the moves of the movers that are being pushed, and of their ranks. */
  #moves = new Int32Array(64);
  #ranks = new Int32Array(64);
  readonly #outgrowsCache: boolean;
  /** Only side steps, and no time rules: a move to an empty spot can collide only with a claim. */
  readonly #isSimple: boolean;
  #round = 0;
  #tick = 0;
  #hasFixed = false;

  constructor(setup: PibtSetup) {
    const { floor, goals } = setup.guide;
    this.to = new Int32Array(goals.length);
    this.#outgrowsCache = floor.size * goals.length > CACHED_ENTRIES;
    const { diagonals, links } = floor.graph;
    this.#isSimple = !setup.timetable && diagonals === 'never' && links.length === 0;
    this.#setup = setup;
    this.#guide = setup.guide;
    this.#first = floor.exits.first;
    this.#ends = floor.exits.ends;
    this.#ways = floor.exits.ways;
    this.#from = new Int32Array(goals.length);
    this.#lastWays = new Uint8Array(goals.length);
    this.#standing = new Int32Array(floor.size).fill(NONE);
    this.#claims = new Int32Array(floor.size);
    this.#corridors = new Corridors(setup.guide, this.#standing);
  }

  /** Opens the step from `tick` to the next, for movers that stand on `spots`. */
  begin(spots: Int32Array, tick: number): void {
    const from = this.#from;
    const standing = this.#standing;
    for (let mover = 0; mover < from.length; mover++) {
      if (from[mover] === spots[mover]) continue;
      if (standing[from[mover]] === mover) standing[from[mover]] = NONE;
      standing[(from[mover] = spots[mover])] = mover;
    }
    this.to.fill(NONE);
    this.weighed = 0;
    this.#round++;
    this.#tick = tick;
    this.#hasFixed = false;
  }

  /** The moves that the time rules allow from a spot. */
  movesFrom(spot: number): number[] {
    const moves = [STAY];
    for (let move = this.#first[spot]; move < this.#first[spot + 1]; move++) moves.push(move);
    return moves.filter((move) => this.#isOpen(spot, move));
  }

  /** Fixes one of a mover's `movesFrom`, unless it collides with a move that is fixed already. */
  fix(mover: number, move: number): boolean {
    const spot = this.#from[mover];
    if (this.#collides(spot, move)) return false;
    this.#claim(mover, this.#endOf(spot, move));
    return (this.#hasFixed = true);
  }

  /**
   * Decides every mover that is not fixed. It fails only if one can neither stay nor leave, which
   * takes a time rule, or a fixed move onto its spot.
   */
  moveAll(order: Int32Array): boolean {
    const { to } = this;
    const from = this.#from;
    if (this.#setup.timetable) {
      // Those who may not stay need the room most.
      for (const mover of order) {
        const mustLeave = to[mover] === NONE && !this.#isOpen(from[mover], STAY);
        if (mustLeave && !this.#move(mover, 0, 0)) return false;
      }
    }
    for (let i = 0; i < order.length; i++) {
      if (this.#outgrowsCache && i % FETCHED === 0) this.#fetch(order, i);
      const mover = order[i];
      if (to[mover] !== NONE || this.#isAtRest(mover) || this.#movesFreely(mover)) continue;
      if (!this.#move(mover, 0, 0)) return false;
    }
    for (let mover = 0; mover < to.length; mover++) if (to[mover] === NONE) to[mover] = from[mover];
    return true;
  }

  /**
   * Reads what the next movers will need. Here the processor can wait for many reads at once, where
   * deciding a mover waits for each in turn. On a vast floor that saves a third of the time.
   */
  #fetch(order: Int32Array, from: number): void {
    const guide = this.#guide;
    const until = Math.min(order.length, from + FETCHED);
    let sum = 0;
    for (let i = from; i < until; i++) {
      const mover = order[i];
      const spot = this.#from[mover];
      if (spot === guide.goals[mover]) continue;
      const move = this.#first[spot];
      // Mostly these are the spots below and above, which lie in other cache lines.
      const below = this.#ends[move + 1];
      const above = this.#ends[Math.max(move, this.#first[spot + 1] - 1)];
      sum ^= nearnessOf(guide, mover, below) ^ nearnessOf(guide, mover, above);
      sum ^= this.#ways[move] ^ nearnessOf(guide, mover, spot);
      sum ^= this.#standing[spot] ^ this.#claims[spot] ^ this.#corridors.kinds[spot];
    }
    this.fetched = sum;
  }

  /** Late in a plan most movers are, and they need no ranking of moves. */
  #isAtRest(mover: number): boolean {
    const spot = this.#from[mover];
    if (spot !== this.#guide.goals[mover]) return false;
    if (this.#hasFixed && this.#claims[spot] === this.#round) return false;
    return this.advice === undefined || this.advice[mover] === spot;
  }

  /**
   * Most movers can simply take their best move, with no one to push or pull. This twin of `#move`
   * finds that out without sorting, and otherwise changes nothing.
   */
  #movesFreely(mover: number): boolean {
    if (!this.#isSimple) return false;
    const { tables, stride, mask } = this.#guide;
    const ends = this.#ends;
    const standing = this.#standing;
    const table = mover * stride;
    const spot = this.#from[mover];
    const advised = this.advice === undefined ? NONE : this.advice[mover];
    if (advised === spot) return false;
    let best = STAY;
    let tied = STAY;
    let nearest = tables[table + (spot & mask)];
    let anyBeside = NONE;
    for (let move = this.#first[spot], end = this.#first[spot + 1]; move < end; move++) {
      const next = ends[move];
      const nearness = next === advised ? ADVISED : tables[table + (next & mask)];
      anyBeside &= standing[next];
      if (nearness < nearest) continue;
      tied = nearness === nearest ? best : STAY;
      nearest = nearness;
      best = move;
    }
    if (best === STAY || nearest === tables[table + (spot & mask)]) return false;
    if (tied !== STAY) {
      const excess =
        anyBeside === NONE
          ? 0
          : this.#hindrance(spot, ends[best]) - this.#hindrance(spot, ends[tied]);
      if (excess > 0 || (excess === 0 && this.#prefers(mover, tied, best))) best = tied;
    }
    const next = ends[best];
    const other = standing[next];
    if (this.#claims[next] === this.#round) return false;
    if (other !== NONE && (this.to[other] === NONE || this.#collides(spot, best))) return false;
    if (anyBeside !== NONE && this.#corridors.partner(mover, spot, next, this.to) !== NONE)
      return false;
    this.#claim(mover, next);
    this.#lastWays[mover] = this.#ways[best];
    this.weighed++;
    return true;
  }

  /** Breaks the last tie between two moves. */
  #prefers(mover: number, move: number, other: number): boolean {
    const straight = this.#setup.goesStraight ? this.#lastWays[mover] : NONE;
    if (this.#ways[move] === straight || this.#ways[other] === straight)
      return this.#ways[move] === straight;
    return this.#setup.random.bits() < 2 ** 29;
  }

  #isOpen(spot: number, move: number): boolean {
    const { timetable } = this.#setup;
    return timetable === undefined || isOpen(timetable, this.#guide.floor, spot, move, this.#tick);
  }

  #endOf(spot: number, move: number): number {
    return move === STAY ? spot : this.#ends[move];
  }

  #claim(mover: number, spot: number): void {
    this.to[mover] = spot;
    this.#claims[spot] = this.#round;
  }

  #collides(spot: number, move: number): boolean {
    if (move === STAY) return this.#claims[spot] === this.#round;
    const next = this.#ends[move];
    if (this.#claims[next] === this.#round) return true;
    if (!this.#setup.allowsRings && this.#closesRing(spot, next)) return true;
    const way = this.#ways[move];
    if (way === LINK) return false;
    if (this.#steps(next, spot)) return true;
    if ((way & 1) === 0) return false;
    const { graph, cells, spots } = this.#guide.floor;
    const left = spots[cells[spot] + graph.offsets[way - 1]];
    const right = spots[cells[spot] + graph.offsets[(way + 1) & 7]];
    return this.#steps(left, right) || this.#steps(right, left);
  }

  #steps(from: number, to: number): boolean {
    const mover = this.#standing[from];
    return mover !== NONE && this.to[mover] === to;
  }

  #closesRing(spot: number, next: number): boolean {
    if (this.#claims[spot] !== this.#round) return false;
    // No two have claimed one spot and none has claimed `next`, so this walk cannot go round.
    while (next !== spot && next !== NONE) {
      const mover = this.#standing[next];
      next = mover === NONE ? NONE : this.to[mover];
    }
    return next === spot;
  }

  /** The mover's moves go on the stack from `first` on. */
  #move(mover: number, depth: number, first: number): boolean {
    const { to } = this;
    const spot = this.#from[mover];
    const end = this.#rankMoves(mover, first);
    let isSorted =
      end - first > 1 && levelOf(this.#ranks[first]) === levelOf(this.#ranks[first + 1]);
    if (isSorted) this.#addHindrance(spot, first, end);

    const wanted = end > first ? this.#endOf(spot, this.#moves[first]) : spot;
    const partner = wanted === spot ? NONE : this.#corridors.partner(mover, spot, wanted, to);
    if (partner !== NONE) {
      if (!isSorted) this.#addHindrance(spot, first, end);
      isSorted = true;
      reverse(this.#moves, first, end - 1);
    }

    for (let i = first; i < end; i++) {
      if (i > first && !isSorted) {
        this.#addHindrance(spot, i, end);
        isSorted = true;
      }
      const move = this.#moves[i];
      if (this.#collides(spot, move)) continue;
      const next = this.#endOf(spot, move);
      const other = this.#standing[next];
      const mustPush = other !== NONE && other !== mover && to[other] === NONE;
      if (mustPush && depth === LONGEST_CHAIN) continue;
      this.#claim(mover, next);
      if (mustPush && !this.#move(other, depth + 1, end)) continue;
      if (move !== STAY) this.#lastWays[mover] = this.#ways[move];
      if (i === first && partner !== NONE) this.#pull(partner, spot);
      return true;
    }
    this.#claim(mover, spot);
    return false;
  }

  /** Has `partner` follow onto a spot that was just left, if it can. */
  #pull(partner: number, spot: number): void {
    if (this.to[partner] !== NONE || nearnessOf(this.#guide, partner, spot) === 0) return;
    const from = this.#from[partner];
    for (let move = this.#first[from]; move < this.#first[from + 1]; move++) {
      if (this.#ends[move] !== spot || !this.#isOpen(from, move)) continue;
      if (!this.#collides(from, move)) this.#claim(partner, spot);
    }
  }

  /** Stacks the mover's moves by nearness and chance, and returns where they end. */
  #rankMoves(mover: number, first: number): number {
    const { tables, stride, mask, linkEnds } = this.#guide;
    const table = mover * stride;
    const spot = this.#from[mover];
    const firstMove = this.#first[spot];
    const endMove = this.#first[spot + 1];
    if (first + endMove - firstMove >= this.#moves.length) this.#grow(first + endMove - firstMove);
    const advised = this.advice === undefined ? NONE : this.advice[mover];
    const straight = this.#setup.goesStraight ? this.#lastWays[mover] : -1;
    let chance = this.#setup.random.bits();
    let end = first;
    this.weighed++;
    for (let move = firstMove; move < endMove; move++) {
      const next = this.#ends[move];
      let nearness = next === advised ? ADVISED : tables[table + (next & mask)];
      if (linkEnds && this.#ways[move] === LINK) nearness = linkEnds[mover] === next ? ADVISED : 0;
      if (nearness === 0 || !this.#isOpen(spot, move)) continue;
      chance = Math.imul(chance, SCRAMBLE);
      this.#insert(
        first,
        end++,
        move,
        rankOf(nearness, this.#ways[move] === straight ? 0 : chance >>> 24),
      );
    }
    if (!this.#isOpen(spot, STAY)) return end;
    const nearness = spot === advised ? ADVISED : tables[table + (spot & mask)];
    this.#insert(first, end, STAY, rankOf(nearness, chance >>> 16));
    return end + 1;
  }

  /** Puts a move among the sorted ones from `first` up to `hole`. */
  #insert(first: number, hole: number, move: number, rank: number): void {
    const moves = this.#moves;
    const ranks = this.#ranks;
    for (; hole > first && ranks[hole - 1] > rank; hole--) {
      moves[hole] = moves[hole - 1];
      ranks[hole] = ranks[hole - 1];
    }
    moves[hole] = move;
    ranks[hole] = rank;
  }

  /** Sorts the stacked moves again, now by hindrance too. It matters only among equally near ones. */
  #addHindrance(spot: number, first: number, end: number): void {
    const moves = this.#moves;
    const ranks = this.#ranks;
    for (let i = first; i < end; i++) {
      const level = levelOf(ranks[i]);
      const isTied =
        (i > first && levelOf(ranks[i - 1]) === level) ||
        (i + 1 < end && levelOf(ranks[i + 1]) === level);
      if (!isTied) continue;
      const hindrance = this.#hindrance(spot, this.#endOf(spot, moves[i]));
      this.#insert(first, i, moves[i], ranks[i] + HINDRANCE * Math.min(hindrance, MOST_HINDRANCE));
    }
  }

  /** The neighbours of a spot whose way a move to `next` takes, or whom it drives from a goal. */
  #hindrance(spot: number, next: number): number {
    const { tables, stride, mask, goals } = this.#guide;
    let count = 0;
    for (let step = this.#first[spot], end = this.#first[spot + 1]; step < end; step++) {
      const beside = this.#ends[step];
      const other = this.#standing[beside];
      if (other === NONE) continue;
      const table = other * stride;
      if (
        goals[other] === beside
          ? next === beside
          : tables[table + (next & mask)] > tables[table + (beside & mask)]
      )
        count++;
    }
    return count;
  }

  #grow(length: number): void {
    this.#moves = grown(this.#moves, 2 * length);
    this.#ranks = grown(this.#ranks, 2 * length);
  }
}

function reverse(list: Int32Array, low: number, high: number): void {
  for (; low < high; low++, high--) {
    const item = list[low];
    list[low] = list[high];
    list[high] = item;
  }
}

/** Whether the time rules allow a move that sets off at `tick`. */
export function isOpen(
  timetable: Timetable,
  { cells, exits }: Floor,
  spot: number,
  move: number,
  tick: number,
): boolean {
  if (move === STAY) return timetable.isFree(cells[spot], tick + 1);
  if (!timetable.isFree(cells[exits.ends[move]], tick + 1)) return false;
  return exits.ways[move] === LINK || !timetable.isCrossed(cells[spot], exits.ways[move], tick);
}
