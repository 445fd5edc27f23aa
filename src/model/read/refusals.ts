/** A planner never ignores part of a grid: what it cannot honour, it refuses here. */
import { type GridmovesError, tooLarge, unsupported } from '../errors.js';
import type { GridData, StoredLink } from '../grid/data.js';
import { LIMITS } from '../limits.js';
import { hasClosure } from '../grid/rule-set.js';

const WHO_FOLLOWS =
  'findPath (kind "path") does, for a mover of one cell, and so does planRoute (kind "route"), with waiting';

export function refuseTimeRules({ terrain, rules }: GridData, planner: string): void {
  if (!terrain.opensAt && !rules) return;
  const key = terrain.opensAt ? 'opensAt' : rules && hasClosure(rules) ? 'closures' : 'obstacles';
  throw unsupported(
    `grid.${key}`,
    `${planner} does not follow time rules; planRoute (kind "route") does, for one mover`,
  );
}

export function refuseCosts({ terrain }: GridData, planner: string): void {
  if (!terrain.costs) return;
  throw unsupported(
    'grid.costs',
    `${planner} counts every step as 1; findPath (kind "path") and planRoute (kind "route") follow costs, for one mover`,
  );
}

export function refuseBarriers({ terrain }: GridData, planner: string): void {
  if (!terrain.barriers) return;
  throw unsupported('grid.barriers', `${planner} does not follow barriers; ${WHO_FOLLOWS}`);
}

export function refuseLinks({ terrain }: GridData, planner: string): void {
  if (!terrain.links) return;
  throw unsupported('grid.links', `${planner} does not follow links; ${WHO_FOLLOWS}`);
}

const isUnfitForTicks = (cost: number): boolean => !Number.isInteger(cost) || cost > LIMITS.tick;
const firstUnfitCost = (costs: Float64Array): number => costs.findIndex(isUnfitForTicks);
const firstUnfitLink = (links: readonly StoredLink[]): number =>
  links.findIndex(({ cost }) => isUnfitForTicks(cost));

function unfitForTicks(cost: number, path: string): GridmovesError {
  return cost > LIMITS.tick
    ? tooLarge(path, `a step of ${cost} ticks is above the limit of 10^15`)
    : unsupported(
        path,
        `in a route a cost is a whole number of ticks, found ${cost}; findPath (kind "path") takes any cost`,
      );
}

export function requireWholeCosts({ size, terrain }: GridData, wait: boolean): void {
  const { costs, links, tables } = terrain;
  const link = links ? tables.get(firstUnfitLink, links) : -1;
  if (links && link >= 0) throw unfitForTicks(links[link].cost, `grid.links[${link}].cost`);
  if (!costs) return;
  const pathOf = (cell: number): string =>
    `grid.costs[${Math.floor(cell / size.width)}][${cell % size.width}]`;
  const unfit = tables.get(firstUnfitCost, costs);
  if (unfit >= 0) throw unfitForTicks(costs[unfit], pathOf(unfit));
  if (wait) return;
  const slow = costs.findIndex((cost) => cost > 1);
  throw unsupported(
    pathOf(slow),
    `a step that takes ${costs[slow]} ticks needs waiting; allow it, or use findPath (kind "path"), which has no clock`,
  );
}
