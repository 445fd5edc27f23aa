/** Everything that may take long. It runs in a worker, so the page never freezes. */
import {
  arrivalTimes,
  flowField,
  GridmovesError,
  type Progress,
  reachableCells,
  type Result,
  solve,
  type Verdict,
  verify,
} from 'gridmoves';
import { formatJson } from 'gridmoves/formats';
import { renderSvg } from 'gridmoves/render';
import { traceBruteForce, traceDijkstra, traceGreedy } from 'gridmoves/textbook';
import type { Heat } from '../canvas/picture.js';
import type { TraceStep } from '../lessons/slides.js';
import { type Board, cellOf, indexOf } from '../model/board.js';
import { answerOf, firstTickOf, uses } from '../model/kinds.js';
import { gridOf, optionsOf, plainProblemOf, problemOf, puzzleArrayOf } from '../model/problem.js';
import { withXFirst } from '../model/wording.js';
import { packLink } from '../storage/link.js';
import { snippetOf } from '../storage/snippet.js';
import type { Bounds, Report } from './messages.js';
import { readFiles, readLink, readServed } from '../reading/reading.js';

/** A certificate has a number for each cell. On larger boards it is checked, but not kept. */
const MOST_CELLS_WITH_CERTIFICATE = 512 * 512;
/** Enough for brute force on seven rooks. */
const MOST_TRACE_STEPS = 12_000;

/** For each second of planning, which makes a hundred samples of the bounds in all. */
const MILLISECONDS_PER_SAMPLE = 10;

const TRACES = { dijkstra: traceDijkstra, greedy: traceGreedy, 'brute-force': traceBruteForce };

export interface Solution {
  readonly result: Result;
  readonly verdict: Verdict;
  readonly milliseconds: number;
  readonly history: readonly Bounds[];
}

function solveBoard(board: Board, report: (progress: Report) => void): Solution {
  const problem = problemOf(board);
  const began = performance.now();
  const history: Bounds[] = [];
  const onProgress = (progress: Progress): void => {
    const { cost, lowerBound = 0 } = progress;
    const milliseconds = performance.now() - began;
    const isDue =
      milliseconds >=
      (history.at(-1)?.milliseconds ?? -Infinity) + board.seconds * MILLISECONDS_PER_SAMPLE;
    if (cost !== undefined && isDue) history.push({ milliseconds, cost, lowerBound });
    report({ ...progress, history });
  };
  const options = uses(board, 'movers') ? optionsOf(board) : { certificate: true };
  const result = board.brought ?? solve(problem, { ...options, onProgress });
  const milliseconds = performance.now() - began;
  if ('lowerBound' in result && !board.brought)
    history.push({ milliseconds, cost: answerOf(board, result), lowerBound: result.lowerBound });
  const verdict = verify(problem, result);
  if ('certificate' in result && board.width * board.height > MOST_CELLS_WITH_CERTIFICATE) {
    delete result.certificate;
  }
  return { result, verdict, milliseconds, history };
}

function heatOf(board: Board): Heat {
  const { start, startTime, wait, diagonals, size } = board;
  const grid = gridOf(board);
  const reach = uses(board, 'startTime')
    ? arrivalTimes({ grid, start, startTime, wait, diagonals })
    : reachableCells({ grid, start, diagonals, size });
  if (reach.status === 'stopped') throw new GridmovesError('too-large', reach.message);
  const values = new Float64Array(board.width * board.height).map((_, i) =>
    reach.at(cellOf(board, i)),
  );
  const least = firstTickOf(board);
  return { values, least, most: values.reduce((most, value) => Math.max(most, value), least) };
}

/** For each cell, the index of the next on a best path to a goal; -1 if there is none. */
function flowOf(board: Board): Int32Array {
  const { goals, diagonals, size } = board;
  const field = flowField({ grid: gridOf(board), goal: goals, diagonals, size });

  return new Int32Array(board.width * board.height).map((_, i) => {
    const next = field.next(cellOf(board, i));
    return next ? indexOf(board, next) : -1;
  });
}

type Trace = { steps: TraceStep[]; isWhole: boolean };

function traceOf({ board, method }: { board: Board; method: keyof typeof TRACES }): Trace {
  const steps: TraceStep[] = [];
  for (const step of TRACES[method](puzzleArrayOf(board))) {
    if (steps.length === MOST_TRACE_STEPS) return { steps, isWhole: false };
    steps.push({ ...step, sentence: withXFirst(step.sentence) });
  }
  return { steps, isWhole: true };
}

export type Saved = 'problem' | 'result' | 'still' | 'animation';

function fileOf({ what, board, result }: { what: Saved; board: Board; result?: Result }): string {
  if (what === 'problem') return formatJson(plainProblemOf(board));
  if (what === 'result' && result) return formatJson(result);
  return renderSvg(problemOf(board), result, { animate: what === 'animation' });
}

export const JOBS = {
  solve: solveBoard,
  heat: heatOf,
  flow: flowOf,
  trace: traceOf,
  file: fileOf,
  snippet: snippetOf,
  link: (board: Board): Promise<string> => packLink(formatJson(plainProblemOf(board))),
  readFiles,
  readLink,
  readServed,
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
