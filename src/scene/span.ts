/**
 * The ticks of a plan that are worth showing. Every step is, and so are the two ends of each wait
 * or bounce. A long stretch in which no mover has such a tick is skipped, so the work follows the
 * legs and not the ticks.
 */
import type { Closure, Obstacle } from '../model/grid/types.js';
import type { Motion, Stretch } from './motion.js';

export interface Skip {
  readonly from: number;
  readonly ticks: number;
}

/** The ticks that playback covers, and the stretches of them that it skips. */
export interface Span {
  readonly first: number;
  readonly last: number;
  readonly skips: readonly Skip[];
}

export interface Played {
  readonly startTime: number;
  /** Empty when there is no plan. */
  readonly motions: readonly Motion[];
  readonly closures: readonly Closure[];
  readonly obstacles: readonly Obstacle[];
}

// Both are even, so that a bouncing mover is on the same cell before and after a skip.
const LEAD_IN = 2;
const LEAD_OUT = 4;
const LONGEST_UNSKIPPED = 12;
export const LONGEST_SHOWN_PAUSE = LEAD_IN + LONGEST_UNSKIPPED + LEAD_OUT;
const MOST_SLOW_STEPS_PER_LEG = 256;
const LONGEST_PREVIEW = 48;

export function spanOf(played: Played): Span {
  const { startTime: first, motions } = played;
  if (motions.length === 0) return { first, last: first + previewTicks(played), skips: [] };
  const { begins, ends } = busyTimes(motions);
  const skips: Skip[] = [];
  let last = first;
  // With both lists sorted, nothing is busy between ends[i - 1] and a later begins[i].
  for (let i = 0; i < begins.length; i++) {
    if (begins[i] - last > LONGEST_UNSKIPPED) skips.push({ from: last, ticks: begins[i] - last });
    last = Math.max(last, ends[i]);
  }
  return { first, last, skips };
}

function busyTimes(motions: readonly Motion[]): { begins: Float64Array; ends: Float64Array } {
  const [begins, ends]: number[][] = [[], []];
  const show = (begin: number, end: number): void => {
    if (begin === ends[ends.length - 1]) ends.pop();
    else begins.push(begin);
    ends.push(end);
  };
  for (const { startTime, stretches } of motions) {
    show(startTime, startTime);
    for (const stretch of stretches) showStretch(stretch, show);
  }
  return { begins: Float64Array.from(begins).sort(), ends: Float64Array.from(ends).sort() };
}

function showStretch(stretch: Stretch, show: (begin: number, end: number) => void): void {
  const { leg, from, until } = stretch;
  if (leg.kind !== 'move') {
    leg.kind satisfies 'wait' | 'bounce' | 'link' | 'turn';
    show(from, Math.min(until, from + LEAD_IN));
    show(Math.max(from, until - LEAD_OUT), until);
    return;
  }
  const pace = leg.ticksPerStep ?? 1;
  if (pace - 1 <= LONGEST_UNSKIPPED) return show(from, until);
  const stride = Math.ceil(leg.steps / MOST_SLOW_STEPS_PER_LEG);
  for (let step = leg.steps; step > 0; step -= stride)
    show(from + step * pace - 1, from + step * pace);
}

/** Without a plan, doors and patrols still get long enough to show what they do. */
function previewTicks({ closures, obstacles, startTime }: Played): number {
  let longest = 0;
  const allow = (begin: number, ticks: number, repeats: boolean): void => {
    const end = (repeats ? Math.max(begin, startTime) : begin) + ticks - startTime;
    if (begin - startTime <= LONGEST_PREVIEW) longest = Math.max(longest, end);
  };
  for (const { from, until = from, every } of closures)
    allow(from, every ?? until - from, every !== undefined);
  for (const { path, startTime: begin = 0, after = 'stay' } of obstacles)
    allow(begin, path.length - (after === 'stay' ? 1 : 0), after === 'loop');
  return Math.min(longest, LONGEST_PREVIEW);
}
