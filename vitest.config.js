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

const NAMED_IMPORT = /^import \{([^}]*)\} from ("(?:\.|gridmoves)[^"]*");/gm;

/**
 * Vitest turns each use of an imported name into a call of a getter, which makes a search take two or
 * three times as long. Reading each name once is the same here: no import is circular or reassigned.
 * @type {import('vite').Plugin}
 */
const importsReadOnce = {
  name: 'imports-read-once',
  transform(code, id) {
    if (!/\.tsx?$/.test(id)) return undefined;
    const rewritten = code.replace(NAMED_IMPORT, (_, names, from, at) => {
      const bindings = names.replaceAll(' as ', ': ');
      return `import * as $${at} from ${from}; const {${bindings}} = $${at};`;
    });
    // Every line keeps its number.
    return { code: rewritten, map: null };
  },
};

export default defineConfig({
  plugins: [importsReadOnce],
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
    // Seeded loops make much short-lived garbage, which a larger young heap collects less often.
    execArgv: ['--max-semi-space-size=64'],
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
