/** Where a track is at a tick. `verify` has its own reading of tracks and does not use this one. */
import { unexpected } from '../errors.js';
import type { Cell } from '../grid/types.js';
import { readTrack } from '../read/track.js';
import type { Leg, Track } from '../result-types.js';

export function legTicks(leg: Leg): number {
  if (leg.kind === 'wait' || leg.kind === 'link' || leg.kind === 'turn') return leg.ticks;
  return leg.kind === 'bounce' ? 2 * leg.times : leg.steps * (leg.ticksPerStep ?? 1);
}

/** The tick at which the last leg ends. */
export function trackEnd(track: Track): number {
  return track.legs.reduce((tick, leg) => tick + legTicks(leg), track.startTime);
}

/** Where a leg that began on `from` has the mover after `spent` of its ticks. */
export function cellAlong(leg: Leg, from: Cell, spent: number): Cell {
  if (leg.kind === 'wait' || leg.kind === 'turn') return from;
  const period =
    leg.kind === 'bounce' ? 2 : leg.kind === 'link' ? leg.ticks : (leg.ticksPerStep ?? 1);
  const steps = leg.kind === 'bounce' ? spent % period : (spent - (spent % period)) / period;
  return { x: from.x + leg.dx * steps, y: from.y + leg.dy * steps };
}

/** `positionAt` for a track that has been checked. */
export function locate(track: Track, tick: number): Cell {
  let cell = track.start;
  let ticksLeft = tick - track.startTime;
  for (const leg of track.legs) {
    if (ticksLeft <= 0) break;
    const spent = Math.min(ticksLeft, legTicks(leg));
    ticksLeft -= spent;
    cell = cellAlong(leg, cell, spent);
  }
  return { x: cell.x + 0, y: cell.y + 0 };
}

/** The cell of a track at a tick; before or after the track, its first or last cell. O(legs). */
export function positionAt(track: Track, tick: number): Cell {
  if (typeof tick !== 'number' || Math.floor(tick) !== tick)
    throw unexpected('tick', 'a whole number', tick);
  return locate(readTrack(track, 'track'), tick);
}

/** A leg with its ticks and the cell on which it begins. */
export interface Stretch {
  readonly leg: Leg;
  readonly from: number;
  readonly until: number;
  readonly cell: Cell;
}

/** A track, indexed so that any moment is found in O(log legs). */
export interface Motion {
  readonly stretches: readonly Stretch[];
  readonly start: Cell;
  readonly end: Cell;
  readonly startTime: number;
  readonly endTime: number;
}

export function motionOf({ start, startTime, legs }: Track): Motion {
  let [end, endTime] = [start, startTime];
  const stretches = legs.map((leg) => {
    const stretch = { leg, from: endTime, until: endTime + legTicks(leg), cell: end };
    [end, endTime] = [cellAlong(leg, end, legTicks(leg)), stretch.until];
    return stretch;
  });
  return { stretches, start, end, startTime, endTime };
}

/** The stretch under way at a tick; nothing before the first or after the last. */
export function stretchAt({ stretches }: Motion, tick: number): Stretch | undefined {
  const stretch = stretches.at(lastWhere(stretches, ({ from }) => from <= tick));
  return stretch && stretch.from <= tick && tick < stretch.until ? stretch : undefined;
}

/** A cell on a whole tick, and otherwise perhaps a point between two. */
export function pointAt(motion: Motion, tick: number): Cell {
  const stretch = stretchAt(motion, tick);
  if (!stretch) return tick >= motion.endTime ? motion.end : motion.start;
  const { leg, cell, from } = stretch;
  const spent = Math.floor(tick) - from;
  const here = cellAlong(leg, cell, spent);
  // A link is a jump, with no places in between.
  return leg.kind === 'link' ? here : between(here, cellAlong(leg, cell, spent + 1), tick % 1);
}

export function between(from: Cell, to: Cell, share: number): Cell {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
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

export interface TrackFollower {
  /** The tick at which the last leg ends. */
  readonly endTime: number;
  /** As `positionAt` at a whole tick. In between, a point on the step being taken. O(log legs). */
  at(time: number): Cell;
}

/** Checks and copies a track once, to be asked for its position every frame. O(legs). */
export function followTrack(track: Track): TrackFollower {
  const { start, startTime, legs } = readTrack(track, 'track');
  const motion = motionOf({
    start: { x: start.x, y: start.y },
    startTime,
    legs: legs.map((leg) => ({ ...leg })),
  });
  const at = (time: number): Cell => {
    if (typeof time !== 'number' || Number.isNaN(time)) throw unexpected('time', 'a number', time);
    const { x, y } = pointAt(motion, time);
    return { x: x + 0, y: y + 0 };
  };
  return { endTime: motion.endTime, at };
}
