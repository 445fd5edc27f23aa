import { deflateSync, gzipSync } from 'node:zlib';
import { createGrid, GridmovesError, LIMITS, minimumTimeProblem, peacefulProblem } from 'gridmoves';
import * as formats from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { type Random, rounds, seeded } from '../support/random.js';
import { fixture, FIXTURES, utf8 } from './support.js';
import { encoded, ENCODINGS, jsonMap, tileLayer, tmxLayer, tmxMap } from './tiled-writers.js';
import { CLEAR_WRITERS, GRID_WRITERS, TABLE_WRITERS } from './writers.js';

const { parseGrid, parseInput, parseRooks, parseTimeGrid } = formats;

describe('damaged files', () => {
  const rows = [
    [0, 2],
    [1, 1],
    [2, 0],
  ];
  const ids = [1, 2, 3, 0];
  const samples = [
    ...Object.values({ ...CLEAR_WRITERS, ...TABLE_WRITERS, ...GRID_WRITERS }).map((write) =>
      write(rows),
    ),
    ...FIXTURES.flatMap((name) => [fixture(name, 'problem'), fixture(name, 'result')]),
    ...ENCODINGS.map((form) => tmxMap(2, 2, tmxLayer(ids, form))),
    ...ENCODINGS.map((form) => jsonMap(2, 2, [tileLayer('ground', ids, encoded(ids, form))])),
    tmxMap(
      2,
      2,
      tmxLayer(ids, 'csv', (tiles) => `<chunk x="0" y="0" width="2" height="2">${tiles}</chunk>`),
      'infinite="1"',
    ),
    tmxMap(
      2,
      2,
      '<objectgroup name="ground"><object gid="2" y="16" width="16" height="16"/></objectgroup>',
    ),
    'S.#\n.#G',
    'grid = """\n.#\n..\n"""',
    '0:(0,0),(1,0),\n1:(0,1),(1,0),',
    'Agent 0: (0,0)->(0,1)->',
    'map:\n  dimensions: [2, 2]\n  obstacles: [[1, 0]]\nagents:\n- {start: [0, 0], goal: [1, 1]}',
    'schedule:\n  agent0:\n  - {x: 0, y: 0, t: 0}\n  - {x: 1, y: 0, t: 2}',
    '{"levels": [{"layerInstances": [{"__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1]}]}]}',
    'P . T\n# * #',
    '["S.", "#G"]',
    '#\n.',
    'x,y\n0,0\n1,0',
    '[{"x": 0, "y": 0}]',
    '2\n0 0 1 1',
    '010\n001',
    'type octile\nheight 2\nwidth 2\nmap\n.@\nT.',
    'version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.41',
  ];
  const inserts = [
    ...'[]{}()<>"\',;:=#.-+e*/\\|\t\n\r \0\x1b\x9b\u202e\ud800é😀0129S',
    'null',
    '[]',
    '""',
    '1e99',
    '99999999999',
    '/*',
  ];
  const optionSets: formats.ParseOptions[] = [
    {},
    {},
    {},
    { kind: 'peaceful' },
    { kind: 'route' },
    { free: ['1', '-'] },
    { values: 'costs', wall: ['0', 'X', ''] },
    { header: true },
    { rowLabels: true },
    { sizeLine: true },
    { header: false, sizeLine: false },
    { separator: 'none' },
    { separator: 'space', decimal: 'comma' },
    { wallLayer: ['ground'] },
  ];
  // What a reader returns must be fit for the library.
  const readers: ((source: formats.Source, options: formats.ParseOptions) => () => unknown)[] = [
    (...input) => createGrid.bind(null, parseGrid(...input)),
    (...input) => minimumTimeProblem.bind(null, parseTimeGrid(...input)),
    (...input) => peacefulProblem.bind(null, formats.parseRooks(...input)),
    (...input) => formats.formatJson.bind(null, formats.parseProblem(...input)),
    (...input) => formats.formatJson.bind(null, formats.parseResult(...input)),
    (...input) => JSON.stringify.bind(null, formats.parseScenario(...input)),
    (...input) => JSON.stringify.bind(null, parseInput(...input)),
  ];

  function damage(text: string, random: Random) {
    const at = random.between(0, text.length);
    const removed = random.pick([0, 0, 1, 1, 2, 8, text.length]);
    const added = random.pick([
      '',
      text.slice(at - 6, at),
      random.pick(inserts),
      random.pick(inserts),
    ]);
    return text.slice(0, at) + added + text.slice(at + removed);
  }

  test('give a sound result, or an error that has its place and is safe to print', () => {
    const random = seeded(6);
    for (let round = 0; round < rounds(6000); round++) {
      let text = random.pick(samples);
      for (let count = random.between(1, 3); count > 0; count--) text = damage(text, random);
      const options = { ...random.pick(optionSets), plugins: [formats.yamlFormats] };
      for (const read of readers) {
        const context = JSON.stringify({ text, options, reader: readers.indexOf(read) });
        let use;
        try {
          use = read(text, options);
        } catch (error) {
          const isClear = error instanceof GridmovesError && error.line! >= 1 && error.column! >= 1;
          if (isClear && !/[\p{Cc}\u202e]|undefined/u.test(error.message)) continue;
          throw new Error(`${context} ${(error as Error).stack}`, { cause: error });
        }
        expect(use, context).not.toThrow();
      }
    }
  });
});

describe('input past the limits', () => {
  const million = (text: string) => text.repeat(1_000_000);
  const bomb = (compression: string, packed: Uint8Array) =>
    jsonMap(2, 2, [
      tileLayer('a', Buffer.from(packed).toString('base64'), { encoding: 'base64', compression }),
    ]);
  const zeros = new Uint8Array(20_000_000);
  const zstdRuns = Buffer.from(`28b52ffd0038${'02001000'.repeat(9999)}03001000`, 'hex');
  const chunkAt = (x: number) => ({ x, y: x, width: 1, height: 1, data: [1] });

  test.each<[string, () => formats.Source]>([
    ['a file', () => new Uint8Array(LIMITS.fileBytes + 1)],
    ['open brackets', () => million('[')],
    ['open braces', () => `grid = ${million('{')}`],
    ['open lists in JSON', () => `{"grid": ${million('[')}`],
    ['open objects', () => million('{"a":')],
    ['open XML groups', () => `<map>${million('<group>')}`],
    ['empty objects', () => `{"closures": [${'{},'.repeat(2_100_000)}]}`],
    ['XML instructions', () => `<map>${'<?a?>'.repeat(1_200_000)}</map>`],
    [
      'XML attributes',
      () => `<map ${Array.from({ length: 2000 }, (_, i) => `a${i}="1"`).join(' ')}/>`,
    ],
    ['scenario rows', () => `version 1\n0 m 1 1 0 0 0 0 0\n${million('x\n')}`],
    ['a contest size', () => '100000 100000\n0 1 2'],
    ['a contest size above pairs', () => '100000 100000\n0 1'],
    ['the size of a text map', () => '100000 100000\n.#'],
    ['a Moving AI header', () => 'type octile\nheight 100000\nwidth 100000\nmap\n.'],
    ['a grid file', () => '{"width": 100000, "height": 100000}'],
    ['a Tiled map', () => tmxMap(100_000, 100_000, '')],
    [
      'chunks far apart',
      () =>
        jsonMap(1, 1, [{ type: 'tilelayer', chunks: [chunkAt(0), chunkAt(1e5)] }], {
          infinite: true,
        }),
    ],
    ['many large layers', () => jsonMap(4096, 4096, Array(5).fill(tileLayer('a', '')))],
    ['a zlib layer', () => bomb('zlib', deflateSync(zeros))],
    ['a gzip layer', () => bomb('gzip', gzipSync(zeros))],
    ['a zstd layer', () => bomb('zstd', zstdRuns)],
  ])('%s', (_, make) => {
    expect(errorOf(() => parseGrid(make(), { file: 'big' }))).toMatchObject({
      code: 'too-large',
      file: 'big',
    });
  });
});

test('a large file is refused at its first fault, or as cut short', () => {
  const rows = `{"opensAt": [${'[0, 1, 2, 3],\n'.repeat(400_000)}`;
  expect(errorOf(() => parseGrid(rows)).message).toMatch(/^line 400001, .*cut short/);
  expect(errorOf(() => parseGrid(`{"a" 1, ${rows}`)).message).toMatch(/^line 1, .*expected ":"/);
  expect(parseGrid(`${rows}]} // whole`).height).toBe(400_000);
  const marks = errorOf(() => parseGrid(`${'#.x\n'.repeat(200_000)}#`));
  expect(marks.message).toMatch(/^line 1, column 3: .*--wall x/);
});

test.each([
  ['PK\x03\x04\x14\0', 'CSV'],
  ['P5\n2 1\n255\n\xfe\0', 'its YAML file'],
  ['0\0,\x005\0', 'save it as UTF-8'],
  ['#\xb7.\n...', 'save the file as UTF-8'],
  ['\x7fELF\0\0', 'binary'],
])('the binary file %j is refused with advice', (bytes, words) => {
  expect(errorOf(() => parseInput(Buffer.from(bytes, 'latin1'))).message).toContain(words);
});

test('a title in a legacy encoding does no harm, and notes are safe to print', () => {
  const { grid, notes } = parseInput(Buffer.from('Größe \x1b[2J\n0,5,1', 'latin1'));
  expect(grid?.opensAt).toEqual([[0, 5, 1]]);
  expect(notes[0]).toContain('e \\u001b');
  expect(parseGrid(Buffer.from('Größe\n.#', 'latin1')).walls).toEqual(['.#']);
});

test('sources and options are checked', () => {
  expect(errorOf(() => parseGrid([[0]] as never)).message).toContain('Uint8Array');
  expect(errorOf(() => parseGrid('.', { value: 'costs' } as never)).message).toContain(
    'did you mean "values"',
  );
  expect(errorOf(() => parseGrid('.', { wall: '#' } as never)).path).toBe('options.wall');
  expect(parseTimeGrid(utf8('x0,5').subarray(1))).toEqual([[0, 5]]);
});

test('an error carries each option that it names, and the option opens the file', () => {
  const { hints, message } = errorOf(() => parseGrid('.X.\n...'));
  expect(hints).toEqual([
    { text: "--wall X (wall: ['X'])", option: 'wall', value: ['X'] },
    { text: "--free X (free: ['X'])", option: 'free', value: ['X'] },
  ]);
  expect(message).toContain(hints[0].text);
  expect(parseGrid('.X.\n...', { wall: hints[0].value as string[] }).walls).toEqual(['.#.', '...']);
});

test('an error names the command that takes the input', () => {
  expect(errorOf(() => parseRooks('R..\n.R.')).hints).toEqual([
    { text: 'use solve', command: 'solve' },
  ]);
});

test('notes carry hints too, and other errors none', () => {
  expect(parseInput('0,1,2\n3,4,5').hints).toMatchObject([{ option: 'header', value: true }]);
  expect(errorOf(() => parseGrid('')).hints).toEqual([]);
});
