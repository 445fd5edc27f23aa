/**
 * The swap rule (Okumura, 2023). Pushing gets two movers nowhere if the corridor ends before they
 * can pass. Then one backs out instead, and pulls the other along to a junction.
 */
import { exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection } from '../../model/grid/directions.js';
import { type Guide, NONE } from './guide.js';

const DEAD_END = -1;
const JUNCTION = -2;

export class Corridors {
  readonly #exits: Uint8Array;
  readonly #offsets: Int32Array;
  readonly #guide: Guide;
  readonly #goals: Int32Array;
  readonly #standing: Int32Array;

  constructor(graph: Graph, guide: Guide, goals: Int32Array, standing: Int32Array) {
    this.#exits = exitsOf(graph);
    this.#offsets = graph.offsets;
    this.#guide = guide;
    this.#goals = goals;
    this.#standing = standing;
  }

  /** Whom the mover on `cell` should pull, in place of stepping to `wanted`; mostly `NONE`. */
  partner(mover: number, cell: number, wanted: number, decided: Int32Array): number {
    if (this.#onward(cell, wanted) === JUNCTION && this.#goals[mover] !== cell) {
      if (!this.#isLeavingAGoal(cell)) return NONE;
    }
    const ahead = this.#standing[wanted];
    if (ahead !== NONE && decided[ahead] === NONE && this.#mustPass(mover, ahead, cell, wanted))
      return this.#leadsToJunction(wanted, cell) ? ahead : NONE;
    // One that would follow this mover in, and then have to get past it, should go in first.
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const beside = cell + this.#offsets[firstDirection(left)];
      const behind = this.#standing[beside];
      if (behind === NONE || beside === wanted || this.#goals[behind] === NONE) continue;
      if (this.#mustPass(behind, mover, cell, wanted))
        return this.#leadsToJunction(wanted, cell) ? behind : NONE;
    }
    return NONE;
  }

  #isLeavingAGoal(cell: number): boolean {
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const other = this.#standing[cell + this.#offsets[firstDirection(left)]];
      if (other !== NONE && this.#goals[other] === cell) return true;
    }
    return false;
  }

  /** Plays the push through, and says whether it ends with `front` wanting to get back. */
  #mustPass(pusher: number, front: number, from: number, to: number): boolean {
    const guide = this.#guide;
    let isBlocked = false;
    while (!isBlocked && guide.distance(pusher, to) < guide.distance(pusher, from)) {
      const next = this.#onward(from, to);
      if (next === JUNCTION) return false;
      isBlocked = next === DEAD_END;
      if (isBlocked) break;
      from = to;
      to = next;
    }
    if (this.#goals[front] === NONE) return isBlocked;
    const wantsBack = guide.distance(front, from) < guide.distance(front, to);
    return wantsBack && (isBlocked || this.#goals[pusher] === from);
  }

  #leadsToJunction(origin: number, cell: number): boolean {
    // One-way steps can lead into a loop that misses the origin.
    for (let from = origin, steps = 0; cell !== origin && steps < 1024; steps++) {
      const next = this.#onward(from, cell);
      if (next < 0) return next === JUNCTION;
      from = cell;
      cell = next;
    }
    return false;
  }

  /** The one way on from `cell`. An alcove whose owner is at home is no way. */
  #onward(from: number, cell: number): number {
    let onward = DEAD_END;
    for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
      const next = cell + this.#offsets[firstDirection(left)];
      if (next === from) continue;
      const exits = this.#exits[next];
      const owner = (exits & (exits - 1)) === 0 ? this.#standing[next] : NONE;
      if (owner !== NONE && this.#goals[owner] === next) continue;
      if (onward !== DEAD_END) return JUNCTION;
      onward = next;
    }
    return onward;
  }
}
