/**
 * The twin of `AnyPusher` for side steps and no time rules, which is nearly every fleet. A mover has
 * at most five moves, so their ranks are held in variables and compared with no branch: in a crowd
 * the processor cannot foresee which is best. The `fleet` benchmark, part `first`, defends it.
 */
import { higher } from '../../../search/bits.js';
import { NONE } from '../floor.js';
import { ADVISED, LONGEST_CHAIN, Pusher } from './pusher.js';

// A rank, from the top: the nearness, room for the hindrance to be taken off, chance, and the slot.
// The highest is tried first. Slots 0 to 3 are the spot's exits.
const STAYS = 4;
const SLOT = 7;
const CHANCE = 0x3f << 3;
const HINDRANCE_SHIFT = 9;
const UNHINDERED = 7 << HINDRANCE_SHIFT;
const NEARNESS_SHIFT = 12;
/** A lower rank is no move: it has been tried, or the guide knows nothing of its end. */
const LEAST = 1 << NEARNESS_SHIFT;

const rankOf = (nearness: number, chance: number, slot: number): number =>
  (nearness << NEARNESS_SHIFT) | UNHINDERED | (chance & CHANCE) | slot;
/** To read a table at spot 0 would be harmless, but it is in another cache line. */
const orElse = (spot: number, other: number): number => spot | (other & ((spot - 1) >> 31));
/** The worst becomes the best. */
const reversed = (rank: number): number => (rank < LEAST ? 0 : rank ^ (2 ** 30 - 1 - SLOT));

export class SidePusher extends Pusher {
  move(mover: number, depth: number): boolean {
    const { claims, advice, setup } = this;
    const { standing, to } = claims;
    const { tables, stride, mask, floor } = setup.guide;
    const { first, ends, ways } = floor.exits;
    const spot = claims.from[mover];
    const table = mover * stride;
    const move = first[spot];
    const count = first[spot + 1] - move;
    this.weighed++;

    // All bits are set if the slot has an exit. If not it leads to spot 0, where nobody stands.
    const hasA = (0 - count) >> 31;
    const hasB = (1 - count) >> 31;
    const hasC = (2 - count) >> 31;
    const hasD = (3 - count) >> 31;
    const a = ends[move] & hasA;
    const b = ends[move + 1] & hasB;
    const c = ends[move + 2] & hasC;
    const d = ends[move + 3] & hasD;
    const chance = setup.random.bits();
    let rankA = rankOf(tables[table + (orElse(a, spot) & mask)] & hasA, chance << 3, 0);
    let rankB = rankOf(tables[table + (orElse(b, spot) & mask)] & hasB, chance >> 3, 1);
    let rankC = rankOf(tables[table + (orElse(c, spot) & mask)] & hasC, chance >> 9, 2);
    let rankD = rankOf(tables[table + (orElse(d, spot) & mask)] & hasD, chance >> 15, 3);
    let rankStay = rankOf(tables[table + (spot & mask)] || 1, chance >> 21, STAYS);
    if (setup.goesStraight) {
      const straight = this.lastWays[mover];
      rankA |= CHANCE & (((ways[move] ^ straight) - 1) >> 31);
      rankB |= CHANCE & (((ways[move + 1] ^ straight) - 1) >> 31);
      rankC |= CHANCE & (((ways[move + 2] ^ straight) - 1) >> 31);
      rankD |= CHANCE & (((ways[move + 3] ^ straight) - 1) >> 31);
    }
    if (advice !== undefined) {
      const advised = advice[mover];
      if (a === advised) rankA = rankOf(ADVISED, 0, 0);
      if (b === advised) rankB = rankOf(ADVISED, 0, 1);
      if (c === advised) rankC = rankOf(ADVISED, 0, 2);
      if (d === advised) rankD = rankOf(ADVISED, 0, 3);
      if (spot === advised) rankStay = rankOf(ADVISED, 0, STAYS);
    }

    const isAlone = (standing[a] & standing[b] & standing[c] & standing[d]) === NONE;
    let knowsHindrance = isAlone;
    let mayPull = !isAlone;
    let partner = NONE;
    for (let isFirst = true; ;) {
      const best = higher(higher(higher(rankA, rankB), higher(rankC, rankD)), rankStay);
      if (best < LEAST) break;
      if (!knowsHindrance) {
        // It matters only among equally near moves.
        const level = best & -LEAST;
        const lower =
          ((rankA - level) >>> 31) +
          ((rankB - level) >>> 31) +
          ((rankC - level) >>> 31) +
          ((rankD - level) >>> 31) +
          ((rankStay - level) >>> 31);
        if (lower < STAYS || partner !== NONE) {
          const hindrances = this.#hindrances(spot, a, b, c, d);
          rankA -= (hindrances & 7) << HINDRANCE_SHIFT;
          rankB -= ((hindrances >> 3) & 7) << HINDRANCE_SHIFT;
          rankC -= ((hindrances >> 6) & 7) << HINDRANCE_SHIFT;
          rankD -= ((hindrances >> 9) & 7) << HINDRANCE_SHIFT;
          rankStay -= (hindrances >> 12) << HINDRANCE_SHIFT;
          knowsHindrance = true;
          continue;
        }
      }
      const slot = best & SLOT;
      const next = slot === STAYS ? spot : ends[move + slot];
      if (mayPull) {
        if (partner === NONE && slot !== STAYS) {
          partner = this.corridors.partner(mover, spot, next, to);
          if (partner !== NONE && !knowsHindrance) continue;
        }
        mayPull = false;
        if (partner !== NONE) {
          rankA = reversed(rankA);
          rankB = reversed(rankB);
          rankC = reversed(rankC);
          rankD = reversed(rankD);
          rankStay = reversed(rankStay);
          continue;
        }
      }

      if (this.#takes(mover, spot, next, depth)) {
        if (slot !== STAYS) this.lastWays[mover] = ways[move + slot];
        if (isFirst && partner !== NONE) this.pull(partner, spot);
        return true;
      }
      isFirst = false;
      rankA &= (rankA - best) >> 31;
      rankB &= (rankB - best) >> 31;
      rankC &= (rankC - best) >> 31;
      rankD &= (rankD - best) >> 31;
      rankStay &= (rankStay - best) >> 31;
    }
    claims.claim(mover, spot);
    return false;
  }

  #takes(mover: number, spot: number, next: number, depth: number): boolean {
    const { claims } = this;
    if (claims.isTaken(next)) return false;
    const other = claims.standing[next];
    const isEmpty = other === NONE || other === mover;
    const mustPush = !isEmpty && claims.to[other] === NONE;
    if (mustPush) {
      if (depth === LONGEST_CHAIN) return false;
    } else if (!isEmpty) {
      if (claims.to[other] === spot) return false;
      if (!claims.allowsRings && claims.closesRing(spot, next)) return false;
    }
    claims.claim(mover, next);
    return !mustPush || this.move(other, depth + 1);
  }

  /** Three bits a slot: the neighbours whose way that move takes, or whom it drives from a goal. */
  #hindrances(spot: number, a: number, b: number, c: number, d: number): number {
    const { standing } = this.claims;
    const { tables, stride, mask, goals, floor } = this.setup.guide;
    const { first, ends } = floor.exits;
    const move = first[spot];
    let counts = 0;
    let left =
      (~standing[a] >>> 31) |
      ((~standing[b] >>> 31) << 1) |
      ((~standing[c] >>> 31) << 2) |
      ((~standing[d] >>> 31) << 3);
    for (; left !== 0; left &= left - 1) {
      const slot = 31 - Math.clz32(left & -left);
      const beside = ends[move + slot];
      const other = standing[beside];
      const table = other * stride;
      const own = tables[table + (beside & mask)];
      // Nothing is nearer than a goal, so for a mover that is on its own only the first counts.
      counts +=
        (+(goals[other] === beside) << (3 * slot)) |
        ((own - tables[table + (orElse(a, spot) & mask)]) >>> 31) |
        (((own - tables[table + (orElse(b, spot) & mask)]) >>> 31) << 3) |
        (((own - tables[table + (orElse(c, spot) & mask)]) >>> 31) << 6) |
        (((own - tables[table + (orElse(d, spot) & mask)]) >>> 31) << 9) |
        (((own - tables[table + (spot & mask)]) >>> 31) << 12);
    }
    return counts;
  }
}
