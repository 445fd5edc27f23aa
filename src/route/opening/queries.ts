/** Routes and arrival times by the sweep, on a board that each query leaves as it found it. */
import { lentBy } from '../../kernel/cache.js';
import { cellAt, type GridData, type GridSize, type Terrain } from '../../model/grid-data.js';
import type { CheckedOptions } from '../../model/read-options.js';
import type { TimedMover } from '../../model/read-problems.js';
import type { Track } from '../../model/result-types.js';
import { TrackBuilder } from '../../model/track-builder.js';
import type { Arrivals, RouteFinding, Unfinished } from '../findings.js';
import { STEP_X, STEP_Y, Steps } from '../steps.js';
import { type Board, boardOf, cellOf, gateOf, GOAL, spotOf } from './board.js';
import { Sweep } from './sweep.js';

interface Space {
  readonly board: Board;
  readonly sweep: Sweep;
}

const withShelf = lentBy<Terrain, { space?: Space }>(() => ({}));

function spaceFor(size: GridSize, terrain: Terrain): Space {
  return { board: boardOf(size, terrain), sweep: new Sweep(size.width * size.height) };
}

export function suitsSweep({ grid, diagonals }: TimedMover): boolean {
  return diagonals === 'never' && !grid.rules && !grid.terrain.costs;
}

/** Runs the sweep, lets `read` look at it, and restores the gates at a cost in step with the run. */
function swept<Finding>(
  { grid, start, startTime, wait }: TimedMover,
  goals: readonly number[],
  deadline: number,
  { maxStates = Infinity, onProgress }: Omit<CheckedOptions, 'certificate'>,
  read: (space: Space) => Finding,
): Finding | Unfinished {
  const { size, terrain } = grid;
  return withShelf(terrain, (shelf) => {
    const space = (shelf.space ??= spaceFor(size, terrain));
    const { board, sweep } = space;
    for (const goal of goals) board.gates[spotOf(goal, size.width)] |= GOAL;
    const finished = sweep.run(board, {
      start: spotOf(start, size.width),
      startTime,
      wait,
      goalCount: goals.length,
      deadline,
      maxStates,
      onProgress,
    });
    const finding = finished ? read(space) : ({ end: 'max-states', maxStates } as const);

    for (let i = sweep.finish() - 1; i >= 0; i--) {
      board.gates[sweep.entered[i]] = gateOf(terrain, cellOf(sweep.entered[i], board.stride));
    }
    for (const goal of goals) board.gates[spotOf(goal, size.width)] = gateOf(terrain, goal);
    return finding;
  });
}

/** A step that the mover can take at once, and so bounce on; -1 if there is none. */
function firstOpenStep(grid: GridData, start: number, startTime: number): number {
  const steps = new Steps(grid, 'never');
  const allowed = steps.from(start, start % grid.size.width);
  return [0, 1, 2, 3].findIndex(
    (step) =>
      (allowed >> step) & 1 &&
      (grid.terrain.opensAt?.[start + steps.offsets[step]] ?? 0) <= startTime + 1,
  );
}

function isBoxedIn({ grid, start, startTime, wait }: TimedMover): boolean {
  return !wait && firstOpenStep(grid, start, startTime) < 0;
}

function stepInto({ gates }: Board, spot: number): number {
  return ~gates[spot] & 3;
}

function offsetOf({ stride }: Board, step: number): number {
  return STEP_Y[step] * stride + STEP_X[step];
}

/** `goals` are free, distinct cells, at least one, and the start is open. */
export function sweepRoute(
  mover: TimedMover,
  goals: readonly number[],
  options: CheckedOptions,
): RouteFinding {
  const { grid, start, startTime } = mover;
  if (goals.includes(start)) {
    const { track } = new TrackBuilder(cellAt(start, grid.size.width), startTime);
    return { end: 'goal', arrival: startTime, track };
  }
  if (isBoxedIn(mover)) return { end: 'dry', boxedIn: true };
  return swept(mover, goals, Infinity, options, (space): RouteFinding => {
    const { arrival } = space.sweep;
    if (arrival === Infinity) return { end: 'dry', boxedIn: false };
    return { end: 'goal', arrival, track: trackToGoal(mover, space) };
  });
}

function trackToGoal({ grid, start, startTime, wait }: TimedMover, space: Space): Track {
  const { board, sweep } = space;
  const steps: number[] = [];
  let spot = sweep.goal;
  for (const first = sweep.entered[0]; spot !== first; spot -= offsetOf(board, steps.at(-1) ?? 0)) {
    steps.push(stepInto(board, spot));
  }

  const builder = new TrackBuilder(cellAt(start, grid.size.width), startTime);
  let tick = startTime;
  let bounceStep = firstOpenStep(grid, start, startTime);
  for (const step of steps.reverse()) {
    spot += offsetOf(board, step);
    const idle = Math.max(0, sweep.dueAt(spot) - tick - 1);
    if (wait) builder.wait(idle);
    else builder.bounce(STEP_X[bounceStep], STEP_Y[bounceStep], idle / 2);
    builder.move(STEP_X[step], STEP_Y[step]);
    tick += idle + 1;
    bounceStep = step ^ 1;
  }
  return builder.track;
}

/** The start must be open, at a tick no later than the deadline. */
export function sweepArrivals(
  mover: TimedMover,
  deadline: number,
  options: Omit<CheckedOptions, 'certificate'>,
): Arrivals | Unfinished {
  const lastTick = isBoxedIn(mover) ? mover.startTime : deadline;
  return swept(mover, [], lastTick, options, ({ board, sweep }): Arrivals => {
    const cells = new Int32Array(sweep.enteredCount);
    const ticks = new Float64Array(sweep.enteredCount);
    for (let i = 0; i < cells.length; i++) {
      const spot = sweep.entered[i];
      const before = spot - offsetOf(board, stepInto(board, spot));
      cells[i] = cellOf(spot, board.stride);
      ticks[i] =
        i === 0 ? mover.startTime : Math.max(ticks[board.gates[before]] + 1, sweep.dueAt(spot));
      // The gate has served, so it now says where the cells entered from here find its tick.
      board.gates[spot] = i;
    }
    return { end: 'dry', cells, ticks };
  });
}
