/** Runs a planner under the search flags, with a progress bar. */
import { setImmediate } from 'node:timers/promises';
import { startFleet } from '../fleet/plan-fleet.js';
import {
  type FleetOptions,
  type FleetProblem,
  type Problem,
  type Result,
  solve,
} from '../index.js';
import type { SearchFlags } from './commands/flags.js';
import { UsageError } from './errors.js';
import { untilInterrupted } from './interrupt.js';
import { progressBar, withProgress } from './progress.js';
import { note } from './terminal.js';

const FLEET_FLAGS = ['gap', 'seed', 'threads'] as const;
const SLICE_MILLISECONDS = 10;

export async function search(problem: Problem, flags: SearchFlags): Promise<Result> {
  const { certificate, maxStates, timeLimit, gap, seed, threads = 1 } = flags;
  const limits = { certificate, maxStates, timeLimit };
  if (problem.kind !== 'fleet') {
    const flag = FLEET_FLAGS.find((name) => flags[name] !== undefined);
    if (flag)
      throw new UsageError(`--${flag} is for fleets; a ${problem.kind} is always solved exactly`);
    return withProgress((onProgress) => solve(problem, { ...limits, onProgress }));
  }
  const bar = progressBar();
  return untilInterrupted(async (signal) => {
    const options = { ...limits, gap, seed, signal, onProgress: bar.update };
    const planning =
      threads === 1
        ? planInSlices(problem, options)
        : (await import('../async/index.js')).solveAsync(problem, { ...options, threads });
    const result = await planning.finally(bar.stop);
    if (signal.aborted && 'tracks' in result) note('Interrupted. This is the best plan so far.');
    return result;
  });
}

/** With pauses in which Ctrl-C is heard. To start a worker would take longer than a small fleet. */
async function planInSlices(problem: FleetProblem, options: FleetOptions): Promise<Result> {
  const fleet = startFleet(problem, options);
  for (let pausedAt = performance.now(); !fleet.steps.next().done;) {
    if (performance.now() < pausedAt + SLICE_MILLISECONDS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
  return fleet.result();
}
