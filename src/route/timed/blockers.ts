/**
 * Finds the few rules that keep a mover from going further. That names the cause of a failure, and
 * it ends a search that would otherwise live through the common period of every patrol on the map.
 *
 * The border is the cells not reached that a reached one leads to. A mover that gets further
 * enters some border cell first, by a walk that touches no other. So it is enough to take the
 * border in parts, and to show that each is out of reach while the others are shut. Dropping rules
 * only helps the mover, so each part may be tried with just the rules nearest to it, whose period
 * is short.
 */
import { type Graph, graphOf } from '../../space/graph.js';
import { flood } from '../../space/flood.js';
import {
  addRules,
  leastCommonMultiple,
  listRules,
  type StoredRule,
  timingOf,
} from '../../model/grid/rule-set.js';
import type { IntervalQuery, Target } from '../../timed/interval-query.js';
import { searchIntervals } from '../../timed/interval-search.js';
import type { Stays } from '../../timed/stays.js';
import { withTimetable } from '../../timed/timetable.js';
import { NO_ESTIMATE } from './estimate.js';

/** Up to this many rules are added to a try, or spared from it, one at a time. */
const FEW_RULES = 8;

/** Where a route may end. */
export interface Goals {
  readonly cells: readonly number[];
  readonly stay: boolean;
}

export interface Blockage {
  /** Together they keep the mover in. Where that took too long to show, the nearest rules. */
  readonly rules: readonly StoredRule[];
  /** The reached cell with the fewest steps still to go. */
  readonly nearest: number;
}

export class BlockerSearch {
  readonly #full: IntervalQuery;
  readonly #graph: Graph;
  readonly #reached: Uint8Array;
  /** Those that are not over when the mover starts. */
  readonly #rules: readonly StoredRule[];
  readonly #border: number[] = [];
  /** Set if the mover gets to a goal but cannot stay. The goals are then the border. */
  #mustStay = false;
  #nearest: number;
  /** The budget's count of states at which to give up. */
  readonly #lastState: number;

  /** Without `goals`, every cell is wanted. All tries together get `maxStates`. */
  constructor(full: IntervalQuery, stays: Stays, goals: Goals | undefined, maxStates: number) {
    const { grid, diagonals, start, startTime } = full.mover;
    this.#full = full;
    this.#graph = graphOf(grid, diagonals);
    this.#rules = listRules(grid.rules).filter((rule) => timingOf(rule).firstEnd > startTime);
    this.#nearest = start;
    this.#lastState = full.budget.states + maxStates;
    this.#reached = new Uint8Array(grid.terrain.walls.length);
    for (let stay = 0; stay < stays.count; stay++) this.#reached[stays.cells[stay]] = 1;
    if (goals) this.#findBorderToward(goals.cells);
    else this.#findWholeBorder(stays);
  }

  /** Whether it can be shown that the mover will reach nothing more that is wanted. */
  isShutIn(): boolean {
    const { period } = this.#full.timetable;
    // With as long a period as the whole world, a try would only repeat the search.
    const isWorthTrying = (rules: readonly StoredRule[]): boolean =>
      rules.reduce((all, rule) => leastCommonMultiple(all, timingOf(rule).period), 1) < period;
    return this.#parts().every((part) =>
      this.#candidates(part).some((rules) => isWorthTrying(rules) && this.#keepOut(rules, part)),
    );
  }

  /** For a mover that is known to be shut in. Undefined if no rule is needed for that. */
  explain(): Blockage | undefined {
    if (this.#border.length === 0) return undefined;
    const rules = this.#parts().flatMap((part) => {
      const candidates = this.#candidates(part);
      const isAll = (some: readonly StoredRule[]): boolean => some.length === this.#rules.length;
      const enough = candidates.find((some) => isAll(some) || this.#keepOut(some, part));
      return this.#pared(enough ?? candidates[0], part);
    });
    return { rules: [...new Set(rules)], nearest: this.#nearest };
  }

  /** Dead ends do not matter, so this spreads back from the goals until it meets reached cells. */
  #findBorderToward(goals: readonly number[]): void {
    const reached = this.#reached;
    const visited = goals.find((goal) => reached[goal] === 1);
    if (visited !== undefined) {
      [this.#mustStay, this.#nearest] = [true, visited];
      for (const goal of goals) this.#border.push(goal);
      return;
    }
    spreadBack(this.#graph, goals, (cell, onward) => {
      if (reached[cell] === 0) return true;
      if (this.#border.length === 0) this.#nearest = cell;
      if (this.#border.at(-1) !== onward) this.#border.push(onward);
      return false;
    });
  }

  #findWholeBorder(stays: Stays): void {
    const border = new Set<number>();
    flood(this.#graph, 'forwards', stays.cells.subarray(0, stays.count), (cell) => {
      if (this.#reached[cell] === 0) border.add(cell);
      return false;
    });
    for (const cell of border) this.#border.push(cell);
  }

  /** The border, by the period of the rules on its cells, shortest first. */
  #parts(): number[][] {
    if (this.#mustStay) return [this.#border];
    const periods = new Map(this.#border.map((cell) => [cell, 1]));
    for (const rule of this.#rules) {
      const { period } = timingOf(rule);
      for (const cell of period > 1 ? cellsOf(rule) : []) {
        const known = periods.get(cell);
        if (known) periods.set(cell, leastCommonMultiple(known, period));
      }
    }
    const parts = new Map<number, number[]>();
    for (const [cell, period] of periods) {
      if (!parts.get(period)?.push(cell)) parts.set(period, [cell]);
    }
    return [...parts].sort(([a], [b]) => a - b).map(([, cells]) => cells);
  }

  /** Ever larger sets of the rules nearest to `part`, from those that lie on it up to all. */
  #candidates(part: readonly number[]): StoredRule[][] {
    const waves = spreadBack(this.#graph, part, (cell) => this.#reached[cell] === 1);
    const ranked = this.#rules.map((rule) => {
      let wave = waves.length + 1;
      for (const cell of cellsOf(rule)) wave = Math.min(wave, waves[cell] || wave);
      return { rule, wave };
    });
    const rules = ranked.sort((a, b) => a.wave - b.wave).map(({ rule }) => rule);
    const onPart = Math.max(1, ranked.filter(({ wave }) => wave === 1).length);
    const candidates: StoredRule[][] = [];
    for (let more = 0; onPart + more < rules.length; more += more < FEW_RULES ? 1 : more) {
      candidates.push(rules.slice(0, onPart + more));
    }
    return [...candidates, rules];
  }

  /** Leaves out the rules that merely lie near, the farthest first. */
  #pared(rules: readonly StoredRule[], part: readonly number[]): readonly StoredRule[] {
    if (rules.length > 2 * FEW_RULES) return rules;
    return rules.reduceRight((kept, rule) => {
      const fewer = kept.filter((other) => other !== rule);
      return fewer.length > 0 && this.#keepOut(fewer, part) ? fewer : kept;
    }, rules);
  }

  /** Whether these rules alone are shown to keep the mover off a part of the border. */
  #keepOut(rules: readonly StoredRule[], part: readonly number[]): boolean {
    const { mover, budget } = this.#full;
    const maxStates = this.#lastState - budget.states;
    if (maxStates <= 0 || budget.ended) return false;
    const wanted = new Set(part);
    const shut = this.#border
      .filter((cell) => !wanted.has(cell))
      .map((cell) => ({ cell, from: 0, until: Infinity, every: 0 }));
    const grid = { ...mover.grid, rules: addRules(undefined, [...rules, ...shut]) };
    const isLast: Target['isLast'] = (cell, _first, last) =>
      wanted.has(cell) && (!this.#mustStay || last === Infinity);
    const target = { estimate: NO_ESTIMATE, aim: { x: 0, y: 0 }, isLast, deadline: Infinity };
    return withTimetable(grid, (timetable) => {
      const isShutForGood = (cell: number): boolean =>
        timetable.freeFrom(cell, mover.startTime) === Infinity;
      const query = { mover: { ...mover, grid }, timetable, budget, maxStates };
      return (
        part.every(isShutForGood) || searchIntervals(target, query, (end) => end === 'exhausted')
      );
    });
  }
}

export function cellsOf(rule: StoredRule): Int32Array | readonly number[] {
  return 'cell' in rule ? [rule.cell] : rule.path;
}

/**
 * Breadth-first search against the steps and links, into the cells that `admits` lets in. Returns
 * each cell's wave: 1 for the seeds, and 0 where it never came.
 */
function spreadBack(
  graph: Graph,
  seeds: readonly number[],
  admits: (cell: number, onward: number) => boolean,
): Int32Array {
  const waves = new Int32Array(graph.walls.length);
  for (const seed of seeds) waves[seed] = 1;
  flood(graph, 'backwards', seeds, (cell, onward) => {
    if (waves[cell] !== 0 || !admits(cell, onward)) return false;
    waves[cell] = waves[onward] + 1;
    return true;
  });
  return waves;
}
