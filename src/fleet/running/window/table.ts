/**
 * Who holds each place in each of the next few ticks. A plan has an entry for each tick, and after
 * the last the mover stands still, so the plans stay legal as the window moves on.
 *
 * A step holds the cell that it enters from its first tick. So whoever was there has already set
 * out, which is what lets a step be promised as soon as it begins.
 */
import { grown } from '../../../search/grown.js';
import { TURN } from '../../../space/space.js';
import { type Floor, NOWHERE } from '../floor.js';
import type { RunningMover } from '../mover.js';

/** The way of an entry that begins nothing: the mover stands, or goes on with a long step. */
export const WAIT = 10;
export const NOBODY = 0;
/** A limit that no step meets, as it is too far off for the table to hold. */
export const NEVER = 2 ** 30;

/** An entry is the state that the mover has or is on its way to, and the way that it sets out. */
export const entryOf = (state: number, way: number): number => (state << 4) | way;
export const stateOf = (entry: number): number => entry >> 4;
export const wayOf = (entry: number): number => entry & 15;

export class Table {
  /** A row holds a slot for each of the ticks 0 to `length`, and then two limits. Row 0 is empty. */
  slots = new Int32Array(1 << 12);
  /** By place, where its row begins. Only places in use have one, so a huge map costs little. */
  readonly rowOf: Int32Array;
  /** The fleet's tick at the start of the window, and the ticks that it sees. */
  origin = 0;
  length = 0;
  /** In a row: no step into the place may end before this tick, as a promised one is passing. */
  clearAt = 0;
  /** In a row: no step into it may begin before this tick, as its mover cannot be gone. */
  vacantAt = 0;

  readonly #places: number[] = [];
  #used = 0;

  constructor(public floor: Floor) {
    this.rowOf = new Int32Array(floor.placeCount);
  }

  reset(origin: number, length: number): void {
    this.origin = origin;
    for (const place of this.#places) this.rowOf[place] = 0;
    this.slots.fill(NOBODY, 0, this.#used);
    this.#places.length = 0;
    this.length = length;
    this.clearAt = length + 1;
    this.vacantAt = length + 2;
    this.#used = length + 3;
  }

  /** Raises one of a place's two limits. */
  limit(place: number, column: number, tick: number): void {
    const at = this.#rowFor(place) + column;
    this.slots[at] = Math.max(this.slots[at], Math.min(tick, NEVER));
  }

  /** Writes `slot` wherever the mover's plan holds a place, from the tick `first` on. `NOBODY` takes the plan out. */
  write({ plan, pace }: RunningMover, slot: number, first = 1): void {
    const { floor, length } = this;
    const { shift } = floor.space;
    let cell = stateOf(plan[first - 1]) >> shift;
    let row = this.#rowFor(cell);
    this.slots[row + first - 1] = slot;
    for (let tick = first; tick <= length; tick++) {
      const way = wayOf(plan[tick]);
      if (way !== WAIT && way !== TURN) {
        const next = stateOf(plan[tick]) >> shift;
        const end = tick + floor.ticksOf(cell, next, way, pace) - 1;
        for (let t = tick; t < end + floor.gap && t <= length; t++) this.slots[row + t] = slot;
        const corner = floor.cornerOf(cell, way);
        if (corner !== NOWHERE) {
          const cornerRow = this.#rowFor(corner);
          this.slots.fill(slot, cornerRow + tick, cornerRow + Math.min(end, length) + 1);
        }
        row = this.#rowFor((cell = next));
      }
      this.slots[row + tick] = slot;
    }
  }

  #rowFor(place: number): number {
    const row = this.rowOf[place];
    if (row !== 0) return row;
    const end = (this.#used += this.length + 3);
    if (end > this.slots.length) this.slots = grown(this.slots, 2 * end);
    this.#places.push(place);
    return (this.rowOf[place] = end - this.length - 3);
  }
}
