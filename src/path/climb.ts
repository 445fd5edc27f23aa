import type { CornerGraph } from './corner-graph.js';
import { noSightings } from './corners.js';
import { Frontier } from './frontier.js';
import { takeState } from './meter.js';
import { emptyLength } from './moves.js';
import type { Query } from './query.js';

/** The nodes of the corner graph that one side of a path has reached, and how. */
export class Climb {
  /** Infinity for a node that has not been reached. */
  readonly distance: Float64Array;
  /** The arc by which each node was reached, or `~cell` if it was seen from that cell. */
  readonly arrival: Int32Array;
  /** The first `count` are in use. */
  readonly reached: Int32Array;
  count = 0;
  private readonly graph: CornerGraph;
  private readonly frontier = new Frontier();
  private readonly seen = noSightings();

  constructor(graph: CornerGraph) {
    this.graph = graph;
    this.distance = new Float64Array(graph.xs.length).fill(Infinity);
    this.arrival = new Int32Array(graph.xs.length);
    this.reached = new Int32Array(graph.xs.length);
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
  setOutFrom(cell: number, { board }: Query): void {
    const { corners, nodeOfCorner, xs, ys } = this.graph;
    const { seen } = this;
    const y = (cell / board.width) | 0;
    const x = cell - y * board.width;
    const hasDiagonals = board.diagonals !== 'never';
    corners.seenFrom(x, y, seen);
    for (let i = 0; i < seen.count; i++) {
      const node = nodeOfCorner[seen.corners[i]];
      const length = emptyLength(Math.abs(xs[node] - x), Math.abs(ys[node] - y), hasDiagonals);
      if (length < this.distance[node]) this.reach(node, length, ~cell);
    }
  }

  /** Edges outside the core lead to lower numbers, so the highest node waiting is always settled. */
  rise({ meter }: Query): void {
    const { firstEdge, targets, lengths, arcs } = this.graph;
    const { frontier, distance } = this;
    for (let node = frontier.pop(); node >= 0 && takeState(meter); node = frontier.pop()) {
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
      if (node >= this.graph.coreSize) this.frontier.push(~node, node);
    }
    this.distance[node] = distance;
    this.arrival[node] = arrival;
  }

  /** The node before one that was reached by an arc. */
  before(node: number): number {
    return this.graph.nodeOfCorner[this.graph.heads[this.arrival[node] ^ 1]];
  }
}
