/** The budget as the formation planner uses it: going over it unwinds the planner at any depth. */
import type { Budget } from '../search/budget.js';
import { OverBudget } from '../search/over-budget.js';

const STEPS_PER_REPORT = 2 ** 16;

/** Declares how many states are held at once, and looks at the clock. */
export function hold(budget: Budget, states = 0): void {
  if (!budget.hold(states)) throw new OverBudget();
}

export function report(budget: Budget, phase: string, done: number, total: number): void {
  hold(budget);
  budget.report({ phase, done, total });
}

/** Opens a phase. Call the result with each piece's steps, and it reports now and then. */
export function paced(budget: Budget, phase: string, total: number): (steps: number) => void {
  let [done, unreported] = [0, 0];
  report(budget, phase, 0, total);
  return (steps) => {
    unreported += steps + 1;
    if (++done < total && unreported < STEPS_PER_REPORT) return;
    unreported = 0;
    report(budget, phase, done, total);
  };
}
