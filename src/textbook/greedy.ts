/**
 * The peaceful board by sorting and matching.
 *
 * A move changes a rook's row or its column, never both, so the two axes are separate problems. On
 * each, two rooks whose ways cross could trade targets at no extra cost. So the rooks may as well
 * keep their order: the first gets line 0, the next line 1, and so on.
 */
import type { Cell } from '../model/grid/types.js';
import { type Assignment, readRooks, type RookPairs, type Rooks } from './rooks.js';
import { answerOf, narrated } from './run.js';
import { describeGreedy } from './sentences.js';
import type { Axis, GreedyEvent, GreedyStep, Trace } from './steps.js';

/** The fewest moves that leave one rook in each row and column. O(n log n) time. */
export function greedyMinMoves(rooks: RookPairs): number {
  return answerOf(greedy(readRooks(rooks)));
}

/** The steps of `greedyMinMoves`. */
export function traceGreedy(rooks: RookPairs): Trace<GreedyStep> {
  return narrated(greedy(readRooks(rooks)), describeGreedy);
}

function* greedy({ rows, columns }: Rooks): Trace<GreedyEvent> {
  const byRow = yield* sortAndMatch('row', rows);
  const byColumn = yield* sortAndMatch('column', columns);
  const answer = byRow.moves + byColumn.moves;
  yield { kind: 'sum', rowMoves: byRow.moves, columnMoves: byColumn.moves, answer };

  const starts = rows.map((y, rook) => ({ x: columns[rook], y }));
  const ends = byRow.targets.map((y, rook) => ({ x: byColumn.targets[rook], y }));
  yield* slideSafely(starts, ends);
  yield { kind: 'done', answer, rooks: ends };
  return answer;
}

function* sortAndMatch(axis: Axis, lines: number[]): Generator<GreedyEvent, Assignment> {
  yield findConflicts(axis, lines);

  const order = lines.map((_, rook) => rook).sort((a, b) => lines[a] - lines[b]);
  yield { kind: 'sort', axis, order: [...order], lines: order.map((rook) => lines[rook]) };

  const targets = [...lines];
  let total = 0;
  for (const [rank, rook] of order.entries()) {
    const moves = Math.abs(lines[rook] - rank);
    targets[rook] = rank;
    total += moves;
    yield { kind: 'match', axis, rook, from: lines[rook], to: rank, moves, total };
  }
  return { targets, moves: total };
}

function findConflicts(axis: Axis, lines: number[]): GreedyEvent {
  const counts = lines.map(() => 0);
  for (const line of lines) counts[line]++;
  const everyLine = counts.map((_, line) => line);
  const crowded = everyLine.filter((line) => counts[line] > 1);
  const empty = everyLine.filter((line) => counts[line] === 0);
  return { kind: 'conflicts', axis, counts, crowded, empty };
}

/**
 * Rooks that go up move first, from the top, and those that go down next, from the bottom, so the
 * way is always clear. Then each has a row to itself, and can slide along it freely.
 */
function* slideSafely(starts: Cell[], ends: Cell[]): Generator<GreedyEvent, void> {
  const fromTop = ends.map(() => 0);
  for (const [rook, { y }] of ends.entries()) fromTop[y] = rook;
  const goingUp = fromTop.filter((rook) => ends[rook].y < starts[rook].y);
  const goingDown = fromTop.filter((rook) => ends[rook].y > starts[rook].y).reverse();
  const goingSideways = fromTop.filter((rook) => ends[rook].x !== starts[rook].x);
  const turnOf = (rook: number): Cell => ({ x: starts[rook].x, y: ends[rook].y });

  let total = 0;
  const slide = (rook: number, from: Cell, to: Cell): GreedyEvent => {
    const moves = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    total += moves;
    return { kind: 'slide', rook, from, to, moves, total };
  };
  for (const rook of [...goingUp, ...goingDown]) yield slide(rook, starts[rook], turnOf(rook));
  for (const rook of goingSideways) yield slide(rook, turnOf(rook), ends[rook]);
}
