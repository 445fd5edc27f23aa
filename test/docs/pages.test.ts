/** To check one page: npm run build && npx vitest run test/docs/pages -t docs/pictures.md */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { brokenLinks, type Fence, fencesOf, wordsIn } from './markdown.js';
import { ROOT, Workspace } from './samples.js';

const pagesIn = (folder: string) =>
  (existsSync(join(ROOT, folder)) ? readdirSync(join(ROOT, folder)) : [])
    .filter((name) => name.endsWith('.md'))
    .map((name) => folder + name);

const PAGES = [...pagesIn(''), ...pagesIn('docs/'), ...pagesIn('examples/')];
const MANUAL = ['README.md', ...pagesIn('docs/')];
/** A newcomer should be able to read all of it in two hours. */
const MOST_WORDS = 28_000;

const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');

test('the manual stays short', () => {
  expect(wordsIn(MANUAL.map(read).join('\n'))).toBeLessThanOrEqual(MOST_WORDS);
});

test('the README links to every page', () => {
  const readme = read('README.md');
  expect(pagesIn('docs/').filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test('every sample compiles as strict TypeScript', () => {
  const workspace = new Workspace();
  onTestFinished(() => workspace.remove());
  const fences = Object.fromEntries(PAGES.map((page) => [page, fencesOf(read(page))]));
  expect(workspace.typeErrors(fences)).toEqual([]);
});

describe.each(PAGES)('%s', (page) => {
  const fences = fencesOf(read(page));
  let workspace: Workspace;

  beforeAll(() => {
    workspace = new Workspace();
    // Each file is there from the start, as the page first gives it.
    for (const { file, text } of fences.toReversed()) if (file) workspace.save(file, text);
  });
  afterAll(() => workspace.remove());

  test('links lead somewhere', () => {
    expect(brokenLinks(join(ROOT, page))).toEqual([]);
  });

  test('no sample escapes the check under another name', () => {
    const aliases = /^(javascript|mjs|typescript|mts|shell-session|shellsession)$/;
    expect(fences.filter(({ language, file }) => !file && aliases.test(language))).toEqual([]);
  });

  let filesSince: Fence[] = [];
  for (const fence of fences) {
    if (fence.file) filesSince.push(fence);
    if (fence.file || !['js', 'ts', 'console'].includes(fence.language)) continue;
    const files = filesSince;
    filesSince = [];
    test(`the ${fence.language} sample on line ${fence.line}`, () => {
      for (const { file, text } of files) workspace.save(file!, text);
      if (fence.language === 'console') workspace.runConsole(fence);
      else workspace.runModule(fence);
    });
  }
});
