import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, gridmoves, startGridmoves } from '../support/cli.js';
import { judgeJson, node, PATIENT, PEACEFUL } from './support.js';

const ONE = ['--cases', '1'];

describe('a command', () => {
  test('reads the bare array and prints a number, perhaps after other lines and in colour', () => {
    const main = `console.log('thinking'); console.log(minMoves(JSON.parse(fs.readFileSync(0))))`;
    const args = ['--cases', '6', ...node(`${PEACEFUL}; ${main}`)];
    expect(judgeJson('peaceful', args, { env: { FORCE_COLOR: '1' } }).verdict).toBe('accepted');
  });

  test('gets its arguments as they are, with no shell', () => {
    const words = ['$HOME; *', '--json'];
    const source = 'console.error(JSON.stringify(process.argv.slice(1)))';
    expect(JSON.parse(judgeJson('peaceful', [...node(source), '--', ...words]).stderr)).toEqual(
      words,
    );
  });

  test('need not read a large input', () => {
    expect(judgeJson('min-time', ['--cases', '2', ...node('console.log(2)')])).toMatchObject({
      verdict: 'wrong-answer',
      passed: 1,
    });
  });

  test.each([
    ['crash', 'console.log(0); process.exit(3)', [], 'exit code 3'],
    ['crash', 'process.kill(process.pid, "SIGKILL")', [], 'SIGKILL'],
    [
      'timeout',
      'process.on("SIGTERM", () => {}); for (;;);',
      ['--timeout', '300ms'],
      '0.3 seconds',
    ],
    ['endless-output', 'for (;;) console.log(0)', ['--timeout', '2'], 'kept printing'],
    [
      'endless-output',
      'const go = () => process.stderr.write("x".repeat(1e5), go); go()',
      [],
      '16 MB',
    ],
    ['not-a-number', '0', [], 'printed nothing'],
    ['not-a-number', 'console.log("Answer: 0")', [], '"Answer: 0"'],
    ['not-a-number', 'console.log("0x0")', [], '"0x0"'],
  ])('%s: %s', (verdict, source, flags, words) => {
    const report = judgeJson('peaceful', [...flags, ...node(source)]);
    expect(report).toMatchObject({
      status: 1,
      verdict,
      input: [[0, 0]],
      expected: 0,
      actual: null,
    });
    expect(report.message).toContain(words);
  });

  test('cannot act on the terminal through the report', () => {
    const source = String.raw`console.error('\x1b[2Jgone'); console.log('\x07ring')`;
    const { stdout } = gridmoves(['judge', 'peaceful', ...node(source)]);
    expect(stdout).toContain(String.raw`\u001b[2Jgone`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe.skipIf(process.platform === 'win32')('no process is left running', () => {
  /** Starts a child that holds the pipes and, on Linux, one that leaves the process group. */
  const family = (then) => `
    const idle = ['--eval', 'setTimeout(() => {}, 120000)'];
    const children = [false, process.platform === 'linux'].map((detached) =>
      child_process.spawn(process.execPath, idle, { detached, stdio: 'inherit' }));
    fs.writeFileSync('pids.part', JSON.stringify([process, ...children].map(({ pid }) => pid)));
    fs.renameSync('pids.part', 'pids');
    ${then}`;

  // A killed orphan stays listed, as a zombie, until something collects it.
  function isRunning(pid) {
    if (process.platform !== 'linux')
      return /^\s*[^Z\s]/.test(String(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout));
    return existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  }

  async function pidsIn(cwd) {
    const read = () => JSON.parse(readFileSync(join(cwd, 'pids'), 'utf8'));
    const pids = await vi.waitFor(read, 60_000);
    onTestFinished(() => pids.filter(isRunning).forEach((pid) => process.kill(pid, 'SIGKILL')));
    return pids;
  }

  const expectGone = (pids) => vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);

  test.each([
    ['accepted', 'console.log(0); process.exit()', []],
    ['crash', 'process.exit(1)', []],
    ['timeout', '', ['--timeout', '2']],
  ])('after %s', async (verdict, then, flags) => {
    const cwd = folderWith();
    const report = judgeJson('peaceful', [...ONE, ...flags, ...node(family(then))], { cwd });
    await expectGone(await pidsIn(cwd));
    expect(report.verdict).toBe(verdict);
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('after the judge gets %s', async (signal) => {
    const cwd = folderWith();
    const judge = startGridmoves(['judge', 'peaceful', ...PATIENT, ...node(family(''))], { cwd });
    const pids = await pidsIn(cwd);
    expect(pids.filter(isRunning)).toHaveLength(3);
    judge.kill(signal);
    expect(await once(judge, 'exit')).toEqual([null, signal]);
    await expectGone(pids);
  });
});
