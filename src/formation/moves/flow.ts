/**
 * The fewest moves, as a min-cost flow on the grid itself.
 *
 * Two facts hold throughout: potentials of neighbours differ by at most 1, and flow runs only up a
 * difference of exactly 1. Once no cell has a surplus or a lack, they prove the flow optimal.
 *
 * A round searches from all lacks at once, shifts the potentials so that every surplus has a way to
 * a lack at no loss, and sweeps all surpluses along those ways in one pass. The next round does the
 * same from the surpluses and sweeps the lacks. Whatever arrives at one cell travels on as one
 * amount, so a block of a thousand targets is filled in a few rounds, not one layer at a time.
 * Each cell that holds something passes at least one unit on, so every round settles at least one.
 *
 * Spare sinks are handled by a hub, a node next to all sinks through which a taken sink is traded
 * for a spare one. Taken sinks stay at or below the hub's potential and spare ones at or above it.
 */
import { EAST, firstDirection, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { Levels, UNSEEN } from './levels.js';
import type { Network } from './network.js';
import { hold } from '../progress.js';
import type { Task } from '../task.js';

const NODES_PER_CLOCK = 2 ** 14;

export interface Flow {
  /** For each cell. They rise by 1 with every step that flow takes. */
  readonly potentials: Int32Array;
  /** For each edge, the units that cross it. */
  readonly amounts: Int32Array;
}

export function movesOf({ amounts }: Flow): number {
  let moves = 0;
  for (let edge = 0; edge < amounts.length; edge++) moves += amounts[edge];
  return moves;
}

export class FlowSolver implements Flow {
  readonly potentials: Int32Array;
  readonly amounts: Int32Array;
  readonly #network: Network;
  readonly #budget: Budget;
  readonly #sinks: Int32Array;
  readonly #hub: number;
  readonly #hasSpares: boolean;
  /** What a node holds beyond its due; below 0, its lack. */
  readonly #surplus: Int32Array;
  // The sinks on each cell, of which a coarse grid may have several.
  #taken: Int32Array;
  #spare: Int32Array;
  #unbalanced: number[];
  /** 1 when a round sweeps surpluses, -1 when it sweeps lacks. */
  #sign = -1;
  readonly #levels: Levels;
  /** The nodes to be swept that this round's search has yet to settle. */
  #unfound = 0;

  /** `potentials` may be any that differ by at most 1, with one more entry for the hub. */
  constructor({ network, sources, sinks }: Task, potentials: Int32Array, budget: Budget) {
    const nodes = network.cells + 1;
    this.potentials = potentials;
    this.amounts = new Int32Array(2 * network.cells);
    this.#network = network;
    this.#budget = budget;
    this.#sinks = sinks;
    this.#hub = network.cells;
    this.#hasSpares = sinks.length > sources.length;
    this.#surplus = new Int32Array(nodes);
    this.#taken = new Int32Array(nodes);
    this.#spare = new Int32Array(nodes);
    this.#levels = new Levels(nodes);
    for (const source of sources) this.#surplus[source]++;
    const ends = new Set([...sources, ...this.#takeLowestSinks(sources.length)]);
    this.#unbalanced = [...ends].filter((cell) => this.#surplus[cell] !== 0);
  }

  /** The units that have yet to reach a sink. */
  get unitsLeft(): number {
    return this.#unbalanced.reduce((sum, node) => sum + Math.max(0, this.#surplus[node]), 0);
  }

  /** Returns the number of nodes that it searched. */
  round(): number {
    this.#sign = -this.#sign;
    const settled = this.#search();
    this.#shiftPotentials(settled);
    this.#sweep(settled);
    return settled;
  }

  #takeLowestSinks(count: number): number[] {
    const { potentials } = this;
    const heights = this.#sinks.map((sink) => potentials[sink]).sort();
    const highest = (potentials[this.#hub] = count > 0 ? heights[count - 1] : 0);
    let tiesToTake = count - heights.indexOf(highest);
    const taken: number[] = [];
    for (const sink of this.#sinks) {
      if (potentials[sink] < highest || (potentials[sink] === highest && tiesToTake-- > 0)) {
        this.#taken[sink]++;
        this.#surplus[sink]--;
        taken.push(sink);
      } else this.#spare[sink]++;
    }
    return taken;
  }

  /** The sinks from which this round may sweep into the hub, and those that it may sweep out to. */
  #hubSinks(): [Int32Array, Int32Array] {
    return this.#sign > 0 ? [this.#spare, this.#taken] : [this.#taken, this.#spare];
  }

  /** Dijkstra's search by loss, until all that is to be swept is found. Returns the nodes settled. */
  #search(): number {
    const [levels, surplus] = [this.#levels, this.#surplus];
    const [, outOfHub] = this.#hubSinks();
    this.#unfound = 0;
    for (const node of this.#unbalanced) {
      if (this.#sign * surplus[node] < 0) levels.offer(node, 0);
      else this.#unfound++;
    }
    let settled = this.#searchLevel(0, outOfHub);
    while (this.#unfound > 0) {
      levels.advance();
      settled = this.#searchLevel(settled, outOfHub);
    }
    levels.finish(settled);
    return settled;
  }

  #searchLevel(settled: number, outOfHub: Int32Array): number {
    const { potentials, amounts } = this;
    const { exits, width } = this.#network;
    const sign = this.#sign;
    const surplus = this.#surplus;
    const levels = this.#levels;
    const hub = this.#hub;
    const { order, distance, level } = levels;
    while (settled < levels.reached) {
      const node = order[settled++];
      if (sign * surplus[node] > 0 && --this.#unfound === 0) break;
      if (settled % NODES_PER_CLOCK === 0) hold(this.#budget);
      const open = exits[node];
      const base = level + 1 - sign * potentials[node];
      // Written out for each direction, because most of the planner's time is spent here.
      let next = node + 1;
      if (open & (1 << EAST) && distance[next] > level)
        levels.offer(next, amounts[2 * node] > 0 ? level : base + sign * potentials[next]);
      next = node + width;
      if (open & (1 << SOUTH) && distance[next] > level)
        levels.offer(next, amounts[2 * node + 1] > 0 ? level : base + sign * potentials[next]);
      next = node - 1;
      if (open & (1 << WEST) && distance[next] > level)
        levels.offer(next, amounts[2 * next] > 0 ? level : base + sign * potentials[next]);
      next = node - width;
      if (open & (1 << NORTH) && distance[next] > level)
        levels.offer(next, amounts[2 * next + 1] > 0 ? level : base + sign * potentials[next]);
      if (!this.#hasSpares) continue;
      if (outOfHub[node] > 0)
        levels.offer(hub, level + Math.abs(potentials[node] - potentials[hub]));
      if (node === hub) this.#searchFromHub();
    }
    return settled;
  }

  #searchFromHub(): void {
    const { potentials } = this;
    const levels = this.#levels;
    const [intoHub] = this.#hubSinks();
    for (const sink of this.#sinks) {
      if (intoHub[sink] > 0)
        levels.offer(sink, levels.level + Math.abs(potentials[sink] - potentials[this.#hub]));
    }
  }

  #shiftPotentials(settled: number): void {
    const { potentials } = this;
    const { order, distance } = this.#levels;
    const sign = this.#sign;
    const farthest = distance[order[settled - 1]];
    for (let i = 0; i < settled; i++)
      potentials[order[i]] += sign * (farthest - distance[order[i]]);
  }

  /** Farthest first, each node passes what it holds to nodes that have not had their turn. */
  #sweep(settled: number): void {
    const { order, distance } = this.#levels;
    const surplus = this.#surplus;
    this.#unbalanced = [];
    for (let i = settled - 1; i >= 0; i--) {
      const node = order[i];
      distance[node] = UNSEEN;
      if (surplus[node] === 0) continue;
      if (this.#sign * surplus[node] > 0) {
        if (node === this.#hub) this.#passFromHub();
        else this.#passOn(node);
      }
      if (surplus[node] !== 0) this.#unbalanced.push(node);
    }
  }

  /** Undoes flow where it can, which is limited, then sends the rest up an edge, which is not. */
  #passOn(cell: number): void {
    const { potentials, amounts } = this;
    const { exits, offsets, edgeOffsets } = this.#network;
    let uphill = -1;
    for (let open = exits[cell]; open !== 0; open &= open - 1) {
      const direction = firstDirection(open);
      const next = cell + offsets[direction];
      if (this.#levels.distance[next] === UNSEEN) continue;
      const edge = 2 * cell + edgeOffsets[direction];
      if (this.#sign * (potentials[next] - potentials[cell]) !== 1)
        amounts[edge] -= this.#send(cell, next, amounts[edge]);
      else if (uphill < 0) uphill = direction;
    }
    if (this.#hasSpares) this.#trade(cell, this.#hub, cell);
    if (uphill >= 0)
      amounts[2 * cell + edgeOffsets[uphill]] += this.#send(cell, cell + offsets[uphill], UNSEEN);
  }

  #passFromHub(): void {
    for (const sink of this.#sinks) this.#trade(this.#hub, sink, sink);
  }

  /** Sends what it can between the hub and a sink, which changes from spare to taken or back. */
  #trade(from: number, to: number, sink: number): void {
    if (this.#levels.distance[to] === UNSEEN || this.potentials[from] !== this.potentials[to])
      return;
    const takes = (to === this.#hub) === this.#sign > 0;
    const change = takes
      ? this.#send(from, to, this.#spare[sink])
      : -this.#send(from, to, this.#taken[sink]) | 0;
    this.#taken[sink] += change;
    this.#spare[sink] -= change;
  }

  #send(from: number, to: number, most: number): number {
    const amount = Math.min(most, this.#sign * this.#surplus[from]) | 0;
    this.#surplus[from] -= this.#sign * amount;
    this.#surplus[to] += this.#sign * amount;
    return amount;
  }
}
