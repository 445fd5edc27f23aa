/** What a release offered stays. The lists and files in test/fixtures are never edited. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as core from 'gridmoves';
import * as formats from 'gridmoves/formats';
import * as render from 'gridmoves/render';
import * as textbook from 'gridmoves/textbook';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { gridmoves } from '../support/cli.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const saved = here('../fixtures/v1/');
const { values, types, flags } = JSON.parse(readFileSync(`${saved}surface.json`, 'utf8'));
const entries = {
  gridmoves: core,
  'gridmoves/formats': formats,
  'gridmoves/render': render,
  'gridmoves/textbook': textbook,
};

test.each(Object.keys(values))('%s exports what it did', (entry) => {
  expect(Object.keys(entries[entry])).toEqual(expect.arrayContaining(values[entry].split(' ')));
});

test('the types are still exported, and a program written against them compiles', () => {
  const program = ts.createProgram([here('program.ts')], {
    module: ts.ModuleKind.NodeNext,
    strict: true,
    skipLibCheck: true,
    types: [],
  });
  expect(ts.getPreEmitDiagnostics(program).map((fault) => fault.messageText)).toEqual([]);
  const checker = program.getTypeChecker();
  for (const entry of Object.keys(types)) {
    const file = program.getSourceFile(here(`../../dist${entry.slice(9)}/index.d.ts`));
    const names = checker.getExportsOfModule(checker.getSymbolAtLocation(file)).map((s) => s.name);
    expect(names).toEqual(expect.arrayContaining(types[entry].split(' ')));
  }
});

test.each(Object.keys(flags))('%s has the flags it had', (command) => {
  const offered = gridmoves([command, '--help']).stdout.match(/--?\w[\w-]*/g);
  expect(offered).toEqual(expect.arrayContaining(flags[command].split(' ')));
});

test.each([
  ['route', '11', 0],
  ['puzzle', '9', 0],
  ['peaceful', '3', 0],
  ['formation', '8', 0],
  ['path', '4.5', 0],
  ['impossible', '-1', 1],
])('the command answers and accepts the saved %s files', (name, answer, status) => {
  const [problem, result] = ['problem', 'result'].map((role) => `${saved}${name}.${role}.json`);
  expect(gridmoves(['solve', problem, '--quiet'])).toMatchObject({ stdout: `${answer}\n`, status });
  expect(JSON.parse(gridmoves(['verify', problem, result, '--json']).stdout).valid).toBe(true);
});

test('verify passes a saved result, and no longer a stopped one', () => {
  const stopped = { kind: 'route', status: 'stopped', reason: 'max-states', message: 'No more.' };
  const statusOf = (result) => gridmoves(['verify', `${saved}route.problem.json`, result]).status;
  expect([`${saved}route.result.json`, JSON.stringify(stopped)].map(statusOf)).toEqual([0, 3]);
});

test('the saved files are as they were released', () => {
  const hash = createHash('sha256');
  for (const name of readdirSync(saved).sort())
    hash.update(readFileSync(saved + name, 'utf8').replaceAll('\r', ''));
  expect(hash.digest('hex').slice(0, 16)).toBe('932f70babe21121a');
});
