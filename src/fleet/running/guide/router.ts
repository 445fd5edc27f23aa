/** A* over cells, for one mover: its steps, their tolls, a charge for turning, and waits at doors. */
import { quartersBetween } from '../../../model/grid/facing.js';
import { grown } from '../../../search/grown.js';
import { WheelQueue } from '../../../search/wheel-queue.js';
import type { Graph } from '../../../space/graph.js';
import { stepsBetween } from '../../../space/near.js';
import { LINK, Steps, TURN } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import type { Target } from '../work/target.js';
import { LONGEST_STEP, TICK } from './field.js';
import type { Lanes } from './lanes.js';

/** With more links than this, the estimate takes one to be next door. */
const FEW_LINKS = 32;

export interface Trip {
  readonly mover: RunningMover;
  readonly from: number;
  readonly tick: number;
  readonly target: Target;
  /** Above 1, the search is quicker, and its route may be that many times too long. */
  readonly greed: number;
  /** After this many cells, the route ends on the one that seems nearest. */
  readonly limit: number;
}

export interface Route {
  readonly cells: Int32Array;
  /** The way of the step into each. */
  readonly ways: Uint8Array;
  readonly isWhole: boolean;
  readonly waitsUntil: number;
}

function leastCost({ costs, walls }: Graph): number {
  let least = Infinity;
  costs?.forEach((cost, cell) => walls[cell] === 0 && (least = Math.min(least, cost)));
  return costs ? least : 1;
}

export class Router {
  /** The cells that searches have taken so far. */
  work = 0;

  /** By cell: its node, if that node names the cell. So nothing needs clearing. */
  readonly #nodeOf: Int32Array;
  readonly #queue = new WheelQueue();
  readonly #steps = new Steps();
  #cell = new Int32Array(256);
  #parent = new Int32Array(256);
  #way = new Uint8Array(256);
  #facing = new Uint8Array(256);
  #isClosed = new Uint8Array(256);
  #price = new Float64Array(256);
  #tick = new Float64Array(256);

  constructor(cells: number) {
    this.#nodeOf = new Int32Array(cells);
  }

  /** Undefined if there is no way. */
  find(floor: Floor, lanes: Lanes, trip: Trip): Route | undefined {
    const {
      mover: { pace, forbidden },
      target,
      greed,
    } = trip;
    const { space, cells, hasDoors } = floor;
    const [nodeOf, queue, steps] = [this.#nodeOf, this.#queue, this.#steps];
    const estimate = estimator(floor.graph, lanes, trip);
    let count = 1;
    let [nearest, nearestEstimate, waited] = [0, Infinity, false];
    this.#cell[0] = space.cellOf(trip.from);
    this.#facing[0] = space.facingOf(trip.from);
    this.#price[0] = this.#isClosed[0] = nodeOf[this.#cell[0]] = 0;
    this.#tick[0] = trip.tick;
    queue.reset(Math.floor(greed * estimate(this.#cell[0])));
    queue.push(queue.key, 0);

    for (let taken = 0; queue.size > 0;) {
      const node = queue.pop();
      if (this.#isClosed[node] === 1) continue;
      this.#isClosed[node] = 1;
      this.work++;
      const cell = this.#cell[node];
      if (target.has(cell)) return this.#routeTo(floor, node, true, waited);
      if (trip.limit < Infinity) {
        if (estimate(cell) < nearestEstimate) [nearest, nearestEstimate] = [node, estimate(cell)];
        if (++taken > trip.limit) return this.#routeTo(floor, nearest, false, waited);
      }
      cells.stepsFrom(cell, pace, steps);
      if (count + steps.count > this.#cell.length) this.#grow(2 * (count + steps.count));
      for (let i = 0; i < steps.count; i++) {
        const next = steps.states[i];
        let child = nodeOf[next];
        const isKnown = child < count && this.#cell[child] === next;
        if ((isKnown && this.#isClosed[child] === 1) || forbidden?.has(next)) continue;
        const way = steps.ways[i];
        const facing = way === LINK ? this.#facing[node] : way >> 1;
        const quarters = space.shift > 0 ? quartersBetween(this.#facing[node], facing) : 0;
        let ticks = steps.ticks[i] + space.turnTicks * quarters;
        if (way === LINK)
          ticks += lanes.queues.tollOf({ from: cell, to: next, cost: ticks }, trip.mover);
        if (hasDoors) {
          const opening = floor.opensAt(next, this.#tick[node] + ticks) - this.#tick[node];
          if (opening === Infinity) continue;
          waited ||= opening > ticks;
          ticks = opening;
        }
        const price =
          this.#price[node] +
          Math.min(ticks, LONGEST_STEP) +
          (lanes.tollInto(next, way) + quarters * lanes.tollInto(cell, TURN)) / TICK;
        if (isKnown && price >= this.#price[child]) continue;
        if (!isKnown) this.#cell[(nodeOf[next] = child = count++)] = next;
        this.#parent[child] = node;
        this.#way[child] = way;
        this.#facing[child] = facing;
        this.#isClosed[child] = 0;
        this.#price[child] = price;
        this.#tick[child] = this.#tick[node] + ticks;
        queue.push(Math.max(queue.key, Math.floor(price + greed * estimate(next))), child);
      }
    }
    return undefined;
  }

  #routeTo(floor: Floor, end: number, isWhole: boolean, hasWaits: boolean): Route {
    let length = 1;
    for (let node = end; node !== 0; node = this.#parent[node]) length++;
    const [cells, ways] = [new Int32Array(length), new Uint8Array(length)];
    let waitsUntil = 0;
    for (let node = end; length-- > 0; node = this.#parent[node]) {
      cells[length] = this.#cell[node];
      ways[length] = this.#way[node];
      const before = this.#tick[node] - 1;
      if (hasWaits && node !== 0 && floor.shutsAt(cells[length], before) === before)
        waitsUntil = this.#tick[node];
    }
    return { cells, ways, isWhole, waitsUntil };
  }

  #grow(length: number): void {
    this.#cell = grown(this.#cell, length);
    this.#parent = grown(this.#parent, length);
    this.#way = grown(this.#way, length);
    this.#facing = grown(this.#facing, length);
    this.#isClosed = grown(this.#isClosed, length);
    this.#price = grown(this.#price, length);
    this.#tick = grown(this.#tick, length);
  }
}

/** At most the ticks to the target: those on an empty grid that has the same links. */
function estimator(
  graph: Graph,
  { queues }: Lanes,
  { mover, target }: Trip,
): (cell: number) => number {
  const step = Math.min(mover.pace * graph.tables.get(leastCost, graph), LONGEST_STEP);
  const direct = (cell: number): number => step * target.stepsFrom(cell);
  const costs = graph.links.map((link) =>
    Math.min(link.cost + queues.tollOf(link, mover), LONGEST_STEP),
  );
  const links = graph.links.map(({ from, to }, i) => ({ from, to, rest: costs[i] + direct(to) }));
  if (links.length > FEW_LINKS) {
    const least = links.reduce((best, { rest }) => Math.min(best, rest), Infinity);
    return (cell) => Math.min(direct(cell), least);
  }
  const byLink = (cell: number, some: typeof links): number => {
    let least = direct(cell);
    for (let i = 0; i < some.length; i++)
      if (some[i].rest < least)
        least = Math.min(least, step * stepsBetween(graph, cell, some[i].from) + some[i].rest);
    return least;
  };
  for (let hasFallen = true; hasFallen;) {
    hasFallen = false;
    for (const [i, link] of links.entries()) {
      const rest = costs[i] + byLink(link.to, links);
      hasFallen ||= rest < link.rest;
      link.rest = rest;
    }
  }
  const useful = links.filter(({ from, rest }) => rest < direct(from));
  return (cell) => byLink(cell, useful);
}
