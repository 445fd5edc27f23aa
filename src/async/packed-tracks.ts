/** A track as a list of numbers, which passes between threads many times faster than its objects. */
import { FACINGS } from '../model/grid/facing.js';
import type { Leg, Track } from '../model/result-types.js';

/** x, y, the start time and the facing or -1; then for each leg its kind and its own numbers. */
export type PackedTrack = readonly number[];

const [MOVE, SLOW_MOVE, WAIT, TURN, LINK, BOUNCE] = [0, 1, 2, 3, 4, 5];

export function packTrack({ start, startTime, facing, legs }: Track): PackedTrack {
  const packed = [start.x, start.y, startTime, facing ? FACINGS.indexOf(facing) : -1];
  for (const leg of legs) {
    if (leg.kind === 'wait') packed.push(WAIT, leg.ticks);
    else if (leg.kind === 'turn') packed.push(TURN, FACINGS.indexOf(leg.facing), leg.ticks);
    else if (leg.kind === 'link') packed.push(LINK, leg.dx, leg.dy, leg.ticks);
    else if (leg.kind === 'bounce') packed.push(BOUNCE, leg.dx, leg.dy, leg.times);
    else if (leg.ticksPerStep === undefined) packed.push(MOVE, leg.dx, leg.dy, leg.steps);
    else packed.push(SLOW_MOVE, leg.dx, leg.dy, leg.steps, leg.ticksPerStep);
  }
  return packed;
}

export function unpackTrack(packed: PackedTrack): Track {
  const [x, y, startTime, facing] = packed;
  const legs: Leg[] = [];
  let at = 4;
  const next = (): number => packed[at++];
  while (at < packed.length) {
    const kind = next();
    if (kind === MOVE) legs.push({ kind: 'move', dx: next(), dy: next(), steps: next() });
    else if (kind === WAIT) legs.push({ kind: 'wait', ticks: next() });
    else if (kind === TURN) legs.push({ kind: 'turn', facing: FACINGS[next()], ticks: next() });
    else if (kind === LINK) legs.push({ kind: 'link', dx: next(), dy: next(), ticks: next() });
    else if (kind === BOUNCE) legs.push({ kind: 'bounce', dx: next(), dy: next(), times: next() });
    else legs.push({ kind: 'move', dx: next(), dy: next(), steps: next(), ticksPerStep: next() });
  }
  return { start: { x, y }, startTime, ...(facing >= 0 && { facing: FACINGS[facing] }), legs };
}
