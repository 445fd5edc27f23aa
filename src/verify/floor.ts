/** Which steps the walls allow, and the two textbook searches over them. */
import { cellAt, type GridData, type GridSize } from '../model/grid-data.js';
import type { Cell, Diagonals } from '../model/grid-types.js';
import { describeCell } from '../model/text.js';
import type { Findings, Whereabouts } from './findings.js';
import { Heap } from './heap.js';

/** Without a certificate, a better plan is looked for only on a grid of up to this many cells. */
const SMALL_GRID = 131_072;

export function isOn({ width, height }: GridSize, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** 1 on each of `cells`, 0 elsewhere. */
export function marksOf(cells: Int32Array, { width, height }: GridSize): Uint8Array {
  const marks = new Uint8Array(width * height);
  for (const cell of cells) marks[cell] = 1;
  return marks;
}

export class Floor {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  readonly diagonals: Diagonals;

  constructor({ size, terrain }: GridData, diagonals: Diagonals = 'never') {
    this.width = size.width;
    this.height = size.height;
    this.walls = terrain.walls;
    this.diagonals = diagonals;
  }

  get isSmall(): boolean {
    return this.walls.length <= SMALL_GRID;
  }

  cellAt(cell: number): Cell {
    return cellAt(cell, this.width);
  }

  name(cell: number): string {
    return describeCell(this.cellAt(cell));
  }

  #allowsDiagonal(from: number, dx: number, dy: number): boolean {
    if (this.diagonals === 'never') return false;
    const sideWalls = this.walls[from + dx] + this.walls[from + dy * this.width];
    if (this.diagonals === 'both-sides-free') return sideWalls === 0;
    return this.diagonals === 'always' || sideWalls < 2;
  }

  /** Reports a step between neighbours that the walls or the diagonal rule forbid. */
  checkStep(from: number, to: number, findings: Findings, when?: Whereabouts): void {
    if (this.walls[to]) {
      const where = { ...when, cell: this.cellAt(to) };
      findings.add('wall', `The mover steps into the wall at ${this.name(to)}.`, where);
    }
    const dx = (to % this.width) - (from % this.width);
    const dy = (to - from - dx) / this.width;
    if (dx === 0 || dy === 0 || this.#allowsDiagonal(from, dx, dy)) return;
    findings.add(
      'diagonal',
      `The diagonal step from ${this.name(from)} to ${this.name(to)} is not allowed when "diagonals" is "${this.diagonals}".`,
      { ...when, cell: this.cellAt(to) },
    );
  }

  /** Calls `visit` for each free cell one legal step from `from`. */
  forEachStep(from: number, visit: (to: number, from: number, isDiagonal: boolean) => void): void {
    const { width, walls } = this;
    const x = from % width;
    if (x > 0 && !walls[from - 1]) visit(from - 1, from, false);
    if (x + 1 < width && !walls[from + 1]) visit(from + 1, from, false);
    if (from >= width && !walls[from - width]) visit(from - width, from, false);
    if (from + width < walls.length && !walls[from + width]) visit(from + width, from, false);
    if (this.diagonals === 'never') return;
    const y = (from - x) / width;
    for (let dy = -1; dy <= 1; dy += 2) {
      for (let dx = -1; dx <= 1; dx += 2) {
        const to = from + dy * width + dx;
        if (isOn(this, x + dx, y + dy) && !walls[to] && this.#allowsDiagonal(from, dx, dy))
          visit(to, from, true);
      }
    }
  }

  /**
   * Breadth-first search: calls `visit` for the sources, then for each cell they lead to, nearest
   * first. It never enters a cell marked in `seen`, and marks those it visits.
   */
  flood(
    sources: Iterable<number>,
    seen: Uint8Array,
    visit: (cell: number, steps: number) => void,
  ): void {
    let next = [...sources];
    for (const cell of next) seen[cell] = 1;
    const enter = (cell: number): void => {
      if (!seen[cell]) next.push(cell);
      seen[cell] = 1;
    };
    for (let steps = 0; next.length > 0; steps++) {
      const ring = next;
      next = [];
      for (const cell of ring) {
        visit(cell, steps);
        this.forEachStep(cell, enter);
      }
    }
  }

  /**
   * Dijkstra's search: the least value at any goal, or Infinity. `after` gives the value on
   * stepping into a cell; it must be no less than the value before, and never fall as that rises.
   */
  least(
    start: { cell: number; value: number },
    isGoal: (cell: number) => boolean,
    after: (value: number, to: number, isDiagonal: boolean) => number,
  ): number {
    const best = new Float64Array(this.walls.length).fill(Infinity);
    const heap = new Heap();
    const offer = (to: number, from: number, isDiagonal: boolean): void => {
      const value = after(best[from], to, isDiagonal);
      if (value < best[to]) heap.push((best[to] = value), to);
    };
    heap.push((best[start.cell] = start.value), start.cell);
    for (let value = heap.leastKey; value < Infinity; value = heap.leastKey) {
      const cell = heap.pop();
      if (isGoal(cell)) return value;
      if (value === best[cell]) this.forEachStep(cell, offer);
    }
    return Infinity;
  }
}
