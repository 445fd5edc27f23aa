/**
 * The heart of PIBT: a mover claims its best spot. Whoever stands there must then move first, and if
 * it cannot the claimer tries its next best. Moves are ranked by nearness to the goal, then by how
 * few neighbours' way they take (hindrance: Okumura and Nagai, 2025), and then by chance.
 */
import type { Random } from '../../../search/random.js';
import { LINK } from '../../../space/space.js';
import type { Timetable } from '../../../timed/timetable.js';
import { type Floor, NONE, STAY } from '../floor.js';
import { AT_GOAL, type Guide, nearnessOf } from '../guides/guide.js';
import type { Claims } from './claims.js';
import { Corridors } from './corridors.js';

/** A longer chain of pushes counts as blocked, before it can overflow the call stack. */
export const LONGEST_CHAIN = 1500;
/** The nearness of a spot that a mover is advised to take. */
export const ADVISED = AT_GOAL + 1;

export interface PibtSetup {
  readonly guide: Guide;
  readonly random: Random;
  readonly timetable: Timetable | undefined;
  /** Whether a ring of movers may turn as one. */
  readonly allowsRings: boolean;
  /** Whether the last ties go to the direction of the mover's last step, in place of chance. */
  readonly goesStraight: boolean;
}

export abstract class Pusher {
  /** The tick at which the moves set off. */
  tick = 0;
  /** The movers that have weighed their moves in this tick. */
  weighed = 0;

  protected readonly corridors: Corridors;
  /** By mover: the direction of its last step. */
  protected readonly lastWays: Uint8Array;

  constructor(
    protected readonly setup: PibtSetup,
    protected readonly claims: Claims,
    /** By mover: a spot to try before all others, or `NONE`. */
    protected readonly advice: Int32Array | undefined,
  ) {
    this.corridors = new Corridors(setup.guide, claims.standing);
    this.lastWays = new Uint8Array(setup.guide.goals.length);
  }

  /** Decides a mover and all whom it pushes. If it has no move it claims its own spot, and says false. */
  abstract move(mover: number, depth: number): boolean;

  isOpen(spot: number, move: number): boolean {
    const { timetable, guide } = this.setup;
    return timetable === undefined || isOpen(timetable, guide.floor, spot, move, this.tick);
  }

  /** Has `partner` follow onto a spot that was just left, if it can. */
  protected pull(partner: number, spot: number): void {
    const { claims } = this;
    const { guide } = this.setup;
    const { first, ends } = guide.floor.exits;
    if (claims.to[partner] !== NONE || nearnessOf(guide, partner, spot) === 0) return;
    const from = claims.from[partner];
    for (let move = first[from]; move < first[from + 1]; move++) {
      if (ends[move] !== spot || !this.isOpen(from, move)) continue;
      if (!claims.collides(from, move)) claims.claim(partner, spot);
    }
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
