import { tooLarge } from '../model/errors.js';
import type { Cell, Obstacle } from '../model/grid-types.js';
import { readTrack } from '../model/read-track.js';
import { readChoice } from '../model/read-values.js';
import type { Track } from '../model/result-types.js';
import { grouped } from '../model/text.js';
import { legTicks, trackEnd } from '../model/track.js';

const MOST_TICKS = 10_000_000;

/**
 * A planned track as an obstacle for `withRules`, so that the next mover plans round it. Let it
 * `stay` only if its route was planned with `stay`: otherwise something may run into it later.
 */
export function trackToObstacle(track: Track, after: 'stay' | 'vanish'): Obstacle {
  const { start, startTime, legs } = readTrack(track, 'track');
  readChoice(after, 'after', ['stay', 'vanish']);
  const ticks = trackEnd(track) - startTime;
  if (ticks > MOST_TICKS) {
    const limit = `an obstacle lists a cell for each, and the limit is ${grouped(MOST_TICKS)}`;
    throw tooLarge(
      'track',
      `it lasts ${grouped(ticks)} ticks; ${limit}. Use closures for a long wait`,
    );
  }

  let here: Cell = { x: start.x, y: start.y };
  const path = [here];
  for (const leg of legs) {
    for (let tick = 1; tick <= legTicks(leg); tick++) {
      if (leg.kind !== 'wait' && (leg.kind === 'bounce' || tick % (leg.ticksPerStep ?? 1) === 0)) {
        const way = leg.kind === 'bounce' && tick % 2 === 0 ? -1 : 1;
        here = { x: here.x + way * leg.dx, y: here.y + way * leg.dy };
      }
      path.push(here);
    }
  }
  return { path, startTime, after };
}
