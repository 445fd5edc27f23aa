/**
 * Large neighbourhood search (Li and others, 2021): take a few movers out of a legal plan, put
 * them back one by one round all the rest, and keep the outcome unless it is worse.
 *
 * Mostly only the last ticks before one mover's arrival are planned again. That is where a crowd's
 * cost is decided, by who crosses whose goal, and such a search is small and often succeeds. How far
 * back to go, how many movers to take and which, and how hastily to search, are all drawn by what has
 * lately paid. Once nothing pays, small losses are let through, to get out of the hollow.
 */
import type { Random } from '../../search/random.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import { Reservations } from '../../timed/reservations.js';
import type { Incumbent, Instance, Method } from '../instance.js';
import { REPAIR, WORK } from '../tuning.js';
import { Chooser } from './chooser.js';
import { type Estimates, estimatesFor } from './estimates.js';
import { Neighbourhoods } from './neighbourhoods.js';
import { PathFinder } from './path-finder.js';
import { type Tail, tailBeyond, tailOf, withTail } from './tails.js';

/** So few paths are adopted without a pause, in which the best plan might change again. */
const FEW_CHANGES = 32;
const NOBODY = -1;

export function* improveByGroups(instance: Instance, best: Incumbent, random: Random): Method {
  const { budget, goals } = instance;
  const search = new GroupSearch(instance, yield* estimatesFor(instance), random);
  const ways = new Chooser([true, false], random);
  const sizes = new Chooser(REPAIR.groupSizes, random);
  const reaches = new Chooser(REPAIR.reaches, random);
  const hastes = new Chooser(REPAIR.hastes, random);
  const choosers = [ways, sizes, reaches, hastes];
  /** What its own plan is ahead of the one that it last adopted or offered. */
  let lead = 0;
  let [offeredAt, triesInVain] = [0, 0];
  for (let adopted: readonly TimedPath[] | undefined; ; yield) {
    while (adopted !== best.paths) {
      const earlier: readonly TimedPath[] | undefined = adopted;
      adopted = best.paths as readonly TimedPath[];
      const kept = earlier ? search.ownChangesThatFit(earlier, best) : new Set<number>();
      if (kept.size === 0) lead = 0;
      const changed = yield* search.adopt(adopted, kept);
      if (2 * changed > goals.length) for (const chooser of choosers) chooser.forget();
    }
    const before = budget.states;
    const isStuck =
      instance.minimize === 'sumOfCosts' && triesInVain > REPAIR.triesTillStuck * goals.length;
    const room =
      lead +
      REPAIR.mostBehind +
      Math.floor(REPAIR.shareOfGapBehind * (best.cost - best.lowerBound));
    const mayLose =
      isStuck && random.below(REPAIR.triesALoss) === 0
        ? Math.max(0, Math.min(room, REPAIR.mostLoss))
        : 0;
    const gain = yield* search.replan(
      {
        isInTheWay: ways.draw(),
        size: sizes.draw(),
        reach: reaches.draw(),
        haste: hastes.draw(),
        mayLose,
      },
      best,
    );
    for (const chooser of choosers) chooser.learn(Math.max(0, gain), budget.states - before);
    lead += gain;
    triesInVain = gain > 0 && lead > 0 ? 0 : triesInVain + 1;
    // An offer takes a look at every mover, so the gains are saved up for a while.
    if (lead <= 0 || budget.states - offeredAt < REPAIR.statesAnOffer * goals.length) continue;
    if (adopted === best.paths && best.offer(search.paths.slice())) adopted = best.paths;
    budget.take(goals.length >> 3);
    [lead, offeredAt] = [0, budget.states];
  }
}

/** How one group is chosen and planned again. */
interface Trial {
  /** Those who are in the leader's way, or else those who come near it. */
  readonly isInTheWay: boolean;
  readonly size: number;
  /** About how many steps before the leader's arrival their new tails begin. */
  readonly reach: number;
  readonly haste: number;
  /** The most by which the sum of costs may rise. */
  readonly mayLose: number;
}

/** One mover of the group that is being planned again. */
interface Member {
  readonly mover: number;
  readonly old: Tail;
  /** No new tail can cost less. */
  readonly least: number;
}

class GroupSearch {
  /** Always a legal plan. */
  readonly paths: TimedPath[] = [];

  readonly #reserved: Reservations;
  readonly #finder: PathFinder;
  readonly #neighbourhoods: Neighbourhoods;

  constructor(
    private readonly instance: Instance,
    private readonly estimates: Estimates,
    private readonly random: Random,
  ) {
    this.#reserved = new Reservations(instance.graph, instance.following);
    this.#finder = new PathFinder(instance, estimates, random);
    this.#neighbourhoods = new Neighbourhoods(
      instance,
      estimates,
      this.paths,
      this.#reserved,
      random,
    );
  }

  /**
   * Another thread changes a few paths of the best plan every few milliseconds. These are the movers
   * that were planned again here since `earlier`, and whose paths can stand beside those changes.
   */
  ownChangesThatFit(earlier: readonly TimedPath[], best: Incumbent): Set<number> {
    const { paths } = this;
    const latest = best.paths as readonly TimedPath[];
    const own = new Set<number>();
    const taken: number[] = [];
    paths.forEach((path, mover) => {
      if (path === latest[mover]) return;
      if (latest[mover] === earlier[mover]) own.add(mover);
      else taken.push(mover);
    });
    for (let i = 0; i < taken.length && own.size > 0; i++) {
      const tail = tailBeyond(latest[taken[i]], paths[taken[i]]);
      for (const met of this.#reserved.collidersOf(taken[i], tail))
        if (own.delete(met)) taken.push(met);
    }
    // What is left of a group may be the part that lost.
    const isWorse =
      best.minimize === 'ticks'
        ? [...own].some((mover) => costOf(paths[mover]) > best.ticks)
        : [...own].reduce((sum, mover) => sum + costOf(paths[mover]) - costOf(latest[mover]), 0) >
          0;
    return isWorse ? new Set() : own;
  }

  /** Takes over the paths that are not its own already, but for the `kept` movers, and says how many. */
  *adopt(paths: readonly TimedPath[], kept: ReadonlySet<number>): Generator<void, number, void> {
    const { budget } = this.instance;
    const changed = [...paths.keys()].filter(
      (mover) => paths[mover] !== this.paths[mover] && !kept.has(mover),
    );
    for (const mover of this.paths.length > 0 ? changed : []) {
      this.#reserved.remove(tailBeyond(this.paths[mover], paths[mover]));
      budget.take(this.paths[mover].cells.length);
      if (changed.length > FEW_CHANGES) yield;
    }
    for (const mover of changed) {
      this.#reserved.add(mover, tailBeyond(paths[mover], this.paths[mover]));
      this.paths[mover] = paths[mover];
      budget.take(paths[mover].cells.length);
      if (changed.length > FEW_CHANGES) yield;
    }
    return changed.length;
  }

  /** Plans one group again, and returns what that gained. */
  *replan(trial: Trial, best: Incumbent): Generator<void, number, void> {
    const { isInTheWay, size, reach } = trial;
    const { paths, random } = this;
    const neighbourhoods = this.#neighbourhoods;
    const isForLast = this.instance.minimize === 'ticks' && random.below(2) === 0;
    const last = isForLast ? this.#anyOfTheLast(best) : NOBODY;
    const leader = last === NOBODY ? neighbourhoods.delayed() : last;
    const { paces, turnTicks } = this.instance;
    const back = reach * (0.5 + random.fraction()) * (paces[leader] + turnTicks / 2);
    const from = Math.max(0, Math.floor(costOf(paths[leader]) - back));
    const group = isInTheWay
      ? yield* neighbourhoods.inTheWayOf(leader, size, from)
      : neighbourhoods.around(leader, size, from);
    random.shuffle(group);
    if (random.below(2) === 0) group.unshift(...group.splice(group.indexOf(leader), 1));
    const members: Member[] = [];
    for (const mover of group) members.push(yield* this.#memberOf(mover, from));
    const gain = yield* this.#replace(members, last, best, trial);
    // To get the last mover in earlier is worth something, whatever it costs the others.
    return gain === undefined ? 0 : last === NOBODY ? gain : Math.max(gain, REPAIR.lastMoverGain);
  }

  *#memberOf(mover: number, from: number): Generator<void, Member, void> {
    const { space, facings, leastCosts } = this.instance;
    const old = tailOf(this.paths[mover], from, space, facings[mover]);
    yield* this.estimates.aim(mover, old.cells);
    const least = Math.max(leastCosts[mover], old.ticks[0] + this.estimates.at(old.state));
    return { mover, old, least };
  }

  /** Gives the members new tails, unless that is worse. Returns what their costs fell by. */
  *#replace(
    members: readonly Member[],
    last: number,
    best: Incumbent,
    { haste, mayLose }: Trial,
  ): Generator<void, number | undefined, void> {
    const { minimize, budget } = this.instance;
    const reserved = this.#reserved;
    let slack = members.reduce((sum, { old, least }) => sum + costOf(old) - least, 0);
    const found: TimedPath[] = [];
    for (const { old } of members) reserved.remove(old);
    for (const { mover, old, least } of members) {
      let latest = last === NOBODY ? least + slack + mayLose : Infinity;
      if (minimize === 'ticks') {
        const mayTie = mover !== last && costOf(old) >= best.ticks;
        latest = Math.min(latest, mayTie ? best.ticks : best.ticks - 1);
      }
      const tail = yield* this.#finder.find(mover, reserved, { latest, old, haste });
      if (!tail) break;
      reserved.add(mover, tail);
      found.push(tail);
      slack -= costOf(tail) - least;
    }

    for (const { old } of members) budget.take(WORK.member + WORK.reservedCell * old.cells.length);
    if (found.length < members.length) {
      for (const tail of found) reserved.remove(tail);
      for (const { mover, old } of members) reserved.add(mover, old);
      return undefined;
    }
    members.forEach(({ mover, old }, i) => {
      this.paths[mover] = withTail(this.paths[mover], old.place, found[i]);
      budget.take(old.place >> 2);
    });
    return slack;
  }

  #anyOfTheLast({ ticks }: Incumbent): number {
    const last = this.paths.flatMap((path, mover) => (costOf(path) === ticks ? [mover] : []));
    this.instance.budget.take(this.paths.length >> 2);
    return last.length === 0 ? NOBODY : this.random.pick(last);
  }
}
