/** Whether a legal path is the cheapest, and with `fewestTurns` the straightest of those. */
import { directionOf } from '../../model/grid/directions.js';
import type { StoredLink } from '../../model/grid/data.js';
import type { CheckedPath } from '../../model/kinds/path.js';
import { leastValues, type Offer } from '../dijkstra.js';
import type { Optimal } from '../findings.js';
import { type Floor, isSearchable, type Visitor } from '../floor.js';

/** Costs that differ by less than this share are equal: sums of √2 depend on their order. */
export const TOLERANCE = 1e-9;

/** In place of a direction: that of a link, or of a mover that may set out any way. */
const NO_HEADING = 8;

export interface Walk {
  readonly end: number;
  readonly cost: number;
  readonly turns: number;
}

type MoveVisitor = (to: number, from: number, cost: number, direction: number) => void;

/** A state is a cell, or where turns have a cost `heading × cells + cell`. */
interface States {
  readonly count: number;
  readonly start: number;
  /** Gives the function that tells `visit` of each step and link from a state. */
  readonly expander: (visit: MoveVisitor) => (state: number) => void;
}

export function stepCost(floor: Floor, to: number, isDiagonal: boolean, link?: StoredLink): number {
  return floor.costOf(to, link) * (isDiagonal ? Math.SQRT2 : 1);
}

export function firstHeadingOf({ facing }: CheckedPath): number {
  return facing === undefined ? NO_HEADING : 2 * facing;
}

export function costOfTurn({ turnCost }: CheckedPath, heading: number, direction: number): number {
  if (heading === NO_HEADING) return 0;
  const eighths = Math.abs(heading - direction);
  return (Math.min(eighths, 8 - eighths) / 2) * turnCost;
}

function statesOf(problem: CheckedPath, floor: Floor): States {
  const cells = floor.walls.length;
  const isHeaded = problem.turnCost > 0;
  const needsDirections = isHeaded || problem.fewestTurns;
  const expander: States['expander'] = (visit) => {
    let [state, heading] = [0, NO_HEADING];
    const onStep: Visitor = (to, from, isDiagonal, link) => {
      const cost = stepCost(floor, to, isDiagonal, link);
      if (link || !needsDirections) return visit(state - from + to, state, cost, NO_HEADING);
      const dx = (to % floor.width) - (from % floor.width);
      const direction = directionOf(dx, (to - from - dx) / floor.width);
      const next = isHeaded ? direction * cells + to : to;
      visit(next, state, cost + costOfTurn(problem, heading, direction), direction);
    };
    return (from) => {
      state = from;
      if (isHeaded) heading = Math.floor(from / cells);
      floor.forEachStep(isHeaded ? from - heading * cells : from, onStep);
    };
  };
  if (!isHeaded) return { count: cells, start: problem.start, expander };
  const start = firstHeadingOf(problem) * cells + problem.start;
  return { count: (NO_HEADING + 1) * cells, start, expander };
}

/** Drops a state if it is cheaper to come to its cell by the best way so far, and turn there. */
function unlessOutdone(
  problem: CheckedPath,
  cells: number,
  best: Float64Array,
  offer: Offer,
): Offer {
  const leaders = new Int8Array(cells);
  return (state, cost) => {
    const heading = Math.floor(state / cells);
    const cell = state - heading * cells;
    const lead = best[leaders[cell] * cells + cell];
    const byTurning = lead + costOfTurn(problem, leaders[cell], heading);
    if (heading !== NO_HEADING && cost > byTurning * (1 + TOLERANCE)) return;
    if (cost < lead) leaders[cell] = heading;
    offer(state, cost);
  };
}

export function settle(
  problem: CheckedPath,
  floor: Floor,
  walk: Walk,
  isEnd: (cell: number) => boolean,
): Optimal {
  const cells = floor.walls.length;
  if (problem.turnCost > 0 && !isSearchable(4 * cells)) return 'unchecked';
  const states = statesOf(problem, floor);
  const range = { first: 0, limit: walk.cost * (1 + TOLERANCE) };
  const costs = leastValues(states.count, [states.start], range, (offer, best) => {
    const pass = problem.turnCost > 0 ? unlessOutdone(problem, cells, best, offer) : offer;
    return states.expander((to, from, cost) => pass(to, best[from] + cost));
  });
  const isLast = (state: number): boolean => isEnd(state % cells);
  if (costs.some((cost, state) => cost * (1 + TOLERANCE) < walk.cost && isLast(state)))
    return 'refuted';
  const isStraightest =
    !problem.fewestTurns || fewestTurns(states, costs, walk.cost, isLast) >= walk.turns;
  return isStraightest ? 'proved' : 'refuted';
}

/** Over the steps that cheapest paths take, state by state in order of cost. */
function fewestTurns(
  { start, expander }: States,
  costs: Float64Array,
  least: number,
  isLast: (state: number) => boolean,
): number {
  // Far tighter than the test of the path's own cost, so that only a true tie counts against it.
  const slack = least * 1e-12;
  const reached: number[] = [];
  costs.forEach((cost, state) => cost <= least + slack && reached.push(state));
  // For each state: the fewest turns, and the directions in which a path goes on without one more.
  const turns = new Float64Array(costs.length).fill(Infinity);
  const straightOn = new Uint8Array(costs.length);
  [turns[start], straightOn[start]] = [0, 0xff];
  const expand = expander((to, from, cost, direction) => {
    if (costs[from] + cost > costs[to] + slack) return;
    const ways = direction === NO_HEADING ? 0xff : 1 << direction;
    const count = turns[from] + (straightOn[from] & ways ? 0 : 1);
    if (count < turns[to]) [turns[to], straightOn[to]] = [count, ways];
    else if (count === turns[to]) straightOn[to] |= ways;
  });
  let fewest = Infinity;
  for (const state of reached.sort((a, b) => costs[a] - costs[b])) {
    if (isLast(state)) fewest = Math.min(fewest, turns[state]);
    expand(state);
  }
  return fewest;
}
