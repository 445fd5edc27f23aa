/** The index of a uniform grid: its corners, linked, contracted and measured from landmarks. */
import { contract } from './contraction.js';
import { Corners, noSightings } from './corners.js';
import { type Edges, measureLandmarks } from './landmarks.js';
import { Links } from './links.js';
import { type Board, emptyLength } from './moves.js';

/** Keeps preparation under about 1 GB. */
const MOST_CORNERS = 2 ** 21;
const MOST_LINKS = 2 ** 23;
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
  /** For drawing: the arc of each edge, and as in `Links` each arc's first half and its corner. */
  readonly arcs: Int32Array;
  readonly halves: Int32Array;
  readonly heads: Int32Array;
}

/** Nothing if the graph would be too large. */
export function buildCornerGraph(board: Board): CornerGraph | undefined {
  const corners = new Corners(board);
  const links = corners.count <= MOST_CORNERS && linkCorners(corners, board.diagonals !== 'never');
  if (!links) return undefined;
  const contracted = contract(links);
  const coreSize = corners.count - contracted.length;
  const nodeOfCorner = new Int32Array(corners.count).fill(-1);
  const cornerOfNode = new Int32Array(corners.count);
  contracted.forEach((corner, i) => (nodeOfCorner[corner] = corners.count - 1 - i));
  for (let corner = 0, core = 0; corner < corners.count; corner++) {
    if (nodeOfCorner[corner] < 0) nodeOfCorner[corner] = core++;
    cornerOfNode[nodeOfCorner[corner]] = corner;
  }
  const { firstEdge, targets, lengths, arcs } = packEdges(links, nodeOfCorner, cornerOfNode);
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
    halves: links.halves.slice(0, links.arcCount),
    heads: links.heads.slice(0, links.arcCount),
  };
}

function linkCorners(corners: Corners, hasDiagonals: boolean): Links | undefined {
  const { count, xs, ys } = corners;
  const ends: number[] = [];
  const seen = noSightings();
  for (let corner = 0; corner < count; corner++) {
    corners.linksOf(corner, seen);
    for (let i = 0; i < seen.count; i++) ends.push(corner, seen.corners[i]);
    if (ends.length > 2 * MOST_LINKS) return undefined;
  }
  // There is room for twice as many shortcuts as links.
  const links = new Links(count, 3 * (ends.length / 2));
  for (let i = 0; i < ends.length; i += 2) {
    const from = ends[i];
    const to = ends[i + 1];
    links.add(from, to, emptyLength(Math.abs(xs[to] - xs[from]), ys[to] - ys[from], hasDiagonals));
  }
  return links;
}

/**
 * Lays the arcs that are left side by side, node after node. A node's longest comes last, so that
 * among equally good edges the search follows the one that gets furthest.
 */
function packEdges(
  links: Links,
  nodeOfCorner: Int32Array,
  cornerOfNode: Int32Array,
): Edges & { arcs: Int32Array } {
  const firstEdge = new Int32Array(cornerOfNode.length + 1);
  const allArcs = new Int32Array(links.arcCount);
  let edgeCount = 0;
  cornerOfNode.forEach((corner, node) => {
    for (let arc = links.firstArc[corner]; arc >= 0; arc = links.nextArc[arc]) {
      const length = links.lengths[arc >> 1];
      const lowest = Math.max(firstEdge[node], edgeCount - SORTING_WINDOW);
      let slot = edgeCount++;
      for (; slot > lowest && links.lengths[allArcs[slot - 1] >> 1] > length; slot--) {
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
    targets[edge] = nodeOfCorner[links.heads[arcs[edge]]];
    lengths[edge] = links.lengths[arcs[edge] >> 1];
  }
  return { firstEdge, targets, lengths, arcs };
}
