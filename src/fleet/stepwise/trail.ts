/** Turns where all movers were, tick by tick, into a path for each. */
import type { Budget } from '../../search/budget.js';
import type { TimedPath } from '../../timed/path.js';
import { WORK } from '../tuning.js';
import type { Floor } from './floor.js';

/** A plan of more steps than this is held in typed arrays, which take half the room and are never moved. */
const MOST_PLAIN_STEPS = 2 ** 15;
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
  { configurations, lastTick }: Trail,
  floor: Floor,
  budget: Budget,
): Generator<void, TimedPath[], void> {
  const { length } = configurations;
  const isLarge = begun.length * lastTick > MOST_PLAIN_STEPS && lastTick < 2 ** 31;
  const join = isLarge ? joinTyped : joinPlain;
  const firstTick = lastTick + 1 - length;
  const paths: TimedPath[] = [];
  const [cells, times] = [new Int32Array(length), new Int32Array(length)];
  for (let looks = 0; paths.length < begun.length;) {
    const path = begun[paths.length];
    const count = readSteps(configurations, paths.length, floor.cells, cells, times);
    if (count === 0) paths.push(path);
    else
      paths.push({
        cells: join(path.cells, cells, count, 0),
        ticks: join(path.ticks, times, count, firstTick),
      });
    looks += length + path.cells.length;
    if (looks < LOOKS_A_SLICE && paths.length < begun.length) continue;
    budget.take(Math.ceil(looks * WORK.trailLook));
    looks = 0;
    yield;
  }
  return paths;
}

/** Writes the cells that a mover steps to, and in which configurations, and returns how many. */
function readSteps(
  configurations: readonly Int32Array[],
  mover: number,
  cellsBySpot: Int32Array,
  cells: Int32Array,
  times: Int32Array,
): number {
  let count = 0;
  for (let i = 1, spot = configurations[0][mover]; i < configurations.length; i++) {
    const next = configurations[i][mover];
    cells[count] = next;
    times[count] = i;
    count += +(next !== spot);
    spot = next;
  }
  for (let i = 0; i < count; i++) cells[i] = cellsBySpot[cells[i]];
  return count;
}

/** `head`, and then the first `count` of `tail`, each with `added` more. */
function joinPlain(
  head: ArrayLike<number>,
  tail: Int32Array,
  count: number,
  added: number,
): number[] {
  const { length } = head;
  const all = new Array<number>(length + count);
  for (let i = 0; i < length; i++) all[i] = head[i];
  for (let i = 0; i < count; i++) all[length + i] = tail[i] + added;
  return all;
}

function joinTyped(
  head: ArrayLike<number>,
  tail: Int32Array,
  count: number,
  added: number,
): Int32Array {
  const { length } = head;
  const all = new Int32Array(length + count);
  all.set(head);
  for (let i = 0; i < count; i++) all[length + i] = tail[i] + added;
  return all;
}
