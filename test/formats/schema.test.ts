import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { GridmovesError, solve } from 'gridmoves';
import { parseProblem, parseResult } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { fixture, FIXTURES } from './support.js';

const ODD_VALUES = [
  undefined,
  null,
  true,
  false,
  'x',
  'stay',
  -1,
  0,
  1,
  2,
  1.5,
  1e16,
  [],
  [[]],
  {},
];

/** Faults that lie between several values, which a schema cannot see. */
const BEYOND_A_SCHEMA =
  /off the grid|is a wall|already taken|wide and|first row has|jumps|before it begins|cost above 0|a cost is a whole|needs waiting|sticks out|a step of|1 or more, found 0/;

const grid = { width: 3, height: 3 };
const trip = { start: { x: 0, y: 0 }, goal: { x: 1, y: 1 }, facing: 'south', name: 'cart' };
const TURNING = [
  { kind: 'path', grid, ...trip, turnCost: 0.5, size: 2 },
  { kind: 'route', grid, ...trip, turnTicks: 2 },
  { kind: 'fleet', grid, movers: [{ ...trip, pace: 2 }], turnTicks: 1, following: false },
];

/** The value, once with each change of one of its parts, and with each object given one more key. */
function* mutations(value: unknown): Generator<unknown> {
  yield* ODD_VALUES;
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield { ...value, extra: 1 };
  for (const [key, part] of Object.entries(value)) {
    for (const changed of mutations(part))
      yield Array.isArray(value) ? value.with(Number(key), changed) : { ...value, [key]: changed };
  }
}

function faultOf(read: () => unknown) {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof GridmovesError) return error;
    throw error;
  }
}

const schemaOf = (role: string) =>
  new Ajv({ strictTypes: false }).compile(
    JSON.parse(readFileSync(new URL(`../../schema/${role}.json`, import.meta.url), 'utf8')),
  );

describe.each([
  ['problem', parseProblem],
  ['result', parseResult],
] as const)('the %s schema', (role, parse) => {
  const fits = schemaOf(role);

  const files = [
    ...FIXTURES.map((name) => [name, fixture(name, role)]),
    ...TURNING.map((problem) => [
      `turning ${problem.kind}`,
      JSON.stringify(role === 'problem' ? problem : solve(problem)),
    ]),
  ];

  test.each(files)('agrees with the reader on every small change to the %s file', (_, file) => {
    const original = parse(file);
    expect(fits(original)).toBe(true);
    for (const changed of mutations(original)) {
      const text = JSON.stringify(changed ?? null);
      if (!text.startsWith('{')) continue;
      const fault = faultOf(() => parse(text));
      if (!fits(JSON.parse(text))) expect(fault, text).toBeDefined();
      else if (fault)
        expect(fault.detail, text).toMatch(role === 'problem' ? BEYOND_A_SCHEMA : /first row has/);
    }
  });
});

test("the planners' results fit the schema and the reader", () => {
  const fits = schemaOf('result');
  const statuses = new Set();
  for (const name of FIXTURES) {
    for (const options of [{ certificate: true }, { maxStates: 1 }]) {
      const result = solve(parseProblem(fixture(name, 'problem')), options);
      expect(fits(result), name).toBe(true);
      expect(parseResult(JSON.stringify(result))).toEqual(result);
      statuses.add(result.status);
    }
  }
  expect(statuses).toEqual(new Set(['solved', 'impossible', 'stopped']));
});
