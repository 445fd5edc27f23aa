/** Where a track is at a tick. `verify` has its own reading of tracks and does not use this one. */
import { unexpected } from './errors.js';
import type { Cell } from './grid-types.js';
import { readTrack } from './read-track.js';
import type { Leg, Track } from './result-types.js';

export function legTicks(leg: Leg): number {
  if (leg.kind === 'wait') return leg.ticks;
  return leg.kind === 'bounce' ? 2 * leg.times : leg.steps * (leg.ticksPerStep ?? 1);
}

/** The tick at which the last leg ends. */
export function trackEnd(track: Track): number {
  return track.legs.reduce((tick, leg) => tick + legTicks(leg), track.startTime);
}

/** `positionAt` for a track that has been checked. */
export function locate(track: Track, tick: number): Cell {
  let { x, y } = track.start;
  let ticksLeft = tick - track.startTime;
  for (const leg of track.legs) {
    if (ticksLeft <= 0) break;
    const spent = Math.min(ticksLeft, legTicks(leg));
    ticksLeft -= spent;
    if (leg.kind === 'wait') continue;
    const period = leg.kind === 'move' ? (leg.ticksPerStep ?? 1) : 2;
    const steps = leg.kind === 'move' ? (spent - (spent % period)) / period : spent % period;
    x += leg.dx * steps;
    y += leg.dy * steps;
  }
  return { x: x + 0, y: y + 0 };
}

/** The cell of a track at a tick; before or after the track, its first or last cell. O(legs). */
export function positionAt(track: Track, tick: number): Cell {
  if (typeof tick !== 'number' || Math.floor(tick) !== tick)
    throw unexpected('tick', 'a whole number', tick);
  return locate(readTrack(track, 'track'), tick);
}
