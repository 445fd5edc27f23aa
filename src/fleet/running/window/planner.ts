/**
 * Plans the next few ticks of all movers, after EPIBT, with a search in place of its list of action
 * strings. Each mover keeps last tick's plan, so the table is legal from the start and after every
 * attempt. An attempt replans one mover, which may evict another, which may evict a third. It is kept
 * unless their weighted delay grows by more than a threshold, which falls to 0 as the work runs out.
 */
import type { Random } from '../../../search/random.js';
import type { Workload } from '../effort.js';
import type { Floor } from '../floor.js';
import { TICK } from '../guide/field.js';
import type { Lanes } from '../guide/lanes.js';
import type { RunningMover } from '../mover.js';
import { CHAINS, WINDOW } from '../tuning.js';
import { Crowd } from './crowd.js';
import { fillTable, promiseFirst } from './plans.js';
import { NO_PLAN, Prices } from './prices.js';
import { WindowSearch } from './search.js';
import { NOBODY, stateOf, Table, WAIT, wayOf } from './table.js';

export class WindowPlanner {
  readonly #table: Table;
  readonly #prices: Prices;
  readonly #crowd = new Crowd();
  readonly #search: WindowSearch;
  /** The slots that the attempt under way has guarded. */
  readonly #guarded: number[] = [];
  #movers: readonly RunningMover[] = [];
  #searchesLeft = 0;
  #arePlansVoid = false;
  /** The window's length, in usual steps. */
  #steps = WINDOW.firstSteps;
  /** The share of a tick's work that the movers' first attempts have taken, of late. */
  #strain = (WINDOW.slack + WINDOW.strained) / 2;

  constructor(
    floor: Floor,
    private readonly lanes: Lanes,
    private readonly random: Random,
  ) {
    this.#table = new Table(floor);
    this.#prices = new Prices(this.#table);
    this.#search = new WindowSearch(this.#table, this.#prices, this.#crowd, random);
  }

  /** For a floor of the same size. */
  setFloor(floor: Floor): void {
    const { costs, links } = floor.grid.terrain;
    const old = this.#table.floor.grid.terrain;
    // A plan's steps would take other times, and so might meet.
    this.#arePlansVoid ||= costs !== old.costs || links !== old.links;
    this.#table.floor = floor;
  }

  /** The steps from a cell to the nearest empty one, as the last window began. */
  readonly depthAt = (cell: number): number => {
    const slot = this.#table.slots[this.#table.rowOf[cell]];
    return slot === NOBODY ? 0 : Math.min(this.#crowd.depths[slot], 32);
  };

  /** The ticks that the window sees. */
  lengthFor({ stepTicks, shortestWindow, longestWindow }: Workload): number {
    return Math.max(shortestWindow, Math.min(this.#steps * stepTicks, longestWindow)) | 0;
  }

  /** Plans a window from `origin`, and promises the moves that begin in its first tick. */
  plan(movers: readonly RunningMover[], origin: number, load: Workload): void {
    const table = this.#table;
    const begun = this.#search.work;
    this.#movers = movers;
    this.#prices.surcharge = (WINDOW.surcharge * this.lanes.meanToll) | 0;
    table.reset(origin, this.lengthFor(load));
    fillTable(table, this.#prices, movers, this.#arePlansVoid);
    this.#arePlansVoid = false;
    this.#crowd.survey(table, movers);

    this.#tryEach(begun + load.planning);
    this.#adapt(load, (this.#search.work - begun) / (load.planning + 1));
    if (movers.length > 1) this.#improve(begun + load.planning, load.planning / movers.length);
    for (const mover of movers) promiseFirst(table, mover);
  }

  /** One attempt for each mover, the weightiest first. Once the work is spent, the rest evict nobody. */
  #tryEach(limit: number): void {
    const search = this.#search;
    search.penalty = CHAINS.firstPenalty;
    search.mayEvict = false;
    for (const mover of this.#movers)
      if (mover.isHindered && mover.smoothFor === this.#table.length - 1) this.#extend(mover);
    for (const mover of this.#hindered().sort((a, b) => b.weight - a.weight)) {
      if (!mover.isHindered) continue;
      search.mayEvict = search.work < limit && mover.restsFor-- <= 0;
      const before = mover.cost;
      this.#attempt(mover, 0, CHAINS.firstSearches);
      if (this.#searchesLeft < CHAINS.firstSearches / 2 && mover.cost >= before)
        mover.restsFor = this.random.below(CHAINS.rest);
    }
  }

  /** Most plans lack only their last tick. They get it here, if a best step is free. */
  #extend(mover: RunningMover): void {
    const table = this.#table;
    const search = this.#search;
    const { plan, sparePlan, slot } = mover;
    const { length } = table;
    if (wayOf(plan[length]) !== WAIT) return;
    const held = table.rowOf[table.floor.space.cellOf(stateOf(plan[length]))] + length;
    table.slots[held] = NOBODY;
    const found = search.find(mover, this.#prices.surcharge + WINDOW.jitter, sparePlan, length - 1);
    if (found !== NO_PLAN) {
      plan[length] = sparePlan[length];
      mover.cost = mover.weight * (mover.smoothCost + found);
      mover.isHindered = false;
    }
    table.write(mover, slot, length);
  }

  /** Attempts for movers at random, with the work that is left. */
  #improve(limit: number, share: number): void {
    const { random } = this;
    const search = this.#search;
    const hindered = this.#hindered();
    const spare = limit - search.work;
    search.mayEvict = true;
    const crowding = Math.min(hindered.length / (CHAINS.crowded * this.#movers.length), 1);
    const attempts = (crowding * hindered.length * share) / CHAINS.statesAnAttempt;
    for (let left = attempts; left > 0 && search.work++ < limit; left--) {
      const mover = random.pick(hindered);
      search.penalty = CHAINS.penalty * random.fraction();
      const heat = (CHAINS.heat * TICK * mover.weight * (limit - search.work)) / spare;
      this.#attempt(mover, heat * random.fraction(), CHAINS.searches);
    }
  }

  /** The window grows while work is to spare, and shrinks when it is short. */
  #adapt(load: Workload, strain: number): void {
    this.#strain += (Math.min(strain, 1.5) - this.#strain) / 8;
    const { length } = this.#table;
    const carrying = (WINDOW.carrying * length * this.#movers.length) / (load.planning + 1);
    if (this.#strain > WINDOW.strained && length > load.shortestWindow)
      this.#steps = Math.ceil(length / load.stepTicks) - 1;
    else if (this.#strain + carrying < WINDOW.slack && length < load.longestWindow)
      this.#steps = Math.floor(length / load.stepTicks) + 1;
    else return;
    this.#strain = (WINDOW.slack + WINDOW.strained) / 2;
  }

  #hindered(): RunningMover[] {
    return this.#movers.filter(({ isHindered }) => isHindered);
  }

  #attempt(mover: RunningMover, threshold: number, searches: number): void {
    const table = this.#table;
    this.#searchesLeft = searches;
    this.#search.vacated = table.floor.space.cellOf(mover.root);
    table.write(mover, NOBODY);
    // Half a unit more, so that rounding never turns away a plan of the same cost.
    if (!this.#place(mover, mover.cost + threshold + mover.weight / 2))
      table.write(mover, mover.slot);
    const guarded = this.#guarded;
    while (guarded.length > 0) this.#crowd.guards[guarded.pop() as number] = 0;
  }

  /** Finds a plan for a mover that is out of the table. With those that it evicts, it may cost `allowance`. */
  #place(mover: RunningMover, allowance: number): boolean {
    const table = this.#table;
    const search = this.#search;
    const { guards } = this.#crowd;
    const { plan, sparePlan, weight, slot } = mover;
    const bound = Math.floor(Math.min(Math.max(allowance / weight, -NO_PLAN), NO_PLAN / 2)) | 0;
    const guard = guards[slot];
    this.#guarded.push(slot);
    guards[slot] = table.length;
    for (let tries = 0; tries < CHAINS.tries && this.#searchesLeft-- > 0; tries++) {
      const found = search.find(mover, bound, sparePlan);
      if (found === NO_PLAN || found > bound) break;
      const { meeting, isHindered } = search;
      const victim = search.victim === NOBODY ? undefined : this.#movers[search.victim - 1];
      if (victim) table.write(victim, NOBODY);
      mover.plan = sparePlan;
      table.write(mover, slot);
      if (!victim || this.#place(victim, allowance - weight * found + victim.cost)) {
        mover.sparePlan = plan;
        mover.cost = weight * found;
        mover.isHindered = isHindered;
        return true;
      }
      table.write(mover, NOBODY);
      mover.plan = plan;
      table.write(victim, victim.slot);
      // It may yet get out of the way if it is given more time.
      guards[victim.slot] = meeting;
    }
    guards[slot] = guard;
    return false;
  }
}
