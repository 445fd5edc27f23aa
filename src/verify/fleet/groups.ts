/**
 * The best plan for a fleet by independence detection (Standley, "Finding optimal solutions to
 * cooperative pathfinding problems", 2010), begun from the plan in hand.
 *
 * Other movers can only be in the way, so what a group needs alone is a bound on what it needs in
 * the fleet. A group that can do no better alone is settled. If it can, and meets nobody in doing
 * so, the plan improves. Otherwise the one that it meets joins it, and the search is made again.
 */
import type { CheckedFleet } from '../../model/kinds/fleet.js';
import type { Optimal } from '../findings.js';
import type { Motions } from '../pieces/motions.js';
import { JointSearch, type Objective } from './joint-search.js';
import { Bookings } from './bookings.js';

/**
 * In cells flooded; see `JointSearch`. A search that fails spends all of it, while most proofs that
 * succeed need only a glance. A quick check gets that, and so does a plan not called the best.
 */
const BUDGET = { proof: 2 ** 25, glance: 2 ** 22 };
/** What it costs to list one tick of one mover. */
const WORK_PER_TICK = 128;

interface Best {
  readonly figure: number;
  /** No plan does better. */
  readonly isProved: boolean;
}

type Outcome = 'planned' | 'none' | 'unfinished';

export class Groups {
  readonly #fleet: CheckedFleet;
  readonly #search: JointSearch;
  readonly #bookings: Bookings;
  /** For each mover, the group that it is in. */
  readonly #groupOf: number[][];

  constructor(fleet: CheckedFleet, isProofWanted: boolean) {
    this.#fleet = fleet;
    this.#bookings = new Bookings(fleet.grid.size.width, fleet.following);
    this.#search = new JointSearch(
      fleet,
      this.#bookings,
      BUDGET[isProofWanted ? 'proof' : 'glance'],
    );
    this.#groupOf = Array.from(fleet.starts, (_, mover) => [mover]);
  }

  /** Plans all movers from nothing, beginning with the `suspects`. */
  settleNoPlan(suspects: readonly number[]): Optimal {
    const movers = new Set([...suspects, ...this.#fleet.starts.keys()]);
    for (const mover of movers) if (this.#search.isHopeless(mover)) return 'proved';
    for (const mover of movers) {
      const outcome = this.#replan(mover, 'ticks', () => Infinity);
      if (outcome !== 'planned') return outcome === 'none' ? 'proved' : 'unchecked';
    }
    return 'refuted';
  }

  /** The least sum of costs found, from a legal plan. The search ends once that is below `bound`. */
  leastSum(motions: Motions, costs: Float64Array, bound: number): Best {
    let figure = costs.reduce((sum, cost) => sum + cost, 0);
    const late = [...costs.keys()].filter((mover) => this.#search.canBeat(mover, costs[mover]));
    if (late.length > 0 && !this.#list(motions, costs)) return { figure, isProved: false };
    const sumOf = (group: number[]): number =>
      group.reduce((sum, mover) => sum + this.#bookings.costOf(mover), 0);
    for (const mover of late) {
      // One that has joined a group was settled with it.
      if (this.#groupOf[mover].length > 1) continue;
      const outcome = this.#replan(mover, 'sumOfCosts', sumOf);
      if (outcome === 'planned') figure = sumOf([...costs.keys()]);
      if (outcome === 'unfinished' || figure < bound) return { figure, isProved: false };
    }
    return { figure, isProved: true };
  }

  /** Likewise the fewest ticks, for which it is enough that one group can be no quicker. */
  fewestTicks(motions: Motions, costs: Float64Array, bound: number): Best {
    let figure = costs.reduce((most, cost) => Math.max(most, cost), 0);
    const isProved =
      figure === 0 ||
      costs.some((cost, mover) => cost === figure && !this.#search.canBeat(mover, cost));
    if (isProved || !this.#list(motions, costs)) return { figure, isProved };
    const costOf = (mover: number): number => this.#bookings.costOf(mover);
    for (;;) {
      const last = [...costs.keys()].reduce((a, b) => (costOf(b) > costOf(a) ? b : a));
      figure = costOf(last);
      if (figure < bound) return { figure, isProved: false };
      const outcome = this.#replan(last, 'ticks', () => figure);
      if (outcome !== 'planned') return { figure, isProved: outcome === 'none' };
    }
  }

  /** Spells out the plan tick by tick, if the budget covers that. */
  #list(motions: Motions, costs: Float64Array): boolean {
    if (!this.#search.spend(WORK_PER_TICK * costs.reduce((sum, cost) => sum + cost, 0)))
      return false;
    costs.forEach((cost, mover) =>
      this.#bookings.set(mover, {
        cells: motions.cellsOf(mover, cost, this.#fleet.grid.size.width),
        jumps: motions.jumpsOf(mover),
      }),
    );
    return true;
  }

  /** Gives a mover's group its best plan below a limit, adding to it whoever is in the way. */
  #replan(mover: number, objective: Objective, limitOf: (group: number[]) => number): Outcome {
    for (;;) {
      const group = this.#groupOf[mover];
      const ways = this.#search.plan(group, objective, limitOf(group));
      if (ways === 'none' || ways === 'unfinished') return ways;
      const other = this.#bookings.firstMet(ways, group);
      if (other === undefined) {
        for (const member of group) this.#bookings.remove(member);
        group.forEach((member, i) => this.#bookings.set(member, ways[i]));
        return 'planned';
      }
      const joined = [...group, ...this.#groupOf[other]];
      for (const member of joined) this.#groupOf[member] = joined;
    }
  }
}
