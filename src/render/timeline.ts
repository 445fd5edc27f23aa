/** The span of a plan as numbered moments, in which each skip takes one. */
import { invalid } from '../model/errors.js';
import { KINDS } from '../model/kinds/index.js';
import { readWhole } from '../model/read/values.js';
import type { Leg, Result } from '../model/result-types.js';
import { counted, grouped } from '../model/text.js';
import { lastWhere, stretchAt } from '../scene/motion.js';
import { type DrawnProblem, readScene, type Scene } from '../scene/scene.js';
import { spanOf } from '../scene/span.js';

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

const SKIP_NAMES: Readonly<Record<Leg['kind'], string>> = {
  wait: 'waiting',
  bounce: 'bouncing',
  move: 'slow going',
  link: 'taking a link',
  turn: 'turning',
};

/** The moments that playback shows, for a player of your own. O(legs log legs). */
export function createTimeline(problem: DrawnProblem, result?: Result): Timeline {
  return timelineOf(readScene(problem, result));
}

export function timelineOf(scene: Scene): Timeline {
  const { first, last, skips } = spanOf(scene);
  // A scene is shown tick by tick from its first moment and from the end of each skip.
  const cuts = [{ index: 0, tick: first, skipped: 0 }];
  const indexAfterLastCut = (tick: number): number => {
    const cut = cuts[cuts.length - 1];
    return cut.index + (tick - cut.tick) + 1;
  };
  for (const { from, ticks } of skips)
    cuts.push({ index: indexAfterLastCut(from), tick: from + ticks, skipped: ticks });
  const unit = scene.kind && KINDS[scene.kind].plan === 'waypoints' ? 'step' : 'tick';
  const length = indexAfterLastCut(last);
  return {
    length,
    at(index) {
      if (readWhole(index, 'index') >= length)
        throw invalid('index', `${index} is past the last moment, which is ${length - 1}`);
      const cut = cuts[lastWhere(cuts, (each) => each.index <= index)];
      const tick = cut.tick + (index - cut.index);
      const skipped = index === cut.index ? cut.skipped : 0;
      const label = `${unit} ${grouped(tick)}`;
      if (skipped === 0) return { tick, label, skipped };
      const doing = SKIP_NAMES[stretchAt(scene.motions[0], tick - 1)?.leg.kind ?? 'wait'];
      return { tick, label: `${label}, after ${counted(skipped, 'tick')} of ${doing}`, skipped };
    },
    indexOf(tick) {
      readWhole(tick, 'tick');
      const found = lastWhere(cuts, (cut) => cut.tick <= tick);
      const index = cuts[found].index + Math.max(0, tick - cuts[found].tick);
      return Math.min(index, (cuts[found + 1]?.index ?? length) - 1);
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
