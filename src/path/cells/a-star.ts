/**
 * A* from cell to cell, on any graph. No step or link lowers the estimate by more than it costs,
 * so a cell's cost is final when it leaves the queue. Without one this is Dijkstra's algorithm.
 */
import { DX, DY, firstDirection } from '../../model/grid/directions.js';
import { DIAGONAL } from '../geometry.js';
import { type Query, takeState } from '../query.js';
import { byLink, FROM_NOWHERE, type PathMemory, SETTLED } from '../memory.js';
import { costLeft, type Heuristic } from './heuristic.js';

/** Is told each cell whose cost has become final, by rising `key`, and says whether to end there. */
type EndTest = (cell: number, x: number, y: number, key: number) => boolean;

/** Returns the cell on which `isEnd` ended the search, or -1. The way there is left in `memory`. */
export function searchCells(
  query: Query,
  memory: PathMemory,
  isEnd: EndTest,
  heuristic?: Heuristic,
): number {
  const { graph, start, prices } = query;
  const { width, offsets } = graph;
  const { costs, cheapest } = prices;
  const { marks, cost, cameFrom } = memory;
  // Only a search for a goal gains from exact ties; the others report the sums that they make.
  const diagonal = heuristic ? DIAGONAL : Math.SQRT2;
  const hasLinks = graph.links.length > 0;
  const queue = prices.areWhole ? memory.wheel : memory.frontier;
  const stamp = memory.begin();
  const settled = stamp | SETTLED;
  memory.wheel.reset(0);
  marks[start] = stamp;
  cost[start] = 0;
  cameFrom[start] = FROM_NOWHERE;

  for (let cell = start; cell >= 0; cell = queue.size > 0 ? queue.pop() : -1) {
    if (marks[cell] === settled) continue;
    marks[cell] = settled;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (isEnd(cell, x, y, queue.key)) return cell;
    if (!takeState(query)) break;
    for (let left = graph.stepsFrom(cell, x); left; left &= left - 1) {
      const direction = firstDirection(left);
      const next = cell + offsets[direction];
      if (marks[next] === settled) continue;
      const price = costs ? costs[next] : cheapest;
      const offer = cost[cell] + (direction & 1 ? price * diagonal : price);
      // A first offer is taken even if it overflowed, so that Infinity never passes for a wall.
      if (marks[next] === stamp && offer >= cost[next]) continue;
      marks[next] = stamp;
      cost[next] = offer;
      cameFrom[next] = cell;
      const rest = heuristic ? costLeft(heuristic, x + DX[direction], y + DY[direction]) : 0;
      queue.push(offer + rest, next);
    }
    if (!hasLinks) continue;
    for (const { to, cost: price, index } of graph.linksFrom(cell)) {
      const offer = cost[cell] + price;
      if (marks[to] === settled || (marks[to] === stamp && offer >= cost[to])) continue;
      marks[to] = stamp;
      cost[to] = offer;
      cameFrom[to] = byLink(index);
      queue.push(offer + (heuristic ? costLeft(heuristic, to % width, (to / width) | 0) : 0), to);
    }
  }
  return -1;
}
