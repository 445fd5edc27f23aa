/** Decides whose route is planned in which tick, so that no tick has much more work than another. */
import type { Graph } from '../../space/graph.js';
import { NONE } from '../stepwise/guide.js';
import { isSmallMap, TrafficGuide } from '../stepwise/traffic-guide.js';
import { MOST_TOLL, NO_TRAFFIC, STEP, type TrafficStyle } from '../stepwise/traffic.js';
import type { RunningMover } from './mover.js';

/** States a tick, and more for each mover, for routes that are due. At least one is planned. */
const STATES_FOR_DUE = 8_000;
const STATES_FOR_DUE_A_MOVER = { smallMap: 60, largeMap: 30 };
/** A mover is driven round once it has been held this long. Its toll doubles as its wait does. */
const LONG_HOLD = 4;

const TRAFFIC: TrafficStyle = { oncoming: 10 * STEP, crossing: STEP };

export class Router {
  readonly guide: TrafficGuide;

  /** In order of asking. */
  readonly #due = new Set<RunningMover>();
  /** On a large map a route that ignores traffic is far quicker to find, so that comes first. */
  readonly #hurries: boolean;
  #credit = 0;
  #turn = 0;

  /** `refresh` is the states a tick, for each mover, for bringing old routes up to date. */
  constructor(
    graph: Graph,
    private readonly refresh: number,
  ) {
    this.guide = new TrafficGuide(graph, TRAFFIC);
    this.#hurries = !isSmallMap(graph);
  }

  /** For a mover that has a new goal, or none. */
  restart(mover: RunningMover): void {
    this.guide.drop(mover.slot);
    this.#due.delete(mover);
    if (mover.goal !== NONE) this.#due.add(mover);
  }

  /** Routes that the new graph breaks are dropped. All others follow in their turn. */
  setGraph(graph: Graph, movers: readonly RunningMover[]): void {
    this.guide.traffic.setGraph(graph);
    for (const mover of movers) {
      const route = this.guide.routeOf(mover.slot);
      if (route && !this.guide.traffic.isOpen(route)) this.guide.drop(mover.slot);
      if (mover.goal !== NONE) this.#due.add(mover);
    }
  }

  /** Counts one more tick of being held, or ends the hold. */
  setHeld(mover: RunningMover, isHeld: boolean, movers: readonly RunningMover[]): void {
    const { tolls } = this.guide.traffic;
    const ticks = isHeld ? mover.heldFor + 1 : 0;
    if (!isHeld && mover.heldFor >= LONG_HOLD) tolls[mover.cell] = 0;
    mover.heldFor = ticks;
    if (ticks < LONG_HOLD || (ticks & (ticks - 1)) !== 0) return;
    tolls[mover.cell] = Math.min(4 * STEP * ticks, MOST_TOLL);
    for (const other of movers) {
      if (other.heldFor > 0) continue;
      if (this.guide.routeOf(other.slot)?.cells.includes(mover.cell)) this.#due.add(other);
    }
  }

  /** This tick's share of the planning. */
  work(movers: readonly RunningMover[]): void {
    const { traffic } = this.guide;
    const each = STATES_FOR_DUE_A_MOVER[this.#hurries ? 'largeMap' : 'smallMap'];
    const end = traffic.states + STATES_FOR_DUE + each * movers.length;
    // One that has no route at all stands idle until it gets one.
    for (const mover of this.#due) {
      if (traffic.states >= end || this.guide.routeOf(mover.slot)) continue;
      this.plan(mover, this.#hurries ? NO_TRAFFIC : TRAFFIC);
    }
    for (const mover of this.#due) if (traffic.states < end) this.plan(mover);
    if (traffic.states >= end) return;

    this.#credit = Math.min(this.#credit, 0) + this.refresh * (movers.length + 100);
    for (let left = movers.length; left > 0 && this.#credit > 0; left--) {
      this.#turn = (this.#turn + 1) % movers.length;
      if (!this.guide.routeOf(this.#turn)) continue;
      this.#credit += traffic.states;
      this.plan(movers[this.#turn]);
      this.#credit -= traffic.states;
    }
  }

  plan(mover: RunningMover, style = TRAFFIC): void {
    const { guide } = this;
    const { slot, cell, goal } = mover;
    // Distances change with the traffic, so carry over only how far it has fallen back.
    const hadRoute = guide.routeOf(slot) !== undefined && guide.distance(slot, cell) < guide.far;
    const setback = hadRoute ? guide.distance(slot, cell) - mover.nearest : 0;
    const isFound = guide.plan(slot, cell, goal, style);
    if (!isFound || style === TRAFFIC) this.#due.delete(mover);
    mover.nearest = guide.distance(slot, cell) - setback;
    if (!hadRoute) mover.grace = 30 + 3 * (guide.routeOf(slot)?.cells.length ?? 0);
  }
}
