/**
 * What one mover of a fleet can do in a tick, and how long it needs alone.
 *
 * A pose is a place on the mover's floor (a cell, with its facing if turns take time) and the ticks
 * that it has stood there, up to what its slowest way out needs. A step, link or turn of n ticks is
 * then a move of one tick that is open once the mover has stood for n - 1. Under plain rules a pose
 * is just a cell.
 */
import type { StoredLink } from '../../model/grid/data.js';
import type { CheckedFleet } from '../../model/kinds/fleet.js';
import { leastValues } from '../dijkstra.js';
import type { Floor, Visitor } from '../floor.js';

export interface Move {
  readonly pose: number;
  readonly cell: number;
  readonly isLink: boolean;
  /** From this pose to the goal, with nobody in the way and no time rules. */
  readonly ticksLeft: number;
}

/** Every step and link takes one tick, and turns none. */
export function isBrisk({ grid: { terrain }, turnTicks, paces }: CheckedFleet): boolean {
  const hasSlowWays = terrain.costs !== undefined || terrain.links?.some(({ cost }) => cost > 1);
  return !hasSlowWays && turnTicks === 0 && paces.every((pace) => pace === 1);
}

export class Poses {
  readonly start: Move;
  /** On its goal for good, where facing and standing no longer matter. */
  readonly rest: Move;
  readonly #floor: Floor;
  readonly #cells: number;
  readonly #pace: number;
  readonly #ticksFrom: Float64Array;
  readonly #moves = new Map<number, Move[]>();

  constructor(fleet: CheckedFleet, mover: number, floor: Floor, brisk: boolean) {
    this.#floor = floor;
    this.#cells = fleet.grid.terrain.walls.length;
    this.#pace = fleet.paces[mover];
    const goal = fleet.goals[mover];
    this.#ticksFrom = brisk ? this.#flood(goal) : this.#search(goal);
    const facing = fleet.turnTicks > 0 ? fleet.facings[mover] : 0;
    this.start = this.#moveTo(floor.copiesOf(fleet.starts[mover])[facing], 0);
    this.rest = this.#moveTo(goal, 0);
  }

  /** The first is to stand still. */
  movesFrom(pose: number): readonly Move[] {
    const known = this.#moves.get(pose);
    if (known) return known;
    const from = pose % this.#ticksFrom.length;
    const stood = (pose - from) / this.#ticksFrom.length + 1;
    const moves: Move[] = [];
    let slowest = 1;
    this.#floor.forEachStep(from, (to, _, __, link) => {
      const ticks = this.#ticksOf(to, link);
      slowest = Math.max(slowest, ticks);
      if (ticks <= stood) moves.push(this.#moveTo(to, 0, link !== undefined));
    });
    moves.unshift(this.#moveTo(from, Math.min(stood, slowest - 1)));
    this.#moves.set(pose, moves);
    return moves;
  }

  #ticksOf(to: number, link?: StoredLink): number {
    return link ? link.cost : this.#floor.costOf(to) * this.#pace;
  }

  #moveTo(place: number, stood: number, isLink = false): Move {
    let ticksLeft = this.#ticksFrom[place];
    if (stood > 0) {
      this.#floor.forEachStep(place, (to, _, __, link) => {
        const ticks = Math.max(1, this.#ticksOf(to, link) - stood);
        ticksLeft = Math.min(ticksLeft, ticks + this.#ticksFrom[to]);
      });
    }
    const pose = stood * this.#ticksFrom.length + place;
    return { pose, cell: place % this.#cells, isLink, ticksLeft };
  }

  #flood(goal: number): Float64Array {
    const ticks = new Float64Array(this.#cells).fill(Infinity);
    const seen = new Uint8Array(this.#cells);
    this.#floor.flood([goal], seen, (cell, steps) => (ticks[cell] = steps), 'backwards');
    return ticks;
  }

  #search(goal: number): Float64Array {
    const floor = this.#floor;
    const range = { first: 0, limit: Infinity };
    return leastValues(floor.walls.length, floor.copiesOf(goal), range, (offer, best) => {
      const onStep: Visitor = (to, from, _, link) =>
        offer(from, best[to] + this.#ticksOf(to, link));
      return (place) => floor.forEachStepInto(place, onStep);
    });
  }
}
