/**
 * A run as it happens, at a byte for each mover and tick: what took effect in that tick, if anything.
 * Tracks and the League's paths are both written from that. Ticks count from the start of the run.
 */
import type { Fleet } from '../fleet/index.js';
import { cellAt } from '../model/grid/data.js';
import { DX, DY } from '../model/grid/directions.js';
import { FACINGS } from '../model/grid/facing.js';
import { readGrid } from '../model/grid/grid.js';
import type { Cell, Diagonals } from '../model/grid/types.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import type { Track } from '../model/result-types.js';
import { graphOf } from '../space/graph.js';
import { LINK, Space, Steps, TURN } from '../space/space.js';
import type { Job } from './work/dealer.js';

/** Below these, a deed is the direction of a move. */
export const [TURNS_RIGHT, TURNS_LEFT, TAKES_LINK, STAYS, IS_HELD] = [8, 9, 10, 11, 12];

export interface GoalChange {
  tick: number;
  mover: number;
  goal?: Cell;
}

export interface Movement {
  readonly diagonals: Diagonals;
  readonly turnTicks: number;
  readonly paces: readonly number[];
}

export class Recording {
  readonly goals: GoalChange[] = [];
  /** By id. */
  readonly jobs: Job[] = [];
  /** `reached` counts the job's errands so far. */
  readonly arrivals: [tick: number, mover: number, job: number, reached: number][] = [];
  /** For each mover, the first tick in which it had each job; -1 is none. */
  readonly schedules: [tick: number, job: number][][];

  readonly #ids: readonly number[];
  readonly #width: number;
  readonly #starts: Int32Array;
  readonly #states: Int32Array;
  readonly #goals: (Cell | undefined)[] = [];
  /** A row for each tick. */
  readonly #deeds: Uint8Array[] = [];
  /** By tick × movers + mover: the few steps that take other than the mover's pace, and all links. */
  readonly #odd = new Map<number, { ticks: number; from: Cell; to: Cell }>();
  readonly #steps = new Steps();
  /** The tick at which each mover's last step or turn ended. */
  readonly #settledAt: Float64Array;

  constructor(
    fleet: Fleet,
    private readonly movement: Movement,
  ) {
    const space = this.#spaceOf(fleet);
    this.#ids = fleet.ids;
    this.#starts = Int32Array.from(this.#ids, (id) => stateOf(fleet, id, space));
    this.#states = this.#starts.slice();
    this.#settledAt = new Float64Array(this.#ids.length);
    this.schedules = this.#ids.map(() => []);
    this.#width = space.graph.width;
  }

  get ticks(): number {
    return this.#deeds.length;
  }

  /** Call it straight after the fleet's step, on the grid that the step was taken on. */
  addTick(fleet: Fleet, held: ReadonlySet<number>, jobOf: (id: number) => Job | undefined): void {
    const space = this.#spaceOf(fleet);
    const row = new Uint8Array(this.#ids.length);
    const tick = this.#deeds.push(row);
    this.#ids.forEach((id, mover) => {
      const state = stateOf(fleet, id, space);
      if (state === this.#states[mover]) row[mover] = held.has(id) ? IS_HELD : STAYS;
      else row[mover] = this.#deedOf(space, mover, state, tick);
      const job = jobOf(id)?.id ?? -1;
      if (job !== this.schedules[mover].at(-1)?.[1]) this.schedules[mover].push([tick, job]);
    });
  }

  /** A goal is listed again after an arrival, even if the next is the same cell. */
  addGoals(fleet: Fleet, arrived: ReadonlySet<number>): void {
    this.#ids.forEach((id, mover) => {
      const [old, goal] = [this.#goals[mover], fleet.goal(id)];
      const isSame = old?.x === goal?.x && old?.y === goal?.y;
      if (isSame && this.ticks > 0 && !arrived.has(id)) return;
      this.goals.push({ tick: this.ticks, mover, goal });
      this.#goals[mover] = goal;
    });
  }

  /** What took effect in each tick. */
  deedsOf(mover: number): Uint8Array {
    const deeds = new Uint8Array(this.ticks);
    for (let tick = 0; tick < deeds.length; tick++) deeds[tick] = this.#deeds[tick][mover];
    return deeds;
  }

  startOf(mover: number): Cell {
    return cellAt(this.#starts[mover] >> (this.movement.turnTicks > 0 ? 2 : 0), this.#width);
  }

  /** A step that is still under way at the end is written as a wait. */
  tracks(): Track[] {
    const { turnTicks, paces } = this.movement;
    return this.#ids.map((_, mover) => {
      let facing = this.#starts[mover] & 3;
      const builder = new TrackBuilder(this.startOf(mover), 0, turnTicks > 0 ? facing : undefined);
      let writtenTo = 0;
      this.deedsOf(mover).forEach((deed, before) => {
        if (deed >= STAYS) return;
        const isTurn = deed === TURNS_RIGHT || deed === TURNS_LEFT;
        const odd = this.#odd.get((before + 1) * this.#ids.length + mover);
        // A step that was under way in a save took its first ticks before the run began.
        const ticks = Math.min(
          odd?.ticks ?? (isTurn ? turnTicks : paces[mover]),
          before + 1 - writtenTo,
        );
        builder.wait(before + 1 - ticks - writtenTo);
        writtenTo = before + 1;
        if (isTurn) builder.turn((facing = (facing + (deed === TURNS_RIGHT ? 1 : 3)) & 3), ticks);
        else if (deed === TAKES_LINK) builder.link(odd!.from, odd!.to, ticks);
        else builder.move(DX[deed], DY[deed], 1, ticks);
      });
      builder.wait(this.ticks - writtenTo);
      return builder.track;
    });
  }

  #deedOf(space: Space, mover: number, state: number, tick: number): number {
    const [old, pace, steps] = [this.#states[mover], this.movement.paces[mover], this.#steps];
    const stayed = tick - this.#settledAt[mover];
    this.#states[mover] = state;
    this.#settledAt[mover] = tick;
    space.stepsFrom(old, pace, steps);
    // Where a move and a link join the same cells, it took the first that it had the time for.
    let taken = -1;
    for (let step = steps.count - 1; step >= 0; step--)
      if (steps.states[step] === state && (taken < 0 || steps.ticks[step] <= stayed)) taken = step;
    const [way, ticks] = [steps.ways[taken], steps.ticks[taken]];
    if (way === TURN) return ((state - old) & 3) === 1 ? TURNS_RIGHT : TURNS_LEFT;
    if (way === LINK || ticks !== pace) {
      const [from, to] = [old, state].map((end) => cellAt(space.cellOf(end), this.#width));
      this.#odd.set(tick * this.#ids.length + mover, { ticks, from, to });
    }
    return way === LINK ? TAKES_LINK : way;
  }

  #spaceOf(fleet: Fleet): Space {
    const { diagonals, turnTicks } = this.movement;
    return new Space(graphOf(readGrid(fleet.grid), diagonals), turnTicks);
  }
}

function stateOf(fleet: Fleet, id: number, space: Space): number {
  const { x, y } = fleet.position(id);
  return space.stateOf(y * space.graph.width + x, space.shift && FACINGS.indexOf(fleet.facing(id)));
}
