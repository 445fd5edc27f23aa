/** A fleet's whole state, and how it is written as a save. */
import { cellAt } from '../../model/grid/data.js';
import { type Facing, FACINGS } from '../../model/grid/facing.js';
import { type PlainGrid, writeGridSpec } from '../../model/grid/spec.js';
import type { Cell, Diagonals } from '../../model/grid/types.js';
import { FORMAT_VERSION } from '../../model/limits.js';
import { LINK, TURN } from '../../space/space.js';
import type { Effort } from './effort.js';
import type { Floor } from './floor.js';
import type { Move, RunningMover } from './mover.js';
import { type Errand, type MoverSpec, type Settings, writeErrand } from './spec.js';
import type { JobPool } from './work/jobs.js';
import type { Goals } from './work/target.js';

/** A promised step to a cell, or turn to a facing, that takes effect in the tick `end`. */
type SavedMove = ({ to: Cell; link?: boolean } | { facing: Facing }) & { end: number };

interface SavedMover extends MoverSpec {
  id: number;
  stuckFor?: number;
  /** In place of `goal`, if that cannot say them. */
  errands?: Errand[];
  dwellsUntil?: number;
  moves?: SavedMove[];
  /** The ticks spent on the first of them. */
  done?: number;
}

/** A running fleet as plain JSON. `createFleet` goes on from it. */
export interface SavedFleet {
  version: number;
  tick: number;
  /** The id that the next mover added will get. */
  nextId: number;
  seed: number;
  effort: Effort;
  commit?: number;
  diagonals: Diagonals;
  turnTicks?: number;
  following?: boolean;
  grid: PlainGrid;
  /** `start` is where the mover is now. */
  movers: SavedMover[];
  nextJob?: number;
  /** `reached` counts the errands that its mover has behind it. */
  jobs?: { id: number; errands: Errand[]; addedAt: number; mover?: number; reached?: number }[];
}

export interface FleetState {
  floor: Floor;
  readonly settings: Settings;
  /** By id, which is also their order. */
  readonly movers: Map<number, RunningMover>;
  pool: JobPool;
  tick: number;
  nextId: number;
  nextJob: number;
}

/** Leaves out what has its default, so a fleet that uses nothing new is written as it always was. */
export function writeState({
  floor,
  settings,
  movers,
  pool,
  tick,
  nextId,
  nextJob,
}: FleetState): SavedFleet {
  const { seed, effort, commit } = settings;
  const { diagonals, turnTicks, following } = floor.rules;
  const write = (errand: Goals): Errand => writeErrand(errand, floor.graph.width);
  const jobs = Array.from(pool.jobs.values(), ({ id, errands, addedAt, mover, isBegun }) => ({
    id,
    errands: errands.map(write),
    addedAt,
    ...(mover && { mover: mover.id }),
    ...(mover && isBegun && { reached: errands.length - mover.errands.length }),
  }));
  return {
    version: FORMAT_VERSION,
    tick,
    nextId,
    seed,
    effort,
    ...(commit > 0 && { commit }),
    diagonals,
    ...(turnTicks > 0 && { turnTicks }),
    ...(!following && { following }),
    grid: writeGridSpec(floor.grid),
    movers: Array.from(movers.values(), (mover) => writeMover(floor, mover, tick)),
    ...(nextJob > 0 && { nextJob, jobs }),
  };
}

function writeMover(floor: Floor, mover: RunningMover, tick: number): SavedMover {
  const {
    space,
    graph: { width },
  } = floor;
  const { id, name, pace, home, forbidden, stuckFor, dwellsUntil } = mover;
  const at = (cell: number): Cell => cellAt(cell, width);
  const errands = mover.job ? [] : mover.errands.map((errand) => writeErrand(errand, width));
  const isGoal =
    errands.length === 1 && Object.keys(errands[0]).length === 1 && 'x' in errands[0].goal;
  const facing = space.shift > 0 ? space.facingOf(mover.state) : mover.facing;
  const writeMove = ({ state, way, end }: Move): SavedMove =>
    way === TURN
      ? { facing: FACINGS[space.facingOf(state)], end }
      : { to: at(space.cellOf(state)), ...(way === LINK && { link: true }), end };
  const moves = mover.moves.filter(({ isPromised }) => isPromised);
  // A step of a ring may take longer than it would alone.
  const { from, state, way } = moves[0] ?? {};
  const done =
    mover.done > 0
      ? Math.min(mover.done, floor.ticksOf(from, space.cellOf(state), way, pace) - 1)
      : 0;
  return {
    id,
    start: at(space.cellOf(mover.state)),
    ...(isGoal ? { goal: errands[0].goal as Cell } : errands.length > 0 && { errands }),
    ...(stuckFor > 0 && { stuckFor }),
    ...(name !== undefined && { name }),
    ...(facing > 0 && { facing: FACINGS[facing] }),
    ...(pace > 1 && { pace }),
    ...(home && { home: at(home.goals[0]) }),
    ...(forbidden && { forbidden: Array.from(forbidden, at) }),
    ...(dwellsUntil > tick && { dwellsUntil }),
    ...(moves.length > 0 && { moves: moves.map(writeMove) }),
    ...(done > 0 && { done }),
  };
}
