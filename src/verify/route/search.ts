/**
 * Whether any route arrives by a given tick, or at all: a wavefront, watched for repeats.
 *
 * Between one-off changes the rules repeat with one period, and the wavefront is compared with
 * itself whole periods earlier. If it is the same, the search can jump to the next one-off change.
 * If none is left and the wavefront holds nothing new, no route will ever arrive: the earliest one
 * could have been taken that many periods sooner.
 */
import type { Optimal } from '../findings.js';
import { type Floor, marksOf } from '../floor.js';
import { freeFromOf, nextOneOff, periodOf, type Window } from '../time/windows.js';
import { type Departure, Wavefront } from '../time/wavefront.js';
import { TurningFloor } from '../turning-floor.js';
import type { Course } from './course.js';

/** How many times a search may look at a cell or a rule. */
const SEARCH_BUDGET = 2 ** 25;

type EndTest = (cell: number, tick: number) => boolean;

/** What has been seen since the last one-off change. */
interface Epoch {
  /** The tick of the next one. */
  readonly end: number;
  /** For each cell, the most that any snapshot has held. */
  readonly ever: Float64Array;
  /** An earlier snapshot, renewed ever more rarely so that a repeat of any length is met (Brent). */
  earlier: { tick: number; snapshot: Float64Array };
  snapshots: number;
}

class RouteSearch {
  readonly front: Wavefront;
  readonly #floor: Floor;
  readonly #windows: readonly Window[];
  readonly #deadline: number;
  readonly #period: number;
  readonly #isEnd: (cell: number) => boolean;
  #hasArrived: boolean;
  #epoch?: Epoch;
  #workAtSnapshot = 0;

  /** `isEnd` says whether a route may end on a cell at a tick. */
  constructor(
    floor: Floor,
    windows: readonly Window[],
    departure: Departure,
    isEnd: EndTest,
    deadline = Infinity,
  ) {
    this.#floor = floor;
    this.#windows = windows.filter(({ opens }) => opens <= deadline);
    this.#deadline = deadline;
    this.#period = periodOf(this.#windows, 2);
    const front = (this.front = new Wavefront(floor, this.#windows, departure));
    this.#isEnd = (cell) => isEnd(cell, front.tick) && front.ticksOn(cell) > 0;
    this.#hasArrived = departure.startTime <= deadline && [...departure.starts].some(this.#isEnd);
  }

  /** Settles the claim that no route arrives, unless the work in all comes to `allowance` first. */
  run(allowance: number): Optimal {
    const { front } = this;
    const period = this.#period;
    // A snapshot passes over all cells, so it waits until the search has done as much.
    const workBetween = this.#floor.walls.length / 4 + this.#windows.length;
    while (!this.#hasArrived) {
      const { tick, nextTick, work } = front;
      if (nextTick > this.#deadline || nextTick === Infinity) return 'proved';
      if (work > allowance || nextTick > Number.MAX_SAFE_INTEGER) return 'unchecked';
      const periodEnd = tick + ((period - (tick % period)) % period);
      if (work > this.#workAtSnapshot + workBetween && periodEnd < nextTick) {
        front.tick = periodEnd;
        this.#workAtSnapshot = work;
        if (this.#isExhausted()) return 'proved';
      } else {
        this.#hasArrived = front.advance().some(this.#isEnd);
      }
    }
    return 'refuted';
  }

  /** Takes a snapshot, and skips ahead if it can. True if nothing new can happen any more. */
  #isExhausted(): boolean {
    const { tick } = this.front;
    const snapshot = this.#snapshot();
    const epoch = this.#epoch;
    if (!epoch || tick >= epoch.end) {
      const end = nextOneOff(this.#floor, this.#windows, tick);
      this.#epoch = { end, ever: snapshot.slice(), earlier: { tick, snapshot }, snapshots: 1 };
      return false;
    }
    const { end, ever, earlier } = epoch;
    let [isNew, isSame] = [false, true];
    for (let cell = 0; cell < snapshot.length; cell++) {
      isNew ||= snapshot[cell] > ever[cell];
      isSame &&= snapshot[cell] === earlier.snapshot[cell];
      ever[cell] = Math.max(ever[cell], snapshot[cell]);
    }
    if (!isNew && (end === Infinity || end > this.#deadline)) return true;
    const room = end - 1 - tick;
    const stride = tick - earlier.tick;
    if (isSame && room >= stride) this.front.skip(room - (room % stride));
    if (Number.isInteger(Math.log2(++epoch.snapshots))) epoch.earlier = { tick, snapshot };
    return false;
  }

  /** How long the mover can have stood on each cell, up to what its slowest way out needs. */
  #snapshot(): Float64Array {
    const floor = this.#floor;
    const hasSlowWays = floor.terrain.costs ?? floor.terrain.links ?? floor instanceof TurningFloor;
    const snapshot = new Float64Array(floor.walls.length);
    for (let cell = 0; cell < snapshot.length; cell++) {
      const ticks = this.front.ticksOn(cell);
      let slowest = 1;
      if (ticks > 1 && hasSlowWays)
        floor.forEachStep(
          cell,
          (to, _, __, link) => (slowest = Math.max(slowest, floor.costOf(to, link))),
        );
      snapshot[cell] = Math.min(ticks, slowest);
    }
    return snapshot;
  }
}

function endTestOf({ goals, stay, floor }: Course, windows: readonly Window[]): EndTest {
  const isGoal = marksOf(goals, floor);
  const freeFrom = freeFromOf(stay ? windows.filter(({ to }) => isGoal[to]) : []);
  return (cell, tick) => isGoal[cell] === 1 && tick >= freeFrom(cell);
}

function departureOf({ start, startTime, wait }: Course): Departure {
  return { starts: [start], startTime, wait };
}

/** Settles the claim that no route arrives sooner than a legal one does. */
export function searchForEarlier(course: Course, arrival: number): Optimal {
  const windows = course.windows();
  const isEnd = endTestOf(course, windows);
  const search = new RouteSearch(course.floor, windows, departureOf(course), isEnd, arrival - 1);
  return search.run(SEARCH_BUDGET);
}

/**
 * Settles the claim that no route arrives at all. The start must be free.
 *
 * Patrols of many periods repeat together only after ages. But a goal that cannot be reached under
 * some of the rules cannot be reached under all. So now and then the search is also taken on with
 * only those that keep time with the rules nearest to where the mover is held up.
 */
export function searchForAnyRoute(course: Course): Optimal {
  const { floor } = course;
  const windows = course.windows();
  const isEnd = endTestOf(course, windows);
  const whole = new RouteSearch(floor, windows, departureOf(course), isEnd);
  const cells = floor.walls.length;
  for (let allowance = 4 * cells + 1024; ; allowance *= 4) {
    const optimal = whole.run(Math.min(allowance, SEARCH_BUDGET));
    if (optimal !== 'unchecked') return optimal;
    const { departure, reached } = whole.front;
    let left = Math.min(allowance, SEARCH_BUDGET / 2);
    for (const period of periodsOutwards(course, windows, reached)) {
      const kept = windows.filter(({ every }) => every === 0 || period % every === 0);
      if (kept.length === windows.length || left <= 0) break;
      const relaxed = new RouteSearch(floor, kept, departure, isEnd);
      if (relaxed.run(left) === 'proved') return 'proved';
      left -= relaxed.front.work + cells / 4;
    }
    if (allowance >= SEARCH_BUDGET) return 'unchecked';
  }
}

/** The periods of ever more of the rules, taken by their distance from the last cells reached. */
function periodsOutwards(
  { goals, floor }: Course,
  windows: readonly Window[],
  reached: Uint8Array,
): Set<number> {
  const border: number[] = [];
  const findBorder = (cell: number): void =>
    floor.forEachStepInto(cell, (to, from) => reached[from] && border.push(to));
  floor.flood(goals, reached.slice(), findBorder, 'backwards');
  const distance = new Float64Array(reached.length).fill(Infinity);
  const unreached = reached.map((isReached) => 1 - isReached);
  floor.flood(border, unreached, (cell, steps) => (distance[cell] = steps), 'backwards');
  const near = windows.filter(({ to, every }) => every > 0 && distance[to] < Infinity);
  let period = 1;
  const periods = near
    .sort((a, b) => distance[a.to] - distance[b.to])
    .map((window) => (period = periodOf([window], period)));
  return new Set([1, ...periods].filter(Number.isFinite));
}
