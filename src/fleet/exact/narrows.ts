/** Cheap looks at the narrow places where movers can be in deadlock. */
import { entriesOf, exitsOf } from '../../space/distances.js';
import { firstDirection } from '../../model/grid/directions.js';
import type { Instance } from '../instance.js';
import { followCorridor, neighboursOf } from './passages.js';
import type { Work } from './work.js';
import { PROOFS } from '../tuning.js';

/** Whether barriers, or cells that shut for good, leave few cells round a mover's start or goal. */
export function isPocketed(instance: Instance, mover: number, work: Work): boolean {
  const { graph, timetable, starts, goals } = instance;
  const settled = timetable?.settled ?? 0;
  const isSmall = (origin: number, steps: Uint8Array): boolean => {
    const cells = new Set([origin]);
    for (const cell of cells) {
      if (cells.size > PROOFS.largestPocket) break;
      for (let set = steps[cell]; set !== 0; set &= set - 1) {
        const next = cell + graph.offsets[firstDirection(set)];
        if (timetable?.freeFrom(next, settled) !== Infinity) cells.add(next);
      }
    }
    work.spend(cells.size);
    return cells.size <= PROOFS.largestPocket;
  };
  return isSmall(starts[mover], exitsOf(graph)) || isSmall(goals[mover], entriesOf(graph));
}

/**
 * In a region that is one line or one ring of cells, movers keep their order, however long it is.
 * Of all its movers, this finds two on a line or three on a ring whose goals are out of order.
 */
export function outOfOrder(instance: Instance, movers: readonly number[]): number[] | undefined {
  const { graph, starts, goals } = instance;
  const origin = starts[movers[0]];
  const around = neighboursOf(graph, origin);
  if (movers.length < 2 || !around || around.length > 2) return undefined;
  const [ahead = [], behind = []] = around.map((cell) => followCorridor(graph, origin, cell));
  const isRing = ahead.at(-1) === origin;
  const cells = isRing ? [origin, ...ahead.slice(0, -1)] : [...behind.reverse(), origin, ...ahead];
  const isDeadEnd = (cell: number): boolean => neighboursOf(graph, cell)?.length === 1;
  if (!isRing && !(isDeadEnd(cells[0]) && isDeadEnd(cells[cells.length - 1]))) return undefined;

  const places = new Map(cells.map((cell, place) => [cell, place]));
  const placeOf = (cell: number): number => places.get(cell) as number;
  const inOrder = movers
    .filter((mover) => places.has(starts[mover]) && places.has(goals[mover]))
    .sort((a, b) => placeOf(starts[a]) - placeOf(starts[b]));
  // Round a ring, goals are counted from that of the first mover.
  const shift = isRing ? cells.length - placeOf(goals[movers[0]]) : 0;
  const goalOf = (mover: number): number => (placeOf(goals[mover]) + shift) % cells.length;
  const at = inOrder.findIndex((mover, i) => i > 0 && goalOf(mover) < goalOf(inOrder[i - 1]));
  if (at < 0) return undefined;
  return [...(isRing ? [movers[0]] : []), inOrder[at - 1], inOrder[at]];
}
