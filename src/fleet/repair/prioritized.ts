/**
 * Prioritised planning: one mover after another, each round all before it. With the shortest trips
 * first, a mover is on its goal before the long trips could cross it, and on a roomy map the plan
 * comes within a per cent or two of the bound. One that finds no way takes the way it would have
 * alone, and those whom it meets are planned again. Long waits cost it nothing.
 */
import type { Instance } from '../instance.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import type { Random } from '../../search/random.js';
import { estimatesFor } from './estimates.js';
import { PathFinder } from './path-finder.js';
import { Reservations } from '../../timed/reservations.js';

/** In states: what making the tables costs, however small the grid. */
const SET_UP = 200;

interface TurnSetup {
  /** Give up once the sum of costs cannot be below this. */
  readonly costToBeat?: number;
  /** Paths for the movers that are not in `order`, which keep clear of each other. */
  readonly begun?: readonly TimedPath[];
}

export function* planInTurn(
  instance: Instance,
  order: readonly number[],
  random: Random,
  { costToBeat = Infinity, begun = [] }: TurnSetup,
): Generator<void, TimedPath[] | undefined, void> {
  const { graph, following, leastCosts, budget } = instance;
  const finder = new PathFinder(instance, yield* estimatesFor(instance), random);
  const reserved = new Reservations(graph, following);
  const nobody = new Reservations(graph, following);
  const paths = Array.from(leastCosts, (_, mover) => begun[mover]);
  const waiting = order.toReversed();
  let cost = leastCosts.reduce((sum, least) => sum + least, 0);
  let evictions = 0;
  budget.take(SET_UP);
  yield;
  const unplanned = new Set(order);
  for (const [mover, path] of begun.entries()) {
    if (unplanned.has(mover)) continue;
    reserved.add(mover, path);
    cost += costOf(path) - leastCosts[mover];
    budget.take(path.cells.length);
    yield;
  }
  for (let mover = waiting.pop(); mover !== undefined; mover = waiting.pop()) {
    let path = yield* finder.find(mover, reserved);
    if (!path) {
      path = yield* finder.find(mover, nobody);
      if (!path) return undefined;
      for (const other of random.shuffle(reserved.collidersOf(mover, path))) {
        reserved.remove(paths[other]);
        cost -= costOf(paths[other]) - leastCosts[other];
        waiting.push(other);
        evictions++;
      }
    }
    reserved.add(mover, (paths[mover] = path));
    cost += costOf(path) - leastCosts[mover];
    if (cost >= costToBeat || evictions > 20 + order.length - waiting.length) return undefined;
    budget.take(path.cells.length);
    yield;
  }
  return paths;
}
