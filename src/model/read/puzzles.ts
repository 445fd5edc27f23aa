/** The two puzzles' bare arrays, checked and turned into problems. */
import { invalid, tooLarge, unexpected } from '../errors.js';
import { toRows } from '../grid/data.js';
import { LIMITS } from '../limits.js';
import type { PeacefulProblem, RouteProblem } from '../problem-types.js';
import { type Coordinates, refuseSharedCells } from './cells.js';
import { readOpensAt } from './matrices.js';
import { readRowsSize } from './shape.js';
import { readList } from './values.js';
import { grouped } from '../text.js';

/** A checked copy of the minimum-time grid, with its first cell open. */
export function readTimeGrid(grid: unknown): number[][] {
  const size = readRowsSize(grid, 'grid');
  const opensAt = readOpensAt(grid, 'grid', size) ?? new Int32Array(size.width * size.height);
  opensAt[0] = 0;
  return toRows(opensAt, size);
}

/** The route problem behind the minimum-time puzzle: corner to corner, never standing still. */
export function minimumTimeProblem(
  grid: readonly (readonly number[])[],
): RouteProblem & { kind: 'route' } {
  const opensAt = readTimeGrid(grid);
  const goal = { x: opensAt[0].length - 1, y: opensAt.length - 1 };
  return { kind: 'route', grid: { opensAt }, start: { x: 0, y: 0 }, goal, wait: false };
}

export function readRookList(rooks: unknown): readonly unknown[] {
  const list = readList(rooks, 'rooks', 'a list of [row, column] pairs');
  if (list.length > LIMITS.rooksToCount) {
    throw tooLarge(
      'rooks',
      `${grouped(list.length)} rooks are above the limit of ${grouped(LIMITS.rooksToCount)}`,
    );
  }
  return list;
}

/** Throws unless `pair` is a [row, column] on a board of this side. */
function checkRookPair(
  pair: unknown,
  index: number,
  side: number,
): asserts pair is [number, number] {
  if (!Array.isArray(pair) || pair.length !== 2)
    throw unexpected(`rooks[${index}]`, 'a [row, column] pair', pair);
  const row: unknown = pair[0];
  const column: unknown = pair[1];
  if (!Number.isInteger(row))
    throw unexpected(`rooks[${index}]`, 'a whole number for the row', row);
  if (!Number.isInteger(column))
    throw unexpected(`rooks[${index}]`, 'a whole number for the column', column);
  if (pair[0] < 0 || pair[1] < 0 || pair[0] >= side || pair[1] >= side) {
    throw invalid(
      `rooks[${index}]`,
      `[${pair[0]}, ${pair[1]}] is off the ${side}×${side} board, whose rows and columns run from 0 to ${side - 1}`,
    );
  }
}

/** n distinct [row, column] pairs on an n×n board. */
export function readRookPairs(rooks: unknown): Coordinates {
  const list = readRookList(rooks);
  const xs = new Int32Array(list.length);
  const ys = new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const pair = list[i];
    checkRookPair(pair, i, list.length);
    ys[i] = pair[0];
    xs[i] = pair[1];
  }
  refuseSharedCells({ xs, ys }, 'rooks');
  return { xs, ys };
}

/** The problem behind the peaceful-board puzzle, from its [row, column] pairs. */
export function peacefulProblem(
  rooks: readonly (readonly number[])[],
): PeacefulProblem & { kind: 'peaceful' } {
  const { xs, ys } = readRookPairs(rooks);
  return { kind: 'peaceful', rooks: Array.from(xs, (x, i) => ({ x, y: ys[i] })) };
}
