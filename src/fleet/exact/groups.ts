/**
 * Independence detection (Standley, 2010). Each group of movers holds a plan that is best for it
 * alone, so the groups' costs add up to a bound (for ticks, the largest is one). Two groups whose
 * plans collide try to pass at no cost, and failing that become one. When none collide, the plans
 * together meet the bound.
 */
import type { Incumbent } from '../instance.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import { coverOf, type Edge } from './conflicts/cover.js';
import type { GroupSolver } from './group-solver.js';
import { Occupancy } from './paths/occupancy.js';
import type { Search } from './work.js';
import { PROOFS, PROOF_MEMORY } from '../tuning.js';

interface Group {
  readonly movers: readonly number[];
  readonly cost: number;
  readonly tries: Map<Group, number>;
}

const groupOf = (movers: readonly number[], cost: number): Group => ({
  movers,
  cost,
  tries: new Map(),
});

export class Groups {
  readonly occupancy: Occupancy;

  readonly #solver: GroupSolver;
  readonly #best: Incumbent;
  readonly #isSum: boolean;
  readonly #groupOf: Group[] = [];
  /** What the dependent pairs must add to their costs, by `#keyOf`. */
  readonly #weights = new Map<number, number>();
  /** A copy, since other methods may raise the instance's while `#sum` still counts the old. */
  readonly #leastCosts: Float64Array;
  /** The groups' costs, and the least costs of the movers that are in none. */
  #sum = 0;

  constructor(solver: GroupSolver, best: Incumbent) {
    const { leastCosts, minimize } = solver.instance;
    this.occupancy = new Occupancy(solver.instance, solver.work);
    this.#solver = solver;
    this.#best = best;
    this.#isSum = minimize === 'sumOfCosts';
    this.#leastCosts = leastCosts.slice();
    for (const cost of leastCosts) this.#sum += cost;
  }

  /**
   * Leaves in `occupancy` the best plan for these movers, or returns some that have no plan. It ends
   * early if the incumbent is proved best. Movers of other regions can be settled afterwards.
   */
  *settle(movers: readonly number[]): Search<readonly number[] | undefined> {
    const best = this.#best;
    const solver = this.#solver;
    if (solver.hasLongWaits && movers.length > 0 && solver.suitsBoards(movers)) {
      const singles = movers.map((mover) => groupOf([mover], this.#leastCosts[mover]));
      return (yield* this.#merge(singles)) ? undefined : movers;
    }
    for (const mover of movers) {
      if (!(yield* this.#start(mover))) return [mover];
      if (best.lowerBound >= best.cost) return undefined;
    }
    for (const mover of movers) yield* this.#sidestep(mover);
    if (this.#isSum && this.#solver.reasoning.pairs) yield* this.#weighPairs(movers);

    // Small groups first: they raise the bound soonest, and spare the large ones surprises.
    for (let largest = 2; ;) {
      const pairs = yield* this.#collidingPairs(movers);
      if (pairs.length === 0) return undefined;
      const sizeOf = ({ a, b }: Edge): number =>
        this.#groupOf[a].movers.length + this.#groupOf[b].movers.length;
      const smallest = pairs.reduce((least, pair) => Math.min(least, sizeOf(pair)), Infinity);
      if (smallest > largest) largest = Math.max(smallest, 2 * largest);
      pairs.sort((x, y) => (x.weight === y.weight ? sizeOf(x) - sizeOf(y) : y.weight - x.weight));
      for (const pair of pairs) {
        if (best.lowerBound >= best.cost) return undefined;
        if (this.#solver.work.isDue()) yield;
        if (sizeOf(pair) > largest || !this.#collide(pair)) continue;
        const groups = [this.#groupOf[pair.a], this.#groupOf[pair.b]];
        if (pair.weight === 0 && (yield* this.#pass(groups))) continue;
        if (!(yield* this.#merge(groups))) return groups.flatMap((group) => group.movers);
      }
    }
  }

  /** Makes a mover a group of its own. False if it has no path. */
  *#start(mover: number): Search<boolean> {
    const { lowLevel, work } = this.#solver;
    const known = this.#best.paths?.[mover];
    // One that meets its bound in the best plan needs no table, unless it collides later.
    const least = this.#leastCosts[mover];
    const cost = known && costOf(known) === least ? least : lowLevel.root(mover).cost;
    if (cost === Infinity) return false;
    this.#sum += cost - least;
    this.#best.raiseBound(this.#isSum ? this.#sum : cost);
    this.#groupOf[mover] = groupOf([mover], cost);
    const isGood = known && costOf(known) <= (this.#isSum ? cost : this.#best.lowerBound);
    this.occupancy.set(
      mover,
      isGood ? known : lowLevel.pathOf(lowLevel.root(mover), this.occupancy),
    );
    if (work.isDue()) yield;
    return true;
  }

  /** Lets a lone mover avoid those that were placed after it. */
  *#sidestep(mover: number): Search<void> {
    const { lowLevel, work } = this.#solver;
    const { occupancy } = this;
    if (work.isDue()) yield;
    if (occupancy.collisionsOf(mover, this.#pathOf(mover)).length === 0) return;
    const set = lowLevel.root(mover, this.#isSum ? undefined : this.#best.lowerBound);
    occupancy.set(mover, lowLevel.pathOf(set, occupancy));
  }

  /** Raises the bound by a cover of the pairs' dependencies: all there is time for, in a crowd. */
  *#weighPairs(movers: readonly number[]): Search<void> {
    const { lowLevel, conflicts, work } = this.#solver;
    const best = this.#best;
    const edges: Edge[] = [];
    const dependent = new Set<number>();
    const pairs = yield* this.#collidingPairs(movers);
    // A mover that has long been parked in another's way promises the most.
    const promiseOf = ({ a, b }: Edge): number =>
      Math.abs(this.#groupOf[a].cost - this.#groupOf[b].cost);
    pairs.sort((x, y) => promiseOf(y) - promiseOf(x));
    let covered = 0;
    for (const mayRepeat of [false, true]) {
      for (const { a, b } of pairs) {
        if (work.isDue()) yield;
        if (best.lowerBound >= best.cost) return;
        const key = this.#keyOf(a, b);
        if (this.#weights.has(key) || (!mayRepeat && dependent.has(a) && dependent.has(b)))
          continue;
        conflicts.makeRoom();
        const sets = [lowLevel.root(a), lowLevel.root(b)];
        const weight = yield* conflicts.weightOf(sets, [this.#pathOf(a), this.#pathOf(b)]);
        this.#weights.set(key, weight);
        // Two with no plan are merged first, and found out.
        if (weight === Infinity) return;
        if (weight === 0) continue;
        dependent.add(a).add(b);
        if (edges.push({ a, b, weight }) < 1.1 * covered) continue;
        covered = edges.length;
        best.raiseBound(this.#sum + coverOf(edges, work));
      }
    }
    best.raiseBound(this.#sum + coverOf(edges, work));
  }

  *#collidingPairs(movers: readonly number[]): Search<Edge[]> {
    const pairs: Edge[] = [];
    for (const a of movers) {
      const collisions = this.occupancy.collisionsOf(a, this.#pathOf(a));
      for (const b of new Set(collisions.map(({ other }) => other))) {
        if (a < b) pairs.push({ a, b, weight: this.#weights.get(this.#keyOf(a, b)) ?? 0 });
      }
      if (pairs.length > PROOF_MEMORY.pairs) break;
      this.#solver.work.spend(2 * collisions.length);
      if (this.#solver.work.isDue()) yield;
    }
    return pairs;
  }

  #collide({ a, b }: Edge): boolean {
    return this.occupancy.collisionsOf(a, this.#pathOf(a)).some(({ other }) => other === b);
  }

  /** Looks briefly for plans of both groups that keep clear, with no mover's cost changed. */
  *#pass([first, second]: Group[]): Search<boolean> {
    const { lowLevel, conflicts } = this.#solver;
    const tries = (first.tries.get(second) ?? 0) + 1;
    if (tries > PROOFS.triesToPass) return false;
    first.tries.set(second, tries);
    second.tries.set(first, tries);
    const movers = [...first.movers, ...second.movers];
    const before = movers.map((mover) => this.#pathOf(mover));
    conflicts.makeRoom();
    const sets = movers.map((mover, i) => {
      if (!this.#isSum) return lowLevel.root(mover, this.#best.lowerBound);
      const cost = costOf(before[i]);
      const root = lowLevel.root(mover);
      return cost === root.cost ? root : lowLevel.with(root, { least: cost, most: cost });
    });
    const dearer = sets.reduce((sum, { cost }) => sum + cost, 1);
    const { paths } = yield* conflicts.solve({
      sets,
      paths: before,
      occupancy: this.occupancy,
      weighsPairs: false,
      mostSplits: PROOFS.splitsToPass,
      onBound: () => dearer,
    });
    movers.forEach((mover, i) => this.occupancy.set(mover, (paths ?? before)[i]));
    return paths !== undefined;
  }

  /** False if the groups have no plan together. */
  *#merge(groups: readonly Group[]): Search<boolean> {
    const best = this.#best;
    const isSum = this.#isSum;
    const movers = groups.flatMap((group) => group.movers);
    const apart = groups.reduce((sum, { cost }) => sum + cost, 0);
    const others = isSum ? this.#sum - apart : 0;
    // The incumbent holds a plan for these movers too, so only a cheaper one need be sought. A
    // better plan for the fleet may be worse for them, so the best that they have had is kept.
    let seen: Incumbent['paths'];
    let known: TimedPath[] | undefined;
    let toBeat = Infinity;
    const onBound = (bound: number): number => {
      best.raiseBound(others + bound);
      if (best.paths === seen) return toBeat;
      const all = (seen = best.paths as TimedPath[]);
      const theirs = movers.map((mover) => all[mover]);
      const costs = theirs.map(costOf);
      const cost = costs.reduce((total, each) => (isSum ? total + each : Math.max(total, each)));
      if (cost < toBeat) [known, toBeat] = [theirs, cost];
      return toBeat;
    };
    const atLeast = isSum ? apart : best.lowerBound;
    const outcome = yield* this.#solver.solve({
      movers,
      occupancy: this.occupancy,
      atLeast,
      onBound,
    });
    const paths = outcome.paths ?? known;
    if (paths === undefined) return false;
    const cost = Math.min(outcome.bound, toBeat);
    const group = groupOf(movers, cost);
    movers.forEach((mover, i) => {
      this.#groupOf[mover] = group;
      this.occupancy.set(mover, paths[i]);
    });
    this.#sum += cost - apart;
    best.raiseBound(others + cost);
    return true;
  }

  #pathOf(mover: number): TimedPath {
    return this.occupancy.paths[mover] as TimedPath;
  }

  #keyOf(a: number, b: number): number {
    return Math.min(a, b) * this.occupancy.paths.length + Math.max(a, b);
  }
}
