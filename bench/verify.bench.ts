/** How long `verify` takes to settle timed routes, fewest ticks and fleets, beside the planner. */
import { deepStrictEqual } from 'node:assert';
import {
  type FleetOptions,
  type Problem,
  type Result,
  solve,
  type Verdict,
  verify,
} from 'gridmoves';
import { at, doorway, halls, shutCorridor, tenfold } from './support/levels.js';
import { timedAlone } from './support/measure.js';
import { seededBelow } from './support/random.js';
import { figure, printTable } from './support/report.js';

const rows: Record<string, string | number>[] = [];

function measure(
  job: string,
  problem: Problem,
  result: Result,
  expected: Verdict['optimal'],
  planner?: number,
): void {
  const { answer, milliseconds } = timedAlone(() => verify(problem, result));
  deepStrictEqual([answer.violations, answer.optimal], [[], expected], job);
  const [ticks] = Object.entries(result).flatMap(([key, value]) =>
    key === 'arrival' || key === 'ticks' ? [value as number] : [],
  );
  rows.push({
    Job: job,
    Ticks: ticks ?? '',
    Verdict: expected,
    'verify, ms': milliseconds,
    'Planner, ms': planner ?? '',
  });
}

function planAndMeasure(
  job: string,
  problem: Problem,
  expected: Verdict['optimal'],
  options?: FleetOptions,
): Result {
  const { answer, milliseconds } = timedAlone(() => solve(problem, options));
  measure(job, problem, answer, expected, milliseconds);
  return answer;
}

function crowd(side: number, count: number): Problem {
  const below = seededBelow(count);
  const [starts, goals] = [0, 1].map(() => {
    const cells = new Set<number>();
    while (cells.size < count) cells.add(below(side * side));
    return [...cells].map((cell) => at(cell % side, Math.floor(cell / side)));
  });
  const movers = starts.map((start, i) => ({ start, goal: goals[i] }));
  return { kind: 'fleet', grid: { width: side, height: side }, movers };
}

for (const side of [256, tenfold(256)]) {
  const problem = halls(side);
  const name = `${side}×${side}, 39 doors and 48 patrols`;
  const best = planAndMeasure(name, problem, 'proved');
  planAndMeasure(`${name}, no waiting`, { ...problem, wait: false }, 'proved');
  const until = 'arrival' in best ? best.arrival + 1 : 0;
  const closures = [...problem.grid.closures, { ...at(0, side - 1), from: 0, until }];
  measure(
    `${name}, a tick late`,
    problem,
    solve({ ...problem, grid: { ...problem.grid, closures } }),
    'refuted',
  );
}
for (const side of [64, tenfold(64)]) {
  const claim = { kind: 'route', status: 'impossible', reason: 'cut-off', message: '' } as const;
  measure(
    `${side}×${side}, a guard and 12 distant patrols: impossible`,
    shutCorridor(side, 'a guard', 12),
    claim,
    'proved',
  );
}
const quickest = (side: number, count: number): Problem => ({
  ...doorway(side, count, 4),
  minimize: 'ticks',
});
planAndMeasure('100 pieces through a door, no certificate', quickest(64, 100), 'proved');
for (const [side, count] of [
  [256, 1000],
  [tenfold(256), 10_000],
]) {
  const name = `${figure(count)} pieces through a door, by their cut`;
  planAndMeasure(name, quickest(side, count), 'proved', { certificate: true });
}
for (const side of [256, tenfold(256)]) {
  const {
    grid: { width, walls },
    start,
    goal,
  } = halls(side);
  walls.fill(1, (side - 2) * side, (side - 1) * side);
  planAndMeasure(
    `${side}×${side}, the closest path to a goal that is walled off`,
    { kind: 'path', grid: { width, walls }, start, goal, closest: true },
    'proved',
  );
}
const turning = { ...halls(256), turnTicks: 1 };
planAndMeasure('256×256 halls, a turning route', turning, 'proved');
planAndMeasure('20 movers on 32×32', crowd(32, 20), 'proved');
planAndMeasure('1,000 movers on 256×256, first plan', crowd(256, 1000), 'unchecked', {
  gap: Infinity,
});
printTable('Checking', rows);
