/**
 * A lower bound on the ticks: the least T for which every source can have a sink of its own within
 * T steps, if pieces could pass through each other.
 *
 * It is a bipartite matching whose edges are never listed. A search for an augmenting path spreads
 * up to T steps from a source, and then from the sources of the matched sinks that it has met, wave
 * after wave, passing only through cells that it reaches in fewer steps than before. If the waves
 * die out, their sources have too few sinks within T steps, which proves that T is too low.
 */
import { distancesFrom } from '../../space/distances.js';
import { firstDirection } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { hold, report } from '../progress.js';
import { endOf, type Route } from '../routes.js';
import type { Task } from '../task.js';

const UNSEEN = 2 ** 30;
const NO_SINK = -2;
const UNMATCHED = -1;
/** The bound is valid whenever the matching stops, so it gets only this many visits for each cell. */
const VISITS_PER_CELL = 40;

/** `routes` lead each source to a sink of its own, and `known` is a bound to start from. */
export function leastTicks(
  task: Task,
  routes: readonly Route[],
  known: number,
  budget: Budget,
): number {
  const pairs = routes.toSorted((a, b) => a.steps.length - b.steps.length);
  const matching = new Matching(task, pairs, known, budget);
  const unmatched: number[] = [];
  let [shortest, longest] = [0, pairs.length - 1];
  while (matching.visits < VISITS_PER_CELL * task.network.cells) {
    for (; shortest <= longest && pairs[shortest].steps.length <= matching.bound; shortest++)
      if (!matching.restore(shortest)) unmatched.push(shortest);
    report(
      budget,
      'Bounding the ticks',
      pairs.length - (longest - shortest + 1) - unmatched.length,
      pairs.length,
    );
    const source = shortest <= longest ? longest-- : unmatched.pop();
    if (source === undefined) break;
    matching.augment(source);
  }
  return matching.bound;
}

/** A weaker bound, from two floods and the potentials of the fewest moves. */
export function firstBound({ graph, sources, sinks }: Task, potentials: Int32Array): number {
  const farthest = (from: Int32Array, to: Int32Array): number => {
    const distances = distancesFrom(graph, from);
    return to.reduce((most, cell) => Math.max(most, distances[cell]), 0);
  };
  // A step gains at most 1 in potential, and pairing by rank makes the largest gain the smallest.
  const [starts, ends] = [sources, sinks].map((cells) =>
    cells.map((cell) => potentials[cell]).sort(),
  );
  return Math.max(
    starts.reduce((most, start, rank) => Math.max(most, ends[rank] - start), 0),
    farthest(sinks, sources),
    sources.length === sinks.length ? farthest(sources, sinks) : 0,
  );
}

export class Matching {
  bound: number;
  visits = 0;
  readonly #task: Task;
  readonly #budget: Budget;
  readonly #pairs: readonly Route[];
  /** For each source, its sink, or before it has one the end of its route. */
  readonly #sinkOf: Int32Array;
  /** For each source in the search, the source that wants its sink. */
  readonly #rival: Int32Array;
  // For each cell: the source matched to it, the fewest steps to it in this search, and from whom.
  readonly #owner: Int32Array;
  readonly #walked: Int32Array;
  readonly #walker: Int32Array;
  #seen: number[] = [];

  constructor(task: Task, pairs: readonly Route[], bound: number, budget: Budget) {
    const { network, sinks } = task;
    this.bound = bound;
    this.#task = task;
    this.#budget = budget;
    this.#pairs = pairs;
    this.#sinkOf = Int32Array.from(pairs, (route) => endOf(route, network));
    this.#rival = new Int32Array(pairs.length);
    this.#owner = new Int32Array(network.cells).fill(NO_SINK);
    this.#walked = new Int32Array(network.cells).fill(UNSEEN);
    this.#walker = new Int32Array(network.cells);
    for (const sink of sinks) this.#owner[sink] = UNMATCHED;
  }

  /** Matches a source to the end of its route, unless another has taken that. */
  restore(source: number): boolean {
    const isFree = this.#owner[this.#sinkOf[source]] === UNMATCHED;
    if (isFree) this.#owner[this.#sinkOf[source]] = source;
    return isFree;
  }

  /** Matches one more source, raising the bound as far as that needs. */
  augment(root: number): void {
    let sink = this.#search(root);
    for (let source = this.#walker[sink]; ; source = this.#rival[source]) {
      this.#owner[sink] = source;
      [this.#sinkOf[source], sink] = [sink, this.#sinkOf[source]];
      if (source === root) break;
    }
    for (const cell of this.#seen) this.#walked[cell] = UNSEEN;
    this.#seen = [];
  }

  /** Returns the unmatched sink that it finds. */
  #search(root: number): number {
    const { exits, offsets } = this.#task.network;
    const [walked, walker, owner] = [this.#walked, this.#walker, this.#owner];
    let met = [root];
    let wave: number[] = [];
    let rim: number[] = [];
    let found = -1;
    const reach = (cell: number, steps: number, source: number): void => {
      if (steps >= walked[cell] || found >= 0) return;
      if (walked[cell] === UNSEEN) {
        this.#seen.push(cell);
        if (owner[cell] === UNMATCHED) found = cell;
        else if (owner[cell] >= 0) {
          this.#rival[owner[cell]] = source;
          met.push(owner[cell]);
        }
      }
      walked[cell] = steps;
      walker[cell] = source;
      (steps < this.bound ? wave : rim).push(cell);
    };
    while (found < 0) {
      hold(this.#budget);
      if (met.length > 0) {
        const sources = met;
        [wave, met] = [[], []];
        for (const source of sources) reach(this.#pairs[source].start, 0, source);
      } else {
        [wave, rim] = [rim.filter((cell) => walked[cell] === this.bound), []];
        this.bound++;
        this.visits = 0;
      }
      for (let i = 0; i < wave.length && found < 0; i++, this.visits++) {
        const cell = wave[i];
        const steps = walked[cell] + 1;
        for (let open = exits[cell]; open !== 0 && found < 0; open &= open - 1) {
          const next = cell + offsets[firstDirection(open)];
          if (steps < walked[next]) reach(next, steps, walker[cell]);
        }
      }
    }
    return found;
  }
}
