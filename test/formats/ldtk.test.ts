import { parseGrid, parseInput, parseLdtk, type ParseOptions } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { SAVED_AS } from './support.js';

const intGrid = (name: string, intGridCsv: unknown[], more = {}) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: 4,
  __cHei: 1,
  __gridSize: 16,
  intGridCsv,
  ...more,
});
const level = (identifier: string, ...layerInstances: object[]) => ({ identifier, layerInstances });
const intGridValues = [
  { value: 2, identifier: 'ladder' },
  { value: 1, identifier: 'dirt' },
];
const project = (levels: object[], more = {}) =>
  JSON.stringify(
    { __header__: {}, defs: { layers: [{ identifier: 'Land', intGridValues }] }, levels, ...more },
    null,
    1,
  );
const CAVE = level('Cave', intGrid('Walls', [0, 1, 2, 0]));
const MINE = level('Cave', intGrid('Land', [0, 1, 2, 0]));
const wallsOf = (source: string | Uint8Array | object, options?: ParseOptions) =>
  parseGrid(source, options).walls?.[0];

test.each(Object.entries(SAVED_AS))('a project is read from %s', (_, save) => {
  expect(wallsOf(save(project([CAVE])))).toBe('.##.');
});

test('a level may stand alone, be parsed already, or be in a world or a file of its own', () => {
  expect([wallsOf(JSON.stringify(CAVE)), wallsOf(CAVE)]).toEqual(['.##.', '.##.']);
  const worlds = [
    { identifier: 'Old', levels: [level('Cave')] },
    { identifier: 'New', levels: [CAVE] },
  ];
  expect(wallsOf(project([], { worlds }), { level: 'New/Cave' })).toBe('.##.');
  const apart = project([
    { identifier: 'Cave', layerInstances: null, externalRelPath: 'p/Cave.ldtkl' },
  ]);
  expect(wallsOf(apart, { readFile: () => JSON.stringify(MINE), free: ['ladder'] })).toBe('.#..');
  expect(errorOf(() => parseGrid(apart)).hints).toMatchObject([{ file: 'p/Cave.ldtkl' }]);
  expect(errorOf(() => parseGrid(apart, { readFile: () => 'private' })).message).not.toContain(
    'private',
  );
  const damaged = JSON.stringify(level('Cave', intGrid('Land', [0])));
  expect(errorOf(() => parseGrid(apart, { readFile: () => damaged })).file).toBe('p/Cave.ldtkl');
});

test('a layer named for the floor is refused, with the options for each reading', () => {
  const yard = level('Yard', intGrid('Walkable', [1, 0, 1, 1]));
  const { hints } = errorOf(() => parseLdtk(yard));
  expect(hints.map(({ value }) => wallsOf(yard, { wall: value }))).toEqual(['#.##', '.#..']);
});

test('values that may not be walls are chosen by number or by name', () => {
  const source = project([MINE]);
  expect(errorOf(() => parseLdtk(source)).message).toMatch(/"dirt", "ladder".*--wall dirt.*--free/);
  expect(wallsOf(source, { free: ['2'] })).toBe('.#..');
  expect(wallsOf(source, { wall: ['0', 'ladder'] })).toBe('#.##');
});

test('several levels or layers need a choice', () => {
  const source = project([
    CAVE,
    level('Hall', intGrid('A', [1, 0, 0, 0]), intGrid('B', [0, 0, 0, 1])),
  ]);
  expect(errorOf(() => parseGrid(source)).hints).toMatchObject([
    { option: 'level', value: 'Cave' },
  ]);
  expect(errorOf(() => parseGrid(source, { level: 'Hall' })).hints).toMatchObject([
    { value: ['A'] },
    { value: ['B'] },
  ]);
  expect(wallsOf(source, { level: 'Hall', wallLayer: ['B'] })).toBe('...#');
  expect(wallsOf(source, { level: 'Hall', wallLayer: ['A', 'B'] })).toBe('#..#');
});

test("an entity is a point, in the cells of the walls' layer", () => {
  const player = {
    __identifier: 'Player',
    px: [48, 16],
    __pivot: [0.5, 1],
    width: 8,
    height: 16,
    __grid: [6, 2],
  };
  const entities = {
    __type: 'Entities',
    __gridSize: 8,
    __pxTotalOffsetX: -8,
    entityInstances: [player],
  };
  expect(parseInput(level('L', entities, intGrid('Land', [0, 1, 0, 0]))).points).toEqual([
    { name: 'Player', x: 2, y: 0 },
  ]);
});

test.each<[string, object[], ParseOptions?]>([
  ['no IntGrid layer', []],
  ['found 3 values', [intGrid('Land', [0, 1, 0])]],
  ['a whole number', [intGrid('Land', [0, 'x', 0, 0])]],
  ['above the limit', [intGrid('Land', [], { __cWid: 1e5, __cHei: 1e5 })]],
  ['before LDtk 0.8', [intGrid('Land', [], { intGridCsv: undefined, intGrid: [] })]],
  [
    'different sizes',
    [intGrid('A', []), intGrid('B', [], { __cWid: 2 })],
    { wallLayer: ['A', 'B'] },
  ],
  ['did you mean "ladder"', MINE.layerInstances, { free: ['Ladder'] }],
  ['did you mean "Cave"', CAVE.layerInstances, { level: 'cave' }],
])('refuses with "%s"', (words, layers, options) => {
  const error = errorOf(() => parseLdtk(project([level('Cave', ...layers)]), options));
  expect([error.message, error.line]).toEqual([expect.stringContaining(words), expect.any(Number)]);
});
