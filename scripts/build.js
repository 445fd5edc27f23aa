/** Builds dist/. Name `command` or `page` to build that part alone, which takes about a second. */
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { gatherPackages, licensesOf } from './licenses.js';

const QUIET = { bundlerTimings: false };

function library() {
  rmSync('dist', { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  // Checking is the job of `npm run typecheck`. `npm pack` needs standard output for itself.
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--noCheck'], {
    stdio: ['ignore', 2, 2],
  });
  // The judge is part of the command and the page, and runs only when bundled.
  rmSync('dist/judge', { recursive: true });
}

/** One file, so that a worker starts at once, and a browser fetches it in one request. */
async function worker() {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      ssr: true,
      outDir: 'dist/async',
      emptyOutDir: false,
      target: 'es2022',
      minify: true,
      rolldownOptions: { checks: QUIET, input: 'src/async/worker.ts' },
    },
  });
}

/** A CommonJS bundle, with its libraries inside, starts much sooner than a hundred modules do. */
async function command() {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: 'dist/cli',
      target: 'node20',
      minify: true,
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        checks: QUIET,
        input: ['src/cli/main.ts', 'src/cli/judge/caller.ts', 'src/async/worker.ts'],
        output: {
          format: 'cjs',
          entryFileNames: '[name].js',
          chunkFileNames: '[name].js',
        },
      },
    },
  });
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  chmodSync('dist/cli/main.js', 0o755);
}

/** The playground's addresses are relative, so any folder serves. */
async function page() {
  /** @type {Set<string>} */
  const packages = new Set();
  await build({
    configFile: false,
    logLevel: 'warn',
    root: 'playground',
    base: './',
    resolve: {
      alias: [
        { find: /^gridmoves$/, replacement: resolve('src/index.ts') },
        { find: /^gridmoves\/(\w+)$/, replacement: resolve('src/$1/index.ts') },
      ],
    },
    plugins: [gatherPackages(packages)],
    worker: {
      format: 'es',
      plugins: () => [gatherPackages(packages)],
      rolldownOptions: { checks: QUIET },
    },
    build: {
      outDir: resolve('dist/playground'),
      emptyOutDir: true,
      // The page's content security policy allows its own files, and no data: addresses.
      assetsInlineLimit: 0,
      modulePreload: false,
      rolldownOptions: { checks: QUIET },
    },
  });
  writeFileSync('dist/playground/licenses.md', licensesOf(packages));
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const [part = 'all'] = process.argv.slice(2);
const steps = { all: [library, worker, command, page], command: [command], page: [page] }[part];
if (!steps) throw new Error(`There is no part "${part}"; name command or page, or nothing for all`);
for (const step of steps) await step();
