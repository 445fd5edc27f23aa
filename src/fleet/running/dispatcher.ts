/**
 * One tick of a running fleet. Routes that avoid traffic say where each mover is heading, local
 * guidance settles who gives way in the next few ticks, and PIBT makes the moves. Only PIBT decides
 * what is legal, so no stale route or plan can cause a collision.
 */
import { exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection, STRAIGHT_DIRECTIONS } from '../../model/grid/directions.js';
import type { Random } from '../../search/random.js';
import { NONE, WAIT } from '../stepwise/guide.js';
import { LocalGuidance, MOST_CELLS_FOR_LOCAL_GUIDANCE } from '../stepwise/local-guidance.js';
import { Pibt } from '../stepwise/pibt.js';
import { Escort } from './escort.js';
import type { RunningMover } from './mover.js';
import { Router } from './router.js';
import type { Effort } from './spec.js';

/** Ticks of local guidance, how often a tick it is mended, and the work on old routes. */
const EFFORTS: Record<Effort, { window: number; passes: number; refresh: number }> = {
  fast: { window: 6, passes: 1, refresh: 16 },
  best: { window: 8, passes: 3, refresh: 60 },
};

/** Ticks without progress after which a mover may have an escort. */
const PATIENCE = 12;
const MOST_ESCORTS = 3;
/** More than any number of movers, so that a slot fits below a rank in one number. */
const SLOTS = 2 ** 17;

/** What is made anew for another graph, or for more movers. */
interface Planners {
  readonly pibt: Pibt;
  readonly guidance: LocalGuidance | undefined;
  /** By slot. A mover without a route has no aim, and counts as idle. */
  readonly aims: Int32Array;
  readonly cells: Int32Array;
  readonly escorts: Map<RunningMover, Escort>;
}

export class Dispatcher {
  /** By slot. */
  readonly movers: RunningMover[] = [];

  readonly #router: Router;
  #planners: Planners | undefined;

  constructor(
    private graph: Graph,
    private readonly effort: Effort,
    private readonly random: Random,
  ) {
    this.#router = new Router(graph, EFFORTS[effort].refresh);
  }

  add(mover: RunningMover): void {
    mover.slot = this.movers.push(mover) - 1;
    mover.heldFor = 0;
    if (mover.slot === this.#planners?.aims.length) this.#planners = undefined;
    this.#router.restart(mover);
  }

  remove(mover: RunningMover): void {
    this.setGoal(mover, NONE, 0);
    this.#router.setHeld(mover, false, this.movers);
    const last = this.movers.pop() as RunningMover;
    if (last === mover) return;
    this.#planners?.guidance?.forget(last.slot);
    this.#router.guide.renumber(last.slot, mover.slot);
    last.slot = mover.slot;
    this.movers[last.slot] = last;
  }

  setGoal(mover: RunningMover, goal: number, tick: number): void {
    mover.goal = goal;
    mover.since = tick;
    mover.stuckFor = 0;
    this.#router.restart(mover);
    this.#planners?.guidance?.forget(mover.slot);
    this.#planners?.escorts.delete(mover);
  }

  /** For a graph of the same size. */
  setGraph(graph: Graph): void {
    this.graph = graph;
    this.#planners = undefined;
    this.#router.setGraph(graph, this.movers);
  }

  /** Moves every mover that is not held. */
  step(held: ReadonlySet<RunningMover>, tick: number): void {
    const { movers } = this;
    const { guide } = this.#router;
    const planners = (this.#planners ??= this.#newPlanners());
    const { pibt, aims } = planners;
    const cells = planners.cells.subarray(0, movers.length);
    for (const mover of movers) {
      cells[mover.slot] = mover.cell;
      this.#router.setHeld(mover, held.has(mover), movers);
    }
    this.#router.work(movers);
    guide.follow(cells);
    for (const mover of movers) {
      aims[mover.slot] = guide.routeOf(mover.slot) ? mover.goal : NONE;
    }
    const order = this.#byPriority(aims);
    this.#lookAhead(planners, cells, order);

    pibt.begin(cells, tick);
    for (const mover of held) pibt.fix(mover.slot, WAIT);
    this.#escort(planners, tick);
    pibt.moveAll(order);
    pibt.end();

    for (const mover of movers) {
      mover.cell = pibt.to[mover.slot];
      if (mover.goal === NONE) continue;
      const distance =
        aims[mover.slot] === NONE ? Infinity : guide.distance(mover.slot, mover.cell);
      if (distance < mover.nearest) [mover.nearest, mover.stuckFor] = [distance, 0];
      else mover.stuckFor++;
    }
  }

  #newPlanners(): Planners {
    const { graph, random } = this;
    const room = 16 + Math.ceil(1.25 * this.movers.length);
    const aims = new Int32Array(room);
    const setup = { graph, guide: this.#router.guide, goals: aims, random };
    const pibt = new Pibt(setup);
    const style = { window: EFFORTS[this.effort].window, parks: false };
    const fits = graph.walls.length <= MOST_CELLS_FOR_LOCAL_GUIDANCE;
    const guidance = fits ? new LocalGuidance(setup, style) : undefined;
    pibt.advice = guidance?.advice;
    return { pibt, guidance, aims, cells: new Int32Array(room), escorts: new Map() };
  }

  /**
   * Movers in a doorway go first, as one that is pushed back wastes the door. Then the nearest to
   * their goals, which frees the most room soonest. Escorts see to it that the rest arrive too.
   */
  #byPriority(aims: Int32Array): Int32Array {
    const { guide } = this.#router;
    const exits = exitsOf(this.graph);
    const keys = new Float64Array(this.movers.length);
    for (const { slot, cell } of this.movers) {
      const group = aims[slot] === NONE ? 2 : isDoorway(this.graph, cell, exits[cell]) ? 0 : 1;
      keys[slot] = (group * (guide.far + 1) + guide.distance(slot, cell)) * SLOTS + slot;
    }
    // Only the low bits of a key reach an Int32Array.
    return new Int32Array(keys.sort()).map((key) => key & (SLOTS - 1));
  }

  #lookAhead({ guidance, aims }: Planners, cells: Int32Array, order: Int32Array): void {
    if (!guidance) return;
    guidance.advance(cells);
    const stands = (slot: number): boolean => aims[slot] === NONE || this.movers[slot].heldFor > 0;
    for (const slot of order) if (stands(slot)) guidance.stand(slot, cells[slot]);
    for (let pass = 0; pass < EFFORTS[this.effort].passes; pass++) {
      for (const slot of order) if (!stands(slot)) guidance.mend(slot, cells[slot], 0);
    }
  }

  /** Goes on with the escorts under way, oldest first, and starts one more if it is needed. */
  #escort({ pibt, escorts, aims }: Planners, tick: number): void {
    let needy: RunningMover | undefined;
    for (const mover of escorts.size < MOST_ESCORTS ? this.movers : []) {
      if (aims[mover.slot] === NONE || mover.heldFor > 0 || escorts.has(mover)) continue;
      const waited = tick - mover.since;
      const isStuck = waited > mover.grace || Math.min(waited, mover.stuckFor) > PATIENCE;
      if (isStuck && mover.since < (needy?.since ?? Infinity)) needy = mover;
    }
    if (needy) {
      this.#router.plan(needy);
      const route = this.#router.guide.routeOf(needy.slot);
      if (route) escorts.set(needy, new Escort(this.graph, pibt, route.cells));
    }
    let isOldest = true;
    for (const [mover, escort] of escorts) {
      if (!escort.lead(mover.slot)) {
        escorts.delete(mover);
        // A younger escort may only have given way to an older one, and keeps its place in line.
        if (isOldest) mover.since = tick;
      }
      isOldest = false;
    }
  }
}

/** Whether a cell is a door or part of a corridor: it has two ways out, and is no room's corner. */
function isDoorway({ walls, offsets }: Graph, cell: number, exits: number): boolean {
  const sides = exits & STRAIGHT_DIRECTIONS;
  const butOne = sides & (sides - 1);
  if (butOne === 0 || (butOne & (butOne - 1)) !== 0) return false;
  const between = cell + offsets[firstDirection(sides)] + offsets[firstDirection(butOne)];
  return between === cell || walls[between] === 1;
}
