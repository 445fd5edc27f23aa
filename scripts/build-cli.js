/**
 * Replaces the compiler's dist/cli/ with a bundle, so that a small puzzle takes little longer than
 * starting Node. It is CommonJS, which Node loads faster, in chunks that load on demand.
 */
import { chmodSync, writeFileSync } from 'node:fs';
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

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  plugins: [lazySpawn],
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    emptyOutDir: true,
    target: 'node20',
    minify: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      output: { format: 'cjs', entryFileNames: 'main.js', chunkFileNames: '[name].js' },
    },
  },
});
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
chmodSync('dist/cli/main.js', 0o755);
