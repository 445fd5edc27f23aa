import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import { DOOR, refusal, TIMES } from './fixtures.js';

const PLANNERS = 'min-time peaceful route path formation fleet simulate solve'.split(' ');
const COMMANDS = [...PLANNERS, 'batch', 'verify', 'convert', 'judge', 'play'];
const OWN_PAGES = {
  judge: 'judge',
  play: 'playground',
  simulate: 'simulation',
  batch: 'executing',
};
const project = (name: string) => readFileSync(new URL(`../../${name}`, import.meta.url), 'utf8');

describe('help', () => {
  test('lists the commands and exit codes; without a command it is a usage error', () => {
    const { status, stdout } = gridmoves(['--help']);
    expect(status).toBe(0);
    for (const word of [...COMMANDS, 'Exit codes', 'Examples']) expect(stdout).toContain(word);
    expect(gridmoves([])).toEqual({ status: 2, stdout: '', stderr: stdout });
  });

  test.each(COMMANDS)('of %s has examples, and only flags that the manual names', (command) => {
    const help = gridmoves([command, '--help']);
    expect(help.status).toBe(0);
    expect(help.stdout).toContain(`Examples:\n  $ gridmoves ${command}`);
    if (PLANNERS.includes(command)) expect(help.stdout).toContain('--time-limit <ms>');
    const flags = help.stdout.match(/(?<=^ {2}(-\w, )?)--[a-z-]+/gm)!;
    const manual = project(`docs/${OWN_PAGES[command] ?? 'cli'}.md`) + project('docs/cli.md');
    expect(flags.filter((flag) => !new RegExp(`${flag}(?![a-z-])`).test(manual))).toEqual([]);
  });

  test('help COMMAND is the same as --help', () => {
    expect(gridmoves(['help', 'route'])).toEqual(gridmoves(['route', '--help']));
  });

  test('--version is that of the package', () => {
    const { version } = JSON.parse(project('package.json'));
    expect(gridmoves(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  });
});

describe('bad usage', () => {
  test.each([
    [['min-time'], 'missing required argument'],
    [['min-time', TIMES, 'extra'], 'too many arguments'],
    [['route', 'S.G', '--turn-cost=1'], "'--turn-cost=1'; it is for path, convert"],
    [['convert', 'S.G', '--kind', 'path', '--no-wait'], '--no-wait does not apply'],
    [['convert', 'S.G', '--wait', '--no-following'], 'all of --wait, --no-following'],
    [['min-time', TIMES, '--quiet', '--json'], 'cannot be used with'],
    [['min-time', TIMES, '--method', 'greedy'], 'dijkstra'],
    [['min-time', TIMES, '--max-states', '0'], '1 or more'],
    [['min-time', TIMES, '--max-states', '1.5'], 'a whole number'],
    [['route', 'S.G', '--start', '1'], 'Expected X,Y'],
    [['route', 'S.G', '--start', '0.5,0'], 'Expected X,Y'],
    [['route', 'S.G', '--start-time', '2e15'], '--start-time: tick'],
    [['route', 'S.G', '--stay', '--no-wait'], '--stay'],
    [['route', 'S.G', '--cost-layer', 'Mud'], 'NAME=COST'],
    [['fleet', '..', '--mover', '0,0:1,0:up'], 'north'],
    [['fleet', '..', '--rows', '10', '--rows', '20'], '--rows is given twice'],
    [['route', 'S.G', '--start', '0,0', '--start=1,0'], '--start is given twice'],
    [['route', 'S.G', '--no-wait', '--wait'], '--wait or --no-wait is given twice'],
    [['path', 'S.G', '--cost-layer', 'a=2', '--cost-layer', 'a=3'], 'given twice'],
    [['convert', 'S.G', '-o', 'a', '--output', 'b'], '--output is given twice'],
    [['judge', 'peaceful', '--cases', '1', '--cases', '2'], 'given twice'],
  ])('%j', (args, cause) => {
    expect(refusal(args)).toContain(cause);
  });

  test('a flag that is only repeated, or that makes a list, loses nothing', () => {
    const twice = '-q -q --start 0,0 --start 0,0 --goal 2,0 --goal 1,0'.split(' ');
    expect(gridmoves(['path', '...', ...twice]).stdout).toBe('1\n');
  });

  test('suggests the command or flag that was meant', () => {
    const suggesting = (word: string) => ({ status: 2, stderr: expect.stringContaining(word) });
    expect(gridmoves(['mintime'])).toMatchObject(suggesting('min-time'));
    expect(gridmoves(['min-time', TIMES, '--jsn'])).toMatchObject(suggesting('--json'));
  });
});

describe('bad input', () => {
  test('names the file, line and column', () => {
    const cwd = folderWith({ 'grid.json': '[[0, 1],\n [1, -4]]' });
    expect(refusal(['min-time', 'grid.json'], { cwd })).toMatch(
      /grid\.json, line 2, column 6: .*-4/,
    );
    expect(refusal(['min-time', '-'], { input: '[[0,1],[1]]' })).toMatch(/standard input, line 1/);
    expect(refusal(['solve', DOOR.replace('start', 'strat')])).toContain('did you mean "start"');
  });

  test.each([
    ['grid.csv', 'no such file'],
    ['grid', 'no such file'],
    ['data/grid (1).json', 'no such file'],
    ['.', 'it is a folder'],
    ['-', 'empty'],
    ['[[0,1],[1,2]', 'line 1'],
  ])('%s: %s', (input, cause) => {
    expect(refusal(['min-time', input], { cwd: folderWith() })).toContain(cause);
  });

  test('a file or a pipe above the limit is refused', () => {
    const cwd = folderWith({ huge: '' });
    // Too large for any buffer, so the refusal must come before the reading.
    truncateSync(join(cwd, 'huge'), 2 ** 33);
    expect(refusal(['min-time', 'huge'], { cwd })).toMatch(/huge: .*256 MB/);
    const input = Buffer.alloc(LIMITS.fileBytes + 1, ' ');
    expect(refusal(['min-time', '-'], { input })).toMatch(/standard input: .*256 MB/);
  });

  test.each([
    ['min-time', '['.repeat(1e6)],
    ['peaceful', '['.repeat(30_000) + ']'.repeat(30_000)],
    ['convert', 'type octile\nheight 100000\nwidth 100000\nmap\n.'],
    ['solve', DOOR.replace('"walls":["..."]', '"width":1e5,"height":1e5')],
  ])('%s refuses what only claims to be large, in a small heap', (command, input) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=128' };
    expect(refusal([command, '-'], { input, env })).toMatch(/line \d/);
  });

  test('control characters never reach the terminal', () => {
    const noise = '\x1b]0;title\x07\x9b31m\r\u202e';
    const impossible = { kind: 'route', status: 'impossible', reason: noise, message: noise };
    for (const args of [
      ['min-time', `${noise}.csv`],
      ['min-time', `Times ${noise}\n0,1,2\n1,2,3`],
      ['min-time', `0,1\n1,${noise}`],
      ['min-time', TIMES, `--${noise}`],
      ['min-time', TIMES, '--output', `${noise}/a`],
      ['solve', JSON.stringify({ kind: 'route', [noise]: 1 })],
      ['verify', DOOR, JSON.stringify(impossible)],
      ['convert', JSON.stringify(impossible)],
      ['convert', JSON.stringify({ ...JSON.parse(DOOR), $schema: noise })],
    ]) {
      const { stdout, stderr } = gridmoves(args);
      expect(stdout + stderr, args.join(' ')).toMatch(/^([^\p{Cc}\u202e]|\n)+$/u);
    }
  });
});
