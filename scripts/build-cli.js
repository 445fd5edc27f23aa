/**
 * Replaces the compiler's dist/cli/ with a bundle. Node loads each ES module separately, which for
 * a small puzzle would take several times as long as starting Node itself.
 */
import { chmodSync } from 'node:fs';
import { build } from 'vite';

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    emptyOutDir: true,
    target: 'node20',
    rolldownOptions: { output: { chunkFileNames: '[name].js' } },
  },
});
chmodSync('dist/cli/main.js', 0o755);
