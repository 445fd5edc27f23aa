/** The cells and the sides that Tiled's objects cover. */
import { parseGrid } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { rounds, seeded } from '../support/random.js';
import { jsonMap, tmxMap } from './tiled-writers.js';

const gridOf = (objects: string, attributes = '') =>
  parseGrid(tmxMap(3, 3, `<objectgroup name="o">${objects}</objectgroup>`, attributes), {
    wallLayer: ['o'],
  });

test.each([
  ['.#./.../...', '<object x="16"><polygon points="0,0 16,0 16,16 0,16"/></object>'],
  ['###/##./#..', '<object><polygon points="0,0 48,0 0,48"/></object>'],
  [
    '###/#.#/#.#',
    '<object><polygon points="0,0 48,0 48,48 32,48 32,16 16,16 16,48 0,48"/></object>',
  ],
  ['.#./###/.#.', '<object x="13" y="13" width="22" height="22"><ellipse/></object>'],
  ['.../###/...', '<object y="16" width="48" height="16"><capsule/></object>'],
  ['.#./###/.#.', '<object x="24" y="12.7" width="16" height="16" rotation="45"/>'],
  ['#../.#./..#', '<object><polyline points="0,0 48,48"/></object>'],
  ['###/###/###', '<object x="-1e12" y="-1e12" width="2e12" height="2e12"><ellipse/></object>'],
])('the walls are %s under %s', (walls, object) => {
  expect(gridOf(object)).toEqual({ width: 3, height: 3, walls: walls.split('/') });
});

test('an isometric map turns an object on the screen, and stands a tile on its cell', () => {
  const isometric = 'orientation="isometric"';
  const turned = '<object x="48" y="16" width="32" height="16" rotation="180"/>';
  expect(gridOf(turned, isometric).walls).toEqual(['.##', '...', '...']);
  expect(gridOf('<object gid="1" x="32" y="32"/>', isometric).walls).toEqual(['...', '.#.', '...']);
});

test.each([
  '<object x="16"><polyline points="0,0 0,16 -16,16"/></object>',
  '<object x="17" y="-1"><polyline points="0,0 -1,18 -17,16"/></object>',
  '<object x="16" height="16"/><object y="16"><polygon points="0,0 16,0"/></object>',
])('%s is a thin wall round the corner cell', (objects) => {
  const { walls, barriers } = gridOf(objects);
  const steps = barriers!.map(({ from, to }) => `${from.x}${from.y}>${to.x}${to.y}`);
  expect([walls, steps.sort()]).toEqual([undefined, ['00>01', '00>10', '01>00', '10>00']]);
});

test('a function is asked about a line alone', () => {
  const line =
    '<objectgroup><object x="16" type="fence"><polyline points="0,0 0,16"/></object></objectgroup>';
  const readCell = ([tile]) => (tile?.className === 'fence' ? 'wall' : 1);
  expect(parseGrid(tmxMap(2, 1, line), { readCell }).barriers).toHaveLength(2);
});

test('a turned polygon covers the cells of which clipping leaves any area', () => {
  const random = seeded(3);
  const clip = (points: number[][], axis: number, line: number, sign: number) =>
    points.flatMap((to, i) => {
      const from = points.at(i - 1)!;
      const [a, b] = [from, to].map((point) => sign * (point[axis] - line));
      const cut = from.map((value, k) => value + ((to[k] - value) * a) / (a - b));
      return [...(a * b < 0 ? [cut] : []), ...(b >= 0 ? [to] : [])];
    });
  const areaOf = (points: number[][]) =>
    Math.abs(
      points.reduce(
        (sum, [x, y], i) => sum + x * points.at(i - 1)![1] - y * points.at(i - 1)![0],
        0,
      ),
    );
  for (let round = 0; round < rounds(1000); round++) {
    // Corners in order round a centre, so that no two edges cross.
    const polygon = [0, 1, 2, 3, 4, 5].map((i) => {
      const [reach, angle] = [random.between(2, 70), i + random.between(0, 9) / 10];
      return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
    });
    const object = {
      x: random.between(0, 96),
      y: random.between(0, 96),
      rotation: random.between(-180, 180),
      polygon,
    };
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((object.rotation * Math.PI) / 180));
    const placed = polygon.map(({ x, y }) => [
      (object.x + x * cos - y * sin) / 16,
      (object.y + x * sin + y * cos) / 16,
    ]);
    const map = jsonMap(6, 6, [{ type: 'objectgroup', name: 'o', objects: [object] }]);
    const { walls } = parseGrid(map, { wallLayer: ['o'] });
    for (let cell = 0; cell < 36; cell++) {
      const [x, y, margin] = [cell % 6, Math.floor(cell / 6), 0.001];
      const inside = [x, y].reduce(
        (points, low, axis) =>
          clip(clip(points, axis, low + margin, 1), axis, low + 1 - margin, -1),
        placed,
      );
      expect(walls?.[y][x] === '#', `${map} ${x},${y}`).toBe(areaOf(inside) > 1e-12);
    }
  }
});
