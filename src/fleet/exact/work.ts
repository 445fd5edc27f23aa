/** The exact methods' account of time and memory. Both are counted, so that every run is alike. */
import type { Budget } from '../../search/budget.js';
import { OverBudget } from '../../search/over-budget.js';
import type { TimedPath } from '../../timed/path.js';
import { PROOFS } from '../tuning.js';

/** A search that can be paused, and ends with an answer. */
export type Search<Answer> = Generator<void, Answer, void>;

/** Without paths, the search ended at this bound; it is Infinity if there is no plan. */
export interface Outcome {
  readonly paths?: readonly TimedPath[];
  readonly bound: number;
}

export class Work {
  spent = 0;

  readonly #budget: Budget;
  #turnEnd = PROOFS.statesATurn;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  spend(states: number): void {
    this.spent += states;
    if (!this.#budget.take(states)) throw new OverBudget();
  }

  /** Whether it is time to yield. It says so once a turn. */
  isDue(): boolean {
    if (this.spent < this.#turnEnd) return false;
    this.#turnEnd = this.spent + PROOFS.statesATurn;
    return true;
  }

  /**
   * The answer of whichever search ends first. The second gets `share` times the work of the first,
   * which starts. One that gives up leaves the field to the other.
   */
  *race<Answer>(first: Search<Answer>, second: Search<Answer>, share: number): Search<Answer> {
    for (let lead = 0; ; yield) {
      const [runner, other] = lead > 0 ? [second, first] : [first, second];
      const before = this.spent;
      try {
        const step = runner.next();
        if (step.done) return step.value;
      } catch (error) {
        if (!(error instanceof OverBudget) || this.#budget.ended) throw error;
        return yield* other;
      }
      lead += (this.spent - before) * (runner === first ? share : -1);
    }
  }

  /** The answer, if the search finds it within about so many states. */
  *within<Answer>(states: number, search: Search<Answer>): Search<Answer | undefined> {
    try {
      for (let left = states; left > 0; yield) {
        const before = this.spent;
        const step = search.next();
        if (step.done) return step.value;
        left -= this.spent - before;
      }
    } catch (error) {
      if (!(error instanceof OverBudget) || this.#budget.ended) throw error;
    }
    return undefined;
  }
}
