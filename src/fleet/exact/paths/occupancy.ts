/** Paths filed by cell, to find and to avoid collisions. Unlike reservations, they may collide. */
import { grown } from '../../../search/grown.js';
import type { Graph } from '../../../space/graph.js';
import { gapOf, nextCrossingEnd, NO_MOVE, staysCollide } from '../../../timed/collisions.js';
import type { TimedPath } from '../../../timed/path.js';
import type { Instance } from '../../instance.js';
import type { Work } from '../work.js';
import { PROOFS } from '../../tuning.js';

/** Two stays on `cell` that collide, or two moves that end at `tick` and swap or cross. */
export interface Collision {
  readonly other: number;
  readonly cell: number;
  /** When the later of the two arrives. */
  readonly tick: number;
  /** The first tick at which one of the two is gone. It is `tick` if the other only follows it. */
  readonly until: number;
  readonly isStep: boolean;
}

function bitsOf(begin: number, end: number): number {
  if (end - begin >= 32) return -1;
  const bits = ~(-1 << (end - begin));
  return (bits << begin) | (bits >>> -begin);
}

export class Occupancy {
  readonly paths: (TimedPath | undefined)[];
  /** What it costs to collide with each mover. */
  readonly #penalties: Uint8Array;
  #favoured: readonly number[] = [];

  // A stay is one mover's time on one cell. Stays are numbered from 1, and linked by cell.
  readonly #firstStayOn: Int32Array;
  /** For each cell, bit `tick % 32` of every tick at which it is taken. Spares most walks. */
  readonly #busyTicks: Int32Array;
  #next = new Int32Array(256);
  #movers = new Int32Array(256);
  #cameFrom = new Int32Array(256);
  #begins = new Float64Array(256);
  #ends = new Float64Array(256);
  #used = 1;
  #firstUnused = 0;

  readonly #graph: Graph;
  readonly #gap: number;
  readonly #work: Work;

  constructor({ graph, starts, following }: Instance, work: Work) {
    const moverCount = starts.length;
    this.#gap = gapOf(following);
    this.paths = new Array(moverCount).fill(undefined);
    this.#penalties = new Uint8Array(moverCount).fill(1);
    this.#firstStayOn = new Int32Array(graph.walls.length);
    this.#busyTicks = new Int32Array(graph.walls.length);
    this.#graph = graph;
    this.#work = work;
  }

  set(mover: number, path: TimedPath | undefined): void {
    const old = this.paths[mover];
    if (old === path) return;
    this.paths[mover] = path;
    for (let i = 0; old && i < old.cells.length; i++) this.#remove(mover, old.cells[i]);
    if (!path) return;
    const { cells, ticks, links } = path;
    for (let i = 0; i < cells.length; i++) {
      const stay = this.#newStay();
      this.#movers[stay] = mover;
      this.#cameFrom[stay] = i === 0 || links?.has(i) ? NO_MOVE : cells[i - 1];
      this.#begins[stay] = ticks[i];
      this.#ends[stay] = i + 1 < cells.length ? ticks[i + 1] : Infinity;
      this.#next[stay] = this.#firstStayOn[cells[i]];
      this.#firstStayOn[cells[i]] = stay;
      this.#busyTicks[cells[i]] |= this.#bitsOf(stay);
    }
    this.#work.spend(1 + (cells.length >> 1));
  }

  /** Makes these the only movers that cost more than 1 to collide with. */
  favour(movers: readonly number[]): void {
    for (const mover of this.#favoured) this.#penalties[mover] = 1;
    for (const mover of movers) this.#penalties[mover] = PROOFS.memberPenalty;
    this.#favoured = movers;
  }

  /** Removes the paths of the favoured movers. */
  clear(): void {
    for (const mover of this.#favoured) this.set(mover, undefined);
  }

  /** For standing on a cell for `from <= tick < until`. */
  penaltyOn(mover: number, cell: number, from: number, until = from + 1): number {
    if ((this.#busyTicks[cell] & bitsOf(from, until)) === 0) return 0;
    let penalty = 0;
    for (let stay = this.#firstStayOn[cell]; stay !== 0; stay = this.#next[stay]) {
      if (!this.#collides(stay, from, until)) continue;
      if (this.#movers[stay] !== mover) penalty += this.#penalties[this.#movers[stay]];
    }
    return penalty;
  }

  /** For those that swap with or cross the move that ends at `tick`. It can list them too. */
  penaltyOfStep(mover: number, from: number, to: number, tick: number, list?: Collision[]): number {
    let penalty = 0;
    for (let end = from; end >= 0; end = nextCrossingEnd(this.#graph, from, to, end)) {
      if ((this.#busyTicks[end] & (1 << tick)) === 0) continue;
      for (let stay = this.#firstStayOn[end]; stay !== 0; stay = this.#next[stay]) {
        if (this.#begins[stay] !== tick || this.#cameFrom[stay] !== from + to - end) continue;
        const other = this.#movers[stay];
        if (other === mover) continue;
        penalty += this.#penalties[other];
        list?.push({ other, cell: to, tick, until: tick, isStep: true });
      }
    }
    return penalty;
  }

  /** Those of a path with the others' paths. */
  collisionsOf(mover: number, { cells, ticks, links }: TimedPath): Collision[] {
    const collisions: Collision[] = [];
    let looked = cells.length;
    for (let i = 0; i < cells.length; i++) {
      const begin = ticks[i];
      const end = i + 1 < cells.length ? ticks[i + 1] : Infinity;
      if (i > 0 && !links?.has(i))
        this.penaltyOfStep(mover, cells[i - 1], cells[i], begin, collisions);
      for (let stay = this.#firstStayOn[cells[i]]; stay !== 0; stay = this.#next[stay]) {
        looked++;
        const other = this.#movers[stay];
        if (other === mover || !this.#collides(stay, begin, end)) continue;
        const tick = Math.max(begin, this.#begins[stay]);
        const until = Math.min(end, this.#ends[stay]);
        collisions.push({ other, cell: cells[i], tick, until, isStep: false });
      }
    }
    this.#work.spend(1 + (looked >> 3));
    return collisions;
  }

  #collides(stay: number, from: number, until: number): boolean {
    return staysCollide(from, until, this.#begins[stay], this.#ends[stay], this.#gap);
  }

  #bitsOf(stay: number): number {
    return bitsOf(this.#begins[stay] - this.#gap, this.#ends[stay] + this.#gap);
  }

  #remove(mover: number, cell: number): void {
    const next = this.#next;
    let busyTicks = 0;
    for (let stay = this.#firstStayOn[cell], before = 0; stay !== 0;) {
      const after = next[stay];
      if (this.#movers[stay] === mover) {
        if (before === 0) this.#firstStayOn[cell] = after;
        else next[before] = after;
        next[stay] = this.#firstUnused;
        this.#firstUnused = stay;
      } else {
        busyTicks |= this.#bitsOf(stay);
        before = stay;
      }
      stay = after;
    }
    this.#busyTicks[cell] = busyTicks;
  }

  #newStay(): number {
    const stay = this.#firstUnused;
    if (stay !== 0) {
      this.#firstUnused = this.#next[stay];
      return stay;
    }
    if (this.#used === this.#next.length) {
      const room = 2 * this.#used;
      this.#next = grown(this.#next, room);
      this.#movers = grown(this.#movers, room);
      this.#cameFrom = grown(this.#cameFrom, room);
      this.#begins = grown(this.#begins, room);
      this.#ends = grown(this.#ends, room);
    }
    return this.#used++;
  }
}
