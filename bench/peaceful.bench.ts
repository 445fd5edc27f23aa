/** `minMoves` against sorting both axes, and how `planPeaceful` grows. Our times include validation. */
import { strictEqual } from 'node:assert';
import { LIMITS, minMoves, planPeaceful } from 'gridmoves';
import { sortArrays, sortTypedArrays } from './rivals/sort-both-axes.js';
import { race } from './support/measure.js';
import { type RandomBelow, seededBelow } from './support/random.js';
import { printTable, printTarget, ratio } from './support/report.js';

type Pairs = number[][];

/** `count` distinct cells in the top-left `side` × `side` of the board, in random order. */
function scatter(count: number, side: number, below: RandomBelow): Pairs {
  const taken = new Set<number>();
  while (taken.size < count) taken.add(below(side) * side + below(side));
  // `| 0` gives small integers, as JSON.parse would.
  return Array.from(taken, (cell) => [Math.floor(cell / side) | 0, (cell % side) | 0]);
}

const LAYOUTS = {
  random: (count, below) => scatter(count, count, below),
  'crowded corner': (count, below) =>
    scatter(count, Math.min(count, Math.ceil(Math.sqrt(2 * count))), below),
  'one row, in order': (count) => Array.from({ length: count }, (_, i) => [0, i]),
  'diagonal, in order': (count) => Array.from({ length: count }, (_, i) => [i, i]),
} satisfies Record<string, (count: number, below: RandomBelow) => Pairs>;

/** The floor: any method has to look at every number once. */
function justRead(rooks: Pairs): number {
  let bits = 0;
  for (let i = 0; i < rooks.length; i++) bits ^= rooks[i][0] ^ rooks[i][1];
  return bits;
}

/** Nanoseconds a rook for each method, over `passes` runs through all the boards. */
function timePerRook(
  boards: Pairs[],
  passes: number,
): Record<'ours' | 'arrays' | 'typed' | 'read', number> {
  const over = (method: (rooks: Pairs) => number) => () => {
    let sum = 0;
    for (let pass = 0; pass < passes; pass++) for (const board of boards) sum += method(board);
    return sum;
  };
  const times = race(
    {
      ours: over(minMoves),
      arrays: over(sortArrays),
      typed: over(sortTypedArrays),
    },
    { rounds: 15 },
  );
  const { read } = race({ read: over(justRead) });
  const scale = 1e6 / (passes * boards.length * boards[0].length);
  return {
    ours: times.ours * scale,
    arrays: times.arrays * scale,
    typed: times.typed * scale,
    read: read * scale,
  };
}

interface Comparison {
  row: Record<string, string | number>;
  overArrays: number;
  overTyped: number;
}

function compare(layout: keyof typeof LAYOUTS, count: number): Comparison {
  const below = seededBelow(count);
  // Many small boards, so that the processor cannot learn one board's branches.
  const boards = Array.from({ length: Math.ceil(20_000 / count) }, () =>
    LAYOUTS[layout](count, below),
  );
  const { ours, arrays, typed, read } = timePerRook(
    boards,
    count < 1e6 ? 5 : Math.ceil(3e6 / count),
  );
  const row = {
    Rooks: count,
    Layout: layout,
    'Just reading': read,
    minMoves: ours,
    'Sorting arrays': arrays,
    'Sorting typed arrays': typed,
    'Against arrays': ratio(arrays / ours),
    'Against typed': ratio(typed / ours),
  };
  return { row, overArrays: arrays / ours, overTyped: typed / ours };
}

function benchCounting(): void {
  const layouts = Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[];
  const small = [1, 3, 10, 30, 100].flatMap((count) =>
    layouts.map((layout) => compare(layout, count)),
  );
  const million = layouts.map((layout) => compare(layout, 1e6));
  const most = compare('random', LIMITS.rooksToCount);
  printTable(
    'minMoves, in nanoseconds a rook',
    [...small, ...million, most].map(({ row }) => row),
  );

  const [random] = million;
  printTarget('10^6 random rooks, against sorting arrays', random.overArrays, { atLeast: 5 });
  printTarget('10^6 random rooks, against sorting typed arrays', random.overTyped, { atLeast: 5 });
  const worst = Math.min(...small.map(({ overArrays }) => overArrays));
  printTarget('Up to 100 rooks, the worst case against sorting arrays', worst, { atLeast: 1 });
}

function benchPlanning(): void {
  const rows = [1e5, LIMITS.rooksToPlan].flatMap((count) =>
    (['random', 'crowded corner'] as const).map((layout) => {
      const pairs = LAYOUTS[layout](count, seededBelow(count));
      const rooks = pairs.map(([y, x]) => ({ x, y }));
      const planOn = (side: number) => () => {
        const result = planPeaceful({ rooks, width: side, height: side });
        return result.status === 'solved' ? result.moves : -1;
      };
      strictEqual(planOn(count)(), minMoves(pairs));
      const perRook = (side: number): number =>
        (race({ plan: planOn(side) }, { rounds: 3 }).plan * 1e6) / count;
      return {
        Rooks: count,
        Layout: layout,
        'Side n': perRook(count),
        'Side 2^31 - 1': perRook(LIMITS.boardSide),
      };
    }),
  );
  printTable('planPeaceful, in nanoseconds a rook', rows);
}

benchCounting();
benchPlanning();
