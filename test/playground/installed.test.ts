import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startPlayground } from '../support/chromium.js';
import { folderWith } from '../support/cli.js';
import { describePlayground } from './visit.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** Inside `npm test` these name the checkout, and a nested npm would follow them there. */
const NPM_PLACES = /^(npm_config_(local_)?prefix|npm_(package|lifecycle)_.*|INIT_CWD)$/i;

function npm(cwd: string, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !NPM_PLACES.test(name)),
  );
  return execFileSync('npm', args, { cwd, env, encoding: 'utf8' }).trim();
}

/** Packs a copy that has no scripts, since `prepare` would build dist/ again under other tests. */
function installTarball() {
  const manifest = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  const source = folderWith({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  cpSync(join(CHECKOUT, 'dist'), join(source, 'dist'), { recursive: true });
  const tarball = join(source, npm(source, 'pack', '--silent'));
  const app = folderWith({ 'package.json': '{ "private": true }' });
  npm(app, 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball);
  return join(app, 'node_modules/gridmoves', manifest.bin.gridmoves);
}

describePlayground('the playground from the installed tarball', (visit) => {
  test('opens the problem named, solves an edit and draws it', async () => {
    const { address, stop } = await startPlayground(['S..\n.#.\n..G'], installTarball());
    onTestFinished(stop);
    const { drag, expectAnswer, save } = await visit({ address });
    await expectAnswer(4);
    await drag([0, 0], [2, 0]);
    await expectAnswer(2);
    expect(await save('plan.svg')).toMatch(/^<svg/);
  });
});
