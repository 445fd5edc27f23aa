/** Where a track is at a tick. `verify` has its own reading of tracks and does not use this one. */
import { unexpected } from '../errors.js';
import { type Facing, FACINGS } from '../grid/facing.js';
import type { Cell } from '../grid/types.js';
import { readTrack } from '../read/track.js';
import type { Leg, Track } from '../result-types.js';

export function legTicks(leg: Leg): number {
  switch (leg.kind) {
    case 'move':
      return leg.steps * (leg.ticksPerStep ?? 1);
    case 'bounce':
      return 2 * leg.times;
    case 'wait':
    case 'link':
    case 'turn':
      return leg.ticks;
  }
}

/** The tick at which the last leg ends. */
export function trackEnd(track: Track): number {
  return track.legs.reduce((tick, leg) => tick + legTicks(leg), track.startTime);
}

/** Where a leg that began on `from` has the mover after `spent` of its ticks. */
export function cellAlong(leg: Leg, from: Cell, spent: number): Cell {
  switch (leg.kind) {
    case 'move': {
      const ticks = leg.ticksPerStep ?? 1;
      return shifted(from, (spent - (spent % ticks)) / ticks, leg);
    }
    case 'bounce':
      return shifted(from, spent % 2, leg);
    case 'link':
      return shifted(from, Number(spent >= leg.ticks), leg);
    case 'wait':
    case 'turn':
      return from;
  }
}

/** Whether the leg has no places between its ends. */
export function isJump(leg: Leg): boolean {
  switch (leg.kind) {
    case 'link':
      return true;
    case 'move':
    case 'bounce':
    case 'wait':
    case 'turn':
      return false;
  }
}

/** The way that the mover faces when the leg ends; nothing if that is as it began. */
export function facingAfter(leg: Leg): Facing | undefined {
  if (leg.kind === 'turn') return leg.facing;
  leg.kind satisfies 'move' | 'bounce' | 'wait' | 'link';
  return undefined;
}

function shifted({ x, y }: Cell, steps: number, { dx, dy }: { dx: number; dy: number }): Cell {
  return { x: x + dx * steps, y: y + dy * steps };
}

/** The cell of a track at a tick; before or after the track, its first or last cell. O(legs). */
export function positionAt(track: Track, tick: number): Cell {
  if (typeof tick !== 'number' || Math.floor(tick) !== tick)
    throw unexpected('tick', 'a whole number', tick);
  const { start, startTime, legs } = readTrack(track, 'track');
  let cell = start;
  let ticksLeft = tick - startTime;
  for (const leg of legs) {
    if (ticksLeft <= 0) break;
    const spent = Math.min(ticksLeft, legTicks(leg));
    ticksLeft -= spent;
    cell = cellAlong(leg, cell, spent);
  }
  return { x: cell.x + 0, y: cell.y + 0 };
}

/** A leg with its ticks and the cell on which it begins. */
export interface Stretch {
  readonly leg: Leg;
  readonly from: number;
  readonly until: number;
  readonly cell: Cell;
  /** Quarter turns clockwise from east as it begins. They add up, and so may be below 0 or above 3. */
  readonly quarters: number;
}

/** A track, indexed so that any moment is found in O(log legs). */
export interface Motion {
  readonly stretches: readonly Stretch[];
  readonly start: Cell;
  readonly end: Cell;
  readonly startTime: number;
  readonly endTime: number;
  /** The `quarters` at the start and at the end. Absent if the track has no facing. */
  readonly quarters?: readonly [number, number];
}

export function motionOf({ start, startTime, facing, legs }: Track): Motion {
  const first = FACINGS.indexOf(facing ?? 'east');
  let [end, endTime, quarters] = [start, startTime, first];
  const stretches = legs.map((leg) => {
    const stretch = { leg, from: endTime, until: endTime + legTicks(leg), cell: end, quarters };
    [end, endTime] = [cellAlong(leg, end, legTicks(leg)), stretch.until];
    quarters += quartersTurned(stretch);
    return stretch;
  });
  return { stretches, start, end, startTime, endTime, quarters: facing && [first, quarters] };
}

/** Clockwise, the short way round. */
function quartersTurned({ leg, quarters }: Stretch): number {
  const facing = facingAfter(leg);
  return facing ? ((FACINGS.indexOf(facing) - quarters + 1) & 3) - 1 : 0;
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
  return isJump(leg) ? here : between(here, cellAlong(leg, cell, spent + 1), tick % 1);
}

/** The quarters at a tick, with `shareOf` saying how much of a turn under way is made. */
function quartersAt(
  motion: Motion,
  tick: number,
  shareOf: (share: number) => number,
): number | undefined {
  if (!motion.quarters) return undefined;
  const stretch = stretchAt(motion, tick);
  if (!stretch) return motion.quarters[Number(tick >= motion.endTime)];
  const { from, until, quarters } = stretch;
  return quarters + quartersTurned(stretch) * shareOf((tick - from) / (until - from));
}

/** It changes in the last tick of a turn. Nothing for a track without a facing. */
export function facingAt(motion: Motion, tick: number): Facing | undefined {
  const quarters = quartersAt(motion, tick, () => 0);
  return quarters === undefined ? undefined : FACINGS[quarters & 3];
}

/** Radians clockwise from east. It sweeps evenly through each turn, and never jumps by a circle. */
export function angleAt(motion: Motion, tick: number): number | undefined {
  const quarters = quartersAt(motion, tick, (share) => share);
  return quarters === undefined ? undefined : (quarters * Math.PI) / 2;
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
  /** It changes in the last tick of a turn. Undefined for a track without `facing`. */
  facingAt(time: number): Facing | undefined;
  /** The same in radians clockwise from east, sweeping evenly through each turn, for drawing. */
  angleAt(time: number): number | undefined;
}

/** Checks and copies a track once, to be asked for its position every frame. O(legs). */
export function followTrack(track: Track): TrackFollower {
  const { start, startTime, facing, legs } = readTrack(track, 'track');
  const motion = motionOf({
    start: { x: start.x, y: start.y },
    startTime,
    facing,
    legs: legs.map((leg) => ({ ...leg })),
  });
  const at = (time: number): Cell => {
    const { x, y } = pointAt(motion, readTime(time));
    return { x: x + 0, y: y + 0 };
  };
  return {
    endTime: motion.endTime,
    at,
    facingAt: (time) => facingAt(motion, readTime(time)),
    angleAt: (time) => angleAt(motion, readTime(time)),
  };
}

function readTime(time: unknown): number {
  if (typeof time !== 'number' || Number.isNaN(time)) throw unexpected('time', 'a number', time);
  return time;
}
