/** Turns moves made one at a time into a plan where each is made as early as it can be. */
import type { Budget } from '../../search/budget.js';
import type { TimedPath } from '../../timed/path.js';
import { NONE } from '../stepwise/floor.js';

const SLICE = 8192;

/**
 * Appends the moves of `log` to the plan `begun`. Each cell keeps the order of its visitors, which
 * keeps the plan legal. A step there and back that made room for nobody is left out.
 */
export function* schedule(
  begun: readonly TimedPath[],
  log: readonly number[],
  cellCount: number,
  budget: Budget,
): Generator<void, TimedPath[], void> {
  const paths = begun.map(({ cells, ticks }) => ({
    cells: Array.from(cells),
    ticks: Array.from(ticks),
  }));
  const outset = paths.reduce((last, { ticks }) => Math.max(last, ticks[ticks.length - 1]), 0);
  const standing = new Int32Array(cellCount);
  paths.forEach(({ cells }, mover) => (standing[cells[cells.length - 1]] = mover));
  /** By cell: who left it last, and when. */
  const leavers = new Int32Array(cellCount).fill(NONE);
  const leftAt = new Float64Array(cellCount).fill(outset + 1);

  for (let i = 0; i < log.length; i += 2) {
    const [from, to] = [log[i], log[i + 1]];
    const mover = (standing[to] = standing[from]);
    const { cells, ticks } = paths[mover];
    if (leavers[to] === mover && cells[cells.length - 2] === to) {
      cells.pop();
      ticks.pop();
      leavers[to] = NONE;
    } else {
      cells.push(to);
      leftAt[from] = Math.max(ticks[ticks.length - 1] + 1, leftAt[to]);
      ticks.push(leftAt[from]);
      leavers[from] = mover;
    }
    if (i % SLICE !== 0) continue;
    budget.take(SLICE >> 1);
    yield;
  }
  return paths;
}
