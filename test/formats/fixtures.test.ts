/** Files of version 1, which every release must open. They are never edited or written anew. */
import { solve, verify } from 'gridmoves';
import { formatJson, parseProblem, parseResult } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { fixture } from './fixtures.js';

test.each([
  ['route', { status: 'solved', arrival: 11 }],
  ['puzzle', { status: 'solved', arrival: 9 }],
  ['peaceful', { status: 'solved', moves: 3 }],
  ['formation', { status: 'solved', moves: 8 }],
  ['path', { status: 'solved', cost: 4.5 }],
  ['impossible', { status: 'impossible', closest: { cost: 1 } }],
])('the %s files still open, and mean the same', (name, answer) => {
  const problem = parseProblem(fixture(name, 'problem'));
  const result = parseResult(fixture(name, 'result'));
  expect(result).toMatchObject(answer);
  expect(solve(problem)).toMatchObject(answer);
  expect(verify(problem, result)).toMatchObject({ valid: true, violations: [] });
  expect(parseResult(formatJson(result))).toEqual(result);
  expect(solve(parseProblem(formatJson(problem)))).toEqual(solve(problem));
});
