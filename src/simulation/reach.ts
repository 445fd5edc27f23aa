/**
 * Where a mover can go and come back from: the strongly connected parts of the map. Work is dealt
 * within a part, or a ledge would let every mover down once and none back up.
 */
import { withWalls } from '../model/grid/changes.js';
import { allRules, cellAt, type GridData } from '../model/grid/data.js';
import { readGrid, wrapGrid } from '../model/grid/grid.js';
import type { Cell, Diagonals } from '../model/grid/types.js';
import { distancesFrom, distancesTo, UNREACHED } from '../space/distances.js';
import { type Graph, graphOf } from '../space/graph.js';

export class Reach {
  /** A cell that is closed for good counts as a wall. This is the tick at which the next one is. */
  readonly validUntil: number;
  readonly #graph: Graph;
  /** For each cell, its part's number plus 1. A part is found when it is first asked for. */
  readonly #labels: Int32Array;
  readonly #parts: Int32Array[] = [];

  constructor(grid: GridData, diagonals: Diagonals, tick: number) {
    const lasting = allRules(grid.rules).closures.filter(({ until }) => until === Infinity);
    const add = lasting
      .filter(({ from }) => from <= tick)
      .map(({ cell }) => cellAt(cell, grid.size.width));
    this.validUntil = lasting.reduce(
      (first, { from }) => (from > tick ? Math.min(first, from) : first),
      Infinity,
    );
    this.#graph = graphOf(
      add.length > 0 ? readGrid(withWalls(wrapGrid(grid), { add })) : grid,
      diagonals,
    );
    this.#labels = new Int32Array(grid.terrain.walls.length);
  }

  /** Whether every step can be taken back, so that no mover ever leaves its part. */
  get isTwoWay(): boolean {
    return this.#graph.isPlain;
  }

  isFree({ x, y }: Cell): boolean {
    const { width, height, walls } = this.#graph;
    return x >= 0 && y >= 0 && x < width && y < height && walls[y * width + x] === 0;
  }

  /** Its cells' indexes; the same array for every cell of the part. A wall's is empty. */
  partOf(cell: Cell): Int32Array {
    const index = this.#indexOf(cell);
    if (this.#labels[index] > 0) return this.#parts[this.#labels[index] - 1];
    const onward = distancesFrom(this.#graph, [index]);
    const back = this.isTwoWay ? onward : distancesTo(this.#graph, [index]);
    const part = indexesWhere(onward, (other) => back[other] !== UNREACHED);
    this.#parts.push(part);
    for (const other of part) this.#labels[other] = this.#parts.length;
    return part;
  }

  /** O(1) once the part of `from` is known. */
  isInPartOf(from: Cell, cell: Cell): boolean {
    const label = this.partOf(from).length > 0 && this.#labels[this.#indexOf(from)];
    return label === this.#labels[this.#indexOf(cell)];
  }

  /** The indexes of all cells that can be reached, if only one way. O(cells). */
  onwardFrom(cell: Cell): Int32Array {
    return indexesWhere(distancesFrom(this.#graph, [this.#indexOf(cell)]), () => true);
  }

  /** Tells whether a cell can be reached from any of these. O(cells), and then O(1). */
  fromAny(cells: readonly Cell[]): (cell: Cell) => boolean {
    const distances = distancesFrom(
      this.#graph,
      cells.map((cell) => this.#indexOf(cell)),
    );
    return (cell) => distances[this.#indexOf(cell)] !== UNREACHED;
  }

  cellAt(index: number): Cell {
    return cellAt(index, this.#graph.width);
  }

  #indexOf({ x, y }: Cell): number {
    return y * this.#graph.width + x;
  }
}

/** Of the cells that a flood has reached, those that pass the test. */
function indexesWhere(distances: Int32Array, test: (index: number) => boolean): Int32Array {
  const found: number[] = [];
  for (let index = 0; index < distances.length; index++)
    if (distances[index] !== UNREACHED && test(index)) found.push(index);
  return Int32Array.from(found);
}
