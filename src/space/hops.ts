/**
 * A hop takes a mover to another cell: the turns that it needs, and then a move or a link. Others
 * see only which cell it is on, so to them a hop is just a least stay on the cell that it leaves.
 * A search over hops has no states for turning on the spot, and its plans are lists of cells.
 */
import { directionOf, firstDirection, opposite } from '../model/grid/directions.js';
import { quartersBetween } from '../model/grid/facing.js';
import { entriesOf, exitsOf } from './distances.js';
import type { Graph } from './graph.js';
import { LINK, type Space, Steps } from './space.js';

/** The direction from a cell to one of the eight around it. */
export function directionBetween({ width }: Graph, from: number, to: number): number {
  const dx = (to % width) - (from % width);
  return directionOf(dx, (to - from - dx) / width);
}

/** Whether a move leads from one cell to the other. */
export function isMove(graph: Graph, from: number, to: number): boolean {
  const dx = (to % graph.width) - (from % graph.width);
  const dy = (to - from - dx) / graph.width;
  if (from === to || Math.abs(dx) > 1 || Math.abs(dy) > 1) return false;
  return (exitsOf(graph)[from] & (1 << directionOf(dx, dy))) !== 0;
}

/** The ticks of the quickest link from one cell to another; Infinity if there is none. */
export function linkTicks(graph: Graph, from: number, to: number): number {
  let ticks = Infinity;
  for (const link of graph.linksFrom(from)) if (link.to === to) ticks = Math.min(ticks, link.cost);
  return ticks;
}

/** The ticks that it takes to face as the state `to` does. */
export function turningTicks({ turnTicks }: Space, from: number, to: number): number {
  return turnTicks === 0 ? 0 : turnTicks * quartersBetween(from & 3, to & 3);
}

/** The ticks of the hop from one state to another. `way` is its direction, or `LINK`. */
export function hopTicks(
  space: Space,
  from: number,
  to: number,
  way: number,
  pace: number,
): number {
  const cell = space.cellOf(to);
  const step =
    way === LINK ? linkTicks(space.graph, space.cellOf(from), cell) : space.moveTicks(cell, pace);
  return turningTicks(space, from, to) + step;
}

/** The hops from or into one state. A link is there once for each facing that it can be taken in. */
export class Hops extends Steps {
  readonly #space: Space;
  readonly #exits: Uint8Array;
  readonly #entries: Uint8Array;

  constructor(space: Space) {
    super();
    this.#space = space;
    this.#exits = exitsOf(space.graph);
    this.#entries = entriesOf(space.graph);
  }

  from(state: number, pace: number): this {
    const space = this.#space;
    const { graph, shift } = space;
    const cell = state >> shift;
    this.count = 0;
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const next = cell + graph.offsets[direction];
      const to = space.stateOf(next, direction >> 1);
      this.add(to, turningTicks(space, state, to) + space.moveTicks(next, pace), direction);
    }
    if (graph.links.length === 0) return this;
    for (const { to, cost } of graph.linksFrom(cell)) this.#addFacings(to, state, cost, LINK);
    return this;
  }

  into(state: number, pace: number): this {
    const space = this.#space;
    const { graph, shift } = space;
    const cell = state >> shift;
    const ticks = space.moveTicks(cell, pace);
    const behind = shift === 0 ? 0xff : 1 << opposite(2 * (state & 3));
    this.count = 0;
    for (let left = this.#entries[cell] & behind; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      this.#addFacings(cell + graph.offsets[direction], state, ticks, opposite(direction));
    }
    if (graph.links.length === 0) return this;
    for (const { from, cost } of graph.linksInto(cell)) this.#addFacings(from, state, cost, LINK);
    return this;
  }

  #addFacings(cell: number, otherEnd: number, ticks: number, way: number): void {
    const space = this.#space;
    for (let state = cell << space.shift; state >> space.shift === cell; state++) {
      this.add(state, turningTicks(space, state, otherEnd) + ticks, way);
    }
  }
}
