/**
 * Of all least-cost paths, one with the fewest turns.
 *
 * A* first settles every cell that such a path can use. A step lies on one just when it is tight:
 * it costs the difference between the costs of its two cells. Among the tight steps, a breadth-first
 * search then goes back from the ends a whole straight line at a time, so the first line to meet
 * the start has the fewest turns behind it. A link has no direction, so the line before it is free.
 */
import { firstDirection } from '../../model/grid/directions.js';
import type { GridSize } from '../../model/grid/data.js';
import type { Waypoint } from '../../model/kinds/path.js';
import { DIAGONAL } from '../geometry.js';
import { isGoal } from '../goals/goals.js';
import { extendTo, polylineAt } from '../polyline.js';
import { ROUNDING } from '../prices.js';
import type { Query } from '../query.js';
import { byLink, FROM_NOWHERE, type PathMemory } from '../memory.js';
import { searchCells } from './a-star.js';
import type { Heuristic } from './heuristic.js';

// Added to the mark of a settled cell, once a line has met it and once its own lines are queued.
const MET = 1;
const QUEUED = 2;

const newOnward = ({ width, height }: GridSize): Int32Array => new Int32Array(width * height);

export function searchFewestTurns(
  query: Query,
  memory: PathMemory,
  heuristic: Heuristic,
): Waypoint[] | undefined {
  const { grid, graph, prices, start, budget } = query;
  const slack = prices.areWhole ? 0 : ROUNDING;
  const ends = settleAllBest(query, memory, heuristic, slack);
  if (ends.length === 0 || budget.ended) return undefined;
  const onward = grid.scratch.get(newOnward, grid.size);
  drawLinesBack(query, memory, ends, slack, onward);
  if (budget.ended) return undefined;
  const line = polylineAt(start, graph.width, true);
  for (let cell = start; onward[cell] !== FROM_NOWHERE;) {
    const link = onward[cell] < 0 ? byLink(onward[cell]) : undefined;
    cell = link === undefined ? onward[cell] : grid.terrain.links![link].to;
    extendTo(line, cell, graph.width, link);
  }
  return line.waypoints;
}

/** Returns the cheapest of the cells on which the path may end. */
function settleAllBest(
  query: Query,
  memory: PathMemory,
  heuristic: Heuristic,
  slack: number,
): number[] {
  const ends: number[] = [];
  let limit = Infinity;
  const isPastBest = (cell: number, x: number, y: number, key: number): boolean => {
    if (key > limit) return true;
    if (!isGoal(heuristic.goals, x, y)) return false;
    ends.push(cell);
    limit = Math.min(limit, memory.cost[cell] * (1 + slack));
    // An end exists, so there is no more need to ask.
    query.areGoalsEnclosed = undefined;
    return false;
  };
  searchCells(query, memory, isPastBest, heuristic);
  return ends;
}

/** Notes in `onward` the next waypoint of each cell met, in the way of `cameFrom`. */
function drawLinesBack(
  { graph, prices: { costs, cheapest }, start, budget }: Query,
  { marks, cost, cameFrom }: PathMemory,
  ends: number[],
  slack: number,
  onward: Int32Array,
): void {
  const settled = marks[start];
  // The step by which A* came is tight even where rounding or overflow hides it.
  const isTight = (from: number, to: number, price: number, via: number): boolean =>
    cameFrom[to] === via ||
    (cost[from] < cost[to] && cost[from] + price - cost[to] <= cost[to] * slack);
  const isWaiting = (cell: number): boolean => (marks[cell] & ~MET) === settled;
  let level: number[] = [];
  const queue = (cell: number, next: number): void => {
    marks[cell] |= MET | QUEUED;
    onward[cell] = next;
    level.push(cell);
  };
  const takeLinksInto = (cell: number): void => {
    for (const { from, cost: price, index } of graph.linksInto(cell)) {
      if (isWaiting(from) && isTight(from, cell, price, byLink(index))) queue(from, byLink(index));
    }
  };

  for (const end of ends) queue(end, FROM_NOWHERE);
  while (!(marks[start] & MET) && budget.inTime()) {
    const met: number[] = [];
    for (const end of level) {
      takeLinksInto(end);
      for (let left = graph.stepsInto(end); left; left &= left - 1) {
        const back = firstDirection(left);
        for (let cell = end; graph.stepsInto(cell) & (1 << back);) {
          const from = cell + graph.offsets[back];
          const price = (costs ? costs[cell] : cheapest) * (back & 1 ? DIAGONAL : 1);
          // A queued cell draws the rest of this line itself, with no more turns.
          if (!isWaiting(from) || !isTight(from, cell, price, from)) break;
          cell = from;
          if (marks[cell] & MET) continue;
          marks[cell] |= MET;
          onward[cell] = end;
          met.push(cell);
          takeLinksInto(cell);
        }
      }
    }
    level = [];
    for (const cell of met) if (isWaiting(cell)) queue(cell, onward[cell]);
  }
}
