/**
 * What a mover can do, whatever the time. Its state is its cell and, if turning takes time, its
 * facing. A step leads from one state to another: a move, a quarter turn or a link. Each is a least
 * stay on the cell that it leaves, and takes effect in the last of its ticks.
 */
import { firstDirection, opposite } from '../model/grid/directions.js';
import { grown } from '../search/grown.js';
import { entriesOf, exitsOf } from './distances.js';
import type { Graph } from './graph.js';

/** The way of a step that is no move. That of a move is its direction, 0 to 7. */
export const TURN = 8;
export const LINK = 9;

/** The steps from or into one state, as columns that are filled again for the next. */
export class Steps {
  count = 0;
  /** The state at the other end. */
  states = new Int32Array(12);
  ticks = new Float64Array(12);
  /** A direction, `TURN` or `LINK`. */
  ways = new Uint8Array(12);

  add(state: number, ticks: number, way: number): void {
    if (this.count === this.states.length) {
      this.states = grown(this.states, 2 * this.count);
      this.ticks = grown(this.ticks, 2 * this.count);
      this.ways = grown(this.ways, 2 * this.count);
    }
    this.states[this.count] = state;
    this.ticks[this.count] = ticks;
    this.ways[this.count++] = way;
  }
}

export class Space {
  /** A state is `cell << shift | facing`. Without turning it is 0, and a state is a cell. */
  readonly shift: 0 | 2;
  readonly stateCount: number;
  /** Every step at pace 1 is a move of one tick, so a tuned loop over cells may stand in. */
  readonly isUniform: boolean;

  readonly #exits: Uint8Array;
  readonly #entries: Uint8Array;

  constructor(
    readonly graph: Graph,
    readonly turnTicks: number,
  ) {
    this.shift = turnTicks > 0 ? 2 : 0;
    this.stateCount = graph.walls.length << this.shift;
    this.isUniform = turnTicks === 0 && !graph.costs && graph.links.length === 0;
    this.#exits = exitsOf(graph);
    this.#entries = entriesOf(graph);
  }

  stateOf(cell: number, facing: number): number {
    return this.shift === 0 ? cell : (cell << 2) | facing;
  }

  /** One for each facing. */
  statesOn(cell: number): number[] {
    return this.shift === 0 ? [cell] : [0, 1, 2, 3].map((facing) => (cell << 2) | facing);
  }

  cellOf(state: number): number {
    return state >> this.shift;
  }

  /** East where movers do not turn. */
  facingOf(state: number): number {
    return this.shift === 0 ? 0 : state & 3;
  }

  /** The ticks of a move into `cell`. */
  moveTicks(cell: number, pace: number): number {
    const { costs } = this.graph;
    return costs ? costs[cell] * pace : pace;
  }

  stepsFrom(state: number, pace: number, steps: Steps): void {
    const { graph, shift } = this;
    const cell = state >> shift;
    const facing = state - (cell << shift);
    steps.count = 0;
    const open = shift === 0 ? this.#exits[cell] : this.#exits[cell] & (1 << (2 * facing));
    for (let left = open; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const next = cell + graph.offsets[direction];
      steps.add((next << shift) | facing, this.moveTicks(next, pace), direction);
    }
    if (shift !== 0) this.#addTurns(state, steps);
    if (graph.links.length === 0) return;
    for (const { to, cost } of graph.linksFrom(cell)) steps.add((to << shift) | facing, cost, LINK);
  }

  /** A move's way is the direction in which it is taken, towards `state`. */
  stepsInto(state: number, pace: number, steps: Steps): void {
    const { graph, shift } = this;
    const cell = state >> shift;
    const facing = state - (cell << shift);
    const ticks = this.moveTicks(cell, pace);
    steps.count = 0;
    const behind = 1 << opposite(2 * facing);
    const open = shift === 0 ? this.#entries[cell] : this.#entries[cell] & behind;
    for (let left = open; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      steps.add(((cell + graph.offsets[direction]) << shift) | facing, ticks, opposite(direction));
    }
    if (shift !== 0) this.#addTurns(state, steps);
    if (graph.links.length === 0) return;
    for (const { from, cost } of graph.linksInto(cell))
      steps.add((from << shift) | facing, cost, LINK);
  }

  #addTurns(state: number, steps: Steps): void {
    steps.add((state & ~3) | ((state + 1) & 3), this.turnTicks, TURN);
    steps.add((state & ~3) | ((state + 3) & 3), this.turnTicks, TURN);
  }
}
