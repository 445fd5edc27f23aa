/**
 * The swap rule (Okumura, 2023). Pushing gets two movers nowhere if the corridor ends before they
 * can pass. Then one backs out instead, and pulls the other along to a junction.
 */
import { NONE } from '../floor.js';
import { type Guide, nearnessOf } from '../guides/guide.js';

const DEAD_END = -1;
const JUNCTION = -2;
/** One-way steps can lead into a loop with no junction. */
const LONGEST_CORRIDOR = 1024;

// What is known of a spot, as bits.
const IS_GOAL = 1;
const IS_KNOWN = 2;
const IS_OPEN = 4;

export class Corridors {
  /** By spot. */
  readonly kinds: Uint8Array;

  readonly #first: Int32Array;
  readonly #ends: Int32Array;
  readonly #guide: Guide;
  readonly #standing: Int32Array;

  constructor(guide: Guide, standing: Int32Array) {
    const { exits, size } = guide.floor;
    this.#first = exits.first;
    this.#ends = exits.ends;
    this.#guide = guide;
    this.#standing = standing;
    this.kinds = new Uint8Array(size);
    for (const goal of guide.goals) this.kinds[goal] = IS_GOAL;
  }

  /** Whom the mover on `spot` should pull, in place of stepping to `wanted`; mostly `NONE`. */
  partner(mover: number, spot: number, wanted: number, decided: Int32Array): number {
    const first = this.#first;
    if (this.#guide.goals[mover] !== spot && !this.#isLeavingAGoal(spot)) {
      if (this.#isOpen(wanted) || this.#onward(spot, wanted) === JUNCTION) return NONE;
    }
    const ahead = this.#standing[wanted];
    if (ahead !== NONE && decided[ahead] === NONE && this.#mustPass(mover, ahead, spot, wanted))
      return this.#leadsToJunction(wanted, spot) ? ahead : NONE;
    // One that would follow this mover in, and then have to get past it, should go in first.
    for (let step = first[spot]; step < first[spot + 1]; step++) {
      const beside = this.#ends[step];
      const behind = this.#standing[beside];
      if (behind === NONE || beside === wanted) continue;
      if (this.#mustPass(behind, mover, spot, wanted))
        return this.#leadsToJunction(wanted, spot) ? behind : NONE;
    }
    return NONE;
  }

  /** Whether a spot is a junction whoever stands round it. It is worked out once. */
  #isOpen(spot: number): boolean {
    if ((this.kinds[spot] & IS_KNOWN) === 0) {
      let ways = 0;
      for (let step = this.#first[spot]; step < this.#first[spot + 1]; step++) {
        if (!this.#isAlcove(this.#ends[step])) ways++;
      }
      this.kinds[spot] |= ways > 2 ? IS_KNOWN | IS_OPEN : IS_KNOWN;
    }
    return (this.kinds[spot] & IS_OPEN) !== 0;
  }

  #isAlcove(spot: number): boolean {
    return this.#first[spot + 1] - this.#first[spot] <= 1;
  }

  #isLeavingAGoal(spot: number): boolean {
    if ((this.kinds[spot] & IS_GOAL) === 0) return false;
    for (let step = this.#first[spot]; step < this.#first[spot + 1]; step++) {
      const other = this.#standing[this.#ends[step]];
      if (other !== NONE && this.#guide.goals[other] === spot) return true;
    }
    return false;
  }

  /** Plays the push through, and says whether it ends with `front` wanting to get back. */
  #mustPass(pusher: number, front: number, from: number, to: number): boolean {
    const guide = this.#guide;
    let isBlocked = false;
    while (nearnessOf(guide, pusher, to) > nearnessOf(guide, pusher, from)) {
      const next = this.#onward(from, to);
      if (next === JUNCTION) return false;
      isBlocked = next === DEAD_END;
      if (isBlocked) break;
      from = to;
      to = next;
    }
    const wantsBack = nearnessOf(guide, front, from) > nearnessOf(guide, front, to);
    return wantsBack && (isBlocked || guide.goals[pusher] === from);
  }

  #leadsToJunction(origin: number, spot: number): boolean {
    for (let from = origin, steps = 0; spot !== origin && steps < LONGEST_CORRIDOR; steps++) {
      const next = this.#onward(from, spot);
      if (next < 0) return next === JUNCTION;
      from = spot;
      spot = next;
    }
    return false;
  }

  /** The one way on from `spot`. An alcove whose owner is at home is no way. */
  #onward(from: number, spot: number): number {
    let onward = DEAD_END;
    for (let step = this.#first[spot]; step < this.#first[spot + 1]; step++) {
      const next = this.#ends[step];
      if (next === from) continue;
      const owner = this.#isAlcove(next) ? this.#standing[next] : NONE;
      if (owner !== NONE && this.#guide.goals[owner] === next) continue;
      if (onward !== DEAD_END) return JUNCTION;
      onward = next;
    }
    return onward;
  }
}
