/** The `.map` and `.scen` files of the Moving AI benchmarks. */
import { invalid, unsupported } from '../model/errors.js';
import { type PlainGrid, writeGridSpec } from '../model/grid/spec.js';
import type { GridSpec } from '../model/grid/types.js';
import { type Grid, readGrid } from '../model/grid/grid.js';
import type { FleetProblem } from '../model/kinds/fleet.js';
import { readCell } from '../model/read/cells.js';
import { checkCellCount } from '../model/read/shape.js';
import { readList } from '../model/read/values.js';
import { counted, grouped, quote } from '../model/text.js';
import { type ParsedMap, type ScenarioRow, withNotes } from './content-types.js';
import { Input, type Span } from './input.js';
import type { ParseOptions, Source } from './options.js';
import { walledGrid, wallRow } from './text/rows.js';

/** League of Robot Runners adds `E`, a free cell at which tasks end. */
const FREE_MARKS = '.GSE';
const WALL_MARKS = '@OTW#';
const MOST_ROWS = 1_000_000;
const ROW_NUMBERS = ['map width', 'map height', 'start x', 'start y', 'goal x', 'goal y', 'length'];

/** A Moving AI or League of Robot Runners `.map` file, and no other format. */
export function parseMovingAiMap(source: Source, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  return withNotes(input, { format: 'movingai-map', grid: readMovingAiMap(input) });
}

/** The rows of a Moving AI `.scen` file. */
export function parseScenario(source: Source, options?: ParseOptions): ScenarioRow[] {
  const input = new Input(source, options);
  if (input.firstLines(1).length === 0) throw input.error(0, 'the input is empty');
  return readScenario(input);
}

/** The fleet that has a mover for each of these rows of a scenario. */
export function scenarioProblem(
  grid: Grid | GridSpec,
  rows: readonly ScenarioRow[],
): FleetProblem & { kind: 'fleet' } {
  const { size } = readGrid(grid, 'grid');
  readList(rows, 'rows');
  const movers = rows.map(({ width, height, start, goal }, i) => {
    if (width === size.width && height === size.height) return { start, goal };
    const sizes = `${width}×${height}, but the map is ${size.width}×${size.height}`;
    throw invalid(`rows[${i}]`, `this row is for a map of ${sizes}`);
  });
  return { kind: 'fleet', grid, movers };
}

/** The text of a `.map` file. A grid that has more than walls is refused. */
export function formatMovingAiMap(grid: Grid | GridSpec): string {
  const { width, height, walls, ...rest } = writeGridSpec(readGrid(grid, ''));
  const [extra] = Object.keys(rest);
  if (extra) throw unsupported(extra, 'a Moving AI map holds only walls');
  const rows = walls ?? Array<string>(height).fill('.'.repeat(width));
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${rows.join('\n').replaceAll('#', '@')}\n`;
}

export function isMovingAiMap([first, ...rest]: readonly Span[]): boolean {
  if (/^type\s+octile/i.test(first.text)) return true;
  return /^(?:type|height|width)\s/i.test(first.text) && rest.some(isMapLine);
}

const isMapLine = (line: Span): boolean => /^map$/i.test(line.text);

export function isScenario([first]: readonly Span[]): boolean {
  return /^version\s+[\d.]+$|^\d+\s.*\.map(?:\s+[\d.]+){7}$/i.test(first.text);
}

function readMapHeader(input: Input, lines: Iterator<Span, void>): PlainGrid {
  const size: Record<string, number> = {};
  let line = lines.next().value;
  for (; line && !isMapLine(line); line = lines.next().value) {
    const [, word, value] = /^(type|height|width)\s+(\S+)$/i.exec(line.text) ?? [];
    if (!word) break;
    const key = word.toLowerCase();
    const offset = line.offset + line.text.length - value.length;
    if (key in size) throw input.error(line.offset, `the header gives the ${key} twice`);
    if (key === 'type') {
      if (/^octile$/i.test(value)) continue;
      throw input.error(offset, `expected the type "octile", found ${quote(value)}`, 'unsupported');
    }
    if (!/^0*[1-9]\d*$/.test(value)) throw input.expected(offset, `a ${key} of 1 or more`);
    size[key] = Number(value);
    const { width = 1, height = 1 } = size;
    if ('width' in size && 'height' in size)
      input.placing(offset, () => checkCellCount({ width, height }, ''));
  }
  const missing = ['height', 'width'].find((key) => !(key in size));
  if (missing || !line || !isMapLine(line))
    throw input.expected(line ? line.offset : input.text.length, `the line "${missing ?? 'map'}"`);
  return { width: size.width, height: size.height };
}

/** The League's kit reads no further than the last row, and takes only `@` and `T` for walls. */
export function readMovingAiMap(input: Input, { isLeague = false } = {}): PlainGrid {
  const lines = input.lines();
  const { width, height } = readMapHeader(input, lines);
  const { wall = [], free = [] } = input.options;
  const wallMarks = new Set(
    [...(isLeague ? '@T' : WALL_MARKS), ...wall].filter((mark) => !free.includes(mark)),
  );
  const walls: string[] = [];
  let hasWater = false;
  for (const { text, offset } of lines) {
    if (walls.length === height && isLeague) break;
    if (walls.length === height)
      throw input.error(offset, `the header gives a height of ${height}, but more rows follow`);
    if (text.length !== width) {
      const detail = `this row has ${counted(text.length, 'cell')}, but the header gives a width of ${width}`;
      throw input.error(offset + Math.min(width, text.length), detail);
    }
    const isWall = (mark: string, x: number): boolean => {
      if (wallMarks.has(mark)) return true;
      if (FREE_MARKS.includes(mark) || free.includes(mark)) return false;
      // To the kit every other mark is free, but O, W and # are walls to the format's other readers.
      if (isLeague && !(WALL_MARKS.includes(mark) && text.includes(mark))) return false;
      const asFree = `if free, pass ${input.flag('free', [mark])}`;
      const advice = `if it is a wall, pass ${input.flag('wall', [mark])}; ${asFree}`;
      throw input.expected(
        offset + x,
        isLeague ? 'a free cell, or one of the walls @ and T' : 'one of . G S E @ O T W',
        /["'gse]/.test(mark) ? asFree : advice,
      );
    };
    walls.push(wallRow(text, isWall));
    hasWater ||= text.includes('W');
  }
  if (walls.length < height) {
    const detail = `the map ends after ${counted(walls.length, 'row')}, but the header gives a height of ${height}`;
    throw input.error(input.text.length, detail);
  }
  if (hasWater && wallMarks.has('W'))
    input.note('Water (W) cannot be entered from land, so it is read as wall.');
  return walledGrid(width, walls);
}

export function readScenario(input: Input): ScenarioRow[] {
  const rows: ScenarioRow[] = [];
  let line = 1;
  let linesCountedTo = 0;
  for (const span of input.lines()) {
    for (; linesCountedTo < span.offset; linesCountedTo++)
      if (input.text[linesCountedTo] === '\n') line++;
    const version = rows.length === 0 ? /^version\s+(.*)/i.exec(span.text) : null;
    if (version) {
      if (Number(version[1]) === 1) continue;
      const detail = `expected scenario version 1, found ${quote(version[1])}`;
      throw input.error(span.offset, detail, 'unsupported');
    }
    rows.push({ ...readScenarioRow(input, span), line });
    // Once one row shows that this is a scenario, the rest are counted before they are read.
    if (rows.length === 1) refuseManyRows(input, span.offset);
  }
  return rows;
}

function refuseManyRows(input: Input, from: number): void {
  const row = /\S.*/g;
  row.lastIndex = from;
  const at = input.findExcess(row, MOST_ROWS);
  if (at >= 0)
    throw input.tooLarge(at, `the scenario is above the limit of ${grouped(MOST_ROWS)} rows`);
}

/** The map's name may hold spaces, so the numbers are counted from the end of the row. */
function readScenarioRow(input: Input, { text, offset }: Span): Omit<ScenarioRow, 'line'> {
  if (text.length > 5000) throw input.error(offset, 'this line is too long for a scenario row');
  const fields = [...text.matchAll(/\S+/g)];
  const numberFields = fields.slice(-ROW_NUMBERS.length);
  // A name that ends in ".map" shows where the numbers begin, and so whether there are too many.
  const nameEnd = fields.findLastIndex(([field]) => /\.map$/i.test(field));
  const count = nameEnd > 0 || fields.length < 9 ? fields.length - Math.max(0, nameEnd - 1) : 9;
  if (count !== 9) {
    const columns = `bucket, map, ${ROW_NUMBERS.join(', ')}`;
    throw input.error(offset, `expected 9 columns (${columns}), found ${count}`);
  }
  if (!/^\d+$/.test(fields[0][0])) throw input.expected(offset, 'a whole number for the bucket');
  const [width, height, startX, startY, goalX, goalY, length] = numberFields.map((field, i) => {
    const isLength = ROW_NUMBERS[i] === 'length';
    const numeral = isLength ? /^\d{1,15}(?:\.\d*)?(?:e[+-]?\d\d?)?$/i : /^\d{1,15}$/;
    if (numeral.test(field[0])) return Number(field[0]);
    const expected = `${isLength ? 'a number' : 'a whole number'} for the ${ROW_NUMBERS[i]}`;
    throw input.error(offset + field.index, `expected ${expected}, found ${quote(field[0])}`);
  });
  const start = { x: startX, y: startY };
  const goal = { x: goalX, y: goalY };
  input.placing(
    (path) => offset + numberFields[path === 'start' ? 2 : 4].index,
    () => [readCell(start, 'start', { width, height }), readCell(goal, 'goal', { width, height })],
  );
  const map = text.slice(fields[1].index, numberFields[0].index).trimEnd();
  return { map, width, height, start, goal, length };
}
