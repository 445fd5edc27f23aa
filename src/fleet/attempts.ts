/** The ways to make a whole plan from nothing. Each offers what it finds to the incumbent. */
import { allRules } from '../model/grid/data.js';
import type { Random } from '../search/random.js';
import { costOf, lastCellOf, stayAt, type TimedPath } from '../timed/path.js';
import { Reservations } from '../timed/reservations.js';
import { hasPlainRules, type Incumbent, type Instance, type Method } from './instance.js';
import { pushAndSwap } from './pebbles/push-and-swap.js';
import { planInTurn, type TurnSetup } from './repair/prioritized.js';
import { spotsOf } from './stepwise/floor.js';
import type { Guide } from './stepwise/guides/guide.js';
import { StepTables } from './stepwise/guides/step-tables.js';
import { TrafficGuide, type TrafficStyle } from './stepwise/guides/traffic-guide.js';
import { Lacam, type LacamEnd } from './stepwise/lacam.js';
import type { GuidanceStyle } from './stepwise/local-guidance.js';
import { Paced } from './stepwise/paced.js';
import { Negotiation } from './stepwise/negotiation.js';
import { extended, standingOn } from './stepwise/trail.js';
import { stretch } from './stretch.js';
import { boundOf } from './survey.js';
import { ATTEMPTS, NEGOTIATION, STYLES, WORK } from './tuning.js';

/** How a plan is made tick by tick. With nothing set it is plain LaCAM, along shortest ways. */
export interface Style {
  readonly guidance?: GuidanceStyle;
  readonly traffic?: TrafficStyle;
  /** Whether to lead round the cells that time rules shut for good. */
  readonly avoidsShutCells?: boolean;
  /** Whether movers go at their own pace for as long as that gets them on. Not under plain rules. */
  readonly isPaced?: boolean;
  /** All movers wait on their starts until this tick. */
  readonly delay?: number;
  /** The ticks without progress after which it gives up. */
  readonly patience?: number;
  /** After each so many states, the ticks so far are finished plainly and offered. */
  readonly installment?: number;
}

/** Ends with its plan, if it found one. It pauses at least once, so it can be looped. */
export type Attempt = Generator<void, readonly TimedPath[] | undefined, void>;

/** The first ticks of a plan. */
interface Beginning {
  readonly paths: readonly TimedPath[];
  readonly tick: number;
}

export class Attempts {
  /** The movers by priority. */
  readonly #longestFirst: Int32Array;
  readonly #shutCells: ReadonlySet<number>;

  constructor(
    private readonly instance: Instance,
    private readonly best: Incumbent,
    private readonly random: Random,
  ) {
    const { leastCosts } = instance;
    this.#longestFirst = Int32Array.from(leastCosts.keys()).sort(
      (a, b) => leastCosts[b] - leastCosts[a] || a - b,
    );
    this.#shutCells = shutForGood(instance);
  }

  /** Nearly always enough. A few movers on a vast map seldom meet, and then their routes are a plan. */
  *first(): Method {
    const { ground, graph, goals, timetable } = this.instance;
    const maySeldomMeet = ground.isVast && goals.length <= ATTEMPTS.mostUnhindered;
    const isTried = maySeldomMeet && !timetable && graph.links.length === 0;
    if (!isTried || !(yield* this.#alongRoutes())) yield* this.stepwise({});
  }

  /** Given the time, plain LaCAM is sure to find a plan or show that there is none. */
  *complete(): Method {
    if (this.instance.ground.hasTables) yield* this.stepwise({ patience: Infinity });
  }

  /** LaCAM afresh in other ways, ever more patient. */
  *restarts(): Method {
    const { random } = this;
    for (let round = 0; ; round++) {
      if (!hasPlainRules(this.instance)) yield* this.stepwise(STYLES.paced, this.#orderFor(round));
      const guidance = round % 2 === 1 ? random.pick(STYLES.restarts) : undefined;
      const patience = this.#patience() * (1 + round);
      const delay = yield* this.#delay(round);
      const style = { guidance, avoidsShutCells: round % 4 < 2, delay, patience };
      yield* this.stepwise(style, this.#orderFor(round));
    }
  }

  /** Likewise, prioritised planning in one order after another. */
  *orders(): Method {
    for (let round = 0; ; round++) yield* this.inTurn(round);
  }

  /** On a small map, negotiation over ever more ticks. */
  *negotiations(): Method {
    const { instance, random } = this;
    const { ground, starts, leastCosts, timetable, following, budget } = instance;
    const fits = (ticks: number): boolean =>
      ground.hasTables && ticks * ground.size <= NEGOTIATION.mostStates;
    const least = boundOf(leastCosts, 'ticks') + NEGOTIATION.spareTicks;
    if (!fits(least) || starts.length > NEGOTIATION.mostMovers) return;
    const { floor, goals } = yield* ground.tables();
    const spots = spotsOf(floor, starts);
    for (let round = 0, ticks = least; ; round++, yield) {
      const longer = Math.ceil(NEGOTIATION.growth * ticks);
      ticks = fits(longer) && longer <= NEGOTIATION.mostGrowth * least ? longer : least;
      const negotiation = new Negotiation({
        floor,
        starts: spots,
        goals,
        ticks,
        random,
        timetable,
        budget,
        allowsRings: following,
      });
      const trail = yield* negotiation.run(NEGOTIATION.patience * (1 + (round >> 2)));
      const paths = trail && (yield* extended(standingOn(starts), trail, floor, budget));
      this.#offer(paths && (yield* stretch(instance, paths, random)));
    }
  }

  /** Later rounds stray ever further from the order of the trips' lengths. */
  *inTurn(round: number, setup?: TurnSetup): Attempt {
    const { instance, best, random } = this;
    const isBySum = instance.minimize === 'sumOfCosts';
    const lengths = instance.leastCosts.map(
      (least) => least * (1 + round * ATTEMPTS.disorder * random.fraction()),
    );
    const order = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
    const costToBeat = isBySum ? best.cost : Infinity;
    return this.#offer(yield* planInTurn(instance, order, random, { ...setup, costToBeat }));
  }

  *stepwise(style: Style, order = this.#longestFirst): Attempt {
    const outset = { paths: standingOn(this.instance.starts), tick: style.delay ?? 0 };
    yield;
    if (!style.isPaced) return yield* this.#goOn(outset, style, order);
    const guide = yield* this.#guide(style, this.instance.starts);
    const paths = yield* new Paced(this.instance, guide, this.random).run(order, this.#patience());
    const tick = paths.reduce((last, path) => Math.max(last, costOf(path)), 0);
    return yield* this.#goOn({ paths, tick }, { avoidsShutCells: style.avoidsShutCells }, order);
  }

  /** Keeps the plan in hand for a share of its ticks, and goes on plainly from there. Rules must be plain. */
  resumed(share: number): Attempt {
    const tick = Math.floor(share * this.best.ticks);
    const paths = (this.best.paths as readonly TimedPath[]).map((path) => {
      const length = stayAt(path, tick) + 1;
      const kept = (list: ArrayLike<number>): number[] => Array.from({ length }, (_, i) => list[i]);
      return { cells: kept(path.cells), ticks: kept(path.ticks) };
    });
    return this.#goOn({ paths, tick }, {}, this.#longestFirst);
  }

  *#alongRoutes(): Attempt {
    const { instance, random } = this;
    const reserved = new Reservations(instance.graph, instance.following);
    const paths: TimedPath[] = [];
    for (let mover = 0; mover < instance.goals.length; mover++, yield) {
      const cells = yield* instance.ground.routeOf(mover);
      const path = (paths[mover] = { cells, ticks: cells.map((_, tick) => tick) });
      instance.budget.take(WORK.reservedCell * cells.length);
      if (reserved.meetingsOf(mover, path).length > 0) return undefined;
      reserved.add(mover, path);
    }
    return this.#offer(yield* stretch(instance, paths, random));
  }

  *#goOn(begun: Beginning, style: Style, order: Int32Array): Attempt {
    const { instance, best, random } = this;
    const { budget, timetable, following, graph } = instance;
    const { guidance, patience = this.#patience(), installment } = style;
    const cellsOf = ({ paths }: Beginning): Int32Array => Int32Array.from(paths, lastCellOf);
    const guide = yield* this.#guide(style, cellsOf(begun));
    // A turn takes time, and on a vast map each is one more leg of a very long list.
    const goesStraight = instance.turnTicks > 0 || instance.ground.isVast;
    const lacam = new Lacam({
      guide,
      random,
      timetable,
      allowsRings: following,
      goesStraight,
      budget,
      guidance,
      order,
      patience,
    });
    const plainly = { avoidsShutCells: style.avoidsShutCells };
    let end: LacamEnd;
    let sofar = begun;
    let isWhole = begun.tick === 0;
    for (let allowance = installment ?? Infinity; ; allowance *= 2, isWhole = false) {
      end = yield* lacam.run(spotsOf(guide.floor, cellsOf(sofar)), sofar.tick, allowance);
      const paths = yield* extended(sofar.paths, end.trail, guide.floor, budget);
      sofar = { paths, tick: end.trail.lastTick };
      if (end.outcome !== 'paused') break;
      if (installment) yield* this.#goOn(sofar, plainly, order);
    }
    if (end.outcome === 'found') return this.#offer(yield* stretch(instance, sofar.paths, random));
    if (end.outcome === 'exhausted') {
      // A link beside a move is left out of the floor, and with it a way to trade cells.
      const triedAll = isWhole && graph.links.length === 0;
      if (triedAll && guide instanceof StepTables && !guide.hasOverflowed)
        best.deadlocked ??= [...instance.goals.keys()];
      return undefined;
    }
    if (guidance || style.traffic) return yield* this.#goOn(sofar, plainly, order);
    const paths = timetable ? undefined : yield* pushAndSwap(instance, sofar.paths, order);
    return this.#offer(paths && (yield* stretch(instance, paths, random)));
  }

  #offer(paths: readonly TimedPath[] | undefined): readonly TimedPath[] | undefined {
    if (paths) this.best.offer(paths);
    return paths;
  }

  *#guide(style: Style, cells: Int32Array): Generator<void, Guide, void> {
    const { ground, budget } = this.instance;
    const avoided = style.avoidsShutCells && this.#shutCells.size > 0 ? this.#shutCells : undefined;
    const isFirst = !this.best.paths && style.patience !== Infinity;
    if (!ground.hasTables || (ground.isVast && isFirst)) return yield* ground.routeGuide(avoided);
    const tables = yield* ground.tables();
    if (!style.traffic && !avoided) return tables;
    const { floor } = tables;
    const guide = new TrafficGuide(tables, style.traffic ?? STYLES.noTraffic, budget);
    for (const cell of avoided ?? []) guide.addToll(floor.spots[cell], ATTEMPTS.shutCellToll);
    yield* guide.prepare(spotsOf(floor, cells), this.#longestFirst.toReversed());
    return guide;
  }

  #orderFor(round: number): Int32Array {
    return round === 0 ? this.#longestFirst : this.random.shuffle(this.#longestFirst.slice());
  }

  /** Long enough to back out of a corridor that crosses the map. */
  #patience(): number {
    const { width, height } = this.instance.graph;
    return width + height + ATTEMPTS.leastPatience;
  }

  /**
   * A search tick by tick cannot sit out a very long wait, so some attempts begin after it: when the
   * most delayed mover could set off, or when the last rule that does not repeat is over.
   */
  *#delay(round: number): Generator<void, number, void> {
    const { timetable, starts, leastCosts, ground } = this.instance;
    if (!timetable || round % 3 === 2) return 0;
    const [slowest] = this.#longestFirst;
    const lastToSetOff = leastCosts[slowest] - ((yield* ground.routeOf(slowest)).length - 1);
    let delay = round % 3 === 0 ? lastToSetOff : timetable.settled;
    for (const start of starts) {
      timetable.freeFrom(start, 0);
      delay = Math.min(delay, timetable.freeUntil - ATTEMPTS.ticksToGetClear);
    }
    return Math.max(0, delay);
  }
}

function shutForGood({ grid }: Instance): Set<number> {
  const { closures, obstacles } = allRules(grid.rules);
  return new Set([
    ...closures.filter(({ until }) => until === Infinity).map(({ cell }) => cell),
    ...obstacles.filter(({ after }) => after === 'stay').map(({ path }) => path[path.length - 1]),
  ]);
}
