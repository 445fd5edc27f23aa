/** Pushes over any steps and links, and under time rules. */
import { grown } from '../../../search/grown.js';
import { LINK } from '../../../space/space.js';
import { NONE, STAY } from '../floor.js';
import { AT_GOAL } from '../guides/guide.js';
import { ADVISED, LONGEST_CHAIN, Pusher } from './pusher.js';

/** Moves are tried from the lowest rank up: by nearness, then by hindrance, then by chance. */
const rankOf = (nearness: number, chance: number): number =>
  ((AT_GOAL + 1 - nearness) << 12) | (chance & 0xff);
const levelOf = (rank: number): number => rank >> 12;
/** Turns one draw of chance into one for each move. */
const SCRAMBLE = 0x2c1b3c6d;
const HINDRANCE = 1 << 8;
const MOST_HINDRANCE = 15;

export class AnyPusher extends Pusher {
  readonly #first = this.setup.guide.floor.exits.first;
  readonly #ends = this.setup.guide.floor.exits.ends;
  readonly #ways = this.setup.guide.floor.exits.ways;
  /** A stack of the moves of the movers that are being pushed, and of their ranks. */
  #moves = new Int32Array(64);
  #ranks = new Int32Array(64);

  /** The mover's moves go on the stack from `first` on. */
  move(mover: number, depth: number, first = 0): boolean {
    const { claims } = this;
    const { to } = claims;
    const spot = claims.from[mover];
    const end = this.#rankMoves(mover, first);
    let isSorted =
      end - first > 1 && levelOf(this.#ranks[first]) === levelOf(this.#ranks[first + 1]);
    if (isSorted) this.#addHindrance(spot, first, end);

    const wanted = end > first ? claims.endOf(spot, this.#moves[first]) : spot;
    const partner = wanted === spot ? NONE : this.corridors.partner(mover, spot, wanted, to);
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
      if (claims.collides(spot, move)) continue;
      const next = claims.endOf(spot, move);
      const other = claims.standing[next];
      const mustPush = other !== NONE && other !== mover && to[other] === NONE;
      if (mustPush && depth === LONGEST_CHAIN) continue;
      claims.claim(mover, next);
      if (mustPush && !this.move(other, depth + 1, end)) continue;
      if (move !== STAY) this.lastWays[mover] = this.#ways[move];
      if (i === first && partner !== NONE) this.pull(partner, spot);
      return true;
    }
    claims.claim(mover, spot);
    return false;
  }

  /** Stacks the mover's moves by nearness and chance, and returns where they end. */
  #rankMoves(mover: number, first: number): number {
    const { tables, stride, mask, linkEnds } = this.setup.guide;
    const table = mover * stride;
    const spot = this.claims.from[mover];
    const firstMove = this.#first[spot];
    const endMove = this.#first[spot + 1];
    if (first + endMove - firstMove >= this.#moves.length) this.#grow(first + endMove - firstMove);
    const advised = this.advice === undefined ? NONE : this.advice[mover];
    const straight = this.setup.goesStraight ? this.lastWays[mover] : -1;
    let chance = this.setup.random.bits();
    let end = first;
    this.weighed++;
    for (let move = firstMove; move < endMove; move++) {
      const next = this.#ends[move];
      let nearness = next === advised ? ADVISED : tables[table + (next & mask)];
      if (linkEnds && this.#ways[move] === LINK) nearness = linkEnds[mover] === next ? ADVISED : 0;
      if (nearness === 0 || !this.isOpen(spot, move)) continue;
      chance = Math.imul(chance, SCRAMBLE);
      this.#insert(
        first,
        end++,
        move,
        rankOf(nearness, this.#ways[move] === straight ? 0 : chance >>> 24),
      );
    }
    if (!this.isOpen(spot, STAY)) return end;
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
      const hindrance = this.#hindrance(spot, this.claims.endOf(spot, moves[i]));
      this.#insert(first, i, moves[i], ranks[i] + HINDRANCE * Math.min(hindrance, MOST_HINDRANCE));
    }
  }

  /** The neighbours of a spot whose way a move to `next` takes, or whom it drives from a goal. */
  #hindrance(spot: number, next: number): number {
    const { tables, stride, mask, goals } = this.setup.guide;
    let count = 0;
    for (let step = this.#first[spot], end = this.#first[spot + 1]; step < end; step++) {
      const beside = this.#ends[step];
      const other = this.claims.standing[beside];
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
