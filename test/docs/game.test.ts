/** The guide's game is built from the page's own files, and played in Chromium. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { fencesOf } from './markdown.js';
import { ROOT, Workspace } from './samples.js';

const TILE = 40;
const UNITS = 6;

/** Keeps, in cells, the middles of the units and of the path's dots that the last frame drew. */
const WATCH = `
const fillRect = CanvasRenderingContext2D.prototype.fillRect;
globalThis.drawn = [];
CanvasRenderingContext2D.prototype.fillRect = function (x, y, side, ...rest) {
  if (x === 0 && y === 0) drawn.push({ units: [], dots: [] });
  const spot = { x: (x + side / 2) / ${TILE} - 0.5, y: (y + side / 2) / ${TILE} - 0.5, side: side / ${TILE} };
  if (spot.side < 1) drawn.at(-1)[spot.side < 0.3 ? 'dots' : 'units'].push(spot);
  fillRect.call(this, x, y, side, ...rest);
};`;

describeWithBrowser("the guide's game", (browser) => {
  test('shows a path from a worker, and its units glide to a click without touching', async () => {
    const workspace = new Workspace();
    onTestFinished(() => workspace.remove());
    for (const { file, text } of fencesOf(readFileSync(join(ROOT, 'docs/guide-game.md'), 'utf8')))
      if (file) workspace.save(file, text);
    const config = { root: workspace.folder, configFile: false, logLevel: 'error' } as const;
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());

    const page = await browser().newPage();
    onTestFinished(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.addInitScript(WATCH);
    await page.goto(server.resolvedUrls.local[0]);
    await page.click('canvas', { position: { x: 8.5 * TILE, y: 3.5 * TILE } });
    await page.waitForFunction(`drawn.at(-1)?.dots.length > 0 && drawn.at(-1).units.every(
      ({ x, y }) => Math.abs(x - 8) + Math.abs(y - 3) <= 4)`);

    const frames = await page.evaluate('drawn');
    expect(frames.at(-1).dots.at(-1)).toMatchObject({ x: expect.closeTo(8), y: expect.closeTo(3) });
    const between = ({ x }) => Math.abs(x - Math.round(x)) > 0.1;
    expect(frames.some(({ units }) => units.some(between))).toBe(true);
    for (const { units } of frames) {
      expect(units).toHaveLength(UNITS);
      const touch = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < a.side - 1e-9;
      expect(units.filter((a, i) => units.slice(0, i).some((b) => touch(a, b)))).toEqual([]);
    }
  });
});
