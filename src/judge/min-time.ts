/** Cases for the minimum-time puzzle. All keep to its limits, and their first cell is 0. */
import { minimumTime, minimumTimeProblem } from '../index.js';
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

const SHORTEST_SIDE = 2;
const LONGEST_SIDE = 1000;
const MOST_CELLS = 100_000;
const LATEST = 100_000;

type ValueAt = (row: number, column: number) => number;

function gridOf(rows: number, columns: number, valueAt: ValueAt): Input {
  return listOf(rows, (row) =>
    listOf(columns, (column) => (row + column > 0 ? valueAt(row, column) : 0)),
  );
}

function mapped(grid: Input, change: (value: number, index: number) => number): Input {
  const columns = grid[0].length;
  return gridOf(grid.length, columns, (row, column) =>
    change(grid[row][column], row * columns + column),
  );
}

/** Opens one way out of the start: with large values, nearly every answer would be -1. */
function unboxed(grid: Input, random: Random): Input {
  const row = random(0, 1);
  grid[row][1 - row] = random(0, 1);
  return grid;
}

/** One corridor that runs right, then left, and so on, between cells that open late. */
function winding(rows: number, columns: number): Input {
  return gridOf(rows, columns, (row, column) => {
    const gap = row % 4 === 1 ? columns - 1 : 0;
    return row % 2 === 0 || column === gap ? 0 : LATEST;
  });
}

function transposed(grid: Input): Input {
  return gridOf(grid[0].length, grid.length, (row, column) => grid[column][row]);
}

/** An open floor with a third of its cells late, where waits and detours cost nearly the same. */
function thicket(seed: number): Input {
  const random = seeded(seed);
  const grid = gridOf(12, 12, (row, column) =>
    random(0, 2) === 0 ? random(0, 2 * (row + column) + 4) : 0,
  );
  return unboxed(grid, random);
}

/** Of the first few thousand, those that trip the most of the wrong methods in the tests. */
const THICKET_SEEDS = [127, 1475, 1917];

/** Each also turned over, since a method's ties may fall the lucky way in one of the two. */
// prettier-ignore
const TRAPS: readonly Input[] = [
  // The first start that gets through takes a detour, and so does a greedy search.
  [[0, 0, 0], [0, 3, 0], [3, 0, 0], [0, 0, 0], [0, 0, 0], [0, 9, 10], [0, 0, 0]],
  // One start gets through, and the next does not.
  [[0, 4, 0], [0, 5, 8], [0, 0, 7]],
  // The best route waits beside the first cell, and then goes through it again.
  [[0, 0, 5, 0, 0, 0], [2, 5, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [0, 7, 0, 0, 10, 0]],
  // More bends than a few sweeps settle, on rows and columns of two digits.
  winding(17, 13),
].flatMap((grid) => [grid, transposed(grid)]);

// prettier-ignore
const EDGE_CASES: readonly Input[] = [
  [[0, 0], [0, 0]],
  [[0, 2], [2, 0]], // Boxed in.
  [[0, 1], [1, 3]], // The last cell opens on the wrong parity,
  [[0, 1], [1, 4]], // and on the right one.
  [[0, 0, 0], [0, 0, 0]], // Not square.
  [[0, 0], [0, 0], [0, 0]],
  [[0, 1], [2, 0]], // One way out, either way.
  [[0, 2], [1, 0]],
  [[0, 1, 3, 2], [5, 1, 2, 5], [4, 3, 8, 6]],
  [[0, 1, 9], [10, 100, 2], [11, 20, 0]], // Ticks that sort differently as text.
  [[0, 1, 5], [9, 4, 0]],
  [[0, 2, 4], [3, 2, 1], [1, 0, 4]],
  [[0, 1], [LATEST, LATEST]],
  winding(5, 3), // The best route goes left,
  transposed(winding(5, 3)), // or up.
  ...TRAPS,
  [[0, 1, LATEST], [LATEST, LATEST, LATEST], [LATEST, LATEST, LATEST]], // An answer above the limit on cells.
  ...THICKET_SEEDS.map(thicket),
];

function randomCase(random: Random, scale: number): Input {
  const longest = Math.round(4 * (LONGEST_SIDE / 4) ** scale);
  const rows = random(SHORTEST_SIDE, longest);
  const columns = random(SHORTEST_SIDE, Math.min(longest, Math.floor(MOST_CELLS / rows)));
  const latest = [rows + columns, 4 * (rows + columns), 150, LATEST][random(0, 3)];
  const styles: ValueAt[] = [
    () => random(0, latest),
    () => (random(0, 2) === 0 ? random(0, latest) : 0),
    (row, column) => random(0, 3 * (row + column) + 2),
  ];
  const grid = gridOf(rows, columns, styles[random(0, styles.length - 1)]);
  return random(0, 9) === 0 ? grid : unboxed(grid, random);
}

function full(rows: number, columns: number, least: number, most: number) {
  return (random: Random): Input =>
    unboxed(
      gridOf(rows, columns, () => random(least, most)),
      random,
    );
}

function* cuts(grid: Input): Generator<Edit> {
  const [rows, columns] = [grid.length, grid[0].length];
  const opened = (cut: Input): Input => mapped(cut, (value) => value);
  const cutColumns = (from: number, to: number): Input => grid.map((row) => without(row, from, to));
  const rowCuts = [...stretches(rows, rows - SHORTEST_SIDE)].map(([from, to]) => ({
    share: (to - from) / rows,
    edit: () => opened(without(grid, from, to)),
  }));
  const columnCuts = [...stretches(columns, columns - SHORTEST_SIDE)].map(([from, to]) => ({
    share: (to - from) / columns,
    edit: () => opened(cutColumns(from, to)),
  }));
  for (const { edit } of [...rowCuts, ...columnCuts].sort((a, b) => b.share - a.share)) yield edit;
  // A row and a column together keep a square grid square, and the last cell's parity.
  if (Math.min(rows, columns) === SHORTEST_SIDE) return;
  for (let i = 0; i < Math.min(rows, columns); i++) {
    yield () => opened(without(cutColumns(i, i + 1), i, i + 1));
  }
}

function* simplifications(grid: Input): Generator<Edit> {
  const values = grid.flat();
  for (const [from, to] of stretches(values.length, values.length)) {
    yield () => mapped(grid, (value, i) => (i >= from && i < to ? 0 : value));
  }
  // Late cells often matter only against each other, so they come down together first.
  for (const amount of halvings(values.reduce((a, b) => Math.max(a, b)))) {
    yield () => mapped(grid, (value) => (value > amount ? value - amount : value));
  }
  for (const [index, old] of values.entries()) {
    for (const amount of halvings(old - 1)) {
      yield () => mapped(grid, (value, i) => (i === index ? value - amount : value));
    }
  }
}

export const MIN_TIME: Puzzle = {
  name: 'min-time',
  functionName: 'minimumTime',
  argumentName: 'grid',
  limits: 'sides of 2 to 1,000, at most 100,000 cells, ticks up to 100,000, and a first cell of 0',
  isWithinLimits: (grid) =>
    [grid.length, grid[0].length].every((side) => side >= SHORTEST_SIDE && side <= LONGEST_SIDE) &&
    grid.length * grid[0].length <= MOST_CELLS &&
    grid[0][0] === 0 &&
    grid.flat().every((tick) => tick <= LATEST),
  answer: minimumTime,
  problem: minimumTimeProblem,
  describeSize: (grid) => `${grid.length} rows of ${grid[0].length}`,
  edgeCases: EDGE_CASES,
  randomCase,
  limitCases: [
    full(100, LONGEST_SIDE, 0, LATEST),
    full(LONGEST_SIDE, 100, 0, 2000),
    full(316, 316, 0, 0),
    () => winding(LONGEST_SIDE - 3, 100),
    full(SHORTEST_SIDE, LONGEST_SIDE, 0, LATEST),
    full(LONGEST_SIDE, SHORTEST_SIDE, 0, LATEST),
    full(316, 316, LATEST, LATEST),
  ],
  cuts,
  simplifications,
};
