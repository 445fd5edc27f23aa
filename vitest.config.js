import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const source = fileURLToPath(new URL('src', import.meta.url));

/** These install, compile or drive a browser. Their files are short, so they would be left to last. */
const LONGEST = /test\/(playground\/(page|firefox)|package\/|docs\/|judge\/|render\/browser)/;

/** With the longest begun first, no core is idle at the end. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rankOf = ({ moduleId }) => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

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
    sequence: { sequencer: LongestFirst },
    // What is built needs no transforming.
    server: { deps: { external: [/\/dist\/(async\/)?index\.js$/] } },
    // The source holds no state but idle workers, so it need not be loaded again for each file.
    isolate: false,
    // Only a guard against hangs. Speed is judged by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
