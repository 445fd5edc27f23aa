/** A planner never ignores a rule: what it cannot honour, it refuses here, and says who can. */
import { type GridmovesError, tooLarge, unsupported } from '../errors.js';
import type { GridData, StoredLink } from '../grid/data.js';
import { hasClosure, hasObstacle } from '../grid/rule-set.js';
import { LIMITS } from '../limits.js';
import type { Fields } from './values.js';

/** In the order in which they are refused. `fractions` are costs that are no whole numbers of ticks. */
const GRID_RULES = [
  'opensAt',
  'closures',
  'obstacles',
  'costs',
  'barriers',
  'links',
  'fractions',
] as const;
const MOVER_RULES = ['turnCost', 'turnTicks', 'facing', 'pace', 'following'] as const;

export type GridRule = (typeof GRID_RULES)[number];
type Rule = GridRule | (typeof MOVER_RULES)[number];

const GROUND = ['costs', 'barriers', 'links'] as const;
const TIMED = [...GROUND, 'opensAt', 'closures', 'turnTicks', 'facing'] as const;

const PLANNERS = {
  findPath: {
    offer: 'findPath (kind "path")',
    honours: [...GROUND, 'fractions', 'turnCost', 'facing'],
  },
  planRoute: { offer: 'planRoute (kind "route")', honours: [...TIMED, 'obstacles'] },
  planFleet: {
    offer: 'planFleet (kind "fleet")',
    honours: [...TIMED, 'obstacles', 'pace', 'following'],
  },
  createFleet: { offer: 'createFleet', honours: [...TIMED, 'pace', 'following'] },
  planFormation: { offer: 'planFormation (kind "formation")', honours: [] },
} satisfies Record<string, { offer: string; honours: Rule[] }>;

export type Planner = keyof typeof PLANNERS;

const honours = (planner: Planner, rule: Rule): boolean =>
  (PLANNERS[planner].honours as Rule[]).includes(rule);

const isFraction = (cost: number): boolean => !Number.isInteger(cost) || cost > LIMITS.tick;
const firstFraction = (costs: Float64Array): number => costs.findIndex(isFraction);
const firstFractionalLink = (links: readonly StoredLink[]): number =>
  links.findIndex(({ cost }) => isFraction(cost));

export function costPath(cell: number, { size: { width } }: GridData): string {
  return `grid.costs[${Math.floor(cell / width)}][${cell % width}]`;
}

function findFraction(grid: GridData): { path: string; cost: number } | undefined {
  const { costs, links, tables } = grid.terrain;
  const link = links ? tables.get(firstFractionalLink, links) : -1;
  if (links && link >= 0) return { path: `grid.links[${link}].cost`, cost: links[link].cost };
  const cell = costs ? tables.get(firstFraction, costs) : -1;
  return costs && cell >= 0 ? { path: costPath(cell, grid), cost: costs[cell] } : undefined;
}

function has(grid: GridData, rule: GridRule): boolean {
  if (rule === 'closures') return grid.rules !== undefined && hasClosure(grid.rules);
  if (rule === 'obstacles') return grid.rules !== undefined && hasObstacle(grid.rules);
  return (rule === 'fractions' ? findFraction(grid) : grid.terrain[rule]) !== undefined;
}

/** Names every planner that honours all of the grid, and `extra` too. */
function offers(grid: GridData | undefined, extra: Rule[], but?: Planner): string {
  const needs = [...GRID_RULES.filter((rule) => grid && has(grid, rule)), ...extra];
  const fitting = (Object.keys(PLANNERS) as Planner[])
    .filter((planner) => planner !== but && needs.every((rule) => honours(planner, rule)))
    .map((planner) => PLANNERS[planner].offer);
  const last = fitting.pop();
  if (last) return `use ${fitting.length > 0 ? `${fitting.join(', ')} or ` : ''}${last}`;
  const names = needs.map((rule) => (rule === 'fractions' ? 'costs that are not whole' : rule));
  return `no planner follows all of these at once: ${names.join(', ')}`;
}

function refusal(grid: GridData, rule: GridRule, who: string, ways: string): GridmovesError {
  const fraction = rule === 'fractions' && findFraction(grid);
  if (!fraction) {
    const isTimeRule = rule === 'opensAt' || rule === 'closures';
    const what = isTimeRule ? `time rules such as ${rule}` : rule;
    return unsupported(`grid.${rule}`, `${who} does not follow ${what}; ${ways}`);
  }
  const { path, cost } = fraction;
  return cost > LIMITS.tick
    ? tooLarge(path, `a step of ${cost} ticks is above the limit of 10^15`)
    : unsupported(path, `for ${who} a cost is a whole number of ticks, found ${cost}; ${ways}`);
}

/** Refuses a grid with a rule that `planner` does not honour. `who` is the call, if it is a kin of it. */
export function refuseUnhonoured(grid: GridData, planner: Planner, who: string = planner): void {
  const { opensAt, costs, barriers, links } = grid.terrain;
  if (!(grid.rules ?? opensAt ?? costs ?? barriers ?? links)) return;
  const rule = GRID_RULES.find((each) => !honours(planner, each) && has(grid, each));
  if (rule) throw refusal(grid, rule, who, offers(grid, []));
}

/** For a setting, such as a size, under which `planner` honours fewer rules. `undo` lifts it. */
export function refuseUnder(
  grid: GridData,
  planner: Planner,
  setting: { who: string; undo: string; refuses: readonly GridRule[] },
): void {
  const rule = setting.refuses.find((each) => has(grid, each));
  if (rule) throw refusal(grid, rule, setting.who, waysOut(grid, planner, setting.undo));
}

/** `undo`, and then the other planners that fit. */
export function waysOut(grid: GridData, planner: Planner, undo: string): string {
  return `${undo}, or ${offers(grid, [], planner)}`;
}

/** Refuses a key for a way of moving that only other planners have, such as a formation's `pace`. */
export function refuseMovementKeys(fields: Fields, planner: Planner, who: string = planner): void {
  const key = MOVER_RULES.find((rule) => fields[rule] !== undefined && !honours(planner, rule));
  if (!key) return;
  const twin = key === 'turnCost' ? 'turnTicks' : key === 'turnTicks' ? 'turnCost' : undefined;
  const own = twin && honours(planner, twin) ? `give it ${twin}, or ` : '';
  throw unsupported(key, `${who} has no ${key}; ${own}${offers(undefined, [key])}`);
}
