/**
 * Brings one stuck mover to its goal, whatever the others want. PIBT looks one tick ahead, and can
 * go round in circles where the way is one cell wide. An escort cannot: every other mover is just
 * a pebble to it, which it shoves along a chain into the nearest empty cell off its own way.
 *
 * If there is no such cell ahead, the mover is before a full dead end. It then backs into a refuge
 * from which enough empty cells lie in front, has the whole way cleared, and only then walks it.
 */
import { exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { firstDirection } from '../../model/grid/directions.js';
import { NONE, WAIT } from '../stepwise/guide.js';
import type { Pibt } from '../stepwise/pibt.js';

/** No search here looks at more cells than this. */
const REACH = 2000;
const MOST_REFUGES = 200;

interface Stage {
  /** The cells still to walk, the next one last. */
  readonly ahead: number[];
  /** Whether the way is emptied first, and then kept empty. */
  readonly isReserved: boolean;
}

export class Escort {
  /** The stage under way is the last. */
  #stages: Stage[];
  #cell: number;
  #ticksWaited = 0;
  /** Whether the last shove met a move that was fixed already, and so may do better next tick. */
  #isHemmedIn = false;
  readonly #exits: Uint8Array;
  readonly #offsets: Int32Array;

  /** `route` runs from the mover's cell to its goal. */
  constructor(
    graph: Graph,
    private readonly pibt: Pibt,
    route: Int32Array,
  ) {
    this.#exits = exitsOf(graph);
    this.#offsets = graph.offsets;
    this.#cell = route[0];
    this.#stages = [{ ahead: [...route.subarray(1)].reverse(), isReserved: false }];
  }

  /** Fixes this tick's moves of the mover and of those in its way. False once it cannot go on. */
  lead(mover: number): boolean {
    const { pibt } = this;
    while (this.#stages.at(-1)?.ahead.length === 0) this.#stages.pop();
    const stage = this.#stages.at(-1);
    if (!stage || pibt.standing[this.#cell] !== mover || pibt.to[mover] !== NONE) return false;
    const { ahead, isReserved } = stage;
    const next = ahead[ahead.length - 1];
    // The furthest is shoved first, and sweeps the others out before it.
    const taken = (isReserved ? ahead : [next]).find((cell) => pibt.standing[cell] !== NONE);
    if (taken !== undefined && !this.#shove(taken, new Set(ahead)) && !this.#isHemmedIn) {
      return !isReserved && this.#findRefuge(ahead) && this.lead(mover);
    }

    const mayStep = taken === undefined || (!isReserved && pibt.to[pibt.standing[next]] !== NONE);
    if (mayStep && pibt.fixTo(mover, next)) {
      this.#cell = ahead.pop() as number;
      this.#ticksWaited = 0;
    } else {
      pibt.fix(mover, WAIT);
      this.#ticksWaited++;
    }
    if (isReserved) this.#reserve(ahead);
    return this.#ticksWaited <= (isReserved ? 8 + ahead.length ** 2 : 2);
  }

  #reserve(cells: readonly number[]): void {
    const { pibt } = this;
    for (const cell of cells) {
      const other = pibt.standing[cell];
      if (other !== NONE && pibt.to[other] === NONE) pibt.fix(other, WAIT);
      pibt.bar(cell);
    }
  }

  /** Moves the mover on `from` a step towards an empty cell off `way`, and all that it touches. */
  #shove(from: number, way: ReadonlySet<number>): boolean {
    const { pibt } = this;
    this.#isHemmedIn = !this.#isOpen(from);
    if (this.#isHemmedIn) return false;
    const cameFrom = new Map<number, number>();
    const isHole = (cell: number): boolean => this.#isEmpty(cell) && !way.has(cell);
    const hole = this.#search(from, this.#cell, cameFrom, isHole);
    if (hole === NONE) return false;
    const chain = trace(cameFrom, hole);
    // From the head, so that a move that fails leaves only legal ones behind it.
    let head = chain.findIndex((cell) => this.#isEmpty(cell));
    while (head > 0 && pibt.fixTo(pibt.standing[chain[head - 1]], chain[head])) head--;
    return true;
  }

  /** Plans the way back to a refuge, and from there along `ahead`. */
  #findRefuge(ahead: readonly number[]): boolean {
    const here = this.#cell;
    const cameFrom = new Map<number, number>();
    let left = MOST_REFUGES;
    const isRefuge = (refuge: number): boolean => {
      const back = trace(cameFrom, refuge);
      const forth = [...ahead, ...back.slice(0, -1)];
      // Whoever stands on the refuge may be shoved to the front.
      const needed = forth.length + Number(!this.#isEmpty(refuge));
      if (refuge === here || ahead.includes(back[1])) return false;
      if (!this.#hasRoom(back[1], here, back.length - 1)) return false;
      if (!this.#hasRoom(forth[forth.length - 1], refuge, needed)) return false;
      this.#stages = [forth, back.slice(1).reverse()].map((cells) => ({
        ahead: cells,
        isReserved: true,
      }));
      return true;
    };
    this.#search(here, NONE, cameFrom, (cell) => isRefuge(cell) || --left === 0);
    return this.#stages[0].isReserved;
  }

  /** Whether `count` empty cells can be reached from `from` without passing `except`. */
  #hasRoom(from: number, except: number, count: number): boolean {
    let left = count;
    const isEnough = (cell: number): boolean =>
      (cell === this.#cell || this.#isEmpty(cell)) && --left === 0;
    return this.#search(from, except, new Map(), isEnough) !== NONE;
  }

  /** Breadth first, through movers that can still be moved. Returns the cell that ends it. */
  #search(
    from: number,
    except: number,
    cameFrom: Map<number, number>,
    isEnd: (cell: number) => boolean,
  ): number {
    cameFrom.set(from, NONE);
    for (const cell of cameFrom.keys()) {
      if (isEnd(cell)) return cell;
      if (cameFrom.size > REACH) continue;
      for (let left = this.#exits[cell]; left !== 0; left &= left - 1) {
        const next = cell + this.#offsets[firstDirection(left)];
        if (next === except || cameFrom.has(next)) continue;
        if (this.#isOpen(next)) cameFrom.set(next, cell);
        else this.#isHemmedIn = true;
      }
    }
    return NONE;
  }

  #isEmpty(cell: number): boolean {
    return this.pibt.standing[cell] === NONE;
  }

  /** Not if a held mover or another escort has settled what happens there. */
  #isOpen(cell: number): boolean {
    const { pibt } = this;
    return !pibt.isClaimed(cell) && (this.#isEmpty(cell) || pibt.to[pibt.standing[cell]] === NONE);
  }
}

function trace(cameFrom: ReadonlyMap<number, number>, end: number): number[] {
  const cells: number[] = [];
  for (let cell = end; cell !== NONE; cell = cameFrom.get(cell) as number) cells.push(cell);
  return cells.reverse();
}
