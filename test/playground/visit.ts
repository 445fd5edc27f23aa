/** A visitor to the built playground. Any console error or foreign request fails the test. */
import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { describe, expect, onTestFinished } from 'vitest';
import { lacksBrowser } from '../support/browser.js';
import { launchChromium, type Playground, startPlayground } from '../support/chromium.js';
import { IS_THOROUGH } from '../support/random.js';

/** Only a guard against hangs: every wait is for a condition. */
export const PATIENCE = { timeout: Number(process.env.GRIDMOVES_PATIENCE ?? 120_000) };

export type XY = [x: number, y: number];
export type Visitor = Awaited<ReturnType<typeof visitAt>>;
type Visit = (options?: BrowserContextOptions & { address?: string }) => Promise<Visitor>;

let running: Promise<[Browser, Playground]> | undefined;
/** Starting a tab costs more than most tests do, so an ordinary one is handed on to the next. */
let spareTab: Page | undefined;

export async function closePlayground() {
  const [browser, playground] = (await running) ?? [];
  await Promise.all([browser?.close(), playground?.stop()]);
}

/** A browser is slow, so all its other tests are only for a thorough run. */
export const ALWAYS_RUN = 'what the released page saved';

export function describePlayground(name: string, body: (visit: Visit) => void) {
  describe.skipIf((!IS_THOROUGH && name !== ALWAYS_RUN) || lacksBrowser(name))(name, () =>
    body(async ({ address = '', ...options } = {}) => {
      const [browser, playground] = await (running ??= Promise.all([
        launchChromium(),
        startPlayground(),
      ]));
      return visitAt(await tabOf(browser, options), new URL(address, playground.address));
    }),
  );
}

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** Another tab of the same browser. */
export async function tabBeside({ page }: Visitor) {
  return visitAt(await page.context().newPage(), new URL('./', page.url()));
}

/** Cells written in short: `cells('3,1 3,0')`. */
export function cells(text: string) {
  return text
    .split(' ')
    .map((pair) => pair.split(',').map(Number))
    .map(([x, y]) => ({ x, y }));
}

export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, PATIENCE);
}

async function tabOf(browser: Browser, options: BrowserContextOptions) {
  const isOrdinary = Object.keys(options).length === 0;
  const spare = isOrdinary ? spareTab : undefined;
  if (spare) spareTab = undefined;
  // With less motion nothing plays unasked, so the board stands still for the test.
  const context =
    spare?.context() ??
    (await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    }));
  context.setDefaultTimeout(PATIENCE.timeout);
  const page = spare ?? (await context.newPage());
  onTestFinished(async () => {
    if (!isOrdinary || spareTab || page.isClosed() || context.pages().length > 1)
      return context.close();
    await setStorage(page, {});
    spareTab = page;
  });
  return page;
}

/** It is done on the page's icon, since the playground writes its own as it is left. */
async function setStorage(page: Page, session: Record<string, string>, local = {}) {
  await page.goto(
    await page.locator('link[rel=icon]').evaluate(({ href }: HTMLLinkElement) => href),
  );
  await page.evaluate(
    async ([session, local]) => {
      localStorage.clear();
      sessionStorage.clear();
      Object.assign(sessionStorage, session);
      Object.assign(localStorage, local);
      for (const { name } of await indexedDB.databases())
        await new Promise((resolve) => (indexedDB.deleteDatabase(name!).onsuccess = resolve));
    },
    [session, local],
  );
}

async function visitAt(page: Page, address: URL) {
  const faults: string[] = [];
  page.on('console', (message) => {
    // Only the icon's own page, which `setStorage` opens, asks for a favicon.
    if (message.location().url.endsWith('/favicon.ico')) return;
    if (message.type() === 'error') faults.push(`console: ${message.text()}`);
  });
  page.on('pageerror', (error) => faults.push(`uncaught: ${error.stack}`));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== address.origin) faults.push(`request: ${request.url()}`);
  });
  onTestFinished(() => {
    page.removeAllListeners();
    expect(faults).toEqual([]);
  });

  const button = (name: string) => page.getByRole('button', { name, exact: true }).last();
  const press = (name: string) => button(name).click();

  /** The middle of a cell, on the screen. */
  const pointOf = async (cell: XY) => {
    await page.locator('#board').scrollIntoViewIfNeeded();
    const { x, y } = (await page.locator('#board').boundingBox())!;
    const { left, top, scale } = await view();
    return [x + left + (cell[0] + 0.5) * scale, y + top + (cell[1] + 0.5) * scale] as XY;
  };
  const view = () =>
    page.locator('.board').evaluate(async ({ style }) => {
      // A change of layout reaches the canvas with the next frame.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      const [left, top, scale] = ['left', 'top', 'scale'].map((key) =>
        parseFloat(style.getPropertyValue(`--${key}`)),
      );
      return { left, top, scale };
    });
  const answer = async () => {
    const status = page.locator('[role=status][aria-busy=false] strong');
    return (await status.count()) === 1 ? status.textContent() : undefined;
  };
  const save = async (file: string) => {
    await press('Save');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: file }).click(),
    ]);
    await press('Close');
    return readFileSync(await download.path(), 'utf8');
  };
  const expectAnswer = (expected: string | number) => eventually(answer).toBe(String(expected));
  const submit = async (text: string) => {
    await press('Open');
    await page.getByLabel('Text to open').fill(text);
    await press('Load');
  };

  await page.goto(address.href);
  await eventually(answer).toBeDefined();
  return {
    page,
    button,
    press,
    view,
    pointOf,
    answer,
    expectAnswer,
    save,
    submit,
    /** Opens the page again, as if it had left this in the tab's storage. */
    async reopenWith(session: Record<string, string>, local?: Record<string, string>) {
      await setStorage(page, session, local);
      await page.goto(address.href);
    },
    text: (testId: string) => page.getByTestId(testId).innerText(),
    findings: () => page.locator('.findings').innerText(),
    /** The board, as the page itself saves it. */
    problem: async () => JSON.parse(await save('problem.json')),
    click: async (cell: XY) => page.mouse.click(...(await pointOf(cell))),
    async example(title: string) {
      await page.getByRole('navigation').getByRole('button', { name: title }).click();
      await page.getByRole('heading', { name: title, level: 2 }).waitFor();
      await eventually(answer).toBeDefined();
    },
    async load(source: string | object) {
      await submit(typeof source === 'string' ? source : JSON.stringify(source));
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await eventually(answer).toBeDefined();
    },
    async drag(...cells: XY[]) {
      await page.mouse.move(...(await pointOf(cells[0])));
      await page.mouse.down();
      for (const cell of cells.slice(1)) await page.mouse.move(...(await pointOf(cell)));
      await page.mouse.up();
    },
    /** The same with a finger, in a context that `hasTouch`. */
    async swipe(...cells: XY[]) {
      const devtools = await page.context().newCDPSession(page);
      for (const [i, cell] of cells.entries()) {
        const [x, y] = await pointOf(cell);
        const type = i === 0 ? 'touchStart' : 'touchMove';
        await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
      }
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await devtools.detach();
    },
    /** What the page says is on a cell. */
    async readout(cell: XY) {
      await page.mouse.move(...(await pointOf(cell)));
      await page.locator('.readout').getByText(`x ${cell[0]}, y ${cell[1]}`).waitFor();
      return page.locator('.readout').innerText();
    },
    async write(source: string) {
      await page.getByLabel('Your code').click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.insertText(source);
    },
    code: () => page.getByLabel('Your code').innerText(),
    async enter(label: string, value: string | number) {
      const field = page.getByLabel(label, { exact: true }).last();
      await field.fill(String(value));
      await field.press('Enter');
    },
    async drop(files: Record<string, string>) {
      const dataTransfer = await page.evaluateHandle((entries) => {
        const data = new DataTransfer();
        for (const [name, text] of entries) data.items.add(new File([text], name));
        return data;
      }, Object.entries(files));
      await page.dispatchEvent('#board', 'drop', { dataTransfer });
    },
    /** In the Open dialog. */
    choose: (files: Record<string, string | Uint8Array>) =>
      page.locator('input[type=file]').setInputFiles(
        Object.entries(files).map(([name, text]) => ({
          name,
          mimeType: 'text/plain',
          buffer: Buffer.from(text),
        })),
      ),
    alert: () => page.getByRole('alert').innerText(),
    titled: (name: string) => page.getByRole('heading', { name, level: 2 }).waitFor(),
    field: (label: string) => page.getByLabel(label, { exact: true }).last(),
    async keys(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** What is drawn at a point of the board, as #rrggbb. Whole numbers are the middles of cells. */
    async colorAt([x, y]: XY) {
      const { left, top, scale } = await view();
      const rgb = await page.locator('#board').evaluate(
        (board: HTMLCanvasElement, [x, y]) => {
          const pixel = new OffscreenCanvas(1, 1).getContext('2d')!;
          pixel.drawImage(
            board,
            -Math.round(x * devicePixelRatio),
            -Math.round(y * devicePixelRatio),
          );
          return [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        },
        [left + (x + 0.5) * scale, top + (y + 0.5) * scale],
      );
      return `#${Buffer.from(rgb).toString('hex')}`;
    },
  };
}
