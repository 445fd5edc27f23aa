/**
 * One route at a time, where a table for each mover would be too much. A* that trusts its estimate
 * a little too far finds a route within a few per cent of the shortest, and looks at little more
 * than the route. Where walls mislead it, it learns landmarks (Goldberg and Harrelson, 2005).
 *
 * It clears nothing, so its work does not grow with the map. It is a twin of the A* of `findPath`,
 * which cannot pause and gives only shortest paths: on a cluttered map those can take far longer.
 */
import { DX, DY, firstDirection } from '../../../model/grid/directions.js';
import { BucketQueue } from '../../../search/bucket-queue.js';
import type { Budget } from '../../../search/budget.js';
import { distancesTo, exitsOf } from '../../../space/distances.js';
import type { Graph } from '../../../space/graph.js';
import { regionsOf } from '../../../space/regions.js';
import { ROUTES, WORK } from '../../tuning.js';

const CELLS_A_SLICE = 4096;
/** Notes are kept for 2^3 rows side by side, so that a step down stays in its cache line and its page. */
const BAND_BITS = 3;
const LANDMARKS_A_SEARCH = 3;

type Routing<T> = Generator<void, T, void>;

interface Query {
  readonly start: number;
  readonly goal: number;
  /** Whether the estimate is trusted too far. */
  readonly isHasty: boolean;
  /** Only routes of fewer steps are of use. */
  readonly stepsToBeat: number;
  readonly isShut?: (cell: number) => boolean;
}

export class Router {
  /** Two numbers a cell: `#base` plus the steps to it, and the cell before, or its complement once taken. */
  readonly #notes: Int32Array;
  readonly #bandBits: number;
  readonly #queue = new BucketQueue();
  /** The landmarks that the search uses, and their steps from its goal. */
  #inUse: Int32Array[] = [];
  #fromGoal: number[] = [];
  /** Each search writes above all that the last one wrote. */
  #base = 1;
  #highest = 0;
  #goalX = 0;
  #goalY = 0;
  /** The cells taken by the last search, and those that were taken in vain since the last landmark. */
  #taken = 0;
  #wasted = 0;

  constructor(
    private readonly graph: Graph,
    /** Landmarks are chosen among these. */
    private readonly goals: Int32Array,
    private readonly budget: Budget,
    /** The steps from every cell to each landmark. Routers may share them, but not a search. */
    private readonly landmarks: Int32Array[],
  ) {
    this.#bandBits = graph.height >> BAND_BITS > 0 ? BAND_BITS : 0;
    this.#notes = new Int32Array(2 * graph.width * (graph.height + (1 << this.#bandBits) - 1));
  }

  /** The cells of a short route, both ends included. */
  *route(start: number, goal: number, isShut?: Query['isShut']): Routing<Int32Array | undefined> {
    const { graph } = this;
    const query = { start, goal, isHasty: true, stepsToBeat: Infinity, isShut };
    if (graph.walls[goal] === 1) return undefined;
    this.#begin(query);
    while (!this.#searchSlice(query)) {
      if (this.#queue.size === 0) return undefined;
      const regions = this.#taken > graph.walls.length >> 4 ? regionsOf(graph) : undefined;
      if (regions && regions[start] !== regions[goal]) return undefined;
      yield;
    }
    const route = this.#routeTo(goal);
    this.#wasted += Math.max(0, this.#taken - ROUTES.cellsAStep * route.length);
    if (this.#wasted > graph.walls.length * ROUTES.wasteForLandmark) this.#addLandmark();
    return route;
  }

  /**
   * A lower bound on the steps between the ends of a route, and the shorter of it and any that was
   * found. If `states` are enough, that route is a shortest one and the bound is exact.
   */
  *shorten(route: Int32Array, states: number): Routing<{ route: Int32Array; leastSteps: number }> {
    const [start, goal, stepsToBeat] = [route[0], route[route.length - 1], route.length - 1];
    const query = { start, goal, isHasty: false, stepsToBeat };
    this.#begin(query);
    for (; (this.#taken + CELLS_A_SLICE) * WORK.routedCell <= states; yield) {
      if (this.#searchSlice(query))
        return { route: this.#routeTo(goal), leastSteps: this.#queue.key };
      if (this.#queue.size === 0) return { route, leastSteps: stepsToBeat };
    }
    // The estimate is consistent, so no route is shorter than the key that A* has come to.
    return { route, leastSteps: this.#queue.key };
  }

  #begin({ start, goal, isHasty }: Query): void {
    const { width } = this.graph;
    if (this.#highest > 2 ** 30) {
      this.#notes.fill(0);
      this.#highest = 0;
    }
    this.#base = ++this.#highest;
    this.#taken = 0;
    this.#goalX = goal % width;
    this.#goalY = Math.floor(goal / width);
    this.#inUse = [];
    const [x, y] = [start % width, Math.floor(start / width)];
    const plain = this.#keyOf(x, y, 0, false);
    const boundBy = (steps: Int32Array): number =>
      steps[goal] < 0 ? 0 : this.#gapOf(steps[start], steps[goal]);
    this.#inUse = this.landmarks
      .filter((steps) => boundBy(steps) > plain)
      .sort((a, b) => boundBy(b) - boundBy(a))
      .slice(0, LANDMARKS_A_SEARCH);
    this.#fromGoal = this.#inUse.map((steps) => steps[goal]);
    this.#queue.clear();
    this.#notes[this.#placeOf(x, y)] = this.#base;
    this.#notes[this.#placeOf(x, y) + 1] = start;
    this.#queue.push(this.#keyOf(x, y, 0, isHasty), start);
  }

  /** Says whether it came to the goal. */
  #searchSlice(query: Query): boolean {
    const { graph } = this;
    const { width } = graph;
    const exits = exitsOf(graph);
    const notes = this.#notes;
    const queue = this.#queue;
    const hasLinks = graph.links.length > 0;
    let taken = 0;
    let isThere = false;
    while (!isThere && taken < CELLS_A_SLICE && queue.size > 0) {
      const cell = queue.pop();
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const place = this.#placeOf(x, y);
      if (notes[place + 1] < 0) continue;
      notes[place + 1] = ~notes[place + 1];
      taken++;
      isThere = cell === query.goal;
      if (isThere) break;
      const note = notes[place] + 1;
      for (let left = exits[cell]; left !== 0; left &= left - 1) {
        const direction = firstDirection(left);
        this.#offer(cell, x + DX[direction], y + DY[direction], note, query);
      }
      if (!hasLinks) continue;
      for (const { to } of graph.linksFrom(cell))
        this.#offer(cell, to % width, (to / width) | 0, note, query);
    }
    this.#taken += taken;
    this.budget.take(Math.ceil(taken * WORK.routedCell));
    return isThere;
  }

  #offer(from: number, x: number, y: number, note: number, query: Query): void {
    const notes = this.#notes;
    const place = this.#placeOf(x, y);
    const known = notes[place];
    if (known >= this.#base && (known <= note || notes[place + 1] < 0)) return;
    const cell = y * this.graph.width + x;
    const key = this.#keyOf(x, y, note - this.#base, query.isHasty);
    if (key >= query.stepsToBeat || query.isShut?.(cell)) return;
    notes[place] = note;
    notes[place + 1] = from;
    if (note > this.#highest) this.#highest = note;
    this.#queue.push(key, cell);
  }

  /** Where a cell's notes are. */
  #placeOf(x: number, y: number): number {
    const bits = this.#bandBits;
    return ((((y >> bits) * this.graph.width + x) << bits) | (y & ((1 << bits) - 1))) << 1;
  }

  #keyOf(x: number, y: number, steps: number, isHasty: boolean): number {
    const { width, diagonals, links } = this.graph;
    const cell = y * width + x;
    const across = Math.abs(x - this.#goalX);
    const down = Math.abs(y - this.#goalY);
    const longer = Math.max(across, down);
    const isStraight = diagonals === 'never';
    let estimate = links.length > 0 ? 0 : isStraight ? across + down : longer;
    for (let i = 0; i < this.#inUse.length; i++)
      estimate = Math.max(estimate, this.#gapOf(this.#inUse[i][cell], this.#fromGoal[i]));
    if (!isHasty) return steps + estimate;
    // Of equal steps it takes the one that leaves the most ways round the next wall.
    const tie = isStraight ? longer : across + down - longer;
    return ROUTES.haste * (steps + estimate) + estimate + tie;
  }

  /** The steps between two cells are at least this, given theirs to one landmark. */
  #gapOf(fromCell: number, fromGoal: number): number {
    const isReversible = !this.graph.barriers && this.graph.links.length === 0;
    return isReversible ? Math.abs(fromCell - fromGoal) : fromCell - fromGoal;
  }

  #routeTo(goal: number): Int32Array {
    const notes = this.#notes;
    const { width } = this.graph;
    const placeOf = (cell: number): number => this.#placeOf(cell % width, (cell / width) | 0);
    const route = new Int32Array(notes[placeOf(goal)] - this.#base + 1);
    for (let i = route.length - 1, cell = goal; i >= 0; cell = ~notes[placeOf(cell) + 1])
      route[i--] = cell;
    return route;
  }

  /** The goal that lies furthest from the landmarks so far. */
  #addLandmark(): void {
    const { graph, goals } = this;
    const landmarks = this.landmarks;
    const { length } = graph.walls;
    this.#wasted = 0;
    if (landmarks.length === ROUTES.mostLandmarks || length > ROUTES.mostCellsForLandmarks) return;
    const remoteness = goals.map((goal) => Math.min(...landmarks.map((steps) => steps[goal])));
    const furthest = remoteness.indexOf(remoteness.reduce((a, b) => Math.max(a, b)));
    landmarks.push(distancesTo(graph, [goals[furthest]]));
    this.budget.take(length >> 3);
  }
}
