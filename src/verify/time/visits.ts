/** A route as a list of visits, so that a wait or a bounce of any length is one or two of them. */
import type { Track } from '../../model/result-types.js';
import { ticksOf } from '../read-result.js';

/**
 * When `from` equals `to`, the mover is on that cell at every tick from `first` to `last`.
 * Otherwise it steps from one to the other at `first`, `first + 2`, and so on up to `last`.
 */
export interface Visit {
  readonly from: number;
  readonly to: number;
  readonly first: number;
  readonly last: number;
  /** The step is a jump along a link. */
  readonly isLink?: boolean;
}

export function standing(cell: number, first: number, last = first): Visit {
  return { from: cell, to: cell, first, last };
}

export function stepping(from: number, to: number, first: number, last = first): Visit {
  return { from, to, first, last };
}

/** The visits of a track that keeps to the grid, by rising `first`, beginning with its start. */
export function* visitsOf(track: Track, width: number): Generator<Visit> {
  let cell = track.start.y * width + track.start.x;
  let tick = track.startTime;
  yield standing(cell, tick);
  for (const leg of track.legs) {
    const end = tick + ticksOf(leg);
    if (end === tick) continue;
    if (leg.kind === 'wait' || leg.kind === 'turn') {
      yield standing(cell, tick + 1, end);
    } else if (leg.kind === 'bounce') {
      const other = cell + leg.dy * width + leg.dx;
      yield stepping(cell, other, tick + 1, end - 1);
      yield stepping(other, cell, tick + 2, end);
    } else if (leg.kind === 'link') {
      const from = cell;
      cell += leg.dy * width + leg.dx;
      if (leg.ticks > 1) yield standing(from, tick + 1, end - 1);
      yield { ...stepping(from, cell, end), isLink: true };
    } else {
      leg.kind satisfies 'move';
      const pace = leg.ticksPerStep ?? 1;
      for (; tick < end; tick += pace) {
        const from = cell;
        cell += leg.dy * width + leg.dx;
        if (pace > 1) yield standing(from, tick + 1, tick + pace - 1);
        yield stepping(from, cell, tick + pace);
      }
    }
    tick = end;
  }
}
