/**
 * Numbers in rows and columns: CSV and its kin, contest input, and what pandas prints or saves.
 * The hard part is the edges. A header or a column of labels is dropped when the file shows that
 * it is one. Where it could as well be data, the reader asks; where that is far-fetched, it notes.
 */
import { counted, grouped, quote } from '../../model/text.js';
import type { Input, Span } from '../input.js';
import { isEllipsis } from './cells.js';
import { type Matrix, noNumbers, type Purpose } from './matrix.js';
import { Records } from './records.js';
import { findRookColumns, hintsAtColumnFirst } from './rook-columns.js';
import { dropSizeLine } from './size-line.js';

const LABEL_COLUMN = /^(?:|#|index|idx|id|no\.?|row|y|unnamed: 0|[yr][\\/][xc])$/i;

const SUMMARY_WORD =
  /(?:grand |sub)?totals?|totale|sum|summe|somme|suma|gesamt|average|mean|count/i;
const SUMMARY = new RegExp(`^(?:${SUMMARY_WORD.source}):?$`, 'i');

const countsFrom = (first: number, values: readonly number[]): boolean =>
  values.every((value, i) => value === first + i);
const isCounted = (values: readonly number[]): boolean =>
  countsFrom(0, values) || countsFrom(1, values);
const firstColumn = (rows: readonly number[][]): number[] => rows.map((row) => row[0]);

export function readTable(input: Input, purpose: Purpose): Matrix {
  const records = new Records(input);
  if (records.rows.length === 0) throw noNumbers(input);
  records.dropEmptyColumns();
  const wantsRooks = purpose === 'rooks';
  const hasSize = dropSizeLine(records, wantsRooks || (purpose === 'any' && namesRooks(records)));
  if (!hasSize || input.options.header) dropHeader(records, purpose);
  if (records.rows.length === 0) throw noNumbers(input);
  dropTotal(records);
  const offsetOf = (y: number, x = 0): number => records.field(y, x).offset;
  if (wantsRooks || namesRooks(records) || (purpose === 'any' && listsNamedRooks(records))) {
    const rooks = namedRooks(records);
    if (rooks) return { rows: rooks, order: 'row,col', offsetOf: (y) => offsetOf(y) };
  }
  if (!wantsRooks) refuseListOfCells(records);
  checkEmptyColumn(records);
  refuseSummaryColumn(records);
  if (input.options.rowLabels ?? (!hasSize && hasRowLabels(records, purpose))) {
    records.dropColumn();
    input.note('Skipped the first column, which labels the rows.');
  }
  records.rows.forEach((row, y) => checkRow(records, row, y));
  return { rows: records.rows, offsetOf };
}

/**
 * Among rows that have names, one named Total would pass for data. It plainly is none if it comes
 * last and adds up. A last row that adds up and has no name may be either.
 */
function dropTotal(records: Records): void {
  const { input, rows } = records;
  const column = rows[0].findIndex(Number.isNaN);
  const last = rows.length - 1;
  if (column < 0 || last === 0 || records.field(0, column).text === '') return;
  const sumAbove = (x: number): number =>
    rows.reduce((sum, row, y) => (y < last ? sum + row[x] : sum), 0);
  const addsUp = !rows[last].some((value, x) => Math.abs(value - sumAbove(x)) > 1e-6);
  // To split every row again would take half as long as reading them did.
  const first = SUMMARY_WORD.test(input.text.slice(records.start(1))) ? 1 : last;
  for (let y = first; y <= last; y++) {
    const { text, offset } = records.field(y, column);
    if (!SUMMARY.test(text) && !(y === last && y > 1 && addsUp && text === '')) continue;
    if (y < last || !addsUp || text === '')
      throw input.error(
        offset,
        `the row ${quote(text)} may sum up the others; take it out, or give it another name`,
      );
    input.note(`Skipped the row ${quote(text)}, which adds up the others.`);
    rows.pop();
  }
}

function refuseSummaryColumn({ input, names, width }: Records): void {
  const name = width > 1 && names?.length === width ? names[width - 1] : undefined;
  if (name && SUMMARY.test(name.text))
    throw input.error(
      name.offset,
      `the column ${quote(name.text)} may sum up the others; take it out, or rename it`,
    );
}

/** A header such as `x,y,value` has a line for each cell, and is no matrix three cells wide. */
function refuseListOfCells({ input, names, nameTexts, width }: Records): void {
  if (input.options.header || width !== 3 || names?.length !== 3) return;
  if (!findRookColumns(nameTexts)) return;
  const advice = `lay them out in rows and columns, or pass ${input.flag('header')} if they already are`;
  throw input.error(names[0].offset, `this header suggests a line for each cell; ${advice}`);
}

/** Separators at the end of each row are padding, unless the header names a column there. */
function checkEmptyColumn(records: Records): void {
  const { input, names, cells, width, rows } = records;
  const { separator } = cells;
  const endsEmpty = (y: number): boolean => records.line(y).endsWith(separator);
  if (separator === '' || !endsEmpty(0)) return;
  const name = names?.[width];
  if (name && cells.isName(name))
    throw input.error(
      name.offset,
      `the column ${quote(name.text)} is empty; fill it, or take out its name`,
    );
  if (separator !== '|' && endsEmpty(rows.length - 1))
    input.note('Skipped the last column, which is empty.');
}

function checkRow(records: Records, row: number[], y: number): void {
  const { input, rows } = records;
  if (row.includes(NaN)) {
    const fields = records.fields(y);
    const x = row.findIndex(Number.isNaN);
    const field = fields.find(({ text }) => isEllipsis(text)) ?? records.field(y, x);
    const isCorner = x === 0 && field.text === '';
    const hasHeader = input.options.header || records.names?.length === row.length;
    const mayBeHeader = y === 0 && !hasHeader && (field.text.length > 1 || isCorner);
    const advice = mayBeHeader
      ? `if this row is a header, pass ${input.flag('header')}`
      : undefined;
    throw records.cells.fault(field, advice);
  }
  if (row.length !== rows[0].length) {
    const detail = `this row has ${counted(row.length, 'value')}, but the first row has ${grouped(rows[0].length)}`;
    throw input.error(records.field(y, Math.min(row.length - 1, rows[0].length)).offset, detail);
  }
}

/** Drops a header that holds numbers. One of names has been set apart with the titles. */
function dropHeader(records: Records, purpose: Purpose): void {
  const { input, rows, names } = records;
  const hasNames = names?.length === records.width || records.hasIndex;
  if (rows.length < 2 || (hasNames && !rows[0].includes(NaN))) return;
  if (!(input.options.header ?? hasNumberedHeader(records, purpose))) return;
  const fields = records.fields(0);
  const gap = fields.find(isGap);
  if (gap) throw records.cells.fault({ ...gap, text: '...' });
  input.note(`Skipped the header ${quote(records.line(0))}.`);
  records.names = fields;
  records.dropRow();
}

/** Where pandas has left columns out, or carries them over to a second block. */
const isGap = ({ text }: Span): boolean => text === '...' || text === '\\';

function hasNumberedHeader(records: Records, purpose: Purpose): boolean {
  const [first] = records.rows;
  if (Number.isNaN(first[0]) && LABEL_COLUMN.test(records.field(0, 0).text))
    return isCounted(first.slice(1)) && !namesRooks(records) && hasLabelsBelow(records);
  if (first.includes(NaN)) return records.fields(0).some(isGap);
  if (countsFrom(1, first) && first.length > 2 && first.length === records.width)
    if (records.rows[1][0] === 0 && isPuzzle(records, purpose))
      throw ambiguousHeader(records, 'or the numbers of the columns');
  if (!countsFrom(0, first) || records.field(0, 0).text !== '0') return false;
  if (first.length === records.width - 1) return records.isAboveIndex(records.fields(0), 1);
  if (first.length === records.width && first.length > 1) checkNumberedHeader(records, purpose);
  return false;
}

/** Without them, a first row such as `,1,2` is more likely data that lacks its first cell. */
function hasLabelsBelow({ rows }: Records): boolean {
  const labels = firstColumn(rows).slice(1);
  return labels.every(Number.isNaN) || isCounted(labels.sort((a, b) => a - b));
}

function ambiguousHeader(records: Records, otherReading: string): Error {
  const { input } = records;
  const flags = `${input.flag('header')} or ${input.flag('header', false)}`;
  const detail = `${quote(records.line(0))} may be the first row ${otherReading}; pass ${flags}`;
  return input.error(records.start(0), detail);
}

/** `to_csv(index=False)` writes the header 0,1,2, which is also a fine first row. */
function checkNumberedHeader(records: Records, purpose: Purpose): void {
  const { input, rows, cells } = records;
  const body = rows.slice(1);
  const isPrinted = cells.separator === ' ' || cells.separator === '';
  if (isPrinted && (rows[0].length < 3 || cells.separator === '')) return;
  const row = quote(records.line(0));
  const isPlausible =
    purpose === 'rooks'
      ? body.every((rook) => rook.every((value) => value < body.length))
      : !mustStartAtZero(records, purpose) || body[0][0] === 0;
  if (isPlausible)
    throw ambiguousHeader(records, 'or, as pandas writes them, the numbers of the columns');
  if (purpose !== 'rooks')
    input.note(`Read ${row} as the first row. If it is a header, pass ${input.flag('header')}.`);
}

/** The puzzle's grid starts with 0, which rules out most readings of an ambiguous edge. */
function isPuzzle({ input: { options }, rows }: Records, purpose: Purpose): boolean {
  if (purpose === 'times') return true;
  if (options.values) return options.values === 'opensAt';
  const mayBeTimed = purpose === 'any' || options.kind === 'route';
  return mayBeTimed && rows.some((row) => row.some((value) => value > 1));
}

/** Opening times that were named as such may start with any number. */
const mustStartAtZero = (records: Records, purpose: Purpose): boolean =>
  isPuzzle(records, purpose) && (purpose === 'times' || !records.input.options.values);

function hasRowLabels(records: Records, purpose: Purpose): boolean {
  const { input, rows, names, width } = records;
  if (width < 2) return false;
  const column = firstColumn(rows);
  if (column.every(Number.isNaN)) {
    const labels = rows.slice(0, 100).map((_, y) => records.field(y, 0));
    const areDistinct = new Set(labels.map(({ text }) => text)).size === labels.length;
    const isLabelled = rows.length > 1 || names !== undefined;
    return isLabelled && areDistinct && labels.every((label) => records.cells.isName(label));
  }
  if (records.hasIndex || (names?.length === width && names[0].text === '')) return true;
  if (names?.length === width && LABEL_COLUMN.test(names[0].text) && purpose !== 'rooks')
    return isCounted(column);
  if (purpose === 'rooks') return width === 3 && isCounted(column);
  if (!isCounted(column) || width < 3 || rows.length < 2 || records.cells.separator === '')
    return false;
  // R prints its rows from 1, under a header that leaves that column out.
  const isUnnamed = names?.length === width - 1;
  const isFromZero = column[0] === 0;
  const mayBeLabels =
    (isPuzzle(records, purpose) && rows[0][1] === 0) ||
    (!mustStartAtZero(records, purpose) && isFromZero && rows.length > 2);
  if (mayBeLabels || (isUnnamed && !isFromZero)) {
    const flags = `${input.flag('rowLabels')} or ${input.flag('rowLabels', false)}`;
    const detail = `the first column counts up by one, and may be cells or the numbers of the rows; pass ${flags}`;
    throw input.error(records.start(0), detail);
  }
  if (isFromZero && rows.length > 2)
    input.note(
      `Read the first column as cells. If it numbers the rows, pass ${input.flag('rowLabels')}.`,
    );
  return false;
}

/** Only two names count here, as a header such as `row,a,b,c` holds a rook's names by chance. */
function namesRooks(records: Records): boolean {
  const names = records.nameTexts.filter((name) => name !== '');
  return names.length === 2 && findRookColumns(names) !== undefined;
}

/** A header such as `Name,X,Y`, where only the rooks' two columns hold numbers. */
function listsNamedRooks({ input, nameTexts, rows }: Records): boolean {
  const columns = input.options.header ? undefined : findRookColumns(nameTexts);
  const hasOtherNumber = (row: number[]): boolean =>
    row.some((value, x) => !Number.isNaN(value) && !columns!.includes(x));
  return columns !== undefined && !rows.some(hasOtherNumber);
}

/** The [row, column] pairs of a table that names those columns. It may have others beside them. */
function namedRooks(records: Records): number[][] | undefined {
  const { input, nameTexts: names } = records;
  const columns = findRookColumns(names);
  if (!columns && names.length === 2 && hintsAtColumnFirst(names) && !input.options.order) {
    const flags = `${input.flag('order', 'row,col')} or ${input.flag('order', 'x,y')}`;
    throw input.error(
      records.names![0].offset,
      `this header does not say which column is which; pass ${flags}`,
    );
  }
  const shift = records.hasIndex ? 1 : 0;
  // Names beyond the columns are the words of a title.
  if (!columns || Math.max(...columns) + shift >= Math.max(records.width, records.rows[0].length))
    return undefined;
  const [rowName, columnName] = columns.map((column) => quote(names[column]));
  input.note(`Read each rook's row from ${rowName}, and its column from ${columnName}.`);
  return records.rows.map((row, y) => {
    if (row.length > names.length + shift) {
      const detail = `this row has ${counted(row.length, 'value')}, but the header names ${names.length}`;
      throw input.error(records.field(y, names.length + shift).offset, detail);
    }
    return columns.map((column) => {
      const value = row[column + shift];
      if (value === undefined || Number.isNaN(value))
        throw records.cells.fault(records.field(y, column + shift));
      return value;
    });
  });
}
