/**
 * Plans the next few ticks of all movers, after EPIBT (Yukhnevich and Andreychuk, 2026), with a
 * search in place of its list of action strings. Each mover keeps last tick's plan, so the table is
 * legal from the start and after every attempt. An attempt replans one mover, which may evict
 * another, which may evict a third, and is kept if the weighted delay of them all has not grown by
 * more than a threshold, which falls to 0 as the tick's work runs out.
 */
import { firstDirection } from '../../../model/grid/directions.js';
import type { Random } from '../../../search/random.js';
import { Steps, TURN } from '../../../space/space.js';
import type { Workload } from '../effort.js';
import { type Floor, NOWHERE } from '../floor.js';
import { TICK } from '../guide/field.js';
import type { Lanes } from '../guide/lanes.js';
import type { RunningMover } from '../mover.js';
import { addMove } from '../schedule.js';
import { T } from '../tuning.js';
import { NO_PLAN, WindowSearch } from './search.js';
import { entryOf, NEVER, NOBODY, stateOf, Table, WAIT, wayOf } from './table.js';

export class WindowPlanner {
  readonly #table: Table;
  readonly #search: WindowSearch;
  readonly #steps = new Steps();
  /** The slots that the attempt under way has guarded. */
  readonly #guarded: number[] = [];
  #movers: readonly RunningMover[] = [];
  #searchesLeft = 0;
  #arePlansVoid = false;
  #steps_ = 4;
  /** The share of a tick's work that the first attempt for each mover has taken, of late. */
  #strain = 0.5;

  constructor(
    floor: Floor,
    private readonly lanes: Lanes,
    private readonly random: Random,
  ) {
    this.#table = new Table(floor);
    this.#search = new WindowSearch(this.#table, random);
  }

  /** For a floor of the same size. */
  setFloor(floor: Floor): void {
    const { costs, links } = floor.grid.terrain;
    const old = this.#table.floor.grid.terrain;
    // A plan's steps would take other times, and so might meet.
    this.#arePlansVoid ||= costs !== old.costs || links !== old.links;
    this.#table.floor = floor;
  }

  /** The ticks that the window sees. It grows while work is to spare, and shrinks when it is short. */
  lengthFor({ stepTicks, shortestWindow, longestWindow }: Workload): number {
    return Math.max(shortestWindow, Math.min(this.#steps_ * stepTicks, longestWindow));
  }

  #adapt(load: Workload, strain: number): void {
    this.#strain += (Math.min(strain, 1.5) - this.#strain) / 8;
    const length = this.lengthFor(load);
    if (this.#strain > T.high && length > load.shortestWindow) this.#steps_--;
    else if (this.#strain < T.low && length < load.longestWindow) this.#steps_++;
    else return;
    this.#strain = (T.low + T.high) / 2;
  }

  /** Plans a window from `origin`, and promises the moves that begin in its first tick. */
  plan(movers: readonly RunningMover[], origin: number, load: Workload): void {
    const [length, work] = [this.lengthFor(load), load.planning];
    const search = this.#search;
    this.#movers = movers;
    search.origin = origin;
    search.surcharge = (T.rate * this.lanes.meanToll) | 0;
    const limit = search.work + work;
    this.#fillTable(length);
    this.#measureCrowding();

    search.penalty = (TICK * T.penalty) / 2;
    const order = movers.filter(({ isHindered }) => isHindered).sort((a, b) => b.weight - a.weight);
    for (const mover of order) {
      if (!mover.isHindered) continue;
      search.mayEvict = search.work < limit - T.reserve * work && mover.restsFor-- <= 0;
      const before = mover.cost;
      this.#attempt(mover, 0, T.searches);
      // One that is boxed in would use up every tick's work.
      if (this.#searchesLeft < T.searches / 2 && mover.cost >= before)
        mover.restsFor = this.random.below(T.rest | 0);
    }
    search.mayEvict = true;
    const spare = limit - search.work;
    T.use = length;
    this.#adapt(load, 1 - spare / work);
    const hindered = movers.filter(({ isHindered }) => isHindered);
    for (
      let left = (T.rounds * hindered.length * work) / movers.length;
      movers.length > 1 && left > 0 && search.work++ < limit;
      left--
    ) {
      const mover = hindered[this.random.below(hindered.length)];
      search.penalty = TICK * (T.minPenalty + T.penalty * this.random.fraction());
      const heat = (T.heat * TICK * mover.weight * (limit - search.work)) / spare;
      this.#attempt(mover, heat * this.random.fraction(), T.searches2);
    }
    for (const mover of movers) this.#promise(mover, origin);
  }

  /** Moves the plans on by a tick, and stops those that can no longer be carried out. */
  #fillTable(length: number): void {
    const [table, search, movers] = [this.#table, this.#search, this.#movers];

    table.reset(length);
    if (search.guards.length <= movers.length) {
      search.guards = new Int32Array(2 * movers.length + 1);
      search.weights = new Float64Array(2 * movers.length + 1);
      search.crowding = new Int32Array(2 * movers.length + 1);
    }
    movers.forEach((mover, i) => {
      search.weights[(mover.slot = i + 1)] = mover.weight;
      this.#setLimits(mover);
    });
    const stopped: RunningMover[] = [];
    for (const mover of movers) {
      const fits =
        mover.plan.length > 0 && stateOf(mover.plan[0]) === mover.root && !this.#arePlansVoid;
      if (mover.plan.length !== length + 1) resize(mover, length);
      const cost = fits ? search.costOf(mover) : NO_PLAN;
      mover.cost = mover.weight * cost;
      mover.isHindered = search.isHindered;
      if (cost < NO_PLAN) table.write(mover, mover.slot);
      else stopped.push(mover);
    }
    this.#arePlansVoid = false;
    // Whoever meant to pass where a stopped mover stands must stop too.
    for (const { root } of stopped) {
      const row = table.rowOf[table.floor.space.cellOf(root)];
      for (let tick = 1; tick <= length; tick++) {
        if (table.slots[row + tick] === NOBODY) continue;
        const other = movers[table.slots[row + tick] - 1];
        table.write(other, NOBODY);
        stopped.push(other);
      }
    }
    for (const mover of stopped) {
      mover.plan.fill(entryOf(mover.root, WAIT));
      mover.cost = mover.weight * search.costOf(mover);
      mover.isHindered = search.isHindered;
      table.write(mover, mover.slot);
    }
  }

  /** A flood from the empty cells, through the movers. */
  #measureCrowding(): void {
    const { floor, slots, rowOf } = this.#table;
    const { crowding, weights } = this.#search;
    const {
      exits,
      space,
      graph: { offsets },
    } = floor;
    const queue: number[] = [];
    let total = 0;
    for (const { slot, root } of this.#movers) {
      const cell = space.cellOf(root);
      total += 1 / weights[slot];
      crowding[slot] = NEVER;
      for (let left = exits[cell]; left !== 0 && crowding[slot] > 1; left &= left - 1)
        if (slots[rowOf[cell + offsets[firstDirection(left)]]] === NOBODY) crowding[slot] = 1;
      if (crowding[slot] === 1) queue.push(slot);
    }
    this.#search.meanWeight = this.#movers.length / total;
    for (let i = 0; i < queue.length && queue.length < this.#movers.length; i++) {
      const cell = space.cellOf(this.#movers[queue[i] - 1].root);
      for (let left = exits[cell]; left !== 0; left &= left - 1) {
        const other = slots[rowOf[cell + offsets[firstDirection(left)]]];
        if (other === NOBODY || crowding[other] < NEVER) continue;
        crowding[other] = crowding[queue[i]] + 1;
        queue.push(other);
      }
    }
  }

  /** Keeps others off the cells of the mover's promised moves, and off its own until it can leave. */
  #setLimits({ moves, root, readyAt, pace }: RunningMover): void {
    const [table, steps] = [this.#table, this.#steps];
    const { floor } = table;
    const { space, gap } = floor;
    const { origin } = this.#search;
    for (const { from, way, end } of moves) {
      if (way === TURN || end < origin) continue;
      table.limit(from, table.clearAt, end + gap - origin);
      const corner = floor.cornerOf(from, way);
      if (corner !== NOWHERE) table.limit(corner, table.clearAt, end + 1 - origin);
    }
    space.stepsFrom(root, pace, steps);
    let soonest = Infinity;
    for (let i = 0; i < steps.count; i++)
      soonest = Math.min(soonest, steps.ticks[i] + Number(steps.ways[i] === TURN));
    table.limit(space.cellOf(root), table.vacantAt, readyAt - origin + soonest + gap);
  }

  #attempt(mover: RunningMover, threshold: number, searches: number): void {
    const { guards } = this.#search;
    this.#searchesLeft = searches;
    this.#search.vacated = this.#table.floor.space.cellOf(mover.root);
    this.#table.write(mover, NOBODY);
    if (!this.#place(mover, mover.cost + threshold + 1e-9, T.depth | 0))
      this.#table.write(mover, mover.slot);
    const guarded = this.#guarded;
    while (guarded.length > 0) guards[guarded.pop() as number] = 0;
  }

  /** Finds a plan for a mover that is out of the table. With those that it evicts, it may cost `allowance`. */
  #place(mover: RunningMover, allowance: number, depth: number): boolean {
    const table = this.#table;
    const search = this.#search;
    const { plan, sparePlan, weight, slot } = mover;
    const guard = search.guards[slot];
    this.#guarded.push(slot);
    search.guards[slot] = table.length;
    for (let tries = 0; tries < T.tries && this.#searchesLeft-- > 0; tries++) {
      const found = search.find(
        mover,
        Math.min(Math.max(allowance / weight, -NO_PLAN), NO_PLAN >> 1) | 0,
        sparePlan,
      );
      const cost = weight * found;
      if (found === NO_PLAN || (search.victim === NOBODY && cost > allowance)) break;
      const { meeting, isHindered } = search;
      const victim = search.victim === NOBODY ? undefined : this.#movers[search.victim - 1];
      if (victim && depth === 0) {
        this.#guarded.push(victim.slot);
        search.guards[victim.slot] = table.length;
        continue;
      }
      if (victim) table.write(victim, NOBODY);
      mover.plan = sparePlan;
      table.write(mover, slot);
      if (!victim || this.#place(victim, allowance - cost + victim.cost, depth - 1)) {
        mover.sparePlan = plan;
        mover.cost = cost;
        mover.isHindered = isHindered;
        return true;
      }
      table.write(mover, NOBODY);
      mover.plan = plan;
      table.write(victim, victim.slot);
      // It may yet get out of the way if it is given more time.
      search.guards[victim.slot] = meeting;
    }
    search.guards[slot] = guard;
    return false;
  }

  #promise(mover: RunningMover, origin: number): void {
    const { floor, length } = this.#table;
    const { plan, pace, root } = mover;
    const [state, way] = [stateOf(plan[1]), wayOf(plan[1])];
    if (way !== WAIT) {
      const { space } = floor;
      const ticks = floor.ticksOf(space.cellOf(root), space.cellOf(state), way, pace);
      addMove(floor, mover, {
        state,
        way,
        ticks,
        earliest: origin,
        end: origin + ticks,
        isPromised: true,
      });
    }
    for (let tick = 0; tick < length; tick++) plan[tick] = plan[tick + 1];
    plan[length] = entryOf(stateOf(plan[length]), WAIT);
  }
}

/** A plan that is cut short, or goes on standing, is as legal as it was. */
function resize(mover: RunningMover, length: number): void {
  const old = mover.plan;
  mover.plan = new Int32Array(length + 1).fill(entryOf(stateOf(old.at(-1) ?? 0), WAIT));
  mover.plan.set(old.subarray(0, length + 1));
  mover.sparePlan = new Int32Array(length + 1);
}
