/**
 * One table a mover: how far its goal is from everywhere, whatever the time. A table is made when
 * it is first asked for. If they do not all fit, the oldest is dropped, and made again on demand.
 */
import type { Budget } from '../search/budget.js';
import { distancesTo } from '../space/distances.js';
import type { Graph } from '../space/graph.js';
import type { Space } from '../space/space.js';
import { MOST_TICKS, ticksTo } from '../space/ticks.js';
import { freeCellsOf, type Ground } from './stepwise/ground.js';
import { TABLES } from './tuning.js';

export type DistanceTable = Uint16Array | Int32Array;

const NARROW_FAR = 0xffff;
/** Few trips are longer than this many times a map's width and height together. */
const WINDING = 8;

interface Source {
  readonly length: number;
  readonly mostBytes: number;
  /** Whether sixteen bits are enough. */
  readonly isNarrow: boolean;
  /** Whether a distance may be too large for the table. */
  readonly mayOverflow: boolean;
  /** Fills `into` with one mover's distances, -1 for none, and charges the budget. */
  readonly flood: (mover: number, into: Int32Array) => void;
}

export class DistanceTables {
  /**
   * What a table holds where the goal cannot be reached. A distance that does not fit is cut down
   * to `far - 1`, which leaves it a lower bound, and consistent.
   */
  readonly far: number;
  /** Whether every mover's table can be held at once. */
  readonly allFit: boolean;

  readonly #source: Source;
  readonly #room: number;
  readonly #tables: (DistanceTable | undefined)[];
  /** The movers that have a table, oldest first. */
  readonly #holders = new Set<number>();
  #scratch: Int32Array | undefined;

  /** By cell. A move or a link counts 1. */
  static ofSteps(graph: Graph, goals: Int32Array, ground: Ground, budget: Budget): DistanceTables {
    const freeCells = freeCellsOf(graph);
    return new DistanceTables(goals.length, {
      length: graph.walls.length,
      mostBytes: TABLES.mostBytes,
      isNarrow: freeCells < NARROW_FAR,
      mayOverflow: false,
      flood(mover, into) {
        if (ground.copySteps(mover, into)) return;
        distancesTo(graph, [goals[mover]], into);
        budget.take(freeCells >> 3);
      },
    });
  }

  /** By state, in ticks at each mover's pace. */
  static ofTicks(
    space: Space,
    goals: Int32Array,
    paces: Float64Array,
    budget: Budget,
  ): DistanceTables {
    const { width, height, costs, links } = space.graph;
    const most = (a: number, b: number): number => Math.max(a, b);
    const slowestMove = (costs?.reduce(most) ?? 1) * paces.reduce(most, 1);
    const slowestHop = links.map(({ cost }) => cost).reduce(most, slowestMove) + space.turnTicks;
    const states = freeCellsOf(space.graph) << space.shift;
    return new DistanceTables(goals.length, {
      length: space.stateCount,
      mostBytes: space.turnTicks > 0 ? TABLES.mostBytesTurning : TABLES.mostBytes,
      isNarrow: WINDING * (width + height) * slowestHop < NARROW_FAR,
      mayOverflow: true,
      flood(mover, into) {
        ticksTo(space, [goals[mover]], paces[mover], into);
        budget.take(costs || links.length > 0 ? states >> 1 : states >> 3);
      },
    });
  }

  private constructor(movers: number, source: Source) {
    const room = Math.floor(source.mostBytes / (source.length * (source.isNarrow ? 2 : 4)));
    this.far = source.isNarrow ? NARROW_FAR : source.mayOverflow ? MOST_TICKS : 2 ** 28;
    this.allFit = movers <= room;
    this.#source = source;
    // Where they cannot all stay, few are asked for twice, so a small store does as well.
    this.#room = this.allFit ? room : Math.max(2, room >> 2);
    this.#tables = new Array(movers).fill(undefined);
  }

  /** It stays valid for as long as the caller holds it. O(states) if it has to be made. */
  of(mover: number): DistanceTable {
    return this.#tables[mover] ?? this.#make(mover);
  }

  #make(mover: number): DistanceTable {
    if (this.#holders.size === this.#room) {
      const [oldest] = this.#holders;
      this.#holders.delete(oldest);
      this.#tables[oldest] = undefined;
    }
    const { far } = this;
    const { length, isNarrow, mayOverflow, flood } = this.#source;
    const distances = (this.#scratch ??= new Int32Array(length));
    flood(mover, distances);
    this.#holders.add(mover);
    // In sixteen bits -1 wraps round to `far` by itself.
    if (isNarrow && !mayOverflow) return (this.#tables[mover] = new Uint16Array(distances));
    const table = isNarrow ? new Uint16Array(length) : new Int32Array(length);
    for (let i = 0; i < length; i++) {
      const distance = distances[i];
      table[i] = distance < 0 ? far : distance < far ? distance : far - 1;
    }
    return (this.#tables[mover] = table);
  }
}
