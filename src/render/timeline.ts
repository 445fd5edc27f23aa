/**
 * The ticks of a plan that are worth showing. Every step is, and so are the two ends of each wait
 * or bounce. A long stretch in which no track has such a tick is skipped in one frame, so the work
 * follows the legs and not the ticks.
 */
import { invalid } from '../model/errors.js';
import { readWhole } from '../model/read-values.js';
import type { Leg, Result, Track } from '../model/result-types.js';
import { counted, grouped } from '../model/text.js';
import { legTicks, trackEnd } from '../model/track.js';
import { type DrawnProblem, readScene, type Scene } from './scene.js';

export interface Moment {
  tick: number;
  /** For a person: the tick, and what was skipped to get there. */
  label: string;
  /** The length in ticks of the jump that led here; 0 after an ordinary tick. */
  skipped: number;
}

export interface Timeline {
  /** The number of moments, at least 1. */
  readonly length: number;
  at(index: number): Moment;
  /** The last moment that is not after `tick`; 0 before the first. */
  indexOf(tick: number): number;
}

/** Ticks shown one by one, from `tick` on, up to the moment before the next stretch. */
interface Stretch {
  readonly index: number;
  readonly tick: number;
  readonly skipped: number;
}

// Both are even, so that a bouncing mover is on the same cell before and after a skip.
const LEAD_IN = 2;
const LEAD_OUT = 4;
const LONGEST_SHOWN_LULL = 12;
export const LONGEST_SHOWN_PAUSE = LEAD_IN + LONGEST_SHOWN_LULL + LEAD_OUT;
const MOST_SLOW_STEPS_PER_LEG = 256;
const LONGEST_PREVIEW = 48;

const LULL_NAMES: Readonly<Record<Leg['kind'], string>> = {
  wait: 'waiting',
  bounce: 'bouncing',
  move: 'slow going',
};

/** The moments that playback shows, for a player of your own. O(legs log legs). */
export function createTimeline(problem: DrawnProblem, result?: Result): Timeline {
  return timelineOf(readScene(problem, result));
}

export function timelineOf(scene: Scene): Timeline {
  const { stretches, length } = stretchesOf(scene);
  const lulls = nameLulls(stretches, scene.tracks);
  const unit = scene.kind === 'path' ? 'step' : 'tick';
  return {
    length,
    at(index) {
      if (readWhole(index, 'index') >= length)
        throw invalid('index', `${index} is past the last moment, which is ${length - 1}`);
      const found = lastWhere(stretches, (stretch) => stretch.index <= index);
      const offset = index - stretches[found].index;
      const tick = stretches[found].tick + offset;
      const skipped = offset === 0 ? stretches[found].skipped : 0;
      const skip = skipped > 0 ? `, after ${counted(skipped, 'tick')} of ${lulls[found]}` : '';
      return { tick, label: `${unit} ${grouped(tick)}${skip}`, skipped };
    },
    indexOf(tick) {
      readWhole(tick, 'tick');
      const found = lastWhere(stretches, (stretch) => stretch.tick <= tick);
      const index = stretches[found].index + Math.max(0, tick - stretches[found].tick);
      return Math.min(index, (stretches[found + 1]?.index ?? length) - 1);
    },
  };
}

/** At most `most` moments, evenly spread, with the last always among them. */
export function* sampleMoments(timeline: Timeline, most: number): Generator<Moment> {
  const last = timeline.length - 1;
  const stride = most === 1 ? Infinity : Math.max(1, Math.ceil(last / (most - 1)));
  if (most > 1 && last > 0) yield timeline.at(0);
  for (let index = stride; index < last; index += stride)
    yield skipOrLast(timeline, index - stride, index);
  yield timeline.at(last);
}

/** A moment after `from` and up to `to`: one that skips if there is any, so that its label is seen. */
function skipOrLast(timeline: Timeline, from: number, to: number): Moment {
  const skippedIn = (low: number, high: number): number =>
    timeline.at(high).tick - timeline.at(low).tick - (high - low);
  if (to - from === 1 || skippedIn(from, to) === 0) return timeline.at(to);
  const middle = Math.floor((from + to) / 2);
  return skippedIn(from, middle) > skippedIn(middle, to)
    ? skipOrLast(timeline, from, middle)
    : skipOrLast(timeline, middle, to);
}

function stretchesOf(scene: Scene): { stretches: Stretch[]; length: number } {
  const first = scene.startTime;
  const stretches: Stretch[] = [{ index: 0, tick: first, skipped: 0 }];
  if (scene.tracks.length === 0) return { stretches, length: previewTicks(scene) + 1 };

  const { begins, ends } = busySpans(scene.tracks);
  let [index, shownUntil] = [0, first];
  // With both lists sorted, nothing is busy between ends[i - 1] and a later begins[i].
  for (let i = 0; i < begins.length; i++) {
    const lull = begins[i] - shownUntil;
    if (lull > LONGEST_SHOWN_LULL) {
      stretches.push({ index: ++index, tick: begins[i], skipped: lull });
      shownUntil = begins[i];
    }
    index += Math.max(0, ends[i] - shownUntil);
    shownUntil = Math.max(shownUntil, ends[i]);
  }
  return { stretches, length: index + 1 };
}

function busySpans(tracks: readonly Track[]): { begins: Float64Array; ends: Float64Array } {
  const [begins, ends]: number[][] = [[], []];
  const show = (begin: number, end: number): void => {
    if (begin === ends[ends.length - 1]) ends.pop();
    else begins.push(begin);
    ends.push(end);
  };
  for (const { startTime, legs } of tracks) {
    let tick = startTime;
    show(tick, tick);
    for (const leg of legs) {
      showLeg(leg, tick, show);
      tick += legTicks(leg);
    }
  }
  return { begins: Float64Array.from(begins).sort(), ends: Float64Array.from(ends).sort() };
}

function showLeg(leg: Leg, tick: number, show: (begin: number, end: number) => void): void {
  const end = tick + legTicks(leg);
  if (leg.kind !== 'move') {
    show(tick, Math.min(end, tick + LEAD_IN));
    show(Math.max(tick, end - LEAD_OUT), end);
    return;
  }
  const pace = leg.ticksPerStep ?? 1;
  if (pace - 1 <= LONGEST_SHOWN_LULL) return show(tick, end);
  const stride = Math.ceil(leg.steps / MOST_SLOW_STEPS_PER_LEG);
  for (let step = leg.steps; step > 0; step -= stride)
    show(tick + step * pace - 1, tick + step * pace);
}

/** What the first track is doing in the lull before each stretch. */
function nameLulls(stretches: readonly Stretch[], [track]: readonly Track[]): string[] {
  if (!track) return [];
  const end = trackEnd(track);
  let [legIndex, legEnd] = [-1, track.startTime];
  return stretches.map(({ tick }) => {
    if (tick <= track.startTime || tick > end) return LULL_NAMES.wait;
    while (legEnd < tick) legEnd += legTicks(track.legs[++legIndex]);
    return LULL_NAMES[track.legs[legIndex].kind];
  });
}

/** Without a plan, doors and patrols still get long enough to show what they do. */
function previewTicks({ doors, patrols, startTime }: Scene): number {
  let longest = 0;
  const allow = (begin: number, ticks: number, repeats: boolean): void => {
    const end = (repeats ? Math.max(begin, startTime) : begin) + ticks - startTime;
    if (begin - startTime <= LONGEST_PREVIEW) longest = Math.max(longest, end);
  };
  for (const { from, until, every } of doors.flatMap((door) => door.closures))
    allow(from, every || (until === Infinity ? 0 : until - from), every > 0);
  for (const { path, startTime: begin, after } of patrols)
    allow(begin, path.length - (after === 'stay' ? 1 : 0), after === 'loop');
  return Math.min(longest, LONGEST_PREVIEW);
}

/** The last index whose item passes, where all that pass come first; 0 if none does. */
export function lastWhere<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (passes(items[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}
