import { gridForSize } from '../space/footprint.js';
import { type Graph, graphOf } from '../space/graph.js';
import { type Regions, regionsOf } from '../space/regions.js';
import { type GridData, terrainOf } from '../model/grid/data.js';
import type { Diagonals, GridSpec } from '../model/grid/types.js';
import { type Grid, readGrid, wrapGrid } from '../model/grid/grid.js';
import { readDiagonals } from '../model/kinds/fields.js';
import { readMoverSize, type Waypoint } from '../model/kinds/path.js';
import { readFields } from '../model/read/values.js';
import { refuseUnhonoured } from '../model/read/refusals.js';
import type { LowerBound } from './cells/heuristic.js';
import { type CellLandmarks, landmarkBound, measureCells, Survey } from './cells/landmarks.js';
import {
  measureSides,
  searchSides,
  sideBound,
  type SideLandmarks,
} from './cells/side-landmarks.js';
import { buildCornerGraph, type CornerGraph } from './corners/graph.js';
import { searchCorners } from './corners/search.js';
import { drawDirect, nearestDirect } from './direct.js';
import { endsInReach } from './goals/approach.js';
import { withMemory } from './memory.js';
import { isEvenAndPlain, pricesOf } from './prices.js';
import type { Query } from './query.js';
import { straighten } from './straighten.js';

export interface PrepareOptions {
  /** The mode of the queries to come. The default is `never`. */
  diagonals?: Diagonals;
  /** The size of the mover in the queries to come. The default is 1. */
  size?: number;
}

/** The corner graph looks round each cell on which the path may end; for more, jumps are faster. */
const MOST_CORNER_ENDS = 32;
/** Landmarks are read on each cell on which the path may end; for more, they help little. */
const MOST_LANDMARK_ENDS = 1024;

/** By the mover's size, then by mode. */
type Indexes = Record<number, Partial<Record<Diagonals, PathIndex>> | undefined>;

const noIndexes = (): Indexes => ({});
const indexesOf = ({ terrain }: GridData): Indexes => terrain.tables.get(noIndexes, undefined);

export function indexOf(grid: GridData, diagonals: Diagonals, size: number): PathIndex | undefined {
  return indexesOf(grid)[size]?.[diagonals];
}

/** The calls of `prepareGrid` that would make its like. */
export function preparationsOf(grid: GridData): PrepareOptions[] {
  return Object.entries(indexesOf(grid)).flatMap(([size, modes = {}]) =>
    Object.keys(modes).map((mode) => ({ size: Number(size), diagonals: mode as Diagonals })),
  );
}

/**
 * The same grid, with an index that makes `findPath` faster in one diagonal mode and for one size
 * of mover. What `grid` was prepared for before is kept.
 */
export function prepareGrid(grid: GridSpec | Grid, options: PrepareOptions = {}): Grid {
  const data = readGrid(grid);
  const fields = readFields(options, 'options', ['diagonals', 'size']);
  const diagonals = readDiagonals(fields.diagonals, 'options.diagonals');
  const size = readMoverSize(fields.size, data, 'options.size');
  refuseUnhonoured(data, 'findPath', 'prepareGrid');
  // The index goes into tables of its own, so that `grid` itself answers as it did before.
  const prepared = { ...data, terrain: terrainOf(data.terrain) };
  const index =
    indexOf(data, diagonals, size) ??
    new PathIndex(graphOf(gridForSize(prepared, size), diagonals));
  const before = indexesOf(data);
  Object.assign(indexesOf(prepared), before, { [size]: { ...before[size], [diagonals]: index } });
  return wrapGrid(prepared);
}

const mostEnds = (goals: Int32Array, within: number): number =>
  goals.length * (2 * within + 1) ** 2;

/**
 * Corners for even, plain ground and landmarks for any other, unless they would be too large. An index
 * brings its own searches, so a bundle that never prepares a grid is spared them.
 */
export class PathIndex {
  readonly regions: Regions;
  readonly #corners: CornerGraph | undefined;
  readonly #sides: SideLandmarks | undefined;
  readonly #landmarks: CellLandmarks | undefined;

  constructor(graph: Graph) {
    const prices = pricesOf(graph);
    this.regions = regionsOf(graph);
    if (isEvenAndPlain({ graph, prices })) {
      this.#corners = buildCornerGraph(graph);
      return;
    }
    const survey = Survey.of(graph, prices);
    this.#sides = survey && measureSides(graph, prices, survey);
    if (survey && !this.#sides) this.#landmarks = measureCells(graph, prices, survey);
  }

  canSearch(goals: Int32Array, within: number): boolean {
    const most = this.#corners ? MOST_CORNER_ENDS : this.#sides ? 1 : 0;
    return mostEnds(goals, within) <= most;
  }

  search(query: Query, goals: Int32Array, within: number): Waypoint[] | undefined {
    const { grid, graph, prices, start } = query;
    const sides = this.#sides;
    if (sides) {
      const waypoints = withMemory(grid, (memory) => searchSides(query, memory, sides, goals[0]));
      return waypoints && straighten(waypoints, graph, prices);
    }
    // `findPath` has tried the direct way to a single goal.
    if (goals.length === 1 && within === 0) return searchCorners(query, this.#corners!, [goals[0]]);
    // The corners know only paths that bend on one, so a direct path may beat what they find.
    const ends = endsInReach(query, goals, within, this.regions);
    const direct = nearestDirect(graph, start, ends);
    const bent = searchCorners(query, this.#corners!, ends, direct?.length);
    return bent ?? (direct && drawDirect(graph, start, direct.end));
  }

  /** A better lower bound for A*, if there is one. */
  boundFor(query: Query, goals: Int32Array, within: number): LowerBound | undefined {
    const [sides, landmarks] = [this.#sides, this.#landmarks];
    if (!(sides ?? landmarks) || mostEnds(goals, within) > MOST_LANDMARK_ENDS) return undefined;
    const ends = endsInReach(query, goals, within, this.regions);
    return sides ? sideBound(sides, ends) : landmarkBound(landmarks!, ends);
  }
}
