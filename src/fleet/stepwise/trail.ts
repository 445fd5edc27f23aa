/** Turns where all movers were, tick by tick, into a path for each. */
import type { Budget } from '../../search/budget.js';
import type { TimedPath } from '../../timed/path.js';
import { WORK } from '../tuning.js';
import type { Floor } from './floor.js';

/** A plan of more steps than this is held in typed arrays, which take half the room. */
const MOST_PLAIN_STEPS = 2 ** 23;
const LOOKS_A_SLICE = 1 << 16;

export interface Trail {
  /** Each mover's spot, for one tick after another. */
  readonly configurations: readonly Int32Array[];
  readonly lastTick: number;
}

export function standingOn(cells: Int32Array): TimedPath[] {
  return Array.from(cells, (cell) => ({ cells: [cell], ticks: [0] }));
}

/** The paths `begun` end where the trail begins. One that does not move again stays the same object. */
export function* extended(
  begun: readonly TimedPath[],
  trail: Trail,
  floor: Floor,
  budget: Budget,
): Generator<void, TimedPath[], void> {
  const { length } = trail.configurations;
  const isLarge = begun.length * trail.lastTick > MOST_PLAIN_STEPS && trail.lastTick < 2 ** 31;
  const paths: TimedPath[] = [];
  const added = { cells: new Int32Array(length), ticks: new Float64Array(length) };
  for (let looks = 0; paths.length < begun.length;) {
    const { cells, ticks } = begun[paths.length];
    const count = readSteps(trail, paths.length, floor, added);
    const join = isLarge ? joinTyped : joinPlain;
    if (count === 0) paths.push(begun[paths.length]);
    else
      paths.push({
        cells: join(cells, added.cells, count),
        ticks: join(ticks, added.ticks, count),
      });
    looks += length + cells.length;
    if (looks < LOOKS_A_SLICE && paths.length < begun.length) continue;
    budget.take(Math.ceil(looks * WORK.trailLook));
    looks = 0;
    yield;
  }
  return paths;
}

function readSteps(
  { configurations, lastTick }: Trail,
  mover: number,
  floor: Floor,
  { cells, ticks }: { cells: Int32Array; ticks: Float64Array },
): number {
  const firstTick = lastTick + 1 - configurations.length;
  let count = 0;
  for (let i = 1, spot = configurations[0][mover]; i < configurations.length; i++) {
    if (configurations[i][mover] === spot) continue;
    spot = configurations[i][mover];
    cells[count] = floor.cells[spot];
    ticks[count++] = firstTick + i;
  }
  return count;
}

function joinPlain(
  head: ArrayLike<number>,
  tail: Int32Array | Float64Array,
  count: number,
): number[] {
  const all = Array.from(head);
  for (let i = 0; i < count; i++) all.push(tail[i]);
  return all;
}

function joinTyped(
  head: ArrayLike<number>,
  tail: Int32Array | Float64Array,
  count: number,
): Int32Array {
  const all = new Int32Array(head.length + count);
  all.set(head);
  all.set(tail.subarray(0, count), head.length);
  return all;
}
