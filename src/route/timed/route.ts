/** The earliest route by the timed search, and its track. */
import { cellAt } from '../../model/grid-data.js';
import type { CheckedOptions } from '../../model/read-options.js';
import type { TimedMover } from '../../model/read-problems.js';
import type { Track } from '../../model/result-types.js';
import { TrackBuilder } from '../../model/track-builder.js';
import type { RouteFinding } from '../findings.js';
import { STEP_X, STEP_Y } from '../steps.js';
import { Estimate, nearestOf } from './estimate.js';
import { squeeze, stateLimit } from './squeeze.js';
import type { Stays } from './stays.js';
import type { Attempt, Quest, World } from './world.js';

/** `goals` are free, distinct cells, at least one, and the start is free. */
export function timedRoute(
  world: World,
  goals: readonly number[],
  stay: boolean,
  options: CheckedOptions,
): RouteFinding {
  const { mover } = world;
  const { width } = mover.grid.size;
  const goalSet = new Set(goals);
  const quest: Quest = {
    estimate: new Estimate(goals, width, mover.diagonals !== 'never'),
    aim: nearestOf(goals, cellAt(mover.start, width), width),
    isLast: (cell, _first, last) => goalSet.has(cell) && (!stay || last === Infinity),
    deadline: Infinity,
    onProgress: options.onProgress,
  };
  const ask = (attempt: Attempt): RouteFinding | undefined =>
    world.search(quest, attempt, (end, stays): RouteFinding | undefined => {
      if (end === 'max-states') return undefined;
      if (end === 'max-tick') return { end };
      if (end === 'dry') return deadEnd(mover, stays, quest);
      return { end: 'goal', arrival: stays.firsts[stays.count - 1], track: trackOf(mover, stays) };
    });

  const maxStates = stateLimit(options.maxStates);
  const finding = squeeze(
    world,
    {
      ask,
      isFinal: ({ end }) => end !== 'goal',
      agree: (bound, legal) =>
        bound.end === 'goal' && legal.end === 'goal' && bound.arrival === legal.arrival,
    },
    maxStates,
  );
  return finding ?? { end: 'max-states', maxStates };
}

function deadEnd({ grid, wait }: TimedMover, stays: Stays, { aim }: Quest): RouteFinding {
  return {
    end: 'dry',
    boxedIn: !wait && stays.count === 1,
    nearest: nearestOf(stays.cells.subarray(0, stays.count), aim, grid.size.width),
  };
}

/** The way to the newest stay. */
function trackOf({ grid, start, startTime, wait }: TimedMover, stays: Stays): Track {
  const { cells, origins, firsts } = stays;
  const way: number[] = [];
  for (let stay = stays.count - 1; stay > 0; stay = origins[stay] >> 3) way.push(stay);

  const builder = new TrackBuilder(cellAt(start, grid.size.width), startTime);
  for (const stay of way.reverse()) {
    const before = origins[stay] >> 3;
    const cost = grid.terrain.costs?.[cells[stay]] ?? 1;
    const idle = firsts[stay] - firsts[before] - cost;
    const back = (origins[before] & 7) ^ 1;
    if (wait) builder.wait(idle);
    else builder.bounce(STEP_X[back], STEP_Y[back], idle / 2);
    builder.move(STEP_X[origins[stay] & 7], STEP_Y[origins[stay] & 7], 1, cost);
  }
  return builder.track;
}
