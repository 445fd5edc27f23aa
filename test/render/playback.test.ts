/** `--animate`, through the built command. */
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { gridmoves, startGridmoves } from '../support/cli.js';
import { at } from './scenes.js';

const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';

const walk = (side: number) =>
  JSON.stringify({
    kind: 'route',
    grid: { width: side, height: side },
    start: at(0, 0),
    goal: at(side - 1, side - 1),
  });

test('a pipe gets the frames one below the other, with long pauses skipped', () => {
  const { status, stdout } = gridmoves(['min-time', '[[0,1,1000000000000]]', '--animate']);
  expect(status).toBe(0);
  expect(stdout).not.toContain('\x1b');
  expect(stdout.match(/^tick .*/gm)?.length).toBeLessThan(12);
  expect(stdout).toMatch(/^tick 0\n[^]*ticks of bouncing\n[^]*^tick 1,000,000,000,000\n/m);
  expect(stdout.match(/@ mover/g)).toHaveLength(1);
});

describe.skipIf(process.platform === 'win32')('in a terminal', () => {
  /** Runs the command with its output passed off as a terminal of 40 by 15, and its keys too. */
  function play(problem: string) {
    const pretence = `Object.assign(process.stdout, { isTTY: true, columns: 40, rows: 15 });
      Object.assign(process.stdin, { isTTY: true, setRawMode: (on) => console.error('raw', on) });`;
    const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(pretence)}`;
    const env = { NODE_OPTIONS, TERM: 'xterm', NO_COLOR: '1' };
    const child = startGridmoves(['solve', problem, '--animate'], { env });
    const seen = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
    const shows = (text: string) =>
      expect.poll(() => seen.stdout, { timeout: 60_000 }).toContain(text);
    return { child, seen, shows, ended: once(child, 'close') };
  }

  test('a plan plays to its end, and the still picture stays', async () => {
    const { seen, ended } = play(walk(2));
    expect(await ended).toEqual([0, null]);
    const [played, after] = seen.stdout.split(ENTER_SCREEN)[1].split(LEAVE_SCREEN);
    expect(played.match(/tick \d+/g)).toEqual(['tick 0', 'tick 1', 'tick 2']);
    expect(after).toContain('S start');
  });

  test('a large map is scaled to the screen; space pauses and q ends the playback', async () => {
    const { child, seen, shows, ended } = play(walk(500));
    await shows('Each character stands for');
    child.stdin.write(' ');
    await shows('space: play');
    child.stdin.write('q');
    expect(await ended).toEqual([0, null]);
    expect(seen.stdout).not.toContain('tick 998');
    const lines = seen.stdout.split('\x1b[H')[1].replaceAll('\x1b[2K', '').split('\n');
    expect(lines.length).toBeLessThanOrEqual(15);
    expect(lines.filter((line) => line.length > 40)).toEqual([]);
  });

  test.each(['Ctrl-C', 'SIGINT', 'SIGTERM'] as const)('%s restores it', async (how) => {
    const { child, seen, shows, ended } = play(walk(500));
    await shows('tick 0');
    if (how === 'Ctrl-C') child.stdin.write('\x03');
    else child.kill(how);
    expect(await ended).toEqual([null, how === 'Ctrl-C' ? 'SIGINT' : how]);
    expect(seen.stdout.endsWith(LEAVE_SCREEN)).toBe(true);
    expect(seen.stderr).toContain('raw true\nraw false\n');
  });
});
