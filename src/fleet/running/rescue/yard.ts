/** The cells round a stuck mover, numbered from 0 by their distance from it, and who stands there. */
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';

/** Steps that are made together, each as the cell left and the cell entered. */
export type Shift = readonly (readonly [from: number, to: number])[];

export interface Yard {
  /** The grid's cell for each. The stuck mover is on the first. */
  readonly cells: readonly number[];
  /** Where one step leads from each. */
  readonly exits: readonly number[][];
  readonly standing: readonly (RunningMover | undefined)[];
}

export function yardRound(
  floor: Floor,
  origin: number,
  size: number,
  standing: ReadonlyMap<number, RunningMover>,
  isShut: (cell: number) => boolean,
): Yard {
  const numbers = new Map([[origin, 0]]);
  const exits: number[][] = [];
  for (const cell of numbers.keys()) {
    const around = new Set(floor.neighboursOf(cell));
    for (const next of around)
      if (numbers.size < size && !numbers.has(next) && !isShut(next))
        numbers.set(next, numbers.size);
    exits.push([...around].flatMap((next) => numbers.get(next) ?? []));
  }
  const cells = [...numbers.keys()];
  return { cells, exits, standing: cells.map((cell) => standing.get(cell)) };
}
