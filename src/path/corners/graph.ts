/** The index of a uniform grid: its corners, joined, contracted and measured from landmarks. */
import type { Graph } from '../../space/graph.js';
import { emptyLength } from '../geometry.js';
import { Adjacency } from './adjacency.js';
import { contract } from './contraction.js';
import { Corners, noVisibleCorners } from './corners.js';
import { type Edges, measureLandmarks } from './landmarks.js';

/** Keeps preparation under about 1 GB. */
const MOST_CORNERS = 2 ** 21;
const MOST_EDGES = 2 ** 23;
/** The order of edges only breaks ties, so a corner that sees thousands is sorted only roughly. */
const SORTING_WINDOW = 16;

/** The nodes of the core come first, then the others, the last to be contracted first. */
export interface CornerGraph extends Edges {
  readonly corners: Corners;
  readonly nodeOfCorner: Int32Array;
  readonly coreSize: number;
  /** Where each node is. */
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly fromLandmarks: Float64Array;
  /** For drawing: the arc of each edge, and as in `Adjacency` each arc's first half and its corner. */
  readonly arcs: Int32Array;
  readonly halves: Int32Array;
  readonly heads: Int32Array;
}

/** Nothing if the graph would be too large. */
export function buildCornerGraph(graph: Graph): CornerGraph | undefined {
  const corners = new Corners(graph);
  const adjacency =
    corners.count <= MOST_CORNERS && joinCorners(corners, graph.diagonals !== 'never');
  if (!adjacency) return undefined;
  const contracted = contract(adjacency);
  const coreSize = corners.count - contracted.length;
  const nodeOfCorner = new Int32Array(corners.count).fill(-1);
  const cornerOfNode = new Int32Array(corners.count);
  contracted.forEach((corner, i) => (nodeOfCorner[corner] = corners.count - 1 - i));
  for (let corner = 0, core = 0; corner < corners.count; corner++) {
    if (nodeOfCorner[corner] < 0) nodeOfCorner[corner] = core++;
    cornerOfNode[nodeOfCorner[corner]] = corner;
  }
  const { firstEdge, targets, lengths, arcs } = packEdges(adjacency, nodeOfCorner, cornerOfNode);
  return {
    corners,
    nodeOfCorner,
    coreSize,
    xs: cornerOfNode.map((corner) => corners.xs[corner]),
    ys: cornerOfNode.map((corner) => corners.ys[corner]),
    firstEdge,
    targets,
    lengths,
    fromLandmarks: measureLandmarks({ firstEdge, targets, lengths }, coreSize),
    arcs,
    halves: adjacency.halves.slice(0, adjacency.arcCount),
    heads: adjacency.heads.slice(0, adjacency.arcCount),
  };
}

function joinCorners(corners: Corners, hasDiagonals: boolean): Adjacency | undefined {
  const { count, xs, ys } = corners;
  const ends: number[] = [];
  const seen = noVisibleCorners();
  for (let corner = 0; corner < count; corner++) {
    corners.neighboursOf(corner, seen);
    for (let i = 0; i < seen.count; i++) ends.push(corner, seen.corners[i]);
    if (ends.length > 2 * MOST_EDGES) return undefined;
  }
  // There is room for twice as many shortcuts as edges.
  const adjacency = new Adjacency(count, 3 * (ends.length / 2));
  for (let i = 0; i < ends.length; i += 2) {
    const from = ends[i];
    const to = ends[i + 1];
    adjacency.add(
      from,
      to,
      emptyLength(Math.abs(xs[to] - xs[from]), ys[to] - ys[from], hasDiagonals),
    );
  }
  return adjacency;
}

/**
 * Lays the arcs that are left side by side, node after node. A node's longest comes last, so that
 * among equally good edges the search follows the one that gets furthest.
 */
function packEdges(
  adjacency: Adjacency,
  nodeOfCorner: Int32Array,
  cornerOfNode: Int32Array,
): Edges & { arcs: Int32Array } {
  const firstEdge = new Int32Array(cornerOfNode.length + 1);
  const allArcs = new Int32Array(adjacency.arcCount);
  let edgeCount = 0;
  cornerOfNode.forEach((corner, node) => {
    for (let arc = adjacency.firstArc[corner]; arc >= 0; arc = adjacency.nextArc[arc]) {
      const length = adjacency.lengths[arc >> 1];
      const lowest = Math.max(firstEdge[node], edgeCount - SORTING_WINDOW);
      let slot = edgeCount++;
      for (; slot > lowest && adjacency.lengths[allArcs[slot - 1] >> 1] > length; slot--) {
        allArcs[slot] = allArcs[slot - 1];
      }
      allArcs[slot] = arc;
    }
    firstEdge[node + 1] = edgeCount;
  });
  const arcs = allArcs.slice(0, edgeCount);
  const targets = new Int32Array(edgeCount);
  const lengths = new Float64Array(edgeCount);
  for (let edge = 0; edge < edgeCount; edge++) {
    targets[edge] = nodeOfCorner[adjacency.heads[arcs[edge]]];
    lengths[edge] = adjacency.lengths[arcs[edge] >> 1];
  }
  return { firstEdge, targets, lengths, arcs };
}
