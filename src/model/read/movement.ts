/** Readers of how a mover moves: its facing, its turns and its pace. */
import { unexpected, unsupported } from '../errors.js';
import { FACINGS } from '../grid/facing.js';
import type { Diagonals } from '../grid/types.js';
import { readChoice, readTick } from './values.js';

/** Its place in `FACINGS`. The default is east. */
export function readFacing(value: unknown, path: string): number {
  return FACINGS.indexOf(readChoice(value, path, FACINGS, 'east'));
}

export function readTurnTicks(value: unknown, diagonals: Diagonals): number {
  const turnTicks = value === undefined ? 0 : readTick(value, 'turnTicks');
  if (turnTicks > 0 && diagonals !== 'never')
    throw unsupported(
      'turnTicks',
      'a mover that turns on the spot takes no diagonal steps; drop one of the two, or use findPath (kind "path"), whose turnCost allows diagonals',
    );
  return turnTicks;
}

export function readTurnCost(value: unknown = 0): number {
  if (typeof value !== 'number' || !(value >= 0 && value < Infinity))
    throw unexpected('turnCost', 'a finite number, 0 or more', value);
  return value + 0;
}

export function readPace(value: unknown, path: string): number {
  return value === undefined ? 1 : readTick(value, path, 1);
}
