/** Maps drawn with `#` and `.`: tells their rows from what stands round them. */
import type { PlainGrid } from '../../model/grid/spec.js';
import { LIMITS } from '../../model/limits.js';
import { checkCellCount } from '../../model/read/shape.js';
import { counted, quote } from '../../model/text.js';
import { type ParsedMap, withNotes } from '../content-types.js';
import { Input, type Span } from '../input.js';
import type { ParseOptions, Source } from '../options.js';
import { hasLetter } from '../tokens.js';
import { isMark, namedMarks, readDrawnRows, type TextMap, tooManyCells } from './rows.js';

const SIZE_LINE = /^(\d+)(?:[\s,;x×]+(\d+))?$/;

const isComment = (text: string): boolean => /^(?:\/\/|;\s)/.test(text);

/** As a spreadsheet saves one. */
const isEmptyRow = (text: string): boolean => /^[,;\s]+$/.test(text);

/** Words, where a row has marks. A row with a slip in it is still mostly `#` and `.`. */
function isTitle(text: string): boolean {
  const start = text.slice(0, 1000);
  const words = start.match(/[a-z\xc0-\u1fff\u3040-\ud7ff\ufffd]{3,}/gi)?.filter(hasLetter) ?? [];
  const isWord = (word: string): boolean => /[^SGEPRT]/i.test(word) && new Set(word).size > 2;
  return words.some(isWord) && start.replace(/[^#.]/g, '').length < start.length / 3;
}

/** A text map, and no other format. */
export function parseTextMap(source: Source, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  const { grid, marks } = readTextMap(input);
  return withNotes(input, { format: 'text-map', grid, marks });
}

export function isTextMap(input: Input, lines: readonly Span[]): boolean {
  const rows = lines.filter(({ text }) => !isComment(text) && !isTitle(text) && !isEmptyRow(text));
  const body = rows.map(({ text }) => text).slice(SIZE_LINE.test(rows[0]?.text) ? 1 : 0);
  const drawn = body.join('\n');
  if (!/[#█.·]|^[SGEPRT*\s]+$/.test(drawn)) return hasOwnAlphabet(input, body);
  // In a table, even one that is mostly walls, a digit stands alone or in a number.
  return !/\d/.test(drawn) || (/[#.]{2}/.test(body[0]) && !/[\s,;|]/.test(body[0]));
}

/** A map with none of the usual marks: it has those that were named, or even rows of a few others. */
function hasOwnAlphabet(input: Input, rows: readonly string[]): boolean {
  const drawn = rows.join('');
  if (/\d|true|false|inf|∞/i.test(drawn)) return false;
  const named = namedMarks(input);
  if (named.some((mark) => mark.length > 1)) return false;
  if (named.some((mark) => drawn.includes(mark))) return true;
  return (
    rows.length > 1 &&
    rows.every((row) => row.length === rows[0].length) &&
    new Set(drawn).size <= 8
  );
}

export function readTextMap(input: Input): TextMap {
  let size: Span | undefined;
  let title: Span | undefined;
  let first: Span | undefined;
  let last: Span | undefined;
  const separated = hasSeparators(input);
  const spacesAreCells = !/[.·]/.test(input.text);
  const isAllMarks = (text: string): boolean =>
    [...text.slice(0, 1000)].every((mark) => isMark(input, mark));
  function* rows(): Generator<Span> {
    for (const line of input.lines()) {
      if (isComment(line.text) || (separated && isEmptyRow(line.text))) continue;
      if (!first && isTitle(line.text) && !isAllMarks(line.text)) {
        title = line;
        input.note(`Skipped the title ${quote(line.text)}.`);
      } else if (!first && !size && SIZE_LINE.test(line.text)) size = line;
      else {
        if (!first) checkRowCount(input, separated ? 1 : line.text.length);
        first ??= line;
        if (spacesAreCells && last) refuseUnevenRows(input, last, line);
        yield (last = line);
      }
    }
  }
  const map = readDrawnRows(input, rows(), separated);
  if (size) checkSizeLine(input, size, map.grid);
  else checkBlankEdges(input, first!, last!, map.grid, spacesAreCells && !separated);
  // A first row with several stray letters can look like a word.
  if (title?.text.length === map.grid.width && /^\S*[#.]\S*$/.test(title.text))
    readDrawnRows(input, [title]);
  return map;
}

/** Counting lines is much faster than reading them. The spare ones are for titles and comments. */
function checkRowCount(input: Input, width: number): void {
  if (input.text.length <= LIMITS.cells) return;
  const excess = input.findExcess(/\S.*/g, Math.ceil(LIMITS.cells / width) + 1000);
  if (excess >= 0) throw tooManyCells(input, excess);
}

const blankRow = (input: Input, offset: number): Error =>
  input.error(offset, 'this row is all spaces; draw free cells as ".", or take the row out');

/** Where spaces are cells, an indent or a line of them may be free cells. */
function refuseUnevenRows(input: Input, above: Span, below: Span): void {
  if (input.indentAt(above.offset) !== input.indentAt(below.offset))
    throw input.error(
      below.offset,
      'this row has another indent than the first; draw free cells as "."',
    );
  const from = input.lineEnd(above.offset);
  const blank = /\n( +)(?=\n)/.exec(input.text.slice(from, below.offset));
  if (blank && blank[1].length >= above.text.length) throw blankRow(input, from + blank.index + 1);
}

/** Blanks round a map are not cells. That matters unless walls close it on that side. */
function checkBlankEdges(
  input: Input,
  first: Span,
  last: Span,
  grid: PlainGrid,
  spacesAreCells: boolean,
): void {
  const { text } = input;
  const { walls = ['.'] } = grid;
  const indent = input.indentAt(first.offset);
  const rowLength = indent + first.text.length;
  const firstStart = first.offset - indent;
  const above = text.lastIndexOf('\n', firstStart - 2) + 1;
  const edges = [
    { start: firstStart > 1 ? above : text.length, row: walls[0] },
    { start: input.lineEnd(last.offset) + 1, row: walls[walls.length - 1] },
  ];
  for (const { start, row } of edges) {
    const line = text.slice(start, input.lineEnd(start));
    if (line.length < Math.max(2, rowLength) || /[^ ]/.test(line)) continue;
    if (spacesAreCells && row.includes('.')) throw blankRow(input, start);
    input.note('Skipped a row of spaces at the edge of the map.');
  }
  const isPadded = ({ offset, text: row }: Span): boolean => text[offset + row.length] === ' ';
  // A deeper indent is that of the code or the page round the map.
  const losesLeft = indent === 1 && walls.some((row) => row.startsWith('.'));
  const losesRight = isPadded(first) && isPadded(last) && walls.some((row) => row.endsWith('.'));
  if (spacesAreCells && (losesLeft || losesRight))
    throw input.error(
      first.offset,
      'the spaces at the ends of the rows may be cells; draw free cells as ".", or take the spaces out',
    );
  if ([first, last].every((row) => /[,;]$/.test(row.text)) && grid.width < first.text.length)
    input.note('Skipped the last column, which is empty.');
}

function checkSizeLine(input: Input, { text, offset }: Span, { width, height }: PlainGrid): void {
  const sides = text.split(/\D+/).map(Number);
  const [rows, columns = width] = sides;
  if ((rows === height && columns === width) || (rows === width && sides[1] === height)) return;
  input.placing(offset, () => checkCellCount({ width: columns, height: rows }, ''));
  const found = `${counted(height, 'row')} of ${counted(width, 'cell')}`;
  throw input.error(offset, `this line gives the size as ${quote(text)}, but the map has ${found}`);
}

/** Whether cells stand apart, as in `# . S`, or as a spreadsheet saves them. */
function hasSeparators(input: Input): boolean {
  const { separator } = input.options;
  if (separator) return separator !== 'none';
  const rows = input.firstLines(50).filter(({ text }) => /^[^\d]*$/.test(text));
  const texts = rows.map(({ text }) => text).filter((text) => !isComment(text) && !isTitle(text));
  const drawn = texts.join('\n');
  const isBetweenCells = (mark: string): boolean =>
    drawn.includes(mark) && !namedMarks(input).includes(mark);
  // Two marks side by side, or the corner of a maze drawn with lines.
  if ([...',;|\t'].some(isBetweenCells) && !/[#.]{2}|\+-/.test(drawn)) return true;
  if (!/\S \S/.test(drawn) || /\S\S/.test(drawn)) return false;
  if (drawn.includes('.') || !drawn.includes('  ')) return true;
  const advice = `draw free cells as ".", or pass ${input.flag('separator', 'none')} if every space is one`;
  throw input.error(rows[0].offset, `a space here may be a cell or stand between cells; ${advice}`);
}
