import { expect, test } from 'vitest';
import { describePlayground, eventually, tabBeside } from '../visit.js';

describePlayground('no work is lost', (visit) => {
  test('a new tab opens on the last board, and each tab keeps its own', async () => {
    const first = await visit();
    await first.load('S...G');
    const second = await tabBeside(first);
    await second.expectAnswer(4);
    await second.drag([0, 0], [1, 0]);
    await first.drag([4, 0], [2, 0]);
    await second.page.reload();
    await second.expectAnswer(3);
    await first.page.reload();
    await first.expectAnswer(2);
    await first.page.close();

    const third = await tabBeside(second);
    await second.page.close();
    await third.expectAnswer(2);
    await third.press('Undo');
    await third.expectAnswer(4);
    await third.press('Open');
    await third.page.getByRole('button', { name: 'Pasted board Route, 5×1' }).last().click();
    await third.expectAnswer(3);
  });

  test("a duplicated tab does not write over its original's work", async () => {
    const first = await visit();
    await first.load('S...G');
    const twin = await tabBeside(first);
    const stored = await first.page.evaluate(() => ({ ...sessionStorage }));
    await twin.page.goto(
      await first.page.locator('link[rel=icon]').evaluate(({ href }: HTMLLinkElement) => href),
    );
    await twin.page.evaluate((stored) => void Object.assign(sessionStorage, stored), stored);
    await twin.page.goto(first.page.url());
    await twin.expectAnswer(4);
    await twin.drag([0, 0], [3, 0]);
    await twin.expectAnswer(1);
    await first.page.reload();
    await first.expectAnswer(4);
  });

  test('code written in two tabs is all kept', async () => {
    const first = await visit();
    await first.press('Code');
    await first.write('// first');
    const second = await tabBeside(first);
    await second.press('Code');
    await eventually(second.code).toBe('// first');
    await second.write('// second');
    await first.write('// first, again');
    await second.page.reload();
    await eventually(second.code).toBe('// second');
    await second.page.close();
    await first.page.reload();
    await eventually(first.code).toBe('// first, again');
    await first.field('Other drafts').selectOption({ index: 1 });
    await eventually(first.code).toBe('// second');
  });

  test('Stop stays where it is, and Start again has a way back', async () => {
    const { page, press, button, write, code, field } = await visit();
    const source = 'function minimumTime() { for (;;); }';
    await press('Code');
    await write(source);
    await press('Run');
    await button('Stop').dblclick();
    expect(await code()).toBe(source);
    await press('Start again');
    await page.reload();
    await eventually(code).toContain('return 0');
    await field('Other drafts').selectOption({ index: 1 });
    await eventually(code).toBe(source);
  });

  test("the verdict and the editor's undo outlast a look at the walkthrough", async () => {
    const { page, press, write, code, text, keys, titled } = await visit();
    await press('Code');
    await write('const minimumTime = () => -5;');
    await press('Submit');
    await titled('The case that fails');
    await press('Walkthrough');
    await press('Code');
    await eventually(() => text('verdict')).toMatch(/^Wrong answer.*now on the board/);
    await page.getByLabel('Your code').click();
    await keys('Control+z');
    await eventually(code).toContain('return 0');
  });

  test("a fleet's search goes on after a reload, and after an edit is undone", async () => {
    const { page, press, field, text, keys } = await visit();
    const figures = async () => (await text('bounds')).match(/\d+/g)!.map(Number);
    await press('Tight room');
    await field('Plan for up to').selectOption('60');
    await eventually(async () => (([first, best]) => best < first)(await figures())).toBe(true);
    for (const interrupt of [
      () => page.reload(),
      async (first: number) => {
        await field('Diagonal steps').selectOption('always');
        await eventually(async () => (await figures())[0]).not.toBe(first);
        await keys('Control+z');
      },
    ]) {
      const [first, best] = await figures();
      // The plan is kept more often than the chart moves on.
      await eventually(async () => (await figures())[1]).toBeLessThan(best);
      await interrupt(first);
      await eventually(async () => (await figures())[0]).toBe(first);
      expect((await figures())[1]).toBeLessThanOrEqual(best);
    }
  });

  test('where nothing can be stored, the page works and says so', async () => {
    const { page, load, alert, expectAnswer } = await visit({ locale: 'en' });
    await page.addInitScript(() => {
      indexedDB.open = () => {
        throw new DOMException('denied', 'SecurityError');
      };
    });
    await page.reload();
    expect(await alert()).toContain('not storing your work');
    await load('S..G');
    await expectAnswer(3);
  });
});
