/** What conflict-based search demands of one mover. */
import type { Graph } from '../../../space/graph.js';
import { costOf, stayAt, type TimedPath, wayInto } from '../../../timed/path.js';
import type { Mdd } from './mdd.js';

/** The direction of a ban on standing on a cell. */
export const STANDING = -1;

/** No standing on `cell`, or no leaving it in `direction`, for `from <= tick < until`. */
export interface Ban {
  readonly cell: number;
  readonly direction: number;
  readonly from: number;
  readonly until: number;
}

export function cellBan(cell: number, from: number, until = from + 1): Ban {
  return { cell, direction: STANDING, from, until };
}

/** Bans, and limits on the mover's cost. */
export interface Demand {
  readonly bans?: readonly Ban[];
  readonly least?: number;
  readonly most?: number;
}

/**
 * All the demands on one mover, as a chain. A set that recurs in many nodes of a search is one
 * object, so its cost, its diagram and its dealings with other sets are worked out once.
 */
export class Constraints {
  /** Those added to the parent's. */
  readonly bans: readonly Ban[];
  readonly least: number;
  readonly most: number;
  /** The least cost of a path that obeys them, or the deadline; Infinity if there is no path. */
  cost = 0;
  /** Null if it is too large to be worth having. */
  mdd: Mdd | null | undefined = undefined;
  children: Map<string, Constraints> | undefined = undefined;

  constructor(
    readonly id: number,
    readonly mover: number,
    /** If there is one, every path that ends by then is as good as any other. */
    readonly deadline: number | undefined,
    readonly parent: Constraints | undefined,
    { bans = [], least = 0, most = Infinity }: Demand,
  ) {
    this.bans = bans;
    this.least = Math.max(least, parent?.least ?? 0);
    this.most = Math.min(most, parent?.most ?? deadline ?? Infinity);
  }
}

export function keyOf({ bans = [], least, most }: Demand): string {
  let key = `${least} ${most}`;
  for (const ban of bans) key += ` ${ban.cell} ${ban.direction} ${ban.from} ${ban.until}`;
  return key;
}

/** Whether a path fails to meet a demand. */
export function breaks(path: TimedPath, demand: Demand, graph: Graph): boolean {
  const { bans = [], least = 0, most = Infinity } = demand;
  const { cells, ticks } = path;
  if (costOf(path) < least || costOf(path) > most) return true;
  return bans.some(({ cell, direction, from, until }) => {
    for (let i = stayAt(path, from); i < cells.length && ticks[i] < until; i++) {
      if (cells[i] !== cell) continue;
      if (direction === STANDING) return true;
      const leaves = i + 1 < cells.length && ticks[i + 1] <= until;
      if (leaves && wayInto(path, i + 1, graph) === direction) return true;
    }
    return false;
  });
}
