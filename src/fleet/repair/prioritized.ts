/**
 * Prioritised planning: one mover after another, each round all before it. With the shortest trips
 * first, a mover is on its goal before the long trips could cross it, and on a roomy map the plan
 * comes within a per cent or two of the bound. Long waits cost it nothing.
 *
 * One that finds no way is mostly walled off by movers that have parked, so at first only those are
 * planned again. If that is not enough it takes the way it would have alone, and all whom it meets are.
 */
import { hasPlainRules, type Instance } from '../instance.js';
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
  const { graph, following, goals, leastCosts, budget } = instance;
  const finder = new PathFinder(instance, yield* estimatesFor(instance), random);
  const reserved = new Reservations(graph, following);
  const nobody = new Reservations(graph, following);
  const paths = Array.from(leastCosts, (_, mover) => begun[mover]);
  const waiting = order.toReversed();
  let cost = leastCosts.reduce((sum, least) => sum + least, 0);
  let evictions = 0;
  const place = (mover: number, path: TimedPath): void => {
    reserved.add(mover, (paths[mover] = path));
    cost += costOf(path) - leastCosts[mover];
    budget.take(path.cells.length);
  };
  const evict = (mover: number): void => {
    reserved.remove(paths[mover]);
    cost -= costOf(paths[mover]) - leastCosts[mover];
    waiting.push(mover);
    evictions++;
  };
  budget.take(SET_UP);
  yield;
  const unplanned = new Set(order);
  for (const [mover, path] of begun.entries()) {
    if (unplanned.has(mover)) continue;
    place(mover, path);
    yield;
  }
  const keepsStarts = !hasPlainRules(instance) && begun.length === 0;
  for (const mover of keepsStarts ? order : []) {
    keepStart(instance, mover, reserved);
    keepStart(instance, mover, nobody);
  }

  const haveFailed = new Set<number>();
  for (let mover = waiting.pop(); mover !== undefined; mover = waiting.pop()) {
    if (unplanned.delete(mover) && keepsStarts) reserved.remove(startOf(instance, mover));
    let path = yield* finder.find(mover, reserved);
    if (!path) {
      if (keepsStarts) nobody.remove(startOf(instance, mover));
      const alone = yield* finder.find(mover, nobody);
      if (keepsStarts) keepStart(instance, mover, nobody);
      if (!alone) return undefined;
      const parked = reserved
        .meetingsOf(mover, alone)
        .filter(({ other, cell, tick }) => cell === goals[other] && tick >= costOf(paths[other]))
        .map(({ other }) => other);
      if (parked.length > 0 && !haveFailed.has(mover)) {
        new Set(parked).forEach(evict);
        path = yield* finder.find(mover, reserved);
      }
      haveFailed.add(mover);
      random.shuffle(reserved.collidersOf(mover, (path ??= alone))).forEach(evict);
    }
    place(mover, path);
    if (cost >= costToBeat || evictions > 20 + order.length - waiting.length) return undefined;
    yield;
  }
  return paths;
}

/** A mover that is slow to set off, or may not be followed, must not be run over before it can. */
function keepStart(instance: Instance, mover: number, reserved: Reservations): void {
  const ticksToLeave = 2 * instance.turnTicks + instance.paces[mover];
  reserved.add(mover, startOf(instance, mover), ticksToLeave + 1);
}

function startOf({ starts }: Instance, mover: number): TimedPath {
  return { cells: [starts[mover]], ticks: [0] };
}
