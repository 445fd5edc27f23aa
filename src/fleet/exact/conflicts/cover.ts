/**
 * A bound on the least edge-weighted vertex cover: whole numbers for the movers, such that each
 * pair's two add up to its weight. It is exact for forests and for small graphs. Dropping an edge
 * never raises the cover, so a large graph is cut into small ones, whose covers add up.
 */
import type { Work } from '../work.js';
import { PROOFS } from '../../tuning.js';

export interface Edge {
  readonly a: number;
  readonly b: number;
  readonly weight: number;
}

export function coverOf(edges: readonly Edge[], work: Work): number {
  const { paid, rest } = withoutLeaves(edges, work);
  let cover = paid;
  for (const part of partsOf(rest)) cover += branch(part, { left: PROOFS.coverBranches }, work);
  return cover;
}

function branch(graph: readonly Edge[], tries: { left: number }, work: Work): number {
  const { paid, rest, degrees } = withoutLeaves(graph, work);
  if (rest.length === 0) return paid;
  const atLeast = matchingOf(rest);
  let hub = rest[0].a;
  for (const [mover, degree] of degrees) if (degree > (degrees.get(hub) as number)) hub = mover;
  const spokes = rest.filter(({ a, b }) => a === hub || b === hub);
  const heaviest = Math.max(...spokes.map(({ weight }) => weight));
  if (heaviest >= tries.left) return paid + atLeast;
  tries.left -= heaviest + 1;

  let best = Infinity;
  for (let value = heaviest; value >= 0 && best > atLeast; value--) {
    const values = new Map([[hub, value]]);
    let sum = value;
    for (const { a, b, weight } of spokes) {
      if (weight <= value) continue;
      values.set(a + b - hub, weight - value);
      sum += weight - value;
    }
    if (sum < best) best = Math.min(best, sum + branch(reduced(rest, values), tries, work));
  }
  return paid + Math.max(atLeast, best);
}

/** A mover with one edge need never pay: its neighbour can, and may cover others by it. */
function withoutLeaves(
  edges: readonly Edge[],
  work: Work,
): { paid: number; rest: readonly Edge[]; degrees: Map<number, number> } {
  for (let paid = 0, rest = edges; ;) {
    work.spend(2 + 3 * rest.length);
    const degrees = new Map<number, number>();
    for (const { a, b } of rest) {
      degrees.set(a, (degrees.get(a) ?? 0) + 1);
      degrees.set(b, (degrees.get(b) ?? 0) + 1);
    }
    const values = new Map<number, number>();
    for (const { a, b, weight } of rest) {
      const payer = degrees.get(a) === 1 ? b : degrees.get(b) === 1 ? a : -1;
      if (payer >= 0) values.set(payer, Math.max(weight, values.get(payer) ?? 0));
    }
    if (values.size === 0) return { paid, rest, degrees };
    for (const value of values.values()) paid += value;
    rest = reduced(rest, values);
  }
}

function reduced(edges: readonly Edge[], values: Map<number, number>): Edge[] {
  return edges
    .map(({ a, b, weight }) => ({
      a,
      b,
      weight: weight - (values.get(a) ?? 0) - (values.get(b) ?? 0),
    }))
    .filter(({ weight }) => weight > 0);
}

const heaviestFirst = (edges: readonly Edge[]): Edge[] =>
  [...edges].sort((x, y) => y.weight - x.weight);

function matchingOf(edges: readonly Edge[]): number {
  const matched = new Set<number>();
  let sum = 0;
  for (const { a, b, weight } of heaviestFirst(edges)) {
    if (matched.has(a) || matched.has(b)) continue;
    matched.add(a).add(b);
    sum += weight;
  }
  return sum;
}

/** Parts with no mover in common, grown along the heaviest edges. */
function partsOf(edges: readonly Edge[]): Edge[][] {
  const partOf = new Map<number, { movers: number[]; edges: Edge[] }>();
  for (const edge of heaviestFirst(edges)) {
    const [part, other] = [edge.a, edge.b].map(
      (mover) => partOf.get(mover) ?? { movers: [mover], edges: [] },
    );
    if (part !== other) {
      if (part.movers.length + other.movers.length > PROOFS.largestCover) continue;
      part.movers.push(...other.movers);
      part.edges.push(...other.edges);
      for (const mover of part.movers) partOf.set(mover, part);
    }
    part.edges.push(edge);
  }
  return [...new Set(partOf.values())].map((part) => part.edges);
}
