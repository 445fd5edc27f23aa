import type { GridData } from '../model/grid-data.js';
import type { Diagonals } from '../model/grid-types.js';
import type { CheckedOptions } from '../model/read-options.js';
import { type Prices, pricesOf } from './costs.js';
import { type Meter, meterOf } from './meter.js';
import type { Board } from './moves.js';

/**
 * What all the searches for one call have in common. Whatever lives only as long as a call is an
 * object literal: V8 forgets the shape of a class that has no instance left at a full garbage
 * collection, and throws away the optimised code of every search with it.
 */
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
  return { grid, board, prices: pricesOf(grid.terrain), start, meter: meterOf(options) };
}
