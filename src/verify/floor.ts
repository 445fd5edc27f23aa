/** Which steps and links the terrain allows, and the two textbook searches over them. */
import { directionOf, EAST, NORTH, SOUTH, WEST } from '../model/grid/directions.js';
import {
  cellAt,
  type GridData,
  type GridSize,
  type StoredLink,
  type Terrain,
} from '../model/grid/data.js';
import type { Cell, Diagonals } from '../model/grid/types.js';
import { describeCell } from '../model/text.js';
import { leastValues } from './dijkstra.js';
import type { Findings, Whereabouts } from './findings.js';

/** Where a certificate could be had, a better plan is looked for unasked on up to this many cells. */
const SMALL_GRID = 131_072;
/** Where none could, on up to this many. A search holds up to 60 bytes for each. */
const SEARCHABLE_GRID = 2 ** 22;

/** Is told of a step, or with `link` of a jump. */
export type Visitor = (to: number, from: number, isDiagonal: boolean, link?: StoredLink) => void;

const NO_LINKS: readonly StoredLink[] = [];

export function isSearchable(cells: number): boolean {
  return cells <= SEARCHABLE_GRID;
}

export function isOn({ width, height }: GridSize, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** 1 on each of `cells`, 0 elsewhere. */
export function marksOf(cells: Int32Array, { width, height }: GridSize): Uint8Array {
  const marks = new Uint8Array(width * height);
  for (const cell of cells) marks[cell] = 1;
  return marks;
}

function addTo<T>(lists: Map<number, T[]>, key: number, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export class Floor {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  readonly terrain: Terrain;
  readonly diagonals: Diagonals;
  /** The links that can be used, by the cell at each end. */
  readonly #linksFrom = new Map<number, StoredLink[]>();
  readonly #linksInto = new Map<number, StoredLink[]>();

  constructor({ size, terrain }: GridData, diagonals: Diagonals = 'never') {
    this.width = size.width;
    this.height = size.height;
    this.walls = terrain.walls;
    this.terrain = terrain;
    this.diagonals = diagonals;
    for (const link of terrain.links ?? []) {
      if (this.walls[link.from] || this.walls[link.to] || link.from === link.to) continue;
      addTo(this.#linksFrom, link.from, link);
      addTo(this.#linksInto, link.to, link);
    }
  }

  get isSmall(): boolean {
    return this.walls.length <= SMALL_GRID;
  }

  /** Where on this floor a cell of the grid is: once, or on a `TurningFloor` for each facing. */
  copiesOf(cell: number): number[] {
    return [cell];
  }

  cellAt(cell: number): Cell {
    return cellAt(cell, this.width);
  }

  name(cell: number): string {
    return describeCell(this.cellAt(cell));
  }

  /** What it costs to enter a cell by a straight step, or by `link`. */
  costOf(to: number, link?: StoredLink): number {
    return link ? link.cost : (this.terrain.costs?.[to] ?? 1);
  }

  linksFrom(cell: number): readonly StoredLink[] {
    return this.#linksFrom.get(cell) ?? NO_LINKS;
  }

  linksInto(cell: number): readonly StoredLink[] {
    return this.#linksInto.get(cell) ?? NO_LINKS;
  }

  linksBetween(from: number, to: number): StoredLink[] {
    return this.linksFrom(from).filter((link) => link.to === to);
  }

  #allowsDiagonal(from: number, dx: number, dy: number): boolean {
    if (this.diagonals === 'never') return false;
    const sideWalls = this.walls[from + dx] + this.walls[from + dy * this.width];
    if (this.diagonals === 'both-sides-free') return sideWalls === 0;
    return this.diagonals === 'always' || sideWalls < 2;
  }

  /** A diagonal step is barred by a barrier on either of its two L-shaped ways. */
  #isBarred(from: number, dx: number, dy: number): boolean {
    const { barriers } = this.terrain;
    if (!barriers) return false;
    if (dx === 0 || dy === 0) return (barriers[from] & (1 << directionOf(dx, dy))) !== 0;
    return (
      this.#isBarred(from, dx, 0) ||
      this.#isBarred(from + dx, 0, dy) ||
      this.#isBarred(from, 0, dy) ||
      this.#isBarred(from + dy * this.width, dx, 0)
    );
  }

  /** For a step that keeps to the grid. */
  allows(from: number, dx: number, dy: number): boolean {
    if (this.walls[from + dy * this.width + dx] || this.#isBarred(from, dx, dy)) return false;
    return dx === 0 || dy === 0 || this.#allowsDiagonal(from, dx, dy);
  }

  /** Reports a step between neighbours that a wall, a barrier or the diagonal rule forbids. */
  checkStep(from: number, to: number, findings: Findings, when?: Whereabouts): void {
    const dx = (to % this.width) - (from % this.width);
    const dy = (to - from - dx) / this.width;
    if (this.allows(from, dx, dy)) return;
    const where = { ...when, cell: this.cellAt(to) };
    const mover = when?.piece === undefined ? 'The mover' : `Mover ${when.piece}`;
    const step = `from ${this.name(from)} to ${this.name(to)}`;
    if (this.walls[to])
      findings.add('wall', `${mover} steps into the wall at ${this.name(to)}.`, where);
    if (dx !== 0 && dy !== 0 && !this.#allowsDiagonal(from, dx, dy)) {
      const message = `The diagonal step ${step} is not allowed when "diagonals" is "${this.diagonals}".`;
      findings.add('diagonal', message, where);
    }
    if (this.#isBarred(from, dx, dy))
      findings.add('barrier', `A barrier forbids the step ${step}.`, where);
  }

  /** Calls `visit` for each free cell one legal step or link from `from`. */
  forEachStep(from: number, visit: Visitor): void {
    const { width, walls } = this;
    const x = from % width;
    const open = ~(this.terrain.barriers?.[from] ?? 0);
    const [above, below] = [from - width, from + width];
    if (x > 0 && !walls[from - 1] && open & (1 << WEST)) visit(from - 1, from, false);
    if (x + 1 < width && !walls[from + 1] && open & (1 << EAST)) visit(from + 1, from, false);
    if (above >= 0 && !walls[above] && open & (1 << NORTH)) visit(above, from, false);
    if (below < walls.length && !walls[below] && open & (1 << SOUTH)) visit(below, from, false);
    if (this.#linksFrom.size > 0)
      for (const link of this.linksFrom(from)) visit(link.to, from, false, link);
    if (this.diagonals === 'never') return;
    const y = (from - x) / width;
    for (let dy = -1; dy <= 1; dy += 2) {
      for (let dx = -1; dx <= 1; dx += 2) {
        if (isOn(this, x + dx, y + dy) && this.allows(from, dx, dy))
          visit(from + dy * width + dx, from, true);
      }
    }
  }

  /** Calls `visit` for each free cell from which a legal step or link leads to `to`. */
  forEachStepInto(to: number, visit: Visitor): void {
    const { width, walls } = this;
    const x = to % width;
    const above = to - width;
    const below = to + width;
    if (walls[to]) return;
    if (x > 0 && this.#leaves(to - 1, EAST)) visit(to, to - 1, false);
    if (above >= 0 && this.#leaves(above, SOUTH)) visit(to, above, false);
    if (x + 1 < width && this.#leaves(to + 1, WEST)) visit(to, to + 1, false);
    if (below < walls.length && this.#leaves(below, NORTH)) visit(to, below, false);
    if (this.#linksInto.size > 0)
      for (const link of this.linksInto(to)) visit(to, link.from, false, link);
    if (this.diagonals === 'never') return;
    const y = (to - x) / width;
    for (let dy = -1; dy <= 1; dy += 2) {
      for (let dx = -1; dx <= 1; dx += 2) {
        const from = to - dy * width - dx;
        if (isOn(this, x - dx, y - dy) && !walls[from] && this.allows(from, dx, dy))
          visit(to, from, true);
      }
    }
  }

  /** Whether a cell is free, with no barrier on that side. */
  #leaves(cell: number, side: number): boolean {
    return !this.walls[cell] && !((this.terrain.barriers?.[cell] ?? 0) & (1 << side));
  }

  /**
   * Breadth-first search: calls `visit` for the sources, then for each cell they lead to, or
   * backwards that leads to them, nearest first. It never enters a cell marked in `seen`, and marks
   * those it visits.
   */
  flood(
    sources: Iterable<number>,
    seen: Uint8Array,
    visit: (cell: number, steps: number) => void,
    way: 'forwards' | 'backwards' = 'forwards',
  ): void {
    let next = [...sources];
    for (const cell of next) seen[cell] = 1;
    const enter = (cell: number): void => {
      if (!seen[cell]) next.push(cell);
      seen[cell] = 1;
    };
    const enterBackwards: Visitor = (_, from) => enter(from);
    for (let steps = 0; next.length > 0; steps++) {
      const ring = next;
      next = [];
      for (const cell of ring) {
        visit(cell, steps);
        if (way === 'forwards') this.forEachStep(cell, enter);
        else this.forEachStepInto(cell, enterBackwards);
      }
    }
  }

  /**
   * Dijkstra's search: the least value at each cell, exact up to `limit` and otherwise above it.
   * `after` gives the value on entering a cell; it must be no less than the value before, and never
   * fall as that rises.
   */
  least(
    start: { cell: number; value: number },
    limit: number,
    after: (value: number, to: number, isDiagonal: boolean, link?: StoredLink) => number,
  ): Float64Array {
    const range = { first: start.value, limit };
    return leastValues(this.walls.length, [start.cell], range, (offer, best) => {
      const onStep: Visitor = (to, from, isDiagonal, link) =>
        offer(to, after(best[from], to, isDiagonal, link));
      return (cell) => this.forEachStep(cell, onStep);
    });
  }
}
