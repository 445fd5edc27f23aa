/** Single steps. Directions run clockwise from east, so the odd ones are the diagonals. */
import type { GridSize } from '../model/grid-data.js';
import type { Diagonals } from '../model/grid-types.js';

export const EAST = 0;
export const SOUTH = 2;
export const WEST = 4;
export const NORTH = 6;
export const DX = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const DY = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** A set of directions is a byte with one bit for each. */
export const STRAIGHT_DIRECTIONS = 0b01010101;

/**
 * √2 to 40 binary places. Sums of it are exact in any order, so equally long paths tie, and a
 * search can follow one of them instead of all. The cost of a result is worked out with √2 itself.
 */
export const DIAGONAL = Math.round(Math.SQRT2 * 2 ** 40) / 2 ** 40;

/** The ground that a search runs on. */
export interface Board extends GridSize {
  readonly walls: Uint8Array;
  readonly diagonals: Diagonals;
}

export function cutsCorners(diagonals: Diagonals): boolean {
  return diagonals === 'one-side-free' || diagonals === 'always';
}

/** How many of the two cells beside a diagonal step may be walls. */
export function mostWallsBeside(diagonals: Diagonals): number {
  return diagonals === 'always' ? 2 : diagonals === 'one-side-free' ? 1 : 0;
}

/** The length of a shortest path across empty ground, for offsets of 0 or more. */
export function emptyLength(dx: number, dy: number, hasDiagonals: boolean): number {
  if (!hasDiagonals) return dx + dy;
  return dx > dy ? dx - dy + dy * DIAGONAL : dy - dx + dx * DIAGONAL;
}

/** The directions in which the neighbouring cell is on the grid and no wall. */
export function freeAround({ walls, width, height }: Board, x: number, y: number): number {
  const cell = y * width + x;
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
    const above = cell - width;
    const below = cell + width;
    const blocked =
      walls[cell + 1] |
      (walls[below + 1] << 1) |
      (walls[below] << 2) |
      (walls[below - 1] << 3) |
      (walls[cell - 1] << 4) |
      (walls[above - 1] << 5) |
      (walls[above] << 6) |
      (walls[above + 1] << 7);
    return blocked ^ 0xff;
  }
  let free = 0;
  for (let direction = 0; direction < 8; direction++) {
    const nextX = x + DX[direction];
    const nextY = y + DY[direction];
    const isOnGrid = nextX >= 0 && nextY >= 0 && nextX < width && nextY < height;
    if (isOnGrid && walls[nextY * width + nextX] === 0) free |= 1 << direction;
  }
  return free;
}

/** Turns each direction of a set clockwise by `eighths` of a circle, from 0 to 8. */
export function turned(directions: number, eighths: number): number {
  return ((directions << eighths) | (directions >> (8 - eighths))) & 0xff;
}

/** The directions in which a step is allowed, given those that `freeAround` found. */
export function legalSteps(free: number, diagonals: Diagonals): number {
  if (diagonals === 'never') return free & STRAIGHT_DIRECTIONS;
  if (diagonals === 'always') return free;
  const left = turned(free, 1);
  const right = turned(free, 7);
  const passable = diagonals === 'both-sides-free' ? left & right : left | right;
  return free & (STRAIGHT_DIRECTIONS | passable);
}
