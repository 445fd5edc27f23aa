/**
 * Whether a legal route is the earliest.
 *
 * A mover that is on u no sooner than tick t is on its neighbour v no sooner than `soonest(t, v)`.
 * So if labels start no later than the mover and never rise faster than that along a step, then by
 * induction over any route, the mover is never on a cell before its label. Closures, obstacles,
 * turning and `stay` only rule routes out, so the bound holds with them too. Where a route does not meet it, a
 * search through time decides.
 */
import type { StoredLink } from '../../model/grid/data.js';
import type { CheckedRoute } from '../../model/kinds/route.js';
import { grouped } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor, type Visitor } from '../floor.js';
import { readCertificate } from '../read-result.js';
import { courseOf, isCourseSearchable } from './course.js';
import { searchForEarlier } from './search.js';

type Soonest = (tick: number, to: number, isDiagonal: boolean, link?: StoredLink) => number;

function soonestOf({ start, startTime, wait, diagonals }: CheckedRoute, floor: Floor): Soonest {
  const { opensAt } = floor.terrain;
  const { width } = floor;
  const colourOf = (cell: number): number => (cell % width) + Math.floor(cell / width);
  // Each straight step changes the cell's colour on a chessboard, and the tick's parity with it.
  const isParityFixed = !wait && diagonals === 'never';
  const parity = startTime + colourOf(start);
  return (tick, to, _, link) => {
    let opening = opensAt ? opensAt[to] : 0;
    if (isParityFixed) opening += (opening + parity + colourOf(to)) % 2;
    return Math.max(tick + floor.costOf(to, link), opening);
  };
}

export function settleArrival(
  route: CheckedRoute,
  arrival: number,
  certificate: unknown,
  findings: Findings,
): Optimal {
  const floor = new Floor(route.grid, route.diagonals);
  if (arrival === route.startTime && certificate === undefined) return 'proved';
  if (certificate === undefined) {
    const isSearched = hasLabels(route) ? floor.isSmall : isCourseSearchable(route);
    return isSearched ? search(route, arrival) : 'unchecked';
  }

  const labels = readCertificate(certificate, 'labels', route.grid, findings);
  if (labels) checkLabels(route, floor, labels, findings);
  if (!labels || findings.any) return 'unchecked';
  const early = route.goals.find((goal) => !floor.walls[goal] && labels[goal] < arrival);
  if (early === undefined) return 'proved';

  // Sound labels that fall short: either the route is late, or they are too weak to be a proof.
  if (search(route, arrival) === 'refuted') return 'refuted';
  findings.add(
    'bad-certificate',
    `The goal ${floor.name(early)} has the label ${grouped(labels[early])}, which does not rule out an arrival before tick ${grouped(arrival)}.`,
    { cell: floor.cellAt(early) },
  );
  return 'unchecked';
}

/** Whether `planRoute` gives labels for such a route, when asked. */
function hasLabels({ grid: { rules, terrain }, diagonals, turnTicks }: CheckedRoute): boolean {
  return (
    diagonals === 'never' &&
    turnTicks === 0 &&
    !(rules ?? terrain.costs ?? terrain.barriers ?? terrain.links)
  );
}

function checkLabels(
  route: CheckedRoute,
  floor: Floor,
  labels: Float64Array,
  findings: Findings,
): void {
  const report = (cell: number, why: string): void => {
    const message = `The label of ${floor.name(cell)} is ${grouped(labels[cell])}, but ${why}.`;
    findings.add('bad-certificate', message, { cell: floor.cellAt(cell) });
  };
  if (labels[route.start] > route.startTime)
    report(route.start, `the mover starts there at tick ${grouped(route.startTime)}`);
  const soonest = soonestOf(route, floor);
  const checkEdge: Visitor = (to, from, isDiagonal, link) => {
    const most = soonest(labels[from], to, isDiagonal, link);
    if (labels[to] > most)
      report(to, `that of ${floor.name(from)} allows at most ${grouped(most)}`);
  };
  for (let cell = 0; cell < labels.length && !findings.full; cell++) {
    if (!floor.walls[cell]) floor.forEachStep(cell, checkEdge);
  }
}

function search(route: CheckedRoute, arrival: number): Optimal {
  if (route.turnTicks > 0 && !isCourseSearchable(route)) return 'unchecked';
  const course = courseOf(route);
  const start = { cell: course.start, value: route.startTime };
  const bounds = course.floor.least(start, arrival - 1, soonestOf(route, course.floor));
  if (course.goals.every((goal) => bounds[goal] >= arrival)) return 'proved';
  // The bound is met by waiting, or by bouncing: the legal route shows that a first step exists.
  if (!route.grid.rules && (route.wait || route.diagonals === 'never')) return 'refuted';
  return isCourseSearchable(route) ? searchForEarlier(course, arrival) : 'unchecked';
}
