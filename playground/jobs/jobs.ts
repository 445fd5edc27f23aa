/** Everything but planning that may take long. It runs in a worker, so the page never freezes. */
import {
  arrivalTimes,
  flowField,
  GridmovesError,
  reachableCells,
  type Result,
  type Verdict,
  verify,
} from 'gridmoves';
import { formatJson } from 'gridmoves/formats';
import { renderSvg } from 'gridmoves/render';
import { traceBruteForce, traceDijkstra, traceGreedy } from 'gridmoves/textbook';
import { layOut } from '../../src/formats/json/write.js';
import type { Heat } from '../canvas/picture.js';
import type { TraceStep } from '../lessons/slides.js';
import { type Board, cellOf, indexOf } from '../model/board.js';
import { type CutOff, cutOffIn } from '../model/cut-off.js';
import { firstTickOf, uses } from '../model/kinds.js';
import { gridOf, plainProblemOf, problemOf, puzzleArrayOf } from '../model/problem.js';
import { withXFirst } from '../model/wording.js';
import { packLink } from '../storage/link.js';
import { snippetOf } from '../storage/snippet.js';
import { readFiles, readLink, readServed } from '../reading/reading.js';

/** Enough for brute force on seven rooks. */
const MOST_TRACE_STEPS = 12_000;

const TRACES = { dijkstra: traceDijkstra, greedy: traceGreedy, 'brute-force': traceBruteForce };

export interface Checked {
  readonly verdict: Verdict;
  readonly cutOff?: CutOff;
}

function check({ board, result }: { board: Board; result: Result }): Checked {
  // The planner has just failed to prove such a plan, and a long try here would only hold it back.
  const quick = result.status === 'feasible' && !board.brought;
  return { verdict: verify(problemOf(board), result, { quick }), cutOff: cutOffIn(board, result) };
}

function heatOf(board: Board): Heat {
  const { start, startTime, wait, diagonals, size, turnTicks, facing } = board;
  const grid = gridOf(board);
  const reach = uses(board, 'startTime')
    ? arrivalTimes({ grid, start, startTime, wait, diagonals, turnTicks, facing })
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
  const { goals, diagonals, size, within } = board;
  const field = flowField({ grid: gridOf(board), goal: goals, diagonals, size, within });

  return new Int32Array(board.width * board.height).map((_, i) => {
    const next = field.next(cellOf(board, i));
    return next ? indexOf(board, next) : -1;
  });
}

export type Trace = { steps: TraceStep[]; isWhole: boolean };

function traceOf({ board, method }: { board: Board; method: keyof typeof TRACES }): Trace {
  const steps: TraceStep[] = [];
  for (const step of TRACES[method](puzzleArrayOf(board))) {
    if (steps.length === MOST_TRACE_STEPS) return { steps, isWhole: false };
    steps.push({ ...step, sentence: withXFirst(step.sentence) });
  }
  return { steps, isWhole: true };
}

export type Saved = 'problem' | 'result' | 'still' | 'animation';

/** Not by `formatJson`, which refuses a problem that cannot be solved as it is set. */
const problemFileOf = (board: Board): string => `${layOut(plainProblemOf(board), '')}\n`;

function fileOf({ what, board, result }: { what: Saved; board: Board; result?: Result }): string {
  if (what === 'problem') return problemFileOf(board);
  if (what === 'result' && result) return formatJson(result);
  return renderSvg(problemOf(board), result, { animate: what === 'animation' });
}

export const JOBS = {
  check,
  heat: heatOf,
  flow: flowOf,
  trace: traceOf,
  file: fileOf,
  snippet: snippetOf,
  link: (board: Board): Promise<string> => packLink(problemFileOf(board), board.stations),
  readFiles,
  readLink,
  readServed,
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
