import { invalid, tooLarge } from '../model/errors.js';
import type { Cell, Obstacle } from '../model/grid/types.js';
import { readTrack } from '../model/read/track.js';
import { readChoice } from '../model/read/values.js';
import type { Track } from '../model/result-types.js';
import { grouped } from '../model/text.js';
import { cellAlong, legTicks, trackEnd } from '../model/plan/track.js';

const MOST_TICKS = 10_000_000;

/**
 * A planned track as an obstacle for `withRules`, so that the next mover plans round it. It may
 * not `stay` on a cell that a closure or an obstacle takes later.
 */
export function trackToObstacle(track: Track, after: 'stay' | 'vanish'): Obstacle {
  const { start, startTime, legs, freeUntil } = readTrack(track, 'track');
  readChoice(after, 'after', ['stay', 'vanish']);
  if (after === 'stay' && freeUntil !== undefined)
    throw invalid(
      'after',
      `a closure or an obstacle takes the track's last cell at tick ${freeUntil}, so nothing can park there; plan the route with stay: true, or let it "vanish"`,
    );
  const ticks = trackEnd(track) - startTime;
  if (ticks > MOST_TICKS) {
    const limit = `an obstacle lists a cell for each, and the limit is ${grouped(MOST_TICKS)}`;
    throw tooLarge(
      'track',
      `it lasts ${grouped(ticks)} ticks; ${limit}. Use closures for a long wait`,
    );
  }

  const path: Cell[] = [{ x: start.x, y: start.y }];
  for (const leg of legs) {
    const from = path[path.length - 1];
    for (let spent = 1; spent <= legTicks(leg); spent++) path.push(cellAlong(leg, from, spent));
  }
  return { path, startTime, after };
}
