/** What each tool does, whether a mouse, a finger or the keyboard holds it. */
import type { Cell } from 'gridmoves';
import { KINDS } from '../../src/model/kinds/index.js';
import { type Board, findCell, type Part, sameCell, type Side, wayFrom } from './board.js';
import {
  addDoor,
  addToken,
  type Crossing,
  erase,
  hasCrossing,
  paint,
  paintRunning,
  setCrossing,
} from './edits.js';
import { isWall, uses, valueAt } from './kinds.js';
import type { Mode } from './modes.js';
import { patrolAlong } from './timetables.js';
import {
  type CellList,
  hasRoom,
  moveToken,
  removeToken,
  removeTokens,
  type Token,
  type TokenName,
  tokensAt,
} from './tokens.js';

export type ToolName =
  | 'move'
  | 'wall'
  | 'cost'
  | 'time'
  | 'door'
  | 'patrol'
  | 'start'
  | 'goal'
  | 'rook'
  | 'piece'
  | 'target'
  | 'mover'
  | 'station'
  | 'hold'
  | 'ledge'
  | 'thinWall'
  | 'teleporter'
  | 'erase';

export interface Tool {
  readonly name: ToolName;
  readonly label: string;
  readonly key: string;
  readonly hint: string;
  /** The tool is offered when the board's kind uses this part. */
  readonly part?: Part;
}

// prettier-ignore
const TOOLS: readonly Tool[] = [
  { name: 'move', label: 'Move', key: 'v', hint: 'Drag anything on the board, or the ground to pan.' },
  { name: 'wall', label: 'Wall', key: 'w', part: 'walls', hint: 'Drag to build walls. Begin on a wall to clear them.' },
  { name: 'time', label: 'Opens', key: 'o', part: 'opensAt', hint: 'Pick a cell and type the tick at which it opens.' },
  { name: 'cost', label: 'Cost', key: 'c', part: 'costs', hint: 'Drag to paint ground that costs' },
  { name: 'door', label: 'Door', key: 'd', part: 'closures', hint: 'Pick a cell for a door, then set its timetable.' },
  { name: 'patrol', label: 'Patrol', key: 'p', part: 'obstacles', hint: 'Drag out a beat. Close the ring for a round trip.' },
  { name: 'thinWall', label: 'Thin wall', key: 'n', part: 'barriers', hint: 'Drag to draw thin walls that bar the way' },
  { name: 'ledge', label: 'Ledge', key: 'l', part: 'barriers', hint: 'Drag to draw ledges, crossed only going' },
  { name: 'teleporter', label: 'Teleporter', key: 't', part: 'links', hint: 'Drag from the way in to the way out.' },
  { name: 'mover', label: 'Mover', key: 'm', part: 'movers', hint: 'Drag from a start to its goal. Pick a mover to remove it.' },
  { name: 'station', label: 'Station', key: 's', part: 'stations', hint: 'Add or remove pick stations, to which a running fleet delivers.' },
  { name: 'start', label: 'Start', key: 's', part: 'start', hint: 'Pick the cell to start from.' },
  { name: 'goal', label: 'Goal', key: 'g', part: 'goals', hint: 'Add or remove goals. Reaching any one will do.' },
  { name: 'rook', label: 'Rook', key: 'r', part: 'pieces', hint: 'Add or remove rooks.' },
  { name: 'piece', label: 'Piece', key: 'p', part: 'pieces', hint: 'Add or remove pieces. Drag for many.' },
  { name: 'target', label: 'Target', key: 't', part: 'targets', hint: 'Add or remove targets. Drag for many.' },
  { name: 'erase', label: 'Erase', key: 'e', hint: 'Drag to clear cells of everything.' },
];

// prettier-ignore
const HOLD: Tool = { name: 'hold', label: 'Hold', key: 'v', hint: 'Pick a robot to hold it, and again to let it go.' };

/** A running fleet takes changes to the ground. Beside the code, the board has to stay a puzzle. */
const OFFERED: Readonly<Record<Exclude<Mode, 'plan'>, readonly ToolName[]>> = {
  run: ['wall', 'cost', 'door', 'thinWall', 'ledge', 'teleporter', 'station'],
  code: ['move', 'time', 'rook'],
  walkthrough: [],
  try: [],
};

/** The first is the one in hand until another is picked. */
export function toolsFor(board: Board, mode: Mode = 'plan'): Tool[] {
  const tools = TOOLS.filter(
    ({ name, part }) =>
      (part === 'pieces' ? name === KINDS[board.kind].mover : !part || uses(board, part)) &&
      (mode === 'plan' || OFFERED[mode].includes(name)),
  );
  return mode === 'run' ? [HOLD, ...tools] : tools;
}

/** One press of a tool. Given the cells it has newly crossed, it returns the board so far. */
export interface Stroke {
  cross(cells: readonly Cell[]): Board;
  /** From the keyboard, it lasts from one Enter to the next. */
  readonly isCarried?: boolean;
}

/** What the tools that have a choice are set to. */
export interface ToolOptions {
  readonly cost: number;
  readonly side: Side;
}

/** What is in view that the board does not hold. */
export interface Scenery {
  readonly isRunning?: boolean;
  /** The mover that the plan has brought to the cell, away from its start. */
  readonly drawn?: Token;
}

const REMOVERS: readonly ToolName[] = ['mover', 'piece', 'rook', 'erase'];

/** Nothing if the tool has nothing to do on this cell. */
export function beginStroke(
  board: Board,
  tool: ToolName,
  cell: Cell,
  { cost, side }: ToolOptions,
  { isRunning, drawn }: Scenery = {},
): Stroke | undefined {
  const tokens = tokensAt(board, cell);
  if (drawn && REMOVERS.includes(tool)) {
    const without = removeToken(board, drawn);
    return { cross: () => without };
  }
  const find = (name: TokenName): Token | undefined => tokens.find((token) => token.name === name);
  switch (tool) {
    case 'move':
      return tokens[0] && carry(board, tokens[0], cell);
    case 'time':
    case 'hold':
      return undefined;
    case 'wall': {
      const value = +!(isWall(board, cell) || (isRunning && findCell(board.runWalls, cell) >= 0));
      return brush(board, (next, cells) =>
        isRunning ? paintRunning(next, cells, value) : paint(next, 'walls', cells, value),
      );
    }
    case 'cost': {
      const value = valueAt(board, 'costs', cell) === cost ? 1 : cost;
      return brush(board, (next, cells) => paint(next, 'costs', cells, value));
    }
    case 'door': {
      const door = find('doors');
      const withDoor = door ? board : addDoor(board, cell);
      return {
        ...carry(withDoor, door ?? { name: 'doors', index: board.closures.length }, cell),
        isCarried: false,
      };
    }
    case 'thinWall':
    case 'ledge':
      return drawEdges(board, cell, side, { isOutBarred: tool === 'thinWall', isInBarred: true });
    case 'teleporter':
      return isWall(board, cell) ? undefined : drawLink(board, cell);
    case 'mover':
      if (find('movers')) return { cross: () => removeTokens(board, cell, ['movers']) };
      return isWall(board, cell) ? undefined : drawMover(board, cell);
    case 'patrol':
      return isWall(board, cell) ? undefined : drawPatrol(board);
    case 'start':
      return { ...carry(board, { name: 'start', index: 0 }, board.start), isCarried: false };
    case 'goal':
      return stamp(board, 'goals', cell);
    case 'rook':
    case 'piece':
      return stamp(board, 'pieces', cell);
    case 'target':
      return stamp(board, 'targets', cell);
    case 'station':
      return stamp(board, 'stations', cell);
    case 'erase':
      return brush(board, erase);
  }
}

function brush(board: Board, apply: (board: Board, cells: readonly Cell[]) => Board): Stroke {
  let next = board;
  return { cross: (cells) => (next = apply(next, cells)) };
}

/** Each cell that the pointer comes to is tried afresh. Where one will not do, the last that did holds. */
function aim(board: Board, attempt: (to: Cell) => Board | undefined): Stroke {
  return {
    ...brush(board, (last, cells) => attempt(cells[cells.length - 1]) ?? last),
    isCarried: true,
  };
}

/** Moves a token as far as the pointer has come from `grabbed`. */
export function carry(board: Board, token: Token, grabbed: Cell): Stroke {
  return aim(board, (to) => moveToken(board, token, wayFrom(grabbed, to)));
}

function drawLink(board: Board, from: Cell): Stroke {
  return aim(board, (to) => {
    if (isWall(board, to)) return undefined;
    return sameCell(from, to) ? board : { ...board, links: [...board.links, { from, to }] };
  });
}

function drawMover(board: Board, start: Cell): Stroke {
  return aim(board, (goal) =>
    hasRoom(board, 'moverGoals', goal)
      ? { ...board, movers: [...board.movers, { start, goal }] }
      : undefined,
  );
}

/** Begun on what it would draw, it clears. */
function drawEdges(board: Board, first: Cell, side: Side, wanted: Crossing): Stroke {
  const crossing = hasCrossing(board, first, side, wanted)
    ? { isOutBarred: false, isInBarred: false }
    : wanted;
  return brush(board, (next, cells) =>
    cells.reduce((sum, cell) => setCrossing(sum, cell, side, crossing), next),
  );
}

function stamp(board: Board, list: CellList, first: Cell): Stroke {
  const isAdding = tokensAt(board, first, [list]).length === 0;
  const change = (sum: Board, cell: Cell): Board =>
    isAdding ? addToken(sum, list, cell) : removeTokens(sum, cell, [list]);
  return brush(board, (next, cells) => cells.reduce(change, next));
}

/** The beat stops at walls, and going back along it takes it back. */
function drawPatrol(board: Board): Stroke {
  const drawn: Cell[] = [];
  const extend = (cell: Cell): void => {
    const [before, last] = [drawn.at(-2), drawn.at(-1)];
    const isNext = !last || Math.abs(last.x - cell.x) + Math.abs(last.y - cell.y) === 1;
    if (before && sameCell(before, cell)) drawn.pop();
    else if (isNext && !isWall(board, cell)) drawn.push(cell);
  };
  return {
    isCarried: true,
    cross(cells) {
      cells.forEach(extend);
      if (drawn.length < 2) return board;
      return { ...board, obstacles: [...board.obstacles, patrolAlong(drawn)] };
    },
  };
}
