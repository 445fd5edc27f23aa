import { Frontier } from '../../search/frontier.js';
import { emptyLength } from '../geometry.js';
import { type Query, takeState } from '../query.js';
import { noVisibleCorners } from './corners.js';
import type { CornerGraph } from './graph.js';

/** The nodes of the corner graph that one side of a path has reached, and how. */
export class UpwardSearch {
  /** Infinity for a node that has not been reached. */
  readonly distance: Float64Array;
  /** The arc by which each node was reached, or `~cell` if it was seen from that cell. */
  readonly arrival: Int32Array;
  /** The first `count` are in use. */
  readonly reached: Int32Array;
  count = 0;
  private readonly index: CornerGraph;
  private readonly frontier = new Frontier();
  private readonly seen = noVisibleCorners();

  constructor(index: CornerGraph) {
    this.index = index;
    this.distance = new Float64Array(index.xs.length).fill(Infinity);
    this.arrival = new Int32Array(index.xs.length);
    this.reached = new Int32Array(index.xs.length);
  }

  /** Whether a corner beyond the radius may have been missed. */
  get isCutShort(): boolean {
    return this.seen.isCutShort;
  }

  /** Begins again, looking no further than `radius` for corners. */
  clear(radius: number): void {
    this.seen.radius = radius;
    this.seen.isCutShort = false;
    while (this.count > 0) this.distance[this.reached[--this.count]] = Infinity;
    this.frontier.clear();
  }

  /** Reaches the corners that a cell sees. */
  setOutFrom(cell: number, { graph }: Query): void {
    const { corners, nodeOfCorner, xs, ys } = this.index;
    const { seen } = this;
    const y = (cell / graph.width) | 0;
    const x = cell - y * graph.width;
    const hasDiagonals = graph.diagonals !== 'never';
    corners.seenFrom(x, y, seen);
    for (let i = 0; i < seen.count; i++) {
      const node = nodeOfCorner[seen.corners[i]];
      const length = emptyLength(Math.abs(xs[node] - x), Math.abs(ys[node] - y), hasDiagonals);
      if (length < this.distance[node]) this.reach(node, length, ~cell);
    }
  }

  /** Edges outside the core lead to lower numbers, so the highest node waiting is always settled. */
  rise(query: Query): void {
    const { firstEdge, targets, lengths, arcs } = this.index;
    const { frontier, distance } = this;
    for (let node = frontier.pop(); node >= 0 && takeState(query); node = frontier.pop()) {
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
        const offer = distance[node] + lengths[edge];
        if (offer < distance[targets[edge]]) this.reach(targets[edge], offer, arcs[edge]);
      }
    }
  }

  /** Notes a shorter way to a node. */
  reach(node: number, distance: number, arrival: number): void {
    if (this.distance[node] === Infinity) {
      this.reached[this.count++] = node;
      if (node >= this.index.coreSize) this.frontier.push(~node, node);
    }
    this.distance[node] = distance;
    this.arrival[node] = arrival;
  }

  /** The node before one that was reached by an arc. */
  before(node: number): number {
    return this.index.nodeOfCorner[this.index.heads[this.arrival[node] ^ 1]];
  }
}
