/** The ground of a running fleet, and the rules that all its movers share. */
import type { GridData } from '../../model/grid/data.js';
import { DX, DY } from '../../model/grid/directions.js';
import type { Diagonals } from '../../model/grid/types.js';
import { exitsOf } from '../../space/distances.js';
import { type Graph, graphOf } from '../../space/graph.js';
import { LINK, Space, Steps, TURN } from '../../space/space.js';
import { type Timetable, withTimetable } from '../../timed/timetable.js';
import { type Field, TICK } from './guide/field.js';

export const NOWHERE = -1;

export interface FleetRules {
  readonly diagonals: Diagonals;
  readonly turnTicks: number;
  readonly following: boolean;
}

export class Floor {
  readonly graph: Graph;
  readonly space: Space;
  /** The same steps without the turns, for searches over cells. */
  readonly cells: Space;
  /** The ticks for which a cell stays empty between two movers. */
  readonly gap: 0 | 1;
  /** By cell, the directions in which a step may leave it. */
  readonly exits: Uint8Array;
  readonly hasDoors: boolean;
  /** The cells, and after them the corners at which two diagonal steps could cross. */
  readonly placeCount: number;

  /** For any short use that calls nothing else meanwhile. */
  readonly steps = new Steps();
  #timetable: Timetable | undefined;

  constructor(
    readonly grid: GridData,
    readonly rules: FleetRules,
  ) {
    this.graph = graphOf(grid, rules.diagonals);
    this.space = new Space(this.graph, rules.turnTicks);
    this.cells = new Space(this.graph, 0);
    this.exits = exitsOf(this.graph);
    this.gap = rules.following ? 0 : 1;
    this.hasDoors = (grid.rules ?? grid.terrain.opensAt) !== undefined;
    this.placeCount = this.graph.walls.length * (rules.diagonals === 'never' ? 1 : 2);
  }

  /** The questions about doors may be asked only inside this call. */
  withDoors<Outcome>(use: () => Outcome): Outcome {
    if (!this.hasDoors) return use();
    return withTimetable(this.grid, (timetable) => {
      this.#timetable = timetable;
      return use();
    });
  }

  /** The first tick from `tick` on at which the cell is shut, or Infinity. */
  shutsAt(cell: number, tick: number): number {
    const timetable = this.#timetable;
    if (!timetable) return Infinity;
    return timetable.isFree(cell, tick) ? timetable.freeUntil : tick;
  }

  /** The first tick from `tick` on at which the cell is open, or Infinity. */
  opensAt(cell: number, tick: number): number {
    const timetable = this.#timetable;
    if (!timetable) return tick;
    // Closures that repeat may between them cover all time.
    for (let closures = 0; closures < 1000 && tick < Infinity; closures++) {
      const free = timetable.freeFrom(cell, tick);
      if (free === tick) return tick;
      tick = free;
    }
    return Infinity;
  }

  /** The ticks of a step between two cells, the way of which is known. */
  ticksOf(from: number, to: number, way: number, pace: number): number {
    if (way < TURN) return this.space.moveTicks(to, pace);
    if (way === TURN) return this.space.turnTicks;
    let least = Infinity;
    for (const link of this.graph.linksFrom(from))
      if (link.to === to) least = Math.min(least, link.cost);
    return least;
  }

  /** At most the ticks in which a mover can be off its cell. */
  ticksToLeave(state: number, pace: number): number {
    if (this.space.isUniform) return pace;
    const { steps } = this;
    this.space.stepsFrom(state, pace, steps);
    let least = Infinity;
    for (let i = 0; i < steps.count; i++)
      least = Math.min(least, steps.ticks[i] + Number(steps.ways[i] === TURN));
    return least;
  }

  /** Fills `steps`, and returns the one that a field makes best; -1 if none leads nearer. */
  stepDown(field: Field, state: number, pace: number): number {
    const { steps } = this;
    const here = field.at(state);
    this.space.stepsFrom(state, pace, steps);
    let [best, least] = [-1, Infinity];
    for (let i = 0; i < steps.count; i++) {
      const there = field.at(steps.states[i]);
      const through = TICK * steps.ticks[i] + there;
      if (there < here && through < least) [best, least] = [i, through];
    }
    return best;
  }

  /** The way of a step between two cells, if there is one: a move, unless a link is preferred. */
  wayBetween(from: number, to: number, prefersLink = false): number | undefined {
    const { steps } = this;
    this.cells.stepsFrom(from, 1, steps);
    const ways = steps.ways.subarray(0, steps.count).filter((_, i) => steps.states[i] === to);
    return ways.at(prefersLink ? -1 : 0);
  }

  /** The cells that one step leads to. */
  neighboursOf(cell: number): number[] {
    this.cells.stepsFrom(cell, 1, this.steps);
    return Array.from(this.steps.states.subarray(0, this.steps.count));
  }

  /** The corner that a diagonal step passes, as a place; `NOWHERE` for any other step. */
  cornerOf(from: number, way: number): number {
    if ((way & 1) === 0 || way >= LINK) return NOWHERE;
    const { walls, width } = this.graph;
    return walls.length + from + Math.min(DX[way], 0) + width * Math.min(DY[way], 0);
  }
}
