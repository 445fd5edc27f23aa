/** Wording for messages. Whatever comes from a user goes through `printable` on its way out. */
import type { Cell } from './grid/types.js';

// Controls, line separators and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** Writes control characters as escapes, so that they cannot act on a terminal. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function shorten(text: string, longest = 40): string {
  return text.length <= longest
    ? text
    : `${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(text: string): string {
  return `"${printable(shorten(text))}"`;
}

/** A few words for any value, however large or odd it is. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (typeof value === 'number' || typeof value === 'boolean' || value === null)
    return String(value);
  if (Array.isArray(value))
    return value.length === 0 ? 'an empty list' : `a list of ${grouped(value.length)}`;
  if (ArrayBuffer.isView(value)) return 'a typed array';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function describeCell(cell: Cell): string {
  return `(x ${cell.x}, y ${cell.y})`;
}

/** A cell as the puzzles write it: [row, column]. */
export function pair({ x, y }: Cell): string {
  return `[${y}, ${x}]`;
}

/** The way from one cell to another in its row or column. */
export function directionOf(from: Cell, to: Cell): 'up' | 'down' | 'left' | 'right' {
  if (from.x === to.x) return to.y < from.y ? 'up' : 'down';
  return to.x < from.x ? 'left' : 'right';
}

/** `startTime` as `start-time`. */
export function dashed(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** 1234567 as 1,234,567. `toLocaleString` would load locale data and slow the command's start. */
export function grouped(count: number): string {
  return String(count).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** The known word that `typed` is most likely a slip for, if any is near enough. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  if (typed.length > 40) return undefined;
  let closest: string | undefined;
  let fewestEdits = (typed.length <= 4 ? 1 : 2) + 1;
  for (const word of known) {
    const edits = editDistance(typed.toLowerCase(), word.toLowerCase());
    if (edits < fewestEdits) [closest, fewestEdits] = [word, edits];
  }
  return closest;
}

/** Insertions, deletions, replacements and swaps of neighbours count one each. */
function editDistance(from: string, to: string): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const replace = rows[i - 1][j - 1] + (from[i - 1] === to[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      const swap = isSwap ? rows[i - 2][j - 2] + 1 : Infinity;
      row.push(Math.min(replace, swap, rows[i - 1][j] + 1, row[j - 1] + 1));
    }
    rows.push(row);
  }
  return rows[from.length][to.length];
}
