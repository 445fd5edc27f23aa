/**
 * Carries a plan out with no clock: only the order in which it visits each place is kept. A step
 * waits only for steps that the plan makes no later, so all finish, however late they are, unless
 * some steps of one tick wait for each other in a ring. Such a plan is refused at the start.
 */
import { invalid, unexpected, unsupported } from '../model/errors.js';
import { cellAt, type GridSize } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import { withArrays } from '../model/kinds/fields.js';
import { layoutOf, readProblem } from '../model/kinds/index.js';
import type { FleetProblem, FormationProblem } from '../model/problem-types.js';
import { readResultFields, readStatus } from '../model/read/result.js';
import { readChoice } from '../model/read/values.js';
import type { FleetResult, FormationResult, Result, Track } from '../model/result-types.js';
import { describeCell } from '../model/text.js';
import { NO_VISITOR, VisitOrder } from './visit-order.js';
import { verify } from '../verify/index.js';
import { bookVisits, type Itineraries, itinerariesOf, NO_CORNER } from './itineraries.js';

/** A plan being carried out. A mover's id is its place in the problem's list. */
export interface PlanRun {
  /** The mover's next cells that it may enter now, whatever the others do. */
  cleared(id: number): Cell[];
  /** The mover is now wholly on the first of them. Returns the movers that this clears for more. */
  reached(id: number): number[];
  /** The last cell that the mover reached, or its start. */
  position(id: number): Cell;
  /** The steps that the mover has yet to report. */
  stepsLeft(id: number): number;
  /** Every mover has reached its last cell. */
  readonly done: boolean;
}

/** Checks the plan, in O(steps × log movers). Each later call costs in step with what it clears. */
export function executePlan(problem: FleetProblem, result: FleetResult): PlanRun;
export function executePlan(problem: FormationProblem, result: FormationResult): PlanRun;
export function executePlan(
  problem: FleetProblem | FormationProblem,
  result: FleetResult | FormationResult,
): PlanRun;
export function executePlan(given: FleetProblem | FormationProblem, result: Result): PlanRun {
  const problem = withArrays(given);
  const fields = readResultFields(result, 'result');
  const checked = readProblem(problem, result);
  const { kind } = checked;
  if (kind !== 'fleet' && kind !== 'formation')
    throw unsupported('kind', `executePlan takes a fleet or a formation, not a ${kind} problem`);
  if (checked.grid.rules || checked.grid.terrain.opensAt) {
    throw unsupported(
      'grid',
      'a late mover cannot keep to opening times, closures or obstacles; plan on a grid without them, with following: false',
    );
  }
  readChoice(fields.kind, 'result.kind', [kind]);
  const status = readStatus(fields, 'result', kind);
  if (status === 'impossible' || status === 'stopped')
    throw invalid('result', `it is ${status}, and has no plan to carry out`);

  // Given no figures, `verify` replays the tracks, and spends nothing on whether they are the best.
  const { violations } = verify(problem, { kind, status, tracks: fields.tracks } as Result);
  const fault = violations.find(({ code }) => code !== 'wrong-figure' && code !== 'wrong-bound');
  if (fault) throw invalid('result', `this is no legal plan for the problem. ${fault.message}`);
  const { size } = layoutOf(checked);
  return new Run(itinerariesOf(fields.tracks as Track[], size), size);
}

class Run implements PlanRun {
  readonly #width: number;
  readonly #cells: Int32Array;
  readonly #corners: Int32Array;
  readonly #lasts: Int32Array;
  readonly #order = new VisitOrder();
  /** By mover: the visit that it has reached, and the last that it is cleared for. */
  readonly #at: Int32Array;
  readonly #clearedTo: Int32Array;
  /** By place: 1 if its first visit is under way or cleared. The same mover may have the next one too. */
  readonly #held: Uint8Array;
  #stepsLeft: number;

  constructor(itineraries: Itineraries, { width, height }: GridSize) {
    const { cells, corners, firsts, lasts } = itineraries;
    bookVisits(itineraries, this.#order, width);
    this.#width = width;
    this.#cells = cells;
    this.#corners = corners;
    this.#lasts = lasts;
    this.#at = firsts.slice();
    this.#clearedTo = firsts.slice();
    this.#held = new Uint8Array(2 * width * height);
    for (const visit of firsts) this.#held[cells[visit]] = 1;
    this.#stepsLeft = cells.length - firsts.length;
    for (let mover = 0; mover < firsts.length; mover++) this.#clearMore(mover);
  }

  get done(): boolean {
    return this.#stepsLeft === 0;
  }

  cleared(id: number): Cell[] {
    const cells = [];
    for (let visit = this.#visitOf(id) + 1; visit <= this.#clearedTo[id]; visit++)
      cells.push(cellAt(this.#cells[visit], this.#width));
    return cells;
  }

  position(id: number): Cell {
    return cellAt(this.#cells[this.#visitOf(id)], this.#width);
  }

  stepsLeft(id: number): number {
    const visit = this.#visitOf(id);
    return this.#lasts[id] - visit;
  }

  reached(id: number): number[] {
    const left = this.#visitOf(id);
    if (left === this.#clearedTo[id]) {
      const why = left === this.#lasts[id] ? 'has ended its plan' : 'is not cleared to leave';
      throw invalid('id', `mover ${id} is on ${describeCell(this.position(id))}, and ${why}`);
    }
    this.#at[id]++;
    this.#stepsLeft--;
    const woken: number[] = [];
    this.#release(this.#cells[left], woken);
    if (this.#corners[left + 1] !== NO_CORNER) this.#release(this.#corners[left + 1], woken);
    return woken;
  }

  #visitOf(id: number): number {
    const count = this.#at.length;
    if (Number.isInteger(id) && id >= 0 && id < count) return this.#at[id];
    throw unexpected('id', `a mover's number, 0 or more and below ${count}`, id);
  }

  #release(place: number, woken: number[]): void {
    this.#held[place] = 0;
    const next = this.#order.release(place);
    if (next !== NO_VISITOR && this.#clearMore(next) && woken[0] !== next) woken.push(next);
  }

  #clearMore(mover: number): boolean {
    const before = this.#clearedTo[mover];
    let visit = before + 1;
    for (; visit <= this.#lasts[mover]; visit++) {
      const cell = this.#cells[visit];
      const corner = this.#corners[visit];
      if (!this.#isFreeFor(cell, mover)) break;
      if (corner !== NO_CORNER) {
        if (!this.#isFreeFor(corner, mover)) break;
        this.#held[corner] = 1;
      }
      this.#held[cell] = 1;
    }
    return (this.#clearedTo[mover] = visit - 1) > before;
  }

  #isFreeFor(place: number, mover: number): boolean {
    return this.#held[place] === 0 && this.#order.first(place) === mover;
  }
}
