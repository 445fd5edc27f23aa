/** What the page adds to the model's record of each kind. The compiler lists what a new kind lacks. */
import type { Cell, Kind, PathProblem, Problem, RouteProblem } from 'gridmoves';
import { figureOf, objectiveOf, type Planned, turnsOf } from '../../src/model/kinds/index.js';
import { FACINGS } from '../../src/model/grid/facing.js';
import {
  BLANK,
  type Board,
  cellOf,
  indexOf,
  type Layer,
  type Part,
  type Setting,
  shifted,
} from './board.js';
import { counted } from '../../src/model/text.js';

export interface PageKind<K extends Kind = Kind> {
  readonly label: string;
  /** What it draws and solves of a board. A setting has the same name in the problem. */
  readonly uses: readonly (Part | Setting)[];

  /** What an attempt spends. */
  readonly spends: 'tick' | 'cost' | 'move';
  /** The function that solves it, and what a caller would print. */
  readonly call: readonly [planner: string, figures: string];
  task(board: Board): string;
  /** How many there are of what the eye cannot count. */
  counts?(board: Board): string;
  /** What there is to say of a plan, besides the answer. */
  detail?(result: Planned & { kind: K }, board: Board): string;
  /** The problem's fields, apart from its settings. */
  write(board: Board): object;
  read(problem: Extract<Problem, { kind: K }>): Partial<Board>;
}

const ONE_MOVER = {
  write: ({ start, goals }: Board) => ({ start, goal: goals.length === 1 ? goals[0] : goals }),
  read: ({ start, goal }: RouteProblem | PathProblem) => ({ start, goals: [goal].flat() }),
} as const;

export const PAGE_KINDS: { readonly [K in Kind]: PageKind<K> } = {
  route: {
    ...ONE_MOVER,
    label: 'Route',
    // prettier-ignore
    uses: [
      'walls', 'opensAt', 'costs', 'closures', 'obstacles', 'barriers', 'links', 'start', 'goals',
      'diagonals', 'startTime', 'wait', 'stay', 'turnTicks', 'facing',
    ],
    spends: 'tick',
    call: ['planRoute', 'result.arrival, result.tracks'],
    task: ({ wait }) =>
      `Reach a goal as early as the doors, patrols and opening times allow${wait ? '' : ', never standing still'}.`,
  },
  path: {
    ...ONE_MOVER,
    label: 'Path',
    // prettier-ignore
    uses: [
      'walls', 'costs', 'barriers', 'links', 'start', 'goals',
      'diagonals', 'within', 'closest', 'size', 'fewestTurns', 'turnCost', 'facing',
    ],
    spends: 'cost',
    call: ['findPath', 'result.cost, result.waypoints'],
    task: () => 'Reach a goal at the least cost. There is no clock.',
    detail: ({ waypoints }) => counted(turnsOf(waypoints), 'turn'),
  },
  peaceful: {
    label: 'Rooks',
    uses: ['pieces'],

    spends: 'move',
    call: ['planPeaceful', 'result.moves, result.tracks'],
    task: () =>
      'Move rooks a cell at a time, never two on a cell, until no two share a row or a column.',
    detail: ({ ticks }) => `over ${counted(ticks, 'tick')}`,
    write: ({ pieces: rooks, width, height }) =>
      width === rooks.length && height === rooks.length ? { rooks } : { rooks, width, height },
    read: ({ rooks }) => ({ pieces: rooks }),
  },
  formation: {
    label: 'Formation',
    uses: ['walls', 'pieces', 'targets', 'minimize'],

    spends: 'move',
    call: ['planFormation', 'result.moves, result.ticks, result.tracks'],
    task: () => 'Any piece may take any target. All move at once, and no two ever share a cell.',
    counts({ pieces, targets }) {
      const spare = pieces.length - targets.length;
      const rest =
        spare > 0 ? `, so ${counted(spare, 'piece')} to spare` : `, so ${-spare} left empty`;
      return `${counted(pieces.length, 'piece')} and ${counted(targets.length, 'target')}${spare ? rest : ''}.`;
    },
    detail: ({ moves, ticks }, { minimize }) =>
      minimize === 'ticks' ? counted(moves, 'move') : `over ${counted(ticks, 'tick')}`,
    write: ({ pieces, targets }) => ({ pieces, targets }),
    read: ({ pieces, targets }) => ({ pieces, targets }),
  },
  fleet: {
    label: 'Fleet',
    // prettier-ignore
    uses: [
      'walls', 'opensAt', 'costs', 'closures', 'obstacles', 'barriers', 'links', 'movers',
      'stations', 'diagonals', 'turnTicks', 'following', 'minimize',
    ],
    spends: 'tick',
    call: ['planFleet', 'result.sumOfCosts, result.ticks, result.tracks'],
    task: () =>
      'Each goes to the goal with its own number and stays there. All move at once, and no two ever share a cell.',
    counts: ({ movers }) => `${counted(movers.length, 'mover')}.`,
    detail: ({ sumOfCosts, ticks }, { minimize }) =>
      minimize === 'ticks' ? `sum of costs ${sumOfCosts}` : `over ${counted(ticks, 'tick')}`,
    write: ({ movers }) => ({ movers }),
    read: ({ movers, minimize }) => ({
      movers,
      minimize: minimize === 'ticks' ? minimize : 'moves',
    }),
  },
};

export function kindOf({ kind }: { kind: Kind }): PageKind {
  return PAGE_KINDS[kind] as PageKind;
}

/** The number that answers the board's question. */
export function answerOf(board: Board, result: Planned): number {
  return figureOf(result, objectiveOf(board).figure);
}

export function uses(board: { kind: Kind }, part: Part | Setting): boolean {
  return kindOf(board).uses.includes(part);
}

/** A layer's values, if the board has any and its kind uses them. */
export function layerOf(board: Board, layer: Layer): Uint8Array | Float64Array | undefined {
  return uses(board, layer) ? board[layer] : undefined;
}

export function valueAt(board: Board, layer: Layer, cell: Cell): number {
  return layerOf(board, layer)?.[indexOf(board, cell)] ?? BLANK[layer];
}

export function isWall(board: Board, cell: Cell): boolean {
  return valueAt(board, 'walls', cell) === 1;
}

/** Only a route has a start time; the board keeps it while its kind is another. */
export function firstTickOf(board: Board): number {
  return uses(board, 'startTime') ? board.startTime : 0;
}

/** Where whatever moves stands before the plan begins. */
export function moversOf(board: Board): readonly Cell[] {
  if (uses(board, 'movers')) return board.movers.map(({ start }) => start);
  return uses(board, 'pieces') ? board.pieces : [board.start];
}

/** Which way each faces at first, in radians clockwise from east. Nothing if that makes no difference. */
export function anglesOf(board: Board): number[] | undefined {
  const matters = uses(board, 'turnCost')
    ? board.turnCost > 0 && board.facing !== undefined
    : uses(board, 'turnTicks') && board.turnTicks > 0;
  if (!matters) return undefined;
  const movers = uses(board, 'movers') ? board.movers : [board];
  return movers.map(({ facing = 'east' }) => (FACINGS.indexOf(facing) * Math.PI) / 2);
}

export function moverSizeOf(board: Board): number {
  return uses(board, 'size') ? board.size : 1;
}

/** The cells that the mover covers when its top-left one is `corner`. */
export function bodyAt(board: Board, corner: Cell): Cell[] {
  const width = moverSizeOf(board);
  return Array.from({ length: width ** 2 }, (_, i) =>
    shifted(corner, cellOf({ width, height: width }, i)),
  );
}

/** A flow field is for a mover with no clock. */
export function hasFlow(board: Board): boolean {
  return uses(board, 'start') && !uses(board, 'startTime');
}
