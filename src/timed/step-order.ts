import { DX, DY } from '../model/grid/directions.js';

/** For each of nine headings, `directions` from the least to the most in line with it. */
function ordersOf(directions: readonly number[]): Int8Array[] {
  return Array.from({ length: 9 }, (_, heading) => {
    const [dx, dy] = [(heading % 3) - 1, Math.floor(heading / 3) - 1];
    const alignment = (step: number): number =>
      (DX[step] * dx + DY[step] * dy) / Math.hypot(DX[step], DY[step]);
    return Int8Array.from(directions).sort((a, b) => alignment(a) - alignment(b));
  });
}

// The order of these lists breaks ties.
const SIDE_ORDERS = ordersOf([0, 4, 2, 6]);
const ALL_ORDERS = ordersOf([0, 4, 2, 6, 1, 5, 7, 3]);

/** Four or eight directions, ending with the one that points most nearly along (dx, dy). */
export function stepsToward(dx: number, dy: number, hasDiagonals: boolean): Int8Array {
  const heading = 4 + (+(dx > 0) - +(dx < 0)) + 3 * (+(dy > 0) - +(dy < 0));
  return (hasDiagonals ? ALL_ORDERS : SIDE_ORDERS)[heading];
}
