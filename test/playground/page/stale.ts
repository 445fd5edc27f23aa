import { solve } from 'gridmoves';
import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { cells, describePlayground, eventually } from '../visit.js';

const mapOf = (row: string) => `type octile\nheight 1\nwidth 3\nmap\n${row}\n`;
const SCENARIO = 'version 1\n0\ta.map\t3\t1\t0\t0\t1\t0\t1\n';
const [left, right] = cells('0,0 3,0');
const FLEET = {
  kind: 'fleet',
  grid: { width: 4, height: 2 },
  movers: [{ start: left, goal: right }],
} as const;

describePlayground('nothing stale is shown', (visit) => {
  test('a verdict goes when its code or its board does', async () => {
    const { press, write, click, keys, text } = await visit();
    const verdict = () => text('verdict');
    await press('Code');
    await write('const minimumTime = () => 7;');
    await press('Run');
    await eventually(verdict).toMatch(/^Right on this board/);
    await click([3, 2]);
    await keys('9', 'Enter');
    await eventually(verdict).toBe('The board has changed since it was last run.');
    await press('Undo');
    await eventually(verdict).toMatch(/^Right on this board/);
    await write('const minimumTime = () => 8;');
    await eventually(verdict).toBe('The code has changed since it was last run.');
  });

  test("a fleet's challenge hides the plan and can be won, even if a full stop follows its link", async () => {
    const { page, example, press, field, load, drag, text, colorAt } = await visit();
    await example('The alcove');
    await press('Share');
    await page.getByLabel('Open it as a challenge').check();
    await eventually(() => field('Link').inputValue()).toContain('&mode=try');
    const link = await field('Link').inputValue();
    await press('Close');
    await load(`${link}.`);
    expect([await text('spent'), await colorAt([2, 1])]).toEqual(['0', PALETTES.light.floor]);
    await drag([0, 1], [3, 1]);
    await eventually(() => text('comparison')).toBe('');
    await press('Move up');
    await drag([6, 1], [4, 1]);
    await press('Wait');
    await drag([4, 1], [0, 1]);
    await drag([3, 0], [3, 1]);
    await drag([3, 1], [6, 1]);
    await eventually(() => text('comparison')).toContain('You matched the optimum of 15');
  });

  test('a result that is opened during a run is shown', async () => {
    const { page, load, press, drop, expectAnswer } = await visit();
    await load(FLEET);
    await press('Keep running');
    await drop({ 'result.json': JSON.stringify(solve(FLEET)) });
    await page.getByText('The file claims').waitFor();
    await expectAnswer(3);
  });

  test('a mover is named and removed where it is drawn', async () => {
    const { load, press, click, readout, problem } = await visit();
    await load(FLEET);
    await press('Step forward');
    expect([await readout([1, 0]), await readout([0, 0])]).toEqual([
      'x 1, y 0: mover 0',
      'x 0, y 0: start of mover 0',
    ]);
    await press('Mover');
    await click([1, 0]);
    expect((await problem()).movers).toEqual([]);
  });

  test('a refused file does not cling, and a scenario knows its map in any kind', async () => {
    const { drop, choose, press, alert, titled, expectAnswer } = await visit();
    await drop({ 'a.scen': SCENARIO });
    await alert();
    await choose({ 'b.map': mapOf('@..') });
    await titled('b.map');
    await drop({ 'plan.txt': '0:(0,0),\n1:(1,0),\n' });
    await alert();
    await choose({ 'a.map': mapOf('...') });
    await titled('a.map');
    await press('Fleet');
    await expectAnswer(2);
    await drop({ 'a.scen': SCENARIO });
    await expectAnswer(1);
  });
});
