/** Builds the playground into dist/playground. Its addresses are relative, so any folder serves. */
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

await build({
  configFile: false,
  logLevel: 'warn',
  root: inProject('playground'),
  base: './',
  resolve: {
    alias: [
      { find: /^gridmoves$/, replacement: inProject('src/index.ts') },
      { find: /^gridmoves\/(\w+)$/, replacement: inProject('src/$1/index.ts') },
    ],
  },
  worker: { format: 'es' },
  build: {
    outDir: inProject('dist/playground'),
    emptyOutDir: true,
    // The page's content security policy allows its own files, and no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'licenses.md' },
  },
});
