/** One tick as it is being settled: where each mover stands, and which spots are spoken for. */
import { LINK } from '../../../space/space.js';
import { type Floor, NONE, STAY } from '../floor.js';

/** A round is held in a byte, so that a vast floor's claims stay in the cache. */
const MOST_ROUNDS = 255;

export class Claims {
  /** By mover. */
  readonly from: Int32Array;
  /** Where each mover goes; `NONE` until that is decided. */
  readonly to: Int32Array;
  /** By spot: who stands there. */
  readonly standing: Int32Array;
  /** By spot: `round` if somebody will stand there after this tick. */
  readonly taken: Uint8Array;
  round = 0;

  readonly #moved: Int32Array;

  constructor(
    private readonly floor: Floor,
    movers: number,
    /** Whether a ring of movers may turn as one. */
    readonly allowsRings: boolean,
  ) {
    this.from = new Int32Array(movers);
    this.to = new Int32Array(movers);
    this.standing = new Int32Array(floor.size).fill(NONE);
    this.taken = new Uint8Array(floor.size);
    this.#moved = new Int32Array(movers);
  }

  /** Opens a tick, for movers that stand on `spots`. */
  begin(spots: Int32Array): void {
    const { from, standing } = this;
    const moved = this.#moved;
    let count = 0;
    // Who has moved cannot be foreseen, so they are listed with no branch.
    for (let mover = 0; mover < from.length; mover++) {
      moved[count] = mover;
      count += +(from[mover] !== spots[mover]);
    }
    for (let i = 0; i < count; i++) standing[from[moved[i]]] = NONE;
    for (let i = 0; i < count; i++) standing[spots[moved[i]]] = moved[i];
    from.set(spots);
    this.to.fill(NONE);
    if (this.round === MOST_ROUNDS) this.taken.fill((this.round = 0));
    this.round++;
  }

  /** Those that are still undecided stay. */
  end(): void {
    const { from, to } = this;
    for (let mover = 0; mover < to.length; mover++)
      to[mover] += (from[mover] - NONE) & (to[mover] >> 31);
  }

  isTaken(spot: number): boolean {
    return this.taken[spot] === this.round;
  }

  claim(mover: number, spot: number): void {
    this.to[mover] = spot;
    this.taken[spot] = this.round;
  }

  endOf(spot: number, move: number): number {
    return move === STAY ? spot : this.floor.exits.ends[move];
  }

  /** Whether a move from a spot collides with one that is decided. */
  collides(spot: number, move: number): boolean {
    if (move === STAY) return this.isTaken(spot);
    const { graph, cells, spots, exits } = this.floor;
    const next = exits.ends[move];
    if (this.isTaken(next)) return true;
    if (!this.allowsRings && this.closesRing(spot, next)) return true;
    const way = exits.ways[move];
    if (way === LINK) return false;
    if (this.#steps(next, spot)) return true;
    if ((way & 1) === 0) return false;
    const left = spots[cells[spot] + graph.offsets[way - 1]];
    const right = spots[cells[spot] + graph.offsets[(way + 1) & 7]];
    return this.#steps(left, right) || this.#steps(right, left);
  }

  /** `next` must not be taken. */
  closesRing(spot: number, next: number): boolean {
    if (!this.isTaken(spot)) return false;
    // No two have claimed one spot and none has claimed `next`, so this walk cannot go round.
    while (next !== spot && next !== NONE) {
      const mover = this.standing[next];
      next = mover === NONE ? NONE : this.to[mover];
    }
    return next === spot;
  }

  #steps(from: number, to: number): boolean {
    const mover = this.standing[from];
    return mover !== NONE && this.to[mover] === to;
  }
}
