/** The steps that walls allow. The four side steps come first, and `step ^ 1` is the way back. */
import type { GridData } from '../model/grid-data.js';
import type { Diagonals } from '../model/grid-types.js';

export const STEP_X = Int8Array.of(1, -1, 0, 0, 1, -1, 1, -1);
export const STEP_Y = Int8Array.of(0, 0, 1, -1, 1, -1, -1, 1);

const SIDES_NEEDED: Readonly<Record<Diagonals, number>> = {
  never: Infinity,
  'both-sides-free': 2,
  'one-side-free': 1,
  always: 0,
};

export class Steps {
  /** 4 or 8. */
  readonly count: number;
  /** What each step adds to a cell's index. */
  readonly offsets: Int32Array;
  readonly #walls: Uint8Array;
  readonly #width: number;
  readonly #sidesNeeded: number;

  constructor({ size: { width }, terrain }: GridData, diagonals: Diagonals) {
    this.count = diagonals === 'never' ? 4 : 8;
    this.offsets = new Int32Array(8);
    for (let step = 0; step < 8; step++) this.offsets[step] = STEP_Y[step] * width + STEP_X[step];
    this.#walls = terrain.walls;
    this.#width = width;
    this.#sidesNeeded = SIDES_NEEDED[diagonals];
  }

  /** A bit for each step allowed from `cell`, whose column is `x`. */
  from(cell: number, x: number): number {
    const walls = this.#walls;
    const width = this.#width;
    const onGrid =
      +(x + 1 < width) |
      (+(x > 0) << 1) |
      (+(cell + width < walls.length) << 2) |
      (+(cell >= width) << 3);
    let allowed = 0;
    if (onGrid & 1) allowed |= walls[cell + 1] ^ 1;
    if (onGrid & 2) allowed |= (walls[cell - 1] ^ 1) << 1;
    if (onGrid & 4) allowed |= (walls[cell + width] ^ 1) << 2;
    if (onGrid & 8) allowed |= (walls[cell - width] ^ 1) << 3;
    return this.count === 4 ? allowed : allowed | this.#diagonalsFrom(cell, onGrid, allowed);
  }

  #diagonalsFrom(cell: number, onGrid: number, freeSides: number): number {
    let allowed = 0;
    for (let step = 4; step < 8; step++) {
      const across = STEP_X[step] > 0 ? 0 : 1;
      const along = STEP_Y[step] > 0 ? 2 : 3;
      if (!((onGrid >> across) & (onGrid >> along) & 1)) continue;
      if (this.#walls[cell + this.offsets[step]]) continue;
      const free = ((freeSides >> across) & 1) + ((freeSides >> along) & 1);
      if (free >= this.#sidesNeeded) allowed |= 1 << step;
    }
    return allowed;
  }
}

/** For each of nine headings, the steps from the least to the most in line with it. */
function ordersOf(count: number): Int8Array[] {
  return Array.from({ length: 9 }, (_, heading) => {
    const [dx, dy] = [(heading % 3) - 1, Math.floor(heading / 3) - 1];
    const alignment = (step: number): number =>
      (STEP_X[step] * dx + STEP_Y[step] * dy) / Math.hypot(STEP_X[step], STEP_Y[step]);
    return Int8Array.from({ length: count }, (_, step) => step).sort(
      (a, b) => alignment(a) - alignment(b),
    );
  });
}

const SIDE_ORDERS = ordersOf(4);
const ALL_ORDERS = ordersOf(8);

/** The first `count` steps, ending with the one that points most nearly along (dx, dy). */
export function stepsToward(dx: number, dy: number, count: number): Int8Array {
  const heading = 4 + (+(dx > 0) - +(dx < 0)) + 3 * (+(dy > 0) - +(dy < 0));
  return (count === 4 ? SIDE_ORDERS : ALL_ORDERS)[heading];
}
