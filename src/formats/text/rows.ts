/** Rows of marks as walls, and as the cells that the letters name. */
import type { PlainGrid } from '../../model/grid/spec.js';
import type { Cell } from '../../model/grid/types.js';
import { LIMITS } from '../../model/limits.js';
import { counted, describeCell, grouped, quote } from '../../model/text.js';
import type { Marks } from '../content-types.js';
import type { Input, Span } from '../input.js';

export interface TextMap {
  grid: PlainGrid;
  marks: Marks;
  /** Whether the pieces are drawn as `R`. */
  hasRooks: boolean;
}

const WALL_MARKS = ['#', '█'];
const FREE_MARKS = '.· ';
const LISTS_BY_MARK: Readonly<Record<string, readonly Exclude<keyof Marks, 'start'>[]>> = {
  G: ['goals'],
  E: ['goals'],
  P: ['pieces'],
  R: ['pieces'],
  T: ['targets'],
  '*': ['pieces', 'targets'],
};
const LEGEND =
  '# (wall), . (free), S (start), G (goal), P (piece), T (target), * (both) or R (rook)';

export const namedMarks = ({ options }: Input): string[] => [
  ...(options.wall ?? []),
  ...(options.free ?? []),
];

export function isMark(input: Input, mark: string): boolean {
  const own = [...WALL_MARKS, ...FREE_MARKS, 'S', ...Object.keys(LISTS_BY_MARK)];
  return own.includes(mark.toUpperCase()) || namedMarks(input).includes(mark);
}

/** A row as `#` and `.`. */
export function wallRow(cells: string, isWall: (mark: string, x: number) => boolean): string {
  if (!/[^#.]/.test(cells) && !isWall('.', 0) && isWall('#', 0)) return cells;
  return cells
    .split('')
    .map((mark, x) => (isWall(mark, x) ? '#' : '.'))
    .join('');
}

/** Like every `PlainGrid`, it leaves out walls that change nothing. */
export function walledGrid(width: number, walls: string[]): PlainGrid {
  return { width, height: walls.length, ...(walls.some((row) => row.includes('#')) && { walls }) };
}

/** The cells of a row whose cells stand apart, and the offset of each in the row. */
function separateCells(input: Input, row: Span): { cells: string; offsets: number[] } {
  const cell = /(["']?)([^\s,;|"'])\1(?:[\s,;|]*$| *[,;|\t] *| +)/y;
  const marks: string[] = [];
  const offsets: number[] = [];
  while (cell.lastIndex < row.text.length && marks.length <= LIMITS.cells) {
    const at = cell.lastIndex;
    const match = cell.exec(row.text);
    if (!match && /[,;|\t]/.test(row.text[at]))
      throw input.error(row.offset + at, 'this cell is empty; draw free cells as "."');
    if (!match) throw input.expected(row.offset + at, 'one character for each cell');
    marks.push(match[2]);
    offsets.push(at + match[1].length);
  }
  return { cells: marks.join(''), offsets };
}

/** How often a mark that means nothing here is drawn, and where first. */
type Strangers = Map<string, { offset: number; count: number }>;

/** More kinds of unknown marks than this are no map's alphabet. */
const MOST_STRANGERS = 8;
/** A map with an unknown mark is read on only to choose the advice, which this many cells settle. */
const CELLS_FOR_ADVICE = 300_000;

export function readDrawnRows(input: Input, rows: Iterable<Span>, separated = false): TextMap {
  const { wall = [], free = [] } = input.options;
  const wallMarks = new Set([...WALL_MARKS.filter((mark) => !free.includes(mark)), ...wall]);
  const freeMarks = new Set([...FREE_MARKS, ...free]);
  const walls: string[] = [];
  const grid = { width: 0, height: 0, walls };
  const map: TextMap = { grid, marks: { goals: [], pieces: [], targets: [] }, hasRooks: false };
  const strangers: Strangers = new Map();
  // Each with its first offset.
  const formationMarks = new Map<string, number>();
  let hasFloor = false;
  for (const row of rows) {
    const { cells, offsets } = separated ? separateCells(input, row) : { cells: row.text };
    const y = grid.height++;
    grid.width ||= cells.length;
    if (grid.width * grid.height > LIMITS.cells || cells.length > LIMITS.cells)
      throw tooManyCells(input, row.offset);
    const isWall = (mark: string, x: number): boolean => {
      if (wallMarks.has(mark)) return true;
      if (freeMarks.has(mark)) return false;
      const offset = row.offset + (offsets?.[x] ?? x);
      if (strangers.has(mark)) strangers.get(mark)!.count++;
      else if (isMark(input, mark)) addMark(input, map, { text: mark, offset }, { x, y });
      else if (strangers.set(mark, { offset, count: 1 }).size > MOST_STRANGERS)
        throw unknownMark(input, strangers);
      if (/[PRT*]/i.test(mark) && !formationMarks.has(mark)) formationMarks.set(mark, offset);
      return false;
    };
    walls.push(wallRow(cells, isWall));
    hasFloor ||= [...freeMarks].some((mark) => cells.includes(mark) && !wallMarks.has(mark));
    if (cells.length !== grid.width || grid.width === 0) {
      if (strangers.size > 0) throw unknownMark(input, strangers);
      const first = y === 0 ? 'a map needs at least one' : `the first row has ${grid.width}`;
      throw input.error(row.offset, `this row has ${counted(cells.length, 'cell')}, but ${first}`);
    }
    if (strangers.size > 0 && grid.width * grid.height > CELLS_FOR_ADVICE) break;
  }
  if (grid.height === 0) throw input.expected(input.text.length, 'a row of the map');
  map.grid = walledGrid(grid.width, walls);
  if (strangers.size > 0)
    throw unknownMark(input, strangers, waysOut(input, strangers, map, hasFloor));
  refuseScenery(input, map, formationMarks);
  return map;
}

export function tooManyCells(input: Input, offset: number): Error {
  return input.tooLarge(offset, `the map is above the limit of ${grouped(LIMITS.cells)} cells`);
}

function unknownMark(input: Input, strangers: Strangers, advice = ''): Error {
  const [[mark, { offset }]] = strangers;
  return input.error(offset, `expected ${LEGEND}, found ${quote(mark)}${advice && `; ${advice}`}`);
}

/** Offers a mark as a wall only if it cannot well be the floor, the start or the goal. */
function waysOut(
  input: Input,
  strangers: Strangers,
  { grid, marks }: TextMap,
  hasFloor: boolean,
): string {
  const all = [...strangers.keys()].filter((mark) => !/["'`\ufffd]/.test(mark));
  const countOf = (mark: string): number => strangers.get(mark)!.count;
  const commonest = all.toSorted((a, b) => countOf(b) - countOf(a))[0];
  if (all.length === 0) return '';
  if (!hasFloor && grid.walls)
    return `if ${quote(commonest)} is the floor, pass ${input.flag('free', [commonest])}`;
  // With neither a wall nor a floor to go by, only the user can tell the marks apart.
  if (!hasFloor && all.length > 1)
    return `name the marks with ${input.flagToFill('wall', ['MARK'])} and ${input.flagToFill('free', ['MARK'])}`;
  const lacksAnEnd = !marks.start || marks.goals.length === 0;
  const mayBeAnEnd = (mark: string): boolean =>
    lacksAnEnd && countOf(mark) === 1 && /[A-Z@$]/.test(mark);
  const walls = hasFloor ? all.filter((mark) => !(grid.walls && mayBeAnEnd(mark))) : all;
  const asFree = `if free, pass ${input.flag('free', all)}`;
  if (walls.length === 0) return `${asFree}, and name a start or goal by its cell`;
  return `if it is a wall, pass ${input.flag('wall', walls)}; ${asFree}`;
}

function addMark(input: Input, map: TextMap, { text, offset }: Span, cell: Cell): void {
  const { marks } = map;
  const mark = text.toUpperCase();
  if (mark === 'S') {
    if (marks.start)
      throw input.error(offset, `a second start; the first is at ${describeCell(marks.start)}`);
    marks.start = cell;
    return;
  }
  map.hasRooks ||= mark === 'R';
  for (const list of LISTS_BY_MARK[mark]) {
    if (marks[list].push({ ...cell }) <= LIMITS.rooksToPlan) continue;
    const detail = `the map marks more ${list} than the limit of ${grouped(LIMITS.rooksToPlan)}`;
    throw input.tooLarge(offset, detail);
  }
}

/** Many maps draw walls with `*`, trees with `T` and rocks with `R`, which here mark a formation. */
function refuseScenery(input: Input, { marks }: TextMap, drawn: ReadonlyMap<string, number>): void {
  const { start, goals, pieces, targets } = marks;
  const { kind } = input.options;
  const wantsPieces = kind
    ? kind === 'formation' || kind === 'peaceful'
    : !start && goals.length === 0;
  const isOnTarget = ({ x, y }: Cell, i: number): boolean =>
    x === targets[i].x && y === targets[i].y;
  const areAllStars = pieces.length === targets.length && pieces.every(isOnTarget);
  const isFormation = pieces.length > 0 && targets.length > 0 && !areAllStars;
  if (wantsPieces || isFormation || drawn.size === 0) return;
  const all = [...drawn.keys()];
  const advice = `if it is a wall, pass ${input.flag('wall', all)}; if free, pass ${input.flag('free', all)}`;
  const detail = `${quote(all[0])} marks a piece or a target, but this map is not read as a formation; ${advice}`;
  throw input.error(drawn.get(all[0])!, detail);
}

/** `reader` is what has no use for them, such as "A path". */
export function noteDroppedMarks(input: Input, reader: string, marks: Partial<Marks>): void {
  const { start, goals = [], pieces = [], targets = [] } = marks;
  if (start || goals.length > 0) input.note(`${reader} leaves out the marked start and goals.`);
  if (pieces.length + targets.length > 0)
    input.note(`${reader} leaves out the marked pieces and targets.`);
}
