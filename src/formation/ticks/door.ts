/** A door that is too narrow for the crowd, and the lower bound on the ticks that it gives. */
import type { Budget } from '../../search/budget.js';
import { DisjointPaths } from './disjoint-paths.js';
import { report } from '../progress.js';
import type { Task } from '../task.js';

/** A crowd queues if it is at least this many times as large as a door of at most this width. */
const SHORTEST_QUEUE = 8;
const WIDEST_DOOR = 32;

export interface Door {
  /** They need not be neighbours: two gaps in one wall are one door. */
  readonly cells: readonly number[];
  /** No plan takes fewer. */
  readonly leastTicks: number;
}

/**
 * The door that holds the crowd up for longer than `walk` ticks, if there is one. Were sources and
 * sinks never used up, the most pieces would arrive by repeating some set of disjoint paths every
 * tick (Ford and Fulkerson, 1958), and a path of length l carries T + 1 - l of them by tick T.
 */
export function findDoor(
  { network, sources, sinks }: Task,
  walk: number,
  budget: Budget,
): Door | undefined {
  const widest = Math.min(WIDEST_DOOR, Math.floor(sources.length / SHORTEST_QUEUE));
  if (widest === 0) return undefined;
  const paths = new DisjointPaths(network, sources, sinks);
  for (let width = 0, length = 0, leastTicks = Infinity; width <= widest && leastTicks > walk;) {
    report(budget, 'Looking for a door', width, widest);
    // A path that takes longer than the queue is of no use, and neither is any after it.
    const growth = paths.add(leastTicks);
    if (growth === Infinity) return { cells: paths.door(), leastTicks };
    length += growth;
    leastTicks = Math.ceil((sources.length + length) / ++width) - 1;
  }
  return undefined;
}
