/**
 * Jump point search (Harabor and Grastien, 2011 and 2014), for grids of uniform cost.
 *
 * Steps can be reordered wherever no wall is in the way, so some shortest path takes its leading
 * steps first (diagonal ones, or without diagonals vertical ones), and turns otherwise only where a
 * wall ends. A* follows just those paths, and queues just those cells. Queueing more cells does no
 * harm, so a run that leads away from the goals is cut short and queued: a near goal on a huge
 * open grid then costs little.
 */
import type { Graph } from '../../space/graph.js';
import { DX, DY, firstDirection } from '../../model/grid/directions.js';
import { DIAGONAL } from '../geometry.js';
import {
  estimate,
  firstGoalAlong,
  type Goals,
  isGoal,
  mayCross,
  stepsAhead,
} from '../goals/goals.js';
import { type Query, takeState } from '../query.js';
import type { ScanLines } from '../scan-lines.js';
import { DIRECTION_BITS, FROM_NOWHERE, type PathMemory, SETTLED } from '../memory.js';
import { isLeading, jumpLinesOf, onwardDirections } from './pruning.js';

/** How far a run goes past the goals before it is queued. */
const LEADING_OVERSHOOT = 16;
const STRAIGHT_OVERSHOOT = 128;

/** Runs from one settled cell, its `origin`, and queues the cells where the runs stop. */
interface Expansion {
  readonly graph: Graph;
  readonly memory: PathMemory;
  readonly goals: Goals;
  readonly lines: ScanLines[];
  readonly stamp: number;
  origin: number;
}

/** Returns the goal cell reached, or -1. `memory.cameFrom` links cells that one bend joins. */
export function searchJumps(query: Query, memory: PathMemory, goals: Goals): number {
  const { graph, start, budget } = query;
  const { width, diagonals } = graph;
  const { marks, cost, cameFrom, frontier } = memory;
  const lines = graph.tables.get(jumpLinesOf, graph);
  const expansion: Expansion = {
    graph,
    memory,
    goals,
    lines,
    stamp: memory.begin(),
    origin: start,
  };
  marks[start] = expansion.stamp;
  cost[start] = 0;
  cameFrom[start] = FROM_NOWHERE;

  for (let cell = start; cell >= 0; cell = frontier.pop()) {
    const mark = marks[cell];
    if (mark & SETTLED) continue;
    marks[cell] = mark | SETTLED;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (isGoal(goals, x, y)) return cell;
    // One expansion can scan a whole grid, so each looks at the clock.
    if (!takeState(query) || !budget.inTime()) break;
    const free = graph.freeAround(cell, x);
    const onward = cell === start ? 0xff : onwardDirections(mark & DIRECTION_BITS, free, diagonals);
    expansion.origin = cell;
    for (let left = onward & graph.stepsAmong(free); left; left &= left - 1) {
      const direction = firstDirection(left);
      if (isLeading(direction, diagonals)) lead(expansion, x, y, direction);
      else runStraight(expansion, x, y, direction, 0);
    }
  }
  return -1;
}

/** Steps in a leading direction, whose first step is legal, and runs straight from each cell. */
function lead(expansion: Expansion, x: number, y: number, direction: number): void {
  const { graph, goals } = expansion;
  const { diagonals } = graph;
  const dx = DX[direction];
  const dy = DY[direction];
  const spread = dx === 0 ? 2 : 1;
  const right = (direction + spread) & 7;
  const left = (direction - spread) & 7;
  const usual = (1 << direction) | (1 << right) | (1 << left);
  const ahead = stepsAhead(goals, 1, y, dy);
  const most = LEADING_OVERSHOOT + (dx ? Math.min(ahead, stepsAhead(goals, 0, x, dx)) : ahead);
  for (let steps = 1; ; steps++) {
    x += dx;
    y += dy;
    const free = graph.freeAround(y * graph.width + x, x);
    const onward = onwardDirections(direction, free, diagonals) & graph.stepsAmong(free);
    if (steps === most || onward & ~usual || isGoal(goals, x, y)) {
      return offer(expansion, x, y, direction, steps, 0);
    }
    if (onward & (1 << right)) runStraight(expansion, x, y, right, steps);
    if (onward & (1 << left)) runStraight(expansion, x, y, left, steps);
    if (!(onward & (1 << direction))) return;
  }
}

/** Runs on from a cell that lies `led` leading steps from the origin. */
function runStraight(
  expansion: Expansion,
  x: number,
  y: number,
  direction: number,
  led: number,
): void {
  const { graph, goals } = expansion;
  const axis = (direction >> 1) & 1;
  const sign = direction < 4 ? 1 : -1;
  const line = axis === 0 ? y : x;
  const from = axis === 0 ? x : y;
  const lines = expansion.lines[direction >> 1];
  const most = STRAIGHT_OVERSHOOT + stepsAhead(goals, axis, from, sign);
  let steps = lines.stepsToStop(line, from, most);
  const end = from + sign * steps;
  const isDeadEnd =
    end < 0 ||
    end === lines.length ||
    graph.walls[axis === 0 ? y * graph.width + end : end * graph.width + x] === 1;
  const goal = mayCross(goals, axis, line)
    ? firstGoalAlong(goals, axis, line, from, isDeadEnd ? end - sign : end)
    : -1;
  if (goal >= 0) steps = Math.abs(goal - from);
  else if (isDeadEnd) return;
  offer(expansion, x + steps * DX[direction], y + steps * DY[direction], direction, led, steps);
}

function offer(
  expansion: Expansion,
  x: number,
  y: number,
  direction: number,
  led: number,
  straight: number,
): void {
  const { marks, cost, cameFrom, frontier } = expansion.memory;
  const cell = y * expansion.graph.width + x;
  const length =
    cost[expansion.origin] + led * (expansion.goals.hasDiagonals ? DIAGONAL : 1) + straight;
  const mark = marks[cell];
  if (mark >= expansion.stamp && (mark & SETTLED || length >= cost[cell])) return;
  marks[cell] = expansion.stamp | direction;
  cost[cell] = length;
  cameFrom[cell] = expansion.origin;
  frontier.push(length + estimate(expansion.goals, x, y), cell);
}
