import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, environment, folderWith, gridmoves } from '../support/cli.js';
import { TIMES } from './fixtures.js';

const ARGS = ['min-time', TIMES];

/** A copy of the built command that a test may damage. */
function copyOfCommand() {
  const folder = join(folderWith({ 'package.json': '{ "version": "0.0.0" }' }), 'dist/cli');
  cpSync(dirname(COMMAND), folder, { recursive: true });
  const bytecode = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('bytecode-'))!,
  );
  const options = { env: environment(), encoding: 'utf8' } as const;
  const run = (...nodeFlags: string[]) =>
    execFileSync(process.execPath, [...nodeFlags, join(folder, 'main.js'), ...ARGS], options);
  return { folder, bytecode, run };
}

function changeEach(folder: string, ending: string, change: (bytes: Buffer) => Buffer | string) {
  for (const name of readdirSync(folder).filter((name) => name.endsWith(ending)))
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name))));
}

test('the command prints the same whatever becomes of its bytecode', () => {
  const { bytecode, run } = copyOfCommand();
  const expected = gridmoves(ARGS).stdout;
  expect(run('--max-old-space-size=512', '--no-lazy')).toBe(expected);
  changeEach(bytecode, '.bin', (bytes) => bytes.subarray(0, -100));
  expect(run()).toBe(expected);
  changeEach(bytecode, '.bin', () => 'from another V8');
  expect(run()).toBe(expected);
  rmSync(bytecode, { recursive: true });
  expect(run()).toBe(expected);
});

test('a patch takes effect, even one that keeps the length of its file', () => {
  const { folder, run } = copyOfCommand();
  changeEach(folder, '.js', (bytes) => String(bytes).replaceAll('Minimum time', 'Shortest run'));
  expect(run()).toContain('Shortest run: 7');
});

test('a puzzle does not load the readers of maps', () => {
  const script = `
    const { chunks, run } = require(${JSON.stringify(COMMAND)});
    process.on('exit', () => console.log([...chunks.values()].some(({ source }) => source.includes('ge_collide'))));
    run();`;
  const loadsTiled = (...args: string[]) =>
    execFileSync(process.execPath, ['--eval', script, ...args, '--quiet'], { encoding: 'utf8' });
  expect(loadsTiled('min-time', '0,4\n1,2')).toBe('2\nfalse\n');
  expect(loadsTiled('path', 'S.G')).toBe('2\ntrue\n');
});
