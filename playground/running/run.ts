/** Steps the library's simulation of a board, and says what to draw of each tick. */
import type { Cell, Fleet } from 'gridmoves';
import {
  createSimulation,
  type Shares,
  type Simulation,
  type SimulationOptions,
} from 'gridmoves/simulation';
import { FACINGS } from '../../src/model/grid/facing.js';
import { between } from '../../src/scene/motion.js';
import type { Heat } from '../canvas/picture.js';
import { type Board, findCell, indexOf } from '../model/board.js';
import { anglesOf, moversOf } from '../model/kinds.js';
import { gridOf } from '../model/problem.js';
import { runningBoardOf } from './ground.js';

export type Effort = 'fast' | 'best';

/** For picking at a shelf, and for unloading at a station. */
const DWELL_TICKS = 2;
/** The worst cells, at the stations, would leave all the others pale. */
const SHARE_BELOW_HOTTEST = 0.98;
/** Keeps the copying of the heat map cheap beside the tick itself. */
const HEAT_CELLS_PER_TICK = 20_000;

/** What the page asks of the next tick. */
export interface TickRequest {
  /** Present at first, and when its ground has changed. */
  readonly board?: Board;
  readonly held: readonly number[];
  readonly effort: Effort;
}

/** The robots at the end of a tick. */
export interface Frame {
  readonly tick: number;
  /** A robot in the middle of a slow step is between two cells. */
  readonly places: readonly Cell[];
  readonly angles?: readonly number[];
  readonly goals: readonly (Cell | undefined)[];
  /** The indexes of the cells that robots are on, or are bound to enter. */
  readonly used: readonly number[];
  /** The jobs finished in this tick. */
  readonly finished: number;
  /** For each station, the robots that are bound for it. */
  readonly queues: readonly number[];
  readonly loaded?: readonly boolean[];
  readonly shares?: Shares;
  /** The congestion so far. A large map has it only every few ticks. */
  readonly heat?: Heat;
}

export function firstFrameOf(board: Board): Frame {
  const places = moversOf(board);
  return {
    tick: 0,
    places,
    angles: anglesOf(board),
    goals: hasDealtWork(board) ? [] : board.movers.map(({ goal }) => goal),
    used: places.map((cell) => indexOf(board, cell)),
    finished: 0,
    queues: board.stations.map(() => 0),
    loaded: board.stations.length > 0 ? places.map(() => false) : undefined,
  };
}

/** Otherwise each robot goes to its own goal, and then to others at random. */
export const hasDealtWork = ({ stations, league }: Board): boolean =>
  stations.length > 0 || !!league;

export class Run {
  readonly #board: Board;
  readonly #simulation: Simulation;
  readonly #ticksPerHeat: number;
  #effort: Effort;

  constructor(board: Board, effort: Effort) {
    const { diagonals, turnTicks, following, stations } = board;
    const movers = board.movers.map((mover) =>
      hasDealtWork(board) ? { ...mover, goal: undefined } : mover,
    );
    const work: SimulationOptions | undefined =
      stations.length > 0
        ? { work: { kind: 'deliveries', stations, dwell: DWELL_TICKS } }
        : board.league && JSON.parse(board.league);
    // The run's own walls may be on starts, so they come with the first step, and close as robots leave.
    const grid = gridOf({ ...board, obstacles: [] });
    this.#simulation = createSimulation(
      { grid, movers, diagonals, turnTicks, following },
      { ...work, effort },
    );
    [this.#board, this.#effort] = [board, effort];
    this.#ticksPerHeat = Math.ceil((board.width * board.height) / HEAT_CELLS_PER_TICK);
  }

  step({ board, held, effort }: TickRequest): Frame {
    const simulation = this.#simulation;
    if (effort !== this.#effort) simulation.setEffort((this.#effort = effort));
    if (board) simulation.setGrid(gridOf(runningBoardOf(board)));
    const { finished } = simulation.step({ held });
    const { fleet } = simulation;
    const { ids } = fleet;
    const goals = ids.map((id) => fleet.goal(id));
    const { stations } = this.#board;
    return {
      tick: fleet.tick,
      places: ids.map((id) => placeOf(fleet, id)),
      angles: this.#board.turnTicks > 0 ? ids.map((id) => angleOf(fleet, id)) : undefined,
      goals,
      used: ids
        .flatMap((id) => [fleet.position(id), ...fleet.ahead(id)])
        .map((cell) => indexOf(this.#board, cell)),
      finished: finished.length,
      queues: simulation.queues(),
      loaded:
        stations.length > 0
          ? goals.map((goal) => !!goal && findCell(stations, goal) >= 0)
          : undefined,
      shares: simulation.statistics().shares,
      heat: fleet.tick % this.#ticksPerHeat === 0 ? heatOf(simulation.congestion) : undefined,
    };
  }
}

export function isJump(from: Cell, to: Cell): boolean {
  return Math.abs(from.x - to.x) > 1 || Math.abs(from.y - to.y) > 1;
}

function placeOf(fleet: Fleet, id: number): Cell {
  const [here, [next]] = [fleet.position(id), fleet.ahead(id)];
  const isGliding = next && !fleet.turningTo(id) && !isJump(here, next);
  return isGliding ? between(here, next, fleet.progress(id)) : here;
}

function angleOf(fleet: Fleet, id: number): number {
  const [from, to] = [fleet.facing(id), fleet.turningTo(id)];
  const turn = to ? ((FACINGS.indexOf(to) - FACINGS.indexOf(from) + 1) & 3) - 1 : 0;
  return ((FACINGS.indexOf(from) + turn * fleet.progress(id)) * Math.PI) / 2;
}

function heatOf(congestion: Uint32Array): Heat {
  const waits = congestion.filter((ticks) => ticks > 0).sort();
  const most = waits[Math.floor(waits.length * SHARE_BELOW_HOTTEST)] ?? 1;
  return { values: new Float64Array(congestion).map((ticks) => ticks || -1), least: 0, most };
}
