/**
 * Prioritised planning: one mover after another, each round all before it. The longest trips go
 * first, and pay tolls for the goals that they cross late. On a roomy map the plan comes within a
 * per cent or two of the bound. Long waits cost it nothing.
 *
 * A mover may also pay to cross where another has parked, which is then planned again. So nobody is
 * walled off, and one that finds no way has mostly been run over near its start. Then those whom it
 * would meet first if it were alone are planned again too.
 *
 * In a crowd it pays to chain the turns: next comes whoever starts on the path just made. That mover
 * can then still get out of the way, and mostly joins a convoy, which shares its lanes and doors.
 */
import type { Random } from '../../search/random.js';
import { costOf, type TimedPath } from '../../timed/path.js';
import { Reservations } from '../../timed/reservations.js';
import { hasPlainRules, type Instance } from '../instance.js';
import { IN_TURN } from '../tuning.js';
import { type Estimates, estimatesFor } from './estimates.js';
import { type Finding, PathFinder } from './path-finder.js';
import { Tolls } from './tolls.js';

/** In states: what making the tables costs, however small the grid. */
const SET_UP = 200;

export interface TurnSetup {
  /**
   * About the states that it should take. The further it falls behind that, the more hastily it
   * searches, and in the end it gives up.
   */
  readonly states?: number;
  /** The haste while it is not behind. */
  readonly leastHaste?: number;
  /** Give up once the sum of costs cannot be below this. */
  readonly costToBeat?: number;
  /** Whether those over whose starts a path leads are planned next. */
  readonly isChained?: boolean;
  /** Paths for the movers that are not in `order`, which keep clear of each other. */
  readonly begun?: readonly TimedPath[];
}

type Planning = Generator<void, TimedPath[] | undefined, void>;

export function* planInTurn(
  instance: Instance,
  order: readonly number[],
  random: Random,
  setup: TurnSetup,
): Planning {
  const turns = new Turns(instance, yield* estimatesFor(instance), random, setup);
  instance.budget.take(SET_UP);
  yield;
  return yield* turns.run(order);
}

class Turns {
  readonly #finder: PathFinder;
  readonly #tolls: Tolls;
  readonly #reserved: Reservations;
  /** Only the starts that are kept. */
  readonly #nobody: Reservations;
  readonly #keepsStarts: boolean;
  readonly #paths: TimedPath[];
  /** The movers that have no path. */
  readonly #waiting = new Set<number>();
  /** All of those, the next last. Some are there twice, and some have a path by now. */
  #line: number[] = [];
  /** By mover: how often it has found no way, and lost one. */
  readonly #failures: Int32Array;
  readonly #timesEvicted: Int32Array;
  /** What the movers that have paths cost beyond their bounds. */
  #delay = 0;
  #evictions = 0;

  constructor(
    private readonly instance: Instance,
    estimates: Estimates,
    private readonly random: Random,
    private readonly setup: TurnSetup,
  ) {
    const { graph, following, goals } = instance;
    this.#finder = new PathFinder(instance, estimates, random);
    this.#tolls = new Tolls(graph.walls.length);
    this.#reserved = new Reservations(graph, following);
    this.#nobody = new Reservations(graph, following);
    this.#keepsStarts = !hasPlainRules(instance) && !setup.begun;
    this.#paths = new Array(goals.length);
    this.#failures = new Int32Array(goals.length);
    this.#timesEvicted = new Int32Array(goals.length);
  }

  *run(order: readonly number[]): Planning {
    const { starts, goals, leastCosts } = this.instance;
    const {
      begun = [],
      costToBeat = Infinity,
      states = Infinity,
      leastHaste = 0,
      isChained,
    } = this.setup;
    const bound = leastCosts.reduce((sum, least) => sum + least, 0);
    const unplanned = new Set(order);
    const starters = new Map(order.map((mover) => [starts[mover], mover]));
    const waiting = this.#waiting;
    const line = (this.#line = order.toReversed());
    for (const mover of order) {
      waiting.add(mover);
      this.#tolls.expect(goals[mover], leastCosts[mover]);
      this.#keepStart(mover, this.#reserved);
      this.#keepStart(mover, this.#nobody);
    }
    for (const [mover, path] of begun.entries()) {
      if (unplanned.has(mover)) continue;
      this.#place(mover, path);
      yield;
    }

    let behind = 0;
    for (let mover = line.pop(); mover !== undefined; mover = line.pop()) {
      if (!waiting.delete(mover)) continue;
      const isNew = unplanned.delete(mover);
      this.#freeStart(mover, this.#reserved);
      const before = this.#finder.states;
      const path = yield* this.#pathFor(mover, leastHaste + (IN_TURN.haste * behind) / states);
      if (!path) return undefined;
      for (const other of this.random.shuffle(this.#reserved.collidersOf(mover, path)))
        this.#evict(other);
      this.#place(mover, path);
      for (let i = path.cells.length - 1; i > 0 && isChained; i--) {
        const starter = starters.get(path.cells[i]);
        if (starter !== undefined && waiting.has(starter)) line.push(starter);
      }
      const planned = IN_TURN.spareMovers + goals.length - waiting.size;
      this.#tolls.grace = this.#delay / planned;
      const share = isNew ? (states * (leastCosts[mover] + 1)) / (bound + goals.length) : 0;
      behind = Math.max(0, behind + this.#finder.states - before - share);
      const isInVain = this.#evictions > IN_TURN.evictionsAMover * planned;
      if (isInVain || behind > IN_TURN.mostBehind * states) return undefined;
      if (bound + this.#delay >= costToBeat) return undefined;
      yield;
    }
    return this.#paths;
  }

  /** It may collide with some that have paths. There is none only if the mover has no way alone. */
  *#pathFor(mover: number, haste: number): Finding {
    const finder = this.#finder;
    const reserved = this.#reserved;
    const query = { haste, tolls: this.#tolls };
    this.#tolls.lift(this.instance.goals[mover]);
    let path = yield* finder.find(mover, reserved, query);
    if (path) return path;

    this.#freeStart(mover, this.#nobody);
    const alone = yield* finder.find(mover, this.#nobody, {});
    this.#keepStart(mover, this.#nobody);
    if (!alone) return undefined;
    const [overStart] = reserved.collidersOf(mover, this.#startOf(mover));
    const inTheWay = reserved.collidersOf(mover, alone).filter((other) => other !== overStart);
    if (overStart !== undefined) inTheWay.unshift(overStart);
    // Two that keep trapping each other must move ever more of the rest.
    for (let count = ++this.#failures[mover]; !path && inTheWay.length > 0; count *= 2) {
      for (const other of inTheWay.splice(0, count)) this.#evict(other);
      path = yield* finder.find(mover, reserved, query);
    }
    return path ?? alone;
  }

  #place(mover: number, path: TimedPath): void {
    this.#reserved.add(mover, (this.#paths[mover] = path));
    this.#tolls.note(path, this.#timesEvicted[mover]);
    this.#delay += costOf(path) - this.instance.leastCosts[mover];
    this.instance.budget.take(path.cells.length);
  }

  #evict(mover: number): void {
    const path = this.#paths[mover];
    this.#reserved.remove(path);
    this.#keepStart(mover, this.#reserved, path.ticks[1] ?? 1);
    this.#tolls.expect(this.instance.goals[mover], costOf(path));
    this.#delay -= costOf(path) - this.instance.leastCosts[mover];
    this.#waiting.add(mover);
    this.#line.push(mover);
    this.#evictions++;
    this.#timesEvicted[mover]++;
  }

  /** A mover that is slow to set off, or may not be followed, must not be run over before it can. */
  #keepStart(mover: number, reserved: Reservations, until = Infinity): void {
    const { turnTicks, paces } = this.instance;
    const ticksToLeave = 2 * turnTicks + paces[mover];
    if (this.#keepsStarts)
      reserved.add(mover, this.#startOf(mover), Math.min(ticksToLeave + 1, until));
  }

  #freeStart(mover: number, reserved: Reservations): void {
    if (this.#keepsStarts) reserved.remove(this.#startOf(mover));
  }

  #startOf(mover: number): TimedPath {
    return { cells: [this.instance.starts[mover]], ticks: [0] };
  }
}
