/**
 * A* over whole boards, for a few movers in a tight space. There are finitely many boards and
 * phases of the rules, so it also proves that there is no plan. A mover pays for each tick until it
 * chooses to park on its goal for good. A board makes only the successors whose estimate is due,
 * and waits its turn again for the rest (partial expansion; Goldenberg and others, 2014).
 */
import { exitsOf } from '../../../space/distances.js';
import { firstDirection } from '../../../model/grid/directions.js';
import { MinHeap } from '../../../search/min-heap.js';
import type { Spans } from '../../../timed/rules/spans.js';
import type { DistanceTable } from '../../distance-tables.js';
import type { Instance, TimedPath } from '../../instance.js';
import { BoardStore, type Visit } from './board-store.js';
import type { Outcome } from '../conflicts/conflict-search.js';
import { crosses } from '../passages.js';
import type { Eras } from './eras.js';
import type { Search, Work } from '../work.js';

export const MOST_MOVERS_ON_BOARDS = 12;

/** Places for one mover's choices: eight steps, a wait, and parking. */
const CHOICES = 10;

export interface Times {
  /** Absent if there are no time rules. */
  readonly eras?: Eras;
  /** Spans in which nobody may move. */
  readonly pauses?: Spans;
}

export class BoardSearch {
  readonly #instance: Instance;
  readonly #eras: Eras | undefined;
  readonly #pauses: Spans | undefined;
  readonly #work: Work;
  readonly #movers: readonly number[];
  readonly #tables: readonly DistanceTable[];
  readonly #isSum: boolean;
  /** The first tick at which each mover may park. */
  readonly #parksFrom: number[];
  /** No mover finishes before its floor. */
  readonly #floors: number[];
  readonly #tooLate: (Float64Array | undefined)[];
  readonly #store: BoardStore;
  readonly #open = new MinHeap();
  /** For each visit, the estimate up to which it has made its successors. */
  readonly #madeUpTo: number[] = [0];

  // The expansion in hand.
  readonly #from: Visit;
  readonly #to: Visit;
  readonly #choiceCounts: Int32Array;
  /** The cell of each choice, or its complement for parking there. */
  readonly #choices: Int32Array;
  /** For each choice, the earliest that the mover could then finish. */
  readonly #finishes: Float64Array;
  /** For each mover, the least estimate of those after it. */
  readonly #restAfter: Float64Array;
  #made = 0;
  #due = 0;
  #nextDue = Infinity;
  #tried = 0;

  /** The movers are of one region. */
  constructor(
    instance: Instance,
    movers: readonly number[],
    tables: readonly DistanceTable[],
    { eras, pauses }: Times,
    work: Work,
  ) {
    this.#instance = { ...instance, timetable: eras?.timetable };
    this.#pauses = pauses;
    this.#eras = eras;
    this.#work = work;
    this.#movers = movers;
    this.#tables = tables;
    this.#isSum = instance.minimize === 'sumOfCosts';
    this.#parksFrom = movers.map(
      (mover) => this.#instance.timetable?.freeForGoodFrom(instance.goals[mover]) ?? 0,
    );
    // Past `settled` a visit may stand for later ones, so its estimate must not depend on its tick.
    const settled = eras?.timetable.settled ?? 0;
    this.#floors = movers.map((mover, i) =>
      Math.max(Math.min(instance.leastCosts[mover], settled), this.#parksFrom[i]),
    );
    this.#tooLate = movers.map((mover) => eras?.tooLateFor(instance.goals[mover]));
    this.#store = new BoardStore(movers.length, work);
    this.#from = emptyVisit(movers.length);
    this.#to = emptyVisit(movers.length);
    this.#choiceCounts = new Int32Array(movers.length);
    this.#choices = new Int32Array(CHOICES * movers.length);
    this.#finishes = new Float64Array(CHOICES * movers.length);
    this.#restAfter = new Float64Array(movers.length);
  }

  /** `onBound` hears of each bound, and says below which cost a plan is still of use. */
  *run(onBound: (bound: number) => number): Search<Outcome> {
    const { starts, goals } = this.#instance;
    const from = this.#from;
    const to = this.#to;
    to.cells.set(this.#movers.map((mover) => starts[mover]));
    to.rate = this.#isSum ? this.#movers.length : 1;
    this.#setTick(0);
    this.#push(0, false);

    for (let bound = 0; this.#open.size > 0;) {
      if (this.#work.isDue()) yield;
      const due = Math.floor(this.#open.minKey);
      const id = this.#open.pop();
      if (this.#store.isBeaten(id)) continue;
      bound = Math.max(bound, due);
      if (bound >= onBound(bound)) return { bound };
      this.#store.read(id, from);
      const isHome = (mover: number, i: number): boolean =>
        from.cells[i] === goals[mover] && from.tick >= this.#parksFrom[i];
      if (this.#movers.every(isHome))
        return { paths: this.#pathsTo(id), bound: Math.max(bound, from.cost) };
      this.#expand(id, due);
    }
    return { bound: Infinity };
  }

  #expand(id: number, due: number): void {
    const from = this.#from;
    const to = this.#to;
    to.parent = id;
    this.#made = this.#madeUpTo[id];
    this.#madeUpTo[id] = this.#due = due;
    const pauseEnd = this.#pauses?.skip(from.tick) ?? from.tick;
    if (pauseEnd > from.tick) {
      const isSafe = from.cells.every((cell) => this.#eras?.staysFree(cell, from.tick, pauseEnd));
      if (isSafe) this.#wait(pauseEnd - from.tick);
      return;
    }
    if (this.#made < 0) this.#wait(from.eraEnd - 1 - from.phase);

    // What the parked have paid.
    const paid = from.cost - from.rate * from.tick;
    for (let i = from.cells.length - 1, rest = paid; i >= 0; i--) {
      this.#restAfter[i] = rest;
      rest = this.#join(rest, this.#listChoices(i));
    }
    this.#setTick(from.tick + 1);
    this.#nextDue = Infinity;
    this.#choose(0, 0, from.parked, from.rate);
    if (this.#nextDue < Infinity) this.#open.push(this.#nextDue + 0.25, id);
    this.#work.spend(2 + from.cells.length);
  }

  #wait(ticks: number): void {
    if (ticks === 0 || ticks === Infinity) return;
    const from = this.#from;
    const to = this.#to;
    to.cells.set(from.cells);
    to.parked = from.parked;
    to.rate = from.rate;
    to.cost = from.cost + ticks * from.rate;
    this.#setTick(from.tick + ticks);
    this.#push(this.#due, true);
  }

  /** Lists a mover's choices, and returns the earliest finish of any. */
  #listChoices(i: number): number {
    const { graph, timetable, tables, goals } = this.#instance;
    const { cells, tick, parked } = this.#from;
    const cell = cells[i];
    const first = CHOICES * i;
    let end = first;
    let earliest = Infinity;
    const list = (choice: number, finish: number): void => {
      this.#choices[end] = choice;
      this.#finishes[end++] = finish;
      earliest = Math.min(earliest, finish);
    };
    const step = (next: number): void => {
      const distance = this.#tables[i][next];
      if (distance === tables.far || timetable?.isFree(next, tick + 1) === false) return;
      if (tick + 1 >= (this.#tooLate[i]?.[next] ?? Infinity)) return;
      list(next, Math.max(tick + 1 + distance, this.#floors[i]));
    };
    if ((parked >> i) & 1) {
      list(cell, 0);
    } else {
      const isHome = cell === goals[this.#movers[i]] && tick >= this.#parksFrom[i];
      if (this.#isSum && isHome) list(~cell, tick);
      step(cell);
      for (let set = exitsOf(graph)[cell]; set !== 0; set &= set - 1) {
        const direction = firstDirection(set);
        if (!timetable?.isCrossed(cell, direction, tick)) step(cell + graph.offsets[direction]);
      }
    }
    this.#choiceCounts[i] = end - first;
    return earliest;
  }

  /** Tries each choice of mover `i` that keeps clear of those before it. */
  #choose(i: number, estimate: number, parked: number, rate: number): void {
    const from = this.#from;
    const to = this.#to;
    for (let at = CHOICES * i; at < CHOICES * i + this.#choiceCounts[i]; at++) {
      const choice = this.#choices[at];
      const cell = choice < 0 ? ~choice : choice;
      if ((++this.#tried & 63) === 0) this.#work.spend(16);
      if (this.#collides(i, cell)) continue;
      const soFar = this.#join(estimate, this.#finishes[at]);
      const total = this.#join(soFar, this.#restAfter[i]);
      if (total > this.#due) {
        this.#nextDue = Math.min(this.#nextDue, total);
        continue;
      }
      to.cells[i] = cell;
      to.parked = choice < 0 ? parked | (1 << i) : parked;
      to.rate = choice < 0 ? rate - 1 : rate;
      if (i + 1 < to.cells.length) {
        this.#choose(i + 1, soFar, to.parked, to.rate);
      } else if (total > this.#made) {
        to.cost = from.cost + to.rate;
        this.#push(total, false);
      }
    }
  }

  #collides(i: number, cell: number): boolean {
    const before = this.#from.cells;
    const after = this.#to.cells;
    for (let other = 0; other < i; other++) {
      if (after[other] === cell) return true;
      if (crosses(this.#instance.graph, before[i], cell, before[other], after[other])) return true;
    }
    return false;
  }

  #join(a: number, b: number): number {
    return this.#isSum ? a + b : Math.max(a, b);
  }

  #setTick(tick: number): void {
    const to = this.#to;
    to.tick = tick;
    to.phase = this.#eras?.folded(tick) ?? 0;
    to.eraEnd = this.#eras?.endOf(to.phase) ?? Infinity;
  }

  #push(estimate: number, isWait: boolean): void {
    const to = this.#to;
    this.#work.spend(1);
    const id = this.#store.add(to, isWait);
    if (id === 0) return;
    this.#madeUpTo[id] = -1;
    // The fraction breaks ties. Before a change, the earliest visits beat the most others; after
    // the last, the board nearest to the goals comes first.
    let rank = to.eraEnd === Infinity ? 0 : 1000 + to.tick;
    for (let i = 0; i < to.cells.length; i++) rank += this.#tables[i][to.cells[i]];
    this.#open.push(estimate + rank / (4 * rank + 400), id);
  }

  #pathsTo(last: number): TimedPath[] {
    const ids: number[] = [];
    for (let id = last; id !== 0; id = this.#store.read(id, this.#to).parent) ids.push(id);
    const paths = this.#movers.map(() => ({ cells: [] as number[], ticks: [] as number[] }));
    for (const id of ids.reverse()) {
      const { cells, tick } = this.#store.read(id, this.#to);
      paths.forEach((path, i) => {
        if (path.cells.at(-1) === cells[i]) return;
        path.cells.push(cells[i]);
        path.ticks.push(tick);
      });
    }
    return paths;
  }
}

function emptyVisit(movers: number): Visit {
  const cells = new Int32Array(movers);
  return { cells, parked: 0, tick: 0, phase: 0, eraEnd: 0, cost: 0, rate: 0, parent: 0 };
}
