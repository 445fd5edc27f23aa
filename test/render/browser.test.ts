/** What a real browser makes of the pictures. */
import { type Cell, minimumTimeProblem, positionAt } from 'gridmoves';
import { createTimeline, renderSvg } from 'gridmoves/render';
import type { BrowserContextOptions } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { tracksOf } from '../../src/scene/motion.js';
import { describeWithBrowser } from '../support/browser.js';
import { rounds, seeded } from '../support/random.js';
import {
  ALCOVE,
  at,
  GUARDED,
  isClosed,
  marchingFleet,
  patrolCells,
  PORTAL,
  PUZZLE,
  randomRoute,
  solved,
} from './scenes.js';

const keysOf = (cells: readonly Cell[]) => new Set(cells.map(({ x, y }) => `${x},${y}`));

/** Runs in the page: stops the film on each of its shots, and reads what can be seen. */
function watchShots({ width, height }: { width: number; height: number }) {
  const floor = document.querySelector('.gm-floor')!.getBoundingClientRect();
  const opacityOf = (element: Element | null): number =>
    element ? Number(getComputedStyle(element).opacity) * opacityOf(element.parentElement) : 1;
  const seen = (selector: string) =>
    [...document.querySelectorAll(`.gm-live ${selector}`)]
      .filter((element) => opacityOf(element) > 0.5)
      .map((element) => element.getBoundingClientRect())
      .map((box) => ({
        x: Math.round(10 * (((box.x + box.width / 2 - floor.x) / floor.width) * width - 0.5)) / 10,
        y:
          Math.round(10 * (((box.y + box.height / 2 - floor.y) / floor.height) * height - 0.5)) /
          10,
      }));
  const labels = [...document.querySelectorAll('svg svg text')];
  const animations = document.getAnimations();
  animations.forEach((animation) => animation.pause());
  const shotMs = Number(animations[0].effect!.getTiming().duration) / labels.length;
  const windowTop =
    labels[0].parentElement!.parentElement!.parentElement!.getBoundingClientRect().y;
  return labels.map((_, shot) => {
    for (const animation of animations) animation.currentTime = (shot + 0.005) * shotMs;
    const label = labels.find((text) => text.getBoundingClientRect().y >= windowTop)!.textContent;
    const doors = seen('.gm-door[fill-opacity=".55"]');
    return {
      label,
      movers: seen(':is(.gm-mover, .gm-member)'),
      patrols: seen('.gm-patrol'),
      doors,
    };
  });
}

describeWithBrowser('pictures in a browser', (browser) => {
  async function open(options: BrowserContextOptions = {}) {
    const page = await browser().newPage(options);
    onTestFinished(() => page.close());
    return page;
  }

  test('every shot agrees with its clock, the plan and the rules', async () => {
    const [page, random] = [await open(), seeded(7)];
    let compared = 0;
    for (let round = 0; round < rounds(80); round++) {
      const [problem, result] = solved(randomRoute(random));
      if (!('tracks' in result)) continue;
      await page.setContent(renderSvg(problem, result, { animate: true }));
      const size = { width: problem.goal.x + 1, height: problem.goal.y + 1 };
      const shots = await page.evaluate(watchShots, size);
      const timeline = createTimeline(problem, result);
      const moments = Array.from({ length: timeline.length }, (_, i) => timeline.at(i));
      expect([...new Set(shots.map(({ label }) => label))]).toEqual(moments.map((m) => m.label));
      for (const shot of shots) {
        const { tick } = moments.find(({ label }) => label === shot.label)!;
        const shut = problem.grid.closures.filter((cell) => isClosed(problem, cell, tick));
        expect(keysOf(shot.movers)).toEqual(keysOf([positionAt(result.tracks[0], tick)]));
        expect(keysOf(shot.patrols)).toEqual(keysOf(patrolCells(problem, tick)));
        expect(keysOf(shot.doors)).toEqual(keysOf(shut));
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(rounds(300));
  });

  test('each mover of a fleet is on its cell in every shot, and a link is a jump', async () => {
    const page = await open();
    const route = solved(PORTAL);
    for (const [scene, size] of [
      [ALCOVE, { width: 5, height: 2 }],
      [route, { width: 6, height: 1 }],
    ] as const) {
      const [problem, result] = scene;
      await page.setContent(renderSvg(problem, result, { animate: true }));
      for (const { label, movers } of await page.evaluate(watchShots, size)) {
        const tick = Number(label!.split(' ')[1]);
        expect(movers).toEqual(tracksOf(result).map((track) => positionAt(track, tick)));
      }
    }
  });

  test("a goal's number shows only while no other mover has that goal", async () => {
    const page = await open();
    const goals = [
      { tick: 0, mover: 0, goal: at(2, 0) },
      { tick: 1, mover: 1, goal: at(0, 1) },
      { tick: 2, mover: 1, goal: at(2, 0) },
      { tick: 4, mover: 0, goal: at(4, 1) },
    ];
    await page.setContent(renderSvg(...ALCOVE, { animate: true, goals }));
    const numbers = await page.evaluate(() => {
      const opacityOf = (part: Element | null): number =>
        part ? Number(getComputedStyle(part).opacity) * opacityOf(part.parentElement) : 1;
      const animations = document.getAnimations();
      return Array.from({ length: 500 }, (_, frame) => {
        for (const animation of animations)
          animation.currentTime = (frame / 500) * Number(animation.effect!.getTiming().duration);
        const seen = [...document.querySelectorAll('.gm-live .gm-on-goal')].filter(opacityOf);
        return seen.map(({ textContent }) => textContent).join();
      });
    });
    expect(numbers.filter((each, i) => each !== numbers[i - 1])).toEqual(['0', '0,1', '', '0,1']);
  });

  test('pointing at a mover fades the others', async () => {
    const page = await open();
    await page.setContent(renderSvg(...ALCOVE));
    await page.locator('.gm-m1.gm-own').last().hover();
    const opacitiesOf = (id: number) =>
      page.$$eval(`.gm-m${id}`, (parts) => parts.map((part) => getComputedStyle(part).opacity));
    expect(new Set(await opacitiesOf(0))).toEqual(new Set(['0.12']));
    expect(new Set(await opacitiesOf(1))).toEqual(new Set(['1']));
  });

  test('a picture plays in an img, as a README has it', async () => {
    const page = await open();
    const svg = renderSvg(...solved(GUARDED), { animate: true });
    await page.setContent(`<img src="data:image/svg+xml,${encodeURIComponent(svg)}">`);
    const first = await page.screenshot();
    const hasChanged = async () => !first.equals(await page.screenshot());
    await expect.poll(hasChanged, { timeout: 30_000 }).toBe(true);
  });

  test('reduced motion gives the still picture', async () => {
    const page = await open({ reducedMotion: 'reduce' });
    await page.setContent(renderSvg(...solved(GUARDED), { animate: true }));
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    expect(await page.locator('.gm-still .gm-mover').isVisible()).toBe(true);
  });

  test.each(['light', 'dark'] as const)('marks and words stand out in %s', async (colorScheme) => {
    const page = await open({ colorScheme });
    await page.setContent(renderSvg(...solved(GUARDED)));
    const luminance = async (name: string, property = 'fill') => {
      const color = await page
        .locator(`.gm-${name}`)
        .first()
        .evaluate((element, key) => getComputedStyle(element).getPropertyValue(key), property);
      const [r, g, b] = color.match(/\d+/g)!.map((part) => ((+part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const floor = await luminance('floor');
    const contrast = (other: number) => Math.max(other / floor, floor / other);
    expect(floor > 0.5).toBe(colorScheme === 'light');
    // The least contrast that WCAG asks of text, and of graphics.
    for (const name of ['words', 'faint'])
      expect(contrast(await luminance(name)), name).toBeGreaterThan(4.5);
    await page.setContent(renderSvg(...marchingFleet(10, 5)) + renderSvg(...solved(GUARDED)));
    for (let i = 0; i < 10; i++)
      expect(contrast(await luminance(`c${i}`, 'color')), `mover ${i}`).toBeGreaterThan(4.5);
    for (const name of ['trail', 'beat', 'goal', 'door', 'wall'])
      expect(contrast(await luminance(name, 'stroke')), name).toBeGreaterThan(3);
  });

  test('no words run off the card', async () => {
    const page = await open();
    const side = 2 ** 31 - 1;
    for (const svg of [
      renderSvg(...solved(GUARDED), { title: `${'W'.repeat(90)} ${'迷路'.repeat(30)} and more` }),
      renderSvg(...solved(minimumTimeProblem([[0, 1, 1e15]])), { animate: true }),
      renderSvg(...solved(minimumTimeProblem([[0, 2]]))),
      renderSvg({ kind: 'peaceful', rooks: [at(side - 1, side - 1)], width: side, height: side }),
      renderSvg(PUZZLE),
    ]) {
      await page.setContent(svg);
      const overflowing = await page.evaluate(() => {
        const card = document.querySelector('.gm-card')!.getBoundingClientRect();
        return [...document.querySelectorAll('text')]
          .map((text) => ({ words: text.textContent, box: text.getBoundingClientRect() }))
          .filter(({ box }) => box.left < card.left || box.right > card.right)
          .map(({ words }) => words);
      });
      expect(overflowing).toEqual([]);
    }
  });
});
