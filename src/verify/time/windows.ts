/**
 * When closures and obstacles are in a mover's way.
 *
 * Every rule is cut into windows of ticks, each on one place and perhaps repeating. A place is a
 * cell, or the midpoint of a step: two steps share a midpoint exactly when they use the same edge
 * or the two diagonals of one square, which is what swaps and crossings are. Whether a visit meets
 * a window is then a matter of one remainder, however long the visit is.
 */
import { allRules, type GridData, type StoredObstacle } from '../../model/grid/data.js';
import type { Floor } from '../floor.js';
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

/** The index of a step's midpoint, or of a cell, on a grid of twice the width and height. */
export function placeOf(from: number, to: number, width: number): number {
  const columns = (from % width) + (to % width);
  return 2 * (from + to - columns) + columns;
}

type Wanted = (from: number, to: number) => boolean;

/** The windows of all the grid's rules, on the cells and steps that are wanted. */
export function windowsOf(grid: GridData, wanted: Wanted = () => true): Window[] {
  const { closures, obstacles } = allRules(grid.rules);
  const windows: Window[] = [];
  closures.forEach(({ cell, from: opens, until, every }, index) => {
    if (until === opens || !wanted(cell, cell)) return;
    const length = until - opens;
    windows.push({ from: cell, to: cell, opens, length, every, rule: 'closure', index });
  });
  obstacles.forEach((obstacle, index) =>
    addObstacle(obstacle, index, grid.size.width, wanted, windows),
  );
  // A window that opens again before it has closed never closes.
  return windows.map((window) =>
    window.every > 0 && window.length >= window.every
      ? { ...window, length: Infinity, every: 0 }
      : window,
  );
}

function addObstacle(
  { path, startTime, after }: StoredObstacle,
  index: number,
  width: number,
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
    // One that jumps along a link is in the way of no step.
    const dx = (next % width) - (cell % width);
    const isStep = next !== cell && Math.abs(dx) <= 1 && Math.abs(next - cell - dx) <= width;
    if (isStep && (!isLast || after === 'loop')) add(cell, next, left, 1);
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

/** The tick from which a cell is free for good; Infinity if it never is. */
export function freeFromOf(
  windows: readonly Window[],
  opensAt?: ArrayLike<number>,
): (cell: number) => number {
  const ticks = new Map<number, number>();
  for (const { from, to, opens, length, every } of windows) {
    if (from === to)
      ticks.set(to, Math.max(ticks.get(to) ?? 0, every > 0 ? Infinity : opens + length));
  }
  return (cell) => Math.max(ticks.get(cell) ?? 0, opensAt?.[cell] ?? 0);
}

/** The least multiple of `period` after which all windows repeat; Infinity if it is not exact. */
export function periodOf(windows: readonly Window[], period = 1): number {
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
  for (const { every } of windows) {
    if (every > 0 && Number.isSafeInteger(period)) period *= every / gcd(period, every);
  }
  return Number.isSafeInteger(period) ? period : Infinity;
}

/** The ticks at which a cell opens, a rule begins, or one that does not repeat ends. */
function forEachOneOff(
  { terrain }: Floor,
  windows: readonly Window[],
  visit: (tick: number) => void,
): void {
  terrain.opensAt?.forEach(visit);
  for (const { opens, length, every } of windows) {
    visit(opens);
    if (every === 0 && length < Infinity) visit(opens + length);
  }
}

export function nextOneOff(floor: Floor, windows: readonly Window[], after: number): number {
  let next = Infinity;
  forEachOneOff(floor, windows, (tick) => (next = tick > after ? Math.min(next, tick) : next));
  return next;
}

export function lastOneOff(floor: Floor, windows: readonly Window[]): number {
  let last = 0;
  forEachOneOff(floor, windows, (tick) => (last = Math.max(last, tick)));
  return last;
}
