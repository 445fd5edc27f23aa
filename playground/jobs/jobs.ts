/** Everything that may take long. It runs in a worker, so the page never freezes. */
import {
  arrivalTimes,
  GridmovesError,
  type PlanOptions,
  type Problem,
  reachableCells,
  type Result,
  solve,
  type Verdict,
  verify,
} from 'gridmoves';
import { formatJson } from 'gridmoves/formats';
import { createTimeline, renderSvg } from 'gridmoves/render';
import { traceBruteForce, traceDijkstra, traceGreedy } from 'gridmoves/textbook';
import type { Heat } from '../board/picture.js';
import { packLink } from '../keeping/link.js';
import { snippetOf } from '../keeping/snippet.js';
import type { Method } from '../lessons/methods.js';
import type { TraceStep } from '../lessons/slides.js';
import { motionOf } from '../scene/motion.js';
import { gridOf, plainProblemOf, problemOf, puzzleArrayOf } from '../scene/problem.js';
import { cellOf, firstTickOf, type Scene } from '../scene/scene.js';
import { type Skip, type Span, tracksOf } from '../scene/timeline.js';
import { readFiles, readLink, readServed } from './reading.js';

/** A certificate has a number for each cell. On larger boards it is checked, but not kept. */
const MOST_CELLS_WITH_CERTIFICATE = 512 * 512;
/** Enough for brute force on seven rooks. */
const MOST_TRACE_STEPS = 12_000;

const TRACES = { dijkstra: traceDijkstra, greedy: traceGreedy, 'brute-force': traceBruteForce };

export interface Solution {
  readonly result: Result;
  readonly verdict: Verdict;
  readonly milliseconds: number;
  readonly span: Span;
}

function solveScene(scene: Scene, onProgress: PlanOptions['onProgress']): Solution {
  const problem = problemOf(scene);
  const began = performance.now();
  const result = scene.brought ?? solve(problem, { certificate: true, onProgress });
  const milliseconds = performance.now() - began;
  const verdict = verify(problem, result);
  if ('certificate' in result && scene.width * scene.height > MOST_CELLS_WITH_CERTIFICATE) {
    delete result.certificate;
  }
  return { result, verdict, milliseconds, span: spanOf(problem, result, verdict) };
}

/** Playback shortens the same stretches as the library's pictures do. */
function spanOf(problem: Problem, result: Result, { valid }: Verdict): Span {
  if (!valid) {
    // A faulty plan may be of any length, so it is not gone through tick by tick.
    const first = problem.kind === 'route' ? (problem.startTime ?? 0) : 0;
    const ends = tracksOf(result).map((track) => motionOf(track).endTime);
    return { first, last: ends.reduce((last, end) => Math.max(last, end), first), skips: [] };
  }
  const moments = createTimeline(problem, result);
  const skips: Skip[] = [];
  for (let i = 0; i < moments.length; i++) {
    const { tick, skipped } = moments.at(i);
    if (skipped > 0) skips.push({ from: tick - skipped, ticks: skipped });
  }
  return { first: moments.at(0).tick, last: moments.at(moments.length - 1).tick, skips };
}

function heatOf(scene: Scene): Heat {
  const { start, startTime, wait, diagonals } = scene;
  const grid = gridOf(scene);
  const reach =
    scene.kind === 'route'
      ? arrivalTimes({ grid, start, startTime, wait, diagonals })
      : reachableCells({ grid, start, diagonals });
  if (reach.status === 'stopped') throw new GridmovesError('too-large', reach.message);
  const values = new Float64Array(scene.width * scene.height).map((_, i) =>
    reach.at(cellOf(scene, i)),
  );
  const least = firstTickOf(scene);
  return { values, least, most: values.reduce((most, value) => Math.max(most, value), least) };
}

function traceOf({ scene, method }: { scene: Scene; method: Method }): {
  steps: TraceStep[];
  isWhole: boolean;
} {
  const steps: TraceStep[] = [];
  for (const step of TRACES[method](puzzleArrayOf(scene))) {
    if (steps.length === MOST_TRACE_STEPS) return { steps, isWhole: false };
    steps.push(step);
  }
  return { steps, isWhole: true };
}

export type Saved = 'problem' | 'result' | 'still' | 'animation';

function fileOf({ what, scene, result }: { what: Saved; scene: Scene; result?: Result }): string {
  if (what === 'problem') return formatJson(plainProblemOf(scene));
  if (what === 'result' && result) return formatJson(result);
  return renderSvg(problemOf(scene), result, { animate: what === 'animation' });
}

export const JOBS = {
  solve: solveScene,
  heat: heatOf,
  trace: traceOf,
  file: fileOf,
  snippet: snippetOf,
  link: (scene: Scene): Promise<string> => packLink(formatJson(plainProblemOf(scene))),
  readFiles,
  readLink,
  readServed,
};
