/**
 * The order in which movers choose their moves. The one that has been longest off its goal goes
 * first, so each in turn gets its way, and in the end all arrive.
 */
import { PRIORITIES } from '../../tuning.js';
import { TILE_PLACES } from '../floor.js';
import type { Guide } from '../guides/guide.js';

export class Priorities {
  /** For this tick. */
  order: Int32Array;

  readonly #byAge: Int32Array;
  #byPlace: Int32Array | undefined;

  constructor(
    /** The order at the start. */
    private readonly first: Int32Array,
    private readonly guide: Guide,
  ) {
    this.order = this.#byAge = first.slice();
  }

  /** Movers off their goals keep their order; the rest go to the back, in their first order. */
  update(spots: Int32Array): void {
    const { first } = this;
    const { goals } = this.guide;
    const order = this.#byAge;
    let next = 0;
    // Who is on its goal cannot be foreseen, so neither loop branches on it.
    for (let i = 0; i < order.length; i++) {
      const mover = (order[next] = order[i]);
      next += +(spots[mover] !== goals[mover]);
    }
    const underWay = next;
    for (let i = 0; next < order.length; i++) {
      const mover = (order[next] = first[i]);
      next += +(spots[mover] === goals[mover]);
    }
    this.order = underWay > PRIORITIES.mostByAge ? this.#sortedByTile(spots, underWay) : order;
  }

  /**
   * In a vast fleet all but the first few go tile by tile, and by age only within a tile. Each then
   * reads what the one before it has just read, which is still in the cache.
   */
  #sortedByTile(spots: Int32Array, underWay: number): Int32Array {
    const byAge = this.#byAge;
    const sorted = (this.#byPlace ??= new Int32Array(byAge.length));
    const tileOf = (mover: number): number => (spots[mover] / TILE_PLACES) | 0;
    const places = new Int32Array(Math.ceil(this.guide.floor.size / TILE_PLACES) + 1);
    sorted.set(byAge);
    places[0] = PRIORITIES.leaders;
    for (let i = PRIORITIES.leaders; i < underWay; i++) places[tileOf(byAge[i]) + 1]++;
    for (let tile = 1; tile < places.length; tile++) places[tile] += places[tile - 1];
    for (let i = PRIORITIES.leaders; i < underWay; i++)
      sorted[places[tileOf(byAge[i])]++] = byAge[i];
    return sorted;
  }
}
