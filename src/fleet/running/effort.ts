/** How much work a tick gets. It is counted in states, never timed, so a run is the same anywhere. */
import type { Graph } from '../../space/graph.js';
import type { Floor } from './floor.js';
import type { RunningMover } from './mover.js';
import { T } from './tuning.js';

/** A number is thousands of states a tick. */
export type Effort = 'fast' | 'best' | number;

export interface Workload {
  /** The ticks of a usual step or turn. */
  readonly stepTicks: number;
  /** In ticks. The shortest still sees any mover get out of the way. */
  readonly shortestWindow: number;
  readonly longestWindow: number;
  // States a tick, for each part.
  readonly planning: number;
  readonly routing: number;
  readonly renewal: number;
  readonly matching: number;
}

function groundOf({ walls, costs }: Graph): { cells: number; usual: number; dear: number } {
  let cells = 0;
  const sample: number[] = [];
  const stride = 1 + 2 * (walls.length >> 12);
  for (let cell = 0; cell < walls.length; cell += stride) {
    if (walls[cell] === 1) continue;
    cells += stride;
    if (costs) sample.push(costs[cell]);
  }
  sample.sort((a, b) => a - b);
  return {
    cells,
    usual: sample[sample.length >> 1] ?? 1,
    dear: sample[Math.floor(0.95 * sample.length)] ?? 1,
  };
}

export function workloadOf(
  { graph, space, gap }: Floor,
  movers: readonly RunningMover[],
  effort: Effort,
): Workload {
  const { usual, dear } = graph.tables.get(groundOf, graph);
  const paces = Float64Array.from(movers, ({ pace }) => pace).sort();
  const stepTicks = Math.min(usual * (paces[paces.length >> 1] ?? 1), 1 << 14);
  const turns = space.turnTicks > 0;
  const n = movers.length;
  const named = turns
    ? effort === 'best'
      ? Math.min(800 * n, Math.max(80_000, 75 * n))
      : Math.min(100 * n, Math.max(10_000, 25 * n))
    : n * (effort === 'best' ? 30 : T.per);
  const work = T.work * 1000 || (typeof effort === 'number' ? 1000 * effort : named);
  const aside = 2 * space.turnTicks + dear * (paces.at(-1) ?? 1) + gap;
  const shortestWindow = Math.min(Math.max((T.window || 2) * stepTicks, aside), 32);
  const longestWindow = Math.min((T.window || T.longest) * stepTicks, 32);
  return {
    stepTicks,
    shortestWindow,
    longestWindow,
    planning: work,
    routing: 40_000 + 40 * movers.length + work,
    renewal: T.refresh * work,
    matching: work / 8,
  };
}
