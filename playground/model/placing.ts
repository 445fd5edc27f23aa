/** Finds room for tokens when the ground changes under them, or comes without them. */
import type { Barrier, Cell, Diagonals } from 'gridmoves';
import {
  blankLayer,
  type Board,
  cellOf,
  clampTo,
  indexOf,
  isOn,
  LAYERS,
  sameCell,
  type Size,
} from './board.js';
import { isWall, layerOf, moverSizeOf, uses } from './kinds.js';
import { trimPatrol } from './timetables.js';
import { anchorsOf, type TokenName } from './tokens.js';
import { graphOf } from '../../src/space/graph.js';
import { type Regions, regionsOf } from '../../src/space/regions.js';
import { readGrid } from '../../src/model/grid/grid.js';

/** The free cell nearest to `wanted` that is not taken, if there is one. */
function nearestFree(
  board: Board,
  wanted: Cell,
  isTaken: (index: number) => boolean,
): Cell | undefined {
  if (!isWall(board, wanted) && !isTaken(indexOf(board, wanted))) return wanted;
  const walls = layerOf(board, 'walls');
  let nearest: Cell | undefined;
  let shortest = Infinity;
  for (let y = 0, index = 0; y < board.height; y++) {
    for (let x = 0; x < board.width; x++, index++) {
      const distance = Math.abs(x - wanted.x) + Math.abs(y - wanted.y);
      if (distance >= shortest || walls?.[index] || isTaken(index)) continue;
      shortest = distance;
      nearest = cellOf(board, index);
    }
  }
  return nearest;
}

/** Moves tokens off walls and off each other. One that finds no room is dropped. */
function spread(board: Board, cells: readonly Cell[]): Cell[] {
  const taken = new Set<number>();
  return cells.flatMap((cell) => {
    const place = nearestFree(board, cell, (index) => taken.has(index));
    if (place) taken.add(indexOf(board, place));
    return place ?? [];
  });
}

/** Gives the nearest place to a cell at which all of the mover is on free cells. */
function placerOf(board: Board): (wanted: Cell) => Cell {
  const { width, height, walls } = board;
  const size = moverSizeOf(board);
  // The side of the largest free square whose top-left cell is each one.
  const squares = new Uint16Array(size > 1 ? width * (height + 1) : 0);
  for (let i = squares.length - width - 1; i >= 0; i--) {
    const beyond =
      (i + 1) % width === 0
        ? 0
        : Math.min(squares[i + 1], squares[i + width], squares[i + width + 1]);
    squares[i] = walls?.[i] ? 0 : beyond + 1;
  }
  return (wanted) =>
    nearestFree(board, wanted, (index) => size > 1 && squares[index] < size) ?? wanted;
}

export function settle(board: Board): Board {
  if (uses(board, 'movers')) {
    const starts = spread(board, anchorsOf(board, 'movers'));
    const goals = spread(board, anchorsOf(board, 'moverGoals'));
    const movers = starts.map((start, i) => ({ ...board.movers[i], start, goal: goals[i] }));
    return { ...board, movers };
  }
  if (uses(board, 'pieces')) {
    return { ...board, pieces: spread(board, board.pieces), targets: spread(board, board.targets) };
  }
  const place = placerOf(board);
  const goals = spread(board, board.goals.map(place));
  return {
    ...board,
    start: place(board.start),
    goals: goals.length > 0 ? goals : board.goals,
  };
}

/** The board as it was before a run of resizes, so that growing back brings back what was cut. */
const uncropped = new WeakMap<Board, Board>();

export function resize(board: Board, size: Size): Board {
  const whole = uncropped.get(board) ?? board;
  const next = cropped(whole, size);
  uncropped.set(next, whole);
  return next;
}

/** n rooks on n×n again. New ones go on the diagonal, from its far end. */
export function resizeRookPuzzle(board: Board, side: number): Board {
  const next = cropped(board, { width: side, height: side });
  const pieces = next.pieces.slice(0, side);
  const taken = new Set(pieces.map((piece) => indexOf(next, piece)));
  for (let i = side - 1; pieces.length < side; i--) {
    if (!taken.has(indexOf(next, { x: i, y: i }))) pieces.push({ x: i, y: i });
  }
  return { ...next, pieces };
}

/** Keeps the top-left part. A goal in the far corner stays in it. */
function cropped(board: Board, size: Size): Board {
  const fits = (cell: Cell): boolean => isOn(size, cell);
  const farCorner = ({ width, height }: Size): Cell => ({ x: width - 1, y: height - 1 });
  const joins = ({ from, to }: Barrier): boolean => fits(from) && fits(to);
  return settle({
    ...board,
    ...size,
    ...cropLayers(board, size),
    start: clampTo(size, board.start),
    goals: board.goals.map((goal) =>
      sameCell(goal, farCorner(board)) ? farCorner(size) : clampTo(size, goal),
    ),
    pieces: board.pieces.filter(fits),
    targets: board.targets.filter(fits),
    closures: board.closures.filter(fits),
    obstacles: board.obstacles.flatMap((patrol) => trimPatrol(patrol, size) ?? []),
    barriers: board.barriers.filter(joins),
    links: board.links.filter(joins),
    movers: board.movers.filter(({ start, goal }) => fits(start) && fits(goal)),
    brought: undefined,
  });
}

function cropLayers(board: Board, size: Size): Partial<Board> {
  const width = Math.min(board.width, size.width);
  const entries = LAYERS.map((layer) => {
    const before = board[layer];
    const after = before && blankLayer(layer, size);
    for (let y = 0; before && y < Math.min(board.height, size.height); y++) {
      after?.set(before.subarray(y * board.width, y * board.width + width), y * size.width);
    }
    return [layer, after];
  });
  return Object.fromEntries(entries);
}

/** A number for each cell, the same where walls leave a way, and 0 for a wall. */
export function regionsOfBoard({ width, height, walls }: Board, diagonals: Diagonals): Regions {
  return regionsOf(graphOf(readGrid({ width, height, walls }), diagonals));
}

/** The cells of the largest open region, in order. A map's own corners are often outside the level. */
export function largestRegionOf(board: Board): Int32Array {
  const regions = regionsOfBoard(board, 'never');
  const sizes = new Int32Array(regions.length + 1);
  for (const region of regions) if (region > 0) sizes[region]++;
  const largest = sizes.reduce((best, size, region) => (size > sizes[best] ? region : best), 0);
  const cells = new Int32Array(sizes[largest]);
  for (let index = 0, count = 0; count < cells.length; index++) {
    if (regions[index] === largest) cells[count++] = index;
  }
  return cells;
}

/** Drops the last movers, or adds random ones for as long as the largest region has room. */
export function withMoverCount(board: Board, count: number, random = Math.random): Board {
  const region = largestRegionOf(board);
  const draw = (name: TokenName): Cell[] => {
    const taken = new Set(anchorsOf(board, name).map((cell) => indexOf(board, cell)));
    const left = region.filter((index) => !taken.has(index));
    const drawn: Cell[] = [];
    for (let size = left.length; size > 0 && board.movers.length + drawn.length < count; size--) {
      const i = Math.floor(random() * size);
      drawn.push(cellOf(board, left[i]));
      left[i] = left[size - 1];
    }
    return drawn;
  };
  const [starts, goals] = [draw('movers'), draw('moverGoals')];
  const added = starts.slice(0, goals.length).map((start, i) => ({ start, goal: goals[i] }));
  return { ...board, movers: [...board.movers.slice(0, count), ...added] };
}
