/** Marks that the caller names, the advice on unknown ones, and notes on what is dropped. */
import {
  parseGrid,
  parseInput,
  type ParseOptions,
  parseRooks,
  parseTimeGrid,
} from 'gridmoves/formats';
import { expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const MOVING_AI = 'type octile\nheight 1\nwidth 3\nmap\n';

test.each<[string, ParseOptions, string]>([
  ['-1,7,-1\n0,-1,-1', { free: ['-1'] }, '.#./#..'],
  ['[[1, 0], [2, 3]]', { free: ['1', '3'] }, '.#/#.'],
  ['m = [[True, False]]', { wall: ['false'] }, '.#'],
  ['TRUE,FALSE\nTRUE,TRUE', { free: ['true'] }, '.#/..'],
  ['-,5\n-,-', { free: ['-'] }, '.#/..'],
  ['[["o", "x"]]', { free: ['o'], wall: ['x'] }, '.#'],
  ['S~#\n~~G', { free: ['~'] }, '..#/...'],
  ['#T\n..', { free: ['#'], wall: ['T'] }, '.#/..'],
  ['oxo\nooo', { free: ['o'], wall: ['x'] }, '.#./...'],
  ['+-+\n|S|\n+ +', { wall: ['+', '-', '|'] }, '###/#.#/#.#'],
  [`${MOVING_AI}EW@`, { free: ['W'] }, '..#'],
  ['import x\n\nmaze = """\\\n    .#\n    ..\n    """.split()', {}, '.#/..'],
  ['m = """01\n00"""', {}, '.#/..'],
  ['const level = `\n#.\n..`;', {}, '#./..'],
  ['"""A maze."""\nm = [[0, 1]]', {}, '.#'],
])('%j with %j has the walls %s', (text, options, walls) => {
  expect(parseGrid(text, options).walls?.join('/')).toBe(walls);
});

test('free values keep a meaning that is given', () => {
  expect(parseGrid('2,9\n3,2', { free: ['2', '3'], values: 'costs' })).toMatchObject({
    walls: ['.#', '..'],
    costs: [
      [2, 1],
      [3, 2],
    ],
  });
  expect(parseGrid('-,9\n3,-', { free: ['-'], values: 'costs' })).toEqual({
    width: 2,
    height: 2,
    costs: [
      [1, 9],
      [3, 1],
    ],
  });
  expect(errorOf(() => parseGrid('.', { free: ['x'], wall: ['x'] })).message).toContain('both');
});

test.each<[string, string[]]>([
  ['S~#\n~~G', ['free ~']],
  ['#####\n#A B#\n#####', ['free A,B']],
  ['#XX#\n#A.#', ['wall X', 'free X,A']],
  ['S.X\n#.G', ['wall X', 'free X']],
  ['+-+\n|S|\n+ +', ['wall +,-,|', 'free +,-,|']],
  ['oxo\nooo', ['wall undefined', 'free undefined']],
  ['-1,-1\n-1,4', ['free -1']],
  ['-1,0\n3,4', ['wall -1', 'free -1']],
  ['0,G\n0,1', ['free G']],
  ['.#"\n...', []],
  ['S.T\n#TG', ['wall T', 'free T']],
  ['S*#\n.*G', ['wall *', 'free *']],
  ['*S*\n*G*', ['wall *', 'free *']],
  ['walkable = [[1, 0]]', ['free 1', 'values walls']],
  [`${MOVING_AI}.?.`, ['wall ?', 'free ?']],
])('%j is refused with the offers %j', (text, offers) => {
  const { hints } = errorOf(() => parseGrid(text));
  expect(hints.map(({ option, value }) => `${option} ${value}`)).toEqual(offers);
});

test('a path offers the commonest negative number as the floor, unless the numbers are costs', () => {
  const offers = (values?: 'costs') =>
    errorOf(() => parseGrid('-1,-1\n-1,4', { kind: 'path', values })).hints.map((h) => h.option);
  expect([offers(), offers('costs')]).toEqual([['free'], ['wall']]);
});

test.each(['S#G\n   \n', '   \nS#G'])('the row of spaces in %j is not dropped', (text) => {
  expect(errorOf(() => parseGrid(text)).message).toContain('all spaces');
});

test.each<[string, string, ParseOptions?]>([
  ['0,5,\n1,2,', 'last column'],
  ['#,.,\n.,.,', 'last column'],
  [',0,0\n,1,0\n,0,0', '1 empty column'],
  ['0,0\n,\n1,0', '1 row of empty cells'],
  ['###\n###\n   ', 'row of spaces'],
  ['.P.\n#..', 'marked pieces'],
  ['0,0\n1,0', 'No cell has a mark', { wall: ['x'] }],
])('%j gets a note of the %s', (text, words, options) => {
  const notes: string[] = [];
  const read = text.startsWith('0,5') ? parseTimeGrid : parseGrid;
  read(text, { ...options, onNote: (note) => notes.push(note) });
  expect(notes.join()).toContain(words);
});

test.each<[string, string, ParseOptions?]>([
  ['S#G \n### ', 'ends of the rows'],
  ['{"walls": [[1, 0]]}', '--free (free) does not apply', { free: ['1'] }],
  ['.#', '--radius (radius) does not apply', { radius: 1 }],
  ['<map/>', '--wall-tile', { wall: ['2'] }],
  ['0,1,2\n4,5,6', '--no-header', { values: 'opensAt' }],
  ['n,x,y\na,0,1\nSubtotal,0,1\nb,1,0', 'the row "Subtotal"'],
  ['n,x,y\na,0,1\nb,1,0\n,1,1', 'may sum up'],
  ['a,b,Total\n1,2,3', 'the column "Total"'],
  [',a,b\nnorth,1,2\nsouth,3,4\nMean,2,3', 'the row "Mean"'],
])('%j could give another grid, and is refused with "%s"', (text, words, options) => {
  expect(errorOf(() => parseGrid(text, options)).message).toContain(words);
});

test("a sheet's empty rows, and a row that adds up the others, are no data", () => {
  const rooks = 'Name,row,col\nfirst,0,0\nsecond,1,1';
  for (const end of ['\n,,\n,,', '\nTOTAL,1,1'])
    expect(parseRooks(rooks + end)).toEqual(parseRooks(rooks));
  expect(parseTimeGrid(',a,b\nnorth,0,2\nSum,0,2')).toEqual([[0, 2]]);
  expect(parseGrid('#,.\n,\n.,.\n,').walls).toEqual(['#.', '..']);
});

test('a table with names beside x and y holds rooks', () => {
  const text = 'Name,X,Y\nfirst,1,0\nsecond,0,0';
  expect(parseInput(text).problem).toMatchObject({ kind: 'peaceful', rooks: [{ x: 1 }, { x: 0 }] });
  expect(parseRooks(text)).toEqual([
    [0, 1],
    [0, 0],
  ]);
});
