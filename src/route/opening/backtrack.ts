/**
 * A shortcut that works back from a single goal, and often settles a query in a few thousand cells.
 *
 * To arrive by tick T, a cell d steps before the goal must be open at T - d. So for a given T the
 * question is a shortest path from the goal, with no waiting in it, which A* finds. T begins as a
 * lower bound and rises only to the least value that could change a failed search, so the first T
 * that succeeds is optimal. Each rise may start the search again, which is why it has a budget.
 *
 * A step toward the start keeps A*'s level (steps taken plus steps left), and a step away adds 2.
 * Finishing each level before any step away makes a cell's first offer its best.
 */
import { EAST, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { type GateMap, FAR, offsetOf, type Trip } from './gates.js';

export interface Way {
  /** Infinity if walls leave no way. */
  readonly arrival: number;
  /** The steps from the start to the goal. */
  readonly steps: number[];
}

export class Backtrack {
  readonly #map: GateMap;
  readonly #trip: Trip;
  /** Each spot visited, times 8, plus the direction from it toward the goal. Its gate is negated. */
  readonly #visited: Int32Array;
  readonly #stack: number[] = [];
  readonly #startX: number;
  readonly #startRow: number;
  #count = 0;
  #arrival = 0;
  /** The least arrival at which a cell that was turned down would have been open. */
  #nextChance = Infinity;

  /** `room` must hold a number for each cell. */
  constructor(map: GateMap, trip: Trip, room: Int32Array) {
    this.#map = map;
    this.#trip = trip;
    this.#visited = room;
    this.#startRow = (trip.start / map.stride) | 0;
    this.#startX = trip.start - this.#startRow * map.stride;
  }

  /** The best way, or nothing if none was found in time. Leaves the gates as they were. */
  run(goal: number, budget?: Budget): Way | undefined {
    const { gates, cellCount, latest } = this.#map;
    const { startTime } = this.#trip;
    const span = this.#stepsLeft(goal);
    // Where all is open from the start, nothing is searched twice and the sweep has no edge.
    const share = latest <= startTime ? Infinity : Math.min(cellCount / 4, 48 * span);
    let allowance = Math.min(share, budget?.maxStates ?? Infinity);
    for (this.#arrival = startTime + span; allowance > 0;) {
      const steps = this.#search(goal, allowance, budget) ? this.#stepsFound() : undefined;
      for (let i = 0; i < this.#count; i++) gates[this.#visited[i] >> 3] *= -1;
      if (steps) return { arrival: this.#arrival, steps };
      if (budget?.ended) return undefined;
      allowance -= this.#count + 1;
      const chance = this.#nextChance;
      if (chance === Infinity && allowance > 0) return { arrival: chance, steps: [] };
      this.#arrival = chance + (this.#trip.wait ? 0 : (chance - this.#arrival) & 1);
    }
    return undefined;
  }

  #search(goal: number, allowance: number, budget?: Budget): boolean {
    const { stride } = this.#map;
    this.#count = this.#stack.length = 0;
    this.#nextChance = Infinity;
    this.#visit(goal, EAST, 0);
    for (let level = this.#stepsLeft(goal), done = 0; this.#stack.length > 0; level += 2) {
      if (this.#headForStart(level, allowance)) return true;
      const soonest = this.#trip.startTime + level + 2;
      if (this.#count > allowance || this.#nextChance <= soonest) return false;
      if (budget && !budget.inTime()) return false;
      this.#arrival = Math.max(this.#arrival, soonest);
      for (const end = this.#count; done < end; done++) {
        const spot = this.#visited[done] >> 3;
        const distance = level - this.#stepsLeft(spot) + 1;
        this.#visit(spot - 1, EAST, distance);
        this.#visit(spot + 1, WEST, distance);
        this.#visit(spot - stride, SOUTH, distance);
        this.#visit(spot + stride, NORTH, distance);
      }
    }
    return false;
  }

  /** Follows steps toward the start, depth first. True if it gets there. */
  #headForStart(level: number, allowance: number): boolean {
    const { stride } = this.#map;
    const stack = this.#stack;
    while (stack.length > 0 && this.#count <= allowance) {
      const entry = stack.pop() as number;
      const spot = entry >> 3;
      const row = (spot / stride) | 0;
      const dx = spot - row * stride - this.#startX;
      const dy = row - this.#startRow;
      const [across, along] = [Math.abs(dx), Math.abs(dy)];
      if (across + along === 0) return true;
      const distance = level - across - along + 1;
      // Straight lines read best, but among shut cells the diagonal has the most ways round them.
      const isAcrossFirst = this.#nextChance < Infinity ? across > along : (entry & 2) === 0;
      if (dy !== 0 && isAcrossFirst) this.#visitAlong(spot, dy, distance);
      if (dx !== 0) this.#visit(dx > 0 ? spot - 1 : spot + 1, dx > 0 ? EAST : WEST, distance);
      if (dy !== 0 && !isAcrossFirst) this.#visitAlong(spot, dy, distance);
    }
    return false;
  }

  #visitAlong(spot: number, dy: number, distance: number): void {
    const { stride } = this.#map;
    this.#visit(dy > 0 ? spot - stride : spot + stride, dy > 0 ? SOUTH : NORTH, distance);
  }

  #visit(spot: number, step: number, distance: number): void {
    const { gates, stride, openingAt } = this.#map;
    const gate = gates[spot];
    if (gate <= 0) return;
    const opening = gate < FAR ? gate - 1 : openingAt(spot % stride, ((spot / stride) | 0) - 1);
    if (opening + distance > this.#arrival) {
      this.#nextChance = Math.min(this.#nextChance, opening + distance);
      return;
    }
    gates[spot] = -gate;
    this.#stack.push((this.#visited[this.#count++] = (spot << 3) | step));
  }

  #stepsLeft(spot: number): number {
    const row = (spot / this.#map.stride) | 0;
    return Math.abs(spot - row * this.#map.stride - this.#startX) + Math.abs(row - this.#startRow);
  }

  /** A cell is visited after the one that it leads to, so one pass backward finds the whole way. */
  #stepsFound(): number[] {
    const steps: number[] = [];
    for (let i = this.#count - 1, spot = this.#trip.start; i > 0; i--) {
      if (this.#visited[i] >> 3 !== spot) continue;
      const step = this.#visited[i] & 7;
      steps.push(step);
      spot += offsetOf(this.#map, step);
    }
    return steps;
  }
}
