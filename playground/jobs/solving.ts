/** A board's answer: planned by `solveAsync`, and then checked in a worker of the page's own. */
import type { FleetProblem, Progress, Result } from 'gridmoves';
import { solveAsync } from 'gridmoves/async';
import type { Board } from '../model/board.js';
import { answerOf, uses } from '../model/kinds.js';
import { fingerprintOf, problemOf } from '../model/problem.js';
import { keepSearch, recallSearch, type Search } from '../storage/searches.js';
import type { Checked } from './jobs.js';
import { type Bounds, outcomeOf, type Report } from './messages.js';
import { inWorker, Query } from './query.js';

/** A certificate has a number for each cell. On larger boards it is checked, but not kept. */
const MOST_CELLS_WITH_CERTIFICATE = 512 * 512;
const SAMPLES_OF_BOUNDS = 100;
/** A search that is shorter is not worth keeping, and would push out those that are. */
const MILLISECONDS_BETWEEN_KEEPING = 500;

interface Found {
  readonly result: Result;
  readonly milliseconds: number;
  readonly history: readonly Bounds[];
}

export type Solution = Found & Checked;
export type Solver = Query<Board, Solution>;
type Listener = (progress: Report) => void;

export function createSolver(): Solver {
  const check = inWorker('check');
  return new Query<Board, Solution>(async (board, signal, report) => {
    const { output: found, failure } = await outcomeOf(() => find(board, signal, report));
    if (failure) return { failure };
    if (signal.aborted) return { failure: { message: 'Cancelled.' } };
    const { result } = found;
    const checked = await check({ board, result }, signal);
    if ('certificate' in result && board.width * board.height > MOST_CELLS_WITH_CERTIFICATE)
      delete result.certificate;
    return checked.failure ? checked : { output: { ...found, ...checked.output } };
  });
}

async function find(board: Board, signal: AbortSignal, onProgress: Listener): Promise<Found> {
  if (board.brought) return { result: board.brought, milliseconds: 0, history: [] };
  if (uses(board, 'movers')) return searchOn(board, signal, onProgress);
  const began = performance.now();
  const result = await solveAsync(problemOf(board), { certificate: true, signal, onProgress });
  return { result, milliseconds: performance.now() - began, history: [] };
}

/** Goes on from where an earlier search of the same fleet was left, for the time that remains. */
async function searchOn(board: Board, signal: AbortSignal, report: Listener): Promise<Found> {
  const [key, allowed] = [fingerprintOf(board), 1000 * board.seconds];
  const earlier = await recallSearch(key);
  if (earlier && (earlier.result.status === 'solved' || earlier.milliseconds >= allowed))
    return earlier;

  const spent = earlier?.milliseconds ?? 0;
  const began = performance.now() - spent;
  const history = [...(earlier?.history ?? [])];
  let [best, keptAt] = [earlier?.result, spent];
  const soFar = (result: Search['result']): Search => ({
    result,
    milliseconds: performance.now() - began,
    history,
  });
  /** Of the plan in hand, not of a better one that is still in the worker: only this one can be kept. */
  const sample = (plan: Search['result'], bound = 0): void => {
    const lowerBound = Math.max(bound, plan.lowerBound, history.at(-1)?.lowerBound ?? 0);
    history.push({
      milliseconds: performance.now() - began,
      cost: answerOf(board, plan),
      lowerBound,
    });
  };
  const onProgress = (progress: Progress): void => {
    const milliseconds = performance.now() - began;
    const sampledAt = history.at(-1)?.milliseconds ?? -Infinity;
    if (best && milliseconds >= sampledAt + allowed / SAMPLES_OF_BOUNDS)
      sample(best, progress.lowerBound);
    if (best && milliseconds >= keptAt + MILLISECONDS_BETWEEN_KEEPING) {
      keptAt = milliseconds;
      void keepSearch(key, soFar(best));
    }
    report({ ...progress, history });
  };
  if (earlier) report({ phase: 'Going on', done: 0, history });
  const result = await solveAsync(problemOf(board) as FleetProblem & { kind: 'fleet' }, {
    timeLimit: allowed - spent,
    from: best,
    signal,
    onProgress,
    onPlan(plan) {
      best = plan;
      if (history.length === 0) sample(plan);
    },
  });
  const milliseconds = performance.now() - began;
  if (!('tracks' in result)) return { result, milliseconds, history };
  sample(result);
  if (milliseconds >= MILLISECONDS_BETWEEN_KEEPING) void keepSearch(key, soFar(result));
  return soFar(result);
}
