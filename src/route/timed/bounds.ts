/**
 * Repeating rules make a search pay for every period that passes, which is hopeless if the goal is
 * shut in for good or a door opens at tick 10^12. Two simpler worlds settle most such cases. In one
 * the repeating rules are lifted during long quiet spans, so it gives a lower bound, or a proof that there
 * is no way at all. In the other the mover sits those spans out, so its plan is legal. If they agree,
 * that plan is optimal; if not, the full search decides.
 */
import type { IntervalQuery } from '../../timed/interval-query.js';
import { changeTicks, quietSpans } from '../../timed/rules/quiet-spans.js';
import { ALWAYS } from '../../timed/rules/spans.js';

/** A search this short costs less than setting up the simpler worlds. */
const QUICK_STATES = 50_000;
const MARGINS = [2 ** 8, 2 ** 12, 2 ** 16, 2 ** 20];

export interface Question<Answer> {
  /** Undefined if the search went over its budget. */
  readonly ask: (query: IntervalQuery) => Answer | undefined;
  /** Sees an answer that the true one cannot beat, and says whether it is the true one too. */
  readonly isFinal: (lowerBound: Answer) => boolean;
  readonly agree: (lowerBound: Answer, legal: Answer) => boolean;
}

export function answerWithBounds<Answer>(
  question: Question<Answer>,
  full: IntervalQuery,
): Answer | undefined {
  if (full.timetable.period === 1) return question.ask(full);
  return (
    question.ask({ ...full, maxStates: Math.min(full.maxStates, QUICK_STATES) }) ??
    fromBounds(question, full) ??
    (full.maxStates > QUICK_STATES ? question.ask(full) : undefined)
  );
}

function fromBounds<Answer>(
  { ask, isFinal, agree }: Question<Answer>,
  full: IntervalQuery,
): Answer | undefined {
  const { mover, timetable, budget } = full;
  const allowance = budget.states + full.maxStates;
  const askWith = (change: Partial<IntervalQuery>): Answer | undefined =>
    ask({ mover, timetable, budget, maxStates: allowance - budget.states, ...change });

  const withoutRepeats = askWith({ timetable: timetable.relaxed(ALWAYS) });
  if (withoutRepeats === undefined || isFinal(withoutRepeats)) return withoutRepeats;

  const changes = changeTicks(mover.grid, mover.startTime);
  for (const margin of MARGINS) {
    const quiet = quietSpans(changes, margin);
    if (quiet.spans.length === 0) break;
    const lowerBound = askWith({ timetable: timetable.relaxed(quiet) });
    if (lowerBound === undefined || isFinal(lowerBound)) return lowerBound;
    const legal = askWith({ pauses: quiet });
    if (legal === undefined || agree(lowerBound, legal)) return legal;
  }
  return undefined;
}
