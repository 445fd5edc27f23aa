import { createGrid, positionAt, solve, type SolvedRoute, verify } from 'gridmoves';
import {
  formatJson,
  formatMapfPlan,
  parseGrid,
  parseInput,
  parseProblem,
  parseResult,
} from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { expectRefusal, fixture, SAVED_AS } from './support.js';

const path = (grid: string, more = '') =>
  `{"kind": "path",\n"grid": ${grid},\n"start": {"x": 0, "y": 0}, "goal": {"x": 1, "y": 0}${more}}`;
const OPEN = '{"width": 2, "height": 1}';

describe('a problem file', () => {
  test.each(Object.entries(SAVED_AS))('is read from %s', (_, save) => {
    const text = fixture('route', 'problem');
    expect(parseProblem(save(text))).toEqual(JSON.parse(text));
  });

  test('may have comments, trailing commas and no-break spaces, but text stays as it is', () => {
    const text = `// é "\n${path(OPEN, ',\u00a0"$schema": "a//b,]/*\\"", /* [ */ // {\n')}`;
    expect(parseProblem(text)).toEqual({ ...JSON.parse(path(OPEN)), $schema: 'a//b,]/*"' });
  });

  test('takes the kind from the options only when it has none', () => {
    expect(parseProblem(path(OPEN), { kind: 'route' }).kind).toBe('path');
    expect(parseProblem(path(OPEN).replace('"kind": "path",', ''), { kind: 'route' }).kind).toBe(
      'route',
    );
  });

  test('gives its grid in the plain form', () => {
    const text = path('{"walls": [[0, 0], [true, 0]], "costs": [[1, 1], [0, 1]]}');
    expect(parseGrid(text)).toEqual({ width: 2, height: 2, walls: ['..', '#.'] });
    const timed = fixture('route', 'problem');
    expect(parseInput(timed).grid).toEqual(createGrid(JSON.parse(timed).grid).toJSON());
  });

  test('keeps numbers that only look too long', () => {
    const { costs } = parseGrid(
      '{"costs": [[0.30000000000000004, 1e+30, 2.000000000000000000e0]]}',
    );
    expect(costs).toEqual([[0.1 + 0.2, 1e30, 2]]);
  });

  test.each([
    [path(OPEN, ',\n  "diagonal": "always"'), '4:3', 'did you mean "diagonals"'],
    [path(OPEN, ',\n  "diagonals": "alway"'), '4:16', 'did you mean "always"'],
    [path(OPEN, ',\n"version": 2, "teleports": []'), '4:12', 'newer than this release'],
    [path(OPEN, ',\n"start": {"x": 1, "y": 0}'), '4:1', '"start" appears twice'],
    [path('{"width": 2, "height": 1, "w\\u0069dth": 3}'), '2:35', '"width" appears twice'],
    [path(OPEN, ',\n"__proto__": {}'), '4:1', 'unknown key'],
    [path(OPEN, ',\n"within": 9007199254740993'), '4:11', 'cannot be held exactly'],
    [path('{"costs": [[1,1.00000000000000001]]}'), '2:23', 'cannot be held exactly'],
    [path('{"costs": [[1,1e999]]}'), '2:23', 'cannot be held exactly'],
    [path('{"walls": [[0,1e-999]]}'), '2:23', 'cannot be held exactly'],
    [path('{"walls": ["..", /* a */ ".x"]}'), '2:36', 'grid.walls[1][1]'],
    [path('{"costs": [[1, 1], [1, -2],]}'), '2:32', 'grid.costs[1][1]'],
    [path('{"width": 2}'), '2:9', 'grid.height'],
    [path('{"walls": ["#."]}'), '3:10', 'is a wall'],
    [path('{"opensAt": [[0, 5]]}'), '2:21', 'planRoute'],
    [path(OPEN).slice(0, -1), '3:52', 'the end of the input'],
    [`${path(OPEN)}\n{}`, '4:1', 'expected the end of the input'],
    ["{'kind': 'path'}", '1:2', 'double quotes'],
    ['{kind: "path"}', '1:2', 'double quotes'],
    ['{"kind": "path" "grid": 1}', '1:17', 'expected ","'],
    ['{"kind": "path\n}', '1:10', 'not closed'],
    ['{"kind": /* "path"}', '1:10', 'never closed'],
    ['{"rooks": [,], "kind": "peaceful"}', '1:12', 'expected a value'],
    ['{"walls": [".."]}', '1:1', 'found a grid'],
    [fixture('path', 'result'), '1:1', 'found a path result'],
  ])('%j is refused at %s', (text, place, words) => {
    const error = expectRefusal(() => parseProblem(text, { file: 'p.json' }), place, words);
    expect(error.file).toBe('p.json');
  });
});

describe('formatJson', () => {
  test('writes a row or a cell on each line, whatever form they had in code', () => {
    const tile = { x: 1, y: 0, sprite: {} };
    const grid = { width: 2, opensAt: Int32Array.of(0, 5, 2, 3) };
    const problem = { kind: 'route', grid, start: tile, goal: [tile], wait: undefined } as const;
    expect(formatJson(problem)).toBe(`{
  "kind": "route",
  "grid": {
    "width": 2,
    "height": 2,
    "opensAt": [
      [0, 5],
      [2, 3]
    ]
  },
  "start": { "x": 1, "y": 0 },
  "goal": [
    { "x": 1, "y": 0 }
  ]
}
`);
  });

  test('writes grids that read back equal', () => {
    const grid = createGrid(JSON.parse(fixture('route', 'problem')).grid);
    expect(parseGrid(formatJson(grid))).toEqual(grid.toJSON());
    expect(formatJson(grid.toJSON())).toBe(formatJson(grid));
  });

  test('refuses what could not be read back', () => {
    expect(errorOf(() => formatJson({ costs: [[NaN]] })).path).toBe('costs[0][0]');
    expect(errorOf(() => formatJson(null as never)).code).toBe('invalid-input');
  });
});

describe('formatMapfPlan', () => {
  const route = parseResult(fixture('route', 'result')) as SolvedRoute;

  test('writes one line a tick', () => {
    expect([...formatMapfPlan(parseResult(fixture('peaceful', 'result')))]).toEqual([
      '0:(0,0),(0,1),(1,1),',
      '1:(0,0),(1,1),(1,2),',
      '2:(0,0),(1,1),(2,2),',
    ]);
  });

  test.each(['route', 'puzzle', 'formation'])('agrees with positionAt on the %s plan', (name) => {
    const result = parseResult(fixture(name, 'result')) as SolvedRoute & { ticks?: number };
    const expected = Array.from({ length: (result.ticks ?? result.arrival) + 1 }, (_, tick) => {
      const cells = result.tracks.map((track) => positionAt(track, tick));
      return `${tick}:${cells.map(({ x, y }) => `(${x},${y}),`).join('')}`;
    });
    expect([...formatMapfPlan(result)]).toEqual(expected);
  });

  test('refuses at once what it cannot write', () => {
    const endless = { ...route.tracks[0], startTime: 1e12 };
    expect(errorOf(() => formatMapfPlan({ ...route, tracks: [endless] })).code).toBe('too-large');
    for (const name of ['path', 'impossible'])
      expect(errorOf(() => formatMapfPlan(parseResult(fixture(name, 'result')))).code).toBe(
        'unsupported',
      );
  });
});

test('a number that loses digits is found wherever it stands in a row', () => {
  const random = seeded(8);
  for (let round = 0; round < rounds(500); round++) {
    const length = random.between(1, 30);
    const row = Array.from({ length }, () => random.between(1, 10 ** random.between(0, 8)));
    const fileOf = (numerals: unknown[]) =>
      `{"opensAt": [[${numerals.join(random.pick([',', ', ', ' ,', ',/**/']))}${random.pick(['', ',', ', '])}]]}`;
    expect(parseGrid(fileOf(row)).opensAt).toEqual([row]);
    const inexact = random.pick(['9007199254740993', '12e-999', '1.00000000000000001']);
    const text = fileOf(row.map(String).with(random.between(0, length - 1), inexact));
    expect(errorOf(() => parseGrid(text))).toMatchObject({
      column: text.indexOf(inexact) + 1,
      detail: expect.stringContaining('cannot be held exactly'),
    });
  }
});

describe('a fault deep in a long file', () => {
  const item = '{"": [1, "],\\"{"], "b": {"c": [[], 2]}},\n';
  const refusal = (before: string, fault: string, after: string) => {
    const { line, column, detail } = errorOf(() => parseGrid(`${before}\n${fault}${after}`));
    return { line: line - before.split('\n').length, column, detail };
  };

  test.each([
    '[1 2],',
    '[,1],',
    '{"a": 1, 2},',
    '{"a": [1}, 2],',
    '[oops],',
    '["open],',
    '{"a": 1, "a": 2},',
    '[1e999],',
    '/* a, b */ [1,], 3 4,',
    '/* open,',
    '0]}, 3,',
  ])('%s is told as in a short one', (fault) => {
    for (const head of ['{"a": [', '// Note, [\n{"a": [']) {
      const short = refusal(head, fault, '\n0]}');
      expect(short.line).toBe(1);
      expect(refusal(head + item.repeat(600), fault, `\n${item.repeat(200)}0]}`)).toEqual(short);
    }
  });

  test('is no comment or trailing comma', () => {
    const rows = '[1, 2],\n'.repeat(20_000);
    const { costs } = parseGrid(`{"costs": [${rows}/* ], */ [3, 4,], ${rows}]}`);
    expect([costs.length, costs[20_000]]).toEqual([40_001, [3, 4]]);
  });
});

// Files of version 1, which every release must open.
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

test('a problem is written with any iterable for a list, and a vector for a cell', () => {
  const vector = (x: number, y: number) => ({ x, y, [Symbol.iterator]: () => [x, y].values() });
  const grid = { width: 2, height: 1 };
  const mover = { start: { x: 0, y: 0 }, goal: { x: 1, y: 0 } };
  expect(formatJson({ kind: 'path', grid, start: vector(0, 0), goal: vector(1, 0) })).toBe(
    formatJson({ kind: 'path', grid, ...mover }),
  );
  expect(formatJson({ kind: 'fleet', grid, movers: new Set([mover]) })).toBe(
    formatJson({ kind: 'fleet', grid, movers: [mover] }),
  );
});
