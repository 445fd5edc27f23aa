/** The optimum of some movers of one region, as if there were no others. */
import { OverBudget } from '../../search/over-budget.js';
import { regionsOf } from '../../space/regions.js';
import { changeTicks, quietSpans } from '../../timed/rules/quiet-spans.js';
import { ALWAYS } from '../../timed/rules/spans.js';
import type { Instance } from '../instance.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import { BoardSearch, MOST_MOVERS_ON_BOARDS, type Times } from './boards/board-search.js';
import { ConflictSearch } from './conflicts/conflict-search.js';
import type { Constraints } from './paths/constraints.js';
import { LowLevel } from './paths/low-level.js';
import type { Reasoning } from './conflicts/splits.js';
import { Eras } from './boards/eras.js';
import type { Occupancy } from './paths/occupancy.js';
import type { Outcome, Search, Work } from './work.js';
import { BOARDS } from '../tuning.js';

export interface GroupQuery {
  readonly movers: readonly number[];
  /** The paths of all movers. Those of the group change, and are tried first. */
  readonly occupancy: Occupancy;
  /** A bound on the group's sum of costs; for ticks, a number of them that is good enough. */
  readonly atLeast: number;
  /** Hears of each bound, and says below which cost a plan is still of use. */
  readonly onBound: (bound: number) => number;
}

export class GroupSolver {
  readonly conflicts: ConflictSearch;
  readonly lowLevel: LowLevel;
  /** Whether rules repeat while others are long in coming. */
  readonly hasLongWaits: boolean;
  readonly #changes: Float64Array;
  readonly #eras = new Map<number, Eras>();

  constructor(
    readonly instance: Instance,
    /** The number of cells of each region. */
    readonly areas: Int32Array,
    readonly reasoning: Reasoning,
    readonly work: Work,
  ) {
    const repeats = (instance.timetable?.period ?? 1) > 1;
    this.#changes = repeats ? changeTicks(instance.grid, 0) : new Float64Array(0);
    this.hasLongWaits = quietSpans(this.#changes, BOARDS.longWait / 4).spans.length > 0;
    this.lowLevel = new LowLevel(instance, work);
    this.conflicts = new ConflictSearch(instance, this.lowLevel, reasoning, work);
  }

  /** Neither search can tell beforehand how long it will take, so for few movers both run. */
  *solve(query: GroupQuery): Search<Outcome> {
    const { movers, onBound } = query;
    this.conflicts.makeRoom();
    const isSum = this.instance.minimize === 'sumOfCosts';
    const byConflicts = isSum ? this.#leastSum(query) : this.#fewestTicks(query);
    if (!this.suitsBoards(movers)) return yield* byConflicts;
    const boards = this.#boardsOf(movers) * this.instance.space.statesOn(0).length ** movers.length;
    const share = boards <= BOARDS.few ? BOARDS.tightShare : BOARDS.roomyShare;
    return yield* this.work.race(byConflicts, this.#byBoards(movers, onBound), share);
  }

  suitsBoards(movers: readonly number[]): boolean {
    return this.reasoning.boards && (movers.length <= BOARDS.fewMovers || this.isTight(movers));
  }

  isTight(movers: readonly number[]): boolean {
    return this.#boardsOf(movers) <= BOARDS.few && movers.length <= MOST_MOVERS_ON_BOARDS;
  }

  /** The ways to place the movers in their region. */
  #boardsOf(movers: readonly number[]): number {
    const area = this.areas[this.#regionOf(movers[0])];
    return movers.reduce((product, _, i) => product * (area - i), 1);
  }

  /** Whether the movers have a plan if the rules that repeat are lifted. */
  *canPass(movers: readonly number[]): Search<boolean> {
    const { graph, timetable } = this.instance;
    const region = this.#regionOf(movers[0]);
    const eras = timetable && new Eras(graph, timetable.relaxed(ALWAYS), region, this.work);
    return (yield* this.#searchBoards(movers, { eras }, () => Infinity)).bound < Infinity;
  }

  /**
   * Rules that repeat through a long wait would cost a set of boards for each tick. With them lifted
   * in the middle of the wait there is a bound, and with everyone standing still there, a plan.
   * The margins are widened until the two agree, or nothing is left of the middle.
   */
  *#byBoards(movers: readonly number[], onBound: GroupQuery['onBound']): Search<Outcome> {
    const { graph, timetable } = this.instance;
    if (!timetable) return yield* this.#searchBoards(movers, {}, onBound);
    const region = this.#regionOf(movers[0]);
    const eras = this.#eras.get(region) ?? new Eras(graph, timetable, region, this.work);
    this.#eras.set(region, eras);
    for (let margin = BOARDS.leastMargin; this.hasLongWaits; margin *= 2) {
      const pauses = quietSpans(this.#changes, margin);
      if (pauses.spans.length === 0) break;
      const relaxed = new Eras(graph, timetable.relaxed(pauses), region, this.work);
      const { paths, bound } = yield* this.#searchBoards(movers, { eras: relaxed }, onBound);
      if (!paths) return { bound };
      const legal = yield* this.#searchBoards(movers, { eras, pauses }, () => bound + 1);
      if (legal.paths) return legal;
    }
    return yield* this.#searchBoards(movers, { eras }, onBound);
  }

  #searchBoards(
    movers: readonly number[],
    times: Times,
    onBound: GroupQuery['onBound'],
  ): Search<Outcome> {
    const tables = movers.map(this.lowLevel.arrivals.tableOf);
    return new BoardSearch(this.instance, movers, tables, times, this.work).run(onBound);
  }

  *#leastSum({ movers, occupancy, atLeast, onBound }: GroupQuery): Search<Outcome> {
    const sets = movers.map((mover) => this.lowLevel.root(mover));
    if (sets.some(({ cost }) => cost === Infinity)) return { bound: Infinity };
    const paths = yield* this.#bestPaths(sets, occupancy);
    const weighsPairs = this.reasoning.pairs && movers.length > 2;
    return yield* this.conflicts.solve({ sets, paths, occupancy, weighsPairs, atLeast, onBound });
  }

  /**
   * Asks whether all can finish by a deadline, and puts it off when they cannot. Where hops are slow
   * the answer may lie far off, so the deadline moves in strides that double, and back once it is met.
   */
  *#fewestTicks({ movers, occupancy, atLeast, onBound }: GroupQuery): Search<Outcome> {
    let found: Outcome = { bound: Infinity };
    for (let bound = atLeast, stride = 1; ;) {
      if (bound >= found.bound) return { paths: found.paths, bound };
      const toBeat = Math.min(found.bound, onBound(bound));
      if (bound >= toBeat) return { bound };
      if (this.work.isDue()) yield;
      if (bound >= Number.MAX_SAFE_INTEGER) throw new OverBudget();
      const room = Math.min(toBeat, Number.MAX_SAFE_INTEGER) - 1 - bound;
      const deadline = bound + Math.min(stride - 1, Math.floor(room / 2));
      // Then the search for this deadline is cut short, and its failure proves nothing.
      const isBeaten = (): boolean => deadline >= onBound(bound);
      this.conflicts.makeRoom();
      const sets = movers.map((mover) => this.lowLevel.root(mover, deadline));
      const { paths } = sets.some(({ cost }) => cost === Infinity)
        ? { paths: undefined }
        : yield* this.conflicts.solve({
            sets,
            paths: yield* this.#bestPaths(sets, occupancy),
            occupancy,
            weighsPairs: false,
            onBound: () => (isBeaten() ? 0 : Infinity),
          });
      if (paths) found = { paths, bound: Math.max(...paths.map(costOf)) };
      else if (!isBeaten()) bound = deadline + 1;
      if (!this.instance.isUniform) stride *= 2;
    }
  }

  *#bestPaths(sets: readonly Constraints[], occupancy: Occupancy): Search<TimedPath[]> {
    const paths: TimedPath[] = [];
    occupancy.favour(sets.map(({ mover }) => mover));
    for (const set of sets) {
      const old = occupancy.paths[set.mover];
      const path = old && costOf(old) <= set.cost ? old : this.lowLevel.pathOf(set, occupancy);
      occupancy.set(set.mover, path);
      paths.push(path);
      if (this.work.isDue()) yield;
    }
    return paths;
  }

  #regionOf(mover: number): number {
    return regionsOf(this.instance.graph)[this.instance.starts[mover]];
  }
}
