/** Picks the search that fits a path problem, and words its outcome. */
import type { Cell } from '../model/grid-types.js';
import { goalsAreWalls, impossible, outOfStates } from '../model/outcomes.js';
import type { PathProblem, PlanOptions } from '../model/problem-types.js';
import { readOptions } from '../model/read-options.js';
import { readPathProblem } from '../model/read-problems.js';
import type { ImpossiblePath, PathResult } from '../model/result-types.js';
import { counted } from '../model/text.js';
import { endsInReach, isSealedOff, mayApproach, nearestApproach, QUICK_LOOK } from './approach.js';
import { searchCells } from './cell-search.js';
import type { CornerGraph } from './corner-graph.js';
import { costOverflow } from './costs.js';
import { drawDirect, isDirect, nearestDirect } from './direct.js';
import { withGoalTable } from './goal-steps.js';
import { FEW_GOALS, type Goals, goalsOf, isGoal } from './goals.js';
import { searchGraph } from './graph-search.js';
import { searchJumps } from './jump-search.js';
import { raiseDoubt, stateLimit } from './meter.js';
import { indexOf } from './prepare.js';
import { type Query, queryOf } from './query.js';
import { withSpace } from './space.js';
import { priced, traceBack } from './waypoints.js';

/** The corner graph looks round each cell on which the path may end; for more, jumps are faster. */
const MOST_GRAPH_ENDS = 32;
/** A long search spends one cell in this many states on asking whether the goals are shut in. */
const STATES_PER_POCKET_CELL = 32;

/** A least-cost path from the start to the nearest goal. */
export function findPath(problem: PathProblem, options?: PlanOptions): PathResult {
  const { grid, start, goals, diagonals, within, closest } = readPathProblem(problem);
  const query = queryOf(grid, start, diagonals, readOptions(options));
  const { board, meter } = query;
  // No two cells are further apart than this.
  const reach = Math.min(within, board.width + board.height) | 0;

  const toGoal = search(query, goals, reach);
  const waypoints =
    toGoal ?? (closest && !meter.ranOut ? searchClosest(query, goals, reach) : undefined);
  if (meter.ranOut) return outOfStates('path', stateLimit(meter.options));
  if (!waypoints) return walledOff(query, goals, within);
  const path = priced(waypoints, query.prices, board.width);
  if (path.cost === Infinity) return costOverflow();
  if (!toGoal) return { ...walledOff(query, goals, within), closest: path };
  return { kind: 'path', status: 'solved', cost: path.cost, waypoints };
}

function search(query: Query, goals: Int32Array, within: number): Cell[] | undefined {
  const { board, grid, start, prices } = query;
  const index = indexOf(grid, board.diagonals);
  if (!mayApproach(query, goals, within, index?.regions)) return undefined;
  if (!prices.costs && goals.length === 1 && within === 0) {
    if (isDirect(board, start, goals[0])) return drawDirect(board, start, goals[0]);
    if (index?.graph) return searchGraph(query, index.graph, [goals[0]]);
  }
  if (index?.graph && goals.length * (2 * within + 1) ** 2 <= MOST_GRAPH_ENDS) {
    return searchEnds(query, index.graph, endsInReach(query, goals, within, index.regions));
  }
  if (!index) {
    raiseDoubt(query.meter, (states) =>
      isSealedOff(query, goals, within, states / STATES_PER_POCKET_CELL),
    );
  }
  if (goals.length <= FEW_GOALS) return searchGrid(query, goalsOf(board, start, goals, within));
  return withGoalTable(query, goals, within, (table) =>
    searchGrid(query, goalsOf(board, start, goals, within, table)),
  );
}

/** The graph knows only paths that bend on a corner, so a direct one may beat what it finds. */
function searchEnds(query: Query, graph: CornerGraph, ends: number[]): Cell[] | undefined {
  const { board, start } = query;
  const direct = nearestDirect(board, start, ends);
  const bent = searchGraph(query, graph, ends, direct?.length);
  return bent ?? (direct && drawDirect(board, start, direct.end));
}

function searchGrid(query: Query, goals: Goals): Cell[] | undefined {
  const { width, diagonals } = query.board;
  return withSpace(query.grid.size, (space) => {
    const end = query.prices.costs
      ? searchCells(query, space, (_, x, y) => isGoal(goals, x, y), goals)
      : searchJumps(query, space, goals);
    if (end < 0) return undefined;
    return traceBack(end, (cell) => space.cameFrom[cell], width, diagonals !== 'never');
  });
}

/** The way to the closest cell is the way to the goals with the least `within` that has one. */
function searchClosest(query: Query, goals: Int32Array, failed: number): Cell[] | undefined {
  const regions = indexOf(query.grid, query.board.diagonals)?.regions;
  // Mostly the goal is a wall beside open ground, and there is no need to flood the region.
  if (!mayApproach(query, goals, failed, regions)) {
    for (let within = failed + 1; within <= QUICK_LOOK; within++) {
      if (!mayApproach(query, goals, within, regions)) continue;
      const waypoints = search(query, goals, within);
      if (waypoints || query.meter.ranOut) return waypoints;
      break;
    }
  }
  return search(query, goals, nearestApproach(query, goals));
}

function walledOff({ board }: Query, goals: Int32Array, within: number): ImpossiblePath {
  if (within === 0 && goals.every((goal) => board.walls[goal] === 1)) {
    return goalsAreWalls('path', goals.length);
  }
  const goal = goals.length === 1 ? 'the goal' : 'every goal';
  const aim = within === 0 ? goal : `every cell within ${counted(within, 'step')} of ${goal}`;
  return impossible('path', 'walled-off', `Walls cut the start off from ${aim}.`);
}
