/** A fleet's plan under each rule of movement, and its figures. */
import type { CheckedFleet } from '../../model/kinds/fleet.js';
import { layoutOf } from '../../model/kinds/index.js';
import { readWhole } from '../../model/read/values.js';
import type { Track } from '../../model/result-types.js';
import { grouped } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor } from '../floor.js';
import { checkGait } from '../gait.js';
import { BOUNCE, type Motions, REST } from '../pieces/motions.js';
import { checkMeetings, followTracks } from '../pieces/plan.js';
import type { Claim } from '../read-result.js';
import { reportAt, Timetable } from '../time/timetable.js';
import { standing, type Visit, visitsOf } from '../time/visits.js';
import { Groups } from './groups.js';
import { isBrisk } from './poses.js';

export function checkFleet(
  fleet: CheckedFleet,
  claim: Claim,
  findings: Findings,
  quick: boolean,
): Optimal {
  const floor = new Floor(fleet.grid, fleet.diagonals);
  const motions = followTracks(layoutOf(fleet).starts, floor, claim, findings, 'Mover');
  if (!motions) return 'unchecked';
  checkSteps(motions, floor, findings);
  const tracks = claim.tracks as Track[];
  // Otherwise no step can be too quick or the wrong way.
  if (!isBrisk(fleet) || motions.isLink.includes(1)) {
    const { turnTicks, facings, paces } = fleet;
    tracks.forEach((track, mover) => {
      const gait = { turnTicks, facing: facings[mover], pace: paces[mover] };
      checkGait(track, gait, floor, findings, mover);
    });
  }
  checkMeetings(motions, floor, findings, 'movers', fleet.following);
  const costs = costsOf(motions);
  const finals = motions.finalCells(floor.width);
  finals.forEach((cell, piece) => {
    if (cell === fleet.goals[piece] || findings.full) return;
    const what = `stops, but its goal is ${floor.name(fleet.goals[piece])}`;
    reportAt(findings, floor, { code: 'unfinished', tick: costs[piece], what }, cell, piece);
  });
  if (fleet.grid.rules || fleet.grid.terrain.opensAt)
    checkTimeRules(fleet, tracks, floor, findings);

  const figures = {
    sumOfCosts: costs.reduce((sum, cost) => sum + cost, 0),
    ticks: costs.reduce((most, cost) => Math.max(most, cost), 0),
  };
  for (const name of ['sumOfCosts', 'ticks'] as const)
    findings.checkFigure(name, claim[name], figures[name]);
  const figure = figures[fleet.minimize];
  const bound = readBound(claim, fleet.minimize, figure, findings);
  if (bound === undefined || findings.any) return 'unchecked';

  const isSolved = claim.status === 'solved';
  const groups = new Groups(fleet, isSolved && !quick);
  const best = groups[fleet.minimize === 'ticks' ? 'fewestTicks' : 'leastSum'](
    motions,
    costs,
    bound,
  );
  // As with the other kinds, a plan that is called the best but is not stays valid.
  if (best.figure < bound && !isSolved) {
    const message = `The "lowerBound" is ${grouped(bound)}, but a plan exists that comes to ${grouped(best.figure)}.`;
    findings.add('wrong-bound', message);
  }
  if (best.figure < figure) return 'refuted';
  return best.isProved ? 'proved' : 'unchecked';
}

function readBound(
  claim: Claim,
  name: string,
  figure: number,
  findings: Findings,
): number | undefined {
  const bound = findings.read('wrong-bound', () => readWhole(claim.lowerBound, 'lowerBound'));
  if (bound === undefined) return undefined;
  const both = `"lowerBound" is ${grouped(bound)} and the plan's "${name}" is ${grouped(figure)}`;
  const status = bound === figure ? 'solved' : 'feasible';
  if (bound > figure) findings.add('wrong-bound', `The bound is too high: ${both}.`);
  else if (claim.status !== status)
    findings.add('wrong-bound', `The status must be "${status}", as ${both}.`);
  return bound;
}

/** For each mover, the tick of its last step or link. */
function costsOf({ count, piece, pace, ends, finals }: Motions): Float64Array {
  const costs = new Float64Array(finals.xs.length);
  for (let row = 0; row < count; row++) if (pace[row] !== REST) costs[piece[row]] = ends[row];
  return costs;
}

/** Reports the first forbidden step of each leg. */
function checkSteps(motions: Motions, floor: Floor, findings: Findings): void {
  for (let row = 0; row < motions.count && !findings.full; row++) {
    if (motions.isLink[row]) continue;
    const isBounce = motions.pace[row] === BOUNCE;
    const steps = isBounce ? 2 : motions.reach(row);
    let from = motions.y[row] * floor.width + motions.x[row];
    for (let step = 1; step <= steps; step++) {
      const sign = isBounce && step === 2 ? -1 : 1;
      const dx = sign * motions.dx[row];
      const dy = sign * motions.dy[row];
      const to = from + dy * floor.width + dx;
      if (!floor.allows(from, dx, dy)) {
        const tick = motions.begins[row] + step * Math.max(1, motions.pace[row]);
        floor.checkStep(from, to, findings, { tick, piece: motions.piece[row] });
        break;
      }
      from = to;
    }
  }
}

function checkTimeRules(
  { grid, goals }: CheckedFleet,
  tracks: readonly Track[],
  floor: Floor,
  findings: Findings,
): void {
  const timetable = new Timetable(grid);
  const visits: { visit: Visit; piece: number }[] = [];
  tracks.forEach((track, piece) => {
    let last = standing(0, 0);
    for (last of visitsOf(track, floor.width)) {
      if (timetable.concerns(last)) visits.push({ visit: last, piece });
    }
    const stay = standing(goals[piece], last.last + 1, Infinity);
    if (last.to === stay.to && timetable.concerns(stay)) visits.push({ visit: stay, piece });
  });
  for (const { visit, piece } of visits.sort((a, b) => a.visit.first - b.visit.first)) {
    if (findings.full) return;
    for (const fault of timetable.faultsOf(visit, 0))
      reportAt(findings, floor, fault, visit.to, piece);
  }
}
