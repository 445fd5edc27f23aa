/**
 * Corridor reasoning (Li and others, 2021). Two movers cannot pass in a corridor that takes k ticks, so one
 * comes out at its end more than k ticks after the other first could at its own, unless it goes
 * round. One split says so, where bans on single cells would take about 2^k.
 */
import type { Graph } from '../../../space/graph.js';
import { directionBetween, hopTicks } from '../../../space/hops.js';
import { gapOf } from '../../../timed/collisions.js';
import { stayAt, type TimedPath } from '../../../timed/path.js';
import type { Instance } from '../../instance.js';
import { followCorridor, neighboursOf } from '../passages.js';
import type { Arrivals } from '../paths/arrivals.js';
import { type Ban, cellBan, type Constraints } from '../paths/constraints.js';

/** The corridor that has a cell inside it, from end to end. */
export function corridorThrough(graph: Graph, cell: number): number[] | undefined {
  const around = neighboursOf(graph, cell);
  if (around?.length !== 2) return undefined;
  const back = followCorridor(graph, cell, around[0]).reverse();
  const corridor = [...back, cell, ...followCorridor(graph, cell, around[1])];
  return corridor[0] === corridor.at(-1) ? undefined : corridor;
}

/** Bans for two movers that meet in a corridor at `tick`, if they are making for opposite ends. */
export function corridorBans(
  instance: Instance,
  arrivals: Arrivals,
  corridor: readonly number[],
  sets: readonly Constraints[],
  paths: readonly TimedPath[],
  tick: number,
): Ban[][] | undefined {
  const { graph, following } = instance;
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
    const through = ticksThrough(
      instance,
      sets[i].mover,
      cell === corridor[0] ? corridor.toReversed() : corridor,
    );
    const afterOther = soonest[1 - i] + 1 + gapOf(following) + through;
    return [cellBan(cell, 0, arrivals.earliest(sets[i], cell, afterOther, shut))];
  });
}

/** From the first cell to the last, for a mover that already faces the second. */
function ticksThrough(
  { graph, space, paces }: Instance,
  mover: number,
  cells: readonly number[],
): number {
  let ticks = 0;
  let state = space.stateOf(cells[0], directionBetween(graph, cells[0], cells[1]) >> 1);
  for (let i = 1; i < cells.length; i++) {
    const direction = directionBetween(graph, cells[i - 1], cells[i]);
    const next = space.stateOf(cells[i], direction >> 1);
    ticks += hopTicks(space, state, next, direction, paces[mover]);
    state = next;
  }
  return ticks;
}
