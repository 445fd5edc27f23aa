/**
 * Lanes that the fleet works out for itself. Every route is counted on the steps that it takes, and
 * a step's toll grows with the traffic that comes the other way and with the crowd on its cell.
 * New routes avoid the tolls and so deepen the pattern: aisles become one-way, and a wide way splits.
 */
import { opposite } from '../../../model/grid/directions.js';
import type { Graph } from '../../../space/graph.js';
import { LINK } from '../../../space/space.js';
import { TICK } from './field.js';
import { T } from '../tuning.js';

export class Lanes {
  /** The mean toll of a step on the routes counted. */
  meanToll = 0;

  /** Both by `4 * cell + side`, for steps into the cell. A diagonal counts as the side before it. */
  readonly #tolls: Uint16Array;
  readonly #counts: Float32Array;
  /** By cell, the toll for a mover that is held there. */
  readonly #blocks = new Map<number, number>();
  hasBlocks = false;
  #total = 0;

  #fresh = 0;
  #others = 0;

  constructor(cells: number) {
    this.#tolls = new Uint16Array(4 * cells);

    this.#counts = new Float32Array(4 * cells);
  }

  tollInto(cell: number, way: number): number {
    const toll = way === LINK ? 0 : this.#tolls[(cell << 2) | (way >> 1)];
    return this.hasBlocks ? toll + (this.#blocks.get(cell) ?? 0) : toll;
  }

  clearBlocks(): void {
    if (this.hasBlocks) this.#blocks.clear();
    this.hasBlocks = false;
  }

  block(cell: number, toll: number): void {
    this.#blocks.set(cell, toll);
    this.hasBlocks = true;
  }

  count(cell: number, way: number): void {
    if (way !== LINK) this.#counts[(cell << 2) | (way >> 1)]++;
    this.#fresh++;
  }

  /** Works the tolls out anew, once enough has changed to pay for a pass over the map. */
  update({ walls, offsets }: Graph, travellers: number, stepTicks: number): void {
    const others = Math.max(travellers - 1, 0);
    const isStale = this.#fresh >= T.batch * walls.length || 2 * others < this.#others;
    if (!isStale) return;
    const [counts, tolls] = [this.#counts, this.#tolls];
    const total = this.#total + this.#fresh;
    // Turns a count into the movers that are on that step at any one time.
    const scale = others / (total + 1);

    let paid = 0;
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] === 1) continue;
      const first = cell << 2;
      const crowd =
        scale * (counts[first] + counts[first + 1] + counts[first + 2] + counts[first + 3]);

      const base = T.crowd * crowd;
      for (let side = 0; side < 4; side++) {
        const back = opposite(2 * side);
        const from = cell + offsets[back];
        if (from < 0 || from >= walls.length) continue;
        const oncoming = scale * counts[(from << 2) | (back >> 1)];
        const along = scale * counts[first + side];
        const toll =
          Math.min(
            TICK *
              stepTicks *
              ((T.oncoming * oncoming) / (1 + (oncoming + along) * T.sat) +
                base +
                T.cross * (crowd - along)),
            0xffff,
          ) | 0;
        if (toll !== tolls[first + side]) tolls[first + side] = toll;
        paid += toll * counts[first + side];
      }
    }
    const keep = 1 / (1 + this.#fresh / (T.memory * walls.length));

    for (let i = 0; i < counts.length; i++) if (counts[i] !== 0) counts[i] *= keep;

    this.meanToll = paid / (total + 1);
    this.#total = total * keep;

    this.#fresh = 0;
    this.#others = others;
  }
}
