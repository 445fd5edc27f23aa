/** Runs a planner under the search flags, with a progress bar. */
import { type Problem, type Result, solve } from '../index.js';
import type { SearchFlags } from './commands/flags.js';
import { UsageError } from './errors.js';
import { untilInterrupted } from './interrupt.js';
import { progressBar, withProgress } from './progress.js';
import { note } from './terminal.js';

const FLEET_FLAGS = ['gap', 'seed', 'threads'] as const;

export async function search(problem: Problem, flags: SearchFlags): Promise<Result> {
  const { certificate, maxStates, timeLimit, gap, seed, threads } = flags;
  const limits = { certificate, maxStates, timeLimit };
  if (problem.kind !== 'fleet') {
    const flag = FLEET_FLAGS.find((name) => flags[name] !== undefined);
    if (flag)
      throw new UsageError(`--${flag} is for fleets; a ${problem.kind} is always solved exactly`);
    return withProgress((onProgress) => solve(problem, { ...limits, onProgress }));
  }
  // In a worker, so that this thread is free to hear Ctrl-C.
  const { solveAsync } = await import('../async/index.js');
  const bar = progressBar();
  return untilInterrupted(async (signal) => {
    const options = { ...limits, gap, seed, threads, signal, onProgress: bar.update };
    const result = await solveAsync(problem, options).finally(bar.stop);
    if (signal.aborted && 'tracks' in result) note('Interrupted. This is the best plan so far.');
    return result;
  });
}
