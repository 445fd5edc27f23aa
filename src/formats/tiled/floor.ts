/** The walls, costs and shut sides of a map's cells, as they are painted, and then as a grid. */
import { tooLarge } from '../../model/errors.js';
import { cellAt, type GridSize } from '../../model/grid/data.js';
import { type PlainGrid, readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import type { Barrier } from '../../model/grid/types.js';
import { grouped } from '../../model/text.js';

/** In the order of `FACINGS`, under Grid Engine's names. Side i is the bit 1 << i. */
export const SIDES = [
  { name: 'right', dx: 1, dy: 0 },
  { name: 'down', dx: 0, dy: 1 },
  { name: 'left', dx: -1, dy: 0 },
  { name: 'up', dx: 0, dy: -1 },
] as const;
export const ALL_SIDES = 0b1111;

/** Each is an object in the plain grid, and far larger than the tile that made it. */
const MOST_BARRIERS = 1_000_000;

export class Floor {
  readonly walls: Uint8Array;
  /** For each cell, the sides by which it cannot be entered, and those by which it cannot be left. */
  readonly noEntry: Uint8Array;
  readonly noExit: Uint8Array;
  costs?: Float64Array;

  constructor(readonly size: GridSize) {
    this.walls = new Uint8Array(size.width * size.height);
    this.noEntry = this.walls.slice();
    this.noExit = this.walls.slice();
  }

  setCost(cell: number, cost: number): void {
    if (cost !== 1) this.costs ??= new Float64Array(this.walls.length).fill(1);
    if (this.costs) this.costs[cell] = cost;
  }

  /** A thin wall. */
  shut(cell: number, side: number): void {
    this.noEntry[cell] |= 1 << side;
    this.noExit[cell] |= 1 << side;
  }

  /** The cell on that side, or -1 if that is a wall or off the map. */
  freeBeside(cell: number, side: number): number {
    const { width } = this.size;
    const { dx, dy } = SIDES[side];
    const [x, next] = [(cell % width) + dx, cell + dy * width + dx];
    return x >= 0 && x < width && this.walls[next] === 0 ? next : -1;
  }

  toGrid(): PlainGrid {
    const { walls, costs, noEntry, noExit } = this;
    const { width, height } = this.size;
    const barriers: Barrier[] = [];
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] || !(noEntry[cell] | noExit[cell])) continue;
      for (let side = 0; side < SIDES.length; side++) {
        const next = this.freeBeside(cell, side);
        if (next < 0) continue;
        const [here, there] = [cellAt(cell, width), cellAt(next, width)];
        if (noEntry[cell] & (1 << side)) barriers.push({ from: there, to: here });
        if (noExit[cell] & (1 << side)) barriers.push({ from: here, to: there });
      }
      if (barriers.length > MOST_BARRIERS)
        throw tooLarge(
          'layers',
          `the one-way tiles and thin walls are above the limit of ${grouped(MOST_BARRIERS)} barriers`,
        );
    }
    return writeGridSpec(readGridSpec({ width, height, walls, costs, barriers }, ''));
  }
}
