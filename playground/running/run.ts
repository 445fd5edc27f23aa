/** A fleet that never stops: each robot that arrives is sent on to a random cell. */
import { createFleet, type Fleet } from 'gridmoves';
import { seeded } from '../gallery/maps.js';
import { type Board, cellOf, indexOf } from '../model/board.js';
import { regionsOfBoard } from '../model/placing.js';
import { gridOf } from '../model/problem.js';
import { anchorsOf, type TokenName } from '../model/tokens.js';

export type Effort = 'fast' | 'best';

/** What the page asks of the next tick. */
export interface TickRequest {
  /** Present when its walls have changed. */
  readonly board?: Board;
  readonly held: readonly number[];
  readonly effort: Effort;
}

/** Cells are indexes. */
export interface Frame {
  readonly tick: number;
  readonly cells: Int32Array;
  readonly goals: Int32Array;
  readonly arrived: number;
}

/** A running fleet follows walls and barriers, and no time rules. */
export function untimed(board: Board): Board {
  return { ...board, opensAt: undefined, closures: [], obstacles: [] };
}

export function firstFrameOf(board: Board): Frame {
  const indexes = (name: TokenName): Int32Array =>
    Int32Array.from(anchorsOf(board, name), (cell) => indexOf(board, cell));
  return { tick: 0, cells: indexes('movers'), goals: indexes('moverGoals'), arrived: 0 };
}

export class RunningFleet {
  readonly #random = seeded(1);
  readonly #cells: Int32Array;
  readonly #goals: Int32Array;
  #board: Board;
  #effort: Effort;
  #fleet: Fleet;
  #regions: ArrayLike<number> = [];
  #cellsOfRegion: number[][] = [];
  /** Walls that were drawn on a robot, as undo can do. They rise once it has left. */
  #delayed: number[] = [];

  constructor(board: Board, effort: Effort) {
    const { cells, goals } = firstFrameOf(board);
    const movers = board.movers.map(({ start, goal }) => ({ start, goal }));
    [this.#board, this.#effort, this.#cells, this.#goals] = [board, effort, cells, goals];
    this.#fleet = createFleet(
      { grid: gridOf(untimed(board)), movers, diagonals: board.diagonals },
      { effort },
    );
  }

  step({ board, held, effort }: TickRequest): Frame {
    if (effort !== this.#effort) this.#fleet = createFleet(this.#fleet.toJSON(), { effort });
    this.#effort = effort;
    if (board || this.#delayed.some((cell) => !this.#cells.includes(cell)))
      this.#build(board ?? this.#board);
    const { arrived } = this.#fleet.step({ held: [...held] });
    this.#cells.forEach(
      (_, id) => (this.#cells[id] = indexOf(this.#board, this.#fleet.position(id))),
    );
    for (const id of arrived) this.#sendOn(id);
    return {
      tick: this.#fleet.tick,
      cells: this.#cells,
      goals: this.#goals,
      arrived: arrived.length,
    };
  }

  #build(board: Board): void {
    const walls = board.walls?.slice();
    this.#delayed = [...this.#cells].filter((cell) => walls?.[cell]);
    for (const cell of this.#delayed) if (walls) walls[cell] = 0;
    const ground = { ...untimed(board), walls };
    this.#fleet.setGrid(gridOf(ground));
    this.#board = board;
    const regions = (this.#regions = regionsOfBoard(ground, board.diagonals));
    this.#cellsOfRegion = [];
    regions.forEach((region, cell) => (this.#cellsOfRegion[region] ??= []).push(cell));
    this.#cells.forEach(
      (cell, id) => regions[cell] !== regions[this.#goals[id]] && this.#sendOn(id),
    );
  }

  /** A robot that is walled into one cell gets no goal, or it would arrive in every tick. */
  #sendOn(id: number): void {
    const here = this.#cells[id];
    const cells = this.#cellsOfRegion[this.#regions[here]];
    const drawn = cells[Math.floor(this.#random() * (cells.length - 1))];
    const goal = drawn === here ? cells[cells.length - 1] : drawn;
    this.#goals[id] = goal === here ? -1 : goal;
    this.#fleet.setGoal(id, goal === here ? undefined : cellOf(this.#board, goal));
  }
}
