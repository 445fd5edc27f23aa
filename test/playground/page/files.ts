import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { minimumTimeProblem, solve, verify } from 'gridmoves';
import { parseProblem, parseResult } from 'gridmoves/formats';
import type { Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { cells, describePlayground, eventually } from '../visit.js';

const MAP = 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n';
const SCENARIO = 'version 1\n0\ttiny.map\t3\t2\t0\t0\t2\t0\t4\n';
const TILED = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/stone.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>`;
const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;

describePlayground('opening and saving in the playground', (visit) => {
  test('text is pasted anywhere on the page, and undo brings the old board back', async () => {
    const { page, keys, expectAnswer } = await visit();
    for (const [text, answer] of [
      ['Input: rooks = [[0,0],[0,1],[0,2]]', 3],
      ['0\t1\t3\n5\t1\t9\n4\t3\t2', 4],
      ['S.#.\n...G', 4],
      ['PP..\n..TT', 6],
    ] as const) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await keys('Control+v');
      await eventually(() => page.getByRole('heading', { level: 2 }).innerText()).toBe(
        'Pasted board',
      );
      await expectAnswer(answer);
      await keys('Control+z');
      await expectAnswer(7);
    }
  });

  test('a map is dropped with its scenario, and a Tiled map waits for its tileset', async () => {
    const visitor = await visit();
    await visitor.drop({ 'tiny.map.scen': SCENARIO, 'tiny.map': MAP });
    await visitor.expectAnswer(4);
    await visitor.drop({ 'level.tmx': TILED });
    expect(await visitor.page.getByRole('alert').innerText()).toContain(
      'it needs ../sets/stone.tsx',
    );
    await visitor.choose({ 'stone.tsx': TILESET });
    await visitor.expectAnswer(3);
    expect((await visitor.problem()).grid.walls).toEqual(['.#.', '...']);
  });

  test('a tileset may be chosen before its map', async () => {
    const { press, choose, alert, expectAnswer } = await visit();
    await press('Open');
    await choose({ 'stone.tsx': TILESET });
    await alert();
    await choose({ 'level.tmx': TILED });
    await expectAnswer(3);
  });

  test('an option that was accepted for one file is not kept for the next', async () => {
    const { press, choose, titled, problem, alert } = await visit();
    for (const closes of [true, false]) {
      await press('Open');
      await choose({ 'odd.csv': '0,second,2\n0,1,2\n1,?,3' });
      await press('Header row: yes');
      await eventually(alert).toContain('line 3');
      if (closes) await press('Close');
      if (closes) await press('Open');
      await choose({ [`${closes}.csv`]: '0,1,3\n5,1,2\n4,3,8' });
      await titled(`${closes}.csv`);
      expect((await problem()).grid.opensAt).toHaveLength(3);
    }
  });

  test('closing Open calls off the reading', async () => {
    const { page, press, button, choose, expectAnswer, example, titled } = await visit();
    // The reader's worker is kept from starting, so that the file is still being read.
    const held = new Promise<Route>(
      (resolve) => void page.route('**/worker*.js', resolve, { times: 1 }),
    );
    await press('Open');
    await choose({ 'slow.txt': 'S..G' });
    await button('Reading…').waitFor();
    await press('Close');
    await (await held).continue().catch(() => undefined);
    await page.waitForTimeout(1000);
    await expectAnswer(7);
    await example('All in a row');
    await press('Undo');
    await titled('Minimum time');
  });

  test('a table of rooks with named columns opens as rooks', async () => {
    const { drop, expectAnswer, problem } = await visit();
    await drop({ 'rooks.csv': 'Name,X,Y\nfirst,0,0\nsecond,1,0\nthird,2,0\n' });
    await expectAnswer(3);
    expect((await problem()).rooks).toEqual(cells('0,0 1,0 2,0'));
  });

  test('a scenario that does not belong is refused or noted, with its line', async () => {
    const { page, drop, choose, press, field, alert, titled, expectAnswer } = await visit();
    const row = (map: string, x: number, goal: number) =>
      `0\t${map}\t3\t2\t${x}\t0\t${goal}\t1\t4\n`;
    await drop({ 'tiny.map': MAP });
    await expectAnswer(3);
    await drop({ 'a.scen': `version 1\n${row('other.map', 0, 2)}` });
    expect(await alert()).toMatch(/a.scen, line 2: .*"other.map"/);
    await choose({ 'a.scen': `version 1\n${row('tiny.map', 1, 2)}` });
    await eventually(alert).toContain('line 2: the start (x 1, y 0) is on a wall');
    await page.getByText('How to read it').click();
    await field('Kind').selectOption('formation');
    await choose({ 'a.scen': `version 1\n${row('tiny.map', 0, 2)}${row('tiny.map', 0, 1)}` });
    await eventually(alert).toContain('line 3: the start (x 0, y 0) is also that of line 2');
    await press('Close');
    await expectAnswer(3);
    await drop({ 'renamed.map': MAP, 'a.scen': SCENARIO });
    await titled('renamed.map');
    await page.getByText('On line 2 the scenario names another map, "tiny.map"').waitFor();
  });

  test('a bare map gets a start and a goal in its largest room', async () => {
    const { load, expectAnswer, problem } = await visit();
    await load('.#####\n#...#.\n#...#.\n#####.');
    await expectAnswer(3);
    expect(await problem()).toMatchObject({ start: { x: 1, y: 1 }, goal: { x: 3, y: 2 } });
  });

  test('an error is shown at its place, and the board and the text are kept', async () => {
    const { page, submit, press, expectAnswer } = await visit();
    const text = '[[0,1,2],\n [1,x,3]]';
    await submit(text);
    expect(await page.getByRole('alert').innerText()).toContain('line 2, column 5');
    expect(await page.locator('mark').innerText()).toBe('x');
    await press('Close');
    await expectAnswer(7);
    await press('Open');
    expect(await page.getByLabel('Text to open').inputValue()).toBe(text);
  });

  test('what could mean two things is settled with one press', async () => {
    const { page, submit, press, expectAnswer } = await visit();
    await submit('[[0,0],[1,0],[1,1]]');
    expect(await page.getByRole('alert').innerText()).toContain('“Kind: rooks” or “Kind: route”');
    await press('Kind: rooks');
    await expectAnswer(3);
    await submit('S.%.G\n..&..\n.....');
    await press('Wall marks: %, &');
    await expectAnswer(8);
  });

  test("a file's name and text are never taken for markup", async () => {
    const visitor = await visit();
    const markup = '<img src=x>';
    await visitor.drop({ [markup]: `{"kind": "${markup}"}` });
    expect(await visitor.page.getByRole('alert').innerText()).toContain(markup);
    await visitor.drop({ [markup]: 'S..G' });
    await visitor.page.getByRole('heading', { name: markup }).waitFor();
    expect(await visitor.page.locator('img[src=x]').count()).toBe(0);
  });

  test('a result from a file is checked against the board until the next edit', async () => {
    const visitor = await visit();
    const result = solve(minimumTimeProblem(Array(3).fill([0, 0, 0, 0])));
    await visitor.drop({ 'result.json': JSON.stringify(result) });
    await visitor.expectAnswer(5);
    expect(await visitor.findings()).toMatch(/Not valid[^]*opens at/);
    await visitor.page.getByLabel('May stand still').check();
    await visitor.expectAnswer(6);
  });

  test('the saved problem and result prove each other, and the pictures are SVG', async () => {
    const { example, save } = await visit();
    await example('Formation');
    const problem = parseProblem(await save('problem.json'));
    const result = parseResult(await save('result.json'));
    expect(verify(problem, result)).toEqual({ valid: true, optimal: 'proved', violations: [] });
    const [moving, still] = [await save('plan.svg'), await save('plan-still.svg')];
    for (const picture of [moving, still]) expect(picture).toMatch(/^<svg[^]*<\/svg>\s*$/);
    expect([moving, still].map((picture) => /<animate|@keyframes/.test(picture))).toEqual([
      true,
      false,
    ]);
  });

  test('the copied call runs, and prints the answer on the page', async () => {
    const { page, example, press, answer } = await visit();
    const cwd = fileURLToPath(new URL('../../..', import.meta.url));
    for (const title of [
      'Minimum time',
      'Seven rooks',
      'Timed doors',
      'Patrols',
      'Formation',
      'Large map',
    ]) {
      await example(title);
      await press('Save');
      await press('Copy the call');
      await page.getByText('Copied.').waitFor();
      const input = await page.evaluate(() => navigator.clipboard.readText());
      await press('Close');
      const env = { ...process.env, FORCE_COLOR: '0' };
      const printed = execFileSync(process.execPath, ['--input-type=module'], { input, cwd, env });
      expect(parseFloat(String(printed))).toBeCloseTo(Number(await answer()), 1);
    }
  });
});
