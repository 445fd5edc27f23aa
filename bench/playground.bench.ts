/**
 * Frame times in Chromium while a 512×512 map with 1,000 moving pieces is panned and zoomed, and
 * while the warehouse runs. The browser is given no GPU, so the processor does all the drawing.
 */
import type { Page } from 'playwright-core';
import { findChromium, launchChromium, startPlayground } from '../test/support/chromium.js';
import { median } from './support/measure.js';
import { printTable, printTarget } from './support/report.js';

const FRAMES = 240;
const WORK = 'Processor ms a frame';
const SCREENS = [
  { name: '1440×900', viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 },
  { name: '390×844 at 3×', viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
];

/** `turns` of the wheel bring the view closer before the gesture begins. */
const GESTURES = [
  { name: 'pan, whole map', turns: 0, isZoom: false },
  { name: 'pan, 7× closer', turns: 4, isZoom: false },
  { name: 'pan, 33× closer', turns: 7, isZoom: false },
  { name: 'zoom, 1× to 36× and back', turns: 0, isZoom: true },
];

/**
 * Runs in the page, so it is text. It sends one pointer or wheel event a frame, as a mouse would,
 * and returns the times from each frame to the next, with the number of different views shown.
 */
const DRIVER = `async ({ turns, isZoom, frames }) => {
  const canvas = document.getElementById('board');
  const box = canvas.getBoundingClientRect();
  const middle = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, pointerId: 1 };
  const turn = (deltaY) => canvas.dispatchEvent(new WheelEvent('wheel', { ...middle, deltaY }));
  for (let i = 0; i < turns; i++) turn(-250);

  const [gaps, views] = [[], new Set()];
  let before = await new Promise(requestAnimationFrame);
  for (let i = 0; i < frames; i++) {
    const clientX = middle.clientX + 150 * Math.sin(i / 15);
    const clientY = middle.clientY + 100 * Math.sin(i / 23);
    if (isZoom) turn(i % 120 < 60 ? -30 : 30);
    else canvas.dispatchEvent(new PointerEvent('pointermove', { ...middle, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    views.add(canvas.parentElement.style.cssText);
    before = now;
  }
  return { gaps, views: views.size };
}`;

type Row = Record<string, string | number>;

interface Frames {
  /** Milliseconds from each frame to the next. At 60 Hz none is below 16.7. */
  gaps: number[];
  /** The page's processor time for a frame: input, script, drawing and layout. */
  work: number;
}

const pressOn = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

/** Runs the driver, with the page's processor time around it. */
async function drive(
  page: Page,
  gesture: { turns: number; isZoom: boolean },
): Promise<Frames & { views: number }> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
  };
  const began = await busySeconds();
  const seen = await page.evaluate<{ gaps: number[]; views: number }>(
    `(${DRIVER})(${JSON.stringify({ ...gesture, frames: FRAMES })})`,
  );
  const work = (1000 * ((await busySeconds()) - began)) / FRAMES;
  await devtools.detach();
  return { ...seen, work };
}

function columnsOf({ gaps, work }: Frames): Record<string, number> {
  return {
    [WORK]: work,
    'Frames a second': (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap),
    'Frame ms, median': median(gaps),
    'Frame ms, 95th percentile': gaps.toSorted((a, b) => a - b)[Math.floor(0.95 * FRAMES)],
  };
}

/** With no button held, the pointer only hovers. The robots are asked for six ticks a second. */
async function measureWarehouse(page: Page, turns: number): Promise<Record<string, number>> {
  const tick = async (): Promise<number> => Number(await page.locator('.clock b').innerText());
  await pressOn(page, 'Fit the board');
  const [first, began] = [await tick(), performance.now()];
  const frames = await drive(page, { turns, isZoom: false });
  const pace = (1000 * ((await tick()) - first)) / (performance.now() - began);
  if (pace === 0) throw new Error('The robots did not move.');
  return { ...columnsOf(frames), 'Ticks a second': pace };
}

async function measure(page: Page, gesture: (typeof GESTURES)[number]): Promise<Frames> {
  const press = (name: string): Promise<void> => pressOn(page, name);
  await press('Fit the board');
  await page.getByRole('slider').fill('100');
  await press('Play');
  await page.locator('#board').hover();
  await page.mouse.down({ button: 'middle' });
  const { gaps, views, work } = await drive(page, gesture);
  await page.mouse.up({ button: 'middle' });
  if (views < FRAMES / 5) throw new Error(`The view hardly moved in "${gesture.name}".`);
  // There is no Pause button unless the pieces are still moving.
  await press('Pause');
  return { gaps, work };
}

async function run(): Promise<void> {
  const [playground, browser] = await Promise.all([startPlayground(), launchChromium()]);
  const rows: Row[] = [];
  const running: Row[] = [];
  try {
    for (const { name, ...screen } of SCREENS) {
      const page = await browser.newPage(screen);
      await page.goto(playground.address);
      await page.getByRole('button', { name: 'A thousand pieces' }).click();
      await page.locator('[role=status][aria-busy=false]').waitFor({ timeout: 120_000 });
      await page.getByLabel('Speed').selectOption('0.25');
      for (const gesture of GESTURES) {
        rows.push({
          Screen: name,
          Gesture: gesture.name,
          ...columnsOf(await measure(page, gesture)),
        });
      }
      await pressOn(page, 'Warehouse');
      await page.locator('.running .clock').getByText(/\d\d/).waitFor({ timeout: 120_000 });
      for (const [View, turns] of [
        ['whole map', 0],
        ['4× closer', 3],
        ['with the heat map', 0],
      ] as const) {
        if (View === 'with the heat map') await pressOn(page, 'Heat map');
        running.push({ Screen: name, View, ...(await measureWarehouse(page, turns)) });
      }
      await page.close();
    }
    printTable(
      `Playground: 512×512, 1,000 moving pieces, Chromium ${browser.version()} without a GPU`,
      rows,
    );
    const slowest = (all: Row[]): number => Math.max(...all.map((row) => Number(row[WORK])));
    printTarget('Processor time a frame, slowest gesture', slowest(rows), { atMost: 16.7 }, ' ms');
    printTable('Playground: the running warehouse, 98×70, 1,000 turning robots', running);
    printTarget('Processor time a frame, running', slowest(running), { atMost: 16.7 }, ' ms');
  } finally {
    await Promise.all([playground.stop(), browser.close()]);
  }
}

if (findChromium()) await run();
else console.log('\nSkipped the playground: there is no Chromium on the PATH.');
