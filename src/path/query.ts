import { type Graph, graphOf } from '../space/graph.js';
import type { GridData } from '../model/grid/data.js';
import type { Diagonals } from '../model/grid/types.js';
import type { CheckedOptions } from '../model/read/options.js';
import { Budget } from '../search/budget.js';
import { type Prices, pricesOf } from './prices.js';

const STATES_BETWEEN_PAUSES = 1 << 10;
/** After this many states, a search first looks whether its goals are enclosed. */
const FIRST_LOOK = 1 << 11;
const STATES_BETWEEN_REPORTS = 1 << 16;

/** What all the searches for one call have in common. Not a class: see `Budget.keepsShape`. */
export interface Query {
  /** As the mover finds it, whatever its size. */
  readonly grid: GridData;
  readonly graph: Graph;
  readonly prices: Prices;
  readonly start: number;
  /** It has no default limit, as a search takes each cell at most once. */
  readonly budget: Budget;
  /** The states that the budget has granted and no search has taken yet. */
  credit: number;
  /** Asked ever more rarely as a search grows long. A yes ends that search. */
  areGoalsEnclosed: ((states: number) => boolean) | undefined;
}

export function queryOf(
  grid: GridData,
  start: number,
  diagonals: Diagonals,
  options: CheckedOptions,
): Query {
  const graph = graphOf(grid, diagonals);
  const budget = new Budget(options);
  const prices = pricesOf(graph);
  return { grid, graph, prices, start, budget, credit: 0, areGoalsEnclosed: undefined };
}

/** Counts one more state, and says whether the search may take it. */
export function takeState(query: Query): boolean {
  return query.credit-- > 0 || pause(query);
}

/** States are granted in batches, which keeps all of this out of the loops of the searches. */
function pause(query: Query): boolean {
  const { budget, areGoalsEnclosed } = query;
  const { states } = budget;
  const batch = Math.max(Math.min(STATES_BETWEEN_PAUSES, budget.maxStates - states), 1);
  if (!budget.take(batch)) return false;
  query.credit = (batch - 1) | 0;
  if (states === 0) return true;
  if (states % STATES_BETWEEN_REPORTS === 0) budget.report({ phase: 'searching', done: states });
  const hasQuadrupled = Math.log2(states / FIRST_LOOK) % 2 === 0;
  return !(hasQuadrupled && areGoalsEnclosed?.(states));
}
