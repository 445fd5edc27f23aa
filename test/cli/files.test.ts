import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import {
  answer,
  at,
  DOOR,
  json,
  MAP,
  refusal,
  ROOKS,
  scenario,
  textOf,
  TIMES,
} from './fixtures.js';

describe('solve', () => {
  test.each([
    [DOOR, [], '41'],
    ['S.#.\n...G', ['--kind', 'path'], '4'],
    ['PPTT', [], '4'],
    [`rooks = ${ROOKS}`, [], '3'],
    [ROOKS, ['--kind', 'peaceful'], '3'],
  ])('%s', (problem, flags, number) => {
    expect(answer(['solve', problem, ...flags])).toEqual([0, number]);
  });

  test('refuses flags that contradict the problem', () => {
    expect(refusal(['solve', DOOR, '--kind', 'path'])).toContain('a route problem');
    expect(refusal(['solve', 'S.G', '--kind', 'path', '--mapf-plan', '-'])).toContain('ticks');
  });
});

describe('verify', () => {
  test.each([
    ['min-time', TIMES],
    ['min-time', '[[0,1],[1,0]]'],
    ['min-time', '[[0,2],[2,0]]'],
    ['peaceful', '[[0,1],[1,0]]'],
    ['peaceful', ROOKS],
    ['formation', 'PP#.T\n....T'],
  ])('proves the result of %s %s, whose kind says how to read the input', (command, problem) => {
    const input = gridmoves([command, problem, '--certificate', '--json']).stdout;
    const verdict = json(['verify', problem, '-'], { input });
    expect(verdict).toEqual({ valid: true, optimal: 'proved', violations: [] });
  });

  test('exits with 1 for a damaged plan, and says where it fails', () => {
    const legs = [{ kind: 'move', dx: 1, dy: 0, steps: 2 }];
    const tracks = [{ start: at(0, 0), startTime: 0, legs }];
    const rushed = JSON.stringify({ kind: 'route', status: 'solved', arrival: 2, tracks });
    expect(answer(['verify', DOOR, rushed])).toEqual([1, 'invalid']);
    const { status, stdout } = gridmoves(['verify', DOOR, rushed]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^Invalid: .*tick 1\b/s)]);
    expect(json(['verify', DOOR, rushed]).violations[0]).toMatchObject({ tick: 1, cell: at(1, 0) });
  });

  test('draws a saved plan', () => {
    const input = gridmoves(['solve', DOOR, '--json']).stdout;
    const drawn = gridmoves(['verify', DOOR, '-', '--svg', '-'], { input }).stdout;
    expect(drawn).toBe(gridmoves(['solve', DOOR, '--svg', '-']).stdout);
    expect(drawn).toContain('<svg');
  });

  test('refuses swapped arguments, and standard input twice', () => {
    const result = gridmoves(['solve', DOOR, '--json']).stdout;
    expect(refusal(['verify', result, DOOR])).toContain('expected a result, found a route problem');
    expect(refusal(['verify', '-', '-'])).toContain('only once');
  });
});

describe('convert', () => {
  test('prints a grid, and on standard error what it understood', () => {
    const { stdout, stderr } = gridmoves(['convert', MAP]);
    expect(JSON.parse(stdout)).toEqual({ width: 4, height: 3, walls: ['....', '.##.', '....'] });
    expect(stderr).toMatch(/^Read a Moving AI map as a grid: 4 wide and 3 high, 2 walls\.\n\n.*█/s);
    expect(gridmoves(['convert', MAP, '--quiet'])).toEqual({ status: 0, stdout, stderr: '' });
  });

  test.each([
    ['route', ['S.#.\n...G'], '4'],
    ['route', [TIMES, '--kind', 'min-time'], '7'],
    ['route', [MAP, '--start', '0,0', '--goal', '3,0', '--start-time', '5'], '8'],
    ['path', ['S.#.\n...G', '--within', '1'], '3'],
    [
      'path',
      ['1,5\n2,1', '--values', 'costs', '--kind', 'path', '--start', '0,0', '--goal', '1,1'],
      '3',
    ],
    ['peaceful', ['x,y\n0,0\n1,0'], '1'],
    ['peaceful', [ROOKS, '--kind', 'peaceful'], '3'],
    ['fleet', [MAP, '--scenario', scenario([0, 0, 3, 0, 3])], '3'],
  ])('makes a %s problem that solve takes from %j', (kind, args, number) => {
    const cwd = folderWith();
    expect(gridmoves(['convert', ...args, '--output', 'problem.json'], { cwd }).stdout).toBe('');
    expect(JSON.parse(textOf(cwd, 'problem.json')).kind).toBe(kind);
    expect(answer(['solve', 'problem.json'], { cwd })).toEqual([0, number]);
  });

  test("keeps a problem's kind when a flag changes one key", () => {
    const path = gridmoves(['convert', 'S..G', '--kind', 'path']).stdout;
    expect(json(['convert', path, '--goal', '1,0'])).toMatchObject({
      kind: 'path',
      goal: at(1, 0),
    });
  });

  test('takes the grid out of a problem, and says when marks are lost', () => {
    expect(json(['convert', DOOR, '--kind', 'grid'])).toMatchObject({
      width: 3,
      closures: [{ x: 1 }],
    });
    expect(gridmoves(['convert', 'S..']).stderr).toContain('The marks are left out');
  });

  test('refuses flags of different kinds, and a problem that is not sound', () => {
    expect(refusal(['convert', 'S.G', '--stay', '--closest'])).toMatch(/--stay, --closest/);
    expect(refusal(['convert', 'S.G', '--kind', 'path', '--stay'])).toContain('--stay');
    expect(refusal(['convert', 'S#G', '--start', '1,0'])).toMatch(/--start: .* wall/);
    expect(refusal(['convert', scenario([0, 0, 3, 0, 3])])).toContain('needs its map');
  });
});

describe('a Tiled map', () => {
  const level = (tileset: string) => `<map orientation="orthogonal" width="3" height="1">
    <tileset firstgid="1" source="${tileset}"/>
    <layer name="Ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer>
    <layer name="Mud" width="3" height="1"><data encoding="csv">0,0,1</data></layer>
  </map>`;
  const tiles = `<tileset name="tiles" tilecount="2"><tile id="1"><properties>
    <property name="collides" type="bool" value="true"/></properties></tile></tileset>`;

  test('finds its tileset from its own folder, and never writes over it', () => {
    const cwd = folderWith({ 'maps/level.tmx': level('../tiles.tsx'), 'tiles.tsx': tiles });
    const args = ['convert', 'maps/level.tmx', '--cost-layer', 'Mud=3'];
    expect(json(args, { cwd })).toMatchObject({ walls: ['.#.'], costs: [[1, 1, 3]] });
    expect(json([...args, '--wall-layer', 'Ground'], { cwd }).walls).toEqual(['###']);
    expect(refusal([...args, '--quiet', '--output', 'tiles.tsx'], { cwd })).toContain('an input');
  });

  test.each([
    ['missing.tsx', 'no such file'],
    ['maps', 'not an ordinary file'],
  ])('names the tileset %s that it cannot read', (tileset, cause) => {
    const cwd = folderWith({ 'level.tmx': level(tileset), 'maps/other': '' });
    expect(refusal(['convert', 'level.tmx'], { cwd })).toMatch(new RegExp(`${tileset}.*${cause}`));
  });
});
