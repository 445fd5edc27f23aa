/** A fleet that never finishes. Every call is checked in full before it changes anything. */
import { invalid, tooLarge } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { type Facing, FACINGS } from '../../model/grid/facing.js';
import { type Grid, wrapGrid } from '../../model/grid/grid.js';
import type { Cell, GridSpec } from '../../model/grid/types.js';
import { LIMITS } from '../../model/limits.js';
import { readCell } from '../../model/read/cells.js';
import { readFields, readItems, readWhole } from '../../model/read/values.js';
import { describeCell, grouped } from '../../model/text.js';
import { Random } from '../../search/random.js';
import { stepsBetween } from '../../space/near.js';
import { TURN } from '../../space/space.js';
import { Dispatcher, type TickReport } from './dispatcher.js';
import type { Fleet } from './fleet-types.js';
import { Floor } from './floor.js';
import { type Activity, Job, type RunningMover } from './mover.js';
import { refitMoves, refuseMisfits, resized } from './regrid.js';
import { readState } from './read-state.js';
import { type FleetState, type SavedFleet, writeState } from './save.js';
import { dropUnpromised } from './schedule.js';
import {
  type Errand,
  type FleetSpec,
  MOVER_KEYS,
  type MoverSpec,
  readErrands,
  readGoal,
  readHome,
  readJobErrands,
  readMover,
  readRunningGrid,
  type RunningOptions,
  writeErrand,
} from './spec.js';

import type { Goals } from './work/target.js';

/** Starts a fleet that is run tick by tick, or goes on from a saved one. */
export function createFleet(spec: FleetSpec | SavedFleet, options?: RunningOptions): Fleet {
  return new RunningFleet(readState(spec, options));
}

class RunningFleet implements Fleet {
  #state: FleetState;
  #dispatcher: Dispatcher;
  /** The movers in order. Made when it is needed, as is the next. */
  #list: RunningMover[] | undefined;
  /** By cell, who stands there or else is bound for it. */
  #claims: Map<number, RunningMover> | undefined;
  /** A new fleet's first moves are promised only when they are asked for, after its set-up. */
  #isPrimed: boolean;

  constructor(state: FleetState) {
    this.#state = state;
    this.#dispatcher = dispatcherFor(state);
    this.#isPrimed = state.tick > 0 || this.#movers.some(({ moves }) => moves.length > 0);
  }

  get tick(): number {
    return this.#state.tick;
  }

  get grid(): Grid {
    return wrapGrid(this.#state.floor.grid);
  }

  get ids(): number[] {
    return [...this.#state.movers.keys()];
  }

  get jobs(): number[] {
    return [...this.#state.pool.jobs.keys()];
  }

  step(options: { held?: Iterable<number> } = {}): TickReport {
    const { held = [] } = readFields(options, 'options', ['held']);
    const ids = readItems(held, 'options.held', 'a list of ids');
    const heldMovers = new Set(Array.from(ids, (id, i) => this.#find(id, `options.held[${i}]`)));
    if (this.tick >= LIMITS.tick)
      throw tooLarge('tick', 'the fleet has reached the last tick, 10^15');
    this.#prime();
    this.#claims = undefined;
    return this.#dispatcher.step(this.#movers, heldMovers, this.#state.tick++);
  }

  position(id: number): Cell {
    return this.#cellOf(this.#find(id).state);
  }

  facing(id: number): Facing {
    const { state, facing } = this.#find(id);
    const { space } = this.#state.floor;
    return FACINGS[space.shift > 0 ? space.facingOf(state) : facing];
  }

  ahead(id: number): Cell[] {
    const { moves } = this.#find(id);
    this.#prime();
    return moves
      .filter(({ isPromised, way }) => isPromised && way !== TURN)
      .map(({ state }) => this.#cellOf(state));
  }

  turningTo(id: number): Facing | undefined {
    const { moves, done } = this.#find(id);
    if (done === 0 || moves[0].way !== TURN) return undefined;
    return FACINGS[this.#state.floor.space.facingOf(moves[0].state)];
  }

  progress(id: number): number {
    const { moves, done } = this.#find(id);
    return done === 0 ? 0 : done / moves[0].ticks;
  }

  activity(id: number): Activity {
    return this.#find(id).activity;
  }

  name(id: number): string | undefined {
    return this.#find(id).name;
  }

  moverAt(cell: Cell): number | undefined {
    const { grid, space } = this.#state.floor;
    const index = readCell(cell, 'cell', grid.size);
    const mover = this.#claimed.get(index);
    return mover && space.cellOf(mover.state) === index ? mover.id : undefined;
  }

  goal(id: number): Cell | undefined {
    const { errands, state } = this.#find(id);
    const { graph, space } = this.#state.floor;
    const stepsTo = (goal: number): number => stepsBetween(graph, space.cellOf(state), goal);
    const goal = errands
      .at(0)
      ?.goals.reduce((best, each) => (stepsTo(each) < stepsTo(best) ? each : best));
    return goal === undefined ? undefined : cellAt(goal, graph.width);
  }

  errands(id: number): Errand[] {
    return this.#find(id).errands.map((errand) =>
      writeErrand(errand, this.#state.floor.graph.width),
    );
  }

  job(id: number): number | undefined {
    return this.#find(id).job?.id;
  }

  canReach(id: number): boolean {
    const mover = this.#find(id);
    return (
      mover.errands.length === 0 || this.#dispatcher.canReach(mover, mover.errands[0], this.tick)
    );
  }

  stuckFor(id: number): number {
    const { errands, stuckFor } = this.#find(id);
    return errands.length > 0 ? stuckFor : 0;
  }

  setGoal(id: number, goal: Cell | undefined): void {
    this.#setErrands(this.#find(id), readGoal(goal, 'goal', this.#state.floor));
  }

  setErrands(id: number, errands: Iterable<Errand>): void {
    this.#setErrands(this.#find(id), readErrands(errands, 'errands', this.#state.floor));
  }

  setHome(id: number, cell: Cell | undefined): void {
    const mover = this.#find(id);
    const home = readHome(cell, 'home', this.#state.floor);
    if (!home || !mover.home?.equals(home)) mover.home = home;
  }

  addJob(errands: Iterable<Errand>): number {
    const state = this.#state;
    state.pool.add(
      new Job(state.nextJob, readJobErrands(errands, 'errands', state.floor), state.tick),
    );
    return state.nextJob++;
  }

  cancelJob(job: number): void {
    const { pool, nextJob } = this.#state;
    const found = pool.jobs.get(job);
    if (found) return pool.remove(found);
    const wasThere = readWhole(job, 'job') < nextJob;
    throw invalid(
      'job',
      wasThere ? `job ${job} is finished or was cancelled` : `there is no job ${job}`,
    );
  }

  add(spec: MoverSpec): number {
    const state = this.#state;
    const { space } = state.floor;
    const mover = readMover(
      readFields(spec, 'mover', MOVER_KEYS),
      'mover',
      state.floor,
      state.nextId,
    );
    const cell = space.cellOf(mover.state);
    const other = this.#claimed.get(cell);
    const place = describeCell(this.#cellOf(mover.state));
    if (other && space.cellOf(other.state) === cell)
      throw invalid('mover.start', `mover ${other.id} is on ${place}`);
    if (other?.moves.some((move) => move.isPromised && space.cellOf(move.state) === cell))
      throw invalid('mover.start', `mover ${other.id} is bound to step to ${place}`);
    if (state.movers.size === LIMITS.movers)
      throw tooLarge('mover', `a fleet has at most ${grouped(LIMITS.movers)} movers`);
    if (other) for (const each of this.#movers) dropUnpromised(each);
    this.#claimed.set(cell, mover);
    state.movers.set(mover.id, mover);
    this.#list?.push(mover);
    this.#dispatcher.recount(mover);
    return state.nextId++;
  }

  remove(id: number): void {
    const mover = this.#find(id);
    this.#state.pool.takeFrom(mover);
    this.#state.movers.delete(id);
    this.#list = undefined;
    if (mover.moves.length > 0) this.#claims = undefined;
    else this.#claims?.delete(this.#state.floor.space.cellOf(mover.state));
    this.#dispatcher.recount(mover);
  }

  setGrid(value: GridSpec | Grid): void {
    const state = this.#state;
    const grid = readRunningGrid(value);
    const old = state.floor.grid;
    if (grid === old) return;
    const floor = new Floor(grid, state.floor.rules);
    refuseMisfits(state, floor);
    this.#claims = undefined;
    if (grid.size.width === old.size.width && grid.size.height === old.size.height) {
      state.floor = floor;
      refitMoves(floor, this.#movers);
      return this.#dispatcher.setFloor(floor, this.#movers);
    }
    this.#state = resized(state, floor);
    this.#dispatcher = dispatcherFor(this.#state);
    this.#list = undefined;
  }

  toJSON(): SavedFleet {
    return writeState(this.#state);
  }

  get #movers(): RunningMover[] {
    return (this.#list ??= [...this.#state.movers.values()]);
  }

  get #claimed(): Map<number, RunningMover> {
    if (this.#claims) return this.#claims;
    const { space } = this.#state.floor;
    const moves = this.#movers.flatMap((mover) => mover.moves);
    const claims = (this.#claims = new Map());
    for (const isPromised of [false, true])
      for (const move of moves)
        if (move.isPromised === isPromised) claims.set(space.cellOf(move.state), move.mover);
    for (const mover of this.#movers) claims.set(space.cellOf(mover.state), mover);
    return claims;
  }

  #prime(): void {
    if (this.#isPrimed) return;
    this.#isPrimed = true;
    this.#claims = undefined;
    this.#dispatcher.prime(this.#movers);
  }

  #setErrands(mover: RunningMover, errands: Goals[]): void {
    this.#state.pool.takeFrom(mover);
    // A caller may well repeat its orders every tick, which must not cost the mover its course.
    const old = mover.errands;
    mover.errands = errands.map((errand, i) => (old.at(i)?.equals(errand) ? old[i] : errand));
    const isShift =
      old.length > 0 && errands.length > 0 && errands[0].stepsFrom(old[0].goals[0]) <= 2;
    if (!isShift) mover.stuckFor = 0;
  }

  #find(id: unknown, path = 'id'): RunningMover {
    const mover = this.#state.movers.get(id as number);
    if (mover) return mover;
    const wasThere = readWhole(id, path) < this.#state.nextId;
    throw invalid(path, wasThere ? `mover ${id} was removed` : `there is no mover ${id}`);
  }

  #cellOf(state: number): Cell {
    const { space, graph } = this.#state.floor;
    return cellAt(space.cellOf(state), graph.width);
  }
}

function dispatcherFor({ floor, pool, settings, tick }: FleetState): Dispatcher {
  return new Dispatcher(floor, pool, settings, new Random(settings.seed + tick));
}
