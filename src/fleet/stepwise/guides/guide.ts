import type { Floor } from '../floor.js';

/** The nearness of a mover's goal. A spot that its guide knows nothing of has 0. */
export const AT_GOAL = 0xffff;

/** The mask of a guide whose tables go by spot. */
export const EVERY_BIT = -1;

/**
 * Tells each mover which way its goal lies. The nearness of a spot is `tables[mover][spot & mask]`:
 * it rises along the way that the mover should take, in any unit.
 */
export interface Guide {
  readonly floor: Floor;
  /** By mover, as spots. */
  readonly goals: Int32Array;
  readonly tables: readonly Uint16Array[];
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
