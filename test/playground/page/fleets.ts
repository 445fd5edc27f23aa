import { verify } from 'gridmoves';
import { parseProblem, parseResult } from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { cells, describePlayground, eventually } from '../visit.js';

const { fleet } = PALETTES.light;

describePlayground('fleets in the playground', (visit) => {
  test('movers are placed, moved, followed and removed', async () => {
    const { load, press, drag, click, expectAnswer, problem, text, colorAt } = await visit();
    await load('S....\n.....\n....G');
    await press('Fleet');
    await expectAnswer(6);
    await press('Mover');
    await drag([4, 0], [1, 0]);
    await expectAnswer(9);
    await press('Move');
    await drag([1, 0], [3, 0]);
    await expectAnswer(7);
    expect(await text('followed')).toBe(
      'Mover 1 goes from x 4, y 0 to x 3, y 0, and is there for good at tick 1.',
    );
    expect(await colorAt([4, 0.3])).toBe(fleet[1]);
    expect(await colorAt([0, 0.3])).not.toBe(fleet[0]);
    await press('Mover');
    await click([0, 0]);
    const [start, goal] = cells('4,0 3,0');
    expect((await problem()).movers).toEqual([{ start, goal }]);
  });

  test('the alcove is solved and saved, and its link opens', async () => {
    const { page, example, expectAnswer, save, press, field } = await visit();
    await example('The alcove');
    await expectAnswer(15);
    const problem = parseProblem(await save('problem.json'));
    expect(verify(problem, parseResult(await save('result.json'))).valid).toBe(true);
    expect(await save('plan.svg')).toMatch(/^<svg/);
    await press('Share');
    await eventually(() => field('Link').inputValue()).toContain('#problem=');
    await (await visit({ address: page.url() })).expectAnswer(15);
  });

  test('the cost of 400 movers falls toward its bound, and is not shown as proved', async () => {
    const { page, press, text, answer, findings } = await visit();
    await press('Tight room');
    await page.getByText('so far').waitFor();
    await eventually(answer).toBeDefined();
    const [first, best, bound] = (await text('bounds')).match(/\d+/g)!.map(Number);
    expect(String(best)).toBe(await answer());
    expect([first >= best, best > bound]).toEqual([true, true]);
    expect(await findings()).toContain('not proved best');
    expect(await page.locator('.findings .good').count()).toBe(0);
  });

  test('a fleet follows costs, a teleporter, paces and turning', async () => {
    const { load, press, click, drag, enter, field, expectAnswer, findings, readout } =
      await visit();
    await load('S.....G');
    await press('Fleet');
    await press('Cost');
    await click([1, 0]);
    await expectAnswer(8);
    await press('Teleporter');
    await drag([2, 0], [5, 0]);
    await expectAnswer(6);
    await enter('Follow', 0);
    await enter('Ticks a step', 2);
    await expectAnswer(11);
    await enter('Ticks a turn', 1);
    await field('Starts facing').selectOption('west');
    await expectAnswer(13);
    expect(await findings()).toContain('proved optimal');
    expect(await readout([0, 0])).toContain('mover 0, facing west');
    await press('Step forward');
    await eventually(() => readout([0, 0])).toMatch(/facing (north|south)/);
  });

  test('a map with its scenario offers so many rows as a fleet', async () => {
    const { drop, press, enter, problem, expectAnswer } = await visit();
    const rows = [0, 1, 2].map((x) => `0\ta.map\t3\t2\t${x}\t0\t${x}\t1\t1\n`);
    await drop({
      'a.map': 'type octile\nheight 2\nwidth 3\nmap\n...\n...\n',
      'a.scen': `version 1\n${rows.join('')}`,
    });
    await expectAnswer(1);
    await enter('Scenario rows', 2);
    await press('Plan as a fleet');
    await expectAnswer(2);
    await enter('Scenario rows', 3);
    expect((await problem()).movers.map(({ start }) => start)).toEqual(cells('0,0 1,0 2,0'));
  });
});
