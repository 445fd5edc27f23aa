/**
 * What the classic methods report as they work. A step is plain JSON that later steps never change.
 * Its fields hold cells as `{ x, y }`; its sentence writes them as the puzzles do, `[row, column]`.
 * Rooks are numbered from 0, in the order given.
 */
import type { Cell } from '../model/grid/types.js';

/** A method's steps, each worked out only when asked for. The return value is the answer. */
export type Trace<Step> = Generator<Step, number, void>;

export type WithSentence<Event> = Event & { sentence: string };

/** Being on a cell at a tick. */
export interface Visit {
  cell: Cell;
  tick: number;
}

export type DijkstraEvent =
  /** The top-left cell joins the queue, at tick 0. */
  | { kind: 'start'; cell: Cell; goal: Cell }
  /** The last step if no neighbour of the start is open at tick 1. */
  | { kind: 'boxed-in'; cell: Cell; neighbours: { cell: Cell; opensAt: number }[]; answer: -1 }
  /** The earliest entry leaves the queue. */
  | {
      kind: 'take';
      cell: Cell;
      tick: number;
      /** The entries that are now first in line, at most 8, in the order in which they will leave. */
      queue: Visit[];
      queueSize: number;
    }
  /** A look at a neighbour of the cell just taken, unless that neighbour was taken before. */
  | {
      kind: 'neighbour';
      cell: Cell;
      from: Cell;
      opensAt: number;
      /** The ticks by which stepping straight over would be too early. */
      wait: number;
      /** 1 if the wait is odd, since stepping back and forth passes two ticks at a time. */
      parity: number;
      /** The tick of `from`, plus 1, plus `wait`, plus `parity`. */
      arrival: number;
      /** Whether it joins the queue; if not, it is there already, for the same tick. */
      queued: boolean;
    }
  /** The last step. `route` runs from the start to the goal, with each cell's arrival. */
  | { kind: 'done'; answer: number; route: Visit[] };

export type Axis = 'row' | 'column';

/** The last step of both rook methods. `rooks[i]` is where rook i ends. */
export interface PeaceEvent {
  kind: 'done';
  answer: number;
  rooks: Cell[];
}

/** The moves on the two axes, added up. */
export interface SumEvent {
  kind: 'sum';
  rowMoves: number;
  columnMoves: number;
  answer: number;
}

export type GreedyEvent =
  /** The lines with several rooks and with none. `counts[i]` is the number of rooks on line i. */
  | { kind: 'conflicts'; axis: Axis; counts: number[]; crowded: number[]; empty: number[] }
  /** `order[k]` is the rook of rank k, and `lines[k]` its row or column. */
  | { kind: 'sort'; axis: Axis; order: number[]; lines: number[] }
  /** The rook of rank `to` is given line `to`. `total` is this axis's moves so far. */
  | {
      kind: 'match';
      axis: Axis;
      rook: number;
      from: number;
      to: number;
      moves: number;
      total: number;
    }
  | SumEvent
  /** One rook slides over empty cells. `total` is the moves played so far. */
  | { kind: 'slide'; rook: number; from: Cell; to: Cell; moves: number; total: number }
  | PeaceEvent;

export type BruteForceEvent =
  /** The search of one axis begins. `lines[i]` is the row or column of rook i. */
  | { kind: 'axis'; axis: Axis; lines: number[]; assignments: number }
  /** One assignment is costed: rook i goes to line `targets[i]`. */
  | {
      kind: 'try';
      axis: Axis;
      targets: number[];
      moves: number;
      /** The fewest moves so far on this axis, counting this assignment. */
      best: number;
      improved: boolean;
    }
  /** The first of the cheapest assignments of this axis. */
  | { kind: 'best'; axis: Axis; targets: number[]; moves: number }
  | SumEvent
  | PeaceEvent;

export type DijkstraStep = WithSentence<DijkstraEvent>;
export type GreedyStep = WithSentence<GreedyEvent>;
export type BruteForceStep = WithSentence<BruteForceEvent>;
