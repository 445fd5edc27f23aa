/**
 * One table a mover: the steps from each cell to its goal, whatever the time. A table is made when
 * it is first asked for. If they do not all fit, the oldest is dropped, and made again on demand.
 */
import { distancesTo, UNREACHED } from '../space/distances.js';
import type { Graph } from '../space/graph.js';

export type DistanceTable = Uint16Array | Int32Array;

const MOST_BYTES = 2 ** 28;

export class DistanceTables {
  /** What a table holds for a cell from which the goal cannot be reached. */
  readonly far: number;
  /** Whether every mover's table can be held at once. */
  readonly allFit: boolean;

  readonly #graph: Graph;
  readonly #goals: Int32Array;
  readonly #charge: (cells: number) => void;
  readonly #freeCells: number;
  readonly #room: number;
  readonly #tables: (DistanceTable | undefined)[];
  /** The movers that have a table, oldest first. */
  readonly #holders = new Set<number>();
  readonly #scratch: Int32Array;

  /** `charge` hears of the cells that each new table took. */
  constructor(graph: Graph, goals: Int32Array, charge: (cells: number) => void) {
    const { walls } = graph;
    let freeCells = walls.length;
    for (let cell = 0; cell < walls.length; cell++) freeCells -= walls[cell];
    const isNarrow = freeCells < 0xffff;
    const room = Math.floor(MOST_BYTES / (walls.length * (isNarrow ? 2 : 4)));
    this.far = isNarrow ? 0xffff : 2 ** 28;
    this.allFit = goals.length <= room;
    this.#graph = graph;
    this.#goals = goals;
    this.#charge = charge;
    this.#freeCells = freeCells;
    // Where they cannot all stay, few are asked for twice, so a small store does as well.
    this.#room = this.allFit ? room : Math.max(2, room >> 2);
    this.#tables = new Array(goals.length).fill(undefined);
    this.#scratch = new Int32Array(walls.length);
  }

  /** It stays valid for as long as the caller holds it. O(cells) if it has to be made. */
  of(mover: number): DistanceTable {
    return this.#tables[mover] ?? this.#make(mover);
  }

  #make(mover: number): DistanceTable {
    if (this.#holders.size === this.#room) {
      const [oldest] = this.#holders;
      this.#holders.delete(oldest);
      this.#tables[oldest] = undefined;
    }
    const steps = distancesTo(this.#graph, [this.#goals[mover]], this.#scratch);
    // In sixteen bits UNREACHED wraps round to `far`.
    const table = this.far === 0xffff ? new Uint16Array(steps) : steps.slice();
    if (table instanceof Int32Array) {
      for (let cell = 0; cell < table.length; cell++) {
        if (table[cell] === UNREACHED) table[cell] = this.far;
      }
    }
    this.#holders.add(mover);
    this.#charge(this.#freeCells);
    return (this.#tables[mover] = table);
  }
}
