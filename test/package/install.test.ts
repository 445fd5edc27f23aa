/** The package as a user gets it. Both ways in start from a copy, so dist/ here is left alone. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { environment } from '../support/cli.js';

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
];
`;
const ANSWERS = [2, 'proved', true, 3];

const ENTRY_POINTS = Object.entries({
  core: 'gridmoves',
  formats: 'gridmoves/formats',
  render: 'gridmoves/render',
  textbook: 'gridmoves/textbook',
});
const IMPORTS = ENTRY_POINTS.map(([name, from]) => `import * as ${name} from '${from}';`).join('');
const REQUIRES = ENTRY_POINTS.map(([name, from]) => `const ${name} = require('${from}');`).join('');

/** Inside `npm test` these name the checkout, and a nested npm would follow them there. */
const NPM_PLACES = /^(npm_config_(local_)?prefix|npm_(package|lifecycle)_.*|INIT_CWD)$/i;
const env = Object.fromEntries(
  Object.entries(environment()).filter(([name]) => !NPM_PLACES.test(name) && !/^GIT_/.test(name)),
);

function run(cwd: string, command: string, ...args: string[]) {
  const options = { cwd, env, encoding: 'utf8', timeout: INSTALL_MILLISECONDS } as const;
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')}: ${error ?? stdout + stderr}`);
  return stdout.trim();
}

function copyCheckout(to: string, leftOut: string[]) {
  const filter = (path: string) => !leftOut.includes(relative(CHECKOUT, path));
  fs.cpSync(CHECKOUT, to, { recursive: true, filter });
}

function tarballIn(folder: string) {
  copyCheckout(folder, ['.git', 'node_modules']);
  // npm 10 builds again even with --ignore-scripts, and then needs the tools.
  fs.symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, run(folder, 'npm', 'pack', '--ignore-scripts', '--silent'));
}

function repositoryIn(folder: string) {
  copyCheckout(folder, ['.git', 'node_modules', 'dist']);
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Copy');
  return `git+${pathToFileURL(folder)}`;
}

describe.each([
  ['a tarball', tarballIn],
  ['a git URL', repositoryIn],
])('installed from %s', (_, publishIn) => {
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
    expect(run(app, command, '--version')).toBe(version);
    expect(run(app, command, 'min-time', '0;1\n1;2', '--quiet')).toBe('2');
    expect(run(app, command, 'peaceful', '[[0,0],[0,1],[0,2]]')).toMatch(/^Fewest moves: 3\b/);
  });

  test.each([
    ['import', 'use.mjs', IMPORTS],
    ['require', 'use.cjs', REQUIRES],
  ])('%s reaches every entry point', (_, file, header) => {
    fs.writeFileSync(join(app, file), `${header}${USES}console.log(JSON.stringify(answers));`);
    expect(JSON.parse(run(app, process.execPath, file))).toEqual(ANSWERS);
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['preserve', 'bundler'],
  ])('every entry point has types under module %s', (module, moduleResolution) => {
    // Were a type lost and read as `any`, its expected error would be missing.
    const misuses = [
      'core.minimumTime("7")',
      'formats.parseGrid(7)',
      'render.renderSvg(7)',
      'textbook.greedyMinMoves("7")',
    ].map((call) => `// @ts-expect-error\n${call};\n`);
    fs.writeFileSync(join(app, 'use.mts'), IMPORTS + USES + misuses.join(''));
    const compilerOptions = { module, moduleResolution, strict: true, lib: ['es2022'], types: [] };
    const config = JSON.stringify({ compilerOptions, files: ['use.mts'] });
    fs.writeFileSync(join(app, 'tsconfig.json'), config);
    expect(run(app, process.execPath, TSC, '--noEmit')).toBe('');
  });

  test('the schemas can be imported', () => {
    const schemas = fs.readdirSync(join(CHECKOUT, 'schema'));
    expect(schemas).not.toEqual([]);
    const require = createRequire(join(app, 'package.json'));
    for (const name of schemas)
      expect(require(`gridmoves/schema/${name}`)).toHaveProperty('$schema');
  });

  test('the playground is served with all that its page names', async () => {
    const server = spawn(command, ['play', '--port', '0', '--no-open'], { cwd: app, env });
    onTestFinished(() => void server.kill());
    const [line] = await once(createInterface(server.stdout), 'line');
    const address = /http:\/\/\S+/.exec(line)![0];

    const page = await (await fetch(address)).text();
    const links = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
    expect(links.some((link) => link.endsWith('.js'))).toBe(true);
    for (const link of links) {
      const url = new URL(link, address);
      expect(url.origin).toBe(new URL(address).origin);
      expect((await fetch(url)).status, link).toBe(200);
    }
  });
});
