/** `--compare`: every method that fits the input, with its answer, its complexity and its work. */
import { arrivalTimes, LIMITS, minimumTime, minimumTimeProblem, minMoves } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import {
  bruteForceMinMoves,
  MAX_BRUTE_FORCE_ROOKS,
  traceBruteForce,
  traceDijkstra,
  traceGreedy,
  type Trace,
} from '../../textbook/index.js';
import { MOST_CELLS_TRACED } from './search-record.js';

interface Outcome {
  /** Absent if the method was not run. */
  answer?: number;
  steps: string;
}

interface Entry extends Outcome {
  method: string;
  time: string;
  space: string;
}

export function compareMinimumTime(grid: number[][]): string {
  const answer = minimumTime(grid);
  const cells = grid.length * grid[0].length;
  const dijkstra =
    cells > MOST_CELLS_TRACED ? notRun(MOST_CELLS_TRACED, 'cell') : runDijkstra(grid);
  return tabulate(`N = ${counted(cells, 'cell')}`, [
    {
      method: 'fast',
      time: 'O(N) typically',
      space: 'O(N)',
      answer,
      steps: describeSweep(grid, answer),
    },
    { method: 'dijkstra', time: 'O(N log N)', space: 'O(N)', ...dijkstra },
  ]);
}

export function comparePeaceful(rooks: number[][]): string {
  const answer = minMoves(rooks);
  const n = rooks.length;
  const greedy = n > LIMITS.rooksToPlan ? notRun(LIMITS.rooksToPlan, 'rook') : runGreedy(rooks);
  const bruteForce =
    n > MAX_BRUTE_FORCE_ROOKS ? notRun(MAX_BRUTE_FORCE_ROOKS, 'rook') : runBruteForce(rooks);
  return tabulate(`n = ${counted(n, 'rook')}`, [
    {
      method: 'fast',
      time: 'O(n)',
      space: 'O(n)',
      answer,
      steps: `${counted(n, 'rook')} counted, ${counted(2 * n, 'line')} summed`,
    },
    { method: 'greedy', time: 'O(n log n)', space: 'O(n)', ...greedy },
    { method: 'brute-force', time: 'O(n · n!)', space: 'O(n)', ...bruteForce },
  ]);
}

function notRun(most: number, unit: string): Outcome {
  return { steps: `not run above ${counted(most, unit)}` };
}

/** The planner keeps no count. It stops at the goal, so it enters no cell that is reached later. */
function describeSweep(grid: number[][], answer: number): string {
  if (answer < 0) return 'stops at the boxed-in start';
  const { grid: spec, start } = minimumTimeProblem(grid);
  // An answer may pass the latest tick that a deadline can name.
  const deadline = answer <= LIMITS.tick ? answer : undefined;
  const reached = arrivalTimes({ grid: spec, start, wait: false, deadline });
  const most = reached.status === 'solved' ? reached.count : grid.length * grid[0].length;
  return `at most ${counted(most, 'cell')} entered`;
}

function countSteps<Kind extends string>(
  trace: Trace<{ kind: Kind }>,
): { answer: number; countOf: (kind: Kind) => number } {
  const counts = new Map<Kind, number>();
  const countOf = (kind: Kind): number => counts.get(kind) ?? 0;
  let next = trace.next();
  for (; !next.done; next = trace.next()) counts.set(next.value.kind, countOf(next.value.kind) + 1);
  return { answer: next.value, countOf };
}

function runDijkstra(grid: number[][]): Outcome {
  const { answer, countOf } = countSteps(traceDijkstra(grid));
  if (answer < 0) return { answer, steps: 'stops at the boxed-in start' };
  return {
    answer,
    steps: `${counted(countOf('take'), 'cell')} taken, ${counted(countOf('neighbour'), 'neighbour')} tried`,
  };
}

function runGreedy(rooks: number[][]): Outcome {
  const { answer, countOf } = countSteps(traceGreedy(rooks));
  return {
    answer,
    steps: `${counted(countOf('sort'), 'sort')}, ${counted(countOf('match'), 'match', 'matches')}`,
  };
}

/** The first step announces an axis's tries, which spares wording millions of them. */
function runBruteForce(rooks: number[][]): Outcome {
  const [first] = traceBruteForce(rooks);
  const tries = first.kind === 'axis' ? 2 * first.assignments : 0;
  return { answer: bruteForceMinMoves(rooks), steps: `${grouped(tries)} assignments tried` };
}

function tabulate(size: string, entries: readonly Entry[]): string {
  const rows = [
    ['Method', 'Answer', 'Time', 'Space', 'Steps'],
    ...entries.map(({ method, answer, time, space, steps }) => [
      method,
      String(answer ?? ''),
      time,
      space,
      steps,
    ]),
  ];
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const lines = rows.map((row) =>
    `  ${row.map((text, i) => text.padEnd(widths[i])).join('  ')}`.trimEnd(),
  );
  return `The methods compared, for ${size}\n\n${lines.join('\n')}\n`;
}
