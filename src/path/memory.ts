import type { GridData, GridSize } from '../model/grid/data.js';
import { WheelQueue } from '../search/wheel-queue.js';
import { Frontier } from '../search/frontier.js';

/** The low bits of a mark: the direction of arrival, and whether the cost is final. */
export const DIRECTION_BITS = 7;
export const SETTLED = 8;
const STAMP_STEP = 16;

export const FROM_NOWHERE = -1;

/** Turns the index of a link into a number below `FROM_NOWHERE`, and back. */
export const byLink = (index: number): number => -2 - index;

/**
 * What a search notes about cells. Nothing is cleared between searches, and the system maps memory
 * only when it is touched, so a search pays only for the cells that it visits.
 */
export class PathMemory {
  /** A cell was reached by the present search if its mark is at least that search's stamp. */
  readonly marks: Uint16Array;
  readonly cost: Float64Array;
  /** The cell before, `FROM_NOWHERE`, or `byLink` of the link taken. */
  readonly cameFrom: Int32Array;
  readonly frontier = new Frontier();
  /** Faster than the frontier, where keys are whole. */
  readonly wheel = new WheelQueue();
  #stamp = 0;

  constructor({ width, height }: GridSize) {
    this.marks = new Uint16Array(width * height);
    this.cost = new Float64Array(width * height);
    this.cameFrom = new Int32Array(width * height);
  }

  /** Forgets the last search, and returns the stamp of the next. */
  begin(): number {
    this.frontier.clear();
    this.#stamp += STAMP_STEP;
    if (this.#stamp > 0xffff) {
      this.marks.fill(0);
      this.#stamp = STAMP_STEP;
    }
    return this.#stamp;
  }

  /** For a search that keeps no direction in its marks. */
  isSettled(cell: number): boolean {
    return this.marks[cell] === (this.#stamp | SETTLED);
  }
}

const newMemory = (size: GridSize): PathMemory => new PathMemory(size);

/** Grids made from one another share their size, and so their memory. */
export function withMemory<Outcome>(grid: GridData, use: (memory: PathMemory) => Outcome): Outcome {
  return grid.scratch.lend(newMemory, grid.size, use);
}
