import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseGrid, parseInput, type ParseOptions } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { dataPath, dataText, describeWithData } from '../support/data.js';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { randomWalls, SAVED_AS } from './support.js';
import {
  encoded,
  ENCODINGS,
  FLOOR,
  jsonMap,
  LEDGE,
  MUD,
  ROCK,
  tileLayer,
  TILESET,
  tmxLayer,
  tmxMap,
  tsx,
} from './tiled-writers.js';

const wallsOf = (source: string, options?: ParseOptions) =>
  parseGrid(source, options).walls?.join('/');
const refusal = (source: string, options?: ParseOptions) =>
  errorOf(() => parseGrid(source, options));
const oneRow = (ids: number[], more = {}) =>
  jsonMap(ids.length, 1, [tileLayer('ground', ids)], more);

test.each(ENCODINGS)('%s layers give the same walls in every form of map', (form) => {
  const random = seeded(6);
  for (let round = 0; round < rounds(30); round++) {
    const grid = randomWalls(random);
    const { width, height } = grid;
    const flipped = (id: number) => id + random.between(0, 15) * 2 ** 28;
    const ids = [...grid.walls.join('')].map((mark) =>
      mark === '#' ? flipped(ROCK) : random.pick([0, flipped(FLOOR), 99]),
    );
    const layer = { ...tileLayer('ground', ids), ...encoded(ids, form) };
    const chunk = { x: -16, y: 32, width, height, data: layer.data };
    const inChunk = (tiles: string) =>
      `<chunk x="-16" y="32" width="${width}" height="${height}">${tiles}</chunk>`;
    const files: Record<string, string> = { 'a.tsx': tsx(), '../a.json': JSON.stringify(TILESET) };
    for (const map of [
      jsonMap(width, height, [layer]),
      jsonMap(width, height, [{ type: 'group', layers: [{ type: 'imagelayer' }, layer] }]),
      jsonMap(width, height, [layer], { tilesets: [{ firstgid: 1, source: 'a.tsx' }] }),
      jsonMap(9, 9, [{ ...layer, data: undefined, chunks: [chunk] }], { infinite: true }),
      tmxMap(width, height, tmxLayer(ids, form), 'orientation="isometric"'),
      tmxMap(width, height, `<group name="g"><!-- <a> -->${tmxLayer(ids, form)}</group>`),
      tmxMap(width, height, tmxLayer(ids, form), '', '<tileset firstgid="1" source="../a.json"/>'),
      tmxMap(9, 9, tmxLayer(ids, form, inChunk), 'infinite="1"'),
    ]) {
      const source = random.pick(Object.values(SAVED_AS))(map);
      expect(parseGrid(source, { readFile: (name) => files[name] }), map).toEqual(grid);
    }
  }
});

test('an infinite map covers its chunks, and says how it was shifted', () => {
  const chunks = [
    { x: -2, y: -1, width: 2, height: 1, data: [ROCK, 0] },
    { x: 0, y: 0, width: 2, height: 1, data: [0, ROCK] },
  ];
  expect(parseInput(jsonMap(1, 1, [{ type: 'tilelayer', chunks }], { infinite: true }))).toEqual({
    format: 'tiled-json',
    notes: [expect.stringContaining('tile -2,-1')],
    grid: { width: 4, height: 2, walls: ['#...', '...#'] },
    origin: { x: -2, y: -1 },
  });
});

describe('walls and costs', () => {
  const layers = [
    tileLayer('ground', [MUD, MUD, FLOOR, ROCK]),
    {
      type: 'group',
      name: 'town',
      layers: [tileLayer('road', [0, FLOOR, 0, FLOOR], { visible: false })],
    },
  ];
  const map = jsonMap(4, 1, layers);

  test.each<[ParseOptions, string, number[] | undefined]>([
    [{}, '...#', [3, 3, 1, 1]],
    [{ costProperty: false }, '...#', undefined],
    [{ costLayer: { road: 0.5 } }, '...#', [3, 0.5, 1, 1]],
    [{ wallLayer: ['road'] }, '.#.#', [3, 1, 1, 1]],
    [{ wallLayer: ['town'] }, '.#.#', [3, 1, 1, 1]],
    [{ wallLayer: ['town/road'] }, '.#.#', [3, 1, 1, 1]],
  ])('with %j', (options, walls, costs) => {
    const grid = parseGrid(map, options);
    expect([grid.walls, grid.costs?.[0]]).toEqual([[walls], costs]);
  });

  test('a tile belongs to the last tileset that starts at or below its id', () => {
    const tilesets = [{ firstgid: 1 }, { firstgid: 2, ...TILESET }];
    expect(wallsOf(oneRow([1, 2, 3], { tilesets }))).toBe('..#');
  });

  test('properties may be named, sit on a layer, or be in the layout before Tiled 1.2', () => {
    const tilesets = [{ firstgid: 1, tiles: {}, tileproperties: { 1: { solid: 'true' } } }];
    expect(wallsOf(oneRow([1, 2], { tilesets }), { wallProperty: ['solid'] })).toBe('.#');
    const properties = [{ name: 'collides', value: true }];
    expect(wallsOf(jsonMap(2, 1, [tileLayer('a', [9, 0], { properties })]))).toBe('#.');
  });

  test('objects wall off the cells that they overlap', () => {
    const objects =
      '<object x="-5" y="0" width="22" height="16"/><object gid="1" x="48" y="32" width="16" height="16"/>';
    const source = tmxMap(4, 2, `<objectgroup name="solid">${objects}</objectgroup>`);
    expect(wallsOf(source, { wallLayer: ['solid'] })).toBe('##../...#');
  });

  test('a map with no mark of walls is refused, with what it does have', () => {
    const tilesets = [
      { firstgid: 1, tiles: [{ id: 0, properties: [{ name: 'hard', value: true }] }] },
    ];
    const { message } = refusal(jsonMap(4, 1, layers, { tilesets }));
    expect(message).toMatch(/nothing.*--wall-layer.*"ground", "town\/road".*"hard"/);
    expect(refusal(map, { wallLayer: ['Road'] }).message).toContain('did you mean "road"');
    expect(refusal(map, { wallProperty: ['water'] }).message).toContain('no property "water"');
  });

  test("other engines' own one-way tiles are refused until told what they are", () => {
    const source = oneRow([ROCK, LEDGE]);
    expect(refusal(source)).toMatchObject({ code: 'unsupported' });
    expect(refusal(source).message).toMatch(/x 1, y 0.*one-way.*collideDown.*--one-way/);
    expect(wallsOf(source, { oneWay: 'free' })).toBe('#.');
    expect(wallsOf(source, { oneWay: 'wall' })).toBe('##');
  });
});

test.each([
  ['unspecified', '..../..##/..../....'],
  ['topleft', '..../..../..##/....'],
  ['topright', '..../..../##../....'],
  ['bottom', '..../.##./..../....'],
  ['center', '..../.##./.##./....'],
])('a tile object that is aligned %s hangs from that point', (alignment, walls) => {
  const object = `<objectgroup><object gid="${ROCK}" x="32" y="32" width="32" height="16"/></objectgroup>`;
  const tileset = tsx(`firstgid="1" objectalignment="${alignment}"`);
  expect(wallsOf(tmxMap(4, 4, object, '', tileset))).toBe(walls);
});

describe('an object from a template', () => {
  const size = { width: 16, height: 16 };
  const files: Record<string, string> = {
    'things/rock.tx': `<template><tileset firstgid="11" source="set.tsx"/><object gid="${ROCK + 10}" width="16" height="16"/></template>`,
    'things/set.tsx': tsx(),
    'box.tj': JSON.stringify({
      type: 'template',
      object: { ...size, properties: { collides: true } },
    }),
    'coin.tj': JSON.stringify({ type: 'template', object: { ...size, ellipse: true } }),
  };
  const readFile = (path: string) => files[path];
  const mapOf = (...objects: object[]) =>
    jsonMap(4, 1, [
      tileLayer('ground', [0, 0, 0, ROCK]),
      { type: 'objectgroup', name: 'things', objects },
    ]);

  test('has its shape, tile and properties, unless it sets its own', () => {
    const map = mapOf(
      { template: 'things/rock.tx', x: 0, y: 16 },
      { template: 'box.tj', x: 16, y: 0 },
      { template: 'box.tj', x: 32, y: 0, properties: { collides: false } },
      { template: 'coin.tj', x: 32, y: 0 },
    );
    expect(wallsOf(map, { readFile })).toBe('##.#');
    expect(wallsOf(map, { readFile, wallLayer: ['things'] })).toBe('###.');
  });

  test('needs that file, unless another layer gives the walls', () => {
    const map = mapOf({ template: 'box.tj', x: 0, y: 0 });
    for (const options of [{}, { wallLayer: ['things'] }])
      expect(refusal(map, options).message).toContain('the template "box.tj" cannot be read');
    expect(parseInput(map, { wallLayer: ['ground'] }).notes).toEqual([
      expect.stringContaining('box.tj'),
    ]);
  });
});

describe('an external tileset', () => {
  const map = oneRow([ROCK, 0], { tilesets: [{ firstgid: 1, source: 'set.tsx' }] });

  test('that cannot be read is an error, unless a layer gives the walls', () => {
    expect(refusal(map).message).toMatch(/tilesets\[0\].source.*"set.tsx" cannot be read/);
    const { grid, notes } = parseInput(map, { wallLayer: ['ground'] });
    expect([grid?.walls, notes]).toEqual([['#.'], [expect.stringContaining('set.tsx')]]);
  });

  test('is named in errors of its own', () => {
    const readFile = () => '<tileset>\n<tile id="x"/></tileset>';
    expect(refusal(map, { file: 'map.json', readFile })).toMatchObject({
      file: 'set.tsx',
      line: 2,
    });
  });

  test('that is some other file is not quoted', () => {
    expect(refusal(map, { readFile: () => 'private words' }).message).not.toContain('private');
  });
});

describe('what cannot be read is refused by name', () => {
  const packed = (form: 'zlib' | 'gzip' | 'zstd', damage: (bytes: Buffer) => Buffer) => {
    const layer = encoded([ROCK, FLOOR], form);
    const data = damage(Buffer.from(layer.data as string, 'base64')).toString('base64');
    return jsonMap(2, 1, [tileLayer('a', '', { ...layer, data })]);
  };
  const flipBit = (fromEnd: number) => (bytes: Buffer) => {
    bytes[bytes.length - fromEnd] ^= 1;
    return bytes;
  };
  const storey = tileLayer('a', [0], { properties: [{ name: 'ge_charLayer', value: 'a' }] });
  const solid = '<properties><property name="collides" value="true"/></properties>';

  test.each([
    ['hexagonal', oneRow([1], { orientation: 'hexagonal' })],
    ['staggered', tmxMap(1, 1, '', 'orientation="staggered"')],
    ['storeys', jsonMap(1, 1, [storey, storey])],
    [
      'a list of points',
      tmxMap(1, 1, `<objectgroup><object>${solid}<polygon/></object></objectgroup>`),
    ],
    [
      '"lzma"',
      jsonMap(1, 1, [tileLayer('a', 'AAAA', { encoding: 'base64', compression: 'lzma' })]),
    ],
    ['"hex"', jsonMap(1, 1, [tileLayer('a', '00', { encoding: 'hex' })])],
    ['base64 text is damaged', jsonMap(1, 1, [tileLayer('a', '!', { encoding: 'base64' })])],
    ['zlib data is damaged', packed('zlib', flipBit(1))],
    ['gzip data is damaged', packed('gzip', flipBit(8))],
    ['zlib data is damaged', packed('zlib', (bytes) => bytes.subarray(0, -5))],
    ['zstd data is damaged', packed('zstd', (bytes) => bytes.subarray(0, -1))],
    ['found 1 tile, but a layer of 2 × 1', tmxMap(2, 1, tmxLayer([1], 'csv'))],
    ['found 1 tile, but a layer of 2 × 1', tmxMap(2, 1, tmxLayer([1], 'gzip'))],
    ['a tile id', oneRow([1.5])],
    ['must cover the map', jsonMap(2, 1, [tileLayer('a', [1, 1], { width: 1, height: 2 })])],
    ['cut short', tmxMap(1, 1, tmxLayer([1], 'csv')).slice(0, -7)],
    ['Tiled tileset', tsx()],
    ['root is "svg"', '<svg/>'],
  ])('%s', (words, source) => {
    const { message, line, column } = refusal(source);
    expect(message).toContain(words);
    expect([line, column]).toEqual([expect.any(Number), expect.any(Number)]);
  });

  test('an error in TMX points at its element', () => {
    const source = tmxMap(2, 1, `${tmxLayer([1, 1], 'plain')}\n  ${tmxLayer([1], 'plain')}`);
    expect(refusal(source)).toMatchObject({ line: 6, column: 3 });
  });
});

describeWithData('maps saved by Tiled', () => {
  function read(name: string, options: ParseOptions = { wallLayer: ['Tile Layer 1'] }) {
    const path = dataPath(`tiled/${name}`);
    const readFile = (relative: string) => readFileSync(`${dirname(path)}/${relative}`);
    const { grid, origin } = parseInput(readFileSync(path), { ...options, readFile });
    const summary = [grid!.width, grid!.height, grid!.walls!.join('').replaceAll('.', '').length];
    return { grid, origin, summary };
  }

  test('every encoding gives the same grid', () => {
    const { grid, summary } = read('rs-tiled/tiled_csv.tmx');
    expect(summary).toEqual([100, 100, 161]);
    for (const form of ['', '_zlib', '_gzip', '_zstandard'])
      expect(read(`rs-tiled/tiled_base64${form}.tmx`).grid).toEqual(grid);
    for (const form of ['all_layer_types', 'b64', 'b64_gzip', 'b64_zlib'])
      expect(read(`pytiled/${form}/map.json`).summary).toEqual([8, 6, 48]);
  });

  test('every encoding gives the same tile ids', () => {
    // With each tile's id as its cost, the grid shows the ids.
    const tiles = Array.from({ length: 48 }, (_, id) => ({ id, properties: { n: id + 1 } }));
    const options = { costProperty: 'n', readFile: () => JSON.stringify({ ...TILESET, tiles }) };
    const textOf = (form: string) => dataText(`tiled/pytiled/${form}/map.json`);
    const { data } = JSON.parse(textOf('all_layer_types')).layers[0];
    for (const form of ['all_layer_types', 'b64', 'b64_gzip', 'b64_zlib'])
      expect(parseGrid(textOf(form), options).costs?.flat()).toEqual(data);
    expect(parseGrid(dataText('tiled/rs-tiled/tiled_flipped.tmx'), options).costs?.flat()).toEqual([
      3, 3, 3, 3,
    ]);
  });

  test('XML tiles, groups, and chunks in JSON', () => {
    const tileCount = dataText('tiled/rs-tiled/tiled_xml.tmx').match(/<tile gid="[1-9]/g)!.length;
    expect(read('rs-tiled/tiled_xml.tmx').summary[2]).toBe(tileCount);
    const grouped = 'rs-tiled/tiled_group_layers.tmx';
    expect(read(grouped, { wallLayer: ['group-2'] })).toEqual(
      read(grouped, { wallLayer: ['tile-3'] }),
    );
    const { chunks } = JSON.parse(dataText('tiled/pytiled/infinite_map/map.json')).layers[0];
    const tiles = chunks.flatMap(({ data }: { data: number[] }) => data).filter(Boolean);
    for (const form of ['', '_b64'])
      expect(read(`pytiled/infinite_map${form}/map.json`).summary[2]).toBe(tiles.length);
  });

  test('flipped tiles and chunks', () => {
    expect(read('rs-tiled/tiled_flipped.tmx').summary).toEqual([2, 2, 4]);
    const infinite = read('rs-tiled/tiled_base64_zlib_infinite.tmx', { wallLayer: ['Background'] });
    const firstWall = Math.min(...infinite.grid!.walls!.map((row) => `${row}#`.indexOf('#')));
    expect(infinite.origin).toEqual({ x: -32, y: 0 });
    expect(firstWall + infinite.origin!.x).toBe(-16);
  });

  test('Grid Engine maps', () => {
    const city = 'grid-engine/cloud_city_large.json';
    expect(read(city, { empty: 'free' }).summary).toEqual([50, 50, 765]);
    expect(read(city, {}).summary).toEqual([50, 50, 945]);
    expect(read('grid-engine/one-way.json', { oneWay: 'free' }).summary).toEqual([20, 20, 178]);
    expect(read('grid-engine/one-way.json', {}).grid?.barriers?.length).toBeGreaterThan(0);
  });
});
