import { wordsOf } from '../names.js';

const ROW_WORDS = ['row', 'rows', 'r', 'y', 'i', 'rank'];
const COLUMN_WORDS = ['col', 'cols', 'column', 'columns', 'c', 'x', 'j', 'file'];

/** `Rook X`, `row_index` and `colIndex` count too. */
const hasWord = (name: string, known: readonly string[]): boolean =>
  wordsOf(name, /[^a-z\d\xc0-\u1fff]+/g)
    .split(' ')
    .some((word) => known.includes(word));

/** Which of these names is a rook's row and which its column, if each is there exactly once. */
export function findRookColumns(names: readonly string[]): [number, number] | undefined {
  if (names.length > 100) return undefined;
  const [rows, columns] = [ROW_WORDS, COLUMN_WORDS].map((known) =>
    names.flatMap((name, i) => (hasWord(name, known) ? [i] : [])),
  );
  const isClear = rows.length === 1 && columns.length === 1 && rows[0] !== columns[0];
  return isClear ? [rows[0], columns[0]] : undefined;
}

/** Whether one of two names speaks against the default order, in which the row comes first. */
export function hintsAtColumnFirst([first, second]: readonly string[]): boolean {
  return hasWord(first, COLUMN_WORDS) || hasWord(second, ROW_WORDS);
}
