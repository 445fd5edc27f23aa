/** What the two searches report, before it is put into words. */
import type { SolvedRoute, Track } from '../model/result-types.js';
import type { Budget } from '../search/budget.js';
import type { Timetable } from '../timed/timetable.js';
import type { Blockage } from './timed/blockers.js';

export type RouteFinding =
  | { readonly end: 'goal'; readonly goal: number; readonly arrival: number; readonly track: Track }
  | { readonly end: 'boxed-in' }
  | { readonly end: 'walled-off' }
  /** The mover gets to a goal, but too late for any. */
  | { readonly end: 'goals-shut' }
  /** Walls leave a way, but the rules do not. */
  | { readonly end: 'exhausted'; readonly blockage: Blockage }
  | Unfinished;

/** Each cell that can be reached, with its earliest tick, in order of arrival. */
export interface Arrivals {
  readonly end: 'exhausted';
  readonly cells: Int32Array;
  readonly ticks: Float64Array;
  /** A way to be on `cells[i]` at `ticks[i]`. */
  readonly trackTo: (i: number) => Track;
}

export type ArrivalsFinding = Arrivals | Unfinished;

export type Unfinished =
  { readonly end: 'over-budget'; readonly budget: Budget } | { readonly end: 'max-tick' };

/** The result for a track that ends on `cell`. It tells if a mover parked there would be run into. */
export function solvedRoute(
  track: Track,
  cell: number,
  arrival: number,
  timetable: Timetable,
): SolvedRoute {
  timetable.freeFrom(cell, arrival);
  if (timetable.freeUntil < Infinity) track.freeUntil = timetable.freeUntil;
  return { kind: 'route', status: 'solved', arrival, tracks: [track] };
}
