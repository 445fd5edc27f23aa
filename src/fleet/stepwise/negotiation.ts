/**
 * Negotiated congestion (after McMurchie and Ebeling, 1995). Every mover has a whole path, and the
 * paths may collide. In turn each one that collides takes its cheapest path, paying for every other
 * mover that it meets, and the price of meeting a mover rises for as long as the two collide.
 *
 * It sees the whole plan at once, so it finds who must go first into a one-way aisle, which no
 * method that goes tick by tick can. A search takes every spot at every tick: it is for small maps.
 */
import { opposite } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { LINK } from '../../space/space.js';
import { NEGOTIATION, WORK } from '../tuning.js';
import { type Floor, NONE } from './floor.js';
import type { PibtSetup } from './pibt/pusher.js';
import type { Trail } from './trail.js';

const UNREACHED = 2 ** 30 - 1;
/** In place of an entry of the floor. */
const STAY = -1;
/** The resource of a step that needs none beside its spot. It is never paid for. */
const FREE = 0;

export interface NegotiationSetup extends Pick<PibtSetup, 'random' | 'timetable' | 'allowsRings'> {
  readonly floor: Floor;
  readonly budget: Budget;
  /** As spots. */
  readonly starts: Int32Array;
  readonly goals: Int32Array;
  /** The tick by which all must be on their goals. */
  readonly ticks: number;
}

export class Negotiation {
  readonly #setup: NegotiationSetup;
  /** The resources of one tick: the spots, then the edges that two must not take at once. */
  readonly #width: number;
  /** By entry: its second resource, counted from the first of the tick in which it ends. */
  readonly #needs: Int32Array;
  /** By tick and resource, for one search: what it costs to meet those who hold it. */
  readonly #prices: Int32Array;
  /** By pair of movers, both ways round: what a collision of theirs costs. */
  readonly #grudges: Int32Array;
  /** By tick and spot, for one search: the least cost, and the entry by which it comes. */
  readonly #costs: Int32Array;
  readonly #cameBy: Int32Array;
  /** By tick: where each mover is. */
  readonly #configurations: Int32Array[];
  /** By mover: the resources that its path holds. */
  readonly #held: number[][];

  constructor(setup: NegotiationSetup) {
    const { floor, starts, ticks } = setup;
    const { needs, width } = resourcesOf(floor, setup.allowsRings);
    this.#setup = setup;
    this.#width = width;
    this.#needs = needs;
    this.#prices = new Int32Array((ticks + 1) * width);
    this.#grudges = new Int32Array(starts.length ** 2).fill(NEGOTIATION.firstPrice);
    this.#costs = new Int32Array((ticks + 1) * floor.size);
    this.#cameBy = new Int32Array((ticks + 1) * floor.size);
    this.#configurations = Array.from({ length: ticks + 1 }, () => starts.slice());
    this.#held = Array.from(starts, (start) => [start]);
  }

  /** Ends with a legal plan, or with none after so many rounds in which the collisions got no fewer. */
  *run(patience: number): Generator<void, Trail | undefined, void> {
    const { random, starts, ticks } = this.#setup;
    const { length } = starts;
    const grudges = this.#grudges;
    let movers = [...starts.keys()];
    for (let fewest = Infinity, idle = 0; idle < patience; idle++) {
      for (const mover of random.shuffle(movers)) {
        if (!this.#replan(mover)) return undefined;
        yield;
      }
      const pairs = this.#collidingPairs();
      if (pairs.size === 0) return { configurations: this.#configurations, lastTick: ticks };
      if (pairs.size < fewest) [fewest, idle] = [pairs.size, 0];
      for (const pair of pairs)
        grudges[pair] = Math.min(grudges[pair] + NEGOTIATION.rise, NEGOTIATION.mostPrice);
      const colliding = new Set(Array.from(pairs, (pair) => pair % length));
      // One that collides with nobody may still be what keeps two others from passing.
      movers = [...starts.keys()].filter(
        (mover) => colliding.has(mover) || random.below(NEGOTIATION.bystanders) === 0,
      );
    }
    return undefined;
  }

  /** Both ways round, as places in `#grudges`. */
  #collidingPairs(): Set<number> {
    const { length } = this.#held;
    const holders = this.#prices.fill(NONE);
    const pairs = new Set<number>();
    this.#held.forEach((resources, mover) => {
      for (const resource of resources) {
        const other = holders[resource];
        if (other !== NONE) pairs.add(mover * length + other).add(other * length + mover);
        holders[resource] = mover;
      }
    });
    return pairs;
  }

  /** Says whether the mover can get to its goal in time at all. */
  #replan(mover: number): boolean {
    const { floor, starts, goals, ticks, budget, timetable } = this.#setup;
    const prices = this.#prices.fill(0);
    this.#held.forEach((resources, other) => {
      const grudge = other === mover ? 0 : this.#grudges[mover * goals.length + other];
      for (const resource of resources) prices[resource] += grudge;
    });
    this.#search(mover);
    budget.take(
      Math.ceil(this.#costs.length * WORK.negotiatedState * (timetable ? WORK.timed : 1)),
    );
    if (this.#costs[ticks * floor.size + goals[mover]] >= UNREACHED) return false;
    const held: number[] = (this.#held[mover] = [starts[mover]]);
    for (let tick = ticks, spot = goals[mover]; tick > 0; tick--) {
      const entry = this.#cameBy[tick * floor.size + spot];
      this.#configurations[tick][mover] = spot;
      held.push(tick * this.#width + spot);
      if (entry === STAY) continue;
      if (this.#needs[entry] !== FREE) held.push(tick * this.#width + this.#needs[entry]);
      spot = floor.entries.ends[entry];
    }
    return true;
  }

  #search(mover: number): void {
    const { floor, starts, goals, ticks, timetable, random } = this.#setup;
    const { size, cells } = floor;
    const { first, ends, ways } = floor.entries;
    const prices = this.#prices;
    const needs = this.#needs;
    const costs = this.#costs;
    const cameBy = this.#cameBy;
    const goal = goals[mover];
    // A little chance in what a step costs makes it now wait early and now late.
    let chance = random.bits();
    costs.fill(UNREACHED, 0, size);
    costs[starts[mover]] = 0;
    for (let tick = 1; tick <= ticks; tick++) {
      const before = (tick - 1) * size;
      const resources = tick * this.#width;
      for (let spot = 1; spot < size; spot++) {
        let least = costs[before + spot] + (spot === goal ? 0 : 1);
        let by = STAY;
        for (let entry = first[spot], end = first[spot + 1]; entry < end; entry++) {
          const need = resources + needs[entry];
          chance = (Math.imul(chance, 0x2c1b3c6d) + 1) | 0;
          const cost = costs[before + ends[entry]] + 1 + (chance >>> 31) + prices[need];
          if (cost >= least) continue;
          if (
            ways[entry] !== LINK &&
            timetable?.isCrossed(cells[ends[entry]], opposite(ways[entry]), tick - 1)
          )
            continue;
          least = cost;
          by = entry;
        }
        least += prices[resources + spot];
        const isShut = least >= UNREACHED || timetable?.isFree(cells[spot], tick) === false;
        costs[before + size + spot] = isShut ? UNREACHED : least;
        cameBy[before + size + spot] = by;
      }
    }
  }
}

/**
 * A side step needs its edge, and a diagonal one its square. Where rings may not turn, a side step or a
 * link needs instead that the spot it enters was empty a tick before, which rules out swaps too.
 */
function resourcesOf(
  { size, cells, entries }: Floor,
  allowsRings: boolean,
): { needs: Int32Array; width: number } {
  const { first, ends, ways } = entries;
  const needs = new Int32Array(first[size]);
  const edges = new Map<number, number>();
  const isShared = (entry: number): boolean =>
    ways[entry] !== LINK && (allowsRings || (ways[entry] & 1) === 1);
  for (let spot = 1; spot < size; spot++) {
    for (let entry = first[spot]; entry < first[spot + 1]; entry++) {
      if (!isShared(entry)) continue;
      // The two diagonals of a square have the same middle, as have the two ways along an edge.
      const middle =
        4 * (cells[spot] + cells[ends[entry]]) + (ways[entry] & 1 ? 1 : ways[entry] & 2);
      if (!edges.has(middle)) edges.set(middle, size + edges.size);
      needs[entry] = edges.get(middle) as number;
    }
  }
  const width = size + edges.size;
  for (let spot = 1; spot < size && !allowsRings; spot++) {
    for (let entry = first[spot]; entry < first[spot + 1]; entry++)
      if (!isShared(entry)) needs[entry] = spot - width;
  }
  return { needs, width };
}
