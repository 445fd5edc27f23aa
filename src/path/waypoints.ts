import { invalid, tooLarge } from '../model/errors.js';
import type { GridData } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import type { Waypoint } from '../model/kinds/path.js';
import { LIMITS } from '../model/limits.js';
import { readPoint } from '../model/read/cells.js';
import { readItems, readWhole } from '../model/read/values.js';
import { describeCell, grouped } from '../model/text.js';
import { eighthsBetween } from '../space/turning.js';
import { headingOf } from './geometry.js';
import { extendTo, polylineAt } from './polyline.js';
import type { Query } from './query.js';
import { byLink, FROM_NOWHERE } from './memory.js';

/** The waypoints of the way to `end`, given what a search has left in `cameFrom`. */
export function traceBack(
  end: number,
  cameFrom: (cell: number) => number,
  { size: { width }, terrain: { links = [] } }: GridData,
  hasDiagonals: boolean,
): Waypoint[] {
  const trail: number[] = [];
  let cell = end;
  for (let before = cameFrom(cell); before !== FROM_NOWHERE; before = cameFrom(cell)) {
    trail.push(before >= 0 ? cell : before);
    cell = before >= 0 ? before : links[byLink(before)].from;
  }
  const line = polylineAt(cell, width, hasDiagonals);
  for (let i = trail.length - 1; i >= 0; i--) {
    if (trail[i] >= 0) extendTo(line, trail[i], width);
    else extendTo(line, links[byLink(trail[i])].to, width, byLink(trail[i]));
  }
  return line.waypoints;
}

/** Straight and diagonal steps are summed apart, so that √2 is rounded only once. */
export function costOfPath(waypoints: Waypoint[], { grid, prices }: Query): number {
  const { width } = grid.size;
  const { costs, cheapest } = prices;
  let jumped = 0;
  let straight = 0;
  let diagonal = 0;
  for (let i = 1; i < waypoints.length; i++) {
    const { link } = waypoints[i];
    if (link !== undefined) {
      jumped += grid.terrain.links![link].cost;
      continue;
    }
    const from = waypoints[i - 1];
    const dx = waypoints[i].x - from.x;
    const dy = waypoints[i].y - from.y;
    const steps = Math.max(Math.abs(dx), Math.abs(dy));
    let sum = costs ? 0 : steps;
    if (costs) {
      const stride = (dy * width + dx) / steps;
      const origin = from.y * width + from.x;
      for (let step = 1; step <= steps; step++) sum += costs[origin + step * stride];
    }
    if (dx !== 0 && dy !== 0) diagonal += sum;
    else straight += sum;
  }
  return (straight + diagonal * Math.SQRT2) * (costs ? 1 : cheapest) + jumped;
}

/** The quarter turns of a path, from `facing` if there is one. A link keeps the heading. */
export function quartersOf(waypoints: Waypoint[], facing: number | undefined): number {
  let heading = facing === undefined ? undefined : 2 * facing;
  let eighths = 0;
  for (let i = 1; i < waypoints.length; i++) {
    if (waypoints[i].link !== undefined) continue;
    const next = headingOf(waypoints[i - 1], waypoints[i]);
    eighths += eighthsBetween(heading ?? next, next);
    heading = next;
  }
  return eighths / 2;
}

/** Writes a large mover's size on each waypoint, so that any part of the path still tells it. */
export function markSize(waypoints: Waypoint[], size: number): Waypoint[] {
  if (size > 1) for (const waypoint of waypoints) waypoint.size = size;
  return waypoints;
}

/** The largest size that any of the waypoints tells. */
export function sizeOf(waypoints: readonly Waypoint[]): number {
  return waypoints.reduce((most, { size = 1 }) => Math.max(most, size), 1);
}

function stepsBetween(from: Cell, to: Waypoint, path: string): number {
  if (to.link !== undefined) return 1;
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  if (across === 0 || down === 0 || across === down) return Math.max(across, down);
  throw invalid(
    path,
    `${describeCell(to)} is not on a straight or 45° line from ${describeCell(from)}`,
  );
}

function readWaypoint(value: unknown, path: string): Waypoint {
  const point: Waypoint = readPoint(value, path);
  const { link, size } = value as Waypoint;
  if (typeof link === 'number') point.link = readWhole(link, `${path}.link`);
  if (typeof size === 'number') point.size = readWhole(size, `${path}.size`, 1);
  return point;
}

/** Every cell of a path in order, both ends included. They keep `size`, and a link's exit its `link`. */
export function pathCells(waypoints: Iterable<Waypoint>): Waypoint[] {
  const list = readItems(waypoints, 'waypoints', 'a list of cells');
  const points = Array.from(list, (point, i) => readWaypoint(point, `waypoints[${i}]`));
  const steps = points.slice(1).map((to, i) => stepsBetween(points[i], to, `waypoints[${i + 1}]`));
  if (steps.reduce((sum, count) => sum + count, 1) > LIMITS.cells) {
    throw tooLarge('waypoints', `the path is above the limit of ${grouped(LIMITS.cells)} cells`);
  }
  const cells = points.slice(0, 1);
  steps.forEach((count, i) => {
    if (points[i + 1].link !== undefined) return void cells.push(points[i + 1]);
    const { x, y } = points[i];
    const dx = Math.sign(points[i + 1].x - x);
    const dy = Math.sign(points[i + 1].y - y);
    for (let step = 1; step <= count; step++) cells.push({ x: x + step * dx, y: y + step * dy });
  });
  return markSize(cells, sizeOf(points));
}
