/** Steps as on an empty grid: Manhattan without diagonals, else Chebyshev. */
import type { Graph } from './graph.js';
import type { SpanVisitor } from './regions.js';

export function stepsBetween(
  { width, diagonals }: Pick<Graph, 'width' | 'diagonals'>,
  from: number,
  to: number,
): number {
  const dy = ((from / width) | 0) - ((to / width) | 0);
  const dx = Math.abs(from - to - dy * width);
  return diagonals === 'never' ? dx + Math.abs(dy) : Math.max(dx, Math.abs(dy));
}

/** Visits the cells at most `within` steps from each goal. */
export function forSpansNear(
  { width, height, diagonals }: Graph,
  goals: Int32Array,
  within: number,
  visit: SpanVisitor,
): void {
  for (let i = 0; i < goals.length; i++) {
    const x = goals[i] % width;
    const y = (goals[i] / width) | 0;
    for (let row = Math.max(y - within, 0); row <= Math.min(y + within, height - 1); row++) {
      const reach = diagonals === 'never' ? within - Math.abs(row - y) : within;
      visit(row * width + Math.max(x - reach, 0), row * width + Math.min(x + reach, width - 1));
    }
  }
}
