import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { type Cell, createFleet, positionAt, type Track, verify } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves, startGridmoves } from '../support/cli.js';
import { answer, at, json, MAP, refusal, textOf } from './fixtures.js';

interface Run {
  ticks: number;
  goalsReached: number;
  stranded: number[];
  tracks: Track[];
  goals: { tick: number; mover: number; goal?: Cell }[];
}

const WALLS = ['.....', '.#.#.', '.....'];
const ROOM = ['simulate', WALLS.join('\n'), '--movers', '5', '--ticks', '40'];

const league = (tasks: string, fields = {}) =>
  folderWith({
    'run.json': JSON.stringify({
      mapFile: 'm',
      agentFile: 'a',
      taskFile: 't',
      teamSize: 2,
      ...fields,
    }),
    m: MAP,
    a: '2\n0\n8\n',
    t: tasks,
  });

describe('simulate', () => {
  test('writes a legal run, in which every goal counted was reached', () => {
    const { tracks, goals, goalsReached, ticks }: Run = json(ROOM);
    const movers = tracks.map((track) => ({ start: track.start, goal: positionAt(track, ticks) }));
    const figures = { sumOfCosts: 0, ticks, lowerBound: 0 };
    const { violations } = verify(
      { kind: 'fleet', grid: { walls: WALLS }, movers },
      { kind: 'fleet', status: 'feasible', ...figures, tracks },
    );
    expect(violations.filter(({ code }) => code !== 'wrong-figure')).toEqual([]);

    const later = goals.filter(({ tick }) => tick > 0);
    expect(later).toHaveLength(goalsReached);
    expect(goalsReached).toBeGreaterThan(20);
    for (const { tick, mover } of later) {
      const before = goals.findLast((each) => each.mover === mover && each.tick < tick)!;
      expect(positionAt(tracks[mover], tick)).toEqual(before.goal);
    }
    expect(answer(ROOM)).toEqual([0, String(goalsReached)]);
    expect(json([...ROOM, '--seed', '1']).tracks).not.toEqual(tracks);
  });

  test("with --turn-ticks 0, deals any instance's tasks in turn, each cell in order", () => {
    const cwd = league('4\n3\n11,9\n1\n8\n', { version: '2024 LoRR', numTasksReveal: 1.5 });
    const plain = ['simulate', 'run.json', '--ticks', '16', '--turn-ticks', '0'];
    const { goals, tracks, goalsReached }: Run = json(plain, { cwd });
    expect(tracks.map(({ facing }) => facing)).toEqual([undefined, undefined]);
    expect(answer(plain, { cwd })).toEqual([0, String(goalsReached)]);
    expect(gridmoves(plain, { cwd }).stdout).toContain('not a League score');
    const goalsOf = (id: number) =>
      goals.filter(({ mover }) => mover === id).map(({ goal }) => goal);
    expect(goalsOf(0).slice(0, 3)).toEqual([at(3, 0), at(1, 0), at(3, 0)]);
    expect(goalsOf(1).slice(0, 4)).toEqual([at(3, 2), at(1, 2), at(0, 2), at(3, 2)]);
    expect(refusal(['simulate', 'run.json', '--movers', '3'], { cwd })).toContain('team is 2');
    expect(refusal(['fleet', 'run.json'], { cwd })).toContain('use simulate');
    expect(refusal(['simulate', 'run.json'], { cwd: league('0\n') })).toContain('no tasks');
  });

  test('gives a mover only goals in its own part of the map', () => {
    const map = `..#.#${'.'.repeat(200)}`;
    const movers = ['--mover', '0,0:1,0', '--mover', '3,0:0,0'];
    const run: Run = json(['simulate', map, ...movers, '--ticks', '10']);
    expect([run.goalsReached, run.stranded]).toEqual([10, [1]]);
  });

  test('reports goals a tick, and draws the run', () => {
    const cwd = folderWith({});
    const args = ['simulate', '.\n.', '--mover', '0,0:0,1', '--ticks', '2'];
    const { stdout } = gridmoves([...args, '--animate', '--svg', 'a.svg', '--mapf-plan', 'plan'], {
      cwd,
    });
    expect(stdout).toMatch(/^Goals reached: 2 \(1 a tick\)[^]*100% moving[^]*tick 2/);
    expect(textOf(cwd, 'plan')).toBe('0:(0,0),\n1:(0,1),\n2:(0,0),\n');
    expect(textOf(cwd, 'a.svg')).toMatch(/^<svg/);
  });

  test('ends at --time-limit with what it has', () => {
    const { status, stdout, stderr } = gridmoves([...ROOM, '--time-limit', '0', '--json']);
    expect([status, JSON.parse(stdout).ticks]).toEqual([0, 0]);
    expect(stderr).toContain('--time-limit ended the run');
  });

  test.each([
    [[MAP], 'pass --movers N'],
    [[MAP, '--movers', '11'], 'only 10 free cells'],
    [[MAP, '--movers', '2,11'], 'only 10 free cells'],
    [[MAP, '--movers', '2,500'], 'there are 2,500 movers'],
    [[MAP, '--movers', '2,3', '--svg', 'a.svg'], 'give --movers one number'],
    [[MAP, '--movers', '2', '--league-output', 'a.json'], 'needs a League instance'],
    [[MAP, '--movers', '2', '--station', '1,1'], 'not a free cell'],
    [[MAP, '--movers', '2', '--effort', 'good'], 'fast, best'],
    [[MAP, '--movers', '10', '--ticks', '1e6', '--json'], '--ticks 500,000 or fewer'],
  ])('refuses bad input (%#)', (args, cause) => {
    expect(refusal(['simulate', ...args])).toContain(cause);
  });
});

describe('simulate and verify on a League instance', () => {
  const TASKS = '4\n3\n11\n1\n9\n';
  const delayConfig = { pDelay: 0.05, minDelay: 1, maxDelay: 4 };
  const write = ['simulate', 'run.json', '--ticks', '120', '--league-output', 'out.json'];

  test.each([
    [{ taskAssignmentStrategy: 'roundrobin' }, 'rules of 2023'],
    [{ version: '2024 LoRR', numTasksReveal: 1.5 }, 'rules of 2024'],
    [{ version: '2026 LoRR', agentCounter: 3, delayConfig }, 'collide by cells'],
  ])('agree on the score of %j', (fields, words) => {
    const cwd = league(TASKS, fields);
    const { stdout } = gridmoves(write, { cwd });
    const score = Number(/^\w+ \w+: (\d+)/.exec(stdout)![1]);
    expect(score).toBeGreaterThan(3);
    expect(stdout).toContain(words);
    const checked = gridmoves(['verify', 'run.json', 'out.json'], { cwd });
    expect(checked.stdout).toMatch(new RegExp(`^Valid: ${score} tasks[^]*${words}`));
    expect(checked.status).toBe(0);
  });

  test('a false score exits with 1, and a bad output with 2 and its name', () => {
    const cwd = league(TASKS);
    gridmoves([...write, '--movers', '1'], { cwd });
    const check = (input, ...flags) =>
      gridmoves(['verify', 'run.json', '-', ...flags], { cwd, input });
    const output = textOf(cwd, 'out.json');
    expect(check(output)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('--movers N'),
    });
    expect(check(output, '--movers', '1').status).toBe(0);
    expect(check(output.replace('"numTaskFinished":', '$&1'), '--movers', '1').status).toBe(1);
    const bad = (input) => refusal(['verify', 'run.json', '-'], { cwd, input });
    expect(bad(output.replace('F,', 'X,'))).toContain('standard input: actualPaths[0]');
    expect(bad(output.slice(0, 300))).toContain('standard input, line');
    expect(refusal(['verify', 'out.json', 'run.json'], { cwd })).toContain('then its output');
    expect(bad('[[0]]')).toContain('expected a League output');
    expect(refusal([...write, '--turn-ticks', '0'], { cwd })).toContain('--turn-ticks changes');
  });

  test.skipIf(process.platform === 'win32')(
    'Ctrl-C ends the run, and keeps its outputs',
    async () => {
      const cwd = league(TASKS);
      const long = [
        'simulate',
        'run.json',
        '--ticks',
        '2e7',
        '--league-output',
        'out.json',
        '--csv',
        'a.csv',
      ];
      // A signal that comes while the command is still loading ends it, so that try is made again.
      for (let delay = 500; ; delay *= 2) {
        const child = startGridmoves(long, { cwd });
        await setTimeout(delay);
        child.kill('SIGINT');
        const [status] = await once(child, 'exit');
        if (status === null) continue;
        expect(status).toBe(0);
        break;
      }
      const { valid, ticks } = json(['verify', 'run.json', 'out.json'], { cwd });
      expect(valid).toBe(true);
      expect(textOf(cwd, 'a.csv')).toContain(`\n2,${ticks},`);
    },
  );
});

describe('simulate for several sizes', () => {
  const ROOM_OF = (sizes) => [
    'simulate',
    WALLS.join('\n'),
    '--movers',
    sizes,
    '--ticks',
    '60',
    '--turn-ticks',
    '1',
  ];

  test('gives each the figures of a run of its own, as a table, a CSV and charts', () => {
    const cwd = folderWith({});
    const files = [
      '--csv',
      'a.csv',
      '--plot',
      'plot.svg',
      '--heat-map',
      'heat.svg',
      '-o',
      'a.json',
    ];
    const { stdout } = gridmoves([...ROOM_OF('6,2'), ...files], { cwd });
    const { runs } = JSON.parse(textOf(cwd, 'a.json'));
    expect(json(ROOM_OF('6'))).toMatchObject(runs[1]);
    expect(stdout).toMatch(new RegExp(`^Movers.*\\n +2 +${runs[0].goalsReached} .*\\n +6 `));
    const [names, , row] = textOf(cwd, 'a.csv')
      .split('\n')
      .map((line) => line.split(','));
    expect(Number(row[names.indexOf('waitTicksP90')])).toBe(runs[1].waitTicks.p90);
    expect(Number(row[names.indexOf('turningShare')])).toBeCloseTo(runs[1].shares.turning, 3);
    expect(textOf(cwd, 'plot.svg').match(/<circle/g)).toHaveLength(2);
    expect(textOf(cwd, 'heat.svg')).toContain('Congestion: 6 movers');
  });

  test('counts deliveries to stations', () => {
    const run = json([...ROOM_OF('2'), '--station', '0,0', '--dwell', '2']);
    expect(run.jobsFinished).toBeGreaterThan(1);
    expect(run.shares.dwelling).toBeGreaterThan(0);
  });
});

test('simulate goes on from a saved fleet, with its goals', () => {
  const fleet = createFleet({
    grid: { walls: WALLS },
    movers: [{ start: at(0, 0), goal: at(4, 0) }],
  });
  fleet.step();
  const cwd = folderWith({ 'save.json': JSON.stringify(fleet) });
  const run: Run = json(['simulate', 'save.json', '--ticks', '3'], { cwd });
  expect([run.tracks[0].start, run.ticks, run.goalsReached]).toEqual([at(1, 0), 3, 1]);
  expect(refusal(['simulate', 'save.json', '--movers', '2'], { cwd })).toContain('a saved fleet');
});
