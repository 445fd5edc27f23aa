/** Follows a route visit by visit, under each rule of movement. */
import type { CheckedRoute } from '../../model/kinds/route.js';
import type { Track, ViolationCode } from '../../model/result-types.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor, marksOf } from '../floor.js';
import { checkGait } from '../gait.js';
import { checkOutline } from '../outline.js';
import { type Claim, lastTickOf, readTracks } from '../read-result.js';
import { settleArrival } from './optimum.js';
import { reportAt, Timetable } from '../time/timetable.js';
import { standing, type Visit, visitsOf } from '../time/visits.js';

export function checkRoute(route: CheckedRoute, claim: Claim, findings: Findings): Optimal {
  const track = readTracks(claim, 1, findings)?.[0];
  const floor = new Floor(route.grid, route.diagonals);
  const origin = { ...floor.cellAt(route.start), tick: route.startTime };
  if (!track || !checkOutline(track, origin, floor, findings)) return 'unchecked';

  const arrival = lastTickOf(track);
  findings.checkFigure('arrival', claim.arrival, arrival);
  new Replay(route, floor, track, findings).run();
  checkGait(track, { turnTicks: route.turnTicks, facing: route.facing, pace: 1 }, floor, findings);
  return findings.any ? 'unchecked' : settleArrival(route, arrival, claim.certificate, findings);
}

class Replay {
  readonly #route: CheckedRoute;
  readonly #floor: Floor;
  readonly #track: Track;
  readonly #findings: Findings;
  readonly #timetable: Timetable;

  constructor(route: CheckedRoute, floor: Floor, track: Track, findings: Findings) {
    this.#route = route;
    this.#floor = floor;
    this.#track = track;
    this.#findings = findings;
    this.#timetable = new Timetable(route.grid, visitsOf(track, floor.width));
  }

  run(): void {
    const { start, stay, goals } = this.#route;
    const isGoal = marksOf(goals, this.#floor);
    const end = lastTickOf(this.#track);
    let cell = start;
    let mayPassGoals = stay;
    for (const visit of visitsOf(this.#track, this.#floor.width)) {
      if (this.#findings.full) return;
      cell = visit.to;
      if (visit.from === cell) this.#checkStanding(visit);
      else if (!visit.isLink)
        this.#floor.checkStep(visit.from, cell, this.#findings, { tick: visit.first });
      this.#checkTimeRules(visit);
      if (isGoal[cell] && visit.first < end && !mayPassGoals) {
        this.#report(
          'past-goal',
          cell,
          visit.first,
          'is on a goal, which ends a route, yet goes on',
        );
        mayPassGoals = true;
      }
    }
    if (!isGoal[cell]) this.#report('unfinished', cell, end, 'stops, but this is not a goal');
    else if (stay) this.#checkTimeRules(standing(cell, end + 1, Infinity));
  }

  #checkStanding({ to, first }: Visit): void {
    if (this.#route.wait || first === this.#route.startTime) return;
    this.#report('waited', to, first, 'stands still, but "wait" is false');
  }

  #checkTimeRules(visit: Visit): void {
    for (const fault of this.#timetable.faultsOf(visit, this.#route.startTime))
      reportAt(this.#findings, this.#floor, fault, visit.to);
  }

  #report(code: ViolationCode, cell: number, tick: number, what: string): void {
    reportAt(this.#findings, this.#floor, { code, tick, what }, cell);
  }
}
