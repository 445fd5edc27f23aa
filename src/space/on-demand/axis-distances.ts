/**
 * A lower bound on the way to the nearest goal for a turning mover, over side steps that all weigh the
 * same. It is a twin of `StateDistances`, kept as it makes such routes several times as fast.
 *
 * Without links a best way never turns back, but at its start. So turning back is let go free, which
 * leaves two states for each cell: a mover lies along the row or along the column. As in
 * `SideDistances`, the search runs from the goals toward the start, a level at a time, and only as far
 * as it is asked. A step toward the start keeps the level, a step away adds two steps, and a turn adds
 * its weight. So the states in the order found are also the queue of steps away, and that of turns.
 */
import { cellAt } from '../../model/grid/data.js';
import { EAST, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import type { Graph } from '../graph.js';
import { spotOf } from '../rim.js';
import { type DistanceMemory, distanceMemoryOf } from './side-distances.js';
import { slowestStep, STATES_BETWEEN_LOOKS } from './state-distances.js';

/** As for `SideDistances`, by state: twice the spot, plus 1 along the column. */
interface AxisMemory extends DistanceMemory {
  /** The graph's, by spot. */
  readonly barriers: Uint8Array | undefined;
}

export interface AxisQuery {
  readonly start: number;
  readonly goals: Iterable<number>;
  /** Whole weights. A step may weigh up to 16. */
  readonly step: number;
  readonly turn: number;
  readonly budget: Budget;
}

function axisMemoryOf(graph: Graph): AxisMemory {
  const bySpot = distanceMemoryOf(graph);
  const found = new Int32Array(2 * bySpot.found.length);
  for (let state = 0; state < found.length; state++) found[state] = bySpot.found[state >> 1];
  const barriers = graph.barriers && new Uint8Array(bySpot.found.length);
  graph.barriers?.forEach((barred, cell) => (barriers![spotOf(cell, graph.width)] = barred));
  return { found, order: new Int32Array(2 * bySpot.order.length), barriers };
}

/** The graph's costs are not read, and it must have no links. O(cells) the first time. */
export function withAxisDistances<Outcome>(
  graph: Graph,
  query: AxisQuery,
  use: (distances: AxisDistances) => Outcome,
): Outcome {
  return graph.tables.lend(axisMemoryOf, graph, (memory) => {
    const distances = (memory.last = new AxisDistances(graph, query, memory));
    const outcome = use(distances);
    distances.clear();
    return outcome;
  });
}

class AxisDistances {
  readonly #found: Int32Array;
  readonly #order: Int32Array;
  readonly #barriers: Uint8Array | undefined;
  readonly #stride: number;
  readonly #startX: number;
  readonly #startRow: number;
  readonly #step: number;
  readonly #turn: number;
  readonly #budget: Budget;
  /** The goals that the search has yet to start from, the nearest last. */
  readonly #seeds: { spot: number; level: number }[];
  /** The levels so far that have states, and where in `order` each begins and the last ends. */
  readonly #levels: number[] = [];
  readonly #begins = [0];
  /** How many of those levels have taken their steps away, and how many their turns. */
  #stepped = 0;
  #turned = 0;
  #count = 0;
  #nextLook = STATES_BETWEEN_LOOKS;

  constructor({ width }: Graph, query: AxisQuery, { found, order, barriers }: AxisMemory) {
    const start = cellAt(query.start, width);
    this.#found = found;
    this.#order = order;
    this.#barriers = barriers;
    this.#stride = width + 1;
    this.#startX = start.x;
    this.#startRow = start.y + 1;
    this.#step = query.step;
    this.#turn = Math.min(query.turn, slowestStep(order.length)) | 0;
    this.#budget = query.budget;
    this.#seeds = Array.from(query.goals, (cell) => {
      const { x, y } = cellAt(cell, width);
      const steps = Math.abs(x - start.x) + Math.abs(y - start.y);
      return { spot: spotOf(cell, width), level: steps * query.step };
    }).sort((a, b) => b.level - a.level);
  }

  /** Below 0 if no goal can be reached, or the budget has ended. */
  at(x: number, y: number, facing: number): number {
    const state = 2 * ((y + 1) * this.#stride + x) + (facing & 1);
    while (this.#found[state] === 0 && this.#addLevel());
    return this.#found[state] - 1;
  }

  beside(x: number, y: number, facing: number): number {
    return this.at(x, y, facing);
  }

  /** Leaves the memory as it was. */
  clear(): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#count - 1; i >= 0; i--) found[order[i]] = 0;
  }

  /** False if there was nothing left to do, or no time. */
  #addLevel(): boolean {
    if (this.#count > this.#nextLook) {
      if (!this.#budget.inTime()) return false;
      this.#nextLook = this.#count + STATES_BETWEEN_LOOKS;
    }
    const levels = this.#levels;
    const seeds = this.#seeds;
    const afterStep =
      this.#stepped < levels.length ? levels[this.#stepped] + 2 * this.#step : Infinity;
    const afterTurn = this.#turned < levels.length ? levels[this.#turned] + this.#turn : Infinity;
    const level = Math.min(afterStep, afterTurn, seeds.at(-1)?.level ?? Infinity);
    if (level === Infinity) return false;
    while (seeds.at(-1)?.level === level) {
      const { spot } = seeds.pop()!;
      this.#runTowardStart(2 * spot, 1);
      this.#runTowardStart(2 * spot + 1, 1);
    }
    if (level === afterTurn) this.#takeTurns(this.#turned++);
    if (level === afterStep) this.#stepAway(this.#stepped++);
    if (this.#count > this.#begins[levels.length]) {
      levels.push(level);
      this.#begins.push(this.#count);
    }
    return true;
  }

  #takeTurns(index: number): void {
    const found = this.#found;
    const order = this.#order;
    for (let i = this.#begins[index], end = this.#begins[index + 1]; i < end; i++) {
      const state = order[i];
      if (found[state ^ 1] === 0) this.#runTowardStart(state ^ 1, found[state] + this.#turn);
    }
  }

  /** The step toward the start has been taken, and leads back to a state that has its distance. */
  #stepAway(index: number): void {
    const found = this.#found;
    const order = this.#order;
    const down = 2 * this.#stride;
    let count = this.#count;
    for (let i = this.#begins[index], end = this.#begins[index + 1]; i < end; i++) {
      const state = order[i];
      const offset = state & 1 ? down : 2;
      const distance = found[state] + this.#step;
      if (found[state + offset] === 0 && this.#leadsBack(state + offset, offset))
        found[(order[count++] = state + offset)] = distance;
      if (found[state - offset] === 0 && this.#leadsBack(state - offset, -offset))
        found[(order[count++] = state - offset)] = distance;
    }
    this.#count = count;
  }

  /** Gives a new state its distance, and so on along its line until that is level with the start. */
  #runTowardStart(first: number, distancePlusOne: number): void {
    const found = this.#found;
    const order = this.#order;
    const stride = this.#stride;
    const row = ((first >> 1) / stride) | 0;
    const gap = first & 1 ? this.#startRow - row : this.#startX - ((first >> 1) - row * stride);
    const length = first & 1 ? 2 * stride : 2;
    const offset = gap > 0 ? length : -length;
    let count = this.#count;
    let distance = distancePlusOne;
    for (let state = first, left = Math.abs(gap); found[state] === 0; distance += this.#step) {
      found[(order[count++] = state)] = distance;
      if (left-- === 0 || !this.#leadsBack((state += offset), offset)) break;
    }
    this.#count = count;
  }

  /** Whether no barrier keeps a mover in `state` from the state that lies `offset` before it. */
  #leadsBack(state: number, offset: number): boolean {
    const barriers = this.#barriers;
    if (barriers === undefined) return true;
    const direction = state & 1 ? (offset > 0 ? NORTH : SOUTH) : offset > 0 ? WEST : EAST;
    return (barriers[state >> 1] & (1 << direction)) === 0;
  }
}
