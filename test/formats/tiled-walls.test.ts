/** What marks the walls of a Tiled map, and when that is in doubt. */
import { parseGrid, parseTiledMap } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import {
  ground,
  mapOf,
  notesOf,
  readingsOf,
  rock,
  SHAPE,
  wallsOf,
  withProperties,
} from './tiled-maps.js';
import { tileLayer, tmxLayer, tmxMap, tsx } from './tiled-writers.js';

describe('with no option, walls are', () => {
  test.each<[string, object]>([
    ['solid', { properties: { Solid: true } }],
    ['a plain name', { properties: { isBlocked: 'true' } }],
    ['not walkable', { properties: { walkable: false } }],
    ['a plain class', { type: 'Wall' }],
    ['a shape', SHAPE],
  ])('%s', (_, tile) => {
    const free = { ...SHAPE, properties: { collides: false } };
    expect(wallsOf(mapOf([tile, free], [ground(1, 2, 3)], 3))).toBe('.#.');
  });

  test('shapes in TMX too, unless told not', () => {
    const tileset =
      '<tileset firstgid="1"><tile id="1"><objectgroup><object/></objectgroup></tile></tileset>';
    const map = tmxMap(2, 1, tmxLayer([1, 2], 'csv'), '', tileset);
    expect([wallsOf(map), wallsOf(map, { wallShapes: false })]).toEqual(['.#', undefined]);
  });
});

describe('a sign of other walls', () => {
  const hidden = { visible: false, properties: { solid: true } };
  const collision = { properties: { collision: true } };

  test.each<[string, object, object?, object?]>([
    ['shape', SHAPE],
    ['shape', SHAPE, undefined, collision],
    ['class "Wall"', { type: 'Wall' }],
    ['"Collides"', { properties: { Collides: true } }],
    ['"walkable"', { properties: { walkable: false } }],
    ['"terrain"', { properties: { terrain: 'wall' } }],
    ['"noCollision"', { properties: { noCollision: true } }, undefined, SHAPE],
    ['layer "Walls 2"', {}, tileLayer('Walls 2', [0, 1, 0])],
    ['layer "Walls"', {}, tileLayer('Walls', [0, 1, 0]), SHAPE],
    ['layer "Walls"', {}, tileLayer('Walls', [0, 1, 0]), { type: 'Solid' }],
    ['hidden layer', {}, tileLayer('hills', [0, 1, 0], hidden)],
    ['size', {}, undefined, { ...rock, imagewidth: 32 }],
    ['offset', {}, tileLayer('rocks', [2, 0, 0], { offsetx: 16 })],
    ['"enter_from"', { properties: { enter_from: 'the stairs' } }],
    ['"OneWay"', { type: 'OneWay' }],
    ['"ge_collide_up-left"', { properties: { 'ge_collide_up-left': true } }],
  ])('(%s) is refused, with the options for each reading', (words, tile, layer, wall = rock) => {
    const map = mapOf([wall, tile], [ground(2, 3, 1), ...(layer ? [layer] : [])], 3);
    expect(errorOf(() => parseGrid(map)).message).toContain(words);
    expect(readingsOf(map).map((options) => wallsOf(map, options))).toEqual(['##.', '#..']);
  });

  test('is none under a wall, or in a layer of which some tiles are marked', () => {
    const map = mapOf([rock, SHAPE], [ground(3, 1, 1), tileLayer('Walls', [2, 1, 0])], 3);
    expect([wallsOf(map), notesOf(map)]).toEqual(['#..', '']);
  });

  test('is settled by naming the walls, but a one-way tile is not', () => {
    const map = mapOf([rock, SHAPE, { properties: { exit_from: 'up' } }], [ground(2, 3, 1)], 3);
    expect(wallsOf(map, { wallProperty: ['collides'] })).toBe('#..');
    const ledge = map.replace(/3,\s+1/, '4, 1');
    expect(readingsOf(ledge, { wallTile: [2] }).map(({ oneWay }) => oneWay)).toEqual([
      'listed',
      'wall',
      'free',
    ]);
  });

  test("is a hole in the floor, unless the engine's rule is known", () => {
    const map = mapOf([collision], [ground(2, 0, 1, 1)], 4);
    expect(readingsOf(map).map((options) => wallsOf(map, options))).toEqual(['##..', '#...']);
    expect(wallsOf(mapOf([rock], [ground(2, 0, 1, 1)], 4))).toBe('#...');
    expect(wallsOf(mapOf([collision], [ground(0, 2, 1, 1)], 4))).toBe('.#..');
  });

  test('or of costs', () => {
    const map = mapOf([rock, { properties: { moveCost: 3 } }], [ground(2, 3)], 2);
    expect(readingsOf(map).map((options) => parseGrid(map, options).costs)).toEqual([
      [[1, 3]],
      undefined,
    ]);
  });

  test('comes up in a later refusal if there are too many for one', () => {
    const tiles = Array.from({ length: 40 }, (_, i) => ({ type: `wall ${i}` }));
    const map = mapOf([rock, ...tiles], [ground(...tiles.map((_, i) => i + 3))], 40);
    expect(wallsOf(map, readingsOf(map, readingsOf(map)[0])[0])).toBe('#'.repeat(40));
  });
});

test.each<[string, object[], object[], string]>([
  [
    'a layer named for them',
    [],
    [tileLayer('Trees', [1, 0, 0]), tileLayer('Collision', [0, 1, 0])],
    '.#.',
  ],
  [
    'a layer of things in the way',
    [],
    [tileLayer('Roofs', [1, 0, 0]), tileLayer('Trees', [0, 1, 0])],
    '.#.',
  ],
  ['a layer of floor', [], [tileLayer('Walkable', [0, 1, 0])], '#.#'],
  ['tiles that are walkable', withProperties({ walkable: true }), [], '##.'],
  ['any switch', withProperties({ hard: true }), [], '..#'],
  ['the rarer tile', [], [], '..#'],
])('where nothing marks walls, the first offer is %s', (_, tiles, layers, walls) => {
  const map = mapOf(tiles, [ground(1, 1, 2), ...layers], 3);
  expect(wallsOf(map, readingsOf(map)[0])).toBe(walls);
});

describe('objects', () => {
  const inLayer = (objects: string, attributes = '', tileset?: string) =>
    tmxMap(3, 2, `<objectgroup name="o">${objects}</objectgroup>`, attributes, tileset);
  const shifted = tsx('firstgid="1" tilewidth="16" tileheight="16"').replace(
    '>',
    '><tileoffset x="16" y="0"/>',
  );

  test.each([
    ['.##/...', inLayer('<object x="48" width="16" height="32" rotation="90"/>')],
    ['#../#..', inLayer('<object y="32" width="32" height="16" rotation="-90"/>')],
    ['.#./...', inLayer('<object gid="1" x="32" rotation="180" width="16" height="16"/>')],
    ['.#./...', inLayer('<object gid="1" x="16" y="16"/>')],
    ['.#./...', inLayer('<object gid="1" y="16" width="16" height="16"/>', '', shifted)],
    [
      '.#./...',
      inLayer('<object x="16" width="16" height="16"/><object x="5" y="5"><point/></object>'),
    ],
    ['.#./...', inLayer('<object x="16" width="16" height="16"/>', 'orientation="oblique"')],
    [
      '.../.#.',
      inLayer('<object x="16" y="16" width="16" height="16"/>', 'orientation="isometric"'),
    ],
  ])('give the walls %s', (walls, map) => {
    expect(wallsOf(map, { wallLayer: ['o'] })).toBe(walls);
  });

  test('with a name or a class are points', () => {
    const objects = [
      '<object name="spawn" x="20" y="3"><point/></object>',
      '<object type="Chest" gid="1" x="32" y="32" width="16" height="16"/>',
      '<object name="room" width="48" height="16"/>',
      '<object name="outside" x="99"/><object x="1"/>',
    ];
    expect(parseTiledMap(inLayer(objects.join(''))).points).toEqual([
      { name: 'spawn', x: 1, y: 0 },
      { name: 'Chest', x: 2, y: 1 },
      { name: 'room', x: 1, y: 0 },
    ]);
  });
});
