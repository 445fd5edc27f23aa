/** Finds places for things that the visitor has asked for and not placed. */
import type { Cell } from 'gridmoves';
import { readGrid } from '../../src/model/grid/grid.js';
import { graphOf } from '../../src/space/graph.js';
import { type Regions, regionsOf } from '../../src/space/regions.js';
import { type Board, cellOf, indexOf, isOn } from './board.js';
import { anchorsOf, type TokenName } from './tokens.js';

/** A number for each cell, the same where walls leave a way, and 0 for a wall. */
export function regionsOfBoard({ width, height, walls }: Board): Regions {
  return regionsOf(graphOf(readGrid({ width, height, walls }), 'never'));
}

/** The cells of the largest open region, in order. A map's own corners are often outside the level. */
function largestRegionOf(board: Board): Int32Array {
  const regions = regionsOfBoard(board);
  const sizes = new Int32Array(regions.length + 1);
  for (const region of regions) if (region > 0) sizes[region]++;
  const largest = sizes.reduce((best, size, region) => (size > sizes[best] ? region : best), 0);
  const cells = new Int32Array(sizes[largest]);
  for (let index = 0, count = 0; count < cells.length; index++) {
    if (regions[index] === largest) cells[count++] = index;
  }
  return cells;
}

/** The first and the last cell of the largest region: a start and a goal where none is given. */
export function endsOf(board: Board): [start: Cell, goal: Cell] {
  const region = largestRegionOf(board);
  return [cellOf(board, region.at(0) ?? 0), cellOf(board, region.at(-1) ?? 0)];
}

/** Drops the last movers, or adds random ones for as long as the largest region has room. */
export function withMoverCount(board: Board, count: number, random = Math.random): Board {
  const region = largestRegionOf(board);
  const draw = (name: TokenName): Cell[] => {
    const placed = anchorsOf(board, name).filter((cell) => isOn(board, cell));
    const taken = new Set(placed.map((cell) => indexOf(board, cell)));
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
