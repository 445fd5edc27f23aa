/** What a Tiled map means to the engine that it was made for. */
import { findPath } from 'gridmoves';
import { parseGrid, parseInput, type ParseOptions, parseTiledMap } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { rounds, seeded } from '../support/random.js';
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
import { tileLayer, tmxLayer, tmxMap } from './tiled-writers.js';

describe('Grid Engine', () => {
  const sides = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
  const tiles = withProperties(
    { ge_collide: true },
    { ge_cost: 9 },
    { ge_cost: 2 },
    { ge_cost: 0 },
    { ge_cost: 0.5 },
    ...Object.keys(sides).map((side) => ({ [`ge_collide_${side}`]: true })),
  );

  test('each step is allowed, and costs, as the engine has it', () => {
    const random = seeded(17);
    const [width, height] = [4, 3];
    for (let round = 0; round < rounds(300); round++) {
      const stack = Array.from({ length: 3 }, () =>
        Array.from({ length: width * height }, () =>
          random.chance(0.4) ? 0 : random.between(1, 10),
        ),
      );
      const top = random.between(0, 2);
      const layers = stack.map((ids, i) =>
        tileLayer(`${i}`, ids, i === top && { properties: { ge_charLayer: 'a' } }),
      );
      const grid = parseGrid(mapOf(tiles, layers, width, height));
      const tilesAt = (x: number, y: number): Record<string, number>[] =>
        stack
          .slice(0, top + 1)
          .flatMap((ids) =>
            ids[y * width + x] ? [{ ...tiles[ids[y * width + x] - 2]?.properties }] : [],
          );
      const isWall = (x: number, y: number) =>
        tilesAt(x, y).length === 0 || tilesAt(x, y).some((tile) => tile.ge_collide);
      const [x, y] = [random.between(1, 2), 1];
      expect(grid.walls?.[y][x] === '#').toBe(isWall(x, y));
      if (isWall(x, y)) continue;
      expect(grid.costs?.[y][x] ?? 1).toBe(
        Math.max(1, ...tilesAt(x, y).map((tile) => tile.ge_cost || 1)),
      );
      for (const [side, [dx, dy]] of Object.entries(sides)) {
        if (isWall(x + dx, y + dy)) continue;
        const step = JSON.stringify({ from: { x: x + dx, y: y + dy }, to: { x, y } });
        const isBarred = (grid.barriers ?? []).some((barrier) => JSON.stringify(barrier) === step);
        expect(isBarred).toBe(tilesAt(x, y).some((tile) => tile[`ge_collide_${side}`]));
      }
    }
  });

  test('a one-way tile can be left on the side from which it cannot be entered', () => {
    const grid = parseGrid(mapOf(tiles, [ground(1, 7, 1)], 3));
    const [west, east] = [0, 2].map((x) => ({ x, y: 0 }));
    expect(findPath({ grid, start: west, goal: east }).status).toBe('impossible');
    expect(findPath({ grid, start: east, goal: west })).toMatchObject({ cost: 2 });
  });

  test('options overrule it', () => {
    const map = mapOf(tiles, [ground(0, 7, 1)], 3);
    expect(notesOf(map)).toContain('--empty free');
    expect(parseGrid(map, { empty: 'free', oneWay: 'free' })).toEqual({ width: 3, height: 1 });
    expect(wallsOf(map, { oneWay: 'wall' })).toBe('##.');
    expect(wallsOf(map, { wallLayer: ['ground'] })).toBe('.##');
  });

  test('several character layers need a choice', () => {
    const storey = (name: string, ids: number[]) =>
      tileLayer(name, ids, { properties: { ge_charLayer: name } });
    const map = mapOf(
      tiles,
      [storey('road', [1, 2, 1]), ground(0, 1, 0), storey('bridge', [1, 0, 0])],
      3,
    );
    expect(errorOf(() => parseGrid(map)).hints.map(({ value }) => value)).toEqual([
      'road',
      'bridge',
    ]);
    expect(wallsOf(map, { charLayer: 'road' })).toBe('.#.');
    expect(wallsOf(map, { charLayer: 'bridge' })).toBe('..#');
    expect(errorOf(() => parseGrid(map, { charLayer: 'rood' })).message).toContain('mean "road"');
  });

  test('a cost by direction is read if all sides agree, and else refused', () => {
    const even = Object.fromEntries(Object.keys(sides).map((side) => [`ge_cost_${side}`, 4]));
    const directed = withProperties({ ge_cost_left: 9, ge_collide: false }, even);
    expect(parseGrid(mapOf(directed, [ground(1, 3)], 2)).costs).toEqual([[1, 4]]);
    const map = mapOf(directed, [ground(1, 2)], 2);
    const { message, hints } = errorOf(() => parseGrid(map));
    expect(message).toContain('ge_cost_left');
    for (const { option, value } of hints)
      expect(parseGrid(map, { [option!]: value })).toEqual({ width: 2, height: 1 });
  });
});

describe('sides that a tile lists', () => {
  const listed = { oneWay: 'listed', empty: 'free' } as const;
  /** The sides of the middle cell of nine by which it can be entered, and left. */
  function openSides(...stack: object[]) {
    const layers = stack.map((_, i) => tileLayer(`${i}`, [1, 1, 1, 1, i + 2, 1, 1, 1, 1]));
    const { walls, barriers = [] } = parseGrid(
      mapOf(withProperties(...stack), layers, 3, 3),
      listed,
    );
    if (walls) return walls.join('/');
    const beside = Object.entries({ E: [2, 1], S: [1, 2], W: [0, 1], N: [1, 0] });
    return (['from', 'to'] as const).map((end) =>
      beside
        .filter(([, [x, y]]) => !barriers.some((step) => step[end].x === x && step[end].y === y))
        .map(([side]) => side)
        .join(''),
    );
  }

  test.each<[object[], string | string[]]>([
    [[{ enter_from: 'left' }], ['W', 'ESWN']],
    [[{ EnterFrom: 'Left, north', exitFrom: 'down' }], ['WN', 'S']],
    [[{ exit_from: 'down' }], ['EWN', 'S']],
    [[{ enter_from: '' }], '.../.#./...'],
    [
      [{ enter_from: '' }, { enter_from: 'up,down', exit_from: 'up,down' }],
      ['SN', 'SN'],
    ],
    [[{ collides: true }, { enter_from: 'up' }], '.../.#./...'],
  ])('%j', (stack, open) => expect(openSides(...stack)).toEqual(open));

  test('are offered where nothing else marks walls', () => {
    const map = mapOf(withProperties({ enter_from: '' }), [ground(1, 2)], 2);
    expect(wallsOf(map, readingsOf(map)[0])).toBe('.#');
  });

  test('leave other kinds of one-way tile refused', () => {
    for (const other of [{ enter_from: 'the stairs' }, { enter_from: 'up', collideDown: true }])
      expect(errorOf(() => openSides(other)).code).toBe('unsupported');
  });
});

describe('for any engine', () => {
  const tiles = [rock, { ...SHAPE, properties: { collides: false, depth: 2 } }];
  const map = mapOf(tiles, [ground(2, 2, 1, 9), tileLayer('above', [0, 3, 2, 0])], 4);

  test.each<[ParseOptions, string]>([
    [{}, '###.'],
    [{ layer: ['ground'] }, '##..'],
    [{ ignore: ['above'] }, '##..'],
    [{ topTile: true }, '#.#.'],
    [{ wallTile: [3, '8-10'] }, '.#.#'],
    [{ freeTile: ['1-2'] }, '.#.#'],
    [{ wallProperty: ['depth=2'] }, '.#..'],
    [{ wallProperty: ['collides'], wallShapes: true, layer: ['above'] }, '.##.'],
  ])('%j gives %s', (options, walls) => expect(wallsOf(map, options)).toBe(walls));

  test("a function is given each cell's tiles from the bottom up, in TMX as in JSON", () => {
    const tileset = `<tileset firstgid="5" name="set"><tile id="1" type="Ice">
      <properties><property name="slip" type="bool" value="false"/><property name="n" type="int" value="2"/></properties>
      <objectgroup><object><polygon points="0,0 8,0 0,8"/></object></objectgroup></tile></tileset>`;
    const body = `${tmxLayer([6 + 2 ** 31, 0], 'csv')}<objectgroup name="o"><object name="pit" width="9" height="9"/></objectgroup>`;
    const seen: unknown[] = [];
    parseGrid(tmxMap(2, 1, body, '', tileset), { readCell: (...given) => void seen.push(given) });
    const ice = {
      layer: 'ground',
      gid: 6,
      tileset: 'set',
      id: 1,
      className: 'Ice',
      flips: { horizontal: true, vertical: false },
      properties: { slip: false, n: 2 },
      shapes: [{ polygon: [{ x: 0 }, { x: 8 }, { y: 8 }] }],
    };
    expect(seen).toMatchObject([
      [[ice, { layer: 'o', object: { name: 'pit' } }], { x: 0, y: 0 }],
      [[], { x: 1, y: 0 }],
    ]);
  });

  test('and says wall, cost or open sides', () => {
    const answers = ['wall', 3, { cost: 2, enter: ['west'], leave: ['east'] }, undefined] as const;
    const at = (x: number) => ({ x, y: 0 });
    expect(parseGrid(map, { readCell: (_, { x }) => answers[x] })).toMatchObject({
      walls: ['#...'],
      costs: [[1, 3, 2, 1]],
      barriers: [2, 3].map((x) => ({ from: at(x), to: at(x - 1) })),
    });
    for (const answer of [0, true, NaN, { enter: ['up'] }])
      expect(errorOf(() => parseGrid(map, { readCell: () => answer })).path).toBe(
        'options.readCell',
      );
    expect(errorOf(() => parseGrid(map, { readCell: () => 1, empty: 'wall' })).path).toBe(
      'options.empty',
    );
  });
});

test('a map that is already parsed reads the same, and is left as it was', () => {
  const text = mapOf(withProperties({ collides: true }), [ground(1, 2)], 2);
  const map = JSON.parse(text);
  expect(parseTiledMap(map)).toEqual(parseInput(text));
  expect(map).toEqual(JSON.parse(text));
  map.layers[0].data = Uint32Array.of(2, 1);
  expect(parseGrid(map).walls).toEqual(['#.']);
  const error = errorOf(() => parseGrid({ ...map, width: 3 }));
  expect([error.path, error.line]).toEqual(['layers[0].data', undefined]);
});
