/**
 * A lower bound on the cost from a cell to the goals, for A*.
 *
 * Without links it is the length across empty ground at the price of the cheapest cell. A path
 * over links must walk to some entrance, and then pays at least for its last link and the walk from
 * that link's exit. The bound is the smaller of the two. Landmarks may raise it.
 */
import type { Graph } from '../../space/graph.js';
import { estimate, type Goals, goalsOf } from '../goals/goals.js';
import type { Query } from '../query.js';

/** For a cell, a cost that no path from it to the goals is below. */
export type LowerBound = (cell: number) => number;

export interface Heuristic {
  readonly goals: Goals;
  readonly cheapest: number;
  /** Where links begin. Absent if there are none. */
  readonly entrances: Goals | undefined;
  /** The least that any path costs from an entrance on. */
  readonly fromEntrance: number;
  readonly landmarks: LowerBound | undefined;
}

export function heuristicOf(query: Query, goals: Goals, landmarks?: LowerBound): Heuristic {
  const { graph, start } = query;
  const { links, width } = graph;
  const { cheapest } = query.prices;
  let fromEntrance = Infinity;
  for (const { to, cost } of links) {
    const walk = cheapest * estimate(goals, to % width, (to / width) | 0);
    fromEntrance = Math.min(fromEntrance, cost + walk);
  }
  const entrances =
    links.length > 0 ? goalsOf(graph, start, graph.tables.get(entrancesOf, graph), 0) : undefined;
  return { goals, cheapest, entrances, fromEntrance, landmarks };
}

const entrancesOf = ({ links }: Graph): Int32Array => Int32Array.from(links, ({ from }) => from);

export function costLeft(heuristic: Heuristic, x: number, y: number): number {
  const { goals, cheapest, entrances, fromEntrance, landmarks } = heuristic;
  let bound = cheapest * estimate(goals, x, y);
  if (entrances && bound > fromEntrance) {
    bound = Math.min(bound, fromEntrance + cheapest * estimate(entrances, x, y));
  }
  return landmarks ? Math.max(bound, landmarks(y * goals.width + x)) : bound;
}
