/** Whether there is really no route, and for the reason given. */
import type { CheckedRoute } from '../../model/kinds/route.js';
import { grouped } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor } from '../floor.js';
import type { Claim } from '../read-result.js';
import { Timetable } from '../time/timetable.js';
import { freeFromOf, type Window } from '../time/windows.js';
import { AHEAD } from '../turning-floor.js';
import { courseOf, isCourseSearchable } from './course.js';
import { searchForAnyRoute } from './search.js';

/** What can be told without a search through time. */
interface Facts {
  readonly isStartFree: boolean;
  /** A step is legal at the first tick. */
  readonly canStep: boolean;
  /** No goal is joined to the start, once cells that are shut all along count as walls. */
  readonly isWalledOff: boolean;
  /** The mover must stay, but each goal is a wall, or is taken for ever or again and again. */
  readonly hasNoRest: boolean;
  /** A goal is joined to the start by cells that in the end are free for good. */
  readonly hasLastingWay: boolean;
  /** The mover can pass any number of ticks and then take that way. */
  readonly canOutwait: boolean;
}

export function checkNoRoute(route: CheckedRoute, claim: Claim, findings: Findings): Optimal {
  const facts = factsOf(route);
  const optimal = settleNoRoute(route, facts);
  if (optimal === 'refuted') return findings.notImpossible('the mover can reach a goal');
  const objection = objectionTo(claim.reason, facts, route.startTime);
  if (objection)
    findings.add('wrong-reason', `The reason given is "${claim.reason}", but ${objection}.`);
  return optimal;
}

export function settleNoRoute(route: CheckedRoute, facts: Facts): Optimal {
  if (!facts.isStartFree || facts.hasNoRest) return 'proved';
  if (route.goals.includes(route.start) && !route.stay) return 'refuted';
  if (facts.isWalledOff) return 'proved';
  if (facts.hasLastingWay && facts.canOutwait) return 'refuted';
  return isCourseSearchable(route) ? searchForAnyRoute(courseOf(route)) : 'unchecked';
}

export function objectionTo(reason: unknown, facts: Facts, startTime: number): string | undefined {
  if (reason === 'start-blocked' && facts.isStartFree)
    return `the start is free at tick ${grouped(startTime)}`;
  if (reason === 'boxed-in' && facts.isStartFree && facts.canStep)
    return `the mover can step to a neighbour at tick ${grouped(startTime + 1)}`;
  if (reason === 'walled-off' && facts.hasLastingWay) return 'free cells join the start to a goal';
  return undefined;
}

export function factsOf(route: CheckedRoute): Facts {
  const { grid, start, startTime, goals, wait, stay } = route;
  const floor = new Floor(grid, route.diagonals);
  const timetable = new Timetable(grid);
  const { windows } = timetable;
  const freeFrom = freeFromOf(windows);
  let canStep = false;
  const { dx, dy } = AHEAD[route.facing];
  floor.forEachStep(start, (to, _, __, link) => {
    if (route.turnTicks > 0 && !link && to !== start + dy * floor.width + dx) return;
    canStep ||=
      floor.costOf(to, link) === 1 && timetable.allows(link ? to : start, to, startTime + 1);
  });

  const lasting = windows.filter(({ from, to }) => from === to && freeFrom(to) === Infinity);
  const shutAllAlong = lasting.filter(
    ({ opens, length }) => length === Infinity && opens <= startTime + 1,
  );
  const isWalledOff = !joinsGoal(route, floor, shutAllAlong);
  // A patrol can cut a diagonal step without ever being on either of its cells.
  const hasPatrols = windows.some(({ rule, every }) => rule === 'obstacle' && every > 0);
  const safeFloor = hasPatrols ? new Floor(grid) : floor;
  return {
    isStartFree: timetable.allows(start, start, startTime),
    canStep,
    isWalledOff,
    hasNoRest: stay && goals.every((goal) => floor.walls[goal] || freeFrom(goal) === Infinity),
    hasLastingWay: !isWalledOff && (lasting.length === 0 || joinsGoal(route, safeFloor, lasting)),
    canOutwait: wait ? freeFrom(start) <= startTime : canStep && windows.length === 0,
  };
}

/** Whether a goal outside `shut` can be reached from the start without entering `shut`. */
function joinsGoal({ start, goals }: CheckedRoute, floor: Floor, shut: Window[]): boolean {
  const seen = new Uint8Array(floor.walls.length);
  for (const { to } of shut) seen[to] = 1;
  const openGoals = goals.filter((goal) => !seen[goal]);
  floor.flood([start], seen, () => {});
  return openGoals.some((goal) => seen[goal] === 1);
}
