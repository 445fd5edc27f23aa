/** Looks at each mover as if it were alone: can it get there at all, and how soon? */
import { regionsOf } from '../space/regions.js';
import { cellAt } from '../model/grid/data.js';
import type { Estimate, Target } from '../timed/interval-query.js';
import { searchIntervals } from '../timed/interval-search.js';
import type { Timetable } from '../timed/timetable.js';
import type { Instance } from './instance.js';
import { NO_TRAFFIC, Traffic } from './stepwise/traffic.js';

/** Searches among time rules share this many states, and each may always take a few. */
const SHARED_STATES = 3_000_000;
const OWN_STATES = 20_000;

export interface Obstruction {
  readonly reason: 'start-blocked' | 'walled-off' | 'goal-never-free' | 'cut-off' | 'deadlock';
  readonly movers: readonly number[];
}

/** Fills `leastCosts`, unless some movers have no way even alone. */
export function* survey(instance: Instance): Generator<void, Obstruction | undefined, void> {
  const { graph, timetable, starts, goals, leastCosts, tables } = instance;
  const regions = regionsOf(graph);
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
    find('walled-off', (mover) => regions[starts[mover]] !== regions[goals[mover]]) ??
    find('goal-never-free', (mover) => lastVisitTo(mover) === Infinity);
  if (plain) return plain;

  const stepsOf = tables.allFit ? stepsByTable(instance) : stepsBySearch(instance);
  for (let mover = 0; mover < goals.length; mover++) {
    leastCosts[mover] = Math.max(stepsOf(mover), lastVisitTo(mover));
    yield;
  }
  const behindBarriers = find('walled-off', isStranded);
  if (behindBarriers || !timetable || !tables.allFit) return behindBarriers;

  const end = instance.budget.states + SHARED_STATES;
  for (let mover = 0; mover < goals.length; mover++) {
    const maxStates = Math.max(OWN_STATES, end - instance.budget.states);
    leastCosts[mover] = arrivalAlone(instance, timetable, mover, maxStates) ?? leastCosts[mover];
    if (isStranded(mover)) return { reason: 'cut-off', movers: [mover] };
    yield;
  }
  return undefined;
}

function stepsByTable({ tables, starts }: Instance): (mover: number) => number {
  return (mover) => {
    const steps = tables.of(mover)[starts[mover]];
    return steps === tables.far ? Infinity : steps;
  };
}

function stepsBySearch({ graph, starts, goals, budget }: Instance): (mover: number) => number {
  const empty = new Traffic(graph, NO_TRAFFIC);
  return (mover) => {
    const before = empty.states;
    const route = empty.route(starts[mover], goals[mover], false);
    budget.take(empty.states - before);
    return route ? route.cells.length - 1 : Infinity;
  };
}

/** The tick from which the mover alone can stay on its goal, if `maxStates` settle that. */
function arrivalAlone(
  { grid, graph, starts, goals, tables, budget }: Instance,
  timetable: Timetable,
  mover: number,
  maxStates: number,
): number | undefined {
  const distances = tables.of(mover);
  const at: Estimate['at'] = (x, y) => distances[y * graph.width + x];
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
