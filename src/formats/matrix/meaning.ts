/** What a matrix stands for: the grid of the minimum-time puzzle, a list of rooks, or any grid. */
import { type PlainGrid, readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import { readOpensAt } from '../../model/read/matrices.js';
import { readRookPairs } from '../../model/read/puzzles.js';
import { readRowsSize } from '../../model/read/shape.js';
import { quote } from '../../model/text.js';
import type { Input } from '../input.js';
import type { ParseOptions } from '../options.js';
import { checkMatrix, FREE, type Matrix, WALL } from './matrix.js';

type Values = NonNullable<ParseOptions['values']>;

const MEANINGS: Readonly<Record<Values, string>> = {
  walls: 'walls, with 0 for a free cell',
  costs: 'costs',
  opensAt: 'opening times',
};

export const isRookList = ({ name, order }: Matrix): boolean => name === 'rooks' || !!order;

const BOOLEAN = /^(?:true|false)$/i;

const valuesOf = (marks: readonly string[] = []): number[] =>
  marks
    .filter((mark) => mark.trim() !== '')
    .map((mark) => Number(BOOLEAN.test(mark) ? /true/i.test(mark) : mark));

/** A test for `#`, for the numbers named as walls and, if any are named as free, for all the rest. */
function wallTest({ options }: Input): (value: number) => boolean {
  const walls = [WALL, ...valuesOf(options.wall)];
  const free = [FREE, ...valuesOf(options.free)];
  // Naming only a text, such as "-", leaves the numbers their meaning if that was given.
  const isRestWall =
    free.some(Number.isFinite) || (!!options.free?.length && !options.values && !options.wall);
  if (isRestWall) return (value) => !free.includes(value);
  return (value) => walls.includes(value);
}

const hasNamedMarks = ({ options }: Input): boolean => !!(options.wall ?? options.free);

/** Once the free values are named, or one of true and false, the rest follows. */
const marksSayAll = ({ options: { wall = [], free = [] } }: Input): boolean =>
  free.length > 0 || wall.some((mark) => BOOLEAN.test(mark));

function findWall(input: Input, { rows }: Matrix): [y: number, x: number] | undefined {
  const isWall = wallTest(input);
  const y = rows.findIndex((row) => (hasNamedMarks(input) ? row.some(isWall) : row.includes(WALL)));
  return y < 0 ? undefined : [y, rows[y].findIndex(isWall)];
}

const hasWalls = (input: Input, matrix: Matrix): boolean => !!findWall(input, matrix);

export function toTimeGrid(input: Input, matrix: Matrix): number[][] {
  const wall = findWall(input, matrix);
  if (wall) {
    const advice = `plan it as a route, with ${input.flag('values', 'opensAt')}`;
    const detail = `this cell is a wall, and the minimum-time puzzle has none; ${advice}`;
    throw input.error(matrix.offsetOf(...wall), detail, 'unsupported');
  }
  const { rows } = matrix;
  checkMatrix(input, matrix, () => readOpensAt(rows, 'grid', readRowsSize(rows, 'grid')));
  return rows;
}

export function toRooks(input: Input, matrix: Matrix): number[][] {
  const { order, oneBased } = input.options;
  let rooks = matrix.rows;
  // What the file says of its own columns comes first.
  if ((matrix.order ?? order) === 'x,y') rooks = rooks.map((pair) => pair.toReversed());
  if (oneBased) rooks = rooks.map((pair) => pair.map((value) => value - 1));
  else if (oneBased === undefined) refuseOneBased(input, matrix);
  checkMatrix(input, matrix, () => readRookPairs(rooks));
  return rooks;
}

function refuseOneBased(input: Input, matrix: Matrix): void {
  const side = matrix.rows.length;
  const fits = (value: number): boolean => value >= 1 && value <= side;
  if (!matrix.rows.every((pair) => pair.length === 2 && pair.every(fits))) return;
  const index = matrix.rows.findIndex((pair) => pair.includes(side));
  if (index < 0) return;
  const fault = `${side} is off the ${side}×${side} board, whose rows and columns run from 0 to ${side - 1}`;
  const detail = `${fault}; if they count from 1 here, pass ${input.flag('oneBased')}`;
  throw input.error(matrix.offsetOf(index), detail, 'invalid-input', `rooks[${index}]`);
}

/** The meaning of the numbers, where the options, their name or they themselves leave only one. */
export function findMeaning(input: Input, matrix: Matrix): Values | undefined {
  const { values, kind } = input.options;
  const { name, rows } = matrix;
  if (values) return values;
  if (name === 'walls' || name === 'costs' || name === 'opensAt') return name;
  if (marksSayAll(input)) return 'walls';
  const isWall = wallTest(input);
  const all = (test: (value: number) => boolean): boolean =>
    rows.every((row) => row.every((value) => test(value) || isWall(value)));
  const hasZero = all((value) => value >= 0) && !all((value) => value !== 0);
  // Where walls have a mark of their own, a 1 is something else.
  if (hasWalls(input, matrix)) {
    if (all((value) => value <= 0)) return 'walls';
  } else if (hasZero && all((value) => value === 0 || value === 1)) return 'walls';
  if (kind === 'path') return hasZero ? undefined : 'costs';
  const isTimed = kind === 'route' || (name === 'grid' && kind === undefined);
  return isTimed && hasZero && rows[0][0] === 0 ? 'opensAt' : undefined;
}

export function toGrid(input: Input, matrix: Matrix): PlainGrid {
  const { rows } = matrix;
  const size = checkMatrix(input, matrix, () => readRowsSize(rows, 'grid'));
  const meaning = findMeaning(input, matrix);
  if (!meaning) {
    refuseUnmarkedWalls(input, matrix);
    const choices = Object.keys(MEANINGS).map((values) => input.flag('values', values));
    const advice = `pass ${choices.join(' or ')}, or name the free ones with ${input.flagToFill('free', ['VALUE'])}`;
    throw input.error(
      matrix.offsetOf(0),
      `these numbers may be walls, costs or opening times; ${advice}`,
    );
  }
  if (!input.options.values && !marksSayAll(input)) {
    if (meaning === 'walls' && !hasNamedMarks(input)) refuseWalkable(input, matrix);
    input.note(`Read the numbers as ${MEANINGS[meaning]}.`);
  }
  const isWalled = hasWalls(input, matrix);
  if (input.options.wall?.length && !isWalled)
    input.note('No cell has a mark that was named as a wall.');
  const spec: Record<string, unknown> = { ...size, [meaning]: rows };
  if (isWalled || marksSayAll(input)) {
    const isWall = wallTest(input);
    const neutral = meaning === 'costs' ? 1 : 0;
    spec[meaning] = rows.map((row) =>
      row.map((value) => (isWall(value) || value === FREE ? neutral : value)),
    );
    // With walls named by a mark, any other number is a tile that can be walked on.
    spec.walls =
      meaning === 'walls' && !hasNamedMarks(input) ? rows : rows.map((row) => row.map(isWall));
  }
  try {
    return checkMatrix(input, matrix, () => writeGridSpec(readGridSpec(spec, 'grid')));
  } catch (error) {
    refuseUnmarkedWalls(input, matrix, meaning);
    throw error;
  }
}

/** Its name says that 1 is free, where the rule is that 1 is a wall. */
function refuseWalkable(input: Input, matrix: Matrix): void {
  const { name = '' } = matrix;
  if (!/^(?:is_?|can_?)?(?:walk|passable|traversable|free)/i.test(name)) return;
  const flags = `${input.flag('free', ['1'])} if 1 or true is free, or else ${input.flag('values', 'walls')}`;
  throw input.error(
    matrix.offsetOf(0),
    `the name ${quote(name)} suggests that 0 is a wall; pass ${flags}`,
  );
}

/** A negative number, or a cost of 0, is most likely someone's mark: for a wall, or for no tile. */
function refuseUnmarkedWalls(input: Input, { rows, offsetOf }: Matrix, meaning?: Values): void {
  const isCost = meaning === 'costs';
  const isWall = wallTest(input);
  const isStray = (value: number): boolean =>
    (isCost ? value <= 0 : value < 0) && value !== FREE && !isWall(value);
  const y = rows.findIndex((row) => row.some(isStray));
  if (y < 0) return;
  const x = rows[y].findIndex(isStray);
  const mark = rows[y][x];
  const count = rows.reduce((sum, row) => sum + row.filter((value) => value === mark).length, 0);
  const asWall = `if it marks a wall, pass ${input.flag('wall', [String(mark)])}`;
  const asFree = `if it is the floor and all else is wall, pass ${input.flag('free', [String(mark)])}`;
  const isMostCells = 2 * count > rows.length * rows[0].length;
  const advice =
    isCost && input.options.values ? asWall : isMostCells ? asFree : `${asWall}; ${asFree}`;
  const detail = `expected ${isCost ? 'a cost above 0' : 'a number, 0 or more'}, found ${mark}; ${advice}`;
  throw input.error(offsetOf(y, x), detail, 'invalid-input', `grid[${y}][${x}]`);
}
