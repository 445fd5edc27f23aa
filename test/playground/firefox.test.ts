/** The main flows in Firefox. Playwright drives only a build of its own, so Puppeteer does here. */
import { join } from 'node:path';
import { type Browser, type ElementHandle, launch, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lacksBrowser } from '../support/browser.js';
import { findProgram, type Playground, startPlayground } from '../support/chromium.js';
import { folderWith } from '../support/cli.js';
import { IS_THOROUGH } from '../support/random.js';
import { eventually, PATIENCE, type XY } from './visit.js';

const NAME = 'the playground in Firefox';
const findFirefox = () => findProgram('firefox-esr', 'firefox');

describe.skipIf(!IS_THOROUGH || lacksBrowser(NAME, 'Firefox', findFirefox))(NAME, () => {
  let browser: Browser;
  let playground: Playground;
  let page: Page;
  const faults: unknown[] = [];

  beforeAll(async () => {
    playground = await startPlayground();
    browser = await launch({
      browser: 'firefox',
      executablePath: findFirefox(),
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
      ...PATIENCE,
    });
    page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on('pageerror', (error) => faults.push(error));
    await page.goto(playground.address);
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), playground?.stop()]);
    expect(faults).toEqual([]);
  });

  const find = async (selector: string) =>
    (await page.waitForSelector(selector)) as ElementHandle<HTMLInputElement>;
  const press = async (name: string) =>
    (await find(`::-p-xpath(//button[@aria-label="${name}" or .="${name}"])`)).click();
  const field = (label: string) =>
    find(`::-p-xpath(//label[.="${label}"]/..//*[self::input or self::select])`);
  const valueOf = async (label: string) => (await field(label)).evaluate(({ value }) => value);
  const textOf = (selector: string) =>
    page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
  const expectAnswer = (answer: string | number) =>
    eventually(() => textOf('[role=status][aria-busy=false] strong')).toBe(String(answer));
  const withControl = async (key: 'z' | 'a') => {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  };
  const pointOf = (cell: XY) =>
    page.evaluate(async ([x, y]): Promise<XY> => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      const board = document.querySelector<HTMLElement>('.board')!;
      const [left, top, scale] = ['left', 'top', 'scale'].map((key) =>
        parseFloat(board.style.getPropertyValue(`--${key}`)),
      );
      const box = board.getBoundingClientRect();
      return [box.x + left + (x + 0.5) * scale, box.y + top + (y + 0.5) * scale];
    }, cell);
  const drag = async (from: XY, to: XY) => {
    await page.mouse.move(...(await pointOf(from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOf(to)));
    await page.mouse.up();
  };
  const open = async (text: string) => {
    await press('Open');
    await (await find('textarea')).type(text);
    await press('Load');
    await page.waitForSelector('dialog', { hidden: true });
  };

  test('typed text opens, is edited and undone, and outlasts a reload', async () => {
    await open('S....\n.....\n....G');
    await expectAnswer(6);
    await (await field('Height')).focus();
    await withControl('a');
    await page.keyboard.type('4\n');
    await drag([4, 2], [4, 3]);
    await expectAnswer(7);
    await press('Wall');
    await drag([2, 0], [2, 3]);
    await expectAnswer('Impossible');
    await (await field('Diagonal steps')).select('always');
    await (await field('Diagonal steps')).focus();
    await withControl('z');
    await eventually(() => valueOf('Diagonal steps')).toBe('never');
    expect(await valueOf('Height')).toBe('4');
    await page.reload();
    await expectAnswer('Impossible');
    await press('Undo');
    await expectAnswer(7);
    await page.keyboard.press(' ');
    await eventually(() => textOf('[data-testid=clock]')).toBe('Tick 7 / 7');
  });

  test('a file is chosen, and another is dropped', async () => {
    await press('Open');
    const folder = folderWith({ 'room.txt': 'S..\n.#.\n..G' });
    await (await find('input[type=file]')).uploadFile(join(folder, 'room.txt'));
    await expectAnswer(4);
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['PP..\n..TT'], 'four.txt'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await expectAnswer(6);
  });

  test('code is run on the board', async () => {
    await press('Minimum time');
    await press('Code');
    await press('Run');
    await eventually(() => textOf('[data-testid=verdict]')).toMatch(/Expected\s*7\s*Yours\s*0/);
  });

  test('a shared link opens in another tab, where its fleet runs', async () => {
    await press('The alcove');
    await expectAnswer(15);
    await press('Share');
    const link = async () => (await find('input.link')).evaluate(({ value }) => value);
    await eventually(link).toContain('#problem=');
    const address = await link();
    page = await browser.newPage();
    await page.goto(address);
    await expectAnswer(15);
    await press('Keep running');
    await press('Step forward');
    await eventually(() => textOf('[data-testid=clock]')).toBe('Tick 1');
  });
});
