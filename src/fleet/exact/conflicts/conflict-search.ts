/**
 * Conflict-based search (Sharon and others, 2015), with bypasses and the heuristic of weighted
 * dependencies between pairs (Li and others, 2019). A node gives each mover constraints and a best
 * path under them. Every plan obeys a node that is open or was cut as of no use, so the least bound
 * of both kinds holds for them all. The open ones alone will not do: a better plan that arrives from
 * elsewhere cuts children that are cheaper than nodes already in the queue.
 */
import { MinHeap } from '../../../search/min-heap.js';
import type { Instance } from '../../instance.js';
import type { TimedPath } from '../../../timed/path.js';
import type { Constraints } from '../paths/constraints.js';
import { coverOf, type Edge } from './cover.js';
import type { LowLevel } from '../paths/low-level.js';
import { isBetter, type Reasoning, type Split, Splitter } from './splits.js';
import { type Collision, Occupancy } from '../paths/occupancy.js';
import { OverBudget } from '../../../search/over-budget.js';
import type { Outcome, Search, Work } from '../work.js';
import { PROOFS, PROOF_MEMORY } from '../../tuning.js';

/** Two members, by their places in the group, whose paths collide. */
interface Conflict {
  readonly a: number;
  readonly b: number;
  readonly collisions: Collision[];
  split: Split | undefined;
  weight: number | undefined;
}

interface Node {
  readonly sets: readonly Constraints[];
  paths: readonly TimedPath[];
  conflicts: readonly Conflict[];
  /** The weighted collisions with movers outside the group, less those of the root. */
  outside: number;
  readonly cost: number;
  bound: number;
  isWeighed: boolean;
}

export interface Query {
  /** Each member's constraints, and a best path under them. */
  readonly sets: readonly Constraints[];
  readonly paths: readonly TimedPath[];
  /** Holds the paths of other movers, to be avoided where that is free. The members' change. */
  readonly occupancy: Occupancy;
  readonly weighsPairs: boolean;
  /** A known bound on the sum of costs. */
  readonly atLeast?: number;
  readonly mostSplits?: number;
  /** Hears of each bound, and says below which cost a plan is still of use. */
  readonly onBound?: (bound: number) => number;
}

export class ConflictSearch {
  readonly lowLevel: LowLevel;
  readonly #splitter: Splitter;
  readonly #pairOccupancy: Occupancy;
  readonly #work: Work;

  constructor(instance: Instance, lowLevel: LowLevel, reasoning: Reasoning, work: Work) {
    this.lowLevel = lowLevel;
    this.#splitter = new Splitter(instance, lowLevel, reasoning, work);
    this.#pairOccupancy = new Occupancy(instance, work);
    this.#work = work;
  }

  /** To be called between searches: drops what they have remembered, if it has grown large. */
  makeRoom(): void {
    if (this.lowLevel.bytes + this.#splitter.bytes < PROOF_MEMORY.conflictBytes / 3) return;
    this.lowLevel.forget();
    this.#splitter.forget();
  }

  /** A bound on what two movers must add to their costs for each other's sake. */
  *weightOf(sets: Constraints[], paths: TimedPath[]): Search<number> {
    const pair = this.#splitter.pairOf(sets[0], sets[1]);
    if (pair.weight === undefined) {
      const occupancy = this.#pairOccupancy;
      occupancy.clear();
      const query = { sets, paths, occupancy, weighsPairs: false, mostSplits: PROOFS.splitsAPair };
      pair.weight = (yield* this.solve(query)).bound - sets[0].cost - sets[1].cost;
    }
    return pair.weight;
  }

  *solve(query: Query): Search<Outcome> {
    const { sets, paths, occupancy, weighsPairs, atLeast = 0, mostSplits = Infinity } = query;
    const places = new Map(sets.map(({ mover }, place) => [mover, place]));
    occupancy.favour([...places.keys()]);
    const cost = sets.reduce((sum, set) => sum + set.cost, 0);
    const bound = Math.max(cost, atLeast);
    const root: Node = { sets, paths, conflicts: [], outside: 0, cost, bound, isWeighed: false };
    if (cost === Infinity) return { bound: Infinity };
    show(root, occupancy);
    root.conflicts = paths.flatMap((path, place) =>
      conflictsOf(place, occupancy.collisionsOf(sets[place].mover, path), places).filter(
        ({ b }) => b > place,
      ),
    );

    const nodes: (Node | undefined)[] = [];
    const open = new MinHeap();
    const push = (node: Node): void => {
      // The fraction breaks ties: fewest conflicts first.
      const conflicts =
        node.conflicts.length + 0.5 + node.outside / (2 * Math.abs(node.outside) + 8);
      open.push(node.bound + conflicts / (4 * conflicts + 4), nodes.push(node) - 1);
    };
    push(root);
    let bytes = 0;
    let cutBound = Infinity;
    // It never rises, or a plan found later could be dearer than one that was cut.
    let useless = Infinity;
    for (let splits = 0; open.size > 0;) {
      if (this.#work.isDue()) yield;
      const index = open.pop();
      const node = nodes[index] as Node;
      nodes[index] = undefined;
      const proved = Math.min(node.bound, cutBound);
      useless = Math.min(useless, query.onBound?.(proved) ?? Infinity);
      if (proved >= useless) return { bound: proved };
      if (node.conflicts.length === 0) return { paths: node.paths, bound: node.cost };
      if (splits === mostSplits) return { bound: node.bound };

      if (weighsPairs && !node.isWeighed) {
        const before = node.bound;
        node.bound = Math.max(before, node.cost + (yield* this.#heuristic(node)));
        node.isWeighed = true;
        if (node.bound > before) {
          if (node.bound < useless) push(node);
          else cutBound = Math.min(cutBound, node.bound);
          continue;
        }
      }

      splits++;
      const children = this.#expand(node, yield* this.#bestSplit(node), occupancy, places);
      for (const child of children) {
        if (child.bound < useless) push(child);
        else cutBound = Math.min(cutBound, child.bound);
        const steps = child.paths.reduce((sum, path) => sum + path.cells.length, 0) / sets.length;
        bytes += 500 + 16 * sets.length + 8 * child.conflicts.length + 24 * steps;
      }
      if (bytes + this.lowLevel.bytes + this.#splitter.bytes > PROOF_MEMORY.conflictBytes)
        throw new OverBudget();
    }
    return { bound: cutBound };
  }

  *#heuristic({ sets, paths, conflicts }: Node): Search<number> {
    const edges: Edge[] = [];
    for (const conflict of conflicts) {
      const { a, b } = conflict;
      conflict.weight ??= yield* this.weightOf([sets[a], sets[b]], [paths[a], paths[b]]);
      if (conflict.weight === Infinity) return Infinity;
      if (conflict.weight > 0) edges.push({ a, b, weight: conflict.weight });
    }
    return coverOf(edges, this.#work);
  }

  *#bestSplit({ sets, paths, conflicts }: Node): Search<Split> {
    let best: Split | undefined;
    for (const conflict of conflicts) {
      const { a, b, collisions } = conflict;
      conflict.split ??= this.#splitter.split([sets[a], sets[b]], [paths[a], paths[b]], collisions);
      if (isBetter(conflict.split, best)) best = conflict.split;
      if (this.#work.isDue()) yield;
    }
    return best as Split;
  }

  /** The node's children; or the node itself, if a child's paths are as cheap and collide less. */
  #expand(node: Node, split: Split, occupancy: Occupancy, places: Map<number, number>): Node[] {
    const children: Node[] = [];
    for (const branch of split.branches) {
      if (branch.some(({ cost }) => cost === Infinity)) continue;
      show(node, occupancy);
      const sets = [...node.sets];
      const paths = [...node.paths];
      let { cost, conflicts, outside } = node;
      this.#work.spend(20 + ((sets.length + conflicts.length) >> 2));
      branch.forEach((set, i) => {
        const place = places.get(set.mover) as number;
        const isOutsider = ({ other }: Collision): boolean => !places.has(other);
        const hasOutsiders = occupancy !== this.#pairOccupancy;
        if (hasOutsiders) {
          outside -= occupancy.collisionsOf(set.mover, paths[place]).filter(isOutsider).length;
        }
        cost += set.cost - sets[place].cost;
        sets[place] = set;
        if (i === 0) paths[place] = this.lowLevel.pathOf(set, occupancy);
        if (branch.length > 1) occupancy.set(set.mover, paths[place]);
        const collisions = occupancy.collisionsOf(set.mover, paths[place]);
        outside += collisions.filter(isOutsider).length;
        conflicts = conflicts
          .filter(({ a, b }) => a !== place && b !== place)
          .concat(conflictsOf(place, collisions, places));
      });
      if (cost === node.cost && conflicts.length < node.conflicts.length) {
        return [Object.assign(node, { paths, conflicts, outside })];
      }
      const bound = Math.max(cost, node.bound);
      children.push({ sets, paths, conflicts, outside, cost, bound, isWeighed: false });
    }
    return children;
  }
}

function show({ sets, paths }: Node, occupancy: Occupancy): void {
  for (let place = 0; place < sets.length; place++) occupancy.set(sets[place].mover, paths[place]);
}

/** One member's collisions with the others, by member. */
function conflictsOf(a: number, all: Collision[], places: Map<number, number>): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const collision of all) {
    const b = places.get(collision.other);
    if (b === undefined) continue;
    const known = conflicts.find((conflict) => conflict.b === b);
    if (known) known.collisions.push(collision);
    else conflicts.push({ a, b, collisions: [collision], split: undefined, weight: undefined });
  }
  return conflicts;
}
