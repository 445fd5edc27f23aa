import { readRookPairs } from '../model/read/puzzles.js';

export type RookPairs = readonly (readonly number[])[];

/** Rook i stands on `rows[i]` and `columns[i]`. */
export interface Rooks {
  rows: number[];
  columns: number[];
}

/** What a method decides for one axis: rook i goes to line `targets[i]`. */
export interface Assignment {
  targets: number[];
  moves: number;
}

export function readRooks(pairs: RookPairs): Rooks {
  const { xs, ys } = readRookPairs(pairs);
  return { rows: Array.from(ys), columns: Array.from(xs) };
}
