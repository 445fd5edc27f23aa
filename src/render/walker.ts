/** Follows tracks forward in time, a leg at a time, however many ticks a leg takes. */
import type { Cell } from '../model/grid-types.js';
import type { Leg, Track } from '../model/result-types.js';
import { legTicks } from '../model/track.js';

/** Told of each straight run. A bounce is reported as once out and back, not every time. */
export type RunVisitor = (from: Cell, to: Cell) => void;

export class Walker {
  cell: Cell;
  readonly #legs: readonly Leg[];
  #legIndex = 0;
  #legStart: number;
  #spentOnLeg = 0;

  constructor(track: Track) {
    this.cell = track.start;
    this.#legs = track.legs;
    this.#legStart = track.startTime;
  }

  /** Goes on to `tick`, never back, and gives the cell there. */
  advance(tick: number, visit?: RunVisitor): Cell {
    while (this.#legIndex < this.#legs.length && this.#legStart + this.#spentOnLeg < tick) {
      const leg = this.#legs[this.#legIndex];
      const ticks = legTicks(leg);
      const spent = Math.min(ticks, tick - this.#legStart);
      this.#follow(leg, this.#spentOnLeg, spent, visit);
      this.#spentOnLeg = spent;
      if (spent < ticks) break;
      this.#legIndex++;
      this.#legStart += ticks;
      this.#spentOnLeg = 0;
    }
    return this.cell;
  }

  #follow(leg: Leg, before: number, after: number, visit?: RunVisitor): void {
    if (leg.kind === 'move') {
      const pace = leg.ticksPerStep ?? 1;
      this.#go(leg, (after - (after % pace) - (before - (before % pace))) / pace, visit);
    } else if (leg.kind === 'bounce') {
      const ticks = after - before;
      const hops = Math.min(ticks, 2 + (ticks % 2));
      for (let hop = 0; hop < hops; hop++) this.#go(leg, hop % 2 === before % 2 ? 1 : -1, visit);
    }
  }

  #go({ dx, dy }: { dx: number; dy: number }, steps: number, visit?: RunVisitor): void {
    if (steps === 0) return;
    const from = this.cell;
    this.cell = { x: from.x + dx * steps, y: from.y + dy * steps };
    visit?.(from, this.cell);
  }
}

export function forEachRun(track: Track, visit: RunVisitor): void {
  new Walker(track).advance(Infinity, visit);
}

export function lastCell(track: Track): Cell {
  return new Walker(track).advance(Infinity);
}

/** A wait or a bounce: time passes and the mover gets nowhere. */
export interface Pause {
  readonly leg: Exclude<Leg, { kind: 'move' }>;
  readonly cell: Cell;
  readonly tick: number;
  readonly ticks: number;
}

export function pausesOf(track: Track): Pause[] {
  const walker = new Walker(track);
  const pauses: Pause[] = [];
  let tick = track.startTime;
  for (const leg of track.legs) {
    const ticks = legTicks(leg);
    if (leg.kind !== 'move' && ticks > 0)
      pauses.push({ leg, cell: walker.advance(tick), tick, ticks });
    tick += ticks;
  }
  return pauses;
}
