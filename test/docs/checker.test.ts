/** The checker of the docs must itself notice a page that is wrong. */
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli.js';
import { anchorsOf, brokenLinks, fencesOf, wordsIn } from './markdown.js';
import { Workspace } from './samples.js';

const workspace = new Workspace();
afterAll(() => workspace.remove());

const fence = (lines: string[]) => ({ language: '', text: `${lines.join('\n')}\n`, line: 10 });
const asModule = (...lines: string[]) => workspace.runModule(fence(lines));
const inBash = (...lines: string[]) => workspace.runConsole(fence(lines));

test('fences are found with their files, also indented and nested', () => {
  const page = ['# A', '  ```json file=a/b.json', '  {}', '  ```', '````text', '```js', '````'];
  expect(fencesOf(page.join('\n'))).toEqual([
    { language: 'json', file: 'a/b.json', text: '{}\n', line: 2 },
    { language: 'text', text: '```js\n', line: 5 },
  ]);
  expect(() => fencesOf('```js\n1')).toThrow('line 1 is never closed');
});

describe('a js sample', () => {
  test('imports the built package, and passes when its arrows are right', () => {
    const lines = ["import { minMoves } from 'gridmoves';", '[minMoves([[0, 0]])]; // → [0]'];
    expect(() => asModule(...lines)).not.toThrow();
  });

  test.each([
    ['a wrong value', ['', '({ x: 1 }); // → { x: 2 }'], /\.mjs:12:/],
    ['a check that never runs', ['if (false) {', '  1; // → 1', '}'], /Never reached.* 12/],
    ['an arrow after a declaration', ['const a = 1; // → 2'], /expression statement/],
    ['an error', ['missing();'], /missing is not defined/],
  ])('fails on %s', (_, lines, message) => {
    expect(() => asModule(...lines)).toThrow(message);
  });
});

test('a ts sample runs, and its arrows are checked', () => {
  const run = (value: number) =>
    workspace.runModule({ ...fence(['const a: number = 1;', `a; // → ${value}`]), language: 'ts' });
  expect(() => run(1)).not.toThrow();
  expect(() => run(2)).toThrow(/\.mjs:12:/);
});

test('a sample that is not strict TypeScript is named by its page and line', () => {
  const lines = ["import { minMoves } from 'gridmoves';", "minMoves('7');", '(untyped) => 0;'];
  const errors = workspace.typeErrors({ 'a.md': [{ ...fence(lines), language: 'js' }] });
  expect(errors.map((error) => error.split(': ')[0])).toEqual(['a.md:12', 'a.md:13']);
});

test('words are counted without the marks of tables', () => {
  expect(wordsIn('# A - b\n\n| c d | -1 |\n| --- | --: |\n')).toBe(7);
});

describe('a console sample', () => {
  test('sees saved files, both streams, exit codes and continued lines', () => {
    workspace.save('maps/a.txt', 'one\ntwo\nthree\n');
    const lines = ['$ cat \\', '  maps/a.txt', 'one', '…', 'three', '$ echo no >&2; false', 'no'];
    expect(() => inBash(...lines, '$ echo $?', '1')).not.toThrow();
  });

  test.each([
    ['another output', ['$ echo a', 'b']],
    ['output that the page leaves out', ['$ echo a']],
    ['a wrong line after a gap', ['$ seq 3', '…', '2']],
    ['a command that is never reached', ['$ exit', '$ true']],
  ])('fails on %s', (_, lines) => {
    expect(() => inBash(...lines)).toThrow(/^\$ /);
  });
});

test('headings get the anchors that GitHub gives them', () => {
  const page = '# `findPath(problem, options?)`\n## Why it is right\n## Why it is right';
  expect(anchorsOf(page)).toEqual([
    'findpathproblem-options',
    'why-it-is-right',
    'why-it-is-right-1',
  ]);
});

test('links to missing files and headings are reported', () => {
  const lines = [
    '# Top',
    '[fine](#top) [`fine`](a.md#top) [away](https://example.com/x) `[code](no.md)`',
    '[bad](a.md#bottom) <img src="no.svg">',
  ];
  const folder = folderWith({ 'a.md': lines.join('\n') });
  expect(brokenLinks(join(folder, 'a.md'))).toEqual([
    'line 3: a.md#bottom: no such heading',
    'line 3: no.svg: no such file',
  ]);
});
