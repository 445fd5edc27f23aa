import { invalid } from '../model/errors.js';
import { cellAt } from '../model/grid/data.js';
import { type Grid, readGrid } from '../model/grid/grid.js';
import type { Cell, GridSpec } from '../model/grid/types.js';
import { readWhole } from '../model/read/values.js';
import { counted, grouped } from '../model/text.js';
import { Random } from '../search/random.js';

/** So many different free cells, at random. A smaller count gives the first of the same cells. */
export function randomStarts(grid: GridSpec | Grid, count: number, seed = 0): Cell[] {
  const { size, terrain } = readGrid(grid);
  const random = new Random(readWhole(seed, 'seed'));
  const free = new Int32Array(terrain.walls.length);
  let freeCount = 0;
  terrain.walls.forEach((wall, cell) => {
    if (!wall) free[freeCount++] = cell;
  });
  if (readWhole(count, 'count') > freeCount)
    throw invalid(
      'count',
      `there are ${grouped(count)} movers, but the map has only ${counted(freeCount, 'free cell')}`,
    );
  return Array.from({ length: count }, (_, i) => {
    const j = i + random.below(freeCount - i);
    [free[i], free[j]] = [free[j], free[i]];
    return cellAt(free[i], size.width);
  });
}
