/** The exact side of a fleet: the optimum, or a bound on it, or movers that have no plan. */
import { regionsOf } from '../../space/regions.js';
import { Incumbent, type Instance, type Method, type TimedPath } from '../instance.js';
import { GroupSolver } from './group-solver.js';
import { Groups } from './groups.js';
import { isPocketed, outOfOrder } from './narrows.js';
import type { Reasoning } from './conflicts/splits.js';
import { Occupancy } from './paths/occupancy.js';
import { OverBudget } from '../../search/over-budget.js';
import { type Search, Work } from './work.js';

export const ALL_REASONING: Reasoning = {
  targets: true,
  corridors: true,
  mutexes: true,
  pairs: true,
  boards: true,
};

/** Of a fleet that needs more, a part is studied. Its bound holds for the whole. */
const MOST_TABLE_BYTES = 64e6;
const MOST_STEPS = 500_000;
/** The work spent on a side question: whether a deadlock needs the rules that repeat, or some mover. */
const GLANCE = 200_000;
const MANY_MOVERS = 12;

/** Adds what it proves to `best`. It ends when all is settled, or its memory is used up. */
export function* prove(instance: Instance, best: Incumbent, reasoning = ALL_REASONING): Method {
  const work = new Work(instance.budget);
  const { areas, crowds } = surveyOf(instance);
  const solver = new GroupSolver(instance, areas, reasoning, work);
  try {
    let stuck = best.paths ? undefined : yield* quickDeadlock(solver, crowds, best);
    if (stuck === undefined) {
      // To put off a deadline tick by tick never shows that there is no plan. Sums of costs can.
      const search = settleAll(solver, crowds, best);
      const needsHelp = instance.minimize === 'ticks' && best.paths === undefined;
      stuck = yield* needsHelp ? work.race(search, seekDeadlock(solver, crowds, best), 1) : search;
    }
    if (stuck === undefined) return;
    best.deadlocked = stuck.toSorted((a, b) => a - b);
    dropBystanders(bySums(solver), best);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
  }
}

/** The area of each region, and the movers of each, the smallest regions first. */
function surveyOf({ graph, starts }: Instance): { areas: Int32Array; crowds: number[][] } {
  const regions = regionsOf(graph);
  const crowds = new Map<number, number[]>();
  let last = 0;
  starts.forEach((start, mover) => {
    const region = regions[start];
    if (!crowds.has(region)) crowds.set(region, []);
    crowds.get(region)?.push(mover);
    last = Math.max(last, region);
  });
  const areas = new Int32Array(last + 1);
  for (let cell = 0; cell < regions.length; cell++) {
    if (regions[cell] <= last) areas[regions[cell]]++;
  }
  const bySize = [...crowds].sort(([a], [b]) => areas[a] - areas[b]);
  return { areas, crowds: bySize.map(([, movers]) => movers) };
}

function* quickDeadlock(
  solver: GroupSolver,
  crowds: readonly number[][],
  best: Incumbent,
): Search<readonly number[] | undefined> {
  const { instance, work } = solver;
  if (!solver.reasoning.boards) return undefined;
  for (const movers of crowds) {
    const stuck = best.paths ? undefined : outOfOrder(instance, movers);
    if (stuck) return stuck;
    work.spend(10 * movers.length);
    if (work.isDue()) yield;
  }
  // Rules that repeat multiply the boards by their period, and may have no part in a deadlock.
  for (const movers of (instance.timetable?.period ?? 1) > 1 ? studiedOf(instance, crowds) : []) {
    if (best.paths || movers.length < 2 || !solver.isTight(movers)) continue;
    if ((yield* work.within(GLANCE, solver.canPass(movers))) === false) return movers;
  }
  if (best.paths || (instance.graph.isPlain && !instance.timetable)) return undefined;
  // Barriers and doors make pockets within a large region, which its crowd would long hide.
  const pocketed: number[][] = [];
  for (const movers of crowds) {
    const suspects: number[] = [];
    for (const mover of movers.length > MANY_MOVERS ? movers : []) {
      if (isPocketed(instance, mover, work)) suspects.push(mover);
      if (work.isDue()) yield;
    }
    pocketed.push(suspects);
  }
  return yield* work.within(10 * GLANCE, seekDeadlock(solver, pocketed, best));
}

/** Movers among these that have no plan. It gives up once it is clear that there are none. */
function* seekDeadlock(
  solver: GroupSolver,
  crowds: readonly number[][],
  best: Incumbent,
): Search<readonly number[]> {
  const found = new Incumbent('sumOfCosts');
  for (const search = settleAll(bySums(solver), crowds, found); best.paths === undefined; yield) {
    const step = search.next();
    if (step.value) return step.value;
    if (found.paths) best.offer(found.paths);
    if (step.done) break;
  }
  throw new OverBudget();
}

function bySums({ instance, areas, reasoning, work }: GroupSolver): GroupSolver {
  return new GroupSolver({ ...instance, minimize: 'sumOfCosts' }, areas, reasoning, work);
}

function* settleAll(
  solver: GroupSolver,
  crowds: readonly number[][],
  best: Incumbent,
): Search<readonly number[] | undefined> {
  const groups = new Groups(solver, best);
  const studied = studiedOf(solver.instance, crowds);
  for (const movers of studied) {
    const stuck = yield* groups.settle(movers);
    if (stuck || best.lowerBound >= best.cost) return stuck;
  }
  const { paths } = groups.occupancy;
  if (!paths.includes(undefined)) best.offer([...paths] as TimedPath[]);
  return undefined;
}

/** As many movers as there is memory for. */
function studiedOf(instance: Instance, crowds: readonly number[][]): number[][] {
  const { tables, graph, leastCosts, minimize } = instance;
  const cells = graph.walls.length;
  let room = tables.allFit ? Infinity : MOST_TABLE_BYTES / (4 * cells);
  let steps = MOST_STEPS;
  return crowds.map((movers) => {
    const order =
      minimize === 'ticks' ? movers.toSorted((a, b) => leastCosts[b] - leastCosts[a]) : movers;
    // A long wait takes no room, and few paths are longer than this.
    const stepsOf = (mover: number): number =>
      Math.min(leastCosts[mover], 2 * (graph.width + graph.height));
    return order.filter((mover) => --room >= 0 && (steps -= stepsOf(mover)) >= 0);
  });
}

/** Leaves out of a deadlock each mover without which it is quickly seen to remain one. */
function dropBystanders(solver: GroupSolver, best: Incumbent): void {
  const { instance, work } = solver;
  const suspects = best.deadlocked ?? [];
  const occupancy = new Occupancy(instance.graph, instance.starts.length, work);
  for (const suspect of suspects) {
    const movers = (best.deadlocked ?? []).filter((mover) => mover !== suspect);
    if (movers.length === 0) return;
    const search = solver.solve({ movers, occupancy, atLeast: 0, onBound: () => Infinity });
    const glance = work.within(GLANCE / suspects.length, search);
    // To yield now would end the planner, with the deadlock as it stands.
    let step = glance.next();
    while (!step.done) step = glance.next();
    if (step.value?.bound === Infinity) best.deadlocked = movers;
  }
}
