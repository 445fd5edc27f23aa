/**
 * Distances from a few far-flung nodes of the core (Goldberg and Harrelson, 2005). By the triangle
 * inequality, two nodes are at least as far apart as their distances from a landmark differ.
 */
import { Frontier } from '../../search/frontier.js';

export const LANDMARKS = 8;

/** The edges that leave a node are those from `firstEdge[node]` up to `firstEdge[node + 1]`. */
export interface Edges {
  readonly firstEdge: Int32Array;
  readonly targets: Int32Array;
  readonly lengths: Float64Array;
}

/** `LANDMARKS` distances for each node of the core. Each connected part has its own landmarks. */
export function measureLandmarks(edges: Edges, coreSize: number): Float64Array {
  const table = new Float64Array(coreSize * LANDMARKS);
  const distance = new Float64Array(coreSize).fill(Infinity);
  const toNearestLandmark = new Float64Array(coreSize).fill(Infinity);
  const frontier = new Frontier();
  for (let seed = 0; seed < coreSize; seed++) {
    if (toNearestLandmark[seed] < Infinity) continue;
    const part = spread(edges, seed, distance, frontier);
    let farthest = part[part.length - 1];
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      for (const node of part) distance[node] = Infinity;
      spread(edges, farthest, distance, frontier);
      toNearestLandmark[farthest] = 0;
      for (const node of part) {
        table[node * LANDMARKS + landmark] = distance[node];
        toNearestLandmark[node] = Math.min(toNearestLandmark[node], distance[node]);
        if (toNearestLandmark[node] > toNearestLandmark[farthest]) farthest = node;
      }
    }
  }
  return table;
}

/** Dijkstra's algorithm. Returns the nodes reached, nearest first. */
function spread(
  { firstEdge, targets, lengths }: Edges,
  source: number,
  distance: Float64Array,
  frontier: Frontier,
): number[] {
  const reached: number[] = [];
  frontier.clear();
  frontier.push((distance[source] = 0), source);
  for (let node = frontier.pop(); node >= 0; node = frontier.pop()) {
    if (distance[node] < frontier.key) continue;
    reached.push(node);
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const next = targets[edge];
      const offer = distance[node] + lengths[edge];
      if (offer < distance[next]) frontier.push((distance[next] = offer), next);
    }
  }
  return reached;
}
