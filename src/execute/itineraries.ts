/** Legal tracks as lists of visits, and those visits put in order for each place. */
import { tooLarge, unsupported } from '../model/errors.js';
import { cellAt, type GridSize } from '../model/grid/data.js';
import { cellAlong, isJump, legTicks } from '../model/plan/track.js';
import type { Leg, Track } from '../model/result-types.js';
import { counted, describeCell, grouped } from '../model/text.js';
import { MinHeap } from '../search/min-heap.js';
import type { VisitOrder } from './visit-order.js';

export const NO_CORNER = -1;
/** About 1.5 GB. */
const MOST_STEPS = 50_000_000;

/** All movers' visits, one mover after another. The first of each is to its start. */
export interface Itineraries {
  /** By visit: its cell, and the tick at which the plan has it begin. */
  readonly cells: Int32Array;
  readonly ticks: Float64Array;
  /**
   * By visit: the corner that a diagonal step to it passes. Two steps cross only at a corner, so
   * corners are places to take turns at, numbered after the cells.
   */
  readonly corners: Int32Array;
  /** By mover: its first and last visits. */
  readonly firsts: Int32Array;
  readonly lasts: Int32Array;
}

function stepsOf(leg: Leg): number {
  switch (leg.kind) {
    case 'move':
      return leg.steps;
    case 'bounce':
      return 2 * leg.times;
    case 'link':
      return 1;
    case 'wait':
    case 'turn':
      return 0;
  }
}

export function itinerariesOf(tracks: readonly Track[], { width, height }: GridSize): Itineraries {
  let steps = 0;
  for (const { legs } of tracks) for (const leg of legs) steps += stepsOf(leg);
  if (steps > MOST_STEPS) {
    const limit = grouped(MOST_STEPS);
    throw tooLarge('result.tracks', `${counted(steps, 'step')} are above the limit of ${limit}`);
  }
  const cells = new Int32Array(tracks.length + steps);
  const ticks = new Float64Array(cells.length);
  const corners = new Int32Array(cells.length).fill(NO_CORNER);
  const [firsts, lasts] = [new Int32Array(tracks.length), new Int32Array(tracks.length)];

  let visit = -1;
  tracks.forEach(({ start, startTime, legs }, mover) => {
    firsts[mover] = ++visit;
    cells[visit] = start.y * width + start.x;
    let [here, tick] = [start, startTime];
    for (const leg of legs) {
      const count = stepsOf(leg);
      const legStart = here;
      for (let step = 1; step <= count; step++) {
        const spent = step * (legTicks(leg) / count);
        const next = cellAlong(leg, legStart, spent);
        cells[++visit] = next.y * width + next.x;
        ticks[visit] = tick + spent;
        if (next.x !== here.x && next.y !== here.y && !isJump(leg))
          corners[visit] = (height + Math.min(here.y, next.y)) * width + Math.min(here.x, next.x);
        here = next;
      }
      tick += legTicks(leg);
    }
    lasts[mover] = visit;
  });
  return { cells, ticks, corners, firsts, lasts };
}

/** Books every visit, in order of time. */
export function bookVisits(itineraries: Itineraries, order: VisitOrder, width: number): void {
  const { cells, ticks, corners, firsts, lasts } = itineraries;
  const booked = firsts.slice();
  const due = new MinHeap();
  const book = (mover: number, visit: number): void => {
    order.book(cells[visit], mover);
    if (corners[visit] !== NO_CORNER) order.book(corners[visit], mover);
    if (visit < lasts[mover]) due.push(ticks[visit + 1], mover);
  };
  firsts.forEach((visit, mover) => book(mover, visit));
  while (due.size > 0) {
    const tick = due.minKey;
    const steps = new Map<number, number>();
    while (due.minKey === tick) {
      const mover = due.pop();
      const visit = ++booked[mover];
      steps.set(cells[visit - 1], cells[visit]);
      book(mover, visit);
    }
    refuseRings(steps, tick, width);
  }
}

/** `steps` leads from each cell that is left in one tick to the cell that is entered. Empties it. */
function refuseRings(steps: Map<number, number>, tick: number, width: number): void {
  for (const start of steps.keys()) {
    let [cell, movers] = [start, 0];
    for (let next; (next = steps.get(cell)) !== undefined; cell = next, movers++)
      steps.delete(cell);
    if (cell !== start) continue;
    const where = `at tick ${grouped(tick)}, through ${describeCell(cellAt(start, width))}`;
    throw unsupported(
      'result.tracks',
      `${movers} movers go round a ring as one ${where}, which only movers in lock-step can do; plan the fleet with following: false`,
    );
  }
}
