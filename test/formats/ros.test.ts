import { deflateSync } from 'node:zlib';
import crc32 from 'crc-32';
import {
  parseGrid,
  parseInput,
  type ParseOptions,
  parseRosMap,
  type Source,
  toCell,
  toMetres,
  yamlFormats,
} from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
import { randomWalls, expectRefusal, SAVED_AS } from './support.js';

const YAML = `# saved
image: room.pgm
resolution: 0.05
origin: [-1.5, 2.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196`;

const pgm = (header: string, ...bytes: number[]) =>
  Buffer.concat([Buffer.from(header), Buffer.from(bytes)]);
const ROOM = pgm('P5\n# by hand\n2 2\n255\n', 254, 0, 205, 254);

function chunk(type: string, data: Uint8Array) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeInt32BE(crc32.buf(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Each row of `data` starts with its filter, 0. */
function png(
  depth: number,
  colourType: number,
  data: ArrayLike<number>,
  chunks: Buffer[] = [],
  side = 2,
) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  const pixels = chunk('IDAT', deflateSync(Uint8Array.from(data)));
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    ...chunks,
    pixels,
    chunk('IEND', Buffer.of()),
  ]);
}

/** Rows run from the bottom up, each padded to four bytes. A colour is blue, green, red and 0. */
function bmp(depth: number, data: number[], colours: number[] = [], side = 2) {
  const header = Buffer.alloc(54);
  header.write('BM');
  for (const [at, value] of [
    [10, 54 + colours.length],
    [14, 40],
    [18, side],
    [22, side],
    [28, depth],
  ])
    header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(colours), Buffer.from(data)]);
}

const wallsOf = (image: Source, yaml = YAML, options: ParseOptions = {}) =>
  parseRosMap(yaml, { ...options, readFile: () => image }).grid.walls?.join('/');

test.each(Object.entries(SAVED_AS))('a map is read from %s', (_, save) => {
  expect(parseInput(save(YAML), { readFile: () => ROOM, plugins: [yamlFormats] })).toEqual({
    format: 'ros-map',
    notes: [expect.stringContaining('1 unknown')],
    grid: { width: 2, height: 2, walls: ['.#', '#.'] },
    resolution: 0.05,
    origin: { x: -1.5, y: 2, yaw: 0 },
  });
});

test('numbers in quotes are numbers, as they are to the map server', () => {
  const quoted = YAML.replace(/-?\d[\d.]*/g, '"$&"');
  const read = (yaml: string) => parseRosMap(yaml, { readFile: () => ROOM });
  expect(read(quoted)).toEqual(read(YAML));
});

const palette = chunk('PLTE', Buffer.of(255, 255, 255, 0, 0, 0, 255, 255, 255));
test.each<[string, Source]>([
  ['PGM as text', 'P2\r\n2 2\r\n15\r\n15 0 # top\r\n0 15\r\n'],
  ['PGM of 16 bits', pgm('P5 2 2 65535 ', 255, 0, 0, 255, 0, 0, 255, 255)],
  ['PGM with a Windows header', pgm('P5\r\n2 2\r\n255\r\n', 254, 0, 0, 254)],
  ['PGM whose first pixel is a line end', pgm('P5 2 2 10\n', 10, 0, 0, 10)],
  ['grey PNG', png(8, 0, [0, 254, 0, 0, 205, 254])],
  ['PNG of 1 bit', png(1, 0, [0, 0x80, 0, 0x40])],
  ['PNG of 16 bits', png(16, 0, [0, 255, 0, 0, 255, 0, 0, 0, 255, 255])],
  ['colour PNG', png(8, 2, [0, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 250, 250, 250])],
  // By the mean of their channels, this pink would be free and this yellow a wall.
  ['PNG by its luma', png(8, 2, [0, 255, 255, 50, 255, 150, 255, 0, 0, 0, 0, 255, 255, 255])],
  ['BMP', bmp(24, [0, 0, 0, 50, 255, 255, 0, 0, 254, 254, 254, 205, 205, 205, 0, 0])],
  ['BMP with a palette', bmp(8, [1, 0, 0, 0, 0, 1, 0, 0], [255, 255, 255, 0, 0, 0, 0, 0])],
  ['BMP of 1 bit', bmp(1, [0x80, 0, 0, 0, 0x40, 0, 0, 0], [255, 255, 255, 0, 0, 0, 0, 0])],
  ['PNG with alpha', png(8, 4, [0, 255, 255, 255, 0, 0, 0, 255, 255, 255])],
  [
    'PNG with a clear grey',
    png(8, 0, [0, 254, 255, 0, 0, 254], [chunk('tRNS', Buffer.of(0, 255))]),
  ],
  [
    'PNG with a palette',
    png(2, 3, [0, 0x10, 0, 0x80], [palette, chunk('tRNS', Buffer.of(255, 255, 0))]),
  ],
])('%s', (_, image) => expect(wallsOf(image)).toBe('.#/#.'));

test('the thresholds, negate and the mode decide', () => {
  expect(wallsOf(ROOM, YAML.replace('negate: 0', 'negate: true'))).toBe('#./##');
  expect(wallsOf(ROOM, `${YAML}\nmode: Raw`)).toBe('#./##');
  const clear = png(8, 4, [0, 0, 0, 100, 255, 0, 1, 255, 0, 255]);
  expect(wallsOf(clear, `${YAML}\nmode: raw`)).toBe('.#/#.');
  // The server rounds 254 to an occupancy of 0, and 253 to 1.
  const scale = `${YAML.replace('0.196', '0').replace('0.65', '1')}\nmode: scale`;
  expect(wallsOf('P2 2 1 255 254 253', scale)).toBe('.#');
});

test("the saver's grey for unknown is a wall at any threshold, unless told", () => {
  const read = (threshold: string) =>
    ([undefined, 'threshold', 'free'] as const).map((unknown) =>
      wallsOf(ROOM, YAML.replace('0.196', threshold), { unknown }),
    );
  expect(read('0.25')).toEqual(['.#/#.', '.#/..', '.#/..']);
  expect(read('0.196')).toEqual(['.#/#.', '.#/#.', '.#/..']);
});

test('a yaw of -nan is 0, and an image that has moved with its map is pointed out', () => {
  const { origin } = parseRosMap(YAML.replace('0.0]', '-nan]'), { readFile: () => ROOM });
  expect(origin).toEqual({ x: -1.5, y: 2, yaw: 0 });
  const moved = YAML.replace('room', '/gone/room');
  const readFile = (path: string) => ({ 'room.pgm': ROOM })[path];
  expect(errorOf(() => parseRosMap(moved, { readFile })).message).toContain(
    '"room.pgm" lies beside',
  );
});

test('metres count from the lower-left corner, turned by the yaw', () => {
  const read = (yaml: string) => parseRosMap(yaml, { readFile: () => ROOM });
  const [map, turned] = [read(YAML), read(YAML.replace('0.0]', `${Math.PI / 2}]`))];
  const topLeft = { x: 0, y: 0 };
  expect(toMetres(map, topLeft)).toEqual({ x: -1.475, y: 2.075 });
  expect(toMetres(turned, topLeft)).toEqual({ x: -1.575, y: 2.025 });
  expect(toCell(turned, { x: -1.575, y: 2.025 })).toEqual(topLeft);
  expect(toCell(map, { x: -1.45, y: 2.05 })).toEqual({ x: 1, y: 0 });
  expect(errorOf(() => toCell(map, { x: -1.4, y: 2 })).message).toContain('-1.5,2 and -1.4,2.1');
  expect(errorOf(() => toCell(parseInput('.#'), topLeft)).message).toContain('ROS');
});

test('a radius takes away exactly the cells on which the robot would overlap a wall', () => {
  const random = seeded(28);
  for (let round = 0; round < rounds(1000); round++) {
    const { width, height, walls: drawn } = randomWalls(random);
    const marks = [...drawn.join('')].map((mark) => mark === '#' && random.chance(0.3));
    const radius = random.between(0, 16) / 4;
    const gap = (a: number, b: number) => Math.max(0, Math.abs(a - b) - 0.5);
    const isNear = (a: number, b: number) =>
      a === b ||
      Math.hypot(gap(a % width, b % width), gap(Math.floor(a / width), Math.floor(b / width))) <
        radius;
    const expected = marks.map((_, cell) => marks.some((isWall, at) => isWall && isNear(cell, at)));
    const image = pgm(`P5 ${width} ${height} 255 `, ...marks.map((isWall) => (isWall ? 0 : 254)));
    const found = wallsOf(image, YAML, { radius: radius * 0.05 })?.replaceAll('/', '') ?? '';
    expect(expected.map((_, cell) => found[cell] === '#')).toEqual(expected);
  }
});

test.each<[string, Source]>([
  ['found 3 pixels', ROOM.subarray(0, -1)],
  ['found 5 pixels', 'P2 2 2 9 1 1 1 1 1 1'],
  ['not a whole number', 'P2 2 2 9 1 x 1 1'],
  ['above the limit', pgm('P5 100000 100000 255\n')],
  ['above the limit', png(8, 0, [], [], 100_000)],
  ['inflates past', png(8, 0, new Uint8Array(1_000_000))],
  ['cut short', png(8, 0, [0, 1, 1, 0, 1, 1]).subarray(0, -15)],
  ['cut short', png(8, 0, [0, 255, 255])],
  ['not a PGM, PNG or BMP', pgm('GIF')],
  ['cut short', bmp(24, [0, 0, 0])],
  ['this kind of BMP', bmp(4, [])],
  ['above the limit', bmp(24, [], [], 100_000)],
  ['as bytes', ROOM.toString()],
])('an image is refused with "%s"', (words, image) => {
  expect(errorOf(() => wallsOf(image))).toMatchObject({
    file: 'room.pgm',
    detail: expect.stringContaining(words),
  });
});

test.each([
  [YAML, '2:8', 'the image "room.pgm" cannot be read'],
  [YAML.replace('0.05', '0,05'), '3:13', 'resolution'],
  [YAML.replace(', 0.0]', ']'), '4:9', 'three numbers'],
  [YAML.replace('negate', 'Negate'), '1:1', 'negate'],
  [`${YAML}\nMode: raw`, '8:7', 'lower case'],
  [`${YAML}\nnegate: 1`, '8:1', 'twice'],
  [`${YAML}\na: *b`, '1:1', 'alias'],
  [`${YAML}\na: [`, '8:5', 'damaged'],
  [`${YAML}\na: ${'['.repeat(99)}`, '8:4', 'nesting'],
])('%#: YAML is refused', (text, place, words) => {
  expectRefusal(() => parseRosMap(text), place, words);
});

test('without the plugin, the error says how to read it', () => {
  expect(errorOf(() => parseGrid(YAML)).message).toContain('yamlFormats');
});
