/**
 * Lanes that the fleet works out for itself. Every route is counted on the steps that it takes, and
 * a step's toll grows with the traffic that comes the other way and with the crowd on its cell.
 * New routes avoid the tolls and so deepen the pattern: aisles become one-way, and a wide way splits.
 */
import { opposite } from '../../../model/grid/directions.js';
import type { Graph } from '../../../space/graph.js';
import { LINK, TURN } from '../../../space/space.js';
import { LANES } from '../tuning.js';
import { TICK } from './field.js';
import type { Queues } from './queues.js';

export class Lanes {
  /** The mean toll of a step on the routes counted. */
  meanToll = 0;
  /** The share of the full tolls that is charged. */
  strength = 1;
  /** By cell, the toll for a mover that is held there. */
  readonly blocks = new Map<number, number>();

  /** Both by `4 * cell + side`, for steps into the cell. A diagonal counts as the side before it. */
  readonly #tolls: Uint16Array;
  readonly #counts: Float32Array;
  /** By cell. A mover that turns holds up those behind it. */
  readonly #turnTolls: Uint16Array;
  /** The steps counted before the last update, as they have faded, and those since. */
  #total = 0;
  #fresh = 0;
  /** The movers that each had to reckon with at the last update. */
  #others = 0;

  constructor(
    cells: number,
    readonly queues: Queues,
  ) {
    this.#tolls = new Uint16Array(4 * cells);
    this.#turnTolls = new Uint16Array(cells);
    this.#counts = new Float32Array(4 * cells);
  }

  tollInto(cell: number, way: number): number {
    if (way === TURN) return this.#turnTolls[cell];
    const toll = way === LINK ? 0 : this.#tolls[(cell << 2) | (way >> 1)];
    return this.blocks.size > 0 ? toll + (this.blocks.get(cell) ?? 0) : toll;
  }

  count(cell: number, way: number): void {
    if (way !== LINK) this.#counts[(cell << 2) | (way >> 1)]++;
    this.#fresh++;
  }

  /** Works the tolls out anew, once enough has changed to pay for a pass over the map. */
  update({ walls, offsets }: Graph, travellers: number, stepTicks: number): void {
    const others = Math.max(travellers - 1, 0);
    if (this.#fresh < LANES.batch * walls.length && 2 * others >= this.#others) return;
    const counts = this.#counts;
    const tolls = this.#tolls;
    const total = this.#total + this.#fresh + 1;
    // A count times others / total is the movers that are on that step at any one time.
    const scale = (TICK * stepTicks * others * this.strength) / total;
    let paid = 0;
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] === 1) continue;
      const first = cell << 2;
      const all = counts[first] + counts[first + 1] + counts[first + 2] + counts[first + 3];
      const crowd = LANES.crowd * all;
      const turn = Math.min(scale * LANES.turn * all, 0xffff) | 0;
      if (turn !== this.#turnTolls[cell]) this.#turnTolls[cell] = turn;
      for (let side = 0; side < 4; side++) {
        const back = opposite(2 * side);
        const from = cell + offsets[back];
        const oncoming = from >= 0 && from < walls.length ? counts[(from << 2) | (back >> 1)] : 0;

        const toll =
          Math.min(
            scale *
              (LANES.oncoming * oncoming + crowd + LANES.cross * (all - counts[first + side])),
            0xffff,
          ) | 0;
        // Memory that is never written costs nothing, which counts on a huge map.
        if (toll !== tolls[first + side]) tolls[first + side] = toll;
        paid += toll * counts[first + side];
      }
    }
    const kept = 1 / (1 + this.#fresh / (LANES.memory * walls.length));
    for (let i = 0; i < counts.length; i++) if (counts[i] !== 0) counts[i] *= kept;
    this.meanToll = paid / total;
    this.#total = total * kept;
    this.#fresh = 0;
    this.#others = others;
  }
}
