import { expect, test } from 'vitest';
import { PALETTES } from '../../../playground/canvas/palette.js';
import { cells, describePlayground, eventually, type Visitor } from '../visit.js';

const { fleet, wall } = PALETTES.light;
const movers = cells('0,0 1,0 2,0').map((start) => ({ start, goal: { ...start, y: 3 } }));
const FLEET = { kind: 'fleet', grid: { width: 6, height: 4 }, movers };

/** Plays until so many more are finished, and pauses. */
async function finish({ field, press, text }: Visitor, count: number) {
  const reached = async () => parseInt(await text('reached'));
  const before = await reached();
  await field('Speed').selectOption('4');
  await press('Play');
  await eventually(reached).toBeGreaterThanOrEqual(before + count);
  await press('Pause');
}

describePlayground('a running fleet in the playground', (visit) => {
  test('a wall over robots has no gaps once they leave, and moves no start or goal', async () => {
    const visitor = await visit();
    const { load, press, click, drag, colorAt, problem, findings, readout } = visitor;
    await load(FLEET);
    await press('Keep running');
    await click([1, 0]);
    await press('Wall');
    await drag([0, 0], [3, 0]);
    await finish(visitor, 4);
    expect([await colorAt([0, 0]), await colorAt([1, 0.3]), await colorAt([2, 0])]).toEqual([
      wall,
      fleet[1],
      wall,
    ]);
    expect(await readout([0, 0])).toBe('x 0, y 0: wall');
    await press('Let go (1 held)');
    await finish(visitor, 4);
    expect(await colorAt([1, 0.3])).toBe(wall);
    await press('Edit');
    expect(await problem()).toMatchObject({ movers, grid: { walls: { 0: '...#..' } } });
    await eventually(findings).toContain('3 walls, the first at x 0, y 0, are up only while');
  });

  test('a wall that undo puts back under a robot waits for it to leave', async () => {
    const { load, press, click, colorAt, readout, text } = await visit();
    await load({
      ...FLEET,
      grid: { walls: ['.#', '.#'] },
      movers: [{ start: { x: 0, y: 0 }, goal: { x: 0, y: 1 } }],
    });
    await press('Keep running');
    await press('Wall');
    await click([1, 0]);
    const step = async () => {
      const before = await text('clock');
      await press('Step forward');
      await eventually(() => text('clock')).not.toBe(before);
    };
    while (!(await readout([1, 0])).includes(': mover 0')) await step();
    await press('Undo');
    expect(await colorAt([0.62, 0.38])).not.toBe(wall);
    await step();
    expect([await colorAt([0.62, 0.38]), await colorAt([1, 0])]).toEqual([wall, wall]);
  });

  test('thin walls, ledges and doors do not stop the run', async () => {
    const visitor = await visit();
    const { page, load, press, drag, click, text } = visitor;
    await load(FLEET);
    await press('Keep running');
    await press('Thin wall');
    await drag([0, 2], [5, 2]);
    await press('Ledge');
    await drag([0, 0], [5, 0]);
    await press('Door');
    await click([4, 1]);
    await finish(visitor, 20);
    expect(await page.getByLabel('Legend').innerText()).toContain('Door');
    expect(await text('rate')).toContain('tick 0');
  });

  test('a League instance does its own tasks', async () => {
    const visitor = await visit();
    const { page, drop, titled, press, readout } = visitor;
    const names = { mapFile: 'a.map', agentFile: 'a.agents', taskFile: 'a.tasks' };
    await drop({
      'a.map': 'type octile\nheight 3\nwidth 4\nmap\n....\n....\n....\n',
      'a.agents': '1\n0\n',
      'a.tasks': '2\n3\n11\n',
      'league.json': JSON.stringify({ ...names, teamSize: 1 }),
    });
    await titled('league.json');
    await press('Keep running');
    await page.getByText('the instance’s own tasks').waitFor();
    await finish(visitor, 3);
    expect(`${await readout([3, 0])} ${await readout([3, 2])}`).toContain('goal of mover 0');
  });

  test('the warehouse has a thousand robots, queues and a heat map, and a hold leaves the view alone', async () => {
    const visitor = await visit();
    const { page, example, press, click, field, view, text } = visitor;
    await example('Warehouse');
    await page.getByText('1,000 robots').waitFor();
    await press('Heat map');
    await finish(visitor, 1);
    expect(await text('heat-legend')).toContain('ticks waited');
    expect(await text('shares')).toMatch(/moving[^]*turning/);
    const before = await view();
    for (let x = 40; await visitor.button('Let go (0 held)').count(); x++) await click([x, 32]);
    await finish(visitor, 1);
    expect([await field('Follow').inputValue(), await view()]).toEqual(['', before]);
  });
});
