/** A warehouse's orders: fetch from a shelf, and bring it to the pick station with the least to do. */
import type { Errand } from '../../fleet/index.js';
import { DX, DY } from '../../model/grid/directions.js';
import type { Cell } from '../../model/grid/types.js';
import type { Reach } from '../reach.js';
import type { Desk, Job } from './dealer.js';
import type { Source } from './pool.js';

/** The cells from which one shelf is served. */
type Stands = Cell[];

interface Station {
  readonly cell: Cell;
  openJobs: number;
  /** Those in its part of the map; none if no mover can come to it. */
  shelves: readonly Stands[];
}

export class Deliveries implements Source {
  readonly keepsAll = false;
  readonly #stations: Station[];
  /** For each part of the map, under the reach that they were found with. */
  #found?: { reach: Reach; shelves: Map<Int32Array, Stands[]> };

  constructor(
    private readonly desk: Desk,
    stations: readonly Cell[],
    private readonly shelves: readonly Cell[] | undefined,
    private readonly dwell: number,
  ) {
    this.#stations = stations.map((cell) => ({ cell, openJobs: 0, shelves: [] }));
  }

  survey(isReached: (cell: Cell) => boolean): void {
    const { reach } = this.desk;
    if (this.#found?.reach !== reach) this.#found = { reach, shelves: new Map() };
    const { shelves } = this.#found;
    for (const station of this.#stations) {
      const part = reach.partOf(station.cell);
      if (!shelves.has(part)) shelves.set(part, this.#shelvesNear(station.cell));
      station.shelves = isReached(station.cell) ? shelves.get(part)! : [];
    }
  }

  next(): Errand[] | undefined {
    let station: Station | undefined;
    for (const other of this.#stations)
      if (other.shelves.length > 0 && other.openJobs < (station?.openJobs ?? Infinity))
        station = other;
    if (!station) return undefined;
    station.openJobs++;
    const { dwell } = this;
    return [
      { goal: this.desk.random.pick(station.shelves), dwell },
      { goal: station.cell, dwell },
    ];
  }

  close({ errands }: Job): void {
    this.#stations.find(({ cell }) => cell === errands[1].goal)!.openJobs--;
  }

  #shelvesNear(station: Cell): Stands[] {
    const { reach, fleet } = this.desk;
    const isNear = (cell: Cell): boolean => reach.isFree(cell) && reach.isInPartOf(station, cell);
    // A shelf that is a wall is served from any side.
    if (this.shelves)
      return this.shelves
        .map((shelf) => (fleet.grid.isWall(shelf) ? sidesOf(shelf) : [shelf]).filter(isNear))
        .filter((stands) => stands.length > 0);

    const { width, height } = fleet.grid;
    const taken = new Set(this.#stations.map(({ cell }) => cell.y * width + cell.x));
    const floor = Array.from(
      reach.partOf(station).filter((index) => !taken.has(index)),
      (index) => reach.cellAt(index),
    );
    const isWall = ({ x, y }: Cell): boolean =>
      x >= 0 && y >= 0 && x < width && y < height && !reach.isFree({ x, y });
    const byWalls = floor.filter((cell) => sidesOf(cell).some(isWall));
    return (byWalls.length > 0 ? byWalls : floor).map((cell) => [cell]);
  }
}

function sidesOf({ x, y }: Cell): Cell[] {
  return [0, 2, 4, 6].map((direction) => ({ x: x + DX[direction], y: y + DY[direction] }));
}
