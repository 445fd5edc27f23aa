/** Why there is no route, in words that say what to change. */
import { graphOf } from '../space/graph.js';
import { regionsOf } from '../space/regions.js';
import { allRules, cellAt, type GridData } from '../model/grid/data.js';
import type { TimedMover } from '../model/kinds/route.js';
import { impossible, stopped } from '../model/plan/outcomes.js';
import type { Impossible, Stopped } from '../model/result-types.js';
import { listRules, type StoredRule, timingOf } from '../model/grid/rule-set.js';
import { describeCell, grouped } from '../model/text.js';
import type { RouteFinding, Unfinished } from './findings.js';

type Failure = Impossible<'route'> | Stopped<'route'>;

const MOST_NAMED = 4;

function startOf({ grid, start }: TimedMover): string {
  return describeCell(cellAt(start, grid.size.width));
}

export function startBlocked(mover: TimedMover): Impossible<'route'> {
  const { grid, start, startTime } = mover;
  const opening = grid.terrain.opensAt?.[start] ?? 0;
  const cause =
    opening > startTime ? `it opens at tick ${opening}` : 'a closure or an obstacle is on it';
  const message = `The start ${startOf(mover)} is not free at tick ${startTime}: ${cause}. Start at another time or place.`;
  return impossible('route', 'start-blocked', message);
}

export function nowhereToStay(): Impossible<'route'> {
  const message =
    'No goal is ever free for good, as "stay" asks: a closure or an obstacle remains on each, or keeps coming back.';
  return impossible('route', 'goal-never-free', message);
}

export function unfinished(finding: Unfinished): Stopped<'route'> {
  if (finding.end === 'over-budget') return finding.budget.stopped('route');
  return stopped(
    'route',
    'max-tick',
    'The search passed tick 2^53, beyond which ticks cannot be counted exactly.',
  );
}

export function explainFailure(
  mover: TimedMover,
  goals: readonly number[],
  finding: Exclude<RouteFinding, { end: 'goal' }>,
): Failure {
  const { grid } = mover;
  const start = startOf(mover);
  if (finding.end === 'boxed-in') {
    const message = `The mover may not wait, and no step from the start ${start} is open at tick ${mover.startTime + 1}.`;
    return impossible('route', 'boxed-in', message);
  }
  const goal =
    goals.length === 1 ? `the goal ${describeCell(cellAt(goals[0], grid.size.width))}` : 'any goal';
  if (finding.end === 'goals-shut') {
    const takers = listRules(grid.rules).filter((rule) => goals.includes(cellTakenForGood(rule)));
    const message = `A closure or an obstacle takes ${goals.length === 1 ? goal : 'every goal'} for good before the mover can be there: ${describeRules(takers, grid)}.`;
    return impossible('route', 'cut-off', message);
  }
  if (finding.end === 'exhausted') {
    const { rules, nearest } = finding.blockage;
    const message = `Walls leave a way to ${goal}, but whatever the mover does, it is kept out or caught first by ${describeRules(rules, grid)}. It gets no nearer than ${describeCell(cellAt(nearest, grid.size.width))}.`;
    return impossible('route', 'cut-off', message);
  }
  const ending = finding.end === 'over-budget' ? finding.budget.ended : undefined;
  const isOutOfTime = ending === 'time-limit' || ending === 'aborted';
  if (finding.end !== 'walled-off' && (isOutOfTime || !areApart(mover, goals)))
    return unfinished(finding);
  const walls = grid.terrain.barriers ? 'Walls and barriers' : 'Walls';
  return impossible(
    'route',
    'walled-off',
    `${walls} leave no way from the start ${start} to ${goal}.`,
  );
}

function areApart({ grid, start, diagonals }: TimedMover, goals: readonly number[]): boolean {
  const regions = regionsOf(graphOf(grid, diagonals));
  return goals.every((goal) => regions[goal] !== regions[start]);
}

/** -1 if there is none. */
function cellTakenForGood(rule: StoredRule): number {
  const { period, firstEnd } = timingOf(rule);
  if (period > 1 || firstEnd < Infinity) return -1;
  return 'cell' in rule ? rule.cell : rule.path[rule.path.length - 1];
}

/** Each by where it is, and by its place in the grid's own lists. */
function describeRules(rules: readonly StoredRule[], grid: GridData): string {
  const { closures, obstacles } = allRules(grid.rules);
  const place = (cell: number): string => describeCell(cellAt(cell, grid.size.width));
  const names = rules.slice(0, MOST_NAMED).map((rule) => {
    if ('cell' in rule)
      return `the door at ${place(rule.cell)} (closures[${closures.indexOf(rule)}])`;
    const key = `(obstacles[${obstacles.indexOf(rule)}])`;
    if (rule.after === 'stay')
      return `the obstacle that parks at ${place(cellTakenForGood(rule))} ${key}`;
    return `the ${rule.after === 'loop' ? 'patrol' : 'obstacle'} that starts at ${place(rule.path[0])} ${key}`;
  });
  if (rules.length > MOST_NAMED) names.push(`${grouped(rules.length - MOST_NAMED)} more`);
  return names.length === 1 ? names[0] : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}
