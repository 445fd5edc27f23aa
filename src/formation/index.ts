import { cellAt, toRows } from '../model/grid/data.js';
import { readGrid } from '../model/grid/grid.js';
import type { WithIterables } from '../model/grid/types.js';
import { type CheckedFormation, readFormationProblem } from '../model/kinds/formation.js';
import type { FormationProblem, PlanOptions } from '../model/problem-types.js';
import { readOptions } from '../model/read/options.js';
import type {
  FormationCertificate,
  FormationResult,
  SolvedFormation,
} from '../model/result-types.js';
import { Budget } from '../search/budget.js';
import { OverBudget } from '../search/over-budget.js';
import { Matching } from './ticks/bottleneck.js';
import { findFlow } from './moves/coarse-to-fine.js';
import { findFewestTicks } from './ticks/fewest-ticks.js';
import { FlowSolver, movesOf } from './moves/flow.js';
import { Occupancy } from './ticks/occupancy.js';
import { hold } from './progress.js';
import { replay } from './ticks/replay.js';
import { Rerouter } from './ticks/reroute.js';
import { writePlan } from './routes.js';
import { schedule } from './moves/schedule.js';
import { findShortage, type Task, taskOf } from './task.js';

/** Above the cells of the largest grid, and low enough that as many legs fit in about 1.4 GB. */
const DEFAULT_MAX_STATES = 20_000_000;
/** Timing a move takes time but no memory, so it counts as a small part of a state. */
const MOVES_PER_STATE = 50;

/**
 * Moves interchangeable pieces onto targets without collisions, in the fewest moves or the fewest
 * ticks. With unequal counts, min(pieces, targets) targets end up occupied.
 */
export function planFormation(
  problem: WithIterables<FormationProblem, 'pieces' | 'targets'>,
  options?: PlanOptions,
): FormationResult {
  const checked = readFormationProblem(problem);
  const settings = readOptions(options);
  const budget = new Budget(settings, DEFAULT_MAX_STATES);
  const task = taskOf(checked);
  const shortage = findShortage(task);
  if (shortage) return shortage;
  if (keptAlive.length === 0) keepShapesAlive(checked);
  try {
    const plan = checked.minimize === 'moves' ? planFewestMoves : planFewestTicks;
    return plan(checked, task, budget, settings.certificate);
  } catch (error) {
    if (error instanceof OverBudget) return budget.stopped('formation');
    throw error;
  }
}

function planFewestMoves(
  problem: CheckedFormation,
  task: Task,
  budget: Budget,
  wantsCertificate: boolean,
): SolvedFormation {
  const { pieces } = problem;
  const { network } = task;
  const flow = findFlow(task, budget);
  const { potentials } = flow;
  // Amounts have no direction of their own, so this turns the whole flow round.
  if (task.isReversed) for (let cell = 0; cell < network.cells; cell++) potentials[cell] *= -1;
  hold(budget, movesOf(flow) / MOVES_PER_STATE);
  const plan = writePlan(schedule(pieces, flow, network, budget), pieces, network, budget);
  return wantsCertificate ? { ...plan, certificate: certificateOf(potentials, problem) } : plan;
}

function planFewestTicks(
  problem: CheckedFormation,
  task: Task,
  budget: Budget,
  wantsCertificate: boolean,
): SolvedFormation {
  const { network, isReversed } = task;
  const flow = findFlow(task, budget);
  const { routes, cut } = findFewestTicks(task, flow, budget, wantsCertificate);
  const plan = writePlan(replay(routes, task, budget), problem.pieces, network, budget);
  if (!cut) return plan;
  const potentials = isReversed ? flow.potentials.map((potential) => -potential) : flow.potentials;
  const places = cut.map(({ cell, tick }) => ({
    ...cellAt(cell, network.width),
    tick: isReversed ? plan.ticks - 1 - tick : tick,
  }));
  return { ...plan, certificate: { ...certificateOf(potentials, problem), cut: places } };
}

/** The potentials, lowered or raised together so that the least is 0. Walls show 0. */
function certificateOf(potentials: Int32Array, { grid }: CheckedFormation): FormationCertificate {
  const { walls } = grid.terrain;
  const least = walls.reduce(
    (low, wall, cell) => (wall ? low : Math.min(low, potentials[cell])),
    Infinity,
  );
  const shown = potentials.map((potential, cell) => (walls[cell] ? 0 : potential - least));
  return { potentials: toRows(shown, grid.size) };
}

const keptAlive: object[] = [];

/**
 * V8 forgets the shape of a class once no instance is alive, and discards all optimised code that
 * relied on it. A plan made after a garbage collection then takes up to twice as long, so one
 * instance of each busy class, for a grid of one cell, is kept for good.
 */
function keepShapesAlive(problem: CheckedFormation): void {
  const none = new Int32Array(0);
  const task = taskOf({
    ...problem,
    grid: readGrid({ width: 1, height: 1 }),
    pieces: none,
    targets: none,
  });
  const potentials = new Int32Array(2);
  const budget = new Budget(readOptions(undefined));
  keptAlive.push(
    new FlowSolver(task, potentials, budget),
    new Matching(task, [], 0, budget),
    new Rerouter(new Occupancy(task.network, []), { task, potentials, budget }),
  );
}
