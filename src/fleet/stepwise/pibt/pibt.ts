/**
 * One tick for a whole fleet, by priority inheritance with backtracking (PIBT: Okumura and others,
 * 2022). In order of priority each mover takes its best move, and pushes whoever is in its way. Each
 * is decided once, so a tick is O(movers).
 */
import { NONE, PLACE_MASK, STAY, TILE_PLACES, TILE_SIDE } from '../floor.js';
import { EVERY_BIT } from '../guides/guide.js';
import { AnyPusher } from './any-pusher.js';
import { Claims } from './claims.js';
import type { PibtSetup, Pusher } from './pusher.js';
import { SidePusher } from './side-pusher.js';

/** With more entries than this in all movers' tables, reads are asked for ahead, for so many movers. */
const CACHED_ENTRIES = 2 ** 22;
const FETCHED = 64;

export class Pibt {
  /** Where each mover goes; `NONE` until that is decided. */
  readonly to: Int32Array;
  /** Of no use, but that it keeps the reads of `#fetch` from being optimised away. */
  fetched = 0;

  readonly #claims: Claims;
  readonly #pusher: Pusher;
  readonly #outgrowsCache: boolean;
  readonly #moves = new Int32Array(FETCHED);
  #hasFixed = false;

  constructor(
    private readonly setup: PibtSetup,
    /** By mover: a spot to try before all others, or `NONE`. It is read afresh at each tick. */
    private readonly advice?: Int32Array,
  ) {
    const { floor, goals, tables, mask } = setup.guide;
    const { diagonals, links } = floor.graph;
    const isBySides = !setup.timetable && diagonals === 'never' && links.length === 0;
    this.#claims = new Claims(floor, goals.length, setup.allowsRings);
    this.#pusher = new (isBySides ? SidePusher : AnyPusher)(setup, this.#claims, advice);
    this.#outgrowsCache = mask !== EVERY_BIT && tables.length > CACHED_ENTRIES;
    this.to = this.#claims.to;
  }

  /** The movers that have weighed their moves in this tick. */
  get weighed(): number {
    return this.#pusher.weighed;
  }

  /** Opens the step from `tick` to the next, for movers that stand on `spots`. */
  begin(spots: Int32Array, tick: number): void {
    this.#claims.begin(spots);
    this.#pusher.tick = tick;
    this.#pusher.weighed = 0;
    this.#hasFixed = false;
  }

  /** The moves that the time rules allow from a spot. */
  movesFrom(spot: number): number[] {
    const { first } = this.setup.guide.floor.exits;
    const moves = [STAY];
    for (let move = first[spot]; move < first[spot + 1]; move++) moves.push(move);
    return moves.filter((move) => this.#pusher.isOpen(spot, move));
  }

  /** Fixes one of a mover's `movesFrom`, unless it collides with a move that is fixed already. */
  fix(mover: number, move: number): boolean {
    const claims = this.#claims;
    const spot = claims.from[mover];
    if (claims.collides(spot, move)) return false;
    claims.claim(mover, claims.endOf(spot, move));
    return (this.#hasFixed = true);
  }

  /**
   * Decides every mover that is not fixed. It fails only if one can neither stay nor leave, which
   * takes a time rule, or a fixed move onto its spot. Those on their goals must be last in `order`.
   */
  moveAll(order: Int32Array): boolean {
    const { advice, setup } = this;
    const { goals } = setup.guide;
    const claims = this.#claims;
    const pusher = this.#pusher;
    const { from, to } = claims;
    if (setup.timetable) {
      // Those who may not stay need the room most.
      for (const mover of order) {
        const mustLeave = to[mover] === NONE && !pusher.isOpen(from[mover], STAY);
        if (mustLeave && !pusher.move(mover, 0)) return false;
      }
    }
    for (let i = 0; i < order.length; i++) {
      if (this.#outgrowsCache && i % FETCHED === 0) this.#fetch(order, i);
      const mover = order[i];
      const spot = from[mover];
      if (spot === goals[mover]) {
        if (!this.#hasFixed && advice === undefined) break;
        const isEvicted = this.#hasFixed && claims.isTaken(spot);
        if (!isEvicted && (advice === undefined || advice[mover] === spot)) continue;
      }
      if (to[mover] === NONE && !pusher.move(mover, 0)) return false;
    }
    claims.end();
    return true;
  }

  /**
   * Reads the parts of the floor and of their windows that the next movers will need. Here the processor can wait for
   * many reads at once, where deciding a mover waits for each in turn.
   */
  #fetch(order: Int32Array, from: number): void {
    const { tables, floor } = this.setup.guide;
    const { first, ends, ways } = floor.exits;
    const { from: spots, standing, taken } = this.#claims;
    const moves = this.#moves;
    const count = Math.min(order.length - from, FETCHED);
    let sum = 0;
    // The shorter a loop is, the more of its turns are under way at once.
    for (let i = 0; i < count; i++) {
      const spot = spots[order[from + i]];
      moves[i] = first[spot];
      sum ^= standing[spot] ^ taken[spot];
    }
    for (let i = 0; i < count; i++) sum ^= ends[moves[i]] ^ ways[moves[i]];
    for (let i = 0; i < count; i++) {
      const table = order[from + i] * TILE_PLACES;
      const spot = spots[order[from + i]];
      sum ^= tables[table + (spot & PLACE_MASK)];
      sum ^= tables[table + ((spot - TILE_SIDE) & PLACE_MASK)];
      sum ^= tables[table + ((spot + TILE_SIDE) & PLACE_MASK)];
    }
    this.fetched = sum;
  }
}
