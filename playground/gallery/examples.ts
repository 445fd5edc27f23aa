import { type Cell, minimumTimeProblem, peacefulProblem, type Problem } from 'gridmoves';
import { type Board, cellsBetween, shifted, SIDES } from '../model/board.js';
import { boardOf } from '../model/problem.js';
import { patrolAlong } from '../model/timetables.js';
import type { Mode } from '../model/modes.js';
import { caves, city, PICK_STATIONS, tightRoom, warehouse } from './maps.js';

export interface Example {
  readonly title: string;
  readonly group: string;
  /** Built when first asked for, and then the same each time. */
  readonly board: () => Board;
  /** The mode that shows it best, if that is not the one in use. */
  readonly mode?: Mode;
}

function example(
  group: string,
  title: string,
  note: string,
  problem: () => Problem,
  rest?: Partial<Board>,
): Example {
  let board: Board | undefined;
  return { group, title, board: () => (board ??= { ...boardOf(problem()), title, note, ...rest }) };
}

/** A map drawn as text: its walls, and the cells that carry a mark. */
function drawn(rows: readonly string[]): { walls: string[]; marked: (marks: string) => Cell[] } {
  return {
    walls: rows.map((row) => row.replace(/[^#]/g, '.')),
    marked: (marks) =>
      rows.flatMap((row, y) =>
        [...row].flatMap((mark, x) => (marks.includes(mark) ? { x, y } : [])),
      ),
  };
}

function timedDoor(): Problem {
  const { walls, marked } = drawn([
    '....#....#.....',
    '.S..A....#.##..',
    '....#....#.#G..',
    '.####....B.####',
    '....#....#.....',
    '###.##C#######.',
    '....#....#.....',
    '.####.##.#.####',
    '......#........',
  ]);
  const closures = [
    { ...marked('A')[0], from: 0, until: 6 },
    { ...marked('B')[0], from: 0, until: 9, every: 12 },
    { ...marked('B')[0], from: 9, until: 15 },
    { ...marked('C')[0], from: 2, until: 8, every: 9 },
  ];
  return { kind: 'route', grid: { walls, closures }, start: marked('S')[0], goal: marked('G')[0] };
}

function patrols(): Problem {
  const { walls, marked } = drawn([
    '...####.....##...',
    '.S.####.###.##...',
    '...##.#.###.##...',
    '........###......',
    '...####.###.##...',
    '...####.###.##.G.',
    '...####.....##...',
  ]);
  const beat = (...corners: [x: number, y: number][]): Cell[] =>
    corners
      .map(([x, y]) => ({ x, y }))
      .flatMap((to, i, all) => (i === 0 ? to : cellsBetween(all[i - 1], to)));
  const obstacles = [
    beat([2, 3], [6, 3]),
    beat([7, 0], [7, 6], [11, 6], [11, 0], [7, 0]),
    beat([11, 6], [11, 0], [7, 0], [7, 6], [11, 6]),
    beat([14, 0], [14, 6]),
    beat([16, 6], [16, 0]),
  ].map(patrolAlong);
  return { kind: 'route', grid: { walls, obstacles }, start: marked('S')[0], goal: marked('G')[0] };
}

function formation(): Problem {
  const { walls, marked } = drawn([
    '......#..............',
    '......#....TT...TT...',
    '..........T..T.T..T..',
    '.PPPP.#..T....T....T.',
    '.PPPP.#..T.........T.',
    '.PPPP.#..T.........T.',
    '.PPPP.#...T.......T..',
    '.PPPP.#....T.....T...',
    '.PPPP.#.....T...T....',
    '.............T.T.....',
    '......#.......T......',
    '......#..............',
  ]);
  return { kind: 'formation', grid: { walls }, pieces: marked('P'), targets: marked('T') };
}

function ledges(): Problem {
  const { walls, marked } = drawn([
    '.S.....#.......',
    '.......#...G...',
    'vvvvv..#.......',
    '.......#.......',
    '..=====#vvvvv..',
    '.......#.......',
    '.A.....#.B.....',
    '.......#.......',
  ]);
  const below = (cell: Cell): Cell => shifted(cell, SIDES.down);
  const barriers = [
    ...marked('v=').map((cell) => ({ from: below(cell), to: cell })),
    ...marked('=').map((cell) => ({ from: cell, to: below(cell) })),
  ];
  const links = [{ from: marked('A')[0], to: marked('B')[0] }];
  return {
    kind: 'path',
    grid: { walls, barriers, links },
    start: marked('S')[0],
    goal: marked('G')[0],
  };
}

function alcove(): Problem {
  const { walls, marked } = drawn(['###.###', 'E.....E']);
  const [left, right] = marked('E');
  return {
    kind: 'fleet',
    grid: { walls },
    movers: [
      { start: left, goal: right },
      { start: right, goal: left },
    ],
  };
}

function forklifts(): Problem {
  const rows = [
    'a....#....B',
    '.##..~..##.',
    '.#...~...#.',
    'c.E..#..X.A',
    '.#...#...#.',
    '.##..#..##.',
    'C....~....b',
  ];
  const { walls, marked } = drawn(rows);
  const costs = rows.map((row) => [...row].map((mark) => (mark === '~' ? 4 : 1)));
  const trip = (marks: string): { start: Cell; goal: Cell } => ({
    start: marked(marks[0])[0],
    goal: marked(marks[1])[0],
  });
  return {
    kind: 'fleet',
    grid: { walls, costs, links: [{ from: marked('E')[0], to: marked('X')[0], cost: 2 }] },
    turnTicks: 1,
    movers: [trip('aA'), { ...trip('bC'), facing: 'west' }, { ...trip('cB'), pace: 2 }],
  };
}

// The puzzles need no note: the page states the rules of whatever is on the board.
// prettier-ignore
export const EXAMPLES: readonly Example[] = [
  example('Two puzzles', 'Minimum time', '',
    () => minimumTimeProblem([[0, 1, 3, 2], [5, 1, 2, 5], [4, 3, 8, 6]])),
  example('Two puzzles', 'Boxed in', '',
    () => minimumTimeProblem([[0, 2, 4], [3, 2, 1], [1, 0, 4]])),
  example('Two puzzles', 'Peaceful board', '',
    () => peacefulProblem([[0, 0], [1, 0], [2, 2]])),
  example('Two puzzles', 'All in a row', '',
    () => peacefulProblem([[0, 0], [0, 1], [0, 2]])),
  example('Two puzzles', 'Seven rooks', '',
    () => peacefulProblem([[1, 1], [1, 2], [1, 5], [2, 1], [4, 1], [4, 2], [5, 4]])),
  example('Wider jobs', 'Timed doors',
    'Each door keeps a timetable. Is it quicker to wait for one, or to go the long way round?',
    timedDoor),
  example('Wider jobs', 'Patrols',
    'Five guards walk their beats. Slip past without meeting one or trading places with one.',
    patrols),
  example('Wider jobs', 'Ledges',
    'A ledge can be jumped down and not climbed. The teleporter is the only way past the wall.',
    ledges),
  example('Wider jobs', 'Formation', '', formation),
  example('Wider jobs', 'Large map',
    'A plain shortest path, diagonals allowed, through 150,000 cells of caves. Drag either end.',
    caves),
  example('Wider jobs', 'A thousand pieces',
    'A thousand pieces gather from all over a 512×512 city, in the fewest moves. Zoom in to watch them queue.',
    city),
  example('Fleets', 'The alcove',
    'They must trade ends. Planned one after the other, in either order, they cannot.',
    alcove),
  example('Fleets', 'Forklifts',
    'Each stops to turn, the mud is slow, and number 2 takes twice as long over every step. Who gets the teleporter?',
    forklifts),
  example('Fleets', 'Tight room',
    'Half the floor is taken. A first plan comes at once; watch it improve, then pick one to follow.',
    tightRoom, { seconds: 10 }),
  { ...example('Fleets', 'Warehouse', '', warehouse, { turnTicks: 1, stations: PICK_STATIONS }), mode: 'run' },
];
