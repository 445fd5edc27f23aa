import { tooLarge } from '../errors.js';
import type { Cell } from '../grid/types.js';
import { LIMITS } from '../limits.js';
import { type Coordinates, readCoordinates, refuseSharedCells } from '../read/cells.js';
import { readWhole } from '../read/values.js';
import { grouped } from '../text.js';
import type { Track } from '../plan/track-types.js';
import { readLimitedList, readProblemFields } from './fields.js';
import type { FileHeader, Impossible, KindRecord, Stopped } from './kind.js';

/** Rooks that slide until no two share a row or a column: the fewest moves. */
export interface PeacefulProblem extends FileHeader {
  kind?: 'peaceful';
  rooks: readonly Cell[];
  /** The default for both sides is the number of rooks. */
  width?: number;
  height?: number;
}

export interface SolvedPeaceful extends FileHeader {
  kind: 'peaceful';
  status: 'solved';
  moves: number;
  ticks: number;
  /** `tracks[i]` belongs to rook i. */
  tracks: Track[];
}

export type PeacefulResult = SolvedPeaceful | Impossible<'peaceful'> | Stopped<'peaceful'>;

export interface CheckedPeaceful {
  readonly kind: 'peaceful';
  readonly rooks: Coordinates;
  readonly width: number;
  readonly height: number;
}

const KEYS = ['rooks', 'width', 'height'];

export function readPeacefulProblem(problem: unknown): CheckedPeaceful {
  const fields = readProblemFields(problem, 'peaceful', KEYS);
  const list = readLimitedList(fields.rooks, 'rooks', LIMITS.rooksToPlan);
  const [width, height] = ['width', 'height'].map((key) => {
    const side =
      fields[key] === undefined
        ? list.length
        : readWhole(fields[key], key, Math.min(1, list.length));
    if (side > LIMITS.boardSide)
      throw tooLarge(key, `${side} is above the limit of ${grouped(LIMITS.boardSide)}`);
    return side;
  });
  const rooks = readCoordinates(list, 'rooks', { width, height });
  refuseSharedCells(rooks, 'rooks');
  return { kind: 'peaceful', rooks, width, height };
}

export const PEACEFUL: KindRecord<CheckedPeaceful> = {
  keys: KEYS,
  read: readPeacefulProblem,
  layout: ({ width, height, rooks }) => ({
    size: { width, height },
    starts: rooks,
    goals: { xs: new Int32Array(0), ys: new Int32Array(0) },
    startTime: 0,
  }),
  mover: 'rook',
  hasManyMovers: true,
  followsTimeRules: false,
  plan: 'tracks',
  figures: ['moves', 'ticks'],
  objectives: [{ figure: 'moves', title: 'Fewest moves' }],
  certificate: [],
  impossibleKeys: [],
};
