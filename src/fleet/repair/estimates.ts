/**
 * The ticks from each state to one mover's goal, for the searches that mend a plan. They come from
 * the cheapest source that fits: the tables of steps that the first plan left, tables of ticks, or,
 * on a vast map, a flood of the cells beside the mover's route. The last keeps the search to that
 * band, so it may miss a way, which these searches are allowed to.
 */
import { firstDirection } from '../../model/grid/directions.js';
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { DistanceTable } from '../distance-tables.js';
import type { Instance } from '../instance.js';
import { AT_GOAL } from '../stepwise/guides/guide.js';
import type { StepTables } from '../stepwise/guides/step-tables.js';
import { REPAIR, WORK } from '../tuning.js';

/** The estimate of a state from which no way is known. */
export const FAR = 2 ** 30 - 1;

export interface Estimates {
  /** Turns to a mover. `near` is a way for it that is known, if there is one. */
  aim(mover: number, near?: ArrayLike<number>): Generator<void, void, void>;
  at(state: number): number;
}

export function* estimatesFor(instance: Instance): Generator<void, Estimates, void> {
  const { ground, isUniform, tables } = instance;
  if (isUniform)
    return ground.hasTables ? new BySteps(instance, yield* ground.tables()) : new ByBand(instance);
  return tables.allFit && ground.hasTables ? new ByTicks(instance) : new ByBand(instance);
}

class BySteps implements Estimates {
  readonly #spots: Int32Array;
  readonly #all: Uint16Array;
  #first = 0;
  #beyond = 0;

  constructor(
    private readonly instance: Instance,
    private readonly tables: StepTables,
  ) {
    this.#all = tables.tables;
    this.#spots = tables.floor.spots;
  }

  *aim(mover: number): Generator<void, void, void> {
    const { tables } = this;
    const { budget, starts } = this.instance;
    const before = budget.states;
    this.#first = mover * tables.stride;
    tables.widen(mover, this.#spots[starts[mover]], REPAIR.margin);
    this.#beyond = Math.min(tables.stepsBeyond(mover), FAR);
    if (budget.states > before) yield;
  }

  at(cell: number): number {
    const nearness = this.#all[this.#first + this.#spots[cell]];
    return nearness === 0 ? this.#beyond : AT_GOAL - nearness;
  }
}

class ByTicks implements Estimates {
  #table: DistanceTable = new Uint16Array(0);
  readonly #far: number;

  constructor(private readonly instance: Instance) {
    this.#far = instance.tables.far;
  }

  *aim(mover: number): Generator<void, void, void> {
    const { budget, tables } = this.instance;
    const before = budget.states;
    this.#table = tables.of(mover);
    if (budget.states > before) yield;
  }

  at(state: number): number {
    const ticks = this.#table[state];
    return ticks === this.#far ? FAR : ticks;
  }
}

// What is known of a cell of the band. Above these, it is `REACHED` plus its steps.
const OUTSIDE = 0;
const INSIDE = 1;
const REACHED = 2;

class ByBand implements Estimates {
  readonly #notes: Int32Array;
  readonly #band: number[] = [];
  readonly #shift: number;
  /** The least that a step can take. */
  #pace = 1;

  constructor(private readonly instance: Instance) {
    this.#notes = new Int32Array(instance.graph.walls.length);
    this.#shift = instance.space.shift;
  }

  *aim(mover: number, near?: ArrayLike<number>): Generator<void, void, void> {
    const { graph, ground, goals, paces, budget } = this.instance;
    const way = near ?? (yield* ground.routeOf(mover));
    this.#pace = graph.links.length > 0 ? 1 : paces[mover];
    this.#lay(way);
    this.#flood(goals[mover]);
    budget.take(Math.ceil(this.#band.length * WORK.bandCell));
  }

  at(state: number): number {
    const note = this.#notes[state >> this.#shift];
    return note < REACHED ? FAR : Math.min((note - REACHED) * this.#pace, FAR - 1);
  }

  #lay(way: ArrayLike<number>): void {
    const { graph } = this.instance;
    const exits = exitsOf(graph);
    const notes = this.#notes;
    const band = this.#band;
    for (const cell of band) notes[cell] = OUTSIDE;
    band.length = 0;
    const add = (cell: number): void => {
      if (notes[cell] !== OUTSIDE) return;
      notes[cell] = INSIDE;
      band.push(cell);
    };
    for (let i = 0; i < way.length; i++) add(way[i]);
    for (let depth = 0, head = 0; depth < REPAIR.band; depth++) {
      for (const end = band.length; head < end; head++) {
        for (let left = exits[band[head]]; left !== 0; left &= left - 1)
          add(band[head] + graph.offsets[firstDirection(left)]);
      }
    }
  }

  #flood(goal: number): void {
    const { graph } = this.instance;
    const entries = entriesOf(graph);
    const notes = this.#notes;
    const queue = [goal];
    const reach = (cell: number, from: number): void => {
      if (notes[cell] !== INSIDE) return;
      notes[cell] = notes[from] + 1;
      queue.push(cell);
    };
    notes[goal] = REACHED;
    for (const cell of queue) {
      for (let left = entries[cell]; left !== 0; left &= left - 1)
        reach(cell + graph.offsets[firstDirection(left)], cell);
      if (graph.links.length > 0) for (const { from } of graph.linksInto(cell)) reach(from, cell);
    }
  }
}
