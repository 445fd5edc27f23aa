/**
 * Routes that keep out of each other's way (after Chen and others, 2024). A step costs more the
 * more routes come the other way or cross its cell. Each route is planned round all the others, so
 * lanes and one-way doors form by themselves.
 */
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { DX, DY, firstDirection, opposite } from '../../model/grid/directions.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import { NONE } from './guide.js';

/** The cost of a step with no traffic. */
export const STEP = 8;
export const MOST_TOLL = 2 ** 16 - 1;
export const FAR = 2 ** 30 - 1;
const MOST_COST = 2 ** 29;
/** Traffic is counted in movers a tick, with this many binary places. */
const PLACES = 12;

/** What one mover a tick adds to the cost of a step, in the unit of `STEP`. */
export interface TrafficStyle {
  readonly oncoming: number;
  readonly crossing: number;
}

export const NO_TRAFFIC: TrafficStyle = { oncoming: 0, crossing: 0 };

export interface Route {
  readonly cells: Int32Array;
  /** From each cell to the next. */
  readonly directions: Uint8Array;
  /** From each cell to the goal, as it was when the route was planned. */
  readonly costs: Int32Array;
}

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export class Traffic {
  /** By cell: a further cost of entering it. */
  readonly tolls: Uint16Array;
  /** The cells that the searches have taken so far. */
  states = 0;

  #graph: Graph;
  readonly #style: TrafficStyle;
  /** By cell and direction, and by cell. */
  readonly #leaving: Int32Array;
  readonly #entering: Int32Array;
  /** By cell. A mark is `#mark` once this search has seen it, and one more once it is settled. */
  readonly #marks: Int32Array;
  readonly #costs: Int32Array;
  readonly #firstSteps: Uint8Array;
  readonly #queue = new WheelQueue();
  #mark = 0;

  constructor(graph: Graph, style: TrafficStyle) {
    const cells = graph.walls.length;
    this.tolls = new Uint16Array(cells);
    this.#graph = graph;
    this.#style = style;
    this.#leaving = new Int32Array(8 * cells);
    this.#entering = new Int32Array(cells);
    this.#marks = new Int32Array(cells);
    this.#costs = new Int32Array(cells);
    this.#firstSteps = new Uint8Array(cells);
  }

  /** For another graph of the same size. The routes still count. */
  setGraph(graph: Graph): void {
    this.#graph = graph;
  }

  /** Whether all of a route's steps still exist. */
  isOpen({ cells, directions }: Route): boolean {
    const exits = exitsOf(this.#graph);
    return cells.every((cell, i) => i + 1 === cells.length || (exits[cell] >> directions[i]) & 1);
  }

  /** Counts a route in, with `sign` 1, or out, with -1. */
  count({ cells, directions }: Route, sign: number): void {
    // A mover takes each step of its route once in about this many ticks.
    const share = sign * Math.ceil((1 << PLACES) / (cells.length + 16));
    for (let i = 1; i < cells.length; i++) {
      this.#leaving[8 * cells[i - 1] + directions[i - 1]] += share;
      this.#entering[cells[i]] += share;
    }
  }

  /** The cheapest route. With `everywhere`, the search goes on until all cells have their cost. */
  route(start: number, goal: number, everywhere: boolean, style = this.#style): Route | undefined {
    const { width, height, walls, offsets } = this.#graph;
    if (walls[goal] === 1) return undefined;
    const across = Math.abs((start % width) - (goal % width));
    const down = Math.abs(Math.floor(start / width) - Math.floor(goal / width));
    this.#begin(everywhere ? 0 : this.#estimate(across, down));
    this.#offer(goal, 0, this.#queue.key);
    this.#spread({ left: 0, top: 0, width, height }, everywhere ? NONE : start, style);
    if (this.#marks[start] < this.#mark) return undefined;

    let length = 1;
    for (let cell = start; cell !== goal; cell += offsets[this.#firstSteps[cell]]) length++;
    const cells = new Int32Array(length);
    const directions = new Uint8Array(length);
    const costs = new Int32Array(length);
    for (let i = 0, cell = start; i < length; cell += offsets[directions[i++]]) {
      cells[i] = cell;
      directions[i] = this.#firstSteps[cell];
      costs[i] = this.#costs[cell];
    }
    return { cells, directions, costs };
  }

  /** Gives each cell of `area` its cost by way of the last cell of the route before it leaves. */
  searchNear({ cells, costs }: Route, along: number, area: Rectangle): void {
    const { width } = this.#graph;
    let last = along;
    for (; last + 1 < cells.length; last++) {
      if (!contains(area, cells[last + 1] % width, (cells[last + 1] / width) | 0)) break;
    }
    this.#begin(costs[last]);
    this.#offer(cells[last], costs[last], costs[last]);
    this.#spread(area, NONE, this.#style);
  }

  /** The costs that the last search found in `area`, row by row. */
  copyCosts({ left, top, width, height }: Rectangle, into: Int32Array): void {
    const marks = this.#marks;
    const costs = this.#costs;
    const mark = this.#mark;
    for (let y = 0, i = 0; y < height; y++) {
      const first = (top + y) * this.#graph.width + left;
      for (let cell = first; cell < first + width; cell++) {
        into[i++] = marks[cell] >= mark ? costs[cell] : FAR;
      }
    }
  }

  #estimate(across: number, down: number): number {
    const steps = this.#graph.diagonals === 'never' ? across + down : Math.max(across, down);
    return STEP * steps;
  }

  #begin(key: number): void {
    if (this.#mark >= FAR - 4) {
      this.#marks.fill(0);
      this.#mark = 0;
    }
    this.#mark += 2;
    this.#queue.reset(key);
  }

  #offer(cell: number, cost: number, key: number): void {
    this.#marks[cell] = this.#mark;
    this.#costs[cell] = cost;
    this.#queue.push(key, cell);
  }

  /** Dijkstra backwards within `area`; with an `aim`, A* that ends there. */
  #spread(area: Rectangle, aim: number, { oncoming, crossing }: TrafficStyle): void {
    const { offsets, width, height } = this.#graph;
    const entries = entriesOf(this.#graph);
    const queue = this.#queue;
    const marks = this.#marks;
    const costs = this.#costs;
    const leaving = this.#leaving;
    const mark = this.#mark;
    const isPlain = aim === NONE && area.width === width && area.height === height;
    const aimX = aim % width;
    const aimY = (aim / width) | 0;
    while (queue.size > 0) {
      const cell = queue.pop();
      if (marks[cell] > mark) continue;
      marks[cell] = mark + 1;
      this.states++;
      if (cell === aim) return;
      const entering = STEP + this.tolls[cell] + ((crossing * this.#entering[cell]) >>> PLACES);
      const row = isPlain ? 0 : (cell / width) | 0;
      for (let ways = entries[cell]; ways !== 0; ways &= ways - 1) {
        const back = firstDirection(ways);
        const before = cell + offsets[back];
        if (marks[before] > mark) continue;
        const step = entering + ((oncoming * leaving[8 * cell + back]) >>> PLACES);
        const cost = Math.min(costs[cell] + step, MOST_COST);
        if (marks[before] === mark && costs[before] <= cost) continue;
        let key = cost;
        if (!isPlain) {
          const x = cell - row * width + DX[back];
          const y = row + DY[back];
          if (aim !== NONE) key += this.#estimate(Math.abs(x - aimX), Math.abs(y - aimY));
          else if (!contains(area, x, y)) continue;
        }
        this.#firstSteps[before] = opposite(back);
        this.#offer(before, cost, Math.max(key, queue.key));
      }
    }
  }
}

export function contains({ left, top, width, height }: Rectangle, x: number, y: number): boolean {
  return x >= left && y >= top && x < left + width && y < top + height;
}
