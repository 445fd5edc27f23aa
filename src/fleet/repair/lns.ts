/**
 * Large neighbourhood search (Li and others, 2021): take a few movers out of a legal plan, put
 * them back one by one round all the rest, and keep the outcome unless it is worse. The ways of
 * choosing them are drawn by what each has lately gained for its work.
 */
import type { Incumbent, Instance, Method } from '../instance.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import type { Random } from '../../search/random.js';
import { Neighbourhoods } from './neighbourhoods.js';
import { PathFinder } from './path-finder.js';
import { Reservations } from '../../timed/reservations.js';

interface Way {
  readonly choose: 'inTheWayOf' | 'around';
  readonly size: number;
  /** Both fade, so that they speak of the recent past. */
  gain: number;
  work: number;
}

const FADE = 0.995;

export function* improveByGroups(instance: Instance, best: Incumbent, random: Random): Method {
  const search = new GroupSearch(instance, random);
  const ways = (['inTheWayOf', 'around'] as const).flatMap((choose) =>
    [1, 2, 4, 8, 16].map((size): Way => ({ choose, size, gain: 1, work: 1 })),
  );
  for (let adopted; ;) {
    if (adopted !== best.paths) {
      adopted = best.paths as readonly TimedPath[];
      yield* search.adopt(adopted);
      continue;
    }
    const way = drawWay(ways, random);
    const before = instance.budget.states;
    const gain = yield* search.replan(way, best);
    way.gain = way.gain * FADE + gain;
    way.work = way.work * FADE + instance.budget.states - before;
    if (gain > 0 && adopted === best.paths && best.offer(search.paths.slice()))
      adopted = best.paths;
    if (gain > 0) instance.budget.take(search.paths.length >> 3);
    yield;
  }
}

/** Each way gets work in proportion to its rate of gain, and none is starved. */
function drawWay(ways: readonly Way[], random: Random): Way {
  if (random.below(16) === 0) return random.pick(ways);
  const weightOf = ({ gain, work }: Way): number => (gain + 0.1) / work / work;
  let left = random.fraction() * ways.reduce((sum, way) => sum + weightOf(way), 0);
  return ways.find((way) => (left -= weightOf(way)) <= 0) ?? ways[0];
}

class GroupSearch {
  /** Always a legal plan between two calls of `replan`. */
  readonly paths: TimedPath[] = [];

  readonly #reserved: Reservations;
  readonly #finder: PathFinder;
  readonly #neighbourhoods: Neighbourhoods;

  constructor(
    private readonly instance: Instance,
    private readonly random: Random,
  ) {
    this.#reserved = new Reservations(instance.graph, instance.following);
    this.#finder = new PathFinder(instance, random);
    this.#neighbourhoods = new Neighbourhoods(instance, this.paths, this.#reserved, random);
  }

  *adopt(paths: readonly TimedPath[]): Method {
    for (const path of this.paths.splice(0)) {
      this.#reserved.remove(path);
      this.instance.budget.take(path.cells.length);
      yield;
    }
    for (const path of paths) {
      this.#reserved.add(this.paths.length, path);
      this.paths.push(path);
      this.instance.budget.take(path.cells.length);
      yield;
    }
  }

  /** Plans one group again, and returns what that gained. */
  *replan({ choose, size }: Way, best: Incumbent): Generator<void, number, void> {
    const { paths, random } = this;
    const { leastCosts, minimize, budget } = this.instance;
    const reserved = this.#reserved;
    const last = minimize === 'ticks' && random.below(2) === 0 ? this.#anyOfTheLast(best) : -1;
    const leader = last >= 0 ? last : this.#neighbourhoods.delayed();
    const group = this.#neighbourhoods[choose](leader, size);
    random.shuffle(group);
    if (random.below(2) === 0) group.unshift(...group.splice(group.indexOf(leader), 1));

    // What the group may lose against its bounds. To get the last mover in earlier, anything.
    const delay = group.reduce((sum, mover) => sum + costOf(paths[mover]) - leastCosts[mover], 0);
    let slack = delay;
    const found: TimedPath[] = [];
    for (const mover of group) reserved.remove(paths[mover]);
    for (const mover of group) {
      let latest = last >= 0 ? Infinity : leastCosts[mover] + slack;
      if (minimize === 'ticks') {
        const mayTie = mover !== last && costOf(paths[mover]) === best.ticks;
        latest = Math.min(latest, mayTie ? best.ticks : best.ticks - 1);
      }
      const path = yield* this.#finder.find(mover, reserved, latest);
      if (!path) break;
      reserved.add(mover, path);
      found.push(path);
      slack -= costOf(path) - leastCosts[mover];
    }

    budget.take(group.reduce((sum, mover) => sum + 8 + paths[mover].cells.length, 0));
    if (found.length === group.length) {
      group.forEach((mover, i) => (paths[mover] = found[i]));
      return last >= 0 ? Math.max(slack, 8) : slack;
    }
    for (const path of found) reserved.remove(path);
    for (const mover of group) reserved.add(mover, paths[mover]);
    return 0;
  }

  #anyOfTheLast({ ticks }: Incumbent): number {
    const last = this.paths.flatMap((path, mover) => (costOf(path) === ticks ? [mover] : []));
    this.instance.budget.take(this.paths.length >> 2);
    return last.length === 0 ? -1 : this.random.pick(last);
  }
}
