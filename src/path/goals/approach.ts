/** How near to the goals the mover can get, in steps as on an empty grid. */
import { floodRegion, type Regions } from '../../space/regions.js';
import { flood } from '../../space/flood.js';
import { searchCells } from '../cells/a-star.js';
import type { Query } from '../query.js';
import { withMemory } from '../memory.js';
import { forSpansNear } from '../../space/near.js';
import { isLocal, stepsFromSpan, stepsTable } from './steps.js';

/** How far around the goals a quick look goes. */
export const QUICK_LOOK = 32;

/**
 * False only if no cell within reach of a goal will do: all are walls or, where `regions` are
 * known, outside the start's. A wide reach is left to the search unless regions can settle it.
 */
export function mayApproach(
  { graph, start }: Query,
  goals: Int32Array,
  within: number,
  regions: Regions | undefined,
): boolean {
  const labels = regions ?? graph.walls;
  const label = labels[start];
  if (within === 0) {
    for (let i = 0; i < goals.length; i++) if (labels[goals[i]] === label) return true;
    return false;
  }
  if (!isLocal(graph, goals, within) || (!regions && within > QUICK_LOOK)) return true;
  let found = false;
  forSpansNear(graph, goals, within, (first, last) => {
    for (let cell = first; cell <= last && !found; cell++) found = labels[cell] === label;
  });
  return found;
}

/**
 * True only if every cell within reach of a goal is shut away from the start, in pockets of at
 * most `mostCells` in all. A flood backwards from the goals shows it.
 */
export function isEnclosed(
  { graph, start }: Query,
  goals: Int32Array,
  within: number,
  mostCells: number,
): boolean {
  if (goals.length * (2 * within + 1) ** 2 > mostCells) return false;
  const { walls } = graph;
  const pocket = new Set<number>();
  forSpansNear(graph, goals, within, (first, last) => {
    for (let cell = first; cell <= last; cell++) if (walls[cell] === 0) pocket.add(cell);
  });
  const isOpen = (): boolean => pocket.has(start) || pocket.size > mostCells;
  flood(graph, 'backwards', pocket, (cell) => {
    if (pocket.has(cell) || isOpen()) return false;
    pocket.add(cell);
    return true;
  });
  return !isOpen();
}

/** The cells within reach of a goal that lie in the start's region. */
export function endsInReach(
  { graph, start }: Query,
  goals: Int32Array,
  within: number,
  regions: Regions,
): number[] {
  const ends: number[] = [];
  forSpansNear(graph, goals, within, (first, last) => {
    for (let cell = first; cell <= last; cell++)
      if (regions[cell] === regions[start]) ends.push(cell);
  });
  return ends;
}

/** The fewest steps from a goal to any cell that the mover can reach. It visits them all. */
export function nearestApproach(query: Query, goals: Int32Array): number {
  const { graph, grid, start } = query;
  let fewest = Infinity;
  let table: Int32Array | undefined;
  let work = 0;
  const visit = (first: number, last: number): void => {
    work += goals.length;
    if (work <= graph.walls.length) {
      fewest = Math.min(fewest, stepsFromSpan(graph, goals, first, last));
      return;
    }
    // Asking every goal has by now cost as much as a table of all cells does.
    table ??= stepsTable(graph, goals);
    for (let cell = first; cell <= last; cell++) fewest = Math.min(fewest, table[cell]);
  };
  const visitOne = (cell: number): boolean => {
    visit(cell, cell);
    return false;
  };
  query.areGoalsEnclosed = undefined;
  withMemory(grid, (memory) => {
    // With barriers or links, a region may hold cells that the mover cannot reach.
    if (graph.isPlain) floodRegion(graph, start, memory.marks, memory.begin(), visit);
    else searchCells(query, memory, visitOne);
  });
  return fewest;
}
