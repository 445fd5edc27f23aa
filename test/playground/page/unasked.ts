import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { folderWith } from '../../support/cli.js';
import { seeded } from '../../support/random.js';
import { cells, describePlayground, eventually, type XY } from '../visit.js';

const ROOM = 'S....\n.....\n....G';

describePlayground('what the visitor placed stays there', (visit) => {
  test('a goal that a larger mover does not fit is named, and moved only on request', async () => {
    const { load, press, enter, drag, expectAnswer, findings, problem } = await visit();
    await load('S..###\n.....G\n...###');
    await press('Path');
    await enter('Mover’s size', 2);
    await expectAnswer('Impossible');
    expect(await findings()).toContain('The goal at x 5, y 1 is too cramped for a mover of size 2');
    await enter('Mover’s size', 1);
    await expectAnswer(6);
    await enter('Mover’s size', 2);
    await press('Move it to the nearest free place');
    await expectAnswer(2);
    await drag([2, 2], [1, 2]);
    expect((await problem()).goal).toEqual({ x: 0, y: 1 });
  });

  test('walls go round the doors and teleporters that a kind hides', async () => {
    const { page, load, press, click, drag, problem } = await visit();
    await load(ROOM);
    await press('Door');
    await click([2, 0]);
    await press('Teleporter');
    await drag([2, 2], [3, 1]);
    await press('Formation');
    await press('Wall');
    await page.getByText('Dashed cells hold').waitFor();
    await drag([2, 0], [2, 2]);
    await press('Route');
    expect((await problem()).grid).toMatchObject({
      walls: ['.....', '..#..', '.....'],
      closures: cells('2,0'),
    });
  });

  test('a board that cannot be solved is saved, shared and opened again', async () => {
    const { page, press, click, field, load, example, expectAnswer, problem, findings } =
      await visit();
    await press('Clear');
    await press('Cost');
    await click([1, 1]);
    await expectAnswer('Not solvable as set');
    const saved = await problem();
    expect(saved.grid.costs[1]).toEqual([1, 3, 1, 1]);
    await press('Share');
    await eventually(() => field('Link').inputValue()).toContain('#problem=');
    await press('Close');
    for (const source of [page.url(), saved]) {
      await example('Patrols');
      await load(source);
      await expectAnswer('Not solvable as set');
      expect(await findings()).toContain('needs waiting');
      expect(await problem()).toEqual(saved);
    }
  });

  test('two tilesets of one name are each asked for, or found in their folders', async () => {
    const { page, press, example, drop, choose, alert, titled, problem } = await visit();
    const tileset = (tile = '') =>
      `<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">${tile}</tileset>`;
    const walls = tileset(
      '<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>',
    );
    const level = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="floor/tileset.tsx"/><tileset firstgid="2" source="walls/tileset.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>`;
    await drop({ 'tileset.tsx': tileset(), 'level.tmx': level });
    expect(await alert()).toContain('it needs floor/tileset.tsx');
    await choose({ 'tileset.tsx': tileset() });
    await eventually(alert).toContain('it needs walls/tileset.tsx');
    await choose({ 'tileset.tsx': walls });
    await titled('level.tmx');
    expect((await problem()).grid.walls).toEqual(['.#.', '...']);

    const folder = folderWith({ 'level.tmx': level });
    for (const [name, text] of Object.entries({ floor: tileset(), walls })) {
      mkdirSync(join(folder, name));
      writeFileSync(join(folder, name, 'tileset.tsx'), text);
    }
    const chooseFolder = async () => {
      await press('Open');
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Folder…')]);
      await chooser.setFiles(folder);
    };
    const dropFolder = async () => {
      const devtools = await page.context().newCDPSession(page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data });
      await devtools.detach();
    };
    for (const open of [chooseFolder, dropFolder]) {
      await example('Patrols');
      await open();
      await titled('level.tmx');
      expect((await problem()).grid.walls).toEqual(['.#.', '...']);
    }
  });

  test('a walled-off target is named and marked', async () => {
    const { load, findings, colorAt } = await visit();
    await load('PP.T#T\n....##');
    expect(await findings()).toContain('The target at x 5, y 0 is walled off from every piece');
    expect(await colorAt([5, 0.46])).toBe(PALETTES.light.danger);
  });

  test('seeded edits, kinds, modes, undos and reloads move nothing', async () => {
    const { page, load, press, drag, enter, keys, problem, button } = await visit();
    const { between, pick } = seeded(27);
    const [start, goal, door, from, to] = cells('0,0 4,2 2,1 1,2 3,0');
    const fixtures = { closures: [{ ...door, from: 0, until: 2 }], links: [{ from, to, cost: 2 }] };
    await load({ kind: 'route', grid: { width: 5, height: 3, ...fixtures }, start, goal });
    const kindOf = async (label: string) => {
      await press('Edit');
      await page.getByRole('group', { name: 'Kind of problem' }).getByText(label).click();
    };
    const cell = (): XY => [between(0, 2), between(0, 2)];
    const wall = async () => {
      await press('Wall');
      await drag(cell(), cell());
    };
    const actions = [
      () => kindOf(pick(['Route', 'Path', 'Formation', 'Fleet'])),
      () => press('Edit').then(wall),
      () =>
        kindOf('Fleet')
          .then(() => press('Keep running'))
          .then(wall),
      () => kindOf('Path').then(() => enter('Mover’s size', between(1, 3))),
      () => press('Edit').then(() => enter('Width', between(3, 6))),
      () => press('Try it yourself'),
      () => press('Edit').then(() => keys('Control+z', 'Control+Shift+z')),
      () => page.reload().then(() => button('Edit').waitFor()),
    ];
    for (let step = 0; step < 24; step++) await actions[step < 8 ? step : between(0, 7)]();
    await kindOf('Route');
    const route = await problem();
    expect(route).toMatchObject({ start, goal, grid: fixtures });
    expect([door, from, to].filter(({ x, y }) => route.grid.walls[y][x] === '#')).toEqual([]);
    await kindOf('Fleet');
    expect((await problem()).movers).toEqual([{ start, goal }]);
  });
});
