/**
 * When two rows of the table first meet, in O(log steps).
 *
 * A first meeting happens within two ticks of the later row's beginning, or as one piece steps
 * level with the other, or one tick after that (a bouncing piece may be away just then). So a
 * handful of ticks are worked out, and the positions at each are compared.
 */
import type { Cell } from '../../model/grid/types.js';
import { BOUNCE, type Motions } from './motions.js';

export interface Meeting {
  readonly kind: 'collision' | 'swap' | 'crossing' | 'following';
  readonly tick: number;
  /** Where `piece` is at that tick. */
  readonly cell: Cell;
  readonly piece: number;
  readonly other: number;
}

export function firstMeeting(motions: Motions, a: number, b: number): Meeting | undefined {
  const after = Math.max(motions.begins[a], motions.begins[b]);
  const until = Math.min(motions.ends[a], motions.ends[b]);
  const ticks = [
    after + 1,
    after + 2,
    ...ticksLevelWith(motions, a, b, after, until),
    ...ticksLevelWith(motions, b, a, after, until),
  ];
  let first: Meeting | undefined;
  for (const tick of ticks) {
    if (tick > after && tick <= until && tick < (first?.tick ?? Infinity))
      first = meetingAt(motions, a, b, tick) ?? first;
  }
  return first;
}

function meetingAt(motions: Motions, a: number, b: number, tick: number): Meeting | undefined {
  const coincide = (tickOfA: number, tickOfB: number): boolean =>
    motions.xAt(a, tickOfA) === motions.xAt(b, tickOfB) &&
    motions.yAt(a, tickOfA) === motions.yAt(b, tickOfB);
  const collide = coincide(tick, tick);
  if (!collide && !(coincide(tick, tick - 1) && coincide(tick - 1, tick))) return undefined;
  // A piece's rows are consecutive, so the lower row belongs to the lower piece.
  const [row, otherRow] = a < b ? [a, b] : [b, a];
  return {
    kind: collide ? 'collision' : 'swap',
    tick,
    cell: { x: motions.xAt(row, tick), y: motions.yAt(row, tick) },
    piece: motions.piece[row],
    other: motions.piece[otherRow],
  };
}

/** The ticks worth trying at which `mover`, along its own line, steps level with `other`. */
function ticksLevelWith(
  motions: Motions,
  mover: number,
  other: number,
  after: number,
  until: number,
): number[] {
  const pace = motions.pace[mover];
  if (pace < 1) return [];
  const [dx, dy] = [motions.dx[mover], motions.dy[mover]];
  const tickOfStep = (step: number): number => motions.begins[mover] + step * pace;
  const stepsToOther = (tick: number): number =>
    dx * (motions.xAt(other, tick) - motions.x[mover]) +
    dy * (motions.yAt(other, tick) - motions.y[mover]);

  const isAlongLine = dx * motions.dx[other] + dy * motions.dy[other] !== 0;
  if (!isAlongLine || motions.pace[other] === BOUNCE) {
    const [one, two] = [after, after + 1].map((tick) => tickOfStep(stepsToOther(tick)));
    return [one, one + 1, two, two + 1];
  }

  // From one of the mover's steps to the next, the gap to an oncoming or slower piece never grows,
  // so bisection finds where it closes. A faster piece can be caught only by the first step.
  const firstStep = motions.offsetAt(mover, after) + 1;
  let low = firstStep;
  let high = motions.offsetAt(mover, until);
  while (low < high) {
    const step = Math.floor((low + high) / 2);
    if (step >= stepsToOther(tickOfStep(step))) high = step;
    else low = step + 1;
  }
  return [tickOfStep(firstStep), tickOfStep(low)];
}
