/** `gridmoves/async` in Chromium, from an installed package, in each way that a page may load it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { build, createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { crowdedFleet } from '../async/support.js';
import { describeWithBrowser } from '../support/browser.js';
import { IS_THOROUGH } from '../support/random.js';

const PROGRAM = `
import { createGrid, GridmovesError, solve, verify } from 'gridmoves';
import { solveAsync } from 'gridmoves/async';

async function run() {
  const grid = createGrid({ walls: ['....', '.#..'] });
  const path = { kind: 'path', grid, start: { x: 0, y: 1 }, goal: { x: 3, y: 1 } };
  const { cost } = await solveAsync(path);
  const fleet = ${JSON.stringify(crowdedFleet(60, 12))};
  const from = solve({ ...fleet, movers: [] });
  const error = await solveAsync(fleet, { from }).catch((caught) => caught);

  const [controller, costs] = [new AbortController(), []];
  const onPlan = ({ sumOfCosts }) => costs.push(sumOfCosts) === 2 && controller.abort();
  const options = { maxStates: Infinity, threads: 2, signal: controller.signal, onPlan };
  const best = await solveAsync(fleet, options);
  const isBest = best.sumOfCosts === costs[1] && verify(fleet, best).valid;
  return [cost, error instanceof GridmovesError, isBest, (await solveAsync(path)).cost, crossOriginIsolated];
}
run().catch(String).then((answers) => (globalThis.answers = answers));
`;
const ANSWERS = [5, true, true, 5, false];

async function serve(folder: string) {
  const setHeaders = (response) => response.setHeader('Access-Control-Allow-Origin', '*');
  const server = createHttpServer(sirv(folder, { dev: true, setHeaders }));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** `app` gives the folder in which the package is installed. */
export function describeInBrowser(app: () => string) {
  describeWithBrowser('solveAsync in a page', (browser) => {
    function pageIn(name: string, packageAddress?: string) {
      const root = join(app(), name);
      const imports = {
        gridmoves: `${packageAddress}/dist/index.js`,
        'gridmoves/async': `${packageAddress}/dist/async/index.js`,
      };
      const map = packageAddress
        ? `<script type="importmap">${JSON.stringify({ imports })}</script>`
        : '';
      mkdirSync(root, { recursive: true });
      writeFileSync(join(root, 'main.js'), PROGRAM);
      writeFileSync(
        join(root, 'index.html'),
        `${map}<script type="module" src="./main.js"></script>`,
      );
      return { root, configFile: false, logLevel: 'error' } as const;
    }

    async function answersAt(address: string, missing?: string) {
      const page = await browser().newPage();
      onTestFinished(() => page.close());
      if (missing) await page.context().route(missing, (route) => route.fulfill({ status: 404 }));
      await page.goto(address, { timeout: 0 });
      return (await page.waitForFunction('globalThis.answers', null, { timeout: 0 })).jsonValue();
    }

    test('with no bundler', async () => {
      pageIn('plain', '/node_modules/gridmoves');
      expect(await answersAt(`${await serve(app())}plain/`)).toEqual(ANSWERS);
    });

    test.runIf(IS_THOROUGH)('from another origin, as from a CDN', async () => {
      const { root } = pageIn('far', `${await serve(app())}node_modules/gridmoves`);
      expect(await answersAt(await serve(root))).toEqual(ANSWERS);
    });

    test("under Vite's development server", async () => {
      const server = await createServer({ ...pageIn('.'), server: { host: '127.0.0.1', port: 0 } });
      onTestFinished(() => server.close());
      await server.listen();
      expect(await answersAt(server.resolvedUrls.local[0])).toEqual(ANSWERS);
    });

    test('built by Vite, where it rejects if the worker cannot be loaded', async () => {
      const config = pageIn('built');
      await build(config);
      const address = await serve(join(config.root, 'dist'));
      expect(await answersAt(address)).toEqual(ANSWERS);
      expect(await answersAt(address, '**/worker-*.js')).toMatch(/could not be loaded/);
    });
  });
}
