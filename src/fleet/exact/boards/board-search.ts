/**
 * A* over whole boards, for a few movers in a tight space. There are finitely many boards and
 * phases of the rules, so it also proves that there is no plan. A mover pays for each tick until it
 * chooses to park on its goal for good. A board makes only the successors whose estimate is due,
 * and waits its turn again for the rest (partial expansion; Goldenberg and others, 2014).
 *
 * A hop is chosen in its last tick, by a mover that has stood long enough for it. So a mover need
 * not say beforehand what it is turning or waiting for.
 */
import { MinHeap } from '../../../search/min-heap.js';
import { OverBudget } from '../../../search/over-budget.js';
import { Hops } from '../../../space/hops.js';
import { LINK } from '../../../space/space.js';
import { crosses } from '../../../timed/collisions.js';
import { PathBuilder, type TimedPath } from '../../../timed/path.js';
import type { Spans } from '../../../timed/rules/spans.js';
import type { DistanceTable } from '../../distance-tables.js';
import { type Instance, startStateOf } from '../../instance.js';
import type { Outcome, Search, Work } from '../work.js';
import { BoardStore, emptySnapshot, type Snapshot } from './board-store.js';
import type { Eras } from './eras.js';

export const MOST_MOVERS_ON_BOARDS = 12;

/** What a mover may do in one tick. The objects are used again at every expansion. */
interface Choice {
  /** To rest is to stay, having stood long enough for any hop. */
  kind: 'stay' | 'rest' | 'park' | 'move' | 'link';
  state: number;
  age: number;
  /** The earliest that the mover could then finish. */
  finish: number;
}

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
  /** For each snapshot, the estimate up to which it has made its successors. */
  readonly #madeUpTo: number[] = [0];

  // The expansion in hand.
  readonly #from: Snapshot;
  readonly #to: Snapshot;
  readonly #hops: Hops;
  /** The cells of those two. */
  readonly #before: Int32Array;
  readonly #after: Int32Array;
  readonly #choices: Choice[][];
  readonly #choiceCounts: Int32Array;
  /** The ticks until some mover is ready for a hop that it cannot take now. */
  #nextReady = Infinity;
  /** For each mover, the least estimate of those after it. */
  readonly #restAfter: Float64Array;
  #made = 0;
  #due = 0;
  #nextDue = Infinity;
  #tried = 0;
  /** Boards whose cost is past 2^53 are left out, and to run out of the others then proves nothing. */
  #passedLastTick = false;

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
    // Past `settled` a snapshot may stand for later ones, so its estimate must not depend on its tick.
    const settled = eras?.timetable.settled ?? 0;
    this.#floors = movers.map((mover, i) =>
      Math.max(Math.min(instance.leastCosts[mover], settled), this.#parksFrom[i]),
    );
    this.#tooLate = movers.map((mover) => eras?.tooLateFor(instance.goals[mover]));
    this.#store = new BoardStore(movers.length, instance, work);
    this.#from = emptySnapshot(movers.length);
    this.#to = emptySnapshot(movers.length);
    this.#choiceCounts = new Int32Array(movers.length);
    this.#choices = movers.map(() => []);
    this.#hops = new Hops(instance.space);
    this.#before = new Int32Array(movers.length);
    this.#after = new Int32Array(movers.length);
    this.#restAfter = new Float64Array(movers.length);
  }

  /** `onBound` hears of each bound, and says below which cost a plan is still of use. */
  *run(onBound: (bound: number) => number): Search<Outcome> {
    const { space, goals } = this.#instance;
    const from = this.#from;
    const to = this.#to;
    to.states.set(this.#movers.map((mover) => startStateOf(this.#instance, mover)));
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
      for (let i = 0; i < from.states.length; i++) this.#before[i] = space.cellOf(from.states[i]);
      const isHome = (mover: number, i: number): boolean =>
        this.#before[i] === goals[mover] && from.tick >= this.#parksFrom[i];
      if (this.#movers.every(isHome))
        return { paths: this.#pathsTo(id), bound: Math.max(bound, from.cost) };
      this.#expand(id, due);
    }
    if (this.#passedLastTick) throw new OverBudget();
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
      const isSafe = this.#before.every((cell) => this.#eras?.staysFree(cell, from.tick, pauseEnd));
      if (isSafe) this.#wait(pauseEnd - from.tick);
      return;
    }

    // What the parked have paid.
    const paid = from.cost - from.rate * from.tick;
    this.#nextReady = Infinity;
    for (let i = from.states.length - 1, rest = paid; i >= 0; i--) {
      this.#restAfter[i] = rest;
      rest = this.#join(rest, this.#listChoices(i));
    }
    // Whatever can be done before the next change can be done now.
    if (this.#made < 0) this.#wait(Math.min(from.eraEnd - 1 - from.phase, this.#nextReady));
    this.#setTick(from.tick + 1);
    this.#nextDue = Infinity;
    this.#choose(0, 0, from.parked, from.rate);
    if (this.#nextDue < Infinity) this.#open.push(this.#nextDue + 0.25, id);
    this.#work.spend(2 + from.states.length);
  }

  #wait(ticks: number): void {
    if (ticks === 0 || ticks === Infinity) return;
    const from = this.#from;
    const to = this.#to;
    to.states.set(from.states);
    from.ages.forEach((age, i) => (to.ages[i] = age + ticks));
    to.parked = from.parked;
    to.rate = from.rate;
    to.cost = from.cost + ticks * from.rate;
    this.#setTick(from.tick + ticks);
    this.#push(this.#due, true);
  }

  /** Lists a mover's choices, and returns the earliest finish of any. */
  #listChoices(i: number): number {
    const { space, timetable, tables, goals, paces, following } = this.#instance;
    const { states, ages, tick, parked } = this.#from;
    const mover = this.#movers[i];
    const cell = this.#before[i];
    this.#choiceCounts[i] = 0;
    if ((parked >> i) & 1) return this.#list(i, 'rest', states[i], 0, 0);

    const mayPark = this.#isSum && cell === goals[mover] && tick >= this.#parksFrom[i];
    let earliest = mayPark ? this.#list(i, 'park', states[i], 0, tick) : Infinity;
    const hops = this.#hops.from(states[i], paces[mover]);
    const age = ages[i] + 1;
    let longest = 1;
    let ticksLeft = cell === goals[mover] ? 0 : Infinity;
    for (let hop = 0; hop < hops.count; hop++) {
      const next = hops.states[hop];
      const ticks = hops.ticks[hop];
      const distance = this.#tables[i][next];
      if (distance === tables.far) continue;
      longest = Math.max(longest, ticks);
      ticksLeft = Math.min(ticksLeft, Math.max(1, ticks - age) + distance);
      if (ticks > age) {
        this.#nextReady = Math.min(this.#nextReady, ticks - age);
        continue;
      }
      const isLink = hops.ways[hop] === LINK;
      if (!isLink && timetable?.isCrossed(cell, hops.ways[hop], tick)) continue;
      if (!following && this.#before.includes(space.cellOf(next))) continue;
      earliest = Math.min(
        earliest,
        this.#listIfOpen(i, isLink ? 'link' : 'move', next, 0, distance),
      );
    }
    const kind = age >= longest - 1 ? 'rest' : 'stay';
    const kept = Math.min(age, longest - 1);
    return Math.min(earliest, this.#listIfOpen(i, kind, states[i], kept, ticksLeft));
  }

  #listIfOpen(
    i: number,
    kind: Choice['kind'],
    state: number,
    age: number,
    ticksLeft: number,
  ): number {
    const { space, timetable } = this.#instance;
    const cell = space.cellOf(state);
    const tick = this.#from.tick + 1;
    if (timetable?.isFree(cell, tick) === false) return Infinity;
    if (tick >= (this.#tooLate[i]?.[cell] ?? Infinity)) return Infinity;
    return this.#list(i, kind, state, age, Math.max(tick + ticksLeft, this.#floors[i]));
  }

  #list(i: number, kind: Choice['kind'], state: number, age: number, finish: number): number {
    const choice = (this.#choices[i][this.#choiceCounts[i]++] ??= { kind, state, age, finish });
    choice.kind = kind;
    choice.state = state;
    choice.age = age;
    return (choice.finish = finish);
  }

  /** Tries each choice of mover `i` that keeps clear of those before it. */
  #choose(i: number, estimate: number, parked: number, rate: number): void {
    const from = this.#from;
    const to = this.#to;
    for (let at = 0; at < this.#choiceCounts[i]; at++) {
      const { kind, state, age, finish } = this.#choices[i][at];
      const cell = state >> this.#instance.space.shift;
      if ((++this.#tried & 63) === 0) this.#work.spend(16);
      if (this.#collides(i, cell, kind === 'move')) continue;
      const soFar = this.#join(estimate, finish);
      const total = this.#join(soFar, this.#restAfter[i]);
      if (total > this.#due) {
        this.#nextDue = Math.min(this.#nextDue, total);
        continue;
      }
      this.#after[i] = cell;
      to.states[i] = state;
      to.ages[i] = age;
      to.linked = kind === 'link' ? to.linked | (1 << i) : to.linked & ~(1 << i);
      const isRested = kind === 'rest' || kind === 'park';
      to.rested = isRested ? to.rested | (1 << i) : to.rested & ~(1 << i);
      to.parked = kind === 'park' ? parked | (1 << i) : parked;
      to.rate = kind === 'park' ? rate - 1 : rate;
      if (i + 1 < to.states.length) {
        this.#choose(i + 1, soFar, to.parked, to.rate);
      } else if (total > this.#made) {
        to.cost = from.cost + to.rate;
        this.#push(total, false);
      }
    }
  }

  #collides(i: number, cell: number, isMove: boolean): boolean {
    const { graph } = this.#instance;
    const before = this.#before;
    const after = this.#after;
    for (let other = 0; other < i; other++) {
      if (after[other] === cell) return true;
      if (!isMove || (this.#to.linked >> other) & 1) continue;
      if (crosses(graph, before[i], cell, before[other], after[other])) return true;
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
    const isTooLate = to.cost > Number.MAX_SAFE_INTEGER;
    this.#passedLastTick ||= isTooLate;
    const id = isTooLate ? 0 : this.#store.add(to, isWait);
    if (id === 0) return;
    this.#madeUpTo[id] = -1;
    // The fraction breaks ties. Before a change, the earliest snapshots beat the most others; after
    // the last, the board nearest to the goals comes first.
    let rank = to.eraEnd === Infinity ? 0 : 1000 + to.tick;
    for (let i = 0; i < to.states.length; i++) rank += this.#tables[i][to.states[i]];
    this.#open.push(estimate + rank / (4 * rank + 400), id);
  }

  #pathsTo(last: number): TimedPath[] {
    const ids: number[] = [];
    for (let id = last; id !== 0; id = this.#store.read(id, this.#to).parent) ids.push(id);
    const builders = this.#movers.map(() => new PathBuilder(this.#instance.space));
    for (const id of ids.reverse()) {
      const { states, tick, linked } = this.#store.read(id, this.#to);
      builders.forEach((builder, i) => builder.add(states[i], tick, ((linked >> i) & 1) === 1));
    }
    return builders.map(({ path }) => path);
  }
}
