/**
 * Leads each mover along a route that avoids traffic. A mover holds distances only for a window
 * round it, measured by way of its route, so its memory does not grow with the map. On a small map
 * the window is the whole of it.
 */
import type { Graph } from '../../space/graph.js';
import type { Guide } from './guide.js';
import { contains, FAR, type Route, Traffic, type TrafficStyle } from './traffic.js';

/** A window holds the mover and so many steps of its route, with `PADDING` cells all round. */
const STEPS_AHEAD = 16;
const PADDING = 4;
/** A mover that comes nearer than this to the edge of its window gets a new one. */
const MARGIN = 2;

interface Window {
  left: number;
  top: number;
  width: number;
  height: number;
  distances: Int32Array;
  readonly route: Route;
  /** The place on the route that the mover was nearest to when the window was made. */
  along: number;
}

/** Whether a search of the whole map is cheap enough for every route. */
export function isSmallMap({ walls }: Graph): boolean {
  return walls.length <= 5000;
}

export class TrafficGuide implements Guide {
  readonly far = FAR;
  readonly traffic: Traffic;

  readonly #width: number;
  readonly #height: number;
  readonly #isWhole: boolean;
  /** By cell, to spare a division. */
  readonly #rows: Int32Array;
  /** By mover; absent for one without a route. */
  readonly #windows: (Window | undefined)[] = [];
  /** The distances of dropped windows, to be used again. */
  readonly #spare: Int32Array[] = [];
  #cells: Int32Array = new Int32Array(0);

  constructor(graph: Graph, style: TrafficStyle) {
    const { width, height } = graph;
    this.traffic = new Traffic(graph, style);
    this.#width = width;
    this.#height = height;
    this.#isWhole = isSmallMap(graph);
    this.#rows = new Int32Array(width * height);
    for (let y = 0; y < height; y++) this.#rows.fill(y, y * width, (y + 1) * width);
  }

  /** A mover without a route is led to stay where it is. */
  distance(mover: number, cell: number): number {
    const window = this.#windows[mover];
    if (window === undefined) return cell === this.#cells[mover] ? 0 : 1;
    if (this.#isWhole) return window.distances[cell];
    const y = this.#rows[cell];
    const x = cell - y * this.#width;
    if (!contains(window, x, y)) return FAR;
    return window.distances[(y - window.top) * window.width + x - window.left];
  }

  routeOf(mover: number): Route | undefined {
    return this.#windows[mover]?.route;
  }

  follow(cells: Int32Array): number {
    const before = this.traffic.states;
    this.#cells = cells;
    for (let mover = 0; mover < cells.length; mover++) {
      const window = this.#windows[mover];
      const cell = cells[mover];
      if (window === undefined) continue;
      if (!this.#isWhole && !this.#isWellInside(window, cell)) this.#moveOn(window, cell);
      if (this.distance(mover, cell) === FAR) this.plan(mover, cell, goalOf(window.route));
    }
    return this.traffic.states - before;
  }

  /** Gives the mover a new route. Without a way to the goal, it is left with none. */
  plan(mover: number, cell: number, goal: number, style?: TrafficStyle): boolean {
    this.drop(mover);
    const route = this.traffic.route(cell, goal, this.#isWhole, style);
    if (!route) return false;
    const distances = this.#spare.pop() ?? new Int32Array(this.#isWhole ? this.#rows.length : 0);
    const window = {
      left: 0,
      top: 0,
      width: this.#width,
      height: this.#height,
      distances,
      route,
      along: 0,
    };
    if (this.#isWhole) this.traffic.copyCosts(window, distances);
    else this.#moveOn(window, cell);
    this.traffic.count(route, 1);
    while (this.#windows.length < mover) this.#windows.push(undefined);
    this.#windows[mover] = window;
    return true;
  }

  drop(mover: number): void {
    const window = this.#windows[mover];
    if (window === undefined) return;
    this.traffic.count(window.route, -1);
    this.#spare.push(window.distances);
    this.#windows[mover] = undefined;
  }

  /** Gives a mover the number of another, which has no route. */
  renumber(from: number, to: number): void {
    if (this.#windows[from] === undefined) return;
    this.#windows[to] = this.#windows[from];
    this.#windows[from] = undefined;
  }

  #isWellInside(window: Window, cell: number): boolean {
    const y = this.#rows[cell];
    const x = cell - y * this.#width;
    const right = Math.min(this.#width - 1, x + MARGIN);
    const bottom = Math.min(this.#height - 1, y + MARGIN);
    return (
      contains(window, Math.max(0, x - MARGIN), Math.max(0, y - MARGIN)) &&
      contains(window, right, bottom)
    );
  }

  #moveOn(window: Window, cell: number): void {
    const { cells } = window.route;
    window.along = this.#nearest(cells, window.along, cell);
    let top = this.#rows[cell];
    let left = cell - top * this.#width;
    let [right, bottom] = [left, top];
    for (let i = window.along; i < cells.length && i <= window.along + STEPS_AHEAD; i++) {
      const y = this.#rows[cells[i]];
      const x = cells[i] - y * this.#width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    window.left = Math.max(0, left - PADDING);
    window.top = Math.max(0, top - PADDING);
    window.width = Math.min(this.#width, right + PADDING + 1) - window.left;
    window.height = Math.min(this.#height, bottom + PADDING + 1) - window.top;
    const area = window.width * window.height;
    if (window.distances.length < area) window.distances = new Int32Array(area + 64);
    this.traffic.searchNear(window.route, window.along, window);
    this.traffic.copyCosts(window, window.distances);
  }

  /** The place on a route, not far from `along`, that lies nearest to `cell`. */
  #nearest(cells: Int32Array, along: number, cell: number): number {
    const last = Math.min(cells.length - 1, along + 2 * STEPS_AHEAD);
    let [nearest, least] = [along, Infinity];
    for (let i = Math.max(0, along - STEPS_AHEAD); i <= last; i++) {
      const down = this.#rows[cells[i]] - this.#rows[cell];
      const steps = Math.abs(down) + Math.abs(cells[i] - cell - down * this.#width);
      if (steps > least) continue;
      nearest = i;
      least = steps;
    }
    return nearest;
  }
}

function goalOf({ cells }: Route): number {
  return cells[cells.length - 1];
}
