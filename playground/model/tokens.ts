/** Whatever stands on the board, to be dragged or erased. No wall is built on a token in view. */
import type { Cell } from 'gridmoves';
import { KINDS } from '../../src/model/kinds/index.js';
import { type Board, findCell, isOn, type Part, sameCell, shifted } from './board.js';
import { bodyAt, isWall, uses } from './kinds.js';
import { memoized } from './memo.js';

interface TokenType {
  /** It is there while the board's kind uses this part. */
  readonly part: Part;
  readonly noun: string;
  /** One cell for each token. */
  anchors(board: Board): readonly Cell[];
  /** All of a token's cells, if it may have more than one. */
  body?(board: Board, index: number): readonly Cell[];
  readonly mayShareAnchors?: boolean;
  /** Part of the ground, which a wall would hide for good. */
  readonly isFixture?: boolean;
  moved(board: Board, index: number, by: Cell): Partial<Board>;
  /** Nothing if there would be no problem without it. */
  removed(board: Board, index: number): Partial<Board> | undefined;
}

export type CellList = 'goals' | 'pieces' | 'targets' | 'stations';

const listed = (part: CellList, noun: string): TokenType => ({
  part,
  noun,
  anchors: (board) => board[part],
  moved: (board, i, by) => ({ [part]: board[part].with(i, shifted(board[part][i], by)) }),
  removed: (board, i) =>
    part === 'goals' && board.goals.length === 1
      ? undefined
      : { [part]: board[part].toSpliced(i, 1) },
});

const moverEnd = (end: 'start' | 'goal'): TokenType => ({
  part: 'movers',
  noun: end === 'start' ? 'mover' : 'goal',
  anchors: ({ movers }) => movers.map((mover) => mover[end]),
  moved: ({ movers }, i, by) => ({
    movers: movers.with(i, { ...movers[i], [end]: shifted(movers[i][end], by) }),
  }),
  removed: ({ movers }, i) => ({ movers: movers.toSpliced(i, 1) }),
});

const linkEnd = (end: 'from' | 'to'): TokenType => ({
  part: 'links',
  noun: end === 'from' ? 'teleporter' : 'teleporter exit',
  isFixture: true,
  anchors: ({ links }) => links.map((link) => link[end]),
  mayShareAnchors: true,
  moved: ({ links }, i, by) => ({
    links: links.with(i, { ...links[i], [end]: shifted(links[i][end], by) }),
  }),
  removed: ({ links }, i) => ({ links: links.toSpliced(i, 1) }),
});

/** From the top of the drawing down, which is the order in which a press finds them. */
const TOKENS = {
  start: {
    part: 'start',
    noun: 'start',
    anchors: ({ start }) => [start],
    body: (board) => bodyAt(board, board.start),
    moved: ({ start }, _, by) => ({ start: shifted(start, by) }),
    removed: () => undefined,
  },
  pieces: listed('pieces', 'piece'),
  movers: moverEnd('start'),
  goals: { ...listed('goals', 'goal'), body: (board, i) => bodyAt(board, board.goals[i]) },
  targets: listed('targets', 'target'),
  moverGoals: moverEnd('goal'),
  stations: listed('stations', 'station'),
  entrances: linkEnd('from'),
  exits: linkEnd('to'),
  doors: {
    part: 'closures',
    noun: 'door',
    isFixture: true,
    anchors: ({ closures }) => closures,
    moved: ({ closures }, i, by) => ({
      closures: closures.map((each) =>
        sameCell(each, closures[i]) ? { ...each, ...shifted(each, by) } : each,
      ),
    }),
    removed: ({ closures }, i) => ({ closures: closures.toSpliced(i, 1) }),
  },
  patrols: {
    part: 'obstacles',
    noun: 'patrol',
    isFixture: true,
    anchors: ({ obstacles }) => obstacles.map(({ path }) => path[0]),
    body: ({ obstacles }, i) => obstacles[i].path,
    mayShareAnchors: true,
    moved({ obstacles }, i, by) {
      const path = obstacles[i].path.map((cell) => shifted(cell, by));
      return { obstacles: obstacles.with(i, { ...obstacles[i], path }) };
    },
    removed: ({ obstacles }, i) => ({ obstacles: obstacles.toSpliced(i, 1) }),
  },
} satisfies Record<string, TokenType>;

export type TokenName = keyof typeof TOKENS;

export interface Token {
  readonly name: TokenName;
  readonly index: number;
}

export const TOKEN_NAMES = Object.keys(TOKENS) as readonly TokenName[];

const typeOf = (name: TokenName): TokenType => TOKENS[name];

export function nounOf(board: Board, name: TokenName): string {
  return name === 'pieces' ? KINDS[board.kind].mover : TOKENS[name].noun;
}

export function anchorsOf(board: Board, name: TokenName): readonly Cell[] {
  return uses(board, TOKENS[name].part) ? TOKENS[name].anchors(board) : [];
}

/** All the cells of each token of a name. */
export function bodiesOf(board: Board, name: TokenName): (readonly Cell[])[] {
  return anchorsOf(board, name).map((anchor, i) => typeOf(name).body?.(board, i) ?? [anchor]);
}

/** The first of each name. */
export function tokensAt(board: Board, cell: Cell, names = TOKEN_NAMES): Token[] {
  return names.flatMap((name) => {
    const { body } = typeOf(name);
    const index = anchorsOf(board, name).findIndex((anchor, i) =>
      body ? findCell(body(board, i), cell) >= 0 : sameCell(anchor, cell),
    );
    return index < 0 ? [] : { name, index };
  });
}

export const FIXTURES = TOKEN_NAMES.filter((name) => typeOf(name).isFixture);

/** The board as a kind that shows every fixture. */
export const withFixtures = (board: Board): Board => ({ ...board, kind: 'route' });

/** The cells of the doors, teleporters and patrols that the board's kind leaves out. */
export const hiddenCellsOf = memoized((board: Board): Cell[] =>
  FIXTURES.filter((name) => !uses(board, TOKENS[name].part)).flatMap((name) =>
    bodiesOf(withFixtures(board), name).flat(),
  ),
);

/** Whether a wall has to go round the cell. */
export function isTaken(board: Board, cell: Cell): boolean {
  return tokensAt(board, cell).length + tokensAt(withFixtures(board), cell, FIXTURES).length > 0;
}

export function hasRoom(board: Board, name: TokenName, cell: Cell): boolean {
  return !isWall(board, cell) && findCell(anchorsOf(board, name), cell) < 0;
}

/** Nothing if there is no room for it there. */
export function moveToken(board: Board, { name, index }: Token, by: Cell): Board | undefined {
  if (by.x === 0 && by.y === 0) return board;
  const type = typeOf(name);
  const anchor = type.anchors(board)[index];
  const cells = (type.body?.(board, index) ?? [anchor]).map((cell) => shifted(cell, by));
  if (cells.some((cell) => !isOn(board, cell) || isWall(board, cell))) return undefined;
  if (!type.mayShareAnchors && !hasRoom(board, name, shifted(anchor, by))) return undefined;
  return { ...board, ...type.moved(board, index, by) };
}

/** The same board if there would be no problem without it. */
export function removeToken(board: Board, { name, index }: Token): Board {
  const changes = typeOf(name).removed(board, index);
  return changes ? { ...board, ...changes } : board;
}

/** Takes away the cell's tokens of these names. */
export function removeTokens(board: Board, cell: Cell, names = TOKEN_NAMES): Board {
  for (const token of tokensAt(board, cell, names)) {
    const next = removeToken(board, token);
    if (next !== board) return removeTokens(next, cell, names);
  }
  return board;
}
