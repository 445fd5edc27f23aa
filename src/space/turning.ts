/** How far a mover has to turn, in eighths of a circle. */
import { directionOf } from '../model/grid/directions.js';

/** From one direction to another, the short way round. */
export function eighthsBetween(from: number, to: number): number {
  const clockwise = (to - from) & 7;
  return clockwise > 4 ? 8 - clockwise : clockwise;
}

/**
 * The least that a mover heading in `direction` turns on any way to a cell `dx` and `dy` off. Its
 * headings must span the line to that cell, so it turns to the far side of that line.
 */
export function eighthsToward(direction: number, dx: number, dy: number): number {
  if (dx === 0 && dy === 0) return 0;
  const [signX, signY] = [Math.sign(dx), Math.sign(dy)];
  const lead = dx * signX - dy * signY;
  // The line lies between these two directions, which are the same if it runs along one.
  const slant = directionOf(signX, signY);
  const side = directionOf(lead >= 0 ? signX : 0, lead <= 0 ? signY : 0);
  return Math.max(eighthsBetween(direction, slant), eighthsBetween(direction, side));
}
