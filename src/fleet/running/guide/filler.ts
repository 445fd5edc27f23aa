/**
 * Fills a field by Dijkstra's search, backwards. Every step takes a tick or more, so states within
 * one whole tick of each other cannot improve one another, and a queue of whole keys is exact.
 *
 * A twin of space/ticks.ts that adds tolls and can keep to a strip. It spells out `Space.stepsInto`,
 * through which it took half as long again.
 */
import { firstDirection, opposite } from '../../../model/grid/directions.js';
import { WheelQueue } from '../../../search/wheel-queue.js';
import { entriesOf } from '../../../space/distances.js';
import { LINK, TURN } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { LONGEST_STEP, TICK_BITS } from './field.js';
import type { Lanes } from './lanes.js';

const priceOf = (ticks: number): number => Math.min(ticks, LONGEST_STEP) << TICK_BITS;

export class FieldFiller {
  readonly #queue = new WheelQueue();

  begin(): void {
    this.#queue.reset(0);
  }

  seed({ space }: Floor, values: Int32Array, cell: number, distance: number): void {
    for (let state = cell << space.shift; state < (cell + 1) << space.shift; state++)
      this.#relax(values, state, distance);
  }

  /**
   * Fills the states that hold `FAR`, and never enters those that hold 0. It ends `margin` beyond
   * the state `from`, as the mover will hardly get there. Returns its work.
   */
  fill(
    { space, graph }: Floor,
    lanes: Lanes,
    values: Int32Array,
    mover: RunningMover,
    from: number,
    margin: number,
  ): number {
    const queue = this.#queue;
    const { shift } = space;
    const { pace } = mover;
    const { offsets } = graph;
    const entries = entriesOf(graph);
    const hasLinks = graph.links.length > 0;
    const turn = priceOf(space.turnTicks);
    let work = 0;
    while (queue.size > 0) {
      const state = queue.pop();
      const distance = values[state];
      if (distance >> TICK_BITS < queue.key) continue;
      if (distance - margin > values[from]) break;
      work++;
      const cell = state >> shift;
      const facing = state - (cell << shift);
      const moved = distance + priceOf(space.moveTicks(cell, pace));
      let sides = shift === 0 ? entries[cell] : entries[cell] & (1 << opposite(2 * facing));
      for (; sides !== 0; sides &= sides - 1) {
        const side = firstDirection(sides);
        const before = state + (offsets[side] << shift);
        if (values[before] > moved)
          this.#relax(values, before, moved + lanes.tollInto(cell, opposite(side)));
      }
      if (shift !== 0) {
        const turned = distance + turn + lanes.tollInto(cell, TURN);
        this.#relax(values, (state & ~3) | ((state + 1) & 3), turned);
        this.#relax(values, (state & ~3) | ((state + 3) & 3), turned);
      }
      if (!hasLinks) continue;
      for (const link of graph.linksInto(cell))
        this.#relax(
          values,
          (link.from << shift) | facing,
          distance +
            priceOf(link.cost + lanes.queues.tollOf(link, mover)) +
            lanes.tollInto(cell, LINK),
        );
    }
    return work;
  }

  #relax(values: Int32Array, state: number, distance: number): void {
    const known = values[state];
    if (distance >= known) return;
    values[state] = distance;
    if (distance >> TICK_BITS < known >> TICK_BITS) this.#queue.push(distance >> TICK_BITS, state);
  }
}
