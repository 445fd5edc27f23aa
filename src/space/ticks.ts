/** The least ticks from every state to a goal, on an empty grid with no time rules. */
import { opposite } from '../model/grid/directions.js';
import { WheelQueue } from '../search/wheel-queue.js';
import { distancesTo, entriesOf, UNREACHED } from './distances.js';
import type { Graph } from './graph.js';
import { type Space, Steps } from './space.js';

/** Longer times are cut down to this. They are then still lower bounds, and still consistent. */
export const MOST_TICKS = 2 ** 30 - 1;

/**
 * For each state, the least ticks to any of the cells `goals`, facing any way; `UNREACHED` if no way
 * leads there. Pass `into` to use an array again. O(states), and a logarithm more for long steps.
 */
export function ticksTo(
  space: Space,
  goals: ArrayLike<number>,
  pace = 1,
  into: Int32Array = new Int32Array(space.stateCount),
): Int32Array {
  const { graph } = space;
  if (space.isUniform) {
    distancesTo(graph, goals, into);
    return pace === 1 ? into : slowDown(into, pace);
  }
  into.fill(UNREACHED);
  const seeds: number[] = [];
  for (let i = 0; i < goals.length; i++) {
    const first = space.stateOf(goals[i], 0);
    if (graph.walls[goals[i]] === 1 || into[first] === 0) continue;
    for (let state = first; space.cellOf(state) === goals[i]; state++) {
      into[state] = 0;
      seeds.push(state);
    }
  }
  const hasTwoLengths = !graph.costs && graph.links.length === 0;
  const fits = Math.max(pace, space.turnTicks) * space.stateCount <= MOST_TICKS;
  if (hasTwoLengths && fits) spreadTurning(graph, seeds, pace, space.turnTicks, into);
  else spreadAnySteps(space, seeds, pace, into);
  return into;
}

function slowDown(ticks: Int32Array, pace: number): Int32Array {
  for (let state = 0; state < ticks.length; state++) {
    if (ticks[state] > 0) ticks[state] = Math.min(ticks[state] * pace, MOST_TICKS);
  }
  return ticks;
}

/** Dijkstra's method. */
function spreadAnySteps(space: Space, seeds: number[], pace: number, ticks: Int32Array): void {
  const queue = new WheelQueue();
  const steps = new Steps();
  for (const seed of seeds) queue.push(0, seed);
  while (queue.size > 0) {
    const state = queue.pop();
    if (ticks[state] < queue.key) continue;
    space.stepsInto(state, pace, steps);
    for (let i = 0; i < steps.count; i++) {
      const before = steps.states[i];
      const tick = Math.min(queue.key + steps.ticks[i], MOST_TICKS);
      if (ticks[before] !== UNREACHED && ticks[before] <= tick) continue;
      ticks[before] = tick;
      queue.push(tick, before);
    }
  }
}

const newQueues = ({ walls }: Graph): Int32Array[] => [
  new Int32Array(4 * walls.length),
  new Int32Array(4 * walls.length),
];

/**
 * The twin of `spreadAnySteps` for turning on even ground, kept as it is several times as fast. Steps
 * have only two lengths, so one first-in, first-out queue for each length stays sorted, and the nearest
 * state is at the head of one of them.
 */
function spreadTurning(
  graph: Graph,
  seeds: number[],
  pace: number,
  turnTicks: number,
  ticks: Int32Array,
): void {
  const { offsets } = graph;
  const entries = entriesOf(graph);
  const [moved, turned] = graph.tables.get(newQueues, graph);
  // Read without a sign, UNREACHED is later than any tick.
  const best = new Uint32Array(ticks.buffer, ticks.byteOffset, ticks.length);
  moved.set(seeds);
  let movedTail = seeds.length;
  let turnedTail = 0;
  for (let movedHead = 0, turnedHead = 0; movedHead < movedTail || turnedHead < turnedTail;) {
    const takesMoved =
      turnedHead === turnedTail ||
      (movedHead < movedTail && ticks[moved[movedHead]] <= ticks[turned[turnedHead]]);
    const state = takesMoved ? moved[movedHead++] : turned[turnedHead++];
    const behind = opposite(2 * (state & 3));
    if (entries[state >> 2] & (1 << behind)) {
      const before = state + 4 * offsets[behind];
      const tick = ticks[state] + pace;
      if (tick < best[before]) ticks[(moved[movedTail++] = before)] = tick;
    }
    const tick = ticks[state] + turnTicks;
    // The two facings at a right angle.
    if (tick < best[state ^ 1]) ticks[(turned[turnedTail++] = state ^ 1)] = tick;
    if (tick < best[state ^ 3]) ticks[(turned[turnedTail++] = state ^ 3)] = tick;
  }
}
