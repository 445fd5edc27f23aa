/** Each edit returns a new board, or the same one when it changes nothing or is not allowed. */
import type { Barrier, Cell, Closure, Kind, Obstacle } from 'gridmoves';
import {
  BLANK,
  blankBoard,
  blankLayer,
  type Board,
  findCell,
  indexOf,
  isOn,
  type Layer,
  LAYERS,
  type Part,
  PASTED_TITLE,
  sameCell,
  shifted,
  type Side,
  SIDES,
} from './board.js';
import { isWall, moversOf, uses } from './kinds.js';
import { endsOf } from './placing.js';
import { settingsOf } from './problem.js';
import {
  anchorsOf,
  type CellList,
  FIXTURES,
  hasRoom,
  isTaken,
  removeTokens,
  withFixtures,
} from './tokens.js';

export function addToken(board: Board, list: CellList, cell: Cell): Board {
  return hasRoom(board, list, cell) ? { ...board, [list]: [...board[list], cell] } : board;
}

/** Walls go round what is placed. */
export function paint(board: Board, layer: Layer, cells: readonly Cell[], value: number): Board {
  if (!uses(board, layer)) return board;
  const buildsWall = layer === 'walls' && value === 1;
  const changed = cells.filter(
    (cell) =>
      (board[layer]?.[indexOf(board, cell)] ?? BLANK[layer]) !== value &&
      !(buildsWall && isTaken(board, cell)),
  );
  if (changed.length === 0) return board;
  const values = board[layer]?.slice() ?? blankLayer(layer, board);
  for (const cell of changed) values[indexOf(board, cell)] = value;
  return { ...board, [layer]: values };
}

/** Clears cells of everything, taking away whole patrols that cross them. */
export function erase(board: Board, cells: readonly Cell[]): Board {
  let next = board;
  for (const layer of LAYERS) next = paint(next, layer, cells, BLANK[layer]);
  for (const cell of cells) next = removeTokens(next, cell);
  if (uses(board, 'walls')) next = withoutRunWalls(withoutFixtures(next, cells), cells);
  if (!uses(board, 'barriers')) return next;
  const isKept = ({ from, to }: Barrier): boolean =>
    findCell(cells, from) < 0 && findCell(cells, to) < 0;
  return next.barriers.every(isKept) ? next : { ...next, barriers: next.barriers.filter(isKept) };
}

/** Also those that the kind hides, which the eraser shows as frames. */
function withoutFixtures(board: Board, cells: readonly Cell[]): Board {
  const shown = withFixtures(board);
  const next = cells.reduce((sum, cell) => removeTokens(sum, cell, FIXTURES), shown);
  return next === shown ? board : { ...next, kind: board.kind };
}

function withoutRunWalls(board: Board, cells: readonly Cell[]): Board {
  const runWalls = board.runWalls.filter((cell) => findCell(cells, cell) < 0);
  return runWalls.length < board.runWalls.length ? { ...board, runWalls } : board;
}

/** A wall among running robots has no gaps, and leaves the board's starts and goals as they are. */
export function paintRunning(board: Board, cells: readonly Cell[], value: number): Board {
  const next = paint(board, 'walls', cells, value);
  if (value === 0) return withoutRunWalls(next, cells);
  const gaps = cells.filter((cell) => !isWall(next, cell) && findCell(next.runWalls, cell) < 0);
  return gaps.length > 0 ? { ...next, runWalls: [...next.runWalls, ...gaps] } : next;
}

/** An empty board with the same rules, so that what is drawn next answers the same question. */
export function cleared(board: Board): Board {
  const { kind, width, height, seconds } = board;
  return { ...blankBoard(kind, width, height), ...settingsOf(board), seconds };
}

/** Which of the two steps between a cell and its neighbour are forbidden. */
export interface Crossing {
  readonly isOutBarred: boolean;
  readonly isInBarred: boolean;
}

export function hasCrossing(
  { barriers }: Board,
  cell: Cell,
  side: Side,
  crossing: Crossing,
): boolean {
  const beyond = shifted(cell, SIDES[side]);
  const isBarred = (from: Cell, to: Cell): boolean =>
    barriers.some((each) => sameCell(each.from, from) && sameCell(each.to, to));
  return (
    isBarred(cell, beyond) === crossing.isOutBarred &&
    isBarred(beyond, cell) === crossing.isInBarred
  );
}

export function setCrossing(board: Board, cell: Cell, side: Side, crossing: Crossing): Board {
  const beyond = shifted(cell, SIDES[side]);
  if (!isOn(board, beyond) || hasCrossing(board, cell, side, crossing)) return board;
  const ends = [cell, beyond];
  const barriers = board.barriers.filter(
    ({ from, to }) => findCell(ends, from) < 0 || findCell(ends, to) < 0,
  );
  if (crossing.isOutBarred) barriers.push({ from: cell, to: beyond });
  if (crossing.isInBarred) barriers.push({ from: beyond, to: cell });
  return { ...board, barriers };
}

/** A door may be cut into a wall. */
export function addDoor(board: Board, { x, y }: Cell): Board {
  const ends = board.closures
    .filter((closure) => sameCell(closure, { x, y }))
    .map(({ from, until }) => until ?? from);
  const closure: Closure =
    ends.length === 0
      ? { x, y, from: 0, until: 6, every: 10 }
      : { x, y, from: Math.max(...ends) + 2, until: Math.max(...ends) + 4 };
  return { ...paint(board, 'walls', [{ x, y }], 0), closures: [...board.closures, closure] };
}

/** Without a `closure`, removes it. */
export function setClosure(board: Board, index: number, closure?: Closure): Board {
  return { ...board, closures: board.closures.toSpliced(index, 1, ...(closure ? [closure] : [])) };
}

/** Without an `obstacle`, removes it. */
export function setObstacle(board: Board, index: number, obstacle?: Obstacle): Board {
  const obstacles = board.obstacles.toSpliced(index, 1, ...(obstacle ? [obstacle] : []));
  return { ...board, obstacles };
}

/** A part that the board has never had is made of what stands on it now. The others are left alone. */
export function changeKind(board: Board, kind: Kind): Board {
  if (kind === board.kind) return board;
  const pastKinds = [...new Set([...board.pastKinds, board.kind])];
  const isNew = (part: Part): boolean =>
    uses({ kind }, part) && !pastKinds.some((past) => uses({ kind: past }, part));
  const next = {
    ...board,
    kind,
    pastKinds,
    title: board.file ?? (board.title === PASTED_TITLE ? board.title : 'Your board'),
    note: '',
  };
  const starts = moversOf(board);
  const ends = (['goals', 'targets', 'moverGoals'] as const).flatMap((name) =>
    anchorsOf(board, name),
  );
  // A route may list a goal twice, but no two targets may share a cell.
  const goals = [...new Map(ends.map((cell) => [`${cell.x},${cell.y}`, cell])).values()];
  if (isNew('start')) {
    const [first, last] = endsOf(board);
    Object.assign(next, { start: starts.at(0) ?? first, goals: [goals.at(0) ?? last] });
  }
  if (isNew('pieces')) next.pieces = starts;
  if (isNew('targets')) next.targets = goals;
  if (isNew('movers'))
    next.movers = starts.slice(0, goals.length).map((start, i) => ({ start, goal: goals[i] }));
  return next;
}
