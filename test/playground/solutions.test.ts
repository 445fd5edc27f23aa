/** What the page does to a solution before it runs it. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { instrumented } from '../../playground/editor/instrument.js';
import { MemoryGuard } from '../../playground/editor/memory-guard.js';
import { GUARD } from '../../playground/editor/messages.js';
import { IS_THOROUGH } from '../support/random.js';

/** The line at which the guard ended it, or what it returned. */
function run(script: string, call = 'f()') {
  let line: number | undefined;
  const guard = new MemoryGuard((at) => (line = at));
  // The page's guard never returns from an excess. This one ends the script at its next call.
  const isDue = (site: number, at: number) => {
    if (line) throw new RangeError();
    return guard.isDue(site, at);
  };
  const evaluate = new Function(GUARD, `${instrumented(script, 'a.js')}\n;return ${call}`);
  try {
    const [weigh, expect] = [guard.weigh.bind(guard), guard.expect.bind(guard)];
    const returned = evaluate({ isDue, weigh, expect });
    return line ? `line ${line}` : returned;
  } catch (error) {
    if (!line) throw error;
    return `line ${line}`;
  }
}

test.each([
  ['let a;\nlet a;', 2],
  ['function f() {\n  const a;\n}', 2],
  ['\n\nbreak;', 3],
  ['function f() {\n  1 = 2;\n}', 2],
  ['function f() {\n  return /(/;\n}', 2],
])('a syntax error has its line: %j', (script, line) =>
  expect(() => instrumented(script, 'a.js')).toThrow(`a.js:${line}:`),
);

test('a script does what it did, on the lines that it had', () => {
  const script = `function f() { 'use strict'
    let sum = 0
    rows: for (const a of [1, 2, 3]) for (let b in [0, 0]) if (a === 2) continue rows; else sum += a
    do sum++; while (sum < 10)
    while (sum < 12) sum++
    class A { constructor() { this.n = sum } }
    class B extends A { constructor() { super() } }
    return [new B().n, this] }`;
  expect(run(script)).toEqual([12, undefined]);
  expect(instrumented(script, 'a.js').split('\n')).toHaveLength(8);
});

test.each([
  ['Array(4e7)', 'line 2'],
  ['new Float64Array(4e7)', 'line 2'],
  ['new Uint8Array(4e7).length', 4e7],
  ['new Array((1, 2)).length', 2],
  ['Array(4e7, 1).length + Array(...[4e7, 1]).length + Array("4e7").length', 5],
  ['new Int8Array(Array(Array(3).length))[2]', 0],
])('an array is weighed before it is made: %s', (call, outcome) =>
  expect(run(`function f() {\nreturn ${call} }`)).toBe(outcome),
);

test('a right solution is not taken for a glutton on the largest case', () => {
  const source = readFileSync(
    new URL('../../examples/solutions/peaceful.js', import.meta.url),
    'utf8',
  );
  const churn =
    'const grid = Array.from({ length: 300 }, () => Array(300).fill(0)); const queue = [];';
  const script = `${source}\n${churn} for (let i = 0; i < 3e6; i++) queue[i % 1e5] = { grid, cell: [i, i] };`;
  expect(run(script, 'minMoves([[0, 0], [0, 1]])')).toBe(1);
});

test.each(
  [
    ['const all = []; for (;;) all.push(Array(1e6).fill(0));', true],
    ['const all = []; for (;;) all.push(new Float64Array(1e6));', true],
    ['let list = null; while (true) list = { list, row: Array(99).fill(0) };', IS_THOROUGH],
    [
      'const all = new Map(); const add = (i) => all.set(i, Array(999).fill(0)); for (let i = 0; ; i++) add(i);',
      IS_THOROUGH,
    ],
  ].filter(([, isRun]) => isRun),
)('a loop that keeps allocating is ended: %s', (body) =>
  expect(run(`function f() {\n${body} }`)).toBe('line 2'),
);
