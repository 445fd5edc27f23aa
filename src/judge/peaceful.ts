/** Cases for the peaceful-board puzzle: n rooks, as [row, column], on distinct cells of n×n. */
import { minMoves, peacefulProblem } from '../index.js';
import {
  type Edit,
  halvings,
  type Input,
  listOf,
  type Puzzle,
  type Random,
  seeded,
  stretches,
  without,
} from './cases.js';

const MOST_ROOKS = 500;

/** Brings rooks onto their board. One whose cell is taken gets the next free one. */
function placed(rooks: Input): Input {
  const side = rooks.length;
  const taken = new Set<number>();
  return rooks.map(([row, column]) => {
    let cell = Math.min(row, side - 1) * side + Math.min(column, side - 1);
    while (taken.has(cell)) cell = (cell + 1) % side ** 2;
    taken.add(cell);
    return [Math.floor(cell / side), cell % side];
  });
}

function shuffled<T>(items: T[], random: Random): T[] {
  for (let i = items.length - 1; i > 0; i--) {
    const j = random(0, i);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

/** Rooks anywhere in a square of this side, itself anywhere on the board. */
function scattered(count: number, side: number, random: Random): Input {
  const [top, left] = [random(0, count - side), random(0, count - side)];
  return placed(listOf(count, () => [top + random(0, side - 1), left + random(0, side - 1)]));
}

function alreadyPeaceful(count: number, random: Random): Input {
  const columns = shuffled(
    listOf(count, (i) => i),
    random,
  );
  return shuffled(
    columns.map((column, row) => [row, column]),
    random,
  );
}

/** Whoever takes the nearest empty line here sends another rook further. */
// prettier-ignore
const GREEDY_TRAP: Input = [[1, 0], [5, 0], [2, 2], [5, 1], [2, 4], [5, 4]];

// prettier-ignore
const EDGE_CASES: readonly Input[] = [
  [[0, 0]],
  [[0, 1], [1, 0]], // Peaceful, but not on the main diagonal.
  [[0, 0], [0, 1]], // Only the rows are wrong,
  [[0, 0], [1, 0]], // or only the columns.
  listOf(11, (i) => [i, i]), // As text, 10 sorts before 2.
  [[1, 1], [0, 0]], // Not in order.
  [[1, 1], [1, 0]], // A rook must move up.
  [[0, 0], [1, 0], [1, 1]],
  [[0, 0], [0, 1], [0, 2]],
  [[2, 2], [2, 1], [1, 2]],
  [[0, 0], [0, 1], [3, 2], [3, 3]],
  GREEDY_TRAP,
  GREEDY_TRAP.map(([row, column]) => [5 - column, 5 - row]), // From the other end, and on the other axis.
  GREEDY_TRAP.toReversed(),
  // Boards with many such traps: spread out, and bunched.
  scattered(30, 30, seeded(1)),
  scattered(60, 60, seeded(2)),
  scattered(25, 8, seeded(3)),
];

function randomCase(random: Random, scale: number): Input {
  const most = Math.round(4 * (MOST_ROOKS / 4) ** scale);
  const count = random(Math.ceil(most / 2), most);
  const style = random(0, 5);
  if (style === 0) return alreadyPeaceful(count, random);
  return scattered(count, style === 1 ? Math.ceil(Math.sqrt(count)) : count, random);
}

function* cuts(rooks: Input): Generator<Edit> {
  for (const [from, to] of stretches(rooks.length, rooks.length - 1)) {
    const kept = without(rooks, from, to);
    const gone = rooks.slice(from, to);
    const closeUp = (line: number, axis: number): number =>
      Math.max(0, line - gone.filter((rook) => rook[axis] < line).length);
    // The board shrinks with the rooks: it loses the lines they stood on, or else its far edges.
    yield () => placed(kept.map((rook) => rook.map(closeUp)));
    yield () => placed(kept);
  }
}

/** The plainest board has rook i on [i, i]. Each edit brings some rooks nearer to that. */
function* simplifications(rooks: Input): Generator<Edit> {
  const edit =
    (change: (line: number, index: number, axis: number) => number): Edit =>
    () => {
      const moved = rooks.map((rook, index) => rook.map((line, axis) => change(line, index, axis)));
      return new Set(moved.map(String)).size === rooks.length ? moved : rooks;
    };
  for (const [from, to] of stretches(rooks.length, rooks.length)) {
    yield edit((line, index) => (index >= from && index < to ? index : line));
  }
  for (const [rook, pair] of rooks.entries()) {
    for (const [side, old] of pair.entries()) {
      for (const amount of halvings(Math.abs(rook - old))) {
        const nearer = old + Math.sign(rook - old) * amount;
        yield edit((line, index, axis) => (index === rook && axis === side ? nearer : line));
      }
    }
  }
}

export const PEACEFUL: Puzzle = {
  name: 'peaceful',
  functionName: 'minMoves',
  argumentName: 'rooks',
  limits: `1 to ${MOST_ROOKS} rooks`,
  isWithinLimits: ({ length }) => length >= 1 && length <= MOST_ROOKS,
  answer: minMoves,
  problem: peacefulProblem,
  describeSize: (rooks) => `${rooks.length} rooks`,
  edgeCases: EDGE_CASES,
  randomCase,
  limitCases: [
    (random) => scattered(MOST_ROOKS, MOST_ROOKS, random),
    // A block in the far corner, which takes nearly the most moves.
    () =>
      listOf(MOST_ROOKS, (i) => [MOST_ROOKS - 1 - Math.floor(i / 22), MOST_ROOKS - 1 - (i % 22)]),
    (random) => alreadyPeaceful(MOST_ROOKS, random),
    () => listOf(MOST_ROOKS, (i) => [0, i]),
    () => listOf(MOST_ROOKS, (i) => [i, MOST_ROOKS - 1]),
  ],
  cuts,
  simplifications,
};
