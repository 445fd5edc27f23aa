/**
 * Replaces the compiler's dist/cli/ with a bundle, so that a small puzzle takes little longer than
 * starting Node. It is CommonJS, which Node loads faster, in chunks that load on demand.
 */
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const LAZY_SPAWN = '\0lazy-spawn';

/**
 * Commander loads child_process, and with it Node's networking, for subcommands that are separate
 * programs. None of ours is, so the load is put off until a call.
 * @type {import('vite').Plugin}
 */
const lazySpawn = {
  name: 'lazy-spawn',
  enforce: 'pre',
  resolveId: (id, importer) =>
    id === 'node:child_process' && importer?.includes('/commander/lib/') ? LAZY_SPAWN : null,
  load: (id) =>
    id === LAZY_SPAWN
      ? "exports.spawn = (...args) => require('node:child_process').spawn(...args);"
      : null,
};

/**
 * An `import()` of one of the library's entry points would tie all that it exports into one chunk,
 * for every command. So that import gets a copy of the entry point to itself.
 * @type {import('vite').Plugin}
 */
const ownEntryPoints = {
  name: 'own-entry-points',
  enforce: 'pre',
  async resolveId(id, importer, { kind }) {
    if (kind !== 'dynamic-import' || !id.endsWith('/index.js')) return null;
    return `${(await this.resolve(id, importer))?.id}?on-demand`;
  },
};

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  plugins: [lazySpawn, ownEntryPoints],
  ssr: { noExternal: true },
  // Its build for Node differs only by loading worker threads, which we do not use.
  resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    emptyOutDir: true,
    target: 'node20',
    minify: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      output: {
        format: 'cjs',
        entryFileNames: 'command.js',
        chunkFileNames: '[name].js',
        dynamicImportInCjs: false,
      },
    },
  },
});
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
copyFileSync('src/cli/launcher.cjs', 'dist/cli/main.js');
chmodSync('dist/cli/main.js', 0o755);

// V8 compiles a function when it is first called, so the bytecode is saved after typical runs.
// Each run starts from what the ones before it saved.
const RUN_AND_SAVE = `
  const { BYTECODE, chunks, run } = require('./dist/cli/main.js');
  fs.mkdirSync(BYTECODE, { recursive: true });
  process.on('exit', () => {
    for (const [name, { source, script }] of chunks) {
      const saved = Buffer.concat([source, script.createCachedData()]);
      fs.writeFileSync(path.join(BYTECODE, name + '.bin'), saved);
    }
  });
  run();`;
for (const args of [
  ['min-time', '[[0,1,4],[3,9,6]]'],
  ['min-time', '0,1,4\n3,9,6', '--json'],
  ['min-time', '0,1,4\n3,9,6', '--quiet'],
  ['peaceful', 'rooks = [[0,0],[0,1]]'],
  ['path', 'S#.\n..G'],
]) {
  execFileSync(process.execPath, ['--eval', RUN_AND_SAVE, ...args]);
}
