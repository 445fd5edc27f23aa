/** What one piece does, step by step: the form in which the parts of this planner pass plans on. */
import { DX, DY } from '../model/grid/directions.js';
import { cellAt } from '../model/grid/data.js';
import type { SolvedFormation, Track } from '../model/result-types.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import type { Budget } from '../search/budget.js';
import type { Network } from './moves/network.js';
import { hold } from './progress.js';

export interface Route {
  readonly start: number;
  /** Each is `stepOf(tick, direction)`, in order of time. */
  readonly steps: Int32Array;
}

/** A step that leaves its cell after `tick`, and is on the next cell at `tick + 1`. */
export function stepOf(tick: number, direction: number): number {
  return (tick << 3) | direction;
}

export function tickOf(step: number): number {
  return step >> 3;
}

export function directionOf(step: number): number {
  return step & 7;
}

/** The tick from which the piece stands still. */
export function arrivalOf({ steps }: Route): number {
  return steps.length === 0 ? 0 : tickOf(steps[steps.length - 1]) + 1;
}

export function ticksOf(routes: readonly Route[]): number {
  return routes.reduce((most, route) => Math.max(most, arrivalOf(route)), 0);
}

export function movesIn(routes: readonly Route[]): number {
  return routes.reduce((sum, { steps }) => sum + steps.length, 0);
}

export function endOf({ start, steps }: Route, { offsets }: Network): number {
  return steps.reduce((cell, step) => cell + offsets[directionOf(step)], start);
}

function trackOf({ start, steps }: Route, { width }: Network): Track {
  const builder = new TrackBuilder(cellAt(start, width));
  for (let i = 0, now = 0; i < steps.length;) {
    const first = steps[i++];
    let run = 1;
    for (; i < steps.length && steps[i] === first + stepOf(run, 0); i++) run++;
    builder.wait(tickOf(first) - now);
    builder.move(DX[directionOf(first)], DY[directionOf(first)], run);
    now = tickOf(first) + run;
  }
  return builder.track;
}

/** The result for routes in any order. A piece without a route stays where it is. */
export function writePlan(
  routes: Iterable<Route>,
  pieces: Int32Array,
  network: Network,
  budget: Budget,
): SolvedFormation {
  const trackFrom = new Map<number, Track>();
  let [moves, ticks, legs] = [0, 0, 0];
  for (const route of routes) {
    const track = trackOf(route, network);
    trackFrom.set(route.start, track);
    moves += route.steps.length;
    ticks = Math.max(ticks, arrivalOf(route));
    hold(budget, (legs += track.legs.length));
  }
  const tracks = Array.from(
    pieces,
    (start) => trackFrom.get(start) ?? new TrackBuilder(cellAt(start, network.width)).track,
  );
  return { kind: 'formation', status: 'solved', moves, ticks, tracks };
}
