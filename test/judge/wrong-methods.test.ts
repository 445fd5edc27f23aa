import { describe, expect, test } from 'vitest';
import { casesOf, DEFAULT_CASES, seeded } from '../../src/judge/cases.js';
import { PUZZLES } from '../../src/judge/judge.js';
import { search, WRONG_MOVES, WRONG_TIMES } from './wrong-methods.js';

describe.each([
  ['min-time', WRONG_TIMES],
  ['peaceful', WRONG_MOVES],
])('%s', (name, methods) => {
  const puzzle = PUZZLES[name];
  const random = seeded(1);
  const ordinary = [
    ...puzzle.edgeCases,
    ...Array.from({ length: 20 }, () => puzzle.randomCase(random, 0)),
  ];

  test('every seed runs all the fixed cases', () => {
    for (const seed of [1, 999_999]) {
      const cases = casesOf(puzzle, DEFAULT_CASES, seed);
      for (const fixed of puzzle.edgeCases) expect(cases.next().value).toBe(fixed);
    }
  });

  test.each(Object.entries(methods))('a fixed case fails the method: %s', (_, method) => {
    expect(puzzle.edgeCases.some((input) => method(input) !== puzzle.answer(input))).toBe(true);
    // One that is never right would be caught by any case, and show nothing.
    expect(ordinary.some((input) => method(input) === puzzle.answer(input))).toBe(true);
  });
});

test('the search that the wrong ones are made from is right', () => {
  const { edgeCases, answer } = PUZZLES['min-time'];
  expect(edgeCases.map(search())).toEqual(edgeCases.map((grid) => answer(grid)));
});
