/** Opening files, as the page's worker does it. */
import { expect, test } from 'vitest';
import { blankBoard } from '../../playground/model/board.js';
import { plainProblemOf } from '../../playground/model/problem.js';
import { readFiles } from '../../playground/reading/reading.js';

const chosen = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => ({
    path,
    file: new File([text], path.split('/').pop()!),
  }));

async function open(files: Record<string, string>, spare: Record<string, string> = {}) {
  const board = blankBoard('route', 1, 1);
  return (
    await readFiles({ text: '', files: chosen(files), spare: chosen(spare), options: {}, board })
  ).board;
}

const tileset = (tile = '') =>
  `<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">${tile}</tileset>`;
const WALLS = tileset(
  '<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>',
);
const mapNaming = (
  floor: string,
  walls: string,
) => `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="${floor}"/><tileset firstgid="2" source="${walls}"/>
<layer name="Ground" width="3" height="1"><data encoding="csv">1,1,2</data></layer></map>`;
const MAP = mapNaming('floor/t.tsx', 'walls/t.tsx');

test.each([
  ['beside their folders', { 'a.tmx': MAP }, { 'walls/t.tsx': WALLS, 'floor/t.tsx': tileset() }],
  [
    'in a folder with other things',
    { 'game/a.tmx': MAP, 'game/notes.txt': '?!' },
    { 'game/walls/t.tsx': WALLS, 'game/floor/t.tsx': tileset() },
  ],
  [
    'loose, under different names',
    { 'a.tmx': mapNaming('../x/f.tsx', 'x/w.tsx'), 'f.tsx': tileset(), 'w.tsx': WALLS },
    {},
  ],
])('a map finds its tilesets %s', async (_, files, spare) => {
  expect([...(await open(files, spare)).walls!]).toEqual([0, 0, 1]);
});

test.each([
  [{ 'a.tmx': MAP, 't.tsx': WALLS }, {}, 'floor/t.tsx'],
  [{ 'a.tmx': MAP }, { 'floor/t.tsx': tileset() }, 'walls/t.tsx'],
  [{ 'a.tmx': MAP, 't.tsx': tileset() }, { 'floor/t.tsx': tileset() }, 'walls/t.tsx'],
])('a file that could be either of two is taken for neither', (files, spare, missing) =>
  expect(open(files, spare)).rejects.toMatchObject({ missing }),
);

const ROUTE = {
  kind: 'route',
  grid: { width: 2, height: 1, walls: ['#.'] },
  start: { x: 0, y: 0 },
  goal: { x: 5, y: 0 },
};

test('a problem that cannot be solved as set opens as it is', async () => {
  expect(plainProblemOf(await open({ 'a.json': JSON.stringify(ROUTE) }))).toEqual(ROUTE);
});

test.each([
  { wait: 'no' },
  { start: undefined },
  { start: { x: -1, y: 0 } },
  { start: { x: 1e9, y: 1e9 } },
  { size: 2 },
  { colour: 'red' },
  { kind: 'path', size: 1e6 },
  { kind: 'path', grid: { width: 9, height: 1, opensAt: [Array(9).fill(2)] } },
  { grid: { width: 2, height: 1, closures: [{ x: 9, y: 0 }] } },
  { grid: undefined },
])('but not one that is wrong in itself: %j', (fault) =>
  expect(open({ 'a.json': JSON.stringify({ ...ROUTE, ...fault }) })).rejects.toMatchObject({
    file: 'a.json',
  }),
);
