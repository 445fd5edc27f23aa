import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { verify } from 'gridmoves';
import { expect, test, vi } from 'vitest';
import { crowdedFleet } from '../async/support.js';
import { folderWith, startGridmoves } from '../support/cli.js';
import { answer, refusal, textOf } from './fixtures.js';

const FLEET = crowdedFleet(60, 12);
const FOR_EVER = ['fleet', 'fleet.json', '--time-limit', '1e7'];

/** Loaded before the command, it leaves a file once the search has done ample work for a plan. */
const WATCHER = `process.on('newListener', (event) => {
  if (event !== 'SIGINT') return;
  const before = process.cpuUsage();
  const timer = setInterval(() => {
    if (process.cpuUsage(before).user < 1e6) return;
    require('node:fs').writeFileSync('planned', '');
    clearInterval(timer);
  }, 10).unref();
});`;

async function startPlanning(args: string[], problem = FLEET) {
  const cwd = folderWith({ 'fleet.json': JSON.stringify(problem), 'watcher.cjs': WATCHER });
  const env = { NODE_OPTIONS: '--require ./watcher.cjs' };
  const child = startGridmoves([...FOR_EVER, ...args], { cwd, env });
  await vi.waitUntil(() => existsSync(join(cwd, 'planned')), { timeout: 120_000 });
  return { cwd, child, exit: once(child, 'exit') };
}

test.each(['1', '2'])(
  'Ctrl-C prints and writes the best plan, with %s threads',
  async (threads) => {
    const { cwd, child, exit } = await startPlanning([
      '-q',
      '-o',
      'best.json',
      '--threads',
      threads,
    ]);
    child.kill('SIGINT');
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
    expect(await exit).toEqual([0, null]);
    const result = JSON.parse(textOf(cwd, 'best.json'));
    expect(verify(FLEET, result).violations).toEqual([]);
    expect([stdout, stderr]).toEqual([
      `${result.sumOfCosts}\n`,
      expect.stringMatching(/^Interrupted/),
    ]);
    expect(readdirSync(cwd).sort()).toEqual(['best.json', 'fleet.json', 'planned', 'watcher.cjs']);
  },
);

test('a second Ctrl-C ends it at once', async () => {
  // The result is more than a pipe holds, and nobody reads it, so the command cannot end by itself.
  const { child, exit } = await startPlanning(['--json'], crowdedFleet(600, 60));
  child.kill('SIGINT');
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await exit).toEqual([null, 'SIGINT']);
});

test('--threads is for fleets, and still proves a small one', () => {
  const alcove = ['###.###\n.......', '--mover', '0,1:6,1', '--mover', '6,1:0,1'];
  expect(answer(['fleet', ...alcove, '--threads', '3'])).toEqual([0, '15']);
  expect(refusal(['fleet', ...alcove, '--threads', '0'])).toContain('from 1 to 64');
  expect(refusal(['solve', 'S.G', '--threads', '2'])).toContain('--threads is for fleets');
});
