/** Where a mover is bound: an errand, its home, or shelter from a closure. */
import { cellAt } from '../../../model/grid/data.js';
import type { Graph } from '../../../space/graph.js';
import { forSpansNear, stepsBetween } from '../../../space/near.js';

/** With more goals than this, estimates go by the box round them. */
const FEW_GOALS = 8;
const MOST_CELLS_LISTED = 1 << 14;

export interface Target {
  /** Whether the mover stays once it is there. An errand is over when it is reached. */
  readonly isRest: boolean;
  readonly dwell: number;
  /** The cells, if they are known without asking `has` of each. */
  readonly cells: Iterable<number> | undefined;
  has(cell: number): boolean;
  /** At most the steps to it, on a grid with no walls or links. */
  stepsFrom(cell: number): number;
}

/** Any of some cells, or a place `within` steps of one. */
export class Goals implements Target {
  readonly cells: Iterable<number> | undefined;
  readonly #graph: Pick<Graph, 'width' | 'diagonals'>;
  readonly #set: Set<number> | undefined;
  /** Left, top, right and bottom of the goals, if they are many. */
  readonly #box: number[] | undefined;
  /** The goals in order, if the cells near them are too many to list. */
  readonly #sorted: Int32Array | undefined;

  constructor(
    graph: Graph,
    readonly goals: Int32Array,
    readonly within = 0,
    readonly dwell = 0,
    readonly isRest = false,
  ) {
    const { width, diagonals } = graph;
    this.#graph = { width, diagonals };
    if (goals.length > FEW_GOALS) this.#box = boxOf(goals, width);
    if (this.isOneCell) this.cells = goals;
    else if (within === 0 || goals.length * (2 * within + 1) ** 2 <= MOST_CELLS_LISTED) {
      const set = (this.cells = this.#set = new Set());
      forSpansNear(graph, goals, within, (first, last) => {
        for (let cell = first; cell <= last; cell++) set.add(cell);
      });
    } else if (goals.length > FEW_GOALS) this.#sorted = goals.slice().sort();
  }

  get isOneCell(): boolean {
    return this.within === 0 && this.goals.length === 1;
  }

  has(cell: number): boolean {
    if (this.#set) return this.#set.has(cell);
    if (this.isOneCell) return cell === this.goals[0];
    return this.#sorted
      ? this.#isNear(cell, this.#sorted)
      : this.#stepsToGoals(cell) <= this.within;
  }

  /** Looks for a goal in each row within reach, by halving. */
  #isNear(cell: number, sorted: Int32Array): boolean {
    const { within } = this;
    const { width, diagonals } = this.#graph;
    const { x, y } = cellAt(cell, width);
    const [, top, , bottom] = this.#box as number[];
    for (let row = Math.max(y - within, top); row <= Math.min(y + within, bottom); row++) {
      const reach = diagonals === 'never' ? within - Math.abs(row - y) : within;
      const first = row * width + Math.max(x - reach, 0);
      let low = 0;
      for (let high = sorted.length - 1; low < high;) {
        const middle = (low + high) >> 1;
        if (sorted[middle] < first) low = middle + 1;
        else high = middle;
      }
      if (sorted[low] >= first && sorted[low] <= row * width + Math.min(x + reach, width - 1))
        return true;
    }
    return false;
  }

  stepsFrom(cell: number): number {
    const box = this.#box;
    if (!box) return Math.max(0, this.#stepsToGoals(cell) - this.within);
    const { width } = this.#graph;
    const x = Math.min(Math.max(cell % width, box[0]), box[2]);
    const y = Math.min(Math.max(Math.floor(cell / width), box[1]), box[3]);
    return Math.max(0, stepsBetween(this.#graph, cell, y * width + x) - this.within);
  }

  #stepsToGoals(cell: number): number {
    const { goals } = this;
    let least = stepsBetween(this.#graph, cell, goals[0]);
    for (let i = 1; i < goals.length; i++)
      least = Math.min(least, stepsBetween(this.#graph, cell, goals[i]));
    return least;
  }

  equals({ goals, within, dwell }: Goals): boolean {
    const isAlike = within === this.within && dwell === this.dwell;
    return (
      isAlike &&
      goals.length === this.goals.length &&
      goals.every((goal, i) => goal === this.goals[i])
    );
  }
}

function boxOf(cells: Int32Array, width: number): number[] {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const cell of cells) {
    const { x, y } = cellAt(cell, width);
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return [left, top, right, bottom];
}
