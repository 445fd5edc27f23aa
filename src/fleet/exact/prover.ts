/** The exact side of a fleet: the optimum, or a bound on it, or movers that have no plan. */
import { regionsOf } from '../../space/regions.js';
import { terrainOf } from '../../model/grid/data.js';
import { Random } from '../../search/random.js';
import { stretch } from '../stretch.js';
import { Incumbent, type Instance, instanceOf, type Method } from '../instance.js';
import type { TimedPath } from '../../timed/path.js';
import { GroupSolver } from './group-solver.js';
import { Groups } from './groups.js';
import { isPocketed, outOfOrder } from './narrows.js';
import type { Reasoning } from './conflicts/splits.js';
import { Occupancy } from './paths/occupancy.js';
import { OverBudget } from '../../search/over-budget.js';
import { type Search, Work } from './work.js';
import { PROOFS, PROOF_MEMORY } from '../tuning.js';

export const ALL_REASONING: Reasoning = {
  targets: true,
  corridors: true,
  mutexes: true,
  pairs: true,
  boards: true,
};

/** Adds what it proves to `best`. It ends when all is settled, or its memory is used up. */
export function* prove(instance: Instance, best: Incumbent, reasoning = ALL_REASONING): Method {
  const work = new Work(instance.budget);
  const { areas, crowds } = surveyOf(instance);
  const solver = new GroupSolver(instance, areas, reasoning, work);
  const needsQuick = !instance.isUniform && best.paths === undefined;
  const quick = needsQuick ? new GroupSolver(quickened(instance), areas, reasoning, work) : solver;
  try {
    let stuck = best.paths ? undefined : yield* quickDeadlock(quick, crowds, best, instance);
    if (stuck === undefined) {
      // To put off a deadline never shows that there is no plan. Sums of costs can.
      const helpers = new Set([quick, solver]);
      if (instance.minimize === 'sumOfCosts') helpers.delete(solver);
      const search = settleAll(solver, crowds, best);
      const help = seekDeadlock([...helpers], crowds, best, instance);
      stuck = yield* helpers.size > 0 && !best.paths ? work.race(search, help, 1) : search;
    }
    if (stuck === undefined) return;
    best.deadlocked = stuck.toSorted((a, b) => a - b);
    for (const each of new Set([quick, solver])) dropBystanders(bySums(each), best);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
  }
}

/**
 * The same fleet with no turning, and every hop one tick long. It has far fewer boards, and every
 * plan of the real fleet is one of its own, so its deadlocks are real. Without time rules its plans
 * can be stretched to fit, so it has them all.
 */
function quickened(instance: Instance): Instance {
  const { grid, paces, budget, stepTables, leastCosts } = instance;
  const links = grid.terrain.links?.map((link) => ({ ...link, cost: 1 }));
  const terrain = terrainOf({ ...grid.terrain, costs: undefined, links });
  const rules = { grid: { ...grid, terrain }, turnTicks: 0, paces: paces.map(() => 1) };
  // Least costs that are too high only make its plans dearer, and no bound is taken from it.
  return { ...instanceOf({ ...instance, ...rules }, budget), tables: stepTables, leastCosts };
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
  real: Instance,
): Search<readonly number[] | undefined> {
  const { instance, work } = solver;
  if (!solver.reasoning.boards) return undefined;
  for (const movers of crowds) {
    const stuck = best.paths
      ? undefined
      : (outOfOrder(instance, movers) ?? packedIn(solver, movers));
    if (stuck) return stuck;
    work.spend(10 * movers.length);
    if (work.isDue()) yield;
  }
  // Rules that repeat multiply the boards by their period, and may have no part in a deadlock.
  for (const movers of (instance.timetable?.period ?? 1) > 1 ? studiedOf(instance, crowds) : []) {
    if (best.paths || movers.length < 2 || !solver.isTight(movers)) continue;
    if ((yield* work.within(PROOFS.glance, solver.canPass(movers))) === false) return movers;
  }
  if (best.paths || (instance.graph.isPlain && !instance.timetable)) return undefined;
  // Barriers and doors make pockets within a large region, which its crowd would long hide.
  const pocketed: number[][] = [];
  for (const movers of crowds) {
    const suspects: number[] = [];
    for (const mover of movers.length > PROOFS.manyMovers ? movers : []) {
      if (isPocketed(instance, mover, work)) suspects.push(mover);
      if (work.isDue()) yield;
    }
    pocketed.push(suspects);
  }
  return yield* work.within(10 * PROOFS.glance, seekDeadlock([solver], pocketed, best, real));
}

/** Without following, a mover needs an empty cell to step into. */
function packedIn({ instance, areas }: GroupSolver, movers: number[]): number[] | undefined {
  const { graph, starts, goals, following } = instance;
  const isFull = !following && areas[regionsOf(graph)[starts[movers[0]]]] === movers.length;
  return isFull && movers.some((mover) => starts[mover] !== goals[mover]) ? movers : undefined;
}

/** Movers among these that have no plan, by each solver in turn. It gives up if there are none. */
function* seekDeadlock(
  solvers: readonly GroupSolver[],
  crowds: readonly number[][],
  best: Incumbent,
  real: Instance,
): Search<readonly number[]> {
  for (const solver of solvers) {
    const found = new Incumbent('sumOfCosts');
    for (const search = settleAll(bySums(solver), crowds, found); !best.paths; yield) {
      const step = search.next();
      if (step.value) return step.value;
      if (step.done) break;
    }
    const isReal = solver.instance === real;
    const paths =
      found.paths && (isReal ? found.paths : yield* stretch(real, found.paths, new Random(0)));
    if (paths) best.offer(paths);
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
  const { tables, graph, space, leastCosts, minimize } = instance;
  let room = tables.allFit ? Infinity : PROOF_MEMORY.tableBytes / (4 * space.stateCount);
  let steps = PROOF_MEMORY.steps;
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
  const occupancy = new Occupancy(instance, work);
  for (const suspect of suspects) {
    const movers = (best.deadlocked ?? []).filter((mover) => mover !== suspect);
    if (movers.length === 0) return;
    const search = solver.solve({ movers, occupancy, atLeast: 0, onBound: () => Infinity });
    const glance = work.within(PROOFS.glance / suspects.length, search);
    // To yield now would end the planner, with the deadlock as it stands.
    let step = glance.next();
    while (!step.done) step = glance.next();
    if (step.value?.bound === Infinity) best.deadlocked = movers;
  }
}
