/**
 * Fits one more piece into an occupancy table, rerouting others as needed: an augmenting path in the
 * time-expanded grid. Runs of ticks are searched in bulk, after Ali and Yakovlev (AAAI 2024).
 *
 * A state says that a piece without a route onward could be on a cell at some ticks. In a vacant
 * span it can wait, so those are the ticks from its arrival on. In an occupied span it takes over
 * the occupant's route, which frees the occupant to go elsewhere at any earlier tick, or to undo
 * the move that brought it there. The search ends on a sink that is vacant at the horizon.
 *
 * Any order of search finds a path if there is one. This one prefers states that are near a vacant
 * sink, that can reach it in time, and above all that waste few moves against the potentials of
 * the fewest-moves flow, which is what keeps pieces from wandering. Each search leaves tolls on the
 * spans that misled it, or every piece of a crowd would explore the same dead ends.
 */
import { distancesFrom } from '../../space/distances.js';
import { firstDirection } from '../../model/grid/directions.js';
import { BucketQueue } from '../../search/bucket-queue.js';
import type { Budget } from '../../search/budget.js';
import { grown } from '../../search/grown.js';
import { stepsApart } from '../moves/network.js';
import { firstTickAfter, headingOf, isArrival, NO_MOVE, type Occupancy } from './occupancy.js';
import { hold } from '../progress.js';
import { endOf, type Route } from '../routes.js';
import type { Task } from '../task.js';

// A state is FIELDS numbers in a row.
const CELL = 0;
const SPAN = 1;
/** How many ticks it covers: the last ones of a vacant span, or the first of an occupied one. */
const TICKS = 2;
const WASTE = 3;
const PARENT = 4;
/** The way from the parent, as `wayOf` packs it. */
const WAY = 5;
const FIELDS = 6;

// For each span, LABELS numbers in a row.
/** The ticks that have been searched from. */
const SEARCHED = 0;
/** The ticks and the waste of the state queued last. */
const QUEUED = 1;
const QUEUED_WASTE = 2;
const LABELS = 3;

// A key is measured in steps to a vacant sink, and in ticks too late for it.
const WASTE_WEIGHT = 6;
const DEAD_END_TOLL = 3;
/** A search that shortens a route has its waste capped, so it can afford to be greedier. */
const SHORTENING_WASTE_WEIGHT = 2;
const SHORTENING_STATES_PER_MOVE = 40;
/** A piece in a file looks for a way of its own once a sink is this near. */
const LEAVES_FILE_AT = 4;
/** Undoing moves can make waste negative, and keys must not be. */
const BASE_KEY = 32 * WASTE_WEIGHT;
const HIGHEST_KEY = 2 ** 22;

/** The direction of a move that is made and of one that is undone, both arriving at `tick`. */
function wayOf(tick: number, made: number, undone: number): number {
  return (tick << 6) | (made << 3) | undone;
}

/** A cell at a tick. */
export interface Place {
  readonly cell: number;
  readonly tick: number;
}

/** What stays the same while horizons are tried. */
export interface Setting {
  readonly task: Task;
  /** Those of the fewest-moves flow. */
  readonly potentials: Int32Array;
  readonly budget: Budget;
}

export class Rerouter {
  /** The states of all searches so far. */
  effort = 0;
  readonly #task: Task;
  readonly #potentials: Int32Array;
  readonly #budget: Budget;
  readonly #table: Occupancy;
  /** Steps to the nearest sink, vacant or not. */
  readonly #toSink: Int32Array;
  /** Steps to the nearest vacant sink. It only guides, so it may be out of date. */
  #toVacancy: Int32Array;
  #statesSinceGuide = 0;
  readonly #queue = new BucketQueue();
  #states = new Int32Array(256 * FIELDS);
  #used = 0;
  #labels = new Int32Array(256 * LABELS);
  #expanding = -1;
  #horizon = 0;
  #keepsFile = false;
  /** While a route is being shortened: where it ended, and what it wasted. */
  #incumbent: { end: number; waste: number } | undefined;

  constructor(table: Occupancy, { task, potentials, budget }: Setting) {
    this.#task = task;
    this.#potentials = potentials;
    this.#budget = budget;
    this.#table = table;
    this.#toSink = distancesFrom(task.graph, task.sinks);
    this.#toVacancy = this.#guide();
  }

  /** False proves that this source and those in the table cannot all arrive by the horizon. */
  place(source: Place, horizon: number, onFailure?: () => void): boolean {
    this.#horizon = horizon;
    if (this.#statesSinceGuide > this.#task.network.cells / 4) this.#toVacancy = this.#guide();
    const goal = this.#search(source, Infinity);
    if (goal >= 0) this.#raiseTolls(goal);
    else onFailure?.();
    return this.#conclude(goal);
  }

  /** As `place`, but it first tries walking just ahead of another piece, which takes no search. */
  placeInFile(source: Place, horizon: number): boolean {
    this.#keepsFile = true;
    const isPlaced = this.place(source, horizon);
    this.#keepsFile = false;
    return isPlaced || this.place(source, horizon);
  }

  /**
   * For `onFailure`: the first place on the route from `start` that the search could not go on from.
   * Every route leaves the searched part just once, so these places are a minimum cut.
   */
  crossingOf(start: number): Place {
    const table = this.#table;
    for (let cell = start, tick = 0; ;) {
      const span = table.spanAt(cell, tick);
      const leaving = table.events[span + 1];
      tick += this.#labels[span * LABELS + SEARCHED] ?? 0;
      if (tick < firstTickAfter(leaving)) return { cell, tick };
      cell += this.#task.network.offsets[headingOf(leaving)];
    }
  }

  /** Takes a route out, and fits its piece in again if a short search can save the plan some moves. */
  shorten(route: Route, horizon: number): void {
    const waste = this.wasteOfRoute(route);
    if (waste === 0) return;
    this.#horizon = horizon;
    this.#table.remove(route);
    this.#incumbent = { end: endOf(route, this.#task.network), waste };
    const isShorter = this.#conclude(
      this.#search(
        { cell: route.start, tick: 0 },
        SHORTENING_STATES_PER_MOVE * (route.steps.length + 5),
      ),
    );
    this.#incumbent = undefined;
    if (!isShorter) this.#table.add(route);
  }

  wasteOfRoute(route: Route): number {
    const gain = this.#potentials[endOf(route, this.#task.network)] - this.#potentials[route.start];
    return route.steps.length - gain;
  }

  /** Applies the path to the goal, if there is one, and clears up after the search. */
  #conclude(goal: number): boolean {
    if (goal >= 0) this.#rewrite(goal);
    for (let state = 0; state < this.#used; state += FIELDS) {
      const label = this.#states[state + SPAN] * LABELS;
      this.#labels[label + SEARCHED] = this.#labels[label + QUEUED] = 0;
    }
    this.#statesSinceGuide += this.#used / FIELDS;
    this.effort += this.#used / FIELDS;
    this.#used = 0;
    this.#queue.clear();
    return goal >= 0;
  }

  #guide(): Int32Array {
    const { sinks, graph } = this.#task;
    this.#statesSinceGuide = 0;
    return distancesFrom(
      graph,
      sinks.filter((sink) => this.#table.endsVacant(sink)),
    );
  }

  #search({ cell, tick }: Place, mostStates: number): number {
    this.#expanding = -1;
    this.#enter(cell, tick, tick, NO_MOVE, 0);
    while (this.#queue.size > 0 && this.#used < mostStates * FIELDS) {
      // A slot of the table, with its labels, takes a little less memory than a state.
      hold(this.#budget, this.#used / FIELDS + this.#table.size * 0.75);
      this.#expanding = this.#queue.pop();
      if (this.#expand(this.#expanding)) return this.#expanding;
    }
    return -1;
  }

  /** Goes on from those ticks of a state that no other has covered. True if it is the goal. */
  #expand(state: number): boolean {
    const states = this.#states;
    const cell = states[state + CELL];
    const span = states[state + SPAN];
    const ticks = states[state + TICKS];
    const waste = states[state + WASTE];
    const searched = this.#labels[span * LABELS + SEARCHED];
    if (ticks <= searched) return false;
    this.#labels[span * LABELS + SEARCHED] = ticks;

    const { events } = this.#table;
    const horizon = this.#horizon;
    const first = firstTickAfter(events[span]);
    const last = Math.min(horizon, firstTickAfter(events[span + 1]) - 1);
    const isOccupied = isArrival(events[span]);
    const from = isOccupied ? first + searched : last - ticks + 1;
    const to = isOccupied ? first + ticks - 1 : last - searched;
    if (to === horizon && this.#toSink[cell] === 0 && this.#isGoodEnough(cell, waste)) return true;
    if (isOccupied && from === first) this.#enter(cell, first, first, NO_MOVE, waste);
    if (to === last && to < horizon) this.#enter(cell, to + 1, to + 1, NO_MOVE, waste);
    if (from === horizon) return false;

    const { exits, offsets } = this.#task.network;
    const isInFile =
      this.#keepsFile && !isOccupied && from === last && this.#toSink[cell] > LEAVES_FILE_AT;
    for (
      let open = isInFile ? 1 << headingOf(events[span + 2]) : exits[cell];
      open !== 0;
      open &= open - 1
    ) {
      const direction = firstDirection(open);
      const next = cell + offsets[direction];
      this.#enter(next, from + 1, to + 1, direction, waste + this.#wasteOf(cell, next));
    }
    return false;
  }

  #isGoodEnough(sink: number, waste: number): boolean {
    const incumbent = this.#incumbent;
    if (!incumbent) return true;
    return waste + this.#potentials[sink] < incumbent.waste + this.#potentials[incumbent.end];
  }

  /** Queues what follows from coming onto a cell at any tick from `from` to `to`. */
  #enter(cell: number, from: number, to: number, made: number, waste: number): void {
    const table = this.#table;
    // Any later, no sink is in reach, and so neither is the route of any piece.
    to = Math.min(to, this.#horizon - this.#toSink[cell]);
    if (from > to) return;
    for (let span = table.spanAt(cell, from); ; span++) {
      const event = table.events[span];
      const first = firstTickAfter(event);
      if (first > to) return;
      const last = Math.min(this.#horizon, firstTickAfter(table.events[span + 1]) - 1);
      if (!isArrival(event)) {
        const tick = Math.max(first, from);
        this.#offer(cell, span, last - tick + 1, waste, wayOf(tick, made, NO_MOVE));
        continue;
      }
      const tick = Math.min(last, to);
      const undone = headingOf(event);
      if (tick > first) this.#offer(cell, span, tick - first, waste, wayOf(tick, made, NO_MOVE));
      else if (undone !== NO_MOVE) {
        const back = cell - this.#task.network.offsets[undone];
        const stay = table.spanAt(back, tick - 1);
        const ticks = tick - firstTickAfter(table.events[stay]);
        this.#offer(
          back,
          stay,
          ticks,
          waste - this.#wasteOf(back, cell),
          wayOf(tick, made, undone),
        );
      }
    }
  }

  /** A plan's moves are the fewest possible plus the waste of its steps. */
  #wasteOf(from: number, to: number): number {
    return 1 - (this.#potentials[to] - this.#potentials[from]);
  }

  #offer(cell: number, span: number, ticks: number, waste: number, way: number): void {
    if (this.#incumbent && waste >= this.#incumbent.waste) return;
    const label = span * LABELS;
    if (label + LABELS > this.#labels.length) this.#labels = grown(this.#labels, 2 * label);
    const labels = this.#labels;
    if (ticks <= labels[label + SEARCHED]) return;
    if (ticks <= labels[label + QUEUED] && waste >= labels[label + QUEUED_WASTE]) return;
    labels[label + QUEUED] = ticks;
    labels[label + QUEUED_WASTE] = waste;

    const state = this.#used;
    this.#used += FIELDS;
    if (this.#used > this.#states.length) this.#states = grown(this.#states, 2 * state);
    const states = this.#states;
    states[state + CELL] = cell;
    states[state + SPAN] = span;
    states[state + TICKS] = ticks;
    states[state + WASTE] = waste;
    states[state + PARENT] = this.#expanding;
    states[state + WAY] = way;

    const key = BASE_KEY + this.#estimate(cell, span, waste, way >> 6);
    this.#queue.push(Math.max(0, Math.min(key, HIGHEST_KEY)), state);
  }

  /** How unpromising a state is. */
  #estimate(cell: number, span: number, waste: number, tick: number): number {
    const incumbent = this.#incumbent;
    const event = this.#table.events[span];
    const earliest = isArrival(event) ? firstTickAfter(event) : tick;
    const distance = incumbent
      ? stepsApart(cell, incumbent.end, this.#task.network)
      : this.#toVacancy[cell];
    const lateness = Math.max(0, earliest + distance - this.#horizon);
    const price = incumbent
      ? SHORTENING_WASTE_WEIGHT * waste
      : WASTE_WEIGHT * waste + this.#table.tolls[span];
    return distance + lateness + price;
  }

  /** A span that was searched owes the waste that was still to come, and more if it led nowhere. */
  #raiseTolls(goal: number): void {
    const states = this.#states;
    const labels = this.#labels;
    const { tolls } = this.#table;
    for (let state = 0; state < this.#used; state += FIELDS) {
      const span = states[state + SPAN];
      if (labels[span * LABELS + SEARCHED] !== states[state + TICKS]) continue;
      const owed = WASTE_WEIGHT * (states[goal + WASTE] - states[state + WASTE]);
      tolls[span] = Math.max(tolls[span], owed) + DEAD_END_TOLL;
    }
    for (let state = goal; state >= 0; state = states[state + PARENT])
      tolls[states[state + SPAN]] -= DEAD_END_TOLL;
  }

  #rewrite(goal: number): void {
    const states = this.#states;
    let state = goal;
    for (let parent; (parent = states[state + PARENT]) >= 0; state = parent) {
      const way = states[state + WAY];
      const [leaves, made, undone] = [(way >> 6) - 1, (way >> 3) & 7, way & 7];
      if (undone !== NO_MOVE) this.#table.removeMove(states[state + CELL], leaves, undone);
      if (made !== NO_MOVE) this.#table.addMove(states[parent + CELL], leaves, made);
    }
    this.#table.addStart(states[state + CELL], states[state + WAY] >> 6);
  }
}
