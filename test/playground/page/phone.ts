import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { describePlayground, eventually, PHONE, tabBeside } from '../visit.js';

/** Whether all of it is on the first screen. */
async function isInView(locator: Locator) {
  const { y, height } = (await locator.boundingBox())!;
  const scrolled = await locator.page().evaluate(() => scrollY);
  return y >= 0 && y + scrolled + height <= PHONE.viewport.height;
}

describePlayground('the playground on a phone', (visit) => {
  test('the verdict, the editor and an error are in view', async () => {
    const { page, button, press, example, submit } = await visit(PHONE);
    expect(await isInView(page.getByText('Valid and proved optimal'))).toBe(true);
    await example('Boxed in');
    expect(await isInView(page.locator('.findings .remark').first())).toBe(true);
    await press('Code');
    for (const part of [page.getByTestId('statement'), page.locator('.code-view'), button('Run')])
      expect(await isInView(part)).toBe(true);
    await submit('[[0,1,2],\n [1,x,3]]');
    await page.getByText('How to read it').click();
    expect(await isInView(page.getByRole('alert'))).toBe(true);
  });

  test('by touch, nothing is moved, lost or stale, and a run is walled', async () => {
    const visitor = await visit(PHONE);
    const { page, load, button, swipe, expectAnswer, colorAt, text } = visitor;
    const tap = (name: string) => button(name).tap();
    const movers = [0, 2].map((y) => ({ start: { x: 0, y }, goal: { x: 4, y } }));
    const closures = [{ x: 2, y: 1, from: 0, until: 1 }];
    await load({ kind: 'fleet', grid: { width: 5, height: 4, closures }, movers });
    await tap('Step forward');
    await tap('Mover');
    await swipe([1, 2]);
    await expectAnswer(4);
    await tap('Formation');
    await tap('Wall');
    await swipe([2, 1], [2, 2]);
    await tap('Fleet');
    await tap('Keep running');
    await tap('Wall');
    await swipe([0, 0], [0, 1]);
    await tap('Play');
    await eventually(async () =>
      parseInt((await page.getByTestId('reached').textContent())!),
    ).toBeGreaterThan(1);
    await tap('Pause');
    expect(await colorAt([0, 0])).toBe(PALETTES.light.wall);
    expect(await text('clock')).not.toBe('Tick 0');
    const again = await tabBeside(visitor);
    await page.close();
    const walls = ['.....', '#....', '..#..', '.....'];
    expect(await again.problem()).toMatchObject({ movers: [movers[0]], grid: { walls, closures } });
  });
});
