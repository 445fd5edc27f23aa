/** The document that the page edits. It is never changed in place, so undo keeps old ones. */
import type {
  Barrier,
  Cell,
  Closure,
  Diagonals,
  Facing,
  FleetProblem,
  Kind,
  Link,
  Obstacle,
  Result,
} from 'gridmoves';
import { cellAt } from '../../src/model/grid/data.js';
import { memoized } from './memo.js';

/**
 * A board holds the parts of every kind of problem, so that switching kind and back loses
 * nothing. Only the parts that its kind uses are drawn and solved. It need not be a legal problem:
 * what was placed stays there when the ground or the rules change, and `misfits.ts` says so.
 */
export interface Board {
  readonly title: string;
  readonly note: string;
  /** The name of the file that it came from. */
  readonly file?: string;
  readonly kind: Kind;
  /** The kinds that it had before. Only a kind that is new to it is given something to move. */
  readonly pastKinds: readonly Kind[];
  readonly width: number;
  readonly height: number;
  /** Each layer holds row after row, and is absent until something is painted on it. */
  readonly walls?: Uint8Array;
  readonly opensAt?: Float64Array;
  readonly costs?: Float64Array;
  /** The layers as they were before the board was made smaller. */
  readonly uncut?: Ground;
  readonly closures: readonly Closure[];
  readonly obstacles: readonly Obstacle[];
  readonly barriers: readonly Barrier[];
  readonly links: readonly Link[];
  readonly start: Cell;
  readonly goals: readonly Cell[];
  /** The rooks of a peaceful board, or the pieces of a formation. */
  readonly pieces: readonly Cell[];
  readonly targets: readonly Cell[];
  /** A fleet. */
  readonly movers: readonly Mover[];
  /** Where a running fleet delivers. */
  readonly stations: readonly Cell[];
  /** Walls drawn in a run on cells where something is placed. They stand only while it runs. */
  readonly runWalls: readonly Cell[];
  /**
   * The simulation's options for a League of Robot Runners instance, as JSON. A board is copied to
   * workers after every edit, and its many tasks are copied far sooner as one text.
   */
  readonly league?: string;
  /** The rows of its scenario that can be one fleet. */
  readonly rows: readonly Mover[];
  readonly startTime: number;
  readonly wait: boolean;
  readonly stay: boolean;
  readonly diagonals: Diagonals;
  readonly within: number;
  readonly closest: boolean;
  /** The side of a path's mover, in cells. */
  readonly size: number;
  readonly fewestTurns: boolean;
  readonly turnCost: number;
  readonly turnTicks: number;
  /** Of a lone mover. Without it a route begins facing east, and a path any way. */
  readonly facing?: Facing;
  readonly following: boolean;
  /** For a fleet, `moves` stands for the sum of costs: each is its kind's default. */
  readonly minimize: 'moves' | 'ticks';
  /** How long a fleet is planned for. */
  readonly seconds: number;
  /** A result from a file, which is checked and played in place of the planner's until an edit. */
  readonly brought?: Result;
}

export type Size = Pick<Board, 'width' | 'height'>;
export type Layer = 'walls' | 'opensAt' | 'costs';
export type Ground = Size & Pick<Board, Layer>;
export type Mover = FleetProblem['movers'][number];
export type Part =
  | Layer
  | 'closures'
  | 'obstacles'
  | 'barriers'
  | 'links'
  | 'start'
  | 'goals'
  | 'pieces'
  | 'targets'
  | 'movers'
  | 'stations';
export type Setting = keyof typeof DEFAULT_SETTINGS;

export const DEFAULT_SETTINGS = {
  startTime: 0,
  wait: true,
  stay: false,
  diagonals: 'never',
  within: 0,
  closest: false,
  size: 1,
  fewestTurns: false,
  turnCost: 0,
  turnTicks: 0,
  facing: undefined,
  following: true,
  minimize: 'moves',
} as const;

export const PASTED_TITLE = 'Pasted board';

export const SIDES = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
export type Side = keyof typeof SIDES;

export const LAYERS: readonly Layer[] = ['walls', 'opensAt', 'costs'];

/** What a layer holds where nothing has been painted. */
export const BLANK: Readonly<Record<Layer, number>> = { walls: 0, opensAt: 0, costs: 1 };

export function blankBoard(kind: Kind, width: number, height: number): Board {
  return {
    title: 'Your board',
    note: '',
    kind,
    pastKinds: [],
    width,
    height,
    closures: [],
    obstacles: [],
    barriers: [],
    links: [],
    start: { x: 0, y: 0 },
    goals: [farCornerOf({ width, height })],
    pieces: [],
    targets: [],
    movers: [],
    stations: [],
    runWalls: [],
    rows: [],
    seconds: 3,
    ...DEFAULT_SETTINGS,
  };
}

export function blankLayer(layer: Layer, { width, height }: Size): Uint8Array | Float64Array {
  const cells = width * height;
  return layer === 'walls' ? new Uint8Array(cells) : new Float64Array(cells).fill(BLANK[layer]);
}

export function indexOf(size: Size, { x, y }: Cell): number {
  return y * size.width + x;
}

export function cellOf(size: Size, index: number): Cell {
  return cellAt(index, size.width);
}

export function isOn({ width, height }: Size, { x, y }: Cell): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function clampTo({ width, height }: Size, { x, y }: Cell): Cell {
  return { x: Math.max(0, Math.min(width - 1, x)), y: Math.max(0, Math.min(height - 1, y)) };
}

export function farCornerOf({ width, height }: Size): Cell {
  return { x: width - 1, y: height - 1 };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function shifted(cell: Cell, by: Cell): Cell {
  return { x: cell.x + by.x, y: cell.y + by.y };
}

export function wayFrom(from: Cell, to: Cell): Cell {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function findCell(cells: readonly Cell[], cell: Cell): number {
  return cells.findIndex((other) => sameCell(other, cell));
}

/** The cells after `from` on a line to `to`, each a side neighbour of the one before. */
export function cellsBetween(from: Cell, to: Cell): Cell[] {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  const cells: Cell[] = [];
  for (let i = 0, j = 0; i < across || j < down;) {
    if ((2 * i + 1) * down < (2 * j + 1) * across) i++;
    else j++;
    cells.push({
      x: from.x + i * Math.sign(to.x - from.x),
      y: from.y + j * Math.sign(to.y - from.y),
    });
  }
  return cells;
}

export interface Edges {
  readonly thinWalls: readonly Barrier[];
  readonly ledges: readonly Barrier[];
}

/** A barrier whose reverse is there too is half of a thin wall. */
export const edgesOf = memoized((barriers: readonly Barrier[]): Edges => {
  const keyOf = (from: Cell, to: Cell): string => `${from.x},${from.y} ${to.x},${to.y}`;
  const steps = new Set(barriers.map(({ from, to }) => keyOf(from, to)));
  const isTwoWay = ({ from, to }: Barrier): boolean => steps.has(keyOf(to, from));
  return {
    thinWalls: barriers.filter(isTwoWay),
    ledges: barriers.filter((each) => !isTwoWay(each)),
  };
});
