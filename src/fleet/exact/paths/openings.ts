/** When cells and steps are open to one mover: the grid's timetable with its bans laid on top. */
import { LINK } from '../../../space/space.js';
import type { Timetable } from '../../../timed/timetable.js';
import type { Instance } from '../../instance.js';
import { type Ban, type Constraints, STANDING } from './constraints.js';

export class Openings {
  /** One more than the index of the first ban on each cell; 0 if it has none. */
  readonly firstBanOn: Int32Array;
  /** After `freeFrom` said free: the next tick that is not. */
  freeUntil = Infinity;
  /** From this tick on, rules and constraints are as they will be a period later. */
  settled = 0;
  readonly period: number;

  readonly #timetable: Timetable | undefined;
  readonly #rulesSettled: number;
  readonly #bans: Ban[] = [];
  readonly #nextBans: number[] = [];

  constructor({ graph, timetable }: Instance) {
    this.firstBanOn = new Int32Array(graph.walls.length);
    this.period = timetable?.period ?? 1;
    this.#timetable = timetable;
    this.#rulesSettled = timetable?.settled ?? 0;
  }

  /** Replaces the bans, and returns their number. */
  load(constraints: Constraints, extra?: Ban): number {
    for (const { cell } of this.#bans) this.firstBanOn[cell] = 0;
    this.#bans.length = 0;
    this.settled = Math.max(this.#rulesSettled, constraints.deadline ?? constraints.least);
    for (let link: Constraints | undefined = constraints; link; link = link.parent) {
      for (const ban of link.bans) this.#add(ban);
    }
    if (extra) this.#add(extra);
    return this.#bans.length;
  }

  /** To wait from `tick` until this one before a step gains nothing: all has come round again. */
  repeatsAfter(tick: number): number {
    return Math.max(tick, this.settled) + this.period;
  }

  /** `tick` if the cell is free then; otherwise a later tick at which to ask again. */
  freeFrom(cell: number, tick: number): number {
    const free = this.#timetable?.freeFrom(cell, tick) ?? tick;
    this.freeUntil = this.#timetable?.freeUntil ?? Infinity;
    if (free > tick) return free;
    for (let at = this.firstBanOn[cell]; at !== 0; at = this.#nextBans[at - 1]) {
      const { direction, from, until } = this.#bans[at - 1];
      if (direction !== STANDING || until <= tick) continue;
      if (from <= tick) return until;
      this.freeUntil = Math.min(this.freeUntil, from);
    }
    return tick;
  }

  /** As `freeFrom`, for the tick at which a step leaves. Nothing crosses a link. */
  stepFrom(cell: number, direction: number, tick: number): number {
    if (direction === LINK) return tick;
    for (let at = this.firstBanOn[cell]; at !== 0; at = this.#nextBans[at - 1]) {
      const ban = this.#bans[at - 1];
      if (ban.direction === direction && ban.from <= tick && tick < ban.until) return ban.until;
    }
    return this.#timetable?.edgeFreeFrom(cell, direction, tick) ?? tick;
  }

  freeForGoodFrom(cell: number): number {
    let tick = this.#timetable?.freeForGoodFrom(cell) ?? 0;
    for (let at = this.firstBanOn[cell]; at !== 0; at = this.#nextBans[at - 1]) {
      const { direction, until } = this.#bans[at - 1];
      if (direction === STANDING) tick = Math.max(tick, until);
    }
    return tick;
  }

  #add(ban: Ban): void {
    this.#nextBans[this.#bans.length] = this.firstBanOn[ban.cell];
    this.firstBanOn[ban.cell] = this.#bans.push(ban);
    this.settled = Math.max(this.settled, ban.until === Infinity ? ban.from : ban.until);
  }
}
