import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { cells, describePlayground, eventually } from '../visit.js';

const ROOM = 'S....\n.....\n....G';
const CORRIDOR = 'S...G';

describePlayground('editing in the playground', (visit) => {
  test('opens on the minimum-time example, solved, in the only status', async () => {
    const { page, findings } = await visit();
    expect(await page.getByRole('status').allTextContents()).toEqual(['Earliest arrival 7']);
    expect(await findings()).toContain('Valid and proved optimal');
  });

  test('opening times are typed into cells, and Tab goes on to the next', async () => {
    const { page, click, keys, expectAnswer, problem } = await visit();
    await click([3, 2]);
    await keys('2', '0', 'Enter');
    await expectAnswer(21);
    await click([1, 0]);
    await keys('9', 'Tab');
    await page.getByLabel('Opening time of x 2, y 0').fill('soon');
    await keys('Enter');
    expect(await page.getByRole('alert').innerText()).toBe('A whole number, 0 or more.');
    await keys('Escape');
    await expectAnswer('-1 (impossible)');
    expect((await problem()).grid.opensAt).toEqual([
      [0, 9, 3, 2],
      [5, 1, 2, 5],
      [4, 3, 8, 20],
    ]);
  });

  test('a stroke of walls has no gaps, and is one step of undo', async () => {
    const { load, press, drag, click, keys, expectAnswer, findings } = await visit();
    await load(ROOM);
    await press('Wall');
    await drag([2, 0], [2, 2]);
    await expectAnswer('Impossible');
    expect(await findings()).toMatch(/wall/i);
    await click([2, 1]);
    await expectAnswer(6);
    await press('Undo');
    await expectAnswer('Impossible');
    await keys('Control+z');
    await expectAnswer(6);
    await keys('Control+Shift+z');
    await expectAnswer('Impossible');
  });

  test('costs are painted, and a rule that cannot be followed is explained', async () => {
    const { page, load, press, drag, enter, expectAnswer, findings } = await visit();
    await load(CORRIDOR);
    await press('Cost');
    await enter('Cost to paint', 5);
    await drag([1, 0], [2, 0]);
    await expectAnswer(12);
    await page.getByLabel('May stand still').uncheck();
    await expectAnswer('Not solvable as set');
    expect(await findings()).toContain('The cell at x 1, y 0 costs 5, which needs waiting');
    await press('Path');
    await expectAnswer(12);
  });

  test('the start and goals are dragged, added and removed', async () => {
    const { page, load, press, drag, click, expectAnswer, problem } = await visit();
    await load(ROOM);
    await drag([0, 0], [1, 1]);
    await expectAnswer(4);
    await drag([4, 2], [4, 1]);
    await expectAnswer(3);
    await press('Goal');
    await click([0, 2]);
    await expectAnswer(2);
    await page.getByLabel('Diagonal steps').selectOption('always');
    await expectAnswer(1);
    await click([0, 2]);
    await click([4, 1]);
    expect(await problem()).toMatchObject({ start: { x: 1, y: 1 }, goal: { x: 4, y: 1 } });
  });

  test('rooks, pieces and targets are dragged, but never onto each other or a wall', async () => {
    const { example, load, press, drag, click, expectAnswer, problem } = await visit();
    await example('All in a row');
    await drag([2, 0], [2, 2]);
    await expectAnswer(1);
    await drag([0, 0], [1, 0]);
    expect((await problem()).rooks).toEqual(cells('0,0 1,0 2,2'));

    await load('P...T\n..#..');
    await drag([0, 0], [1, 0], [2, 1]);
    await expectAnswer(3);
    await drag([4, 0], [4, 1]);
    await expectAnswer(4);
    await press('Piece');
    await click([0, 1]);
    await press('Target');
    await click([1, 1]);
    await expectAnswer(5);
  });

  test('a door gets a timetable', async () => {
    const { page, load, press, click, enter, expectAnswer, problem, findings } = await visit();
    await load(CORRIDOR);
    await press('Door');
    await click([2, 0]);
    await expectAnswer(8);
    await enter('Every', '');
    await enter('Until', 40);
    await expectAnswer(42);
    await enter('Until', '');
    await expectAnswer('Impossible');
    expect(await findings()).not.toMatch(/closure|obstacle/);
    await page.getByText('This door never opens.').waitFor();
    await enter('Until', 0);
    await page.getByText('This door never shuts.').waitFor();
    await enter('Until', '');
    await enter('Shut from', 3);
    await expectAnswer(4);
    expect((await problem()).grid.closures).toEqual([{ x: 2, y: 0, from: 3 }]);
    await press('Remove these times');
    expect((await problem()).grid.closures).toBeUndefined();
  });

  test('a patrol is drawn, changed and erased', async () => {
    const { page, load, press, drag, click, enter, expectAnswer, problem } = await visit();
    await load(CORRIDOR);
    await press('Patrol');
    await drag([3, 0], [1, 0]);
    await expectAnswer('Impossible');
    const path = [3, 2, 1, 2].map((x) => ({ x, y: 0 }));
    expect((await problem()).grid.obstacles).toEqual([{ path, startTime: 0, after: 'loop' }]);
    await page.getByLabel('At the end').selectOption('stay');
    expect((await problem()).grid.obstacles[0].path).toEqual(cells('3,0 2,0 1,0'));
    await page.getByLabel('At the end').selectOption('loop');
    expect((await problem()).grid.obstacles[0].path).toEqual(path);
    await page.getByLabel('At the end').selectOption('vanish');
    await expectAnswer(6);
    await enter('Sets out at', 10);
    await expectAnswer(4);
    await press('Erase');
    await click([2, 0]);
    expect((await problem()).grid.obstacles).toBeUndefined();
  });

  test('a board is resized, and a size that will not do is refused in place', async () => {
    const { page, load, enter, expectAnswer } = await visit();
    await load(ROOM);
    await enter('Width', 20);
    await expectAnswer(6);
    await enter('Height', 1e9);
    expect(await page.getByRole('alert').innerText()).toBe('At most 4,096.');
    await enter('Height', 1);
    await expectAnswer('Not solvable as set');
  });

  test('Clear keeps the rules, so a puzzle typed in afterwards is the puzzle', async () => {
    const { page, press, enter, click, keys, expectAnswer, text } = await visit();
    await press('Clear');
    await enter('Width', 3);
    await click([0, 0]);
    await page.keyboard.press('0');
    for (const time of '24321104') await keys('Tab', time);
    await keys('Enter');
    await expectAnswer('-1 (impossible)');
    await press('Walkthrough');
    await eventually(() => text('sentence')).toContain('Start on (x 0, y 0)');
  });

  test('a patrol is whole when the board grows back, and is cut short only on request', async () => {
    const { load, press, drag, field, keys, problem } = await visit();
    await load(ROOM);
    await press('Patrol');
    await drag([1, 1], [4, 1]);
    const before = await problem();
    await field('Width').focus();
    await keys('ArrowDown', 'ArrowDown');
    await field('Width').focus();
    await keys('ArrowUp', 'ArrowUp');
    expect(await problem()).toEqual(before);
    await field('Width').focus();
    await keys('ArrowDown', 'ArrowDown');
    await press('Cut it short');
    expect((await problem()).grid.obstacles[0].path).toEqual(cells('1,1 2,1'));
  });

  test('walls go round doors and the start, and doors and patrols are dragged', async () => {
    const { load, press, drag, click, problem } = await visit();
    await load(ROOM);
    await press('Door');
    await click([2, 0]);
    await press('Patrol');
    await drag([0, 1], [1, 1]);
    await press('Wall');
    await drag([0, 0], [3, 0]);
    await press('Move');
    await drag([2, 0], [2, 2]);
    await drag([1, 1], [4, 1]);
    expect(await problem()).toMatchObject({
      start: { x: 0, y: 0 },
      grid: {
        walls: ['.#.#.', '.....', '.....'],
        closures: cells('2,2'),
        obstacles: [{ path: cells('3,1 4,1') }],
      },
    });
  });

  test('thin walls, ledges and teleporters are drawn, tried and erased', async () => {
    const { page, load, press, drag, click, field, enter, expectAnswer, problem, text } =
      await visit();
    await load(CORRIDOR);
    await press('Ledge');
    await field('Direction').selectOption('right');
    await click([1, 0]);
    expect((await problem()).grid.barriers).toEqual([{ from: { x: 2, y: 0 }, to: { x: 1, y: 0 } }]);
    await expectAnswer(4);
    await press('Thin wall');
    await click([2, 0]);
    await expectAnswer('Impossible');
    await press('Teleporter');
    await drag([1, 0], [3, 0]);
    await expectAnswer(3);
    await enter('Cost of the jump', 5);
    await expectAnswer(7);
    expect(await page.getByLabel('Legend').innerText()).toMatch(
      /Thin wall\s+Ledge, one way\s+Teleporter/,
    );
    await press('Try it yourself');
    for (const move of ['Move right', 'Jump', 'Move right']) await press(move);
    await eventually(() => text('comparison')).toContain('You matched the optimum of 7');
    await press('Edit');
    await press('Erase');
    await click([3, 0]);
    await expectAnswer(4);
  });

  test('a larger mover needs a wider gap, and the flow field points the way', async () => {
    const { load, press, enter, expectAnswer, colorAt } = await visit();
    await load('S.#G.\n.....\n..#..\n.....\n.....');
    await press('Path');
    await expectAnswer(5);
    expect(await colorAt([4, 3])).toBe(PALETTES.light.floor);
    await press('Flow field');
    await eventually(() => colorAt([4, 3])).not.toBe(PALETTES.light.floor);
    await enter('Mover’s size', 2);
    await expectAnswer(9);
  });

  test('an edit cancels a long search, and the page answers meanwhile', async () => {
    const { page, submit, press, expectAnswer } = await visit();
    // Each door is open one tick in its period, so they line up only after a very long time.
    const periods = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31];
    const closures = periods.map((every, i) => ({
      x: i + 1,
      y: 0,
      from: 0,
      until: every - 1,
      every,
    }));
    const grid = { width: 13, height: 1, closures };
    const ended: string[] = [];
    for (const worker of page.workers()) worker.on('close', () => ended.push(worker.url()));
    await submit(
      JSON.stringify({ kind: 'route', grid, start: { x: 0, y: 0 }, goal: { x: 12, y: 0 } }),
    );
    await page.getByRole('progressbar').waitFor();
    await press('Path');
    await expectAnswer(12);
    await eventually(() => ended.length).toBe(1);
  });

  test('turns are paid for, in a plan and in an attempt', async () => {
    const { load, press, enter, field, expectAnswer, text } = await visit();
    await load(ROOM);
    await enter('Ticks a turn', 2);
    await expectAnswer(8);
    await field('Starts facing').selectOption('north');
    await expectAnswer(10);
    await press('Try it yourself');
    await press('Move down');
    expect(await text('spent')).toBe('5');
    await eventually(() => text('best-finish')).toBe('12');
    await press('Edit');
    await press('Path');
    await enter('Cost of a turn', 0.5);
    await expectAnswer(7);
  });
});
