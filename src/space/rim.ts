/**
 * Spots number the cells of a grid with a rim of walls round it, so that no step needs a bounds check.
 * A row takes the width plus 1: one column of walls serves as both the left and the right rim.
 */
import type { GridSize } from '../model/grid/data.js';

export function spotCount({ width, height }: GridSize): number {
  return (width + 1) * (height + 2);
}

export function spotOf(cell: number, width: number): number {
  return cell + ((cell / width) | 0) + width + 1;
}

export function cellOf(spot: number, stride: number): number {
  return spot - ((spot / stride) | 0) - stride + 1;
}
