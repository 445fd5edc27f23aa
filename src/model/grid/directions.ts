/** The one numbering of directions: clockwise from east, so the odd ones are the diagonals. */
export const EAST = 0;
export const SOUTH = 2;
export const WEST = 4;
export const NORTH = 6;
export const DX = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const DY = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** A set of directions is a byte with one bit for each. */
export const STRAIGHT_DIRECTIONS = 0b01010101;

const BY_OFFSET = Int8Array.of(5, 6, 7, 4, -1, 0, 3, 2, 1);

/** The direction of a step whose `dx` and `dy` are -1, 0 or 1; -1 for no step. */
export function directionOf(dx: number, dy: number): number {
  return BY_OFFSET[4 + dx + 3 * dy];
}

export function opposite(direction: number): number {
  return direction ^ 4;
}

/** The lowest direction of a set. Loop with `for (; set !== 0; set &= set - 1)`. */
export function firstDirection(set: number): number {
  return 31 - Math.clz32(set & -set);
}

/** Turns each direction of a set clockwise by `eighths` of a circle, from 0 to 8. */
export function turned(set: number, eighths: number): number {
  return ((set << eighths) | (set >> (8 - eighths))) & 0xff;
}
