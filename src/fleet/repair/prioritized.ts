/**
 * Prioritised planning: one mover after another, each round all before it. With the shortest trips
 * first, a mover is on its goal before the long trips could cross it, and on a roomy map the plan
 * comes within a per cent or two of the bound. One that finds no way takes the way it would have
 * alone, and those whom it meets are planned again. Long waits cost it nothing.
 */
import { costOf, type Instance, type TimedPath } from '../instance.js';
import type { Random } from '../../search/random.js';
import { PathFinder } from './path-finder.js';
import { FROM, MOVER, Reservations, VISIT } from '../../timed/reservations.js';

/** In states: what making the tables costs, however small the grid. */
const SET_UP = 200;

export function* planInTurn(
  instance: Instance,
  order: readonly number[],
  random: Random,
  /** Give up once the sum of costs cannot be below this. */
  costToBeat = Infinity,
): Generator<void, TimedPath[] | undefined, void> {
  const { graph, leastCosts, budget } = instance;
  const finder = new PathFinder(instance, random);
  const reserved = new Reservations(graph.walls.length);
  const nobody = new Reservations(graph.walls.length);
  const paths = new Array<TimedPath>(order.length);
  const waiting = order.toReversed();
  let cost = leastCosts.reduce((sum, least) => sum + least, 0);
  let evictions = 0;
  budget.take(SET_UP + (graph.walls.length >> 4));
  yield;
  for (let mover = waiting.pop(); mover !== undefined; mover = waiting.pop()) {
    let path = yield* finder.find(mover, reserved);
    if (!path) {
      path = yield* finder.find(mover, nobody);
      if (!path) return undefined;
      for (const other of random.shuffle(moversMet(path, reserved, graph.width))) {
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

/** The movers whose reserved visits collide with a path, in the order of meeting them. */
export function moversMet(
  { cells, ticks }: TimedPath,
  reserved: Reservations,
  width: number,
): number[] {
  const { visits } = reserved;
  const met = new Set<number>();
  cells.forEach((cell, i) => {
    const leaves = ticks[i + 1] ?? Infinity;
    const stop = reserved.end(cell);
    for (let visit = reserved.after(cell, ticks[i]); visit < stop; visit += VISIT) {
      if (visits[visit + FROM] >= leaves) break;
      met.add(visits[visit + MOVER]);
    }
    if (leaves === Infinity) return;
    const next = cells[i + 1];
    met.add(reserved.moverStepping(next, cell, leaves));
    const dx = (next % width) - (cell % width);
    if (dx === 0 || next === cell + dx) return;
    met.add(reserved.moverStepping(cell + dx, next - dx, leaves));
    met.add(reserved.moverStepping(next - dx, cell + dx, leaves));
  });
  met.delete(-1);
  return [...met];
}
