import { cellAt } from '../../model/grid-data.js';
import type { Cell } from '../../model/grid-types.js';

const MOST_BOXES = 8;

/** A lower bound on the ticks to the nearest goal, which no step lowers by more than it takes. */
export interface Estimate {
  at(x: number, y: number): number;
  /** The same as `at`, for a cell one step from another whose estimate is known. */
  beside(x: number, y: number, known: number): number;
}

/** The steps that it would take on an empty grid. */
export class OpenGround implements Estimate {
  /** Left, top, right and bottom of each goal; of one box round all, if they are many. */
  readonly #boxes: number[] = [];
  readonly #diagonal: boolean;

  /** With no goals the estimate is 0 everywhere. */
  constructor(goals: readonly number[], width: number, diagonal: boolean) {
    this.#diagonal = diagonal;
    const boxes = this.#boxes;
    for (const goal of goals) {
      const { x, y } = cellAt(goal, width);
      if (goals.length <= MOST_BOXES || boxes.length === 0) boxes.push(x, y, x, y);
      else {
        boxes[0] = Math.min(boxes[0], x);
        boxes[1] = Math.min(boxes[1], y);
        boxes[2] = Math.max(boxes[2], x);
        boxes[3] = Math.max(boxes[3], y);
      }
    }
  }

  at(x: number, y: number): number {
    const boxes = this.#boxes;
    let least = 0;
    for (let i = 0; i < boxes.length; i += 4) {
      const across = Math.max(boxes[i] - x, x - boxes[i + 2], 0);
      const along = Math.max(boxes[i + 1] - y, y - boxes[i + 3], 0);
      const steps = this.#diagonal ? Math.max(across, along) : across + along;
      if (i === 0 || steps < least) least = steps;
    }
    return least;
  }

  beside(x: number, y: number): number {
    return this.at(x, y);
  }
}

/** Of `cells`, the one fewest side steps from `from` on an empty grid. */
export function nearestOf(cells: Iterable<number>, from: Cell, width: number): Cell {
  let nearest = from;
  let least = Infinity;
  for (const index of cells) {
    const cell = cellAt(index, width);
    const steps = Math.abs(cell.x - from.x) + Math.abs(cell.y - from.y);
    if (steps < least) [nearest, least] = [cell, steps];
  }
  return nearest;
}
