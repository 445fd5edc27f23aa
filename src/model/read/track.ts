import { invalid, unexpected } from '../errors.js';
import { FACINGS } from '../grid/facing.js';
import { readPoint } from './cells.js';
import { readFacing } from './movement.js';
import { type Fields, isRecord, readChoice, readFields, readList, readWhole } from './values.js';
import type { Leg, Track } from '../result-types.js';

const LEG_KEYS: Readonly<Record<Leg['kind'], readonly string[]>> = {
  move: ['kind', 'dx', 'dy', 'steps', 'ticksPerStep'],
  wait: ['kind', 'ticks'],
  bounce: ['kind', 'dx', 'dy', 'times'],
  link: ['kind', 'dx', 'dy', 'ticks'],
  turn: ['kind', 'facing', 'ticks'],
};
const LEG_KINDS = Object.keys(LEG_KEYS) as Leg['kind'][];

/** Checks a track's form, not whether any grid allows it. Returns the same object. */
export function readTrack(value: unknown, path: string): Track {
  const track = readFields(value, path, ['start', 'startTime', 'facing', 'freeUntil', 'legs']);
  readFacing(track.facing, `${path}.facing`);
  readPoint(track.start, `${path}.start`);
  readWhole(track.startTime, `${path}.startTime`);
  if (track.freeUntil !== undefined) readWhole(track.freeUntil, `${path}.freeUntil`);
  const legs = readList(track.legs, `${path}.legs`);
  for (let i = 0; i < legs.length; i++) checkLeg(legs[i], `${path}.legs[${i}]`);
  return value as Track;
}

function checkLeg(value: unknown, path: string): void {
  if (!isRecord(value)) throw unexpected(path, 'a leg, as an object', value);
  const kind = readChoice(value.kind, `${path}.kind`, LEG_KINDS);
  const leg = readFields(value, path, LEG_KEYS[kind]);
  switch (kind) {
    case 'move':
    case 'bounce': {
      const key = kind === 'move' ? 'steps' : 'times';
      readWhole(leg[key], `${path}.${key}`);
      checkOffset(leg, path, false);
      break;
    }
    case 'wait':
      readWhole(leg.ticks, `${path}.ticks`);
      break;
    case 'link':
      readWhole(leg.ticks, `${path}.ticks`, 1);
      checkOffset(leg, path, true);
      break;
    case 'turn':
      readWhole(leg.ticks, `${path}.ticks`, 1);
      readChoice(leg.facing, `${path}.facing`, FACINGS);
      break;
    default:
      kind satisfies never;
  }
  if (leg.ticksPerStep !== undefined) readWhole(leg.ticksPerStep, `${path}.ticksPerStep`, 1);
}

function checkOffset({ dx, dy }: Fields, path: string, isJump: boolean): void {
  const fits = (offset: unknown): boolean =>
    isJump ? Number.isSafeInteger(offset) : offset === 0 || offset === 1 || offset === -1;
  const expected = isJump ? 'a whole number' : '-1, 0 or 1';
  if (!fits(dx)) throw unexpected(`${path}.dx`, expected, dx);
  if (!fits(dy)) throw unexpected(`${path}.dy`, expected, dy);
  if (dx === 0 && dy === 0)
    throw invalid(path, 'dx and dy are both 0; standing still is a "wait" leg');
}
