/**
 * The ways to split a search on a conflict. A split is two branches such that every plan obeys one
 * of them, and the two paths in hand obey neither.
 */
import { directionBetween } from '../../../space/hops.js';
import { gapOf } from '../../../timed/collisions.js';
import { costOf, lastCellOf, stayAt, type TimedPath } from '../../../timed/path.js';
import type { Instance } from '../../instance.js';
import { type Ban, breaks, cellBan, type Constraints } from '../paths/constraints.js';
import type { LowLevel } from '../paths/low-level.js';
import type { Collision } from '../paths/occupancy.js';
import type { Work } from '../work.js';
import { corridorBans, corridorThrough } from './corridors.js';
import { Mutexes } from './mutexes.js';
import { PROOFS } from '../../tuning.js';

/** None changes an answer. Tests leave each out in turn to show it. */
export interface Reasoning {
  readonly targets: boolean;
  readonly corridors: boolean;
  readonly mutexes: boolean;
  readonly pairs: boolean;
  readonly boards: boolean;
}

export interface Split {
  /** The new constraints of one mover or both, in each branch. */
  readonly branches: readonly (readonly Constraints[])[];
  /** The rise in cost in the cheaper branch. The conflict is cardinal if this is above 0. */
  readonly leastRise: number;
  readonly mostRise: number;
  readonly tick: number;
}

/** What is known of two movers under two sets of constraints, whatever their paths. */
export interface Pair {
  /** A bound on what they must add to their costs to keep clear of each other. */
  weight: number | undefined;
  readonly splits: Split[];
}

const BYTES_PER_PAIR = 600;

/** A split with only one branch comes first, then the largest rises, then the earliest. */
export function isBetter(split: Split, other: Split | undefined): boolean {
  if (other === undefined) return true;
  if (split.mostRise === Infinity && other.mostRise < Infinity) return true;
  if (other.mostRise === Infinity && split.mostRise < Infinity) return false;
  if (split.leastRise !== other.leastRise) return split.leastRise > other.leastRise;
  if (split.mostRise !== other.mostRise) return split.mostRise > other.mostRise;
  return split.tick < other.tick;
}

export class Splitter {
  readonly #pairs = new Map<number, Pair>();
  readonly #mutexes: Mutexes;
  readonly #gap: number;

  constructor(
    readonly instance: Instance,
    readonly lowLevel: LowLevel,
    readonly reasoning: Reasoning,
    work: Work,
  ) {
    this.#mutexes = new Mutexes(instance.graph, work);
    this.#gap = gapOf(instance.following);
  }

  get bytes(): number {
    return this.#pairs.size * BYTES_PER_PAIR;
  }

  forget(): void {
    this.#pairs.clear();
  }

  pairOf({ id: a }: Constraints, { id: b }: Constraints): Pair {
    const larger = Math.max(a, b);
    const key = (larger * (larger - 1)) / 2 + Math.min(a, b);
    let pair = this.#pairs.get(key);
    if (pair === undefined) this.#pairs.set(key, (pair = { weight: undefined, splits: [] }));
    return pair;
  }

  /** The best split that it finds for two movers whose paths collide. */
  split(sets: Constraints[], paths: TimedPath[], collisions: readonly Collision[]): Split {
    const { splits } = this.pairOf(sets[0], sets[1]);
    const pathOf = ({ mover }: Constraints): TimedPath => paths[mover === sets[0].mover ? 0 : 1];
    const known = splits.find(({ branches }) =>
      branches.every((branch) =>
        branch.some((set) => breaks(pathOf(set), set, this.instance.graph)),
      ),
    );
    if (known) return known;

    let best: Split | undefined;
    const parked = Math.min(costOf(paths[0]), costOf(paths[1]));
    const tried = [...collisions].sort((a, b) => +(b.tick >= parked) - +(a.tick >= parked));
    for (const collision of tried.slice(0, PROOFS.collisionsTried)) {
      const branches =
        this.#onTarget(sets, paths, collision) ??
        this.#bans(sets, paths, collision).map((bans, i) => [
          this.lowLevel.with(sets[i], { bans }),
        ]);
      const rises = branches.map((branch) =>
        branch.reduce((sum, set) => sum + set.cost - (set.parent as Constraints).cost, 0),
      );
      const [leastRise, mostRise] = [Math.min(...rises), Math.max(...rises)];
      const split = { branches, leastRise, mostRise, tick: collision.tick };
      if (isBetter(split, best)) best = split;
      if (split.leastRise > 0) break;
    }
    splits.push(best as Split);
    return best as Split;
  }

  /** One mover has parked in the other's way. Either it parks later, or the other keeps off. */
  #onTarget(
    sets: Constraints[],
    paths: TimedPath[],
    collision: Collision,
  ): Constraints[][] | undefined {
    const { cell, tick, isStep } = collision;
    const parked = paths.findIndex((path) => costOf(path) <= tick && lastCellOf(path) === cell);
    if (!this.reasoning.targets || isStep || parked < 0) return undefined;
    if (sets[0].deadline !== undefined) return undefined;
    const owner = sets[parked];
    // If the owner has parked by this tick, the other cannot be there as it is now.
    const most = this.#tickToSplitAt(collision) + this.#gap;
    const bans = [cellBan(cell, Math.max(0, Math.min(most, owner.most) - this.#gap), Infinity)];
    const keepingOff = this.lowLevel.with(sets[1 - parked], { bans });
    return [
      [this.lowLevel.with(owner, { least: most + 1 })],
      owner.most <= most ? [keepingOff] : [keepingOff, this.lowLevel.with(owner, { most })],
    ];
  }

  /**
   * Where hops are slow, two stays overlap for long. A ban on the last tick moves one of them past
   * the other at once, and on the first by a single tick. Without following, the one that leaves
   * first is there at this tick, and the other at this or the next.
   */
  #tickToSplitAt({ tick, until }: Collision): number {
    return this.instance.isUniform && this.#gap === 0 ? tick : until - 1;
  }

  /** For each mover, bans of which it may break one only if the other breaks none. */
  #bans(sets: Constraints[], paths: TimedPath[], collision: Collision): Ban[][] {
    const { instance, lowLevel, reasoning } = this;
    const { graph } = instance;
    const { tick } = collision;
    const now = paths.map((path) => path.cells[stayAt(path, tick)]);
    if (reasoning.corridors) {
      const corridor = corridorThrough(graph, now[0]) ?? corridorThrough(graph, now[1]);
      const bans =
        corridor && corridorBans(instance, lowLevel.arrivals, corridor, sets, paths, tick);
      if (bans?.every((own, i) => breaks(paths[i], { bans: own }, graph))) return bans;
    }
    if (reasoning.mutexes && instance.isUniform) {
      const first = lowLevel.mddOf(sets[0]);
      const second = first && lowLevel.mddOf(sets[1]);
      const bans = first && second && this.#mutexes.split(first, second, paths, tick);
      if (bans) return bans;
    }
    const from = this.#tickToSplitAt(collision);
    return paths.map((path, i) => {
      if (!collision.isStep) return [cellBan(collision.cell, from, from + 1 + this.#gap)];
      const cell = path.cells[stayAt(path, tick - 1)];
      const direction = directionBetween(graph, cell, now[i]);
      return [{ cell, direction, from: tick - 1, until: tick }];
    });
  }
}
