/** `planFleet` against the C++ planners: how soon there is a plan, and how good it gets. */
import { type FleetResult, planFleet } from 'gridmoves';
import { geometricMean, timed } from '../support/measure.js';
import { printTable, printTarget, ratio } from '../support/report.js';
import { type BenchFleet, checked, publicFleets } from './instances.js';
import {
  BRIEF_MILLISECONDS,
  figuresOf,
  IMPROVERS,
  type PeerFigures,
  SECONDS,
} from './peer-figures.js';

/** The seconds at which the cost is read from the run's progress. */
const MARKS = [1, 3];

const costIn = (figures: PeerFigures | undefined): number | string =>
  figures === undefined ? '' : (figures.cost ?? 'none');

/** Races every peer that is set on every chosen map, for the other parts to read. */
export function benchPeers(): void {
  for (const fleet of publicFleets()) {
    const costs = (['lacam0', ...IMPROVERS] as const).map(
      (peer) => `${peer} ${costIn(figuresOf(peer, fleet)) || 'not raced'}`,
    );
    console.log(`${fleet.name}: ${costs.join(', ')}`);
  }
}

export function benchFirstPlan(): void {
  const leads: number[] = [];
  const rows = [];
  for (const fleet of publicFleets()) {
    const plan = (): FleetResult => planFleet(fleet.problem, { gap: Infinity });
    const { sumOfCosts } = checked(fleet.problem, plan());
    const peer = figuresOf('lacam0', fleet);
    const theirs = peer?.cost ? peer.milliseconds : undefined;
    const rounds = (theirs ?? 0) <= BRIEF_MILLISECONDS ? 3 : 1;
    const ours = Math.min(...Array.from({ length: rounds }, () => timed(plan).milliseconds));
    // It reports whole milliseconds, cut down, so its time is taken to be at least half of one.
    const lead = theirs === undefined ? undefined : Math.max(theirs, 0.5) / ours;
    if (lead !== undefined) leads.push(lead);
    rows.push({
      'Map, movers': fleet.name,
      'Ours, ms': ours,
      'lacam0, ms': theirs ?? costIn(peer),
      Lead: lead === undefined ? '' : ratio(lead),
      'Our cost': sumOfCosts,
      'Its cost': costIn(peer),
    });
  }
  printTable("A fleet's first plan", rows);
  if (leads.length === 0) return;
  printTarget(`Lead over lacam0, geometric mean of ${leads.length}`, geometricMean(leads), {
    atLeast: 4,
  });
  printTarget('The least lead', Math.min(...leads), { atLeast: 1.5 });
}

export function benchCost(): void {
  const shares: { early: number; last: number }[] = [];
  const rows = [];
  for (const fleet of publicFleets()) {
    const { costs, lowerBound } = curveOf(fleet);
    const peers = IMPROVERS.map((peer) => figuresOf(peer, fleet));
    const least = Math.min(...peers.map((figures) => figures?.cost ?? Infinity));
    const [early, last] = costs.slice(-2).map((cost) => cost / least);
    if (least < Infinity) shares.push({ early, last });
    const labels = ['First', ...[...MARKS, SECONDS].map((seconds) => `${seconds} s`)];
    rows.push({
      'Map, movers': fleet.name,
      Bound: lowerBound,
      ...Object.fromEntries(costs.map((cost, i) => [labels[i], cost < Infinity ? cost : 'none'])),
      ...Object.fromEntries(IMPROVERS.map((peer, i) => [peer, costIn(peers[i])])),
      '3 s / best': least < Infinity ? early.toFixed(3) : '',
      '10 s / best': least < Infinity ? last.toFixed(3) : '',
    });
  }
  printTable(`Our sum of costs over time, and the peers' after ${SECONDS} s`, rows);
  if (shares.length === 0) return;
  const [early, last] = [shares.map(({ early }) => early), shares.map(({ last }) => last)];
  const mean = `geometric mean of ${shares.length}`;
  printTarget(`After 3 s against the best peer, ${mean}`, geometricMean(early), { atMost: 1 });
  printTarget(`After 10 s, ${mean}`, geometricMean(last), { atMost: 1 });
  printTarget('After 10 s, the worst', Math.max(...last), { atMost: 1 });
}

/** The costs of one run's first plan, of its plan at each mark, and of its last. */
function curveOf({ problem }: BenchFleet): { costs: number[]; lowerBound: number } {
  const marked = MARKS.map(() => Infinity);
  let first: number | undefined;
  const result = planFleet(problem, {
    timeLimit: 1000 * SECONDS,
    onProgress({ done, cost = Infinity }) {
      if (cost < Infinity) first ??= cost;
      for (const [i, seconds] of MARKS.entries()) if (done <= 1000 * seconds) marked[i] = cost;
    },
  });
  const { sumOfCosts, lowerBound } = checked(problem, result);
  return { costs: [first ?? sumOfCosts, ...marked, sumOfCosts], lowerBound };
}
