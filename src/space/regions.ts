/**
 * Which cells can reach one another. A diagonal step with a free side can be replaced by two
 * straight ones, so only 'always' joins more cells than 'never' does.
 *
 * Regions ignore barriers, and a link joins the regions of its ends. So no path leaves a region,
 * but only on a plain graph is there one between any two of its cells.
 */
import type { Graph } from './graph.js';

/** A number for each free cell, the same throughout its region; 0 for a wall. */
export type Regions = Uint8Array | Uint16Array | Int32Array;

/** Takes the cells from `first` to `last`, both included, which lie in one row. */
export type SpanVisitor = (first: number, last: number) => void;

/** No path joins two cells of different regions. O(cells), once for each graph. */
export function regionsOf(graph: Graph): Regions {
  return graph.tables.get(labelRegions, graph);
}

/** Writes `label` on all that walls leave joined to `start`. None of it may bear that label yet. */
export function floodRegion(
  { walls, width, diagonals }: Graph,
  start: number,
  labels: Regions,
  label: number,
  visit?: SpanVisitor,
): void {
  const overhang = diagonals === 'always' ? 1 : 0;
  const seeds = [start];
  const seedSpans = (from: number, to: number): void => {
    for (let cell = from; cell <= to; cell++) {
      const opensSpan = walls[cell] === 0 && (cell === from || walls[cell - 1] === 1);
      if (opensSpan && labels[cell] !== label) seeds.push(cell);
    }
  };
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (labels[seed] === label) continue;
    const rowFirst = seed - (seed % width);
    const rowLast = rowFirst + width - 1;
    let first = seed;
    let last = seed;
    labels[seed] = label;
    while (first > rowFirst && walls[first - 1] === 0) labels[--first] = label;
    while (last < rowLast && walls[last + 1] === 0) labels[++last] = label;
    visit?.(first, last);
    const from = Math.max(first - overhang, rowFirst);
    const to = Math.min(last + overhang, rowLast);
    if (rowFirst > 0) seedSpans(from - width, to - width);
    if (rowLast < walls.length - 1) seedSpans(from + width, to + width);
  }
}

/** Takes as few bytes a cell as the number of regions allows. */
function labelRegions(graph: Graph): Regions {
  const { walls } = graph;
  let labels: Regions = new Uint8Array(walls.length);
  let count = 0;
  for (let cell = 0; cell < walls.length; cell++) {
    if (walls[cell] === 1 || labels[cell] !== 0) continue;
    count++;
    if (count === 0x100) labels = new Uint16Array(labels);
    if (count === 0x10000) labels = new Int32Array(labels);
    floodRegion(graph, cell, labels, count);
  }
  return graph.links.length > 0 ? joinByLinks(graph, labels, count) : labels;
}

/** Union-find over the labels. */
function joinByLinks({ links }: Graph, labels: Regions, count: number): Regions {
  const leaders = new Int32Array(count + 1).map((_, label) => label);
  const leaderOf = (label: number): number => {
    while (leaders[label] !== label) label = leaders[label] = leaders[leaders[label]];
    return label;
  };
  for (const { from, to } of links) leaders[leaderOf(labels[from])] = leaderOf(labels[to]);
  for (let cell = 0; cell < labels.length; cell++) labels[cell] = leaderOf(labels[cell]);
  return labels;
}
