/** The ways to make a whole plan from nothing. Each offers what it finds to the incumbent. */
import { allRules } from '../model/grid/data.js';
import type { Incumbent, Instance, Method } from './instance.js';
import { pushAndSwap } from './pebbles/push-and-swap.js';
import type { Random } from '../search/random.js';
import { planInTurn } from './repair/prioritized.js';
import { type Guide, TableGuide } from './stepwise/guide.js';
import { lacam } from './stepwise/lacam.js';
import { MOST_CELLS_FOR_LOCAL_GUIDANCE } from './stepwise/local-guidance.js';
import { ParkingGuide } from './stepwise/parking-guide.js';
import { isSmallMap } from './stepwise/traffic-guide.js';
import { stretch } from './stretch.js';
import type { TimedPath } from '../timed/path.js';
import { NO_TRAFFIC, STEP, type TrafficStyle } from './stepwise/traffic.js';

/** States a tick for each mover's share of new routes, where routes heed the traffic. */
const REFRESH = 10;

/**
 * Ticks to look ahead, attempt by attempt. More gives a better plan for more work, and much less
 * jams a crowd. Only a fleet whose costs sum to more than `LONG_PLAN` begins with the shortest.
 */
const WINDOWS = [10, 15, 24];
const LONG_PLAN = 150_000;

/** Ticks without progress after which an attempt at a better plan is dropped. */
const PATIENCE = 100;

const TICKS_TO_GET_CLEAR = 8;

interface Style {
  /** The ticks that local guidance looks ahead; 0 for none. */
  readonly window: number;
  readonly traffic?: TrafficStyle;
  readonly delay?: number;
  readonly patience: number;
}

/** Ends by saying whether it found the best plan so far. It pauses at least once, so it can be looped. */
type Attempt = Generator<void, boolean, void>;

export class Attempts {
  /** The movers by priority. */
  readonly #longestFirst: Int32Array;

  constructor(
    private readonly instance: Instance,
    private readonly best: Incumbent,
    private readonly random: Random,
  ) {
    const { leastCosts } = instance;
    this.#longestFirst = Int32Array.from(leastCosts.keys()).sort(
      (a, b) => leastCosts[b] - leastCosts[a] || a - b,
    );
  }

  /** Plain LaCAM: the quickest, and given the time, sure to find a plan or show there is none. */
  *complete(): Method {
    yield* this.#stepwise({ window: 0, patience: Infinity }, this.#longestFirst);
  }

  /** For when the complete search is slow: LaCAM afresh in other ways, ever more patient. */
  *restarts(): Method {
    const { instance, random } = this;
    const { graph } = instance;
    const hasShutCells = shutForGood(instance).length > 0;
    for (let round = 0; ; round++) {
      const window = round % 2 === 1 ? random.pick([4, 8]) : 0;
      const traffic = hasShutCells && round % 4 < 2 ? NO_TRAFFIC : undefined;
      const patience = (graph.width + graph.height + 50) * (1 + round);
      const style = { window, traffic, delay: this.#delay(round), patience };
      yield* this.#stepwise(style, this.#orderFor(round));
    }
  }

  /** Likewise, prioritised planning in one order after another. */
  *orders(): Method {
    for (let round = 0; ; round++) yield* this.#inTurn(this.#orderFor(round));
  }

  /** Tries to beat the plan in hand. Later rounds take more care, and longer. */
  better(round: number): Attempt {
    const { instance, best, random } = this;
    if (round === 0) return this.#inTurn(this.#longestFirst);
    const stage = best.sumOfCosts > LONG_PLAN ? round - 1 : round;
    const window = WINDOWS[stage] ?? random.pick([16, 20, 24, 30]);
    const weight = stage < WINDOWS.length ? 2 : random.pick([0, 1, 2, 4]);
    const heedsTraffic = weight > 0 && isSmallMap(instance.graph);
    const traffic = { oncoming: weight * STEP, crossing: Math.min(weight, 2) * 4 };
    const style = { window, traffic: heedsTraffic ? traffic : undefined, patience: PATIENCE };
    return this.#stepwise(style, this.#longestFirst);
  }

  #orderFor(round: number): Int32Array {
    return round === 0 ? this.#longestFirst : this.random.shuffle(this.#longestFirst.slice());
  }

  *#inTurn(priorities: Int32Array): Attempt {
    const { instance, best, random } = this;
    const isBySum = instance.minimize === 'sumOfCosts';
    const order = isBySum ? [...priorities].reverse() : [...priorities];
    const paths = yield* planInTurn(instance, order, random, isBySum ? best.cost : Infinity);
    return paths !== undefined && best.offer(paths);
  }

  *#stepwise({ window, traffic, delay, patience }: Style, order: Int32Array): Attempt {
    const { instance, best, random } = this;
    const guide = yield* this.#guide(traffic);
    yield;
    const mayLookAhead = window > 0 && instance.graph.walls.length <= MOST_CELLS_FOR_LOCAL_GUIDANCE;
    const guidance = mayLookAhead ? { window, parks: true } : undefined;
    const end = yield* lacam(instance, { guide, guidance, order, random, delay, patience });
    if (end.outcome === 'found') return yield* this.#offerStretched(end.paths);
    const triedAll = !delay && instance.graph.links.length === 0;
    if (end.outcome === 'exhausted' && triedAll) best.deadlocked ??= [...instance.goals.keys()];
    if (end.outcome === 'exhausted' || instance.timetable) return false;
    const paths = yield* pushAndSwap(instance, end.paths, order);
    return paths !== undefined && (yield* this.#offerStretched(paths));
  }

  *#offerStretched(plain: readonly TimedPath[]): Attempt {
    const paths = yield* stretch(this.instance, plain, this.random);
    return paths !== undefined && this.best.offer(paths);
  }

  *#guide(traffic: TrafficStyle | undefined): Generator<void, Guide, void> {
    const { instance } = this;
    const { stepTables: tables, goals } = instance;
    if (!traffic && tables.allFit) {
      const all = Array.from(goals, (_, mover) => tables.of(mover));
      return new TableGuide(all, tables.far);
    }
    const guide = new ParkingGuide(
      instance,
      traffic ?? NO_TRAFFIC,
      traffic?.oncoming ? REFRESH : 0,
    );
    guide.avoid(shutForGood(instance));
    yield* guide.prepare(this.#longestFirst);
    return guide;
  }

  /**
   * A search tick by tick cannot sit out a very long wait, so some attempts begin after it: when the
   * most delayed mover could set off, or when the last rule that does not repeat is over.
   */
  #delay(round: number): number {
    const { timetable, starts, leastCosts, stepTables: tables } = this.instance;
    if (!timetable || round % 3 === 2) return 0;
    const [slowest] = this.#longestFirst;
    const lastToSetOff = leastCosts[slowest] - tables.of(slowest)[starts[slowest]];
    let delay = round % 3 === 0 ? lastToSetOff : timetable.settled;
    for (const start of starts) {
      timetable.freeFrom(start, 0);
      delay = Math.min(delay, timetable.freeUntil - TICKS_TO_GET_CLEAR);
    }
    return Math.max(0, delay);
  }
}

function shutForGood({ grid }: Instance): number[] {
  const { closures, obstacles } = allRules(grid.rules);
  return [
    ...closures.filter(({ until }) => until === Infinity).map(({ cell }) => cell),
    ...obstacles.filter(({ after }) => after === 'stay').map(({ path }) => path[path.length - 1]),
  ];
}
