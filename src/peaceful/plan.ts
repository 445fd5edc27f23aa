/**
 * All rooks move at once: each slides to its row, then straight away to its column.
 *
 * None collide. Targets follow the order of the rows and all rooks move at one speed, so no rook
 * passes or catches up with one from another row. Rooks from the same row keep level only until one
 * of them stops, and until then each is in its own column. A rook that moves sideways therefore has
 * its row to itself.
 */
import { invalid } from '../model/errors.js';
import type { Cell, WithIterables } from '../model/grid/types.js';
import { impossible } from '../model/plan/outcomes.js';
import type { PeacefulProblem, PlanOptions } from '../model/problem-types.js';
import { readOptions } from '../model/read/options.js';
import { type CheckedPeaceful, readPeacefulProblem } from '../model/kinds/peaceful.js';
import type { Leg, PeacefulResult, Track } from '../model/result-types.js';
import { counted } from '../model/text.js';
import { Budget } from '../search/budget.js';
import { planAxis } from './axis.js';

const ROOKS_BETWEEN_CHECKS = 4096;

/**
 * The fewest moves after which no two rooks share a row or a column, as a plan in which all move at
 * once. O(n log n) time and O(n) space for n rooks, whatever the size of the board.
 */
export function planPeaceful(
  problem: WithIterables<PeacefulProblem, 'rooks'>,
  options?: PlanOptions,
): PeacefulResult {
  const budget = new Budget(readOptions(options));
  const board = readPeacefulProblem(problem);
  const shortage = describeShortage(board);
  if (shortage) return impossible('peaceful', 'too-many-rooks', `${shortage}.`);

  const { xs, ys } = board.rooks;
  // Nothing is searched, so only the clock or the signal can stop this.
  if (!budget.inTime()) return budget.stopped('peaceful');
  const rows = planAxis(ys, board.height).targets;
  if (!budget.inTime()) return budget.stopped('peaceful');
  const columns = planAxis(xs, board.width).targets;
  const tracks = new Array<Track>(xs.length);
  // Some plan moves each rook fewer than n cells on each axis, so the best takes under 2n² moves.
  // That is 2 × 10^12 at the limit: exact as a number, on a board of any size.
  let moves = 0;
  let ticks = 0;
  for (let rook = 0; rook < xs.length; rook++) {
    if (rook % ROOKS_BETWEEN_CHECKS === 0 && !budget.inTime()) return budget.stopped('peaceful');
    const right = columns[rook] - xs[rook];
    const down = rows[rook] - ys[rook];
    const steps = Math.abs(right) + Math.abs(down);
    moves += steps;
    ticks = Math.max(ticks, steps);
    tracks[rook] = { start: { x: xs[rook], y: ys[rook] }, startTime: 0, legs: legsOf(right, down) };
  }
  return { kind: 'peaceful', status: 'solved', moves, ticks, tracks };
}

/** Why the board cannot be made peaceful, if it cannot. */
function describeShortage({ rooks, width, height }: CheckedPeaceful): string | undefined {
  const count = rooks.xs.length;
  if (count <= Math.min(width, height)) return undefined;
  const [line, side] = height <= width ? ['row', height] : ['column', width];
  return `${counted(count, 'rook')} need a ${line} each, but the board has only ${counted(side, line)}`;
}

// Lists that grow by `push`, as in `TrackBuilder`, would reserve room for 17 legs each.
function legsOf(right: number, down: number): Leg[] {
  if (down === 0) return right === 0 ? [] : [slide(right, 0)];
  return right === 0 ? [slide(0, down)] : [slide(0, down), slide(right, 0)];
}

function slide(right: number, down: number): Leg {
  return { kind: 'move', dx: Math.sign(right), dy: Math.sign(down), steps: Math.abs(right + down) };
}

/** One rook's straight slide over empty cells. Each cell that it enters counts as a move. */
export interface RookSlide {
  /** The rook's position in the problem's list. */
  rook: number;
  from: Cell;
  to: Cell;
}

/**
 * The plan of `planPeaceful` as at most two slides a rook, each safe while all others stand still.
 * Throws if there are too many rooks for the board. The slides can be read any number of times.
 *
 * Rooks that go up move first, from the top: any rook above one of them is by then on or above its
 * own target, which is higher still. Rooks that go down follow, from the bottom, for the same
 * reason. After that every rook has a row to itself, so the sideways slides are free.
 */
export function movesOneAtATime(
  problem: WithIterables<PeacefulProblem, 'rooks'>,
): Iterable<RookSlide> {
  const board = readPeacefulProblem(problem);
  const shortage = describeShortage(board);
  if (shortage) throw invalid('rooks', shortage);

  const { xs, ys } = board.rooks;
  const { order, targets: rows } = planAxis(ys, board.height);
  const columns = planAxis(xs, board.width).targets;
  const toRow = (rook: number): RookSlide => ({
    rook,
    from: { x: xs[rook], y: ys[rook] },
    to: { x: xs[rook], y: rows[rook] },
  });
  const toColumn = (rook: number): RookSlide => ({
    rook,
    from: { x: xs[rook], y: rows[rook] },
    to: { x: columns[rook], y: rows[rook] },
  });
  return {
    *[Symbol.iterator]() {
      for (const rook of order) if (rows[rook] < ys[rook]) yield toRow(rook);
      for (const rook of order.toReversed()) if (rows[rook] > ys[rook]) yield toRow(rook);
      for (const rook of order) if (columns[rook] !== xs[rook]) yield toColumn(rook);
    },
  };
}
