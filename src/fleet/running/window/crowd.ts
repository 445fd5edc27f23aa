import { firstDirection } from '../../../model/grid/directions.js';
import type { RunningMover } from '../mover.js';
import { NEVER, NOBODY, type Table } from './table.js';

/** What a search knows of the other movers, by slot. */
export class Crowd {
  /** A mover may be evicted only after this tick. */
  guards = new Int32Array(0);
  weights = new Float64Array(0);
  /** The steps from it to the nearest empty cell. */
  depths = new Int32Array(0);
  /** The harmonic mean, which the few that weigh most do not sway. */
  usualWeight = 0.5;

  /** The table must hold every mover's plan. */
  survey({ floor, slots, rowOf }: Table, movers: readonly RunningMover[]): void {
    if (this.guards.length <= movers.length) {
      this.guards = new Int32Array(2 * movers.length + 1);
      this.weights = new Float64Array(this.guards.length);
      this.depths = new Int32Array(this.guards.length);
    }
    const { weights, depths } = this;
    const { exits, space, graph } = floor;
    const beside = (cell: number, sides: number): number =>
      slots[rowOf[cell + graph.offsets[firstDirection(sides)]]];
    const queue: number[] = [];
    let total = 0;
    for (const { slot, root, weight } of movers) {
      total += 1 / (weights[slot] = weight);
      const cell = space.cellOf(root);
      let sides = exits[cell];
      while (sides !== 0 && beside(cell, sides) !== NOBODY) sides &= sides - 1;
      depths[slot] = sides === 0 ? NEVER : 1;
      if (sides !== 0) queue.push(slot);
    }
    this.usualWeight = movers.length / total;
    for (let i = 0; i < queue.length && queue.length < movers.length; i++) {
      const cell = space.cellOf(movers[queue[i] - 1].root);
      for (let sides = exits[cell]; sides !== 0; sides &= sides - 1) {
        const other = beside(cell, sides);
        if (other === NOBODY || depths[other] < NEVER) continue;
        depths[other] = depths[queue[i]] + 1;
        queue.push(other);
      }
    }
  }
}
