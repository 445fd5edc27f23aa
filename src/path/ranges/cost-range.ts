import type { GridSize } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';

/** What `reachableCells` and `flowField` both offer, as `arrivalTimes` does for ticks. */
export interface CostRange extends Iterable<Cell & { cost: number }> {
  status: 'solved';
  /** The number of cells that have a cost. */
  count: number;
  /** Those cells, row by row from the top left. Iterating the range gives them one at a time. */
  cells(): (Cell & { cost: number })[];
  /** `at` for the whole grid, as `rows[y][x]`. */
  toRows(): number[][];
  toJSON(): { status: 'solved'; count: number; costs: number[][] };
}

/** Cells in rising order, of which some may have no cost. */
interface Entries {
  readonly length: number;
  readonly cellOf: (entry: number) => number;
  /** -1 for a cell that is not in the range. */
  readonly costOf: (entry: number) => number;
}

export function costRange(
  { width, height }: GridSize,
  count: number,
  { length, cellOf, costOf }: Entries,
): CostRange {
  const itemOf = (entry: number, cost: number): Cell & { cost: number } => {
    const cell = cellOf(entry);
    return { x: cell % width, y: (cell / width) | 0, cost };
  };
  const toRows = (): number[][] => {
    const rows = Array.from({ length: height }, () => new Array<number>(width).fill(-1));
    for (let entry = 0; entry < length; entry++)
      rows[(cellOf(entry) / width) | 0][cellOf(entry) % width] = costOf(entry);
    return rows;
  };
  return {
    status: 'solved',
    count,
    [Symbol.iterator]: () => itemsOf(length, costOf, itemOf),
    cells() {
      const cells: (Cell & { cost: number })[] = [];
      for (let entry = 0; entry < length; entry++) {
        const cost = costOf(entry);
        if (cost >= 0) cells.push(itemOf(entry, cost));
      }
      return cells;
    },
    toRows,
    toJSON: () => ({ status: 'solved', count, costs: toRows() }),
  };
}

function* itemsOf<Item>(
  length: number,
  costOf: Entries['costOf'],
  itemOf: (entry: number, cost: number) => Item,
): Generator<Item> {
  for (let entry = 0; entry < length; entry++) {
    const cost = costOf(entry);
    if (cost >= 0) yield itemOf(entry, cost);
  }
}
