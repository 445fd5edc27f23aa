/** Looks at each mover as if it were alone: can it get there at all, and how soon? */
import { regionsOf } from '../space/regions.js';
import { cellAt } from '../model/grid/data.js';
import { quartersBetween } from '../model/grid/facing.js';
import type { Estimate, Target } from '../timed/interval-query.js';
import { searchIntervals } from '../timed/interval-search.js';
import type { Timetable } from '../timed/timetable.js';
import { type Incumbent, type Instance, type Method, startStateOf } from './instance.js';
import { AT_GOAL, nearnessOf } from './stepwise/guides/guide.js';
import { GUIDES, SURVEY } from './tuning.js';

export interface Obstruction {
  readonly reason: 'start-blocked' | 'walled-off' | 'goal-never-free' | 'cut-off' | 'deadlock';
  readonly movers: readonly number[];
}

/** Fills `leastCosts`, unless some movers have no way even alone. */
export function* survey(instance: Instance): Generator<void, Obstruction | undefined, void> {
  const { graph, timetable, starts, goals, leastCosts, ground } = instance;
  // On a vast map the search for a route tells the same, and mostly far sooner.
  const regions = graph.walls.length > GUIDES.mostCells ? undefined : regionsOf(graph);
  const isWalledOff = (mover: number): boolean =>
    regions ? regions[starts[mover]] !== regions[goals[mover]] : graph.walls[goals[mover]] === 1;
  const lastVisitTo = (mover: number): number => timetable?.freeForGoodFrom(goals[mover]) ?? 0;
  const find = (
    reason: Obstruction['reason'],
    isHit: (mover: number) => boolean,
  ): Obstruction | undefined => {
    const movers = [...goals.keys()].filter(isHit);
    return movers.length > 0 ? { reason, movers } : undefined;
  };
  const isStranded = (mover: number): boolean => leastCosts[mover] === Infinity;

  const plain =
    find('start-blocked', (mover) => timetable?.isFree(starts[mover], 0) === false) ??
    find('walled-off', isWalledOff) ??
    find('goal-never-free', (mover) => lastVisitTo(mover) === Infinity);
  if (plain) return plain;

  for (const [mover, steps] of (yield* ground.leastSteps()).entries())
    leastCosts[mover] = Math.max(leastTicks(instance, mover, steps), lastVisitTo(mover));
  const behindBarriers = find('walled-off', isStranded);
  if (behindBarriers || !timetable || goals.length > SURVEY.mostMovers) return behindBarriers;

  const end = instance.budget.states + SURVEY.sharedStates;
  for (let mover = 0; mover < goals.length; mover++) {
    const maxStates = Math.max(SURVEY.ownStates, end - instance.budget.states);
    const arrival =
      arrivalAlone(instance, timetable, mover, yield* stepsToGoal(instance, mover), maxStates) ?? 0;
    leastCosts[mover] = Math.max(leastCosts[mover], arrival);
    if (isStranded(mover)) return { reason: 'cut-off', movers: [mover] };
    yield;
  }
  return undefined;
}

/** What bounds on the movers' costs say of the figure that is minimised. */
export function boundOf(leastCosts: Float64Array, minimize: Instance['minimize']): number {
  return leastCosts.reduce((a, b) => (minimize === 'ticks' ? Math.max(a, b) : a + b), 0);
}

/**
 * Where steps differ in length, the survey only counts them. Tables of ticks give a closer bound, but
 * take several times as long, so a first plan does not wait for them.
 */
export function* tightenBounds(instance: Instance, best: Incumbent): Method {
  const { tables, leastCosts, minimize } = instance;
  if (instance.isUniform || !tables.allFit) return;
  for (let mover = 0; mover < leastCosts.length; mover++) {
    const ticks = tables.of(mover)[startStateOf(instance, mover)];
    leastCosts[mover] = Math.max(leastCosts[mover], ticks);
    if (mover % 16 === 0) best.raiseBound(boundOf(leastCosts, minimize));
    yield;
  }
  best.raiseBound(boundOf(leastCosts, minimize));
}

/** A bound on a trip of at least so many steps: each at the mover's pace, and the turns that it must make. */
function leastTicks(instance: Instance, mover: number, steps: number): number {
  const { graph, starts, goals, facings, paces, turnTicks } = instance;
  if (instance.isUniform || graph.links.length > 0) return steps;
  const [start, goal] = [cellAt(starts[mover], graph.width), cellAt(goals[mover], graph.width)];
  const needed: number[] = [];
  if (goal.x !== start.x) needed.push(goal.x > start.x ? 0 : 2);
  if (goal.y !== start.y) needed.push(goal.y > start.y ? 1 : 3);
  if (needed.length === 0) return 0;
  const toFirst = Math.min(...needed.map((facing) => quartersBetween(facings[mover], facing)));
  return steps * paces[mover] + turnTicks * (toFirst + needed.length - 1);
}

/** A lower bound on the steps from each cell: from the mover's table, or as if there were no walls. */
function* stepsToGoal(
  { graph, starts, goals, ground }: Instance,
  mover: number,
): Generator<void, Estimate['at'], void> {
  if (!ground.hasTables) {
    const goal = cellAt(goals[mover], graph.width);
    if (graph.links.length > 0) return () => 0;
    if (graph.diagonals === 'never') return (x, y) => Math.abs(x - goal.x) + Math.abs(y - goal.y);
    return (x, y) => Math.max(Math.abs(x - goal.x), Math.abs(y - goal.y));
  }
  const tables = yield* ground.tables();
  const { spots } = tables.floor;
  tables.widen(mover, spots[starts[mover]], AT_GOAL);
  return (x, y) => AT_GOAL - nearnessOf(tables, mover, spots[y * graph.width + x]);
}

/** The tick from which it could stay on its goal, alone, at pace 1 and not turning, if `maxStates` settle that. */
function arrivalAlone(
  { grid, graph, starts, goals, budget }: Instance,
  timetable: Timetable,
  mover: number,
  at: Estimate['at'],
  maxStates: number,
): number | undefined {
  const target: Target = {
    estimate: { at, beside: at },
    aim: cellAt(goals[mover], graph.width),
    isLast: (_cell, _first, last) => last === Infinity,
    goalBound: (_timetable, tick) => Math.max(tick, timetable.freeForGoodFrom(goals[mover])),
    deadline: Infinity,
  };
  const alone = {
    grid,
    start: starts[mover],
    startTime: 0,
    wait: true,
    diagonals: graph.diagonals,
    turnTicks: 0,
    facing: 0,
  };
  return searchIntervals(target, { mover: alone, timetable, budget, maxStates }, (end, stays) => {
    if (end === 'found') return stays.firsts[stays.count - 1];
    return end === 'exhausted' ? Infinity : undefined;
  });
}
