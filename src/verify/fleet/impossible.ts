/** Whether a fleet really has no plan, and for the reason given. */
import { invalid } from '../../model/errors.js';
import { terrainOf } from '../../model/grid/data.js';
import type { CheckedFleet } from '../../model/kinds/fleet.js';
import type { CheckedRoute } from '../../model/kinds/route.js';
import { readMoverNumbers } from '../../model/read/result.js';
import { counted } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import type { Claim } from '../read-result.js';
import { factsOf, objectionTo, settleNoRoute } from '../route/impossible.js';
import { Groups } from './groups.js';
import { isBrisk } from './poses.js';

/** Of the movers that a result names, so many are examined each by itself. */
const MOST_EXAMINED = 4;

export function checkNoFleet(fleet: CheckedFleet, claim: Claim, findings: Findings): Optimal {
  const named = findings.read('malformed-result', () => readNamed(claim.movers ?? [], fleet));
  if (!named) return 'unchecked';
  const examined = claim.reason === 'deadlock' ? [] : named.slice(0, MOST_EXAMINED);
  const alone = examined.map((mover) => routeOf(fleet, mover));
  const facts = alone.map(factsOf);
  const isProved = alone.some((route, i) => settleNoRoute(route, facts[i]) === 'proved');
  const optimal = isProved ? 'proved' : settleNoPlan(fleet, named);
  if (optimal === 'refuted') return findings.notImpossible('a search over whole boards finds one');

  examined.forEach((mover, i) => {
    const objection = objectionTo(claim.reason, facts[i], 0);
    if (!objection) return;
    const message = `The reason given is "${claim.reason}", but for mover ${mover} ${objection}.`;
    findings.add('wrong-reason', message, { piece: mover });
  });
  return optimal;
}

/**
 * A fleet that has no plan when every step takes one tick has none when steps are slower. Without
 * closures and obstacles the reverse holds too: all can wait before each tick's steps until the
 * slowest is ready. So the far smaller search is made first.
 */
function settleNoPlan(fleet: CheckedFleet, suspects: readonly number[]): Optimal {
  const optimal = new Groups(hastened(fleet), true).settleNoPlan(suspects);
  if (optimal !== 'refuted' || !fleet.grid.rules || isBrisk(fleet)) return optimal;
  return new Groups(fleet, true).settleNoPlan(suspects);
}

function hastened(fleet: CheckedFleet): CheckedFleet {
  const { grid, paces } = fleet;
  const links = grid.terrain.links?.map((link) => ({ ...link, cost: 1 }));
  const terrain = terrainOf({ ...grid.terrain, costs: undefined, links });
  return { ...fleet, grid: { ...grid, terrain }, turnTicks: 0, paces: paces.map(() => 1) };
}

function readNamed(value: unknown, { starts }: CheckedFleet): number[] {
  const named = readMoverNumbers(value, 'movers');
  const i = named.findIndex((mover) => mover >= starts.length);
  if (i < 0) return named;
  throw invalid(
    `movers[${i}]`,
    `there is no mover ${named[i]} among ${counted(starts.length, 'mover')}`,
  );
}

/** At pace 1, which can do whatever a slower one can. */
function routeOf(fleet: CheckedFleet, mover: number): CheckedRoute {
  const { grid, starts, goals, diagonals, turnTicks, facings } = fleet;
  const trip = { start: starts[mover], goals: goals.subarray(mover, mover + 1) };
  return {
    kind: 'route',
    grid,
    ...trip,
    startTime: 0,
    wait: true,
    stay: true,
    diagonals,
    turnTicks,
    facing: facings[mover],
  };
}
