import type { Floor } from '../floor.js';

/** The nearness of a mover's goal. A spot that its guide knows nothing of has 0. */
export const AT_GOAL = 0xffff;

/** The nearness of a spot that is only for a mover with nowhere else to go. */
export const LAST_RESORT = 1;

/** The mask of a guide whose tables go by spot. */
export const EVERY_BIT = -1;

/**
 * Tells each mover which way its goal lies. The nearness of a spot rises along the way that the
 * mover should take, in any unit.
 */
export interface Guide {
  readonly floor: Floor;
  /** By mover, as spots. */
  readonly goals: Int32Array;
  /** One table after another, each `stride` long. Read them with `nearnessOf`. */
  readonly tables: Uint16Array;
  readonly stride: number;
  /** The bits of a spot that are its place in a table. */
  readonly mask: number;
  /**
   * Absent if the tables tell of the far ends of links. Otherwise, by mover: the spot to which it
   * should now take a link, or `NONE`. It takes no other link.
   */
  readonly linkEnds?: Int32Array;
  /**
   * Called before each tick with where the movers are, to learn the spots round them. It yields
   * during long work, and returns false if one of them has no way to its goal.
   */
  follow(spots: Int32Array): Generator<void, boolean, void>;
  /** About how far a mover is from its goal, as of the last `follow`. */
  stepsLeft(mover: number, spot: number): number;
}

export function nearnessOf({ tables, stride, mask }: Guide, mover: number, spot: number): number {
  return tables[mover * stride + (spot & mask)];
}

export function tableOf({ tables, stride }: Guide, mover: number): Uint16Array {
  return tables.subarray(mover * stride, (mover + 1) * stride);
}
