import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^gridmoves$/, replacement: `${source}/index.ts` },
      { find: /^gridmoves\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    // The default leaves one core idle, which on a machine with two is half of it.
    maxWorkers: '100%',
    // The source holds no state, so it need not be loaded again for each file.
    isolate: false,
    // Only a guard against hangs. Speed is judged by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
