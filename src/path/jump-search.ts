/**
 * Jump point search (Harabor and Grastien, 2011 and 2014), for grids of uniform cost.
 *
 * Steps can be reordered wherever no wall is in the way, so some shortest path takes its leading
 * steps first (diagonal ones, or without diagonals vertical ones), and turns otherwise only where a
 * wall ends. A* follows just those paths, and queues just those cells. Queueing more cells does no
 * harm, so a run that leads away from the goals is cut short and queued: a near goal on a huge
 * open grid then costs little.
 */
import type { Goals } from './goals.js';
import { isLeading, jumpLanes, onwardDirections } from './jump-rules.js';
import type { Lanes } from './lanes.js';
import { type Board, DIAGONAL, DX, DY, freeAround, legalSteps, lowestBit } from './moves.js';
import type { Query } from './query.js';
import { DIRECTION_BITS, SETTLED, type SearchSpace } from './space.js';

/** How far a run goes past the goals before it is queued. */
const LEADING_OVERSHOOT = 16;
const STRAIGHT_OVERSHOOT = 128;

/** Returns the goal cell reached, or -1. `space.cameFrom` links cells that one bend joins. */
export function searchJumps(query: Query, space: SearchSpace, goals: Goals): number {
  const { board, start, meter } = query;
  const { width, diagonals } = board;
  const { marks, cost, cameFrom, frontier } = space;
  const runner = new Runner(board, space, goals);
  marks[start] = runner.stamp;
  cost[start] = 0;
  cameFrom[start] = -1;

  for (let cell = start; cell >= 0; cell = frontier.pop()) {
    const mark = marks[cell];
    if (mark & SETTLED) continue;
    marks[cell] = mark | SETTLED;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (goals.has(x, y)) return cell;
    if (!meter.allows()) break;
    const free = freeAround(board, x, y);
    const onward = cell === start ? 0xff : onwardDirections(mark & DIRECTION_BITS, free, diagonals);
    runner.origin = cell;
    for (let left = onward & legalSteps(free, diagonals); left; left &= left - 1) {
      const direction = lowestBit(left);
      if (isLeading(direction, diagonals)) runner.lead(x, y, direction);
      else runner.runStraight(x, y, direction, 0);
    }
  }
  return -1;
}

/** Runs from one settled cell, and queues the cells where the runs stop. */
class Runner {
  readonly stamp: number;
  origin = 0;
  private readonly board: Board;
  private readonly space: SearchSpace;
  private readonly goals: Goals;
  private readonly lanes: Lanes[];
  private readonly leadingLength: number;

  constructor(board: Board, space: SearchSpace, goals: Goals) {
    this.stamp = space.begin();
    this.board = board;
    this.space = space;
    this.goals = goals;
    this.lanes = jumpLanes(board);
    this.leadingLength = board.diagonals === 'never' ? 1 : DIAGONAL;
  }

  /** Steps in a leading direction, whose first step is legal, and runs straight from each cell. */
  lead(x: number, y: number, direction: number): void {
    const { board, goals } = this;
    const { diagonals } = board;
    const dx = DX[direction];
    const dy = DY[direction];
    const spread = dx === 0 ? 2 : 1;
    const right = (direction + spread) & 7;
    const left = (direction - spread) & 7;
    const usual = (1 << direction) | (1 << right) | (1 << left);
    const ahead = goals.stepsAhead(1, y, dy);
    const most = LEADING_OVERSHOOT + (dx ? Math.min(ahead, goals.stepsAhead(0, x, dx)) : ahead);
    for (let steps = 1; ; steps++) {
      x += dx;
      y += dy;
      const free = freeAround(board, x, y);
      const onward = onwardDirections(direction, free, diagonals) & legalSteps(free, diagonals);
      if (steps === most || onward & ~usual || goals.has(x, y)) {
        return this.offer(x, y, direction, steps, 0);
      }
      if (onward & (1 << right)) this.runStraight(x, y, right, steps);
      if (onward & (1 << left)) this.runStraight(x, y, left, steps);
      if (!(onward & (1 << direction))) return;
    }
  }

  /** Runs on from a cell that lies `led` leading steps from the origin. */
  runStraight(x: number, y: number, direction: number, led: number): void {
    const { board, goals } = this;
    const axis = (direction >> 1) & 1;
    const sign = direction < 4 ? 1 : -1;
    const line = axis === 0 ? y : x;
    const from = axis === 0 ? x : y;
    const lanes = this.lanes[direction >> 1];
    const most = STRAIGHT_OVERSHOOT + goals.stepsAhead(axis, from, sign);
    let steps = lanes.stepsToStop(line, from, most);
    const end = from + sign * steps;
    const isDeadEnd =
      end < 0 ||
      end === lanes.length ||
      board.walls[axis === 0 ? y * board.width + end : end * board.width + x] === 1;
    const goal = goals.crosses(axis, line)
      ? goals.firstAlong(axis, line, from + sign, isDeadEnd ? end - sign : end, sign)
      : -1;
    if (goal >= 0) steps = Math.abs(goal - from);
    else if (isDeadEnd) return;
    this.offer(x + steps * DX[direction], y + steps * DY[direction], direction, led, steps);
  }

  private offer(x: number, y: number, direction: number, led: number, straight: number): void {
    const { marks, cost, cameFrom, frontier } = this.space;
    const cell = y * this.board.width + x;
    const offer = cost[this.origin] + led * this.leadingLength + straight;
    const mark = marks[cell];
    if (mark >= this.stamp && (mark & SETTLED || offer >= cost[cell])) return;
    marks[cell] = this.stamp | direction;
    cost[cell] = offer;
    cameFrom[cell] = this.origin;
    frontier.push(offer + this.goals.estimate(x, y), cell);
  }
}
