/** A fleet that never finishes. Every call is checked in full before it changes anything. */
import { distancesTo, UNREACHED } from '../../space/distances.js';
import { type Graph, graphOf } from '../../space/graph.js';
import { regionsOf } from '../../space/regions.js';
import { invalid, tooLarge } from '../../model/errors.js';
import { cellAt, type GridData } from '../../model/grid/data.js';
import { writeGridSpec } from '../../model/grid/spec.js';
import type { Cell, GridSpec } from '../../model/grid/types.js';
import { type Grid, wrapGrid } from '../../model/grid/grid.js';
import { FORMAT_VERSION, LIMITS } from '../../model/limits.js';
import { readFields, readList, readWhole } from '../../model/read/values.js';
import { describeCell, grouped } from '../../model/text.js';
import { Random } from '../../search/random.js';
import { NONE } from '../stepwise/guide.js';
import { Dispatcher } from './dispatcher.js';
import type { RunningMover } from './mover.js';
import {
  type CheckedSpec,
  type FleetSpec,
  MOVER_KEYS,
  readGoal,
  readMover,
  readRunningGrid,
  readSpec,
  type RunningOptions,
  type SavedFleet,
} from './spec.js';

export interface Fleet {
  /** The ticks run so far. */
  readonly tick: number;
  readonly grid: Grid;
  /** The movers that are there now, in order of adding. */
  readonly ids: number[];
  /** Runs one tick. `arrived` end it on their goals, which are then cleared. */
  step(options?: { held?: readonly number[] }): { arrived: number[] };
  position(id: number): Cell;
  goal(id: number): Cell | undefined;
  /** False if walls or barriers leave no way to the mover's goal. */
  canReach(id: number): boolean;
  /** The ticks since the mover last came nearer to its goal than it had been; 0 without a goal. */
  stuckFor(id: number): number;
  setGoal(id: number, goal: Cell | undefined): void;
  /** Returns the new mover's id. */
  add(mover: { start: Cell; goal?: Cell }): number;
  remove(id: number): void;
  setGrid(grid: GridSpec | Grid): void;
  toJSON(): SavedFleet;
}

/** Starts a fleet that is run tick by tick, or goes on from a saved one. */
export function createFleet(spec: FleetSpec | SavedFleet, options?: RunningOptions): Fleet {
  return new RunningFleet(readSpec(spec, options));
}

class RunningFleet implements Fleet {
  readonly #settings: Pick<CheckedSpec, 'diagonals' | 'seed' | 'effort'>;
  readonly #random: Random;
  /** By id, which is also their order. */
  readonly #movers = new Map<number, RunningMover>();
  /** By cell. Only adding a mover needs it, so it is made then, and dropped by a tick. */
  #standing: Map<number, RunningMover> | undefined;
  #grid: GridData;
  #dispatcher: Dispatcher;
  #tick: number;
  #nextId: number;

  constructor({ grid, movers, tick, nextId, diagonals, seed, effort }: CheckedSpec) {
    this.#settings = { seed, effort, diagonals };
    this.#random = new Random(seed + tick);
    this.#grid = grid;
    this.#tick = tick;
    this.#nextId = nextId;
    for (const mover of movers) this.#movers.set(mover.id, mover);
    this.#dispatcher = this.#newDispatcher();
  }

  get tick(): number {
    return this.#tick;
  }

  get grid(): Grid {
    return wrapGrid(this.#grid);
  }

  get ids(): number[] {
    return [...this.#movers.keys()];
  }

  step(options: { held?: readonly number[] } = {}): { arrived: number[] } {
    const { held = [] } = readFields(options, 'options', ['held']);
    const ids = readList(held, 'options.held', 'a list of ids');
    const heldMovers = new Set(Array.from(ids, (id, i) => this.#find(id, `options.held[${i}]`)));
    this.#dispatcher.step(heldMovers, this.#tick++);
    this.#standing = undefined;
    const arrived: number[] = [];
    for (const mover of this.#movers.values()) {
      if (mover.cell !== mover.goal) continue;
      arrived.push(mover.id);
      this.#dispatcher.setGoal(mover, NONE, this.#tick);
    }
    return { arrived };
  }

  position(id: number): Cell {
    return this.#cellAt(this.#find(id).cell);
  }

  goal(id: number): Cell | undefined {
    const { goal } = this.#find(id);
    return goal === NONE ? undefined : this.#cellAt(goal);
  }

  canReach(id: number): boolean {
    const { cell, goal } = this.#find(id);
    if (goal === NONE) return true;
    const graph = this.#graph;
    const regions = regionsOf(graph);
    if (regions[cell] !== regions[goal]) return false;
    return graph.isPlain || distancesTo(graph, [goal])[cell] !== UNREACHED;
  }

  stuckFor(id: number): number {
    return this.#find(id).stuckFor;
  }

  setGoal(id: number, goal: Cell | undefined): void {
    const mover = this.#find(id);
    const cell = readGoal(goal, 'goal', this.#grid);
    // A caller may well repeat the goal every tick, which must not cost the mover its turn.
    if (cell !== mover.goal) this.#dispatcher.setGoal(mover, cell, this.#tick);
  }

  add(spec: { start: Cell; goal?: Cell }): number {
    const fields = readFields(spec, 'mover', MOVER_KEYS);
    const mover = readMover(fields, 'mover', this.#grid, this.#nextId, this.#tick);
    this.#standing ??= new Map(this.#dispatcher.movers.map((other) => [other.cell, other]));
    const other = this.#standing.get(mover.cell);
    if (other)
      throw invalid('mover.start', `mover ${other.id} is on ${this.#describe(other.cell)}`);
    if (this.#movers.size === LIMITS.movers)
      throw tooLarge('mover', `a fleet has at most ${grouped(LIMITS.movers)} movers`);
    this.#standing.set(mover.cell, mover);
    this.#movers.set(mover.id, mover);
    this.#dispatcher.add(mover);
    return this.#nextId++;
  }

  remove(id: number): void {
    const mover = this.#find(id);
    this.#standing?.delete(mover.cell);
    this.#movers.delete(id);
    this.#dispatcher.remove(mover);
  }

  setGrid(value: GridSpec | Grid): void {
    const grid = readRunningGrid(value);
    if (grid === this.#grid) return;
    const { width, height } = grid.size;
    const placeOn = (cell: number, what: string): number => {
      if (cell === NONE) return NONE;
      const { x, y } = this.#cellAt(cell);
      if (x < width && y < height) return y * width + x;
      throw invalid('grid', `${what}, at ${this.#describe(cell)}, would be off the grid`);
    };
    const places = [...this.#movers.values()].map((mover) => {
      const cell = placeOn(mover.cell, `mover ${mover.id}`);
      if (grid.terrain.walls[cell] === 1)
        throw invalid(
          'grid.walls',
          `mover ${mover.id} is on ${this.#describe(mover.cell)}, which would be a wall`,
        );
      return { mover, cell, goal: placeOn(mover.goal, `the goal of mover ${mover.id}`) };
    });

    const isSameSize = width === this.#grid.size.width && height === this.#grid.size.height;
    this.#grid = grid;
    if (isSameSize) return this.#dispatcher.setGraph(this.#graph);
    for (const { mover, cell, goal } of places) [mover.cell, mover.goal] = [cell, goal];
    this.#standing = undefined;
    this.#dispatcher = this.#newDispatcher();
  }

  toJSON(): SavedFleet {
    return {
      version: FORMAT_VERSION,
      tick: this.#tick,
      nextId: this.#nextId,
      ...this.#settings,
      grid: writeGridSpec(this.#grid),
      movers: Array.from(this.#movers.values(), ({ id, cell, goal, stuckFor }) => ({
        id,
        start: this.#cellAt(cell),
        ...(goal !== NONE && { goal: this.#cellAt(goal) }),
        ...(stuckFor > 0 && { stuckFor }),
      })),
    };
  }

  get #graph(): Graph {
    return graphOf(this.#grid, this.#settings.diagonals);
  }

  #newDispatcher(): Dispatcher {
    const dispatcher = new Dispatcher(this.#graph, this.#settings.effort, this.#random);
    for (const mover of this.#movers.values()) dispatcher.add(mover);
    return dispatcher;
  }

  #find(id: unknown, path = 'id'): RunningMover {
    const mover = this.#movers.get(id as number);
    if (mover) return mover;
    const wasThere = readWhole(id, path) < this.#nextId;
    throw invalid(path, wasThere ? `mover ${id} was removed` : `there is no mover ${id}`);
  }

  #cellAt(cell: number): Cell {
    return cellAt(cell, this.#grid.size.width);
  }

  #describe(cell: number): string {
    return describeCell(this.#cellAt(cell));
  }
}
