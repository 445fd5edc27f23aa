/** Picks the search that fits a path problem, and words its outcome. */
import { gridForSize } from '../space/footprint.js';
import type { Graph } from '../space/graph.js';
import type { WithIterables } from '../model/grid/types.js';
import {
  type ImpossiblePath,
  type PathProblem,
  type PathResult,
  readPathProblem,
  type Waypoint,
} from '../model/kinds/path.js';
import { goalsAreWalls, impossible } from '../model/plan/outcomes.js';
import type { PlanOptions } from '../model/problem-types.js';
import { readOptions } from '../model/read/options.js';
import { counted } from '../model/text.js';
import { searchCells } from './cells/a-star.js';
import { isCluttered, searchClutter } from './cells/clutter.js';
import { searchFewestTurns } from './cells/fewest-turns.js';
import { heuristicOf } from './cells/heuristic.js';
import { searchTurning, type Turning } from './cells/turning.js';
import { drawDirect, isDirect } from './direct.js';
import { isEnclosed, mayApproach, nearestApproach, QUICK_LOOK } from './goals/approach.js';
import { FEW_GOALS, type Goals, goalsOf, isGoal } from './goals/goals.js';
import { withGoalTable } from './goals/steps.js';
import { searchJumps } from './jump/search.js';
import { indexOf, type PathIndex } from './prepare.js';
import { costOverflow, isEvenAndPlain } from './prices.js';
import { type Query, queryOf } from './query.js';
import { type PathMemory, withMemory } from './memory.js';
import { straighten } from './straighten.js';
import { costOfPath, markSize, quartersOf, traceBack } from './waypoints.js';

/** A long search spends one cell in this many states on asking whether the goals are shut in. */
const STATES_PER_POCKET_CELL = 32;

/** What a query is after. */
interface Aim extends Turning {
  readonly goals: Int32Array;
  readonly index: PathIndex | undefined;
}

/** A least-cost path from the start to the nearest goal. */
export function findPath(
  problem: WithIterables<PathProblem, 'goal'>,
  options?: PlanOptions,
): PathResult {
  const { grid, start, goals, diagonals, within, closest, size, fewestTurns, turnCost, facing } =
    readPathProblem(problem);
  const query = queryOf(gridForSize(grid, size), start, diagonals, readOptions(options));
  const aim = { goals, fewestTurns, turnCost, facing, index: indexOf(grid, diagonals, size) };
  const { graph, budget } = query;
  // No two cells are further apart than this.
  const reach = Math.min(within, graph.width + graph.height) | 0;

  const toGoal = search(query, aim, reach);
  const waypoints =
    toGoal ?? (closest && !budget.ended ? searchClosest(query, aim, reach) : undefined);
  if (budget.ended) return budget.stopped('path');
  if (!waypoints) return walledOff(graph, goals, within, size);
  const cost =
    costOfPath(waypoints, query) + (turnCost && turnCost * quartersOf(waypoints, facing));
  if (cost === Infinity) return costOverflow();
  markSize(waypoints, size);
  if (!toGoal) return { ...walledOff(graph, goals, within, size), closest: { cost, waypoints } };
  return { kind: 'path', status: 'solved', cost, waypoints };
}

function search(query: Query, aim: Aim, within: number): Waypoint[] | undefined {
  const { graph, start } = query;
  const { goals, fewestTurns, turnCost, index } = aim;
  if (!mayApproach(query, goals, within, index?.regions)) return undefined;
  if (turnCost === 0 && isEvenAndPlain(query) && goals.length === 1 && within === 0) {
    if (isDirect(graph, start, goals[0])) return drawDirect(graph, start, goals[0]);
    // The same two lines in the other order.
    if (isDirect(graph, goals[0], start)) return drawDirect(graph, goals[0], start).reverse();
  }
  if (!fewestTurns && turnCost === 0 && index?.canSearch(goals, within))
    return index.search(query, goals, within);
  if (!index || !graph.isPlain) {
    query.areGoalsEnclosed = (states) =>
      isEnclosed(query, goals, within, states / STATES_PER_POCKET_CELL);
  }
  const searchWith = (table?: Uint8Array): Waypoint[] | undefined =>
    withMemory(query.grid, (memory) =>
      searchGrid(query, memory, aim, goalsOf(graph, start, goals, within, table)),
    );
  return goals.length <= FEW_GOALS ? searchWith() : withGoalTable(query, goals, within, searchWith);
}

function searchGrid(
  query: Query,
  memory: PathMemory,
  aim: Aim,
  goals: Goals,
): Waypoint[] | undefined {
  const { grid, graph, prices } = query;
  let end: number;
  if (aim.turnCost > 0 || aim.fewestTurns || !isEvenAndPlain(query)) {
    const heuristic = heuristicOf(
      query,
      goals,
      aim.index?.boundFor(query, aim.goals, goals.within),
    );
    if (aim.turnCost > 0) return searchTurning(query, memory, heuristic, aim);
    if (aim.fewestTurns) return searchFewestTurns(query, memory, heuristic);
    end = searchCells(query, memory, (_, x, y) => isGoal(goals, x, y), heuristic);
  } else if (goals.onlyX >= 0 && !goals.hasDiagonals && isCluttered(query, goals)) {
    const waypoints = searchClutter(query, memory, goals);
    return waypoints && straighten(waypoints, graph, prices);
  } else {
    end = searchJumps(query, memory, goals);
  }
  if (end < 0) return undefined;
  const waypoints = traceBack(end, (cell) => memory.cameFrom[cell], grid, goals.hasDiagonals);
  return straighten(waypoints, graph, prices);
}

/** The way to the closest cell is the way to the goals with the least `within` that has one. */
function searchClosest(query: Query, aim: Aim, failed: number): Waypoint[] | undefined {
  const { goals } = aim;
  const regions = aim.index?.regions;
  // Mostly the goal is a wall beside open ground, and there is no need to flood the region.
  if (!mayApproach(query, goals, failed, regions)) {
    for (let within = failed + 1; within <= QUICK_LOOK; within++) {
      if (!mayApproach(query, goals, within, regions)) continue;
      const waypoints = search(query, aim, within);
      if (waypoints || query.budget.ended) return waypoints;
      break;
    }
  }
  const nearest = nearestApproach(query, goals);
  return query.budget.ended ? undefined : search(query, aim, nearest);
}

function walledOff(graph: Graph, goals: Int32Array, within: number, size: number): ImpossiblePath {
  const isOnlyGoal = goals.length === 1;
  const cutOff = (message: string): ImpossiblePath => impossible('path', 'walled-off', message);
  if (within === 0 && goals.every((goal) => graph.walls[goal] === 1)) {
    if (size === 1) return goalsAreWalls('path', goals.length);
    return cutOff(`A mover of size ${size} does not fit on ${isOnlyGoal ? 'the' : 'any'} goal.`);
  }
  const goal = isOnlyGoal ? 'the goal' : 'every goal';
  const aim = within === 0 ? goal : `every cell within ${counted(within, 'step')} of ${goal}`;
  const cause = graph.barriers ? 'Walls and barriers' : 'Walls';
  const mover = size === 1 ? '' : `, for a mover of size ${size}`;
  return cutOff(`${cause} cut the start off from ${aim}${mover}.`);
}
