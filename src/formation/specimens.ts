/**
 * V8 forgets the shape of a class once no instance is alive, and discards all optimised code that
 * relied on it. A plan made after a garbage collection then takes up to twice as long, so one instance of
 * each busy class, for a grid of one cell, is kept for good.
 */
import { TrackBuilder } from '../model/track-builder.js';
import { emptyBoard } from './board.js';
import { Matching } from './bottleneck.js';
import { FlowSolver } from './flow.js';
import { Meter } from './meter.js';
import { Rerouter } from './reroute.js';
import { Timetable } from './timetable.js';

const specimens: object[] = [];

export function keepSpecimens(): void {
  if (specimens.length > 0) return;
  const none = new Int32Array(0);
  const task = { board: emptyBoard(1, 1), sources: none, sinks: none, isReversed: false };
  const potentials = new Int32Array(2);
  const meter = new Meter({ certificate: false });
  specimens.push(
    new FlowSolver(task, potentials),
    new Matching(task, [], 0),
    new Rerouter(new Timetable(task.board, []), { task, potentials, meter }),
    new TrackBuilder({ x: 0, y: 0 }),
  );
}
