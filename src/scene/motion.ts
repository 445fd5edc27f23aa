/** A plan as lines and pauses to draw. The work follows legs, not ticks. */
import type { Cell } from '../model/grid/types.js';
import type { Waypoint } from '../model/kinds/path.js';
import type { Leg, Result, Track } from '../model/result-types.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import {
  angleAt,
  cellAlong,
  facingAfter,
  isJump,
  lastWhere,
  type Motion,
  type Stretch,
} from '../model/plan/track.js';

export {
  angleAt,
  between,
  facingAt,
  isJump,
  lastWhere,
  type Motion,
  motionOf,
  pointAt,
  type Stretch,
  stretchAt,
} from '../model/plan/track.js';

export type RunVisitor = (from: Cell, to: Cell) => void;

/** The plan of a result that has been checked, or the closest path if that is all there is. */
export function tracksOf(result: Result | undefined): readonly Track[] {
  if (!result) return [];
  if ('tracks' in result) return result.tracks;
  const path = 'waypoints' in result ? result : 'closest' in result && result.closest;
  return path ? [trackThrough(path.waypoints)] : [];
}

/** A path has no clock, so it is played at one step or link a tick. */
export function trackThrough(waypoints: readonly Waypoint[]): Track {
  const builder = new TrackBuilder(waypoints[0]);
  for (let i = 1; i < waypoints.length; i++) {
    const [dx, dy] = [waypoints[i].x - waypoints[i - 1].x, waypoints[i].y - waypoints[i - 1].y];
    if (waypoints[i].link !== undefined) builder.link(waypoints[i - 1], waypoints[i], 1);
    else builder.move(Math.sign(dx), Math.sign(dy), Math.max(Math.abs(dx), Math.abs(dy)));
  }
  return builder.track;
}

/** Each straight run between two whole ticks. A bounce counts as once out and back, and a link not at all. */
export function forEachRun(motion: Motion, visit: RunVisitor, after = 0, upTo = Infinity): void {
  const { stretches } = motion;
  let i = lastWhere(stretches, ({ from }) => from <= after);
  for (; i < stretches.length && stretches[i].from < upTo; i++) {
    const { leg, cell, from: began, until } = stretches[i];
    const first = Math.max(after, began) - began;
    const ticks = Math.min(upTo, until) - began - first;
    const run = (begin: number, end: number): void => {
      const [from, to] = [cellAlong(leg, cell, begin), cellAlong(leg, cell, end)];
      if (from.x !== to.x || from.y !== to.y) visit(from, to);
    };
    if (leg.kind === 'bounce') {
      const hops = Math.min(ticks, 2 + (ticks % 2));
      for (let hop = 0; hop < hops; hop++) run(first + hop, first + hop + 1);
    } else if (leg.kind === 'move') {
      if (ticks > 0) run(first, first + ticks);
    } else {
      leg.kind satisfies 'wait' | 'link' | 'turn';
    }
  }
}

/** The links that it takes. */
export function jumpsOf({ stretches }: Motion): { from: Cell; to: Cell }[] {
  return stretches.flatMap(({ leg, cell, from, until }) =>
    isJump(leg) ? { from: cell, to: cellAlong(leg, cell, until - from) } : [],
  );
}

/** Every run and every jump, in no order. */
export function forEachMove(motion: Motion, visit: RunVisitor): void {
  forEachRun(motion, visit);
  for (const { from, to } of jumpsOf(motion)) visit(from, to);
}

/** Time passes, and the mover gets nowhere. */
export interface Pause extends Stretch {
  readonly leg: Extract<Leg, { kind: 'wait' | 'bounce' }>;
}

function isPause(stretch: Stretch): stretch is Pause {
  switch (stretch.leg.kind) {
    case 'wait':
    case 'bounce':
      return stretch.until > stretch.from;
    case 'move':
    case 'link':
    case 'turn':
      return false;
  }
}

export function pausesOf({ stretches }: Motion): Pause[] {
  return stretches.filter(isPause);
}

export const isTurn = ({ leg }: Stretch): boolean => facingAfter(leg) !== undefined;

/** A track without a facing has none. */
export function turnsIn({ stretches, quarters }: Motion): Stretch[] {
  return quarters ? stretches.filter(isTurn) : [];
}

export function isLeftTurn(motion: Motion, { from, until }: Stretch): boolean {
  return angleAt(motion, until)! < angleAt(motion, from)!;
}

/** The last leg that takes the mover off its cell. */
export function lastStepOf({ stretches }: Motion): Stretch | undefined {
  return stretches.findLast(({ leg }) => 'dx' in leg);
}
