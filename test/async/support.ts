import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { environment } from '../support/cli.js';
import { matrixOf, seeded } from '../support/random.js';

// A worker runs built files, and a `Grid` is kept only by the copy of the package that made it.
export * from '../../dist/async/index.js';
export * from '../../dist/index.js';

export const at = (x, y) => ({ x, y });

/** With the default figures, far too crowded to be proved the best. */
export function crowdedFleet(count = 120, side = 20, seed = 1) {
  const random = seeded(seed);
  const cells = matrixOf(side, side, at).flat();
  const [starts, goals] = [random.shuffled(cells), random.shuffled(cells)];
  const movers = starts.slice(0, count).map((start, i) => ({ start, goal: goals[i] }));
  return { kind: 'fleet', grid: { width: side, height: side }, movers };
}

/** Each of its three doors opens for one tick in ten thousand, and all must be passed in a row. */
export const ENDLESS_ROUTE = {
  kind: 'route',
  grid: {
    width: 5,
    height: 1,
    closures: [9973, 9967, 9949].map((every, i) => ({
      ...at(i + 1, 0),
      from: 1,
      until: every,
      every,
    })),
  },
  start: at(0, 0),
  goal: at(4, 0),
};

export const NO_LIMIT = { maxStates: Infinity };

/** What a program prints, with `solveAsync` in scope. It must end by itself. */
export async function outputOf(program: string) {
  const source = `import { solveAsync } from 'gridmoves/async';${program}`;
  const args = ['--input-type=module', '-e', source];
  const options = { env: environment(), timeout: 120_000 };
  return (await promisify(execFile)(process.execPath, args, options)).stdout.trim();
}
