import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { cells, describePlayground, eventually } from '../visit.js';

const { floor, closed, mover, patrol, heat } = PALETTES.light;

describePlayground('playing plans in the playground', (visit) => {
  test('plays to the end, pauses, steps and scrubs', async () => {
    const { page, press, button, keys, text } = await visit();
    const clock = () => text('clock');
    expect(await clock()).toBe('Tick 0 / 7');
    await press('Play');
    await eventually(clock).toBe('Tick 7 / 7');
    await button('Play').waitFor();
    await press('Step back');
    expect(await clock()).toBe('Tick 6 / 7');
    await page.getByRole('slider').fill('2');
    await keys('.');
    expect(await clock()).toBe('Tick 3 / 7');
    await press('Rewind');
    expect(await clock()).toBe('Tick 0 / 7');
  });

  test('a pause holds the plan where it is', async () => {
    const { page, example, press, text, view } = await visit();
    await example('Large map');
    await page.getByLabel('Speed').selectOption('0.25');
    await press('Play');
    await eventually(() => text('clock')).not.toMatch(/^Step 0 /);
    await press('Pause');
    const paused = await text('clock');
    for (let frames = 0; frames < 10; frames += 2) await view();
    expect(await text('clock')).toBe(paused);
  });

  test('cells open and the mover moves on the canvas', async () => {
    const { page, colorAt } = await visit();
    expect([await colorAt([0, 0.25]), await colorAt([1.3, 0.3])]).toEqual([mover, closed]);
    await page.getByRole('slider').fill('1');
    expect([await colorAt([1, 0.25]), await colorAt([1.3, 0.3])]).toEqual([mover, floor]);
  });

  test('doors shut and patrols walk', async () => {
    const { page, load, colorAt } = await visit();
    const closures = [{ x: 2, y: 1, from: 1, until: 3 }];
    const obstacles = [{ path: cells('0,1 1,1') }];
    const grid = { width: 5, height: 2, closures, obstacles };
    await load({ kind: 'route', grid, start: { x: 0, y: 0 }, goal: { x: 4, y: 0 } });
    const bars = [];
    for (const tick of [0, 1, 2, 3]) {
      await page.getByRole('slider').fill(String(tick));
      bars.push((await colorAt([2, 1.25])) === PALETTES.light.door);
      expect(await colorAt([Math.min(tick, 1), 1.2])).toBe(patrol);
    }
    expect(bars).toEqual([false, true, true, false]);
  });

  test('rows and columns are marked while rooks share them', async () => {
    const { page, example, colorAt } = await visit();
    await example('Peaceful board');
    expect(await colorAt([0.3, 2.3])).not.toBe(floor);
    expect(await colorAt([1.3, 2.3])).toBe(floor);
    await page.getByRole('slider').fill('1');
    expect(await colorAt([0.3, 2.3])).toBe(floor);
  });

  test('a beat shows along a route, and a formation shows its counts', async () => {
    const { page, load, colorAt, example } = await visit();
    await load({
      kind: 'route',
      grid: { width: 5, height: 1, obstacles: [{ path: cells('1,0 2,0 3,0'), startTime: 50 }] },
      start: { x: 0, y: 0 },
      goal: { x: 4, y: 0 },
    });
    expect(await colorAt([1.5, 0.17])).not.toBe(await colorAt([0.45, 0.17]));
    expect(await colorAt([1.02, 0])).toBe(patrol);
    await example('Formation');
    await page.getByText('24 pieces and 24 targets.').waitFor();
  });

  test('the heat map shows arrival times', async () => {
    const { press, text, colorAt } = await visit();
    await press('Heat map');
    await eventually(() => text('heat-legend')).toMatch(/^tick 0\s+8$/);
    expect(await colorAt([-0.3, 0.4])).toBe(heat[0]);
    await press('Heat map');
    expect(await colorAt([-0.3, 0.4])).toBe(floor);
  });

  test('a trillion ticks of waiting are skipped, and labelled', async () => {
    const { page, load, press, expectAnswer, text } = await visit();
    await load('grid = [[0,1,1000000000000]]');
    await expectAnswer(1e12);
    await page.getByRole('slider').fill('5');
    expect(await page.locator('.clock small').innerText()).toMatch(
      /^skipping 999,999,999,99\d ticks$/,
    );
    await press('Play');
    await eventually(() => text('clock')).toBe(`Tick ${1e12} / ${1e12}`);
  });

  test('every example in the gallery opens, and is checked', async () => {
    const { page, example, findings } = await visit();
    const titles = await page.getByRole('navigation').getByRole('button').allInnerTexts();
    expect(titles).toHaveLength(15);
    // The two large fleets have tests of their own.
    for (const title of titles.slice(0, -2)) {
      await example(title);
      expect(await findings()).toMatch(title === 'Boxed in' ? /may not wait[^]*Proved/ : /^Valid/m);
    }
  });

  test('the wheel zooms about the pointer, a drag pans, and the board fits again', async () => {
    const { page, example, press, view, pointOf } = await visit();
    await example('Large map');
    const [fitted, before] = [await view(), await pointOf([200, 100])];
    await page.mouse.move(...before);
    await page.mouse.wheel(0, -200);
    await eventually(async () => (await view()).scale).toBeGreaterThan(fitted.scale);
    await page.mouse.down();
    await page.mouse.move(before[0] + 50, before[1] + 30);
    await page.mouse.up();
    const after = await pointOf([200, 100]);
    expect(Math.hypot(after[0] - before[0] - 50, after[1] - before[1] - 30)).toBeLessThan(2);
    await press('Fit the board');
    expect(await view()).toEqual(fitted);
  });
});
