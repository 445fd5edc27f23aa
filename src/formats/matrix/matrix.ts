import { LIMITS } from '../../model/limits.js';
import { grouped } from '../../model/text.js';
import type { Input } from '../input.js';

/** What the caller is after. It decides which readings of a table's edges are plausible. */
export type Purpose = 'times' | 'rooks' | 'grid' | 'any';

/** Stands in a matrix for `#` and the other marks of a wall. */
export const WALL = Infinity;

/** Rows of numbers, not yet given a meaning. They may be ragged, and may hold `WALL`. */
export interface Matrix {
  readonly rows: number[][];
  /** The variable or key that held it. */
  readonly name?: string;
  /** Present when the file names its columns as those of rooks. */
  readonly order?: 'row,col' | 'x,y';
  offsetOf(y: number, x?: number): number;
}

/** The most numbers that any matrix may have: the pairs of the longest list of rooks. */
export const MOST_VALUES = 2 * LIMITS.rooksToCount + 2;

export function tooManyValues(input: Input, offset: number): Error {
  const limits = `${grouped(LIMITS.cells)} cells or ${grouped(LIMITS.rooksToCount)} rooks`;
  return input.error(offset, `the values up to here are above the limit of ${limits}`, 'too-large');
}

function occurrences(text: string, mark: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/**
 * A row takes far more memory than its text, so a large file's rows are counted before any is read.
 * Each row has one of `marks`, which are much faster to count than the matches of `rowStart`.
 */
export function checkRowCount(input: Input, marks: string, rowStart: RegExp): void {
  const { text } = input;
  if (text.length <= 2 * LIMITS.cells) return;
  if ([...marks].reduce((sum, mark) => sum + occurrences(text, mark), 0) <= LIMITS.cells) return;
  const spare = 1000;
  for (let count = 0; rowStart.test(text); count++)
    if (count > LIMITS.cells + spare) throw tooManyValues(input, rowStart.lastIndex - 1);
}

/** Runs a model reader on a matrix, placing errors by the `[y][x]` that ends their path. */
export function checkMatrix<T>(input: Input, matrix: Matrix, read: () => T): T {
  return input.placing((path) => {
    const [, y = 0, x] = /\[(\d+)\](?:\[(\d+)\])?[^[]*$/.exec(path) ?? [];
    if (matrix.rows.length === 0) return 0;
    return matrix.offsetOf(Number(y), x === undefined ? undefined : Number(x));
  }, read);
}
