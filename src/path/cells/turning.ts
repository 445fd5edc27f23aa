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
import { withAxisDistances } from '../../space/on-demand/axis-distances.js';
import { eighthsBetween, eighthsToward } from '../../space/turning.js';
import { DIAGONAL } from '../geometry.js';
import { estimate, type Goals, isGoal } from '../goals/goals.js';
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

  addBlock(cell: number): number {
    const block = this.blockCount++;
    if (block === this.cells.length) {
      this.cells = grown(this.cells, 2 * block);
      this.cheapest = grown(this.cheapest, 2 * block);
      this.marks = grown(this.marks, 16 * block);
      this.costs = grown(this.costs, 16 * block);
      this.parents = grown(this.parents, 16 * block);
      this.scores = grown(this.scores, 16 * block);
    }
    this.cells[block] = cell;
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

/** What is sure to be left to pay from a state; below 0 if it leads to no goal. */
interface Guide {
  readonly costLeft: (x: number, y: number, heading: number) => number;
  readonly isWhole: boolean;
  /** The search gives up after so many. */
  readonly mostStates: number;
}

const GAVE_UP = -2;
/** A turn is weighed in up to this many parts of a step. */
const MOST_PARTS = 16;

export function searchTurning(
  query: Query,
  memory: PathMemory,
  heuristic: Heuristic,
  aim: Turning & { readonly goals: Int32Array },
): Waypoint[] | undefined {
  const { grid, graph, prices, start, budget } = query;
  const { goals } = heuristic;
  const searchWith = (guide: Guide): Waypoint[] | undefined | typeof GAVE_UP =>
    grid.scratch.lend(newStates, undefined, (kept) => {
      const { states } = kept;
      const end = settleStates(query, memory, { ...aim, goals, guide }, states);
      const waypoints = end < 0 ? undefined : wayTo(end, states, graph.width);
      if (8 * states.blockCount > MOST_STATES_KEPT) kept.states = new States();
      else states.clear();
      return end === GAVE_UP ? end : waypoints;
    });

  // On even ground true distances are cheap, but not worth their table unless walls are in the way.
  const hasDistances =
    !goals.hasDiagonals && !prices.costs && graph.links.length === 0 && goals.within === 0;
  const steps = estimate(goals, start % graph.width, (start / graph.width) | 0);
  const direct = searchWith(
    openGround(query, heuristic, aim.turnCost, hasDistances ? 2 * steps + 64 : Infinity),
  );
  if (direct !== GAVE_UP) return direct;

  const stepsATurn = aim.turnCost / prices.cheapest;
  let step = 1;
  while (step < MOST_PARTS && !Number.isInteger(step * stepsATurn)) step *= 2;
  const axes = { start, goals: aim.goals, step, turn: Math.floor(step * stepsATurn), budget };
  const part = prices.cheapest / step;
  return withAxisDistances(graph, axes, (distances) => {
    const costLeft: Guide['costLeft'] = (x, y, heading) => {
      const parts = distances.at(x, y, heading >> 1);
      return parts < 0 ? parts : parts * part;
    };
    const found = searchWith({ costLeft, isWhole: Number.isInteger(part), mostStates: Infinity });
    return found === GAVE_UP ? undefined : found;
  });
}

/** The estimate of a path without turns, plus the turns that one goal needs on an empty grid. */
function openGround(
  { graph }: Query,
  heuristic: Heuristic,
  turnCost: number,
  mostStates: number,
): Guide {
  const { onlyX, onlyY, hasDiagonals } = heuristic.goals;
  // A link may lead to the goal in any heading.
  const knowsTurns = onlyX >= 0 && graph.links.length === 0;
  const roundUp = hasDiagonals ? 0 : 1;
  return {
    costLeft(x, y, heading) {
      const eighths = knowsTurns ? eighthsToward(heading, onlyX - x, onlyY - y) : 0;
      return costLeft(heuristic, x, y) + (turnCost / 2) * (eighths + (eighths & roundUp));
    },
    isWhole: true,
    mostStates,
  };
}

/** Returns the best state on a goal, `GAVE_UP`, or -1. */
function settleStates(
  query: Query,
  memory: PathMemory,
  { turnCost, facing, fewestTurns, goals, guide }: Turning & { goals: Goals; guide: Guide },
  states: States,
): number {
  const { graph, prices, start } = query;
  const { width, offsets } = graph;
  const { marks: stamps, cameFrom: blocks } = memory;
  const stamp = memory.begin();
  const areWhole =
    prices.areWhole && guide.isWhole && Number.isInteger(turnCost) && turnCost <= MOST_WHOLE / 2;
  const queue = areWhole ? memory.wheel : memory.frontier;
  const slack = areWhole ? 0 : ROUNDING;
  const eighth = turnCost / 2;
  const hasLinks = graph.links.length > 0;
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
      blocks[cell] = states.addBlock(cell);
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
    const left = guide.costLeft(x, y, heading);
    if (left >= 0) queue.push(cost + left, state);
    return state;
  };

  for (let heading = 0; heading < 8; heading += goals.hasDiagonals ? 1 : 2) {
    if (facing === undefined || heading === 2 * facing)
      offer(start % width, (start / width) | 0, heading, 0, -1, -1);
  }
  let end = -1;
  for (let taken = 0; queue.size > 0;) {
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
    if (++taken > guide.mostStates) return GAVE_UP;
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
