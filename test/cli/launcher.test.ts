import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, environment, folderWith, gridmoves } from '../support/cli.js';
import { TIMES } from './fixtures.js';

test('the command prints the same without its bytecode, or with bytecode that V8 rejects', () => {
  const copy = join(folderWith({ 'package.json': '{ "version": "0.0.0" }' }), 'dist/cli');
  cpSync(dirname(COMMAND), copy, { recursive: true });
  const bytecode = readdirSync(copy).find((name) => name.startsWith('bytecode-'))!;
  const args = ['min-time', TIMES];
  const options = { env: environment(), encoding: 'utf8' } as const;
  const run = () => execFileSync(process.execPath, [join(copy, 'main.js'), ...args], options);
  const expected = gridmoves(args).stdout;

  for (const name of readdirSync(join(copy, bytecode)))
    writeFileSync(join(copy, bytecode, name), 'from another V8');
  expect(run()).toBe(expected);
  rmSync(join(copy, bytecode), { recursive: true });
  expect(run()).toBe(expected);
});
