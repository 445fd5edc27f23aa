import type { GridData } from '../model/grid-data.js';
import type { Diagonals } from '../model/grid-types.js';
import type { CheckedOptions } from '../model/read-options.js';
import { type Prices, pricesOf } from './costs.js';
import { Meter } from './meter.js';
import type { Board } from './moves.js';

/** What all the searches for one call have in common. */
export interface Query {
  readonly grid: GridData;
  readonly board: Board;
  readonly prices: Prices;
  readonly start: number;
  readonly meter: Meter;
}

export function boardOf({ size, terrain }: GridData, diagonals: Diagonals): Board {
  return { width: size.width, height: size.height, walls: terrain.walls, diagonals };
}

export function queryOf(
  grid: GridData,
  start: number,
  diagonals: Diagonals,
  options: CheckedOptions,
): Query {
  const board = boardOf(grid, diagonals);
  return { grid, board, prices: pricesOf(grid.terrain), start, meter: new Meter(options) };
}
