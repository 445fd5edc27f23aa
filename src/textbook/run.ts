/** Each method is written once, as a generator of events. These are the two ways to run one. */
import type { Trace, WithSentence } from './steps.js';

export function answerOf(events: Trace<unknown>): number {
  let next = events.next();
  while (!next.done) next = events.next();
  return next.value;
}

export function* narrated<Event extends object>(
  events: Trace<Event>,
  describe: (event: Event) => string,
): Trace<WithSentence<Event>> {
  let next = events.next();
  for (; !next.done; next = events.next()) {
    yield Object.assign(next.value, { sentence: describe(next.value) });
  }
  return next.value;
}
