import { readFileSync } from 'node:fs';
import { GridmovesError, rulingOn, solve, verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { at, codesOf, move, PROVED, routeResult, UNCHECKED, wait } from './plans.js';

const problem = { kind: 'route', grid: { width: 3, height: 1 }, start: at(0, 0), goal: at(2, 0) };
const good = routeResult(problem, [move(1, 0, 2)]);
const withLegs = (...legs) => ({ ...good, tracks: [{ ...good.tracks[0], legs }] });

describe('what throws', () => {
  test.each([
    ['no kind on either', { ...problem, kind: undefined }, {}, 'invalid-input', 'result.kind'],
    ['a bad problem', { ...problem, start: at(5, 0) }, good, 'invalid-input', 'start'],
    ['no result', problem, null, 'invalid-input', 'result'],
    ['a list for a result', problem, [good], 'invalid-input', 'result'],
    ['an unknown key', problem, { ...good, arival: 2 }, 'invalid-input', 'result.arival'],
    ['a newer version', problem, { ...good, version: 2, more: 1 }, 'unsupported', 'result.version'],
  ])('%s', (_name, problem, result, code, path) => {
    expect(errorOf(() => verify(problem, result))).toMatchObject({ code, path });
  });
});

describe('what is a violation', () => {
  test.each([
    ['wrong-kind', { kind: 'path', status: 'solved', cost: 2, waypoints: [] }],
    ['wrong-kind', {}],
    ['malformed-result', { ...good, status: 'done' }],
    ['malformed-result', { ...good, status: 'stopped' }],
    ['malformed-result', { kind: 'route', status: 'impossible', reason: 7 }],
    ['wrong-track-count', { ...good, tracks: undefined }],
    ['wrong-track-count', { ...good, tracks: [] }],
    ['wrong-track-count', { ...good, tracks: [...good.tracks, ...good.tracks] }],
    ['malformed-track', { ...good, tracks: [null] }],
    ['malformed-track', withLegs(move(2, 0))],
    ['malformed-track', withLegs(move(0, 0), move(1, 0, 2))],
    ['malformed-track', withLegs(wait(-1), wait(1), move(1, 0, 2))],
    ['malformed-track', withLegs(move(1, 0, 2, 0.5))],
    ['malformed-track', withLegs({ kind: 'jump', x: 2, y: 0 })],
    ['malformed-track', withLegs(wait(2 ** 53), move(1, 0, 2))],
    ['wrong-figure', { ...good, arrival: 1 }],
  ])('%s (%#)', (code, result) => {
    expect(codesOf(problem, result)).toEqual([code]);
  });

  test('there are at most 100', () => {
    const legs = Array.from({ length: 500 }, () => wait(1));
    expect(codesOf({ ...problem, wait: false }, routeResult(problem, legs))).toHaveLength(100);
  });

  test('text from the result cannot act on a terminal', () => {
    const { message } = verify(problem, { ...good, kind: '\x1b[2J' }).violations[0];
    expect(message).toContain('\\u001b[2J');
  });

  test('the manual explains every code', () => {
    const read = (file) => readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
    const [type] = read('src/model/result-types.ts').match(/type ViolationCode =[^;]+/);
    for (const [, code] of type.matchAll(/'(.+?)'/g))
      expect(read('docs/verify.md')).toContain(`| \`${code}\``);
  });
});

test('a problem without a kind takes that of the result', () => {
  const bare = { ...problem, kind: undefined };
  expect(verify(bare, good)).toEqual(PROVED);
  expect(verify(bare, solve({ ...problem, kind: 'path' }))).toEqual(PROVED);
});

test('a header is allowed, and a stopped result claims nothing', () => {
  expect(verify(problem, { ...good, $schema: 'result.json', version: 1 })).toEqual(PROVED);
  const stopped = { kind: 'route', status: 'stopped', reason: 'max-states', message: '' };
  expect(verify(problem, stopped)).toEqual(UNCHECKED);
});

/** Each copy of `value` in which one part, at any depth, is replaced. */
function* damaged(value, replacement) {
  yield replacement;
  if (typeof value !== 'object') return;
  for (const key of Object.keys(value)) {
    for (const part of damaged(value[key], replacement)) {
      yield Object.assign(structuredClone(value), { [key]: part });
    }
  }
}

function frozen(value) {
  if (typeof value === 'object') Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

test.each([
  problem,
  { ...problem, kind: 'path' },
  { kind: 'peaceful', rooks: [at(0, 0), at(1, 0), at(2, 0)] },
  { kind: 'formation', grid: problem.grid, pieces: [at(0, 0)], targets: [at(2, 0)] },
])('junk anywhere in the result of a $kind is never valid, and never a crash', (problem) => {
  const result = solve(problem, { certificate: true });
  expect(verify(frozen(problem), frozen(result))).toEqual(PROVED);
  for (const junk of [null, NaN, Infinity, 1e300, -0.5, 'x', true, {}, [[]], 5n, Symbol()]) {
    for (const broken of damaged(result, junk)) {
      try {
        const verdict = verify(problem, broken);
        expect(verdict.valid).toBe(false);
        expect(JSON.parse(JSON.stringify(verdict))).toEqual(verdict);
      } catch (error) {
        if (!(error instanceof GridmovesError)) throw error;
      }
    }
  }
});

test('agrees with no sum of costs past 2^53', () => {
  const late = 1e15;
  const rows = Array.from({ length: 11 }, (_, y) => y);
  const problem = {
    grid: { opensAt: rows.map(() => [0, late - 1]) },
    movers: rows.map((y) => ({ start: { x: 0, y }, goal: { x: 1, y } })),
  };
  const legs = [
    { kind: 'wait', ticks: late - 2 },
    { kind: 'move', dx: 1, dy: 0, steps: 1 },
  ];
  const result = {
    kind: 'fleet',
    status: 'solved',
    sumOfCosts: rows.reduce((sum) => sum + (late - 1), 0),
    ticks: late - 1,
    lowerBound: late - 1,
    tracks: problem.movers.map(({ start }) => ({ start, startTime: 0, legs })),
  };
  expect(errorOf(() => verify({ ...problem, minimize: 'ticks' }, result))).toMatchObject({
    code: 'too-large',
    path: 'result.sumOfCosts',
  });
});

test('only a true claim is ruled valid', () => {
  const stopped = { kind: 'route', status: 'stopped', reason: 'time-limit', message: 'Late.' };
  const results = [good, routeResult(problem, [wait(1), move(1, 0, 2)]), withLegs(), stopped];
  const rulings = results.map((result) => rulingOn(verify(problem, result), result));
  expect(rulings).toEqual(['valid', 'refuted', 'invalid', 'stopped']);
});
