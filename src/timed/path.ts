/** Where one mover is at every tick. */
import type { Graph } from '../space/graph.js';
import { directionBetween } from '../space/hops.js';
import { LINK, type Space } from '../space/space.js';

/**
 * The mover is on `cells[i]` from tick `ticks[i]` until it hops to the next, and on the last for
 * ever. So `ticks[0]` is 0, the last tick is its cost, and a long wait takes no room. Turns are not
 * listed: a move says which way the mover faces. It is plain data, and never changed.
 */
export interface TimedPath {
  readonly cells: ArrayLike<number>;
  readonly ticks: ArrayLike<number>;
  /** The places in `cells` that are reached by a link, each with the facing that it is taken in. */
  readonly links?: ReadonlyMap<number, number>;
}

export function costOf({ ticks }: TimedPath): number {
  return ticks[ticks.length - 1];
}

export function lastCellOf({ cells }: TimedPath): number {
  return cells[cells.length - 1];
}

/** The place in `cells` at a tick. */
export function stayAt({ ticks }: TimedPath, tick: number): number {
  let index = Math.min(tick, ticks.length - 1);
  while (ticks[index] > tick) index--;
  return index;
}

/** How the path comes to `cells[i]`: a direction, or `LINK`. */
export function wayInto({ cells, links }: TimedPath, i: number, graph: Graph): number {
  return links?.has(i) ? LINK : directionBetween(graph, cells[i - 1], cells[i]);
}

/** The state in which a path that sets out facing `facing` arrives on `cells[i]`. */
export function stateOnPath(path: TimedPath, i: number, space: Space, facing: number): number {
  if (space.shift === 0 || i === 0) return space.stateOf(path.cells[i], facing);
  return space.stateOf(path.cells[i], path.links?.get(i) ?? wayInto(path, i, space.graph) >> 1);
}

/** Writes a path from its start on. */
export class PathBuilder {
  readonly #cells: number[] = [];
  readonly #ticks: number[] = [];
  #links: Map<number, number> | undefined;

  constructor(private readonly space: Space) {}

  get path(): TimedPath {
    const [cells, ticks, links] = [this.#cells, this.#ticks, this.#links];
    return links ? { cells, ticks, links } : { cells, ticks };
  }

  /** The mover is in `state` at `tick`. That adds nothing if it was on that cell already. */
  add(state: number, tick: number, isByLink = false): void {
    const cells = this.#cells;
    const cell = this.space.cellOf(state);
    if (cells.length > 0 && cell === cells[cells.length - 1]) return;
    if (isByLink) (this.#links ??= new Map()).set(cells.length, this.space.facingOf(state));
    cells.push(cell);
    this.#ticks.push(tick);
  }
}
