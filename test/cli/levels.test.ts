/** The command on the files of level editors, robots and other planners. */
import { expect, test } from 'vitest';
import { tmxLayer, tmxMap } from '../formats/tiled-writers.js';
import { folderWith, gridmoves } from '../support/cli.js';
import { answer, json, MAP, refusal, scenario } from './fixtures.js';

test('a start and a goal may be named points', () => {
  const points = '<object name="spawn"/><object name="exit" x="32"/><object name="exit" y="16"/>';
  const input = tmxMap(
    3,
    2,
    `${tmxLayer([1, 2, 1, 1, 1, 1], 'csv')}<objectgroup>${points}</objectgroup>`,
  );
  const from = (start: string) => ['path', '-', '--goal', 'exit', '--start', start];
  expect(answer(from('spawn'), { input })).toEqual([0, '1']);
  expect(refusal(from('Spawn'), { input })).toContain('did you mean "spawn"');
  expect(refusal(from('exit'), { input })).toContain('2 points are named "exit"');
});

test('a start on a 1 suggests that 1 is free', () => {
  const args = ['path', '[[1,0,1],[1,1,1]]', '--start', '0,0', '--goal', '2,0', '--quiet'];
  expect(refusal(args)).toMatch(/is a wall.*--free 1/);
  expect(answer([...args, '--free', '1'])).toEqual([0, '4']);
});

test('a scenario is reported row by row, with notes on its map and its lengths', () => {
  const cwd = folderWith({
    'small.map': MAP,
    'other.map': MAP,
    'wall.scen': scenario([1, 1, 0, 0, 2], [0, 0, 3, 0, 3]),
    'zero.scen': scenario([0, 0, 3, 0, 0]),
  });
  expect(json(['path', 'small.map', '--scenario', 'wall.scen'], { cwd })).toMatchObject({
    matched: 1,
    differences: [{ line: 2, isOnWall: true, actual: -1 }],
  });
  expect(gridmoves(['path', 'other.map', '--scenario', 'zero.scen'], { cwd })).toEqual({
    status: 0,
    stdout: expect.stringContaining('the least cost is 3'),
    stderr: expect.stringMatching(/another map, "small.map"[^]*no lengths/),
  });
  expect(
    gridmoves(['formation', 'small.map', '--scenario', 'zero.scen'], { cwd }).stderr,
  ).toContain('use fleet');
});

test("verify takes another planner's plan", () => {
  const cwd = folderWith({
    'small.map': MAP,
    'swap.scen': scenario([0, 0, 2, 0, 2], [2, 0, 0, 0, 2]),
  });
  const args = ['verify', 'small.map', '-', '--scenario', 'swap.scen'];
  const first = 'Agent 0: (0,0)->(0,1)->(0,2)->\n';
  expect(answer(args, { cwd, input: first })).toEqual([0, 'valid']);
  const { violations } = json(args, { cwd, input: `${first}Agent 1: (0,2)->(0,1)->(0,0)->` });
  expect(violations).toMatchObject([{ code: 'collision', tick: 1 }]);
  expect(answer(['verify', 'P.T', '-'], { input: '0:(0,0),\n1:(1,0),\n2:(2,0),' })).toEqual([
    0,
    'valid',
  ]);
});

test('convert writes a Moving AI map, and says what that leaves out', () => {
  const { stdout, stderr } = gridmoves([
    'convert',
    '{"walls": ["#."], "costs": [[1, 2]]}',
    '--format',
    'map',
  ]);
  expect(stdout).toBe('type octile\nheight 1\nwidth 2\nmap\n@.\n');
  expect(stderr).toContain("leaves out the grid's costs");
  expect(refusal(['convert', '.#', '--format', 'map', '--start', '0,0'])).toContain('--start');
});

test('on a ROS map, a start and a goal may be in metres, and the path comes back in them', () => {
  const cwd = folderWith({
    'hall.yaml':
      'image: hall.pgm\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2',
    'hall.pgm': 'P2 3 2 1  1 0 1  1 1 1',
  });
  const ends = ['hall.yaml', '--start', '-0.75,0.75', '--goal', '0.3,0.9'];
  expect(refusal(['path', ...ends], { cwd })).toContain('pass --metres');
  const result = json(['path', ...ends, '--metres'], { cwd });
  expect(result).toMatchObject({ cost: 4, metres: { length: 2 } });
  expect(result.metres.waypoints.map(Object.values)).toEqual([
    [-0.75, 0.75],
    [-0.75, 0.25],
    [0.25, 0.25],
    [0.25, 0.75],
  ]);
  const problem = gridmoves(['convert', ...ends, '--meters', '--kind', 'path'], { cwd }).stdout;
  expect(answer(['verify', problem, JSON.stringify(result)])).toEqual([0, 'valid']);
  expect(json(['route', ...ends, '--metres'], { cwd }).metres.tracks[0].at(-1)).toEqual({
    x: 0.25,
    y: 0.75,
    tick: 4,
  });
  expect(refusal(['path', ...ends, '--metres', '--radius', '0.3'], { cwd })).toContain('--radius');
});
