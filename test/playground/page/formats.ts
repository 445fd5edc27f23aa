import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { cells, describePlayground, eventually } from '../visit.js';

const MAP = 'type octile\nheight 2\nwidth 2\nmap\n..\n..\n';
const SCENARIO = 'version 1\n0\ta.map\t2\t2\t0\t0\t1\t0\t1\n0\ta.map\t2\t2\t1\t0\t0\t0\t1\n';

const rosMapOf = (image: string) =>
  `image: maps/${image}\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n`;

function levelOf(identifier: string, intGridCsv: number[]) {
  const walls = { __identifier: 'Walls', __type: 'IntGrid', __cWid: 3, __cHei: 2, intGridCsv };
  return { identifier, layerInstances: [walls] };
}

describePlayground("other programs' files in the playground", (visit) => {
  test("another planner's plan is checked against its map and scenario, and played", async () => {
    const { drop, findings, expectAnswer, text } = await visit();
    const swap = 'Agent 0: (0,0)->(0,1)->\nAgent 1: (0,1)->(0,0)->\n';
    await drop({ 'a.map': MAP, 'a.scen': SCENARIO, 'paths.txt': swap });
    await expectAnswer(2);
    expect(await findings()).toMatch(/Not valid[^]*swap/);
    await drop({ 'plan.txt': '0:(0,0),(1,0),\n1:(1,0),(1,1),\n2:(1,0),(0,1),\n3:(1,0),(0,0),\n' });
    await expectAnswer(4);
    expect(await findings()).toMatch(/^Valid/);
    expect(await text('clock')).toBe('Tick 0 / 3');
  });

  test('a plan that comes first waits for its map and scenario', async () => {
    const { drop, choose, alert, expectAnswer } = await visit();
    await drop({ 'plan.txt': '0:(0,0),\n1:(0,0),\n2:(1,0),\n' });
    expect(await alert()).toContain('its map and scenario');
    await choose({ 'a.map': MAP, 'a.scen': SCENARIO });
    await expectAnswer(2);
  });

  test("libMultiRobotPlanning's problem is solved, and its schedule checked", async () => {
    const { drop, expectAnswer, findings } = await visit();
    const agent = '{ name: a, start: [0, 0], goal: [1, 0] }';
    await drop({ 'in.yaml': `map:\n  dimensions: [2, 1]\nagents:\n  - ${agent}\n` });
    await expectAnswer(1);
    const steps = [0, 0, 1].map((x, t) => `    - { x: ${x}, y: 0, t: ${t} }\n`).join('');
    await drop({ 'out.yaml': `schedule:\n  a:\n${steps}` });
    await expectAnswer(2);
    expect(await findings()).toContain('Valid, but not the best');
  });

  test('a ROS map waits for its image, a PGM or a PNG', async () => {
    const { press, choose, alert, titled, problem } = await visit();
    const data = Uint8Array.of(254, 0, 254, 254, 254, 205);
    const images = {
      'room.pgm': Buffer.concat([Buffer.from('P5 3 2 255\n'), data]),
      'room.png': encode({ width: 3, height: 2, channels: 1, data }),
    };
    for (const [name, image] of Object.entries(images)) {
      await press('Open');
      await choose({ [`${name}.yaml`]: rosMapOf(name) });
      expect(await alert()).toContain(`it needs maps/${name}`);
      await choose({ [name]: image });
      await titled(`${name}.yaml`);
      expect((await problem()).grid.walls).toEqual(['.#.', '..#']);
    }
  });

  test('one of several LDtk levels is picked by name', async () => {
    const { drop, press, field, titled, problem } = await visit();
    const levels = [levelOf('Hall', [0, 1, 0, 0, 0, 0]), levelOf('Cellar', [0, 0, 0, 1, 1, 0])];
    await drop({ 'game.ldtk': JSON.stringify({ jsonVersion: '1.5.3', levels }) });
    await field('LDtk level').fill('Cellar');
    await press('Load');
    await titled('game.ldtk');
    expect((await problem()).grid.walls).toEqual(['...', '##.']);
  });

  test('a League instance becomes a fleet, in which no two share a goal', async () => {
    const { drop, titled, problem } = await visit();
    const names = { mapFile: 'maps/a.map', agentFile: 'a.agents', taskFile: 'a.tasks' };
    await drop({
      'a.map': MAP,
      'a.agents': '3\n0\n1\n2\n',
      'a.tasks': '3\n3\n3\n0\n',
      'league.json': JSON.stringify({ ...names, teamSize: 3 }),
    });
    await titled('league.json');
    const { movers } = await problem();
    expect(movers.map(({ start }) => start)).toEqual(cells('0,0 1,0 0,1'));
    expect(movers.map(({ goal }) => goal)).toEqual(cells('1,1 0,0 1,0'));
  });

  test('free marks are offered, and a name that is asked for gets the focus', async () => {
    const { page, submit, press, alert, expectAnswer } = await visit();
    await submit('S-#-\n---G');
    expect(await alert()).toContain('choose “Free marks: -”');
    await press('Free marks: -');
    await expectAnswer(4);
    await submit(`<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
<layer name="Rock" width="3" height="1"><data encoding="csv">0,0,1</data></layer></map>`);
    await eventually(alert).toContain('“Wall layers”');
    await page.locator('[name=wallLayer]:focus').fill('Rock');
    await press('Load');
    await expectAnswer(1);
  });
});
