/** Brings a stuck mover on by moving the others as pebbles, one at a time, over two-way steps. */
import { Budget } from '../../../search/budget.js';
import { Board } from '../../pebbles/board.js';
import { leap } from '../../pebbles/push-and-swap.js';
import { RESCUE } from '../tuning.js';
import type { Shift, Yard } from './yard.js';

export class Shover {
  readonly #board: Board;
  readonly #budget = new Budget({ certificate: false }, RESCUE.shoves);
  readonly #isForbidden: (cell: number) => boolean;

  constructor(
    private readonly yard: Yard,
    private readonly isEnd: (cell: number) => boolean,
  ) {
    const { cells, exits, standing } = yard;
    const twoWay = exits.map((around, cell) => around.filter((next) => exits[next].includes(cell)));
    const taken = Int32Array.from(cells.keys()).filter((cell) => standing[cell]);
    this.#board = new Board(cells.length, (cell) => twoWay[cell], taken, this.#budget);
    this.#isForbidden = (cell) => standing[0]?.forbidden?.has(cells[cell]) ?? false;
  }

  /** Has the whole way cleared. Before a full dead end, the mover first backs into a refuge. */
  clearWay(): Shift[] | undefined {
    const board = this.#board;
    for (let refuge = 0; refuge < Math.min(RESCUE.refuges, this.yard.cells.length); refuge++) {
      if (this.#walk(0, (cell) => cell === refuge) && this.#walk(refuge, this.isEnd))
        return this.#takeShifts();
      board.undo(0);
    }
    return undefined;
  }

  /** Swaps the mover past those that `isResting`, who end where they were. */
  swapPast(isResting: (cell: number) => boolean): Shift[] | undefined {
    const board = this.#board;
    const isHome = Uint8Array.from(this.yard.cells, (_, cell) =>
      Number(cell > 0 && isResting(cell)),
    );
    const way = board.wayFrom(0, this.isEnd, this.#isForbidden);
    if (!way) return undefined;
    isHome[way[way.length - 1]] = 0;
    for (let from = 0, to = 1; to < way.length; to++) {
      if (isHome[way[to]] === 1) continue;
      if (!leap(board, way.slice(from, to + 1), isHome)) return void board.undo(0);
      from = to;
    }
    return this.#takeShifts();
  }

  #walk(from: number, isEnd: (cell: number) => boolean): boolean {
    const board = this.#board;
    const way = board.wayFrom(from, isEnd, this.#isForbidden);
    if (!way) return false;
    const onWay = new Set(way);
    for (const cell of way.slice(1).reverse()) {
      if (board.isEmpty(cell)) continue;
      const line = board.wayFrom(
        cell,
        (end) => board.isEmpty(end) && !onWay.has(end),
        (each) => each === from,
      );
      if (!line) return false;
      // Each pebble takes the place of the one before it, so only the line's two ends change.
      for (let i = line.length - 2, free = line.length; i >= 0; i--) {
        if (board.isEmpty(line[i])) continue;
        board.move(...line.slice(i, free));
        free = i + 1;
      }
    }
    board.move(...way);
    return true;
  }

  #takeShifts(): Shift[] {
    const { log } = this.#board;
    const shifts = Array.from({ length: log.length / 2 }, (_, i): Shift => [
      [log[2 * i], log[2 * i + 1]],
    ]);
    this.#board.undo(0);
    return shifts;
  }
}
