/**
 * A worker keeps the grids that it was last sent, with all that it has worked out about them. The
 * sender alone decides which, and says so with each job, so the two never disagree.
 */
import { type GridData, type GridSize, type Terrain, terrainOf } from '../model/grid/data.js';
import { type Grid, readGrid, wrapGrid } from '../model/grid/grid.js';
import { addRules, listRules, type RuleSet, type StoredRule } from '../model/grid/rule-set.js';
import { Tables } from '../model/grid/tables.js';
import { preparationsOf, prepareGrid, type PrepareOptions } from '../path/prepare.js';

/** Enough for a game's levels in play. The grid in use is kept whatever its size. */
const MOST_KEPT_GRIDS = 32;
const MOST_KEPT_CELLS = 1 << 22;

export interface SentGrid {
  /** Absent for a grid that cannot come again. */
  readonly id?: number;
  readonly forgotten: readonly number[];
  /** Absent if the worker has it. */
  readonly ground?: {
    readonly size: GridSize;
    readonly terrain: Omit<Terrain, 'tables'>;
    readonly preparations: readonly PrepareOptions[];
  };
  /** Absent if they are those that were last sent for this id. */
  readonly rules?: readonly StoredRule[];
}

interface Kept {
  readonly id: number;
  readonly cells: number;
  rules: RuleSet | undefined;
}

/** What one worker has. Grids that differ only in their time rules count as one. */
export class GridSender {
  /** Weak, so that a grid which its user has dropped is freed on this thread. */
  readonly #byTerrain = new WeakMap<Terrain, Kept>();
  /** The least recently used first. */
  readonly #kept = new Set<Kept>();
  #cells = 0;
  #nextId = 0;

  has({ terrain }: GridData): boolean {
    return this.#kept.has(this.#byTerrain.get(terrain)!);
  }

  send(grid: GridData, isKept: boolean): SentGrid {
    const { size, terrain, rules } = grid;
    if (this.has(grid)) return this.#sendAgain(this.#byTerrain.get(terrain)!, rules);
    const parts = { ...terrain, tables: undefined };
    const ground = { size, terrain: parts, preparations: preparationsOf(grid) };
    if (!isKept) return { forgotten: [], ground, rules: listRules(rules) };

    const kept = { id: this.#nextId++, cells: terrain.walls.length, rules };
    const forgotten = this.#makeRoom(kept.cells);
    this.#byTerrain.set(terrain, kept);
    this.#kept.add(kept);
    return { id: kept.id, forgotten, ground, rules: listRules(rules) };
  }

  #sendAgain(kept: Kept, rules: RuleSet | undefined): SentGrid {
    this.#kept.delete(kept);
    this.#kept.add(kept);
    const changed = kept.rules === rules ? undefined : listRules(rules);
    kept.rules = rules;
    return { id: kept.id, forgotten: [], rules: changed };
  }

  #makeRoom(cells: number): number[] {
    const forgotten = [];
    this.#cells += cells;
    for (const oldest of this.#kept) {
      if (this.#kept.size < MOST_KEPT_GRIDS && this.#cells <= MOST_KEPT_CELLS) break;
      this.#kept.delete(oldest);
      this.#cells -= oldest.cells;
      forgotten.push(oldest.id);
    }
    return forgotten;
  }
}

export class GridReceiver {
  readonly #kept = new Map<number | undefined, GridData>();

  receive({ id, forgotten, ground, rules }: SentGrid): Grid {
    for (const old of forgotten) this.#kept.delete(old);
    let grid = ground ? rebuild(ground) : this.#kept.get(id)!;
    if (rules) grid = { ...grid, rules: addRules(undefined, rules) };
    if (id !== undefined) this.#kept.set(id, grid);
    return wrapGrid(grid);
  }
}

/** A prepared grid may give another of the equally good paths, so it is prepared here too. */
function rebuild({ size, terrain, preparations }: NonNullable<SentGrid['ground']>): GridData {
  const plain = wrapGrid({ size, terrain: terrainOf(terrain), scratch: new Tables() });
  return readGrid(preparations.reduce((grid, options) => prepareGrid(grid, options), plain));
}
