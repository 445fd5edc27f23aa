/**
 * LaCAM (Okumura, 2023): depth-first search over configurations, where PIBT makes one successor at
 * a time. When a configuration is met again, its next successor has the first movers' moves fixed,
 * in every combination in turn. In the end all successors are made, so the search is complete.
 *
 * With time rules a configuration carries its tick, and past the last one-off change its phase.
 */
import type { Budget } from '../../search/budget.js';
import { LACAM, WORK } from '../tuning.js';
import { type GuidanceStyle, LocalGuidance } from './local-guidance.js';
import { Pibt } from './pibt/pibt.js';
import { Priorities } from './pibt/priorities.js';
import type { PibtSetup } from './pibt/pusher.js';
import type { Trail } from './trail.js';

/** A search that holds this much keeps the way that it has come, and forgets the rest. */
const MOST_BYTES = 2 ** 28;
const BYTES_A_NODE = 400;
const MOVERS_A_SLICE = 128;
const TICKS_BETWEEN_MEASURES = 8;

interface Node {
  readonly spots: Int32Array;
  readonly tick: number;
  readonly parent: Node | undefined;
  /** The next with the same hash. */
  readonly twin: Node | undefined;
  visits: number;
  /** From the second visit on: the order in which the movers' moves are fixed. */
  order: Int32Array | undefined;
  /** Which of its moves each of the first movers makes next time; absent once all are tried. */
  fixed: number[] | undefined;
  readonly salt: number;
}

export interface LacamSetup extends PibtSetup {
  readonly budget: Budget;
  readonly guidance?: GuidanceStyle;
  /** The movers by priority at the start. */
  readonly order: Int32Array;
  /** Give up after this many successors that bring the movers no nearer than they have been. */
  readonly patience: number;
}

export interface LacamEnd {
  /** After `paused`, it can go on from the end of the trail. */
  readonly outcome: 'found' | 'exhausted' | 'gave-up' | 'paused';
  /** To the goals, or else as near to them as the movers came. */
  readonly trail: Trail;
}

export class Lacam {
  readonly #setup: LacamSetup;
  readonly #pibt: Pibt;
  readonly #guidance: LocalGuidance | undefined;
  readonly #priorities: Priorities;
  /** Before this tick the time rules still need some goal. */
  readonly #lastVisit: number;
  readonly #settled: number;
  readonly #period: number;
  readonly #explored = new Map<number, Node>();
  #bytes = 0;
  #leastSteps = Infinity;
  #sinceProgress = 0;

  constructor(setup: LacamSetup) {
    const { guide, timetable } = setup;
    this.#setup = setup;
    this.#guidance = setup.guidance && new LocalGuidance(setup, setup.guidance);
    this.#pibt = new Pibt(setup, this.#guidance?.advice);
    this.#priorities = new Priorities(setup.order, guide);
    this.#lastVisit = guide.goals.reduce(
      (last, goal) => Math.max(last, timetable?.freeForGoodFrom(guide.floor.cells[goal]) ?? 0),
      0,
    );
    this.#settled = timetable?.settled ?? 0;
    this.#period = timetable?.period ?? 1;
  }

  /** Searches from where the movers are at `tick`, and pauses after about `allowance` states. */
  *run(spots: Int32Array, tick: number, allowance = Infinity): Generator<void, LacamEnd, void> {
    const { guide, timetable, random, budget, patience } = this.#setup;
    const pibt = this.#pibt;
    this.#explored.clear();
    this.#bytes = 0;
    const root = this.#nodeOf(spots, tick, undefined);
    const open = [root];
    let nearest = root;
    for (let made = 0; open.length > 0; made++) {
      const node = open[open.length - 1];
      if (node.tick >= this.#lastVisit && areEqual(node.spots, guide.goals))
        return { outcome: 'found', trail: trailTo(node) };
      if (this.#sinceProgress++ > patience) return { outcome: 'gave-up', trail: trailTo(nearest) };
      const before = budget.states;
      if (node.fixed === undefined || !(yield* guide.follow(node.spots))) {
        open.pop();
        continue;
      }
      if (allowance <= 0 || this.#bytes > MOST_BYTES)
        return { outcome: 'paused', trail: trailTo(node) };
      if (made % TICKS_BETWEEN_MEASURES === 0 && this.#isNearest(node)) nearest = node;
      this.#priorities.update(node.spots);
      if (this.#guidance) yield* this.#advise(this.#guidance, node);
      if (this.#makeSuccessor(node)) {
        const next = this.#nodeOf(pibt.to, node.tick + 1, node);
        const isLost = next.parent !== node && random.below(LACAM.returnsARestart) === 0;
        open.push(isLost ? root : next);
      } else if (timetable && random.below(LACAM.failuresARetreat) === 0) {
        // A mover that time rules have cornered took a wrong turn some ticks ago.
        open.push(ancestorOf(node, 1 + random.below(LACAM.longestRetreat)));
      }
      budget.take(statesOfTick(spots.length, pibt.weighed) * (timetable ? WORK.timed : 1));
      allowance -= budget.states - before;
      yield;
    }
    return { outcome: 'exhausted', trail: trailTo(root) };
  }

  #isNearest({ spots }: Node): boolean {
    const { guide, patience } = this.#setup;
    if (patience === Infinity) return false;
    let steps = 0;
    for (let mover = 0; mover < spots.length; mover++)
      steps += guide.stepsLeft(mover, spots[mover]);
    if (steps >= this.#leastSteps) return false;
    this.#leastSteps = steps;
    this.#sinceProgress = 0;
    return true;
  }

  *#advise(guidance: LocalGuidance, { spots, tick }: Node): Generator<void, void, void> {
    guidance.advance(spots, tick);
    for (let from = 0; from < spots.length; from += MOVERS_A_SLICE) {
      const until = Math.min(spots.length, from + MOVERS_A_SLICE);
      this.#setup.budget.take(guidance.mend(this.#priorities.order, from, until));
      yield;
    }
  }

  #phaseOf(tick: number): number {
    const settled = this.#settled;
    return tick < settled ? tick : settled + ((tick - settled) % this.#period);
  }

  #nodeOf(spots: Int32Array, tick: number, parent: Node | undefined): Node {
    const phase = this.#phaseOf(tick);
    const hash = hashOf(spots, phase);
    const twin = this.#explored.get(hash);
    for (let known = twin; known; known = known.twin) {
      if (this.#phaseOf(known.tick) === phase && areEqual(known.spots, spots)) return known;
    }
    const salt = this.#setup.random.bits();
    const node = {
      spots: spots.slice(),
      tick,
      parent,
      twin,
      visits: 0,
      order: undefined,
      fixed: [],
      salt,
    };
    this.#explored.set(hash, node);
    this.#bytes += BYTES_A_NODE + spots.byteLength;
    return node;
  }

  /** Leaves the node's next successor in `pibt.to`, if its fixed moves allow one. */
  #makeSuccessor(node: Node): boolean {
    const pibt = this.#pibt;
    const { spots } = node;
    const fixed = node.fixed as number[];
    if (node.visits++ === 1) {
      node.order = this.#priorities.order.slice();
      this.#bytes += spots.byteLength;
    }
    const order = node.order ?? this.#priorities.order;
    pibt.begin(spots, node.tick);
    const choices = fixed.map((_, i) => pibt.movesFrom(spots[order[i]]));
    const clash = fixed.findIndex((choice, i) => {
      const moves = choices[i];
      return (
        moves.length === 0 || !pibt.fix(order[i], moves[(choice + node.salt + i) % moves.length])
      );
    });
    const isMade = clash < 0 && pibt.moveAll(order);

    // Count on like an odometer, past every combination that begins with the clash.
    let digit = clash < 0 ? fixed.length - 1 : clash;
    fixed.fill(0, digit + 1);
    while (digit >= 0 && ++fixed[digit] >= choices[digit].length) fixed[digit--] = 0;
    if (digit < 0) fixed.push(0);
    if (fixed.length > spots.length) node.fixed = undefined;
    return isMade;
  }
}

/** The work of making one successor, in which so many of the movers weigh their moves. */
export function statesOfTick(movers: number, weighed = movers): number {
  return Math.ceil(WORK.tick + movers * WORK.restingMover + weighed * WORK.weighingMover);
}

function ancestorOf(node: Node, generations: number): Node {
  return generations > 0 && node.parent ? ancestorOf(node.parent, generations - 1) : node;
}

function hashOf(spots: Int32Array, phase: number): number {
  let hash = phase | 0;
  for (let mover = 0; mover < spots.length; mover++) {
    hash = Math.imul(hash ^ spots[mover], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >> 2;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function trailTo(last: Node): Trail {
  const configurations: Int32Array[] = [];
  for (let node: Node | undefined = last; node; node = node.parent) configurations.push(node.spots);
  return { configurations: configurations.reverse(), lastTick: last.tick };
}
