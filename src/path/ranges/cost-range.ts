import type { GridSize } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';

/** What `reachableCells` and `flowField` both offer, as `arrivalTimes` does for ticks. */
export interface CostRange {
  status: 'solved';
  /** The number of cells that have a cost. */
  count: number;
  /** Those cells, row by row from the top left. */
  cells(): (Cell & { cost: number })[];
  /** `at` for the whole grid, as `rows[y][x]`. */
  toRows(): number[][];
  toJSON(): { status: 'solved'; count: number; costs: number[][] };
}

export type CostVisitor = (cell: number, cost: number) => void;

/** `eachCell` visits the cells that have a cost, in order. */
export function costRange(
  { width, height }: GridSize,
  count: number,
  eachCell: (visit: CostVisitor) => void,
): CostRange {
  const toRows = (): number[][] => {
    const rows = Array.from({ length: height }, () => new Array<number>(width).fill(-1));
    eachCell((cell, cost) => (rows[(cell / width) | 0][cell % width] = cost));
    return rows;
  };
  return {
    status: 'solved',
    count,
    cells() {
      const cells: (Cell & { cost: number })[] = [];
      eachCell((cell, cost) => cells.push({ x: cell % width, y: (cell / width) | 0, cost }));
      return cells;
    },
    toRows,
    toJSON: () => ({ status: 'solved', count, costs: toRows() }),
  };
}
