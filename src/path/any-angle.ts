/** Straight lines at any angle, from the centre of one cell to the centre of another. */
import { gridForSize } from '../space/footprint.js';
import { type Graph, graphOf } from '../space/graph.js';
import { directionOf } from '../model/grid/directions.js';
import { invalid, unsupported } from '../model/errors.js';
import { cellAt, type GridData } from '../model/grid/data.js';
import type { Cell, GridSpec } from '../model/grid/types.js';
import { type Grid, readGrid } from '../model/grid/grid.js';
import { readMoverSize, type Waypoint } from '../model/kinds/path.js';
import { readCell, readCells } from '../model/read/cells.js';
import { readBoolean, readFields, readItems } from '../model/read/values.js';
import { refuseUnhonoured } from '../model/read/refusals.js';
import { describeCell } from '../model/text.js';
import { markSize, pathCells, sizeOf } from './waypoints.js';

export interface SmoothOptions {
  /** For waypoints that do not tell their `size`: the mover covers `size` × `size` cells. */
  size?: number;
}

export interface SightOptions {
  /** The line is that of a mover of `size` × `size` cells. The default is 1. */
  size?: number;
  /** Let the line begin and end on a wall, as it must to see a tree or an enemy. Default false. */
  ignoreEnds?: boolean;
}

/** How many cells on from the best place a bend is tried, when the way to it is not clear. */
const BEND_TRIES = 8;

function readGround(grid: unknown, caller: string): GridData {
  const data = readGrid(grid);
  refuseUnhonoured(data, 'findPath', caller);
  return data;
}

const sightOf = (grid: GridData, size: number): Graph => graphOf(gridForSize(grid, size), 'always');

/**
 * Whether the line meets no wall and crosses no barrier in its direction. Where it passes exactly
 * through a corner, it meets all four cells. O(length of the line).
 */
export function hasLineOfSight(
  grid: GridSpec | Grid,
  from: Cell,
  to: Cell,
  options: SightOptions = {},
): boolean {
  const data = readGround(grid, 'hasLineOfSight');
  const fields = readFields(options, 'options', ['size', 'ignoreEnds']);
  const size = readMoverSize(fields.size, data, 'options.size');
  const ignoreEnds = readBoolean(fields.ignoreEnds, 'options.ignoreEnds', false);
  if (ignoreEnds && size > 1)
    throw unsupported('options.ignoreEnds', 'only a line of size 1 can end on a wall; drop size');
  const graph = sightOf(data, size);
  const start = readCell(from, 'from', graph);
  const end = readCell(to, 'to', graph);
  const areEndsOpen = ignoreEnds || (graph.walls[start] === 0 && graph.walls[end] === 0);
  return areEndsOpen && isClear(graph, start, end, Infinity);
}

/**
 * No cell between the ends may be a wall, and none after `from` may cost more than `mostCost`.
 * `passed` is given the cells on the way.
 */
function isClear(
  graph: Graph,
  from: number,
  to: number,
  mostCost: number,
  passed?: number[],
): boolean {
  const { width, walls, costs, offsets } = graph;
  const dx = (to % width) - (from % width);
  const dy = ((to / width) | 0) - ((from / width) | 0);
  const isOpen = (cell: number): boolean =>
    (walls[cell] === 0 || cell === to) && !(costs && costs[cell] > mostCost);
  // Above 0 while the line will cross into the next column before it does into the next row.
  let lead = Math.abs(dx) - Math.abs(dy);
  for (let cell = from; cell !== to;) {
    const stepX = lead >= 0 ? Math.sign(dx) : 0;
    const stepY = lead <= 0 ? Math.sign(dy) : 0;
    const direction = directionOf(stepX, stepY);
    if (lead === 0 && !(isOpen(cell + stepX) && isOpen(cell + stepY * width))) return false;
    if (graph.isBarred(cell, direction) || !isOpen((cell += offsets[direction]))) return false;
    lead += 2 * (Math.abs(stepY * dx) - Math.abs(stepX * dy));
    passed?.push(cell);
  }
  return true;
}

/**
 * Pulls a path straight, for a mover that goes at any angle. A new line is in sight, and touches no
 * ground dearer than any of the steps that it replaces. It need not give the shortest such path.
 */
export function smoothPath(
  grid: GridSpec | Grid,
  waypoints: Iterable<Waypoint>,
  options: SmoothOptions = {},
): Waypoint[] {
  const data = readGround(grid, 'smoothPath');
  const list = readItems(waypoints, 'waypoints', 'a list of cells');
  readCells(list, 'waypoints', data.size);
  const steps = pathCells(list as Waypoint[]);
  const told = readMoverSize(sizeOf(steps), data);
  const { size: given = told } = readFields(options, 'options', ['size']);
  const size = readMoverSize(given, data, 'options.size');
  if (size < told)
    throw invalid(
      'options.size',
      `the path is for a mover of size ${told}, not ${size}; drop size`,
    );
  const graph = sightOf(data, size);
  const smooth: Waypoint[] = steps.slice(0, 1);
  const costOf = (cell: number): number => graph.costs?.[cell] ?? 1;
  // A stretch is a cell and the steps after it that all cost the same.
  let stretch: number[] = [];
  const endStretch = (): void => {
    const bends = stretch.length > 1 ? pull(graph, stretch, costOf(stretch[1])) : [];
    for (let i = 1; i < bends.length; i++) {
      if (bends[i] !== bends[i - 1]) smooth.push(cellAt(bends[i], graph.width));
    }
    stretch = stretch.slice(-1);
  };
  steps.forEach((step, i) => {
    const cell = step.y * graph.width + step.x;
    checkStep(graph, steps[i - 1], step);
    if (step.link !== undefined && i > 0) {
      endStretch();
      smooth.push(step);
      stretch = [];
    } else if (stretch.length > 1 && costOf(cell) !== costOf(stretch[1])) endStretch();
    stretch.push(cell);
  });
  endStretch();
  const bends = smooth.filter((point, i) => !isMidway(smooth[i - 1], point, smooth[i + 1]));
  return markSize(bends, size);
}

function checkStep(graph: Graph, from: Cell | undefined, to: Waypoint): void {
  const cell = to.y * graph.width + to.x;
  if (graph.walls[cell] === 1) {
    throw invalid('waypoints', `the path meets a wall at ${describeCell(to)}`);
  }
  if (!from) return;
  const before = from.y * graph.width + from.x;
  const exists =
    to.link === undefined
      ? !graph.isBarred(before, directionOf(to.x - from.x, to.y - from.y))
      : graph.linksFrom(before).some((link) => link.index === to.link && link.to === cell);
  if (exists) return;
  const fault = to.link === undefined ? 'crosses a barrier' : `has no link ${to.link}`;
  throw invalid('waypoints', `the path ${fault} from ${describeCell(from)} to ${describeCell(to)}`);
}

function isMidway(before: Cell | undefined, point: Waypoint, after: Waypoint | undefined): boolean {
  if (!before || !after || (point.link ?? after.link) !== undefined) return false;
  const [inX, inY] = [point.x - before.x, point.y - before.y];
  const [outX, outY] = [after.x - point.x, after.y - point.y];
  return inX * outY === inY * outX && inX * outX + inY * outY > 0;
}

/** The bends of a stretch, with both its ends. */
function pull(graph: Graph, cells: number[], cost: number): number[] {
  const sees = (from: number, to: number): boolean => isClear(graph, from, to, cost);
  const bends = [cells[0]];
  for (let at = 0; at < cells.length - 1; bends.push(cells[at])) {
    const from = at;
    at = farthestThat(from + 1, cells.length - 1, (i) => sees(cells[from], cells[i]));
  }
  // Each line has gone as far as it could see, and so past the corner that it should bend at.
  for (let i = bends.length - 2; i > 0; i--) {
    const [before, after] = [bends[i - 1], bends[i + 1]];
    if (sees(before, after)) {
      bends.splice(i, 1);
      continue;
    }
    const way: number[] = [];
    if (!isClear(graph, before, bends[i], cost, way) || way.length === 0) continue;
    way.reverse();
    const best = farthestThat(0, way.length - 1, (j) => sees(way[j], after));
    const length = (bend: number): number =>
      lengthBetween(before, bend, graph.width) + lengthBetween(bend, after, graph.width);
    const tries = way.slice(Math.max(best - BEND_TRIES, 0), best + 1).reverse();
    const isBetter = (bend: number): boolean =>
      length(bend) < length(bends[i]) && sees(before, bend) && sees(bend, after);
    bends[i] = tries.find(isBetter) ?? bends[i];
  }
  return bends;
}

function lengthBetween(from: number, to: number, width: number): number {
  return Math.hypot((to % width) - (from % width), ((to / width) | 0) - ((from / width) | 0));
}

/** `least`, or a larger number that passes the test: by doubling strides, then by halving them. */
function farthestThat(least: number, most: number, passes: (value: number) => boolean): number {
  if (passes(most)) return most;
  let found = least;
  let stride = 1;
  for (; found + stride < most && passes(found + stride); stride *= 2) found += stride;
  while ((stride >>= 1) > 0) if (found + stride < most && passes(found + stride)) found += stride;
  return found;
}
