import type { GridData } from '../grid/data.js';
import type { Cell, GridSpec } from '../grid/types.js';
import { type Grid, readGrid } from '../grid/grid.js';
import { LIMITS } from '../limits.js';
import { readChoice } from '../read/values.js';
import { refuseUnhonoured } from '../read/refusals.js';
import type { Track } from '../plan/track-types.js';
import { layoutOn, readFreeCells, readProblemFields } from './fields.js';
import type { FileHeader, Impossible, KindRecord, Stopped } from './kind.js';

/** Interchangeable pieces onto targets: the fewest moves or ticks. */
export interface FormationProblem extends FileHeader {
  kind?: 'formation';
  grid: GridSpec | Grid;
  pieces: readonly Cell[];
  targets: readonly Cell[];
  /** The default is `moves`. */
  minimize?: 'moves' | 'ticks';
}

/** `potentials[y][x]`: whole numbers that differ by at most 1 between free neighbours. */
export interface FormationCertificate {
  potentials: number[][];
  /** For the fewest ticks: fewer cells than are to be filled, one of which any quicker piece must be on at its tick. */
  cut?: (Cell & { tick: number })[];
}

export interface SolvedFormation extends FileHeader {
  kind: 'formation';
  status: 'solved';
  moves: number;
  ticks: number;
  /** `tracks[i]` belongs to piece i. */
  tracks: Track[];
  certificate?: FormationCertificate;
}

export type FormationResult = SolvedFormation | Impossible<'formation'> | Stopped<'formation'>;

export interface CheckedFormation {
  readonly kind: 'formation';
  readonly grid: GridData;
  readonly pieces: Int32Array;
  readonly targets: Int32Array;
  readonly minimize: 'moves' | 'ticks';
}

const KEYS = ['grid', 'pieces', 'targets', 'minimize'];

export function readFormationProblem(problem: unknown): CheckedFormation {
  const fields = readProblemFields(problem, 'formation', KEYS);
  const grid = readGrid(fields.grid);
  refuseUnhonoured(grid, 'planFormation');
  const pieces = readFreeCells(fields.pieces, 'pieces', grid, LIMITS.pieces);
  const targets = readFreeCells(fields.targets, 'targets', grid, LIMITS.cells);
  const minimize = readChoice(fields.minimize, 'minimize', ['moves', 'ticks'], 'moves');
  return { kind: 'formation', grid, pieces, targets, minimize };
}

export const FORMATION: KindRecord<CheckedFormation> = {
  keys: KEYS,
  read: readFormationProblem,
  layout: ({ grid, pieces, targets }) => layoutOn(grid, pieces, targets),
  mover: 'piece',
  hasManyMovers: true,
  followsTimeRules: false,
  plan: 'tracks',
  figures: ['moves', 'ticks'],
  objectives: [
    { figure: 'moves', title: 'Fewest moves' },
    { figure: 'ticks', title: 'Fewest ticks' },
  ],
  certificate: ['potentials', 'cut'],
  impossibleKeys: [],
};
