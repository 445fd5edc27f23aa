/** Routes and arrival times among opening times, on a map that each query leaves as it was. */
import { graphOf } from '../../space/graph.js';
import { cellOf, spotOf } from '../../space/rim.js';
import { DX, DY, EAST, NORTH, opposite, SOUTH, WEST } from '../../model/grid/directions.js';
import { cellAt, type GridData, type Terrain } from '../../model/grid/data.js';
import type { TimedMover } from '../../model/kinds/route.js';
import type { Track } from '../../model/result-types.js';
import { TrackBuilder } from '../../model/plan/track-builder.js';
import type { Budget } from '../../search/budget.js';
import type { Arrivals, RouteFinding, Unfinished } from '../findings.js';
import { Backtrack } from './backtrack.js';
import { type GateMap, gateMapOf, gateOf, offsetOf } from './gates.js';
import { Sweep, type SweepQuery } from './sweep.js';

interface SweepMemory {
  readonly map: GateMap;
  readonly sweep: Sweep;
}

function newMemory({ size, terrain }: GridData): SweepMemory {
  return { map: gateMapOf(size, terrain), sweep: new Sweep(terrain.walls.length) };
}

export function hasOnlyOpenings({ grid, diagonals, turnTicks }: TimedMover): boolean {
  const { costs, barriers, links } = grid.terrain;
  return diagonals === 'never' && turnTicks === 0 && !grid.rules && !costs && !barriers && !links;
}

function queryOf(
  { grid: { size }, start, startTime, wait }: TimedMover,
  goals: readonly number[],
  deadline: number,
  budget: Budget,
): SweepQuery & { budget: Budget } {
  const spots = goals.map((goal) => spotOf(goal, size.width));
  return { start: spotOf(start, size.width), startTime, wait, goals: spots, deadline, budget };
}

/** Runs the sweep, lets `read` look at it, and restores the gates at a cost in step with the run. */
function swept<Finding>(
  terrain: Terrain,
  { map, sweep }: SweepMemory,
  query: SweepQuery & { budget: Budget },
  read: () => Finding,
): Finding | Unfinished {
  const { budget } = query;
  const finding = sweep.run(map, query) ? read() : ({ end: 'over-budget', budget } as const);
  const restore = (spot: number): void => {
    map.gates[spot] = gateOf(terrain, cellOf(spot, map.stride));
  };
  for (let i = sweep.finish() - 1; i >= 0; i--) restore(sweep.entered[i]);
  query.goals.forEach(restore);
  return finding;
}

/** A step that the mover can take at once, and so bounce on; -1 if there is none. */
function firstOpenStep({ grid, start, startTime }: TimedMover): number {
  const graph = graphOf(grid, 'never');
  const allowed = graph.stepsFrom(start);
  const isOpen = (step: number): boolean =>
    (grid.terrain.opensAt?.[start + graph.offsets[step]] ?? 0) <= startTime + 1;
  return [EAST, WEST, SOUTH, NORTH].find((step) => (allowed >> step) & 1 && isOpen(step)) ?? -1;
}

function isBoxedIn(mover: TimedMover): boolean {
  return !mover.wait && firstOpenStep(mover) < 0;
}

function stepInto({ gates }: GateMap, spot: number): number {
  return ~gates[spot] & 7;
}

/** `goals` are free, distinct cells, at least one, and the start is open. */
export function openingRoute(
  mover: TimedMover,
  goals: readonly number[],
  budget: Budget,
): RouteFinding {
  const found = (goal: number, arrival: number, steps: readonly number[]): RouteFinding => ({
    end: 'goal',
    goal,
    arrival,
    track: trackAlong(mover, steps),
  });
  if (goals.includes(mover.start)) return found(mover.start, mover.startTime, []);
  if (isBoxedIn(mover)) return { end: 'boxed-in' };
  const query = queryOf(mover, goals, Infinity, budget);
  return mover.grid.terrain.tables.lend(newMemory, mover.grid, (memory) => {
    const { map, sweep } = memory;
    const way =
      goals.length === 1 && new Backtrack(map, query, sweep.entered).run(query.goals[0], budget);
    if (way && way.arrival === Infinity) return { end: 'walled-off' };
    if (way) return found(goals[0], way.arrival, way.steps);
    return swept(mover.grid.terrain, memory, query, (): RouteFinding => {
      if (sweep.arrival === Infinity) return { end: 'walled-off' };
      const steps: number[] = [];
      for (
        let spot = sweep.goal;
        spot !== query.start;
        spot -= offsetOf(map, stepInto(map, spot))
      ) {
        steps.push(stepInto(map, spot));
      }
      return found(cellOf(sweep.goal, map.stride), sweep.arrival, steps.reverse());
    });
  });
}

/** Takes each step as early as it can, and passes any time just before the cell that is shut. */
function trackAlong(mover: TimedMover, steps: readonly number[]): Track {
  const { grid, wait } = mover;
  const builder = new TrackBuilder(cellAt(mover.start, grid.size.width), mover.startTime);
  let [cell, tick] = [mover.start, mover.startTime];
  let bounceStep = wait ? 0 : firstOpenStep(mover);
  for (const step of steps) {
    cell += DY[step] * grid.size.width + DX[step];
    const early = Math.max(0, (grid.terrain.opensAt?.[cell] ?? 0) - tick - 1);
    const idle = wait ? early : early + (early % 2);
    if (wait) builder.wait(idle);
    else builder.bounce(DX[bounceStep], DY[bounceStep], idle / 2);
    builder.move(DX[step], DY[step]);
    tick += idle + 1;
    bounceStep = opposite(step);
  }
  return builder.track;
}

/** The start must be open, at a tick no later than the deadline. */
export function openingArrivals(
  mover: TimedMover,
  deadline: number,
  budget: Budget,
): Arrivals | Unfinished {
  const query = queryOf(mover, [], isBoxedIn(mover) ? mover.startTime : deadline, budget);
  return mover.grid.terrain.tables.lend(newMemory, mover.grid, (memory) =>
    swept(mover.grid.terrain, memory, query, () => readArrivals(memory, mover)),
  );
}

function readArrivals({ map, sweep }: SweepMemory, mover: TimedMover): Arrivals {
  const cells = new Int32Array(sweep.enteredCount);
  const ticks = new Float64Array(sweep.enteredCount);
  // For each cell: the index of the one before it, times 8, plus the direction of the step.
  const origins = new Int32Array(sweep.enteredCount);
  for (let i = 0; i < cells.length; i++) {
    const spot = sweep.entered[i];
    const before = spot - offsetOf(map, stepInto(map, spot));
    cells[i] = cellOf(spot, map.stride);
    ticks[i] =
      i === 0 ? mover.startTime : Math.max(ticks[map.gates[before]] + 1, sweep.dueAt(spot));
    origins[i] = (map.gates[before] << 3) | stepInto(map, spot);
    // The gate has served, so it now says where the cells entered from here find its tick.
    map.gates[spot] = i;
  }
  const trackTo = (end: number): Track => {
    const steps: number[] = [];
    for (let i = end; i > 0; i = origins[i] >> 3) steps.push(origins[i] & 7);
    return trackAlong(mover, steps.reverse());
  };
  return { end: 'exhausted', cells, ticks, trackTo };
}
