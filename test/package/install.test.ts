/** The package as a user gets it. The ways in that must install and build run only when thorough. */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { brokenLinks, fencesOf } from '../docs/markdown.js';
import { describePlayground } from '../playground/visit.js';
import { startPlayground } from '../support/chromium.js';
import { folderWith } from '../support/cli.js';
import { IS_THOROUGH } from '../support/random.js';
import { describeInBrowser } from './browser-app.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const INSTALL_MILLISECONDS = 900_000;

const USES = `
const grid = [[0, 1, 3, 2], [5, 1, 2, 5], [4, 3, 8, 6]];
const problem = formats.parseProblem(JSON.stringify(core.minimumTimeProblem(grid)));
const result = core.solve(problem, { certificate: true });
const answers = [
  core.minimumTime(formats.parseTimeGrid('0;1\\n1;2')),
  core.verify(problem, result).optimal,
  render.renderSvg(problem, result).includes('<svg'),
  textbook.greedyMinMoves([[0, 0], [0, 1], [0, 2]]),
  Object.keys(simulation).length > 0,
  threads.solveAsync(problem).then(({ status }) => status),
];
`;
const PRINT = 'Promise.all(answers).then((all) => console.log(JSON.stringify(all)));';
const ANSWERS = [2, 'proved', true, 3, true, 'solved'];

const ENTRY_POINTS = Object.entries({
  core: 'gridmoves',
  formats: 'gridmoves/formats',
  render: 'gridmoves/render',
  textbook: 'gridmoves/textbook',
  simulation: 'gridmoves/simulation',
  threads: 'gridmoves/async',
});
const IMPORTS = ENTRY_POINTS.map(([name, from]) => `import * as ${name} from '${from}';`).join('');
const REQUIRES = ENTRY_POINTS.map(([name, from]) => `const ${name} = require('${from}');`).join('');

/** Inside `npm test` these name the checkout, and a nested npm would follow them there. */
const NPM_PLACES = /^(npm_config_(local_)?prefix|npm_(package|lifecycle)_.*|INIT_CWD)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !NPM_PLACES.test(name) && !/^(GIT_|FORCE_COLOR)/.test(name),
  ),
);

function run(cwd: string, command: string, ...args: string[]) {
  const options = { cwd, env, encoding: 'utf8', timeout: INSTALL_MILLISECONDS } as const;
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')}: ${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** `npm test` has built dist/, so this builds nothing. */
function tarballIn(folder: string) {
  fs.mkdirSync(folder);
  return join(folder, run(CHECKOUT, 'npm', 'pack', '--silent', '--pack-destination', folder));
}

function freshCloneIn(folder: string) {
  const filter = (path: string) => !/^(\.git|node_modules|dist)$/.test(relative(CHECKOUT, path));
  fs.cpSync(CHECKOUT, folder, { recursive: true, filter });
}

function repositoryIn(folder: string) {
  freshCloneIn(folder);
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Copy');
  return `git+${pathToFileURL(folder)}`;
}

test.runIf(IS_THOROUGH)('a fresh clone can be packed', { timeout: INSTALL_MILLISECONDS }, () => {
  const folder = folderWith();
  freshCloneIn(folder);
  const [{ files }] = JSON.parse(run(folder, 'npm', 'pack', '--dry-run', '--json'));
  const wanted = ['dist/index.js', 'dist/cli/main.js', 'dist/playground/index.html'];
  expect(files.map(({ path }) => path)).toEqual(expect.arrayContaining(wanted));
});

const WAYS_IN = [
  ['a tarball', tarballIn],
  ['a git URL', repositoryIn],
];

describe.each(WAYS_IN.slice(0, IS_THOROUGH ? 2 : 1))('installed from %s', (_, publishIn) => {
  let scratch: string;
  let app: string;
  let command: string;

  beforeAll(() => {
    scratch = fs.mkdtempSync(join(tmpdir(), 'gridmoves-package-'));
    app = join(scratch, 'an app');
    command = join(app, 'node_modules/.bin/gridmoves');
    fs.mkdirSync(app);
    fs.writeFileSync(join(app, 'package.json'), '{ "private": true }');
    const source = join(scratch, 'source');
    run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', publishIn(source));
    fs.rmSync(source, { recursive: true });
  }, INSTALL_MILLISECONDS);

  afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

  test('the command runs', () => {
    const { version } = JSON.parse(fs.readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
    expect(run(app, 'npx', '--offline', 'gridmoves', '--version')).toBe(version);
    expect(run(app, command, 'min-time', '0;1\n1;2', '--quiet')).toBe('2');
    expect(run(app, command, 'peaceful', '[[0,0],[0,1],[0,2]]')).toMatch(/^Fewest moves: 3\b/);
  });

  test.each([
    ['import', 'use.mjs', IMPORTS],
    ['require', 'use.cjs', REQUIRES],
  ])('%s reaches every entry point', (_, file, header) => {
    fs.writeFileSync(join(app, file), header + USES + PRINT);
    expect(JSON.parse(run(app, process.execPath, file))).toEqual(ANSWERS);
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['preserve', 'bundler'],
  ])(
    'every entry point has types, and the README compiles, under module %s',
    (module, moduleResolution) => {
      // Were a type lost and read as `any`, its expected error would be missing.
      const misuses = [
        'core.minimumTime("7")',
        'formats.parseGrid(7)',
        'render.renderSvg(7)',
        'textbook.greedyMinMoves("7")',
        'simulation.nothing',
        'threads.solveAsync(7)',
      ].map((call) => `// @ts-expect-error\n${call};\n`);
      fs.writeFileSync(join(app, 'use.mts'), IMPORTS + USES + misuses.join(''));
      const fences = fencesOf(fs.readFileSync(join(CHECKOUT, 'README.md'), 'utf8'));
      const samples = fences.filter(({ language }) => language === 'js');
      for (const { line, text } of samples) fs.writeFileSync(join(app, `readme-${line}.mts`), text);
      const compilerOptions = {
        module,
        moduleResolution,
        strict: true,
        lib: ['es2022'],
        types: [],
      };
      const config = JSON.stringify({ compilerOptions, include: ['*.mts'] });
      fs.writeFileSync(join(app, 'tsconfig.json'), config);
      expect(run(app, process.execPath, TSC, '--noEmit')).toBe('');
    },
  );

  test('the pages link only to what is packed', () => {
    const installed = join(app, 'node_modules/gridmoves');
    const pages = fs.readdirSync(join(installed, 'docs')).map((name) => `docs/${name}`);
    for (const page of ['README.md', ...pages.filter((name) => name.endsWith('.md'))])
      expect(brokenLinks(join(installed, page)), page).toEqual([]);
  });

  test('the schemas can be imported', () => {
    const schemas = fs.readdirSync(join(CHECKOUT, 'schema'));
    expect(schemas).not.toEqual([]);
    const require = createRequire(join(app, 'package.json'));
    for (const name of schemas)
      expect(require(`gridmoves/schema/${name}`)).toHaveProperty('$schema');
  });

  test('the playground is served with all that its page names', async () => {
    const { address, stop } = await startPlayground([], command);
    onTestFinished(stop);
    const page = await (await fetch(address)).text();
    const links = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
    expect(links.some((link) => link.endsWith('.js'))).toBe(true);
    for (const link of links) {
      const url = new URL(link, address);
      expect(url.origin).toBe(new URL(address).origin);
      expect((await fetch(url)).status, link).toBe(200);
    }
  });

  test("the playground's licences take in what only its workers bundle", () => {
    const file = join(app, 'node_modules/gridmoves/dist/playground/licenses.md');
    const sections = fs.readFileSync(file, 'utf8').split(/^## (?=\S+ - \d)/m);
    for (const name of ['preact', 'yaml', 'papaparse', 'sucrase', 'fflate', '@rgrove/parse-xml'])
      expect(sections.find((text) => text.startsWith(`${name} - `))).toMatch(/copyright/i);
  });

  if (publishIn === tarballIn) describeInBrowser(() => app);

  if (IS_THOROUGH)
    describePlayground('the playground', (visit) => {
      test('opens the problem named, solves an edit and draws it', async () => {
        const { address, stop } = await startPlayground(['S..\n.#.\n..G'], command);
        onTestFinished(stop);
        const { drag, expectAnswer, save } = await visit({ address });
        await expectAnswer(4);
        await drag([0, 0], [2, 0]);
        await expectAnswer(2);
        expect(await save('plan.svg')).toMatch(/^<svg/);
      });
    });
});
