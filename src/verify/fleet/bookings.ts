/** Who is where in a plan without meetings. */
import { placeOf } from '../time/windows.js';

/** One mover's cell at each tick up to its last step, and the ticks at which it comes out of a link. */
export interface Way {
  readonly cells: readonly number[];
  readonly jumps: ReadonlySet<number>;
}

export class Bookings {
  readonly #width: number;
  /** How many ticks before and after a mover is on a cell no other may be. */
  readonly #margin: number;
  readonly #ways = new Map<number, Way>();
  /** For each tick, the mover on each cell and on the midpoint of each step, by `placeOf`. */
  readonly #moving: Map<number, number>[] = [];
  /** The mover that ends on each cell. */
  readonly #parked = new Map<number, number>();

  constructor(width: number, following: boolean) {
    this.#width = width;
    this.#margin = following ? 0 : 1;
  }

  costOf(mover: number): number {
    return this.#ways.get(mover)!.cells.length - 1;
  }

  set(mover: number, way: Way): void {
    this.#ways.set(mover, way);
    this.#parked.set(way.cells.at(-1)!, mover);
    this.#forEachPlace(way, (movers, place) => movers.set(place, mover));
  }

  remove(mover: number): void {
    const way = this.#ways.get(mover);
    if (!way) return;
    this.#parked.delete(way.cells.at(-1)!);
    this.#forEachPlace(way, (movers, place) => movers.delete(place));
  }

  /** A mover outside `group` that a step ending at `tick` would meet. A wait or a link is from `to`. */
  met(from: number, to: number, tick: number, group: readonly number[]): number | undefined {
    const parked = this.#parked.get(to);
    if (isOutside(parked, group) && tick >= this.costOf(parked)) return parked;
    const place = placeOf(to, to, this.#width);
    for (let near = Math.max(0, tick - this.#margin); near <= tick + this.#margin; near++) {
      const onCell = this.#moving[near]?.get(place);
      if (isOutside(onCell, group)) return onCell;
    }
    if (from === to) return undefined;
    const onStep = this.#moving[tick]?.get(placeOf(from, to, this.#width));
    return isOutside(onStep, group) ? onStep : undefined;
  }

  /** The first mover outside `group` that these ways, and the rest after them, would meet. */
  firstMet(ways: readonly Way[], group: readonly number[]): number | undefined {
    const ticks = Math.max(this.#moving.length, ...ways.map(({ cells }) => cells.length));
    for (let tick = 0; tick < ticks; tick++) {
      for (const way of ways) {
        const to = way.cells[Math.min(tick, way.cells.length - 1)];
        const other = this.met(isStep(way, tick) ? way.cells[tick - 1] : to, to, tick, group);
        if (other !== undefined) return other;
      }
    }
    return undefined;
  }

  #forEachPlace(way: Way, visit: (movers: Map<number, number>, place: number) => void): void {
    way.cells.forEach((cell, tick) => {
      const movers = (this.#moving[tick] ??= new Map());
      visit(movers, placeOf(cell, cell, this.#width));
      if (isStep(way, tick)) visit(movers, placeOf(way.cells[tick - 1], cell, this.#width));
    });
  }
}

function isStep({ cells, jumps }: Way, tick: number): boolean {
  return tick > 0 && tick < cells.length && !jumps.has(tick);
}

function isOutside(mover: number | undefined, group: readonly number[]): mover is number {
  return mover !== undefined && !group.includes(mover);
}
