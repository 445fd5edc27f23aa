/** The low level of conflict-based search: costs, paths and diagrams, and the memory of them. */
import type { DistanceTable } from '../../distance-tables.js';
import { type Instance, startStateOf } from '../../instance.js';
import type { TimedPath } from '../../../timed/path.js';
import { Arrivals } from './arrivals.js';
import { ClearestPath } from './clearest-path.js';
import { Constraints, type Demand, keyOf } from './constraints.js';
import { MddBuilder } from './mdd-builder.js';
import type { Mdd } from './mdd.js';
import type { Occupancy } from './occupancy.js';
import type { Work } from '../work.js';
import { PROOF_MEMORY } from '../../tuning.js';

const BYTES_PER_SET = 400;
const BYTES_PER_BAN = 100;

export class LowLevel {
  readonly arrivals: Arrivals;
  /** Roughly what the sets of constraints take. */
  bytes = 0;

  readonly #instance: Instance;
  readonly #work: Work;
  readonly #paths: ClearestPath;
  readonly #diagrams: MddBuilder;
  readonly #tables: DistanceTable[] = [];
  readonly #roots = new Map<number, Constraints>();
  #withMdd: Constraints[] = [];
  #mddBytes = 0;
  #lastId = 0;

  constructor(instance: Instance, work: Work) {
    // The shared store may drop a table, and these are needed again and again.
    const tableOf = (mover: number): DistanceTable =>
      (this.#tables[mover] ??= instance.tables.of(mover));
    this.arrivals = new Arrivals(instance, work, tableOf);
    this.#instance = instance;
    this.#work = work;
    this.#paths = new ClearestPath(instance.space, this.arrivals, work);
    this.#diagrams = new MddBuilder(this.arrivals, work);
  }

  /** No constraints, but for the deadline. */
  root(mover: number, deadline?: number): Constraints {
    let root = this.#roots.get(mover);
    if (root === undefined || root.deadline !== deadline) {
      const { leastCosts, timetable, tables } = this.#instance;
      root = new Constraints(++this.#lastId, mover, deadline, undefined, {});
      const distance = this.arrivals.tableOf(mover)[startStateOf(this.#instance, mover)];
      const isExact = timetable === undefined && distance < tables.far - 1;
      root.cost = isExact
        ? (deadline ?? distance)
        : this.arrivals.leastCost(root, Math.max(distance, leastCosts[mover]));
      this.#roots.set(mover, root);
    }
    return root;
  }

  with(parent: Constraints, demand: Demand): Constraints {
    const key = keyOf(demand);
    let child = parent.children?.get(key);
    this.#work.spend(5 + 2 * (demand.bans?.length ?? 0));
    if (child) return child;
    child = new Constraints(++this.#lastId, parent.mover, parent.deadline, parent, demand);
    const isStillBest =
      child.bans.length === 0 && child.least <= parent.cost && parent.cost <= child.most;
    child.cost = isStillBest ? parent.cost : this.arrivals.leastCost(child, parent.cost);
    (parent.children ??= new Map()).set(key, child);
    this.bytes += BYTES_PER_SET + BYTES_PER_BAN * child.bans.length;
    return child;
  }

  pathOf(constraints: Constraints, occupancy: Occupancy): TimedPath {
    return this.#paths.find(constraints, this.#instance.goals[constraints.mover], occupancy);
  }

  mddOf(constraints: Constraints): Mdd | null {
    if (constraints.mdd !== undefined) return constraints.mdd;
    if (this.#mddBytes > PROOF_MEMORY.diagramBytes) this.#dropDiagrams();
    const mdd = this.#diagrams.build(constraints, this.#instance.goals[constraints.mover]);
    if (mdd) {
      this.#mddBytes += 800 + 4 * (mdd.levels.length + 2 * mdd.cells.length + mdd.parents.length);
      this.#withMdd.push(constraints);
    }
    return (constraints.mdd = mdd);
  }

  forget(): void {
    this.#roots.clear();
    this.#dropDiagrams();
    this.bytes = 0;
  }

  #dropDiagrams(): void {
    for (const constraints of this.#withMdd) constraints.mdd = undefined;
    this.#withMdd = [];
    this.#mddBytes = 0;
  }
}
