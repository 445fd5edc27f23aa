/**
 * A query on the corner graph. Both sides climb the hierarchy from the corners that they see. The
 * shortest path either peaks on a node that both climbs reach, or crosses the core, where A* with
 * landmarks looks for it until nothing in its frontier can beat the best so far.
 *
 * On open ground a cell sees very far, so each side first looks only within a radius. A path over a
 * corner beyond it is longer than the radius, so a result that is no longer than that is final.
 */
import type { Cell } from '../../model/grid/types.js';
import { Frontier } from '../../search/frontier.js';
import { emptyLength } from '../geometry.js';
import { crossTo, type Polyline, polylineAt } from '../polyline.js';
import { type Query, takeState } from '../query.js';
import type { CornerGraph } from './graph.js';
import { LANDMARKS } from './landmarks.js';
import { UpwardSearch } from './upward-search.js';

const SETTLED = -1;
const LEAST_RADIUS = 128;

class CornerSearch {
  private readonly index: CornerGraph;
  private readonly fromStart: UpwardSearch;
  private readonly fromEnds: UpwardSearch;
  private readonly frontier = new Frontier();
  /** For each node of the core that has been reached: its `estimate`, or `SETTLED`. */
  private readonly rest: Float64Array;
  /** For each landmark, over all exits from the core: the least of its distance plus the descent. */
  private readonly beyond = new Float64Array(LANDMARKS);
  /** Likewise the most of its distance less the descent. */
  private readonly before = new Float64Array(LANDMARKS);
  /** The box around the ends. */
  private left = 0;
  private right = 0;
  private top = 0;
  private bottom = 0;
  private hasDiagonals = false;
  /** The node on which the best path so far passes from one side to the other, and its length. */
  private meeting = -1;
  private best = Infinity;
  private readonly arcsToDraw: number[] = [];

  constructor(index: CornerGraph) {
    this.index = index;
    this.fromStart = new UpwardSearch(index);
    this.fromEnds = new UpwardSearch(index);
    this.rest = new Float64Array(index.coreSize);
  }

  run(query: Query, ends: readonly number[], toBeat: number): Cell[] | undefined {
    const { graph, start, budget } = query;
    this.hasDiagonals = graph.diagonals !== 'never';
    this.boxEnds(ends, graph.width);
    const gap = this.lengthToBox(start % graph.width, (start / graph.width) | 0);
    const widest = graph.width + graph.height;
    for (let wanted = Math.min(LEAST_RADIUS + 4 * gap, toBeat); ;) {
      const radius = Math.ceil(Math.min(wanted, widest)) | 0;
      this.best = toBeat;
      this.searchWithin(query, ends, radius);
      const isCutShort = this.fromStart.isCutShort || this.fromEnds.isCutShort;
      if (this.best <= radius || !isCutShort || budget.ended) break;
      wanted = this.best < Infinity ? this.best : 8 * wanted;
    }
    return this.meeting < 0 ? undefined : this.draw(query);
  }

  private searchWithin(query: Query, ends: readonly number[], radius: number): void {
    const { fromStart, fromEnds } = this;
    this.meeting = -1;
    fromStart.clear(radius);
    fromStart.setOutFrom(query.start, query);
    fromStart.rise(query);
    fromEnds.clear(radius);
    for (const end of ends) fromEnds.setOutFrom(end, query);
    fromEnds.rise(query);
    for (let i = 0; i < fromEnds.count; i++) this.meetOn(fromEnds.reached[i]);
    if (this.measureExits()) this.crossCore(query);
  }

  private meetOn(node: number): void {
    const length = this.fromStart.distance[node] + this.fromEnds.distance[node];
    if (length >= this.best) return;
    this.best = length;
    this.meeting = node;
  }

  private crossCore(query: Query): void {
    const { coreSize, firstEdge, targets, lengths, arcs } = this.index;
    const { frontier, fromStart, rest } = this;
    const { distance } = fromStart;
    frontier.clear();
    for (let i = 0; i < fromStart.count; i++) {
      const node = fromStart.reached[i];
      if (node < coreSize) frontier.push(distance[node] + (rest[node] = this.estimate(node)), node);
    }
    for (let node = frontier.pop(); node >= 0 && frontier.key < this.best; node = frontier.pop()) {
      if (rest[node] === SETTLED) continue;
      rest[node] = SETTLED;
      if (!takeState(query)) return;
      this.meetOn(node);
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
        const next = targets[edge];
        const offer = distance[node] + lengths[edge];
        if (offer >= distance[next]) continue;
        if (distance[next] === Infinity) rest[next] = this.estimate(next);
        else if (rest[next] === SETTLED) continue;
        fromStart.reach(next, offer, arcs[edge]);
        frontier.push(offer + rest[next], next);
      }
    }
  }

  /** False if no node of the core leads down to an end. */
  private measureExits(): boolean {
    const { coreSize, fromLandmarks } = this.index;
    const { beyond, before, fromEnds } = this;
    let hasExit = false;
    for (let i = 0; i < fromEnds.count; i++) {
      const exit = fromEnds.reached[i];
      if (exit >= coreSize) continue;
      const descent = fromEnds.distance[exit];
      for (let landmark = 0; landmark < LANDMARKS; landmark++) {
        const toExit = fromLandmarks[exit * LANDMARKS + landmark];
        if (!hasExit || toExit + descent < beyond[landmark]) beyond[landmark] = toExit + descent;
        if (!hasExit || toExit - descent > before[landmark]) before[landmark] = toExit - descent;
      }
      hasExit = true;
    }
    return hasExit;
  }

  private boxEnds(ends: readonly number[], width: number): void {
    this.left = this.right = ends[0] % width;
    this.top = this.bottom = (ends[0] / width) | 0;
    for (let i = 1; i < ends.length; i++) {
      this.left = Math.min(this.left, ends[i] % width);
      this.right = Math.max(this.right, ends[i] % width);
      this.top = Math.min(this.top, (ends[i] / width) | 0);
      this.bottom = Math.max(this.bottom, (ends[i] / width) | 0);
    }
  }

  private lengthToBox(x: number, y: number): number {
    const dx = Math.max(this.left - x, x - this.right, 0);
    const dy = Math.max(this.top - y, y - this.bottom, 0);
    return emptyLength(dx, dy, this.hasDiagonals);
  }

  /** A lower bound on the way from a node of the core to any end. */
  private estimate(node: number): number {
    const { fromLandmarks, xs, ys } = this.index;
    const { beyond, before } = this;
    let bound = this.lengthToBox(xs[node], ys[node]);
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const toNode = fromLandmarks[node * LANDMARKS + landmark];
      if (beyond[landmark] - toNode > bound) bound = beyond[landmark] - toNode;
      if (toNode - before[landmark] > bound) bound = toNode - before[landmark];
    }
    return bound;
  }

  private draw({ graph: { width }, start }: Query): Cell[] {
    const { fromStart, fromEnds, arcsToDraw } = this;
    const line = polylineAt(start, width, this.hasDiagonals);
    let node = this.meeting;
    let count = 0;
    for (; fromStart.arrival[node] >= 0; node = fromStart.before(node)) {
      arcsToDraw[count++] = fromStart.arrival[node];
    }
    crossTo(line, this.index.xs[node], this.index.ys[node]);
    this.drawArcs(line, count);
    for (node = this.meeting; fromEnds.arrival[node] >= 0; node = fromEnds.before(node)) {
      arcsToDraw[0] = fromEnds.arrival[node] ^ 1;
      this.drawArcs(line, 1);
    }
    const end = ~fromEnds.arrival[node];
    crossTo(line, end % width, (end / width) | 0);
    return line.waypoints;
  }

  /** Takes `count` arcs off the stack of those to draw, and splits each shortcut into its halves. */
  private drawArcs(line: Polyline, count: number): void {
    const { corners, heads, halves } = this.index;
    const { arcsToDraw } = this;
    while (count > 0) {
      let arc = arcsToDraw[--count];
      for (; halves[arc] >= 0; arc = halves[arc]) arcsToDraw[count++] = halves[arc ^ 1] ^ 1;
      crossTo(line, corners.xs[heads[arc]], corners.ys[heads[arc]]);
    }
  }
}

const newSearch = (index: CornerGraph): CornerSearch => new CornerSearch(index);

/** The shortest path over corners to any of `ends`, if there is one shorter than `toBeat`. */
export function searchCorners(
  query: Query,
  index: CornerGraph,
  ends: readonly number[],
  toBeat = Infinity,
): Cell[] | undefined {
  return query.graph.tables.lend(newSearch, index, (search) => search.run(query, ends, toBeat));
}
