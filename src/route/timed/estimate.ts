/** Lower bounds on a route that take no search: from the distance, and from the goals' own rules. */
import { cellAt } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';
import type { TimedMover } from '../../model/kinds/route.js';
import { eighthsToward } from '../../space/turning.js';
import type { Estimate, Target } from '../../timed/interval-query.js';
import type { Timetable } from '../../timed/timetable.js';

/** Bounds are worked out again and again for each goal, which only a few goals make cheap. */
const MOST_GOALS = 8;
/** Repeating rules may take turns for very long, and any tick on the way is a bound too. */
const MOST_HOPS = 16;

/** The ticks that it would take on an empty grid. */
export class OpenGround implements Estimate {
  /** Left, top, right and bottom of each goal; of one box round all, if they are many. */
  readonly #boxes: number[] = [];
  readonly #diagonal: boolean;
  readonly #turnTicks: number;

  /** With no goals the estimate is 0 everywhere. */
  constructor(goals: readonly number[], width: number, diagonal: boolean, turnTicks: number) {
    this.#turnTicks = turnTicks;
    this.#diagonal = diagonal;
    const boxes = this.#boxes;
    for (const goal of goals) {
      const { x, y } = cellAt(goal, width);
      if (goals.length <= MOST_GOALS || boxes.length === 0) boxes.push(x, y, x, y);
      else {
        boxes[0] = Math.min(boxes[0], x);
        boxes[1] = Math.min(boxes[1], y);
        boxes[2] = Math.max(boxes[2], x);
        boxes[3] = Math.max(boxes[3], y);
      }
    }
  }

  at(x: number, y: number, facing: number): number {
    const boxes = this.#boxes;
    let least = 0;
    for (let i = 0; i < boxes.length; i += 4) {
      const across = Math.max(boxes[i] - x, x - boxes[i + 2], 0);
      const along = Math.max(boxes[i + 1] - y, y - boxes[i + 3], 0);
      let ticks = this.#diagonal ? Math.max(across, along) : across + along;
      if (this.#turnTicks > 0) {
        const [dx, dy] = [x < boxes[i] ? across : -across, y < boxes[i + 1] ? along : -along];
        ticks += this.#turnTicks * ((eighthsToward(2 * facing, dx, dy) + 1) >> 1);
      }
      if (i === 0 || ticks < least) least = ticks;
    }
    return least;
  }

  beside(x: number, y: number, facing: number): number {
    return this.at(x, y, facing);
  }
}

export const NO_ESTIMATE = new OpenGround([], 1, false, 0);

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

/**
 * How soon the goals themselves let a route end. A mover that can wait beside a goal until then is
 * optimal, so the search need not try everywhere else that it could go in the meantime.
 */
export function goalBoundOf(
  { grid, start, startTime, wait, diagonals }: TimedMover,
  goals: readonly number[],
  stay: boolean,
): Target['goalBound'] {
  if (goals.length > MOST_GOALS) return undefined;
  const keepsParity = !wait && diagonals === 'never';
  const colourOf = (cell: number): number => {
    const { x, y } = cellAt(cell, grid.size.width);
    return (x + y) % 2;
  };

  const soonestOn = (goal: number, timetable: Timetable, earliest: number): number => {
    let tick = Math.max(earliest, stay ? timetable.freeForGoodFrom(goal) : 0);
    for (let hop = 0; hop < MOST_HOPS && tick < Infinity; hop++) {
      if (keepsParity) tick += (((tick - startTime) % 2) + colourOf(start) + colourOf(goal)) % 2;
      const free = timetable.freeFrom(goal, tick);
      if (free === tick) break;
      tick = free;
    }
    return tick;
  };
  return (timetable, tick) => Math.min(...goals.map((goal) => soonestOn(goal, timetable, tick)));
}
