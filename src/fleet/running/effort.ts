/** How much work a tick gets. It is counted in states, never timed, so a run is the same anywhere. */
import type { Graph } from '../../space/graph.js';
import type { Floor } from './floor.js';
import { LONGEST_STEP } from './guide/field.js';
import type { RunningMover } from './mover.js';
import { EFFORTS, ROOM, SHARES, WINDOW } from './tuning.js';

/** A number is thousands of states a tick. */
export type Effort = 'fast' | 'best' | number;

export interface Workload {
  /** The ticks of a usual step. */
  readonly stepTicks: number;
  /** From 0 on a full map to 1: how far it pays to avoid a jam. */
  readonly room: number;
  /** In ticks. The shortest still sees a slow mover get out of the way. */
  readonly shortestWindow: number;
  readonly longestWindow: number;
  // States a tick, for each part.
  readonly planning: number;
  readonly routing: number;
  readonly renewal: number;
  readonly matching: number;
}

/** The median cost of a cell, and one that few pass, from a sample. */
function usualCosts({ walls, costs }: Graph): [usual: number, dear: number] {
  const sample: number[] = [];
  for (let cell = 0; costs && cell < walls.length; cell += 1 + 2 * (walls.length >> 12))
    if (walls[cell] === 0) sample.push(costs[cell]);
  sample.sort((a, b) => a - b);
  return [sample[sample.length >> 1] ?? 1, sample[Math.floor(0.95 * sample.length)] ?? 1];
}

function countFloor({ walls }: Graph): number {
  let count = walls.length;
  for (let cell = 0; cell < walls.length; cell++) count -= walls[cell];
  return Math.max(count, 1);
}

function planningFor(effort: Effort, movers: number, isSlow: boolean): number {
  if (typeof effort === 'number') return 1000 * effort;
  const { each, least, cap } = EFFORTS[isSlow ? 'slow' : 'nimble'][effort];
  return Math.min(cap * movers, Math.max(least, each * movers));
}

export function workloadOf(
  { graph, space, gap }: Floor,
  movers: readonly RunningMover[],
  effort: Effort,
): Workload {
  const [usual, dear] = graph.tables.get(usualCosts, graph);
  const paces = Float64Array.from(movers, ({ pace }) => pace).sort();
  const stepTicks = Math.min(usual * (paces[paces.length >> 1] ?? 1), LONGEST_STEP);
  const aside = 2 * space.turnTicks + dear * (paces.at(-1) ?? 1) + gap;
  const empty = 1 - movers.length / graph.tables.get(countFloor, graph);
  const fewestSteps =
    WINDOW.fewestSteps +
    (space.turnTicks > 0 ? Math.ceil(WINDOW.forTurning * empty) : 0) +
    gap * WINDOW.forGap;
  const planning = planningFor(effort, movers.length, aside > stepTicks);
  return {
    stepTicks,
    room: Math.min(Math.max((empty - ROOM.none) / (ROOM.ample - ROOM.none), 0), 1),
    shortestWindow: Math.min(Math.max(fewestSteps * stepTicks, aside), WINDOW.mostTicks),
    longestWindow: Math.min(WINDOW.mostSteps * stepTicks, WINDOW.mostTicks),
    planning,
    routing: SHARES.routing + SHARES.routingEach * movers.length + planning,
    renewal: SHARES.renewal * planning,
    matching: SHARES.matching * planning,
  };
}
