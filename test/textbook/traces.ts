import type { Trace } from 'gridmoves/textbook';
import { expect } from 'vitest';

/** Runs a trace to its end, checking what all traces promise. */
export function runTrace<Step extends { sentence: string }>(trace: Trace<Step>) {
  const steps: Step[] = [];
  const asYielded: Step[] = [];
  let next = trace.next();
  for (; !next.done; next = trace.next()) {
    steps.push(next.value);
    asYielded.push(JSON.parse(JSON.stringify(next.value)));
  }
  expect(steps).toStrictEqual(asYielded);
  expect(steps.filter(({ sentence }) => !/^[A-Z[].{10,200}\.$/.test(sentence))).toEqual([]);
  expect(steps.filter(({ sentence }) => /undefined|NaN|Infinity| [.,]/.test(sentence))).toEqual([]);
  expect(steps.at(-1)).toMatchObject({ answer: next.value });
  return { steps, answer: next.value };
}
