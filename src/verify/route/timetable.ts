/**
 * When closures and obstacles are in a mover's way.
 *
 * Every rule is cut into windows of ticks, each on one place and perhaps repeating. A place is a
 * cell, or the midpoint of a step: two steps share a midpoint exactly when they use the same edge
 * or the two diagonals of one square, which is what swaps and crossings are. Whether a visit meets
 * a window is then a matter of one remainder, however long the visit is.
 */
import { allRules, type GridData, type StoredObstacle } from '../../model/grid-data.js';
import type { Visit } from './visits.js';

/** `from` and `to` are in use for `length` ticks from `opens`, and again each `every` if above 0. */
export interface Window {
  readonly from: number;
  readonly to: number;
  readonly opens: number;
  readonly length: number;
  readonly every: number;
  readonly rule: 'closure' | 'obstacle';
  readonly index: number;
}

export interface Clash {
  readonly tick: number;
  readonly window: Window;
}

type Wanted = (from: number, to: number) => boolean;

/** The windows of all the grid's rules, on the cells and steps that are wanted. */
export function windowsOf(grid: GridData, wanted: Wanted): Window[] {
  const { closures, obstacles } = allRules(grid.rules);
  const windows: Window[] = [];
  closures.forEach(({ cell, from: opens, until, every }, index) => {
    if (until === opens || !wanted(cell, cell)) return;
    const length = until - opens;
    windows.push({ from: cell, to: cell, opens, length, every, rule: 'closure', index });
  });
  obstacles.forEach((obstacle, index) => addObstacle(obstacle, index, wanted, windows));
  return windows;
}

function addObstacle(
  { path, startTime, after }: StoredObstacle,
  index: number,
  wanted: Wanted,
  windows: Window[],
): void {
  const every = after === 'loop' ? path.length : 0;
  const add = (from: number, to: number, offset: number, length: number): void => {
    if (!wanted(from, to)) return;
    windows.push({ from, to, opens: startTime + offset, length, every, rule: 'obstacle', index });
  };
  for (let entered = 0, left = 1; entered < path.length; entered = left++) {
    const cell = path[entered];
    while (left < path.length && path[left] === cell) left++;
    const isLast = left === path.length;
    add(cell, cell, entered, isLast && after === 'stay' ? Infinity : left - entered);
    const next = path[left % path.length];
    if (next !== cell && (!isLast || after === 'loop')) add(cell, next, left, 1);
  }
}

/** The first tick of `visit` that falls in `window`, or Infinity. */
export function firstTickIn(window: Window, visit: Visit): number {
  const { opens, length, every } = window;
  const stride = visit.from === visit.to ? 1 : 2;
  let tick = visit.first;
  if (tick < opens) tick = opens + ((opens - tick) % stride);
  const phase = every > 0 ? (tick - opens) % every : tick - opens;
  if (phase >= length) {
    if (every === 0) return Infinity;
    // The next window may begin on a tick that a bounce skips. Its second tick will do, if it has
    // one; otherwise the window after it, if an odd period changes the parity.
    const gap = every - phase;
    if (gap % stride === 0) tick += gap;
    else if (length > 1) tick += gap + 1;
    else if (every % 2 === 1) tick += gap + every;
    else return Infinity;
  }
  return tick <= visit.last ? tick : Infinity;
}

/** One place's windows: those yet to open, the earliest last, and those that may be in force. */
interface Queue {
  readonly ahead: Window[];
  current: Window[];
}

/** Answers for the visits it was built from, which must be asked about in the order of time. */
export class Timetable {
  readonly #width: number;
  readonly #queues = new Map<number, Queue>();

  constructor(grid: GridData, visits: Iterable<Visit>) {
    this.#width = grid.size.width;
    if (!grid.rules) return;
    const visited = new Uint8Array(4 * grid.terrain.walls.length);
    for (const { from, to } of visits) {
      visited[this.#placeOf(to, to)] = visited[this.#placeOf(from, to)] = 1;
    }
    const windows = windowsOf(grid, (from, to) => visited[this.#placeOf(from, to)] === 1);
    for (const window of windows.sort((a, b) => b.opens - a.opens)) {
      const place = this.#placeOf(window.from, window.to);
      const queue = this.#queues.get(place);
      if (queue) queue.ahead.push(window);
      else this.#queues.set(place, { ahead: [window], current: [] });
    }
  }

  /** The first closure or obstacle on the cell that the visit is to. */
  onCell(visit: Visit): Clash | undefined {
    return this.#firstClash(this.#placeOf(visit.to, visit.to), visit);
  }

  /** The first obstacle that swaps with the visit's step or crosses it. */
  onStep(visit: Visit): Clash | undefined {
    if (visit.from === visit.to) return undefined;
    return this.#firstClash(this.#placeOf(visit.from, visit.to), visit);
  }

  /** The midpoint's index on a grid of twice the width and height. */
  #placeOf(from: number, to: number): number {
    const columns = (from % this.#width) + (to % this.#width);
    return 2 * (from + to - columns) + columns;
  }

  #firstClash(place: number, visit: Visit): Clash | undefined {
    const queue = this.#queues.get(place);
    if (!queue) return undefined;
    const { ahead } = queue;
    while (ahead.length > 0 && ahead[ahead.length - 1].opens <= visit.last) {
      queue.current.push(ahead.pop() as Window);
    }
    queue.current = queue.current.filter(
      ({ opens, length, every }) => every > 0 || opens + length > visit.first,
    );
    let clash: Clash | undefined;
    for (const window of queue.current) {
      // An obstacle that takes the mover's own step is met on the cell.
      if (window.from !== window.to && window.to === visit.to) continue;
      const tick = firstTickIn(window, visit);
      if (tick < (clash?.tick ?? Infinity)) clash = { tick, window };
    }
    return clash;
  }
}
