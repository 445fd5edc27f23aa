/**
 * Corridor reasoning (Li and others, 2021). Two movers cannot pass in a corridor of k steps, so one
 * comes out at its end more than k ticks after the other first could at its own, unless it goes
 * round. One split says so, where bans on single cells would take about 2^k.
 */
import type { Graph } from '../../../space/graph.js';
import type { TimedPath } from '../../instance.js';
import type { Arrivals } from '../paths/arrivals.js';
import { type Ban, cellBan, type Constraints, stayAt } from '../paths/constraints.js';
import { directionBetween, followCorridor, neighboursOf } from '../passages.js';

/** The corridor that has a cell inside it, from end to end. */
export function corridorThrough(graph: Graph, cell: number): number[] | undefined {
  const around = neighboursOf(graph, cell);
  if (around.length !== 2) return undefined;
  const back = followCorridor(graph, cell, around[0]).reverse();
  const corridor = [...back, cell, ...followCorridor(graph, cell, around[1])];
  return corridor[0] === corridor.at(-1) ? undefined : corridor;
}

/** Bans for two movers that meet in a corridor at `tick`, if they are making for opposite ends. */
export function corridorBans(
  graph: Graph,
  arrivals: Arrivals,
  corridor: readonly number[],
  sets: readonly Constraints[],
  paths: readonly TimedPath[],
  tick: number,
): Ban[][] | undefined {
  const length = corridor.length - 1;
  const exits = paths.map((path) => {
    for (let i = stayAt(path, tick); i < path.cells.length; i++) {
      const cell = path.cells[i];
      if (cell === corridor[0] || cell === corridor[length]) return { cell, tick: path.ticks[i] };
    }
    return undefined;
  });
  const [exitA, exitB] = exits;
  if (!exitA || !exitB || exitA.cell === exitB.cell) return undefined;
  const [startA, startB] = paths.map(({ cells }) => corridor.indexOf(cells[0]));
  const arePastEachOther = startA < startB === (exitA.cell === corridor[0]);
  if (startA >= 0 && startB >= 0 && arePastEachOther) return undefined;

  const ends = [exitA, exitB];
  const soonest = ends.map(({ cell, tick }, i) => arrivals.earliest(sets[i], cell, tick));
  return ends.map(({ cell }, i) => {
    const inside = corridor[cell === corridor[0] ? 1 : length - 1];
    const direction = directionBetween(graph, inside, cell);
    const shut = { cell: inside, direction, from: 0, until: Infinity };
    const afterOther = soonest[1 - i] + length + 1;
    return [cellBan(cell, 0, arrivals.earliest(sets[i], cell, afterOther, shut))];
  });
}
