/**
 * The peaceful board by trying every permutation.
 *
 * A peaceful ending gives each rook a row of its own and a column of its own: one permutation for
 * the rows and another for the columns. Their costs add up, so the best of each is found alone.
 * Using one permutation for both would try only the endings on the main diagonal, which is wrong.
 */
import { tooLarge } from '../model/errors.js';
import { grouped } from '../model/text.js';
import { type Assignment, readRooks, type RookPairs, type Rooks } from './rooks.js';
import { answerOf, narrated } from './run.js';
import { describeBruteForce } from './sentences.js';
import type { Axis, BruteForceEvent, BruteForceStep, Trace } from './steps.js';

/** Ten rooks have 3,628,800 permutations. Each further rook multiplies that by 11 or more. */
export const MAX_BRUTE_FORCE_ROOKS: number = 10;

/** The fewest moves that leave one rook in each row and column. O(n · n!) time. */
export function bruteForceMinMoves(rooks: RookPairs): number {
  return answerOf(bruteForce(readFewRooks(rooks)));
}

/** The steps of `bruteForceMinMoves`. */
export function traceBruteForce(rooks: RookPairs): Trace<BruteForceStep> {
  return narrated(bruteForce(readFewRooks(rooks)), describeBruteForce);
}

function readFewRooks(pairs: RookPairs): Rooks {
  const rooks = readRooks(pairs);
  if (pairs.length <= MAX_BRUTE_FORCE_ROOKS) return rooks;
  throw tooLarge(
    'rooks',
    `brute force tries every permutation, so it takes at most ${MAX_BRUTE_FORCE_ROOKS} rooks, not ${grouped(pairs.length)}; the greedy method gives the same answer`,
  );
}

function* bruteForce({ rows, columns }: Rooks): Trace<BruteForceEvent> {
  const byRow = yield* tryEveryAssignment('row', rows);
  const byColumn = yield* tryEveryAssignment('column', columns);
  const answer = byRow.moves + byColumn.moves;
  yield { kind: 'sum', rowMoves: byRow.moves, columnMoves: byColumn.moves, answer };

  const rooks = byRow.targets.map((y, rook) => ({ x: byColumn.targets[rook], y }));
  yield { kind: 'done', answer, rooks };
  return answer;
}

function* tryEveryAssignment(axis: Axis, lines: number[]): Generator<BruteForceEvent, Assignment> {
  yield { kind: 'axis', axis, lines: [...lines], assignments: factorial(lines.length) };

  const targets = lines.map((_, rook) => rook);
  let best: Assignment = { targets, moves: Infinity };
  do {
    const moves = lines.reduce((sum, line, rook) => sum + Math.abs(line - targets[rook]), 0);
    const improved = moves < best.moves;
    if (improved) best = { targets: [...targets], moves };
    yield { kind: 'try', axis, targets: [...targets], moves, best: best.moves, improved };
  } while (nextPermutation(targets));

  yield { kind: 'best', axis, targets: [...best.targets], moves: best.moves };
  return best;
}

function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}

/** Rearranges `values` into the next permutation in dictionary order; false after the last. */
function nextPermutation(values: number[]): boolean {
  // The falling tail is in its last order, so the value before it must grow, as little as it can.
  let pivot = values.length - 2;
  while (pivot >= 0 && values[pivot] > values[pivot + 1]) pivot--;
  if (pivot < 0) return false;
  let larger = values.length - 1;
  while (values[larger] < values[pivot]) larger--;
  swap(values, pivot, larger);
  // The tail still falls. Reversed, it is in its first order.
  for (let i = pivot + 1, j = values.length - 1; i < j; i++, j--) swap(values, i, j);
  return true;
}

function swap(values: number[], i: number, j: number): void {
  [values[i], values[j]] = [values[j], values[i]];
}
