import { followTrack } from 'gridmoves';
import { renderSvg, renderText, textFrames } from 'gridmoves/render';
import { expect, onTestFinished, test } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { at, fleetOn, fleetResult, move, routeResult } from '../verify/plans.js';
import { turn } from '../verify/slow-movers.js';

const legs = [move(1, 0), turn('north', 2), move(0, -1), turn('east', 2), move(1, 0)];
const grid = { walls: ['#..', '..#'] };
const route = { kind: 'route', grid, start: at(0, 1), goal: at(2, 0), turnTicks: 2 };
const fleet = fleetOn(grid, [[0, 1, 2, 0]], { turnTicks: 2 });
const ROUTE = [route, routeResult(route, legs)] as const;
const FLEET = [fleet, fleetResult(fleet, [legs])] as const;

test('followTrack gives the facing, and an angle that sweeps through a turn', () => {
  const [track] = ROUTE[1].tracks;
  const { facingAt, angleAt } = followTrack(track);
  expect([-1, 2.9, 3, 5.9, 6, 99].map(facingAt).join()).toBe('east,east,north,north,east,east');
  expect([1, 2, 3, 5, 99].map((time) => angleAt(time) / Math.PI)).toEqual([
    0, -0.25, -0.5, -0.25, 0,
  ]);
  const round = followTrack({
    ...track,
    legs: ['south', 'west', 'north', 'east'].map((way) => turn(way)),
  });
  expect([round.facingAt(4), round.angleAt(4)]).toEqual(['east', 2 * Math.PI]);
  expect(followTrack({ ...track, facing: undefined, legs: [] }).facingAt(0)).toBeUndefined();
});

test.each([
  ['route', ROUTE, '▷▷↺△△↻▷▷'],
  ['fleet', FLEET, '▷▷↺△△↻▷►'],
])('the frames of a %s show it facing and turning', (_, drawn, marks) => {
  const frames = [...textFrames(...drawn)].map(({ text }) => text);
  expect(frames.map((text) => text.match(/[▷▽◁△►↺↻]/)[0]).join('')).toBe(marks);
  for (const text of frames) expect(text).toMatch(/▷ mover, facing that way[^]*↻ turn/);
});

test('still text marks the turns, and says what they take', () => {
  expect(renderText(...ROUTE)).toMatch(/↻[^]*↺[^]*takes 2 ticks\. The mover starts facing east\./);
  const south = { ...fleet, movers: [{ ...fleet.movers[0], facing: 'south' }] };
  expect(renderText(south)).toMatch(/▽0[^]*\(x 0, y 1\) facing south to/);
});

test('only a mover that turns has a nose', () => {
  const noses = (problem) => renderSvg(problem).match(/class="[^"]*nose"/g)?.length ?? 0;
  expect([route, fleet].map(noses)).toEqual([1, 1]);
  expect([route, fleet].map((problem) => noses({ ...problem, turnTicks: 0 }))).toEqual([0, 0]);
});

describeWithBrowser('facings in a browser', (browser) => {
  test.each([ROUTE, FLEET])('a nose turns on its mover as the track does', async (...drawn) => {
    const page = await browser().newPage();
    onTestFinished(() => page.close());
    await page.setContent(renderSvg(drawn[0], drawn[1], { animate: true }));
    const shots = await page.evaluate(() => {
      const labels = [...document.querySelectorAll('svg svg text')];
      const animations = document.getAnimations();
      const shotMs = Number(animations[0].effect!.getTiming().duration) / labels.length;
      animations.forEach((animation) => animation.pause());
      return labels.map((label, shot) => {
        for (const animation of animations) animation.currentTime = shot * shotMs;
        const [nose, disc] = ['[class$=nose]', ':is(.gm-mover, .gm-member)'].map((selector) =>
          document.querySelector<SVGPathElement>(`.gm-live ${selector}`)!.getScreenCTM()!,
        );
        const apart = Math.hypot(nose.e - disc.e, nose.f - disc.f);
        return {
          tick: Number(label.textContent!.slice(5)),
          angle: Math.atan2(nose.b, nose.a),
          apart,
        };
      });
    });
    const { angleAt } = followTrack(drawn[1].tracks[0]);
    expect(new Set(shots.map(({ tick }) => tick)).size).toBe(8);
    for (const { tick, angle, apart } of shots)
      expect([angle, apart]).toEqual([expect.closeTo(angleAt(tick), 1), expect.closeTo(0)]);
  });
});
