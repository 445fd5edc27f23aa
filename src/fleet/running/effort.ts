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
  /** The ticks that the window sees. */
  readonly window: number;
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
  const work =
    T.work * 1000 ||
    (typeof effort === 'number'
      ? 1000 * effort
      : movers.length * (turns ? 100 : 30) * (effort === 'best' ? 4 : 1));
  const aside = 2 * space.turnTicks + dear * (paces.at(-1) ?? 1) + gap;
  const window = Math.min(Math.max((T.window || 4) * stepTicks, aside), 32);
  return {
    stepTicks,
    window,
    planning: work,
    routing: 40_000 + 40 * movers.length + work,
    renewal: T.refresh * work,
    matching: work / 8,
  };
}
