/**
 * What a mover pays for crossing another's goal. The owner cannot stay there until the last has
 * passed, so each tick by which that is put off is a tick of its cost. Once a goal has been crossed
 * late, others may cross it until then for nothing. So the long trips come to share a few lanes, and
 * the movers that live elsewhere are left in peace.
 */
import { costOf, lastCellOf, type TimedPath } from '../../timed/path.js';
import { TOLLS } from '../tuning.js';

// By cell, two numbers. The first is 0 where nobody has a goal, so a vast grid needs no filling.
/** One more than the tick from which the owner could stay, and negative once it does. */
const DUE = 0;
/** Until the owner parks, one more than the tick at which the last to cross has left. */
const CROSSED = 1;
/** From then on, what it costs to evict the owner. */
const EVICTION = 1;

export class Tolls {
  /** The ticks by which an owner that has no path yet is expected to be late anyway. */
  grace = 0;
  readonly #notes: Float64Array;

  constructor(cells: number) {
    this.#notes = new Float64Array(2 * cells);
  }

  /** The owner of `goal` has no path, and could stay there from `tick` on. */
  expect(goal: number, tick: number): void {
    this.#notes[2 * goal + DUE] = tick + 1;
    this.#notes[2 * goal + CROSSED] = 0;
  }

  lift(goal: number): void {
    this.#notes[2 * goal + DUE] = 0;
  }

  /**
   * A mover has taken this path, and parks at its end. Each eviction makes the next dearer, or two
   * might cross each other's goals in turn for ever.
   */
  note(path: TimedPath, timesEvicted: number): void {
    const { cells, ticks } = path;
    const notes = this.#notes;
    for (let i = 0; i + 1 < cells.length; i++) {
      const at = 2 * cells[i];
      if (notes[at + DUE] > 0)
        notes[at + CROSSED] = Math.max(notes[at + CROSSED], ticks[i + 1] + 1);
    }
    notes[2 * lastCellOf(path) + DUE] = -(costOf(path) + 1);
    notes[2 * lastCellOf(path) + EVICTION] = TOLLS.eviction * (1 + timesEvicted);
  }

  /** In whole ticks, for a mover that comes to `cell` at `tick`. */
  at(cell: number, tick: number): number {
    const due = this.#notes[2 * cell + DUE];
    if (due === 0) return 0;
    const free = due < 0 ? -due : Math.max(this.#notes[2 * cell + CROSSED], due + this.grace);
    const late = tick + 2 - free;
    if (late <= 0) return 0;
    const eviction = due < 0 ? this.#notes[2 * cell + EVICTION] : 0;
    return Math.min(TOLLS.most, Math.ceil(late * TOLLS.lateness)) + eviction;
  }
}
