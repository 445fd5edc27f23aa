/**
 * Mixes two legal plans for one fleet. A mover may take its path from the other plan if all whom
 * that path meets take theirs too, and so on: paths of one plan never meet, so a set of movers that
 * is closed in this way gives a legal plan. Each such set that gains is taken.
 */
import type { Instance } from '../fleet/instance.js';
import { tailBeyond } from '../fleet/repair/tails.js';
import { costOf, type TimedPath } from '../timed/path.js';
import { Reservations } from '../timed/reservations.js';

export type Plan = readonly TimedPath[];

/** Plans that are more entangled or further apart have no common past: the better is kept whole. */
const LARGEST_SET = 256;
const MOST_DIFFERING = 0.9;

export class Merger {
  readonly #minimize: Instance['minimize'];
  readonly #reserved: Reservations;
  /** The plan that is reserved. It is changed only where the next differs. */
  readonly #paths: TimedPath[] = [];

  constructor({ graph, following, minimize }: Instance) {
    this.#minimize = minimize;
    this.#reserved = new Reservations(graph, following);
  }

  /** No worse than either. Where nothing is gained, it has the paths of `base`. */
  merge(base: Plan, other: Plan): Plan {
    const [ticks, otherTicks] = [base, other].map((plan) => this.#limitOf(plan));
    if (otherTicks < ticks) return this.merge(other, base);
    const gainOf = (mover: number): number =>
      costOf(other[mover]) > ticks ? -Infinity : costOf(base[mover]) - costOf(other[mover]);
    const gainers = [];
    let [wholeGain, differing] = [0, 0];
    for (let mover = 0; mover < base.length; mover++) {
      if (base[mover] === other[mover]) continue;
      differing++;
      wholeGain += gainOf(mover);
      if (gainOf(mover) > 0) gainers.push(mover);
    }
    if (gainers.length === 0) return base;
    if (differing > Math.max(LARGEST_SET, MOST_DIFFERING * base.length))
      return wholeGain > 0 ? other : base;

    this.#reserve(base);
    const mixed = base.slice();
    const meetings = new Map<number, readonly number[]>();
    const entangled = new Set<number>();
    const closureOf = (first: number): Set<number> | undefined => {
      const set = new Set([first]);
      for (const mover of set) {
        if (set.size > LARGEST_SET || entangled.has(mover)) return void entangled.add(first);
        if (!meetings.has(mover))
          meetings.set(
            mover,
            this.#reserved.collidersOf(mover, tailBeyond(other[mover], base[mover])),
          );
        for (const met of meetings.get(mover)!) if (mixed[met] !== other[met]) set.add(met);
      }
      return set;
    };
    let mixedGain = 0;
    for (const first of gainers) {
      const set = mixed[first] === other[first] ? [] : [...(closureOf(first) ?? [])];
      const gain = set.reduce((sum, mover) => sum + gainOf(mover), 0);
      if (gain <= 0) continue;
      for (const mover of set) mixed[mover] = other[mover];
      mixedGain += gain;
    }
    return wholeGain > mixedGain ? other : mixedGain > 0 ? mixed : base;
  }

  /** The cost that no mover may be given more than. */
  #limitOf(plan: Plan): number {
    if (this.#minimize !== 'ticks') return Infinity;
    return plan.reduce((most, path) => Math.max(most, costOf(path)), 0);
  }

  #reserve(plan: Plan): void {
    const paths = this.#paths;
    paths.forEach(
      (path, mover) => path !== plan[mover] && this.#reserved.remove(tailBeyond(path, plan[mover])),
    );
    plan.forEach((path, mover) => {
      if (path !== paths[mover]) this.#reserved.add(mover, tailBeyond(path, paths[mover]));
      paths[mover] = path;
    });
  }
}
