/** Links, sessions and drafts that released pages made. Never edit the fixtures. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ALWAYS_RUN, describePlayground, eventually, tabBeside } from '../visit.js';

const fixture = (name: string, folder = 'page-v1') =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${folder}/${name}`, import.meta.url), 'utf8'));
const STORED = fixture('stored.json', 'page-9603912');
const LINKS = fixture('links.json');
const MODES = { plan: 'Edit', walkthrough: 'Walkthrough', try: 'Try it yourself' };

describePlayground(ALWAYS_RUN, (visit) => {
  test('each link opens whole, in its mode', async () => {
    const { page, button, expectAnswer, problem } = await visit({ address: LINKS[0].hash });
    for (const link of LINKS) {
      await page.evaluate((hash) => void (location.hash = hash), link.hash);
      await expectAnswer(link.answer);
      expect(await problem()).toEqual(link.problem);
      expect(await button(MODES[link.mode]).getAttribute('aria-pressed')).toBe('true');
    }
  });

  test('a session keeps its attempt, tick, draft and history', async () => {
    const { page, press, text, problem, reopenWith } = await visit();
    await reopenWith(fixture('session.json'));
    await eventually(() => text('spent')).toBe('3');
    await press('Edit');
    await eventually(() => text('clock')).toBe('Tick 4 / 6');
    await page.getByTestId('heat-legend').waitFor();
    await press('Open');
    expect(await page.getByLabel('Text to open').inputValue()).toBe('S..G');
    await press('Close');
    await press('Redo');
    expect((await problem()).kind).toBe('path');
    for (const link of LINKS.toReversed()) {
      await press('Undo');
      expect(await problem()).toEqual(link.problem);
    }
  });

  test("a tab's boards, attempt and drafts move to lasting storage", async () => {
    const first = await visit();
    await first.reopenWith(STORED.session, STORED.local);
    await first.page.getByText('fleets now follow them too').waitFor();
    // The old copy goes only once the new one is written.
    const storedKeys = () => first.page.evaluate(() => Object.keys(sessionStorage));
    await eventually(storedKeys).not.toContain(Object.keys(STORED.session)[0]);
    const { page, press, keys, problem, text, code, titled } = await tabBeside(first);
    expect((await problem()).movers).toEqual(STORED.problems[9].movers);
    await keys('Control+z', 'Control+z');
    expect(await problem()).toEqual(STORED.problems[7]);
    await keys(...Array(7).fill('Control+z'));
    await titled('Minimum time');
    await press('Try it yourself');
    expect(await text('spent')).toBe('2');
    await press('Code');
    await eventually(code).toBe(STORED.local['gridmoves-code-1:min-time:typescript']);
    await page.getByLabel('Language').selectOption('JavaScript');
    await eventually(code).toBe(STORED.local['gridmoves-code-1:min-time:javascript']);
  });
});
