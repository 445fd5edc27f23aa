import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMMAND, environment, folderWith, gridmoves, startGridmoves } from '../support/cli.js';
import { refusal, textOf, TIMES } from './fixtures.js';

const onPosix = test.skipIf(process.platform === 'win32');
const MANY_ROOKS = JSON.stringify(Array.from({ length: 20_000 }, (_, i) => [0, i]));

/** In `script`, `gridmoves` is the built command. */
function shell(script: string, cwd: string) {
  const preamble = 'NODE=$0 MAIN=$1; gridmoves() { "$NODE" "$MAIN" "$@"; }; set -o pipefail;';
  const args = ['-c', `${preamble} ${script}`, process.execPath, COMMAND];
  const { status, stdout, stderr } = spawnSync('bash', args, {
    cwd,
    env: environment(),
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

describe('output files', () => {
  test('--output holds what --json prints, while a person still sees the answer', () => {
    const cwd = folderWith({ 'result.json': 'old' });
    const { stdout } = gridmoves(['min-time', TIMES, '--output', 'result.json'], { cwd });
    expect(stdout).toMatch(/^Minimum time: 7/);
    expect(textOf(cwd, 'result.json')).toBe(gridmoves(['min-time', TIMES, '--json']).stdout);
    expect(fs.readdirSync(cwd)).toEqual(['result.json']);
  });

  test('--svg is animated unless --still', () => {
    const cwd = folderWith();
    gridmoves(['min-time', TIMES, '--svg', 'moving.svg'], { cwd });
    gridmoves(['min-time', TIMES, '--svg', 'still.svg', '--still'], { cwd });
    expect(textOf(cwd, 'moving.svg')).toMatch(/<svg.*(<animate|@keyframes).*<\/svg>\n$/s);
    expect(textOf(cwd, 'still.svg')).toMatch(/^(?!.*(<animate|@keyframes)).*<svg/s);
  });

  onPosix('an input is never replaced, under any of its names', () => {
    const cwd = folderWith({ 'grid.json': TIMES });
    fs.symlinkSync('grid.json', join(cwd, 'soft'));
    fs.symlinkSync('.', join(cwd, 'here'));
    fs.linkSync(join(cwd, 'grid.json'), join(cwd, 'hard'));
    for (const name of ['grid.json', 'soft', 'hard', 'here/grid.json'])
      expect(refusal(['min-time', 'grid.json', '--output', name], { cwd })).toContain('an input');
    expect(refusal(['min-time', 'soft', '--svg', 'grid.json'], { cwd })).toContain('an input');
    expect(shell('gridmoves min-time - --output grid.json < grid.json', cwd).status).toBe(2);
    expect(textOf(cwd, 'grid.json')).toBe(TIMES);
  });

  onPosix('a link stays a link, and a file keeps its permissions', () => {
    const cwd = folderWith({ 'shared.json': 'old' });
    fs.chmodSync(join(cwd, 'shared.json'), 0o660);
    fs.symlinkSync('shared.json', join(cwd, 'link'));
    fs.symlinkSync('new.svg', join(cwd, 'dangling'));
    gridmoves(['min-time', TIMES, '--output', 'link', '--svg', 'dangling'], { cwd });
    expect(JSON.parse(textOf(cwd, 'shared.json')).arrival).toBe(7);
    expect(textOf(cwd, 'new.svg')).toContain('<svg');
    expect(fs.readlinkSync(join(cwd, 'link'))).toBe('shared.json');
    expect(fs.statSync(join(cwd, 'shared.json')).mode & 0o777).toBe(0o660);
  });

  onPosix('a named pipe is written in place', () => {
    const cwd = folderWith();
    execFileSync('mkfifo', ['pipe'], { cwd });
    const { stdout } = shell(`cat pipe & gridmoves min-time '${TIMES}' -o pipe >log; wait`, cwd);
    expect(JSON.parse(stdout).arrival).toBe(7);
    expect(fs.statSync(join(cwd, 'pipe')).isFIFO()).toBe(true);
  });

  test.each([
    [['--output', 'no/such.json'], 'no such file or folder'],
    [['--output', '.'], 'it is a folder'],
    [['--output', ''], 'needs the name of a file'],
    [['--output', 'a', '--svg', './a'], 'would both write'],
    [['--json', '--svg', '-'], 'would both write to standard output'],
    [['--quiet', '--output', '-'], 'would both write to standard output'],
    [['--output', 'a', '--svg', 'no/such.svg'], 'no such file or folder'],
    [['--still'], 'needs --svg'],
  ])('%j is refused, and nothing is written', (flags, cause) => {
    const cwd = folderWith();
    expect(refusal(['min-time', TIMES, ...flags], { cwd })).toContain(cause);
    expect(fs.readdirSync(cwd)).toEqual([]);
  });

  onPosix('a write that fails halfway leaves the old file', () => {
    const cwd = folderWith({ rooks: MANY_ROOKS, result: 'old' });
    const { status, stderr } = shell('ulimit -f 64; gridmoves peaceful rooks -o result', cwd);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: result: .*too large\n$/)]);
    expect(textOf(cwd, 'result')).toBe('old');
    expect(fs.readdirSync(cwd).sort()).toEqual(['result', 'rooks']);
  });

  test('when one output cannot be made, none is written', () => {
    const cwd = folderWith();
    const args = ['solve', 'grid = [[0,1,1000000000000]]', '-q', '-o', 'a', '--mapf-plan', 'b'];
    expect(refusal(args, { cwd })).toContain('256 MB');
    expect(fs.readdirSync(cwd)).toEqual([]);
  });

  onPosix('Ctrl-C while writing leaves no part of a file', async () => {
    const cwd = folderWith();
    const child = startGridmoves(['solve', 'grid = [[0,1,15000000]]', '--mapf-plan', 'plan'], {
      cwd,
    });
    const ended = once(child, 'exit');
    await expect.poll(() => fs.readdirSync(cwd), { timeout: 60_000, interval: 5 }).toHaveLength(1);
    child.kill('SIGINT');
    expect(await ended).toEqual([null, 'SIGINT']);
    expect(fs.readdirSync(cwd)).toEqual([]);
  });
});

describe('pipes', () => {
  onPosix('a closed pipe ends quietly, with the exit code of the answer', () => {
    const cwd = folderWith({ rooks: MANY_ROOKS });
    const quiet = { status: 0, stdout: '{', stderr: '' };
    expect(shell('gridmoves peaceful rooks --json | head -c 1', cwd)).toEqual(quiet);
    expect(shell("gridmoves min-time '[[0,2]]' | true", cwd)).toEqual({
      status: 1,
      stdout: '',
      stderr: '',
    });
  });

  onPosix('a slow writer and a slow reader lose nothing', () => {
    const cwd = folderWith({ rooks: MANY_ROOKS });
    const slowly = '(sleep 0.3; cat)';
    const { stdout } = shell(
      `${slowly} <rooks | gridmoves peaceful - --json | ${slowly} | wc -c`,
      cwd,
    );
    expect(Number(stdout)).toBe(gridmoves(['peaceful', 'rooks', '--json'], { cwd }).stdout.length);
  });

  onPosix('standard output that takes no more is an error', () => {
    const cwd = folderWith({ rooks: MANY_ROOKS });
    const { status, stderr } = shell('ulimit -f 64; gridmoves peaceful rooks --json >result', cwd);
    expect([status, stderr]).toEqual([2, expect.stringContaining('standard output: cannot be')]);
  });

  test('get no colour unless FORCE_COLOR asks, and NO_COLOR wins', () => {
    const shown = (env: Record<string, string>) => gridmoves(['min-time', TIMES], { env }).stdout;
    expect(shown({})).not.toContain('\x1b');
    expect(shown({ FORCE_COLOR: '1' })).toContain('\x1b[');
    expect(shown({ FORCE_COLOR: '1', NO_COLOR: '1' })).toBe(shown({}));
  });

  test('get the frames of --animate one below the other', () => {
    const { stdout } = gridmoves(['route', 'S.G', '--animate']);
    expect(stdout).toMatch(/^Earliest arrival: 2\n.*tick 0.*tick 1.*tick 2.*Checked/is);
    expect(stdout).not.toContain('\x1b');
  });
});
