import { outOfStates } from '../model/outcomes.js';
import type { FormationProblem, PlanOptions } from '../model/problem-types.js';
import { readOptions } from '../model/read-options.js';
import { readFormationProblem } from '../model/read-problems.js';
import type { FormationResult } from '../model/result-types.js';
import { planFewestMoves } from './fewest-moves.js';
import { planFewestTicks } from './fewest-ticks.js';
import { Meter, OutOfStates } from './meter.js';
import { findShortage } from './regions.js';
import { keepSpecimens } from './specimens.js';
import { taskOf } from './task.js';

/**
 * Moves interchangeable pieces onto targets without collisions, in the fewest moves or the fewest
 * ticks. With unequal counts, min(pieces, targets) targets end up occupied.
 */
export function planFormation(problem: FormationProblem, options?: PlanOptions): FormationResult {
  const checked = readFormationProblem(problem);
  const settings = readOptions(options);
  const task = taskOf(checked);
  const shortage = findShortage(task);
  if (shortage) return shortage;
  keepSpecimens();
  const meter = new Meter(settings);
  try {
    return checked.minimize === 'moves'
      ? planFewestMoves(checked, task, meter, settings.certificate)
      : planFewestTicks(checked, task, meter);
  } catch (error) {
    if (error instanceof OutOfStates) return outOfStates('formation', meter.maxStates);
    throw error;
  }
}
