/**
 * Whole new plans, for a fleet that has one. They go from cheap to dear, so that the first second
 * buys most of what there is to gain, and none is begun that the work left could not finish.
 *
 * A fresh plan has not been mended, so it is judged against the other fresh ones of its kind. One that
 * beats them is mended for as long as the plan in hand was, or is catching up fast, and only then
 * compared with that. Plans made tick by tick gain far more by mending than those made in turn.
 */
import type { Random } from '../search/random.js';
import type { TimedPath } from '../timed/path.js';
import type { Attempt, Attempts, Style } from './attempts.js';
import { hasPlainRules, Incumbent, type Instance, type Method } from './instance.js';
import { improveByGroups } from './repair/lns.js';
import { ATTEMPTS, FRESH_PLANS, GUIDES, IN_TURN, STYLES, WORK } from './tuning.js';

export interface FreshSetup {
  readonly instance: Instance;
  readonly best: Incumbent;
  readonly attempts: Attempts;
  readonly random: Random;
  /** The states at which the search is expected to end. */
  readonly horizon: number;
  /** The states that have gone into mending so far. */
  readonly mended: () => number;
}

type Kind = 'stepwise' | 'inTurn';

export class FreshPlans {
  /** Whether the attempt under way is likelier to pay than mending is. It holds until that ends. */
  isEager = true;

  readonly #setup: FreshSetup;
  /** The least figure of a plan before any mending. */
  readonly #leastFresh: Record<Kind, number>;
  /** What `mended` was when the plan in hand was fresh. */
  #mendedBefore = 0;
  #misses = 0;
  #hasJustGained = true;
  #spent = 0;
  #triesInTurn = 0;
  /** The steps of the first plan. */
  readonly #steps: number;
  /** About the states of one plain attempt. */
  readonly #plainStates: number;

  constructor(setup: FreshSetup) {
    const { best, instance } = setup;
    this.#steps = (best.paths ?? []).reduce((sum, { cells }) => sum + cells.length, 0);
    this.#setup = setup;
    this.#leastFresh = { stepwise: best.cost, inTurn: best.cost };
    this.#plainStates = this.#steps * (WORK.weighingMover + (instance.ground.hasTables ? 0 : 2));
  }

  #isWorthHurrying(): boolean {
    const { best, horizon } = this.#setup;
    if (best.cost <= FRESH_PLANS.close * best.lowerBound && this.#triesInTurn > 0) return false;
    if (this.#isGridlocked()) return true;
    const mayMiss = Math.min(1 + horizon / FRESH_PLANS.statesAMiss, FRESH_PLANS.mostMisses);
    const mayTake = this.#hasJustGained ? Infinity : FRESH_PLANS.mostShare * horizon;
    return this.#misses <= mayMiss && this.#spent < mayTake;
  }

  /** Ends when no attempt fits the work that is left. */
  *run(): Method {
    const { attempts, random } = this.#setup;
    yield* this.#quickPlans();
    for (const style of this.#carefulStyles()) {
      if (this.#isTimeToPlanInTurn()) yield* this.#planInTurn();
      for (let n = 0; n < FRESH_PLANS.triesInGridlock && this.#isGridlocked(); n++) {
        const before = this.#misses;
        yield* this.#judge(attempts.resumed(random.fraction() * FRESH_PLANS.latestResumption));
        // Most of these fail, and that says nothing of the other attempts.
        this.#misses = before;
      }
      if (!this.#fits(style)) return;
      yield* this.#stepwise(style);
    }
  }

  /** The cheap attempts, which one thread makes. */
  *#quickPlans(): Method {
    const { instance, best, horizon } = this.#setup;
    const { ground, timetable, thread } = instance;
    if (thread.index > 0) return;
    const isJammed = best.cost > FRESH_PLANS.jammed * best.lowerBound;
    const states = Math.max(
      FRESH_PLANS.statesAStepInHaste * this.#steps,
      FRESH_PLANS.leastStatesInHaste,
    );
    // Only planning in turn knows of turns and slow steps, so for those it has no rival.
    const isFavourite =
      !hasPlainRules(instance) || queueingIn(instance, best) <= FRESH_PLANS.mostQueueing;
    if (isFavourite && (yield* this.#inTurnInHaste(states))) return;
    const quick = isJammed && ground.hasTables && !timetable ? STYLES.quickInAJam : STYLES.quick;
    if (this.#fits(quick)) yield* this.#stepwise(quick);
    const isAffordable = (1 + IN_TURN.mostBehind) * states <= FRESH_PLANS.mostStake * horizon;
    if (isFavourite || !isJammed || !isAffordable || this.#isGridlocked()) return;
    yield* this.#inTurnInHaste(states);
  }

  /** Says whether it gained. */
  *#inTurnInHaste(states: number): Generator<void, boolean, void> {
    if (!this.#hasRoomToPlanInTurn()) return false;
    const setup = { isChained: true, leastHaste: FRESH_PLANS.haste, states };
    yield* this.#judge(this.#setup.attempts.inTurn(0, setup), 'inTurn');
    const hasGained = this.#hasJustGained;
    // A miss says nothing of the other attempts.
    [this.#misses, this.#hasJustGained] = [0, true];
    return hasGained;
  }

  *#carefulStyles(): Generator<Style, void, void> {
    const { instance, random } = this.#setup;
    const { index, count } = instance.thread;
    const paced = hasPlainRules(instance) ? [] : [STYLES.paced];
    yield* STYLES.careful.filter((_, place) => (place + 1) % count === index);
    for (;;) {
      yield* paced;
      const [guidance, traffic] = [random.pick(STYLES.guidances), random.pick(STYLES.traffics)];
      yield { guidance, traffic };
    }
  }

  #fits(style: Style): boolean {
    const { instance, horizon } = this.#setup;
    // Looking ahead takes 64 bytes a cell, and so large a map is never crowded.
    if (instance.ground.size > GUIDES.mostCells) return false;
    return this.#statesFor(style) <= FRESH_PLANS.fit * (horizon - instance.budget.states);
  }

  #stepwise(style: Style): Method {
    const installment = ATTEMPTS.installment * this.#plainStates + ATTEMPTS.leastInstallment;
    return this.#judge(this.#setup.attempts.stepwise({ ...style, installment }));
  }

  #hasRoomToPlanInTurn(): boolean {
    const { instance, horizon } = this.#setup;
    return FRESH_PLANS.statesAStepInHaste * this.#steps <= horizon - instance.budget.states;
  }

  /**
   * Planning in turn is best on a roomy map. It also knows of slow steps and long waits, which the
   * other attempts only stretch their plans to fit.
   */
  #isTimeToPlanInTurn(): boolean {
    const { instance, best } = this.#setup;
    if (!this.#hasRoomToPlanInTurn()) return false;
    const isSparse = instance.goals.length <= FRESH_PLANS.sparse * instance.ground.size;
    const isRoomy = best.cost <= FRESH_PLANS.roomy * best.lowerBound;
    if (!hasPlainRules(instance) && !isRoomy) return this.#triesInTurn < 1 + this.#misses;
    return (
      this.#triesInTurn === 0 &&
      (isSparse || isRoomy || (instance.timetable !== undefined && this.#misses > 0))
    );
  }

  /** In a gridlock chance decides more than care does, so many plain attempts beat one careful one. */
  #isGridlocked(): boolean {
    const { instance, best } = this.#setup;
    // A queue at a timed door is long too, but there it is care that pays.
    return (
      hasPlainRules(instance) &&
      !instance.timetable &&
      best.cost > FRESH_PLANS.gridlocked * best.lowerBound
    );
  }

  #planInTurn(): Method {
    const { best, attempts } = this.#setup;
    const isChained = best.cost > FRESH_PLANS.unchained * best.lowerBound;
    const round = this.#triesInTurn++;
    const states = FRESH_PLANS.statesAStepInTurn * (1 + round) * this.#steps;
    return this.#judge(attempts.inTurn(round, { isChained, states }), 'inTurn');
  }

  /** A guess, from the steps of the first plan. */
  #statesFor({ guidance, traffic }: Style): number {
    const { ground, goals } = this.#setup.instance;
    const tables = traffic && ground.hasTables ? (goals.length * ground.size) / 2 : 0;
    const lookingAhead = FRESH_PLANS.plainPlansATickAhead * (guidance?.window ?? 0);
    // A plan that looks ahead is offered in installments, so a part of it is of use.
    return (
      tables * WORK.pricedSpot +
      this.#plainStates * Math.min(1 + lookingAhead, ATTEMPTS.installment + 2)
    );
  }

  *#judge(attempt: Attempt, kind: Kind = 'stepwise'): Method {
    const { instance, best, mended } = this.#setup;
    const leastFresh = this.#leastFresh;
    this.isEager = this.#isWorthHurrying();
    const fresh = new Incumbent(instance.minimize);
    const paths = yield* this.#counted(attempt, Infinity);
    if (paths) fresh.offer(paths);
    const isGain = fresh.cost < FRESH_PLANS.gain * Math.min(leastFresh[kind], leastFresh.stepwise);
    leastFresh[kind] = Math.min(leastFresh[kind], fresh.cost);
    const leads = fresh.cost <= leastFresh.inTurn;
    if (isGain && fresh.cost > best.cost) yield* this.#catchUp(fresh);
    else if (fresh.cost <= best.cost) this.#mendedBefore = mended();
    this.#hasJustGained = isGain && (leads || fresh.cost <= best.cost);
    if (!this.#hasJustGained) this.#misses++;
  }

  *#catchUp(fresh: Incumbent): Method {
    const { instance, best, random, mended } = this.#setup;
    const mending = improveByGroups(instance, fresh, random);
    const isAhead = (): boolean => fresh.cost < best.cost;
    const spell = FRESH_PLANS.statesAStepASpell * this.#steps;
    const last = this.#spent + mended() - this.#mendedBefore;
    for (let isCatchingUp = true; !isAhead() && (isCatchingUp || this.#spent < last);) {
      const before = fresh.cost;
      yield* this.#counted(mending, spell + 1, isAhead);
      isCatchingUp = (before - fresh.cost) * FRESH_PLANS.spells > fresh.cost - best.cost;
    }
    best.offer(fresh.paths as readonly TimedPath[]);
  }

  /** Runs a method until it ends, has had its allowance or `isOver`, and adds its states to those spent. */
  *#counted<T>(
    method: Generator<void, T, void>,
    allowance: number,
    isOver?: () => boolean,
  ): Generator<void, T | undefined, void> {
    const { budget } = this.#setup.instance;
    for (const last = this.#spent + allowance; this.#spent < last && !isOver?.();) {
      const before = budget.states;
      const step = method.next();
      this.#spent += budget.states - before;
      if (step.done) return step.value;
      yield;
    }
    return undefined;
  }
}

/** The ticks by which a mover is late on average when it first comes to its goal. */
function queueingIn({ goals, leastCosts }: Instance, { paths = [] }: Incumbent): number {
  let sum = 0;
  paths.forEach(({ cells, ticks }, mover) => {
    let place = 0;
    while (cells[place] !== goals[mover]) place++;
    sum += Math.max(0, ticks[place] - leastCosts[mover]);
  });
  return sum / paths.length;
}
