/** One run of a batch: a fleet of one size from one scenario, with one seed. */
import { solveAsync } from '../../async/index.js';
import type { Progress, Result } from '../../index.js';
import { hasPlan } from '../../model/kinds/index.js';
import { blamingSource, type MapFlags, mapProblem } from '../actions/map-problem.js';
import { readScenario } from '../actions/scenario-input.js';
import type { SearchFlags } from '../commands/flags.js';
import { describeFailure } from '../errors.js';
import { answerOf, whyStopped } from '../output/summary.js';
import type { Source } from './sources.js';

export type RunFlags = Omit<SearchFlags, 'seed'> & Omit<MapFlags, 'rows'> & { quiet?: boolean };

export interface Run {
  readonly source: Source;
  readonly movers: number | undefined;
  readonly seed: number;
}

export interface Outcome extends Run {
  readonly status: Result['status'] | 'error';
  readonly cost?: number;
  readonly bound?: number;
  readonly milliseconds?: number;
  /** Each better cost, and when it was reached. */
  readonly history: readonly { milliseconds: number; cost: number }[];
  readonly message?: string;
}

/** Never rejects: a failure is an outcome too. */
export async function perform(run: Run, flags: RunFlags, signal: AbortSignal): Promise<Outcome> {
  try {
    return await plan(run, flags, signal);
  } catch (error) {
    return { ...run, status: 'error', history: [], message: describeFailure(error) };
  }
}

async function plan(run: Run, given: RunFlags, signal: AbortSignal): Promise<Outcome> {
  const { source, movers, seed } = run;
  const { map } = source;
  if (!map) throw source.error;
  const flags = { ...given, scenario: source.scenario, rows: movers };
  const scenario = readScenario(flags, map);
  const problem = mapProblem('fleet', map, flags, scenario);

  const history: { milliseconds: number; cost: number }[] = [];
  const began = performance.now();
  const onProgress = ({ cost = Infinity }: Partial<Progress>): void => {
    if (cost < (history.at(-1)?.cost ?? Infinity))
      history.push({ milliseconds: performance.now() - began, cost });
  };
  // Progress is reported by work done, which on a slow machine would leave few points.
  const onPlan = (plan: Result): void => onProgress({ cost: answerOf(problem, plan) });
  const { timeLimit, maxStates, gap, threads } = flags;
  const options = { timeLimit, maxStates, gap, threads, seed, signal, onProgress, onPlan };
  const result = await blamingSource(map, flags, scenario, () => solveAsync(problem, options));
  const cost = hasPlan(result) ? answerOf(problem, result) : undefined;
  onProgress({ cost });
  return {
    ...run,
    status: result.status,
    cost,
    bound: 'lowerBound' in result ? result.lowerBound : undefined,
    milliseconds: performance.now() - began,
    history,
    message: signal.aborted ? 'Cut short by Ctrl-C.' : hasPlan(result) ? '' : whyStopped(result),
  };
}

/** Starts the workers, so that no run's time includes that. */
export async function warmUp(jobs: number, threads?: number): Promise<void> {
  const problem = { kind: 'fleet', grid: { width: 1, height: 1 }, movers: [] } as const;
  await Promise.all(Array.from({ length: jobs }, () => solveAsync(problem, { threads })));
}
