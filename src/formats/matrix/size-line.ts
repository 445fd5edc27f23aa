/** Contest input: a first line with the number of rows, or of rows and columns. */
import { checkCellCount } from '../../model/read/shape.js';
import { counted, quote } from '../../model/text.js';
import type { Records } from './records.js';

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 1;

/** Checks and drops a size line, if there is one, and says whether there was. */
export function dropSizeLine(records: Records, isRooks: boolean): boolean {
  const { input, rows } = records;
  const { sizeLine } = input.options;
  if (sizeLine === false) return false;
  const [first] = rows;
  if (rows.length === 1) refuseSizeInRow(records);
  const couldBeSize = first.length <= 2 && first.every(isCount);
  if (sizeLine && !couldBeSize) throw input.expected(records.start(0), 'one or two sizes');
  if (!couldBeSize) return false;

  // The two sizes may have a line each.
  const isSplit = first.length === 1 && rows[1]?.length === 1 && records.width > 1;
  const sizes = isSplit ? [first[0], rows[1][0]] : first;
  const body = rows.slice(isSplit ? 2 : 1);
  const fits = fitsSizes(body, sizes, isRooks);
  if (!sizeLine && (body.length === 0 || first.length === body[0].length) && !isSplit) {
    refuseIfAmbiguous(records, fits, isRooks);
    return false;
  }
  const isOneLine = body.length === 1 && body[0].length === sizes[0] * (isRooks ? 2 : sizes[1]);
  if (!fits && !isOneLine) throw sizeMismatch(records, sizes, body);
  records.dropRow();
  if (isSplit) records.dropRow();
  if (!fits) records.fold(body[0].length / sizes[0]);
  return true;
}

/** Contest input that has lost its line ends, as in `2 2 0 1 1 2`. */
function refuseSizeInRow({ input, rows: [row], cells }: Records): void {
  if (cells.separator !== ' ' || row.length < 6 || row.length !== 2 + row[0] * row[1]) return;
  const advice = `put it on a line of its own, or pass ${input.flag('sizeLine', false)}`;
  const detail = `the first two numbers may be the size of the grid; ${advice}`;
  throw input.error(input.start, detail);
}

function fitsSizes(body: number[][], [first, second]: number[], isRooks: boolean): boolean {
  const width = body[0]?.length;
  if (second === undefined) return body.length === first;
  if (isRooks) return body.length === first && (second === 2 || second === first);
  return (body.length === first && width === second) || (body.length === second && width === first);
}

/** The first line is as wide as the rest, so it may be the size or the first row. */
function refuseIfAmbiguous(records: Records, fits: boolean, isRooks: boolean): void {
  const { input, rows, cells } = records;
  const [first] = rows;
  if (records.names?.length === first.length) return;
  if (isRooks && !(fits && mayGiveBoardSize(records))) return;
  // Contest input has spaces, and a wrong size in it is a fault that should not go unseen.
  const looksLikeContest = cells.separator === ' ' && first.length === 2 && Math.max(...first) > 1;
  if (!fits && !looksLikeContest) return;
  if (!fits) throw sizeMismatch(records, first, rows.slice(1));
  const flags = `${input.flag('sizeLine')} or ${input.flag('sizeLine', false)}`;
  const detail = `${quote(records.line(0))} may be the size or the first row; pass ${flags}`;
  throw input.error(records.start(0), detail);
}

/** `3 3` above three rooks that fit a 3×3 board. */
function mayGiveBoardSize(records: Records): boolean {
  const { rows } = records;
  const [side] = rows[0];
  const isOnBoard = (rook: number[], i: number): boolean =>
    i === 0 || rook.every((value) => value < side);
  return /^\d+ +\d+$/.test(records.line(0)) && side > 1 && rows.every(isOnBoard);
}

function sizeMismatch(records: Records, [height, width = 1]: number[], body: number[][]): Error {
  const { input } = records;
  input.placing(records.start(0), () => checkCellCount({ width, height }, ''));
  const found = `${counted(body.length, 'row')} of ${counted(body[0]?.length ?? 0, 'value')}`;
  const advice = `if it is a row itself, pass ${input.flag('sizeLine', false)}`;
  const detail = `this line gives the size as ${quote(records.line(0))}, but after it come ${found}; ${advice}`;
  return input.error(records.start(0), detail);
}
