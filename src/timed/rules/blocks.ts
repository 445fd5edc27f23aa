/**
 * Closures and obstacles as blocks: spans of ticks in which a place may not be used.
 *
 * A place is a cell, an edge between side neighbours, or the two diagonals of a square. An obstacle
 * blocks the edge that it crosses, at the tick it sets off and in both directions: that forbids
 * swaps and diagonal crossings, and a mover going the same way would share a cell with it anyway.
 */
import type { GridSize } from '../../model/grid/data.js';
import type { StoredObstacle, StoredRule } from '../../model/grid/rule-set.js';

/** Cells come first among the places, then three kinds of edge, each named by its top-left cell. */
export const PLACES_PER_CELL = 4;

/** What to add to a cell to get the edge that the step (dx, dy) from it crosses. */
export function edgeOffset({ width, height }: GridSize, dx: number, dy: number): number {
  return (
    (Math.abs(dx) + 2 * Math.abs(dy)) * width * height + Math.min(dy, 0) * width + Math.min(dx, 0)
  );
}

/** Block i shuts `places[i]` for `froms[i] <= tick < untils[i]`, and again each `everys[i]` if not 0. */
export class Blocks {
  count = 0;
  readonly places: Int32Array;
  readonly froms: Float64Array;
  readonly untils: Float64Array;
  readonly everys: Float64Array;

  constructor(size: GridSize, rules: readonly StoredRule[]) {
    const most = rules.reduce((sum, rule) => sum + ('cell' in rule ? 1 : 2 * rule.path.length), 0);
    this.places = new Int32Array(most);
    this.froms = new Float64Array(most);
    this.untils = new Float64Array(most);
    this.everys = new Float64Array(most);
    for (const rule of rules) {
      if ('cell' in rule) this.#add(rule.cell, rule.from, rule.until, rule.every);
      else this.#addObstacle(size, rule);
    }
  }

  #add(place: number, from: number, until: number, every: number): void {
    if (until === from) return;
    const neverLifts = every > 0 && until - from >= every;
    this.places[this.count] = place;
    this.froms[this.count] = from;
    this.untils[this.count] = neverLifts ? Infinity : until;
    this.everys[this.count++] = neverLifts ? 0 : every;
  }

  #addObstacle(size: GridSize, { path, startTime, after }: StoredObstacle): void {
    const every = after === 'loop' ? path.length : 0;
    let since = startTime;
    for (let i = 0; i < path.length; i++) {
      const cell = path[i];
      const isLast = i + 1 === path.length;
      const next = !isLast ? path[i + 1] : after === 'loop' ? path[0] : cell;
      if (next === cell && !isLast) continue;
      const leaves = startTime + i + 1;
      this.#add(cell, since, isLast && after === 'stay' ? Infinity : leaves, every);
      since = leaves;
      if (next === cell) continue;
      const dx = (next % size.width) - (cell % size.width);
      const dy = ((next - cell - dx) / size.width) | 0;
      // A jump along a link crosses nothing.
      if (Math.abs(dx) > 1 || Math.abs(dy) > 1) continue;
      this.#add(cell + edgeOffset(size, dx, dy), leaves - 1, leaves, every);
    }
  }
}
