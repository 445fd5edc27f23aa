/** Every kind of problem, with its result, brought into the one form that is drawn. */
import { invalid } from '../model/errors.js';
import { allRules, cellAt, type GridSize, type Terrain } from '../model/grid/data.js';
import type { Cell, GridSpec, Link } from '../model/grid/types.js';
import { type Grid, readGrid } from '../model/grid/grid.js';
import { layoutOn } from '../model/kinds/fields.js';
import {
  type CheckedProblem,
  hasPlan,
  KINDS,
  layoutOf,
  readProblem,
} from '../model/kinds/index.js';
import type { FleetProblem } from '../model/kinds/fleet.js';
import type { Kind, Layout } from '../model/kinds/kind.js';
import type {
  FormationProblem,
  PathProblem,
  PeacefulProblem,
  RouteProblem,
} from '../model/problem-types.js';
import type { Coordinates } from '../model/read/cells.js';
import { readOutcome } from '../model/read/result.js';
import { type Fields, isRecord } from '../model/read/values.js';
import type { Result } from '../model/result-types.js';
import { type Fleet, FLEET_OPTION_KEYS, readFleet } from './fleet.js';
import { type Door, doorsOf } from './hazards.js';
import { angleAt } from './motion.js';
import { readMotions } from './read-plan.js';
import type { Played } from './span.js';

/** Any problem, whose `kind` may be left out when a result comes with it, or a grid alone. */
export type DrawnProblem =
  | RouteProblem
  | PeacefulProblem
  | FormationProblem
  | PathProblem
  | FleetProblem
  | { grid: GridSpec | Grid };

export interface Turning {
  /** What a quarter turn takes: ticks, or on a path, cost. */
  readonly price: number;
  /** Each mover's facing at its start. Empty for a path that may set out any way. */
  readonly facings: ArrayLike<number>;
}

export interface Scene extends Played {
  /** Absent for a grid alone. */
  readonly kind?: Kind;
  /** What moves. A `mover` is alone, and a `member` is one of a fleet. */
  readonly figure: 'mover' | 'member' | 'rook' | 'piece';
  readonly fleet?: Fleet;
  /** The side of the square of cells that a mover covers. */
  readonly moverSize: number;
  readonly size: GridSize;
  /** Present if turns take time or have a cost. */
  readonly turning?: Turning;
  /** Absent on a peaceful board. */
  readonly terrain?: Terrain;
  readonly doors: readonly Door[];
  /** Those that can be used. */
  readonly links: readonly Required<Link>[];
  readonly starts: readonly Cell[];
  /** Goals or targets, of which there can be millions. */
  readonly goals: Coordinates;
  readonly result?: Result;
}

export function readScene(problem: unknown, result: unknown, options: Fields = {}): Scene {
  const isGrid = isRecord(problem) && Object.keys(problem).join() === 'grid';
  const scene =
    isGrid && result === undefined
      ? sceneOf(layoutOn(readGrid(problem.grid), new Int32Array(), new Int32Array()))
      : unplannedScene(readProblem(problem, result), options);
  const misplaced = FLEET_OPTION_KEYS.find((key) => options[key] !== undefined);
  if (misplaced && !scene.fleet) throw invalid(`options.${misplaced}`, 'this is only for a fleet');
  if (result === undefined) return scene;
  const outcome = readOutcome(result, 'result', scene.kind!);
  return { ...scene, result: outcome, motions: readMotions(outcome, scene.size, scene.starts) };
}

function unplannedScene(problem: CheckedProblem, options: Fields): Scene {
  const { kind } = problem;
  const scene = {
    ...sceneOf(layoutOf(problem)),
    kind,
    figure: KINDS[kind].mover,
    turning: turningOf(problem),
  };
  if (kind === 'fleet') return { ...scene, figure: 'member', fleet: readFleet(problem, options) };
  return 'size' in problem ? { ...scene, moverSize: problem.size } : scene;
}

function turningOf(problem: CheckedProblem): Turning | undefined {
  const price =
    'turnTicks' in problem ? problem.turnTicks : 'turnCost' in problem ? problem.turnCost : 0;
  if (price === 0) return undefined;
  if ('facings' in problem) return { price, facings: problem.facings };
  return {
    price,
    facings: 'facing' in problem && problem.facing !== undefined ? [problem.facing] : [],
  };
}

function sceneOf({ size, grid, starts, goals, startTime }: Layout): Scene {
  const cellOf = (index: number): Cell => cellAt(index, size.width);
  const rules = allRules(grid?.rules);
  const closures = rules.closures.map(({ cell, from, until, every }) => ({
    ...cellOf(cell),
    from,
    until: until === Infinity ? undefined : until,
    every: every === 0 ? undefined : every,
  }));
  return {
    figure: 'mover',
    moverSize: 1,
    size,
    terrain: grid?.terrain,
    closures,
    doors: doorsOf(closures),
    obstacles: rules.obstacles.map((each) => ({ ...each, path: Array.from(each.path, cellOf) })),
    links: (grid?.terrain.links ?? [])
      .filter(
        ({ from, to }) => from !== to && !grid?.terrain.walls[from] && !grid?.terrain.walls[to],
      )
      .map(({ from, to, cost }) => ({ from: cellOf(from), to: cellOf(to), cost })),
    starts: [...cellsOf(starts)],
    goals,
    startTime,
    motions: [],
  };
}

export function* cellsOf({ xs, ys }: Coordinates): Generator<Cell> {
  for (let i = 0; i < xs.length; i++) yield { x: xs[i], y: ys[i] };
}

export function isPlanned({ result }: Scene): boolean {
  return result !== undefined && hasPlan(result);
}

/** Where everything that moves ends up. */
export function endsOf({ motions, starts }: Scene): readonly Cell[] {
  return motions.length > 0 ? motions.map(({ end }) => end) : starts;
}

/** The way that a mover faces, in radians clockwise from east. Nothing if it faces no way. */
export function angleOf(
  { motions, turning }: Scene,
  mover: number,
  tick: number,
): number | undefined {
  if (motions.length > 0) return angleAt(motions[mover], tick);
  const facing = turning?.facings[mover];
  return facing === undefined ? undefined : (facing * Math.PI) / 2;
}
