/**
 * Landmarks for side steps over small whole costs, on a plain grid. With its own A*, this twin of
 * `landmarks.ts` answers such queries about twice as fast, from half the memory.
 *
 * Here a way and its reverse differ only by the costs of their ends. So let a step between a and b
 * weigh cost(a) + cost(b), either way: a way from v to t then costs (its weight + cost(t) - cost(v)) / 2.
 * One weight for each landmark gives both of its bounds, and twice as many landmarks fit.
 */
import { EAST, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Waypoint } from '../../model/kinds/path.js';
import type { Graph } from '../../space/graph.js';
import { DIRECTION_BITS, FROM_NOWHERE, type PathMemory, SETTLED } from '../memory.js';
import type { Prices } from '../prices.js';
import { type Query, takeState } from '../query.js';
import { isReached } from '../ranges/flood.js';
import { traceBack } from '../waypoints.js';
import type { LowerBound } from './heuristic.js';
import type { Survey } from './landmarks.js';

/** For each cell: its cost, or 0 for a wall, and then its least weight from each landmark. */
export type SideLandmarks = Uint16Array;

const SLOTS = 16;
const MOST = 0xffff;
/** A way through any region then weighs less than 2^31. */
const MOST_COST = 0xff;

/** Undefined if the grid is not of that kind, or a weight might not fit. */
export function measureSides(
  graph: Graph,
  prices: Prices,
  survey: Survey,
): SideLandmarks | undefined {
  const { costs } = prices;
  // No two cells are further apart than twice the radius, and a weight is about twice a cost.
  const mostWeight = 4 * (survey.radius + prices.mostMove);
  if (!costs || !graph.isPlain || !prices.areWhole || prices.mostMove > MOST_COST) return undefined;
  if (mostWeight > MOST) return undefined;
  const { walls } = graph;
  const table = new Uint16Array(walls.length * SLOTS);
  for (let cell = 0; cell < walls.length; cell++)
    table[cell * SLOTS] = walls[cell] ? 0 : costs[cell];
  for (let slot = 1; slot < SLOTS; slot++) {
    const landmark = survey.addLandmark();
    for (let cell = 0; cell < walls.length; cell++) {
      if (isReached(survey.moves[cell]))
        table[cell * SLOTS + slot] = 2 * survey.costs[cell] + costs[landmark] - costs[cell];
    }
  }
  return table;
}

/** For the searches that `searchSides` does not stand in for. */
export function sideBound(table: SideLandmarks, ends: number[]): LowerBound {
  const highs = new Int32Array(SLOTS).fill(-MOST);
  const lows = new Int32Array(SLOTS).fill(2 * MOST);
  for (const end of ends) {
    for (let slot = 1, row = end * SLOTS; slot < SLOTS; slot++) {
      highs[slot] = Math.max(highs[slot], table[row + slot] - table[row]);
      lows[slot] = Math.min(lows[slot], table[row + slot] + table[row]);
    }
  }
  return (cell) => {
    const row = cell * SLOTS;
    let most = 0;
    for (let slot = 1; slot < SLOTS; slot++) {
      const weight = table[row + slot];
      if (weight - highs[slot] > most) most = weight - highs[slot];
      if (lows[slot] - weight > most) most = lows[slot] - weight;
    }
    return (most - table[row]) >> 1;
  };
}

/** The largest gap between the weights of two rows, given that it is at least `known`. */
function widestGap(table: SideLandmarks, row: number, goalRow: number, known: number): number {
  let widest = known;
  for (let slot = 1; slot < SLOTS; slot++) {
    const gap = table[row + slot] - table[goalRow + slot];
    // One test for both signs, which seldom passes.
    if ((gap + widest) >>> 0 > (2 * widest) >>> 0) widest = Math.abs(gap);
  }
  return widest;
}

/** A* by weight, to one goal in the start's region. */
export function searchSides(
  query: Query,
  memory: PathMemory,
  table: SideLandmarks,
  goal: number,
): Waypoint[] | undefined {
  const { grid, graph, start, prices } = query;
  const { width, height, offsets } = graph;
  const { marks, cameFrom: weights, wheel } = memory;
  const stamp = memory.begin();
  const lightest = (2 * prices.cheapest) | 0;
  const goalY = (goal / width) | 0;
  const goalX = goal - goalY * width;
  /** The cell in hand: its weight so far plus its own cost, and its estimate less its own cost. */
  let [behind, ahead] = [0, 0];

  const offer = (cell: number, x: number, y: number, direction: number): void => {
    const mark = marks[cell];
    if (mark >= (stamp | SETTLED)) return;
    const cost = table[cell * SLOTS];
    const weight = behind + cost;
    if (cost === 0 || (mark >= stamp && weight >= weights[cell])) return;
    marks[cell] = stamp | direction;
    weights[cell] = weight;
    // No step lowers the estimate by more than it weighs.
    const known = Math.max(ahead - cost, lightest * (Math.abs(x - goalX) + Math.abs(y - goalY)));
    wheel.push(weight + widestGap(table, cell * SLOTS, goal * SLOTS, known), cell);
  };

  wheel.reset(0);
  wheel.push(0, start);
  weights[start] = 0;
  marks[start] = stamp;
  while (wheel.size > 0) {
    const cell = wheel.pop();
    if (marks[cell] & SETTLED) continue;
    marks[cell] |= SETTLED;
    if (cell === goal) {
      const before = (each: number): number =>
        each === start ? FROM_NOWHERE : each - offsets[marks[each] & DIRECTION_BITS];
      return traceBack(goal, before, grid, false);
    }
    if (!takeState(query)) break;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    behind = weights[cell] + table[cell * SLOTS];
    ahead = (wheel.key - behind) | 0;
    if (x < width - 1) offer(cell + 1, x + 1, y, EAST);
    if (y < height - 1) offer(cell + width, x, y + 1, SOUTH);
    if (x > 0) offer(cell - 1, x - 1, y, WEST);
    if (y > 0) offer(cell - width, x, y - 1, NORTH);
  }
  return undefined;
}
