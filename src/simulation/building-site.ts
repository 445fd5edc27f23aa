/** Changes of the map among moving movers. What a mover is in the way of waits until it has gone. */
import type { Fleet } from '../fleet/index.js';
import { GridmovesError, invalid } from '../model/errors.js';
import { withWalls } from '../model/grid/changes.js';
import { type Grid, createGrid, withRules } from '../model/grid/grid.js';
import type { Cell, GridSpec } from '../model/grid/types.js';

export class BuildingSite {
  /** Walls to come. Each is closed meanwhile, so that its mover leaves and no other enters. */
  closing: Cell[] = [];
  #wanted: Grid | undefined;
  /** The fleet has refused the last change, and still has the grid from before it. */
  #isRefused = false;

  /** Returns whether the fleet's grid has changed. */
  order(fleet: Fleet, spec: GridSpec | Grid): boolean {
    const grid = createGrid(spec);
    if (grid.width !== fleet.grid.width || grid.height !== fleet.grid.height)
      throw invalid(
        'grid',
        `a simulation's grid keeps its size, ${fleet.grid.width}×${fleet.grid.height}`,
      );
    return this.#build(fleet, grid, inTheWay(fleet, grid));
  }

  /** Call it after each tick. */
  resume(fleet: Fleet): boolean {
    if (!this.#wanted) return false;
    const blocked = inTheWay(fleet, this.#wanted);
    const isSame = JSON.stringify(blocked) === JSON.stringify(this.closing);
    return (this.#isRefused || !isSame) && this.#build(fleet, this.#wanted, blocked);
  }

  #build(fleet: Fleet, wanted: Grid, blocked: Cell[]): boolean {
    const closures = blocked.map((cell) => ({ ...cell, from: fleet.tick }));
    try {
      fleet.setGrid(
        blocked.length > 0
          ? withRules(withWalls(wanted, { remove: blocked }), { closures })
          : wanted,
      );
      this.#isRefused = false;
    } catch (error) {
      const isInTheWay =
        error instanceof GridmovesError &&
        error.code === 'invalid-input' &&
        /^grid\.(barriers|links)$/.test(error.path);
      if (!isInTheWay) throw error;
      this.#isRefused = true;
    }
    this.closing = blocked;
    this.#wanted = this.#isRefused || blocked.length > 0 ? wanted : undefined;
    return !this.#isRefused;
  }
}

/** The walls of `grid` that a mover is on, or is bound to enter, in reading order. */
function inTheWay(fleet: Fleet, grid: Grid): Cell[] {
  const cells = fleet.ids.flatMap((id) => [fleet.position(id), ...fleet.ahead(id)]);
  const walls = new Map(
    cells.filter((cell) => grid.isWall(cell)).map((cell) => [cell.y * grid.width + cell.x, cell]),
  );
  return [...walls].sort(([a], [b]) => a - b).map(([, cell]) => cell);
}
