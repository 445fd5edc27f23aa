/** Ways to choose a few movers that may do better if they are planned again together. */
import { exitsOf } from '../../space/distances.js';
import { Hops } from '../../space/hops.js';
import { TURN } from '../../space/space.js';
import { firstDirection } from '../../model/grid/directions.js';
import type { Instance } from '../instance.js';
import { costOf, stateOnPath, stayAt, type TimedPath } from '../../timed/path.js';
import type { Random } from '../../search/random.js';
import type { Estimates } from './estimates.js';
import { MOVER, type Reservations, VISIT } from '../../timed/reservations.js';

/** In hops. Slow steps leave a deadline so far off that waits alone could fill it. */
const LONGEST_WALK = 4096;
/** The way of a stay of one tick. */
const WAIT = TURN;

export class Neighbourhoods {
  readonly #hops: Hops;
  readonly #exits: Uint8Array;
  readonly #offsets: Int32Array;

  constructor(
    private readonly instance: Instance,
    private readonly estimates: Estimates,
    private readonly paths: readonly TimedPath[],
    private readonly reserved: Reservations,
    private readonly random: Random,
  ) {
    this.#hops = new Hops(instance.space);
    this.#exits = exitsOf(instance.graph);
    this.#offsets = Int32Array.of(...instance.graph.offsets, 0);
  }

  /** A mover, more likely the more it is delayed. */
  delayed(): number {
    const { paths, random } = this;
    const delayOf = (mover: number): number =>
      costOf(paths[mover]) - this.instance.leastCosts[mover];
    let chosen = random.below(paths.length);
    for (let tries = 0; tries < 2 || (tries < 64 && delayOf(chosen) === 0); tries++) {
      const other = random.below(paths.length);
      if (delayOf(other) > delayOf(chosen)) chosen = other;
    }
    return chosen;
  }

  /** The mover, and those who cross its goal last or stand on ways that would be quicker. */
  *inTheWayOf(mover: number, size: number, from: number): Generator<void, number[], void> {
    const { reserved, random } = this;
    const group = new Set([mover]);
    const goal = this.instance.goals[mover];
    const passers = reserved.after(goal, Math.max(from + 1, this.instance.leastCosts[mover]));
    let wanted = random.below(size);
    for (
      let visit = reserved.end(goal) - 2 * VISIT;
      visit >= passers && wanted > 0;
      visit -= VISIT
    ) {
      group.add(reserved.visits[visit + MOVER]);
      wanted--;
    }
    for (let walks = 0, walker = mover; walks < 6 && group.size < size; walks++) {
      yield* this.estimates.aim(walker, this.paths[walker].cells);
      this.#walk(walker, walks === 0, group, size, from);
      walker = random.pick([...group]);
    }
    return [...group];
  }

  /** The mover, and those who come near it around some tick of its path. */
  around(mover: number, size: number, from: number): number[] {
    const { reserved, random } = this;
    const group = new Set([mover]);
    const { cells, ticks } = this.paths[mover];
    const first = stayAt(this.paths[mover], from);
    const at = first + random.below(cells.length - first);
    for (let steps = 0, cell = cells[at]; steps < 12 * size && group.size < size; steps++) {
      const visit = reserved.after(cell, ticks[at] - 2 + random.below(4));
      if (visit < reserved.end(cell)) group.add(reserved.visits[visit + MOVER]);
      cell = steps % 6 === 5 ? cells[at] : cell + this.#offsets[this.#anyOf(this.#exits[cell])];
    }
    return [...group];
  }

  /** Wanders from a point of the mover's path, always such that it could still be earlier. */
  #walk(mover: number, isFromStart: boolean, group: Set<number>, size: number, from: number): void {
    const { estimates, reserved, random } = this;
    const { space, facings, paces, budget } = this.instance;
    const path = this.paths[mover];
    const first = stayAt(path, from);
    const at = first + (isFromStart ? 0 : random.below(path.cells.length - first));
    let state = stateOnPath(path, at, space, facings[mover]);
    let tick = Math.max(from, path.ticks[at]);
    // With time rules a cost can be far above the steps that it is worth walking.
    const deadline = Math.min(costOf(path), tick + 2 * estimates.at(state) + 64);
    let steps = 0;
    for (; group.size < size && estimates.at(state) > 0 && steps < LONGEST_WALK; steps++) {
      const hops = this.#hops.from(state, paces[mover]);
      hops.add(state, 1, WAIT);
      let chosen = -1;
      for (let i = 0, count = 0; i < hops.count; i++) {
        const ticksLeft = hops.ticks[i] + estimates.at(hops.states[i]);
        const isWorthIt = ticksLeft <= estimates.at(state) || random.below(4) === 0;
        if (isWorthIt && tick + ticksLeft < deadline && random.below(++count) === 0) chosen = i;
      }
      if (chosen < 0) break;
      const cell = space.cellOf(state);
      state = hops.states[chosen];
      tick += hops.ticks[chosen];
      const next = space.cellOf(state);
      let other = reserved.moverAt(next, tick);
      if (other < 0 && reserved.gap > 0) other = reserved.moverAt(next, tick - 1);
      if (other < 0 && hops.ticks[chosen] > 1) other = reserved.moverAt(cell, tick - 1);
      if (other < 0 && hops.ways[chosen] < WAIT) other = reserved.moverCrossing(cell, next, tick);
      if (other >= 0) group.add(other);
    }
    budget.take(1 + steps);
  }

  /** One of a set of moves, or `WAIT` if it is empty. */
  #anyOf(moves: number): number {
    let chosen = WAIT;
    for (let left = moves, count = 1; left !== 0; left &= left - 1) {
      if (this.random.below(count++) === 0) chosen = firstDirection(left);
    }
    return chosen;
  }
}
