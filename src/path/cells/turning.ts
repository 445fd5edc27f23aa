/**
 * A* for a path that pays for its turns. A state is a cell and the heading in which the mover came
 * to it, and a turn is paid with the step after it. A link keeps the heading. A mover with no facing
 * starts in every heading at once.
 *
 * It is apart from `searchCells` for its memory: states are made only for the cells that are reached,
 * since arrays over every cell and heading would take gigabytes on the largest grids.
 */
import { DX, DY, firstDirection } from '../../model/grid/directions.js';
import type { Waypoint } from '../../model/kinds/path.js';
import { grown } from '../../search/grown.js';
import { eighthsBetween, eighthsToward } from '../../space/turning.js';
import { DIAGONAL } from '../geometry.js';
import { isGoal } from '../goals/goals.js';
import type { PathMemory } from '../memory.js';
import { extendTo, polylineAt } from '../polyline.js';
import { MOST_WHOLE, ROUNDING } from '../prices.js';
import { type Query, takeState } from '../query.js';
import { costLeft, type Heuristic } from './heuristic.js';

export interface Turning {
  readonly turnCost: number;
  readonly facing: number | undefined;
  readonly fewestTurns: boolean;
}

const NEW = 0;
const OPEN = 1;
const SETTLED = 2;
/** Columns for more states than this are not kept for the next query. */
const MOST_STATES_KEPT = 2 ** 22;

/** Each cell that is reached gets a block of eight states, one for each direction. */
class States {
  blockCount = 0;
  // By block.
  cells = new Int32Array(64);
  /** `costLeft` of the cell. */
  estimates = new Float64Array(64);
  /** The state with the least cost so far, or -1. */
  cheapest = new Int32Array(64);
  // By state.
  marks = new Uint8Array(8 * 64);
  costs = new Float64Array(8 * 64);
  /** The state before, or -1. */
  parents = new Int32Array(8 * 64);
  /** By state: the link that was taken into it, if one was. */
  readonly links = new Map<number, number>();
  /**
   * Twice the changes of direction so far, less 1 at the start and after a link, where the next step
   * is no change. Of two ways to one state, that with the lower score never ends with more changes.
   */
  scores = new Int32Array(8 * 64);

  addBlock(cell: number, estimate: number): number {
    const block = this.blockCount++;
    if (block === this.cells.length) {
      this.cells = grown(this.cells, 2 * block);
      this.estimates = grown(this.estimates, 2 * block);
      this.cheapest = grown(this.cheapest, 2 * block);
      this.marks = grown(this.marks, 16 * block);
      this.costs = grown(this.costs, 16 * block);
      this.parents = grown(this.parents, 16 * block);
      this.scores = grown(this.scores, 16 * block);
    }
    this.cells[block] = cell;
    this.estimates[block] = estimate;
    this.cheapest[block] = -1;
    return block;
  }

  clear(): void {
    this.marks.fill(NEW, 0, 8 * this.blockCount);
    this.links.clear();
    this.blockCount = 0;
  }
}

const newStates = (): { states: States } => ({ states: new States() });

export function searchTurning(
  query: Query,
  memory: PathMemory,
  heuristic: Heuristic,
  turning: Turning,
): Waypoint[] | undefined {
  return query.grid.scratch.lend(newStates, undefined, (kept) => {
    const { states } = kept;
    const end = settleStates(query, memory, heuristic, turning, states);
    const waypoints = end < 0 ? undefined : wayTo(end, states, query.graph.width);
    if (8 * states.blockCount > MOST_STATES_KEPT) kept.states = new States();
    else states.clear();
    return waypoints;
  });
}

/** Returns the best state on a goal, or -1. */
function settleStates(
  query: Query,
  memory: PathMemory,
  heuristic: Heuristic,
  { turnCost, facing, fewestTurns }: Turning,
  states: States,
): number {
  const { graph, prices, start } = query;
  const { width, offsets } = graph;
  const { goals } = heuristic;
  const { marks: stamps, cameFrom: blocks } = memory;
  const stamp = memory.begin();
  const areWhole = prices.areWhole && Number.isInteger(turnCost) && turnCost <= MOST_WHOLE / 2;
  const queue = areWhole ? memory.wheel : memory.frontier;
  const slack = areWhole ? 0 : ROUNDING;
  const eighth = turnCost / 2;
  const hasLinks = graph.links.length > 0;
  // A link may lead to the goal in any heading.
  const knowsTurnsLeft = goals.onlyX >= 0 && !hasLinks;
  const roundUp = goals.hasDiagonals ? 0 : 1;
  memory.wheel.reset(0);

  /** Returns the state if it took the offer, and else -1. */
  const offer = (
    x: number,
    y: number,
    heading: number,
    cost: number,
    parent: number,
    score: number,
  ): number => {
    const cell = y * width + x;
    if (stamps[cell] !== stamp) {
      stamps[cell] = stamp;
      blocks[cell] = states.addBlock(cell, costLeft(heuristic, x, y));
    }
    const block = blocks[cell];
    const state = 8 * block + heading;
    const { marks, costs, cheapest } = states;
    const rival = cheapest[block];
    // Coming in another heading and turning here is cheaper.
    if (rival >= 0 && (costs[rival] + eighth * eighthsBetween(rival, heading)) * (1 + slack) < cost)
      return -1;
    if (marks[state] !== NEW) {
      const isTie = fewestTurns && Math.abs(cost - costs[state]) <= slack * cost;
      // A step whose cost rounding has swallowed could lead round in a circle.
      const isBetter = isTie
        ? score < states.scores[state] && costs[parent] < costs[state]
        : marks[state] === OPEN && cost < costs[state];
      if (!isBetter) return -1;
      if (hasLinks) states.links.delete(state);
    }
    marks[state] = OPEN;
    costs[state] = cost;
    states.parents[state] = parent;
    states.scores[state] = score;
    if (rival < 0 || cost < costs[rival]) cheapest[block] = state;
    const eighths = knowsTurnsLeft ? eighthsToward(heading, goals.onlyX - x, goals.onlyY - y) : 0;
    queue.push(cost + states.estimates[block] + eighth * (eighths + (eighths & roundUp)), state);
    return state;
  };

  for (let heading = 0; heading < 8; heading += 1 + roundUp) {
    if (facing === undefined || heading === 2 * facing)
      offer(start % width, (start / width) | 0, heading, 0, -1, -1);
  }
  let end = -1;
  while (queue.size > 0) {
    const state = queue.pop();
    // For the fewest turns, the search goes on through all that ties with the first end.
    if (end >= 0 && queue.key > states.costs[end] * (1 + slack)) break;
    if (states.marks[state] === SETTLED) continue;
    states.marks[state] = SETTLED;
    const cell = states.cells[state >> 3];
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const [cost, score, heading] = [states.costs[state], states.scores[state], state & 7];
    if (isGoal(goals, x, y)) {
      if (!fewestTurns) return state;
      if (end < 0 || score < states.scores[end]) end = state;
      query.areGoalsEnclosed = undefined;
      continue;
    }
    if (!takeState(query)) return -1;
    for (let left = graph.stepsFrom(cell, x); left; left &= left - 1) {
      const direction = firstDirection(left);
      const price = prices.costs ? prices.costs[cell + offsets[direction]] : prices.cheapest;
      const step = direction & 1 ? price * DIAGONAL : price;
      const total = cost + step + eighth * eighthsBetween(heading, direction);
      const gain = score & 1 ? 1 : direction === heading ? 0 : 2;
      offer(x + DX[direction], y + DY[direction], direction, total, state, score + gain);
    }
    if (!hasLinks) continue;
    for (const { to, cost: price, index } of graph.linksFrom(cell)) {
      const exit = offer(
        to % width,
        (to / width) | 0,
        heading,
        cost + price,
        state,
        (score - 1) | 1,
      );
      if (exit >= 0) states.links.set(exit, index);
    }
  }
  return end;
}

function wayTo(end: number, { cells, parents, links }: States, width: number): Waypoint[] {
  const trail: number[] = [];
  let state = end;
  for (; parents[state] >= 0; state = parents[state]) trail.push(state);
  const line = polylineAt(cells[state >> 3], width, true);
  for (const next of trail.reverse()) extendTo(line, cells[next >> 3], width, links.get(next));
  return line.waypoints;
}
